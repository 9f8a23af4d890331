use std::str::FromStr;

use playcount::games::grundy::Grundy;
use playcount::games::nim::Nim;
use playcount::games::trivial::{self, Trivial};
use playcount::games::wythoff::{self, Wythoff};
use playcount::{Error, ErrorKind, Position};

use super::with_position;

#[test]
fn positions_and_moves_round_trip() {
    for text in ["trivial:9", "marienbad:4", "wythoff:6,9", "grundy:50,2"] {
        with_position!(text, |start| {
            let mut position = start.clone();
            for mv in playcount::sample(&start, 3).unwrap() {
                assert!(position.moves().all(|mv| mv.to_string().parse() == Ok(mv)));
                position = position.play(&mv).unwrap();
                assert_eq!(position.to_string().parse().as_ref(), Ok(&position));
            }
        })
        .unwrap();
    }
}

#[test]
fn the_order_of_moves_is_fixed() {
    for (text, expected) in [
        ("trivial:5", "1 2 3"),
        ("nim:2,0,1", "0-1 0-2 2-1"),
        ("wythoff:2,1", "A-1 A-2 B-1 1"),
        ("grundy:6,2,3", "0:1 0:2 2:1"),
    ] {
        let moves: Option<Vec<String>> =
            with_position!(text, |start| start.moves().map(|mv| mv.to_string()).collect());
        assert_eq!(moves.unwrap().join(" "), expected);
    }
}

#[test]
fn grundy_heaps_split_in_place_and_end_sorted() {
    let after = |text: &str, mv: &str| {
        text.parse::<Grundy>().unwrap().play(&mv.parse().unwrap()).unwrap().to_string()
    };
    assert_eq!(after("grundy:1,7,2", "1:3"), "grundy:1,3,4,2");
    assert_eq!(after("grundy:1,3,2", "1:1"), "grundy:2,2,1,1");
    assert_eq!(Grundy::new([1, 2]), Grundy::new([2, 1]));
}

#[test]
fn other_spellings_are_read() {
    assert_eq!("marienbad:4".parse::<Nim>(), "nim:1,3,5,7".parse());
    assert_eq!("-2".parse(), Ok(trivial::Move { take: 2 }));
    assert_eq!("-3".parse(), Ok(wythoff::Move { source: wythoff::Source::Both, take: 3 }));
    assert_eq!("b-3".parse(), Ok(wythoff::Move { source: wythoff::Source::B, take: 3 }));
}

/// Whether the move `text` cannot be read, or cannot be played from `start`.
fn is_refused<P>(start: &str, text: &str) -> bool
where
    P: Position<Move: FromStr<Err = Error>> + FromStr<Err = Error>,
{
    text.parse().and_then(|mv| start.parse::<P>().unwrap().play(&mv)).is_err()
}

#[test]
fn bad_text_is_refused() {
    for text in ["", "trivial", "trivial:-1", "trivial:1,2", "nim:3"] {
        assert!(text.parse::<Trivial>().is_err(), "{text}");
    }
    for text in ["nim:", "nim:1,,2", "marienbad:0", "marienbad:1,3"] {
        assert!(text.parse::<Nim>().is_err(), "{text}");
    }
    for text in ["wythoff:3", "wythoff:1,2,3"] {
        assert!(text.parse::<Wythoff>().is_err(), "{text}");
    }
    for text in ["grundy:0", "grundy:3,0", "grundy:3*0"] {
        assert!(text.parse::<Grundy>().is_err(), "{text}");
    }
    for text in ["", "0", "-", "--1", "0-0", "0:0", "C-1", "A3", "=1", "0=1", "0:1+2", "é"] {
        assert!(is_refused::<Trivial>("trivial:9", text), "{text}");
        assert!(is_refused::<Nim>("nim:9", text), "{text}");
        assert!(is_refused::<Wythoff>("wythoff:9,9", text), "{text}");
        assert!(is_refused::<Grundy>("grundy:9", text), "{text}");
    }
}

#[test]
fn illegal_moves_say_why() {
    for (text, mv, reason) in [
        ("trivial:2", "3", "cannot take 3 from a heap that holds 2"),
        ("nim:3,4", "2-1", "there is no heap 2"),
        ("wythoff:3,9", "4", "holds 3"),
        ("grundy:6", "0:3", "the parts must differ"),
        ("grundy:6", "0:4", "write `0:2`"),
        ("grundy:6", "0:18446744073709551615", "must be less"),
        ("grundy:6,2", "1:1", "cannot be split"),
    ] {
        let error = with_position!(text, |start| start.play(&mv.parse().unwrap()).unwrap_err());
        let error = error.unwrap();
        assert_eq!(error.kind(), ErrorKind::IllegalMove);
        assert!(error.to_string().contains(reason), "{error}");
    }
}
