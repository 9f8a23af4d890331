//! Identities of the Nim family.

use num_bigint::BigUint;

use super::routes::{by_rules, fast};
use super::{Checked, Identity, equal};
use crate::analysis::Search;
use crate::context::Context;
use crate::games::AnyPosition;
use crate::games::grundy::Grundy;
use crate::games::nim::Nim;
use crate::games::trivial::Trivial;
use crate::games::wythoff::Wythoff;
use crate::numbers::tailless::nu;
use crate::position::{Mode, Nimber, Player};

pub(super) const IDENTITIES: &[Identity] = &[
    Identity {
        name: "trivial-tribonacci",
        statement: "trivial:n has the tribonacci number A000073(n+2) of plays, and the nim-value n mod 4",
        proved: true,
        sizes: (0, 1000),
        check: |n, context| {
            let start = [0u32, 0, 1].map(BigUint::from);
            let [_, _, tribonacci] =
                (0..n).fold(start, |[a, b, c], _| [b.clone(), c.clone(), a + b + c]);
            let heap = by_rules(Trivial::new(n)?);
            equal("the plays", context.count(&heap)?, tribonacci)?;
            equal("the nim-value", context.nim_value(&heap)?, Nimber::new(n % 4))
        },
    },
    Identity {
        name: "nim-heap",
        statement: "a Nim heap of n is emptied in j moves in nu(n,j) ways",
        proved: true,
        sizes: (1, 100),
        check: |n, context| {
            let expected =
                (1..=n).map(|j| Ok((j.into(), nu(n, j)?))).collect::<crate::Result<_>>()?;
            equal("search", context.count_by_length(&by_rules(Nim::new([n])?))?, expected)
        },
    },
    Identity {
        name: "nim-sum",
        statement: "nim:a,b,n is worth the nim-sum of its heaps, and follows Bouton's rule in misere play, for a <= b <= n",
        proved: true,
        sizes: (0, 30),
        check: |n, context| {
            triples(0, n).try_for_each(|it| plays_as_nim(Nim::new(it)?.into(), it, context))
        },
    },
    Identity {
        name: "wythoff-pairs",
        statement: "wythoff:a,n with a <= n is lost just when a = floor((n-a) phi); misere play swaps 0,0 and 1,2 for 0,1 and 2,2",
        proved: true,
        sizes: (0, 150),
        check: |n, context| {
            (0..=n).try_for_each(|a| {
                let pair = by_rules(Wythoff::new(a, n)?);
                let lost = a == (n - a).midpoint((5 * (n - a) * (n - a)).isqrt());
                let swapped = [(0, 0), (1, 2), (0, 1), (2, 2)].contains(&(a, n));
                let normal = context.winner(&pair, Mode::Normal)?;
                equal(pair.position(), normal, Player::first_if(!lost))?;
                let misere = context.winner(&pair, Mode::Misere)?;
                equal(pair.position(), misere, Player::first_if(lost == swapped))
            })
        },
    },
    Identity {
        name: "grundy-small-heaps",
        statement: "Grundy heaps a <= b <= n <= 12 play as Nim heaps of their nim-values, in misere play too",
        proved: true,
        sizes: (1, 12),
        check: |n, context| {
            triples(1, n).try_for_each(|heaps| {
                let mut values = [0; 3];
                for (value, heap) in values.iter_mut().zip(heaps) {
                    *value = context.nim_value(&fast(Grundy::new([heap])?))?.get();
                }
                plays_as_nim(Grundy::new(heaps)?.into(), values, context)
            })
        },
    },
];

fn triples(least: u64, n: u64) -> impl Iterator<Item = [u64; 3]> {
    (least..=n).flat_map(move |b| (least..=b).map(move |a| [a, b, n]))
}

/// Bouton: misère play differs only when no heap is larger than 1.
#[inline]
fn plays_as_nim(position: AnyPosition, heaps: [u64; 3], context: &mut Context) -> Checked {
    let sum: Nimber = heaps.into_iter().map(Nimber::new).sum();
    let first_wins_misere = (sum == Nimber::ZERO) == heaps.iter().all(|&heap| heap <= 1);
    let played = Search::with_canonical(position);
    equal(played.position(), context.nim_value(&played)?, sum)?;
    let misere = context.winner(&played, Mode::Misere)?;
    equal(played.position(), misere, Player::first_if(first_wins_misere))
}
