//! The game of piles in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{Move, Piles};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::notation;
use crate::games::row::Row;

impl Game for Piles {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "piles",
        example: "piles:7",
        summary: "split a pile of identical chips in two",
        rules: "Piles of identical chips lie on the table. A move splits one pile into two. \
                Piles of the same size cannot be told apart. The game ends when every chip lies alone.",
        move_help: "`2+3` splits a pile of 5 into 2 and 3",
    }];
}

impl fmt::Display for Piles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "piles:{}", self.sizes)
    }
}

impl FromStr for Piles {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self::of(&Row::read_piles(notation::body(text, "piles:5,3")?)?))
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.smaller, self.larger)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (part, other): (u64, u64) =
            notation::pair(text, '+', ["a part"; 2], ("a split", "2+3"))?;
        Ok(Self { smaller: part.min(other), larger: part.max(other) })
    }
}
