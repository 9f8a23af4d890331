//! Each shape is found from just as many terms as the rules of evidence ask for, and no fewer.

use playcount::BigInt;
use playcount::guess::{Fit, Guess, guess};

use super::{binomial, catalan, factorial, fibonacci, guessed, power, terms};

type Shape = fn(&Guess) -> Option<Fit>;

const PERIOD: Shape = |found| Some(found.period()?.fit);
const POLYNOMIAL: Shape = |found| Some(found.polynomial()?.fit);
const RATIONAL: Shape = |found| Some(found.rational()?.fit);
const CLOSED_FORM: Shape = |found| Some(found.closed_form()?.fit);
const RECURRENCE: Shape = |found| Some(found.recurrence()?.fit);
const ALGEBRAIC: Shape = |found| Some(found.algebraic()?.fit);

/// A sequence; the fewest terms that show it; the first of them that it fits; its spare equations.
type Case = (fn(u64) -> BigInt, u64, i64, usize);

fn check_fewest(shape: Shape, cases: &[Case]) {
    for (case, &(term, fewest, first, spare)) in cases.iter().enumerate() {
        assert_eq!(shape(&guessed(0..fewest - 1, term)), None, "case {case}");
        let fit = shape(&guessed(0..fewest, term)).map(|fit| (fit.from, fit.spare));
        assert_eq!(fit, Some((first, spare)), "case {case}");
    }
}

#[test]
fn a_period_is_seen_three_times_and_a_polynomial_has_six_terms_to_spare() {
    check_fewest(
        PERIOD,
        &[
            (|_| 5.into(), 1 + 6, 0, 6),
            (|n| (n % 5).into(), 3 * 5, 0, 10),
            (|n| if n < 3 { 9 } else { n % 2 }.into(), 3 + 2 + 9, 3, 6 + 3),
        ],
    );
    check_fewest(
        POLYNOMIAL,
        &[
            (|n| power(n, 3) + 2, 4 + 6, 0, 6),
            (|n| power(n, 3) + u64::from(n < 2), 2 + 4 + 8, 2, 6 + 2),
        ],
    );
}

#[test]
fn a_rational_function_predicts_six_terms_that_are_not_zero() {
    check_fewest(
        RATIONAL,
        &[
            (|_| 0.into(), 1 + 6, 0, 6),
            (|n| fibonacci(n + 1), 4 + 6, 0, 6),
            (|n| power(2, n) + u64::from(n < 3), 8 + 6, 0, 6),
            (|n| power(2, n) * u64::from(n % 3 == 0), 6 + 16, 0, 16),
            // Zeros at the start help as far as the denominator reaches back, but by three at most.
            (fibonacci, 4 + 6, 0, 6),
            (|n| power(2, n) * u64::from(n >= 4), 4 + 2 + 6, 0, 6),
            (|n| binomial(n, 5), 2 + 12 + 6, 0, 6),
            (|n| (*[0, 0, 3, 4, 9].get(n as usize).unwrap_or(&0)).into(), 2 + 6 + 8, 0, 6 + 2),
        ],
    );
}

#[test]
fn a_closed_form_pays_for_each_choice() {
    check_fewest(
        CLOSED_FORM,
        &[
            (|n| power(n, 3) + 2, 4 + 6, 0, 6),
            (catalan, 4 + 6, 0, 6),
            (|n| factorial(n) + u64::from(n < 2), 2 + 4 + 8, 2, 6 + 2),
            (|n| power(n + 1, n), 2 + 2 + 6, 0, 6),
            (|n| power(n + 1, n) * power(n + 2, n), 2 + 4 + 6, 0, 6),
            (|n| binomial(9 * n, 2 * n), 2 + 2 + 6, 0, 6),
        ],
    );
}

/// It obeys (n − `open`)·a(n) = 2·(n − `zero`)·a(n−1), which leaves a(`open`) free.
fn restarting(n: u64, zero: u64, open: u64) -> BigInt {
    let product: BigInt = (zero..open).map(|root| BigInt::from(n) - root).product();
    product * power(2, n) * if n < zero { 7 } else { 1 }
}

#[test]
fn a_recurrence_pays_for_the_terms_before_one_that_it_leaves_open() {
    let apery = |n| (0..=n).map(|k| (binomial(n, k) * binomial(n + k, k)).pow(2)).sum();
    check_fewest(
        RECURRENCE,
        &[
            (catalan, 1 + 3 + 6, 0, 6),
            (apery, 2 + 11 + 6, 0, 6),
            (|n| catalan(n) + u64::from(n == 1), 2 + 1 + 3 + 8, 2, 6 + 2),
            (|n| binomial(2 * n, n + 4), 5 + 5 + 6, 0, 6),
            (|n| restarting(n, 3, 6), 4 + 3 + 11, 0, 6 + 5),
            (|n| restarting(n, 3, 6) + u64::from(n == 0), 1 + 4 + 3 + 11, 1, 6 + 4 + 1),
        ],
    );
    let order = |len| guessed(0..len, |n| restarting(n, 12, 20)).recurrence().map(|it| it.order());
    assert_eq!((order(41), order(42)), (None, Some(1)));
}

