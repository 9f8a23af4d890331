//! The trivial game: take one, two or three matches from a single heap.
//!
//! The plays are tribonacci numbers, and perfect play leaves a multiple of four (in misère play,
//! one more).
//!
//! ```
//! use playcount::{Mode, games::trivial::{Move, Trivial}};
//!
//! assert_eq!(playcount::winning_moves(&Trivial::new(14)?, Mode::Normal)?, [Move::new(2)?]);
//! # Ok::<(), playcount::Error>(())
//! ```

mod count;

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use super::game::{Game, GameInfo};
use super::{heaps, notation};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::{Ends, Lengths, Mode, Nimber, Player, Position};
use crate::shortcuts::Shortcuts;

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
    super::game::plays(&Trivial::new(heap)?)
}

/// One heap of matches, written `trivial:16`. Its moves take 1, 2 and 3, in that order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Trivial {
    heap: u64,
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
        count::by_recursion(self.heap)
    }

    /// The matches above the nearest losing heap, modulo 4.
    fn surplus(&self, mode: Mode) -> u64 {
        (self.heap % 4 + if mode == Mode::Misere { 3 } else { 0 }) % 4
    }
}

/// Taking matches, written `2`. `-2` is read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    take: u64,
}

impl Move {
    /// The move that takes `take` matches.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) unless that is 1, 2 or 3.
    pub fn new(take: u64) -> Result<Self> {
        match take {
            1..=3 => Ok(Self { take }),
            _ => Err(Error::invalid(format_args!("a move takes 1, 2 or 3 matches, not {take}"))),
        }
    }

    /// The matches that it takes.
    pub fn take(self) -> u64 {
        self.take
    }
}

impl Position for Trivial {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        (1..=self.heap.min(3)).map(|take| Move { take })
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        Self::new(heaps::take_from(self.heap, mv.take)?)
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Trivial {
    fn estimated_bits(&self) -> Option<f64> {
        Some(count::bits(self.heap))
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        match modulus {
            None => count::exact(self.heap, context).map(Some),
            Some(modulus) => Ok((modulus > 0).then(|| count::modulo(self.heap, modulus).into())),
        }
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::between(self.heap.div_ceil(3).into(), self.heap.into())))
    }

    fn count_by_length(&self, context: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        count::by_length(self.heap, context.budget()).map(Some)
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self { heap: 0 })))
    }

    fn winner(&self, mode: Mode, _: &mut Context) -> Result<Option<Player>> {
        Ok(Some(Player::first_if(self.surplus(mode) != 0)))
    }

    fn winning_moves(&self, mode: Mode, _: &mut Context) -> Result<Option<Vec<Move>>> {
        Ok(Some(self.moves().filter(|mv| mv.take == self.surplus(mode)).collect()))
    }

    fn nim_value(&self, _: &mut Context) -> Result<Option<Nimber>> {
        Ok(Some(Nimber::new(self.heap % 4)))
    }
}

impl Game for Trivial {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "trivial",
        example: "trivial:16",
        summary: "take 1, 2 or 3 matches from the one heap",
        rules: "There is one heap of matches. A move takes one, two or three of them. The game \
                ends when the heap is empty.",
        move_help: "`2` or `-2` takes two; `=13` leaves thirteen",
    }];

    fn read_move(&self, text: &str) -> Result<Move> {
        match text.trim().strip_prefix('=') {
            Some(leave) => Move::new(heaps::read_leave(leave, self.heap)?),
            None => text.parse(),
        }
    }
}

impl fmt::Display for Trivial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "trivial:{}", self.heap)
    }
}

impl FromStr for Trivial {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::new(notation::number(notation::body(text, "trivial:16")?, "the size of the heap")?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.take.fmt(f)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.starts_with('=') {
            return Err(heaps::needs_position("2"));
        }
        Self::new(heaps::read_take(text.strip_prefix('-').unwrap_or(text))?)
    }
}
