//! What the game of labelled chips can answer without a search.

use num_bigint::BigUint;

use super::{DistinctChips, Move, subsets};
use crate::arith::Product;
use crate::context::Context;
use crate::error::Result;
use crate::position::{Ends, Lengths, Run};
use crate::shortcuts::Shortcuts;

impl Shortcuts for DistinctChips {
    /// One run holds all the ways to lift equally many chips off one pile.
    fn runs(&self) -> impl Iterator<Item = Run<Move>> {
        self.liftable_by_pile().flat_map(|chips| {
            let mut ways = BigUint::from(1u32);
            (1..=chips.len()).map(move |lifted| {
                ways = &ways * (chips.len() + 1 - lifted) / lifted;
                Run::new(Move { chips: chips[..lifted].to_vec() }, ways.clone())
            })
        })
    }

    fn move_in_run(&self, first: &Move, index: &BigUint) -> Option<Move> {
        let chips = self.liftable(self.pile_of(first).ok()?);
        subsets::unrank(&chips, first.chips.len(), index.clone()).map(|chips| Move { chips })
    }

    fn place_in_run(&self, mv: &Move) -> Option<(Move, BigUint)> {
        let chips = self.liftable(self.pile_of(mv).ok()?);
        let first = Move { chips: chips[..mv.chips.len()].to_vec() };
        Some((first, subsets::rank(&chips, &mv.chips)))
    }

    /// By the closed form, a split that lifts k of n chips divides the plays by C(n,k)/2 times the
    /// moves left.
    fn count_after(
        &self,
        mv: &Move,
        plays: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        let low = self.pile_of(mv)?;
        let size = self.lowest.iter().filter(|&&pile| pile == low).count() as u64;
        let splits =
            Product::one().binomial(size, mv.chips.len() as u64).evaluate(context.budget())?;
        Ok(Some(plays * 2u32 / (splits * self.moves_left())))
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed(self.moves_left().into())))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self { lowest: (0..self.lowest.len() as u32).collect() })))
    }
}
