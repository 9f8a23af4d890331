//! Chocolate Break in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{Bar, Chocolate, Move};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::notation;

impl Game for Chocolate {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "chocolate",
        example: "chocolate:4x5",
        summary: "break one piece along a grid line",
        rules: "A bar of chocolate is scored into squares. A move breaks one piece in two, along a \
                whole grid line. The game ends when only single squares are left.",
        move_help: "`0h1` breaks piece 0 below row 1; `0v2` breaks it right of column 2",
    }];
}

impl fmt::Display for Chocolate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "chocolate:{}", self.bars)
    }
}

impl FromStr for Chocolate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::of(notation::groups(notation::body(text, "chocolate:4x5")?, |bar| {
            let (rows, columns) = notation::pair(bar, 'x', ["a side"; 2], ("a bar", "4x5"))?;
            Ok(Bar(rows, columns))
        })?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}{}", self.piece, if self.horizontal { 'h' } else { 'v' }, self.line)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let horizontal = text.contains(['h', 'H']);
        let letter = if horizontal { 'h' } else { 'v' };
        let (piece, line) =
            notation::pair(text, letter, ["a piece's place", "a line"], ("a break", "0h1"))?;
        Ok(Self { piece, horizontal, line })
    }
}

impl fmt::Display for Bar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.0, self.1)
    }
}
