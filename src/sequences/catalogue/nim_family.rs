//! Sequences of the Nim family.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use super::{Entry, Shape};
use crate::context::Context;
use crate::engines::sparse_space::{self, Rule};
use crate::error::Result;
use crate::games::AnyPosition;
use crate::games::grundy::Grundy;
use crate::games::nim::Nim;
use crate::games::trivial::Trivial;
use crate::games::wythoff::{self, Wythoff};
use crate::position::{Mode, Player, Position};
use crate::sequences::table::{Table, triangle_place};
use crate::sequences::term::Term;
use crate::shortcuts::Shortcuts;

/// How far the losing heaps of Grundy's game are searched for, in normal and in misère play.
const LAST_HEAP: u64 = 1_000_000;
const LAST_MISERE_HEAP: u64 = 125;

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        oeis: Some("A000073"),
        name: "tribonacci",
        description: "tribonacci numbers: term n + 2 is the plays of trivial:n",
        offset: 0,
        shape: Shape::Line,
        fill: tribonacci,
    },
    Entry {
        oeis: Some("A003987"),
        name: "nim-sum",
        description: "the nim-value of nim:m,n, by antidiagonals",
        offset: 0,
        shape: Shape::Triangle,
        fill: |table, context| {
            table.each(context, |index, _| Ok(two_heaps(index)).map(|[a, b]| a ^ b))
        },
    },
    Entry {
        oeis: Some("A035002"),
        name: "rook-paths",
        description: "the plays of nim:m,n, by antidiagonals",
        offset: 1,
        shape: Shape::Triangle,
        fill: |table, context| table.counts(context, |index| Nim::new(two_heaps(index - 1))),
    },
    Entry {
        oeis: Some("A051708"),
        name: "rook-diagonal",
        description: "the plays of Nim on two heaps of n - 1",
        offset: 1,
        shape: Shape::Line,
        fill: |table, context| table.counts(context, |n| Nim::new([n - 1; 2])),
    },
    Entry {
        oeis: Some("A144045"),
        name: "rook-cube",
        description: "the plays of Nim on three heaps of n - 1",
        offset: 1,
        shape: Shape::Line,
        fill: |table, context| table.counts(context, |n| Nim::new([n - 1; 3])),
    },
    Entry {
        oeis: None,
        name: "marienbad",
        description: "the plays of marienbad:n",
        offset: 1,
        shape: Shape::Line,
        fill: |table, context| table.counts(context, Nim::marienbad),
    },
    Entry {
        oeis: Some("A000201"),
        name: "lower-wythoff",
        description: "the smaller heap of the n-th losing pair of Wythoff's game",
        offset: 1,
        shape: Shape::Line,
        fill: |table, context| table.each(context, |n, _| Ok(losing_heap(n, 0))),
    },
    Entry {
        oeis: Some("A001950"),
        name: "upper-wythoff",
        description: "the larger heap of the n-th losing pair of Wythoff's game",
        offset: 1,
        shape: Shape::Line,
        fill: |table, context| table.each(context, |n, _| Ok(losing_heap(n, n))),
    },
    Entry {
        oeis: Some("A004481"),
        name: "wythoff-values",
        description: "the nim-value of wythoff:m,n, by antidiagonals",
        offset: 0,
        shape: Shape::Triangle,
        fill: wythoff_values,
    },
    Entry {
        oeis: Some("A132439"),
        name: "queen-paths",
        description: "the plays of wythoff:m,n, by antidiagonals",
        offset: 1,
        shape: Shape::Triangle,
        fill: |table, context| {
            table.counts(context, |index| {
                let [a, b] = two_heaps(index - 1);
                Wythoff::new(a, b)
            })
        },
    },
    Entry {
        oeis: Some("A132595"),
        name: "queen-diagonal",
        description: "the plays of Wythoff's game on two heaps of n - 1",
        offset: 1,
        shape: Shape::Line,
        fill: |table, context| table.counts(context, |n| Wythoff::new(n - 1, n - 1)),
    },
    Entry {
        oeis: None,
        name: "grundy",
        description: "the plays of grundy:n",
        offset: 1,
        shape: Shape::Line,
        fill: |table, context| table.counts(context, |n| Grundy::new([n])),
    },
    Entry {
        oeis: Some("A002188"),
        name: "grundy-values",
        description: "the nim-value of grundy:n",
        offset: 0,
        shape: Shape::Line,
        fill: |table, context| {
            let (rule, heaps) = (Rule::unequal_splits(), table.indices());
            sparse_space::for_each(&rule, heaps, context, |heap, value| table.emit(heap, value))
        },
    },
    Entry {
        oeis: Some("A036685"),
        name: "grundy-losing",
        description: "the single heaps that lose Grundy's game",
        offset: 1,
        shape: Shape::HeapsUpTo(LAST_HEAP),
        fill: grundy_losing,
    },
    Entry {
        oeis: Some("A036686"),
        name: "grundy-misere-losing",
        description: "the single heaps that lose Grundy's game in misère play",
        offset: 0,
        shape: Shape::HeapsUpTo(LAST_MISERE_HEAP),
        fill: grundy_misere_losing,
    },
];

/// Entry `index`, from 0, of a square array that is read by antidiagonals.
fn two_heaps(index: u64) -> [u64; 2] {
    let (sum, place) = triangle_place(index);
    [place, sum - place]
}

/// ⌊nφ⌋ + `more`.
fn losing_heap(n: u64, more: u64) -> Term {
    let heap = wythoff::pairs::times_phi(n.into()) + u128::from(more);
    u64::try_from(heap).map_or_else(|_| BigUint::from(heap).into(), Term::from)
}

fn tribonacci(table: &mut Table<'_>, context: &mut Context) -> Result<()> {
    let Some(largest) = table.last.checked_sub(2) else {
        return table.each(context, |_, _| Ok(0));
    };
    // The two zeros wait for the first count, so that a refusal comes before any term.
    let mut zeros = table.first..2;
    let heaps = table.first.saturating_sub(2)..=largest;
    let position = |heap| Trivial::new(heap).map(AnyPosition::from);
    context.count_each(heaps, position, table.modulus, |heap, plays| {
        zeros.try_for_each(|index| table.emit(index, 0))?;
        table.emit(heap + 2, plays)
    })
}

fn wythoff_values(table: &mut Table<'_>, context: &mut Context) -> Result<()> {
    // One table covers every pair of heaps up to the last antidiagonal.
    let (sum, _) = triangle_place(table.last);
    wythoff::values::value(sum, sum / 2, context)?;
    table.each(context, |index, context| {
        let [a, b] = two_heaps(index);
        wythoff::values::value(a, b, context)
    })
}

fn grundy_losing(table: &mut Table<'_>, context: &mut Context) -> Result<()> {
    let mut index = 0;
    sparse_space::for_each(&Rule::unequal_splits(), 0..=LAST_HEAP, context, |heap, value| {
        index += u64::from(value == 0);
        if value == 0 { table.emit(index, heap) } else { ControlFlow::Continue(()) }
    })
}

fn grundy_misere_losing(table: &mut Table<'_>, context: &mut Context) -> Result<()> {
    let mut index = 0;
    for heap in 1..=LAST_MISERE_HEAP {
        if Grundy::new([heap])?.shortcuts().winner(Mode::Misere, context)? == Some(Player::Second) {
            if table.emit(index, heap).is_break() {
                break;
            }
            index += 1;
        }
    }
    Ok(())
}
