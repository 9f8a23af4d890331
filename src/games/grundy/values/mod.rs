//! The nim-values of single heaps, by the sparse-space method.
//!
//! A value is *rare* if its bits above the lowest have even parity, and otherwise *common*. A split
//! has a common value just if one part is rare, and very few heaps are. So the least common value
//! that a heap lacks comes from a short list of splits, and it is the heap's value if every rare
//! value below it has a split: these are plentiful, and soon found.
//!
//! Small heaps are settled one by one. Then, a stretch at a time, [`guess`] finds the common values
//! on one thread while [`confirm`] finds the rare ones of the stretch before on another. A heap that
//! stays in doubt is settled alone; if it proves rare, the guesses after it are thrown away.

mod confirm;
mod guess;
#[cfg(test)]
mod tests;

use std::ops::{ControlFlow, Range};

use pulp::Arch;

use crate::budget::Budget;
use crate::context::Context;
use crate::error::{Error, Result};

const MAX_HEAP: u64 = 1_000_000_000;
/// The values that the vector kernels handle. Heaps with larger ones are settled one by one.
const NARROW: usize = 256;
/// Heaps settled one by one between reports.
const BATCH: usize = 1 << 12;

/// The sizes that the kernels work in. They change the speed and never a value.
#[derive(Clone, Copy)]
struct Tuning {
    arch: Arch,
    /// The heaps that are guessed or confirmed at once.
    stretch: usize,
    /// The largest part that [`confirm`] tries.
    reach: usize,
    /// The largest rare heap that [`guess`] handles in vectors.
    window: usize,
}

impl Default for Tuning {
    /// The sizes are chosen by the benchmark `grundy/nim-values`.
    fn default() -> Self {
        Self { arch: Arch::new(), stretch: 1 << 16, reach: 1 << 15, window: 1 << 15 }
    }
}

/// Runs `kernel`, compiled for the vector instructions of `arch`. It and all that it calls must be
/// `#[inline(always)]`. Without this `FnOnce` bound a closure is called through a shim, which is not.
#[inline(always)]
fn vectorized<R>(arch: Arch, kernel: impl FnOnce() -> R) -> R {
    arch.dispatch(kernel)
}

fn is_rare(value: usize) -> bool {
    (value >> 1).count_ones().is_multiple_of(2)
}

#[derive(Default)]
struct Values {
    /// The value of each heap from 0. Between calls, all are exact.
    values: Vec<u16>,
    /// The heaps from 1 that have a rare value, with it, in order.
    rare: Vec<(usize, u16)>,
    /// The bitwise or of all values, which no split's value exceeds.
    ceiling: u16,
    tuning: Tuning,
}

impl Values {
    /// Makes room for the heaps up to `last`, or refuses them.
    fn reserve(&mut self, last: u64, context: &mut Context) -> Result<()> {
        if last > MAX_HEAP {
            return Err(Error::too_large(format_args!(
                "Grundy's game has no known formula, and its nim-values are computed for heaps up \
                 to 10^9, not {last}"
            )));
        }
        let more = (last as usize + 1).saturating_sub(self.values.capacity());
        if more > 0 {
            let kernels = if last as usize > 2 * self.tuning.reach { 8e6 } else { 0.0 };
            context
                .budget()
                .check_memory(2.0 * more as f64 + kernels, "the table of nim-values")?;
            context.charge(2 * more as u64)?;
            self.values.reserve_exact(last as usize + 1 - self.values.len());
        }
        Ok(())
    }

    /// Settles the heaps below `end`. It shows `receive` the exact values so far as they grow, and
    /// stops early if that breaks.
    fn extend(
        &mut self,
        end: usize,
        budget: &Budget,
        mut receive: impl FnMut(&[u16]) -> ControlFlow<()>,
    ) -> Result<()> {
        let Tuning { stretch, reach, .. } = self.tuning;
        let mut exact = self.values.len();
        while receive(&self.values[..exact]).is_continue() && exact < end {
            budget.report(exact as u64, Some(end as u64))?;
            let guessed = self.values.len();
            if exact == guessed && (exact <= 2 * reach || end - exact < stretch / 16) {
                for heap in exact..end.min(exact + BATCH) {
                    self.push(value_of(heap, &self.values, &self.rare, self.ceiling)?);
                }
                exact = self.values.len();
            } else {
                exact = self.advance(exact..guessed, end.min(guessed + stretch))?;
            }
        }
        self.values.truncate(exact);
        Ok(())
    }

