//! What Nim can answer without a search, which is everything.
//!
//! A function that reaches a general engine is `#[inline]`, so that the engine is compiled for this
//! game only in a crate that calls it.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::{Move, Nim, count};
use crate::arith::check_modulus;
use crate::arith::tally::EachLength;
use crate::context::Context;
use crate::engines::sums::Series;
use crate::error::Result;
use crate::position::{Ends, Lengths, Mode, Nimber, Player, Position};
use crate::shortcuts::Shortcuts;

impl Shortcuts for Nim {
    fn estimated_bits(&self) -> Option<f64> {
        Some(count::bits(&self.heaps))
    }

    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        count::prepare(positions, modulus, context)
    }

    #[inline]
    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        check_modulus(modulus)?;
        count::plays(&self.sorted(), modulus, context).map(Some)
    }

    #[inline]
    fn count_after(
        &self,
        mv: &Move,
        plays: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        let (heaps, child) = (self.sorted(), self.play(mv)?);
        if heaps.last() == Some(&1) {
            return Ok(Some(plays / heaps.len()));
        }
        count::after(&heaps, &child.sorted(), context)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        let shortest = self.heaps.iter().map(|&size| u128::from(size > 0)).sum();
        Ok(Some(Lengths::between(shortest, self.heaps.iter().copied().map(u128::from).sum())))
    }

    #[inline]
    fn count_by_length(&self, context: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        let Series { shortest, plays } = count::series(&self.sorted(), None, context)?;
        Ok(Some(EachLength::into_map(shortest, plays)))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self { heaps: vec![0; self.heaps.len()].into() })))
    }

    fn winner(&self, mode: Mode, _: &mut Context) -> Result<Option<Player>> {
        Ok(Some(Player::first_if(self.nim_sum() != losing_sum(mode, self.large_heaps()))))
    }

    fn winning_moves(&self, mode: Mode, _: &mut Context) -> Result<Option<Vec<Move>>> {
        let (sum, large) = (self.nim_sum(), self.large_heaps());
        let winning = self.heaps.iter().enumerate().filter_map(|(heap, &size)| {
            let leave = sum ^ size ^ losing_sum(mode, large - usize::from(size > 1));
            (leave < size).then(|| Move { heap, take: size - leave })
        });
        Ok(Some(winning.collect()))
    }

    fn nim_value(&self, _: &mut Context) -> Result<Option<Nimber>> {
        Ok(Some(Nimber::new(self.nim_sum())))
    }
}

impl Nim {
    fn nim_sum(&self) -> u64 {
        self.heaps.iter().fold(0, |sum, size| sum ^ size)
    }

    fn large_heaps(&self) -> usize {
        self.heaps.iter().filter(|&&size| size > 1).count()
    }
}

/// Bouton's rule: the nim-sum of a lost position is 0, but 1 in misère play with no heap above 1.
fn losing_sum(mode: Mode, large_heaps: usize) -> u64 {
    u64::from(mode == Mode::Misere && large_heaps == 0)
}
