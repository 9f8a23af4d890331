use std::fmt;
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::games::notation;

/// A join of two ends, named by their labels from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pub(super) low: u64,
    pub(super) high: u64,
}

impl Move {
    /// Joins these ends, in either order.
    ///
    /// ```
    /// assert_eq!(playcount::games::sprouts::Move::new(5, 1).to_string(), "1-5");
    /// ```
    #[inline]
    pub fn new(end: u64, other: u64) -> Self {
        Self { low: end.min(other), high: end.max(other) }
    }

    /// The ends, lower first.
    ///
    /// ```
    /// assert_eq!(playcount::games::sprouts::Move::new(5, 1).ends(), (1, 5));
    /// ```
    pub fn ends(self) -> (u64, u64) {
        (self.low, self.high)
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
        Ok(Self::new(end, other))
    }
}
