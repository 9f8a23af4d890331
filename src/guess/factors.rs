//! Polynomials with whole coefficients, given from the constant up: values, and linear factors.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, Zero};

use super::prime::Prime;
pub(super) use crate::arith::recurrence::exact_quotient;

/// Roots are sought up to this magnitude,
const LARGEST_ROOT: i64 = 64;
/// and with up to this denominator.
const LARGEST_SLOPE: i64 = 120;

pub(super) fn evaluate(polynomial: &[BigInt], point: i64) -> BigInt {
    polynomial.iter().rev().fold(BigInt::ZERO, |sum, next| sum * point + next)
}

/// The polynomial without zeros at its top.
pub(super) fn trimmed(polynomial: &[BigInt]) -> &[BigInt] {
    &polynomial[..polynomial.iter().rposition(|c| !c.is_zero()).map_or(0, |top| top + 1)]
}

/// The quotient and the remainder, if the quotient has whole coefficients. The top of the divisor
/// must not be zero.
pub(super) fn divide(dividend: &[BigInt], divisor: &[BigInt]) -> Option<[Vec<BigInt>; 2]> {
    let (mut quotient, mut rest, degree) = (Vec::new(), dividend.to_vec(), divisor.len() - 1);
    while rest.len() > degree {
        let digit = exact_quotient(&rest.pop()?, &divisor[degree])?;
        let shift = rest.len() - degree;
        rest[shift..].iter_mut().zip(divisor).for_each(|(c, part)| *c -= &digit * part);
        quotient.insert(0, digit);
    }
    Some([quotient, trimmed(&rest).to_vec()])
}

/// The greatest common divisor, with coprime coefficients, by Euclid's algorithm. `a` must not be zero.
pub(super) fn common_factor(a: &[BigInt], b: &[BigInt]) -> Vec<BigInt> {
    let divisor = Factored::content_of(a).rest;
    // A multiple by this number can be divided without fractions.
    let scale = divisor[divisor.len() - 1].pow(b.len() as u32);
    match divide(&b.iter().map(|c| c * &scale).collect::<Vec<_>>(), &divisor) {
        Some([_, rest]) if !rest.is_empty() => common_factor(&rest, &divisor),
        _ => divisor,
    }
}

/// Multiplies by n + `offset`, and adds `constant`: one step of Horner's rule.
pub(super) fn multiply_add(polynomial: &mut Vec<BigInt>, offset: i64, constant: BigInt) {
    polynomial.insert(0, constant);
    for power in 1..polynomial.len() {
        let product = &polynomial[power] * offset;
        polynomial[power - 1] += product;
    }
}

/// slope·n + offset
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Linear {
    pub slope: i64,
    pub offset: i64,
}

impl Linear {
    pub const fn new(slope: i64, offset: i64) -> Self {
        Self { slope, offset }
    }

    pub fn at(self, n: i64) -> i64 {
        self.slope * n + self.offset
    }

    pub fn minus(self, other: Self) -> Self {
        Self::new(self.slope - other.slope, self.offset - other.offset)
    }

    /// The common factor of its two numbers, and what is left.
    pub fn split(self) -> (i64, Self) {
        let common = self.slope.gcd(&self.offset);
        (common, Self::new(self.slope / common, self.offset / common))
    }

    pub fn polynomial(self) -> Vec<BigInt> {
        vec![self.offset.into(), self.slope.into()]
    }
}

/// A product of powers of linear factors, each with coprime numbers and a positive slope.
#[derive(Clone, Debug, Default)]
pub(super) struct Linears(pub BTreeMap<Linear, i64>);

impl Linears {
    /// Multiplies by a power of `factor`, less the common factor of its numbers, which it returns.
    pub fn multiply(&mut self, factor: Linear, exponent: i64) -> i64 {
        let (common, factor) = factor.split();
        let total = self.0.remove(&factor).unwrap_or(0) + exponent;
        if total != 0 {
            self.0.insert(factor, total);
        }
        common
    }
}

/// A polynomial as a number, times linear factors, times the rest.
pub(super) struct Factored {
    pub content: BigInt,
    pub linears: Linears,
    /// Its coefficients are coprime, and the top one is positive.
    pub rest: Vec<BigInt>,
}

impl Factored {
    /// Takes out the content alone. The polynomial must not be zero.
    pub fn content_of(polynomial: &[BigInt]) -> Self {
        let polynomial = trimmed(polynomial);
        let top = &polynomial[polynomial.len() - 1];
        let common = |common: BigInt, next: &BigInt| (next % &common).gcd(&common);
        let content = polynomial.iter().fold(top.abs(), common) * top.signum();
        let rest = polynomial.iter().map(|c| c / &content).collect();
        Self { content, linears: Linears::default(), rest }
    }

    /// Takes out the linear factors with small roots too.
    pub fn new(polynomial: &[BigInt]) -> Self {
        let mut factored = Self::content_of(polynomial);
        let prime = Prime::FIRST;
        for slope in 1..=LARGEST_SLOPE {
            let rest = &factored.rest;
            if rest.len() == 1 || !(&rest[rest.len() - 1] % slope).is_zero() {
                continue;
            }
            let residues: Vec<u64> = rest.iter().map(|c| prime.reduce(c)).collect();
            let inverse = prime.invert(slope as u64);
            for offset in -LARGEST_ROOT * slope..=LARGEST_ROOT * slope {
                let root = prime.mul(prime.reduce_word(-offset), inverse);
                if offset.gcd(&slope) == 1 && prime.evaluate(&residues, root) == 0 {
                    while factored.take_out(Linear::new(slope, offset)) {}
                }
            }
        }
        factored
    }

    /// Moves `factor` from the rest to the linear factors, if it divides the rest.
    fn take_out(&mut self, factor: Linear) -> bool {
        let division = divide(&self.rest, &factor.polynomial());
        let Some([quotient, _]) = division.filter(|[_, left]| left.is_empty()) else {
            return false;
        };
        self.rest = quotient;
        self.linears.multiply(factor, 1);
        true
    }
}
