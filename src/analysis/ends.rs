//! Where the plays end.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use num_bigint::BigUint;
use rustc_hash::FxBuildHasher;

use crate::context::Context;
use crate::engines::choice::{self, Attempt};
use crate::engines::path::block;
use crate::engines::search::{self, Question};
use crate::engines::sweep::{self, Reading, Request, Watch};
use crate::error::Result;
use crate::position::{Ends, Position};
use crate::shortcuts::Shortcuts;

/// How many different positions the plays end in, and which, if there is just one.
///
/// Immediate where the game has a formula; otherwise it costs a [`count`](crate::count) with no
/// canonical form, and the room for the end positions.
///
/// # Errors
/// Those of [`count`](crate::count).
///
/// ```
/// # use playcount::games::{piles::Piles, sprouts::Sprouts};
/// assert_eq!(playcount::ends(&Sprouts::new(6)?)?.count(), &273u32.into());
/// assert_eq!(playcount::ends(&Piles::new([3])?)?.only(), Some(&Piles::new([1, 1, 1])?));
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn ends<P: Position>(position: &P) -> Result<Ends<P>> {
    Context::new().ends(position)
}

/// Each position that a play ends in, once, in the order of the first play to reach it.
///
/// It visits and stores every reachable position from which several ends remain.
///
/// # Errors
/// Those of [`count`](crate::count).
pub fn end_positions<P: Position>(position: &P) -> Result<Vec<P>> {
    Context::new().end_positions(position)
}

impl Context {
    /// [`ends`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn ends<P: Position>(&mut self, position: &P) -> Result<Ends<P>> {
        if let Some(ends) = position.shortcuts().ends(self)? {
            return Ok(ends);
        }
        choice::choose(None, self, &mut |attempt, context| {
            let mut collect = Collect::default();
            let is_whole = match attempt {
                Attempt::Search { trial } => {
                    search::visit(&mut collect, position, trial, context)?.is_some()
                }
                Attempt::Sweep { watch, .. } => collect.sweep(position, watch, context)?,
            };
            Ok(is_whole.then(|| match <[P; 1]>::try_from(collect.ends) {
                Ok([only]) => Ends::single(only),
                Err(several) => Ends::several(several.len()),
            }))
        })
    }

    /// [`end_positions`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn end_positions<P: Position>(&mut self, position: &P) -> Result<Vec<P>> {
        if let Some(ends) = position.shortcuts().ends(self)? {
            if let Some(only) = ends.only() {
                return Ok(vec![only.clone()]);
            }
            let at_least = (ends.count().bits() as f64 - 1.0).exp2() * size_of::<P>() as f64;
            self.budget().check_memory(at_least, "listing the end positions")?;
        }
        let mut collect = Collect::default();
        search::visit(&mut collect, position, None, self)?;
        Ok(collect.ends)
    }
}

/// Different end positions, in the order found.
struct Collect<P> {
    ends: Vec<P>,
    places: HashTable<usize>,
}

impl<P> Default for Collect<P> {
    fn default() -> Self {
        Self { ends: Vec::new(), places: HashTable::new() }
    }
}

impl<P: Position> Collect<P> {
    fn keep(&mut self, end: &P, context: &mut Context) -> Result<()> {
        let hash = |end: &P| FxBuildHasher.hash_one(end);
        if self.places.find(hash(end), |&place| self.ends[place] == *end).is_none() {
            // Both tables double, so they are two thirds full on average.
            context.charge((3 * size_of::<P>() / 2 + 16) as u64 + block(end.heap_bytes()))?;
            self.places.insert_unique(hash(end), self.ends.len(), |&place| hash(&self.ends[place]));
            self.ends.push(end.clone());
        }
        Ok(())
    }

    fn sweep(&mut self, start: &P, watch: &mut Watch, context: &mut Context) -> Result<bool> {
        let request = Request::new(start, Reading { positions: true, ..Reading::default() });
        // The paths are not wanted, and modulo 1 they never grow.
        let request = Request { modulus: Some(1), ..request };
        sweep::run(&request, watch, context, &mut |_, _, layers, context| {
            layers.for_each_ended(|end, _| self.keep(end, context))?;
            layers.take_shortcuts(|next, _| Ok(self.direct(next, context)?.is_some()))
        })
    }
}

impl<P: Position> Question<P> for Collect<P> {
    type Answer = ();
    /// Whether the position has a move.
    type Partial = bool;

    const BY_CANONICAL: bool = false;

    fn direct(&mut self, position: &P, context: &mut Context) -> Result<Option<()>> {
        let ends = position.shortcuts().ends(context)?;
        ends.as_ref().and_then(Ends::only).map(|end| self.keep(end, context)).transpose()
    }

    fn absorb(&self, has_moves: &mut bool, (): &(), _: &BigUint) -> bool {
        *has_moves = true;
        false
    }

    fn finish(&mut self, has_moves: bool, position: &P, context: &mut Context) -> Result<()> {
        if has_moves { Ok(()) } else { self.keep(position, context) }
    }
}
