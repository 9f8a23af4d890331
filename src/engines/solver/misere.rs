//! Misère play of disjunctive sums.
//!
//! Each component is given a *form*, which it shares with all that have the same options, and a
//! position is a sorted multiset of forms. These theorems make it smaller (Conway, *On Numbers and
//! Games*, chapter 12):
//!
//! - A game whose options are all Nim heaps, one of them of 0 or 1, equals the Nim heap of their mex.
//! - A Nim heap of 2n + 1 equals one of 2n beside one of 1, and two heaps of 1 cancel.
//!
//! A sum of Nim heaps alone goes by Bouton's rule. Any other is searched.

use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::known::{Goal, Known};
use super::nodes::{GameTree, Sink, Start};
use super::table::TranspositionTable;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::{Nimber, Outcome, Player};

/// The most components of a sum that is searched.
const MOST_PARTS: u64 = 1 << 12;

/// The most different components that are given forms.
pub(crate) const MOST_COMPONENTS: u64 = 50_000;

/// A form's place. Its options are made of earlier ones.
type Id = u16;
/// The Nim heap of 1.
const STAR: Id = 0;

/// Forms side by side, the latest first. [`STAR`] is there at most once.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Multiset(SmallVec<[Id; 12]>);

impl std::hash::Hash for Multiset {
    #[inline]
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        hasher.write(bytemuck::must_cast_slice(&self.0));
    }
}

impl Multiset {
    #[inline]
    fn add(&mut self, form: Id) {
        if form == STAR && self.0.last() == Some(&STAR) {
            self.0.pop();
            return;
        }
        self.0.push(form);
        let forms = &mut self.0[..];
        let mut place = forms.len() - 1;
        while place > 0 && forms[place - 1] < form {
            forms[place] = forms[place - 1];
            place -= 1;
        }
        forms[place] = form;
    }
}

struct Form {
    options: Vec<Multiset>,
    /// Its size, if it is a Nim heap. That is 1, or even.
    heap: Option<u64>,
}

/// The forms of the components of one type of game, and what is known of their sums.
///
/// The *value* of a component is twice its form, plus one if it has [`STAR`] beside it.
#[derive(Default)]
pub(crate) struct Forms {
    forms: Vec<Form>,
    by_options: FxHashMap<Vec<Multiset>, Id>,
    /// The forms of the Nim heaps of 0, 2, 4 and so on. That of 0 stands for none.
    even_heaps: Vec<Id>,
    bytes: u64,
    table: TranspositionTable,
}

impl Forms {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    fn start(&mut self) {
        if self.forms.is_empty() {
            self.forms.push(Form { options: vec![Multiset::default()], heap: Some(1) });
            self.even_heaps.push(STAR);
        }
    }

    /// The value of a component with these options, each of them values with their copies.
    pub fn record(&mut self, options: &mut dyn Iterator<Item = &[(u64, u64)]>) -> Result<u64> {
        self.start();
        let mut options = options.map(multiset).collect::<Result<Vec<_>>>()?;
        let heaps: Option<Vec<u64>> = options.iter().map(|sum| self.single_heap(sum)).collect();
        match heaps {
            Some(heaps) if heaps.is_empty() || heaps.iter().any(|&size| size < 2) => {
                self.nim_heap(Nimber::mex(heaps.into_iter().map(Nimber::new)).get())
            }
            _ => {
                options.sort();
                options.dedup();
                Ok(2 * u64::from(self.form(options, None)?))
            }
        }
    }

    /// The size of the one Nim heap that `sum` equals, if there is one.
    fn single_heap(&self, sum: &Multiset) -> Option<u64> {
        match sum.0[..] {
            [] => Some(0),
            [form] => self.forms[usize::from(form)].heap,
            [form, STAR] => Some(self.forms[usize::from(form)].heap? + 1),
            _ => None,
        }
    }

    fn nim_heap(&mut self, size: u64) -> Result<u64> {
        let value = |even: &[Id], size: u64| 2 * u64::from(even[size as usize / 2]) + size % 2;
        while self.even_heaps.len() as u64 <= size / 2 {
            let next = 2 * self.even_heaps.len() as u64;
            let options = (0..next).map(|left| multiset(&[(value(&self.even_heaps, left), 1)]));
            let form = self.form(options.collect::<Result<_>>()?, Some(next))?;
            self.even_heaps.push(form);
        }
        Ok(value(&self.even_heaps, size))
    }

