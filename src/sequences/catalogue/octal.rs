//! Sequences of take-and-break games.

use super::{Entry, Shape};
use crate::context::Context;
use crate::engines::sparse_space;
use crate::error::Result;
use crate::games::octal::Code;
use crate::sequences::table::Table;

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        oeis: Some("A002186"),
        name: "kayles-values",
        description: "the nim-value of kayles:n",
        offset: 0,
        shape: Shape::Line,
        fill: |table, context| heap_values("kayles", table, context),
    },
    Entry {
        oeis: Some("A002187"),
        name: "dawson-values",
        description: "the nim-value of dawson:n",
        offset: 0,
        shape: Shape::Line,
        fill: |table, context| heap_values("dawson", table, context),
    },
    Entry {
        oeis: Some("A046695"),
        name: "officers-values",
        description: "the nim-value of octal:0.6@n, the game Officers",
        offset: 0,
        shape: Shape::Line,
        fill: |table, context| heap_values("0.6", table, context),
    },
    Entry {
        oeis: Some("A071430"),
        name: "octal-16-values",
        description: "the nim-value of octal:0.16@n",
        offset: 1,
        shape: Shape::Line,
        fill: |table, context| heap_values("0.16", table, context),
    },
];

fn heap_values(code: &str, table: &mut Table<'_>, context: &mut Context) -> Result<()> {
    let (code, heaps): (Code, _) = (code.parse()?, table.first..=table.last);
    sparse_space::for_each(code.rule(), heaps, context, |heap, value| table.emit(heap, value))
}
