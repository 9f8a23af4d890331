//! Merging numbers: a move replaces two entries of a list by their sum, until one is left.
//!
//! Entries are told apart even when their values are equal, so n of them have n!(n−1)!/2^(n−1)
//! plays, [A006472](https://oeis.org/A006472). [`History`] pairs them with those of
//! [`distinct_chips`](super::distinct_chips).
//!
//! `merge:6` is the list 1 to 6, `merge:3,3,4` is that list, and `merge:[21]` is a list of one.
//! Entries are numbered from 1. The move `1+3` adds entry 3 to entry 1 and removes it. Moves are in
//! dictionary order.

mod history;

use std::fmt;
use std::str::FromStr;

use memoize::memoize;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

pub use history::History;

use super::distinct_chips::{check_chips, formula};
use super::game::{Game, GameInfo};
use super::notation;
use crate::arith::Product;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::{Ends, Lengths, Position, Run};
use crate::recursion::{self, Size};
use crate::shortcuts::Shortcuts;

/// The plays from the list 1 to `n`: n!(n−1)!/2^(n−1), in time and memory nearly linear in its
/// digits.
///
/// # Errors
/// [`Invalid`](crate::ErrorKind::Invalid) for 0, and [`TooLarge`](crate::ErrorKind::TooLarge) past
/// 10^7.
pub fn plays(n: u64) -> Result<BigUint> {
    super::game::plays(&Merge::new(n)?)
}

/// A list of numbers. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::merge::{Merge, Move}};
///
/// let start = Merge::new(4)?;
/// assert_eq!(playcount::count(&start)?, (6u32 * 3).into()); // a pair of four, then a pair of three
/// assert_eq!(start.play(&Move::new(1, 3)?)?.entries(), [4, 2, 4]);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Merge {
    entries: Vec<u64>,
}

impl Merge {
    /// The list 1 to `n`.
    ///
    /// # Errors
    /// Unless `n` is from 1 to 10^7.
    pub fn new(n: u64) -> Result<Self> {
        check_chips(n)?;
        Self::from_entries(1..=n)
    }

    /// Any list of positive numbers.
    ///
    /// # Errors
    /// Unless there are from 1 to 10^7 entries, all positive, whose sum fits a `u64`.
    pub fn from_entries(entries: impl IntoIterator<Item = u64>) -> Result<Self> {
        let entries = entries.into_iter().take(super::distinct_chips::MAX_CHIPS as usize + 1);
        let entries: Vec<u64> = entries.collect();
        check_chips(entries.len() as u64)?;
        if entries.is_empty() || entries.contains(&0) {
            return Err(Error::invalid(
                "there must be at least one entry, and each must be at least 1",
            ));
        }
        if entries.iter().try_fold(0u64, |sum, &entry| sum.checked_add(entry)).is_none() {
            return Err(Error::too_large("the entries can sum to at most 2^64 - 1"));
        }
        Ok(Self { entries })
    }

    /// The list.
    pub fn entries(&self) -> &[u64] {
        &self.entries
    }

    /// The number of plays, by the memoized recurrence a(n) = C(n,2) a(n−1): O(n) products.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 5,000 entries.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        let n = self.len();
        let size = Size { unit: "entries", asked: n.into(), limit: 5000 };
        recursion::run(size, memoized_flush_list, || (1..n).for_each(|n| _ = list(n)), || list(n))
    }

    fn len(&self) -> u64 {
        self.entries.len() as u64
    }

    fn is_legal(&self, mv: &Move) -> bool {
        mv.removed <= self.len()
    }
}

fn pairs(n: u64) -> u64 {
    n * n.saturating_sub(1) / 2
}

#[memoize]
fn list(n: u64) -> BigUint {
    if n == 1 { 1u32.into() } else { list(n - 1) * pairs(n) }
}

