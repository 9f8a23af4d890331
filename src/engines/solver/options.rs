//! The options of the positions that one thread has open, and what is known of them.
//!
//! Of an option's components, all but the hardest are valued, and that one is only asked whether it
//! has the one value that matters (Lemoine and Viennot, *Nimbers are inevitable*).

use super::known::{Goal, Known, MOST_POINTS, Scale};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// A position on the stack: a whole option, or one of its components.
#[derive(Clone, Copy)]
pub(super) struct Part {
    pub hash: u64,
    pub known: Known,
    /// Its hint, or else its number of moves.
    pub difficulty: i32,
}

/// A move, as the range of parts that it leaves.
#[derive(Clone, Copy)]
pub(super) struct Choice {
    start: u32,
    end: u32,
    /// The lowest is tried first.
    pub rank: i64,
    pub gain: Gain,
}

/// What a move brings in a game with a score.
#[derive(Clone, Copy, Default)]
pub(crate) struct Gain {
    pub points: i32,
    /// Whether the same player moves next.
    pub again: bool,
}

impl Gain {
    /// What to ask after this move, to learn whether it forces `margin`.
    #[inline]
    pub(super) fn goal_after(self, margin: i32) -> Result<Goal> {
        let needed = i64::from(margin) - i64::from(self.points);
        in_range(if self.again { needed } else { 1 - needed }).map(Goal::AtLeast)
    }
}

/// `margin`, if the solver can ask about it.
#[inline]
pub(super) fn in_range(margin: i64) -> Result<i32> {
    let fits = margin.unsigned_abs() <= MOST_POINTS as u64;
    fits.then_some(margin as i32).ok_or_else(|| {
        Error::too_large("the points of a move, and of any part of a play, must stay within ±2^29")
    })
}

impl Choice {
    #[inline]
    pub fn parts(&self) -> std::ops::Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// The options of all open positions, end to end.
#[derive(Default)]
pub(super) struct Options {
    pub parts: Vec<Part>,
    pub choices: Vec<Choice>,
    /// Where the parts of the option that is being listed start.
    start: u32,
    /// The most parts, or choices, that there is room for.
    pub room: usize,
    pub scale: Scale,
}

impl Options {
    #[inline]
    pub fn start_listing(&mut self) {
        self.start = self.parts.len() as u32;
    }

    #[inline]
    pub fn add_part(&mut self, hash: u64, budget: &Budget) -> Result<()> {
        self.parts.push(Part { hash, known: Known::default(), difficulty: 0 });
        if self.parts.len() > self.room { Err(budget.exhausted()) } else { Ok(()) }
    }

    /// Makes one option of the parts added since the last.
    #[inline]
    pub fn end_option(&mut self, gain: Gain, budget: &Budget) -> Result<()> {
        let end = self.parts.len() as u32;
        let start = std::mem::replace(&mut self.start, end);
        self.choices.push(Choice { start, end, rank: 0, gain });
        if self.choices.len() > self.room { Err(budget.exhausted()) } else { Ok(()) }
    }

    /// The tests that `choice` is known to pass and to fail.
    #[inline]
    pub fn verdict(&self, choice: &Choice) -> Known {
        let whole = || self.parts[choice.start as usize].known;
        match self.scale {
            Scale::Outcome => return whole().negated(),
            Scale::Score => return whole().after_gain(choice.gain.points, choice.gain.again),
            Scale::Nim => {}
        }
        let (mut rest, mut open) = (0, None);
        for part in &self.parts[choice.parts()] {
            match part.known.nim_value() {
                Some(value) => rest ^= value,
                None if open.replace(part.known).is_some() => return Known::default(),
                None => {}
            }
        }
        open.map_or(Known { passed: 1 << rest, failed: !(1 << rest) }, |open| open.beside(rest))
    }

    /// A position passes a test if any of its options, from `first` on, does, and fails it if all do.
    #[inline]
    pub fn verdict_of_all(&self, first: usize) -> Known {
        let none = Known { passed: 0, failed: !0 };
        self.choices[first..].iter().fold(none, |all, it| all.or(self.verdict(it), self.scale))
    }

    /// Adds to what is known of the part `at`.
    #[inline]
    pub fn learn(&mut self, at: usize, known: Known) {
        self.parts[at].known.learn(known, self.scale);
    }

    /// The part to search next, and for what, to learn whether `choice` passes this `test` of `goal`.
    #[inline]
    pub fn question(&self, choice: &Choice, goal: Goal, test: u32) -> Result<(usize, Goal)> {
        if let Goal::AtLeast(margin) = goal {
            return Ok((choice.start as usize, choice.gain.goal_after(margin)?));
        }
        if !goal.is_nim() {
            return Ok((choice.start as usize, Goal::Bound(1 - test)));
        }
        let (mut rest, mut open, mut easiest) = (0, 0, (i32::MAX, usize::MAX));
        for at in choice.parts() {
            let part = &self.parts[at];
            match part.known.nim_value() {
                Some(value) => rest ^= value,
                None => (open, easiest) = (open + 1, easiest.min((part.difficulty, at))),
            }
        }
        Ok((easiest.1, if open == 1 { Goal::Equals(test ^ rest) } else { Goal::NimValue }))
    }
}
