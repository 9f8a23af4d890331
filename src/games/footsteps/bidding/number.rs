//! The two kinds of number that chances and values come in.

use num_rational::BigRational;
use num_traits::{NumAssignRef, NumRef, Signed, ToPrimitive};

use super::fraction;

/// `f64` or `BigRational`.
pub(super) trait Number:
    Clone + PartialOrd + Signed + NumRef + NumAssignRef + Send + Sync + 'static
{
    const EXACT: bool;

    fn integer(value: i128) -> Self;

    fn from_exact(value: &BigRational) -> Self;

    /// `None` if this type is exact, since `value` has been rounded.
    fn from_rounded(value: f64) -> Option<Self>;

    /// The same as `+`, but quicker on long fractions; so too the next two.
    fn plus(&self, other: &Self) -> Self;

    fn times(&self, other: &Self) -> Self;

    fn over(&self, other: &Self) -> Self;

    /// A difference small enough to be rounding error: `size`, or 0 if this type is exact.
    fn tolerance(size: f64) -> Self {
        Self::from_rounded(size).unwrap_or_else(Self::zero)
    }
}

impl Number for f64 {
    const EXACT: bool = false;

    fn integer(value: i128) -> Self {
        value as f64
    }

    fn from_exact(value: &BigRational) -> Self {
        value.to_f64().unwrap_or(f64::NAN)
    }

    fn from_rounded(value: f64) -> Option<Self> {
        Some(value)
    }

    fn plus(&self, other: &Self) -> Self {
        self + other
    }

    fn times(&self, other: &Self) -> Self {
        self * other
    }

    fn over(&self, other: &Self) -> Self {
        self / other
    }
}

impl Number for BigRational {
    const EXACT: bool = true;

    fn integer(value: i128) -> Self {
        Self::from_integer(value.into())
    }

    fn from_exact(value: &BigRational) -> Self {
        value.clone()
    }

    fn from_rounded(_: f64) -> Option<Self> {
        None
    }

    fn plus(&self, other: &Self) -> Self {
        fraction::sum(self, other)
    }

    fn times(&self, other: &Self) -> Self {
        fraction::product(self, other)
    }

    fn over(&self, other: &Self) -> Self {
        fraction::product(self, &other.recip())
    }
}

/// The least of `values`, of which there is at least one.
pub(super) fn least<'a, N: Number>(values: impl IntoIterator<Item = &'a N>) -> &'a N {
    values.into_iter().reduce(|a, b| if b < a { b } else { a }).expect("there is a value")
}

/// The greatest of `values`, of which there is at least one.
pub(super) fn greatest<'a, N: Number>(values: impl IntoIterator<Item = &'a N>) -> &'a N {
    values.into_iter().reduce(|a, b| if b > a { b } else { a }).expect("there is a value")
}

/// Adds `factor` times each of `values` to `sums`.
#[inline]
pub(super) fn add_multiple<N: Number>(sums: &mut [N], factor: &N, values: &[N]) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum = sum.plus(&value.times(factor)));
}