impl Position for Merge {
    type Move = Move;
    const CANONICAL_KEEPS_LABELS: bool = false;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let n = self.len();
        (1..n).flat_map(move |kept| (kept + 1..=n).map(move |removed| Move { kept, removed }))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        if !self.is_legal(mv) {
            let n = self.len();
            return Err(Error::illegal_move(format_args!("the entries run from 1 to {n}")));
        }
        let mut entries = self.entries.clone();
        let removed = entries.remove(mv.removed as usize - 1);
        entries[mv.kept as usize - 1] += removed;
        Ok(Self { entries })
    }

    fn canonical(&self) -> Option<Self> {
        Some(Self { entries: (1..=self.len()).collect() })
    }

    fn heap_bytes(&self) -> usize {
        self.entries.capacity() * size_of::<u64>()
    }

    fn closed_form(&self) -> Option<Product> {
        Some(formula(self.len()))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Merge {
    fn runs(&self) -> impl Iterator<Item = Run<Move>> {
        self.moves().take(1).map(|first| Run::new(first, pairs(self.len())))
    }

    fn move_in_run(&self, _: &Move, index: &BigUint) -> Option<Move> {
        // Counted from the last pair, the pairs form a triangle.
        let n = self.len();
        let from_end = pairs(n).checked_sub(1)?.checked_sub(index.to_u64()?)?;
        let row = (8 * from_end + 1).isqrt().div_ceil(2);
        Some(Move { kept: n - row, removed: n - (from_end - pairs(row)) })
    }

    fn place_in_run(&self, mv: &Move) -> Option<(Move, BigUint)> {
        let index =
            || pairs(self.len()) - pairs(self.len() + 1 - mv.kept) + mv.removed - mv.kept - 1;
        self.is_legal(mv).then(|| (Move { kept: 1, removed: 2 }, index().into()))
    }

    fn count_after(&self, _: &Move, plays: &BigUint, _: &mut Context) -> Result<Option<BigUint>> {
        Ok(Some(plays / pairs(self.len()).max(1)))
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed((self.len() - 1).into())))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self { entries: vec![self.entries.iter().sum()] })))
    }
}

impl Game for Merge {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "merge",
        example: "merge:6",
        summary: "replace two numbers by their sum",
        rules: "The numbers 1 to n are written in a list. A move replaces two entries by their sum. \
                The game ends when one number is left.",
        move_help: "`1+3` adds the third entry to the first",
    }];
}

impl fmt::Display for Merge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("merge:")?;
        match self.entries[..] {
            _ if self.entries.iter().copied().eq(1..=self.len()) => write!(f, "{}", self.len()),
            [only] => write!(f, "[{only}]"),
            _ => notation::write_list(f, &self.entries, ","),
        }
    }
}

impl FromStr for Merge {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let body = notation::body(text, "merge:6")?;
        match body.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            None if !body.contains([',', '*']) => {
                Self::new(notation::number(body, "the n of a list 1 to n")?)
            }
            list => {
                let entry = |text: &str| notation::number(text, "an entry");
                Self::from_entries(notation::repeated(list.unwrap_or(body), entry)?)
            }
        }
    }
}

/// A merge of two entries, named by their numbers from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    kept: u64,
    removed: u64,
}

impl Move {
    /// Merges these entries, in either order. The sum takes the earlier one's place.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) unless they are two different numbers from 1.
    pub fn new(entry: u64, other: u64) -> Result<Self> {
        if entry.min(other) == 0 || entry == other {
            return Err(Error::invalid("name two different entries, counting from 1"));
        }
        Ok(Self { kept: entry.min(other), removed: entry.max(other) })
    }

    /// The entries' numbers, earlier first.
    pub fn entries(self) -> (u64, u64) {
        (self.kept, self.removed)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.kept, self.removed)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (entry, other) =
            notation::pair(text, '+', ["an entry's number"; 2], ("a merge", "1+3"))?;
        Self::new(entry, other)
    }
}
