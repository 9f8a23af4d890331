//! Chocolate as a [row of pieces](crate::games::pieces), whose single bars the kernel counts.

use num_bigint::BigUint;

use super::{Bar, Chocolate, Move, SQUARE, kernel};
use crate::budget::Budget;
use crate::error::Result;
use crate::games::pieces::{Piece, RowOfPieces};
use crate::games::row::Row;
use crate::position::Run;

impl Piece for Bar {
    fn moves(self) -> u64 {
        self.0 * self.1 - 1
    }

    fn key(self) -> Self {
        Self(self.0.min(self.1), self.0.max(self.1))
    }

    fn fragments(self) -> impl Iterator<Item = Self> {
        let Self(short, long) = self.key();
        (1..=short).rev().flat_map(move |m| (m..=long).rev().map(move |n| Self(m, n)))
    }

    fn count_all(wanted: &[Self], modulus: Option<u64>, budget: &Budget) -> Result<Vec<BigUint>> {
        kernel::bars(&wanted.iter().map(|&Self(m, n)| (m, n)).collect::<Vec<_>>(), modulus, budget)
    }
}

impl RowOfPieces for Chocolate {
    type Piece = Bar;
    const UNIT: Bar = SQUARE;

    fn row(&self) -> &Row<Bar> {
        &self.bars
    }

    fn from_row(bars: Row<Bar>) -> Self {
        Self { bars }
    }

    fn parts(&self, mv: &Move) -> Result<(Bar, [Bar; 2])> {
        self.broken(mv)
    }

    /// A break and its mirror image leave the same pieces, so they make one run.
    fn runs_of_moves(&self) -> impl Iterator<Item = Run<Move>> {
        self.mirrored_breaks().map(|(mv, mirror)| Run::new(mv, 1 + u32::from(mirror.is_some())))
    }

    fn run_count(Bar(rows, columns): Bar) -> u64 {
        rows / 2 + columns / 2
    }
}
