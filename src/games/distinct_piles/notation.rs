//! The game of distinct piles in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{DistinctPiles, Move};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::notation;
use crate::games::row::Row;

impl Game for DistinctPiles {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "distinct-piles",
        example: "distinct-piles:7",
        summary: "split a pile in two, with equal piles told apart",
        rules: "Piles of identical chips lie in a row. A move splits one pile into two. Splitting \
                another pile of the same size is another move. The game ends when every chip lies alone.",
        move_help: "`0/2` splits 2 chips (at most half) off pile 0",
    }];
}

impl fmt::Display for DistinctPiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "distinct-piles:{}", self.sizes)
    }
}

impl FromStr for DistinctPiles {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self { sizes: Row::read_piles(notation::body(text, "distinct-piles:4,4")?)? })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.pile, self.part)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (pile, part) =
            notation::pair(text, '/', ["a pile's place", "a part"], ("a split", "0/2"))?;
        Ok(Self { pile, part })
    }
}
