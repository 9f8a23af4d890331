//! A polynomial in n.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::One;

use super::evidence::{Evidence, Fit, MARGIN};
use super::factors::{evaluate, trimmed};
use super::prime::LONGEST_BITS;
use super::text::{expanded, operand};
use crate::error::Result;

const MAX_DEGREE: usize = 200;

/// The conjecture that a(n) is a polynomial in n.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Polynomial {
    /// Empty for the zero polynomial.
    pub(super) numerator: Vec<BigInt>,
    denominator: BigInt,
    fit: Fit,
}

impl Polynomial {
    /// Its degree, which is 0 for any constant.
    pub fn degree(&self) -> usize {
        self.numerator.len().saturating_sub(1)
    }

    /// The coefficients of 1, n, n², … up to its degree.
    pub fn coefficients(&self) -> Vec<BigRational> {
        let numerator = |power| self.numerator.get(power).cloned().unwrap_or_default();
        (0..=self.degree())
            .map(|j| BigRational::new(numerator(j), self.denominator.clone()))
            .collect()
    }

    /// It is whole at so many neighbouring indices that it is whole at all.
    pub(super) fn value(&self, n: i64) -> BigInt {
        evaluate(&self.numerator, n) / &self.denominator
    }

    /// It as an expression in `n`.
    pub fn expression(&self) -> String {
        let numerator = expanded(&self.numerator, "n");
        if self.denominator.is_one() {
            return numerator;
        }
        format!("{}/{}", operand(numerator), self.denominator)
    }

    /// The terms that it fits.
    pub fn fit(&self) -> Fit {
        self.fit
    }
}

impl fmt::Display for Polynomial {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a(n) = {} for n >= {}", self.expression(), self.fit.first_index())
    }
}

pub(super) fn find(evidence: &Evidence) -> Result<Option<Polynomial>> {
    let Some(degree) = likely_degree(evidence) else { return Ok(None) };
    let len = evidence.len();
    let (numerator, denominator) = interpolate(evidence, len - 1 - degree);
    if numerator.iter().any(|c| c.bits() > LONGEST_BITS) {
        return Ok(None);
    }
    let mut skipped = len;
    while let Some(place) = skipped.checked_sub(1)
        && evaluate(&numerator, evidence.index(place)) == &evidence.terms[place] * &denominator
    {
        evidence.budget.check_cancelled()?;
        skipped = place;
    }
    let fit = evidence.fit(skipped, (len - skipped).saturating_sub(degree + 1), 0);
    Ok(fit.map(|fit| Polynomial { numerator, denominator, fit }))
}

/// The least degree whose next differences vanish, modulo a prime, on the later half of the terms.
fn likely_degree(evidence: &Evidence) -> Option<usize> {
    let (len, prime) = (evidence.len(), evidence.first_prime);
    let mut differences = evidence.residues(len.saturating_sub(4 * MAX_DEGREE)..len, prime);
    (0..=MAX_DEGREE).find(|_| {
        differences = differences.windows(2).map(|pair| prime.sub(pair[1], pair[0])).collect();
        let zeros = differences.iter().rev().take_while(|&&step| step == 0).count();
        zeros >= MARGIN.max(differences.len() / 2)
    })
}

/// Newton's polynomial through the terms from `start` on, as a numerator and a denominator.
fn interpolate(evidence: &Evidence, start: usize) -> (Vec<BigInt>, BigInt) {
    let mut differences = evidence.terms[start..].to_vec();
    for done in 1..differences.len() {
        for place in (done..differences.len()).rev() {
            differences[place] = &differences[place] - &differences[place - 1];
        }
    }
    let (mut numerator, mut denominator) = (Vec::<BigInt>::new(), BigInt::one());
    for (k, difference) in differences.iter().enumerate().rev() {
        // Multiplies by n minus the k-th index, and adds the k-th difference over k!.
        numerator.insert(0, difference * &denominator);
        for power in 1..numerator.len() {
            let product = &numerator[power] * evidence.index(start + k);
            numerator[power - 1] -= product;
        }
        denominator *= k.max(1);
    }
    let common = numerator.iter().fold(denominator.clone(), |common, c| (c % &common).gcd(&common));
    (trimmed(&numerator).iter().map(|c| c / &common).collect(), denominator / common)
}

pub(super) fn ruled_out(terms: usize) -> String {
    format!("a polynomial of degree up to {}", (terms - 1 - MARGIN).min(MAX_DEGREE))
}
