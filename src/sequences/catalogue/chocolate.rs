//! The four chocolate sequences.

use num_bigint::BigUint;

use super::{Entry, Shape};
use crate::context::Context;
use crate::error::Result;
use crate::games::chocolate::{Chocolate, kernel};
use crate::sequences::table::{Table, triangle_place};

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        oeis: Some("A261964"),
        name: "chocolate-triangle",
        description: "plays of chocolate:mxn, by antidiagonals",
        offset: 1,
        shape: Shape::Triangle,
        fill: |table, context| {
            // The largest bar is in the middle of the last antidiagonal, not at its end.
            let side = triangle_place(table.last - 1).0 / 2 + 1;
            table.check_size(kernel::bits(side, side), context)?;
            table.counts(context, |index| {
                let (row, k) = triangle_place(index - 1);
                Chocolate::new(k + 1, row - k + 1)
            })
        },
    },
    Entry {
        oeis: Some("A261747"),
        name: "chocolate-2",
        description: "plays of chocolate:2xn",
        offset: 0,
        shape: Shape::Line,
        // The OEIS gives the empty bar one play, as a single square has.
        fill: |table, context| table.counts(context, |n| Chocolate::new(n.min(1) + 1, n.max(1))),
    },
    Entry {
        oeis: Some("A257281"),
        name: "chocolate-square",
        description: "plays of chocolate:nxn",
        offset: 0,
        shape: Shape::Line,
        fill: |table, context| table.counts(context, |n| Chocolate::new(n.max(1), n.max(1))),
    },
    Entry {
        oeis: Some("A261746"),
        name: "chocolate-numbers",
        description: "plays of every chocolate:mxn, sorted, without repeats",
        offset: 1,
        shape: Shape::Line,
        fill: sorted_numbers,
    },
];

/// Adding a row or a column to a bar never lowers its count. So the
/// counts of all bars up to some area are complete below the least count on that region's rim, and
/// the area grows until enough of them are.
fn sorted_numbers(table: &mut Table<'_>, context: &mut Context) -> Result<()> {
    // About s ln(s) / 2 bars have at most s squares.
    let wanted = table.last as f64;
    let mut area = (2.0 * wanted / (wanted.ln() - 1.5).max(1.0)) as u64 + 4;
    loop {
        let bits = kernel::bits(1, area);
        // Sorting needs the numbers whole, whatever the modulus.
        context.budget().check_result_bits(bits, "the last term")?;
        table.check_size(bits, context)?;
        context.budget().check_memory(2.0 * wanted * (bits / 8.0 + 64.0), "the table")?;
        let numbers = complete_numbers(area, context)?;
        if numbers.len() as u64 >= table.last {
            _ = (1..).zip(numbers).try_for_each(|(index, plays)| table.emit(index, plays));
            return Ok(());
        }
        area += area / 4 + 1;
    }
}

/// In order, the counts that no bar of more than `area` squares can come before.
fn complete_numbers(area: u64, context: &Context) -> Result<Vec<BigUint>> {
    // For each short side, the long sides up to the first that passes the area.
    let rows = (1..=area.isqrt() + 1).flat_map(|m| (m..=m.max(area / m + 1)).map(move |n| (m, n)));
    let bars: Vec<(u64, u64)> = rows.collect();
    let mut numbers = kernel::bars(&bars, None, context.budget())?;
    let rim = bars.iter().zip(&numbers).filter(|((m, n), _)| m * n > area);
    let bound = rim.map(|(_, plays)| plays).min().cloned().unwrap_or_default();
    numbers.retain(|plays| *plays <= bound);
    numbers.sort_unstable();
    numbers.dedup();
    Ok(numbers)
}
