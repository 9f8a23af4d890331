//! Polynomial products by a number-theoretic transform, modulo four primes at once.
//!
//! Block j, at any depth, is a polynomial modulo xⁿ − r(j)². Its halves, blocks 2j and 2j + 1, are
//! that polynomial modulo x^(n/2) − r(j) and x^(n/2) + r(j). The root r(j) is the product, over the
//! bits b set in j, of a fixed root of unity of order 2^(b+2).
//!
//! A vector of two quads holds two neighbouring coefficients, which go through every level alike
//! but the last.
//!
//! # Why it is exact
//!
//! [`Field::mul`] needs |ab| ≤ 2⁵⁰p. Every root is a product of reduced residues, and so is below
//! 1.02p, which allows entries up to 62p. Entries start at no more than 3p, and gain at most 1.5p
//! at each of at most 30 levels, so they stay within 48p. On the way back every second level
//! reduces the sums, so that a block ends at no more than 6p.

use rayon::prelude::*;

use super::field::Field;
use super::lanes::{Lanes, PORTABLE};
use super::vector::{LANES, Quad, Vector};
use crate::lazy::Lazy;

/// The longest transform has 2 to this power points.
pub(super) const MAX_LEVELS: u32 = 30;
/// The four largest primes below 2⁴⁴ that have roots of unity of order 2³⁰.
pub(super) const PRIMES: [u64; LANES] =
    [(16359 << 30) + 1, (16357 << 30) + 1, (16347 << 30) + 1, (16339 << 30) + 1];
/// A quadratic non-residue of each prime.
const NON_RESIDUES: Quad = Quad([5.0, 3.0, 7.0, 3.0]);
/// Two blocks of this many coefficients fit the first-level cache.
const LEAF: usize = 512;
/// Blocks of this many are worth sharing among threads: an estimate, not swept.
const PARALLEL: usize = 1 << 14;

/// The roots r(j), by the three base-1024 digits of j.
pub(super) struct Roots([Vec<Quad>; 3]);

/// The roots, and their inverses.
pub(super) static ROOTS: Lazy<[Roots; 2]> = Lazy::new(|| {
    let field = Field::new(PORTABLE, |_| PRIMES);
    let root = field.pow(NON_RESIDUES, Quad(PRIMES.map(|prime| (prime >> MAX_LEVELS) as f64)));
    [root, field.invert(root)].map(|root| {
        let mut tables = [(); 3].map(|()| vec![Quad::one()]);
        for bit in 0..MAX_LEVELS - 1 {
            let factor = field.pow(root, Quad::splat(f64::from(1 << (MAX_LEVELS - 2 - bit))));
            let table = &mut tables[bit as usize / 10];
            for place in 0..table.len() {
                table.push(field.mul(table[place], factor));
            }
        }
        Roots(tables)
    })
});

impl Roots {
    /// r(1), a square root of −1.
    pub fn quarter_turn(&self) -> Quad {
        self.0[0][1]
    }

    #[inline(always)]
    fn get<L: Lanes>(&self, field: Field<L>, j: usize) -> L::Vector {
        let digit = |place: usize| L::Vector::repeat(self.0[place][(j >> (10 * place)) % 1024]);
        field.mul(digit(0), field.mul(digit(1), digit(2)))
    }
}

