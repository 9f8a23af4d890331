//! The terms to be explained, and how much evidence a conjecture needs.

use std::fmt;
use std::ops::Range;

use num_bigint::BigInt;
use num_traits::Zero;

use super::prime::Prime;
use crate::budget::Budget;
use crate::error::Result;

/// The fewest spare equations behind any conjecture.
pub const MARGIN: usize = 6;
/// The most equations that one search solves. Its answer is still checked on every term.
pub(super) const WINDOW: usize = 2000;
/// A recurrence from few terms must predict this many last terms, which it was not shown.
pub(super) const WITHHELD: usize = 3;

/// The terms that a conjecture fits, and how many more they are than it took to find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fit {
    /// The index of the first term that it fits.
    pub from: i64,
    /// The index of the last, which is the last term given.
    pub to: i64,
    /// The equations that it satisfies, less its unknowns: at least [`MARGIN`]. A
    /// [recurrence from few terms](super::Shape::FewTermRecurrence) has none, and other evidence.
    pub spare: usize,
    /// That evidence: the bits by which the closest false recurrence misses the withheld terms.
    pub(super) withheld_bits: Option<u64>,
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n = {}..{}, ", self.from, self.to)?;
        let Some(bits) = self.withheld_bits else {
            return write!(f, "with {} spare equations", self.spare);
        };
        write!(
            f,
            "with no spare equations. It rests on {WITHHELD} withheld terms, which the closest other \
             recurrence that was tried misses by {bits} bits in all"
        )
    }
}

/// Consecutive terms, at least one. A *place* counts from the first of them.
pub(super) struct Evidence<'a> {
    pub first: i64,
    pub terms: &'a [BigInt],
    pub budget: &'a Budget,
    /// Modulo [`Prime::FIRST`].
    first_residues: Vec<u64>,
}

impl<'a> Evidence<'a> {
    pub fn new(first: i64, terms: &'a [BigInt], budget: &'a Budget) -> Self {
        let first_residues = terms.iter().map(|term| Prime::FIRST.reduce(term)).collect();
        Self { first, terms, budget, first_residues }
    }

    /// The terms at these `places`, of which there is at least one.
    pub fn part(&self, places: Range<usize>) -> Self {
        Self::new(self.index(places.start), &self.terms[places], self.budget)
    }

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    pub fn index(&self, place: usize) -> i64 {
        self.first + place as i64
    }

    pub fn residues(&self, places: Range<usize>, prime: Prime) -> Vec<u64> {
        if prime == Prime::FIRST {
            return self.first_residues[places].to_vec();
        }
        self.terms[places].iter().map(|term| prime.reduce(term)).collect()
    }

    pub fn leading_zeros(&self) -> usize {
        self.terms.iter().take_while(|term| term.is_zero()).count()
    }

    /// How many of the last terms a formula that looks `reach` terms back must predict unseen.
    /// Zeros do not count, since a formula with gaps predicts them for nothing.
    pub fn held_out(&self, reach: usize) -> Option<usize> {
        let mut filled = self.terms.iter().rev().enumerate().filter(|(_, term)| !term.is_zero());
        filled.nth(MARGIN - 1).map(|(later, _)| reach.max(later + 1))
    }

    /// How many first terms are missed by a formula that looks `reach` terms back, and that `gives`
    /// the terms at some places.
    pub fn skipped(&self, reach: usize, gives: &dyn Fn(usize) -> bool) -> Result<usize> {
        for place in (reach..self.len()).rev() {
            self.budget.check_cancelled()?;
            if !gives(place) {
                return Ok(place + 1 - reach);
            }
        }
        Ok(0)
    }

    /// The fit of a formula that misses the first `skipped` terms, if it has enough to spare. Each
    /// skipped term costs a spare equation, so that no formula explains only the end.
    pub fn fit(&self, skipped: usize, spare: usize, reach: usize) -> Option<Fit> {
        let (from, to) = (self.index(skipped), self.index(self.len() - 1));
        let fit = Fit { from, to, spare, withheld_bits: None };
        (spare >= MARGIN.max(reach) + skipped).then_some(fit)
    }
}
