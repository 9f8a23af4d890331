//! What a pass is asked for.

use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::arith::check_modulus;
use crate::context::Context;
#[cfg(feature = "tokens")]
use crate::engines::ranked::Effect;
use crate::error::{Error, Result};
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// Each move made is charged this much, so that an endless game stops at the memory limit, as it
/// does in a search, and does not run for ever.
pub(crate) const MOVE_BYTES: u64 = 64;

/// What a pass may treat as alike.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Merging {
    /// Whether a position stands for all that share its canonical form.
    pub by_canonical: bool,
    /// Whether one move stands for its whole run, which keeps only the number of plays right.
    pub by_runs: bool,
}

impl Merging {
    /// The position that stands for `position` in a layer. It must be inlined: a call would copy
    /// each position twice, which makes a sweep of small positions a third slower.
    #[inline(always)]
    pub fn key<P: Position>(self, position: P) -> P {
        if self.by_canonical { position.canonical().unwrap_or(position) } else { position }
    }
}

/// What is wanted of each layer, beside its number of positions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    /// The total of the paths at the goal, or of all if there is none.
    pub paths: bool,
    /// The total of the paths to positions with no move.
    pub ended: bool,
    /// The positions themselves, which not every kind of layer can show.
    pub positions: bool,
    /// Whether a layer leaves out the positions of all earlier ones. Its paths then mean nothing.
    pub first_visits: bool,
    /// Whether the game's [own weights](Shortcuts::own_weights) count, and its own statistic.
    pub weighted: bool,
    pub by_statistic: bool,
}

/// Where a path must end in order to count.
#[derive(Clone)]
pub(crate) enum Goal<P> {
    Positions(Vec<P>),
    Test(Test<P>),
    /// Within all the bounds of one of `regions`, as `test` says too.
    Bounds {
        #[cfg(feature = "tokens")]
        regions: Vec<Vec<Effect>>,
        test: Test<P>,
        /// Whether a position has the places that the regions refer to.
        is_about: Test<P>,
    },
}

type Test<P> = Arc<dyn Fn(&P) -> bool + Send + Sync>;

#[derive(Clone)]
pub(crate) struct Request<P> {
    /// One that is listed twice counts twice.
    pub starts: Vec<P>,
    /// How many times each start counts, in order, and never 0. Starts past its end count once.
    pub multiplicities: Vec<BigUint>,
    pub merging: Merging,
    pub modulus: Option<u64>,
    pub goal: Option<Goal<P>>,
    pub reading: Reading,
    /// The moves to the last layer.
    pub depth: Option<u64>,
    /// The first rows, which nobody will look at, so that their totals may be left out.
    pub unread: u64,
}

impl<P: Position> Request<P> {
    pub fn new(start: &P, reading: Reading) -> Self {
        let (starts, merging) = (vec![start.clone()], Merging::default());
        let multiplicities = Vec::new();
        Self {
            starts,
            multiplicities,
            merging,
            modulus: None,
            goal: None,
            reading,
            depth: None,
            unread: 0,
        }
    }

    /// Each start, with how many times it counts.
    pub fn weighted_starts(&self) -> impl Iterator<Item = (&P, BigUint)> {
        let ones = std::iter::repeat(BigUint::from(1u32));
        self.starts.iter().zip(self.multiplicities.iter().cloned().chain(ones))
    }

    /// Whether a position, as [`Merging::key`] gives it, is in the goal. With no goal, all are.
    pub fn goal_test(&self) -> Test<P> {
        match self.goal.clone() {
            None => Arc::new(|_| true),
            Some(Goal::Test(test) | Goal::Bounds { test, .. }) => test,
            Some(Goal::Positions(positions)) => {
                let keys =
                    FxHashSet::from_iter(positions.into_iter().map(|it| self.merging.key(it)));
                Arc::new(move |position| keys.contains(position))
            }
        }
    }

    /// The most moves that the pass will make, if that is known. A game too long is refused.
    pub fn longest(&self, context: &mut Context) -> Result<Option<u64>> {
        if self.depth.is_some() || self.reading.first_visits {
            return Ok(self.depth);
        }
        let mut longest = 0;
        for start in &self.starts {
            let Some(lengths) = start.shortcuts().lengths(context)? else { return Ok(None) };
            longest = lengths.longest().max(longest);
        }
        let bytes = longest as f64 * MOVE_BYTES as f64;
        let what = if self.reading.paths { "a census with no depth" } else { "a game this long" };
        context.budget().check_memory(bytes, what)?;
        Ok(longest.try_into().ok())
    }

    /// Refuses what cannot be done, and gives [`Self::longest`].
    pub fn check(&self, context: &mut Context) -> Result<Option<u64>> {
        check_modulus(self.modulus)?;
        let start = self.starts.first().ok_or_else(|| Error::invalid("there is no start"))?;
        let longest = self.longest(context)?;
        // A huge number of moves that all lead to a few positions would take no memory, so the
        // memory limit would never stop the pass. Refuse by their number instead.
        if !self.merging.by_runs && self.depth != Some(0) && start.moves().nth(10_000_000).is_some()
        {
            return Err(Error::too_large(
                "a census starts from a position with at most 10^7 moves",
            ));
        }
        Ok(longest)
    }
}