/// 1 + x²/√(1 − 4x). A change to one term shows in its equation only two powers later.
fn lagging(n: u64) -> BigInt {
    if n < 2 { (1 - n).into() } else { binomial(2 * n - 4, n - 2) }
}

#[test]
fn an_algebraic_equation_settles_every_term() {
    check_fewest(
        ALGEBRAIC,
        &[
            (|n| binomial(2 * n, n), 5 + 6, 0, 6),
            (|n| (0..=n / 2).map(|k| binomial(n, 2 * k) * catalan(k)).sum(), 1 + 8 + 6, 0, 6),
            (|n| binomial(3 * n, n) / (2 * n + 1), 7 + 6, 0, 6),
            (|n| n.checked_sub(3).map_or(0.into(), catalan), 3 + 5 + 6, 0, 6),
            (|n| catalan(n / 2) * (1 - n % 2), 9 + 12, 0, 12),
            (lagging, 14 + 2 + 6, 0, 6),
        ],
    );
    for place in [28, 29] {
        let mut changed = terms(0..30, lagging);
        changed[place] += 1;
        assert_eq!(guess(0, &changed).unwrap().algebraic(), None);
    }
}

fn scattered(n: u64) -> BigInt {
    (2 + (n + 3).pow(7) % 101).into()
}

/// Terms in which a(n) is a sum of `order` earlier ones, each times a polynomial.
fn recurrent(len: u64, order: u64, degree: u64) -> Vec<BigInt> {
    let mut all = terms(0..order, scattered);
    for n in order..len {
        let part =
            |back: u64| (power(n + back, degree) + scattered(back)) * &all[(n - back) as usize];
        all.push((1..=order).map(part).sum());
    }
    all
}

/// The series A = 1 + p(x)·A^`degree`, where p has the powers of x from 1 to `reach`.
pub fn algebraic(len: u64, degree: u64, reach: u64) -> Vec<BigInt> {
    let mut powers = vec![vec![BigInt::from(1)]; degree as usize];
    for n in 1..len as usize {
        let top = powers.last().unwrap();
        let next =
            (1..=n.min(reach as usize)).map(|back| &top[n - back] * scattered(back as u64)).sum();
        powers[0].push(next);
        for k in 1..powers.len() {
            let next = (0..=n).map(|back| &powers[k - 1][n - back] * &powers[0][back]).sum();
            powers[k].push(next);
        }
    }
    powers.swap_remove(0)
}

fn check_ruled_out(len: u64) {
    let lines = guessed(0..len, scattered).ruled_out();
    // For each size that is named: its line, the words before it, and a sequence of that size.
    type Plant = fn(u64, u64) -> Vec<BigInt>;
    let sizes: [(usize, &str, Shape, Plant); 8] = [
        (0, "up to ", PERIOD, |len, size| terms(0..len, |n| n % size)),
        (1, "up to ", POLYNOMIAL, |len, size| terms(0..len, |n| power(n, size))),
        (2, "over ", RATIONAL, |len, size| recurrent(len, size, 0)),
        (3, "up to ", CLOSED_FORM, |len, size| terms(0..len, |n| factorial(n).pow(size as u32))),
        (4, "up to ", RECURRENCE, |len, size| recurrent(len, 1, size)),
        (4, "to order ", RECURRENCE, |len, size| recurrent(len, size, 0)),
        (5, "up to ", ALGEBRAIC, |len, size| algebraic(len, 2, size)),
        (5, "to degree ", ALGEBRAIC, |len, size| algebraic(len, size, 1)),
    ];
    for (line, before, shape, plant) in sizes {
        let rest = lines[line].split_once(before).unwrap().1;
        let size: u64 = rest.split([' ', ',']).next().unwrap().parse().unwrap();
        let is_found = |size| shape(&guess(0, &plant(len, size)).unwrap()).is_some();
        assert!(is_found(size) && !is_found(size + 1), "{len} terms: {}", lines[line]);
    }
}

#[test]
fn what_is_ruled_out_is_just_what_would_have_been_found() {
    [14, 25].into_iter().for_each(check_ruled_out);
}

#[test]
#[ignore = "slow"]
fn what_is_ruled_out_is_right_for_any_number_of_terms() {
    (13..=38).for_each(check_ruled_out);
}

#[test]
fn few_terms_rule_out_few_shapes() {
    let lines = [7, 8, 10, 11].map(|len| guessed(0..len, scattered).ruled_out());
    assert_eq!(lines.each_ref().map(Vec::len), [2, 5, 5, 6]);
    assert_eq!(lines[1][2], "a rational generating function of degree up to 0 over 1");
    assert_eq!(lines[1][4], "a recurrence of order 1 and degree up to 0");
    assert!(lines[3][4].ends_with("degree up to 1, and so on to order 2 and degree 0"));
    assert!(lines[3][5].ends_with("and up to 1 in x"));
}
