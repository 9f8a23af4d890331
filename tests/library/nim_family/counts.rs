use std::ops::ControlFlow;

use playcount::games::grundy::{self, Grundy};
use playcount::games::nim::{self, Nim};
use playcount::games::trivial::{self, Trivial};
use playcount::games::wythoff::Wythoff;
use playcount::{BigUint, Context, Position, Result, Search, check_laws, count, count_mod};
use proptest::prelude::*;

use super::with_position;
use crate::support::{rows, seeded, sha256};

#[test]
fn counts_match_the_reference() {
    let check = |row: &Vec<String>| {
        let plays = with_position!(row[0], |position| count(&position).unwrap())?;
        assert_eq!(plays.to_string(), row[1], "{}", row[0]);
        Some(())
    };
    assert_eq!(rows("counts.tsv").iter().filter_map(check).count(), 17);
}

#[test]
fn marienbad_26_matches_its_digest() {
    let row = rows("digests.tsv").into_iter().find(|row| row[0] == "marienbad:26").unwrap();
    let digits = count(&Nim::marienbad(26).unwrap()).unwrap().to_string();
    assert_eq!([digits.len().to_string(), sha256(digits)], row[1..]);
}

#[test]
fn every_game_keeps_the_laws() {
    let starts = [
        "trivial:70",
        "nim:3,0,5,4",
        "nim:1,2,1,1,2",
        "nim:4,4,4",
        "nim:9,12",
        "wythoff:14,11",
        "wythoff:2,20",
        "grundy:15",
        "grundy:6,2,1,6,3",
    ];
    for text in starts {
        with_position!(text, |position| check_laws(&position).unwrap()).unwrap();
    }
}

#[test]
fn recursions_agree_with_the_fast_counts() {
    let starts = [
        "trivial:0",
        "trivial:20000",
        "nim:0",
        "nim:1000",
        "nim:60,60",
        "nim:16,16,16",
        "nim:7,0,12,3,9",
        "wythoff:0,0",
        "wythoff:600,1",
        "wythoff:40,55",
        "grundy:1",
        "grundy:42",
        "grundy:13,2,13,9",
    ];
    for text in starts {
        let both = with_position!(text, |start| (start.count_by_recursion(), count(&start)));
        let (slow, fast) = both.unwrap();
        assert_eq!(slow.unwrap(), fast.unwrap(), "{text}");
    }
}

#[test]
fn counts_by_length_add_up() {
    let starts =
        ["trivial:1000", "trivial:1001", "nim:150,150,150", "nim:400,400", "wythoff:30,45"];
    for text in starts {
        let both =
            with_position!(text, |start| (playcount::count_by_length(&start), count(&start)));
        let (by_length, plays) = both.unwrap();
        assert_eq!(by_length.unwrap().values().sum::<BigUint>(), plays.unwrap(), "{text}");
    }
}

#[test]
fn large_counts_agree_with_their_residues() {
    let starts = ["trivial:1000000", "nim:5000", "nim:3000,70", "wythoff:300,400"];
    for (text, modulus) in starts.into_iter().zip([u64::MAX - 58, 1_000_003].into_iter().cycle()) {
        let both = with_position!(text, |start| (count(&start), count_mod(&start, modulus)));
        let (plays, residue) = both.unwrap();
        assert_eq!(plays.unwrap() % modulus, residue.unwrap().into(), "{text}");
    }
}

