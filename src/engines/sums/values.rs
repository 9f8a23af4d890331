//! The value of each distinct component: its answer to one question, as a word that names no game.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::counts::Counter;
use super::graph::{FINISHED, Graph, Id, Parts, too_long};
use crate::budget::Lease;
use crate::context::Context;
use crate::engines::solver::misere::Forms;
use crate::error::{Error, Result};
use crate::position::{Lengths, Nimber};

/// The most small counts that are remembered, for drawing many samples of a small game.
const REMEMBERED: usize = 1 << 14;

/// What is asked of each component. The answer is one word, its *value*.
#[derive(Clone, Copy)]
pub(super) enum Asked {
    /// The value is the nim-value.
    NimValue,
    /// The value is a place in the table's list.
    Lengths,
    /// The same, for lengths modulo 2.
    Parities,
    /// The value is a node of the graph.
    Plays,
    /// The value is one of the table's misère forms.
    Misere,
}

impl Asked {
    pub const ALL: [Self; 5] =
        [Self::NimValue, Self::Lengths, Self::Parities, Self::Plays, Self::Misere];
}

/// A disjunctive sum: the value of each component, with its copies.
pub(super) type Summands = [(u64, u64)];

/// What a component's own shortcut says.
pub(super) enum Shortcut {
    /// The value itself.
    Value(u64),
    Lengths(Lengths),
    Plays(BTreeMap<u128, BigUint>),
}

#[derive(Default)]
pub(super) struct ValueTable {
    lengths: Vec<Lengths>,
    graph: Graph,
    pub forms: Forms,
    small_counts: FxHashMap<Parts, u128>,
    lease: Lease,
}

impl ValueTable {
    /// The value of a component with a move to each of `options`.
    pub fn record(
        &mut self,
        asked: Asked,
        options: &mut dyn Iterator<Item = &Summands>,
        context: &mut Context,
    ) -> Result<u64> {
        let value = match asked {
            Asked::NimValue => Nimber::mex(options.map(nim_sum)).get(),
            Asked::Lengths | Asked::Parities => {
                let mut all: Option<Lengths> = None;
                for option in options {
                    let lengths = self.lengths(option)?.one_longer()?;
                    all = Some(all.map_or(lengths, |all| all.union(lengths)));
                }
                let all = all.unwrap_or(Lengths::fixed(0));
                self.list(if matches!(asked, Asked::Parities) { all.parities() } else { all })
            }
            Asked::Misere => self.forms.record(options)?,
            Asked::Plays => {
                let pairs = options.map(|values| self.graph.pair(&parts(values)?));
                let pairs = pairs.collect::<Result<_>>()?;
                self.graph.add_moves(pairs)?.into()
            }
        };
        self.charge(context).map(|()| value)
    }

    /// The value of a component that has a shortcut.
    pub fn record_shortcut(&mut self, shortcut: Shortcut, context: &mut Context) -> Result<u64> {
        let value = match shortcut {
            Shortcut::Value(value) => value,
            Shortcut::Lengths(lengths) => self.list(lengths),
            Shortcut::Plays(mut counts) => {
                let length = |length: Option<&u128>| match length {
                    Some(&length) => u64::try_from(length).map_err(|_| too_long()),
                    None => Err(Error::broken_law("`count_by_length` gives no plays")),
                };
                let lengths = length(counts.keys().next())?..=length(counts.keys().next_back())?;
                let width = (lengths.end() - lengths.start()) as f64;
                context.budget().check_memory(48.0 * width, "the count by length")?;
                let plays = |length: u64| counts.remove(&length.into()).unwrap_or_default();
                self.graph.add_known(*lengths.start(), lengths.map(plays).collect())?.into()
            }
        };
        self.charge(context).map(|()| value)
    }

    pub fn lengths(&self, values: &Summands) -> Result<Lengths> {
        values.iter().try_fold(Lengths::fixed(0), |all, &(value, copies)| {
            all.beside(self.lengths[value as usize].times(copies)?)
        })
    }

    /// Runs `work` on the graph, and charges for what that keeps.
    pub fn count<R>(
        &mut self,
        modulus: Option<u64>,
        context: &mut Context,
        work: impl FnOnce(&mut Counter<'_>) -> Result<R>,
    ) -> Result<R> {
        let found =
            work(&mut Counter { graph: &mut self.graph, modulus, budget: context.budget() });
        self.charge(context).and(found)
    }

    /// The plays of each of `children`, which are one move on from `parent` with its `plays`.
    pub fn after_moves(
        &mut self,
        parent: &Parts,
        plays: &BigUint,
        children: &[Parts],
        context: &mut Context,
    ) -> Result<Vec<BigUint>> {
        let (mut distinct, mut places) = (Vec::new(), FxHashMap::default());
        for child in children {
            places.entry(child).or_insert_with(|| {
                distinct.push(child.clone());
                distinct.len() - 1
            });
        }
        let counts = self.count(None, context, |all| all.after_moves(parent, plays, &distinct))?;
        if self.small_counts.len() < REMEMBERED {
            let small = |(child, plays): (Parts, &BigUint)| Some((child, plays.try_into().ok()?));
            self.small_counts.extend(distinct.into_iter().zip(&counts).filter_map(small));
        }
        Ok(children.iter().map(|child| counts[places[child]].clone()).collect())
    }

    pub fn recall(&self, parts: &Parts) -> Option<BigUint> {
        self.small_counts.get(parts).map(|&plays| plays.into())
    }

    /// Its size, as last estimated.
    pub fn bytes(&self) -> u64 {
        self.lease.bytes()
    }

    fn list(&mut self, lengths: Lengths) -> u64 {
        self.lengths.push(lengths);
        self.lengths.len() as u64 - 1
    }

    fn charge(&mut self, context: &mut Context) -> Result<()> {
        let lists = self.lengths.capacity() * size_of::<Lengths>() + 128 * self.small_counts.len();
        self.lease.resize(self.graph.bytes() + self.forms.bytes() + lists as u64, context.budget())
    }
}

pub(super) fn nim_sum(values: &Summands) -> Nimber {
    values.iter().map(|&(value, copies)| Nimber::new(value * (copies % 2))).sum()
}

/// The nodes that `values` stand for.
pub(super) fn parts(values: &Summands) -> Result<Parts> {
    let mut sorted: Parts = values.iter().map(|&(value, copies)| (value as Id, copies)).collect();
    sorted.sort_unstable();
    let mut parts = Parts::new();
    for (id, copies) in sorted.into_iter().filter(|&(id, _)| id != FINISHED) {
        match parts.last_mut() {
            Some((last, sum)) if *last == id => {
                *sum = sum.checked_add(copies).ok_or_else(too_long)?
            }
            _ => parts.push((id, copies)),
        }
    }
    Ok(parts)
}
