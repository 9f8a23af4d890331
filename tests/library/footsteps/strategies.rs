use std::collections::BTreeSet;

use playcount::games::footsteps::{Bids, Entrant, Move};
use playcount::{Context, ErrorKind, Player};
use proptest::prelude::*;

use super::{arena, named};
use crate::support::{rows, seeded};

/// Every bid that `strategy` makes in 400 seeds, as the first player after `moves` from `start`.
fn bids(strategy: &str, start: &str, moves: &[(u64, u64)]) -> Vec<u64> {
    let moves: Vec<Move> =
        moves.iter().map(|&(own, other)| Move { first: own, second: other }).collect();
    let (arena, entrant, context) = (arena(start), named(strategy), &mut Context::new());
    let bid = |seed| arena.opponent(&entrant, Player::First, seed, context)?.bid(&moves);
    (0..400).map(bid).collect::<Result<BTreeSet<_>, _>>().unwrap().into_iter().collect()
}

#[test]
fn the_classic_strategies_have_their_published_numbers() {
    let (classic, published) = (Entrant::classic(), rows("footsteps-table.tsv"));
    assert_eq!(classic.len(), published.len());
    for (entrant, row) in classic.iter().zip(published) {
        assert_eq!([entrant.name(), named(&row[0]).name()], [&row[1]; 2]);
    }
}

#[test]
fn each_family_bids_by_its_rule() {
    // 23 counters against 17, four steps from the own end.
    for (strategy, expected) in [
        ("random", 1..=23),
        ("fractor:4", 5..=5),
        ("fractor:99", 1..=1),
        ("constant:30", 23..=23),
        ("cautious:2", 6..=6),
        ("cautious:9", 9..=9),
        ("copycat:2", 2..=2),
        ("mountain", 3..=3),
        ("die:6", 1..=6),
        ("die:18446744073709551615", 23..=23),
        ("inner-mix:2", 1..=8),
        ("adhoc", 20..=20),
        ("linear:1", 8..=8),
        ("linear:2", 4..=4),
        ("linear:3", 7..=7),
        ("linear:4", 3..=3),
        ("random-fractor:5", 1..=4),
        ("bigger-fractor:3", 16..=16),
        ("mixed-fractor", 5..=7),
    ] {
        assert_eq!(bids(strategy, "23,17@-1", &[]), expected.collect::<Vec<_>>(), "{strategy}");
    }
    assert_eq!(bids("inner-mix:1", "23,17@-1", &[]), [5, 8]);
    assert_eq!(bids("constant:5", "0,9", &[]), [0]);
}

#[test]
fn memories_follow_the_game() {
    assert_eq!(bids("adhoc", "50", &[(20, 20), (5, 5)]), [5]);
    assert_eq!(bids("script:9,8,7", "50", &[(9, 9), (8, 8)]), [7]);
    assert_eq!(bids("script:9", "50", &[(9, 9), (1, 1)]), [1]);
    assert_eq!(bids("inner(copycat:1+adhoc+script:9,8,7)", "50", &[(3, 4), (6, 11)]), [5, 7, 11]);
}

#[test]
fn the_last_step_rule_needs_one_step_and_more_counters() {
    assert_eq!(bids("constant:2", "9,8@2", &[]), [9]);
    assert_eq!(bids("constant:2", "9,9@2", &[]), [2]);
    assert_eq!(bids("constant:2", "9,8@1", &[]), [2]);
    let without = arena("8,9@-2").with_last_step(false);
    for (arena, bid) in [(arena("8,9@-2"), 9), (without, 2)] {
        let opponent = arena.opponent(&named("constant:2"), Player::Second, 0, &mut Context::new());
        assert_eq!(opponent.unwrap().bid(&[]), Ok(bid));
    }
}

#[test]
fn an_outer_mix_keeps_its_part_and_an_inner_mix_does_not() {
    let keeps_its_bid = |mix: &str, seed| {
        let opponent = arena("50").opponent(&named(mix), Player::Second, seed, &mut Context::new());
        let opponent = opponent.unwrap();
        assert!(opponent.bid(&[Move { first: 50, second: 50 }]).is_err());
        opponent.bid(&[]) == opponent.bid(&[Move { first: 1, second: 1 }])
    };
    assert!((0..30).all(|seed| keeps_its_bid("outer(constant:2+constant:3)", seed)));
    assert!(!(0..30).all(|seed| keeps_its_bid("inner(constant:2+constant:3)", seed)));
}

#[test]
fn bad_strategies_are_refused_with_the_cause() {
    let deep = format!("{}random{}", "inner(".repeat(100_000), ")".repeat(100_000));
    let wide = format!("outer({}random)", "random+".repeat(256));
    let long = format!("script:{}1", "1,".repeat(1000));
    for (text, cause) in [
        ("", "missing"),
        ("fracter:3", "did you mean `fractor`"),
        ("fractor", "needs a number"),
        ("fractor:0", "from 1 up"),
        ("linear:5", "from 1 to 4"),
        ("random:2", "takes no number"),
        ("65", "1 to 64"),
        ("script:", "missing"),
        ("inner()", "missing"),
        ("inner(random", "not a mix"),
        ("inner(random)+inner(adhoc)", "not a mix"),
        ("inner(0*random)", "weight"),
        ("outer(1000000001*random)", "weight"),
        ("inner(outer(random))", "cannot hold an outer"),
        (&deep, "8 deep"),
        (&wide, "256 parts"),
        (&long, "1000 bids"),
    ] {
        let message = text.parse::<Entrant>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    for only_on_seven in ["mountain", "outer(random+inner(linear:2))"].map(named) {
        let result =
            arena("9/9").simulate(&only_on_seven, &named("random"), 0, &mut Context::new());
        assert_eq!(result.unwrap_err().kind(), ErrorKind::Unsupported);
    }
    assert!((0..33).try_fold(Bids::only(1), |bids, _| Bids::mix([(1, bids)])).is_err());
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_text_is_refused_or_reads_back(
        text in r"((inner|outer)\()?((2\*)?(inner\(|die:|script:|[0-9]|İ|\))[0-9]?[+,]?){1,3}\)?"
    ) {
        if let Ok(entrant) = text.parse::<Entrant>() {
            prop_assert_eq!(named(entrant.name()).to_string(), entrant.to_string());
        }
    }
}
