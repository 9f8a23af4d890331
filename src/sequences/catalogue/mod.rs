//! The entries, a file for each family of games. Adding a sequence is adding one entry.

mod chocolate;
mod closed_forms;
mod nim_family;
mod octal;
mod other_games;

use super::table::Table;
use crate::context::Context;
use crate::error::Result;

#[derive(Debug)]
pub(super) struct Entry {
    pub oeis: Option<&'static str>,
    pub name: &'static str,
    pub description: &'static str,
    /// The index of the first term.
    pub offset: u64,
    pub shape: Shape,
    /// Computes the table's terms in one pass, after refusing one that is too large.
    pub fill: fn(&mut Table<'_>, &mut Context) -> Result<()>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Shape {
    /// One term for each index.
    Line,
    /// A triangle read by rows, or a square array read by antidiagonals.
    Triangle,
    /// The heaps with some property, in order, of which only those up to this one are searched.
    HeapsUpTo(u64),
}

pub(super) fn entries() -> impl Iterator<Item = &'static Entry> {
    let families = [
        other_games::ENTRIES,
        chocolate::ENTRIES,
        closed_forms::ENTRIES,
        nim_family::ENTRIES,
        octal::ENTRIES,
    ];
    families.into_iter().flatten()
}
