//! The terms to be explained, and how much evidence a conjecture needs.

use std::fmt;
use std::ops::Range;

use num_bigint::BigInt;
use num_traits::Zero;

use super::prime::Prime;
use crate::budget::Budget;

/// The fewest spare equations behind any conjecture.
pub const MARGIN: usize = 6;
/// The most equations that one search solves. Its answer is still checked on every term.
pub(super) const WINDOW: usize = 2000;
/// A recurrence from few terms predicts so many that it was not shown, and then so many whole numbers.
pub(super) const WITHHELD: usize = 3;
pub(super) const WHOLE_TERMS: usize = 100;

/// The terms that a conjecture fits, and how many more they are than it took to find it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fit {
    from: i64,
    to: i64,
    spare: usize,
    /// For a recurrence from few terms: the bits of its coefficients, and of the terms that it gives.
    bits: Option<[u64; 2]>,
}

impl Fit {
    /// The index of the first term that it fits.
    pub fn first_index(self) -> i64 {
        self.from
    }

    /// The index of the last, which is the last term given.
    pub fn last_index(self) -> i64 {
        self.to
    }

    /// The equations that it satisfies, less its unknowns: at least [`MARGIN`]. A
    /// [recurrence from few terms](super::Shape::FewTermRecurrence) has none, and other evidence.
    pub fn spare(self) -> usize {
        self.spare
    }
}

impl fmt::Display for Fit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n = {}..{}, ", self.from, self.to)?;
        let Some([own, terms]) = self.bits else {
            return write!(f, "with {} spare equations", self.spare);
        };
        write!(
            f,
            "with no spare equations. It rests on {WITHHELD} withheld terms, on coefficients of {own} \
             bits against terms of {terms}, and on {WHOLE_TERMS} further terms that are whole numbers"
        )
    }
}

/// Consecutive terms, at least one. A *place* counts from the first of them.
pub(super) struct Evidence<'a> {
    pub first: i64,
    pub terms: &'a [BigInt],
    pub budget: &'a Budget,
    /// The prime modulo which every search is first made.
    pub first_prime: Prime,
    first_residues: Vec<u64>,
}

impl<'a> Evidence<'a> {
    pub fn new(first: i64, terms: &'a [BigInt], budget: &'a Budget) -> Self {
        let first_prime = Prime::largest();
        let first_residues = terms.iter().map(|term| first_prime.reduce(term)).collect();
        Self { first, terms, budget, first_prime, first_residues }
    }

    /// All but the first `skipped` terms, if some are left.
    pub fn without_first(&self, skipped: usize) -> Self {
        let skipped = skipped.min(self.len() - 1);
        Self {
            first: self.index(skipped),
            terms: &self.terms[skipped..],
            first_residues: self.first_residues[skipped..].to_vec(),
            ..*self
        }
    }

    /// The first `len` terms.
    pub fn up_to(&self, len: usize) -> Self {
        Self {
            terms: &self.terms[..len],
            first_residues: self.first_residues[..len].to_vec(),
            ..*self
        }
    }

    pub fn len(&self) -> usize {
        self.terms.len()
    }

    pub fn index(&self, place: usize) -> i64 {
        self.first + place as i64
    }

    pub fn residues(&self, places: Range<usize>, prime: Prime) -> Vec<u64> {
        if prime == self.first_prime {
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

    /// The fit of a formula that misses the first `skipped` terms, if it has enough to spare. Each
    /// skipped term costs a spare equation, so that no formula explains only the end.
    pub fn fit(&self, skipped: usize, spare: usize, reach: usize) -> Option<Fit> {
        let (from, to) = (self.index(skipped), self.index(self.len() - 1));
        (spare >= MARGIN.max(reach) + skipped).then_some(Fit { from, to, spare, bits: None })
    }

    pub fn fit_of_few_terms(&self, skipped: usize, bits: [u64; 2]) -> Fit {
        Fit {
            from: self.index(skipped),
            to: self.index(self.len() - 1),
            spare: 0,
            bits: Some(bits),
        }
    }
}
