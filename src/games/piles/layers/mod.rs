//! Counts the plays of identical chips by layers over ranked partitions.
//!
//! A pile of `m + 1` chips is the *part* `m`, since it lasts `m` moves, and a move turns it into
//! two parts that add up to `m - 1`. Parts of 0 are dropped. The *weight* of a position, the sum
//! of its parts, is its number of moves left, so the *layer* of one weight depends only on the
//! layer below it.
//!
//! A position is a *head* of its parts above some size, the *cut*, and a *tail* of the rest. A
//! layer stores the positions of one head side by side, as a *block*. A move in the head takes the
//! whole block to one block of the layer below, so it is ranked once for all of them. If it makes a
//! part no larger than the cut, it *hands* that part to the tail. What happens to the tail is read
//! from tables that all heads share.
//!
//! Counts are summed in vector lanes, in limbs of 57 bits, and a layer gains a limb only when a
//! proved bound requires it. Modulo a number, a count is one word.
//!
//! # An example
//!
//! Take the positions of at most 13 chips. The cut is then 4, so piles of 6 chips or more make up
//! the head. `piles:9,3` has the parts 8 and 2: its weight is 10, its head is (8) and its tail (2).
//! One other position of that weight has the same head: `piles:9,2,2`, with the tail (1, 1). These
//! two are a block. Each has five moves, and its count is the sum of the five counts below:
//!
//! | split | new parts | new head | handed to the tail | from `9,3` | from `9,2,2` |
//! | --- | --- | --- | --- | --- | --- |
//! | 9 = 8 + 1 | 7, 0 | (7) | nothing | `8,3`: 1470 | `8,2,2`: 1285 |
//! | 9 = 7 + 2 | 6, 1 | (6) | 1 | `7,3,2`: 1329 | `7,2,2,2`: 637 |
//! | 9 = 6 + 3 | 5, 2 | (5) | 2 | `6,3,3`: 626 | `6,3,2,2`: 831 |
//! | 9 = 5 + 4 | 4, 3 | () | both 4 and 3 | `5,4,3`: 982 | `5,4,2,2`: 855 |
//! | in the tail | | (8) | | `9,2`: 1907 | `9,2`: 1907 |
//! | sum | | | | 6314 | 5515 |
//!
//! The two counts of a row lie in one block, that of the new head, which is found once for the row.
//! Where they lie within it depends only on the tail. In the first row each tail keeps its rank. In
//! the next three, a table gives the rank of each tail with a handed part *joined* to it. In the
//! fifth, another lists the *splits* of each tail. A large count has far longer blocks, so nearly
//! all of its time goes on adding.

mod block;
mod cells;
mod heads;
mod layer;
mod pass;
mod plan;
mod tails;
#[cfg(test)]
mod tests;

use std::ops::ControlFlow;

use num_bigint::BigUint;

use self::layer::{Index, Layer};
use self::pass::Pass;
use self::plan::PassPlan;
pub(crate) use self::plan::states;
use crate::budget::Budget;
use crate::error::Result;

/// Emits the plays of one pile of 1, 2, ..., `n` chips, each as soon as it is known.
pub(crate) fn table(
    n: u64,
    modulus: Option<u64>,
    budget: &Budget,
    emit: &mut dyn FnMut(u64, BigUint) -> ControlFlow<()>,
) -> Result<()> {
    let plan = PassPlan::new(n, n.saturating_sub(1), modulus)?;
    if n == 0 {
        return Ok(());
    }
    plan.check(plan.pass_bytes(), budget, format_args!("counting piles of up to {n} chips"))?;
    climb(&plan, budget, &mut |index, layer| {
        let size = layer.weight as u64 + 1;
        emit(size, layer.get(index, &[(size, 1)]))
    })
}

/// The plays of some piles, given as (size, copies) with sizes descending.
pub(crate) fn count(
    piles: &[(u64, u64)],
    modulus: Option<u64>,
    budget: &Budget,
) -> Result<BigUint> {
    let (chips, weight) = chips_and_weight(piles);
    let plan = PassPlan::new(chips, weight, modulus)?;
    plan.check(plan.pass_bytes(), budget, format_args!("counting piles of {chips} chips"))?;
    let mut plays = BigUint::ZERO;
    climb(&plan, budget, &mut |index, layer| {
        if layer.weight == plan.last {
            plays = layer.get(index, piles);
        }
        ControlFlow::Continue(())
    })?;
    Ok(plays)
}

/// Shows `visit` each layer of a plan, with only two of them alive.
fn climb(
    plan: &PassPlan,
    budget: &Budget,
    visit: &mut dyn FnMut(&Index, &Layer) -> ControlFlow<()>,
) -> Result<()> {
    let mut layer = Layer::with_room(plan.buffer_words(0))?;
    let mut spare = Layer::with_room(plan.buffer_words(1))?;
    let pass = Pass::new(plan, budget)?;
    pass.start(&mut layer);
    while visit(&pass.index, &layer).is_continue() && layer.weight < plan.last {
        pass.step(&layer, &mut spare)?;
        std::mem::swap(&mut layer, &mut spare);
    }
    Ok(())
}

/// The chips in piles that can be split, and the moves left. Both saturate.
fn chips_and_weight(piles: &[(u64, u64)]) -> (u64, u64) {
    let splittable = piles.iter().filter(|&&(size, _)| size > 1);
    splittable.fold((0, 0), |(chips, weight), &(size, copies)| {
        let add = |sum: u64, each: u64| sum.saturating_add(each.saturating_mul(copies));
        (add(chips, size), add(weight, size - 1))
    })
}

/// The exact plays of every position of at most some total of chips.
pub(crate) struct AllLayers {
    total: u64,
    index: Index,
    layers: Vec<Layer>,
}

impl AllLayers {
    fn plan(total: u64) -> Result<PassPlan> {
        PassPlan::new(total, total.saturating_sub(1), None)
    }

    /// An upper estimate of the memory that [`AllLayers::build`] needs.
    pub(crate) fn bytes(total: u64) -> f64 {
        Self::plan(total).map_or(f64::MAX, |plan| plan.table_bytes())
    }

    pub(crate) fn build(total: u64, budget: &Budget) -> Result<Self> {
        let plan = Self::plan(total)?;
        let what = format_args!("the table of all piles of up to {total} chips");
        plan.check(plan.table_bytes(), budget, what)?;
        Self::fill(&plan, Pass::new(&plan, budget)?)
    }

    fn fill(plan: &PassPlan, pass: Pass) -> Result<Self> {
        let mut layers = Vec::new();
        for planned in &plan.layers {
            let mut layer = Layer::with_room(planned.words())?;
            match layers.last() {
                Some(below) => pass.step(below, &mut layer)?,
                None => pass.start(&mut layer),
            }
            layers.push(layer);
        }
        let index = Index { tail_moves: Vec::new(), ..pass.index };
        Ok(Self { total: plan.chips as u64, index, layers })
    }

    pub(crate) fn total(&self) -> u64 {
        self.total
    }

    /// The plays of some piles, given as (size, copies) with sizes descending, unless they hold
    /// more chips than the total.
    pub(crate) fn get(&self, piles: &[(u64, u64)]) -> Option<BigUint> {
        let (chips, weight) = chips_and_weight(piles);
        (chips <= self.total).then(|| self.layers[weight as usize].get(&self.index, piles))
    }
}
