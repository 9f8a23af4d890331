//! The plays of Wythoff's game: a queen's paths to the corner.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::One;

use crate::arith::Product;
use crate::arith::tally::EachLength;
use crate::budget::Budget;
use crate::context::Context;
use crate::error::Result;
use crate::games::heaps::lattice::Square;
use crate::games::tables::{self, Top};

/// The plays from `square`, modulo `modulus` if there is one.
pub(super) fn plays(
    square: Square,
    modulus: Option<u64>,
    context: &mut Context,
) -> Result<BigUint> {
    if square.short == 0 {
        let plays = Product::one().big_power(&2u32.into(), square.long.saturating_sub(1));
        return plays.value(modulus, context.budget());
    }
    if let Some(plays) = tables::kept(&square, modulus, context)? {
        return Ok(plays);
    }
    if square.long / 8 > square.short {
        return far_along(square, modulus, context.budget());
    }
    Ok(last_column(square, square.long, modulus, context.budget())?.remove(0))
}

/// The plays from the squares above `corner` in its column, from the row `first` on.
fn last_column(
    corner: Square,
    first: u64,
    modulus: Option<u64>,
    budget: &Budget,
) -> Result<Vec<BigUint>> {
    let mut kept = Vec::new();
    tables::each_count(&corner, modulus, budget, |square, plays| {
        if square.long >= first && square.short == corner.short {
            kept.push(plays());
        }
    })?;
    Ok(kept)
}

/// Beside a heap of s, the plays from a heap of n have a generating function with the denominator
/// (1 − 2x)^(s+1). So from n = s + 1 on they are 2^n times a polynomial of degree s, and Newton's
/// formula carries them on from s + 1 terms.
fn far_along(square: Square, modulus: Option<u64>, budget: &Budget) -> Result<BigUint> {
    let (Square { long, short, .. }, first) = (square, square.short + 1);
    let reduced = |number: BigInt| match modulus {
        Some(modulus) => number.mod_floor(&modulus.into()),
        None => number,
    };
    let column = last_column(Square { long: first + short, ..square }, first, modulus, budget)?;
    let mut differences: Vec<BigInt> = column.into_iter().map(BigInt::from).collect();
    let (mut sum, mut orders) = (BigInt::ZERO, BigInt::one());
    for order in 0..=short {
        budget.report(order, Some(short))?;
        sum = reduced((sum << 1) + &orders * &differences[0]);
        orders = orders * (long - first - order) / (order + 1);
        differences = differences.windows(2).map(|two| reduced(&two[1] - (&two[0] << 1))).collect();
    }
    let all =
        Product::one().big_power(sum.magnitude(), 1).big_power(&2u32.into(), long - first - short);
    all.value(modulus, budget)
}

pub(super) fn by_length(square: Square, budget: &Budget) -> Result<BTreeMap<u128, BigUint>> {
    let mut counts = Vec::new();
    square.pass(&EachLength, budget, |visited, plays| {
        if *visited == square {
            counts.clone_from(plays);
        }
    })?;
    Ok(EachLength::into_map(0, counts))
}
