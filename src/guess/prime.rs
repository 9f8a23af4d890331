//! Arithmetic modulo one prime, and the way back to whole numbers.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, Zero};
use rayon::prelude::*;

use crate::arith::primes::is_prime;
use crate::arith::word::{Binary, Divisor};
use crate::budget::Budget;
use crate::error::Result;

/// The chance that residues look like those of small fractions, and are not, is 2 to minus this.
const SLACK_BITS: u64 = 48;
/// The longest number that is sought in a formula: 30,000 digits and a few. Reducing a fraction takes
/// time quadratic in its length.
pub(super) const LONGEST_BITS: u64 = 100_000;

/// A prime just below 2⁴⁸. Residues run from 0 to one less.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Prime {
    pub value: u64,
    divisor: Divisor,
}

impl Prime {
    /// The largest, modulo which every search is first made.
    pub const FIRST: Self = Self::new((1 << 48) - 59);

    const fn new(value: u64) -> Self {
        Self { value, divisor: Divisor::new(value) }
    }

    pub fn descending() -> impl Iterator<Item = Self> {
        (0..=Self::FIRST.value).rev().step_by(2).filter(|&n| is_prime(n)).map(Self::new)
    }

    pub fn reduce(self, number: &BigInt) -> u64 {
        let rest = self.divisor.rem::<Binary>(number.iter_u64_digits());
        if number.is_negative() { self.sub(0, rest) } else { rest }
    }

    pub fn reduce_word(self, number: i64) -> u64 {
        number.rem_euclid(self.value as i64) as u64
    }

    #[inline]
    pub fn add(self, a: u64, b: u64) -> u64 {
        (a + b).min((a + b).wrapping_sub(self.value))
    }

    #[inline]
    pub fn sub(self, a: u64, b: u64) -> u64 {
        self.add(a, self.value - b)
    }

    #[inline]
    pub fn mul(self, a: u64, b: u64) -> u64 {
        self.divisor.mul(a, b)
    }

    /// The sum of the products of up to 2³² pairs of residues.
    #[inline]
    pub fn dot(self, pairs: impl Iterator<Item = (u64, u64)>) -> u64 {
        let sum: u128 = pairs.map(|(a, b)| u128::from(a) * u128::from(b)).sum();
        let high = self.divisor.div_rem(sum >> 64).1;
        self.divisor.div_rem(u128::from(high) << 64 | u128::from(sum as u64)).1
    }

    pub fn pow(self, base: u64, exponent: u64) -> u64 {
        self.divisor.pow(base, exponent.into())
    }

    pub fn invert(self, residue: u64) -> u64 {
        self.pow(residue, self.value - 2)
    }

    /// The value at `point` of a polynomial, given from its constant up.
    pub fn evaluate(self, polynomial: &[u64], point: u64) -> u64 {
        polynomial.iter().rev().fold(0, |sum, &next| self.add(self.mul(sum, point), next))
    }

    /// Adds `factor` times `source` to `target`. The quotient of `factor` by the prime is found
    /// once, which leaves three word products for each entry (Shoup's method).
    pub fn add_multiple(self, target: &mut [u64], source: &[u64], factor: u64) {
        let scaled = u128::from(self.divisor.div_rem(u128::from(factor) << 64).0);
        for (sum, &entry) in target.iter_mut().zip(source) {
            let quotient = ((scaled * u128::from(entry)) >> 64) as u64;
            let product =
                factor.wrapping_mul(entry).wrapping_sub(quotient.wrapping_mul(self.value));
            *sum = self.add(*sum, product.min(product.wrapping_sub(self.value)));
        }
    }
}

/// The coprime whole numbers that are proportional to `image(prime)` modulo every prime. An image
/// ends in 1, and should have `len` entries. An unlucky prime gives fewer, and is passed over; one
/// that gives more shows that `len` itself came from an unlucky prime, and the answer is `None`.
/// So it is if the numbers are well past [`LONGEST_BITS`].
pub(super) fn lift(
    len: usize,
    budget: &Budget,
    image: &(dyn Fn(Prime) -> Result<Vec<u64>> + Sync),
) -> Result<Option<Vec<BigInt>>> {
    let (mut residues, mut modulus) = (vec![BigUint::ZERO; len], BigUint::one());
    let (mut primes, mut taken) = (Prime::descending(), 0);
    while modulus.bits() < 2 * LONGEST_BITS + SLACK_BITS {
        let batch: Vec<Prime> = primes.by_ref().take(2 + taken / 8 * 2).collect();
        taken += batch.len();
        budget.check_memory(16.0 * len as f64 * taken as f64, "the guess")?;
        let images: Vec<_> = batch.par_iter().map(|&prime| image(prime)).collect::<Result<_>>()?;
        for (prime, image) in batch.into_iter().zip(images) {
            budget.check_cancelled()?;
            if image.len() > len {
                return Ok(None);
            } else if image.len() == len {
                let reduce = |n: &BigUint| prime.divisor.rem::<Binary>(n.iter_u64_digits());
                let inverse = prime.invert(reduce(&modulus));
                for (residue, new) in residues.iter_mut().zip(image) {
                    *residue += &modulus * prime.mul(prime.sub(new, reduce(residue)), inverse);
                }
                modulus *= prime.value;
            }
        }
        if let Some(numbers) = clear_denominators(&residues, &modulus, budget)? {
            return Ok(Some(numbers));
        }
    }
    Ok(None)
}

/// Rational reconstruction: reads residues as small fractions, and multiplies them by their least common denominator.
fn clear_denominators(
    residues: &[BigUint],
    modulus: &BigUint,
    budget: &Budget,
) -> Result<Option<Vec<BigInt>>> {
    let bits = modulus.bits().saturating_sub(SLACK_BITS) / 2;
    let modulus = BigInt::from(modulus.clone());
    let (mut numbers, mut common) = (Vec::<BigInt>::new(), BigInt::one());
    for residue in residues {
        // Euclid's algorithm, stopped halfway. Each pair is a numerator and its denominator.
        let mut older = (modulus.clone(), BigInt::ZERO);
        let mut newer = (BigInt::from(residue.clone()) * &common % &modulus, BigInt::one());
        while newer.0.bits() > bits {
            budget.check_cancelled()?;
            let (quotient, rest) = older.0.div_rem(&newer.0);
            let next = (rest, &older.1 - quotient * &newer.1);
            older = std::mem::replace(&mut newer, next);
        }
        let (numerator, denominator) = (newer.0 * newer.1.signum(), newer.1.abs());
        common *= &denominator;
        if common.bits() > bits {
            return Ok(None);
        }
        if !denominator.is_one() {
            numbers.iter_mut().for_each(|number| *number *= &denominator);
        }
        numbers.push(numerator);
    }
    Ok(numbers.last().is_some_and(|last| !last.is_zero()).then_some(numbers))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lifting_passes_over_an_unlucky_prime() {
        assert_eq!(Prime::descending().next(), Some(Prime::FIRST));
        let unlucky = Prime::descending().nth(1).unwrap();
        let numbers = [BigInt::from(-7).pow(99), BigInt::ZERO, BigInt::from(unlucky.value) << 70];
        let image = |prime: Prime| {
            let inverse = prime.invert(prime.reduce(&numbers[2]));
            let scaled = numbers.iter().map(|number| prime.mul(prime.reduce(number), inverse));
            Ok(if prime == unlucky { vec![1] } else { scaled.collect() })
        };
        assert_eq!(lift(3, &Budget::new(), &image), Ok(Some(numbers.to_vec())));
        assert_eq!(lift(2, &Budget::new(), &image), Ok(None));
    }
}
