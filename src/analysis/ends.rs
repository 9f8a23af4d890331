//! Where the plays end.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::fold::Fold;
use crate::budget::Lease;
use crate::context::Context;
use crate::engines::choice::{self, ForLargeGames};
use crate::engines::path::block;
use crate::engines::question::Question;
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
            choice::log_shortcut("ends", self);
            return Ok(ends);
        }
        let ends = find_ends(position, Some(sweep_ends), self)?;
        Ok(match <[P; 1]>::try_from(ends) {
            Ok([only]) => Ends::single(only),
            Err(several) => Ends::several(several.len()),
        })
    }

    /// [`end_positions`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn end_positions<P: Position>(&mut self, position: &P) -> Result<Vec<P>> {
        if let Some(ends) = position.shortcuts().ends(self)? {
            if let Some(only) = ends.only() {
                choice::log_shortcut("ends", self);
                return Ok(vec![only.clone()]);
            }
            let at_least = (ends.count().bits() as f64 - 1.0).exp2() * size_of::<P>() as f64;
            self.budget().check_memory(at_least, "listing the end positions")?;
        }
        // A sweep would find them in another order.
        find_ends(position, None, self)
    }
}

/// The different end positions, in the order found: a fold that keeps each position with no child.
fn find_ends<P: Position>(
    start: &P,
    sweep: Option<SweepEnds<P>>,
    context: &mut Context,
) -> Result<Vec<P>> {
    let (mut ends, mut places, mut lease) = (Vec::<P>::new(), HashTable::new(), Lease::default());
    let hash = |end: &P| FxBuildHasher.hash_one(end);
    let mut keep = |end: &P, children: &[()], context: &mut Context| {
        if children.is_empty()
            && places.find(hash(end), |&place: &usize| ends[place] == *end).is_none()
        {
            // Both tables double, so they are two thirds full on average.
            let bytes = (3 * size_of::<P>() / 2 + 16) as u64 + block(end.heap_bytes());
            lease.grow(bytes, context.budget())?;
            places.insert_unique(hash(end), ends.len(), |&place| hash(&ends[place]));
            ends.push(end.clone());
        }
        Ok(())
    };
    let mut fold = Fold::new("ends", &mut keep, false);
    fold.end_of = Some(|position, context| {
        Ok(position.shortcuts().ends(context)?.and_then(|ends| ends.only().cloned()))
    });
    let large = sweep.map_or(ForLargeGames::Search, |sweep| ForLargeGames::Sweep(sweep));
    choice::answer_once(fold, large, start, context)?;
    Ok(ends)
}

type SweepEnds<P> = fn(&mut Fold<'_, P, ()>, &P, &mut Watch, &mut Context) -> Result<Option<()>>;

/// Shows `fold` the end positions that a sweep meets.
fn sweep_ends<P: Position>(
    fold: &mut Fold<'_, P, ()>,
    start: &P,
    watch: &mut Watch,
    context: &mut Context,
) -> Result<Option<()>> {
    let request = Request::new(start, Reading { positions: true, ..Reading::default() });
    // The paths are not wanted, and modulo 1 they never grow.
    let request = Request { modulus: Some(1), ..request };
    let is_whole = sweep::run(&request, watch, context, &mut |_, _, layers, context| {
        layers.for_each_ended(|end, _| (fold.combine)(end, &[], context))?;
        layers.take_shortcuts(|next, _| Ok(fold.shortcut(next, context)?.is_some()))
    })?;
    Ok(is_whole.then_some(()))
}