/// Counts the plays of single heaps modulo a prime, with exponential generating functions in place
/// of binomials: a split multiplies two of them, and a move in front integrates.
fn grundy_plays_modulo(largest: usize, prime: u64) -> u64 {
    let inverse =
        |n: usize| u64::try_from(BigUint::from(n).modinv(&prime.into()).unwrap()).unwrap();
    let mut series = vec![vec![1]; 3];
    for heap in 3..=largest {
        let mut sum = vec![0; heap];
        for part in 1..heap.div_ceil(2) {
            for (i, a) in series[part].iter().enumerate().filter(|(_, a)| **a != 0) {
                for (j, b) in series[heap - part].iter().enumerate() {
                    sum[i + j + 1] = (sum[i + j + 1] + a * b) % prime;
                }
            }
        }
        (1..heap).for_each(|length| sum[length] = sum[length] * inverse(length) % prime);
        series.push(sum);
    }
    series[largest]
        .iter()
        .enumerate()
        .rev()
        .fold(0, |sum, (length, term)| (sum * (length as u64 + 1) + term) % prime)
}

fn check_grundy(heap: u64) {
    let residue = grundy_plays_modulo(heap as usize, 1_000_000_007);
    assert_eq!(grundy::plays([heap]).unwrap() % 1_000_000_007u64, residue.into());
}

#[test]
fn grundy_90_agrees_with_generating_functions() {
    check_grundy(90);
}

#[test]
#[ignore = "slow"]
fn grundy_200_agrees_with_generating_functions() {
    check_grundy(200);
}

fn check_table<P: Position>(position: impl Fn(u64) -> Result<P>) {
    for modulus in [None, Some(1009)] {
        let mut seen = 0;
        let check = |n, plays| {
            let alone = count(&position(n).unwrap()).unwrap();
            assert_eq!(plays, modulus.map_or(alone.clone(), |modulus| alone % modulus), "at {n}");
            seen += 1;
            ControlFlow::Continue(())
        };
        Context::new().count_each(1..=48, &position, modulus, check).unwrap();
        assert_eq!(seen, 48);
    }
}

#[test]
fn tables_agree_with_single_counts() {
    check_table(|n| Trivial::new(3 * n));
    check_table(|n| Nim::new([n, 5]));
    check_table(|n| Nim::new([n / 7, n % 7]));
    check_table(|n| Nim::new([n; 3]));
    check_table(|n| Nim::new([3, n, 4, 9]));
    check_table(|n| Wythoff::new(n / 7, n % 7));
    check_table(|n| Wythoff::new(20, n));
    check_table(|n| Grundy::new([n, 7]));
}

#[test]
fn samples_rank_and_unrank() {
    for text in ["trivial:10000", "marienbad:8", "wythoff:100,100", "grundy:60"] {
        with_position!(text, |start| {
            let play = playcount::sample(&start, 5).unwrap();
            let rank = playcount::rank(&start, &play).unwrap();
            assert_eq!(playcount::unrank(&start, &rank).unwrap(), play, "{text}");
            let last = count(&start).unwrap() - 1u32;
            let play = playcount::unrank(&start, &last).unwrap();
            let end = play.iter().fold(start, |position, mv| {
                assert_eq!(position.moves().last().as_ref(), Some(mv), "{text}");
                position.play(mv).unwrap()
            });
            assert!(end.is_finished());
        })
        .unwrap();
    }
}

#[test]
fn one_call_functions_take_the_constructors_arguments() {
    assert_eq!(trivial::plays(4).unwrap(), 7u32.into());
    assert_eq!(nim::plays([100_000]).unwrap(), BigUint::from(1u32) << 99_999);
}

proptest! {
    #![proptest_config(seeded(12))]

    /// One context is carried from each position to the next, as ranking does.
    #[test]
    fn a_shared_context_agrees_with_search(
        rows in prop::collection::vec(prop::collection::vec(5..9u64, 1..5), 8),
    ) {
        let mut context = Context::new();
        for heaps in rows {
            let (nim, grundy) = (Nim::new(heaps.clone())?, Grundy::new(heaps)?);
            prop_assert_eq!(context.count(&nim)?, context.count(&Search::with_canonical(nim))?);
            let by_length = context.count_by_length(&grundy)?;
            prop_assert_eq!(by_length, context.count_by_length(&Search::with_canonical(grundy))?);
        }
    }
}
