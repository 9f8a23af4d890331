//! Sums and products of long fractions.
//!
//! An exact equilibrium spends nearly all its time in greatest common divisors. `BigRational` finds
//! them a bit at a time, and reduces each whole result. Here they are found half a word at a time,
//! and only between the parts that can share a factor. See `footsteps/solve exactly` in the speed
//! benchmarks.

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{Signed, Zero};

pub(super) fn sum(a: &BigRational, b: &BigRational) -> BigRational {
    let shared = gcd(a.denom(), b.denom());
    let (a_rest, b_rest) = (a.denom() / &shared, b.denom() / &shared);
    let numerator = a.numer() * b_rest + b.numer() * &a_rest;
    let common = gcd(&numerator, &shared);
    BigRational::new_raw(numerator / &common, a_rest * (b.denom() / common))
}

pub(super) fn product(a: &BigRational, b: &BigRational) -> BigRational {
    let (ab, ba) = (gcd(a.numer(), b.denom()), gcd(b.numer(), a.denom()));
    BigRational::new_raw(a.numer() / &ab * (b.numer() / &ba), a.denom() / ba * (b.denom() / ab))
}

/// Lehmer's method: runs Euclid's algorithm on the leading bits for as long as they decide its
/// quotients, and then applies all those steps at once.
fn gcd(a: &BigInt, b: &BigInt) -> BigInt {
    /// Few enough that a leading part plus a cofactor fits an `i64`.
    const LEADING_BITS: u64 = 62;

    let (a, b) = (a.abs(), b.abs());
    let (mut a, mut b) = if a < b { (b, a) } else { (a, b) };
    while !b.is_zero() {
        let shift = a.bits().saturating_sub(LEADING_BITS);
        let [mut x, mut y] = [&a, &b].map(|n| i64::try_from(n >> shift).expect("it has 62 bits"));
        let (mut p, mut q, mut r, mut s) = (1, 0, 0, 1);
        while y + r != 0 && y + s != 0 {
            let quotient = (x + p) / (y + r);
            if quotient != (x + q) / (y + s) {
                break;
            }
            (p, q, r, s) = (r, s, p - quotient * r, q - quotient * s);
            (x, y) = (y, x - quotient * y);
        }
        (a, b) = if q == 0 {
            let remainder = a % &b;
            (b, remainder)
        } else {
            (&a * p + &b * q, a * r + b * s)
        };
    }
    a
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;
    use crate::random;

    #[test]
    fn sums_and_products_are_those_of_big_rational_in_lowest_terms() {
        let mut generator = random::generator(1);
        let mut draw =
            |bits: u64| BigInt::from(random::below(&mut generator, &(BigUint::from(1u32) << bits)));
        for case in 0..1500 {
            let (long, short) = (case % 300, case % 71);
            let (shared, crossed) = (draw(case % 130) + 1, draw(case % 67) + 1);
            let a =
                BigRational::new((draw(long) - draw(short)) * &crossed, (draw(long) + 1) * &shared);
            let b = BigRational::new(draw(short), (draw(short) + 1) * shared * crossed);
            assert_eq!(sum(&a, &b).into_raw(), (&a + &b).into_raw());
            assert_eq!(sum(&a, &-&a).into_raw(), BigRational::zero().into_raw());
            assert_eq!(product(&a, &b).into_raw(), (a * b).into_raw());
        }
    }
}
