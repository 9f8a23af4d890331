//! A rational generating function, proved or guessed, and its far terms.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, ToPrimitive, Zero};
use rayon::prelude::*;

use super::factors::trimmed;
use super::text::Monomial;
use crate::arith::{check_modulus, mul};
use crate::budget::Budget;
use crate::context::Context;
use crate::error::{Error, Result};

/// Σ a(n)·xⁿ, as x^shift times a quotient of polynomials with no common factor. It displays as a line
/// for the formula section of an OEIS entry.
///
/// It comes proved from [`Paths::generating_function`](crate::Paths::generating_function), or guessed
/// from [`Formula::function`](super::Formula::function).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct GeneratingFunction {
    /// By rising power. It has no coefficients if every term is zero.
    pub numerator: Vec<BigInt>,
    /// By rising power. It starts with 1, or with a larger number if some terms are fractions.
    pub denominator: Vec<BigInt>,
    /// It is 0 for a proved function.
    pub shift: i64,
}

impl GeneratingFunction {
    /// What PARI/GP reads, in `x`.
    pub fn expression(&self) -> String {
        let side = |polynomial| Monomial::factored(polynomial, "x");
        match (trimmed(&self.numerator), trimmed(&self.denominator)) {
            (_, []) => "1/0".into(),
            ([], _) => "0".into(),
            (above, below) => side(above).shifted(self.shift).over(&side(below)),
        }
    }

    /// a(n), by Bostan and Mori's algorithm: log n steps, each of about d² products for the order d.
    ///
    /// ```
    /// use playcount::{Context, FnGame, paths};
    ///
    /// let (words, context) = (FnGame::new(0, |&last| 0..2 - last), Context::new());
    /// let function = paths(&words).generating_function()?;
    /// assert_eq!(function.term(10, &context)?, 144.into());
    /// assert_eq!(function.term_mod(10u64.pow(18) - 2, 1_000_000_007, &context)?, 209_783_453);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange) if it is a fraction, and those of
    /// [`Self::fraction`].
    pub fn term(&self, n: u64, context: &Context) -> Result<BigInt> {
        let (numerator, denominator) = self.fraction(n, context)?.into_raw();
        let why = format_args!("term {n} is no integer: ask for it as a `fraction`");
        denominator.is_one().then_some(numerator).ok_or_else(|| Error::out_of_range(why))
    }

    /// a(n), where that may be a fraction.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past the limits on digits and work, and those of the budget.
    pub fn fraction(&self, n: u64, context: &Context) -> Result<BigRational> {
        let (above, below) = self.quotient_at(n, None, context.budget())?;
        if below.is_one() {
            return Ok(above.into());
        }
        let steps = (above.bits().max(below.bits()) as f64).powi(2) / 64.0;
        context.budget().check_steps(steps, "putting the term in lowest terms")?;
        Ok(BigRational::new(above, below))
    }

    /// a(n) modulo `modulus`, for any n.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for a modulus of 0, or one that shares a factor with the
    /// first coefficient of the denominator; and those of the budget.
    pub fn term_mod(&self, n: u64, modulus: u64, context: &Context) -> Result<u64> {
        check_modulus(Some(modulus))?;
        let modulus = &BigInt::from(modulus);
        let (above, below) = self.quotient_at(n, Some(modulus), context.budget())?;
        let why = "the modulus shares a factor with the denominators of the terms";
        let inverse = below.modinv(modulus).ok_or_else(|| Error::invalid(why))?;
        Ok((above * inverse).mod_floor(modulus).to_u64().expect("it is below the modulus"))
    }

    /// a(n) as a quotient. Multiplying both polynomials by the denominator at −x makes that even. The
    /// even or the odd part of the numerator then gives the same question for half of n.
    fn quotient_at(
        &self,
        n: u64,
        modulus: Option<&BigInt>,
        budget: &Budget,
    ) -> Result<(BigInt, BigInt)> {
        if self.denominator.first().is_none_or(Zero::is_zero) {
            return Err(Error::invalid("the denominator must not start with 0"));
        }
        let (mut above, mut below) = (trimmed(&self.numerator).to_vec(), self.denominator.clone());
        let Ok(mut n) = u128::try_from(i128::from(n) - i128::from(self.shift)) else {
            return Ok((BigInt::ZERO, BigInt::one()));
        };
        while n > 0 && !above.is_empty() {
            let needed = usize::try_from(n + 1).unwrap_or(usize::MAX);
            above.truncate(needed);
            below.truncate(needed);
            if modulus.is_none() {
                self.check_size(&below, n as f64, budget)?;
            }
            let sign = |(power, c): (usize, &BigInt)| if power % 2 == 0 { c.clone() } else { -c };
            let mirrored = Vec::from_iter(below.iter().enumerate().map(sign));
            let half =
                |side: &[BigInt], parity| half_product(side, &mirrored, parity, modulus, budget);
            (above, below, n) = (half(&above, n as usize % 2)?, half(&below, 0)?, n / 2);
        }
        Ok((above.into_iter().next().unwrap_or_default(), below.swap_remove(0)))
    }

    /// Refuses term `n` of a function with this `denominator`, if it is clear by now that it is too long.
    /// Coefficient i is at most 2^order · rⁱ times the constant, where terms grow as rⁿ.
    fn check_size(&self, denominator: &[BigInt], n: f64, budget: &Budget) -> Result<()> {
        let (order, constant) = (self.denominator.len() as f64, denominator[0].bits() as f64 - 1.0);
        let growth = |(i, c): (usize, &BigInt)| (c.bits() as f64 - order - constant) / i as f64;
        let bits = n * denominator.iter().enumerate().skip(1).map(growth).fold(constant, f64::max);
        budget.check_result_bits(bits, "the term")?;
        budget.check_memory(bits * order / 4.0, "finding the term")?;
        budget.check_steps(order * order * bits, "finding the term")
    }
}

/// The coefficients of a product at the even powers, or at the odd ones.
fn half_product(
    a: &[BigInt],
    b: &[BigInt],
    parity: usize,
    modulus: Option<&BigInt>,
    budget: &Budget,
) -> Result<Vec<BigInt>> {
    let coefficient = |power: usize| {
        let mut sum = BigInt::ZERO;
        for (x, y) in a.iter().take(power + 1).rev().zip(&b[(power + 1).saturating_sub(a.len())..])
        {
            sum += BigInt::from_biguint(x.sign() * y.sign(), mul(x.magnitude(), y.magnitude()));
        }
        budget.check_cancelled()?;
        Ok(modulus.into_iter().fold(sum, |sum, modulus| sum.mod_floor(modulus)))
    };
    (parity..a.len() + b.len() - 1).into_par_iter().step_by(2).map(coefficient).collect()
}

impl fmt::Display for GeneratingFunction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "G.f.: {}", self.expression())
    }
}
