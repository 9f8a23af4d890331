//! Identities of tailless vectors.

use std::collections::HashSet;

use num_rational::BigRational;

use super::{Identity, equal};
use crate::error::Result;
use crate::numbers::binomial;
use crate::numbers::tailless::{self, Vector, Vectors};

pub(super) const IDENTITIES: &[Identity] = &[
    Identity {
        name: "tailless-nu",
        statement: "tailless vectors with sum n and j non-zero entries number nu(n,j) = nu(n-1,j-1) + nu(n-1,j) = C(n-1,j-1)",
        proved: true,
        sizes: (1, 50),
        check: |n, _| {
            (1..=n).try_for_each(|j| {
                let recursion = tailless::nu_by_recursion(n, j)?;
                equal(format_args!("j = {j}"), recursion, binomial(n - 1, j - 1)?)
            })
        },
    },
    Identity {
        name: "tailless-total",
        statement: "with sum at most n, C(n,j) tailless vectors have j non-zero entries, so those of length l number Sum_{j <= l} C(n,j)",
        proved: true,
        sizes: (1, 14),
        check: |n, _| {
            let (vectors, mut so_far) = (all(n)?, 0usize);
            (1..=n).try_for_each(|j| {
                let having = vectors.iter().filter(|vector| entries(vector) == j).count();
                so_far += having;
                equal(format_args!("j = {j}"), having.into(), binomial(n, j)?)?;
                equal(format_args!("l = {j}"), so_far.into(), tailless::total(j, n)?)
            })
        },
    },
    Identity {
        name: "tailless-words",
        statement: "tailless vectors of length n with sum at most n correspond to the 2^n - 1 non-zero words of n bits",
        proved: true,
        sizes: (1, 14),
        check: |n, _| {
            let mut words = HashSet::new();
            for vector in all(n)? {
                let word = vector.to_word(n)?;
                equal("the way back", word.to_vector(n)?, vector)?;
                words.insert(word);
            }
            equal("counting", words.len(), (1 << n) - 1)
        },
    },
    Identity {
        name: "tailless-three",
        statement: "2^n - 1 - n - n(n-1)/2 of them have at least three non-zero entries, with the mean entries and mean sum of the formulas",
        proved: true,
        sizes: (3, 14),
        check: |n, _| {
            let mut vectors = all(n)?;
            vectors.retain(|vector| entries(vector) >= 3);
            let mean = |of: fn(&Vector) -> u64| {
                BigRational::new(vectors.iter().map(of).sum::<u64>().into(), vectors.len().into())
            };
            equal("counting", vectors.len() as u64, (1 << n) - 1 - n - n * (n - 1) / 2)?;
            equal("the formula", vectors.len().into(), tailless::n3(n)?)?;
            equal("the mean entries", mean(entries), tailless::mean_entries(n)?)?;
            equal("the mean sum", mean(Vector::sum), tailless::mean_sum(n)?)
        },
    },
];

fn all(n: u64) -> Result<Vec<Vector>> {
    Ok(Vectors::new(n, n).list()?.collect())
}

/// How many entries are not zero.
fn entries(vector: &Vector) -> u64 {
    vector.non_zero().len() as u64
}
