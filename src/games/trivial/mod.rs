//! The trivial game: take one, two or three matches from a single heap.
//!
//! The plays are tribonacci numbers, and perfect play leaves a multiple of four (in misère play,
//! one more). A far term comes from xⁿ modulo x³ − x² − x − 1, and a term near the last one asked
//! for from the recurrence, run forward or backward.
//!
//! ```
//! use playcount::{Mode, games::trivial::{Move, Trivial}};
//!
//! assert_eq!(playcount::winning_moves(&Trivial::new(14)?, Mode::Normal)?, [Move { take: 2 }]);
//! # Ok::<(), playcount::Error>(())
//! ```

mod notation;
mod shortcuts;
mod tribonacci;

use memoize::memoize;
use num_bigint::BigUint;

use crate::error::{Error, Result};
use crate::games::{game, heaps};
use crate::position::Position;
use crate::recursion::{self, Size};
use crate::shortcuts::Shortcuts;

/// One heap of matches, written `trivial:16`. Its moves take 1, 2 and 3, in that order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trivial {
    heap: u64,
}

/// Taking matches, written `2`. `-2` is read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The matches that it takes: 1, 2 or 3.
    pub take: u64,
}

impl Position for Trivial {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        (1..=self.heap.min(3)).map(|take| Move { take })
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        match mv.take {
            take @ 1..=3 => Self::new(heaps::take_from(self.heap, take)?),
            take => {
                Err(Error::illegal_move(format_args!("a move takes 1, 2 or 3 matches, not {take}")))
            }
        }
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// T(n), the plays from a heap of n.
#[memoize]
fn sum_over_moves(heap: u64) -> BigUint {
    match heap {
        0 => 1u32.into(),
        _ => (1..=heap.min(3)).map(|take| sum_over_moves(heap - take)).sum(),
    }
}

/// The number of plays from a heap of `heap` matches: T(n) = T(n−1) + T(n−2) + T(n−3).
///
/// It takes O(log n) multiplications, and the result has about 0.88 n bits.
///
/// # Errors
/// Those of [`count`](crate::count).
///
/// ```
/// assert_eq!(playcount::games::trivial::plays(16)?, 10609u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn plays(heap: u64) -> Result<BigUint> {
    game::plays(&Trivial::new(heap)?)
}

impl Trivial {
    /// A heap of `heap` matches.
    ///
    /// # Errors
    /// None: every size is allowed. It returns a `Result` as the other games' constructors do.
    pub fn new(heap: u64) -> Result<Self> {
        Ok(Self { heap })
    }

    /// The matches that are left.
    pub fn heap(&self) -> u64 {
        self.heap
    }

    /// The number of plays, by the memoized recurrence. Time and memory O(n²).
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 20,000 matches.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        recursion::run(
            Size { unit: "matches", asked: self.heap.into(), limit: 20_000 },
            memoized_flush_sum_over_moves,
            || (0..self.heap).for_each(|smaller| drop(sum_over_moves(smaller))),
            || sum_over_moves(self.heap),
        )
    }
}
