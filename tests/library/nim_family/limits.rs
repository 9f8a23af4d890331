use playcount::games::grundy::Grundy;
use playcount::games::nim::Nim;
use playcount::games::wythoff::Wythoff;
use playcount::{Budget, Cancel, Context, ErrorKind, Mode, Nimber, Player, Position, Result};

use super::with_position;

const MAX: u64 = u64::MAX;

fn is_refused<T>(result: Result<T>) -> bool {
    result.is_err_and(|error| matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::MemoryLimit))
}

#[test]
fn huge_positions_are_answered_or_refused_at_once() {
    let starts = [
        format!("trivial:{MAX}"),
        format!("nim:{MAX}"),
        format!("nim:{MAX},{MAX}"),
        format!("nim:{MAX},{MAX},{MAX}"),
        "nim:1000000000000000000,5".into(),
        "nim:1000000,1000000,7".into(),
        "marienbad:1000000".into(),
        format!("wythoff:{MAX},3"),
        format!("wythoff:0,{MAX}"),
        format!("wythoff:{MAX},{MAX}"),
        "wythoff:1000000,1000000".into(),
        format!("grundy:{MAX}"),
        "grundy:100000".into(),
        "grundy:4*1000000000000000000,3".into(),
    ];
    for text in starts {
        with_position!(text, |start| {
            assert!(is_refused(playcount::count(&start)), "{text}");
            assert!(is_refused(playcount::count_by_length(&start)), "{text}");
            assert!(is_refused(playcount::sample(&start, 1)), "{text}");
            assert!(is_refused(start.count_by_recursion()), "{text}");
            assert!(playcount::lengths(&start).unwrap().longest() >= 99_998, "{text}");
            assert!(playcount::ends(&start).is_ok(), "{text}");
            for mode in [Mode::Normal, Mode::Misere] {
                match playcount::winning_move(&start, mode) {
                    Ok(Some(mv)) => {
                        let after = start.play(&mv).unwrap();
                        assert_eq!(playcount::winner(&after, mode), Ok(Player::Second), "{text}");
                    }
                    Ok(None) => assert_eq!(playcount::winner(&start, mode), Ok(Player::Second)),
                    refused => assert!(text.starts_with("grundy") && is_refused(refused), "{text}"),
                }
            }
        })
        .unwrap();
    }
}

#[test]
fn a_refused_nim_value_leaves_the_winner() {
    let position = Wythoff::new(MAX, 3).unwrap();
    assert!(is_refused(playcount::nim_value(&position)));
    assert_eq!(playcount::winner(&position, Mode::Normal), Ok(Player::First));
    // 2^n times a cubic has the period 21 modulo 7.
    let near = Wythoff::new(21 + MAX % 21, 3).unwrap().count_by_recursion().unwrap();
    assert_eq!(playcount::count_mod(&position, 7).map(Into::into), Ok(near % 7u32));
}

#[test]
fn equal_grundy_heaps_cancel_at_any_size() {
    let position = Grundy::new([MAX / 4, 5, MAX / 4]).unwrap();
    assert_eq!(playcount::nim_value(&position), Ok(Nimber::new(2)));
}

#[test]
fn misere_grundy_names_its_limit() {
    let error = playcount::winner(&Grundy::new([141]).unwrap(), Mode::Misere).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    assert!(error.to_string().contains("at most 140 matches, not 141"), "{error}");
}

#[test]
fn endless_lists_of_heaps_are_refused() {
    assert!(is_refused(Nim::new(0..)));
    assert!(is_refused(Nim::marienbad(MAX)));
    assert!(is_refused(Grundy::new(1..)));
    assert!(is_refused(Grundy::new([MAX, 1])));
}

#[test]
fn huge_tables_are_refused_before_their_first_term() {
    let names = ["A000073", "A002188", "A004481", "A035002", "A051708", "A144045", "A132439"];
    for name in names.into_iter().chain(["A132595", "marienbad", "grundy"]) {
        let sequence = playcount::sequences::find(name).unwrap();
        assert!(is_refused(sequence.terms(MAX..=MAX)), "{name}");
    }
}

#[test]
fn long_work_keeps_to_the_budget() {
    let cancel = Cancel::new();
    cancel.cancel();
    for text in ["trivial:1000000", "marienbad:26", "wythoff:1000,1000", "grundy:200"] {
        let count = |budget| {
            let result = with_position!(text, |start| Context::with_budget(budget).count(&start));
            result.unwrap().unwrap_err().kind()
        };
        assert_eq!(count(Budget::new().with_cancel(cancel.clone())), ErrorKind::Cancelled);
        assert_eq!(count(Budget::new().with_memory(100_000)), ErrorKind::MemoryLimit);
    }
    for (heap, mode) in [(10_000_000, Mode::Normal), (125, Mode::Misere)] {
        let solve = |budget| {
            let result = Context::with_budget(budget).winner(&Grundy::new([heap]).unwrap(), mode);
            result.unwrap_err().kind()
        };
        assert_eq!(solve(Budget::new().with_cancel(cancel.clone())), ErrorKind::Cancelled);
        assert_eq!(solve(Budget::new().with_memory(100_000)), ErrorKind::MemoryLimit);
    }
}
