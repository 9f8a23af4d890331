use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::games::notation;

/// A split of one pile, named by the chips that leave its lowest chip.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    chips: Vec<u64>,
}

impl Move {
    /// Lifts this set of chips.
    ///
    /// ```
    /// assert_eq!(playcount::games::distinct_chips::Move::new([4, 2]).to_string(), "2+4");
    /// ```
    pub fn new(chips: impl IntoIterator<Item = u64>) -> Self {
        let mut chips: Vec<u64> = chips.into_iter().collect();
        chips.sort_unstable();
        chips.dedup();
        Self { chips }
    }

    /// The chips lifted, rising.
    ///
    /// ```
    /// assert_eq!(playcount::games::distinct_chips::Move::new([4, 2]).chips(), [2, 4]);
    /// ```
    pub fn chips(&self) -> &[u64] {
        &self.chips
    }
}

pub(super) fn read_chips(text: &str) -> Result<Vec<u64>> {
    text.split('+').map(|chip| notation::number(chip, "a chip")).collect()
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        notation::write_list(f, &self.chips, "+")
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let chips = read_chips(text)?;
        let mv = Self::new(chips.iter().copied());
        if mv.chips.len() < chips.len() {
            return Err(notation::expected(text, "a set of different chips", "2+4"));
        }
        Ok(mv)
    }
}
