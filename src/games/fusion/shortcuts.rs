//! What Binary Fusion can answer without a search. Every play has one length and one end, and from
//! those the library knows who wins.

use num_bigint::BigUint;

use super::{Fusion, Move, boards};
use crate::context::Context;
use crate::engines::sweep::{Request, WithEncoding};
use crate::error::Result;
use crate::position::{Ends, Lengths, Position};
use crate::shortcuts::Shortcuts;

impl Shortcuts for Fusion {
    #[expect(private_bounds, private_interfaces, reason = "as in the trait")]
    fn with_encoding<W: WithEncoding<Self>>(
        &self,
        request: &Request<Self>,
        work: W,
    ) -> Result<W::Output> {
        work.run(boards::encoding(request, |position| Some(position)))
    }

    /// The ratio of the closed forms before and after the move.
    fn count_after(&self, mv: &Move, plays: &BigUint, _: &mut Context) -> Result<Option<BigUint>> {
        self.play(mv)?;
        let (i, k) = (u128::from(self.zeros), u128::from(self.ones / 2));
        let (first, second) = if *mv == Move::X { (i, i + k + 1) } else { (k, i + 2) };
        Ok(Some(plays * first * second / (i + 1) / (i + 2 * k)))
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed(self.length().into())))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(self.end())))
    }
}
