//! The nim-values of Wythoff's game. No formula is known, so they come from a table.

use std::collections::VecDeque;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::heaps::lattice::{Mover, Square};

/// The most squares times matches that a table may have: enough for two heaps of 5,000.
const MAX_WORK: f64 = 2.51e11;

/// A corner, and the value of each square up to it, row by row.
type Values = Option<(Square, Vec<u32>)>;

/// The nim-value of heaps of `a` and `b`. The context then has those of all smaller heaps.
pub(crate) fn value(a: u64, b: u64, context: &mut Context) -> Result<u64> {
    let square = Square::new(Mover::Queen, a, b);
    if square.short == 0 {
        return Ok(square.long);
    }
    if square.area() * (a as f64 + b as f64) > MAX_WORK {
        return Err(Error::too_large(format_args!(
            "the nim-value of wythoff:{a},{b} needs a table past the limit, which is that of two \
             heaps of 5000; the winner and the winning moves have no limit"
        )));
    }
    context.with_table(|table: &mut Values, context| {
        table.take_if(|(corner, _)| corner.hull(square) != *corner);
        let (corner, values) = match table {
            Some(table) => table,
            None => table.insert((square, fill(square, context)?)),
        };
        Ok(values[(square.long * (corner.short + 1) + square.short) as usize].into())
    })
}

/// Keeps the set of values on each line as bits, so that a mex reads 64 values at a time.
fn fill(corner: Square, context: &mut Context) -> Result<Vec<u32>> {
    context.recharge(0)?;
    let width = corner.short as usize + 1;
    // No value is above the length of the longest play.
    let words = (corner.long + corner.short) as usize / 64 + 1;
    let bytes = 4.0 * corner.area();
    context.budget().check_memory(bytes + (16 * width * words) as f64, "the nim-value")?;
    context.charge(bytes as u64)?;
    let mut values = Vec::with_capacity(corner.area() as usize);
    let mut columns = vec![vec![0u64; words]; width];
    let mut diagonals = VecDeque::from(columns.clone());
    // The words that each column has filled, which no mex needs to read again.
    let mut filled = vec![0; width];
    for row in 0..=corner.long {
        context.budget().report(row, Some(corner.long))?;
        let (mut across, mut filled_across) = (vec![0u64; words], 0);
        for ((down, diagonal), filled) in columns.iter_mut().zip(&mut diagonals).zip(&mut filled) {
            let mut word = filled_across.max(*filled);
            while across[word] | down[word] | diagonal[word] == u64::MAX {
                word += 1;
            }
            let bit = (across[word] | down[word] | diagonal[word]).trailing_ones();
            values.push(64 * word as u32 + bit);
            for line in [&mut across, down, diagonal] {
                line[word] |= 1 << bit;
            }
            for (line, filled) in [(&across, &mut filled_across), (down, filled)] {
                *filled += line[*filled..].iter().take_while(|&&word| word == u64::MAX).count();
            }
        }
        diagonals.rotate_right(1);
        diagonals[0].fill(0);
    }
    Ok(values)
}
