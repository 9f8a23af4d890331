//! Planted Brussel Sprouts in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{Move, Sprouts};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::notation;

impl Game for Sprouts {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "sprouts",
        example: "sprouts:8",
        summary: "Planted Brussel Sprouts: join two free ends of one region",
        rules: "Notches stand on a circle, each with one free end inside. A move joins two free ends \
                of one region by a curve, and puts a notch on it that gives each side a new end. The \
                lower number stays with the ends between the two, and the higher with the rest. The \
                game ends when no region has two free ends.",
        move_help: "`1-5` joins ends 1 and 5",
    }];
}

impl fmt::Display for Sprouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "sprouts:{}{}", self.notches, if self.chords.is_empty() { "" } else { "/" })?;
        notation::write_list(f, self.chords.iter().map(|chord| chord.to_move()), ",")
    }
}

impl FromStr for Sprouts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let body = notation::body(text, "sprouts:8")?;
        let (notches, pairs) =
            body.split_once('/').map_or((body, None), |(n, pairs)| (n, Some(pairs)));
        let notches = notation::number(notches, "the number of notches")?;
        let pairs = pairs.into_iter().flat_map(|pairs| pairs.split(','));
        let pairs = pairs.map(|pair| pair.parse().map(Move::ends));
        Self::with_joined(notches, pairs.collect::<Result<Vec<_>>>()?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.low, self.high)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (end, other) = notation::pair(text, '-', ["an end"; 2], ("a pair of ends", "1-5"))?;
        Ok(Self::joining(end, other))
    }
}