    /// Confirms the heaps `guessed` while it guesses on to `end`. Gives the number now exact.
    fn advance(&mut self, guessed: Range<usize>, end: usize) -> Result<usize> {
        let Self { values, rare, ceiling, tuning } = self;
        let parts = values[..=tuning.reach].to_vec();
        let recent = values[guessed.start - tuning.reach..].to_vec();
        let (guesses, doubts) = rayon::join(
            || guess::extend(values, end, rare, ceiling, *tuning),
            || confirm::doubts(&parts, &recent, tuning.arch),
        );
        guesses?;
        for heap in doubts.into_iter().map(|place| guessed.start + place) {
            let value = value_of(heap, &self.values, &self.rare, self.ceiling)?;
            if value != self.values[heap] {
                self.values.truncate(heap);
                self.push(value);
                return Ok(heap + 1);
            }
        }
        Ok(guessed.end)
    }

    fn push(&mut self, value: u16) {
        if is_rare(value.into()) && !self.values.is_empty() {
            self.rare.push((self.values.len(), value));
        }
        self.ceiling |= value;
        self.values.push(value);
    }
}

/// The least common value that no split of `heap` has, and which values the rare parts give.
fn least_common(
    heap: usize,
    values: &[u16],
    rare: &[(usize, u16)],
    ceiling: u16,
) -> Result<(u16, Vec<bool>)> {
    // Any four values from a multiple of four include a common one.
    let mut seen = vec![false; usize::from(ceiling | 3) + 5];
    for &(part, value) in rare.iter().filter(|&&(part, _)| 2 * part != heap) {
        seen[usize::from(value ^ values[heap - part])] = true;
    }
    let least = (0..seen.len()).find(|&value| !seen[value] && !is_rare(value));
    let least = least.and_then(|value| value.try_into().ok());
    Ok((least.ok_or_else(|| Error::too_large("a nim-value does not fit 16 bits"))?, seen))
}

/// The exact value of `heap`, given those of all smaller heaps.
fn value_of(heap: usize, values: &[u16], rare: &[(usize, u16)], ceiling: u16) -> Result<u16> {
    let (common, mut seen) = least_common(heap, values, rare, ceiling)?;
    let half = heap.saturating_sub(1) / 2;
    let mut least = 0;
    // Splits are tried in batches, so that the inner loop has no branch.
    for first in (1..=half).step_by(64) {
        let end = (first + 64).min(half + 1);
        let larger = values[heap + 1 - end..=heap - first].iter().rev();
        for (a, b) in values[first..end].iter().zip(larger) {
            seen[usize::from(a ^ b)] = true;
        }
        while seen[usize::from(least)] {
            least += 1;
        }
        if least == common {
            break;
        }
    }
    Ok(least)
}

/// Shows `read` the values of the heaps from 0 to at least `last`.
pub(super) fn with<R>(
    last: u64,
    context: &mut Context,
    read: impl FnOnce(&[u16], &Budget) -> Result<R>,
) -> Result<R> {
    context.with_table(|table: &mut Values, context| {
        table.reserve(last, context)?;
        table.extend(last as usize + 1, context.budget(), |_| ControlFlow::Continue(()))?;
        read(&table.values, context.budget())
    })
}

/// Hands `receive` each heap from 0 to `last` with its value, as it becomes known, until it breaks.
pub(crate) fn for_each(
    last: u64,
    context: &mut Context,
    mut receive: impl FnMut(u64, u64) -> ControlFlow<()>,
) -> Result<()> {
    context.with_table(|table: &mut Values, context| {
        table.reserve(last, context)?;
        let (mut sent, end) = (0, last as usize + 1);
        table.extend(end, context.budget(), |values| {
            let mut heaps = std::mem::replace(&mut sent, values.len())..values.len().min(end);
            heaps.try_for_each(|heap| receive(heap as u64, values[heap].into()))
        })
    })
}