    fn form(&mut self, options: Vec<Multiset>, heap: Option<u64>) -> Result<Id> {
        if let Some(&form) = self.by_options.get(&options) {
            return Ok(form);
        }
        let form = Id::try_from(self.forms.len()).map_err(|_| too_many())?;
        let owned = |sum| (size_of::<Multiset>() + Self::heap_bytes(sum)) as u64;
        self.bytes += 200 + 2 * options.iter().map(owned).sum::<u64>();
        self.by_options.insert(options.clone(), form);
        self.forms.push(Form { options, heap });
        Ok(form)
    }

    /// Bouton's rule, if all these forms, each with its copies, are Nim heaps.
    #[inline]
    fn as_nim(&self, forms: impl Iterator<Item = (Id, u64)>) -> Option<Outcome> {
        let (mut sum, mut has_large) = (0, false);
        for (form, copies) in forms {
            sum ^= self.forms[usize::from(form)].heap? * (copies % 2);
            has_large |= form != STAR;
        }
        Some(Outcome::won_by(Player::first_if((sum != 0) == has_large)))
    }

    /// The outcome of components with these `values`, each with its copies.
    pub fn outcome(&mut self, values: &[(u64, u64)], context: &mut Context) -> Result<Outcome> {
        self.start();
        if let Some(outcome) = self.as_nim(forms_of(values)) {
            return Ok(outcome);
        }
        let (sum, mut table) = (multiset(values)?, std::mem::take(&mut self.table));
        let known = table.solve(&mut Start::new(self, &sum), Goal::Outcome, context);
        self.table = table;
        known.map(Known::outcome)
    }
}

fn forms_of(values: &[(u64, u64)]) -> impl Iterator<Item = (Id, u64)> {
    values.iter().flat_map(|&(value, copies)| {
        let form = (value > 1).then_some(((value / 2) as Id, copies));
        form.into_iter().chain((value % 2 == 1).then_some((STAR, copies % 2)))
    })
}

fn multiset(values: &[(u64, u64)]) -> Result<Multiset> {
    let mut sum = Multiset::default();
    for (form, copies) in forms_of(values) {
        if copies.saturating_add(sum.0.len() as u64) > MOST_PARTS {
            return Err(too_many());
        }
        (0..copies).for_each(|_| sum.add(form));
    }
    Ok(sum)
}

#[cold]
fn too_many() -> Error {
    Error::too_large("this game has too many components to search its misère play by them")
}

impl GameTree for Forms {
    type Node = Multiset;

    fn shortcut(&self, sum: &Multiset, _: &mut Context) -> Result<Known> {
        let outcome = self.as_nim(sum.0.iter().map(|&form| (form, 1)));
        Ok(outcome.map(Known::of_outcome).unwrap_or_default())
    }

    fn expand(&self, sum: &Multiset, sink: &mut Sink<'_, Multiset>) -> Result<Option<Known>> {
        for (place, &form) in sum.0.iter().enumerate().rev() {
            if place > 0 && sum.0[place - 1] == form {
                continue;
            }
            let mut rest = Multiset(SmallVec::from_slice(&sum.0));
            rest.0.remove(place);
            for option in &self.forms[usize::from(form)].options {
                let mut child = Multiset(SmallVec::from_slice(&rest.0));
                option.0.iter().for_each(|&form| child.add(form));
                sink.add_part(child)?;
                sink.end_option()?;
            }
        }
        // The empty sum is one of Nim heaps, and never comes here.
        Ok(None)
    }

    fn hint(&self, sum: &Multiset) -> Option<i32> {
        Some(sum.0.iter().map(|&form| self.forms[usize::from(form)].options.len() as i32).sum())
    }

    fn count_moves(&self, _: &Multiset, most: usize) -> usize {
        most
    }

    fn heap_bytes(sum: &Multiset) -> usize {
        if sum.0.spilled() { sum.0.capacity() * size_of::<Id>() } else { 0 }
    }
}
