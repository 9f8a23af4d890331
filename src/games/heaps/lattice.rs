//! Plays from two heaps, as paths of a rook (Nim) or a queen (Wythoff) to the corner of a board.

use std::collections::VecDeque;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::number_bytes;
use crate::budget::Budget;
use crate::context::Context;
use crate::error::Result;

/// Two heaps, the larger first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Square {
    pub long: u64,
    pub short: u64,
}

impl Square {
    pub fn new(a: u64, b: u64) -> Self {
        Self { long: a.max(b), short: a.min(b) }
    }

    /// The far corner of the smallest board that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { long: self.long.max(other.long), short: self.short.max(other.short) }
    }

    /// The squares of the board that has this one as its far corner.
    pub fn area(self) -> f64 {
        (self.long as f64 + 1.0) * (self.short as f64 + 1.0)
    }

    /// A bound on the bits of a queen's paths, and so of a rook's. If a move of k matches has the
    /// probability r^k, all moves sum to 1 at 1/r = 1 + √5, so paths number at most r^−(long+short).
    pub fn bits(self) -> f64 {
        1.6943 * (self.long as f64 + self.short as f64)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Piece {
    Rook,
    Queen,
}

/// A way to count paths.
pub(crate) trait Tally {
    /// The default is no paths.
    type Paths: Clone + Default;

    /// The one path from the corner.
    fn one(&self) -> Self::Paths;

    fn add(&self, sum: &mut Self::Paths, more: &Self::Paths);

    /// Puts one more move in front of each path.
    fn extend(&self, _: &mut Self::Paths) {}

    /// About the bytes of the paths from `square`.
    fn bytes(&self, square: Square) -> f64;
}

pub(crate) struct Exact;

impl Tally for Exact {
    type Paths = BigUint;

    fn one(&self) -> BigUint {
        1u32.into()
    }

    fn add(&self, sum: &mut BigUint, more: &BigUint) {
        *sum += more;
    }

    fn bytes(&self, square: Square) -> f64 {
        number_bytes(square.bits())
    }
}

pub(crate) struct Modulo(pub u64);

impl Tally for Modulo {
    type Paths = u64;

    fn one(&self) -> u64 {
        1 % self.0
    }

    fn add(&self, sum: &mut u64, more: &u64) {
        let room = self.0 - more;
        *sum = if *sum >= room { *sum - room } else { *sum + more };
    }

    fn bytes(&self, _: Square) -> f64 {
        32.0
    }
}

/// Refuses a [`sweep`] that is past a limit.
pub(crate) fn check_sweep(corner: Square, tally: &impl Tally, budget: &Budget) -> Result<()> {
    let bytes = tally.bytes(corner);
    budget.check_steps(corner.area() * bytes / 2.0, "counting these plays")?;
    budget.check_memory((2.0 * corner.short as f64 + 4.0) * bytes, "counting these plays")
}

/// The paths from `corner`, after showing `visit` those from each `(row, column)` on the way, row
/// by row. A running sum for each line makes a square cost a few additions.
pub(crate) fn sweep<T: Tally>(
    piece: Piece,
    corner: Square,
    tally: &T,
    budget: &Budget,
    mut visit: impl FnMut(u64, u64, &T::Paths),
) -> Result<T::Paths> {
    check_sweep(corner, tally, budget)?;
    let mut columns = vec![T::Paths::default(); corner.short as usize + 1];
    let mut diagonals = VecDeque::from(columns.clone());
    let mut paths = tally.one();
    for row in 0..=corner.long {
        budget.report(row, Some(corner.long))?;
        let mut across = T::Paths::default();
        for (column, (down, diagonal)) in (0..).zip(columns.iter_mut().zip(&mut diagonals)) {
            if (row, column) != (0, 0) {
                paths.clone_from(down);
                tally.add(&mut paths, &across);
                tally.add(&mut paths, diagonal);
                tally.extend(&mut paths);
            }
            visit(row, column, &paths);
            tally.add(down, &paths);
            tally.add(&mut across, &paths);
            if piece == Piece::Queen {
                tally.add(diagonal, &paths);
            }
        }
        diagonals.pop_back();
        diagonals.push_front(T::Paths::default());
    }
    Ok(paths)
}

/// The counts that one sweep has picked out for a table.
#[derive(Default)]
pub(crate) struct Prepared {
    /// The piece and the modulus that `counts` are for.
    question: Option<(Piece, Option<u64>)>,
    counts: FxHashMap<Square, BigUint>,
}

impl Prepared {
    /// About the bytes that [`Self::fill`] keeps.
    pub fn bytes(squares: &[Square], modulus: Option<u64>) -> f64 {
        let bits = |square: &Square| if modulus.is_some() { 64.0 } else { square.bits() };
        squares.iter().map(|square| 48.0 + number_bytes(bits(square))).sum()
    }

    /// Replaces the context's counts by those of `squares`.
    pub fn fill(
        piece: Piece,
        squares: &[Square],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        let corner = squares.iter().copied().fold(Square::default(), Square::hull);
        context.with_table(|prepared: &mut Self, context| {
            *prepared = Self::default();
            context.refund(u64::MAX);
            let bytes = Self::bytes(squares, modulus);
            context.budget().check_memory(bytes, "this table")?;
            context.charge(bytes as u64)?;
            prepared.question = Some((piece, modulus));
            prepared.counts = squares.iter().map(|&square| (square, BigUint::ZERO)).collect();
            match modulus {
                Some(modulus) => prepared.pick(piece, corner, &Modulo(modulus), context.budget()),
                None => prepared.pick(piece, corner, &Exact, context.budget()),
            }
        })
    }

    fn pick<T: Tally<Paths: Into<BigUint>>>(
        &mut self,
        piece: Piece,
        corner: Square,
        tally: &T,
        budget: &Budget,
    ) -> Result<()> {
        let keep = |long, short, paths: &T::Paths| {
            if let Some(count) = self.counts.get_mut(&Square { long, short }) {
                *count = paths.clone().into();
            }
        };
        sweep(piece, corner, tally, budget, keep).map(drop)
    }

    /// The count for `square`, if the context has it.
    pub fn get(
        piece: Piece,
        square: Square,
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        context.with_table(|prepared: &mut Self, _| {
            let asked = prepared.question == Some((piece, modulus));
            Ok(prepared.counts.get(&square).filter(|_| asked).cloned())
        })
    }
}
