//! Layers shared among processes. Each holds a range of the shards, and expands those. A child
//! whose shard is its own is merged at once, and any other is sent to its owner.
//!
//! Each pair of processes has one connection, made in [`meeting`]. It carries nothing until both ends
//! have proved in the [`handshake`] that they know the cluster's [`key`].

mod handshake;
mod hosts;
mod key;
mod link;
mod meeting;
mod network;

use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

pub use self::hosts::Cluster;
use self::network::{Network, Parcel};
use super::job::Job;
use super::record;
use super::store::{LayerReport, Scan, Store};
use super::{Warn, first_layer};
use crate::budget::Budget;
use crate::engines::sweep::{
    Arrival, Codec, Graph, LayerKey, MAX_SHARDS, OUTBOX_BYTES, Outbox, ProgressHook,
    SHARD_POSITIONS, SHARDS_PER_THREAD, Shard, Values, deliver, expected_after, lock, on_threads,
    shard_of,
};
use crate::error::{Error, Result};

/// The positions that a thread takes at a time.
const PIECE_POSITIONS: usize = 1024;
/// Parcels are held as they are made, sent, received and unpacked.
const PARCEL_COPIES: u64 = 4;

/// What each process tells all the others at the end of a round.
#[derive(Serialize, Deserialize)]
enum Status {
    Working,
    /// It has expanded its whole share.
    Expanded,
    /// It has also merged all that it was sent.
    Merged {
        scan: Scan,
        next_positions: u64,
        sent_bytes: u64,
        threads: usize,
    },
}

pub(crate) struct OnCluster<'a, S> {
    cluster: &'a Cluster,
    network: Network,
    /// This process's share of the current layer.
    shards: Vec<Shard<S>>,
    report: LayerReport,
    /// The size of the layer before.
    earlier: u64,
    /// Of any process.
    most_threads: usize,
    graph: &'a Graph<S>,
    codec: &'a dyn Codec<S>,
    budget: &'a Budget,
}

impl<'a, S: LayerKey> OnCluster<'a, S> {
    pub fn join(
        cluster: &'a Cluster,
        job: Job,
        depth: Option<u64>,
        graph: &'a Graph<S>,
        codec: &'a dyn Codec<S>,
        budget: &'a Budget,
        warn: Warn<'_>,
    ) -> Result<Self> {
        let network = Network::start(cluster, meeting::meet(cluster, job, depth, budget, warn)?)?;
        let first = first_layer(graph, budget)?;
        let earlier = first.states().len() as u64;
        let shards = Vec::from_iter((cluster.process == 0).then_some(first));
        let report = LayerReport { positions: earlier, ..LayerReport::default() };
        Ok(Self {
            cluster,
            network,
            shards,
            report,
            earlier,
            most_threads: 1,
            graph,
            codec,
            budget,
        })
    }

    fn garbled(&self) -> Error {
        self.cluster.blame(self.cluster.process, "was sent data that changed on the way")
    }

    /// Sends `parcels` and `status`. Gives the parcels for this process, and every status.
    fn round(
        &self,
        mut parcels: Vec<Parcel>,
        status: &Status,
    ) -> Result<(Vec<Parcel>, Vec<Status>)> {
        let processes = self.cluster.hosts.len();
        let json = serde_json::to_vec(status).expect("a status has only strings for keys");
        parcels.extend((0..processes).map(|process| Parcel::new(process, None, json.clone())));
        let mut parcels = self.network.round(parcels, self.budget)?;
        let statuses: Option<Vec<Status>> = parcels
            .extract_if(.., |parcel| parcel.shard.is_none())
            .map(|parcel| serde_json::from_slice(parcel.bytes()?).ok())
            .collect();
        let statuses = statuses.filter(|statuses| statuses.len() == processes);
        Ok((parcels, statuses.ok_or_else(|| self.garbled())?))
    }

