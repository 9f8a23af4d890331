//! Long products: limbs go through the transform as polynomials, and come back as columns.

use std::any::Any;
use std::ops::Range;
use std::sync::OnceLock;

use rayon::prelude::*;

use super::columns::{self, SCALES};
use super::field::Field;
use super::lanes::{Lanes, PORTABLE};
use super::transform::{MAX_LEVELS, Other, PRIMES, ROOTS, convolve, evaluate};
use super::vector::{Quad, Vector};
use super::word::{Radix, wide};

/// Quarters of these lengths get a thread each. Shorter ones are not worth it, and longer ones
/// share threads within themselves, so that memory does not grow with the number of cores.
const PARALLEL: Range<usize> = 1 << 10..1 << 19;
/// The longest quarters whose transforms are kept, which bounds those of a conversion by 4 MiB.
const KEPT: usize = 1 << 14;

/// The transform of a factor that is used many times, once it has been found.
#[derive(Default)]
pub(super) struct Transformed(OnceLock<Box<dyn Any + Send + Sync>>);

/// Adds `a * b` to `limbs`, which is as long as both together and has room for the sum. `kept`
/// belongs to `b`.
pub(super) fn add_product<R: Radix, L: Lanes>(
    lanes: L,
    (a, b): (&[u64], &[u64]),
    kept: Option<&Transformed>,
    limbs: &mut [u64],
) {
    let field = Field::new(lanes, |_| PRIMES);
    let expected = wide(limb_sum::<R>(a), limb_sum::<R>(b)) + u128::from(limb_sum::<R>(limbs));
    columns::add::<R, L>(field, product(field, a, b, kept), limbs);
    assert!(
        expected % (R::BASE - 1) == limb_sum::<R>(limbs).into(),
        "a long product failed its check; please report this"
    );
}

/// A number modulo its base minus 1. That is the sum of its limbs, which costs little enough to
/// check every product by.
fn limb_sum<R: Radix>(limbs: &[u64]) -> u64 {
    (limbs.iter().map(|&limb| u128::from(limb)).sum::<u128>() % (R::BASE - 1)) as u64
}

/// The columns of the product, in three or four quarters.
fn product<L: Lanes>(
    field: Field<L>,
    a: &[u64],
    b: &[u64],
    kept: Option<&Transformed>,
) -> Vec<Vec<L::Vector>> {
    let len = a.len() + b.len();
    let depth = len.next_power_of_two().ilog2();
    assert!((4..=MAX_LEVELS).contains(&depth), "a product has from 9 to 2^30 limbs");
    let size = 1 << (depth - 2);

    // The product modulo x^size − 1, + 1, − i and + i. If it is short, three of these determine it.
    let turn = ROOTS[0].quarter_turn();
    let points = [Quad::one(), Quad::splat(-1.0), turn, PORTABLE.sub(Quad::default(), turn)];
    let values = |j: usize| {
        let mut block = wrap(field, b, size, points[j]);
        evaluate(field, &mut block, j);
        block
    };
    // Only products that are as long as a square, to a power of two, share a transform.
    let kept = kept.filter(|_| size <= KEPT && (2 * b.len()).next_power_of_two() == 4 * size);
    let kept = kept.and_then(|kept| {
        let values = kept.0.get_or_init(|| Box::new([0, 1, 2, 3].map(values)));
        values.downcast_ref::<[Vec<L::Vector>; 4]>()
    });
    let quarter = |j: usize| {
        let mut block = wrap(field, a, size, points[j]);
        match kept {
            Some(kept) => convolve(field, &mut block, Other::Values(&kept[j]), j),
            None if std::ptr::eq(a, b) => convolve(field, &mut block, Other::Same, j),
            None => {
                let other = &mut wrap(field, b, size, points[j]);
                convolve(field, &mut block, Other::Coefficients(other), j);
            }
        }
        block
    };
    let needed = 0..len.div_ceil(size);
    let mut quarters: Vec<Vec<L::Vector>> = if PARALLEL.contains(&size) {
        needed.into_par_iter().map(quarter).collect()
    } else {
        needed.map(quarter).collect()
    };
    field.lanes.enter(
        #[inline(always)]
        || interpolate(field, &mut quarters, L::Vector::repeat(SCALES[depth as usize])),
    );
    quarters
}

/// The polynomial with coefficients `limbs`, modulo x^`size` − `point`.
fn wrap<L: Lanes>(field: Field<L>, limbs: &[u64], size: usize, point: Quad) -> Vec<L::Vector> {
    field.lanes.enter(
        #[inline(always)]
        move || {
            let (quads, point) = (L::Vector::QUADS, L::Vector::repeat(point));
            let mut block = Vec::with_capacity(size / quads);
            let mut pieces = limbs.chunks(size).rev();
            let top = pieces.next().unwrap_or(&[]).chunks_exact(quads);
            let last = top.remainder().first();
            for limbs in top {
                block.push(field.residue(|quad| limbs[quad]));
            }
            if let Some(&last) = last {
                block.push(field.residue(|quad| if quad == 0 { last } else { 0 }));
            }
            block.resize(size / quads, L::Vector::default());
            for piece in pieces {
                for (entry, limbs) in block.iter_mut().zip(piece.chunks_exact(quads)) {
                    *entry = field.add(field.mul(*entry, point), field.residue(|quad| limbs[quad]));
                }
            }
            block
        },
    )
}

/// Turns three or four residues of the product into its quarters, times 4 and `scale`, reduced.
#[inline(always)]
fn interpolate<L: Lanes>(field: Field<L>, quarters: &mut [Vec<L::Vector>], scale: L::Vector) {
    let [turn, back] = [0, 1].map(|way| L::Vector::repeat(ROOTS[way].quarter_turn()));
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
