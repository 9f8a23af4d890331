//! Grundy's game in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{Grundy, Move, other_part};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::heaps::{HEAP, PART, breaking};
use crate::games::notation;

impl Game for Grundy {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "grundy",
        example: "grundy:16",
        summary: "split a heap into two unequal heaps",
        rules: "There are one or more heaps of matches. A move splits a heap into two heaps of \
                different sizes. The game ends when every heap has one or two matches.",
        move_help: "`0:3` or `0:3+4` splits heap 0 into 3 and the rest; heaps count from 0",
    }];

    /// Either part may come first, and a position of one heap needs no heap number.
    fn read_move(&self, text: &str) -> Result<Move> {
        let (heap, parts) = match text.split_once(':') {
            Some((heap, parts)) => (notation::number(heap, HEAP)?, parts),
            None if self.heaps.len() == 1 => (0, text),
            None => return Err(notation::expected(text, "a move", "0:3")),
        };
        let size = self.heaps.get(heap, "heap")?;
        let part = breaking::read_part(parts, size)?;
        Ok(Move { heap, part: part.min(other_part(size, part)?) })
    }
}

impl fmt::Display for Grundy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "grundy:{}", self.heaps)
    }
}

impl FromStr for Grundy {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::from_groups(breaking::read_heaps(notation::body(text, "grundy:16")?)?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.heap, self.part)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.contains('+') {
            return Err(Error::invalid(
                "a move with `+` can only be read in its position: give the smaller part, like `0:3`",
            ));
        }
        let (heap, part) = notation::pair(text, ':', [HEAP, PART], ("a move", "0:3"))?;
        Ok(Self { heap, part })
    }
}
