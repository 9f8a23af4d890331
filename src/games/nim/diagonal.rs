//! The plays of two or three equal heaps, each from the terms before it.
//!
//! The recurrence for three is the one that Bostan, Chyzak, van Hoeij and Pech proved for the
//! diagonal paths of a rook in three dimensions.

use num_bigint::{BigInt, BigUint};

use crate::arith::recurrence::next_term;
use crate::arith::tally::number_bytes;
use crate::context::Context;
use crate::error::Result;

/// The plays of `heaps` heaps of `size`, `size + 1` and `size + 2`, as last asked for.
#[derive(Default)]
struct Window {
    heaps: usize,
    size: u64,
    terms: [BigInt; 3],
}

impl Window {
    fn start(heaps: usize) -> Self {
        let terms = if heaps == 2 { [1, 2, 14] } else { [1, 6, 222] };
        Self { heaps, size: 0, terms: terms.map(BigInt::from) }
    }

    fn advance(&mut self) {
        let n = i128::from(self.size);
        let coefficients = if self.heaps == 2 {
            [n + 3, -10 * n - 24, 9 * n + 9, 0]
        } else {
            [
                2 * (n + 2) * (35 * n + 53) * (n + 3) * (n + 3),
                -(n + 2) * (((4655 * n + 30114) * n + 63493) * n + 43362),
                (n + 1) * (((11305 * n + 59889) * n + 100586) * n + 54864),
                -192 * n * n * (35 * n + 88) * (n + 1),
            ]
        };
        self.terms[0] = next_term(&coefficients.map(BigInt::from), &self.terms)
            .expect("the recurrence is proved");
        self.terms.rotate_left(1);
        self.size += 1;
    }
}

/// Whether [`plays`] has only a few steps to go.
pub(super) fn is_near(heaps: usize, size: u64, context: &mut Context) -> Result<bool> {
    context.with_table(|window: &mut Window, _| {
        let from = if window.heaps == heaps && window.size <= size { window.size } else { 0 };
        Ok(size - from <= 2000)
    })
}

/// The plays of `heaps` heaps, two or three, of `size` matches each.
pub(super) fn plays(heaps: usize, size: u64, context: &mut Context) -> Result<BigUint> {
    let bits = super::count::bits(&vec![size; heaps]);
    // This keeps the size below 10^7, and so the coefficients within 128 bits.
    context.budget().check_steps(size as f64 * bits / 4.0, "the count")?;
    context.with_table(|window: &mut Window, context| {
        context.recharge(3 * number_bytes(bits) as u64)?;
        if window.heaps != heaps || window.size > size {
            *window = Window::start(heaps);
        }
        while window.size < size {
            context.budget().report(window.size, Some(size))?;
            window.advance();
        }
        Ok(window.terms[0].magnitude().clone())
    })
}
