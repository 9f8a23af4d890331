//! One pass over ranked layers: the diagrams, and a dense array of counts for the current one.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::cells::{Arithmetic, Numbers, widen};
use super::diagram::{EMPTY, LEAF, Node};
use super::gather::{Gather, Worker};
use super::layers::LayerSets;
use super::live::LiveLayer;
use super::model::Model;
use super::relation::Direction;
use super::sets::Stop;
use super::spans::{Flows, Inflow};
use super::{Settings, Visitor};
use crate::budget::Budget;
use crate::engines::sweep::{Row, Totals};
use crate::error::{ErrorKind, Result};

/// A look ahead for dead ends may always have this much work on diagrams, which takes milliseconds.
/// Beyond that it gets a unit for so many positions, which is less than counting them would cost.
const LEAST_LOOK_AHEAD: u64 = 200_000;
const POSITIONS_PER_WORK: u64 = 16;
/// With no depth the game may be endless, and few of its layers wanted. So a look ahead then gets
/// at most this much work for each position that has been counted.
const MOST_WORK_PER_COUNTED: u64 = 32;

pub(super) struct RankedPass {
    pub layers: LayerSets,
    arithmetic: Arithmetic,
    settings: Settings,
    /// The next layer, once the current one has been read.
    next: Option<Node>,
    /// A cell of `width` words for each position, by rank. Both arrays may be longer than needed,
    /// since fresh memory is slow.
    cells: Vec<u64>,
    spare: Vec<u64>,
    width: usize,
    /// A bound on the magnitudes of the cells' highest limbs.
    top: u64,
    /// Cells count in units of 2 to this power, which is 0 but for [`Numbers::Bounds`].
    unit_bits: u64,
    workers: Vec<Worker>,
    /// The positions of all layers so far, and the number at which to look ahead for dead ends.
    counted: u64,
    look_ahead_at: u64,
    /// After a look ahead: all the layers that are still to be read, without their dead ends.
    live: Option<VecDeque<LiveLayer>>,
}

impl RankedPass {
    pub fn new(
        model: &Arc<Model>,
        numbers: Numbers,
        settings: Settings,
        budget: &Budget,
    ) -> Result<Self, Stop> {
        let arithmetic = Arithmetic::new(numbers, &model.relation.weights, &model.total_weight);
        let arithmetic = arithmetic.ok_or(Stop::HandOver(super::HEAVY))?;
        let layers =
            model.stack.run(&mut || LayerSets::new(model.clone(), settings.allowance, budget))?;
        let mut counts = vec![BigUint::ZERO; layers.size() as usize];
        for (start, multiplicity) in model.starts.iter().zip(&model.multiplicities) {
            let rank = layers.sets.diagram.rank(layers.current, start).expect("it is a start");
            counts[rank] += multiplicity;
        }
        let (cells, width, unit_bits) = arithmetic.first_cells(&counts, budget)?;
        let top = cells.chunks(width).map(|cell| cell[width - 1]).max().unwrap_or(0);
        Ok(Self {
            layers,
            arithmetic,
            settings,
            next: None,
            cells,
            spare: Vec::new(),
            width,
            top,
            unit_bits,
            workers: Vec::new(),
            counted: 0,
            look_ahead_at: settings.look_ahead_at.min(budget.memory() / 256),
            live: None,
        })
    }

    /// The size of the layer that the next row is read from.
    pub fn positions(&self) -> u64 {
        let size = self.layers.sets.diagram.size(self.next.unwrap_or(self.layers.current));
        // A layer of dead ends alone still has its row.
        size.max(self.live.as_ref().is_some_and(|rest| !rest.is_empty()).into())
    }

    /// The row of the next layer. If it must hand over, that layer is the current one.
    pub fn next_row(&mut self, expands: bool, budget: &Budget) -> Result<Row, Stop> {
        self.layers.model.clone().stack.run(&mut || self.read_next(expands, budget))
    }