    /// Expands this process's share, in rounds, and merges into `next` what all of them make.
    fn exchange(
        &mut self,
        blank: &Scan,
        next: &[Mutex<Shard<S>>],
        progress: &ProgressHook<'_>,
    ) -> Result<Scan> {
        let sources = Mutex::new(std::mem::take(&mut self.shards));
        let Self { graph, codec, budget, cluster, .. } = *self;
        let format = (codec, graph.carry);
        let (processes, each) = (cluster.hosts.len(), next.len());
        let (first, all) = (cluster.process * each, processes * each);
        let threads = if each == 1 { 1 } else { rayon::current_num_threads().min(each) };
        let outbox_bytes = (OUTBOX_BYTES * processes.div_ceil(2) as u64)
            .min(budget.room() / 64 / threads as u64)
            .min(4 * (self.report.positions + 8) * size_of::<Arrival<S>>() as u64);
        let round_bytes = outbox_bytes * threads as u64;
        let mut lease = budget.lease();
        lease.resize_with_holes(PARCEL_COPIES * round_bytes, budget)?;

        let outgoing: Vec<Mutex<Vec<u8>>> = (0..all).map(|_| Mutex::default()).collect();
        let outgoing_bytes = AtomicU64::new(0);
        let send = |batches: &mut [Vec<Arrival<S>>], paths: &Values| {
            deliver(&mut batches[first..][..each], next, |shard, batch| {
                shard.merge(batch, paths, budget)
            })?;
            deliver(batches, &outgoing, |bytes, batch| {
                let before = bytes.len();
                record::write_arrivals(format, batch, paths, bytes)?;
                outgoing_bytes.fetch_add((bytes.len() - before) as u64, Relaxed);
                Ok(())
            })?;
            progress()
        };
        let health = &self.network.health;
        let take_piece = || -> Result<Option<Shard<S>>> {
            health.check(budget)?;
            let mut sources = lock(&sources);
            match sources.last_mut() {
                _ if outgoing_bytes.load(Relaxed) > round_bytes / 2 => Ok(None),
                Some(shard) if shard.states().len() > PIECE_POSITIONS => shard
                    .split_off_last(
                        PIECE_POSITIONS,
                        graph.shard(0, shard.values().width(), budget),
                        budget,
                    )
                    .map(Some),
                _ => Ok(sources.pop()),
            }
        };
        let misplaced = || {
            let fault = "hashes a position unlike its sender; run one build on one kind of machine";
            cluster.blame(cluster.process, fault)
        };
        let (incoming, whole) = (Mutex::new(Vec::<Parcel>::new()), Mutex::new(blank.clone()));
        let garbled = self.garbled();
        let work = || {
            let mut paths = graph.values(budget);
            let take_parcel = || lock(&incoming).pop();
            while let Some(parcel) = take_parcel() {
                let number = parcel.shard.filter(|&number| number < each);
                let (number, bytes) = number.zip(parcel.bytes()).ok_or_else(|| garbled.clone())?;
                let keep = |hash| {
                    if shard_of(hash, all) == first + number { Ok(true) } else { Err(misplaced()) }
                };
                let mut arrivals = record::read_arrivals(format, bytes, &mut paths, budget, keep)?;
                lock(&next[number]).merge(&mut arrivals, &paths, budget)?;
            }
            let mut outbox =
                Outbox::new(&*graph.moves, graph.carry, all, outbox_bytes, &send, budget)?;
            let mut scan = blank.clone();
            while let Some(piece) = take_piece()? {
                if let Some(position) = piece.states().first() {
                    codec.checked(position)?;
                }
                scan.take(piece, &mut outbox, (graph, codec), budget)?;
            }
            lock(&whole).join(scan);
            outbox.flush()
        };

        let mut have_all_expanded = false;
        loop {
            on_threads(threads, &|| work().inspect_err(|_| lock(&sources).clear()))?;
            if have_all_expanded {
                return Ok(lock(&whole).clone());
            }
            let mut parcels = Vec::new();
            for (shard, bytes) in outgoing.iter().enumerate() {
                let mut bytes = lock(bytes);
                if !bytes.is_empty() {
                    parcels.push(Parcel::new(shard / each, Some(shard % each), bytes.clone()));
                    bytes.clear();
                }
            }
            outgoing_bytes.store(0, Relaxed);
            let status = if lock(&sources).is_empty() { Status::Expanded } else { Status::Working };
            let (parcels, statuses) = self.round(parcels, &status)?;
            *lock(&incoming) = parcels;
            have_all_expanded = statuses.iter().all(|status| matches!(status, Status::Expanded));
        }
    }
}

impl<S: LayerKey> Store for OnCluster<'_, S> {
    fn report(&self) -> LayerReport {
        self.report
    }

    fn read(&mut self, blank: &Scan, progress: &ProgressHook<'_>) -> Result<Scan> {
        // Every process works these out from the same figures.
        let expected =
            expected_after(self.earlier, self.report.positions) / self.cluster.hosts.len();
        let each = (expected / SHARD_POSITIONS)
            .clamp(1, (SHARDS_PER_THREAD * self.most_threads).min(MAX_SHARDS));
        let share = expected / each + 2 * (expected / each).isqrt();
        let width = self.shards.iter().map(|shard| shard.values().width()).max().unwrap_or(1);
        let next: Vec<_> =
            (0..each).map(|_| Mutex::new(self.graph.shard(share, width, self.budget))).collect();

        let scan = self.exchange(blank, &next, progress)?;
        let unlock = |shard: Mutex<_>| shard.into_inner().expect("no thread panicked");
        self.shards = next.into_iter().map(unlock).collect();
        self.shards.iter_mut().try_for_each(|shard| shard.seal(self.budget))?;

        let next_positions = self.shards.iter().map(|shard| shard.states().len() as u64).sum();
        let sent_bytes = self.network.health.sent_bytes.load(Relaxed);
        let threads = rayon::current_num_threads();
        let status = Status::Merged { scan, next_positions, sent_bytes, threads };
        let (mut whole, mut report) = (blank.clone(), LayerReport::default());
        for status in self.round(Vec::new(), &status)?.1 {
            let Status::Merged { scan, next_positions, sent_bytes, threads } = status else {
                return Err(self.garbled());
            };
            whole.join(scan);
            self.most_threads = self.most_threads.max(threads);
            report.positions += next_positions;
            report.sent_bytes += sent_bytes;
        }
        self.earlier = std::mem::replace(&mut self.report, report).positions;
        Ok(whole)
    }

    fn close(&mut self) {
        self.network.close();
    }
}
