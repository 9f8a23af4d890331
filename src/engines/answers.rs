//! The map in which a search keeps its answers.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::path::block;
use crate::budget::{Budget, Lease};
use crate::context::Context;
use crate::error::Result;
use crate::position::Position;

/// A search mostly waits for memory. So the entries lie in the order found, which keeps a position's
/// children close together, and the hash table holds only their places (bench `search/piles:40`).
pub(crate) struct Answers<P, A> {
    entries: Vec<(P, A)>,
    places: HashTable<u32>,
    lease: Lease,
}

impl<P, A> Default for Answers<P, A> {
    fn default() -> Self {
        Self { entries: Vec::new(), places: HashTable::new(), lease: Lease::default() }
    }
}

impl<P: Position, A> Answers<P, A> {
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    #[inline]
    pub fn get(&self, position: &P) -> Option<&A> {
        let entry = |place: &u32| &self.entries[*place as usize];
        let place = self
            .places
            .find(FxBuildHasher.hash_one(position), |place| entry(place).0 == *position)?;
        Some(&entry(place).1)
    }

    /// Adds a position with an answer that owns `bytes`, and charges for both and for any growth.
    /// If that fails, the answers before it are still whole.
    #[inline]
    pub fn insert(&mut self, position: P, answer: A, bytes: u64, context: &Context) -> Result<()> {
        if self.entries.len() == self.places.capacity() {
            self.grow(context.budget())?;
        }
        let bytes = bytes.saturating_add(block(position.heap_bytes()));
        self.lease.grow(bytes, context.budget())?;
        index(&mut self.places, FxBuildHasher.hash_one(&position), self.entries.len());
        self.entries.push((position, answer));
        Ok(())
    }

    /// The position that was added after `earlier` others.
    pub fn position(&self, earlier: usize) -> Option<&P> {
        self.entries.get(earlier).map(|(position, _)| position)
    }

    /// Stops counting these answers against the memory limit, since they go to the caller.
    pub fn end_lease(&mut self) {
        self.lease = Lease::default();
    }

    #[cold]
    fn grow(&mut self, budget: &Budget) -> Result<()> {
        // A table keeps an eighth of its slots free, and a slot has a place and a tag.
        let bytes = |entries: usize| entries as u64 * (size_of::<(P, A)>() as u64 + 6);
        let (held, wanted) = (self.len(), (2 * self.len()).max(14));
        // The old entries may live on while they are moved.
        self.lease.grow(bytes(wanted), budget)?;
        let Some(places) =
            room_for(wanted).filter(|_| self.entries.try_reserve_exact(wanted - held).is_ok())
        else {
            self.lease.shrink(bytes(wanted));
            return Err(budget.exhausted());
        };
        self.places = places;
        self.lease.shrink(bytes(held));
        for (place, (position, _)) in self.entries.iter().enumerate() {
            index(&mut self.places, FxBuildHasher.hash_one(position), place);
        }
        Ok(())
    }
}

fn room_for(entries: usize) -> Option<HashTable<u32>> {
    let mut places = HashTable::new();
    u32::try_from(entries).ok()?;
    places.try_reserve(entries, never_rehashed).ok().map(|()| places)
}

#[inline]
fn index(places: &mut HashTable<u32>, hash: u64, place: usize) {
    places.insert_unique(hash, place as u32, never_rehashed);
}

fn never_rehashed(_: &u32) -> u64 {
    unreachable!("a full table is replaced before anything is added")
}
