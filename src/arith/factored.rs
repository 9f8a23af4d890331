//! Turns falling factorials, the products of runs of integers, into powers with no denominator.

use std::f64::consts::LOG2_E;

use num_integer::Integer;

use super::primes;
use crate::budget::Budget;
use crate::error::Result;

/// A run is sieved up to its top unless that is more than this many times its length.
const SPARSE: u64 = 32;

/// The product of the integers above `low` (at least 1) and up to `high`, to a power.
#[derive(Clone, Copy, Debug)]
pub(super) struct FallingFactorial {
    pub low: u64,
    pub high: u64,
    pub exponent: i128,
}

impl FallingFactorial {
    fn len(&self) -> u64 {
        self.high - self.low
    }

    /// The binary logarithm, with a relative error below 10⁻¹⁰.
    pub fn log2(&self) -> f64 {
        // Stirling's series serves from here on, arranged so that nothing large cancels.
        let start = self.low.max(16).min(self.high);
        let mut log = ((self.low..start).map(|n| n + 1).product::<u64>() as f64).ln();
        if start < self.high {
            let (low, high, len) = (start as f64, self.high as f64, (self.high - start) as f64);
            let tail = |n: f64| (1.0 / 12.0 - (1.0 / 360.0 - 1.0 / (1260.0 * n * n)) / (n * n)) / n;
            log += (low + 0.5) * (len / low).ln_1p() + len * (high.ln() - 1.0);
            log += tail(high) - tail(low);
        }
        log * LOG2_E * self.exponent as f64
    }

    /// The exponent of `prime`, by Legendre's formula.
    fn exponent_of(&self, prime: u64) -> i128 {
        let (mut low, mut high, mut count) = (self.low, self.high, 0);
        while high >= prime {
            (low, high) = (low / prime, high / prime);
            count += high - low;
        }
        self.exponent * i128::from(count)
    }
}

/// The exponent of `prime` in `factors`, which come highest first, and a bound up to which the larger
/// primes have the same one.
fn exponent_in(factors: &[FallingFactorial], prime: u64) -> (i128, u64) {
    let reached = factors.iter().take_while(|factor| factor.high >= prime);
    let exponent = reached.clone().map(|factor| factor.exponent_of(prime)).sum();
    // Past the square root, Legendre's formula has one quotient for each end. Those change seldom
    // enough to be worth watching once the primes are well past it.
    if factors.first().is_some_and(|factor| factor.high / prime >= prime / 32) {
        return (exponent, prime);
    }
    let ends = reached.flat_map(|factor| [factor.low, factor.high]);
    (exponent, ends.filter_map(|end| end.checked_div(end / prime)).min().unwrap_or(u64::MAX))
}

/// The product of `factors`, if it is whole, and so small that it needs no factoring.
pub(super) fn in_two_words(factors: &[FallingFactorial]) -> Option<u128> {
    let (mut above, mut below) = (1u128, 1u128);
    for factor in factors {
        let run = (factor.low..factor.high)
            .try_fold(1u128, |run, n| run.checked_mul(u128::from(n) + 1))?;
        let side = if factor.exponent > 0 { &mut above } else { &mut below };
        *side =
            side.checked_mul(run.checked_pow(factor.exponent.unsigned_abs().try_into().ok()?)?)?;
    }
    above.is_multiple_of(below).then(|| above / below)
}

/// Whether the lengths of the factors alone show that `modulus` divides their product.
pub(super) fn is_plain_multiple(factors: &[FallingFactorial], modulus: u64) -> bool {
    factors.iter().all(|factor| factor.exponent > 0)
        && factors.iter().any(|factor| factor.len() >= modulus)
}

/// Visits bases and non-zero exponents whose product is that of `factors`, which come highest first.
/// If the product is an integer, no exponent is negative.
pub(super) fn each_power(
    factors: &[FallingFactorial],
    budget: &Budget,
    mut visit: impl FnMut(u64, i128),
) -> Result<()> {
    let reach = |factor: &FallingFactorial| {
        if factor.high / SPARSE <= factor.len() { factor.high } else { factor.len() }
    };
    let limit = factors.iter().map(reach).max().unwrap_or(0);
    let (sparse, dense) = factors.split_at(factors.partition_point(|factor| factor.high > limit));
    let listed: f64 = sparse.iter().map(|factor| factor.len() as f64).sum();
    let steps = (30.0 + sparse.len() as f64) * limit as f64 + 30.0 * listed;
    budget.check_steps(steps, "factoring the result")?;
    budget.check_memory(8.0 * listed, "factoring the result")?;

    // The members of runs too high to sieve, less the primes found in them so far.
    let mut cofactors: Vec<Vec<u64>> =
        sparse.iter().map(|factor| (factor.low + 1..=factor.high).collect()).collect();
    let (mut in_dense, mut holds_to) = (0, 0);
    primes::each_up_to(limit, budget, &mut |prime| {
        if prime > holds_to {
            (in_dense, holds_to) = exponent_in(dense, prime);
        }
        let mut exponent = in_dense;
        for (factor, members) in sparse.iter().zip(&mut cofactors) {
            let first = (prime - 1 - factor.low % prime) as usize;
            for member in members.iter_mut().skip(first).step_by(prime as usize) {
                while member.is_multiple_of(prime) {
                    *member /= prime;
                    exponent += factor.exponent;
                }
            }
        }
        if exponent != 0 {
            visit(prime, exponent);
        }
    })?;

    let left = sparse.iter().zip(cofactors).flat_map(|(factor, members)| {
        members.into_iter().filter(|&member| member > 1).map(|member| (member, factor.exponent))
    });
    if sparse.iter().all(|factor| factor.exponent > 0) {
        left.for_each(|(base, exponent)| visit(base, exponent));
    } else {
        budget.check_memory(72.0 * listed, "factoring the result")?;
        cancel(left, budget)?.into_iter().for_each(|(base, exponent)| visit(base, exponent));
    }
    Ok(())
}

/// The same product of powers, with no factor common to its numerator and denominator.
fn cancel(powers: impl Iterator<Item = (u64, i128)>, budget: &Budget) -> Result<Vec<(u64, i128)>> {
    let (mut above, mut below): (Vec<_>, Vec<_>) = powers.partition(|&(_, exponent)| exponent > 0);
    budget.check_steps(100.0 * above.len() as f64 * below.len() as f64, "factoring the result")?;
    let mut uncancelled = Vec::new();
    while let Some((mut base, exponent)) = below.pop() {
        let mut place = 0;
        while base > 1 && place < above.len() {
            budget.check_cancelled()?;
            let (other, other_exponent) = above[place];
            let common = base.gcd(&other);
            if common == 1 {
                place += 1;
                continue;
            }
            base /= common;
            above[place].0 /= common;
            match exponent + other_exponent {
                0 => {}
                sum @ 1.. => above.push((common, sum)),
                sum => below.push((common, sum)),
            }
        }
        uncancelled.push((base, exponent));
    }
    above.append(&mut uncancelled);
    above.retain(|&(base, _)| base > 1);
    Ok(above)
}
