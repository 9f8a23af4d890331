//! Multiplication of long numbers, in a binary or a decimal base.

use num_bigint::BigUint;

use super::word::{Binary, Radix, mul_add, trim, wide};
use crate::budget::Budget;
use crate::error::Result;

pub(crate) fn mul(a: &BigUint, b: &BigUint) -> BigUint {
    a * b
}

/// The product of `words`, by a balanced tree on all cores.
pub(super) fn product_of_words(words: &[u64], budget: &Budget) -> Result<BigUint> {
    /// Up to this many words are multiplied in one at a time (bench `arithmetic/closed_form`).
    const LEAF: usize = 32;
    /// Halves of this many words are worth another thread (the same bench).
    const PARALLEL: usize = 1024;
    if let [word] = words {
        return Ok((*word).into());
    }
    if words.len() <= LEAF {
        let mut limbs = Vec::with_capacity(words.len() + 1);
        limbs.push(1);
        words.iter().for_each(|&word| mul_add::<Binary>(&mut limbs, word.into(), 0));
        return Ok(from_limbs(&limbs));
    }
    let (left, right) = words.split_at(words.len() / 2);
    let half = |words| product_of_words(words, budget);
    let (left, right) = join_if(left.len() >= PARALLEL, || half(left), || half(right));
    budget.check_cancelled()?;
    Ok(mul(&left?, &right?))
}

/// Runs both closures, side by side if `parallel`.
pub(super) fn join_if<A: Send, B: Send>(
    parallel: bool,
    a: impl FnOnce() -> A + Send,
    b: impl FnOnce() -> B + Send,
) -> (A, B) {
    if parallel { rayon::join(a, b) } else { (a(), b()) }
}

pub(super) fn from_limbs(limbs: &[u64]) -> BigUint {
    if cfg!(target_endian = "little") {
        BigUint::from_slice(bytemuck::cast_slice(limbs))
    } else {
        BigUint::new(limbs.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect())
    }
}

/// `a * b + addend`, where the addend is no longer than `b`.
pub(super) fn mul_add_limbs<R: Radix>(a: &[u64], b: &[u64], addend: &[u64]) -> Vec<u64> {
    let mut limbs = addend.to_vec();
    limbs.resize(a.len() + b.len(), 0);
    let mut carry = 0u128;
    for (column, limb) in limbs.iter_mut().enumerate() {
        let (mut low, mut high) = (carry + u128::from(*limb), 0);
        let first = (column + 1).saturating_sub(b.len());
        for (&x, &y) in a[first..].iter().zip(b[..column + 1 - first].iter().rev()) {
            let overflow;
            (low, overflow) = low.overflowing_add(wide(x, y));
            high += u64::from(overflow);
        }
        (carry, *limb) = split_column::<R>((u128::from(high) << 64) | low >> 64, low as u64);
    }
    trim(&mut limbs);
    limbs
}

/// The carry and the limb of a column that adds up to `high` * 2⁶⁴ + `low`.
#[inline(always)]
pub(super) fn split_column<R: Radix>(high: u128, low: u64) -> (u128, u64) {
    let (upper, rest) = R::split(high);
    let (lower, limb) = R::split(Binary::join(rest, low));
    (Binary::join(upper, lower), limb)
}
