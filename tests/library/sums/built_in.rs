//! The built-in games that fall apart: what a label sees of them, and jobs that only look too large.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use playcount::Shortcuts;
use playcount::games::AnyPosition;
use playcount::numbers::{binomial, factorial};
use playcount::sequences::{Quantity, Source};
use playcount::{
    BigUint, Budget, Context, Position, Search, count, count_by_end, count_mod, list, list_from,
    replay, solutions,
};

use crate::support::{position, small_positions};

#[test]
fn a_label_sees_the_ends_that_plays_reach() {
    let by_end = count_by_end(&position("grundy:8"), AnyPosition::to_string).unwrap();
    assert_eq!(Vec::from_iter(by_end.into_values()), [1u32, 11, 6].map(BigUint::from));

    let is_small = |start: &AnyPosition| count(start).unwrap() < 3000u32.into();
    for start in small_positions().filter(is_small) {
        let mut listed = BTreeMap::<String, BigUint>::new();
        for play in list(&start) {
            *listed.entry(replay(&start, &play.unwrap()).unwrap().to_string()).or_default() += 1u32;
        }
        assert_eq!(count_by_end(&start, AnyPosition::to_string).as_ref(), Ok(&listed), "{start}");
        for (end, plays) in listed {
            let found = solutions(&start, |reached| reached.to_string() == end).unwrap();
            assert_eq!(found.map(|found| list(&found).count().into()), Some(plays), "{start}");
        }
    }
}

#[test]
fn a_game_with_one_end_is_not_searched_for_its_label() {
    let bar = position("chocolate:8x8");
    let mut context = Context::with_budget(Budget::new().with_memory(16 << 20));
    let expected = [("chocolate:1x1*64".to_owned(), count(&bar).unwrap())];
    assert_eq!(context.count_by_end(&bar, AnyPosition::to_string), Ok(expected.into()));
}

#[test]
fn subtraction_games_are_judged_by_the_heaps_that_they_reach() {
    let fibonacci = (0..1_000_000).fold((1, 0), |(now, before), _| ((now + before) % 97, now)).0;
    assert_eq!(fibonacci, 34);
    assert_eq!(count_mod(&position("subtraction:1,2@1000000"), 97), Ok(fibonacci));

    // Any 99 moves fit, and then there is no choice.
    let mut context = Context::with_budget(Budget::new().with_memory(16 << 20));
    let plays = context.count(&position("subtraction:1000000,1000001@100000000"));
    assert_eq!(plays, Ok(BigUint::from(1u32) << 99));
}

#[test]
fn heaps_that_never_split_bound_their_counts_closely() {
    for (text, slack) in [
        ("subtraction:1,2@900", 1.01),
        ("subtraction:2,5,7@900", 1.02),
        ("subtraction:3@900", f64::INFINITY),
        ("subtraction:1,2,3,4,5,6,7,8,9@300", 1.01),
        ("octal-rows:0.33@500", 1.01),
        ("octal:0.123@300", f64::INFINITY),
        ("subtraction:1,2@90,90,90", 1.5),
        ("subtraction:1@1*300", 1.3),
    ] {
        let start = position(text);
        let (bound, bits) =
            (start.shortcuts().estimated_bits().unwrap(), count(&start).unwrap().bits() as f64);
        assert!(bits <= bound && bound < slack * bits, "{text}: {bound} for {bits} bits");
    }
}

#[test]
fn the_first_play_needs_no_lengths() {
    let start = position("kayles:100000");
    let play = list_from(&start, &BigUint::ZERO).unwrap().next().unwrap().unwrap();
    assert_eq!(play.len(), 100_000);
    assert!(replay(&start, &play).unwrap().is_finished());
}

#[test]
fn a_table_of_lengths_explores_each_heap_once() {
    let table = "kayles:n".parse::<Source>().unwrap().of(Quantity::Longest);
    let mut context = Context::new();
    let mut terms = Vec::new();
    table
        .unwrap()
        .for_each_term(1..=200, None, &mut context, |_, term| {
            terms.push(term.to_string());
            ControlFlow::Continue(())
        })
        .unwrap();
    assert_eq!(terms, Vec::from_iter((1..=200).map(|n| n.to_string())));
    // A search of the sums that follow each heap would keep far more.
    assert!(context.memory_used() < 100_000, "{}", context.memory_used());
}

#[test]
fn a_row_of_equal_heaps_is_one_run_and_keeps_its_ranks() {
    let mut context = Context::new();
    for text in ["kayles:1*2000", "grundy:3*2000"] {
        let start = position(text);
        assert_eq!(start.shortcuts().runs().count(), 1);
        let rank = factorial(2000).unwrap() - binomial(90, 40).unwrap();
        let play = context.unrank(&start, &rank).unwrap();
        assert_eq!(context.rank(&start, &play), Ok(rank));
    }
    for text in ["kayles:1*4,2,2,1,1", "grundy:3,3,5,4,4,4,2,2,3", "subtraction:2,5@4*3,7,1,1,2,2"]
    {
        let (start, plain) = (position(text), Search::new(position(text)));
        for seed in 0..8 {
            let play = context.sample(&plain, seed).unwrap();
            assert_eq!(context.sample(&start, seed).as_ref(), Ok(&play), "{text}");
            assert_eq!(context.rank(&start, &play), context.rank(&plain, &play), "{text}");
        }
    }
}
