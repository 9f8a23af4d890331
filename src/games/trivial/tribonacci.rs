//! Tribonacci numbers: T(n) is the number of plays from a heap of n.

use std::collections::BTreeMap;
use std::ops::Add;

use num_bigint::{BigInt, BigUint};

use crate::arith;
use crate::arith::tally::number_bytes;
use crate::budget::Budget;
use crate::context::Context;
use crate::error::Result;

/// How far a [`Window`] slides before it jumps instead. Ranking and tables move it by 3 at most.
const SLIDE: u64 = 64;

/// A bound on the bits of T(n): the terms grow by a factor below 2^0.8792.
pub(super) fn bits(heap: u64) -> f64 {
    0.8792 * heap as f64
}

/// T(heap − 2), T(heap − 1) and T(heap), for the heap that was last asked for.
struct Window {
    heap: u64,
    terms: [BigUint; 3],
}

impl Default for Window {
    fn default() -> Self {
        Self { heap: 0, terms: [0u32, 0, 1].map(BigUint::from) }
    }
}

pub(super) fn exact(heap: u64, context: &mut Context) -> Result<BigUint> {
    context.budget().check_result_bits(bits(heap), "the count")?;
    context.with_table(|window: &mut Window, context| {
        context.recharge(3 * number_bytes(bits(heap)) as u64)?;
        if window.heap.abs_diff(heap) > SLIDE {
            *window = jump(heap, context.budget())?;
        }
        for _ in window.heap..heap {
            let [oldest, middle, newest] = &mut window.terms;
            *oldest += &*middle;
            *oldest += &*newest;
            window.terms.rotate_left(1);
        }
        for _ in heap..window.heap {
            let [oldest, middle, newest] = &mut window.terms;
            *newest -= &*middle;
            *newest -= &*oldest;
            window.terms.rotate_right(1);
        }
        window.heap = heap;
        Ok(window.terms[2].clone())
    })
}

/// If x^n = a + bx + cx² modulo x³ − x² − x − 1, then T(n − 2 + k) = a T(k − 2) + b T(k − 1) + c T(k).
fn jump(heap: u64, budget: &Budget) -> Result<Window> {
    let mut power = [1u32, 0, 0].map(BigUint::from);
    let digits = u64::BITS - heap.leading_zeros();
    for digit in (0..digits).rev() {
        budget.report(heap >> digit >> 1, Some(heap))?;
        power = next_power::<BigUint>(&power, heap >> digit & 1 == 1, arith::mul);
    }
    let [a, b, c] = power;
    let middle = b + &c;
    let newest = a + &middle + &c;
    Ok(Window { heap, terms: [c, middle, newest] })
}

pub(super) fn modulo(heap: u64, modulus: u64) -> u64 {
    let modulus = u128::from(modulus);
    let mut power = [1u128, 0, 0];
    for digit in (0..u64::BITS - heap.leading_zeros()).rev() {
        power = next_power::<u128>(&power, heap >> digit & 1 == 1, |a, b| a * b % modulus);
        power = power.map(|coefficient| coefficient % modulus);
    }
    let [a, b, c] = power;
    ((a + b + 2 * c) % modulus) as u64
}

/// The square of a + bx + cx², times x if `odd`, modulo x³ − x² − x − 1.
fn next_power<T>([a, b, c]: &[T; 3], odd: bool, product: impl Fn(&T, &T) -> T) -> [T; 3]
where
    for<'a> &'a T: Add<Output = T>,
{
    let twice = |term: T| &term + &term;
    let times_x = |[a, b, c]: [T; 3], constant: Option<T>| {
        let (linear, square) = (&a + &c, &b + &c);
        [if let Some(constant) = constant { &c + &constant } else { c }, linear, square]
    };
    // Horner's rule, from the three highest of the square's five coefficients.
    let high = [&product(b, b) + &twice(product(a, c)), twice(product(b, c)), product(c, c)];
    let square = times_x(times_x(high, Some(twice(product(a, b)))), Some(product(a, a)));
    if odd { times_x(square, None) } else { square }
}

/// The plays of k moves number t(k, n − k), where t(k, j) is the coefficient of x^j in
/// (1 + x + x²)^k. Two neighbours in one row of t give the rest of it, and so the next row.
pub(super) fn by_length(heap: u64, budget: &Budget) -> Result<BTreeMap<u128, BigUint>> {
    budget.check_memory(heap as f64 * number_bytes(bits(heap)) / 1.5, "the count by length")?;
    // t(k, j − 1), from t(k, j) and t(k, j + 1).
    let before = |k: i128, j: i128, at: &BigInt, after: &BigInt| {
        (after * (j + 1) - at * (k - j)) / (2 * k - j + 1)
    };
    let (n, shortest) = (i128::from(heap), i128::from(heap.div_ceil(3)));
    let (mut at, mut after) = (BigInt::from(1), BigInt::ZERO);
    for j in (n - shortest + 1..=2 * shortest).rev() {
        (at, after) = (before(shortest, j, &at, &after), at);
    }
    let mut counts = BTreeMap::new();
    for k in shortest..=n {
        budget.report(k as u64, Some(heap))?;
        counts.insert(k as u128, at.magnitude().clone());
        let first = before(k, n - k, &at, &after);
        let second = before(k, n - k - 1, &first, &at);
        let third = before(k, n - k - 2, &second, &first);
        let shared = first + second;
        (at, after) = (third + &shared, at + shared);
    }
    Ok(counts)
}
