//! Long products: limbs go through the transform as polynomials, and come back as columns.

use std::array::from_fn;
use std::ops::Range;
use std::sync::LazyLock;

use num_bigint::BigUint;
use rayon::prelude::*;

use super::field::{Field, ONE};
use super::lanes::{LANES, Lanes, Portable, Vector};
use super::transform::{MAX_LEVELS, PRIMES, ROOTS, convolve};
use super::word::{Radix, split_column, wide};

/// Quarters of these lengths get a thread each. Shorter ones are not worth it, and longer ones
/// share threads within themselves, so that memory does not grow with the number of cores.
const PARALLEL: Range<usize> = 1 << 10..1 << 19;

/// The constants of Chinese remaindering, where M is the product of the primes.
struct Remaindering {
    /// M/p for each prime p and then −M, modulo 2¹⁹².
    multiples: [[u64; 3]; LANES + 1],
    /// For a transform of each depth, the inverse of M/p times its length, modulo p.
    scales: Vec<Vector>,
}

static REMAINDERING: LazyLock<Remaindering> = LazyLock::new(|| {
    let all: BigUint = PRIMES.iter().product();
    let multiples = from_fn(|lane| {
        let multiple = PRIMES.get(lane).map_or((BigUint::from(1u32) << 192) - &all, |p| &all / p);
        from_fn(|limb| multiple.iter_u64_digits().nth(limb).unwrap_or(0))
    });
    let field = Field::new(Portable, PRIMES);
    let others = PRIMES.map(|p| u64::try_from(&all / p % p).expect("a residue is a word") as f64);
    let scale =
        |depth| field.invert(field.mul(Vector(others), Vector::splat(f64::from(1 << depth))));
    Remaindering { multiples, scales: (0..=MAX_LEVELS).map(scale).collect() }
});

/// Adds `a * b` to `limbs`, which is as long as both together and has room for the sum.
pub(super) fn add_product<R: Radix, L: Lanes>(lanes: L, a: &[u64], b: &[u64], limbs: &mut [u64]) {
    let field = Field::new(lanes, PRIMES);
    let depth = limbs.len().next_power_of_two().ilog2();
    assert!((2..=MAX_LEVELS).contains(&depth), "a product has at most 2^30 limbs");
    let size = 1 << (depth - 2);

    // The product modulo x^size − 1, + 1, − i and + i. If it is short, three of these determine it.
    let (turn, zero) = (ROOTS[0].quarter_turn(), Vector::default());
    let points = [ONE, Portable.sub(zero, ONE), turn, Portable.sub(zero, turn)];
    let quarter = |j: usize| {
        let mut block = wrap(field, a, size, points[j]);
        let mut other = (!std::ptr::eq(a, b)).then(|| wrap(field, b, size, points[j]));
        convolve(field, &mut block, other.as_deref_mut(), j);
        block
    };
    let needed = 0..limbs.len().div_ceil(size);
    let mut quarters: Vec<Vec<Vector>> = if PARALLEL.contains(&size) {
        needed.into_par_iter().map(quarter).collect()
    } else {
        needed.map(quarter).collect()
    };

    let Remaindering { multiples, scales } = &*REMAINDERING;
    let reciprocals = PRIMES.map(|prime| (prime as f64).recip());
    let primes = Vector(PRIMES.map(|prime| prime as f64));
    lanes.enter(
        #[inline(always)]
        move || {
            interpolate(field, &mut quarters, scales[depth as usize]);
            let mut carry = 0u128;
            for (limbs, columns) in limbs.chunks_mut(size).zip(quarters) {
                for (limb, &column) in limbs.iter_mut().zip(&columns) {
                    // The column is Σ y·M/p − k·M. It is below M/2¹⁷, so Σ y/p is all but exactly k.
                    let y = field.add(column, primes);
                    let [s, t, u, v] = lanes.mul(y, Vector(reciprocals)).0;
                    let [y0, y1, y2, y3] = y.0;
                    let (mut low, mut high) = (carry + u128::from(*limb), 0u128);
                    for (factor, multiple) in
                        [y0, y1, y2, y3, s + t + (u + v) + 0.5].iter().zip(multiples)
                    {
                        let factor = *factor as i64 as u64;
                        low += wide(factor, multiple[0]);
                        let upper = u128::from(multiple[2]) << 64 | u128::from(multiple[1]);
                        high = high.wrapping_add(upper.wrapping_mul(factor.into()));
                    }
                    (carry, *limb) = split_column::<R>(high.wrapping_add(low >> 64), low as u64);
                }
            }
        },
    );
}

/// The polynomial with coefficients `limbs`, modulo x^`size` − `point`.
fn wrap<L: Lanes>(field: Field<L>, limbs: &[u64], size: usize, point: Vector) -> Vec<Vector> {
    field.lanes.enter(
        #[inline(always)]
        move || {
            let mut block = vec![Vector::default(); size];
            let mut pieces = limbs.chunks(size).rev();
            for (entry, &limb) in block.iter_mut().zip(pieces.next().unwrap_or(&[])) {
                *entry = field.residue(limb);
            }
            for piece in pieces {
                for (entry, &limb) in block.iter_mut().zip(piece) {
                    *entry = field.add(field.mul(*entry, point), field.residue(limb));
                }
            }
            block
        },
    )
}

/// Turns three or four residues of the product into its quarters, times 4 and `scale`, reduced.
#[inline(always)]
fn interpolate<L: Lanes>(field: Field<L>, quarters: &mut [Vec<Vector>], scale: Vector) {
    let (turn, back) = (ROOTS[0].quarter_turn(), ROOTS[1].quarter_turn());
    let [a, b, c, last @ ..] = quarters else { unreachable!("a product fills over two quarters") };
    for i in 0..a.len() {
        let (sum, difference) = (field.add(a[i], b[i]), field.sub(a[i], b[i]));
        let d = match last {
            [d] => d[i],
            // The value that makes the top quarter zero.
            _ => field.sub(c[i], field.mul(difference, turn)),
        };
        let (other_sum, turned) = (field.add(c[i], d), field.mul(field.sub(c[i], d), back));
        a[i] = field.mul(field.add(sum, other_sum), scale);
        b[i] = field.mul(field.add(difference, turned), scale);
        c[i] = field.mul(field.sub(sum, other_sum), scale);
        if let [d] = last {
            d[i] = field.mul(field.sub(difference, turned), scale);
        }
    }
}
