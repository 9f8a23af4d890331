//! Identities of the games that split things: piles, chocolate and Sprouts.

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use rustc_hash::FxHashSet;

use super::routes::{by_rules, fast, terms};
use super::{Checked, Identity, equal};
use crate::analysis::{Search, list};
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
            let a = terms(n, &|n| DistinctPiles::new([n]).map(fast), None, context)?;
            equal("the sum", &split_sum(&a, n / 2, |_| Ok(1u32.into()))?, &a[a.len() - 1])
        },
    },
    Identity {
        name: "distinct-chips-count",
        statement: "distinct-chips:n has a(n) = n!(n-1)!/2^(n-1) = (1/2) Sum_i C(n,i) C(n-2,i-1) a(i) a(n-i) plays",
        proved: true,
        sizes: (2, 300),
        check: |n, context| {
            let a = terms(n, &|n| DistinctChips::new([n]).map(fast), None, context)?;
            let own = &a[a.len() - 1];
            equal("the formula", &((factorial(n)? * factorial(n - 1)?) >> (n - 1)), own)?;
            equal("the sum", split_sum(&a, n - 1, |i| binomial(n, i))?, own * 2u32)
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
                let sum = side(m, n)? + side(n, m)?;
                equal(format_args!("{m}x{n}"), sum, b(m, n)? * BigInt::from(m * n - 1))
            })
        },
    },
    Identity {
        name: "chocolate-strip",
        statement: "chocolate:1xn has (n-1)! plays",
        proved: true,
        sizes: (1, 36),
        check: |n, context| {
            let strip = Search::with_canonical(fast(Chocolate::new(1, n)?));
            equal("search", context.count(&strip)?, factorial(n - 1)?)
        },
    },
    Identity {
        name: "chocolate-2",
        statement: "2^(m+n-2) divides the plays of chocolate:mxn, for 1 < m <= n",
        proved: true,
        sizes: (2, 60),
        check: |n, context| {
            for_each_bar(2, n, context, |m, a| {
                let power = BigUint::from(1u32) << (m + n - 2);
                equal(format_args!("{m}x{n}"), a(m, n) % power, BigUint::ZERO)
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
            let x = terms(n, &|n| Sprouts::new(n).map(fast), None, context)?;
            let own = &x[x.len() - 1];
            equal("the formula", &BigUint::from(n).pow(n as u32 - 2), own)?;
            equal("the sum", split_sum(&x, n - 1, |_| Ok(n.into()))?, own * 2u32)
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
                let tree = LabelledTree::from_play(&play)?;
                images.2.extend(LabelledTree::new(tree.edges().to_vec()));
            }
            let sizes = [images.0.len(), images.1.len(), images.2.len()];
            equal("counting", sizes, [n.pow(n as u32 - 2) as usize; 3])
        },
    },
];

/// Σ weight(i) C(n−2, i−1) a(i) a(n−i), for i from 1 to `last`, where `a` holds a(1) to a(n).
fn split_sum(a: &[BigUint], last: u64, weight: impl Fn(u64) -> Result<BigUint>) -> Result<BigUint> {
    let (n, a) = (a.len() as u64, |i: u64| &a[i as usize - 1]);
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
    let bar = |cell: u64| Chocolate::new((cell - 1) / n + 1, (cell - 1) % n + 1).map(fast);
    let cells = terms(n * n, &bar, None, context)?;
    let plays = |rows: u64, columns: u64| cells[((rows - 1) * n + columns - 1) as usize].clone();
    (least..=n).try_for_each(|m| check(m, &plays))
}

/// A few sizes prove all later ones, by the induction in `docs/records/findings.md`.
#[inline]
fn divides_two_rows(divisor: u64, n: u64, context: &mut Context) -> Checked {
    let bars = (1..=n).map(|n| Chocolate::new(2, n)).collect::<Result<Vec<_>>>()?;
    if let Some(last) = bars.last() {
        last.prepare(&bars, None, context)?;
    }
    equal("the remainder", context.count_mod(&fast(Chocolate::new(2, n)?), divisor)?, 0)
}
