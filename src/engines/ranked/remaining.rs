//! The plays that remain from each position: the same pass, made backward from the goal.
//!
//! Ranking and sampling read these counts a layer at a time from the start, which is the wrong end.
//! So some layers are kept as checkpoints, and the stretch before each is worked out again when it
//! is reached (Griewank's checkpointing). About √L of the L layers are held at a time, and one play
//! then costs about three passes. Fewer layers do as well, in more time, if memory is short.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use num_bigint::BigUint;

use super::cells::{Arithmetic, Numbers, widen};
use super::diagram::{Diagram, EMPTY, Node};
use super::gather::{Gather, Worker};
use super::layers::LayerSets;
use super::live::LiveLayer;
use super::model::Model;
use super::relation::Direction;
use super::sets::Stop;
use super::spans::{Flows, Inflow};
use super::{PathProblem, Settings, unless_handed_over};
use crate::budget::{Budget, Lease};
use crate::error::{Error, ErrorKind, Result};

/// Counts of up to this size are all kept, so that nothing is worked out twice.
const SMALL_BYTES: u64 = 64 << 20;

/// Whether a play may end at the position with these tokens.
pub(crate) type TokenTest<'a> = dyn FnMut(&[u32]) -> bool + 'a;

pub(crate) struct Remaining {
    model: Arc<Model>,
    diagram: Diagram,
    /// By the number of moves made, up to the last that has a live position.
    layers: Vec<LiveLayer>,
    arithmetic: Arithmetic,
    settings: Settings,
    /// That of the question that made it, against which its memory counts for as long as it lives.
    owner: Budget,
    _diagram_lease: Lease,
    checkpoints: Mutex<Checkpoints>,
}

#[derive(Default)]
struct Checkpoints {
    counts: BTreeMap<usize, Counts>,
    count_bytes: u64,
    workers: Vec<Worker>,
    lease: Lease,
    /// The latest layer that had to be worked out for a caller.
    latest: usize,
    /// Whether a second play has been asked for. More are then likely, so all that fits is kept.
    is_reused: bool,
}

/// A cell of `width` words for each position of a layer, and a bound on their highest limbs.
struct Counts {
    cells: Vec<u64>,
    width: usize,
    top: u64,
}

impl Counts {
    fn bytes(&self) -> u64 {
        (size_of_val(&self.cells[..]) + 2 * size_of::<Self>()) as u64
    }
}

impl Remaining {
    /// For the plays that end in the job's goal, and pass `test`. If the job has a depth, they are the
    /// paths of just that many moves. `None` if diagrams do not suit the game.
    pub fn new(
        job: &PathProblem,
        test: Option<&mut TokenTest<'_>>,
        budget: &Budget,
    ) -> Result<Option<Self>> {
        unless_handed_over(Self::of_job(job, job.settings, test, budget), "search", budget)
    }

    /// The same with no test, for a caller who has no other engine to turn to.
    pub fn at_any_cost(job: &PathProblem, budget: &Budget) -> Result<Self> {
        let settings = Settings { allowance: 1 << 56, ..job.settings };
        Self::of_job(job, settings, None, budget).map_err(|stop| match stop {
            Stop::HandOver(super::HEAVY) => Error::unsupported(super::HEAVY),
            Stop::HandOver(reason) => Error::new(ErrorKind::MemoryLimit, reason),
            Stop::Failed(error) => error,
        })
    }

    fn of_job(
        job: &PathProblem,
        settings: Settings,
        test: Option<&mut TokenTest<'_>>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let model = Arc::new(Model::new(job, budget).ok_or(Stop::HandOver(super::TANGLED))?);
        match test {
            None => model.stack.run(&mut || Self::of_model(model.clone(), settings, None, budget)),
            // The caller's function cannot be sent to the threads that have the large stacks.
            Some(_) if model.stack.is_deep() => {
                Err(Stop::HandOver("the places are very many, and the goal is a function"))
            }
            Some(_) => Self::of_model(model, settings, test, budget),
        }
    }

