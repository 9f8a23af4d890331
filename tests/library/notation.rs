//! Reading and writing positions and moves.

use std::collections::HashSet;

use playcount::games::{AnyMove, AnyPosition};
use playcount::{ErrorKind, Position, Shortcuts};

use crate::support::{position, small_positions};

#[test]
fn every_reachable_position_and_move_round_trips() {
    let mut waiting: Vec<AnyPosition> = small_positions().collect();
    let mut seen = HashSet::new();
    while let Some(next) = waiting.pop() {
        assert_eq!(position(&next.to_string()), next);
        for mv in next.moves() {
            let text = mv.to_string();
            assert!(
                !text.contains(|c: char| c.is_whitespace() || "npurkjgKJGZ?;".contains(c)),
                "{text}"
            );
            assert_eq!(next.parse_move(&text), Ok(mv.clone()));
            waiting
                .extend(Some(next.play(&mv).unwrap()).filter(|child| seen.insert(child.clone())));
        }
    }
    assert!(seen.len() > 3000, "{}", seen.len());
}

#[test]
fn other_spellings_have_one_display() {
    for (typed, shown) in [
        ("PILES: 1, 3*2, 5", "piles:5,3,3,1"),
        ("piles:2*20,1*21", "piles:2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,2,1*21"),
        ("distinct-chips:2+1/3", "distinct-chips:2,1"),
        ("merge:[1,2,3]", "merge:3"),
        ("merge:[6]", "merge:[6]"),
        ("chocolate:4X5", "chocolate:4x5"),
        ("sprouts:5/3-2,1-4", "sprouts:5/1-4,2-3"),
    ] {
        assert_eq!(position(typed).to_string(), shown);
    }
}

#[test]
fn bad_positions_name_the_cause() {
    for (text, cause) in [
        ("", "there is no game"),
        ("choclate:2x2", "did you mean `chocolate`?"),
        ("chocolate", "like `chocolate:4x5`"),
        ("chocolate:4", "like `4x5`"),
        ("chocolate:0x5", "at least 1"),
        ("chocolate:4294967296x4294967296", "at most 2^64 - 1 squares"),
        ("sprouts:-3", "cannot be negative"),
        ("sprouts:0", "at least one notch"),
        ("sprouts:4/1-3,2-4", "2-4 crosses 1-3"),
        ("sprouts:4/1-2,2-3,1-3", "closes a loop"),
        ("sprouts:4/1-5", "two of 1 to 4"),
        ("mozes:5", "at least two numbers"),
        ("mozes:-1,1", "must be positive"),
        ("mozes:9223372036854775807,9223372036854775807,-9223372036854775808", "past 2^63"),
        ("piles:1,000", "leading zero"),
        ("piles:", "is missing"),
        ("piles:3,,4", "is missing"),
        ("piles:3*0", "at least one pile"),
        ("piles:+3", "whole number"),
        ("piles:18446744073709551616", "too large"),
        ("piles:18446744073709551615,1", "at most 2^64 - 1 chips"),
        ("distinct-chips:1+3", "1 to 2, each once"),
        ("distinct-chips:1+1", "1 to 2, each once"),
        ("merge:0", "at least one entry"),
        ("merge:18446744073709551615,1", "at most 2^64 - 1"),
        ("fusion:3", "like `fusion:3,4`"),
        ("fusion:3,4@3", "player 1 or 2"),
        ("piles:\u{1b}[2J", "`\\u{1b}[2J`"),
    ] {
        let error = text.parse::<AnyPosition>().unwrap_err().to_string();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn illegal_moves_say_why() {
    for (start, mv, cause) in [
        ("piles:5", "18446744073709551615+6", "no pile of 18446744073709551621"),
        ("distinct-piles:5,1", "0/3", "from 1 to 2"),
        ("distinct-piles:5,1", "1/1", "a single chip"),
        ("distinct-piles:5,1", "2/1", "no pile 2"),
        ("distinct-chips:3,2", "1", "lowest of its pile"),
        ("distinct-chips:3,2", "2+5", "different piles"),
        ("merge:3", "4+2", "from 1 to 3"),
        ("chocolate:2x3", "0h2", "no horizontal line 2"),
        ("sprouts:5/2-4", "1-3", "either side of 2-4"),
        ("sprouts:5", "6-3", "from 1 to 5"),
        ("mozes:-1,0,2", "1", "not negative"),
        ("mozes:-1,2", "2", "from 0 to 1"),
        ("fusion:1,0", "x", "another digit"),
        ("fusion:1,1", "y", "two ones"),
    ] {
        let start = position(start);
        let error = start.play(&start.parse_move(mv).unwrap()).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::IllegalMove);
        assert!(error.to_string().contains(cause), "{start} {mv}: {error}");
    }
}

#[test]
fn a_move_that_no_position_allows_is_refused() {
    for (start, unreadable, illegal) in [
        ("piles:5", "5", "0+5"),
        ("distinct-piles:5", "0", "0/0"),
        ("distinct-chips:3", "2+", "0 2+2"),
        ("merge:3", "2", "2+2 0+2"),
        ("chocolate:2x3", "0h1v1 0", "0v0"),
        ("sprouts:5", "1-2-3", "0-3 2-2"),
        ("fusion:2,2", "Z XX", ""),
        ("trivial:9", "x", "0 4"),
        ("nim:3", "0", "0-0"),
        ("wythoff:3,4", "C-1", "0 A-0 B-0"),
    ] {
        let start = position(start);
        for text in unreadable.split(' ').chain([""]) {
            let error = start.parse_move(text).unwrap_err();
            assert_eq!(error.kind(), ErrorKind::Invalid, "{start} {text}");
        }
        for text in illegal.split_whitespace() {
            assert_is_illegal(&start, start.parse_move(text).unwrap());
        }
    }
}

/// Reading a move puts its parts in order. One that is built by hand must have them so.
#[test]
fn a_move_built_with_its_fields_out_of_order_is_refused() {
    use playcount::games::{distinct_chips, grundy, merge, piles, sprouts};
    let chips = |chips: &[u64]| distinct_chips::Move { chips: chips.to_vec() }.into();
    for (start, mv) in [
        ("piles:5", piles::Move { smaller: 3, larger: 2 }.into()),
        ("distinct-chips:4", chips(&[3, 2])),
        ("distinct-chips:4", chips(&[])),
        ("merge:4", merge::Move { kept: 3, removed: 1 }.into()),
        ("sprouts:5", sprouts::Move { low: 4, high: 2 }.into()),
        ("grundy:7", grundy::Move { heap: 0, part: 0 }.into()),
    ] {
        assert_is_illegal(&position(start), mv);
    }
}

fn assert_is_illegal(start: &AnyPosition, mv: AnyMove) {
    assert_eq!(start.play(&mv).unwrap_err().kind(), ErrorKind::IllegalMove, "{start} {mv}");
    assert_eq!(start.shortcuts().place_in_run(&mv), None, "{start} {mv}");
    assert_eq!(playcount::rank(start, &[mv]).unwrap_err().kind(), ErrorKind::IllegalMove);
}
