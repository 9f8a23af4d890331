//! Counting a row of independent pieces whose own counts come from a kernel.

use std::collections::BTreeSet;
use std::hash::Hash;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::row::Row;
use crate::arith::{Product, log2_factorial, mul};
use crate::budget::Budget;
use crate::context::Context;
use crate::error::Result;

/// A piece that always takes the same number of moves to take apart.
pub(super) trait Piece: Copy + Ord + Hash + Send + Sync + 'static {
    fn moves(self) -> u64;

    /// The piece that its count is stored under.
    fn key(self) -> Self {
        self
    }

    /// An estimate from above of the bits of its count.
    fn bits(self) -> f64;

    /// The keys of every piece that it can break into, and its own.
    fn fragments(self) -> impl Iterator<Item = Self>;

    /// The counts of `wanted`, from one pass.
    fn count_all(wanted: &[Self], budget: &Budget) -> Result<Vec<BigUint>>;
}

struct Counts<T>(FxHashMap<T, BigUint>);

impl<T> Default for Counts<T> {
    fn default() -> Self {
        Self(FxHashMap::default())
    }
}

impl<T: Piece> Counts<T> {
    fn fill(&mut self, pieces: impl Iterator<Item = T>, context: &mut Context) -> Result<()> {
        let mut missing = BTreeSet::new();
        let mut needed = 0f64;
        for piece in pieces.map(T::key).filter(|piece| !self.0.contains_key(piece)) {
            if missing.insert(piece) {
                needed += piece.bits() / 8.0 + 4.0 * size_of::<(T, BigUint)>() as f64;
                context.budget().check_memory(needed, "the table of pieces")?;
            }
        }
        if missing.is_empty() {
            return Ok(());
        }
        let missing = Vec::from_iter(missing);
        let counts = T::count_all(&missing, context.budget())?;
        context.charge(needed as u64)?;
        self.0.extend(missing.into_iter().zip(counts));
        Ok(())
    }
}

fn unfinished<T: Piece>(row: &Row<T>) -> impl Iterator<Item = (T, u64)> {
    row.groups().iter().copied().filter(|(piece, _)| piece.moves() > 0)
}

pub(super) fn moves_left<T: Piece>(row: &Row<T>) -> u64 {
    unfinished(row).map(|(piece, copies)| piece.moves() * copies).sum()
}

/// The row without what cannot affect the game: order, orientation and finished pieces.
pub(super) fn canonical<T: Piece>(row: &Row<T>, finished: T) -> Row<T> {
    let last = (finished, u64::from(moves_left(row) == 0));
    Row::sorted(unfinished(row).map(|(piece, copies)| (piece.key(), copies)).chain([last]))
}

pub(super) fn estimated_bits<T: Piece>(row: &Row<T>) -> f64 {
    let own = |piece: T| piece.bits() - log2_factorial(piece.moves() as f64);
    let pieces: f64 = unfinished(row).map(|(piece, copies)| own(piece) * copies as f64).sum();
    // The logarithms nearly cancel, so allow for their rounding.
    log2_factorial(moves_left(row) as f64) * (1.0 + 1e-9) + pieces + 1.0
}

pub(super) fn prepare<'a, T: Piece>(
    rows: impl Iterator<Item = &'a Row<T>>,
    context: &mut Context,
) -> Result<()> {
    let pieces = rows.flat_map(unfinished).map(|(piece, _)| piece);
    context.with_table(|counts: &mut Counts<T>, context| counts.fill(pieces, context))
}

pub(super) fn prepare_ranking<T: Piece>(row: &Row<T>, context: &mut Context) -> Result<()> {
    let fragments = unfinished(row).flat_map(|(piece, _)| piece.fragments());
    context.with_table(|counts: &mut Counts<T>, context| counts.fill(fragments, context))
}

/// The product of the pieces' counts and the ways to interleave their moves.
pub(super) fn count<T: Piece>(row: &Row<T>, context: &mut Context) -> Result<BigUint> {
    context.with_table(|counts: &mut Counts<T>, context| {
        counts.fill(unfinished(row).map(|(piece, _)| piece), context)?;
        let lengths = unfinished(row).map(|(piece, copies)| (piece.moves(), copies));
        let product = unfinished(row)
            .fold(Product::one().multinomial(lengths), |all, (piece, copies)| {
                all.big_power(&counts.0[&piece.key()], copies)
            });
        product.evaluate(context.budget())
    })
}

/// The count after `whole` splits into `parts`, from the count before: the other pieces cancel.
pub(super) fn count_after<T: Piece>(
    row: &Row<T>,
    plays: &BigUint,
    whole: T,
    parts: [T; 2],
    context: &mut Context,
) -> Result<BigUint> {
    context.with_table(|counts: &mut Counts<T>, context| {
        let keys = [whole, parts[0], parts[1]].map(T::key);
        if !keys.iter().all(|key| counts.0.contains_key(key)) {
            counts.fill(whole.fragments(), context)?;
        }
        let [before, first, second] = keys.map(|key| &counts.0[&key]);
        let orders = Product::one().binomial(whole.moves() - 1, parts[0].moves());
        let above = mul(&mul(first, second), &orders.evaluate(context.budget())?) * whole.moves();
        Ok(mul(plays, &above) / (before * moves_left(row)))
    })
}

/// Writes the counting shortcuts of a position type whose field `$row` is a row of pieces, and whose
/// method `parts` gives the piece that a move splits with its two parts.
macro_rules! count_by_pieces {
    ($row:ident) => {
        fn estimated_bits(&self) -> Option<f64> {
            Some(pieces::estimated_bits(&self.$row))
        }

        fn prepare(positions: &[Self], _: Option<u64>, context: &mut Context) -> Result<()> {
            pieces::prepare(positions.iter().map(|position| &position.$row), context)
        }

        fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
            pieces::prepare_ranking(&self.$row, context)
        }

        fn direct_count(&self, context: &mut Context) -> Result<Option<BigUint>> {
            pieces::count(&self.$row, context).map(Some)
        }

        fn direct_count_after(
            &self,
            mv: &Move,
            plays: &BigUint,
            context: &mut Context,
        ) -> Result<Option<BigUint>> {
            let (whole, parts) = self.parts(mv)?;
            pieces::count_after(&self.$row, plays, whole, parts, context).map(Some)
        }

        fn direct_lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
            Ok(Some(Lengths::fixed(pieces::moves_left(&self.$row).into())))
        }
    };
}
pub(super) use count_by_pieces;
