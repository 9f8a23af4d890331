//! A recurrence from few terms is found where the withheld terms are real evidence, and only there.

use playcount::BigInt;
use playcount::guess::Shape;

use super::further::{plays, predicting, shape};
use super::{catalan, factorial, fibonacci, guessed, oeis, power};

#[test]
fn few_terms_give_a_recurrence_that_says_what_it_rests_on() {
    let apery = predicting(0, &oeis("A005259").1, 12);
    assert_eq!(shape(&apery), Some(Shape::FewTermRecurrence));
    assert!(apery.to_string().contains("withheld"), "{apery}");
    let heaps = plays(0..45, |n| format!("nim:{n},{n},{n},{n}"));
    for shown in [23, 35] {
        assert_eq!(shape(&predicting(0, &heaps, shown)), Some(Shape::FewTermRecurrence));
    }
}

#[test]
fn a_recurrence_from_few_terms_is_in_lowest_terms() {
    let apery = "n^3*a(n) = (2*n-1)*(17*n^2-17*n+5)*a(n-1) - (n-1)^3*a(n-2) for n >= 2";
    for shown in 11..=17 {
        assert_eq!(predicting(0, &oeis("A005259").1, shown).formulas[0].to_string(), apery);
    }
}

#[test]
#[ignore = "slow"]
fn a_recurrence_of_order_8_and_degree_11_comes_from_43_terms() {
    let all = include_str!("../../fixtures/A189281.txt").lines().filter(|it| !it.starts_with('#'));
    let all: Vec<BigInt> = all.map(|term| term.parse().unwrap()).collect();
    assert_eq!(shape(&predicting(0, &all, 43)), Some(Shape::FewTermRecurrence));
}

type Term = fn(u64) -> BigInt;

/// Small terms with no recurrence.
const NOISES: [fn(u64) -> u64; 5] = [
    |n| u64::from(n.count_ones() % 2),
    |n| u64::from((n & n >> 1).count_ones() % 2),
    |n| (5 * (n + 1) * (n + 1)).isqrt() - (5 * n * n).isqrt(),
    |n| u64::from((n + 1).trailing_zeros()),
    |n| (n + 3).pow(7) % 101 % 3,
];

/// A sequence with a recurrence, and what the noise that is added to it is multiplied by.
const NEAR_MISSES: [(Term, Term); 8] = [
    (|n| power(4, n), |_| 1.into()),
    (|n| power(10, n), |n| n.into()),
    (|n| power(7, n), |n| power(2, n)),
    (|n| power(4, n), |n| power(4, n)),
    (|n| fibonacci(4 * n), |_| 1.into()),
    (catalan, |_| 1.into()),
    (factorial, |_| 1.into()),
    (factorial, factorial),
];

fn assert_no_recurrence(((main, scale), noise): ((Term, Term), fn(u64) -> u64), shown: u64) {
    let found = guessed(0..shown, |n| main(n) + scale(n) * noise(n));
    assert_ne!(shape(&found), Some(Shape::FewTermRecurrence), "{found}");
}

#[test]
fn long_terms_are_no_evidence_where_a_short_recurrence_nearly_gives_them() {
    for case in NEAR_MISSES {
        assert_no_recurrence((case, NOISES[0]), 24);
    }
    // This noise has the period 4 as far as it is shown.
    assert_no_recurrence((NEAR_MISSES[1], NOISES[2]), 18);
}

#[test]
#[ignore = "slow"]
fn no_near_miss_gets_a_recurrence_from_any_few_terms() {
    for case in NEAR_MISSES.into_iter().flat_map(|case| NOISES.map(|noise| (case, noise))) {
        (12..=36).step_by(3).for_each(|shown| assert_no_recurrence(case, shown));
    }
}
