//! Plays from two heaps, as paths of a rook (Nim) or a queen (Wythoff) to the corner of a board.

use std::collections::VecDeque;

use crate::arith::tally::Tally;
use crate::budget::Budget;
use crate::error::Result;
use crate::games::tables::Top;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Mover {
    Rook,
    Queen,
}

/// Two heaps, the larger first, as the square on which a rook or a queen stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Square {
    pub mover: Mover,
    pub long: u64,
    pub short: u64,
}

impl Square {
    pub fn new(mover: Mover, a: u64, b: u64) -> Self {
        Self { mover, long: a.max(b), short: a.min(b) }
    }

    /// The far corner of the smallest board that holds both.
    pub fn hull(self, other: Self) -> Self {
        Self { long: self.long.max(other.long), short: self.short.max(other.short), ..self }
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

impl Top for Square {
    /// Goes row by row, over the squares with `column <= row`. A running sum for each line makes a
    /// square cost a few additions.
    fn pass<T: Tally>(
        &self,
        tally: &T,
        budget: &Budget,
        mut visit: impl FnMut(&Self, &T::Plays),
    ) -> Result<()> {
        let (Self { mover, long, short }, bytes) = (*self, self.bytes(tally));
        budget.check_steps(self.area() * bytes / 2.0, "counting these plays")?;
        budget.check_memory((2.0 * short as f64 + 4.0) * bytes, "counting these plays")?;
        let mut columns = vec![T::Plays::default(); short as usize + 1];
        let mut diagonals = VecDeque::from(columns.clone());
        let mut paths = tally.one();
        for row in 0..=long {
            budget.report(row, Some(long))?;
            let mut across = T::Plays::default();
            let lines = columns.iter_mut().zip(&mut diagonals);
            for (column, (down, diagonal)) in (0..row + 1).zip(lines) {
                if column == row {
                    // The board is symmetric, so a column starts as its row ends.
                    down.clone_from(&across);
                }
                if (row, column) != (0, 0) {
                    paths.clone_from(down);
                    tally.add(&mut paths, &across);
                    tally.add(&mut paths, diagonal);
                    tally.lengthen(&mut paths);
                }
                visit(&Self { mover, long: row, short: column }, &paths);
                tally.add(down, &paths);
                tally.add(&mut across, &paths);
                if mover == Mover::Queen {
                    tally.add(diagonal, &paths);
                }
            }
            diagonals.pop_back();
            diagonals.push_front(T::Plays::default());
        }
        Ok(())
    }

    fn visits(&self) -> f64 {
        self.area() - self.short as f64 * (self.short as f64 + 1.0) / 2.0
    }

    /// The first rows make a triangle, and the later ones have the whole width.
    fn place_of(&self, square: &Self) -> Option<usize> {
        (square.mover == self.mover && self.hull(*square) == *self).then(|| {
            let width = self.short + 1;
            let triangle = square.long.min(width);
            (triangle * (triangle + 1) / 2 + (square.long - triangle) * width + square.short)
                as usize
        })
    }

    fn bytes(&self, tally: &impl Tally) -> f64 {
        tally.bytes(self.bits(), self.long as f64 + self.short as f64)
    }
}
