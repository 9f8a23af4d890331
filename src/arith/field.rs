//! Exact arithmetic modulo several primes at once, one in each floating-point lane.
//!
//! A lane holds an integer, and a double is exact up to 2⁵³. Every prime p is below 2⁴⁴, and a
//! residue is *reduced* when its magnitude is at most 1.5p.
//!
//! # Why it is exact
//!
//! Rounding can change which multiple of p is taken away, but never the residue. The proofs assume
//! only that an inexact result becomes one of the two doubles beside it, so that its relative error
//! is below 2⁻⁵². That is true in all four rounding modes, and in any mixture of them. No number in
//! a calculation is subnormal, so flushing those to zero changes nothing either.
//!
//! - **Reduction.** Let |a| ≤ 2⁵⁰p, or a little more. Adding [`ROUNDER`] to a times the rounded 1/p
//!   gives a sum between 2⁵² and 2⁵³, where the doubles are the integers. Taking it away again
//!   leaves an integer q within 1 + 2⁻⁵²|a|/p of a/p. So a − qp is an integer of magnitude below
//!   p + 2⁻⁵²|a|, which one fused operation gives exactly.
//! - **Product.** Let |ab| ≤ 2⁵⁰p, and let h be ab rounded. One fused operation gives the integer
//!   ab − h exactly, and that is at most 2⁻⁵²|ab|. Adding it to the reduction of h gives ab − qp,
//!   of magnitude at most p + 2⁻⁵¹|ab|. That is reduced, and if both factors were reduced it is
//!   below 1.02p.
//! - **Sum of products.** A product of reduced factors is at most 2.25 · 2⁸⁸. Up to 64 of them go
//!   into a sum that starts at 3 · 2⁹⁶, and so stays between 2⁹⁷ and 2⁹⁸. Each step therefore
//!   rounds away an integer below 2⁴⁵, which a fused operation recovers exactly. For two such sums
//!   those add up to less than 2⁵². The sums themselves, without their starts, add up to less than
//!   2⁵³p, which [`COARSE_ROUNDER`] reduces to less than 6p in the same way as above. All the parts
//!   together are then below 2⁵³, so they add exactly, and are reduced once more.

use std::array::from_fn;

use super::lanes::Lanes;
use super::vector::{LANES, Quad, Vector};

/// Every prime is below 2 to this power.
pub(super) const PRIME_BITS: u32 = 44;
/// Adding this to a number of magnitude below 2⁵¹ rounds it to an integer.
const ROUNDER: f64 = (3u64 << 51) as f64;
/// Adding this to a number of magnitude below 2⁵³ rounds it to a multiple of 4.
const COARSE_ROUNDER: f64 = (3u64 << 53) as f64;
/// The largest integer that a reduced residue may be multiplied by.
pub(super) const MAX_FACTOR: u64 = 1 << 49;

/// The integers modulo the prime of each lane.
#[derive(Clone, Copy)]
pub(crate) struct Field<L: Lanes> {
    pub lanes: L,
    pub primes: L::Vector,
    pub reciprocals: L::Vector,
}

impl<L: Lanes> Field<L> {
    /// `primes` gives those of each quad.
    pub fn new(lanes: L, primes: impl Fn(usize) -> [u64; LANES]) -> Self {
        let each = |of: fn(f64) -> f64| {
            L::Vector::from_quads(|quad| Quad(primes(quad).map(|prime| of(prime as f64))))
        };
        Self { lanes, primes: each(|prime| prime), reciprocals: each(f64::recip) }
    }

    /// The sum, not reduced.
    #[inline(always)]
    pub fn add(self, a: L::Vector, b: L::Vector) -> L::Vector {
        self.lanes.add(a, b)
    }

    /// The difference, not reduced.
    #[inline(always)]
    pub fn sub(self, a: L::Vector, b: L::Vector) -> L::Vector {
        self.lanes.sub(a, b)
    }

    /// Reduces an integer of magnitude up to 2⁵⁰·p.
    #[inline(always)]
    pub fn reduce(self, a: L::Vector) -> L::Vector {
        self.remainder(a, ROUNDER)
    }

    /// `a` − qp, where q is `a`/p as adding `rounder` rounds it.
    #[inline(always)]
    fn remainder(self, a: L::Vector, rounder: f64) -> L::Vector {
        let rounder = L::Vector::splat(rounder);
        let quotient = self.sub(self.lanes.mul_add(a, self.reciprocals, rounder), rounder);
        self.lanes.neg_mul_add(quotient, self.primes, a)
    }

    /// The reduced residue of a word for each quad.
    #[inline(always)]
    pub fn residue(self, word: impl Fn(usize) -> u64) -> L::Vector {
        // Under the exponent of 2⁸⁴, a double's low bits count 2³² each; under that of 2⁵², one.
        let (high, low) =
            (L::Vector::splat((1u128 << 84) as f64), L::Vector::splat((1u64 << 52) as f64));
        let words = L::Vector::from_quads(|quad| Quad::splat(f64::from_bits(word(quad))));
        let high = self.reduce(self.sub(self.lanes.high_under(high, words), high));
        self.add(high, self.sub(self.lanes.low_under(low, words), low))
    }

