//! Nothing is claimed for terms that have no formula.

use playcount::guess::{Guesser, Shape, guess};
use playcount::{BigInt, Context, ErrorKind};
use proptest::prelude::*;

use super::{binomial, catalan, factorial, fibonacci, guessed, oeis, power, terms};
use crate::support::seeded;

fn assert_nothing(name: &str, terms: &[BigInt]) {
    let found = guess(0, terms).unwrap();
    assert!(
        !found.is_found() && found.algebraic().is_none(),
        "{name}, {} terms: {found}",
        terms.len()
    );
    assert!(!found.ruled_out().is_empty());
}

/// Sequences with no formula, several of which imitate one for a long while.
fn patternless() -> Vec<(&'static str, Vec<BigInt>)> {
    let primes = (2..800u64).filter(|&n| (2..n).all(|d| n % d != 0)).map(BigInt::from);
    let wythoff = |n: u64| (n + (5 * n * n).isqrt()) / 2;
    let scattered = |n: u64| 2 + n.pow(7) % 101;
    vec![
        ("primes", primes.collect()),
        ("A002846", oeis("A002846").1),
        ("floor(n phi)", terms(1..131, wythoff)),
        ("the Fibonacci word", terms(1..131, |n| wythoff(n + 1) - wythoff(n))),
        ("the squares, marked", terms(0..130, |n| u64::from(n.isqrt().pow(2) == n))),
        ("zeros between", terms(0..130, |n| if n % 7 == 0 { scattered(n) } else { 0 })),
        ("ones between", terms(1..131, |n| if n % 6 == 0 { scattered(n) } else { 1 })),
        (
            "a good start",
            terms(0..60, |n| if n < 25 { fibonacci(n) } else { scattered(n).into() })[..].to_vec(),
        ),
    ]
}

fn check_patternless(lengths: impl Iterator<Item = usize> + Clone) {
    for (name, terms) in patternless() {
        let shortest = if name == "a good start" { 26 } else { 0 };
        for len in lengths.clone().filter(|len| (shortest..=terms.len()).contains(len)) {
            assert_nothing(name, &terms[..len]);
        }
    }
}

#[test]
fn nothing_is_claimed_for_patternless_terms() {
    check_patternless([12, 22, 27, 35, 40, 51].into_iter());
}

#[test]
fn the_partition_numbers_get_their_product_and_no_recurrence() {
    let mut partitions = terms(0..51, |n| u64::from(n == 0));
    for part in 1..51 {
        (part..51).for_each(|n| partitions[n] = &partitions[n] + &partitions[n - part]);
    }
    // Euler's pentagonal recurrence, cut short, fits the first 12, 22, 35 and 51 of them.
    for len in [12, 22, 27, 35, 40, 51] {
        let found = guess(0, &partitions[..len]).unwrap();
        assert!(found.recurrence().is_none() && found.algebraic().is_none(), "{found}");
        assert!(found.formulas.iter().map(|it| &it.shape).eq([&Shape::EulerProduct]));
    }
}

#[test]
#[ignore = "slow"]
fn nothing_is_claimed_for_any_number_of_patternless_terms() {
    check_patternless(7..=130);
}

fn check_changed(places: impl Iterator<Item = usize> + Clone) {
    let good: [fn(u64) -> BigInt; 9] = [
        catalan,
        fibonacci,
        factorial,
        |n| binomial(4 * n, 2 * n),
        |n| power(n, n),
        |n| power(2, n),
        |n| (n * n).into(),
        |n| (n % 3).into(),
        |_| BigInt::ZERO,
    ];
    for (case, term) in good.into_iter().enumerate() {
        assert!(guessed(0..40, term).is_found());
        for place in places.clone() {
            let mut changed = terms(0..40, term);
            changed[place] += 1;
            assert_nothing(&format!("sequence {case}, changed at {place}"), &changed);
        }
    }
}

#[test]
#[ignore = "slow"]
fn nothing_is_claimed_once_a_late_term_is_changed() {
    check_changed([20, 31, 39].into_iter());
}

#[test]
#[ignore = "slow"]
fn nothing_is_claimed_whichever_late_term_is_changed() {
    check_changed(20..40);
}

