//! The guesser finds what is there, and claims nothing else.

mod computing;
mod evidence;
mod few_terms;
mod further;
mod growth;
mod recurrences;
mod refusals;
mod shapes;

use playcount::BigInt;
use playcount::guess::{Guess, guess};
use playcount::numbers;

use crate::support::published;

fn terms<T: Into<BigInt>>(indices: std::ops::Range<u64>, term: impl Fn(u64) -> T) -> Vec<BigInt> {
    indices.map(|n| term(n).into()).collect()
}

fn guessed<T: Into<BigInt>>(indices: std::ops::Range<u64>, term: impl Fn(u64) -> T) -> Guess {
    guess(indices.start as i64, &terms(indices, term)).unwrap()
}

/// The first index and the terms that the OEIS publishes.
fn oeis(id: &str) -> (i64, Vec<BigInt>) {
    let rows = published(id);
    (rows[0].0 as i64, rows.into_iter().map(|(_, term)| term.into()).collect())
}

fn factorial(n: u64) -> BigInt {
    numbers::factorial(n).unwrap().into()
}

fn binomial(n: u64, k: u64) -> BigInt {
    numbers::binomial(n, k).unwrap().into()
}

fn catalan(n: u64) -> BigInt {
    binomial(2 * n, n) / (n + 1)
}

fn power(base: impl Into<BigInt>, exponent: u64) -> BigInt {
    base.into().pow(exponent as u32)
}

fn fibonacci(n: u64) -> BigInt {
    (0..n).fold((BigInt::ZERO, BigInt::from(1)), |(a, b), _| (b.clone(), a + b)).0
}
