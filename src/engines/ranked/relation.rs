//! All the moves as one automaton that reads a position from the top level down.
//!
//! A state is what is left of some moves that have made the same changes so far. Its branches are
//! indexed by the value that they need, so a level with a move for each of its values costs no more
//! than a level with one move.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_traits::Signed;
use rustc_hash::FxHashMap;

use super::net::Effect;

/// The most steps spent on building, which may be exponential in the length of a move.
const MAX_WORK: usize = 40_000_000;
/// About the bytes of an entry in one of the builder's tables, with the room that they keep spare.
const ENTRY_BYTES: usize = 160;

/// A state of the automaton: what is left of some moves, below the levels that have been read.
pub(super) type Rest = u32;

/// Whether moves are made, or taken back.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Direction {
    Forward,
    Backward,
}

pub(super) struct AutomatonState {
    /// The next level that it reads. Those above pass unchanged.
    pub level: usize,
    pub branches: Vec<Branch>,
    /// If the moves are complete: the place of their total weight in [`Relation::weights`].
    pub weight: Option<u16>,
}

pub(super) struct Branch {
    pub change: i64,
    /// Disjoint ranges of values, in order, and the state that each leads to.
    ranges: Vec<(u32, u32, Rest)>,
}

impl Branch {
    fn always(change: i64, next: Rest) -> Self {
        Self { change, ranges: vec![(0, u32::MAX, next)] }
    }

    fn bytes(&self) -> usize {
        2 * size_of::<Self>() + size_of::<(u32, u32, Rest)>() * self.ranges.capacity()
    }

    /// The value on the other side of this branch, which may overflow a place, and the next state.
    #[inline]
    pub fn cross(&self, value: u32, direction: Direction) -> Option<(i64, Rest)> {
        match direction {
            Direction::Forward => Some((i64::from(value) + self.change, self.next(value)?)),
            Direction::Backward => {
                let before = i64::from(value) - self.change;
                Some((before, self.next(before.try_into().ok()?)?))
            }
        }
    }

    #[inline]
    pub fn next(&self, value: u32) -> Option<Rest> {
        let at = self.ranges.partition_point(|&(_, most, _)| most < value);
        self.ranges.get(at).filter(|range| range.0 <= value).map(|range| range.2)
    }
}

/// The end of a move: its effects from some level on, and its weight.
type Tail<'a> = (&'a [Effect], &'a BigInt);

#[derive(Default)]
pub(super) struct Relation {
    states: Vec<AutomatonState>,
    pub weights: Vec<BigInt>,
    /// About the bytes of the states and their branches.
    pub bytes: usize,
    /// What they may take together with the tables that build them.
    most_bytes: usize,
}

impl Relation {
    pub fn new(most_bytes: u64) -> Self {
        Self { most_bytes: most_bytes.try_into().unwrap_or(usize::MAX), ..Self::default() }
    }

    #[inline]
    pub fn state(&self, rest: Rest) -> &AutomatonState {
        &self.states[rest as usize]
    }

    /// Adds moves, each with its effects in the order of their levels from level 1 on, and gives the
    /// state in which none has begun. `None` if they are too many or too tangled for the time
    /// or the memory.
    pub fn add(&mut self, moves: &[(Vec<Effect>, BigInt)]) -> Option<Rest> {
        let idle = [Effect::idle(1)];
        let mut builder = Builder {
            relation: self,
            tails: Vec::new(),
            tail_numbers: FxHashMap::default(),
            known: FxHashMap::default(),
            waiting: Vec::new(),
            work: 0,
            bytes: 0,
        };
        let mut tails = Vec::new();
        for (effects, weight) in moves {
            tails.push(builder.number((if effects.is_empty() { &idle } else { effects }, weight)));
            builder.check_memory()?;
        }
        let root = builder.state(&tails)?;
        while let Some((rest, tails)) = builder.waiting.pop() {
            let branches = builder.branches(&tails)?;
            builder.relation.states[rest as usize].branches.extend(branches);
        }
        Some(root)
    }

    /// [`Self::add`] for moves that change nothing, and along which no count is carried.
    pub fn add_tests(&mut self, tests: Vec<Vec<Effect>>) -> Option<Rest> {
        let weights = self.weights.len();
        let root =
            self.add(&tests.into_iter().map(|effects| (effects, 1.into())).collect::<Vec<_>>());
        self.weights.truncate(weights);
        root
    }

    /// The state that makes any one of these changes on level 0, and goes on from the state beside it.
    pub fn any_of(&mut self, options: &[(i64, Rest)]) -> Rest {
        let branches = options.iter().map(|&(change, rest)| Branch::always(change, rest)).collect();
        self.push(AutomatonState { level: 0, branches, weight: None })
    }

