//! A request in terms of states: all that a layer needs to know, wherever it lives.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::index::LayerKey;
use super::outbox::Moves;
use super::request::Reading;
use super::shard::{HeapBytes, Shard};
use super::totals::Totals;
use super::values::{Carry, Values};
use crate::budget::Budget;
use crate::error::Result;

/// Lists the places of those states that are at the goal.
pub(super) type Selector<S> = dyn Fn(&[S], &mut Vec<usize>, &Budget) -> Result<()> + Send + Sync;

pub(crate) struct Graph<S> {
    pub moves: Arc<dyn Moves<S>>,
    pub carry: Carry,
    /// The key of each start, with its multiplicity. A key may be there more than once.
    pub starts: Vec<(S, BigUint)>,
    pub reading: Reading,
    goal: Option<Box<Selector<S>>>,
    measure: HeapBytes<S>,
}

impl<S: LayerKey> Graph<S> {
    pub(super) fn new(
        moves: Arc<dyn Moves<S>>,
        carry: Carry,
        starts: Vec<(S, BigUint)>,
        reading: Reading,
        goal: Option<Box<Selector<S>>>,
    ) -> Self {
        let measured = Arc::clone(&moves);
        let measure = Arc::new(move |states: &[S]| measured.heap_bytes(states));
        Self { moves, carry, starts, reading, goal, measure }
    }

    #[cfg(feature = "serde")]
    pub fn values(&self, budget: &Budget) -> Values {
        Values::new(self.carry, 1, budget)
    }

    /// An empty shard, for about `expected` positions with rows of about `width` words.
    pub fn shard(&self, expected: usize, width: usize, budget: &Budget) -> Shard<S> {
        let values = Values::new(self.carry, width, budget);
        Shard::new(Arc::clone(&self.measure), expected, values, budget)
    }

    /// The paths to those positions of `shard` that are at the goal.
    pub fn paths(&self, shard: &Shard<S>, budget: &Budget) -> Result<Totals> {
        let Some(goal) = &self.goal else { return Ok(shard.total()) };
        let mut places = Vec::new();
        goal(shard.states(), &mut places, budget)?;
        Ok(shard.values().total(places.into_iter()))
    }

    /// Leaves in `shard` the positions with no move, in place of expanding it.
    pub fn keep_ended(&self, shard: &mut Shard<S>, budget: &Budget) -> Result<()> {
        let mut is_ended = |state: &S, _: &[u64]| {
            budget.check_cancelled()?;
            self.moves.is_finished(state)
        };
        shard.retain(usize::MAX, &mut is_ended).map(drop)
    }
}

/// Selects the states that are among `goals`.
pub(super) fn among<S: LayerKey>(goals: Vec<S>) -> Box<Selector<S>> {
    let set: FxHashSet<S> = goals.iter().cloned().collect();
    Box::new(move |states, places, _| {
        // To compare with a few is quicker than to hash.
        let is_goal =
            |state| if goals.len() <= 2 { goals.contains(state) } else { set.contains(state) };
        places.extend((0..states.len()).filter(|&place| is_goal(&states[place])));
        Ok(())
    })
}
