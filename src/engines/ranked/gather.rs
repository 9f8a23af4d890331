//! One move for all counts at once. Each *block* of the new layer, the positions under one small
//! node, gathers its sums in the cache and is written once, so threads share nothing that changes.

use std::ops::Range;
use std::sync::Mutex;

use rayon::prelude::*;

use super::Settings;
use super::cells::Arithmetic;
use super::diagram::Node;
use super::spans::{Flows, Inflow, MAX_SIZE, RankSpan, SpanLists};
use crate::budget::Budget;
use crate::error::Result;

/// The most words in a block, which should stay in the first cache.
const BLOCK_WORDS: u64 = 4096;
/// The most bytes of lists of spans that one thread keeps from block to block.
const KEPT_LIST_BYTES: u64 = 64 << 20;
/// A thread may use this much scratch space, less than its stack, even if the counts fill the memory.
const LEAST_SCRATCH_BYTES: u64 = 256 << 10;

/// What a thread keeps from one layer to the next.
#[derive(Default)]
pub(super) struct Worker {
    pub lists: SpanLists,
    /// The inflows of each node on the way down to a block.
    inflows: Vec<Inflow>,
    sums: Vec<u64>,
    top: u64,
    /// The bytes that its lists may take, and its inflows too.
    share: u64,
}

impl Worker {
    pub fn bytes(&self) -> u64 {
        self.lists.bytes() + self.inflow_bytes() + 8 * self.sums.capacity() as u64
    }

    fn inflow_bytes(&self) -> u64 {
        (size_of::<Inflow>() * self.inflows.capacity()) as u64
    }
}

pub(super) struct Gather<'a> {
    pub flows: Flows<'a>,
    pub arithmetic: &'a Arithmetic,
    /// All moves from the old layer, and its cells.
    pub inflow: Inflow,
    pub cells: &'a [u64],
    pub width: usize,
    pub shift: u32,
    pub target: Node,
    pub settings: Settings,
    /// The bytes that all workers together may take.
    pub room: u64,
    pub budget: &'a Budget,
}

/// The ranks of some whole blocks, and their cells.
type Task<'a> = (Range<u64>, &'a mut [u64]);

