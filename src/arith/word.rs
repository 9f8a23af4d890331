//! Division by one word, and the two bases in which long numbers are held.

use crate::error::{Error, Result};

/// The prime, 2⁶⁴ − 59, modulo which large results are checked.
pub(super) const CHECK: Divisor = Divisor::new(u64::MAX - 58);

/// A non-zero word with its reciprocal, which turns division into multiplication
/// (Möller and Granlund, *Improved division by invariant integers*).
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Divisor {
    /// The divisor, shifted until its top bit is set.
    shifted: u64,
    shift: u32,
    reciprocal: u64,
}

impl Divisor {
    pub const fn new(divisor: u64) -> Self {
        let shift = divisor.leading_zeros();
        let shifted = divisor << shift;
        Self { shifted, shift, reciprocal: (u128::MAX / shifted as u128) as u64 }
    }

    /// The quotient, which must fit a word, and the remainder.
    #[inline(always)]
    pub fn div_rem(self, dividend: u128) -> (u64, u64) {
        let dividend = dividend << self.shift;
        let guess = wide(self.reciprocal, (dividend >> 64) as u64) + dividend;
        let mut quotient = ((guess >> 64) as u64).wrapping_add(1);
        let mut rest = (dividend as u64).wrapping_sub(quotient.wrapping_mul(self.shifted));
        let over = rest > guess as u64;
        quotient = quotient.wrapping_sub(u64::from(over));
        rest = std::hint::select_unpredictable(over, rest.wrapping_add(self.shifted), rest);
        if rest >= self.shifted {
            seldom();
            quotient += 1;
            rest -= self.shifted;
        }
        (quotient, rest >> self.shift)
    }

    /// The product of a residue and any word.
    #[inline]
    pub fn mul(self, residue: u64, word: u64) -> u64 {
        self.div_rem(wide(residue, word)).1
    }

    pub fn pow(self, base: u64, exponent: u128) -> u64 {
        (0..u128::BITS - exponent.leading_zeros()).rev().fold(self.div_rem(1).1, |power, bit| {
            let square = self.mul(power, power);
            if exponent >> bit & 1 == 1 { self.mul(square, base) } else { square }
        })
    }

    /// The residue of a long number, given from its lowest limb up.
    pub fn rem<R: Radix>(self, limbs: impl DoubleEndedIterator<Item = u64>) -> u64 {
        limbs.rev().fold(0, |rest, limb| self.div_rem(R::join(rest, limb)).1)
    }
}

/// Marks a branch as unlikely, so that it stays a branch.
#[cold]
#[inline]
fn seldom() {}

pub(crate) fn check_modulus(modulus: Option<u64>) -> Result<()> {
    match modulus {
        Some(0) => Err(Error::invalid("the modulus must be at least 1")),
        _ => Ok(()),
    }
}

/// `number` modulo `modulus`, which is not 0.
pub(crate) fn residue(number: &num_bigint::BigUint, modulus: u64) -> u64 {
    Divisor::new(modulus).rem::<Binary>(number.iter_u64_digits())
}

#[inline(always)]
pub(super) fn wide(a: u64, b: u64) -> u128 {
    u128::from(a) * u128::from(b)
}

/// The base of a long number's limbs.
pub(crate) trait Radix {
    const BASE: u128;

    /// The carry, which must fit a word, and the lowest limb.
    fn split(value: u128) -> (u64, u64);

    #[inline(always)]
    fn join(high: u64, low: u64) -> u128 {
        u128::from(high) * Self::BASE + u128::from(low)
    }
}

/// Base 2⁶⁴.
pub(crate) struct Binary;

impl Radix for Binary {
    const BASE: u128 = 1 << 64;

    #[inline(always)]
    fn split(value: u128) -> (u64, u64) {
        ((value >> 64) as u64, value as u64)
    }
}

/// Base 10¹⁹.
pub(crate) struct Denary;

impl Radix for Denary {
    const BASE: u128 = 10u128.pow(19);

    #[inline(always)]
    fn split(value: u128) -> (u64, u64) {
        const { Divisor::new(Self::BASE as u64) }.div_rem(value)
    }
}

/// The carry and the limb of a column that adds up to `high` * 2⁶⁴ + `low`.
#[inline(always)]
pub(super) fn split_column<R: Radix>(high: u128, low: u64) -> (u128, u64) {
    let (upper, rest) = R::split(high);
    let (lower, limb) = R::split(Binary::join(rest, low));
    (Binary::join(upper, lower), limb)
}

/// Sets `limbs` to `limbs * factor + carry`, for a factor of at most 2⁶⁴.
#[inline]
pub(super) fn mul_add<R: Radix>(limbs: &mut Vec<u64>, factor: u128, mut carry: u64) {
    for limb in limbs.iter_mut() {
        (carry, *limb) = R::split(u128::from(*limb) * factor + u128::from(carry));
    }
    while carry != 0 {
        let limb;
        (carry, limb) = R::split(carry.into());
        limbs.push(limb);
    }
}

/// Multiplies `factor` into the last of `words` if it fits there, or else appends it.
#[inline]
pub(super) fn pack(words: &mut Vec<u64>, factor: u64) {
    match words.last_mut() {
        Some(last) if last.checked_mul(factor).is_some() => *last *= factor,
        _ => words.push(factor),
    }
}

/// Drops leading zeros.
pub(super) fn trim(limbs: &mut Vec<u64>) {
    limbs.truncate(limbs.iter().rposition(|&limb| limb != 0).map_or(0, |top| top + 1));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reciprocal_division_agrees_with_plain_division() {
        let edges = [1, 2, 3, 10, 1 << 32, (1 << 63) - 1, 1 << 63, 10u64.pow(19), u64::MAX];
        let scattered = (1..60).map(|i: u64| i.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (i % 40));
        let words: Vec<u64> = scattered.chain(edges).collect();
        for &divisor in &words {
            for &quotient in &words {
                for rest in [0, divisor / 2, divisor - 1] {
                    let dividend = wide(quotient, divisor) + u128::from(rest);
                    assert_eq!(Divisor::new(divisor).div_rem(dividend), (quotient, rest));
                }
            }
        }
    }
}
