//! Disjunctive sums: games that fall apart into [components](Position::components), where a move is
//! a move in any one of them.
//!
//! Give a game the exponential generating function F(x) = Σ aₖ xᵏ/k!, where aₖ of its plays have k
//! moves. The plays of a sum are the shuffles of its components' plays, so their functions multiply,
//! and a game with moves is the integral of the sum of its options' functions. These are the labelled
//! and the boxed product of Flajolet and Sedgewick, *Analytic Combinatorics*, chapter II. Nim-values
//! of components add without carries, by the Sprague-Grundy theorem.
//!
//! [`explore`] finds each distinct component and its options once, and [`values`] records what was
//! asked of it. For counts that is a node of a [`graph`]: each option is a product of two earlier
//! nodes. [`counts`] evaluates the graph in one of three ways.
//!
//! | counts | arithmetic |
//! | --- | --- |
//! | below 2¹²⁷ | [`plain`] words and Pascal's triangle. This suits millions of small components. |
//! | larger | [`exact`]: modulo as many primes as a bound on the count needs, four or eight at a time on each core. A series is kept as its values at roots of unity, so a product is pointwise and only the integral needs a transform. Where all plays have one length, that is one value. |
//! | modulo M | [`modular`]: the same, with each entry reduced modulo M as it is made, so that one or two groups of primes do. |
//!
//! The count is linear in those values, so ranking gets the plays after each move from one dot
//! product. Where all plays have one length L, a component with l moves starts l/L of them, and the
//! built-in games skip it whole ([`fixed`]).

mod counts;
mod exact;
mod explore;
pub(crate) mod fixed;
mod graph;
mod modular;
mod plain;
mod spectrum;
#[cfg(test)]
mod tests;
mod values;
mod without_shortcuts;

use std::collections::BTreeMap;

use num_bigint::BigUint;

use self::counts::Counter;
use self::explore::{Explored, Explorer};
use self::graph::Parts;
pub(crate) use self::plain::Series;
use self::values::Asked;
pub(crate) use self::without_shortcuts::WithoutShortcuts;
use super::path::{make_room, play_listed};
use super::question::GivesUp;
use super::solver::misere::MOST_COMPONENTS;
use super::split::is_sum;
use crate::arith::check_modulus;
use crate::arith::tally::EachLength;
use crate::context::Context;
use crate::error::Result;
use crate::position::{Lengths, Nimber, Outcome, Position};
use crate::shortcuts::Shortcuts;

pub(crate) fn nim_value<P: Position>(position: &P, context: &mut Context) -> Result<Nimber> {
    exploring(Asked::NimValue, None, context, |explorer, context| {
        Ok(values::nim_sum(explorer.summands(position.clone(), context)?))
    })
}

/// [`nim_value`], or `None` once `gives_up` says so.
pub(crate) fn try_nim_value<P: Position>(
    position: &P,
    gives_up: GivesUp,
    context: &mut Context,
) -> Result<Option<Nimber>> {
    exploring(Asked::NimValue, None, context, |explorer, context| {
        explorer.gives_up = gives_up;
        let value = explorer.summands(position.clone(), context).map(values::nim_sum);
        if explorer.has_given_up { Ok(None) } else { value.map(Some) }
    })
}

/// The outcome of misère play of some positions side by side, each with its copies.
pub(crate) fn misere_outcome<P: Position>(
    positions: &[(P, u64)],
    context: &mut Context,
) -> Result<Outcome> {
    exploring(Asked::Misere, None, context, |explorer, context| {
        explorer.gives_up = |components, _| components >= MOST_COMPONENTS;
        let mut all = Vec::new();
        for (position, copies) in positions {
            let summands = explorer.summands(position.clone(), context)?.iter();
            for &(value, each) in summands {
                all.push((value, each.checked_mul(*copies).ok_or_else(graph::too_long)?));
            }
        }
        explorer.explored.table.forms.outcome(&all, context)
    })
}

pub(crate) fn lengths<P: Position>(position: &P, context: &mut Context) -> Result<Lengths> {
    exploring(Asked::Lengths, None, context, |explorer, context| {
        let summands = explorer.summands(position.clone(), context)?.to_vec();
        explorer.explored.table.lengths(&summands)
    })
}

/// The lengths modulo 2, which plays of any length have.
pub(crate) fn parities<P: Position>(position: &P, context: &mut Context) -> Result<Lengths> {
    exploring(Asked::Parities, None, context, |explorer, context| {
        let summands = explorer.summands(position.clone(), context)?.to_vec();
        explorer.explored.table.lengths(&summands).map(Lengths::parities)
    })
}

/// The plays: exact, or at least right modulo `modulus`.
pub(crate) fn count_modulo<P: Position>(
    position: &P,
    modulus: Option<u64>,
    context: &mut Context,
) -> Result<BigUint> {
    counting(position, modulus, context, |all, parts| all.count(parts))
}

/// The plays of each length: exact, or at least right modulo `modulus`.
pub(crate) fn series<P: Position>(
    position: &P,
    modulus: Option<u64>,
    context: &mut Context,
) -> Result<Series> {
    counting(position, modulus, context, |all, parts| all.by_length(parts))
}

