//! The transposition table, and the threads that search with it. They run in rounds: between two,
//! nothing else holds the table, so it can grow and be charged for.

use std::sync::atomic::Ordering::Relaxed;

use super::index::{Index, WAYS};
use super::known::{Goal, Known};
use super::nodes::{Load, Root, Slots, Stack};
use super::search::{AlphaBeta, Round, Signals};
use crate::budget::Lease;
use crate::context::Context;
use crate::error::{ErrorKind, Result};

/// The positions that a thread opens in the first round, and in the longest.
const FIRST_ROUND: u64 = 1 << 6;
const LONGEST_ROUND: u64 = 1 << 15;
/// A search stays on one thread until a round is this long.
const SHARED_ROUND: u64 = 1 << 9;

#[derive(Default)]
pub(crate) struct TranspositionTable {
    index: Index,
    slots: Option<Box<dyn Slots>>,
    load: Load,
    lease: Lease,
}

/// How much a search may use.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub table_bytes: u64,
    /// For each thread's stack, and again for the tables of the shortcuts that it tries.
    pub thread_bytes: u64,
    pub threads: usize,
    /// The length of a round from which all threads take part.
    pub shared_round: u64,
}

/// The alignment keeps it off the other threads' cache lines.
#[repr(align(128))]
struct Worker {
    search: AlphaBeta,
    /// For the game's shortcuts. The first worker uses the caller's.
    context: Context,
    result: Result<Option<Known>>,
}

impl TranspositionTable {
    pub fn is_empty(&self) -> bool {
        self.slots.is_none()
    }

    /// Searches `root` until `goal` is reached, with all that `context` has left.
    pub(super) fn solve(
        &mut self,
        root: &mut dyn Root,
        goal: Goal,
        context: &mut Context,
    ) -> Result<Known> {
        let free = context
            .budget()
            .memory()
            .saturating_sub(context.memory_used().saturating_sub(self.lease.bytes()));
        let mut solve_on = |threads| {
            let (table_bytes, thread_bytes) = (free / 4 * 3, free / 8 / threads as u64);
            let limits = Limits { table_bytes, thread_bytes, threads, shared_round: SHARED_ROUND };
            self.solve_within(limits, root, goal, context)
        };
        let threads = rayon::current_num_threads();
        match solve_on(threads) {
            // One thread has all the room for its stack.
            Err(error) if error.kind() == ErrorKind::MemoryLimit && threads > 1 => solve_on(1),
            known => known,
        }
    }

    pub(super) fn solve_within(
        &mut self,
        limits: Limits,
        root: &mut dyn Root,
        goal: Goal,
        context: &mut Context,
    ) -> Result<Known> {
        root.clear_stacks();
        let (hash, signals) = (root.hash(), Signals::new());
        let budget = context.budget().quiet().with_memory(limits.thread_bytes);
        let hire = || Worker {
            search: AlphaBeta::new(hash, goal.scale(), limits.thread_bytes),
            context: Context::with_budget(budget.clone()),
            result: Ok(None),
        };
        let (mut workers, mut quota) = (vec![hire()], FIRST_ROUND.min(limits.shared_round));
        loop {
            if quota >= limits.shared_round {
                workers.resize_with(limits.threads, hire);
            }
            self.make_room(quota * workers.len() as u64, limits.table_bytes, root, context)?;
            let slots = self.slots.as_deref().expect("room has been made");
            let mut stacks = root.stacks(workers.len(), slots);
            let work = |worker: &mut Worker, stack: &mut dyn Stack, own: Option<&mut Context>| {
                let _pause = PauseOnDrop(&signals);
                let context = own.unwrap_or(&mut worker.context);
                let round = &mut Round { stack, index: &self.index, signals: &signals, context };
                worker.result = worker.search.run(goal, quota, round);
            };
            signals.pause.store(false, Relaxed);
            let mut all = workers.iter_mut().zip(&mut stacks);
            let (first, own_stack) = all.next().expect("there is a first worker");
            if all.len() == 0 {
                context.with_scratch(|context| work(first, &mut **own_stack, Some(context)));
            } else {
                rayon::in_place_scope(|scope| {
                    all.for_each(|(helper, stack)| {
                        scope.spawn(|_| work(helper, &mut **stack, None))
                    });
                    context.with_scratch(|context| work(first, &mut **own_stack, Some(context)));
                });
            }
            drop(stacks);
            for worker in &mut workers {
                self.load += std::mem::take(&mut worker.search.added);
            }
            let opened = workers.iter().map(|worker| worker.search.opened).sum();
            for worker in &workers {
                if let Some(known) = worker.result.clone()? {
                    return Ok(known);
                }
            }
            context.budget().report(opened, None)?;
            quota = (quota + quota / 2 + 1).min(LONGEST_ROUND);
        }
    }

    /// Grows so that `more` entries fit, as far as `most_bytes` allows.
    fn make_room(
        &mut self,
        more: u64,
        most_bytes: u64,
        root: &dyn Root,
        context: &Context,
    ) -> Result<()> {
        let (slot_bytes, owned) = root.bytes();
        let slot_bytes = slot_bytes + Index::BYTES_PER_SLOT;
        let heap_bytes = |load: Load| load.heap_bytes.max(0) as u64;
        let owned = heap_bytes(self.load).checked_div(self.load.entries as u64).unwrap_or(owned);
        // Entries may come to own more than the first ones did, and the limit may have been lowered.
        if self.index.slots() as u64 * slot_bytes + heap_bytes(self.load) > most_bytes {
            *self = Self::default();
        }
        let most = most_bytes / (slot_bytes + owned + owned / 4);
        let (held, needed) = (self.index.slots() as u64, (self.load.entries as u64 + more) * 4 / 3);
        let slots = self.slots.get_or_insert_with(|| root.new_slots());
        // A step costs a pass over the table, so small ones are not worth it.
        let wanted = usize::try_from((2 * needed).min(most)).unwrap_or(usize::MAX) / WAYS * WAYS;
        if needed > held && wanted as u64 > held + held / 8 {
            self.index.forgets = false;
            slots.grow(wanted, &mut self.index);
        }
        self.index.forgets = self.load.entries as usize > self.index.slots() / 8 * 7;
        let bytes = self.index.slots() as u64 * slot_bytes + heap_bytes(self.load);
        if self.index.slots() == 0 || self.lease.resize(bytes, context.budget()).is_err() {
            *self = Self::default();
            return Err(context.budget().exhausted());
        }
        Ok(())
    }
}

/// Ends the round for all when one thread stops, also by a panic.
struct PauseOnDrop<'a>(&'a Signals);

impl Drop for PauseOnDrop<'_> {
    fn drop(&mut self) {
        self.0.pause.store(true, Relaxed);
    }
}
