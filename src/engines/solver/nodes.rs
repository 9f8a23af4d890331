//! Where positions are held: in the slots of the table, and on each thread's stack. With
//! [`moves`](super::moves), this is all of the solver that is compiled for each game.

use std::any::Any;
use std::hash::Hash;
use std::num::NonZeroU64;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::index::{Index, hash_of};
use super::known::{Known, Scale};
use super::options::{Gain, Options};
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::path::block;
use crate::engines::sweep::prefetch;
use crate::error::Result;

/// A game, as the solver sees it.
pub(super) trait GameTree: Sync {
    type Node: Clone + Eq + Hash + Send + Sync + 'static;

    /// What is known of `node` without a look at its options.
    fn shortcut(&self, node: &Self::Node, context: &mut Context) -> Result<Known>;

    /// Lists the options of `node`, or stops as soon as it knows `node` without the rest.
    fn expand(&self, node: &Self::Node, sink: &mut Sink<'_, Self::Node>) -> Result<Option<Known>>;

    /// The game's own estimate of how good `node` is for the player to move.
    fn hint(&self, node: &Self::Node) -> Option<i32>;

    /// The number of moves, counted no further than `most`.
    fn count_moves(&self, node: &Self::Node, most: usize) -> usize;

    fn heap_bytes(node: &Self::Node) -> usize;
}

/// Takes the options of one position.
pub(super) struct Sink<'a, N> {
    nodes: &'a mut Vec<N>,
    options: &'a mut Options,
    index: &'a Index,
    context: &'a Context,
}

impl<'a, N: Hash> Sink<'a, N> {
    pub fn budget(&self) -> &'a Budget {
        self.context.budget()
    }

    /// Adds an option, or one of its components.
    #[inline]
    pub fn add_part(&mut self, node: N) -> Result<()> {
        let hash = hash_of(&node);
        self.index.prefetch(hash);
        self.nodes.push(node);
        self.options.add_part(hash, self.context.budget())
    }

    /// Makes one option of the parts added since the last.
    #[inline]
    pub fn end_option(&mut self) -> Result<()> {
        self.end_move(Gain::default())
    }

    /// [`Self::end_option`], in a game with a score.
    #[inline]
    pub fn end_move(&mut self, gain: Gain) -> Result<()> {
        self.options.end_option(gain, self.context.budget())
    }
}

/// One thread's view: its stack of positions, each known by its place, and the table's slots.
pub(super) trait Stack: Send {
    fn shortcut(&self, at: usize, context: &mut Context) -> Result<Known>;
    /// Pushes the parts of each option of the position `at`, as far as they are needed.
    fn expand(
        &mut self,
        at: usize,
        options: &mut Options,
        index: &Index,
        context: &Context,
    ) -> Result<Option<Known>>;
    fn hint(&self, at: usize) -> Option<i32>;
    fn count_moves(&self, at: usize, most: usize) -> usize;
    /// What the position takes, with what it owns.
    fn bytes(&self, at: usize) -> u64;
    fn are_equal(&self, at: usize, other: usize) -> bool;
    fn truncate(&mut self, len: usize);
    fn prefetch(&self, slot: usize);
    /// If `slot` holds the position `at`, adds `known` to its entry, and gives all that is known.
    fn merge(&self, slot: usize, at: usize, known: Known, scale: Scale) -> Option<Known>;
    /// Puts the position `at` in `slot`, and says how much more the table holds.
    fn replace(&self, slot: usize, at: usize, known: NonZeroU64) -> Load;
}

/// The entries of a table, and the bytes that they own outside it.
#[derive(Clone, Copy, Default)]
pub(super) struct Load {
    pub entries: i64,
    pub heap_bytes: i64,
}

impl std::ops::AddAssign for Load {
    #[inline]
    fn add_assign(&mut self, more: Self) {
        self.entries += more.entries;
        self.heap_bytes += more.heap_bytes;
    }
}

/// The slots of a table, whatever they hold.
pub(super) trait Slots: Any + Send + Sync {
    /// Grows in place to `slots`, with `index`. `false` if the allocator refuses.
    fn grow(&mut self, slots: usize, index: &mut Index) -> bool;
}

/// A position to solve, with its game.
pub(super) trait Root {
    fn hash(&self) -> u64;
    /// The bytes of a slot, and those that this position owns.
    fn bytes(&self) -> (u64, u64);
    fn new_slots(&self) -> Box<dyn Slots>;
    /// Drops the stacks that an unfinished search left.
    fn clear_stacks(&mut self);
    /// The stacks of `threads` threads, as the last round left them, over [its own](Self::new_slots)
    /// kind of `slots`.
    fn stacks<'a>(&'a mut self, threads: usize, slots: &'a dyn Slots) -> Vec<Box<dyn Stack + 'a>>;
}

type Entry<N> = Option<(N, NonZeroU64)>;

