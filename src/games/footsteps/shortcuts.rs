//! What FootSteps can answer without a search.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::counting::shape;
use super::counting::sweep::value_of;
use super::{FootSteps, Move};
use crate::arith::check_modulus;
use crate::arith::tally::{EachLength, Exact, Modulo};
use crate::context::Context;
use crate::error::Result;
use crate::games::tables;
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

    /// One pass serves all the positions on one board.
    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        let mut tops = BTreeMap::new();
        for position in positions {
            let top = tops.entry(position.reach).or_insert_with(|| position.clone());
            *top = top.with(0, top.first.max(position.first), top.second.max(position.second));
        }
        tables::keep_chosen(positions, tops.into_values(), modulus, context)
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        if self.is_finished() { Ok(()) } else { tables::keep_all(self, context) }
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        check_modulus(modulus)?;
        Ok(Some(match (tables::kept(self, modulus, context)?, modulus) {
            (Some(plays), _) => plays,
            (None, Some(modulus)) => {
                value_of(self, &Modulo(modulus), None, context.budget())?.into()
            }
            (None, None) => value_of(self, &Exact, None, context.budget())?,
        }))
    }

    fn count_after(
        &self,
        mv: &Move,
        _: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        let after = self.play(mv)?;
        tables::keep_all(self, context)?;
        tables::kept(&after, None, context)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(shape::lengths(self)))
    }

    fn count_by_length(&self, context: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        Ok(Some(EachLength::into_map(0, value_of(self, &EachLength, None, context.budget())?)))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(shape::ends(self)))
    }
}