    fn of_model(
        model: Arc<Model>,
        settings: Settings,
        mut test: Option<&mut TokenTest<'_>>,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let arithmetic =
            Arithmetic::new(Numbers::Exact, &model.relation.weights, &model.total_weight)
                .ok_or(Stop::HandOver(super::HEAVY))?;
        let mut sets = LayerSets::new(model.clone(), settings.allowance, budget)?;
        if sets.reach_all(settings.depth, &|_| u64::MAX, budget)? < settings.fewest_positions {
            return Err(Stop::HandOver("the game is small"));
        }
        let ends_of = &mut |sets: &mut LayerSets, layer: Node, moves| {
            let ends = match settings.depth {
                None => sets.finished(layer)?,
                Some(depth) if depth == moves => layer,
                Some(_) => EMPTY,
            };
            let ends = sets.in_goal(ends)?;
            let Some(test) = &mut test else { return Ok(ends) };
            let bytes = 8.0 * sets.sets.diagram.size(ends) as f64;
            budget.check_memory(bytes, "a goal that is a function, and not bounds,")?;
            sets.sets
                .filter(ends, &mut Vec::new(), &mut |values| test(&model.layout.tokens(values)))
        };
        let mut diagram = Diagram::new();
        let mut layers = sets.live_layers(0, ends_of, &mut diagram, budget)?;
        layers.retain(|layer| layer.live != EMPTY);
        let mut _diagram_lease = budget.lease();
        _diagram_lease.resize(diagram.bytes() + size_of_val(&layers[..]) as u64, budget)?;
        budget.log(format_args!("token game: on ranked layers, backward from the ends"));
        let (owner, checkpoints) = (budget.quiet(), Mutex::default());
        Ok(Self {
            model,
            diagram,
            layers,
            arithmetic,
            settings,
            owner,
            _diagram_lease,
            checkpoints,
        })
    }

    /// The number of layers that have a live position.
    pub fn layers(&self) -> u64 {
        self.layers.len() as u64
    }

    /// The rank of a position in the layer after `made` moves, unless it is a dead end or not there.
    pub fn rank(&self, tokens: &[u32], made: u64) -> Option<usize> {
        let (layout, layer) = (&self.model.layout, self.layers.get(usize::try_from(made).ok()?)?);
        let values = layout.values(tokens);
        // A position that the start cannot reach may have the values of one that it can.
        self.diagram.rank(layer.live, &values).filter(|_| layout.tokens(&values) == tokens)
    }

    /// The plays from a position that is reached after `made` moves.
    pub fn count(&self, tokens: &[u32], made: u64, budget: &Budget) -> Result<BigUint> {
        let Some(rank) = self.rank(tokens, made) else { return Ok(BigUint::ZERO) };
        let read = |Counts { cells, width, .. }: &Counts| {
            let limbs = cells[rank * width..][..*width].iter();
            self.arithmetic.number(limbs.map(|&limb| self.arithmetic.signed(limb))).into_parts().1
        };
        let wanted = made as usize;
        if let Some(counts) = self.lock().counts.get(&wanted) {
            return Ok(read(counts));
        }
        // The lock cannot be held meanwhile. While this thread waits for the pool, it may take up
        // another caller's job on the same table.
        let mut checkpoints = std::mem::take(&mut *self.lock());
        let found = self.model.stack.run(&mut || self.work_out(&mut checkpoints, wanted, budget));
        let found = found.map(|()| read(&checkpoints.counts[&wanted]));
        *self.lock() = checkpoints;
        found
    }

