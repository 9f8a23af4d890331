//! The plays of Nim. Every list of heaps here is sorted, and has no empty heap.
//!
//! A function that reaches a general engine is `#[inline]`, so that the engine is compiled for this
//! game only in a crate that calls it.

use num_bigint::BigUint;
use num_traits::One;

use super::{Nim, diagonal};
use crate::arith::ring::add_residues;
use crate::arith::tally::number_bytes;
use crate::arith::{Product, Stepped, mul};
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::sums::{self, Series};
use crate::error::Result;
use crate::games::heaps::lattice::{Mover, Square};
use crate::games::tables;

/// A bound on the bits of the count, for heaps in any order. Let a random move pick a heap h with
/// probability h/H, for H matches in all, and take a geometric number: every play then has the
/// probability Π (1 + H/h)^−h.
pub(super) fn bits(heaps: &[u64]) -> f64 {
    let sizes = || heaps.iter().filter(|&&size| size > 0).map(|&size| size as f64);
    let total: f64 = sizes().sum();
    sizes().map(|size| size * (1.0 + total / size).log2()).sum()
}

fn square(heaps: &[u64]) -> Option<Square> {
    match *heaps {
        [a, b] => Some(Square::new(Mover::Rook, a, b)),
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
    let Some(corner) = squares.iter().copied().reduce(Square::hull) else { return Ok(()) };
    let alone = |square: &Square| match modulus {
        _ if square.long == square.short => 1.0,
        Some(_) => 200.0 * square.short as f64,
        None => 4.0 * square.short as f64,
    };
    let fits = context.budget().has_room_for(2.0 * tables::chosen_bytes(&squares, modulus));
    if fits && corner.area() < squares.iter().map(alone).sum() {
        tables::keep_chosen(&squares, [corner], modulus, context)?;
    }
    // Along the diagonal, one exact step for each term is less work than a sum for each residue.
    let equal =
        || squares.iter().filter(|square| square.long == square.short).map(|square| square.long);
    if let (Some(_), Some(first)) = (modulus, equal().min())
        && corner.long / 2000 < equal().count() as u64
    {
        diagonal::plays(2, first, context)?;
    }
    Ok(())
}

/// The plays of `heaps`, modulo `modulus` if there is one.
#[inline]
pub(super) fn plays(heaps: &[u64], modulus: Option<u64>, context: &mut Context) -> Result<BigUint> {
    if let Some(square) = square(heaps)
        && let Some(plays) = tables::kept(&square, modulus, context)?
    {
        return Ok(plays);
    }
    match (heaps, modulus) {
        ([], _) => Ok(BigUint::one()),
        (&[short, long], Some(modulus))
            if short > 64
                && long < 1 << 62
                && (short < long || !diagonal::is_near(2, long, context)?) =>
        {
            two_heaps(short, long, modulus, context.budget()).map(BigUint::from)
        }
        (&([smallest, largest] | [smallest, _, largest]), _) if smallest == largest => {
            diagonal::plays(heaps.len(), largest, context)
        }
        ([others @ .., largest], _) if is_lopsided(heaps, modulus) => {
            with_heap(others, *largest, modulus, context)
        }
        _ => {
            sums::trim::<Nim>(modulus, context);
            sums::count_modulo(&Nim::of(heaps), modulus, context)
        }
    }
}

/// Whether it pays to put the largest heap beside the plays of the rest, and not to list its own.
fn is_lopsided(heaps: &[u64], modulus: Option<u64>) -> bool {
    let Some((&largest, others)) = heaps.split_last() else { return false };
    let others: u128 = others.iter().copied().map(u128::from).sum();
    others <= u128::from(largest) * if modulus.is_some() { 1 } else { 2 }
}

/// The plays after a move from `heaps` to `child`, where Nim has a better way than the engine's.
#[inline]
pub(super) fn after(
    heaps: &[u64],
    child: &[u64],
    context: &mut Context,
) -> Result<Option<BigUint>> {
    if let Some(corner) = square(heaps) {
        // Ranking asks for a whole row and column at each turn, so a table of the board pays,
        // unless the board is both long and thin.
        let bytes = tables::all_bytes(&corner);
        if bytes < 1e6 || (corner.short > 16 && context.budget().has_room_for(bytes)) {
            tables::keep_all(&corner, context)?;
        }
        let size = |place: usize| child.get(place).copied().unwrap_or(0);
        let square = Square::new(Mover::Rook, size(0), size(1));
        if let Some(plays) = tables::kept(&square, None, context)? {
            return Ok(Some(plays));
        }
    }
    let others: u128 = heaps.iter().rev().skip(1).copied().map(u128::from).sum();
    let is_better =
        heaps.len() <= 2 || heaps.last().is_some_and(|&size| u128::from(size) > 16 * others);
    is_better.then(|| plays(child, None, context)).transpose()
}

/// The residue of Σ 2^(a+b−2k−2) C(a,k) C(b,k) (a+k)(b+k)/(ab), whose terms are whole. It is the
/// coefficient of x^a y^b in (1 − x)(1 − y)/((1 − 2x)(1 − 2y) − xy), expanded in powers of xy.
fn two_heaps(a: u64, b: u64, modulus: u64, budget: &Budget) -> Result<u64> {
    budget.check_steps(2000.0 * a as f64, "the count")?;
    let mut term = Stepped::one(modulus);
    term.times_power(2, u128::from(a + b - 2));
    let mut sum = term.residue();
    for k in 1..=a {
        budget.report(k, Some(a))?;
        term.scale(&[a - k + 1, b - k + 1, a + k, b + k], &[2 * k, 2 * k, a + k - 1, b + k - 1]);
        sum = add_residues(sum, term.residue(), modulus);
    }
    Ok(sum)
}

/// The plays by length of the other heaps, as last asked for, with their modulus.
#[derive(Default)]
struct LastOthers(Option<(Vec<u64>, Option<u64>, Series)>);

/// The plays of `others` and one more heap of `size`.
///
/// That heap is emptied around a given play of m − 1 moves in W(m) ways, the coefficient of x^size
/// in ((1 − x)/(1 − 2x))^m. Differentiating gives 2m W(m+1) = (size + 3m) W(m) − m W(m−1). Each
/// W(m) is a multiple of 2^(size − m), and the power that all share is put in last.
#[inline]
fn with_heap(
    others: &[u64],
    size: u64,
    modulus: Option<u64>,
    context: &mut Context,
) -> Result<BigUint> {
    let longest: f64 = others.iter().map(|&heap| heap as f64).sum();
    let way_bits = (longest + 1.0) * (2.0 + size as f64 / (longest + 1.0)).log2() + 3.0 * longest;
    let product_words = if modulus.is_some() { 4.0 } else { (bits(others) / 64.0).sqrt() + 4.0 };
    context.budget().check_steps(longest * way_bits / 64.0 * product_words, "the count")?;
    context.with_table(|LastOthers(last), context| {
        let same = |(heaps, known, _): &mut (Vec<u64>, _, _)| heaps == others && *known == modulus;
        let known = match last.take_if(same) {
            Some(known) => known,
            None => (others.to_vec(), modulus, series(others, modulus, context)?),
        };
        let (_, _, series) = last.insert(known);
        context.recharge(series.plays.iter().map(|plays| plays.bits() / 8 + 48).sum())?;

        let budget = context.budget();
        let twos = size.saturating_sub(series.longest() + 1);
        let (mut fewer, mut ways) = (BigUint::ZERO, BigUint::one() << (size - 1 - twos));
        let mut plays = BigUint::ZERO;
        for m in 1..=series.longest() + 1 {
            budget.report(m, Some(series.longest() + 1))?;
            if let Some(place) = (m - 1).checked_sub(series.shortest) {
                plays += mul(&series.plays[place as usize], &ways);
            }
            let more = (&ways * (u128::from(size) + u128::from(3 * m)) - fewer * m) / (2 * m);
            (fewer, ways) = (ways, more);
        }
        match modulus {
            Some(_) => Product::one()
                .big_power(&plays, 1)
                .big_power(&2u32.into(), twos)
                .value(modulus, budget),
            None => budget
                .check_result_bits(plays.bits() as f64 + twos as f64, "the count")
                .map(|()| plays << twos),
        }
    })
}

/// The plays of `heaps` by length: exact, or at least right modulo `modulus`.
#[inline]
pub(super) fn series(heaps: &[u64], modulus: Option<u64>, context: &mut Context) -> Result<Series> {
    let size = match *heaps {
        [] => return Ok(Series { shortest: 0, plays: vec![BigUint::one()] }),
        [size] => size,
        _ => {
            sums::trim::<Nim>(modulus, context);
            return sums::series(&Nim::of(heaps), modulus, context);
        }
    };
    // One heap is emptied in j moves in C(size − 1, j − 1) ways.
    let budget = context.budget();
    budget.check_memory(size as f64 * number_bytes(0.73 * size as f64), "the count by length")?;
    let mut plays = vec![BigUint::one()];
    for j in 1..size {
        budget.check_cancelled()?;
        plays.push(&plays[j as usize - 1] * (size - j) / j);
    }
    Ok(Series { shortest: 1, plays })
}
