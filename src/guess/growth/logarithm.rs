//! Natural logarithms of long numbers.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, ToPrimitive, Zero};

use crate::lazy::Lazy;

/// Logarithms are whole multiples of 2 to minus this, since the differences cancel most of them.
pub(super) const PRECISION: u64 = 320;

static LN_2: Lazy<BigInt> = Lazy::new(|| ln_near_one(&(BigInt::from(2) << PRECISION)));

/// To the precision of a double.
pub(super) fn rough_ln(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(64);
    (number >> dropped).to_f64().unwrap_or(1.0).ln() + dropped as f64 * std::f64::consts::LN_2
}

pub(super) fn ln(number: &BigUint) -> BigInt {
    let power = number.bits() - 1;
    let scaled = (number << PRECISION) >> power;
    ln_near_one(&scaled.into()) + &*LN_2 * power
}

/// ln x = 2·artanh((x − 1)/(x + 1)), for x from 1 to 2.
fn ln_near_one(x: &BigInt) -> BigInt {
    let one = BigInt::one() << PRECISION;
    let mut power = ((x - &one) << PRECISION) / (x + one);
    let square = (&power * &power) >> PRECISION;
    let (mut sum, mut odd) = (BigInt::ZERO, 1u32);
    while !power.is_zero() {
        sum += &power / odd;
        (power, odd) = ((power * &square) >> PRECISION, odd + 2);
    }
    sum << 1
}