    fn read_next(&mut self, expands: bool, budget: &Budget) -> Result<Row, Stop> {
        if let Some(next) = self.next.take() {
            self.advance(next, budget)?;
        }
        if let Some(rest) = &mut self.live {
            let ends = rest.pop_front().map_or(EMPTY, |layer| layer.ends);
            self.next = Some(rest.front().map_or(EMPTY, |layer| layer.live));
            let (positions, paths) = (self.layers.size().max(1), self.totals(ends)?);
            return Ok(Row { positions, paths, ..Row::default() });
        }
        if self.layers.moves == self.settings.most_layers {
            return Err(Stop::HandOver("the most layers that were allowed are done"));
        }
        let room = budget.memory().saturating_sub(self.bytes() - self.layers.sets.bytes());
        if self.layers.open(budget.quiet().with_memory(room)) {
            self.workers.iter_mut().for_each(|worker| worker.lists.forget());
        }
        let Settings { paths, ended, depth, unread, .. } = self.settings;
        if depth.is_none() {
            self.layers.check_returns()?;
        }
        let next = if expands { self.layers.next()? } else { EMPTY };
        let (current, is_read) = (self.layers.current, self.layers.moves >= unread);
        let counted = if paths && is_read { self.layers.in_goal(current)? } else { EMPTY };
        let stuck = if ended && is_read { self.layers.finished(current)? } else { EMPTY };
        let (paths, ended) = (self.totals(counted)?, self.totals(stuck)?);
        self.next = Some(next);
        self.counted = self.counted.saturating_add(self.positions());
        if self.counted > self.look_ahead_at && self.settings.skips_dead_ends(&self.layers.model) {
            self.look_ahead_at = self.counted.saturating_mul(8);
            match self.look_ahead(next, &budget.clone().with_memory(room)) {
                Err(Stop::Failed(error)) if error.kind() != ErrorKind::MemoryLimit => {
                    return Err(error.into());
                }
                // If it did not pay or did not fit, the pass goes on with its dead ends.
                Ok(()) | Err(_) => {}
            }
        }
        Ok(Row { positions: self.layers.size(), paths, ended })
    }

    /// Finds the live part of the layer `next`, and of all that follow it.
    fn look_ahead(&mut self, next: Node, budget: &Budget) -> Result<(), Stop> {
        let Settings { depth, allowance, unread, .. } = self.settings;
        let (own, first) = (&mut self.layers.sets.diagram, self.layers.moves + 1);
        let mut ahead = LayerSets::new(self.layers.model.clone(), allowance, budget)?;
        ahead.current = ahead.sets.diagram.copy(own, next, &mut FxHashMap::default());
        ahead.moves = first;
        let ceiling = match depth {
            Some(_) => u64::MAX,
            None => self.counted.saturating_mul(MOST_WORK_PER_COUNTED),
        };
        let most_work = |positions| LEAST_LOOK_AHEAD + ceiling.min(positions / POSITIONS_PER_WORK);
        ahead.reach_all(depth, &most_work, &budget.quiet())?;
        let ends_of = &mut |sets: &mut LayerSets, layer, moves| {
            if moves < unread { Ok(EMPTY) } else { sets.in_goal(layer) }
        };
        let live = ahead.live_layers(first, ends_of, own, budget)?;
        budget.log(format_args!("token game: from move {first} on, dead ends are left out"));
        self.next = Some(live.first().map_or(EMPTY, |layer| layer.live));
        self.live = Some(live.into());
        Ok(())
    }

    pub fn bytes(&self) -> u64 {
        8 * (self.cells.capacity() + self.spare.capacity()) as u64
            + self.layers.sets.bytes()
            + self.workers.iter().map(Worker::bytes).sum::<u64>()
    }

    /// Whether the next move needs more than a word for each count.
    pub fn is_wide(&self) -> bool {
        self.width > 1 || self.arithmetic.is_full(self.top)
    }

    /// Frees all but the current layer.
    pub fn shrink(&mut self) {
        self.cells.truncate(self.layers.size() as usize * self.width);
        self.cells.shrink_to_fit();
        (self.spare, self.workers) = (Vec::new(), Vec::new());
    }

    fn advance(&mut self, next: Node, budget: &Budget) -> Result<()> {
        if next != EMPTY {
            let width = self.width + usize::from(self.arithmetic.is_full(self.top));
            let words = self.make_room(next, width, budget)?;
            self.gather(next, words, budget)?;
            std::mem::swap(&mut self.cells, &mut self.spare);
        }
        self.layers.advance_to(next);
        Ok(())
    }

    /// Gives each cell `width` words, and the spare array room for the words of `next`.
    fn make_room(&mut self, next: Node, width: usize, budget: &Budget) -> Result<usize> {
        let sizes = [self.layers.current, next].map(|node| self.layers.sets.diagram.size(node));
        let bytes = 8.0 * width as f64 * (sizes[0] as f64 + sizes[1] as f64);
        let moves = self.layers.moves + 1;
        let what = format_args!("the layer after {moves} moves");
        budget.check_memory(bytes + self.layers.sets.bytes() as f64, what)?;
        let [old, new] = sizes.map(|size| size as usize * width);
        let growth = old.saturating_sub(self.cells.len()) + new.saturating_sub(self.spare.len());
        if !budget.has_room_for(self.bytes() as f64 + 8.0 * growth as f64) {
            self.shrink();
        }
        for (array, words) in [(&mut self.cells, old), (&mut self.spare, new)] {
            let more = words.saturating_sub(array.len());
            array.try_reserve_exact(more).map_err(|_| budget.exhausted())?;
            if more < self.settings.shared_words {
                array.resize(array.len() + more, 0);
            } else {
                array.par_extend(rayon::iter::repeat_n(0, more));
            }
        }
        if width > self.width {
            widen(&mut self.cells, sizes[0] as usize, self.width);
            self.width = width;
        }
        Ok(new)
    }

