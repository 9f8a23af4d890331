//! Sequences with a product formula.
//!
//! Where a term is a small multiple of the one before, the table steps in decimal, so that there is
//! nothing to convert.

use num_bigint::BigUint;

use super::{Entry, Shape};
use crate::arith::word::Divisor;
use crate::arith::{Decimal, Product, Stepped};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::{distinct_chips, sprouts};
use crate::sequences::Term;
use crate::sequences::table::{Table, triangle_place};

/// Keeps the factors of every formula here within `u64`, and its exponents within `i64`.
const MAX_INDEX: u64 = 1 << 60;

pub(super) const ENTRIES: &[Entry] = &[
    Entry {
        oeis: Some("A006472"),
        name: "merge",
        description: "plays of merge:n and of distinct-chips:n, n!(n-1)!/2^(n-1)",
        offset: 1,
        shape: Shape::Line,
        fill: |table, context| {
            let ratio = |n: u64| (n > 1).then(|| ([n, n - 1], [2]));
            stepped(table, context, table.last, distinct_chips::formula, ratio)
        },
    },
    Entry {
        oeis: Some("A000272"),
        name: "sprouts",
        description: "plays of sprouts:n, and labelled trees, n^(n-2)",
        offset: 0,
        shape: Shape::Line,
        fill: |table, context| {
            let formula = |n: u64| sprouts::formula(n.max(1));
            stepped(table, context, table.last, formula, |_| None::<Ratio<0, 0>>)
        },
    },
    Entry {
        oeis: Some("A001764"),
        name: "noncrossing-trees",
        description: "end positions of sprouts:(n+1), C(3n,n)/(2n+1)",
        offset: 0,
        shape: Shape::Line,
        fill: |table, context| {
            let formula = |n| sprouts::times_noncrossing_trees(Product::one(), n);
            let ratio = |n: u64| (n > 0).then(|| ([3, 3 * n - 1, 3 * n - 2], [2 * n, 2 * n + 1]));
            stepped(table, context, table.last, formula, ratio)
        },
    },
    Entry {
        oeis: Some("A000108"),
        name: "catalan",
        description: "Catalan numbers: plays of fusion:0,2n",
        offset: 0,
        shape: Shape::Line,
        fill: |table, context| {
            let ratio = |n: u64| (n > 0).then(|| ([4 * n - 2], [n + 1]));
            stepped(table, context, table.last, |n| catalan_triangle(n, n), ratio)
        },
    },
    Entry {
        oeis: Some("A009766"),
        name: "catalan-triangle",
        description: "Catalan's triangle by rows: T(r,k) is the plays of fusion:(r-k),2k",
        offset: 0,
        shape: Shape::Triangle,
        fill: |table, context| {
            let formula = |index| {
                let (row, k) = triangle_place(index);
                catalan_triangle(row, k)
            };
            let ratio = |index| {
                let (row, k) = triangle_place(index);
                (k > 0).then_some(([row + k, row - k + 1], [k, row - k + 2]))
            };
            let row_end = row_start(table.last).saturating_add(triangle_place(table.last).0);
            stepped(table, context, row_end, formula, ratio)
        },
    },
    Entry {
        oeis: Some("A007318"),
        name: "pascal",
        description: "Pascal's triangle by rows: tailless vectors with sum r+1 and k+1 entries",
        offset: 0,
        shape: Shape::Triangle,
        fill: |table, context| {
            let formula = |index| {
                let (row, k) = triangle_place(index);
                Product::one().binomial(row, k)
            };
            let ratio = |index| {
                let (row, k) = triangle_place(index);
                (k > 0).then_some(([row - k + 1], [k]))
            };
            let middle = row_start(table.last).saturating_add(triangle_place(table.last).0 / 2);
            stepped(table, context, middle, formula, ratio)
        },
    },
    Entry {
        oeis: Some("A000225"),
        name: "tailless",
        description: "tailless vectors of n entries with sum at most n, 2^n - 1",
        offset: 0,
        shape: Shape::Line,
        fill: |table, context| {
            table.check_size(table.last as f64, context)?;
            let modulus = table.modulus;
            table.each(context, |n, _| match modulus {
                Some(modulus) => {
                    let power = Divisor::new(modulus).pow(2, n.into());
                    Ok(BigUint::from(power.checked_sub(1).unwrap_or(modulus - 1)))
                }
                None => Ok((BigUint::from(1u32) << n) - 1u32),
            })
        },
    },
];

fn catalan_triangle(row: u64, k: u64) -> Product {
    Product::one().binomial(row + k, k).power(row - k + 1, 1).power(row + 1, -1)
}

fn row_start(index: u64) -> u64 {
    index - triangle_place(index).1
}

/// The factors of a numerator and of a denominator.
type Ratio<const ABOVE: usize, const BELOW: usize> = ([u64; ABOVE], [u64; BELOW]);

/// Fills a table from `formula`. No term is larger than that at the index `largest`, and
/// `ratio` gives an index's term over the one before, where that is simple. A term that has no
/// ratio, and is followed by one that has, is 1.
fn stepped<const ABOVE: usize, const BELOW: usize>(
    table: &mut Table<'_>,
    context: &mut Context,
    largest: u64,
    formula: fn(u64) -> Product,
    ratio: fn(u64) -> Option<Ratio<ABOVE, BELOW>>,
) -> Result<()> {
    if table.last > MAX_INDEX {
        return Err(Error::too_large("the indices of this sequence go up to 2^60"));
    }
    table.check_size(formula(largest).bits(), context)?;
    if let Some(modulus) = table.modulus {
        return stepped_residues(table, context, modulus, formula, ratio);
    }
    let mut previous: Option<Decimal> = None;
    table.each(context, |index, context| {
        let term = match previous.take().and_then(|term| Some((term, ratio(index)?))) {
            Some((mut term, (above, below))) => {
                term.scale(&above, &below);
                term
            }
            None => formula(index).decimal(&context.budget().quiet())?,
        };
        Ok(Term::decimal(previous.insert(term).clone()))
    })
}

/// [`stepped`], in a few words a term.
fn stepped_residues<const ABOVE: usize, const BELOW: usize>(
    table: &mut Table<'_>,
    context: &mut Context,
    modulus: u64,
    formula: fn(u64) -> Product,
    ratio: fn(u64) -> Option<Ratio<ABOVE, BELOW>>,
) -> Result<()> {
    /// Stepping up to an index costs about as much as the formulas for this many terms there.
    const WORTH_STEPPING: u64 = 50;

    let first = table.first;
    let is_stepped = table.last - first >= WORTH_STEPPING;
    let mut term = Stepped::one(modulus);
    if is_stepped {
        // A residue hides how often the primes of the modulus divide the term, so start from 1.
        let restarts = ratio(row_start(first)).is_none();
        let steps = if restarts { first - row_start(first) } else { first };
        context.budget().check_steps(300.0 * steps as f64, "the table")?;
        for (done, (above, below)) in (0..first).rev().map_while(ratio).enumerate() {
            if done.is_multiple_of(1 << 12) {
                context.budget().report(done as u64, None)?;
            }
            term.scale(&above, &below);
        }
    }
    table.each(context, |index, context| match ratio(index).filter(|_| is_stepped) {
        Some((above, below)) => {
            term.scale(&above, &below);
            Ok(term.residue())
        }
        None => {
            term = Stepped::one(modulus);
            formula(index).modulo(modulus, &context.budget().quiet())
        }
    })
}
