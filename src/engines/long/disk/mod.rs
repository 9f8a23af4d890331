//! Layers in a work folder.
//!
//! The current layer is streamed through the expansion step. Its children go to the [parts](part)
//! of the next, which are then merged one at a time and written out. A stored layer is just a list
//! of different positions, so nothing on the disk depends on a hash function or on the threads.

mod blocks;
mod folder;
mod part;

use std::path::Path;
use std::sync::Mutex;

use self::blocks::{Reader, Writer};
use self::folder::{Checkpoint, Folder, SHARD, SPILL, Stored};
use self::part::{Part, Parts};
use super::job::Job;
use super::record;
use super::store::{Findings, LayerReport, Scan, Store};
use super::{Warn, first_layer};
use crate::budget::Budget;
use crate::engines::sweep::{
    Arrival, Codec, Graph, LayerKey, OUTBOX_BYTES, Outbox, ProgressHook, SHARD_POSITIONS, Values,
    deliver, expected_after, lock, on_threads,
};
use crate::error::{ErrorKind, Result};

/// The least memory that is worth a thread, and that a run needs.
const THREAD_BYTES: u64 = 128 << 10;
const BLOCK_BYTES: u64 = 64 << 10;
/// A layer has at least so many parts, in case it is far wider than the one before.
const FEWEST_PARTS: usize = 16;
/// A wide layer has so many, or more if one would not fit the memory.
const USUAL_PARTS: usize = 256;

pub(crate) struct OnDisk<'a, S> {
    folder: Folder<'a>,
    state: Checkpoint,
    next: Stored,
    /// The size of the layer before.
    earlier: u64,
    disk_bytes: u64,
    /// The largest block of the current layer, if a run with other limits may have written it.
    inherited_block_bytes: u64,
    graph: &'a Graph<S>,
    codec: &'a dyn Codec<S>,
    budget: &'a Budget,
}

impl<'a, S: LayerKey> OnDisk<'a, S> {
    pub fn open(
        path: &Path,
        job: Job,
        graph: &'a Graph<S>,
        codec: &'a dyn Codec<S>,
        budget: &'a Budget,
        warn: Warn<'a>,
    ) -> Result<Self> {
        budget.check_memory(THREAD_BYTES as f64, "a work folder")?;
        let (folder, state) = Folder::open(path, &job, warn)?;
        let inherited_block_bytes =
            state.as_ref().map_or(Ok(0), |state| verify_shards(&folder, state, budget))?;
        folder.tidy(state.as_ref().map(|state| state.findings.moves))?;
        let state = match state {
            Some(state) => state,
            None => {
                let mut out = Writer::new(folder.name(0, 0, SHARD));
                let (first, format) = (first_layer(graph, budget)?, (codec, graph.carry));
                for (row, start) in first.states().iter().enumerate() {
                    record::write(format, start, first.values().row(row), &mut out.records)?;
                }
                let positions = first.states().len() as u64;
                let layer = Stored { positions, shards: vec![out.sync()?] };
                let state = Checkpoint { job, findings: Findings::default(), layer };
                folder.commit(&state)?;
                state
            }
        };
        let (earlier, disk_bytes) = (state.layer.positions, state.layer.bytes());
        let next = Stored::default();
        Ok(Self {
            folder,
            state,
            next,
            earlier,
            disk_bytes,
            inherited_block_bytes,
            graph,
            codec,
            budget,
        })
    }

    /// How many parts the next layer gets, and their sizes. Tables have half of the memory, and
    /// spills that wait to be written have up to a quarter.
    fn plan_parts(&self, threads: u64) -> (usize, Parts<'a, S>) {
        let (room, layer) = (self.budget.room(), &self.state.layer);
        let expected = expected_after(self.earlier, layer.positions);
        let typical = std::slice::from_ref(&self.graph.starts[0].0);
        let own = size_of::<S>() as u64 + self.graph.moves.heap_bytes(typical);
        let each = own + layer.bytes() / layer.positions.max(1) + 16;
        let fitting = (room / 8 / threads / each).max(1) as usize;
        let count = (expected / SHARD_POSITIONS).clamp(FEWEST_PARTS, USUAL_PARTS);
        let count = count.max(expected / fitting).min((room / 4096).min(1 << 14) as usize);
        let share = expected / count;
        let parts = Parts {
            graph: self.graph,
            format: (self.codec, self.graph.carry),
            share: (share + 2 * share.isqrt()).min(2 * fitting),
            block_bytes: (room / threads / 256).min(BLOCK_BYTES) as usize,
            spill_bytes: (room / 8 / count as u64).min(room / threads / 256).min(BLOCK_BYTES)
                as usize,
            table_bytes: room / 2,
            merge_bytes: room / 2 / threads,
            table_budget: self.budget.with_own_counter(u64::MAX),
        };
        (count, parts)
    }

