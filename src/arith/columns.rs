//! From a product's columns, known modulo the transform's primes, to its limbs.
//!
//! With M the product of the primes, a column is Σ y·M/p − k·M for small y and k. Each M/p is
//! written in three limbs of the product's base, so a column adds to three limbs, and a limb takes
//! only one division.
//!
//! # Why it is exact
//!
//! A column of a product of up to 2³⁰ limbs is below 2¹⁵⁸, and M is above 2¹⁷⁵. (A number of 10⁹
//! digits has under 2²⁶ limbs.) So Σ y/p lies within 2⁻¹⁷ of the integer k. In floating point that
//! sum has an error below 2⁻⁴⁵, which leaves no doubt about k. All the rest is in whole numbers.

use std::array::from_fn;

use num_bigint::BigInt;
use num_integer::Integer;

use super::field::Field;
use super::lanes::{Lanes, PORTABLE};
use super::transform::{MAX_LEVELS, PRIMES};
use super::vector::{LANES, Quad, Vector};
use super::word::{Binary, Denary, Radix, wide};
use crate::lazy::Lazy;

/// Adding this to a whole number leaves it in the low bits of a double.
const TWO_TO_52: f64 = (1u64 << 52) as f64;

/// The whole number that `sum` is within ¼ of, in any rounding mode.
#[inline(always)]
fn nearest(sum: f64) -> usize {
    /// From here on a double's low bits count quarters.
    const TWO_TO_50: f64 = (1u64 << 50) as f64;
    ((sum + (TWO_TO_50 + 0.5)).to_bits() - TWO_TO_50.to_bits()) as usize / 4
}

/// Two limbs, and what is above them, which may be negative.
type Limbs = (u64, u64, i64);

struct Multiples {
    /// M/p for each prime.
    of_others: [Limbs; LANES],
    /// −k·M. Each y is at most 3.5p, so k is at most 14.
    of_all: [Limbs; 15],
}

/// In the binary base, and in the decimal one.
static MULTIPLES: Lazy<[Multiples; 2]> = Lazy::new(|| {
    let all: BigInt = PRIMES.iter().product();
    [Binary::BASE, Denary::BASE].map(BigInt::from).map(|base| {
        let limbs = |number: BigInt| {
            let (above, low) = number.div_mod_floor(&base);
            let (top, middle) = above.div_mod_floor(&base);
            let word = |part| i128::try_from(part).expect("a limb is a word");
            (word(low) as u64, word(middle) as u64, word(top) as i64)
        };
        Multiples {
            of_others: PRIMES.map(|prime| limbs(&all / prime)),
            of_all: from_fn(|k| limbs(-&all * k)),
        }
    })
});

/// For a transform of each depth, what turns its output into y: the inverse of M/p times its length.
pub(super) static SCALES: Lazy<Vec<Quad>> = Lazy::new(|| {
    let field = Field::new(PORTABLE, |_| PRIMES);
    let other = |turn: usize| Quad(from_fn(|lane| PRIMES[(lane + turn) % LANES] as f64));
    let others = (1..LANES).fold(Quad::one(), |product, turn| field.mul(product, other(turn)));
    let half = field.invert(Quad::splat(2.0));
    let scales =
        std::iter::successors(Some(field.invert(others)), |&last| Some(field.mul(last, half)));
    scales.take(MAX_LEVELS as usize + 1).collect()
});

/// Adds to `limbs` the columns whose reduced y are in `quarters`, end to end.
pub(super) fn add<R: Radix, L: Lanes>(
    field: Field<L>,
    quarters: Vec<Vec<L::Vector>>,
    limbs: &mut [u64],
) {
    let Multiples { of_others, of_all } = &MULTIPLES[usize::from(R::BASE == Denary::BASE)];
    let size = quarters[0].len() * L::Vector::QUADS;
    field.lanes.enter(
        #[inline(always)]
        move || {
            // Adding this to a reduced residue makes it positive.
            let offset = field.add(field.primes, field.primes);
            let whole = |rounded: f64| rounded.to_bits() - TWO_TO_52.to_bits();
            // What earlier columns add to this limb, and to the next. The second may be negative,
            // but never outweighs the first: every y is at least p/2.
            let (mut waiting, mut later) = (0u128, 0i64);
            for (limbs, columns) in limbs.chunks_mut(size).zip(quarters) {
                for (limbs, &columns) in limbs.chunks_mut(L::Vector::QUADS).zip(&columns) {
                    let y = field.add(columns, offset);
                    let fractions = field.lanes.mul(y, field.reciprocals);
                    let y = field.add(y, L::Vector::splat(TWO_TO_52));
                    for quad in 0..L::Vector::QUADS {
                        let Some(limb) = limbs.get_mut(quad) else { break };
                        // A column is below M/2¹⁷, so Σ y/p is all but exactly k.
                        let [s, t, u, v] = fractions.quad(quad).0;
                        let (low, middle, mut top) = of_all[nearest(s + u + (t + v))];
                        let mut low = u128::from(low) + u128::from(*limb);
                        let mut middle = u128::from(middle).wrapping_add_signed(later.into());
                        for (y, multiple) in y.quad(quad).0.into_iter().zip(of_others) {
                            low += wide(whole(y), multiple.0);
                            middle = middle.wrapping_add(wide(whole(y), multiple.1));
                            top += whole(y) as i64 * multiple.2;
                        }
                        let carry;
                        (carry, *limb) = R::split(low + waiting);
                        (waiting, later) = (middle + u128::from(carry), top);
                    }
                }
            }
        },
    );
}
