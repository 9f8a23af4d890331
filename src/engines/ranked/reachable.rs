//! What the diagrams alone can tell, with no array of counts: the positions at each distance from the
//! starts, and how large the layers will be.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::diagram::{EMPTY, Node};
use super::layers::LayerSets;
use super::model::Model;
use super::sets::{Sets, Stop};
use super::{PathProblem, TANGLED, log_hand_over, unless_handed_over};
use crate::budget::{Budget, Lease};
use crate::error::Result;

/// The work on diagrams that any survey may have, and the positions that earn it one more unit.
const SURVEY_WORK: u64 = 20_000;
const POSITIONS_PER_WORK: u64 = 16;

fn begin(job: &PathProblem, budget: &Budget) -> Result<LayerSets, Stop> {
    let model = Arc::new(Model::new(job, budget).ok_or(Stop::HandOver(TANGLED))?);
    model.stack.run(&mut || LayerSets::new(model.clone(), job.settings.allowance, budget))
}

/// Shows `visit` the positions in the first layers, in all, for more and more layers. It stops if
/// `visit` says `true`, or the diagrams cost more than a small share of what counting those would.
pub(crate) fn survey_cheaply(
    job: &PathProblem,
    budget: &Budget,
    visit: &mut dyn FnMut(u64) -> Result<bool>,
) -> Result<()> {
    let mut survey = || {
        let (mut layers, mut positions) = (begin(job, budget)?, 0u64);
        while layers.current != EMPTY {
            positions = positions.saturating_add(layers.size());
            if visit(positions)? {
                break;
            }
            let next = layers.model.clone().stack.run(&mut || {
                layers.open(budget.quiet());
                layers.sets.allow(SURVEY_WORK + positions / POSITIONS_PER_WORK, budget.quiet());
                layers.check_returns().and_then(|()| layers.next())
            })?;
            layers.advance_to(next);
        }
        Ok(())
    };
    if let Err(Stop::Failed(error)) = survey() { Err(error) } else { Ok(()) }
}

/// A breadth-first search on sets. The current layer has the positions that are new.
pub(crate) struct Reachable {
    /// Its one pair of kept sets begins with all the positions so far.
    layers: LayerSets,
    lease: Lease,
}

impl Reachable {
    /// `None` if the job is for hash tables from its start.
    pub fn new(job: &PathProblem, budget: &Budget) -> Result<Option<Self>> {
        let Some(mut layers) = unless_handed_over(begin(job, budget), "hash tables", budget)?
        else {
            return Ok(None);
        };
        budget.log(format_args!("token game: on diagrams"));
        layers.kept.push([layers.current, EMPTY]);
        Ok(Some(Self { layers, lease: budget.lease() }))
    }

    /// The positions at the current distance, or `u64::MAX` if there are more.
    pub fn positions(&self) -> u64 {
        self.layers.size()
    }

    /// Goes on to the next distance. `false` if hash tables must take over, and then nothing follows.
    pub fn advance(&mut self, budget: &Budget) -> Result<bool> {
        self.lease = budget.lease();
        match self.layers.model.clone().stack.run(&mut || self.try_advance(budget)) {
            Ok(()) => self.lease.resize(self.layers.sets.bytes(), budget).map(|()| true),
            Err(Stop::HandOver(reason)) => {
                log_hand_over("hash tables", self.layers.moves, reason, budget);
                Ok(false)
            }
            Err(Stop::Failed(error)) => Err(error),
        }
    }

    fn try_advance(&mut self, budget: &Budget) -> Result<(), Stop> {
        let layers = &mut self.layers;
        layers.open(budget.quiet());
        let (image, visited) = (layers.next()?, layers.kept[0][0]);
        let new = difference(&mut layers.sets, image, visited, &mut FxHashMap::default())?;
        layers.kept[0][0] = layers.sets.union(visited, new)?;
        layers.advance_to(new);
        Ok(())
    }
}

/// The positions of `set` that are not in `other`.
fn difference(
    sets: &mut Sets,
    set: Node,
    other: Node,
    known: &mut FxHashMap<(Node, Node), Node>,
) -> Result<Node, Stop> {
    if set == other || other == EMPTY {
        return Ok(if set == other { EMPTY } else { set });
    } else if let Some(&rest) = known.get(&(set, other)) {
        return Ok(rest);
    }
    let mut children = Vec::new();
    for at in 0..sets.diagram.edges(set).len() {
        let edge = sets.diagram.edges(set)[at];
        let removed = sets.diagram.edge(other, edge.value).map_or(EMPTY, |it| it.child);
        let child = difference(sets, edge.child, removed, known)?;
        children.extend((child != EMPTY).then_some((edge.value, child)));
    }
    sets.work += 4 + sets.diagram.edges(set).len() as u64;
    if known.len().is_multiple_of(1 << 10) {
        sets.check_limits()?;
    }
    let rest = sets.diagram.node(&children);
    known.insert((set, other), rest);
    Ok(rest)
}
