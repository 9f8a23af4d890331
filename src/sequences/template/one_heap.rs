//! Nim-values of a template that is one heap, straight from the game's table. Writing and parsing a
//! position for each index would cost more than computing its value does.

use std::ops::ControlFlow;

use crate::context::Context;
use crate::engines::sparse_space::{self, Rule};
use crate::error::Result;
use crate::games::AnyPosition;
use crate::games::grundy::Grundy;
use crate::games::octal::Octal;
use crate::sequences::table::Table;
use crate::typed::Expression;

/// The most heaps for each index that are worth passing through.
const MAX_GAP: u64 = 100;

/// Fills `table` with the value of a heap of `size` at each index, where the last gives `largest`. It
/// returns the first index that is left to the general route, as the rest are once the heap shrinks.
pub(super) fn fill(
    table: &mut Table<'_>,
    size: &Expression,
    largest: &AnyPosition,
    context: &mut Context,
) -> Result<Option<u64>> {
    let (first, last) = (table.first, table.last);
    let (rule, least) = match (largest.downcast_ref::<Octal>(), largest.downcast_ref::<Grundy>()) {
        (Some(octal), _) => (octal.code().rule().clone(), 0),
        (_, Some(_)) => (Rule::unequal_splits(), 1),
        _ => return Ok(Some(first)),
    };
    let heap =
        |index| u64::try_from(size.value(index, index).ok()?).ok().filter(|&heap| heap >= least);
    let (Some(bottom), Some(top)) = (heap(first), heap(last)) else { return Ok(Some(first)) };
    // Where a period makes huge heaps cheap, passing through those between them would not be.
    if top.saturating_sub(bottom) / MAX_GAP > last - first {
        return Ok(Some(first));
    }
    let (mut next, mut wanted) = (Some(first), Some(bottom));
    sparse_space::for_each(&rule, bottom..=top, context, |reached, value| {
        while let Some(index) = next.filter(|_| wanted == Some(reached)) {
            next = table.emit(index, value).is_continue().then(|| index + 1);
            wanted = next.and_then(heap);
        }
        if wanted > Some(reached) { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(next)
}
