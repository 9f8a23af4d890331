//! The counts that a context keeps: those of a table's terms, and all those that ranking needs.

use std::collections::BTreeMap;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::Plays;
use super::sweep::{Tally, check_size, positions_below, sweep, value_of};
use crate::analysis::check_modulus;
use crate::context::Context;
use crate::error::Result;
use crate::games::footsteps::FootSteps;

/// Counts modulo a number, which is not 0.
struct Residues(u64);

impl Tally for Residues {
    type Value = u64;

    fn words(&self, _: &FootSteps) -> f64 {
        1.0
    }

    fn at_end(&self, _: &FootSteps) -> u64 {
        1 % self.0
    }

    fn add(&self, sum: &mut u64, more: &u64) {
        *sum = sum.checked_sub(self.0 - more).unwrap_or_else(|| *sum + more);
    }
}

/// The counts of the positions last prepared.
#[derive(Default)]
struct Prepared {
    modulus: Option<u64>,
    counts: FxHashMap<FootSteps, BigUint>,
}

/// The count of every position below `top`, in the order of a sweep.
#[derive(Default)]
struct Whole {
    top: Option<FootSteps>,
    counts: Vec<BigUint>,
}

impl Whole {
    fn get(&self, position: &FootSteps) -> Option<&BigUint> {
        let top = self.top.as_ref().filter(|top| top.reach == position.reach)?;
        (position.first <= top.first && position.second <= top.second).then(|| {
            let purses = position.first * (top.second + 1) + position.second;
            &self.counts[(purses * top.cells()) as usize + (position.ball + top.reach) as usize]
        })
    }
}

/// Counts all of `positions` with one sweep for each board among them.
pub fn prepare(positions: &[FootSteps], modulus: Option<u64>, context: &mut Context) -> Result<()> {
    check_modulus(modulus)?;
    let mut tops = BTreeMap::new();
    for position in positions {
        let top = tops.entry(position.reach).or_insert_with(|| position.clone());
        *top = top.with(0, top.first.max(position.first), top.second.max(position.second));
    }
    context.with_table(|prepared: &mut Prepared, context| {
        *prepared = Prepared { modulus, counts: FxHashMap::default() };
        context.refund(u64::MAX);
        let words =
            |position| if modulus.is_some() { 1 } else { Plays::All.words(position) as u64 };
        context.charge(positions.iter().map(|position| 128 + 8 * words(position)).sum())?;
        let counts = &mut prepared.counts;
        counts.extend(positions.iter().map(|position| (position.clone(), BigUint::ZERO)));
        tops.values().try_for_each(|top| match modulus {
            Some(modulus) => harvest(top, &Residues(modulus), counts, context),
            None => harvest(top, &Plays::All, counts, context),
        })
    })
}

/// Fills in those of `counts` that lie below `top`.
fn harvest<T: Tally<Value: Into<BigUint>>>(
    top: &FootSteps,
    tally: &T,
    counts: &mut FxHashMap<FootSteps, BigUint>,
    context: &Context,
) -> Result<()> {
    sweep(top, tally, context.budget(), |position, value| {
        if let Some(count) = counts.get_mut(position) {
            *count = value.clone().into();
        }
    })
}

/// One count: from a table that has it, or else from a sweep that keeps nothing.
pub fn count(position: &FootSteps, modulus: Option<u64>, context: &mut Context) -> Result<BigUint> {
    check_modulus(modulus)?;
    let prepared = context.with_table(|prepared: &mut Prepared, _| {
        Ok(prepared.counts.get(position).filter(|_| prepared.modulus == modulus).cloned())
    })?;
    match (prepared, modulus) {
        (Some(count), _) => Ok(count),
        (None, Some(modulus)) => {
            value_of(position, &Residues(modulus), context.budget()).map(BigUint::from)
        }
        (None, None) => context
            .with_table(|whole: &mut Whole, _| Ok(whole.get(position).cloned()))?
            .map_or_else(|| value_of(position, &Plays::All, context.budget()), Ok),
    }
}

/// The count of `position`, which follows `top`, from a table of all that can follow `top`.
pub fn count_below(
    top: &FootSteps,
    position: &FootSteps,
    context: &mut Context,
) -> Result<BigUint> {
    context.with_table(|whole: &mut Whole, context| {
        if whole.get(top).is_none() {
            *whole = Whole::default();
            context.refund(u64::MAX);
            let words = Plays::All.words(top);
            check_size(top, words, context.budget())?;
            // The mean count is half as long as the longest.
            let bytes = positions_below(top) * (48.0 + 4.0 * words);
            context.budget().check_memory(bytes, format_args!("numbering the plays of {top}"))?;
            context.charge(bytes as u64)?;
            whole.counts.reserve_exact(positions_below(top) as usize);
            sweep(top, &Plays::All, context.budget(), |_, count| whole.counts.push(count.clone()))?;
            whole.top = Some(top.clone());
        }
        Ok(whole.get(position).expect("a move only lowers the purses").clone())
    })
}
