//! Identities of the games that split things: piles, chocolate and Sprouts.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use rustc_hash::FxHashSet;

use super::routes::{by_canonical, by_rules, counts, fast};
use super::{Checked, Identity, equal};
use crate::analysis::list;
use crate::context::Context;
use crate::error::Result;
use crate::games::chocolate::Chocolate;
use crate::games::distinct_chips::DistinctChips;
use crate::games::distinct_piles::DistinctPiles;
use crate::games::merge::{History, Merge};
use crate::games::sprouts::{
    Factorisation, LabelledTree, NoncrossingTree, ParkingFunction, Sprouts,
};
use crate::numbers::{binomial, factorial};
use crate::position::Lengths;
use crate::shortcuts::Shortcuts;

pub(super) const IDENTITIES: &[Identity] = &[
    Identity {
        name: "distinct-piles-recurrence",
        statement: "distinct-piles:n has a(n) = Sum_{j <= n/2} C(n-2,j-1) a(j) a(n-j) plays",
        proved: true,
        sizes: (2, 500),
        check: |n, context| {
            let a = counts(n, &|n| DistinctPiles::new([n]).map(fast), context)?;
            equal("the sum", split_sum(n, n / 2, &a, |_| Ok(1u32.into()))?, a(n))
        },
    },
    Identity {
        name: "distinct-chips-count",
        statement: "distinct-chips:n has a(n) = n!(n-1)!/2^(n-1) = (1/2) Sum_i C(n,i) C(n-2,i-1) a(i) a(n-i) plays",
        proved: true,
        sizes: (2, 300),
        check: |n, context| {
            let a = counts(n, &|n| DistinctChips::new([n]).map(fast), context)?;
            equal("the formula", (factorial(n)? * factorial(n - 1)?) >> (n - 1), a(n))?;
            equal("the sum", split_sum(n, n - 1, &a, |i| binomial(n, i))?, a(n) * 2u32)
        },
    },
    Identity {
        name: "merge-is-distinct-chips",
        statement: "the plays of merge:n, read backwards, are the plays of distinct-chips:n",
        proved: true,
        sizes: (1, 6),
        check: |n, context| {
            let chips = fast(DistinctChips::new([n])?);
            let mut ranks = FxHashSet::default();
            for play in list(&Merge::new(n)?) {
                let splits = History::from_merges(&play?)?.to_splits();
                let splits: Vec<_> = splits.into_iter().map(Into::into).collect();
                let fresh = ranks.insert(context.rank(&chips, &splits)?);
                equal("being one to one", fresh, true)?;
            }
            equal("counting", ranks.len().into(), context.count(&by_rules(chips))?)
        },
    },
    Identity {
        name: "chocolate-recurrence",
        statement: "chocolate:mxn has A(m,n) = Sum_i C(mn-2,in-1) A(i,n) A(m-i,n) + Sum_i C(mn-2,im-1) A(m,i) A(m,n-i) plays, for m <= n",
        proved: true,
        sizes: (2, 40),
        check: |n, context| {
            for_each_bar(1, n, context, |m, a| {
                let side = |length: u64, width: u64| -> Result<BigUint> {
                    let term = |i| {
                        Ok(binomial(m * n - 2, i * width - 1)? * a(i, width) * a(length - i, width))
                    };
                    (1..length).map(term).sum()
                };
                equal(format_args!("{m}x{n}"), side(m, n)? + side(n, m)?, a(m, n))
            })
        },
    },
    Identity {
        name: "chocolate-normalised",
        statement: "b(m,n) = A(m,n)/(mn-1)! is at most 1, and (mn-1) b(m,n) = Sum_i b(i,n) b(m-i,n) + Sum_i b(m,i) b(m,n-i), for m <= n",
        proved: true,
        sizes: (2, 14),
        check: |n, context| {
            for_each_bar(1, n, context, |m, a| {
                let b = |m, n| {
                    factorial(m * n - 1)
                        .map(|orders| BigRational::new(a(m, n).into(), orders.into()))
                };
                let side = |length, width| -> Result<BigRational> {
                    (1..length).map(|i| Ok(b(i, width)? * b(length - i, width)?)).sum()
                };
                equal(format_args!("b({m},{n}) <= 1"), a(m, n) <= factorial(m * n - 1)?, true)?;
                equal(
                    format_args!("{m}x{n}"),
                    side(m, n)? + side(n, m)?,
                    b(m, n)? * BigInt::from(m * n - 1),
                )
            })
        },
    },
    Identity {
        name: "chocolate-strip",
        statement: "chocolate:1xn has (n-1)! plays",
        proved: true,
        sizes: (1, 36),
        check: |n, context| {
            equal("search", context.count(&by_canonical(Chocolate::new(1, n)?))?, factorial(n - 1)?)
        },
    },
    Identity {
        name: "chocolate-2",
        statement: "2^(m+n-2) divides the plays of chocolate:mxn, for 1 < m <= n",
        proved: true,
        sizes: (2, 60),
        check: |n, context| {
            for_each_bar(2, n, context, |m, a| {
                equal(
                    format_args!("{m}x{n}"),
                    a(m, n) % (BigUint::from(1u32) << (m + n - 2)),
                    BigUint::ZERO,
                )
            })
        },
    },
    Identity {
        name: "chocolate-11",
        statement: "11 divides the plays of chocolate:2xn, for n >= 6",
        proved: true,
        sizes: (6, 1000),
        check: |n, context| divides_two_rows(11, n, context),
    },
    Identity {
        name: "chocolate-5",
        statement: "5 divides the plays of chocolate:2xn, for n >= 13",
        proved: true,
        sizes: (13, 1000),
        check: |n, context| divides_two_rows(5, n, context),
    },
    Identity {
        name: "sprouts-count",
        statement: "sprouts:n has x(n) = n^(n-2) = (n/2) Sum_i C(n-2,i-1) x(i) x(n-i) plays",
        proved: true,
        sizes: (2, 300),
        check: |n, context| {
            let x = counts(n, &|n| Sprouts::new(n).map(fast), context)?;
            equal("the formula", BigUint::from(n).pow(n as u32 - 2), x(n))?;
            equal("the sum", split_sum(n, n - 1, &x, |_| Ok(n.into()))?, x(n) * 2u32)
        },
    },
    Identity {
        name: "sprouts-ends",
        statement: "the plays of sprouts:n have n-1 moves, and end in the C(3n-3,n-1)/(2n-1) noncrossing trees",
        proved: true,
        sizes: (1, 8),
        check: |n, context| {
            let start = by_rules(Sprouts::new(n)?);
            equal("the lengths", context.lengths(&start)?, Lengths::fixed((n - 1).into()))?;
            let ends = context.end_positions(&start)?;
            let trees = (ends.iter().flat_map(|end| end.position().downcast_ref::<Sprouts>()))
                .filter(|end| NoncrossingTree::new(end.joined()).is_ok());
            equal("the trees among the ends", trees.count(), ends.len())?;
            equal("the ends", ends.len().into(), binomial(3 * n - 3, n - 1)? / (2 * n - 1))
        },
    },
    Identity {
        name: "sprouts-bijections",
        statement: "the plays of sprouts:n correspond to the n^(n-2) minimal factorisations of an n-cycle, parking functions and labelled trees",
        proved: true,
        sizes: (2, 7),
        check: |n, _| {
            let mut images = (FxHashSet::default(), FxHashSet::default(), FxHashSet::default());
            for play in list(&Sprouts::new(n)?) {
                let play = play?;
                images.0.extend(Factorisation::new(play.iter().map(|mv| mv.ends())));
                images.1.extend(ParkingFunction::new(play.iter().map(|mv| mv.ends().0)));
                images
                    .2
                    .extend(LabelledTree::new(LabelledTree::from_play(&play)?.edges().to_vec()));
            }
            equal(
                "counting",
                [images.0.len(), images.1.len(), images.2.len()],
                [n.pow(n as u32 - 2) as usize; 3],
            )
        },
    },
];

