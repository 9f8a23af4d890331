//! The plays of games side by side, by whichever arithmetic suits their size.

use std::collections::hash_map::Entry;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;

use super::graph::{Body, FINISHED, Graph, Id, Parts, too_long};
use super::plain::{self, Series};
use super::{exact, fixed, modular};
use crate::arith::lanes::with_four_lanes;
use crate::arith::{Product, mul};
use crate::budget::Budget;
use crate::error::Result;

/// Counts from a graph: exactly, or right modulo `modulus` if there is one.
pub(super) struct Counter<'a> {
    pub graph: &'a mut Graph,
    pub modulus: Option<u64>,
    pub budget: &'a Budget,
}

impl Counter<'_> {
    /// Finds the plays by length of `ids` in one pass, and keeps them in the graph.
    pub fn solve(&mut self, ids: impl IntoIterator<Item = Id>) -> Result<()> {
        let is_unknown = |&id: &Id| self.graph.node(id).known_plays().is_none();
        let mut unknown: Vec<Id> = ids.into_iter().filter(is_unknown).collect();
        if unknown.is_empty() {
            return Ok(());
        }
        unknown.sort_unstable();
        unknown.dedup();
        let (subgraph, places) = self.subgraph(unknown.iter().copied())?;
        let wanted: Vec<Id> = unknown.iter().map(|id| places[id]).collect();
        for (id, plays) in unknown.into_iter().zip(self.run(&subgraph, &wanted)?) {
            self.graph.set_known(id, plays);
        }
        Ok(())
    }

    /// [`Counter::solve`], for `ids` and all that they can turn into.
    pub fn solve_all(&mut self, ids: impl IntoIterator<Item = Id>) -> Result<()> {
        let ids = self.graph.reach(ids, true);
        let is_component = |id: &Id| matches!(self.graph.node(*id).body, Body::Moves);
        self.solve(ids.iter().copied().filter(is_component).collect::<Vec<_>>())?;
        ids.into_iter().for_each(|id| self.graph.forget_options(id));
        Ok(())
    }

    pub fn count(&mut self, parts: &Parts) -> Result<BigUint> {
        if self.is_fixed(parts) {
            return self.count_fixed(parts);
        }
        if self.modulus.is_some() || !self.is_balanced(parts) {
            return Ok(self.by_length(parts)?.plays.into_iter().sum());
        }
        let (mut subgraph, places) = self.subgraph(parts.iter().map(|&(id, _)| id))?;
        let pair = subgraph.pair(&renumbered(parts, &places))?;
        Ok(self.totals(subgraph, &[pair])?.remove(0))
    }

    pub fn by_length(&mut self, parts: &Parts) -> Result<Series> {
        let moves = |&(id, copies): &(Id, u64)| self.graph.node(id).longest.checked_mul(copies);
        let all = parts.iter().try_fold(1u64, |sum, part| sum.checked_add(moves(part)?));
        all.ok_or_else(too_long)?;
        let (fixed, mut varied): (Parts, Parts) =
            parts.iter().copied().partition(|&(id, _)| self.graph.node(id).width() == 1);
        let wide = self.take_widest(&mut varied);
        let mut series = self.by_length_together(&varied)?;
        if let Some(wide) = wide {
            series = self.by_length_together(&[(wide, 1)])?.beside(&series, self.budget)?;
        }
        if fixed.is_empty() {
            return Ok(series);
        }
        let plays = vec![self.count_fixed(&fixed)?];
        series.beside(&Series { shortest: self.longest(&fixed) as u64, plays }, self.budget)
    }

    /// The plays of each of `children`, which are one move on from `parent` with its `plays`.
    pub fn after_moves(
        &mut self,
        parent: &Parts,
        plays: &BigUint,
        children: &[Parts],
    ) -> Result<Vec<BigUint>> {
        let ids = || children.iter().chain([parent]).flatten().map(|&(id, _)| id);
        // Later turns will need the rest.
        self.solve_all(ids())?;
        if self.is_fixed(parent) {
            return self.after_fixed_moves(parent, plays, children);
        }
        if parent.len() > 1 && !self.is_balanced(parent) {
            return children.iter().map(|child| self.count(child)).collect();
        }
        let (mut subgraph, places) = self.subgraph(ids())?;
        let parent = renumbered(parent, &places);
        // All but one game, from the products of those before it and of those after it.
        let (mut before, mut after) = (vec![FINISHED], vec![FINISHED]);
        for place in 1..parent.len() {
            let [first, last] = [place - 1, parent.len() - place].map(|place| parent[place]);
            before.push(subgraph.beside(&[(before[place - 1], 1), first])?);
            after.push(subgraph.beside(&[(after[place - 1], 1), last])?);
        }
        let mut pairs = Vec::with_capacity(children.len());
        for child in children {
            let child = renumbered(child, &places);
            pairs.push(match difference(&parent, &child) {
                Some((place, added)) => {
                    let (id, copies) = parent[place];
                    let (before, after) = (before[place], after[parent.len() - 1 - place]);
                    let others = subgraph.beside(&[(before, 1), (after, 1), (id, copies - 1)])?;
                    [others, subgraph.beside(&added)?]
                }
                None => subgraph.pair(&child)?,
            });
        }
        self.totals(subgraph, &pairs)
    }

    fn after_fixed_moves(
        &mut self,
        parent: &Parts,
        plays: &BigUint,
        children: &[Parts],
    ) -> Result<Vec<BigUint>> {
        let moves = self.longest(parent) as u64;
        let mut around = FxHashMap::default();
        let mut count = |child| {
            let Some((place, added)) = difference(parent, child) else { return self.count(child) };
            let around = match around.entry(place) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(unknown) => {
                    let id = parent[place].0;
                    let own = self.count_fixed(&[(id, 1)])?;
                    unknown.insert(fixed::around(plays, moves, self.graph.node(id).longest, &own))
                }
            };
            Ok(mul(around, &self.count(&added)?))
        };
        children.iter().map(&mut count).collect()
    }

    /// Whether all plays have one length.
    fn is_fixed(&self, parts: &Parts) -> bool {
        parts.iter().all(|&(id, _)| self.graph.node(id).width() == 1)
    }

    /// Whether a transform is worth it: not for one game, whose plays are kept, nor beside far longer fixed ones.
    fn is_balanced(&self, parts: &Parts) -> bool {
        let (fixed, varied): (Parts, Parts) =
            parts.iter().copied().partition(|&(id, _)| self.graph.node(id).width() == 1);
        !matches!(parts[..], [(_, 1)]) && self.longest(&fixed) <= self.longest(&varied).max(256)
    }

    fn longest(&self, parts: &[(Id, u64)]) -> u128 {
        let moves = |&(id, copies)| u128::from(self.graph.node(id).longest) * u128::from(copies);
        parts.iter().map(moves).fold(0, u128::saturating_add)
    }

    /// Takes out a known game beside which the others have so few lengths that no transform pays.
    fn take_widest(&self, parts: &mut Parts) -> Option<Id> {
        let spread = |&(id, copies): &(Id, u64)| (self.graph.node(id).width() - 1) * copies;
        let place = (0..parts.len()).max_by_key(|&place| spread(&parts[place]))?;
        let (id, widest) = (parts[place].0, spread(&parts[place]));
        let others = parts.iter().map(spread).sum::<u64>() - widest;
        let pays = parts.len() > 1 && parts[place].1 == 1 && others <= (widest / 16).min(100);
        (pays && self.graph.node(id).known_plays().is_some()).then(|| parts.remove(place).0)
    }

    fn count_fixed(&mut self, parts: &[(Id, u64)]) -> Result<BigUint> {
        self.solve(parts.iter().map(|&(id, _)| id))?;
        let games = parts.iter().map(|&(id, copies)| {
            let node = self.graph.node(id);
            let plays = node.known_plays().expect("it has just been solved");
            (node.longest, Product::one().big_power(&plays[0], 1), copies)
        });
        Product::side_by_side(games).value(self.modulus, self.budget)
    }

    fn by_length_together(&mut self, parts: &[(Id, u64)]) -> Result<Series> {
        if let [] | [(_, 1)] = parts {
            let id = parts.first().map_or(FINISHED, |&(id, _)| id);
            self.solve([id])?;
            let node = self.graph.node(id);
            let plays = node.known_plays().expect("it has just been solved").to_vec();
            return Ok(Series { shortest: node.shortest, plays });
        }
        let (mut subgraph, places) = self.subgraph(parts.iter().map(|&(id, _)| id))?;
        let id = subgraph.beside(&renumbered(parts, &places))?;
        Ok(Series {
            shortest: subgraph.node(id).shortest,
            plays: self.run(&subgraph, &[id])?.remove(0),
        })
    }

    fn subgraph(&self, roots: impl IntoIterator<Item = Id>) -> Result<(Graph, FxHashMap<Id, Id>)> {
        let (subgraph, places) = self.graph.extract(roots);
        self.budget.check_memory(subgraph.bytes() as f64, "the count")?;
        Ok((subgraph, places))
    }

    /// The plays by length of each of `wanted`.
    fn run(&self, subgraph: &Graph, wanted: &[Id]) -> Result<Vec<Vec<BigUint>>> {
        if plain::fits_words(subgraph) {
            return plain::in_words(subgraph, wanted, self.budget);
        }
        if let Some(modulus) = self.modulus {
            return with_four_lanes!(lanes => modular::by_length(lanes, subgraph, wanted, modulus, self.budget));
        }
        let mut counts = exact::by_length(subgraph, wanted, self.budget)?.into_iter();
        let series = |&id: &Id| counts.by_ref().take(subgraph.node(id).width() as usize).collect();
        Ok(wanted.iter().map(series).collect())
    }

    /// The exact plays of each of `pairs`.
    fn totals(&self, mut subgraph: Graph, pairs: &[[Id; 2]]) -> Result<Vec<BigUint>> {
        let is_small = |&pair| subgraph.measure(pair).is_ok_and(|(_, _, bits)| bits < 127.0);
        if !pairs.iter().all(is_small) {
            return exact::totals(&subgraph, pairs, self.budget);
        }
        let wanted =
            pairs.iter().map(|&pair| subgraph.product(pair)).collect::<Result<Vec<_>>>()?;
        Ok(self.run(&subgraph, &wanted)?.into_iter().map(|plays| plays.into_iter().sum()).collect())
    }
}

fn renumbered(parts: &[(Id, u64)], places: &FxHashMap<Id, Id>) -> Parts {
    parts.iter().map(|&(id, copies)| (places[&id], copies)).collect()
}

/// The place of the one game of `parent` that is gone from `child`, and what has come instead.
/// `None` if a game groups its components so that more has changed.
fn difference(parent: &Parts, child: &Parts) -> Option<(usize, Parts)> {
    let copies = |parts: &Parts, id: Id| {
        parts.binary_search_by_key(&id, |&(id, _)| id).map_or(0, |place| parts[place].1)
    };
    let lost = |place: usize| parent[place].1.saturating_sub(copies(child, parent[place].0));
    let mut gone = (0..parent.len()).filter(|&place| lost(place) > 0);
    let place = gone.next().filter(|&place| lost(place) == 1 && gone.next().is_none())?;
    let added = child.iter().map(|&(id, now)| (id, now.saturating_sub(copies(parent, id))));
    Some((place, added.filter(|&(_, more)| more > 0).collect()))
}
