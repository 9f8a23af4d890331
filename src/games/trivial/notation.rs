//! The trivial game in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{Move, Trivial};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::{heaps, notation};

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
            Some(leave) => Ok(Move { take: heaps::read_leave(leave, self.heap)? }),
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
        write!(f, "{}", self.take)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = text.trim();
        if text.starts_with('=') {
            return Err(heaps::needs_position("2"));
        }
        Ok(Self { take: heaps::read_take(text.strip_prefix('-').unwrap_or(text))? })
    }
}
