//! What the trivial game can answer without a search, which is everything.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::{Move, Trivial, tribonacci};
use crate::context::Context;
use crate::error::Result;
use crate::position::{Ends, Lengths, Mode, Nimber, Player, Position};
use crate::shortcuts::Shortcuts;

impl Shortcuts for Trivial {
    fn estimated_bits(&self) -> Option<f64> {
        Some(tribonacci::bits(self.heap))
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        match modulus {
            None => tribonacci::exact(self.heap, context).map(Some),
            Some(modulus) => {
                Ok((modulus > 0).then(|| tribonacci::modulo(self.heap, modulus).into()))
            }
        }
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::between(self.heap.div_ceil(3).into(), self.heap.into())))
    }

    fn count_by_length(&self, context: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        tribonacci::by_length(self.heap, context.budget()).map(Some)
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self { heap: 0 })))
    }

    fn winner(&self, mode: Mode, _: &mut Context) -> Result<Option<Player>> {
        Ok(Some(Player::first_if(surplus(self.heap, mode) != 0)))
    }

    fn winning_moves(&self, mode: Mode, _: &mut Context) -> Result<Option<Vec<Move>>> {
        Ok(Some(self.moves().filter(|mv| mv.take == surplus(self.heap, mode)).collect()))
    }

    fn nim_value(&self, _: &mut Context) -> Result<Option<Nimber>> {
        Ok(Some(Nimber::new(self.heap % 4)))
    }
}

/// The matches above the nearest losing heap, modulo 4.
fn surplus(heap: u64, mode: Mode) -> u64 {
    (heap % 4 + if mode == Mode::Misere { 3 } else { 0 }) % 4
}
