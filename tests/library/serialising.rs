//! Positions, moves and results come back as they went, and nonsense does not come back at all.

use std::fmt::Debug;

use playcount::games::{AnyMove, AnyPosition, chocolate::Chocolate, piles};
use playcount::{CensusRow, Ends, Lengths, Mode, Nimber, Outcome, Player, Position};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::support::{position, small_positions};

fn json<T: Serialize + DeserializeOwned + PartialEq + Debug>(value: &T) -> String {
    let text = serde_json::to_string(value).unwrap();
    assert_eq!(&serde_json::from_str::<T>(&text).unwrap(), value);
    text
}

fn refusal<T: DeserializeOwned + Debug>(text: &str) -> String {
    serde_json::from_str::<T>(text).unwrap_err().to_string()
}

#[test]
fn every_game_comes_back_all_along_a_play() {
    let examples = playcount::games::all().map(|game| position(game.example()));
    for mut at in small_positions().chain(examples) {
        for turn in 0.. {
            assert_eq!(json(&at), format!("\"{at}\""));
            let moves: Vec<AnyMove> = at.moves().take(20).collect();
            moves.iter().for_each(|mv| drop(json(mv)));
            let Some(mv) = moves.iter().cycle().nth(7 * turn) else { break };
            at = at.play(mv).unwrap();
        }
    }
}

#[test]
fn the_forms_are_as_documented() {
    let bar = Chocolate::new(2, 3).unwrap();
    assert_eq!(json(&bar), r#""chocolate:2x3""#);
    let split = piles::Move { smaller: 2, larger: 3 };
    assert_eq!(json(&split), r#""2+3""#);
    assert_eq!(json(&AnyMove::from(split)), r#""piles:2+3""#);
    let verdict = (Player::First, Mode::Misere, Outcome::Draw, Nimber::new(3));
    assert_eq!(json(&verdict), r#"["first","misere","draw",3]"#);
    let lengths = playcount::lengths(&bar).unwrap();
    assert_eq!(json(&lengths), r#"{"shortest":5,"longest":5,"one_parity":true}"#);
    assert!(json(&playcount::ends(&bar).unwrap()).starts_with(r#"{"count":"1","only":"choc"#));
    let last = playcount::census(&bar).last().unwrap().unwrap();
    assert_eq!(json(&last), r#"{"moves":5,"positions":1,"paths":"56","ended":"56"}"#);
    let residues = playcount::census(&bar).modulus(7).last().unwrap().unwrap();
    assert_eq!(json(&residues), r#"{"moves":5,"positions":1,"paths":"0","ended":"0"}"#);
    json(&playcount::count(&bar).unwrap());
}

#[test]
fn what_is_read_is_validated() {
    let parsing = "mozes:-1,-1,-1".parse::<AnyPosition>().unwrap_err().to_string();
    assert!(refusal::<AnyPosition>(r#""mozes:-1,-1,-1""#).contains(&parsing));
    refusal::<Chocolate>(r#""piles:5""#);
    refusal::<piles::Move>(r#""two""#);
    assert!(refusal::<AnyMove>(r#""chess:e4""#).contains("chess"));
    for (shortest, longest) in [(5, 3), (2, 3)] {
        let text = format!(r#"{{"shortest":{shortest},"longest":{longest},"one_parity":true}}"#);
        assert!(refusal::<Lengths>(&text).contains("lengths"));
    }
    assert!(refusal::<Ends<AnyPosition>>(r#"{"count":"2","only":"piles:1"}"#).contains("only"));
    let row = r#"{"moves":1,"positions":1,"paths":"2","ended":"-1"}"#;
    refusal::<CensusRow>(row);
}
