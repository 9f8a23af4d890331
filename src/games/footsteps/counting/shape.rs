//! How long the games are, and where they end.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::Plays;
use super::sweep::{Tally, check_size, value_of};
use crate::budget::Budget;
use crate::error::Result;
use crate::games::footsteps::FootSteps;
use crate::position::{Ends, Lengths, Position};

struct Span;

impl Tally for Span {
    type Value = Option<Lengths>;

    fn words(&self, _: &FootSteps) -> f64 {
        3.0
    }

    fn at_end(&self, _: &FootSteps) -> Self::Value {
        Some(Lengths::fixed(0))
    }

    fn add(&self, sum: &mut Self::Value, more: &Self::Value) {
        if let Some(more) = *more {
            *sum = Some(sum.map_or(more, |sum| sum.union(more)));
        }
    }

    fn close(&self, sum: &mut Self::Value) {
        *sum = sum.map(Lengths::one_longer);
    }
}

pub fn lengths(position: &FootSteps, budget: &Budget) -> Result<Option<Lengths>> {
    value_of(position, &Span, budget)
}

/// The number of games of each length from 0.
struct ByLength;

impl Tally for ByLength {
    type Value = Vec<BigUint>;

    fn words(&self, top: &FootSteps) -> f64 {
        (top.first.max(top.second) + 1) as f64 * (3.0 + Plays::All.words(top))
    }

    fn at_end(&self, _: &FootSteps) -> Self::Value {
        vec![1u32.into()]
    }

    fn add(&self, sum: &mut Self::Value, more: &Self::Value) {
        sum.resize(sum.len().max(more.len()), BigUint::ZERO);
        sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
    }

    fn close(&self, sum: &mut Self::Value) {
        sum.insert(0, BigUint::ZERO);
    }
}

pub fn count_by_length(position: &FootSteps, budget: &Budget) -> Result<BTreeMap<u128, BigUint>> {
    let counts = value_of(position, &ByLength, budget)?;
    Ok((0..).zip(counts).filter(|(_, games)| *games != BigUint::ZERO).collect())
}

/// Finds the reachable positions with the prefix sums of a sweep, run forward from `start` over
/// what the players have spent.
pub fn ends(start: &FootSteps, budget: &Budget) -> Result<Ends<FootSteps>> {
    if start.is_finished() {
        return Ok(Ends::single(start.clone()));
    }
    check_size(start, 0.0, budget)?;
    // A spare cell at each side, and a spare column in front, save testing for the edges.
    let (cells, width) = (start.cells() as usize + 2, start.second as usize + 2);
    let blank = vec![false; width * cells];
    // All by the second's spending and the cell. `open`: reached, and the game goes on.
    // `by_both`: reached by a turn in which both bid. `columns`: open before the previous row.
    let [mut previous_open, mut previous_by_both, mut columns] = [(); 3].map(|()| blank.clone());
    let (mut count, mut last) = (0u64, start.clone());

    for first in (0..=start.first).rev() {
        budget.report(start.first - first, Some(start.first + 1))?;
        let (mut open, mut by_both) = (blank.clone(), blank.clone());
        let (mut along_previous, mut along) = (vec![false; cells], vec![false; cells]);
        for (column, second) in (1..).zip((0..=start.second).rev()) {
            for (cell, ball) in (1..).zip(-start.reach..=start.reach) {
                let here = column * cells + cell;
                by_both[here] = previous_by_both[here - cells]
                    || previous_open[here - cells]
                    || columns[here - cells - 1]
                    || along_previous[cell + 1];
                let position = start.with(ball, first, second);
                let reached = by_both[here]
                    || (second == 0 && (columns[here - 1] || previous_open[here - 1]))
                    || (first == 0 && along[cell + 1])
                    || position == *start;
                open[here] = reached && !position.is_finished();
                if reached && position.is_finished() {
                    (count, last) = (count + 1, position);
                }
            }
            merge(&mut along_previous, &previous_open[(column - 1) * cells..]);
            merge(&mut along, &open[column * cells..]);
        }
        merge(&mut columns, &previous_open);
        (previous_open, previous_by_both) = (open, by_both);
    }
    Ok(if count == 1 { Ends::single(last) } else { Ends::several(count) })
}

fn merge(seen: &mut [bool], more: &[bool]) {
    seen.iter_mut().zip(more).for_each(|(seen, more)| *seen |= more);
}
