//! Piles of identical chips, with equal piles told apart: a move splits one pile in two.
//!
//! The plays of one pile are [A327643](https://oeis.org/A327643):
//! a(n) = Σ_{j ≤ n/2} C(n−2, j−1) a(j) a(n−j). No closed form is known. [`plays`] runs the
//! recurrence modulo many primes, in the same way as [`chocolate`](super::chocolate) does.
//!
//! A position is written `distinct-piles:7` or `distinct-piles:4,4`, with `2*30` for thirty piles
//! of 2. The move `0/2` splits 2 chips, at most half, off pile 0; the smaller part then comes first.
//! Moves are ordered by pile, then by that part.

mod kernel;
mod notation;
mod shortcuts;

use memoize::memoize;
use num_bigint::BigUint;

use crate::error::{Error, Result};
use crate::games::game;
use crate::games::row::Row;
use crate::numbers::interleavings;
use crate::position::Position;
use crate::recursion::{self, Size, binomial};
use crate::shortcuts::Shortcuts;

/// A row of piles. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::distinct_piles::{DistinctPiles, Move}};
///
/// let halves = DistinctPiles::new([4])?.play(&Move { pile: 0, part: 2 })?;
/// assert!(halves.sizes().eq([2, 2]));
/// // Either pile may be split first. In `piles` that would be one play.
/// assert_eq!(playcount::count(&halves)?, 2u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DistinctPiles {
    sizes: Row<u64>,
}

/// A split of one pile.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The pile's place in the row, from 0.
    pub pile: usize,
    /// The size of the smaller part: from 1 to half of the pile.
    pub part: u64,
}

impl Position for DistinctPiles {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let splittable = self.sizes.placed(|size| size > 1);
        splittable.flat_map(|(pile, size)| (1..=size / 2).map(move |part| Move { pile, part }))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        Ok(Self { sizes: self.sizes.split(mv.pile, self.parts_left(mv)?) })
    }

    fn canonical(&self) -> Option<Self> {
        Some(Self { sizes: self.sizes.canonical(1) })
    }

    fn components(&self) -> Option<Vec<Self>> {
        Some(self.sizes.components(|size| size > 1)?.map(|sizes| Self { sizes }).collect())
    }

    fn heap_bytes(&self) -> usize {
        self.sizes.heap_bytes()
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// a(n), the plays of one pile.
#[memoize]
fn pile(n: u64) -> BigUint {
    if n == 1 {
        return 1u32.into();
    }
    (1..=n / 2).map(|j| binomial(n - 2, j - 1) * pile(j) * pile(n - j)).sum()
}

/// The plays from one pile of `chips`. Time O(n³ log n) word operations, memory O(n log n).
///
/// # Errors
/// [`Invalid`](crate::ErrorKind::Invalid) for 0, and [`TooLarge`](crate::ErrorKind::TooLarge) past
/// the work limit.
pub fn plays(chips: u64) -> Result<BigUint> {
    game::plays(&DistinctPiles::new([chips])?)
}

impl DistinctPiles {
    /// Piles of these sizes, in this order.
    ///
    /// # Errors
    /// If there is no pile, a pile is empty, or the chips number more than `u64::MAX`.
    pub fn new(sizes: impl IntoIterator<Item = u64>) -> Result<Self> {
        Ok(Self { sizes: Row::of_piles(sizes.into_iter().map(|size| (size, 1)))? })
    }

    /// The size of each pile, in order.
    pub fn sizes(&self) -> impl Iterator<Item = u64> {
        self.sizes.iter()
    }

    /// The number of plays, by the memoized recurrence: O(n²) products of large numbers.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 600 chips.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        recursion::run(
            Size { unit: "chips", asked: self.sizes.total().into(), limit: 600 },
            memoized_flush_pile,
            || (1..=self.sizes().max().unwrap_or(1)).for_each(|n| _ = pile(n)),
            || interleavings(&Vec::from_iter(self.sizes().map(|n| (n - 1, pile(n))))),
        )?
    }

    /// The two parts that `mv` leaves of its pile.
    fn parts_left(&self, mv: &Move) -> Result<[u64; 2]> {
        match self.sizes.get(mv.pile, "pile")? {
            1 => Err(Error::illegal_move(format_args!("pile {} is a single chip", mv.pile))),
            size if (1..=size / 2).contains(&mv.part) => Ok([mv.part, size - mv.part]),
            size => Err(Error::illegal_move(format_args!(
                "name the smaller part of pile {}: from 1 to {} chips",
                mv.pile,
                size / 2
            ))),
        }
    }
}
