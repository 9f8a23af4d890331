//! Periods, polynomials, generating functions and closed forms.

use playcount::guess::{Guess, Guesser, Shape, guess};
use playcount::{BigInt, Context};
use proptest::prelude::*;

use super::{binomial, catalan, factorial, fibonacci, guessed, oeis, power, terms};
use crate::support::seeded;

#[test]
fn closed_forms_are_written_as_a_person_would() {
    type Case = (&'static str, u64, fn(u64) -> BigInt);
    let cases: &[Case] = &[
        ("n^(n-2)", 1, |n| power(n, n) / (n * n)),
        ("n!*(n-1)!/2^(n-1)", 1, |n| factorial(n) * factorial(n - 1) / power(2, n - 1)),
        ("binomial(2*n,n)/(n+1)", 0, catalan),
        ("binomial(2*n,n)/(n+1)", 100, catalan),
        ("binomial(2*n-2,n-1)/n", 1, |n| catalan(n - 1)),
        ("binomial(3*n,n)/(2*n+1)", 0, |n| binomial(3 * n, n) / (2 * n + 1)),
        ("binomial(4*n,2*n)", 0, |n| binomial(4 * n, 2 * n)),
        ("binomial(12*n,3*n)", 1, |n| binomial(12 * n, 3 * n)),
        ("binomial(14*n,7*n)", 0, |n| binomial(14 * n, 7 * n)),
        ("binomial(6*n+6,3*n)", 0, |n| binomial(6 * n + 6, 3 * n)),
        ("binomial(6*n,6)", 1, |n| binomial(6 * n, 6)),
        ("binomial(2*n,n-3)", 0, |n| binomial(2 * n, n + 3)),
        ("binomial(2*n,n)^2", 0, |n| binomial(2 * n, n).pow(2)),
        ("(3*n)!/n!^3", 0, |n| factorial(3 * n) / factorial(n).pow(3)),
        ("(2*n)!/(2^n*n!)", 0, |n| (0..n).map(|k| BigInt::from(2 * k + 1)).product()),
        ("(n+1)^(n-1)", 0, |n| power(n + 1, n) / (n + 1)),
        ("(2*n+1)^(n-1)*n!", 1, |n| power(2 * n + 1, n - 1) * factorial(n)),
        ("n^n*(n+1)^(n-1)", 1, |n| power(n, n) * power(n + 1, n - 1)),
        ("(-1)^(n+1)*2^n*(n^2+1)*(n+1)!", 0, |n| -power(-2, n) * (n * n + 1) * factorial(n + 1)),
        ("n*(n+1)*(2*n+1)/6", 0, |n| (0..=n).map(|k| k * k).sum::<u64>().into()),
        ("2^(2*n-1)", 1, |n| power(4, n) / 2),
        ("3*binomial(2*n-2,n-1)", 2, |n| binomial(2 * n - 2, n - 1) * 3),
        ("3*2^n", 0, |n| power(2, n) * 3),
        ("-3*2^n", 0, |n| power(2, n) * -3),
        ("2^(n-9000)", 9000, |n| power(2, n - 9000)),
        ("2^n", 11_000, |n| power(2, n)),
        ("n^n", 0, |n| power(n, n)),
        ("(n-1)^n", 2, |n| power(n - 1, n)),
        ("n*(n^2+1)", 1_000_000, |n| power(n, 3) + n),
        ("binomial(n,3)", 0, |n| binomial(n, 3)),
        ("n*(n-1)*(n-2)", 0, |n| binomial(n, 3) * 6),
        ("(3*n)!*(2*n)!/n!", 0, |n| factorial(3 * n) * factorial(2 * n) / factorial(n)),
        ("(2*n+7)!", 0, |n| factorial(2 * n + 7)),
    ];
    for &(expected, first, term) in cases {
        let found = guessed(first..first + 20, term);
        let form = found.closed_form().unwrap_or_else(|| panic!("{expected}: {found}"));
        assert_eq!(form.expression(), expected);
        assert_eq!((form.fit.from, form.fit.to), (first as i64, first as i64 + 19));
    }
}

#[test]
fn a_closed_form_may_divide_by_a_polynomial() {
    let all: BigInt = (0..20).map(|n| BigInt::from(n * n + n + 1)).product();
    let found = guessed(0..20, |n| &all * power(2, n) / (n * n + n + 1));
    assert_eq!(found.closed_form().unwrap().expression(), format!("{all}*2^n/(n^2+n+1)"));
}

#[test]
fn a_guess_reads_as_lines_for_the_oeis_and_gives_its_parts() {
    let found = guessed(2..14, |n| power(2, n) - 1);
    assert_eq!(
        found.to_string().lines().take(2).collect::<Vec<_>>(),
        [
            "Conjecture: G.f.: x^2*(3-2*x)/((1-x)*(1-2*x)). (Fits n = 2..13, with 8 spare equations.)",
            "Conjecture: a(n) = 3*a(n-1) - 2*a(n-2) for n >= 4. (Fits n = 2..13, with 8 spare equations.)"
        ]
    );
    assert_eq!((found.first_index(), found.modulus), (2, None));
    assert_eq!(found.to_string().matches("Conjecture").count(), 2);
    let (numerator, denominator) =
        (vec![3.into(), (-2).into()], [1, -3, 2].map(BigInt::from).into());
    assert_eq!(
        found.rational().unwrap().shape,
        Shape::Rational { shift: 2, numerator, denominator }
    );

    let equation = guessed(0..12, catalan).algebraic().cloned().unwrap();
    assert_eq!(equation.to_string(), "G.f. A(x) satisfies x*A(x)^2 - A(x) + 1 = 0");
    let monomials = [(0, 0, 1), (1, 0, -1), (2, 1, 1)].map(|(i, j, c)| (i, j, c.into())).into();
    assert_eq!(equation.shape, Shape::Algebraic { degree: 2, monomials });

    let factors = guessed(0..20, |n| factorial(n) * factorial(2 * n + 1)).recurrence().cloned();
    assert_eq!(factors.unwrap().to_string(), "a(n) = 2*n^2*(2*n+1)*a(n-1) for n >= 1");
}

#[test]
#[ignore = "slow"]
fn the_numbers_in_a_formula_have_up_to_30000_digits() {
    for (digits, is_sought) in [(30_000, true), (1_000_000, false)] {
        let found = guess(0, &vec![power(10, digits) - 1; 8]).unwrap();
        let with_it = [
            found.polynomial().is_some(),
            found.rational().is_some(),
            found.closed_form().is_some(),
        ];
        assert_eq!(with_it, [is_sought; 3]);
        assert_eq!(found.recurrence().unwrap().to_string(), "a(n) = a(n-1) for n >= 1");
    }
}

#[test]
fn a_conventional_first_term_is_left_outside_the_range() {
    let (first, trees) = oeis("A000272");
    let found = guess(first, &trees).unwrap();
    assert_eq!(found.closed_form().unwrap().to_string(), "a(n) = n^(n-2) for n >= 1");
    assert!(first == 0 && found.recurrence().is_none() && found.algebraic().is_none());
}

#[test]
fn a_period_comes_with_its_start() {
    let found = guessed(3..60, |n| if n < 10 { 100 + n } else { n % 7 });
    let period = found.period().unwrap();
    assert_eq!((&period.shape, period.fit.from), (&Shape::Period { length: 7 }, 10));
    assert_eq!(period.to_string(), "a(n) = a(n-7) for n >= 17");

    let modulo_10 = Guesser::new().with_modulus(Some(10));
    let found = modulo_10.terms(0, &terms(0..200, |n| -fibonacci(n)), &Context::new()).unwrap();
    assert_eq!(found.period().unwrap().to_string(), "a(n) == a(n-60) (mod 10) for n >= 60");
    assert_eq!((found.recurrence(), found.modulus), (None, Some(10)));
}

#[test]
fn a_polynomial_is_found_from_few_terms() {
    let regions = guessed(1..12, |n| binomial(n, 4) + binomial(n, 2) + 1);
    assert_eq!(regions.polynomial().unwrap().expression(), "(n^4-6*n^3+23*n^2-18*n+24)/24");
    let cubes: Vec<BigInt> = (-5..15i64).map(|n| (-n * n * n - n).into()).collect();
    assert_eq!(
        guess(-5, &cubes).unwrap().polynomial().unwrap().to_string(),
        "a(n) = -n^3-n for n >= -5"
    );
}

#[test]
fn generating_functions_keep_the_offset() {
    let rational = |found: Guess| found.rational().unwrap().expression().to_owned();
    assert_eq!(rational(guessed(0..10, fibonacci)), "x/(1-x-x^2)");
    assert_eq!(rational(guessed(2..22, |n| power(2, n) - 1)), "x^2*(3-2*x)/((1-x)*(1-2*x))");
    assert_eq!(rational(guessed(0..30, |n| binomial(5, n))), "(1+x)^5");

    let algebraic = |found: Guess| found.algebraic().unwrap().expression().to_owned();
    assert_eq!(algebraic(guessed(0..20, catalan)), "x*A^2 - A + 1");
    assert_eq!(algebraic(guessed(1..21, |n| catalan(n - 1))), "A^2 - A + x");
    assert_eq!(algebraic(guessed(0..20, |n| power(-1, n) * catalan(n))), "x*A^2 + A - 1");
    assert_eq!(algebraic(guessed(0..20, |n| binomial(3 * n, n) / (2 * n + 1))), "x*A^3 - A + 1");
    let motzkin = |n: u64| (0..=n / 2).map(|k| binomial(n, 2 * k) * catalan(k)).sum::<BigInt>();
    assert_eq!(algebraic(guessed(0..20, motzkin)), "x^2*A^2 - (1-x)*A + 1");
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn random_polynomials_are_recovered(
        lower in prop::collection::vec(-99..100i64, 0..7),
        top in 1..9i64,
        first in -30..30i64,
    ) {
        let coefficients: Vec<BigInt> = lower.into_iter().chain([top]).map(Into::into).collect();
        let value = |n| coefficients.iter().rev().fold(BigInt::ZERO, |sum, c| sum * n + c);
        let found = guess(first, &(first..first + 14).map(value).collect::<Vec<_>>())?;
        let expected = Shape::Polynomial { numerator: coefficients, denominator: 1.into() };
        prop_assert_eq!(found.polynomial().map(|found| &found.shape), Some(&expected));
    }

    #[test]
    fn the_binomials_of_mozes_theorem_are_recovered(m in 1..=5u64, k in 1..=3u64, a in 1..=3u64) {
        let a = a.min(k);
        let found = guessed(0..20, |n| binomial(2 * k * m * n, m * a * n));
        let expected = format!("binomial({}*n,{}*n)", 2 * k * m, m * a).replace(",1*", ",");
        prop_assert_eq!(found.closed_form().map(|form| form.expression()), Some(&expected[..]));
    }
}
