//! The shortcuts of a game whose position is a row of pieces, and whose move splits one piece in
//! two: Chocolate Break and `distinct-piles`.
//!
//! A piece lasts a fixed number of moves, so the plays of a row are those of its pieces,
//! interleaved. The game supplies a kernel that counts the plays of single pieces. That needs no
//! list of options, and so is well ahead of the general engine of sums.
//!
//! If the row has L moves left, a piece with l moves starts l/L of its plays. So ranking can skip
//! all the moves of a piece at once.

use std::collections::BTreeSet;
use std::hash::Hash;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::arith::residues::Term;
use crate::arith::{Product, check_modulus};
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::sums::fixed;
use crate::error::Result;
use crate::games::row::Row;
use crate::position::{Ends, Lengths, Position, Run};
use crate::shortcuts::Shortcuts;

/// A component whose count comes from a kernel, and is at most the factorial of its moves.
pub(crate) trait Piece: Copy + Ord + Hash + Send + Sync + 'static {
    fn moves(self) -> u64;

    /// The piece that its count is stored under.
    fn key(self) -> Self {
        self
    }

    /// The keys of every piece that it can break into, and its own.
    fn fragments(self) -> impl Iterator<Item = Self>;

    /// The counts of `wanted`, modulo `modulus` if there is one, from one pass.
    fn count_all(wanted: &[Self], modulus: Option<u64>, budget: &Budget) -> Result<Vec<BigUint>>;
}

/// The counts of single pieces: exact ones, and residues by their modulus.
struct Counts<T>(FxHashMap<(T, Option<u64>), BigUint>);

impl<T> Default for Counts<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Piece> Counts<T> {
    fn get(&self, piece: T, modulus: Option<u64>) -> Option<&BigUint> {
        self.0.get(&(piece.key(), modulus)).or_else(|| self.0.get(&(piece.key(), None)))
    }

    fn game(&self, piece: T, modulus: Option<u64>) -> (u64, Product) {
        let plays = self.get(piece, modulus).expect("the table has been filled");
        (piece.moves(), Product::one().big_power(plays, 1))
    }

    fn fill(
        &mut self,
        pieces: impl Iterator<Item = T>,
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        check_modulus(modulus)?;
        let mut missing = BTreeSet::new();
        let mut needed = 0f64;
        for piece in pieces.filter(|&piece| self.get(piece, modulus).is_none()) {
            if missing.insert(piece.key()) {
                let bits = modulus.map_or_else(|| Term::most_bits(piece.moves() as f64), |_| 64.0);
                needed += bits / 8.0 + 4.0 * size_of::<(T, BigUint)>() as f64;
                context.budget().check_memory(needed, "the table of pieces")?;
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let missing = Vec::from_iter(missing);
        let counts = T::count_all(&missing, modulus, context.budget())?;
        context.charge(needed as u64)?;
        self.0.extend(missing.into_iter().map(|piece| (piece, modulus)).zip(counts));
        Ok(())
    }
}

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
        Some(Term::most_bits(self.row().moves_left() as f64) * (1.0 + 1e-9))
    }

    fn prepare(&self, positions: &[P], modulus: Option<u64>, context: &mut Context) -> Result<()> {
        let pieces = positions.iter().flat_map(|it| it.row().unfinished()).map(|(piece, _)| piece);
        context.with_table(|counts: &mut Counts<_>, context| counts.fill(pieces, modulus, context))
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        let pieces = self.row().unfinished().flat_map(|(piece, _)| piece.fragments());
        context.with_table(|counts: &mut Counts<_>, context| counts.fill(pieces, None, context))
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        context.with_table(|counts: &mut Counts<P::Piece>, context| {
            counts.fill(self.row().unfinished().map(|(piece, _)| piece), modulus, context)?;
            let games = self.row().unfinished().map(|(piece, copies)| {
                let (moves, plays) = counts.game(piece, modulus);
                (moves, plays, copies)
            });
            Product::side_by_side(games).value(modulus, context.budget()).map(Some)
        })
    }

    fn count_after(
        &self,
        mv: &P::Move,
        plays: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        let (whole, parts) = self.parts(mv)?;
        context.with_table(|counts: &mut Counts<P::Piece>, context| {
            if [whole, parts[0], parts[1]].iter().any(|&piece| counts.get(piece, None).is_none()) {
                counts.fill(whole.fragments(), None, context)?;
            }
            let own = |&piece: &P::Piece| counts.game(piece, None);
            fixed::count_after((plays, self.row().moves_left()), whole, parts, own, context)
                .map(Some)
        })
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed(self.row().moves_left().into())))
    }

    /// Each move adds one piece, and at the end all are units.
    fn ends(&self, _: &mut Context) -> Result<Option<Ends<P>>> {
        let units = self.row().len() + self.row().moves_left();
        Ok(Some(Ends::single(P::from_row(Row::from_groups([(P::UNIT, units)])))))
    }
}
