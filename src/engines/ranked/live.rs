//! The positions of each layer that can still reach the goal, found on the diagrams alone.
//!
//! One pass forward finds the set of each layer. One pass backward keeps, of each, the positions at
//! which a path may end, and those with a move to one that was kept in the layer after. Diagrams are
//! small beside their sets, so this can cost far less than to count even one layer of dead ends.

use rustc_hash::FxHashMap;

use super::diagram::{Diagram, EMPTY, Node};
use super::layers::{LayerSets, WORK_PER_POSITION};
use super::relation::Direction;
use super::sets::Stop;
use crate::budget::Budget;
use crate::engines::sweep::MOVE_BYTES;

/// The positions of one layer from which a path goes on to count, and those of them at which it may end.
#[derive(Clone, Copy)]
pub(super) struct LiveLayer {
    pub live: Node,
    pub ends: Node,
}

/// Gives the positions at which a path may end, of the set that is reached after so many moves.
pub(super) type EndsOf<'a> = dyn FnMut(&mut LayerSets, Node, u64) -> Result<Node, Stop> + 'a;

impl LayerSets {
    /// Goes on to `depth`, or to the end of the game, and keeps the set of each layer. It gives their
    /// positions in all. `most_work` says what work is worth doing, for so many positions.
    pub fn reach_all(
        &mut self,
        depth: Option<u64>,
        most_work: &dyn Fn(u64) -> u64,
        budget: &Budget,
    ) -> Result<u64, Stop> {
        let mut positions = 0u64;
        while self.current != EMPTY {
            budget.report(self.moves, depth)?;
            budget.check_memory(self.moves as f64 * MOVE_BYTES as f64, "a game this long")?;
            positions = positions.saturating_add(self.size());
            self.open(budget.quiet());
            self.sets.allow(self.most_work.min(most_work(positions)), budget.quiet());
            self.kept.push([self.current, EMPTY]);
            match depth {
                Some(depth) if depth == self.moves => break,
                Some(_) => {}
                None => self.check_returns()?,
            }
            let next = self.next()?;
            self.advance_to(next);
        }
        // The way back has three operations on each layer, where the way here had one.
        let earned = positions.saturating_mul(WORK_PER_POSITION).min(most_work(positions));
        let allowed = self.sets.work.saturating_add(earned).max(self.most_work.min(most_work(0)));
        self.sets.allow(allowed.saturating_mul(4), budget.quiet());
        Ok(positions)
    }

    /// After [`Self::reach_all`] from the layer after `first` moves: the live part of each layer, copied
    /// into `diagram`.
    pub fn live_layers(
        mut self,
        first: u64,
        ends_of: &mut EndsOf<'_>,
        diagram: &mut Diagram,
        budget: &Budget,
    ) -> Result<Vec<LiveLayer>, Stop> {
        let model = self.model.clone();
        for at in (0..self.kept.len()).rev() {
            self.clear_if_crowded(budget);
            let (reached, after) =
                (self.kept[at][0], self.kept.get(at + 1).map_or(EMPTY, |it| it[0]));
            let ends = ends_of(&mut self, reached, first + at as u64)?;
            let before =
                self.sets.image(&model.relation, Direction::Backward, model.moves, after, 0)?;
            let going_on = self.sets.intersection(reached, before)?;
            self.kept[at] = [self.sets.union(going_on, ends)?, ends];
        }
        self.sets.free_scratch();
        let mut copies = FxHashMap::default();
        let mut copy = |node| diagram.copy(&self.sets.diagram, node, &mut copies);
        Ok(self
            .kept
            .iter()
            .map(|&[live, ends]| LiveLayer { live: copy(live), ends: copy(ends) })
            .collect())
    }
}
