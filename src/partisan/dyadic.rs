//! Fractions whose denominator is a power of two: the numbers that finite games can equal.
//!
//! `BigRational` would take a greatest common divisor at each step, and it compares and hashes by a
//! recursion as deep as the number is long.

use std::cmp::Ordering;
use std::fmt;
use std::ops::{Add, Bound, Neg, RangeBounds, Sub};

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::{One, Signed, ToPrimitive};

use crate::position::Side;

/// `numerator / 2^exponent`, in lowest terms.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Dyadic {
    numerator: BigInt,
    exponent: u64,
}

impl Dyadic {
    pub fn new(numerator: impl Into<BigInt>, exponent: u64) -> Self {
        let numerator = numerator.into();
        let twos = numerator.trailing_zeros().map_or(exponent, |zeros| zeros.min(exponent));
        Self { numerator: numerator >> twos, exponent: exponent - twos }
    }

    /// `None` unless `denominator` is a power of two.
    pub fn of_fraction(numerator: BigInt, denominator: &BigUint) -> Option<Self> {
        (denominator.count_ones() == 1).then(|| Self::new(numerator, denominator.bits() - 1))
    }

    pub fn to_rational(&self) -> BigRational {
        BigRational::new_raw(self.numerator.clone(), BigInt::one() << self.exponent)
    }

    pub fn is_integer(&self) -> bool {
        self.exponent == 0
    }

    pub fn heap_bytes(&self) -> u64 {
        self.numerator.bits() / 8 + 32
    }

    pub fn half(&self) -> Self {
        Self::new(self.numerator.clone(), self.exponent + 1)
    }

    /// This number times 2^`exponent`, rounded down.
    fn scaled(&self, exponent: u64) -> BigInt {
        match exponent.checked_sub(self.exponent) {
            Some(more) => &self.numerator << more,
            None => &self.numerator >> (self.exponent - exponent),
        }
    }

    /// A word that never falls as the number rises. So where two differ, they give the numbers' order.
    pub fn sort_key(&self) -> i64 {
        let far = if self.numerator.is_negative() { i64::MIN } else { i64::MAX };
        self.scaled(24).to_i64().unwrap_or(far)
    }

    /// −1/2^k for a denominator of 2^k. It is also what a move in the canonical form gains.
    pub fn temperature(&self) -> Self {
        Self::new(-1, self.exponent)
    }

    /// The one option of the canonical form, if `side` has any.
    pub fn option(&self, side: Side) -> Option<Self> {
        if side == Side::Right {
            return (-self).option(Side::Left).map(|option| -&option);
        }
        (!self.is_integer() || self.numerator.is_positive()).then(|| self + &self.temperature())
    }

    pub fn birthday(&self) -> BigUint {
        let whole = self.numerator.magnitude() >> self.exponent;
        if self.is_integer() { whole } else { whole + self.exponent + 1u32 }
    }

    /// The number with the earliest birthday between two bounds, if there is any between them.
    pub fn simplest(low: Bound<&Self>, high: Bound<&Self>) -> Option<Self> {
        let zero = Self::default();
        if (low, high).contains(&zero) {
            return Some(zero);
        }
        let start = match low {
            Bound::Included(start) | Bound::Excluded(start) if *start >= zero => start,
            _ => {
                let [low, high] = [high, low].map(|bound| bound.map(Neg::neg));
                return Self::simplest(low.as_ref(), high.as_ref()).map(|number| -&number);
            }
        };
        // The least multiple of 1/2^exponent that is in the range.
        let least = |exponent: u64| {
            let floor = start.scaled(exponent);
            let nearest = [floor.clone(), floor + 1].map(|it| Self::new(it, exponent));
            nearest.into_iter().find(|number| (low, high).contains(number))
        };
        let (Bound::Included(end) | Bound::Excluded(end)) = high else { return least(0) };
        // A bisection for the least exponent that has one.
        let (mut first, mut last) = (0, start.exponent.max(end.exponent) + 1);
        while first < last {
            let middle = first.midpoint(last);
            (first, last) =
                if least(middle).is_some() { (first, middle) } else { (middle + 1, last) };
        }
        least(first)
    }
}

impl Ord for Dyadic {
    fn cmp(&self, other: &Self) -> Ordering {
        match self.exponent.cmp(&other.exponent) {
            Ordering::Less => self.scaled(other.exponent).cmp(&other.numerator),
            Ordering::Equal => self.numerator.cmp(&other.numerator),
            Ordering::Greater => self.numerator.cmp(&other.scaled(self.exponent)),
        }
    }
}

impl PartialOrd for Dyadic {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Add for &Dyadic {
    type Output = Dyadic;

    fn add(self, other: Self) -> Dyadic {
        let exponent = self.exponent.max(other.exponent);
        Dyadic::new(self.scaled(exponent) + other.scaled(exponent), exponent)
    }
}

impl Sub for &Dyadic {
    type Output = Dyadic;

    fn sub(self, other: Self) -> Dyadic {
        self + &-other
    }
}

impl Neg for &Dyadic {
    type Output = Dyadic;

    fn neg(self) -> Dyadic {
        Dyadic { numerator: -&self.numerator, exponent: self.exponent }
    }
}

impl fmt::Display for Dyadic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.to_rational())
    }
}
