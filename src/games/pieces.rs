//! The shortcuts of a game whose position is a row of pieces, and whose move splits one piece in
//! two: Chocolate Break and `distinct-piles`.
//!
//! A piece lasts a fixed number of moves, so the plays of a row are those of its pieces,
//! interleaved. The game supplies a kernel that counts the plays of single pieces. That needs no
//! list of options, and so is well ahead of the general engine of sums.
//!
//! If the row has L moves left, a piece with l moves starts l/L of its plays. So ranking can skip
//! all the moves of a piece at once.

use num_bigint::BigUint;

use crate::context::Context;
use crate::engines::sums::fixed::{Piece, Pieces};
use crate::error::Result;
use crate::games::row::Row;
use crate::position::{Ends, Lengths, Position, Run};
use crate::shortcuts::Shortcuts;

/// A game on a row of pieces.
pub(crate) trait RowOfPieces: Position {
    type Piece: Piece;

    /// The one piece that cannot be split.
    const UNIT: Self::Piece;

    fn row(&self) -> &Row<Self::Piece>;

    fn from_row(row: Row<Self::Piece>) -> Self;

    /// The piece that `mv` splits, and its two parts.
    fn parts(&self, mv: &Self::Move) -> Result<(Self::Piece, [Self::Piece; 2])>;

    /// [`Shortcuts::runs`].
    fn runs_of_moves(&self) -> impl Iterator<Item = Run<Self::Move>> {
        self.moves().map(Run::single)
    }

    /// How many runs the moves of `piece` make.
    fn run_count(piece: Self::Piece) -> u64;
}

#[diagnostic::do_not_recommend]
impl<P: RowOfPieces> Shortcuts for P {
    fn runs(&self) -> impl Iterator<Item = Run<P::Move>> {
        self.runs_of_moves()
    }

    fn blocks_of_runs(&self) -> Option<Vec<(usize, u64, Option<P>)>> {
        let unfinished = self.row().placed(|piece| piece != P::UNIT);
        Some(
            unfinished
                .map(|(_, piece)| (P::run_count(piece) as usize, piece.moves(), None))
                .collect(),
        )
    }

    fn estimated_bits(&self) -> Option<f64> {
        Some(self.row().pieces().estimated_bits())
    }

    fn prepare(&self, positions: &[P], modulus: Option<u64>, context: &mut Context) -> Result<()> {
        Pieces::prepare(positions.iter().map(|position| position.row().pieces()), modulus, context)
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        self.row().pieces().prepare_ranking(context)
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        self.row().pieces().count(modulus, context).map(Some)
    }

    fn count_after(
        &self,
        mv: &P::Move,
        plays: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        self.row().pieces().count_after(plays, self.parts(mv)?, context).map(Some)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed(self.row().pieces().moves().into())))
    }

    /// Each move adds one piece, and at the end all are units.
    fn ends(&self, _: &mut Context) -> Result<Option<Ends<P>>> {
        let units = self.row().len() + self.row().pieces().moves();
        Ok(Some(Ends::single(P::from_row(Row::from_groups([(P::UNIT, units)])))))
    }
}
