//! Take-and-break games: take matches from a heap, and leave nothing, one heap or two.
//!
//! Digit k of an octal [`Code`] says what taking k matches may leave: 1 for nothing, 2 for one heap
//! and 4 for two heaps, added up. Subtraction games, Kayles and Dawson's chess are all of this kind.
//! Normal play is solved by nim-values, for heaps of any size where they prove a period. Misère play
//! is searched. The plays have no closed form: the heaps are counted as games side by side.
//!
//! The nim-values come from the sparse-space method of Berlekamp, Conway and Guy (*Winning Ways*,
//! chapter 4). Call a value *rare* if it has an even number of the bits of some mask, and otherwise
//! *common*. A split has a common value just if one of its parts is rare. In many games a good mask
//! leaves very few heaps rare, so a short list of splits gives the least common value that a heap's
//! moves lack. That is the heap's value once a split has been found for each rare value below it,
//! and no value is used before then. In a game with no good mask, the time is quadratic in the heap.
//!
//! ```
//! use playcount::games::octal::Octal;
//!
//! let row = Octal::new(&"kayles".parse()?, [10u64.pow(18)])?;
//! assert_eq!(playcount::nim_value(&row)?.get(), 1);
//! assert_eq!(playcount::count(&"subtraction:2,5,7@30,11".parse::<Octal>()?)?, 8613315u32.into());
//! # Ok::<(), playcount::Error>(())
//! ```

mod code;
mod cost;
mod ends;
mod notation;
mod shortcuts;

use memoize::memoize;
use num_bigint::BigUint;

pub use self::code::{Code, Periodicity};
use super::heaps::breaking;
use crate::context::Context;
pub use crate::engines::sparse_space::Period;
use crate::error::{Error, Result};
use crate::games::row::Row;
use crate::position::{Nimber, Position};
use crate::recursion::{self, Size};
use crate::shortcuts::Shortcuts;

/// Heaps under a [`Code`], written `octal:0.16@14,3`, `subtraction:2,5,7@30`, `octal-rows:0.07@11`,
/// `kayles:7` or `dawson:12`. `3*40` stands for forty heaps of 3.
///
/// What a move leaves takes the place of its heap, and empty heaps go. A finished position is sorted,
/// largest heap first, so that ends compare as multisets. Its moves go heap by heap from the first,
/// then by rising number taken, then by rising [first part](Move::part).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Octal {
    code: Code,
    heaps: Row<u64>,
}

/// Taking matches: `0-2` takes two from heap 0, and `0-2:3` also leaves the rest as 3 and another
/// heap. In a row, `0-2` takes the first two, and `0-2:3` the two that come after three.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The heap's place, from 0.
    pub heap: usize,
    /// The number of matches taken.
    pub taken: u64,
    /// In a row, the matches to the left of those taken. Otherwise the smaller of two heaps that are
    /// left, or 0 if the heap is not split.
    pub part: u64,
}

