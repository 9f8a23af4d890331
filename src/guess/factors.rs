//! Polynomials with whole coefficients, given from the constant up: values, and linear factors.

use std::collections::BTreeMap;

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive, Zero};

use super::prime::Prime;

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
        let prime = Prime::largest();
        for slope in 1..=LARGEST_SLOPE {
            let rest = &factored.rest;
            if rest.len() <= 2 || !(&rest[rest.len() - 1] % slope).is_zero() {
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
        let small =
            |number: &BigInt, most: i64| number.to_i64().filter(|n| n.abs_diff(0) <= most as u64);
        if let [offset, slope] = &factored.rest[..]
            && let Some(slope) = small(slope, LARGEST_SLOPE)
            && let Some(offset) = small(offset, LARGEST_ROOT * slope)
        {
            factored.take_out(Linear::new(slope, offset));
        }
        factored
    }

    fn take_out(&mut self, factor: Linear) -> bool {
        let (mut quotient, mut carry) = (Vec::new(), BigInt::ZERO);
        for coefficient in self.rest[1..].iter().rev() {
            let (digit, left) = (coefficient - carry).div_rem(&factor.slope.into());
            if !left.is_zero() {
                return false;
            }
            carry = &digit * factor.offset;
            quotient.push(digit);
        }
        let divides = carry == self.rest[0];
        if divides {
            quotient.reverse();
            self.rest = quotient;
            self.linears.multiply(factor, 1);
        }
        divides
    }
}
