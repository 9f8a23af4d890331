//! The identities hold, and a check says when it could not be made.

use playcount::identities::{self, Verdict};
use playcount::{Budget, Context};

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

#[test]
#[ignore = "slow"]
fn the_divisibility_facts_hold_to_500() {
    for name in ["chocolate-11", "chocolate-5"] {
        let identity = identities::find(name).unwrap();
        assert!(!identity.is_proved());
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
