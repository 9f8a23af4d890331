//! Tailless vectors: one player's bids in a game of FootSteps.
//!
//! A tailless vector has n non-negative entries, a sum from 1 to K, and only zeros after a zero.
//! The partial sums of its j non-zero entries are a subset of 1..=K, so there are C(K, j) of those.
//!
//! ```
//! use playcount::numbers::tailless::Vectors;
//!
//! let all: Vec<_> = Vectors::new(2, 3).list()?.map(|vector| vector.to_string()).collect();
//! assert_eq!(all, ["1,0", "2,0", "3,0", "1,1", "1,2", "2,1"]);
//! # Ok::<(), playcount::Error>(())
//! ```

mod vector;
mod vectors;

use memoize::memoize;
use num_bigint::BigUint;
use num_rational::BigRational;
use num_traits::{One, Zero};

pub use vector::{BitWord, Vector};
pub use vectors::Vectors;

use super::binomial;
use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::recursion::{self, Size};

/// ν(k, j) = C(k−1, j−1), the vectors with sum k and j non-zero entries, where ν(0, 0) = 1.
///
/// # Errors
/// If the result is past the limit on digits or memory.
///
/// ```
/// // 1,3 and 2,2 and 3,1
/// assert_eq!(playcount::numbers::tailless::nu(4, 2)?, 3u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn nu(k: u64, j: u64) -> Result<BigUint> {
    if k == 0 || j == 0 { Ok(u32::from(k == j).into()) } else { binomial(k - 1, j - 1) }
}

/// [`nu`] by its recursion ν(k, j) = ν(k−1, j−1) + ν(k−1, j), which keeps up to k·j numbers.
///
/// # Errors
/// If k is more than 1,000.
pub fn nu_by_recursion(k: u64, j: u64) -> Result<BigUint> {
    let size = Size { unit: "as the sum", asked: k.into(), limit: 1000 };
    let fill = || (0..k).for_each(|k| (0..=j.min(k)).for_each(|j| drop(recursive_nu(k, j))));
    recursion::run(size, memoized_flush_recursive_nu, fill, || recursive_nu(k, j))
}

#[memoize]
fn recursive_nu(k: u64, j: u64) -> BigUint {
    if j == 0 || j > k {
        return u32::from(k == j).into();
    }
    recursive_nu(k - 1, j - 1) + recursive_nu(k - 1, j)
}

/// The vectors of `len` entries with a sum of at most K = `max_sum`: Σ C(K, j) over j from 1 to
/// `len`, which is 2^K − 1 once `len` ≥ K.
///
/// It takes one pass over the result for each of min(`len`, K − `len`) terms.
///
/// # Errors
/// If the result is past the limit on digits or memory, or would take over 10¹⁰ steps.
pub fn total(len: u64, max_sum: u64) -> Result<BigUint> {
    let longer = max_sum.saturating_sub(len);
    let terms = len.min(longer);
    check_passes(terms as f64, terms, max_sum)?;
    if len <= longer {
        return Ok(binomials(max_sum).skip(1).take(terms as usize).sum());
    }
    Ok(power_of_two(max_sum)? - 1u32 - binomials(max_sum).take(terms as usize).sum::<BigUint>())
}

/// N₃ = 2^K − 1 − K − K(K−1)/2: the vectors of K or more entries, with a sum of at most
/// K = `max_sum`, that have at least three non-zero entries. A FootSteps win takes three bids.
///
/// # Errors
/// If the result is past the limit on digits or memory.
pub fn n3(max_sum: u64) -> Result<BigUint> {
    Ok(power_of_two(max_sum)? - 1u32 - total(2, max_sum)?)
}

/// The exact mean number of non-zero entries of the vectors that [`n3`] counts. It is near K/2.
///
/// # Errors
/// If `max_sum` is below 3, or the result is past the limit on digits or memory.
pub fn mean_entries(max_sum: u64) -> Result<BigRational> {
    // Σ j C(K,j) = K 2^(K−1), of which j = 1 and j = 2 give K².
    mean(max_sum, |k| power_of_two(k - 1).map(|half| (half - k) * k))
}

/// The exact mean sum of the vectors that [`n3`] counts. It is near K − 1.
///
/// # Errors
/// If `max_sum` is below 3, or the result is past the limit on digits or memory.
pub fn mean_sum(max_sum: u64) -> Result<BigRational> {
    // 2^(s−1) vectors have sum s, and s of them have one or two non-zero entries.
    mean(max_sum, |k| {
        let all = power_of_two(k)? * (k - 1) + 1u32;
        Ok(all - BigUint::from(k) * (k + 1) * (2 * k + 1) / 6u32)
    })
}

fn mean(max_sum: u64, sum: impl FnOnce(u64) -> Result<BigUint>) -> Result<BigRational> {
    if max_sum < 3 {
        return Err(Error::invalid(format_args!(
            "no vector with a sum of at most {max_sum} has three non-zero entries; use 3 or more"
        )));
    }
    let (sum, count) = (sum(max_sum)?, n3(max_sum)?);
    // Euclid's remainders are short after two steps here; the binary method would take K steps.
    let (mut common, mut rest) = (count.clone(), &sum % &count);
    while !rest.is_zero() {
        (rest, common) = (common % &rest, rest);
    }
    Ok(BigRational::new_raw((sum / &common).into(), (count / common).into()))
}

fn power_of_two(exponent: u64) -> Result<BigUint> {
    Budget::new().check_result_bits(exponent as f64, "the number of vectors")?;
    Ok(BigUint::one() << exponent)
}

/// C(n, 0), C(n, 1) and so on up to C(n, n).
fn binomials(n: u64) -> impl Iterator<Item = BigUint> {
    (0..=n).scan(BigUint::one(), move |value, j| {
        if j > 0 {
            *value = &*value * (n - j + 1) / j;
        }
        Some(value.clone())
    })
}

/// Refuses too many passes over numbers as long as the count of vectors of `len` entries. This
/// work takes no budget and so cannot be cancelled, which is why its limit is low.
fn check_passes(passes: f64, len: u64, max_sum: u64) -> Result<()> {
    const MAX_STEPS: f64 = 1e10;
    let (len, max_sum) = (len.max(1) as f64, max_sum as f64);
    let bits = max_sum.min(len * ((max_sum / len).max(1.0).log2() + 1.5));
    let steps = passes * (bits / 64.0 + 1.0);
    if steps > MAX_STEPS {
        return Err(Error::too_large(format_args!(
            "these vectors would take about {steps:.1e} steps, past the limit of {MAX_STEPS:.0e}"
        )));
    }
    Ok(())
}
