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
mod notation;
mod shortcuts;

use memoize::memoize;
use num_bigint::BigUint;

pub use self::history::History;
use super::distinct_chips::{MAX_CHIPS, check_chips, formula};
use crate::arith::Product;
use crate::error::{Error, Result};
use crate::games::game;
use crate::position::Position;
use crate::recursion::{self, Size};
use crate::shortcuts::Shortcuts;

/// A list of numbers. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::merge::{Merge, Move}};
///
/// let start = Merge::new(4)?;
/// assert_eq!(playcount::count(&start)?, (6u32 * 3).into()); // a pair of four, then a pair of three
/// assert_eq!(start.play(&Move { kept: 1, removed: 3 })?.entries(), [4, 2, 4]);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Merge {
    entries: Vec<u64>,
}

/// A merge of two entries, named by their numbers from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The earlier entry, whose place the sum takes.
    pub kept: u64,
    /// The later entry.
    pub removed: u64,
}

impl Position for Merge {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let n = self.len();
        (1..n).flat_map(move |kept| (kept + 1..=n).map(move |removed| Move { kept, removed }))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        if !self.is_legal(mv) {
            let n = self.len();
            return Err(Error::illegal_move(format_args!(
                "name two different entries from 1 to {n}, the earlier first"
            )));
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

    /// n!(n−1)!/2^(n−1), the product of C(k,2) for k from 2 to n.
    fn closed_form(&self) -> Option<Product> {
        Some(formula(self.len()))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// The plays from n entries: a first move picks any pair.
#[memoize]
fn list(n: u64) -> BigUint {
    if n == 1 { 1u32.into() } else { list(n - 1) * pairs(n) }
}

/// C(n,2).
fn pairs(n: u64) -> u64 {
    n * n.saturating_sub(1) / 2
}

/// The plays from the list 1 to `n`: n!(n−1)!/2^(n−1), in time and memory nearly linear in its
/// digits.
///
/// # Errors
/// [`Invalid`](crate::ErrorKind::Invalid) for 0, and [`TooLarge`](crate::ErrorKind::TooLarge) past
/// 10^7.
pub fn plays(n: u64) -> Result<BigUint> {
    game::plays(&Merge::new(n)?)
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
        let entries = entries.into_iter().take(MAX_CHIPS as usize + 1);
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
        0 < mv.kept && mv.kept < mv.removed && mv.removed <= self.len()
    }
}
