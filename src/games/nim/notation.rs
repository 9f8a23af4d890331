//! Nim in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{Move, Nim};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::heaps::HEAP;
use crate::games::{heaps, notation};

const MOVE_HELP: &str = "`3-2` takes two from heap 3; `3=2` leaves two; heaps count from 0";

impl Game for Nim {
    const INFO: &'static [GameInfo] = &[
        GameInfo {
            name: "nim",
            example: "nim:3,4,5",
            summary: "take any number of matches from one heap",
            rules: "There are several heaps of matches. A move takes any number of matches, at \
                    least one, from a single heap. The game ends when every heap is empty.",
            move_help: MOVE_HELP,
        },
        GameInfo {
            name: "marienbad",
            example: "marienbad:4",
            summary: "Nim on rows of 1, 3, 5, ... matches",
            rules: "Matches lie in rows of 1, 3, 5 and so on. A move takes any number of matches, \
                    at least one, from a single row. The game ends when every row is empty.",
            move_help: MOVE_HELP,
        },
    ];

    fn read_move(&self, text: &str) -> Result<Move> {
        let Some((heap, leave)) = text.split_once('=') else { return text.parse() };
        let heap = notation::number(heap, HEAP)?;
        Ok(Move { heap, take: heaps::read_leave(leave, self.heap(heap)?)? })
    }
}

impl fmt::Display for Nim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("nim:")?;
        notation::write_list(f, &self.heaps, ",")
    }
}

impl FromStr for Nim {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Ok(rows) = notation::body(text, "marienbad:4") {
            return Self::marienbad(notation::number(rows, "the number of rows")?);
        }
        let size = |size: &str| notation::number::<u64>(size, "the size of a heap");
        Self::new(notation::repeated(notation::body(text, "nim:3,4,5")?, size)?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.heap, self.take)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.contains('=') {
            return Err(heaps::needs_position("3-2"));
        }
        let (heap, take) =
            notation::pair(text, '-', [HEAP, "the number to take"], ("a move", "3-2"))?;
        Ok(Self { heap, take })
    }
}