impl<N: Hash + Send + 'static> Slots for Vec<Mutex<Entry<N>>> {
    fn grow(&mut self, slots: usize, index: &mut Index) -> bool {
        let before = self.len();
        if self.try_reserve_exact(slots - before).is_err() || !index.extend(slots) {
            return false;
        }
        self.resize_with(slots, Mutex::default);
        for slot in (0..before).rev() {
            if let Ok(Some((node, _))) = self[slot].get_mut() {
                let new = index.relocate(slot, hash_of(node));
                self.swap(slot, new);
            }
        }
        true
    }
}

/// The alignment keeps it off the other threads' cache lines.
#[repr(align(128))]
struct Nodes<N> {
    stack: Vec<N>,
    /// The options of the position that is being expanded.
    fresh: Vec<N>,
}

pub(super) struct Start<'a, G: GameTree> {
    game: &'a G,
    node: &'a G::Node,
    threads: Vec<Nodes<G::Node>>,
}

impl<'a, G: GameTree> Start<'a, G> {
    pub fn new(game: &'a G, node: &'a G::Node) -> Self {
        Self { game, node, threads: Vec::new() }
    }
}

impl<G: GameTree> Root for Start<'_, G> {
    fn hash(&self) -> u64 {
        hash_of(self.node)
    }

    fn bytes(&self) -> (u64, u64) {
        (size_of::<Mutex<Entry<G::Node>>>() as u64, block(G::heap_bytes(self.node)))
    }

    fn new_slots(&self) -> Box<dyn Slots> {
        Box::<Vec<Mutex<Entry<G::Node>>>>::default()
    }

    fn clear_stacks(&mut self) {
        self.threads.clear();
    }

    fn stacks<'a>(&'a mut self, threads: usize, slots: &'a dyn Slots) -> Vec<Box<dyn Stack + 'a>> {
        let slots: &Vec<_> = (slots as &dyn Any).downcast_ref().expect("the slots are this game's");
        while self.threads.len() < threads {
            self.threads.push(Nodes { stack: vec![self.node.clone()], fresh: Vec::new() });
        }
        let mut stacks: Vec<Box<dyn Stack>> = Vec::new();
        for nodes in &mut self.threads {
            stacks.push(Box::new(View { game: self.game, slots, nodes }));
        }
        stacks
    }
}

struct View<'a, G: GameTree> {
    game: &'a G,
    slots: &'a [Mutex<Entry<G::Node>>],
    nodes: &'a mut Nodes<G::Node>,
}

impl<G: GameTree> View<'_, G> {
    /// A panic in a game's code reaches the caller anyway, so a poisoned lock is no news.
    #[inline]
    fn lock(&self, slot: usize) -> MutexGuard<'_, Entry<G::Node>> {
        self.slots[slot].lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<G: GameTree> Stack for View<'_, G> {
    fn shortcut(&self, at: usize, context: &mut Context) -> Result<Known> {
        self.game.shortcut(&self.nodes.stack[at], context)
    }

    fn expand(
        &mut self,
        at: usize,
        options: &mut Options,
        index: &Index,
        context: &Context,
    ) -> Result<Option<Known>> {
        let Nodes { stack, fresh } = self.nodes;
        let end = self.game.expand(&stack[at], &mut Sink { nodes: fresh, options, index, context });
        stack.append(fresh);
        end
    }

    fn hint(&self, at: usize) -> Option<i32> {
        self.game.hint(&self.nodes.stack[at])
    }

    fn count_moves(&self, at: usize, most: usize) -> usize {
        self.game.count_moves(&self.nodes.stack[at], most)
    }

    fn bytes(&self, at: usize) -> u64 {
        size_of::<G::Node>() as u64 + block(G::heap_bytes(&self.nodes.stack[at]))
    }

    fn are_equal(&self, at: usize, other: usize) -> bool {
        self.nodes.stack[at] == self.nodes.stack[other]
    }

    fn truncate(&mut self, len: usize) {
        self.nodes.stack.truncate(len);
    }

    fn prefetch(&self, slot: usize) {
        prefetch(self.slots, slot);
    }

    fn merge(&self, slot: usize, at: usize, known: Known, scale: Scale) -> Option<Known> {
        let mut entry = self.lock(slot);
        let (_, bits) = entry.as_mut().filter(|(held, _)| *held == self.nodes.stack[at])?;
        let mut all = Known::from_bits(bits.get());
        all.learn(known, scale);
        *bits = NonZeroU64::new(all.bits())?;
        Some(all)
    }

    fn replace(&self, slot: usize, at: usize, known: NonZeroU64) -> Load {
        let owned = |node| block(G::heap_bytes(node)) as i64;
        let node = &self.nodes.stack[at];
        let old = self.lock(slot).replace((node.clone(), known));
        let freed = old.as_ref().map_or(0, |(old, _)| owned(old));
        Load { entries: old.is_none().into(), heap_bytes: owned(node) - freed }
    }
}
