//! What FootSteps can answer without a search.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::counting::{shape, tables};
use super::{FootSteps, Move};
use crate::context::Context;
use crate::error::Result;
use crate::position::{Ends, Lengths, Position};
use crate::shortcuts::Shortcuts;

impl Shortcuts for FootSteps {
    fn place_in_run(&self, mv: &Move) -> Option<(Move, BigUint)> {
        self.play(mv).ok().map(|_| (*mv, BigUint::ZERO))
    }

    /// A game is fixed by the two ways of cutting the purses into bids.
    fn estimated_bits(&self) -> Option<f64> {
        Some(if self.is_finished() { 0.0 } else { (self.first + self.second) as f64 })
    }

    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        tables::prepare(positions, modulus, context)
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        if self.is_finished() { Ok(()) } else { tables::count_below(self, self, context).map(drop) }
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        tables::count(self, modulus, context).map(Some)
    }

    fn count_after(
        &self,
        mv: &Move,
        _: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        tables::count_below(self, &self.play(mv)?, context).map(Some)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(shape::lengths(self)))
    }

    fn count_by_length(&self, context: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        shape::count_by_length(self, context.budget()).map(Some)
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(shape::ends(self)))
    }
}