impl Gather<'_> {
    /// Fills the cells of the new layer, and gives a bound on their highest limbs.
    pub fn run(
        &self,
        mut cells: &mut [u64],
        workers: &mut Vec<Worker>,
        report: &(dyn Fn() -> Result<()> + Sync),
    ) -> Result<u64> {
        let size = self.flows.diagram.size(self.target);
        let step = ((self.settings.shared_words / self.width) as u64).max(self.block());
        let busy = self.settings.threads(cells.len()).min(size.div_ceil(step) as usize);
        workers.resize_with(busy.max(workers.len()), Worker::default);
        // A vector that grows is held twice over, and the new one is twice the size.
        let share = self.room / 3 / workers.len() as u64;
        let mut start = 0;
        let tasks = Mutex::new(std::iter::from_fn(|| {
            let end = if start + step < size { self.block_start(start + step) } else { size };
            let ranks = std::mem::replace(&mut start, end)..end;
            let own = cells.split_off_mut(..(end - ranks.start) as usize * self.width)?;
            (!ranks.is_empty()).then_some((ranks, own))
        }));
        let work = |worker: &mut Worker| -> Result<u64> {
            (worker.top, worker.share) = (0, share);
            worker.lists.most_bytes =
                share.max(LEAST_SCRATCH_BYTES).min(self.settings.most_list_bytes);
            let next = || tasks.lock().ok()?.next();
            while let Some(mut task) = next() {
                report()?;
                worker.inflows.clear();
                worker.inflows.push(self.inflow);
                self.descend(worker, &mut task, 0, (self.target, 0), 0)?;
            }
            Ok(worker.top)
        };
        match &mut workers[..busy] {
            [only] => work(only),
            several => several.par_iter_mut().map(work).try_reduce(|| 0, |a, b| Ok(a | b)),
        }
    }

    /// The most positions in a block.
    #[inline]
    fn block(&self) -> u64 {
        self.settings.block.min(BLOCK_WORDS / self.width as u64).max(1)
    }

    /// The first rank of the block that holds `rank`.
    fn block_start(&self, rank: u64) -> u64 {
        let (diagram, mut node, mut start) = (self.flows.diagram, self.target, 0);
        while diagram.size(node) > self.block() {
            let edges = diagram.edges(node);
            let edge = edges[edges.partition_point(|edge| start + edge.offset <= rank) - 1];
            (node, start) = (edge.child, start + edge.offset);
        }
        start
    }

    /// Fills the task's share of `node`, which begins at rank `start` and has the worker's inflows
    /// from `first` on.
    fn descend(
        &self,
        worker: &mut Worker,
        task: &mut Task,
        first: usize,
        (node, start): (Node, u64),
        level: usize,
    ) -> Result<()> {
        if worker.inflow_bytes() > worker.share.max(LEAST_SCRATCH_BYTES) {
            return Err(self.budget.exhausted());
        }
        let (diagram, end) = (self.flows.diagram, worker.inflows.len());
        if diagram.size(node) <= self.block() {
            let cells = &mut task.1[(start - task.0.start) as usize * self.width..];
            let cells = &mut cells[..diagram.size(node) as usize * self.width];
            self.fill(worker, cells, first, node, level);
            return Ok(());
        }
        let edges = diagram.edges(node);
        let before = edges.partition_point(|edge| start + edge.offset <= task.0.start);
        let within = edges.partition_point(|edge| start + edge.offset < task.0.end);
        for edge in &edges[before.saturating_sub(1)..within] {
            for at in first..end {
                let inflow = worker.inflows[at];
                for way in self.flows.ways(inflow, level) {
                    worker.inflows.extend(self.flows.follow(inflow, way, edge));
                }
            }
            self.descend(worker, task, end, (edge.child, start + edge.offset), level + 1)?;
            worker.inflows.truncate(end);
        }
        Ok(())
    }

    fn fill(
        &self,
        worker: &mut Worker,
        cells: &mut [u64],
        first: usize,
        block: Node,
        level: usize,
    ) {
        if worker.lists.bytes() > worker.share.min(KEPT_LIST_BYTES) {
            worker.lists.forget();
        }
        worker.sums.clear();
        worker.sums.resize(cells.len(), 0);
        for &inflow in &worker.inflows[first..] {
            self.add(&mut worker.lists, &mut worker.sums, inflow, block, level);
        }
        worker.top |= self.arithmetic.store(&worker.sums, cells, self.width, self.shift);
    }

    /// Adds to `sums` the counts that `inflow` brings to `node`: by a list of spans, or one edge at a
    /// time if its source is too large for a list, or the list too large for the memory.
    fn add(
        &self,
        lists: &mut SpanLists,
        sums: &mut [u64],
        inflow: Inflow,
        node: Node,
        level: usize,
    ) {
        let (flows, width) = (self.flows, self.width);
        let cells = &self.cells[inflow.offset as usize * width..];
        if let Some(weight) = flows.whole(inflow, node) {
            let span = RankSpan { from: 0, to: 0, len: flows.diagram.size(node) as u16, weight };
            return self.arithmetic.add(sums, cells, width, [&[], &[span]]);
        }
        if flows.diagram.size(inflow.source) <= MAX_SIZE {
            match lists.get(flows, inflow, node, level) {
                Some(spans) => return self.arithmetic.add(sums, cells, width, spans),
                None => lists.forget(),
            }
        }
        for edge in flows.diagram.edges(node) {
            let sums = &mut sums[edge.offset as usize * width..];
            for inner in flows.ways(inflow, level).filter_map(|way| flows.follow(inflow, way, edge))
            {
                self.add(lists, sums, inner, edge.child, level + 1);
            }
        }
    }
}