    /// A bound on the sum of the magnitudes of the weights of those moves of `root` that one position
    /// has, or is reached by. On each level a position passes each branch by at most one of its ranges.
    pub fn most_weight(&self, root: Rest) -> BigInt {
        let mut bounds = vec![BigInt::ZERO; self.states.len()];
        let levels = |a: usize, b: usize| self.states[b].level.cmp(&self.states[a].level);
        for rest in crate::sort::order(self.states.len(), &levels) {
            let AutomatonState { branches, weight, .. } = &self.states[rest];
            let most =
                |branch: &Branch| branch.ranges.iter().map(|it| &bounds[it.2 as usize]).max();
            bounds[rest] = match weight {
                Some(weight) => self.weights[usize::from(*weight)].abs(),
                None => branches.iter().filter_map(most).sum(),
            };
        }
        bounds.swap_remove(root as usize)
    }

    fn push(&mut self, state: AutomatonState) -> Rest {
        self.bytes += 2 * size_of::<AutomatonState>()
            + state.branches.iter().map(Branch::bytes).sum::<usize>();
        self.states.push(state);
        (self.states.len() - 1) as Rest
    }
}

struct Builder<'a> {
    relation: &'a mut Relation,
    /// Each different tail, with the number of the one that follows its first effect.
    tails: Vec<(Tail<'a>, usize)>,
    tail_numbers: FxHashMap<(Option<Effect>, usize, &'a BigInt), usize>,
    known: FxHashMap<(Vec<usize>, Option<Rest>), Rest>,
    /// States that lack the branches of their own tails.
    waiting: Vec<(Rest, Vec<usize>)>,
    work: usize,
    /// About the bytes of `known` and `waiting`.
    bytes: usize,
}

impl<'a> Builder<'a> {
    /// `None` once the relation and its builder take too much.
    fn check_memory(&self) -> Option<()> {
        let bytes = self.relation.bytes + self.bytes + ENTRY_BYTES * self.tails.len();
        (bytes <= self.relation.most_bytes).then_some(())
    }

    fn number(&mut self, (effects, weight): Tail<'a>) -> usize {
        (0..=effects.len()).rev().fold(0, |next, from| {
            let key = (effects.get(from).copied(), next, weight);
            *self.tail_numbers.entry(key).or_insert_with(|| {
                self.tails.push(((&effects[from..], weight), next));
                self.tails.len() - 1
            })
        })
    }

    /// The branches for tails that all begin on one level: one for each change that they make there.
    fn branches(&mut self, tails: &[usize]) -> Option<Vec<Branch>> {
        let mut groups: BTreeMap<i64, Vec<(Effect, usize)>> = BTreeMap::new();
        for &tail in tails {
            let ((effects, _), next) = self.tails[tail];
            groups.entry(effects[0].change).or_default().push((effects[0], next));
        }
        groups.into_iter().map(|(change, group)| self.branch(change, &group)).collect()
    }

    fn branch(&mut self, change: i64, group: &[(Effect, usize)]) -> Option<Branch> {
        // The values at which tails come in and drop out.
        let mut events: BTreeMap<u64, Vec<usize>> = BTreeMap::new();
        for (member, (effect, _)) in group.iter().enumerate() {
            events.entry(effect.least.into()).or_default().push(member);
            events.entry(u64::from(effect.most) + 1).or_default();
        }
        let (mut ranges, mut admitting) = (Vec::new(), Vec::new());
        for ((&least, newcomers), &end) in events.iter().zip(events.keys().skip(1)) {
            admitting.extend_from_slice(newcomers);
            admitting.retain(|&member| group[member].0.admits(least as u32));
            if !admitting.is_empty() {
                let tails: Vec<usize> = admitting.iter().map(|&member| group[member].1).collect();
                ranges.push((least as u32, (end - 1) as u32, self.state(&tails)?));
            }
        }
        let branch = Branch { change, ranges };
        self.relation.bytes += branch.bytes();
        Some(branch)
    }

    /// The state for these tails. It reads the first level that any of them begins on, and has a
    /// branch that passes that level for the sake of the others.
    fn state(&mut self, tails: &[usize]) -> Option<Rest> {
        self.work = Some(self.work + 8 * tails.len()).filter(|&work| work <= MAX_WORK)?;
        self.check_memory()?;
        let mut by_level: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for &tail in tails {
            let level = self.tails[tail].0.0.first().map_or(usize::MAX, |effect| effect.place);
            by_level.entry(level).or_default().push(tail);
        }
        let mut later = None;
        for (level, mut tails) in by_level.into_iter().rev() {
            tails.sort_unstable();
            let key = (tails, later);
            if let Some(&rest) = self.known.get(&key) {
                later = Some(rest);
                continue;
            }
            let branches = later.map(|rest| Branch::always(0, rest)).into_iter().collect();
            let mut state = AutomatonState { level, branches, weight: None };
            if level == usize::MAX {
                state.weight = Some(self.relation.weights.len().try_into().ok()?);
                self.relation.weights.push(key.0.iter().map(|&tail| self.tails[tail].0.1).sum());
            } else {
                self.waiting.push((self.relation.states.len() as Rest, key.0.clone()));
            }
            let rest = self.relation.push(state);
            self.bytes += ENTRY_BYTES + 2 * size_of::<usize>() * key.0.capacity();
            self.known.insert(key, rest);
            later = Some(rest);
        }
        let no_moves = AutomatonState { level: 1, branches: Vec::new(), weight: None };
        Some(later.unwrap_or_else(|| self.relation.push(no_moves)))
    }
}
