//! A token game's breadth-first search: on diagrams while that pays, and then in hash tables.
//!
//! The tables hold every position, so their packing matters. Many nets never have more than a token or
//! two on a place, though their rules do not show it. So a place with no small proved bound starts
//! narrow. If it overflows it is widened, and the search starts again.

use std::sync::Arc;

use super::packed::{PackedRules, Several};
use super::{MayHoldTokens, layers};
use crate::budget::Budget;
use crate::engines::ranked::{PathProblem, Reachable, Settings};
use crate::engines::sweep::{Layers, ProgressHook, Request, Row, Tables};
use crate::error::{Error, Result};

/// After so many overflows, each one also doubles the bits of every other place, so that few follow.
const LONE_OVERFLOWS: u32 = 4;

pub(super) struct Distances<P> {
    request: Request<P>,
    /// The rows that have been read.
    moves: u64,
    /// The most bits that each place gets in the tables, and how often those have been too few.
    widths: Vec<u32>,
    overflows: u32,
    engine: Engine<P>,
}

enum Engine<P> {
    Diagrams(Box<Reachable>),
    Tables(Box<dyn Layers<P> + Send + Sync>, Arc<PackedRules>),
    None,
}

impl<P: MayHoldTokens> Distances<P> {
    /// The starts of `request` are of one token game.
    pub fn new(request: &Request<P>, settings: Settings, budget: &Budget) -> Result<Self> {
        let games: Vec<_> = request.starts.iter().filter_map(P::token_game).collect();
        let transitions = layers::transitions(games[0], request.reading);
        let starts: Vec<_> = games.iter().map(|start| start.tokens.to_vec()).collect();
        // The guess is that no place holds more than any starts with, or is given at once.
        let gains = transitions.iter().flat_map(|mv| &mv.effects).map(|it| it.change.max(1) as u32);
        let most = starts.iter().flatten().copied().chain(gains).fold(1, u32::max);
        let widths = vec![most.ilog2() + 1; starts[0].len()];
        let job = PathProblem { starts, settings, ..layers::from_start(games[0], &transitions) };
        let (request, engine) = (request.clone(), Engine::None);
        let mut distances = Self { request, moves: 0, widths, overflows: 0, engine };
        match Reachable::new(&job, budget)? {
            Some(diagrams) => distances.engine = Engine::Diagrams(diagrams.into()),
            None => distances.start_tables(budget, &|| Ok(()))?,
        }
        Ok(distances)
    }

    /// Searches in new tables, up to the layer that is to be read next.
    fn start_tables(&mut self, budget: &Budget, progress: &ProgressHook<'_>) -> Result<()> {
        loop {
            self.engine = Engine::None;
            let request = &self.request;
            let rules = Arc::new(PackedRules::within(request, &self.widths)?);
            let mut tables: Box<dyn Layers<P> + Send + Sync> = if rules.length == 1 {
                Box::new(Tables::new(rules.clone().encoding::<P, u64>(request), request, budget)?)
            } else {
                Box::new(Tables::new(
                    rules.clone().encoding::<P, Several>(request),
                    request,
                    budget,
                )?)
            };
            let read =
                (0..self.moves).try_for_each(|_| tables.read(true, budget, progress).map(drop));
            self.engine = Engine::Tables(tables, rules);
            if read.is_ok() || !self.widen(budget) {
                return read;
            }
        }
    }

    /// Widens the place that has overflowed in the tables, if one has that can be.
    fn widen(&mut self, budget: &Budget) -> bool {
        let Engine::Tables(_, rules) = &self.engine else { return false };
        let Some(&place) = rules.too_narrow.get() else { return false };
        budget.log(format_args!("token game: starting again, with more room on some places"));
        self.overflows += 1;
        if self.overflows > LONE_OVERFLOWS {
            self.widths.iter_mut().for_each(|bits| *bits = u32::BITS.min(2 * *bits));
        }
        self.widths[place] = u32::BITS;
        true
    }
}

impl<P: MayHoldTokens> Layers<P> for Distances<P> {
    fn positions(&self) -> u64 {
        match &self.engine {
            Engine::Diagrams(diagrams) => diagrams.positions(),
            Engine::Tables(tables, _) => tables.positions(),
            Engine::None => 0,
        }
    }

    fn read(&mut self, expands: bool, budget: &Budget, progress: &ProgressHook<'_>) -> Result<Row> {
        let row = Row { positions: self.positions(), ..Row::default() };
        if row.positions == u64::MAX {
            let why = format_args!(
                "the positions at the distance {} are too many for 64 bits",
                self.moves
            );
            return Err(Error::too_large(why));
        }
        self.moves += 1;
        let has_advanced = match &mut self.engine {
            Engine::Diagrams(diagrams) if expands => diagrams.advance(budget)?,
            Engine::Tables(tables, _) if expands => match tables.read(true, budget, progress) {
                Err(error) if !self.widen(budget) => return Err(error),
                read => read.is_ok(),
            },
            _ => true,
        };
        if !has_advanced {
            self.start_tables(budget, progress)?;
        }
        Ok(row)
    }
}
