//! The values that are held by name: a number, plus a multiple of ↑, plus a nimber. They are closed
//! under sums, and have rules for their order and options, so their size costs nothing.

use num_bigint::BigUint;

use super::dyadic::Dyadic;
use crate::error::{Error, Result};
use crate::position::Side;

/// `number + ups·↑ + *star`. The derived order is for sorting, and is not that of games.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Name {
    pub number: Dyadic,
    /// Never `i64::MIN`, so that it can be negated.
    pub ups: i64,
    pub star: u64,
}

/// The ups that favour `side`, as a sign.
pub(super) fn up_for(side: Side) -> i64 {
    if side == Side::Left { 1 } else { -1 }
}

/// The sum of two numbers of ups.
pub(super) fn add_ups(ups: i64, more: i64) -> Result<i64> {
    let sum = ups.checked_add(more).filter(|&sum| sum != i64::MIN);
    sum.ok_or_else(|| Error::too_large("a value has fewer than 2^63 ups or downs"))
}

impl Name {
    pub fn of_number(number: Dyadic) -> Self {
        Self { number, ups: 0, star: 0 }
    }

    pub fn is_number(&self) -> bool {
        self.ups == 0 && self.star == 0
    }

    /// The same number, with other infinitesimals.
    pub fn with(&self, ups: i64, star: u64) -> Self {
        Self { number: self.number.clone(), ups, star }
    }

    pub fn negative(&self) -> Self {
        Self { number: -&self.number, ups: -self.ups, star: self.star }
    }

    pub fn plus(&self, other: &Self) -> Result<Self> {
        let (ups, star) = (add_ups(self.ups, other.ups)?, self.star ^ other.star);
        Ok(Self { number: &self.number + &other.number, ups, star })
    }

    /// The order of games. Of the sums of ups and a nimber, only ↑* and the nimbers are confused with 0.
    pub fn is_at_most(&self, other: &Self) -> bool {
        if self.number != other.number {
            return self.number < other.number;
        }
        match (i128::from(other.ups) - i128::from(self.ups), self.star ^ other.star) {
            (0, star) => star == 0,
            (1, star) => star != 1,
            (ups, _) => ups > 0,
        }
    }

    /// The options of the canonical form. A nimber has as many as its size.
    pub fn options(&self, side: Side) -> Vec<Self> {
        match (self.ups * up_for(side), self.star) {
            (0, 0) => self.number.option(side).map(Self::of_number).into_iter().collect(),
            (0, star) => (0..star).map(|smaller| self.with(0, smaller)).collect(),
            // ↑* is {0,*|0}, and any other n·↑ + *m is {0|(n−1)·↑ + * + *m}.
            (1, 1) => vec![self.with(0, 0), self.with(0, 1)],
            (1.., _) => vec![self.with(0, 0)],
            (_, star) => vec![self.with(self.ups + up_for(side), star ^ 1)],
        }
    }

    pub fn birthday(&self) -> BigUint {
        let ups = self.ups.unsigned_abs();
        // Taking the ups away leads to a nimber. If that is 0, the way passes ↑*, which has * as well.
        let star = if ups == 0 { self.star } else { (self.star ^ (ups & 1)).max(1) };
        self.number.birthday() + ups + star
    }
}
