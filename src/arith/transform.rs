//! Polynomial products by a number-theoretic transform, modulo four primes at once.
//!
//! Block j, at any depth, is a polynomial modulo xⁿ − r(j)². Its halves, blocks 2j and 2j + 1, are
//! that polynomial modulo x^(n/2) − r(j) and x^(n/2) + r(j). The root r(j) is the product, over the
//! bits b set in j, of a fixed root of unity of order 2^(b+2).

use std::sync::LazyLock;

use rayon::prelude::*;

use super::field::{Field, ONE};
use super::lanes::{LANES, Lanes, Portable, Vector};

/// The longest transform has 2 to this power points.
pub(super) const MAX_LEVELS: u32 = 30;
/// The four largest primes below 2⁴⁴ that have roots of unity of order 2³⁰.
pub(super) const PRIMES: [u64; LANES] =
    [(16359 << 30) + 1, (16357 << 30) + 1, (16347 << 30) + 1, (16339 << 30) + 1];
/// A quadratic non-residue of each prime.
const NON_RESIDUES: Vector = Vector([5.0, 3.0, 7.0, 3.0]);
/// Two blocks of this length fit the first-level cache.
const LEAF: usize = 512;
/// Blocks of this length are worth sharing among threads: an estimate, not swept.
const PARALLEL: usize = 1 << 14;

/// The roots r(j), by the three base-1024 digits of j.
pub(super) struct Roots([Vec<Vector>; 3]);

/// The roots, and their inverses.
pub(super) static ROOTS: LazyLock<[Roots; 2]> = LazyLock::new(|| {
    let field = Field::new(Portable, PRIMES);
    let root = field.pow(NON_RESIDUES, PRIMES.map(|prime| prime >> MAX_LEVELS));
    [root, field.invert(root)].map(|root| {
        let mut tables = [vec![ONE], vec![ONE], vec![ONE]];
        for bit in 0..MAX_LEVELS - 1 {
            let factor = field.pow(root, [1 << (MAX_LEVELS - 2 - bit); LANES]);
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
    pub fn quarter_turn(&self) -> Vector {
        self.0[0][1]
    }

    #[inline(always)]
    fn get<L: Lanes>(&self, field: Field<L>, j: usize) -> Vector {
        let [low, middle, high] = &self.0;
        field.mul(low[j % 1024], field.mul(middle[(j >> 10) % 1024], high[j >> 20]))
    }
}

/// Sets block `j` of `a` to its product with that of `b`, or else to its square, times its length.
/// Each level down adds at most ¾p to an entry's magnitude, and entries come back at most 3p.
pub(super) fn convolve<L: Lanes>(
    field: Field<L>,
    a: &mut [Vector],
    mut b: Option<&mut [Vector]>,
    j: usize,
) {
    let len = a.len();
    if len <= LEAF {
        return convolve_leaf(field, a, b, j);
    }
    pass::<L, true>(field, a, len, j);
    if let Some(b) = &mut b {
        pass::<L, true>(field, b, len, j);
    }
    let mut others = b.map(|b| b.chunks_mut(len / 4));
    let quarters = a.chunks_mut(len / 4).zip(4 * j..);
    let quarters = quarters.map(|(a, j)| (a, others.as_mut().and_then(Iterator::next), j));
    if len >= PARALLEL {
        quarters.collect::<Vec<_>>().into_par_iter().for_each(|(a, b, j)| convolve(field, a, b, j));
    } else {
        quarters.for_each(|(a, b, j)| convolve(field, a, b, j));
    }
    pass::<L, false>(field, a, len, j);
}

fn convolve_leaf<L: Lanes>(
    field: Field<L>,
    a: &mut [Vector],
    mut b: Option<&mut [Vector]>,
    j: usize,
) {
    let (len, levels) = (a.len(), a.len().ilog2());
    let sizes = (1..=levels / 2).map(|passes| 1 << (2 * passes));
    for block in [Some(&mut *a), b.as_deref_mut()].into_iter().flatten() {
        if levels % 2 == 1 {
            halve::<L, true>(field, block, j);
        }
        sizes.clone().rev().for_each(|size| pass::<L, true>(field, block, size, j * (len / size)));
    }
    field.lanes.enter(
        #[inline(always)]
        || {
            for place in 0..len {
                let other = if let Some(b) = &b { b[place] } else { a[place] };
                a[place] = field.mul(field.reduce(a[place]), other);
            }
        },
    );
    sizes.for_each(|size| pass::<L, false>(field, a, size, j * (len / size)));
    if levels % 2 == 1 {
        halve::<L, false>(field, a, j);
    }
}

/// Splits a block in two if `FORWARD`, or else undoes that, but for a factor of 2.
#[inline(always)]
fn butterfly<L: Lanes, const FORWARD: bool>(
    field: Field<L>,
    low: Vector,
    high: Vector,
    root: Vector,
) -> (Vector, Vector) {
    if FORWARD {
        let turned = field.mul(high, root);
        (field.add(low, turned), field.sub(low, turned))
    } else {
        (field.add(low, high), field.mul(field.sub(low, high), root))
    }
}

/// One level of the transform on block `j`.
fn halve<L: Lanes, const FORWARD: bool>(field: Field<L>, block: &mut [Vector], j: usize) {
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
    blocks: &mut [Vector],
    size: usize,
    first: usize,
) {
    let roots = &ROOTS[usize::from(!FORWARD)];
    field.lanes.enter(
        #[inline(always)]
        move || {
            let (outer, inner) = (roots.get(field, first), roots.get(field, 2 * first));
            let steps = &roots.0[0][..];
            for (j, block) in blocks.chunks_exact_mut(size).enumerate() {
                let root = field.mul(outer, steps[j]);
                let (left, right) =
                    (field.mul(inner, steps[2 * j]), field.mul(inner, steps[2 * j + 1]));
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
        let field = Field::new(Portable, PRIMES);
        let is_zero = |a| field.reduce(a) == Vector::splat(0.0);
        let [roots, inverses] = &*ROOTS;
        for j in (0..MAX_LEVELS - 2).flat_map(|bit| [1 << bit, (1 << bit) - 1, 0xaba_cada >> bit]) {
            let [root, left, right] = [j, 2 * j, 2 * j + 1].map(|j| roots.get(field, j));
            assert!(is_zero(field.sub(field.mul(left, left), root)));
            assert!(is_zero(field.add(field.mul(right, right), root)));
            assert!(is_zero(field.sub(field.mul(right, inverses.get(field, 2 * j + 1)), ONE)));
        }
    }
}
