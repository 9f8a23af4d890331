//! What the game of merging can answer without a search.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Merge, Move, pairs};
use crate::context::Context;
use crate::error::Result;
use crate::position::{Ends, Lengths, Position, Run};
use crate::shortcuts::Shortcuts;

impl Shortcuts for Merge {
    /// Every move leaves a list of the same length, so all of them make one run.
    fn runs(&self) -> impl Iterator<Item = Run<Move>> {
        self.moves().take(1).map(|first| Run::new(first, pairs(self.len())))
    }

    fn move_in_run(&self, _: &Move, index: &BigUint) -> Option<Move> {
        // Counted from the last pair, the pairs form a triangle.
        let n = self.len();
        let from_end = pairs(n).checked_sub(1)?.checked_sub(index.to_u64()?)?;
        let row = (8 * from_end + 1).isqrt().div_ceil(2);
        Some(Move { kept: n - row, removed: n - (from_end - pairs(row)) })
    }

    fn place_in_run(&self, mv: &Move) -> Option<(Move, BigUint)> {
        let index =
            || pairs(self.len()) - pairs(self.len() + 1 - mv.kept) + mv.removed - mv.kept - 1;
        self.is_legal(mv).then(|| (Move { kept: 1, removed: 2 }, index().into()))
    }

    fn count_after(&self, _: &Move, plays: &BigUint, _: &mut Context) -> Result<Option<BigUint>> {
        Ok(Some(plays / pairs(self.len()).max(1)))
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed((self.len() - 1).into())))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self { entries: vec![self.entries.iter().sum()] })))
    }
}
