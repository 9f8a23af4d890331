//! The end positions: the multisets of heaps without a move that play can leave.

use rustc_hash::FxHashSet;

use super::code::Code;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::row::Row;
use crate::position::Ends;

/// The most pairs of ends that are put side by side: about a minute's work.
const MAX_PAIRS: u64 = 10_000_000_000;

/// A multiset of finished heaps, as a number with one digit for each size. Side by side they add.
type End = u128;

/// The ends from `heaps`, or `None` if there are too many sizes of finished heap to number them so.
pub(super) fn of(
    code: &Code,
    heaps: &Row<u64>,
    context: &mut Context,
) -> Result<Option<Ends<Row<u64>>>> {
    let (live, finished): (Vec<_>, Vec<_>) =
        heaps.groups().iter().partition(|&&(size, _)| code.is_live(size));
    let live = Row::sorted(live);
    let rule = code.rule();
    // A move that leaves something of one heap can be made in every larger heap too. So only the
    // heaps below this bound can be finished.
    let bound = (rule.leaving_one.first().map(|taken| taken + 1).into_iter())
        .chain(rule.leaving_two.first().map(|taken| taken + 2))
        .min()
        .map_or(0, |size| size as u64);
    let largest = live.groups().first().map_or(0, |&(size, _)| size);
    let (mut digits, mut unit) = (Vec::new(), 1u128);
    for size in (1..bound.min(largest)).filter(|&size| !code.is_live(size)) {
        let radix = u128::from(live.total() / size) + 1;
        digits.push((size, unit, radix));
        let Some(next) = unit.checked_mul(radix) else { return Ok(None) };
        unit = next;
    }
    let ends = match digits[..] {
        [] => vec![0],
        _ => {
            context.with_scratch(|context| Sums { pairs: 0, context }.ends(code, &live, &digits))?
        }
    };
    Ok(Some(match ends[..] {
        [only] => {
            let left =
                digits.iter().map(|&(size, unit, radix)| (size, (only / unit % radix) as u64));
            Ends::single(Row::sorted(left.chain(finished)))
        }
        _ => Ends::several(ends.len()),
    }))
}

struct Sums<'a> {
    pairs: u64,
    context: &'a mut Context,
}

impl Sums<'_> {
    /// `digits` has each size of finished heap, with the unit and the radix of its digit.
    fn ends(
        &mut self,
        code: &Code,
        live: &Row<u64>,
        digits: &[(u64, End, End)],
    ) -> Result<Vec<End>> {
        let largest = live.groups()[0].0;
        self.context.budget().check_memory(56.0 * largest as f64, "finding the end positions")?;
        let mut of_heap = vec![vec![0]];
        for size in 1..=largest {
            let mut ends = FxHashSet::default();
            ends.extend(digits.iter().filter(|digit| digit.0 == size).map(|digit| digit.1));
            for (taken, parts) in code.options(size) {
                let left = size - taken;
                for part in parts.iter().take_while(|&part| part <= left / 2) {
                    self.add(&of_heap[part as usize], &of_heap[(left - part) as usize], &mut ends)?;
                }
            }
            self.context.charge(40 + 16 * ends.len() as u64)?;
            self.context.budget().report(size, Some(largest))?;
            of_heap.push(ends.into_iter().collect());
        }
        let mut all = vec![0];
        for &(size, copies) in live.groups() {
            // Copies are added by doubling.
            let mut power = of_heap[size as usize].clone();
            for bit in 0..=copies.ilog2() {
                if bit > 0 {
                    power = self.beside(&power, &power)?;
                }
                if copies >> bit & 1 == 1 {
                    all = self.beside(&all, &power)?;
                }
            }
        }
        Ok(all)
    }

    fn beside(&mut self, first: &[End], second: &[End]) -> Result<Vec<End>> {
        let mut ends = FxHashSet::default();
        self.add(first, second, &mut ends)?;
        Ok(ends.into_iter().collect())
    }

    fn add(&mut self, first: &[End], second: &[End], ends: &mut FxHashSet<End>) -> Result<()> {
        self.pairs = self.pairs.saturating_add(first.len() as u64 * second.len() as u64);
        if self.pairs > MAX_PAIRS {
            return Err(Error::too_large("finding the end positions takes more than 10^10 steps"));
        }
        for one in first {
            second.iter().for_each(|other| _ = ends.insert(one + other));
            self.context
                .budget()
                .check_memory(80.0 * ends.len() as f64, "finding the end positions")?;
        }
        self.context.budget().check_cancelled()
    }
}
