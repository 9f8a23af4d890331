//! The nim-values of single heaps in take-and-break games and in Grundy's game, by the sparse-space
//! method (Berlekamp, Conway and Guy, *Winning Ways*, chapter 4).
//!
//! Call a value *rare* if it has an even number of the bits of some mask, and otherwise *common*. A
//! split has a common value just if one of its parts is rare, and in many games a good mask leaves
//! very few heaps rare. In Grundy's game the mask is every bit but the lowest, and below 10⁷ the
//! last rare heap is 82,860. So the least common value that a heap's moves lack comes from a short
//! list of splits. It is the heap's value if every rare value below it has a split, and such splits
//! are plentiful and soon found. The values take two bytes a heap.
//!
//! | step | method |
//! | --- | --- |
//! | Choose ([`space`]) | A Walsh transform of the values so far gives the mask that leaves the fewest heaps rare. If all splits take numbers of one parity, the classes may also swap at every other heap. The choice is reviewed as rare heaps appear. |
//! | Guess ([`common`]) | Take the least common value that is given by no move with a rare part or with no split. Sets of common values are 128 to 512 bits, joined for several heaps at once with vector instructions. |
//! | Confirm ([`confirm`]) | Every rare value below the guess must have a split. A bitmap of the recent heaps for each value, shifted by a part, settles 1,024 heaps at once. This runs on a second thread, one stretch of heaps behind. |
//! | Settle ([`single`]) | A heap that is still in doubt has its splits tried one by one. If it proves rare, it joins the rare heaps, and the guesses after it are thrown away. |
//!
//! No value is handed out before it is confirmed, so the table does not rest on any belief about
//! where rare heaps end. While rare heaps are frequent, or values often pass 1,023, every heap is
//! settled alone. With no sparse space at all, that takes time quadratic in the heap. The work ends
//! early if the values prove a [`period`](mod@period).

mod common;
mod confirm;
mod period;
mod rule;
mod single;
mod space;
mod table;
#[cfg(test)]
mod tests;
mod tuning;

use std::ops::{ControlFlow, RangeInclusive};

pub use self::period::Period;
pub(crate) use self::rule::Rule;
use self::table::Receive;
pub(crate) use self::table::Table;
use crate::budget::Budget;
use crate::context::Context;
use crate::error::{Error, Result};

const MAX_HEAP: u64 = 1_000_000_000;
/// The steps spent in the hope of a period before a limit is applied: a few seconds' worth.
const TRIAL_STEPS: f64 = 8e9;
/// The games whose tables a context keeps.
const KEPT_TABLES: usize = 8;

/// The tables in a context, the last used last.
#[derive(Default)]
struct Tables(Vec<Table>);

/// Shows `read` a table that has the heaps from 0 to at least `last`.
pub(crate) fn with<R>(
    rule: &Rule,
    last: u64,
    context: &mut Context,
    read: impl FnOnce(&Table, &Budget) -> Result<R>,
) -> Result<R> {
    with_table(rule, context, |table, context| {
        fill(table, Some(last), context, &mut |_| ControlFlow::Continue(()))?;
        read(table, context.budget())
    })
}

/// The nim-sum of `heaps`, each a size with its copies, largest first. Equal heaps cancel, however large.
pub(crate) fn sum(rule: &Rule, heaps: &[(u64, u64)], context: &mut Context) -> Result<u16> {
    let odd = || heaps.iter().filter(|(_, copies)| copies % 2 == 1);
    with(rule, odd().next().map_or(0, |&(size, _)| size), context, |table, _| {
        Ok(odd().fold(0, |sum, &(size, _)| sum ^ table.value(size)))
    })
}

/// Hands `receive` each of `heaps` with its value, as it becomes known, until it breaks.
pub(crate) fn for_each(
    rule: &Rule,
    heaps: RangeInclusive<u64>,
    context: &mut Context,
    mut receive: impl FnMut(u64, u64) -> ControlFlow<()>,
) -> Result<()> {
    with_table(rule, context, |table, context| {
        let ((mut sent, last), mut flow) = (heaps.into_inner(), ControlFlow::Continue(()));
        fill(table, Some(last), context, &mut |values| {
            let end = (values.len() as u64).min(last.saturating_add(1)).max(sent);
            let mut heaps = std::mem::replace(&mut sent, end)..end;
            flow = heaps.try_for_each(|heap| receive(heap, values[heap as usize].into()));
            flow
        })?;
        for heap in (sent..=last).take_while(|_| flow.is_continue()) {
            if heap.is_multiple_of(1 << 16) {
                context.budget().report(heap, Some(last))?;
            }
            if receive(heap, table.value(heap).into()).is_break() {
                break;
            }
        }
        Ok(())
    })
}