/// The second factor of a product.
pub(super) enum Other<'a, V> {
    Same,
    Coefficients(&'a mut [V]),
    /// What [`evaluate`] left.
    Values(&'a [V]),
}

impl<'a, V> Other<'a, V> {
    /// Takes off the first `len` entries.
    fn take(&mut self, len: usize) -> Self {
        const SHORT: &str = "both factors have one length";
        match self {
            Self::Same => Self::Same,
            Self::Coefficients(b) => Self::Coefficients(b.split_off_mut(..len).expect(SHORT)),
            Self::Values(b) => Self::Values(b.split_off(..len).expect(SHORT)),
        }
    }
}

/// Sets block `j` of `a` to its product with that of `b`, times its length.
pub(super) fn convolve<L: Lanes>(
    field: Field<L>,
    a: &mut [L::Vector],
    mut b: Other<'_, L::Vector>,
    j: usize,
) {
    let len = a.len();
    if len * L::Vector::QUADS <= LEAF {
        return convolve_leaf(field, a, b, j);
    }
    pass::<L, true>(field, a, len, j);
    if let Other::Coefficients(b) = &mut b {
        pass::<L, true>(field, b, len, j);
    }
    let quarters = a.chunks_mut(len / 4).zip(4 * j..).map(|(a, j)| (a, b.take(len / 4), j));
    if len * L::Vector::QUADS >= PARALLEL {
        quarters.collect::<Vec<_>>().into_par_iter().for_each(|(a, b, j)| convolve(field, a, b, j));
    } else {
        quarters.for_each(|(a, b, j)| convolve(field, a, b, j));
    }
    pass::<L, false>(field, a, len, j);
}

/// Takes block `j` down to blocks of one vector.
pub(super) fn evaluate<L: Lanes>(field: Field<L>, block: &mut [L::Vector], j: usize) {
    let len = block.len();
    if len * L::Vector::QUADS > LEAF {
        pass::<L, true>(field, block, len, j);
        return block
            .chunks_mut(len / 4)
            .zip(4 * j..)
            .for_each(|(part, j)| evaluate(field, part, j));
    }
    if len.ilog2() % 2 == 1 {
        halve::<L, true>(field, block, j);
    }
    pass_sizes(len).rev().for_each(|size| pass::<L, true>(field, block, size, j * (len / size)));
}

fn pass_sizes(len: usize) -> impl DoubleEndedIterator<Item = usize> {
    (0..len.ilog2() / 2).map(|passes| 4 << (2 * passes))
}

fn convolve_leaf<L: Lanes>(
    field: Field<L>,
    a: &mut [L::Vector],
    b: Other<'_, L::Vector>,
    j: usize,
) {
    let len = a.len();
    evaluate(field, a, j);
    let b = match b {
        Other::Same => None,
        Other::Coefficients(b) => {
            evaluate(field, b, j);
            Some(&*b)
        }
        Other::Values(b) => Some(b),
    };
    multiply_points(field, a, b, j * len);
    pass_sizes(len).for_each(|size| pass::<L, false>(field, a, size, j * (len / size)));
    if len.ilog2() % 2 == 1 {
        halve::<L, false>(field, a, j);
    }
}

/// Multiplies blocks of one vector each, numbered from `first`, which is a multiple of their count.
fn multiply_points<L: Lanes>(
    field: Field<L>,
    a: &mut [L::Vector],
    b: Option<&[L::Vector]>,
    first: usize,
) {
    let [roots, inverses] = &*ROOTS;
    field.lanes.enter(
        #[inline(always)]
        move || {
            if L::Vector::QUADS == 1 {
                for place in 0..a.len() {
                    let other = if let Some(b) = b { b[place] } else { a[place] };
                    a[place] = field.mul(field.reduce(a[place]), other);
                }
                return;
            }
            // One level is left. Two blocks at a time trade halves, so that it too fills the lanes.
            let (outer, outer_inverse) = (roots.get(field, first), inverses.get(field, first));
            for place in (0..a.len()).step_by(2) {
                let steps = |roots: &Roots| L::Vector::from_quads(|quad| roots.0[0][place + quad]);
                let root = field.mul(outer, steps(roots));
                let (low, high) = trade_halves([a[place], a[place + 1]]);
                let (low, high) = butterfly::<L, true>(field, low, high, root);
                let (other_low, other_high) = if let Some(b) = b {
                    let (low, high) = trade_halves([b[place], b[place + 1]]);
                    butterfly::<L, true>(field, low, high, root)
                } else {
                    (low, high)
                };
                let low = field.mul(field.reduce(low), other_low);
                let high = field.mul(field.reduce(high), other_high);
                let inverse = field.mul(outer_inverse, steps(inverses));
                let (low, high) = butterfly::<L, false>(field, low, high, inverse);
                (a[place], a[place + 1]) = trade_halves([low, high]);
            }
        },
    );
}

/// The first quads of both vectors, and their second quads.
#[inline(always)]
fn trade_halves<V: Vector>(both: [V; 2]) -> (V, V) {
    (V::from_quads(|side| both[side].quad(0)), V::from_quads(|side| both[side].quad(1)))
}

/// Splits a block in two if `FORWARD`, or else undoes that, but for a factor of 2.
#[inline(always)]
fn butterfly<L: Lanes, const FORWARD: bool>(
    field: Field<L>,
    low: L::Vector,
    high: L::Vector,
    root: L::Vector,
) -> (L::Vector, L::Vector) {
    if FORWARD {
        let turned = field.mul(high, root);
        (field.add(low, turned), field.sub(low, turned))
    } else {
        (field.add(low, high), field.mul(field.sub(low, high), root))
    }
}

/// One level of the transform on block `j`.
fn halve<L: Lanes, const FORWARD: bool>(field: Field<L>, block: &mut [L::Vector], j: usize) {
    let roots = &ROOTS[usize::from(!FORWARD)];
    field.lanes.enter(
        #[inline(always)]
        move || {
            let root = roots.get(field, j);
            let (lows, highs) = block.split_at_mut(block.len() / 2);
            for (low, high) in lows.iter_mut().zip(highs) {
                (*low, *high) = butterfly::<L, FORWARD>(field, *low, *high, root);
            }
        },
    );
}

/// Two levels of the transform on neighbouring blocks of `size`, numbered from `first`, which is a
/// multiple of their count.
fn pass<L: Lanes, const FORWARD: bool>(
    field: Field<L>,
    blocks: &mut [L::Vector],
    size: usize,
    first: usize,
) {
    let roots = &ROOTS[usize::from(!FORWARD)];
    field.lanes.enter(
        #[inline(always)]
        move || {
            let (outer, inner) = (roots.get(field, first), roots.get(field, 2 * first));
            let steps = &roots.0[0][..];
            let step = |j: usize| L::Vector::repeat(steps[j]);
            for (j, block) in blocks.chunks_exact_mut(size).enumerate() {
                let root = field.mul(outer, step(j));
                let (left, right) =
                    (field.mul(inner, step(2 * j)), field.mul(inner, step(2 * j + 1)));
                let (a, rest) = block.split_at_mut(size / 4);
                let (b, rest) = rest.split_at_mut(size / 4);
                let (c, d) = rest.split_at_mut(size / 4);
                for i in 0..size / 4 {
                    if FORWARD {
                        let (w, y) = butterfly::<L, true>(field, a[i], c[i], root);
                        let (x, z) = butterfly::<L, true>(field, b[i], d[i], root);
                        (a[i], b[i]) = butterfly::<L, true>(field, w, x, left);
                        (c[i], d[i]) = butterfly::<L, true>(field, y, z, right);
                    } else {
                        let (w, x) = butterfly::<L, false>(field, a[i], b[i], left);
                        let (y, z) = butterfly::<L, false>(field, c[i], d[i], right);
                        // The one output that has met no multiplication, and so could keep growing.
                        let (sum, turned) = butterfly::<L, false>(field, w, y, root);
                        (a[i], c[i]) = (field.reduce(sum), turned);
                        (b[i], d[i]) = butterfly::<L, false>(field, x, z, root);
                    }
                }
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arith::primes::is_prime;

    /// Covers the blocks of transforms too long to run in a test.
    #[test]
    fn each_root_is_a_square_root_of_its_parent_at_every_depth() {
        assert!(PRIMES.into_iter().all(is_prime));
        let field = Field::new(PORTABLE, |_| PRIMES);
        let is_zero = |a| field.reduce(a) == Quad::splat(0.0);
        let [roots, inverses] = &*ROOTS;
        for j in (0..MAX_LEVELS - 2).flat_map(|bit| [1 << bit, (1 << bit) - 1, 0xaba_cada >> bit]) {
            let [root, left, right] = [j, 2 * j, 2 * j + 1].map(|j| roots.get(field, j));
            assert!(is_zero(field.sub(field.mul(left, left), root)));
            assert!(is_zero(field.add(field.mul(right, right), root)));
            assert!(is_zero(
                field.sub(field.mul(right, inverses.get(field, 2 * j + 1)), Quad::one())
            ));
        }
    }
}
