//! The table in which values are worked out. Each canonical form is in it once, so two values are
//! equal just when their places are. It lasts for one question, and is charged to that budget.
//!
//! Nothing that works on it recurses on the call stack, since a value may be as deep as a play is long.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use super::dyadic::Dyadic;
use super::name::Name;
use crate::budget::{Budget, Lease};
use crate::error::Result;
use crate::position::Side;

/// A place in a [`Store`].
pub(super) type Id = u32;
pub(super) type List = SmallVec<[Id; 4]>;
/// Left's options, and Right's.
pub(super) type Options = [List; 2];

/// What an entry is taken to cost, with the room that its vector or map keeps free.
const NODE_BYTES: u64 = 2 * size_of::<Node>() as u64;
const KEY_BYTES: u64 = 3 * size_of::<(Options, Id)>() as u64;
pub(super) const PAIR_BYTES: u64 = 36;
/// The steps between two reports of progress.
const REPORT_EVERY: u64 = 1 << 16;
/// Shortcuts for large nimbers pay only past this size.
pub(super) const SMALL_STAR: u64 = 16;

struct Node {
    name: Option<Box<Name>>,
    /// Those of a name are listed when they are first needed.
    options: Option<Options>,
    /// The left stop and the right stop, and the sort key of each.
    stops: [Id; 2],
    stop_keys: [i64; 2],
}

pub(super) struct Store {
    /// Canonical forms, and the forms that were simplified to them. A form without a name comes after
    /// its options, and equals no number.
    nodes: Vec<Node>,
    names: FxHashMap<Name, Id>,
    /// The value of each form with these options, which are sorted.
    pub forms: FxHashMap<Options, Id>,
    /// Whether the first is at most the second.
    pub order: FxHashMap<[Id; 2], bool>,
    pub sums: FxHashMap<[Id; 2], Id>,
    budget: Budget,
    lease: Lease,
    steps: u64,
}

impl Store {
    pub fn new(budget: &Budget) -> Self {
        let (nodes, names, forms, order, sums, lease) = Default::default();
        Self { nodes, names, forms, order, sums, budget: budget.clone(), lease, steps: 0 }
    }

    /// Notes `steps` of work, which keep `bytes` more.
    #[inline]
    pub fn spend(&mut self, steps: usize, bytes: u64) -> Result<()> {
        let before = self.steps;
        self.steps += steps as u64;
        if before / REPORT_EVERY != self.steps / REPORT_EVERY {
            self.budget.report(self.steps, None)?;
        }
        self.lease.grow(bytes, &self.budget)
    }

    /// Starts a new stage of progress. A search that takes many short ones reports for itself.
    pub fn start_stage(&mut self) {
        self.steps = 0;
    }

    #[inline]
    pub fn name(&self, id: Id) -> Option<&Name> {
        self.nodes[id as usize].name.as_deref()
    }

    #[inline]
    pub fn is_number(&self, id: Id) -> bool {
        self.stop(id, Side::Left) == id
    }

    /// The number that play reaches first, if `side` starts.
    #[inline]
    pub fn stop(&self, id: Id, side: Side) -> Id {
        self.nodes[id as usize].stops[side as usize]
    }

    #[inline]
    pub fn stop_keys(&self, id: Id) -> [i64; 2] {
        self.nodes[id as usize].stop_keys
    }

    /// The number at the place of a stop.
    pub fn number(&self, stop: Id) -> &Dyadic {
        &self.name(stop).expect("a stop is a number").number
    }

    /// The best stop that a move to one of `options` brings `side`.
    pub fn best_stop(&self, options: &[Id], side: Side) -> Option<Id> {
        let stops = options.iter().map(|&option| self.stop(option, side.other()));
        let order = |&a: &Id, &b: &Id| {
            self.stop_keys(a)
                .cmp(&self.stop_keys(b))
                .then_with(|| self.number(a).cmp(self.number(b)))
        };
        if side == Side::Left { stops.max_by(order) } else { stops.min_by(order) }
    }

