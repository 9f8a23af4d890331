//! The plays of Wythoff's game: a queen's paths to the corner.

use std::collections::BTreeMap;

use memoize::memoize;
use num_bigint::BigUint;
use num_traits::{One, ToPrimitive, Zero};

use crate::budget::Budget;
use crate::context::Context;
use crate::error::Result;
use crate::games::heaps::RECURSION_MOVES;
use crate::games::heaps::lattice::{self, Exact, Modulo, Piece, Prepared, Square, Tally};
use crate::games::nim::Nim;
use crate::recursion::{self, Size};

pub(super) fn bits(square: Square) -> f64 {
    if square.short == 0 { square.long as f64 } else { square.bits() }
}

#[memoize]
fn queen_paths(a: u64, b: u64) -> BigUint {
    // Smaller heaps first, which keeps the stack shallow.
    let from_a = (0..a).map(|left| queen_paths(left, b));
    let from_b = (0..b).map(|left| queen_paths(a, left));
    let from_both = (1..=a.min(b)).map(|take| queen_paths(a - take, b - take));
    from_a.chain(from_b).chain(from_both).sum::<BigUint>().max(BigUint::one())
}

pub(super) fn by_recursion(a: u64, b: u64) -> Result<BigUint> {
    let (m, n) = (u128::from(a), u128::from(b));
    let asked = (m + 1).saturating_mul(n + 1).saturating_mul(m + n);
    let size = Size { unit: "positions times matches", asked, limit: RECURSION_MOVES };
    recursion::run(size, memoized_flush_queen_paths, || (), || queen_paths(a, b))
}

/// The count for every square up to some corner: a row for each larger heap.
#[derive(Default)]
struct Board(Vec<Vec<BigUint>>);

impl Board {
    fn get(&self, square: Square) -> Option<&BigUint> {
        self.0.get(square.long.to_usize()?)?.get(square.short.to_usize()?)
    }
}

pub(super) fn exact(square: Square, context: &mut Context) -> Result<BigUint> {
    if square.short == 0 {
        return context.count(&Nim::new([square.long])?);
    }
    if let Some(plays) = Prepared::get(Piece::Queen, square, None, context)? {
        return Ok(plays);
    }
    match context.with_table(|board: &mut Board, _| Ok(board.get(square).cloned()))? {
        Some(plays) => Ok(plays),
        None => lattice::sweep(Piece::Queen, square, &Exact, context.budget(), |_, _, _| ()),
    }
}

/// The count for `square`, from a board that is kept for the rest of a play from `corner`.
pub(super) fn on_board(square: Square, corner: Square, context: &mut Context) -> Result<BigUint> {
    if square.short == 0 {
        return exact(square, context);
    }
    context.with_table(|board: &mut Board, context| {
        if board.get(corner).is_none() {
            board.0 = Vec::new();
            context.refund(u64::MAX);
            // The average number is at most half as long as the last.
            let bytes = corner.area() * (Exact.bytes(corner) / 2.0 + 32.0);
            context.budget().check_memory(bytes, "the table for following a play")?;
            context.charge(bytes as u64)?;
            board.0.resize(corner.long as usize + 1, Vec::new());
            lattice::sweep(
                Piece::Queen,
                corner,
                &Exact,
                context.budget(),
                |row, column, plays| {
                    if column <= row {
                        board.0[row as usize].push(plays.clone());
                    }
                },
            )?;
        }
        Ok(board.0[square.long as usize][square.short as usize].clone())
    })
}

pub(super) fn modulo(square: Square, modulus: u64, context: &mut Context) -> Result<Option<u64>> {
    if square.short == 0 || modulus == 0 {
        return context.count_mod(&Nim::new([square.long])?, modulus).map(Some);
    }
    if let Some(residue) = Prepared::get(Piece::Queen, square, Some(modulus), context)? {
        return Ok(residue.to_u64());
    }
    lattice::sweep(Piece::Queen, square, &Modulo(modulus), context.budget(), |_, _, _| ()).map(Some)
}

/// Counts the paths of each length, from 0.
struct EachLength;

impl Tally for EachLength {
    type Paths = Vec<BigUint>;

    fn one(&self) -> Self::Paths {
        vec![BigUint::one()]
    }

    fn add(&self, sum: &mut Self::Paths, more: &Self::Paths) {
        sum.resize(sum.len().max(more.len()), BigUint::ZERO);
        sum.iter_mut().zip(more).for_each(|(sum, more)| *sum += more);
    }

    fn extend(&self, paths: &mut Self::Paths) {
        paths.insert(0, BigUint::ZERO);
    }

    fn bytes(&self, square: Square) -> f64 {
        (square.long as f64 + square.short as f64 + 1.0) * Exact.bytes(square)
    }
}

pub(super) fn by_length(square: Square, budget: &Budget) -> Result<BTreeMap<u128, BigUint>> {
    let counts = lattice::sweep(Piece::Queen, square, &EachLength, budget, |_, _, _| ())?;
    Ok((0..).zip(counts).filter(|(_, plays)| !plays.is_zero()).collect())
}
