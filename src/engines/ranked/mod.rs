//! Ranked layers: paths through billions of positions, for a game whose rules are data.
//!
//! A layer stores no positions. Its set is a decision [`diagram`] whose edges know how many
//! positions lie before them, so that a position's rank is a sum of offsets (Ciardo and Miner). Its
//! counts are a dense array, in the order of those ranks. The next layer's diagram is the image of
//! this one under the moves.
//!
//! A move touches few places, so it takes long [`spans`] of the array to long spans: nothing is
//! hashed, and the inner loop is a vector addition. The spans between two small nodes are worked
//! out once, as in the hybrid engine of PRISM (Parker).
//!
//! The places are put in an [`order`] that has few moves across each cut, and a [chain](chains) of a
//! poset's elements becomes one level of the diagram.
//!
//! With a goal, the diagrams alone show which positions are [`live`], and the dead ends are left out.
//! The same pass, made backward over the live positions, gives the plays that are [`remaining`].
//!
//! Where the diagrams cost more time than the sweep would, or do not fit the memory limit, the layer
//! is handed to the sweep as packed words. Where the exact counts do not fit, they are found from
//! [`residues`]: a pass that rounds up, in integers, proves how many moduli are enough, and a pass
//! for each modulus gives the counts by the Chinese remainder theorem.

mod cells;
mod chains;
mod diagram;
mod gather;
mod layers;
mod layout;
mod live;
mod model;
mod net;
mod order;
mod pass;
mod reachable;
mod relation;
mod remaining;
mod residues;
mod sets;
mod spans;
mod stack;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

use self::cells::Numbers;
pub(crate) use self::layers::check_first_layers;
use self::model::Model;
pub(crate) use self::net::{Effect, Transition};
use self::pass::RankedPass;
pub(crate) use self::reachable::{Reachable, survey_cheaply};
pub(crate) use self::remaining::{Remaining, TokenTest};
use self::sets::Stop;
use super::sweep::{Request, Row};
use crate::budget::Budget;
use crate::error::{ErrorKind, Result};

const TANGLED: &str = "the moves are too tangled for the time or the memory";
const HEAVY: &str = "the weights of the moves into one position add up to 2^30 or more";

/// The paths to count.
pub(crate) struct PathProblem<'a> {
    pub transitions: &'a [Transition],
    /// The tokens on each place, at each start. One that is listed twice counts twice.
    pub starts: Vec<Vec<u32>>,
    /// How many times each start counts.
    pub multiplicities: Vec<BigUint>,
    /// A position is in the goal if it is within all the bounds of one of these.
    pub goal: Option<Vec<Vec<Effect>>>,
    pub modulus: Option<u64>,
    pub settings: Settings,
}

/// What is read off the layers, and the sizes that tests make small.
#[derive(Clone, Copy)]
pub(crate) struct Settings {
    pub paths: bool,
    pub ended: bool,
    pub depth: Option<u64>,
    /// The first rows, which nobody will look at.
    pub unread: u64,
    /// The positions that are counted before the first look ahead for dead ends.
    pub look_ahead_at: u64,
    /// The most positions in a block.
    pub block: u64,
    /// The words that a thread fills between two reports. Fewer are not worth sharing.
    pub shared_words: usize,
    /// The most bytes of one thread's lists of spans, however much room there is.
    pub most_list_bytes: u64,
    /// The work on diagrams that any game may have, and the layers, before a hand-over.
    pub allowance: u64,
    pub most_layers: u64,
    /// For the plays that remain: the most layers of counts that are held, however much room there is,
    /// and the positions below which the game is left to search.
    pub most_checkpoints: usize,
    pub fewest_positions: u64,
}

impl Settings {
    pub fn new<P>(Request { reading, depth, unread, .. }: &Request<P>) -> Self {
        Self {
            paths: reading.paths,
            ended: reading.ended,
            unread: *unread,
            ..Self::to_depth(*depth)
        }
    }

    /// For a pass that reads nothing off its layers.
    pub fn to_depth(depth: Option<u64>) -> Self {
        Self {
            paths: false,
            ended: false,
            depth,
            unread: 0,
            look_ahead_at: 1 << 18,
            block: 1024,
            shared_words: 1 << 16,
            most_list_bytes: 1 << 30,
            allowance: 2_000_000,
            most_layers: u64::MAX,
            most_checkpoints: usize::MAX,
            fewest_positions: 0,
        }
    }

