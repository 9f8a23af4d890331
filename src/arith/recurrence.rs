//! One step of a linear recurrence.

use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::Zero;

/// Σ `coefficients[i]`·a(n − i), where `terms` ends at a(n). It is zero where a recurrence holds.
pub(crate) fn convolution(coefficients: &[BigInt], terms: &[BigInt]) -> BigInt {
    coefficients.iter().zip(terms.iter().rev()).map(|(c, term)| c * term).sum()
}

/// `None` if the divisor is 0, or the quotient is a fraction.
pub(crate) fn exact_quotient(dividend: &BigInt, divisor: &BigInt) -> Option<BigInt> {
    let (quotient, left) = (!divisor.is_zero()).then(|| dividend.div_rem(divisor))?;
    left.is_zero().then_some(quotient)
}

/// The a(n) with Σ `coefficients[i]`·a(n − i) = 0, where `earlier` ends at a(n − 1). `None` if that
/// leaves it open or makes it a fraction.
pub(crate) fn next_term(coefficients: &[BigInt], earlier: &[BigInt]) -> Option<BigInt> {
    let (leading, rest) = coefficients.split_first()?;
    exact_quotient(&-convolution(rest, earlier), leading)
}
