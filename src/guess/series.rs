//! Products of power series: modulo a prime, and exactly.

use num_bigint::{BigInt, BigUint};
use num_traits::{One, Signed};

use super::prime::Prime;
use crate::arith::mul;
use crate::budget::Budget;
use crate::error::Result;

/// The series 1, to `len` terms.
pub(super) fn one(len: usize) -> Vec<u64> {
    (0..len).map(|power| u64::from(power == 0)).collect()
}

/// The product, to as many terms as `series` has.
pub(super) fn product(prime: Prime, factor: &[u64], series: &[u64]) -> Vec<u64> {
    let mut product = vec![0; series.len()];
    for (power, &c) in factor.iter().enumerate().take(series.len()).filter(|(_, c)| **c != 0) {
        prime.add_multiple(&mut product[power..], series, c);
    }
    product
}

/// The product, to as many terms as `left` has. Each series is packed into one number, with room
/// for every coefficient of the product (Kronecker's substitution).
pub(super) fn exact_product(
    left: &[BigInt],
    right: &[BigInt],
    budget: &Budget,
) -> Result<Vec<BigInt>> {
    let widest = |series: &[BigInt]| series.iter().map(BigInt::bits).max().unwrap_or(0);
    let bits = widest(left) + widest(right) + u64::from(left.len().ilog2()) + 2;
    let words = bits.div_ceil(32) as usize;
    budget.check_result_bits(64.0 * words as f64 * left.len() as f64, "checking the equation")?;
    budget.check_cancelled()?;
    let pack = |series: &[BigInt]| {
        let mut sides = [vec![0; words * series.len()], vec![0; words * series.len()]];
        for (power, c) in series.iter().enumerate() {
            let slot = &mut sides[usize::from(c.is_negative())][power * words..];
            slot.iter_mut().zip(c.iter_u32_digits()).for_each(|(word, digit)| *word = digit);
        }
        let [positive, negative] = sides.map(|side| BigInt::from(BigUint::new(side)));
        positive - negative
    };
    let (a, b) = (pack(left), pack(right));
    let mut digits = mul(a.magnitude(), b.magnitude()).to_u32_digits();
    digits.resize(words * left.len(), 0);
    let (base, mut borrowed) = (BigInt::one() << (32 * words), false);
    let unpack = |slot: &[u32]| {
        let mut c = BigInt::from(BigUint::from_slice(slot)) + u32::from(borrowed);
        borrowed = c.bits() >= 32 * words as u64;
        if borrowed {
            c -= &base;
        }
        if a.is_negative() == b.is_negative() { c } else { -c }
    };
    Ok(digits.chunks(words).map(unpack).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packed_products_have_room_for_the_largest_coefficients() {
        for (bits, len) in (1..40).flat_map(|bits| [1, 3, 15].map(|len| (bits, len))) {
            let most: BigInt = (BigInt::one() << bits) - 1;
            let [left, right] = [vec![most.clone(); len], vec![-&most - (bits % 2); len]];
            let expected = (1..=len).map(|pairs| &left[0] * &right[0] * pairs).collect();
            assert_eq!(exact_product(&left, &right, &Budget::new()), Ok(expected));
        }
    }
}