    /// The reduced product, if |a·b| ≤ 2⁵⁰·p: one reduced factor and [`MAX_FACTOR`] will do.
    #[inline(always)]
    pub fn mul(self, a: L::Vector, b: L::Vector) -> L::Vector {
        let rounded = self.lanes.mul(a, b);
        self.sub(self.reduce(rounded), self.lanes.neg_mul_add(a, b, rounded))
    }

    /// The reduced sum of the products of `len` pairs of reduced factors.
    #[inline(always)]
    pub fn dot(self, len: usize, pair: impl Fn(usize) -> (L::Vector, L::Vector)) -> L::Vector {
        /// The most products whose high and low parts add up without rounding.
        const RUN: usize = 128;
        /// Keeps a running sum between 2⁹⁷ and 2⁹⁸, where doubles are the multiples of 2⁴⁵.
        const BIAS: f64 = (3u128 << 96) as f64;
        let (bias, mut total) = (L::Vector::splat(BIAS), L::Vector::splat(0.0));
        let mut next = 0;
        while next < len {
            let end = len.min(next + RUN);
            // Two sums, so that each need not wait for its last step.
            let (mut even, mut odd) = ((bias, total), (bias, L::Vector::splat(0.0)));
            while next + 1 < end {
                even = self.accumulate(even, pair(next));
                odd = self.accumulate(odd, pair(next + 1));
                next += 2;
            }
            if next < end {
                even = self.accumulate(even, pair(next));
                next += 1;
            }
            let high = self.add(self.sub(even.0, bias), self.sub(odd.0, bias));
            let high = self.remainder(high, COARSE_ROUNDER);
            total = self.reduce(self.add(high, self.add(even.1, odd.1)));
        }
        total
    }

    /// Adds a product to `high`, and what that rounds away to `low`.
    #[inline(always)]
    fn accumulate(
        self,
        (high, low): (L::Vector, L::Vector),
        (a, b): (L::Vector, L::Vector),
    ) -> (L::Vector, L::Vector) {
        let sum = self.lanes.mul_add(a, b, high);
        (sum, self.add(low, self.lanes.mul_add(a, b, self.sub(high, sum))))
    }

    /// `base`, which is reduced, to a power of each lane's own.
    #[inline(always)]
    pub fn pow(self, mut base: L::Vector, exponents: L::Vector) -> L::Vector {
        let mut power = L::Vector::one();
        for bit in 0..PRIME_BITS {
            power = self.mul(power, where_bit_is_set(base, &exponents, bit));
            base = self.mul(base, base);
        }
        power
    }

    /// The inverse of a reduced residue that is zero in no lane, by Fermat's little theorem.
    #[inline(always)]
    pub fn invert(self, a: L::Vector) -> L::Vector {
        self.pow(a, self.sub(self.primes, L::Vector::splat(2.0)))
    }

    /// Sets `inverses` to those of `numbers`, which are positive and below every prime, with three
    /// multiplications each.
    #[inline(always)]
    pub fn invert_all(self, numbers: &[f64], inverses: &mut [L::Vector]) {
        // Four running products, so that each need not wait for its last step.
        let mut chains = [L::Vector::one(); 4];
        for place in 0..numbers.len() {
            inverses[place] = chains[place % 4];
            chains[place % 4] = self.mul(chains[place % 4], L::Vector::splat(numbers[place]));
        }
        let [a, b, c, d] = chains;
        let (ab, cd) = (self.mul(a, b), self.mul(c, d));
        let all = self.invert(self.mul(ab, cd));
        let (ab, cd) = (self.mul(all, cd), self.mul(all, ab));
        chains = [self.mul(ab, b), self.mul(ab, a), self.mul(cd, d), self.mul(cd, c)];
        for place in (0..numbers.len()).rev() {
            inverses[place] = self.mul(inverses[place], chains[place % 4]);
            chains[place % 4] = self.mul(chains[place % 4], L::Vector::splat(numbers[place]));
        }
    }

    /// The least non-negative form of a reduced residue's `lane`, in the first quad.
    #[inline(always)]
    pub fn least(self, a: L::Vector, lane: usize) -> f64 {
        let (a, prime) = (a.quad(0).0[lane], self.primes.quad(0).0[lane]);
        let least = a + std::hint::select_unpredictable(a < 0.0, prime, 0.0);
        // Only a rounding mode other than to nearest leaves a residue of magnitude p or more.
        if (0.0..prime).contains(&least) { least } else { least.rem_euclid(prime) }
    }
}

/// `base` in the lanes whose exponent has that bit, and 1 in the others.
#[inline]
fn where_bit_is_set<V: Vector>(base: V, exponents: &V, bit: u32) -> V {
    V::from_quads(|quad| {
        let is_set = |lane: usize| exponents.quad(quad).0[lane] as i64 >> bit & 1 == 1;
        Quad(from_fn(|lane| if is_set(lane) { base.quad(quad).0[lane] } else { 1.0 }))
    })
}
