//! What the game of piles can answer without a search by its caller. A count comes from a table
//! that the context has kept, from one pass by [layers], or from a search of its own.
//!
//! A function that reaches a general engine is `#[inline]`, so that the engine is compiled for this
//! game only in a crate that calls it.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{Move, Piles, layers};
use crate::analysis::Search;
use crate::arith::log2_factorial;
use crate::context::Context;
use crate::error::Result;
use crate::games::row::Row;
use crate::position::{Ends, Lengths, Position};
use crate::shortcuts::Shortcuts;

/// About how many states a pass by layers fills in the time that search takes for one.
const SEARCH_COST: f64 = 50.0;

impl Shortcuts for Piles {
    /// One pass gives the plays of all single piles. Other positions need every layer kept.
    fn prepare(
        &self,
        positions: &[Piles],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        let layered = positions.iter().filter(|piles| suits_layers(piles));
        let Some(most) = layered.map(chips).max() else { return Ok(()) };
        context.with_table(|kept: &mut Kept, context| {
            if positions.iter().all(|piles| kept.get(piles, modulus).is_some()) {
                return Ok(());
            }
            if !positions.iter().all(|piles| single_pile(piles).is_some()) {
                return kept.cover(most, context);
            }
            (kept.singles, kept.modulus) = (Vec::new(), modulus);
            layers::table(most, modulus, context.budget(), &mut |_, plays| {
                kept.singles.push(plays);
                ControlFlow::Continue(())
            })
        })
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        if suits_layers(self) { keep_table(self, context) } else { Ok(()) }
    }

    #[inline]
    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        if let Some(plays) = context.with_table(|kept: &mut Kept, _| Ok(kept.get(self, modulus)))? {
            return Ok(Some(plays));
        }
        Ok(Some(match self.splittable() {
            [] | [(2, _)] => 1u32.into(),
            piles if suits_layers(self) => layers::count(piles, modulus, context.budget())?,
            _ => search(self, modulus, context)?,
        }))
    }

    /// Ranking goes on to ask for the child's siblings and descendants, so all layers are kept.
    #[inline]
    fn count_after(
        &self,
        mv: &Move,
        _: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        let child = self.play(mv)?;
        if !suits_layers(self) {
            return search(&child, None, context).map(Some);
        }
        keep_table(self, context)?;
        child.count(None, context)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed((self.sizes.total() - self.sizes.len()).into())))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self { sizes: Row::from_groups([(1, self.sizes.total())]) })))
    }
}

/// The counts that a context keeps.
#[derive(Default)]
struct Kept {
    /// The exact plays of every position up to some number of chips.
    all: Option<layers::AllLayers>,
    /// The plays of one pile of 1, 2, ... chips, reduced by `modulus` if there is one.
    singles: Vec<BigUint>,
    modulus: Option<u64>,
}

impl Kept {
    fn get(&self, piles: &Piles, modulus: Option<u64>) -> Option<BigUint> {
        if let Some(size) = single_pile(piles)
            && (self.modulus.is_none() || self.modulus == modulus)
            && let Some(plays) = usize::try_from(size - 1).ok().and_then(|at| self.singles.get(at))
        {
            return Some(plays.clone());
        }
        self.all.as_ref()?.get(piles.splittable())
    }

    /// Makes `all` hold every position of up to `chips`.
    fn cover(&mut self, chips: u64, context: &mut Context) -> Result<()> {
        if self.all.as_ref().is_some_and(|table| table.total() >= chips) {
            return Ok(());
        }
        if let Some(smaller) = self.all.take() {
            context.refund(layers::AllLayers::bytes(smaller.total()) as u64);
        }
        self.all = Some(layers::AllLayers::build(chips, context.budget())?);
        context.charge(layers::AllLayers::bytes(chips) as u64)
    }
}

#[inline]
fn search(piles: &Piles, modulus: Option<u64>, context: &mut Context) -> Result<BigUint> {
    // Taking single chips off the copies of one pile already reaches this many positions.
    let reached =
        piles.splittable().iter().map(|&(size, copies)| multisets_bits(size as f64, copies as f64));
    let bytes = reached.fold(0.0, f64::max).exp2() * size_of::<(Piles, BigUint)>() as f64;
    context.budget().check_memory(bytes, "no formula is known for `piles`, and a search")?;
    let start = Search::with_canonical(piles.clone());
    match modulus {
        Some(modulus) => context.count_mod(&start, modulus).map(BigUint::from),
        None => context.count_and_keep(&start),
    }
}

fn keep_table(piles: &Piles, context: &mut Context) -> Result<()> {
    context.with_table(|kept: &mut Kept, context| kept.cover(chips(piles), context))
}

/// The size of the one pile that matters, if just one does.
fn single_pile(piles: &Piles) -> Option<u64> {
    match piles.splittable() {
        [] => Some(1),
        &[(size, 1)] => Some(size),
        _ => None,
    }
}

fn chips(piles: &Piles) -> u64 {
    piles.splittable().iter().map(|(size, copies)| size * copies).sum()
}

/// Layers visit every partition of the chips. Many small piles reach far fewer, so search is better.
fn suits_layers(piles: &Piles) -> bool {
    let group_bits =
        |&(size, copies): &(u64, u64)| multisets_bits(layers::states(size), copies as f64);
    let reachable_bits: f64 = piles.splittable().iter().map(group_bits).sum();
    // If the largest pile alone is past reach, layers say so at once.
    piles.splittable().first().is_some_and(|&(largest, _)| {
        layers::states(largest) > 1e12
            || reachable_bits + SEARCH_COST.log2() >= layers::states(chips(piles)).log2()
    })
}

/// About the base-2 logarithm of the ways to choose `copies` of `kinds` things, with repeats.
fn multisets_bits(kinds: f64, copies: f64) -> f64 {
    let (few, many) = ((kinds - 1.0).min(copies), (kinds - 1.0).max(copies));
    // Where the factorials would cancel to rounding noise, this lower bound is close.
    if many > 1e9 {
        return few * many.log2() - log2_factorial(few);
    }
    log2_factorial(few + many) - log2_factorial(few) - log2_factorial(many)
}