    pub fn named(&mut self, name: Name) -> Result<Id> {
        if let Some(&id) = self.names.get(&name) {
            return Ok(id);
        }
        let stop = if name.is_number() { self.next_id()? } else { self.named(name.with(0, 0))? };
        let (id, stop_keys) = (self.next_id()?, [name.number.sort_key(); 2]);
        self.spend(1, NODE_BYTES + KEY_BYTES + 2 * name.number.heap_bytes())?;
        self.names.insert(name.clone(), id);
        let name = Some(Box::new(name));
        self.nodes.push(Node { name, options: None, stops: [stop; 2], stop_keys });
        Ok(id)
    }

    /// The place of a canonical form that has no name.
    pub fn unnamed(&mut self, mut options: Options) -> Result<Id> {
        options.iter_mut().for_each(|list| list.sort_unstable());
        if let Some(&id) = self.forms.get(&options) {
            return Ok(id);
        }
        let id = self.push_form(options.clone())?;
        self.remember_form(options, id)
    }

    /// Gives a new place to a form that equals no number, so that it can be compared.
    pub fn push_form(&mut self, options: Options) -> Result<Id> {
        let id = self.next_id()?;
        self.spend(1, NODE_BYTES + list_bytes(&options))?;
        let stops = Side::BOTH.map(|side| {
            self.best_stop(&options[side as usize], side).expect("only an integer lacks options")
        });
        let stop_keys = stops.map(|stop| self.stop_keys(stop)[0]);
        self.nodes.push(Node { name: None, options: Some(options), stops, stop_keys });
        Ok(id)
    }

    pub fn remember_form(&mut self, options: Options, value: Id) -> Result<Id> {
        self.spend(1, KEY_BYTES + list_bytes(&options))?;
        self.forms.insert(options, value);
        Ok(value)
    }

    /// The last place is never given out, so that it can stand for no value.
    fn next_id(&self) -> Result<Id> {
        let id = Id::try_from(self.nodes.len()).ok().filter(|&id| id < Id::MAX);
        id.ok_or_else(|| self.budget.exhausted())
    }

    /// The options of a form without a name.
    pub fn form(&self, id: Id) -> &Options {
        self.nodes[id as usize].options.as_ref().expect("it has no name")
    }

    #[inline]
    pub fn options(&mut self, id: Id, side: Side) -> Result<List> {
        if self.nodes[id as usize].options.is_none() {
            self.list_options_of_name(id)?;
        }
        Ok(List::from_slice(&self.form(id)[side as usize]))
    }

    #[cold]
    fn list_options_of_name(&mut self, id: Id) -> Result<()> {
        let name = self.name(id).expect("only a name waits for its options").clone();
        if name.ups == 0 {
            let bytes = name.star as f64 * (NODE_BYTES + 3 * name.number.heap_bytes()) as f64;
            self.budget.check_memory(bytes, format_args!("listing the options of {name}"))?;
        }
        let mut list = |side| name.options(side).into_iter().map(|it| self.named(it)).collect();
        let [left, right]: [Result<List>; 2] = Side::BOTH.map(&mut list);
        let options = [left?, right?];
        self.spend(options[0].len(), list_bytes(&options))?;
        self.nodes[id as usize].options = Some(options);
        Ok(())
    }

    /// `root` and all that its options lead to, as far as names. Each comes after its options.
    pub fn subpositions(&mut self, root: Id) -> Result<Vec<Id>> {
        let (mut found, mut seen, mut done) = (vec![root], FxHashSet::default(), 0);
        while let Some(&id) = found.get(done) {
            if self.name(id).is_none() {
                found.extend(self.form(id).iter().flatten().filter(|&&it| seen.insert(it)));
            }
            done += 1;
            self.spend(1, 0)?;
        }
        found.sort_unstable();
        Ok(found)
    }
}

fn list_bytes(options: &Options) -> u64 {
    options.iter().filter(|list| list.spilled()).map(|list| 4 * list.capacity() as u64 + 16).sum()
}
