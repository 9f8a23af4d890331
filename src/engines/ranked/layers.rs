//! The set of positions after each number of moves, for as long as diagrams pay.

use std::sync::Arc;

use super::diagram::{EMPTY, Node};
use super::model::Model;
use super::relation::Direction;
use super::sets::{Sets, Stop};
use super::{PathProblem, Settings};
use crate::budget::Budget;
use crate::engines::sweep::MOVE_BYTES;
use crate::error::Error;

/// What each position adds to the allowance of work on diagrams: about what the sweep would spend.
pub(super) const WORK_PER_POSITION: u64 = 3;
/// The sweep tests every move at every position, and so many tests are a unit of work.
const TESTS_PER_WORK: u64 = 16;
/// What a layer costs even if its diagram is known.
const WORK_PER_LAYER: u64 = 32;
/// Diagrams smaller than this are never worth clearing.
const KEPT_BYTES: u64 = 32 << 20;
/// Once a layer's positions have come back this often, search is better, and there may be a cycle.
const MAX_RETURNS: u64 = 16;

/// The work of [`check_first_layers`], which takes some hundredths of a second.
const QUICK_WORK: u64 = 1 << 20;

pub(super) struct LayerSets {
    pub model: Arc<Model>,
    pub sets: Sets,
    pub moves: u64,
    pub current: Node,
    /// Other sets that must outlast a clearing, two for each of some layers.
    pub kept: Vec<[Node; 2]>,
    /// The positions after the latest of 16, 32, 64, … moves, and how often they have come back since.
    earlier: Node,
    returns: u64,
    /// The [work](Sets::work) that may be reached.
    pub most_work: u64,
    allowance: u64,
    /// The bytes of the sets when they were last cleared.
    cleared_bytes: u64,
}

impl LayerSets {
    pub fn new(model: Arc<Model>, allowance: u64, budget: &Budget) -> Result<Self, Stop> {
        let mut sets = Sets::new();
        sets.allow(u64::MAX, budget.quiet());
        let mut current = EMPTY;
        for start in &model.starts {
            let start = sets.single(start);
            current = sets.union(current, start)?;
        }
        let most_work = sets.work + allowance;
        Ok(Self {
            model,
            sets,
            moves: 0,
            current,
            kept: Vec::new(),
            earlier: EMPTY,
            returns: 0,
            most_work,
            allowance,
            cleared_bytes: 0,
        })
    }

    pub fn size(&self) -> u64 {
        self.sets.diagram.size(self.current)
    }

    /// Frees the nodes that are no longer needed, if they are many. `true` if the rest have new numbers.
    pub fn clear_if_crowded(&mut self, budget: &Budget) -> bool {
        let bytes = self.sets.bytes();
        let is_crowded = bytes > KEPT_BYTES || !budget.has_room_for(8.0 * bytes as f64);
        let clears = is_crowded && bytes > 4 * self.cleared_bytes;
        if clears {
            let own = [&mut self.current, &mut self.earlier];
            self.sets.keep_only(self.kept.iter_mut().flatten().chain(own));
            self.cleared_bytes = self.sets.bytes();
        }
        clears
    }

    /// Begins work on the current layer, in the memory of `budget`. `true` if nodes have new numbers.
    pub fn open(&mut self, budget: Budget) -> bool {
        let clears = self.clear_if_crowded(&budget);
        // What wide layers have saved does not excuse a long narrow tail.
        let earned =
            self.size().saturating_mul(WORK_PER_POSITION.max(self.model.rules / TESTS_PER_WORK));
        let ceiling = earned.saturating_mul(8).saturating_add(self.sets.work + self.allowance);
        self.most_work = self.most_work.saturating_add(earned).min(ceiling);
        self.sets.work += WORK_PER_LAYER;
        self.sets.allow(self.most_work, budget);
        clears
    }

    /// The layer after the current one.
    pub fn next(&mut self) -> Result<Node, Stop> {
        self.sets.check_limits()?;
        let Model { relation, moves, .. } = &*self.model;
        self.sets.image(relation, Direction::Forward, *moves, self.current, 0)
    }

    /// The positions of `layer` that are in the goal.
    pub fn in_goal(&mut self, layer: Node) -> Result<Node, Stop> {
        let Some(goal) = self.model.goal else { return Ok(layer) };
        self.sets.image(&self.model.relation, Direction::Forward, goal, layer, 0)
    }

    /// The positions of `layer` that have no move.
    pub fn finished(&mut self, layer: Node) -> Result<Node, Stop> {
        self.sets.stuck(&self.model.relation, self.model.moves, layer, 0)
    }

    /// Stops if positions keep coming back.
    pub fn check_returns(&mut self) -> Result<(), Stop> {
        // A position may come back with another sum of the statistic, which is the top level.
        let mut positions = EMPTY;
        for at in 0..self.sets.diagram.edges(self.current).len() {
            positions =
                self.sets.union(positions, self.sets.diagram.edges(self.current)[at].child)?;
        }
        let back = self.sets.intersection(positions, self.earlier)?;
        self.returns = self.returns.saturating_add(self.sets.diagram.size(back));
        if self.returns / MAX_RETURNS > self.sets.diagram.size(self.earlier) {
            return Err(Stop::HandOver("the same positions keep coming back"));
        }
        if self.moves >= MAX_RETURNS && self.moves.is_power_of_two() {
            (self.earlier, self.returns) = (positions, 0);
        }
        Ok(())
    }

    pub fn advance_to(&mut self, next: Node) {
        (self.current, self.moves) = (next, self.moves + 1);
    }
}

/// Shows `visit` the size of each layer up to `depth`, with no counts. It is far quicker than a pass.
pub(super) fn survey(
    model: &Arc<Model>,
    Settings { depth, allowance, .. }: Settings,
    budget: &Budget,
    visit: &mut dyn FnMut(u64) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let mut layers = LayerSets::new(model.clone(), allowance, budget)?;
    while layers.current != EMPTY {
        budget.report(layers.moves, depth)?;
        budget.check_memory(layers.moves as f64 * MOVE_BYTES as f64, "a game this long")?;
        visit(layers.size())?;
        layers.open(budget.quiet());
        match depth {
            Some(depth) if depth == layers.moves => break,
            Some(_) => {}
            None => layers.check_returns()?,
        }
        let next = layers.next()?;
        layers.advance_to(next);
    }
    Ok(())
}

/// Refuses a job if two of its layers would not fit even with a word for each count. It looks only as
/// far as the diagrams go with little work, but layers that grow too large mostly do so early.
pub(crate) fn check_first_layers(job: &PathProblem, budget: &Budget) -> Result<(), Error> {
    let Some(model) = Model::new(job, budget).map(Arc::new) else { return Ok(()) };
    let looked = model.stack.run(&mut || {
        let mut layers = LayerSets::new(model.clone(), QUICK_WORK, budget)?;
        layers.sets.allow(layers.most_work, budget.quiet());
        while layers.current != EMPTY && Some(layers.moves) != job.settings.depth {
            let (size, next) = (layers.size(), layers.next()?);
            layers.advance_to(next);
            let what = format_args!("the layer after {} moves", layers.moves);
            budget.check_memory(8.0 * (size as f64 + layers.size() as f64), what)?;
        }
        Ok(())
    });
    if let Err(Stop::Failed(error)) = looked { Err(error) } else { Ok(()) }
}
