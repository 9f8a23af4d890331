//! What Grundy's game can answer without a search by its caller, which is everything.
//!
//! A function that reaches a general engine is `#[inline]`, so that the engine is compiled for this
//! game only in a crate that calls it.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use super::{Grundy, Move, misere, smaller_parts};
use crate::arith::check_modulus;
use crate::arith::primes::groups_for;
use crate::context::Context;
use crate::engines::sparse_space::{self, Rule};
use crate::engines::sums::{self, WithoutShortcuts};
use crate::error::Result;
use crate::games::heaps::breaking::{self, Parts};
use crate::games::row::Row;
use crate::position::{Ends, Lengths, Mode, Nimber, Player, Run};
use crate::shortcuts::Shortcuts;

impl Shortcuts for Grundy {
    fn runs(&self) -> impl Iterator<Item = Run<Move>> {
        breaking::runs(&self.heaps, |heap, size| {
            smaller_parts(size).map(move |part| Move { heap, part })
        })
    }

    fn move_in_run(&self, first: &Move, index: &BigUint) -> Option<Move> {
        Some(Move { heap: first.heap.checked_add(index.try_into().ok()?)?, ..*first })
    }

    fn estimated_bits(&self) -> Option<f64> {
        Some(bits(self.sum(|size| if size > 2 { size - 1 } else { 0 })))
    }

    #[inline]
    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        let rules = positions.iter().rev().map(|position| position.for_sums(modulus, context));
        sums::prepare(&rules.collect::<Result<Vec<_>>>()?, modulus, context)
    }

    #[inline]
    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        sums::prepare_ranking(&self.for_sums(None, context)?, context)
    }

    #[inline]
    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        check_modulus(modulus)?;
        sums::count_modulo(&self.for_sums(modulus, context)?, modulus, context).map(Some)
    }

    /// Each move cuts one of the gaps between matches. Only the gap of each final pair stays uncut.
    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        let (cuts, pairs) = (self.sum(|size| size - 1), self.final_pairs());
        Ok(Some(Lengths::between((cuts - pairs.end()).into(), (cuts - pairs.start()).into())))
    }

    #[inline]
    fn count_by_length(&self, context: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        sums::count_by_length(&self.for_sums(None, context)?, context).map(Some)
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        let (fewest, most) = self.final_pairs().into_inner();
        if fewest < most {
            return Ok(Some(Ends::several(most - fewest + 1)));
        }
        let heaps = Row::sorted([(2, most), (1, self.sum(|size| size) - 2 * most)]);
        Ok(Some(Ends::single(Self { heaps })))
    }

    #[inline]
    fn winner(&self, mode: Mode, context: &mut Context) -> Result<Option<Player>> {
        Ok(Some(Player::first_if(match mode {
            Mode::Normal => self.nim_sum(context)? != 0,
            Mode::Misere => misere::first_wins(self.heaps.groups().iter().copied(), context)?,
        })))
    }

    #[inline]
    fn winning_moves(&self, mode: Mode, context: &mut Context) -> Result<Option<Vec<Move>>> {
        let (live, to_move) = (self.live(), |heap, _taken, part| Move { heap, part });
        Ok(Some(match mode {
            Mode::Normal => {
                let (rule, rows) = (Rule::unequal_splits(), [&self.heaps, &live]);
                breaking::winning_moves(&rule, rows, options, to_move, context)?
            }
            Mode::Misere if self.winner(mode, context)? == Some(Player::Second) => Vec::new(),
            Mode::Misere => breaking::moves_by_size(&self.heaps, to_move, |size| {
                misere::winning_splits(live.groups(), size, context)
            })?,
        }))
    }

    fn nim_value(&self, context: &mut Context) -> Result<Option<Nimber>> {
        Ok(Some(Nimber::new(self.nim_sum(context)?.into())))
    }
}

impl Grundy {
    /// This position for the engine of sums. Heaps too large to count are refused here at once,
    /// where the engine would first list all their splits.
    fn for_sums(&self, modulus: Option<u64>, context: &Context) -> Result<WithoutShortcuts<Self>> {
        let largest = breaking::largest(&self.heaps);
        let groups = if modulus.is_some() { 1.0 } else { groups_for(bits(largest)) };
        // There are n²/4 splits, and a heap has up to n/2 lengths.
        let n = largest as f64;
        context.budget().check_steps(groups * n.powi(3) / 3.0, "the count")?;
        context.budget().check_memory(20.0 * n * n, "the count")?;
        Ok(WithoutShortcuts(self.clone()))
    }

    /// The sum of `measure` over the heaps. It must not exceed a heap's size.
    fn sum(&self, measure: impl Fn(u64) -> u64) -> u64 {
        self.heaps.groups().iter().map(|&(size, copies)| measure(size) * copies).sum()
    }

    /// The numbers of heaps of two that a play can end with. They settle its length and its end.
    fn final_pairs(&self) -> RangeInclusive<u64> {
        self.sum(|size| u64::from(size > 1))..=self.sum(most_pairs)
    }

    fn nim_sum(&self, context: &mut Context) -> Result<u16> {
        sparse_space::sum(&Rule::unequal_splits(), self.live().groups(), context)
    }
}

/// The moves of a heap as those of a take-and-break game: take nothing, and split unequally.
fn options(size: u64) -> impl Iterator<Item = (u64, Parts)> {
    let largest_split = *smaller_parts(size).end();
    std::iter::once((0, Parts { unsplit: None, largest_split, far_end: None }))
}

/// The most heaps of two that a heap can end as: its last split is of 3, and leaves a single match.
fn most_pairs(size: u64) -> u64 {
    if size == 2 { 1 } else { (size - 1) / 2 }
}

/// A bound on the bits of the count, for heaps with `gaps` gaps between their matches. A move uses
/// up a gap, and there is at most one move for two gaps, so there are at most 2 gaps!/2^gaps plays.
fn bits(gaps: u64) -> f64 {
    let gaps = gaps.max(1) as f64;
    (gaps + 0.5) * gaps.log2() - gaps * (1.0 + std::f64::consts::LOG2_E) + 2.5
}
