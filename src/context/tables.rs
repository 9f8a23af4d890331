//! The map in which a context keeps its tables, which may be of any type.

use std::any::{Any, TypeId};
use std::marker::PhantomData;

use rustc_hash::FxHashMap;

/// Who fills a table. Together with the table's type, it names the table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Owner {
    /// A game, or any other caller of `Context::with_table`.
    Game,
    /// An engine. The number tells apart its tables of one type, such as those for two moduli.
    Engine(u64),
}

/// A name is hashed once, to find its slot. A search moves its table out of the slot and back at
/// every position, so after that it goes by the slot's index.
#[derive(Default)]
pub(super) struct Tables {
    indices: FxHashMap<(TypeId, Owner), usize>,
    /// A slot is empty before its table is first used, and while that table is taken out.
    slots: Vec<Option<Box<dyn Any + Send + Sync>>>,
}

/// The index of the slot for one table of type `T`.
pub(crate) struct TableKey<T>(usize, PhantomData<fn(T)>);

impl<T> Clone for TableKey<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for TableKey<T> {}

impl Tables {
    pub fn key<T: 'static>(&mut self, owner: Owner) -> TableKey<T> {
        TableKey(self.index((TypeId::of::<T>(), owner)), PhantomData)
    }

    fn index(&mut self, name: (TypeId, Owner)) -> usize {
        *self.indices.entry(name).or_insert_with(|| {
            self.slots.push(None);
            self.slots.len() - 1
        })
    }

    pub fn peek<T: 'static>(&self, key: TableKey<T>) -> Option<&T> {
        self.slots[key.0].as_ref()?.downcast_ref()
    }

    #[inline]
    pub fn take<T: 'static>(&mut self, key: TableKey<T>) -> Option<Box<T>> {
        self.slots[key.0].take()?.downcast().ok()
    }

    #[inline]
    pub fn put<T: Send + Sync + 'static>(&mut self, key: TableKey<T>, table: Box<T>) {
        self.slots[key.0] = Some(table);
    }

    /// Drops every engine's tables. Their keys stay valid.
    pub fn drop_those_of_engines(&mut self) {
        for (&(_, owner), &index) in &self.indices {
            if owner != Owner::Game {
                self.slots[index] = None;
            }
        }
    }
}