    /// Whether nothing is read but the paths to a goal.
    fn skips_dead_ends(&self, model: &Model) -> bool {
        self.paths && !self.ended && model.goal.is_some()
    }

    /// The threads that share a layer of so many words.
    fn threads(&self, words: usize) -> usize {
        if words < self.shared_words { 1 } else { rayon::current_num_threads() }
    }
}

/// Sees the tokens of a position, a sum of the statistic, and the weight of such paths.
pub(crate) type Visitor<'a> = dyn FnMut(&[u32], i64, BigInt) -> Result<()> + 'a;

pub(crate) enum Step {
    /// In it, a position counts once for each sum of the statistic that it is reached with.
    Row(Row),
    /// The sweep must go on from this layer, whose row has not been given.
    HandOver(Handed),
}

pub(crate) struct Handed(Box<RankedPass>);

impl Handed {
    pub fn positions(&self) -> u64 {
        self.0.layers.size()
    }

    pub fn bytes(&self) -> u64 {
        self.0.bytes()
    }

    pub fn for_each(&self, visit: &mut Visitor) -> Result<()> {
        self.0.for_each(visit)
    }
}

/// A job under way.
pub(crate) struct Ranked {
    settings: Settings,
    pass: Option<Box<RankedPass>>,
    /// The rest of the rows, the last first, if they had to be found by [`residues`].
    rows: Vec<Row>,
    moves: u64,
}

impl Ranked {
    /// `None` if the job is for the sweep from its start.
    pub fn new(job: &PathProblem, budget: &Budget) -> Result<Option<Self>> {
        let (numbers, settings) =
            (job.modulus.map_or(Numbers::Exact, Numbers::Modulo), job.settings);
        let pass = Model::new(job, budget)
            .ok_or(Stop::HandOver(TANGLED))
            .and_then(|model| RankedPass::new(&Arc::new(model), numbers, settings, budget));
        let pass = unless_handed_over(pass, "hash tables", budget)?;
        if pass.is_some() {
            budget.log(format_args!("token game: on ranked layers"));
        }
        Ok(pass.map(|pass| Self { settings, pass: Some(pass.into()), rows: Vec::new(), moves: 0 }))
    }

    /// The size of the layer that the next step reads.
    pub fn positions(&self) -> u64 {
        match &self.pass {
            Some(pass) => pass.positions(),
            None => self.rows.last().map_or(0, |row| row.positions),
        }
    }

    /// Reads a layer that is not empty. Nothing follows an error or a hand-over.
    pub fn step(&mut self, expands: bool, budget: &Budget) -> Result<Step> {
        let row = match self.pass.take() {
            None => self.rows.pop().expect("a layer is left"),
            Some(mut pass) => match pass.next_row(expands, budget) {
                Ok(row) => {
                    self.pass = Some(pass);
                    row
                }
                Err(Stop::HandOver(reason)) => {
                    log_hand_over("hash tables", self.moves, reason, budget);
                    pass.shrink();
                    pass.layers.sets.free_scratch();
                    return Ok(Step::HandOver(Handed(pass)));
                }
                Err(Stop::Failed(error))
                    if error.kind() == ErrorKind::MemoryLimit && pass.is_wide() =>
                {
                    let model = pass.layers.model.clone();
                    drop(pass);
                    budget.log(format_args!(
                        "token game: exact counts do not fit, so there is a pass for each modulus"
                    ));
                    let rows = unless_handed_over(
                        residues::rows(&model, self.settings, budget),
                        "hash tables",
                        budget,
                    )?;
                    self.rows = rows
                        .ok_or(error.clone())?
                        .into_iter()
                        .skip(self.moves as usize)
                        .rev()
                        .collect();
                    return if self.rows.is_empty() {
                        Err(error)
                    } else {
                        self.step(expands, budget)
                    };
                }
                Err(Stop::Failed(error)) => return Err(error),
            },
        };
        self.moves += 1;
        Ok(Step::Row(row))
    }
}

/// `None` if a job must be left to the engine `to` from its start.
fn unless_handed_over<T>(result: Result<T, Stop>, to: &str, budget: &Budget) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(Stop::HandOver(reason)) => {
            log_hand_over(to, 0, reason, budget);
            Ok(None)
        }
        Err(Stop::Failed(error)) => Err(error),
    }
}

pub(crate) fn log_hand_over(to: &str, moves: u64, reason: &str, budget: &Budget) {
    budget.log(format_args!(
        "token game: ranked layers hand over to {to} after {moves} moves, because {reason}"
    ));
}