#[test]
fn a_change_that_the_search_cannot_see_is_caught_by_the_exact_check() {
    let first_prime = (1u64 << 48) - 59;
    for term in [catalan, fibonacci, |n| power(n, n), |n| power(n, 2)] {
        let mut changed = terms(0..30, term);
        changed[29] += first_prime;
        assert_nothing("changed by the prime", &changed);
    }
}

#[test]
fn few_terms_and_zeros_get_a_plain_answer() {
    let three = guessed(1..4, |n| n);
    assert_eq!(three.to_string(), "Too few terms: a conjecture needs at least 7, not 3.");
    assert!(!three.is_found() && three.ruled_out().is_empty());
    let zeros = guessed(0..10, |_| 0);
    assert_eq!(zeros.closed_form().unwrap().to_string(), "a(n) = 0 for n >= 0");
    assert_eq!(zeros.period().unwrap().shape, Shape::Period { length: 1 });
    assert_eq!(zeros.recurrence().unwrap().order(), 0);
}

#[test]
fn bad_arguments_are_refused() {
    let ones = terms(0..9, |_| 1);
    assert_eq!(guess(0, &[0; 0]).unwrap_err().kind(), ErrorKind::Invalid);
    for first in [i64::MIN, i64::MAX] {
        assert_eq!(guess(first, &ones).unwrap_err().kind(), ErrorKind::TooLarge);
    }
    let modulo_0 = Guesser::new().with_modulus(Some(0));
    assert_eq!(modulo_0.terms(0, &ones, &Context::new()).unwrap_err().kind(), ErrorKind::Invalid);
}

#[test]
fn far_indices_need_no_huge_constant() {
    for first in [-10i64.pow(15), 10i64.pow(15) - 20] {
        let found = guess(first, &terms(0..20, factorial)).unwrap();
        assert!(found.recurrence().is_some() && found.closed_form().is_none(), "{found}");
    }
    assert_eq!(guessed(11_000..11_020, |n| power(2, n - 11_000)).closed_form(), None);
}

#[test]
#[ignore = "slow"]
fn every_one_of_very_many_terms_is_checked() {
    let mut many = terms(0..100_000, |n| n * n + n % 2);
    let found = guess(0, &many).unwrap();
    assert_eq!(found.recurrence().map(|found| (found.order(), found.fit.to)), Some((2, 99_999)));
    assert_eq!(found.rational().unwrap().expression(), "2*x*(1+x^2)/((1-x)^3*(1+x))");
    many[70_000] += 1;
    assert!(!guess(0, &many).unwrap().is_found());
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    #[ignore = "slow"]
    fn nothing_is_claimed_for_random_terms(
        random in prop_oneof![
            prop::collection::vec(any::<i64>(), 7..60),
            prop::collection::vec(-9..10i64, 12..60),
            prop::collection::vec(0..2i64, 30..60),
        ],
    ) {
        assert_nothing("random", &random.into_iter().map(BigInt::from).collect::<Vec<_>>());
    }

    /// Short runs of tiny terms reach every degenerate case.
    #[test]
    fn a_recurrence_that_is_claimed_for_tiny_terms_holds(
        start in prop::collection::vec(-1..2i64, 0..4),
        cycle in prop::collection::vec(-1..2i64, 1..4),
        (len, first) in (1..30usize, -9..9i64),
    ) {
        let all: Vec<BigInt> = start.iter().chain(cycle.iter().cycle()).take(len).map(|&term| term.into()).collect();
        let found = guess(first, &all)?;
        prop_assert!(!found.to_string().is_empty() && (len < 18 || found.period().is_some()));
        for n in found.recurrence().map_or(0..0, |recurrence| recurrence.holds_from()..first + len as i64) {
            let rows = found.recurrence().unwrap().coefficients.iter().enumerate();
            let parts = rows.flat_map(|(i, row)| (0..).zip(row).map(move |(j, c)| (i, c * n.pow(j))));
            prop_assert_eq!(parts.map(|(i, c)| c * &all[(n - first) as usize - i]).sum::<BigInt>(), BigInt::ZERO);
        }
    }
}
