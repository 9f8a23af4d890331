//! A quotient of products, as it is written. What is checked is this value, and so what is printed.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{One, Pow, Zero};

use super::super::evidence::Evidence;
use super::super::factors::{Linear, evaluate};
use super::super::text::{Monomial, expanded, operand};
use crate::arith::Product;
use crate::budget::Budget;
use crate::error::Result;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Base {
    Polynomial(Vec<BigInt>),
    Factorial(Linear),
    Binomial(Linear, Linear),
}

/// A power. Only a polynomial has an exponent that depends on n, and then its slope is positive.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Factor {
    pub base: Base,
    pub exponent: Linear,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Quotient {
    pub negative: bool,
    pub above: Vec<Factor>,
    pub below: Vec<Factor>,
}

/// A fraction that is not reduced, since that would cost more than it saves.
pub(super) struct Fraction(pub BigInt, pub BigInt);

impl Fraction {
    fn one() -> Self {
        Self(BigInt::one(), BigInt::one())
    }

    fn times(self, other: Self) -> Self {
        Self(self.0 * other.0, self.1 * other.1)
    }

    /// Like PARI/GP, it takes 0⁰ as 1, and has no value for a negative power of 0.
    fn pow(self, exponent: i64) -> Option<Self> {
        let (above, below) = if exponent < 0 { (self.1, self.0) } else { (self.0, self.1) };
        let size = exponent.unsigned_abs();
        (!below.is_zero()).then(|| Self(Pow::pow(above, size), Pow::pow(below, size)))
    }
}

/// (line at n)! over (line at n − 1)!, if both exist.
fn factorial_step(line: Linear, n: i64) -> Option<Fraction> {
    let (before, now) = (line.at(n - 1), line.at(n));
    (before >= 0).then(|| Fraction((before + 1..=now).map(BigInt::from).product(), BigInt::one()))
}

impl Factor {
    fn value(&self, n: i64, budget: &Budget) -> Result<Option<Fraction>> {
        let base: BigInt = match &self.base {
            Base::Polynomial(polynomial) => evaluate(polynomial, n),
            Base::Factorial(line) => match u64::try_from(line.at(n)) {
                Ok(size) => Product::one().factorial(size, 1).evaluate(budget)?.into(),
                Err(_) => return Ok(None),
            },
            Base::Binomial(top, bottom) => match (u64::try_from(top.at(n)), bottom.at(n)) {
                (Ok(_), ..0) => BigInt::ZERO,
                (Ok(top), k) => Product::one().binomial(top, k as u64).evaluate(budget)?.into(),
                // Programs differ over the rest, so no formula may lean on them.
                (Err(_), _) => return Ok(None),
            },
        };
        Ok(Fraction(base, BigInt::one()).pow(self.exponent.at(n)))
    }

    /// Its value at n over that at n − 1, where that is cheaper than the value and neither is zero.
    fn step(&self, n: i64) -> Option<Fraction> {
        let base = match &self.base {
            Base::Polynomial(polynomial) => {
                let power = |n, exponent| {
                    let base = Some(evaluate(polynomial, n)).filter(|base| !base.is_zero())?;
                    Fraction(base, BigInt::one()).pow(exponent)
                };
                if polynomial.len() == 1 {
                    return power(n, self.exponent.slope);
                }
                let before = power(n - 1, -self.exponent.at(n - 1))?;
                return Some(power(n, self.exponent.at(n))?.times(before));
            }
            Base::Factorial(line) => factorial_step(*line, n)?,
            Base::Binomial(top, bottom) => {
                let parts =
                    factorial_step(*bottom, n)?.times(factorial_step(top.minus(*bottom), n)?);
                factorial_step(*top, n)?.times(parts.pow(-1)?)
            }
        };
        base.pow(self.exponent.offset)
    }
}

impl Quotient {
    fn factors(&self) -> impl Iterator<Item = (&Factor, i64)> {
        let above = self.above.iter().map(|factor| (factor, 1));
        above.chain(self.below.iter().map(|factor| (factor, -1)))
    }

    pub fn value(&self, n: i64, budget: &Budget) -> Result<Option<Fraction>> {
        let mut total = Fraction(if self.negative { -1 } else { 1 }.into(), BigInt::one());
        for (factor, side) in self.factors() {
            match factor.value(n, budget)?.and_then(|value| value.pow(side)) {
                Some(value) => total = total.times(value),
                None => return Ok(None),
            }
        }
        Ok(Some(total))
    }

    fn step(&self, n: i64) -> Option<Fraction> {
        let times = |total: Fraction, (factor, side): (&Factor, i64)| {
            Some(total.times(factor.step(n)?.pow(side)?))
        };
        self.factors().try_fold(Fraction::one(), times)
    }

    /// The number of terms up to and including the last that it does not give exactly, or `None` as
    /// soon as that is over half of them.
    pub fn misses(&self, evidence: &Evidence) -> Result<Option<usize>> {
        let (terms, mut misses) = (evidence.terms, 0);
        for (place, term) in terms.iter().enumerate() {
            evidence.budget.check_cancelled()?;
            let n = evidence.index(place);
            let is_right = match (place > misses).then(|| self.step(n)).flatten() {
                Some(Fraction(above, below)) => term * below == &terms[place - 1] * above,
                None => {
                    self.value(n, evidence.budget)?.is_some_and(|value| term * value.1 == value.0)
                }
            };
            if !is_right {
                misses = place + 1;
            }
            if 2 * misses > terms.len() {
                return Ok(None);
            }
        }
        Ok(Some(misses))
    }
}

impl fmt::Display for Factor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let line = |line: &Linear| expanded(&line.polynomial(), "n");
        match &self.base {
            Base::Polynomial(polynomial) => f.write_str(&operand(expanded(polynomial, "n")))?,
            Base::Factorial(size) => write!(f, "{}!", operand(line(size)))?,
            Base::Binomial(top, bottom) => write!(f, "binomial({},{})", line(top), line(bottom))?,
        }
        if self.exponent == Linear::new(0, 1) {
            return Ok(());
        }
        write!(f, "^{}", operand(line(&self.exponent)))
    }
}

impl fmt::Display for Quotient {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let ([Factor { base: Base::Polynomial(alone), exponent }], []) =
            (&self.above[..], &self.below[..])
            && *exponent == Linear::new(0, 1)
        {
            let signed: Vec<_> =
                alone.iter().map(|c| if self.negative { -c } else { c.clone() }).collect();
            return f.write_str(&expanded(&signed, "n"));
        }
        let side = |negative, factors: &[Factor]| Monomial {
            negative,
            factors: factors.iter().map(Factor::to_string).collect(),
        };
        f.write_str(&side(self.negative, &self.above).over(&side(false, &self.below)))
    }
}