/// Σ weight(i) C(n−2, i−1) a(i) a(n−i), for i from 1 to `last`.
fn split_sum(
    n: u64,
    last: u64,
    a: impl Fn(u64) -> BigUint,
    weight: impl Fn(u64) -> Result<BigUint>,
) -> Result<BigUint> {
    (1..=last).map(|i| Ok(weight(i)? * binomial(n - 2, i - 1)? * a(i) * a(n - i))).sum()
}

/// Checks each bar of m by `n`, for m from `least` to `n`, given the plays of every bar inside.
#[inline]
fn for_each_bar(
    least: u64,
    n: u64,
    context: &mut Context,
    check: impl Fn(u64, &dyn Fn(u64, u64) -> BigUint) -> Checked,
) -> Checked {
    let cells = counts(
        n * n,
        &|cell| Chocolate::new((cell - 1) / n + 1, (cell - 1) % n + 1).map(fast),
        context,
    )?;
    (least..=n).try_for_each(|m| check(m, &|rows, columns| cells((rows - 1) * n + columns)))
}

/// A few sizes prove all later ones, by the induction in `docs/games.md`.
#[inline]
fn divides_two_rows(divisor: u64, n: u64, context: &mut Context) -> Checked {
    let bars = (1..=n).map(|n| Chocolate::new(2, n)).collect::<Result<Vec<_>>>()?;
    if let Some(last) = bars.last() {
        last.prepare(&bars, None, context)?;
    }
    equal("the remainder", context.count_mod(&fast(Chocolate::new(2, n)?), divisor)?, 0)
}