    fn gather(&mut self, next: Node, words: usize, budget: &Budget) -> Result<()> {
        let scratch: u64 = self.workers.iter().map(Worker::bytes).sum();
        let room = budget.room().saturating_add(scratch).saturating_sub(self.bytes());
        let LayerSets { model, sets, current, moves, .. } = &mut self.layers;
        let gather = Gather {
            flows: Flows {
                diagram: &sets.diagram,
                relation: &model.relation,
                sources: Direction::Backward,
            },
            arithmetic: &self.arithmetic,
            inflow: Inflow { rest: model.moves, source: *current, offset: 0 },
            cells: &self.cells,
            width: self.width,
            shift: self.arithmetic.shift(self.top),
            target: next,
            settings: self.settings,
            room,
            budget,
        };
        let report = || budget.report(*moves, self.settings.depth);
        self.top = gather.run(&mut self.spare[..words], &mut self.workers, &report)?;
        self.unit_bits += u64::from(gather.shift);
        let work = self.workers.iter_mut().map(|worker| std::mem::take(&mut worker.lists.work));
        sets.work += work.sum::<u64>() / self.settings.threads(words) as u64;
        Ok(())
    }

    /// The paths to a subset of the current layer.
    fn totals(&self, subset: Node) -> Result<Totals> {
        let LayerSets { model, sets, current, moves, .. } = &self.layers;
        let mut totals = Totals::default();
        for part in sets.diagram.edges(subset) {
            let whole = sets.diagram.edge(*current, part.value).expect("it is a subset");
            let mut limbs = vec![0; self.width];
            let add = &mut |ranks| self.add_ranks(ranks, &mut limbs);
            sets.diagram.ranks_of(part.child, whole.child, whole.offset, add);
            totals.0.insert(model.statistic(*moves, part.value)?, self.number(limbs.into_iter()));
        }
        Ok(totals)
    }

    fn add_ranks(&self, ranks: Range<usize>, limbs: &mut [i128]) {
        if ranks.len() > 1 && ranks.len() * self.width > self.settings.shared_words {
            let (middle, mut upper) = (ranks.start.midpoint(ranks.end), vec![0; self.width]);
            rayon::join(
                || self.add_ranks(ranks.start..middle, limbs),
                || self.add_ranks(middle..ranks.end, &mut upper),
            );
            return limbs.iter_mut().zip(upper).for_each(|(limb, more)| *limb += more);
        }
        let cells = &self.cells[ranks.start * self.width..ranks.end * self.width];
        for (at, limb) in limbs.iter_mut().enumerate() {
            let words = cells[at..].iter().step_by(self.width);
            *limb += words.map(|&word| self.arithmetic.signed(word)).sum::<i128>();
        }
    }

    fn number(&self, limbs: impl DoubleEndedIterator<Item = i128>) -> BigInt {
        let number = self.arithmetic.number(limbs);
        match self.arithmetic.numbers {
            Numbers::Modulo(modulus) => number.mod_floor(&modulus.into()),
            _ => number << self.unit_bits,
        }
    }

    /// Shows `visit` each position of the current layer.
    pub fn for_each(&self, visit: &mut Visitor) -> Result<()> {
        let LayerSets { model, sets, current, moves, .. } = &self.layers;
        let mut tokens = model.layout.constants();
        let mut cells = self.cells.chunks_exact(self.width);
        let mut statistic = 0;
        let mut path = vec![sets.diagram.edges(*current).iter()];
        while let Some(edges) = path.last_mut() {
            let Some(edge) = edges.next() else {
                path.pop();
                continue;
            };
            match path.len() - 1 {
                0 => statistic = model.statistic(*moves, edge.value)?,
                level => model.layout.write(level, edge.value, &mut tokens),
            }
            if edge.child == LEAF {
                let cell = cells.next().expect("each position has a cell");
                let limbs = cell.iter().map(|&word| self.arithmetic.signed(word));
                visit(&tokens, statistic, self.number(limbs))?;
            } else {
                path.push(sets.diagram.edges(edge.child).iter());
            }
        }
        Ok(())
    }
}
