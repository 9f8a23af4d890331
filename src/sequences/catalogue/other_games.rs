//! Sequences that are simply the plays of one game.

use crate::games::distinct_piles::DistinctPiles;
use crate::games::footsteps::FootSteps;
use crate::games::piles::layers;
use crate::sequences::Sequence;

pub(super) const ENTRIES: &[Sequence] = &[
    Sequence {
        oeis: Some("A002846"),
        name: "piles",
        description: "plays of piles:n",
        offset: 1,
        searched: None,
        fill: |table, context| {
            let (last, modulus) = (table.last, table.modulus);
            layers::table(last, modulus, context.budget(), &mut |n, plays| table.emit(n, plays))
        },
    },
    Sequence {
        oeis: Some("A327643"),
        name: "distinct-piles",
        description: "plays of distinct-piles:n",
        offset: 1,
        searched: None,
        fill: |table, context| table.counts(context, |n| DistinctPiles::new([n])),
    },
    Sequence {
        oeis: None,
        name: "footsteps",
        description: "plays of footsteps:n",
        offset: 0,
        searched: None,
        fill: |table, context| table.counts(context, |n| FootSteps::new(n, n)),
    },
];
