//! Grundy's game: split a heap of matches into two heaps of different sizes.
//!
//! Normal play is solved by nim-values, for heaps up to 10^9. Misère play has no known formula, and
//! goes to the solver, which searches multisets of heaps. The nim-values come from the sparse-space
//! method, which the [`octal`](super::octal) games share. The plays have no closed form: the heaps
//! are counted as games side by side.
//!
//! ```
//! use playcount::{Mode, games::grundy::Grundy};
//!
//! assert_eq!(playcount::winning_moves(&Grundy::new([8])?, Mode::Normal)?, ["0:1".parse()?]);
//! # Ok::<(), playcount::Error>(())
//! ```

mod misere;
mod notation;
mod shortcuts;

use std::ops::RangeInclusive;

use memoize::memoize;
use num_bigint::BigUint;

use super::heaps::breaking;
use crate::context::Context;
use crate::engines::sparse_space::Rule;
use crate::error::{Error, Result};
use crate::games::game;
use crate::games::row::Row;
use crate::position::{Nimber, Position};
use crate::recursion::{self, Size};
use crate::shortcuts::Shortcuts;

/// Heaps in a row, written `grundy:16` or `grundy:6,6`. `3*40` stands for forty heaps of 3.
///
/// A heap splits in place, smaller part first. A finished position is sorted, largest heap first,
/// so that ends compare as multisets. Its moves go heap by heap from the first, and within a heap
/// by rising smaller part.
///
/// ```
/// use playcount::{Context, Nimber, Position, games::grundy::{Grundy, Move}};
///
/// let heaps = Grundy::new([10, 13])?.play(&Move { heap: 0, part: 3 })?;
/// assert!(heaps.heaps().eq([3, 7, 13]));
/// assert_eq!(heaps.heap_values(&mut Context::new())?, [1, 0, 3].map(Nimber::new));
/// assert_eq!(playcount::nim_value(&heaps)?, Nimber::new(1 ^ 3));
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grundy {
    heaps: Row<u64>,
}

/// Splitting a heap: `0:3` splits heap 0 into 3 and the larger rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The heap's place, from 0.
    pub heap: usize,
    /// The matches in the smaller part.
    pub part: u64,
}

/// The smaller parts that a heap can be split into.
fn smaller_parts(size: u64) -> RangeInclusive<u64> {
    1..=(size - 1) / 2
}

fn can_split(size: u64) -> bool {
    size > 2
}

impl Position for Grundy {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let heaps = self.heaps.placed(can_split);
        heaps.flat_map(|(heap, size)| smaller_parts(size).map(move |part| Move { heap, part }))
    }

    fn play(&self, &Move { heap, part }: &Move) -> Result<Self> {
        let rest = other_part(self.heaps.get(heap, "heap")?, part)?;
        if rest < part {
            return Err(Error::illegal_move(format_args!(
                "a move names the smaller part: write `{heap}:{rest}`"
            )));
        }
        Ok(Self {
            heaps: breaking::sorted_if_finished(self.heaps.split(heap, [part, rest]), can_split),
        })
    }

    fn canonical(&self) -> Option<Self> {
        Some(Self { heaps: if self.is_finished() { Row::sorted([(1, 1)]) } else { self.live() } })
    }

    fn components(&self) -> Option<Vec<Self>> {
        Some(self.heaps.components(can_split)?.map(|heaps| Self { heaps }).collect())
    }

    fn heap_bytes(&self) -> usize {
        self.heaps.heap_bytes()
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// The plays after each move, added up. Only the heaps that can be split are remembered.
#[memoize]
fn successors(position: Grundy) -> BigUint {
    let after = position.moves().flat_map(|mv| position.play(&mv));
    let sum: BigUint = after.map(|next| successors(Grundy { heaps: next.live() })).sum();
    sum.max(1u32.into())
}

/// The number of plays from `heaps`.
///
/// It takes O(n⁴ log n) word operations, in vector lanes on all cores, and O(n²) words, for a
/// largest heap of n.
///
/// # Errors
/// Those of [`Grundy::new`] and [`count`](crate::count).
pub fn plays(heaps: impl IntoIterator<Item = u64>) -> Result<BigUint> {
    game::plays(&Grundy::new(heaps)?)
}

impl Grundy {
    /// The position with these heaps.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for no heaps or an empty one, and
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for more than a million heaps or `u64::MAX` matches.
    pub fn new(heaps: impl IntoIterator<Item = u64>) -> Result<Self> {
        Self::from_groups(breaking::listed(heaps)?)
    }

    /// The matches in each heap.
    pub fn heaps(&self) -> impl Iterator<Item = u64> {
        self.heaps.iter()
    }

    /// The nim-value of each heap. Time and memory are about linear in the largest.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for a heap past 10^9, and those of the budget.
    pub fn heap_values(&self, context: &mut Context) -> Result<Vec<Nimber>> {
        breaking::nim_values(&Rule::unequal_splits(), &self.heaps, context)
    }

    /// The number of plays, as the memoized sum over all moves. It stores every position.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 60 matches in heaps that can be split.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        let size = Size { unit: "matches", asked: self.live().total().into(), limit: 60 };
        recursion::run(size, memoized_flush_successors, || (), || successors(self.clone()))
    }

    fn from_groups(groups: Vec<(u64, u64)>) -> Result<Self> {
        let heaps = Row::checked(groups, u128::from, ["heap", "matches"])?;
        Ok(Self { heaps: breaking::sorted_if_finished(heaps, can_split) })
    }

    /// The heaps that can be split, largest first.
    fn live(&self) -> Row<u64> {
        breaking::live(&self.heaps, can_split)
    }
}

/// The rest of a heap of `size` without `part`, which may be the smaller or the larger part.
fn other_part(size: u64, part: u64) -> Result<u64> {
    let reason = match size.saturating_sub(part) {
        _ if size <= 2 => format!("a heap of {size} cannot be split into unequal parts"),
        _ if part == 0 => "each part of a split has at least one match".to_owned(),
        0 => format!("a part of a heap of {size} must be less than that, not {part}"),
        rest if rest == part => format!("the parts must differ, and these are both {part}"),
        rest => return Ok(rest),
    };
    Err(Error::illegal_move(reason))
}
