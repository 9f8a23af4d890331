//! Recurrences: the published table, random ones, and the record for FootSteps.

use playcount::guess::{Guesser, Recurrence, Shape, guess};
use playcount::{BigInt, Context, ErrorKind};
use proptest::prelude::*;

use super::{catalan, guessed, power, terms};
use crate::support::{rows, seeded};

fn value(polynomial: &[BigInt], n: i64) -> BigInt {
    polynomial.iter().rev().fold(BigInt::ZERO, |sum, c| sum * n + c)
}

/// The sum that the coefficients claim is zero at n, for terms from index 0.
fn residual(recurrence: &Recurrence, terms: &[BigInt], n: usize) -> BigInt {
    let rows = recurrence.coefficients.iter().enumerate();
    rows.map(|(i, polynomial)| value(polynomial, n as i64) * &terms[n - i]).sum()
}

fn check_table(lasts: std::ops::RangeInclusive<u64>) {
    let rows = rows("recurrences.tsv");
    let rows: Vec<_> = rows.iter().filter(|row| lasts.contains(&row[1].parse().unwrap())).collect();
    assert!(!rows.is_empty());
    for row in rows {
        let guesser = Guesser::new().with_last(row[1].parse::<u64>().ok());
        let found = guesser.source(0, &row[0].parse().unwrap(), &mut Context::new()).unwrap();
        let size =
            found.recurrence().map(|found| [found.order(), found.degree()].map(|n| n.to_string()));
        assert_eq!(size.as_ref().map(|size| &size[..]), Some(&row[2..]), "{}", row[0]);
    }
}

#[test]
fn the_published_table_is_met_to_four_heaps() {
    check_table(0..=100);
}

#[test]
#[ignore = "slow"]
fn the_published_table_is_met_for_five_and_six_heaps() {
    // `.ci/release` checks seven and eight.
    check_table(101..=300);
}

#[test]
fn a_recurrence_says_where_it_starts() {
    let mut late_start = terms(0..40, catalan);
    late_start[3] += 1;
    let recurrence = guess(0, &late_start).unwrap().recurrence().cloned().unwrap();
    assert_eq!(recurrence.to_string(), "(n+1)*a(n) = 2*(2*n-1)*a(n-1) for n >= 5");
    assert_eq!(recurrence.coefficients, [[1, 1], [2, -4]].map(|row| row.map(BigInt::from)));
}

#[test]
fn the_least_order_comes_before_the_least_degree() {
    let found = guessed(0..40, |n| n * n + 1);
    let shape = &found.rational().unwrap().shape;
    assert!(matches!(shape, Shape::Rational { denominator, .. } if denominator.len() == 4));
    assert_eq!(found.recurrence().map(|found| (found.order(), found.degree())), Some((1, 2)));
}

#[test]
fn running_on_stops_at_a_fraction() {
    let halves = guessed(0..12, |n| power(2, 13 - n));
    let further: Vec<_> = halves.recurrence().unwrap().further_terms().collect();
    assert_eq!(further[..2], [Ok(2.into()), Ok(1.into())]);
    assert_eq!(
        (further.len(), further[2].as_ref().unwrap_err().kind()),
        (3, ErrorKind::OutOfRange)
    );
}

const FOOTSTEPS: &str = include_str!("../../../docs/records/footsteps-formulas.md");

#[test]
fn the_footsteps_record_comes_from_its_first_terms_and_predicts_the_rest() {
    let table = include_str!("../../../docs/records/footsteps.txt");
    let counts: Vec<BigInt> =
        table.split_whitespace().skip(1).step_by(2).map(|term| term.parse().unwrap()).collect();
    let found = guess(0, &counts[..260]).unwrap();
    assert_eq!(found.formulas.len(), 2);
    assert!(found.formulas.iter().all(|formula| FOOTSTEPS.contains(&formula.to_string())));
    let further = found.recurrence().unwrap().further_terms().map(Result::unwrap);
    assert!(further.take(241).eq(counts[260..].iter().cloned()));
}

#[test]
#[ignore = "slow"]
fn the_footsteps_record_holds_to_2000_counters() {
    let guesser = Guesser::new().with_last(Some(2000));
    let found = guesser.source(0, &"footsteps".parse().unwrap(), &mut Context::new()).unwrap();
    assert!(FOOTSTEPS.ends_with(&format!("2000\n{found}\n```\n")), "{found}");
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn random_recurrences_are_recovered(
        (steps, start) in (1..=4usize, 1..=4usize).prop_flat_map(|(order, powers)| {
            let polynomial = prop::collection::vec(-50..50i64, powers);
            (prop::collection::vec(polynomial, order), prop::collection::vec(1..99i64, order))
        }),
        divisor in 0..3u32,
    ) {
        // Dividing term n by n!^divisor, and all by a common number, gives a(n) a coefficient too.
        let steps: Vec<Vec<BigInt>> = steps.iter().map(|p| p.iter().map(|&c| c.into()).collect()).collect();
        let (order, mut all) = (steps.len(), start.into_iter().map(BigInt::from).collect::<Vec<_>>());
        for n in order..120 {
            all.push(steps.iter().enumerate().map(|(i, p)| value(p, n as i64) * &all[n - 1 - i]).sum());
        }
        let mut scale = BigInt::from(1);
        for n in (0..120).rev() {
            all[n] *= &scale;
            scale *= n.pow(divisor);
        }
        let found = guess(0, &all[..100])?;
        let recurrence = found.recurrence().expect("100 terms settle up to 60 unknowns");
        let degree = steps[0].len() - 1 + order * divisor as usize;
        prop_assert!((recurrence.order(), recurrence.degree()) <= (order, degree));
        prop_assert!((recurrence.holds_from() as usize..120).all(|n| residual(recurrence, &all, n) == BigInt::ZERO));
        let further: Vec<_> = recurrence.further_terms().take(20).collect::<Result<_, _>>()?;
        prop_assert_eq!(&further[..], &all[100..]);
    }
}
