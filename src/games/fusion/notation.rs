//! Binary Fusion in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{Fusion, Move};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::notation;
use crate::position::Player;

impl Game for Fusion {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "fusion",
        example: "fusion:3,4",
        summary: "Binary Fusion: replace two digits by their sum modulo 2",
        rules: "Zeros and ones are written on a board. A move erases two digits, and writes 0 if \
                they were equal and 1 if not. The game ends when one digit is left. \
                The first player wins if it is 0, and the second if it is 1.",
        move_help: "`X` joins a 0 with any digit; `Y` joins two 1s",
    }];
}

impl fmt::Display for Fusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let turn = if self.turn == Player::First { "" } else { "@2" };
        write!(f, "fusion:{},{}{turn}", self.zeros, self.ones)
    }
}

impl FromStr for Fusion {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let body = notation::body(text, "fusion:3,4")?;
        let (board, turn) = body.split_once('@').unwrap_or((body, "1"));
        let turn = match turn.trim() {
            "1" => Player::First,
            "2" => Player::Second,
            _ => {
                return Err(notation::expected(
                    text,
                    "a position with player 1 or 2 to move",
                    "fusion:2,4@2",
                ));
            }
        };
        let (zeros, ones) = notation::pair(
            board,
            ',',
            ["the number of zeros", "the number of ones"],
            ("a number of zeros and a number of ones", "fusion:3,4"),
        )?;
        Ok(Self { turn, ..Self::new(zeros, ones)? })
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::X { "X" } else { "Y" })
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim() {
            "X" | "x" => Ok(Self::X),
            "Y" | "y" => Ok(Self::Y),
            _ => Err(notation::expected(text, "X or Y", "X")),
        }
    }
}
