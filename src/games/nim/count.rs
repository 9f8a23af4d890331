//! The plays of Nim. Every list of heaps here is sorted, and has no empty heap.

use memoize::memoize;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive};

use super::{Nim, diagonal};
use crate::budget::Budget;
use crate::context::Context;
use crate::error::Result;
use crate::games::heaps::by_length::{ByLength, Together};
use crate::games::heaps::lattice::{self, Modulo, Piece, Prepared, Square};
use crate::games::heaps::{RECURSION_MOVES, number_bytes, product_steps};
use crate::recursion::{self, Size};

/// A bound on the bits of the count. Let a random move pick a heap h with probability h/H, for H
/// matches in all, and take a geometric number: every play then has the probability Π (1 + H/h)^−h.
pub(super) fn bits(heaps: &[u64]) -> f64 {
    let sizes = || heaps.iter().filter(|&&size| size > 0).map(|&size| size as f64);
    let total: f64 = sizes().sum();
    sizes().map(|size| size * (1.0 + total / size).log2()).sum()
}

#[memoize]
fn sum_over_moves(heaps: Vec<u64>) -> BigUint {
    let mut plays = BigUint::ZERO;
    for (heap, &size) in heaps.iter().enumerate() {
        // Smaller heaps first, so that the stack is about as deep as there are heaps.
        for left in 0..size {
            let mut after = heaps.clone();
            after[heap] = left;
            plays += sum_over_moves(after);
        }
    }
    plays.max(BigUint::one())
}

pub(super) fn by_recursion(heaps: Vec<u64>) -> Result<BigUint> {
    let sizes = || heaps.iter().copied().map(u128::from);
    let asked = sizes().map(|size| size + 1).fold(sizes().sum(), u128::saturating_mul);
    let size = Size { unit: "positions times matches", asked, limit: RECURSION_MOVES };
    recursion::run(size, memoized_flush_sum_over_moves, || (), || sum_over_moves(heaps))
}

fn square(heaps: &[u64]) -> Option<Square> {
    match *heaps {
        [a, b] => Some(Square::new(a, b)),
        _ => None,
    }
}

/// Sweeps the board for a table of two heaps, if that is less work than counting each position.
pub(super) fn prepare(
    positions: &[Nim],
    modulus: Option<u64>,
    context: &mut Context,
) -> Result<()> {
    let squares: Vec<Square> = positions.iter().filter_map(|nim| square(&nim.sorted())).collect();
    let corner = squares.iter().copied().fold(Square::default(), Square::hull);
    let alone = |square: &Square| match modulus {
        _ if square.long == square.short => 1.0,
        Some(_) => square.area(),
        None => 4.0 * square.short as f64,
    };
    let fits = context.budget().check_memory(2.0 * Prepared::bytes(&squares, modulus), "").is_ok();
    if fits && corner.area() < squares.iter().map(alone).sum() {
        Prepared::fill(Piece::Rook, &squares, modulus, context)?;
    }
    Ok(())
}

pub(super) fn exact(heaps: &[u64], context: &mut Context) -> Result<BigUint> {
    if let Some(square) = square(heaps)
        && let Some(plays) = Prepared::get(Piece::Rook, square, None, context)?
    {
        return Ok(plays);
    }
    match *heaps {
        [] => Ok(BigUint::one()),
        [smallest, largest] | [smallest, _, largest] if smallest == largest => {
            diagonal::plays(heaps.len(), largest, context)
        }
        [ref others @ .., largest] => with_heap(others, largest, context),
    }
}

pub(super) fn modulo(heaps: &[u64], modulus: u64, context: &mut Context) -> Result<Option<u64>> {
    if modulus == 0 {
        return Ok(None);
    }
    if let [size] = *heaps {
        return Ok(BigUint::from(2u32).modpow(&(size - 1).into(), &modulus.into()).to_u64());
    }
    let Some(square) = square(heaps) else { return Ok(None) };
    match Prepared::get(Piece::Rook, square, Some(modulus), context)? {
        Some(residue) => Ok(residue.to_u64()),
        // The exact count of equal heaps is the faster way.
        None if square.long == square.short => Ok(None),
        None => {
            lattice::sweep(Piece::Rook, square, &Modulo(modulus), context.budget(), |_, _, _| ())
                .map(Some)
        }
    }
}

/// The plays of `others` and one more heap of `size`, which may be empty.
///
/// That heap is emptied around a given play of m − 1 moves in W(m) ways, the coefficient of x^size
/// in ((1 − x)/(1 − 2x))^m. Differentiating gives 2m W(m+1) = (size + 3m) W(m) − m W(m−1).
pub(super) fn with_heap(others: &[u64], size: u64, context: &mut Context) -> Result<BigUint> {
    let bits = bits(&[others, &[size]].concat());
    context.budget().check_result_bits(bits, "the count")?;
    let longest: u64 = others.iter().sum();
    context.budget().check_steps(longest as f64 * product_steps(bits), "the count")?;
    by_length(others, context, |others, budget| {
        if size == 0 {
            return Ok(others.total());
        }
        let (mut fewer, mut ways) = (BigUint::ZERO, BigUint::one() << (size - 1));
        let mut plays = BigUint::ZERO;
        for m in 1..=longest + 1 {
            budget.report(m, Some(longest + 1))?;
            if let Some(place) = (m - 1).checked_sub(others.shortest) {
                plays += &others.plays[place as usize] * &ways;
            }
            let more = (&ways * (size + 3 * m) - fewer * m) / (2 * m);
            (fewer, ways) = (ways, more);
        }
        Ok(plays)
    })
}

#[derive(Default)]
struct LastHeaps(Together);

/// Shows `read` the plays of `heaps` by length.
pub(super) fn by_length<R>(
    heaps: &[u64],
    context: &mut Context,
    read: impl FnOnce(&ByLength, &Budget) -> Result<R>,
) -> Result<R> {
    let (mut lengths, mut products) = (1.0, 0.0);
    for &size in heaps {
        products += lengths * size as f64;
        lengths += size as f64 - 1.0;
    }
    let bits = bits(heaps);
    context.with_table(|LastHeaps(last), context| {
        context.refund(u64::MAX);
        let budget = context.budget();
        budget.check_steps(products * product_steps(bits), "the count by length")?;
        budget.check_memory(3.0 * lengths * number_bytes(bits), "the count by length")?;
        let answer = read(last.move_to(heaps, |size| alone(size, budget), budget)?, budget)?;
        context.charge(last.bytes())?;
        Ok(answer)
    })
}

/// One heap is emptied in j moves in C(size − 1, j − 1) ways.
fn alone(size: u64, budget: &Budget) -> Result<ByLength> {
    let mut plays = vec![BigUint::one()];
    for j in 1..size {
        budget.check_cancelled()?;
        plays.push(&plays[j as usize - 1] * (size - j) / j);
    }
    Ok(ByLength { shortest: 1, plays })
}
