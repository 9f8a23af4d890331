//! Mozes' game on a ring in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{Move, Mozes};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::notation;

impl Game for Mozes {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "mozes",
        example: "mozes:-2,5,-2,0",
        summary: "add a negative number to its neighbours on a ring, and negate it",
        rules: "Integers with a positive sum stand in a ring. A move picks a negative one, adds it \
                to both neighbours, and changes its sign. The game ends when none is negative.",
        move_help: "`2` plays the negative number at vertex 2 (they count from 0)",
    }];
}

impl fmt::Display for Mozes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("mozes:")?;
        notation::write_list(f, &self.numbers, ",")
    }
}

impl FromStr for Mozes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let number = |text: &str| notation::number::<i64>(text, "a number of the ring");
        Self::new(notation::repeated(notation::body(text, "mozes:-2,5,-2,0")?, number)?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.vertex)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        notation::number(text, "a vertex").map(|vertex| Self { vertex })
    }
}
