//! Nim: take any number of matches from one heap. Marienbad is Nim on heaps of 1, 3, 5, ….
//!
//! Perfect play follows Bouton's rule, at any size. The plays have no closed form. A heap of h is
//! emptied in j moves in C(h−1, j−1) ways, and several heaps are counted as games side by side. Some
//! positions have a quicker way: a heap that is large beside the rest is added by a recurrence of
//! three terms, two or three equal heaps have recurrences of their own, and two heaps modulo a
//! number are a single sum of binomials.
//!
//! ```
//! use playcount::{Mode, Player, games::nim::Nim};
//!
//! assert_eq!(playcount::winning_moves(&Nim::new([3, 4, 5])?, Mode::Normal)?, ["0-2".parse()?]);
//! assert_eq!(playcount::winner(&Nim::marienbad(4)?, Mode::Misere)?, Player::Second);
//! # Ok::<(), playcount::Error>(())
//! ```

mod count;
mod diagonal;
mod notation;
mod shortcuts;

use memoize::memoize;
use num_bigint::BigUint;
use num_traits::One;

use crate::error::{Error, Result};
use crate::games::heaps::breaking::MAX_HEAPS;
use crate::games::row::Row;
use crate::games::{game, heaps};
use crate::position::Position;
use crate::recursion::{self, Size};
use crate::shortcuts::Shortcuts;

/// Heaps that are told apart and may be empty, written `nim:3,4,5`. `marienbad:4` is read as
/// `nim:1,3,5,7`.
///
/// Its moves go heap by heap from the first, and within a heap from taking one to taking all.
///
/// ```
/// use playcount::{Mode, Player, Position, games::nim::{Move, Nim}};
///
/// // Who starts Marienbad loses: whatever they take, the other has a winning answer.
/// let start = Nim::marienbad(4)?;
/// assert_eq!(playcount::winner(&start, Mode::Misere)?, Player::Second);
/// let next = start.play(&Move { heap: 3, take: 2 })?;
/// assert_eq!(next.heaps(), [1, 3, 5, 5]);
/// assert_eq!(playcount::winner(&next, Mode::Misere)?, Player::First);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Nim {
    heaps: Box<[u64]>,
}

/// Taking matches from a heap: `3-2` takes two from heap 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The heap's place, from 0.
    pub heap: usize,
    /// The matches that it takes, at least one.
    pub take: u64,
}

impl Position for Nim {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let heaps = self.heaps.iter().enumerate();
        heaps.flat_map(|(heap, &size)| (1..=size).map(move |take| Move { heap, take }))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        let left = heaps::take_from(self.heap(mv.heap)?, mv.take)?;
        let mut after = self.clone();
        after.heaps[mv.heap] = left;
        Ok(after)
    }

    fn canonical(&self) -> Option<Self> {
        (self.heaps.len() > 1).then(|| Self::of(&self.sorted()))
    }

    fn components(&self) -> Option<Vec<Self>> {
        if self.heaps.len() == 1 {
            return None;
        }
        let sorted = self.sorted();
        if sorted.len() <= 16 {
            return Some(sorted.chunks(1).map(Self::of).collect());
        }
        let heaps = Row::from_groups(sorted.into_iter().map(|size| (size, 1)));
        Some(
            heaps
                .components(|size| size > 0)?
                .map(|row| Self { heaps: row.iter().collect() })
                .collect(),
        )
    }

    fn heap_bytes(&self) -> usize {
        size_of_val(&*self.heaps)
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// The plays after each move, added up. A finished position has one play, of no moves.
#[memoize]
fn sum_over_moves(heaps: Vec<u64>) -> BigUint {
    let mut plays = BigUint::ZERO;
    for (heap, &size) in heaps.iter().enumerate() {
        // Smaller heaps first, so that the stack is about as deep as there are heaps.
        for left in 0..size {
            let mut after = heaps.clone();
            after[heap] = left;
            plays += sum_over_moves(after);
        }
    }
    plays.max(BigUint::one())
}

/// The number of plays from `heaps`.
///
/// For r matches outside the largest heap it takes about r² word operations for each different heap.
///
/// # Errors
/// Those of [`Nim::new`] and [`count`](crate::count).
///
/// ```
/// assert_eq!(playcount::games::nim::plays([3, 4, 5])?, 431128u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn plays(heaps: impl IntoIterator<Item = u64>) -> Result<BigUint> {
    game::plays(&Nim::new(heaps)?)
}

impl Nim {
    /// The position with these heaps.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for no heaps, and
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for more than a million.
    pub fn new(heaps: impl IntoIterator<Item = u64>) -> Result<Self> {
        let heaps: Box<[u64]> = heaps.into_iter().take(MAX_HEAPS + 1).collect();
        match heaps.len() {
            0 => Err(Error::invalid("there must be at least one heap")),
            1..=MAX_HEAPS => Ok(Self { heaps }),
            _ => Err(Error::too_large("there can be at most a million heaps")),
        }
    }

    /// `rows` heaps of 1, 3, 5, … matches.
    ///
    /// # Errors
    /// Those of [`Nim::new`].
    pub fn marienbad(rows: u64) -> Result<Self> {
        Self::new((0..rows).map(|row| 2 * row + 1))
    }

    /// The matches in each heap.
    pub fn heaps(&self) -> &[u64] {
        &self.heaps
    }

    /// The number of plays, as the memoized sum over all moves. It stores every position.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if the positions times the matches pass 20 million.
    ///
    /// ```
    /// assert_eq!(playcount::games::nim::Nim::new([2, 2])?.count_by_recursion()?, 14u32.into());
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        let heaps = self.sorted();
        let sizes = || heaps.iter().copied().map(u128::from);
        let asked = sizes().map(|size| size + 1).fold(sizes().sum(), u128::saturating_mul);
        let size = Size { unit: "positions times matches", asked, limit: heaps::RECURSION_MOVES };
        recursion::run(size, memoized_flush_sum_over_moves, || (), || sum_over_moves(heaps))
    }

    /// The position with some of the heaps of another, or with one empty heap for none.
    fn of(heaps: &[u64]) -> Self {
        Self { heaps: if heaps.is_empty() { [0].into() } else { heaps.into() } }
    }

    fn heap(&self, place: usize) -> Result<u64> {
        self.heaps.get(place).copied().ok_or_else(|| {
            let last = self.heaps.len() - 1;
            Error::illegal_move(format_args!("there is no heap {place}: they run from 0 to {last}"))
        })
    }

    /// The heaps that are not empty, smallest first.
    fn sorted(&self) -> Vec<u64> {
        let mut sorted: Vec<u64> = self.heaps.iter().copied().filter(|&size| size > 0).collect();
        sorted.sort_unstable();
        sorted
    }
}
