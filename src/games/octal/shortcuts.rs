//! What a take-and-break game can answer without a search. Counts are left to the general engines,
//! but a position that they could never finish is refused here first.
//!
//! A function that reaches a general engine is `#[inline]`, so that the engine is compiled for this
//! game only in a crate that calls it.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::cost::Cost;
use super::{Move, Octal, ends};
use crate::context::Context;
use crate::engines::sparse_space;
use crate::engines::sums::{self, WithoutShortcuts};
use crate::error::Result;
use crate::games::heaps::breaking::{self, MAX_HEAPS};
use crate::games::row::Row;
use crate::position::{Ends, Lengths, Mode, Nimber, Run};
use crate::shortcuts::Shortcuts;

impl Shortcuts for Octal {
    fn runs(&self) -> impl Iterator<Item = Run<Move>> {
        breaking::runs(&self.heaps, |heap, size| self.moves_of(heap, size))
    }

    fn move_in_run(&self, first: &Move, index: &BigUint) -> Option<Move> {
        Some(Move { heap: first.heap.checked_add(index.try_into().ok()?)?, ..*first })
    }

    fn estimated_bits(&self) -> Option<f64> {
        Some(Cost::of(self).bits)
    }

    #[inline]
    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        for position in positions {
            Cost::of(position).check_count(modulus, context.budget())?;
        }
        if modulus.is_some() {
            let sums = positions.iter().rev().filter(|position| Cost::of(position).is_sum);
            sums::prepare(&Vec::from_iter(sums.cloned().map(WithoutShortcuts)), modulus, context)?;
        }
        Ok(())
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        Cost::of(self).check_count(None, context.budget())
    }

    #[inline]
    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        Cost::of(self).check_count(modulus, context.budget())?;
        let Some(modulus) = modulus else { return Ok(None) };
        // The engines would ask the components for their exact counts, which may be refused.
        Ok(Some(context.count_mod_and_keep(&WithoutShortcuts(self.clone()), modulus)?.into()))
    }

    #[inline]
    fn lengths(&self, context: &mut Context) -> Result<Option<Lengths>> {
        Cost::of(self).check_search(context.budget())?;
        if self.heaps.len() <= MAX_HEAPS as u64 {
            return Ok(None);
        }
        // With this many heaps, a listing or a census would never finish its first turn. Given the
        // lengths, it refuses at once.
        let lengths =
            self.live().groups().iter().try_fold(Lengths::fixed(0), |all, &(size, copies)| {
                let one = WithoutShortcuts(self.with_heaps(Row::from_groups([(size, 1)])));
                all.beside(sums::lengths(&one, context)?.times(copies)?)
            });
        lengths.map(Some)
    }

    fn count_by_length(&self, context: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        Cost::of(self).check_count(None, context.budget()).map(|()| None)
    }

    fn ends(&self, context: &mut Context) -> Result<Option<Ends<Self>>> {
        let ends = ends::of(&self.code, &self.heaps, context)?;
        Ok(ends.map(|ends| ends.map(|heaps| self.with_heaps(heaps))))
    }

    fn winning_moves(&self, mode: Mode, context: &mut Context) -> Result<Option<Vec<Move>>> {
        if mode != Mode::Normal {
            return Ok(None);
        }
        let (rows, options) = ([&self.heaps, &self.live()], |size| self.code.options(size));
        let to_move = |heap, taken, part| Move { heap, taken, part };
        breaking::winning_moves(self.code.rule(), rows, options, to_move, context).map(Some)
    }

    fn nim_value(&self, context: &mut Context) -> Result<Option<Nimber>> {
        let sum = sparse_space::sum(self.code.rule(), self.live().groups(), context)?;
        Ok(Some(Nimber::new(sum.into())))
    }
}
