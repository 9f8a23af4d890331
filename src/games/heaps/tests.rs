use crate::games::game::Game;
use crate::games::{grundy::Grundy, nim::Nim, trivial::Trivial, wythoff::Wythoff};

fn check<G: Game>(position: &str, read: &[(&str, &str)], refused: &[&str]) {
    let position: G = position.parse().unwrap();
    for (text, plain) in read {
        assert_eq!(position.read_move(text).unwrap().to_string(), *plain);
    }
    for text in refused {
        assert!(position.read_move(text).and_then(|mv| position.play(&mv)).is_err(), "{text}");
    }
}

#[test]
fn moves_are_read_in_their_position() {
    check::<Trivial>("trivial:16", &[("=13", "3"), ("-2", "2")], &["=12", "=16", "=17", "="]);
    check::<Nim>("marienbad:4", &[("3=2", "3-5"), ("1=0", "1-3")], &["3=7", "4=0", "=1"]);
    check::<Wythoff>("wythoff:8,13", &[("B=2", "B-11"), ("a=0", "A-8")], &["A=8", "=2", "C=1"]);
    check::<Grundy>("grundy:2,7", &[("1:3+4", "1:3"), ("1:5", "1:2")], &["1:3+3", "3", "1:0+7"]);
    check::<Grundy>("grundy:16", &[("5", "0:5"), ("11+5", "0:5")], &["8", "8+8", "16", "1:1"]);
}
