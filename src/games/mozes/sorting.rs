//! Positions whose plays sort a permutation: paths, and rings with a vertex that is never played.
//!
//! A move swaps the partial sums before and after its vertex, which are out of order.

use smallvec::SmallVec;

use super::formulas::{partial_sums, sum};
use super::transition::{self, Permutation};
use crate::arith::Product;
use crate::context::Context;
use crate::error::{ErrorKind, Result};

/// A formula costs as much as sweeping hundreds of positions, and a sweep of a ring can meet
/// millions that have one. So a question gets this many, and then only those with `LONG` plays,
/// which a sweep might never finish.
const RATION: u32 = 4096;
const LONG: usize = 60;

type Sums = SmallVec<[i128; 16]>;

/// The plays on separate paths with these numbers, unless search is the better way.
pub(in crate::games) fn plays_on_paths(
    paths: impl Iterator<Item = impl AsRef<[i64]>>,
    context: &mut Context,
) -> Result<Option<Product>> {
    let rows = paths.map(|path| {
        let mut sums: Sums = partial_sums(path.as_ref()).collect();
        sums.push(sum(path.as_ref()));
        sums
    });
    plays(rows, context)
}

/// The plays on a ring with a positive sum, if some vertex is never played and search is no better.
pub(super) fn plays_on_cut_ring(numbers: &[i64], context: &mut Context) -> Result<Option<Product>> {
    cut(numbers).map_or(Ok(None), |sums| plays(std::iter::once(sums), context))
}

/// One turn of the ring's partial sums, from after a vertex that is never played: one where no
/// earlier sum exceeds a later one, however often the ring is gone round. Time O(m).
fn cut(numbers: &[i64]) -> Option<Sums> {
    let total = sum(numbers);
    let (lowest, highest) =
        partial_sums(numbers).fold((0, 0), |(low, high), sum| (sum.min(low), sum.max(high)));
    if highest - lowest > 2 * total {
        return None;
    }
    let mut sums: Sums = partial_sums(numbers).collect();
    let mut least_after = Sums::from_elem(lowest + total, sums.len());
    for vertex in (0..sums.len() - 1).rev() {
        least_after[vertex] = least_after[vertex + 1].min(sums[vertex + 1]);
    }
    let mut most_before = highest - total;
    let idle = (0..sums.len()).find(|&vertex| {
        most_before = most_before.max(sums[vertex]);
        most_before <= least_after[vertex]
    })?;
    sums[..=idle].iter_mut().for_each(|sum| *sum += total);
    sums.rotate_left(idle + 1);
    Some(sums)
}

/// How much of its [`RATION`] of formulas the current question has used.
#[derive(Default)]
struct Usage {
    question: u64,
    formulas: u32,
    /// Whether one did not fit in memory, so that search has taken over.
    has_failed: bool,
}

fn plays(rows: impl Iterator<Item = Sums>, context: &mut Context) -> Result<Option<Product>> {
    context.with_table(|usage: &mut Usage, context| {
        if usage.question != context.questions_asked() {
            *usage = Usage { question: context.questions_asked(), ..Usage::default() };
        }
        if usage.has_failed {
            return Ok(None);
        }
        let rows: SmallVec<[Sums; 1]> = rows.collect();
        if usage.formulas == RATION && rows.iter().map(|row| inversions(row)).sum::<usize>() < LONG
        {
            return Ok(None);
        }
        usage.formulas = RATION.min(usage.formulas + 1);
        let order = ranks(&rows);
        match context.with_scratch(|context| transition::reduced_words(&order, context)) {
            Err(error) if error.kind() == ErrorKind::MemoryLimit => {
                usage.has_failed = true;
                Ok(None)
            }
            words => words.map(Some),
        }
    })
}

fn inversions(row: &[i128]) -> usize {
    let before = |(place, sum)| row[..place].iter().filter(|&earlier| earlier > sum).count();
    row.iter().enumerate().map(before).sum()
}

/// The rows end to end, each sum replaced by the place that it ends in. Equal ones never swap.
fn ranks(rows: &[Sums]) -> Permutation {
    let mut order = Permutation::new();
    for row in rows {
        let start = order.len();
        let mut places: Vec<usize> = (0..row.len()).collect();
        places.sort_by_key(|&place| row[place]);
        order.resize(start + row.len(), 0);
        (start..).zip(places).for_each(|(rank, place)| order[start + place] = rank as u16);
    }
    order
}
