//! The game of merging in words, and its positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::{Merge, Move};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::notation;

impl Game for Merge {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "merge",
        example: "merge:6",
        summary: "replace two numbers by their sum",
        rules: "The numbers 1 to n are written in a list. A move replaces two entries by their sum. \
                The game ends when one number is left.",
        move_help: "`1+3` adds the third entry to the first",
    }];
}

impl fmt::Display for Merge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("merge:")?;
        match self.entries[..] {
            _ if self.entries.iter().copied().eq(1..=self.len()) => write!(f, "{}", self.len()),
            [only] => write!(f, "[{only}]"),
            _ => notation::write_list(f, &self.entries, ","),
        }
    }
}

impl FromStr for Merge {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let body = notation::body(text, "merge:6")?;
        match body.strip_prefix('[').and_then(|rest| rest.strip_suffix(']')) {
            None if !body.contains([',', '*']) => {
                Self::new(notation::number(body, "the n of a list 1 to n")?)
            }
            list => {
                let entry = |text: &str| notation::number(text, "an entry");
                Self::from_entries(notation::repeated(list.unwrap_or(body), entry)?)
            }
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.kept, self.removed)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (entry, other): (u64, u64) =
            notation::pair(text, '+', ["an entry's number"; 2], ("a merge", "1+3"))?;
        Ok(Self { kept: entry.min(other), removed: entry.max(other) })
    }
}