    fn lock(&self) -> MutexGuard<'_, Checkpoints> {
        self.checkpoints.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Goes backward to the layer `wanted`, from the nearest one after it that is held.
    fn work_out(&self, held: &mut Checkpoints, wanted: usize, budget: &Budget) -> Result<()> {
        held.is_reused |= wanted < std::mem::replace(&mut held.latest, wanted);
        let from = held.counts.range(wanted..).next().map_or(self.layers.len(), |(&made, _)| made);
        for made in (wanted..from).rev() {
            let report = || budget.report((from - made) as u64, Some((from - wanted) as u64));
            let (mut cells, width) = self.make_room(held, made, wanted)?;
            let LiveLayer { live, ends } = self.layers[made];
            let mut top = 0;
            if let Some(after) = held.counts.get(&(made + 1)) {
                let scratch: u64 = held.workers.iter().map(Worker::bytes).sum();
                let (diagram, relation) = (&self.diagram, &self.model.relation);
                let source = self.layers[made + 1].live;
                let gather = Gather {
                    flows: Flows { diagram, relation, sources: Direction::Forward },
                    arithmetic: &self.arithmetic,
                    inflow: Inflow { rest: self.model.moves, source, offset: 0 },
                    cells: &after.cells,
                    width,
                    shift: 0,
                    target: live,
                    settings: self.settings,
                    room: self.owner.room().saturating_add(scratch),
                    budget: &self.owner,
                };
                top = gather.run(&mut cells, &mut held.workers, &report)?;
            } else {
                cells.fill(0);
            }
            // No move from an end leads to a live position, so its cell is still 0.
            self.diagram.ranks_of(ends, live, 0, &mut |ranks| {
                ranks.for_each(|rank| cells[rank * width] = 1);
            });
            let counts = Counts { cells, width, top: top | 1 };
            held.count_bytes += counts.bytes();
            held.counts.insert(made, counts);
        }
        Ok(())
    }

    /// Cells for the layer `made`, with any values, and their width. The layer after it gets that width
    /// too, and other layers are dropped as the memory requires.
    fn make_room(
        &self,
        held: &mut Checkpoints,
        made: usize,
        wanted: usize,
    ) -> Result<(Vec<u64>, usize)> {
        let positions = |made: usize| self.diagram.size(self.layers[made].live);
        let after = held.counts.get(&(made + 1));
        let widens = after.is_some_and(|after| self.arithmetic.is_full(after.top));
        let width = after.map_or(1, |after| after.width) + usize::from(widens);
        let growth = if widens { positions(made + 1).saturating_mul(8) } else { 0 };
        let needed = positions(made).saturating_mul(8 * width as u64).saturating_add(growth);
        let allowed = self.owner.room() + held.lease.bytes();
        let mut spare = Vec::new();
        let bytes = loop {
            let scratch: u64 = held.workers.iter().map(Worker::bytes).sum();
            let bytes = needed.saturating_add(held.count_bytes + scratch);
            let are_many = held.counts.len() > self.layers.len().isqrt() + 4;
            let is_lavish =
                are_many && bytes > if held.is_reused { allowed / 2 } else { SMALL_BYTES };
            // A quarter is left for the workers' lists to grow in.
            let is_full =
                bytes > allowed / 4 * 3 || held.counts.len() > self.settings.most_checkpoints;
            let dropped = (is_lavish || is_full)
                .then(|| held.least_useful(wanted, made + 1, self.layers.len()));
            match dropped.flatten().and_then(|layer| held.counts.remove(&layer)) {
                Some(counts) => {
                    held.count_bytes -= counts.bytes();
                    spare = counts.cells;
                }
                None if bytes > allowed && scratch > 0 => held.workers.clear(),
                None => break bytes,
            }
        };
        held.lease.resize(bytes, &self.owner)?;
        if let Some(after) = held.counts.get_mut(&(made + 1)).filter(|_| widens) {
            let positions = positions(made + 1) as usize;
            after.cells.reserve_exact(positions);
            after.cells.resize(positions * width, 0);
            widen(&mut after.cells, positions, width - 1);
            (after.width, after.top) = (width, 0);
            held.count_bytes += growth;
        }
        // Fresh memory is slow, so the cells of a dropped layer are used again.
        let words = positions(made) as usize * width;
        spare.truncate(words);
        spare.shrink_to(words);
        spare.reserve_exact(words - spare.len());
        spare.resize(words, 0);
        Ok((spare, width))
    }
}

impl Checkpoints {
    /// The layer to drop, other than `needed`: one that the play has passed, or else the one that leaves
    /// the smallest gap for its distance from `wanted`. So checkpoints lie closer together near it.
    fn least_useful(&self, wanted: usize, needed: usize, layers: usize) -> Option<usize> {
        let loss = |&layer: &usize| {
            let before = self.counts.range(..layer).next_back().map_or(0, |(&made, _)| made);
            let after = self.counts.range(layer + 1..).next().map_or(layers, |(&made, _)| made);
            layer.checked_sub(wanted).map(|distance| ((after - before) << 16) / (distance + 1))
        };
        self.counts.keys().copied().filter(|&layer| layer != needed).min_by_key(loss)
    }
}
