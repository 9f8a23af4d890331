//! Sequences that are simply the plays of one game.

use super::{Entry, Shape};
use crate::games::distinct_piles::DistinctPiles;
use crate::games::footsteps::FootSteps;
use crate::games::piles::layers;

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        oeis: Some("A002846"),
        name: "piles",
        description: "plays of piles:n",
        offset: 1,
        shape: Shape::Line,
        fill: |table, context| {
            let (last, modulus) = (table.last, table.modulus);
            layers::table(last, modulus, context.budget(), &mut |n, plays| table.emit(n, plays))
        },
    },
    Entry {
        oeis: Some("A327643"),
        name: "distinct-piles",
        description: "plays of distinct-piles:n",
        offset: 1,
        shape: Shape::Line,
        fill: |table, context| table.counts(context, |n| DistinctPiles::new([n])),
    },
    Entry {
        oeis: None,
        name: "footsteps",
        description: "plays of footsteps:n",
        offset: 0,
        shape: Shape::Line,
        fill: |table, context| table.counts(context, |n| FootSteps::new(n, n)),
    },
];