/// The period that the heaps up to `last` prove, or else the last heap tried. With no `last`, it
/// tries for [`TRIAL_STEPS`].
pub(crate) fn period(
    rule: &Rule,
    last: Option<u64>,
    context: &mut Context,
) -> Result<Result<Period, u64>> {
    with_table(rule, context, |table, context| {
        fill(table, last, context, &mut |_| ControlFlow::Continue(()))?;
        let (last, most_taken) = (last.unwrap_or(table.values.len() as u64 - 1), rule.most_taken());
        table.period = table.period.or_else(|| Period::prove(&table.values, most_taken));
        Ok(table.period.filter(|period| period.last_heap_needed(most_taken) <= last).ok_or(last))
    })
}

fn with_table<R>(
    rule: &Rule,
    context: &mut Context,
    work: impl FnOnce(&mut Table, &mut Context) -> Result<R>,
) -> Result<R> {
    context.with_table(|Tables(tables), context| {
        match tables.iter().position(|table| table.rule == *rule) {
            Some(place) => tables[place..].rotate_left(1),
            None => tables.push(Table::new(rule.clone())),
        }
        if tables.len() > KEPT_TABLES {
            context.refund(2 * tables.remove(0).values.capacity() as u64);
        }
        work(tables.last_mut().expect("the table was just put there"), context)
    })
}

/// Settles the heaps up to `last`, unless a period is proved first or `receive` breaks.
fn fill(
    table: &mut Table,
    last: Option<u64>,
    context: &mut Context,
    receive: &mut Receive<'_>,
) -> Result<()> {
    let end = last.unwrap_or(MAX_HEAP).min(MAX_HEAP + 1) as usize + 1;
    // The periodicity theorem does not cover splits that must be unequal.
    let may_repeat = !table.rule.is_unequal;
    while table.period.is_none() && table.values.len() < end {
        let heaps = table.values.len();
        // Proofs are tried at the same heaps, however the table came to grow.
        let mut checkpoints = std::iter::successors(Some(256), |heaps| Some(heaps + heaps / 4));
        let checkpoint = checkpoints.find(|&next| next > heaps).filter(|_| may_repeat);
        let stop = checkpoint.unwrap_or(end).min(end);
        if may_repeat && heaps as f64 * table.steps_per_heap() < TRIAL_STEPS {
            reserve(table, stop, context)?;
        } else {
            let Some(last) = last else { break };
            check_reach(table, last, context.budget())?;
            reserve(table, end, context)?;
        }
        let goal = last.filter(|&last| last <= MAX_HEAP).map(|last| last + 1);
        if table.extend(stop, goal, context.budget(), receive)?.is_break() {
            break;
        }
        if checkpoint == Some(stop) {
            table.period = Period::prove(&table.values, table.rule.most_taken());
        }
    }
    Ok(())
}

fn check_reach(table: &Table, last: u64, budget: &Budget) -> Result<()> {
    let heaps = table.values.len();
    if last > MAX_HEAP {
        let cause = match table.rule.is_unequal {
            true => "this game has no known formula".to_owned(),
            false => format!("this game has no period that heaps up to {} prove", heaps - 1),
        };
        return Err(Error::too_large(format_args!(
            "{cause}, and its nim-values are computed for heaps up to 10^9, not {last}"
        )));
    }
    // With no sparse space, a heap costs in proportion to its size.
    let is_dense = !table.rule.is_unequal && !table.space.is_sparse(heaps);
    let growth = if is_dense { last as f64 / (2 * heaps) as f64 } else { 1.0 };
    budget.check_steps(last as f64 * table.steps_per_heap() * growth, "the table of nim-values")
}

/// Makes room for the heaps below `end`, or refuses them.
fn reserve(table: &mut Table, end: usize, context: &mut Context) -> Result<()> {
    let more = end.saturating_sub(table.values.capacity());
    if more > 0 {
        let kernels = if end > 2 * table.tuning.reach { 8e6 } else { 0.0 };
        context.budget().check_memory(2.0 * more as f64 + kernels, "the table of nim-values")?;
        context.charge(2 * more as u64)?;
        table.values.reserve_exact(end - table.values.len());
    }
    Ok(())
}
