//! Wythoff's game in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{Move, Source, Wythoff};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::{heaps, notation};

const EXAMPLE: &str = "wythoff:8,13";

impl Game for Wythoff {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "wythoff",
        example: EXAMPLE,
        summary: "take any number from one of two heaps, or equally from both",
        rules: "There are two heaps of matches, A and B. A move takes any number of matches from \
                one heap, or the same number from both. The game ends when both are empty.",
        move_help: "`3` or `-3` takes three from both; `A-3` three from A; `B=2` leaves two in B",
    }];

    fn read_move(&self, text: &str) -> Result<Move> {
        let Some((name, leave)) = text.split_once('=') else { return text.parse() };
        let source = one_heap(name).ok_or_else(|| notation::expected(text, "a move", "B=2"))?;
        Ok(Move { source, take: heaps::read_leave(leave, self.available(source))? })
    }
}

impl fmt::Display for Wythoff {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "wythoff:{},{}", self.a, self.b)
    }
}

impl FromStr for Wythoff {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (body, sizes) = (notation::body(text, EXAMPLE)?, ["heap A", "heap B"]);
        let (a, b) = notation::pair(body, ',', sizes, ("a pair of heaps", EXAMPLE))?;
        Self::new(a, b)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.source {
            Source::A => write!(f, "A-{}", self.take),
            Source::B => write!(f, "B-{}", self.take),
            Source::Both => write!(f, "{}", self.take),
        }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.contains('=') {
            return Err(heaps::needs_position("A-3"));
        }
        let (name, take) = text.trim().split_once('-').unwrap_or(("", text.trim()));
        let both = name.is_empty() && !take.starts_with(char::is_alphabetic);
        let source = if both { Some(Source::Both) } else { one_heap(name) };
        let source = source.ok_or_else(|| notation::expected(text, "a move", "A-3"))?;
        Ok(Self { source, take: heaps::read_take(take)? })
    }
}

fn one_heap(name: &str) -> Option<Source> {
    match name.trim() {
        "a" | "A" => Some(Source::A),
        "b" | "B" => Some(Source::B),
        _ => None,
    }
}