    fn advance(&mut self, blank: &Scan, progress: &ProgressHook<'_>) -> Result<Scan> {
        let worthwhile = (self.state.layer.positions / SHARD_POSITIONS as u64).max(1);
        // Each thread holds a block as it was written.
        let thread_bytes = THREAD_BYTES.max(8 * self.inherited_block_bytes);
        let threads = worthwhile.min(self.budget.room() / thread_bytes).max(1);
        let threads = rayon::current_num_threads().min(threads as usize);
        let (count, parts) = self.plan_parts(threads as u64);
        let layer = self.state.findings.moves + 1;
        let empty = |number| Mutex::new(parts.empty(self.folder.name(layer, number, SPILL)));
        let next: Vec<Mutex<Part<S>>> = (0..count).map(empty).collect();
        let scan = self.expand(blank, &parts, &next, threads, progress)?;
        if !blank.expands {
            return Ok(scan);
        }

        let mut next: Vec<Part<S>> =
            next.into_iter().map(|part| part.into_inner().expect("no thread panicked")).collect();
        for part in &mut next {
            part.spill.flush()?;
            part.spill.records = Vec::new();
        }
        let spilled: u64 = next.iter().map(|part| part.spill.seal.bytes).sum();
        // Tables are taken first, which frees their memory for the spills.
        crate::sort::by_key(&mut next, |part| part.table.is_some());
        let (waiting, numbers) = (Mutex::new(next), Mutex::new(0..));
        let stored = Mutex::new(Stored { positions: 0, shards: vec![Default::default(); threads] });
        let work = || {
            let number = lock(&numbers).next().expect("the numbers do not end");
            let mut out = Writer::new(self.folder.name(layer, number, SHARD));
            let take = || lock(&waiting).pop();
            while let Some(part) = take() {
                let positions = parts.finish(part, &mut out).map_err(|error| {
                    let is_short = error.kind() == ErrorKind::MemoryLimit;
                    if is_short { self.budget.exhausted() } else { error }
                })?;
                lock(&stored).positions += positions;
                progress()?;
            }
            let seal = out.sync()?;
            lock(&stored).shards[number] = seal;
            Ok(())
        };
        on_threads(threads, &|| work().inspect_err(|_| lock(&waiting).clear()))?;
        self.next = lock(&stored).clone();
        self.disk_bytes = self.state.layer.bytes() + spilled.max(self.next.bytes());
        Ok(scan)
    }

    /// Reads the current layer, a block at a time, and sends its children to `next`.
    fn expand(
        &self,
        blank: &Scan,
        parts: &Parts<'_, S>,
        next: &[Mutex<Part<S>>],
        threads: usize,
        progress: &ProgressHook<'_>,
    ) -> Result<Scan> {
        let (graph, budget) = (self.graph, self.budget);
        let send = |batches: &mut [Vec<Arrival<S>>], paths: &Values| {
            deliver(batches, next, |part, batch| parts.receive(part, batch, paths))?;
            progress()
        };
        let sources = Mutex::new((self.state.layer.shards.iter().enumerate(), None::<Reader>));
        let read_block = |block: &mut Vec<u8>| -> Result<bool> {
            let (unread, reader) = &mut *lock(&sources);
            loop {
                if let Some(reader) = reader
                    && reader.next(block, budget.memory())?
                {
                    return Ok(true);
                }
                let Some((number, &seal)) = unread.next() else { return Ok(false) };
                let name = self.folder.name(self.state.findings.moves, number, SHARD);
                *reader = Some(Reader::open(&name, seal)?);
            }
        };
        let positions = self.state.layer.positions.saturating_add(8);
        let outbox_bytes = OUTBOX_BYTES
            .min(self.budget.room() / 32 / threads as u64)
            .min(positions.saturating_mul(4 * size_of::<Arrival<S>>() as u64));
        // Positions may be far larger than their records, so a block is decoded in pieces.
        let piece_bytes = self.budget.room() / 32 / threads as u64;
        let (whole, failure) = (Mutex::new(blank.clone()), Mutex::new(None));
        let work = || {
            let mut outbox =
                Outbox::new(&*graph.moves, graph.carry, next.len(), outbox_bytes, &send, budget)?;
            let (mut scan, mut records) = (blank.clone(), Vec::new());
            let empty = || graph.shard(0, 1, budget);
            let mut take = |piece| scan.take(piece, &mut outbox, (graph, self.codec), budget);
            while lock(&failure).is_none() && read_block(&mut records)? {
                let mut piece = empty();
                record::read(parts.format, &records, |state, paths| {
                    piece.push(state, paths, budget)?;
                    if piece.bytes() > piece_bytes {
                        take(std::mem::replace(&mut piece, empty()))?;
                    }
                    Ok(())
                })?;
                take(piece)?;
                budget.check_cancelled()?;
            }
            lock(&whole).join(scan);
            outbox.flush()
        };
        // The first failure is the cause of any other.
        on_threads(threads, &|| {
            work().map_err(|error| lock(&failure).get_or_insert(error).clone())
        })?;
        Ok(lock(&whole).clone())
    }
}

/// Reads the stored layer through, to see that it is the one in `state`. Gives its largest block.
fn verify_shards(folder: &Folder<'_>, state: &Checkpoint, budget: &Budget) -> Result<u64> {
    let (mut block, mut largest) = (Vec::new(), 0);
    for (number, &seal) in state.layer.shards.iter().enumerate() {
        let mut reader = Reader::open(&folder.name(state.findings.moves, number, SHARD), seal)?;
        while reader.next(&mut block, budget.memory())? {
            budget.check_cancelled()?;
            largest = largest.max(block.len() as u64);
        }
    }
    Ok(largest)
}

impl<S: LayerKey> Store for OnDisk<'_, S> {
    fn earlier_findings(&self) -> Findings {
        self.state.findings.clone()
    }

    fn report(&self) -> LayerReport {
        let (positions, disk_bytes) = (self.state.layer.positions, self.disk_bytes);
        LayerReport { positions, disk_bytes, ..LayerReport::default() }
    }

    fn read(&mut self, blank: &Scan, progress: &ProgressHook<'_>) -> Result<Scan> {
        // A part of a layer is of no use, and may have filled the disk.
        self.advance(blank, progress)
            .inspect_err(|_| _ = self.folder.tidy(Some(self.state.findings.moves)))
    }

    fn commit(&mut self, findings: &Findings) -> Result<()> {
        (self.earlier, self.inherited_block_bytes) = (self.state.layer.positions, 0);
        self.state.layer = std::mem::take(&mut self.next);
        self.state.findings = findings.clone();
        self.folder.commit(&self.state)
    }
}
