//! The game of labelled chips in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{DistinctChips, Move};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::notation;
use crate::games::row::Row;

impl Game for DistinctChips {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "distinct-chips",
        example: "distinct-chips:6",
        summary: "split a pile of labelled chips in two",
        rules: "Numbered chips lie in piles. A move lifts some chips off one pile, which keeps its \
                lowest chip, and makes them a new pile. The game ends when every chip lies alone.",
        move_help: "`2+4` lifts chips 2 and 4 off their pile (its lowest chip stays)",
    }];
}

impl fmt::Display for DistinctChips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("distinct-chips:")?;
        if self.lowest.is_sorted() {
            return write!(f, "{}", Row::from_groups(self.sizes().map(|size| (size, 1))));
        }
        notation::write_list(f, self.piles().into_iter().map(|chips| Move { chips }), "/")
    }
}

impl FromStr for DistinctChips {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let body = notation::body(text, "distinct-chips:6")?;
        if !body.contains(['+', '/']) {
            return Self::of(&Row::read_piles(body)?);
        }
        Self::from_piles(&body.split('/').map(read_chips).collect::<Result<Vec<_>>>()?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        notation::write_list(f, &self.chips, "+")
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut chips = read_chips(text)?;
        chips.sort_unstable();
        Ok(Self { chips })
    }
}

fn read_chips(text: &str) -> Result<Vec<u64>> {
    text.split('+').map(|chip| notation::number(chip, "a chip")).collect()
}
