//! What a pass carries: for each position, a row of words that stands for the paths to it.

use rustc_hash::FxHashMap;

use super::counts::Counts;
use super::polynomials::{self, Polynomials};
use super::ring::{Factor, Ring, Transfer};
use super::totals::Totals;
use crate::budget::Budget;
use crate::error::Result;

/// What a row is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Carry {
    pub ring: Ring,
    /// Whether it is a polynomial in a statistic, or else one number.
    pub by_statistic: bool,
}

impl Carry {
    pub fn new(modulus: Option<u64>, is_signed: bool, by_statistic: bool) -> Self {
        let exact = if is_signed { Ring::Integers } else { Ring::Naturals };
        Self { ring: modulus.map_or(exact, Ring::Residues), by_statistic }
    }

    /// The row of the empty path.
    pub fn one(self) -> &'static [u64] {
        match self {
            Self { ring: Ring::Residues(1), .. } => &[],
            Self { by_statistic: true, .. } => &[1, 0, 1],
            _ => &[1],
        }
    }

    /// Whether `row`, which comes from outside, is one.
    #[cfg(feature = "serde")]
    #[inline]
    pub fn is_valid(self, row: &[u64]) -> bool {
        let is_number = |words: &[u64]| match self.ring {
            Ring::Residues(modulus) => words.len() < 2 && words.iter().all(|&word| word < modulus),
            _ => true,
        };
        if self.by_statistic { polynomials::is_valid(row, is_number) } else { is_number(row) }
    }
}

/// Numbered rows, whose memory is leased.
pub(crate) enum Values {
    Counts(Counts),
    Polynomials(Polynomials),
}

macro_rules! either {
    ($values:expr, $rows:ident => $body:expr) => {
        match $values {
            Values::Counts($rows) => $body,
            Values::Polynomials($rows) => $body,
        }
    };
}

impl Values {
    /// No rows yet. They are likely to need the [`Self::width`] given.
    pub fn new(carry: Carry, width: usize, budget: &Budget) -> Self {
        if carry.by_statistic {
            return Self::Polynomials(Polynomials::new(carry.ring, budget));
        }
        Self::Counts(Counts::new(carry.ring, width, budget))
    }

    /// The words of each row, if all have the same number.
    pub fn width(&self) -> usize {
        if let Self::Counts(counts) = self { counts.width() } else { 1 }
    }

    #[inline]
    pub fn bytes(&self) -> usize {
        either!(self, rows => rows.bytes())
    }

    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        either!(self, rows => rows.row(row))
    }

    /// Puts row `from` in the place of row `to`, and leaves any value at `from`.
    #[inline]
    pub fn move_row(&mut self, from: usize, to: usize) {
        either!(self, rows => rows.move_row(from, to));
    }

    /// Keeps room for just `len` rows, and drops any past them.
    pub fn set_capacity(&mut self, len: usize, budget: &Budget) -> Result<()> {
        either!(self, rows => rows.set_capacity(len, budget))
    }

    /// Drops rows, or adds zeros in room that is already there.
    pub fn set_len(&mut self, len: usize) {
        either!(self, rows => rows.set_len(len));
    }

    #[inline]
    pub fn push(&mut self, row: &[u64], budget: &Budget) -> Result<()> {
        either!(self, rows => rows.push(row, budget))
    }

    pub fn push_product(&mut self, row: &[u64], factor: Factor, budget: &Budget) -> Result<()> {
        either!(self, rows => rows.push_product(row, factor, budget))
    }

    pub(super) fn add(
        &mut self,
        source: &Self,
        transfers: &[Transfer],
        budget: &Budget,
    ) -> Result<()> {
        match (self, source) {
            (Self::Counts(sums), Self::Counts(terms)) => sums.add(terms, transfers, budget),
            (Self::Polynomials(sums), Self::Polynomials(terms)) => {
                sums.add(terms, transfers, budget)
            }
            _ => unreachable!("a pass carries one kind of row"),
        }
    }

    /// The sum of these rows.
    pub fn total(&self, rows: impl Iterator<Item = usize>) -> Totals {
        let ring = either!(self, rows => rows.ring);
        if let Self::Counts(counts) = self {
            let mut sum = Vec::new();
            rows.for_each(|row| ring.accumulate(&mut sum, counts.row(row)));
            return (!sum.is_empty()).then(|| (0, ring.to_big(&sum))).into_iter().collect();
        }
        let mut sums = FxHashMap::<i64, Vec<u64>>::default();
        for (exponent, coefficient) in rows.flat_map(|row| polynomials::terms(self.row(row))) {
            ring.accumulate(sums.entry(exponent).or_default(), coefficient);
        }
        sums.into_iter().map(|(exponent, sum)| (exponent, ring.to_big(&sum))).collect()
    }
}

/// One row, which is decoded only if it is wanted.
#[derive(Clone, Copy)]
pub(crate) struct Value<'a> {
    pub(super) values: &'a Values,
    pub(super) row: usize,
}

impl Value<'_> {
    /// The number of paths, in a pass with no weights.
    pub fn count(self) -> num_bigint::BigUint {
        Ring::Naturals.to_big(self.values.row(self.row)).into_parts().1
    }
}
