//! The identities hold, and a check says when it could not be made.

mod residues;

use playcount::games::chocolate;
use playcount::identities::{self, Identity, Verdict, equal};
use playcount::numbers::{binomial, factorial};
use playcount::{BigUint, Budget, Context, Error, ErrorKind};

fn check_all(to: u64) {
    for identity in identities::all() {
        let verdict = identity.check(to).unwrap();
        assert!(verdict.holds(), "{}: {verdict}", identity.name());
    }
}

#[test]
fn every_identity_holds_at_small_sizes() {
    check_all(13);
}

/// From twice the first size less one, each product in the recurrence has a factor already covered.
#[test]
fn the_divisibility_facts_have_their_base_cases() {
    let mut b = vec![BigUint::ZERO];
    for n in 1..=24u64 {
        let product = |i: u64| {
            binomial(2 * n - 2, 2 * i - 1).unwrap() * &b[i as usize] * &b[(n - i) as usize]
        };
        b.push(factorial(2 * n - 2).unwrap() + (1..n).map(product).sum::<BigUint>());
        assert_eq!(chocolate::plays(2, n).unwrap(), b[n as usize]);
    }
    for (name, prime, first) in [("chocolate-11", 11u32, 6), ("chocolate-5", 5, 13)] {
        let divides = |n: usize| &b[n] % prime == BigUint::ZERO;
        assert!((first..=2 * first - 2).all(divides) && !divides(first - 1), "{name}");
        assert!(identities::find(name).unwrap().is_proved());
    }
}

#[test]
#[ignore = "slow"]
fn the_divisibility_facts_hold_to_500() {
    for name in ["chocolate-11", "chocolate-5"] {
        let identity = identities::find(name).unwrap();
        assert!(matches!(identity.check(500), Ok(Verdict::Holds { to: 500, .. })));
    }
}

#[test]
fn a_check_past_the_budget_is_not_checked() {
    let mut context = Context::with_budget(Budget::new().with_memory(10_000));
    let verdict = identities::find("sprouts-ends").unwrap().check_in(8, &mut context).unwrap();
    assert!(
        verdict.to_string().starts_with("not checked: the work stopped at the memory limit"),
        "{verdict}"
    );
}

#[test]
fn a_false_identity_of_ones_own_gets_its_least_counterexample() {
    let lucky = 41;
    let all_prime = Identity::new("euler", "n^2 + n + 41 is prime", 0..=100, |n, _| {
        let value = n * n + n + lucky;
        equal(value, (2..value).find(|divisor| value % divisor == 0), None)
    });
    assert!(matches!(all_prime.check(39), Ok(Verdict::Holds { from: 0, to: 39, .. })));
    assert_eq!(
        all_prime.check(500).unwrap().to_string(),
        "FAILS at n = 40: 1681 gives Some(41) against None"
    );
    assert!(!all_prime.is_proved() && all_prime.proved().is_proved());
}

#[test]
fn a_size_past_a_limit_hides_no_counterexample() {
    let check = |false_at: &[u64], too_large: std::ops::RangeInclusive<u64>| {
        let identity = Identity::new("test", "n is not listed", 0..=u64::MAX, |n, _| {
            if too_large.contains(&n) {
                return Err(Error::new(ErrorKind::TooLarge, "too large").into());
            }
            equal("the list", false_at.contains(&n), false)
        });
        identity.check(1000).unwrap().to_string()
    };
    assert!(check(&[1, 7], 20..=1000).starts_with("FAILS at n = 1:"));
    assert!(check(&[19, 700], 20..=500).starts_with("FAILS at n = 19:"));
    assert!(check(&[700], 20..=500).starts_with("FAILS at n = 700:"));
    assert_eq!(check(&[], 20..=1000), "not checked: too large, at n = 20");
    assert_eq!(check(&[], 1000..=1000), "not checked: too large, at n = 1000");
}

#[test]
fn two_rows_of_chocolate_have_their_residues() {
    for p in [7, 19] {
        let plays = |n| {
            playcount::count_mod(&chocolate::Chocolate::new(2, n).unwrap(), p.into()).unwrap()
                as u32
        };
        assert!(
            residues::residues(p, 2 * p as usize).into_iter().eq((1..=u64::from(p * p)).map(plays))
        );
    }
    residues::check_below(110);
}
