//! Wythoff's game: take any number of matches from one of two heaps, or equally many from both.
//!
//! The losing pairs are (⌊nφ⌋, ⌊nφ⌋ + n), for the golden ratio φ. They are found in integer
//! arithmetic, as ⌊nφ⌋ = (n + ⌊√(5n²)⌋) div 2, so perfect play is exact and immediate for any heaps:
//! a double is already wrong at n = 102,334,155. The nim-values have no known formula, and come
//! from a table.
//!
//! The plays are the paths of a chess queen to the corner of a board, and have no closed form. With
//! a running sum for each row, column and diagonal, a square costs a few additions. Beside a heap of
//! b, the plays from a heap of n > b are 2ⁿ times a polynomial of degree b, which gives them at once
//! when n is far larger.
//!
//! ```
//! use playcount::{Mode, Player, games::wythoff::Wythoff};
//!
//! assert_eq!(playcount::winner(&Wythoff::new(8, 13)?, Mode::Normal)?, Player::Second);
//! # Ok::<(), playcount::Error>(())
//! ```

mod count;
mod notation;
pub(crate) mod pairs;
mod shortcuts;
pub(crate) mod values;

use memoize::memoize;
use num_bigint::BigUint;
use num_traits::One;

use super::heaps::{RECURSION_MOVES, take_from};
use crate::error::Result;
use crate::games::game;
use crate::position::{Mode, Position};
use crate::recursion::{self, Size};
use crate::shortcuts::Shortcuts;

/// Two heaps, A and B, written `wythoff:8,13`.
///
/// Its moves take from A, then from B, then from both: each time from one match upward.
///
/// ```
/// use playcount::{Mode, Position, games::wythoff::{Move, Source, Wythoff}};
///
/// let (start, from_both) = (Wythoff::new(4, 6)?, Move { source: Source::Both, take: 1 });
/// assert_eq!(playcount::winning_moves(&start, Mode::Normal)?, [from_both]);
/// assert_eq!(start.play(&from_both)?.heaps(), [3, 5]);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wythoff {
    a: u64,
    b: u64,
}

/// Taking matches: `A-3` or `B-3` from one heap, and `3` from both. `a-3` and `-3` are read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// Where it takes from.
    pub source: Source,
    /// The matches that it takes from each heap of its source, at least one.
    pub take: u64,
}

/// Where a move takes its matches from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// The first heap.
    A,
    /// The second heap.
    B,
    /// Both heaps, equally.
    Both,
}

impl Position for Wythoff {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let from = |source| (1..=self.available(source)).map(move |take| Move { source, take });
        [Source::A, Source::B, Source::Both].into_iter().flat_map(from)
    }

    fn play(&self, &Move { source, take }: &Move) -> Result<Self> {
        let a = if source == Source::B { self.a } else { take_from(self.a, take)? };
        let b = if source == Source::A { self.b } else { take_from(self.b, take)? };
        Ok(Self { a, b })
    }

    fn canonical(&self) -> Option<Self> {
        (self.a > self.b).then_some(Self { a: self.b, b: self.a })
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// The plays after each move, added up. Two empty heaps have one play, of no moves.
#[memoize]
fn queen_paths(a: u64, b: u64) -> BigUint {
    // Smaller heaps first, which keeps the stack shallow.
    let from_a = (0..a).map(|left| queen_paths(left, b));
    let from_b = (0..b).map(|left| queen_paths(a, left));
    let from_both = (1..=a.min(b)).map(|take| queen_paths(a - take, b - take));
    from_a.chain(from_b).chain(from_both).sum::<BigUint>().max(BigUint::one())
}

/// The number of plays from heaps of `a` and `b`.
///
/// It takes O(ab) additions and keeps O(min(a, b)) numbers.
///
/// # Errors
/// Those of [`count`](crate::count).
pub fn plays(a: u64, b: u64) -> Result<BigUint> {
    game::plays(&Wythoff::new(a, b)?)
}

impl Wythoff {
    /// Heaps of `a` and `b` matches.
    ///
    /// # Errors
    /// None: all sizes are allowed. It returns a `Result` as the other games' constructors do.
    pub fn new(a: u64, b: u64) -> Result<Self> {
        Ok(Self { a, b })
    }

    /// The matches in A and in B.
    pub fn heaps(&self) -> [u64; 2] {
        [self.a, self.b]
    }

    /// The losing pair with this B, the one with this A and the one with this difference, each
    /// once. A move wins just if it reaches one of them. A pair past `u64::MAX` is left out.
    ///
    /// ```
    /// # use playcount::{Mode, games::wythoff::Wythoff};
    /// assert_eq!(Wythoff::new(4, 6)?.nearest_losing_pairs(Mode::Normal), [[10, 6], [4, 7], [3, 5]]);
    /// assert_eq!(Wythoff::new(3, 5)?.nearest_losing_pairs(Mode::Normal), [[3, 5]]);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn nearest_losing_pairs(&self, mode: Mode) -> Vec<[u64; 2]> {
        let [smaller, larger] = pairs::with_difference(self.a.abs_diff(self.b), mode);
        let candidates = [
            [pairs::partner(self.b, mode), self.b.into()],
            [self.a.into(), pairs::partner(self.a, mode)],
            if self.a <= self.b { [smaller, larger] } else { [larger, smaller] },
        ];
        let narrow = |[a, b]: [u128; 2]| Some([a.try_into().ok()?, b.try_into().ok()?]);
        let mut pairs: Vec<[u64; 2]> = candidates.into_iter().filter_map(narrow).collect();
        pairs.dedup();
        pairs
    }

    /// The number of plays, as the memoized sum over all moves. It stores every position.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if the positions times the matches pass 20 million.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        let Self { a, b } = *self;
        let (m, n) = (u128::from(a), u128::from(b));
        let asked = (m + 1).saturating_mul(n + 1).saturating_mul(m + n);
        let size = Size { unit: "positions times matches", asked, limit: RECURSION_MOVES };
        recursion::run(size, memoized_flush_queen_paths, || (), || queen_paths(a, b))
    }

    /// The most matches that a move can take from `source`.
    fn available(&self, source: Source) -> u64 {
        match source {
            Source::A => self.a,
            Source::B => self.b,
            Source::Both => self.a.min(self.b),
        }
    }
}
