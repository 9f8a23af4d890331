//! Finds a position's place in a shard from its hash.
//!
//! Unlike a library's table, it shows where it will look, so that a merge can wait for the memory
//! of many lookups at once.

use std::fmt::Debug;
use std::hash::{BuildHasher, Hash};

use rustc_hash::FxBuildHasher;

use super::prefetch::prefetch;

/// A type that the hash tables of a layer can be keyed by: a position, or a smaller state that
/// stands for one.
pub(crate) trait LayerKey: Clone + Eq + Hash + Debug + Send + Sync + 'static {}

impl<S: Clone + Eq + Hash + Debug + Send + Sync + 'static> LayerKey for S {}

/// The high half picks a position's shard, and the low half its slot there.
#[inline]
pub(crate) fn hash_of(position: &impl Hash) -> u64 {
    let product = u128::from(FxBuildHasher.hash_one(position)) * 0x9e37_79b9_7f4a_7c15;
    (product as u64 ^ (product >> 64) as u64).wrapping_mul(0xd6e8_feb8_6659_fd93)
}

/// The shard, among `shards`, of the position with this [hash](hash_of).
#[inline]
pub(crate) fn shard_of(hash: u64, shards: usize) -> usize {
    (((hash >> 32) * shards as u64) >> 32) as usize
}

/// Slots that are looked at together.
const BUCKET: usize = 4;

/// Open addressing. A slot is 0, or a place plus one, under as many bits of the hash as fit.
#[derive(Default)]
pub(super) struct Index {
    buckets: Vec<[u32; BUCKET]>,
    place_bits: u32,
}

impl Index {
    pub const MAX_SLOTS: usize = 1 << 30;

    pub fn new(slots: usize) -> Self {
        let buckets = vec![[0; BUCKET]; slots.div_ceil(BUCKET)];
        Self { place_bits: (BUCKET * buckets.len()).next_power_of_two().ilog2(), buckets }
    }

    pub fn slots(&self) -> usize {
        BUCKET * self.buckets.len()
    }

    #[inline(always)]
    fn home(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.buckets.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u32) {
        prefetch(&self.buckets, self.home(hash));
    }

    /// Nearly always the place under `hash`, if there is one. It takes no branch to mispredict.
    #[inline(always)]
    pub fn guess(&self, hash: u32) -> u32 {
        let tag = hash << self.place_bits;
        let [a, b, c, d] = self.buckets[self.home(hash)];
        let place = |slot: u32| (slot ^ tag).wrapping_sub(1);
        place(a).min(place(b)).min(place(c).min(place(d)))
    }

    /// The first place under `hash` that `accept` takes, or else the free slot for a new one.
    #[inline]
    pub fn find(&self, hash: u32, mut accept: impl FnMut(usize) -> bool) -> Result<usize, usize> {
        let (tag, mut at) = (hash << self.place_bits, BUCKET * self.home(hash));
        let slots = self.buckets.as_flattened();
        while slots[at] != 0 {
            let place = slots[at] ^ tag;
            if place >> self.place_bits == 0 && accept(place as usize - 1) {
                return Ok(place as usize - 1);
            }
            at = if at + 1 == slots.len() { 0 } else { at + 1 };
        }
        Err(at)
    }

    /// Fills a free slot. `place` is below the number of slots, less one.
    #[inline]
    pub fn fill(&mut self, slot: usize, hash: u32, place: usize) {
        self.buckets.as_flattened_mut()[slot] = hash << self.place_bits | (place as u32 + 1);
    }
}