impl Position for Octal {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let heaps = self.heaps.placed(|size| self.code.is_live(size));
        heaps.flat_map(|(heap, size)| self.moves_of(heap, size))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        let parts = mv.parts_left(&self.code, self.heaps.get(mv.heap, "heap")?)?;
        let split = self.heaps.split(mv.heap, parts);
        let heaps = Row::from_groups(split.groups().iter().copied().filter(|&(size, _)| size > 0));
        Ok(Self::from_row(self.code.clone(), heaps))
    }

    fn canonical(&self) -> Option<Self> {
        Some(self.with_heaps(self.live()))
    }

    fn components(&self) -> Option<Vec<Self>> {
        let rows = self.heaps.components(|size| self.code.is_live(size))?;
        Some(rows.map(|heaps| self.with_heaps(heaps)).collect())
    }

    fn heap_bytes(&self) -> usize {
        self.heaps.heap_bytes()
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// The plays after each move, added up. Only the heaps that have a move are remembered.
#[memoize]
fn successors(position: Octal) -> BigUint {
    let after = position.moves().flat_map(|mv| position.play(&mv));
    let sum: BigUint = after.map(|next| successors(next.with_heaps(next.live()))).sum();
    sum.max(1u32.into())
}

/// The number of plays from `heaps`.
///
/// If heaps split, it takes O(n⁴ log n) word operations for a largest heap of n.
///
/// # Errors
/// Those of [`Octal::new`] and [`count`](crate::count).
pub fn plays(code: &Code, heaps: impl IntoIterator<Item = u64>) -> Result<BigUint> {
    crate::analysis::count(&Octal::new(code, heaps)?)
}

impl Octal {
    /// The position with these heaps.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for more than a million heaps or `u64::MAX` matches.
    pub fn new(code: &Code, heaps: impl IntoIterator<Item = u64>) -> Result<Self> {
        Self::from_groups(code.clone(), breaking::listed(heaps)?)
    }

    /// The rules.
    pub fn code(&self) -> &Code {
        &self.code
    }

    /// The matches in each heap. None is empty.
    pub fn heaps(&self) -> impl Iterator<Item = u64> {
        self.heaps.iter()
    }

    /// The nim-value of each heap.
    ///
    /// # Errors
    /// Those of the budget, and [`TooLarge`](crate::ErrorKind::TooLarge) for a heap past 10^9 unless
    /// [`Code::period`] proves a period, with no heap given or earlier in this context.
    pub fn heap_values(&self, context: &mut Context) -> Result<Vec<Nimber>> {
        breaking::nim_values(self.code.rule(), &self.heaps, context)
    }

    /// The number of plays, as the memoized sum over all moves. It stores every position.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 50 matches in heaps that have a move.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        let size = Size { unit: "matches", asked: self.live().total().into(), limit: 50 };
        recursion::run(size, memoized_flush_successors, || (), || successors(self.clone()))
    }

    fn from_groups(code: Code, mut groups: Vec<(u64, u64)>) -> Result<Self> {
        groups.retain(|&(size, copies)| size > 0 && copies > 0);
        let heaps = match groups[..] {
            [] => Row::from_groups([]),
            _ => Row::checked(groups, u128::from, ["heap", "matches"])?,
        };
        Ok(Self::from_row(code, heaps))
    }

    fn from_row(code: Code, heaps: Row<u64>) -> Self {
        Self { heaps: breaking::sorted_if_finished(heaps, |size| code.is_live(size)), code }
    }

    fn with_heaps(&self, heaps: Row<u64>) -> Self {
        Self { code: self.code.clone(), heaps }
    }

    /// The heaps that have a move, largest first.
    fn live(&self) -> Row<u64> {
        breaking::live(&self.heaps, |size| self.code.is_live(size))
    }

    /// The moves of a heap of `size` at the place `heap`.
    fn moves_of(&self, heap: usize, size: u64) -> impl Iterator<Item = Move> {
        self.code.options(size).flat_map(move |(taken, parts)| {
            parts.iter().map(move |part| Move { heap, taken, part })
        })
    }
}

impl Move {
    /// The two parts that it leaves of a heap of `size`, either of which may be empty.
    fn parts_left(self, code: &Code, size: u64) -> Result<[u64; 2]> {
        let Self { heap, taken, part } = self;
        let (digit, left) = (code.digit(taken), size.saturating_sub(taken));
        let reason = match left.checked_sub(part) {
            _ if digit == 0 => format!("no move of this game takes {taken}"),
            _ if taken > size => format!("heap {heap} has only {size}, so {taken} cannot be taken"),
            Some(rest) if code.parts(digit, left).contains(part) => return Ok([part, rest]),
            None => format!("taking {taken} leaves only {left}, so there is no part of {part}"),
            Some(rest) if code.parts(digit, left).contains(rest) => {
                format!("a move names the smaller part: write `{}`", Self { part: rest, ..self })
            }
            Some(_) => {
                let outcomes = [(1, "nothing"), (2, "one heap"), (4, "two heaps")];
                let allowed = outcomes.iter().filter(|(bit, _)| digit & bit != 0);
                let allowed: Vec<&str> = allowed.map(|&(_, words)| words).collect();
                format!("taking {taken} must leave {}", allowed.join(" or "))
            }
        };
        Err(Error::illegal_move(reason))
    }
}