pub(crate) fn count_by_length<P: Position>(
    position: &P,
    context: &mut Context,
) -> Result<BTreeMap<u128, BigUint>> {
    let Series { shortest, plays } = series(position, None, context)?;
    Ok(EachLength::into_map(shortest, plays))
}

/// Counts the components of all of `positions` in one pass, for the counts that follow.
pub(crate) fn prepare<P: Position>(
    positions: &[P],
    modulus: Option<u64>,
    context: &mut Context,
) -> Result<()> {
    check_modulus(modulus)?;
    exploring(Asked::Plays, modulus, context, |explorer, context| {
        let mut ids = Vec::new();
        for position in positions {
            ids.extend(explorer.parts(position.clone(), context)?.iter().map(|&(id, _)| id));
        }
        explorer.explored.table.count(modulus, context, |all| all.solve(ids))
    })
}

/// Counts every component that a play from `position` can meet, in one pass.
pub(crate) fn prepare_ranking<P: Position>(position: &P, context: &mut Context) -> Result<()> {
    counting(position, None, context, |all, parts| all.solve_all(parts.iter().map(|&(id, _)| id)))
}

/// Whether `position` splits, or has been counted as a component of a game that does.
pub(crate) fn suits<P: Position>(position: &P, context: &mut Context) -> bool {
    let key = context.table_key::<Explored<P>>(0);
    context.peek(key).is_some_and(|explored| explored.has(Asked::Plays, position))
        || is_sum(position)
}

/// Whether an earlier question met `position` as a component, in a game that `splits_often`. That
/// test is given how many positions have split, and how many components there are.
pub(crate) fn has_met<P: Position>(
    position: &P,
    modulus: u64,
    splits_often: fn(u64, u64) -> bool,
    context: &mut Context,
) -> bool {
    let key = context.table_key::<Explored<P>>(modulus);
    context.peek(key).is_some_and(|explored| {
        let (splits, components) = explored.splits_and_components();
        splits_often(splits, components) && Asked::ALL.iter().any(|&it| explored.has(it, position))
    })
}

/// A number that grows whenever this engine counts a `P`, modulo `modulus` if there is one.
pub(crate) fn uses<P: Position>(modulus: Option<u64>, context: &mut Context) -> u64 {
    let key = context.table_key::<Explored<P>>(modulus.unwrap_or(0));
    context.peek(key).map_or(0, |explored| explored.uses)
}

/// Forgets the components of `P` if they have grown large: for a game whose shortcut gives each
/// again at once, so that a long table does not keep them all.
pub(crate) fn trim<P: Position>(modulus: Option<u64>, context: &mut Context) {
    const KEPT_BYTES: u64 = 32 << 20;
    let key = context.table_key::<Explored<P>>(modulus.unwrap_or(0));
    if context.peek(key).is_some_and(|explored| explored.table.bytes() > KEPT_BYTES) {
        forget::<P>(modulus.unwrap_or(0), context);
    }
}

/// Frees the components of `P`, unless a question that is still open refers to them. A `modulus`
/// of 0 stands for none.
pub(crate) fn forget<P: Position>(modulus: u64, context: &mut Context) {
    let key = context.table_key::<Explored<P>>(modulus);
    if context.peek(key).is_some_and(|explored| explored.explorers == 0) {
        drop(context.take(key));
    }
}

/// The plays of `position`, if they are few and [`count_after_runs`] has found them before.
pub(crate) fn recall<P: Position>(position: P, context: &mut Context) -> Result<Option<BigUint>> {
    exploring(Asked::Plays, None, context, |explorer, context| {
        let parts = explorer.parts(position, context)?;
        Ok(explorer.explored.table.recall(&parts))
    })
}

/// The plays after a move of each run of `position`, which has `plays` of them.
pub(crate) fn count_after_runs<P: Position>(
    position: &P,
    plays: &BigUint,
    context: &mut Context,
) -> Result<Vec<BigUint>> {
    exploring(Asked::Plays, None, context, |explorer, context| {
        let parent = explorer.parts(position.clone(), context)?;
        let mut children = Vec::new();
        for run in position.shortcuts().runs() {
            make_room(&mut children, context)?;
            context.charge(16 * parent.len() as u64 + plays.bits() / 4)?;
            children.push(explorer.parts(play_listed(position, run.first())?, context)?);
        }
        explorer.explored.table.after_moves(&parent, plays, &children, context)
    })
}

/// Explores `position`, and runs `work` on its components.
fn counting<P: Position, R>(
    position: &P,
    modulus: Option<u64>,
    context: &mut Context,
    work: fn(&mut Counter<'_>, &Parts) -> Result<R>,
) -> Result<R> {
    exploring(Asked::Plays, modulus, context, |explorer, context| {
        let parts = explorer.parts(position.clone(), context)?;
        explorer.explored.table.count(modulus, context, |all| work(all, &parts))
    })
}

/// Runs `work`. The components that it finishes stay in the context, also if it fails.
fn exploring<P: Position, R>(
    asked: Asked,
    modulus: Option<u64>,
    context: &mut Context,
    work: impl FnOnce(&mut Explorer<P>, &mut Context) -> Result<R>,
) -> Result<R> {
    let mut explorer = Explorer::open(asked, modulus, context);
    let result = context.with_scratch(|context| work(&mut explorer, context));
    explorer.close(context);
    result
}
