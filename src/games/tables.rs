//! The counts that a context keeps for FootSteps, Wythoff's game and two heaps of Nim.
//!
//! In these games one pass counts every position up to some *top*. It holds only a few rows at a
//! time, so counts that will be wanted later are kept here: the chosen ones that are the terms of a
//! sequence, or all of them for ranking.

use std::hash::Hash;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use crate::arith::check_modulus;
use crate::arith::tally::{Exact, Modulo, Tally, number_bytes};
use crate::budget::Budget;
use crate::context::Context;
use crate::error::Result;

/// A position that can be the top of a pass.
pub(super) trait Top: Clone + Eq + Hash + Send + Sync + 'static {
    /// Shows `visit` each position up to this one, with its plays.
    fn pass<T: Tally>(
        &self,
        tally: &T,
        budget: &Budget,
        visit: impl FnMut(&Self, &T::Plays),
    ) -> Result<()>;

    /// How many positions its pass visits.
    fn visits(&self) -> f64;

    /// How many positions its pass visits before `position`, if it visits that one.
    fn place_of(&self, position: &Self) -> Option<usize>;

    /// About the bytes of its own plays, which are the most in its pass.
    fn bytes(&self, tally: &impl Tally) -> f64;
}

/// The pass of `top`, modulo `modulus` if there is one. `visit` gets each count as a function to
/// call, so that only those that it wants are copied.
pub(super) fn each_count<P: Top>(
    top: &P,
    modulus: Option<u64>,
    budget: &Budget,
    mut visit: impl FnMut(&P, &dyn Fn() -> BigUint),
) -> Result<()> {
    match modulus {
        Some(modulus) => top.pass(&Modulo(modulus), budget, |at, &n| visit(at, &|| n.into())),
        None => top.pass(&Exact, budget, |at, n| visit(at, &|| n.clone())),
    }
}

/// The counts that [`keep_chosen`] last kept, and their modulus.
type Chosen<P> = Option<(FxHashMap<P, BigUint>, Option<u64>)>;

/// About the bytes that [`keep_chosen`] keeps.
pub(super) fn chosen_bytes<P: Top>(chosen: &[P], modulus: Option<u64>) -> f64 {
    let count = |position: &P| modulus.map_or(position.bytes(&Exact), |_| number_bytes(64.0));
    chosen.iter().map(|position| 1.5 * size_of::<(P, BigUint)>() as f64 + count(position)).sum()
}

/// Keeps the counts of `chosen`. Each must lie in the pass of one of `tops`.
pub(super) fn keep_chosen<P: Top>(
    chosen: &[P],
    tops: impl IntoIterator<Item = P>,
    modulus: Option<u64>,
    context: &mut Context,
) -> Result<()> {
    check_modulus(modulus)?;
    context.with_table(|kept: &mut Chosen<P>, context| {
        make_room(kept, chosen_bytes(chosen, modulus), "this table", context)?;
        let zeros = chosen.iter().map(|position| (position.clone(), BigUint::ZERO));
        let (counts, _) = kept.insert((zeros.collect(), modulus));
        tops.into_iter().try_for_each(|top| {
            each_count(&top, modulus, context.budget(), |position, plays| {
                if let Some(count) = counts.get_mut(position) {
                    *count = plays();
                }
            })
        })
    })
}

/// The top that [`keep_all`] last kept, and the exact counts of its pass in order.
type All<P> = Option<(P, Vec<BigUint>)>;

/// About the bytes that [`keep_all`] keeps. The mean count is at most half as long as the last.
pub(super) fn all_bytes(top: &impl Top) -> f64 {
    top.visits() * (top.bytes(&Exact) / 2.0 + 32.0)
}

/// Keeps the count of every position up to `top`, unless the context has them already.
pub(super) fn keep_all<P: Top>(top: &P, context: &mut Context) -> Result<()> {
    context.with_table(|kept: &mut All<P>, context| {
        if kept.as_ref().is_some_and(|(earlier, _)| earlier.place_of(top).is_some()) {
            return Ok(());
        }
        make_room(kept, all_bytes(top), "the table for following a play", context)?;
        let (_, counts) = kept.insert((top.clone(), Vec::with_capacity(top.visits() as usize)));
        top.pass(&Exact, context.budget(), |_, plays| counts.push(plays.clone()))
    })
}

/// Drops the table `old`, and charges `bytes` for `what` replaces it.
fn make_room<T>(old: &mut Option<T>, bytes: f64, what: &str, context: &mut Context) -> Result<()> {
    *old = None;
    context.recharge(0)?;
    context.budget().check_memory(bytes, what)?;
    context.charge(bytes as u64)
}

/// The count of `position`, or a number with its residue, if the context has kept one.
pub(super) fn kept<P: Top>(
    position: &P,
    modulus: Option<u64>,
    context: &mut Context,
) -> Result<Option<BigUint>> {
    let chosen = context.with_table(|kept: &mut Chosen<P>, _| {
        let suitable = kept.as_ref().filter(|(_, theirs)| *theirs == modulus);
        Ok(suitable.and_then(|(counts, _)| counts.get(position).cloned()))
    })?;
    if chosen.is_some() {
        return Ok(chosen);
    }
    context.with_table(|kept: &mut All<P>, _| {
        Ok(kept.as_ref().and_then(|(top, counts)| Some(counts[top.place_of(position)?].clone())))
    })
}
