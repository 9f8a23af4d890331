//! Piles as a [row of pieces](crate::games::pieces), whose single piles the kernel counts.

use num_bigint::BigUint;

use super::{DistinctPiles, Move, kernel};
use crate::budget::Budget;
use crate::error::Result;
use crate::games::pieces::{Piece, RowOfPieces};
use crate::games::row::Row;

impl Piece for u64 {
    fn moves(self) -> u64 {
        self - 1
    }

    fn fragments(self) -> impl Iterator<Item = u64> {
        (1..=self).rev()
    }

    fn count_all(wanted: &[u64], modulus: Option<u64>, budget: &Budget) -> Result<Vec<BigUint>> {
        kernel::piles(wanted, modulus, budget)
    }
}

impl RowOfPieces for DistinctPiles {
    type Piece = u64;
    const UNIT: u64 = 1;

    fn row(&self) -> &Row<u64> {
        &self.sizes
    }

    fn from_row(sizes: Row<u64>) -> Self {
        Self { sizes }
    }

    fn parts(&self, mv: &Move) -> Result<(u64, [u64; 2])> {
        self.parts_left(mv).map(|parts| (parts[0] + parts[1], parts))
    }

    fn run_count(size: u64) -> u64 {
        size / 2
    }
}
