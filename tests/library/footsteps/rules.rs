use playcount::games::footsteps::{FootSteps, Move};
use playcount::{ErrorKind, Mode, Player, Position, check_laws, replay};
use proptest::prelude::*;

use super::{position, small_positions};
use crate::support::seeded;

fn after(start: &str, moves: &str) -> playcount::Result<FootSteps> {
    let moves: Vec<Move> = moves.split(' ').map(|mv| mv.parse().unwrap()).collect();
    replay(&position(start), &moves)
}

#[test]
fn three_higher_bids_in_a_row_win_for_the_higher_bidder() {
    assert_eq!(after("50", "2-1 9-8 5-1").unwrap().winner(), Some(Player::First));
    assert_eq!(after("50", "1-2 8-9 1-5").unwrap().winner(), Some(Player::Second));
    assert!(!after("50", "2-1 9-8").unwrap().is_finished());
}

#[test]
fn a_tie_spends_both_bids_and_empty_purses_draw() {
    assert_eq!(after("50", "7-7").unwrap(), position("43"));
    for end in [after("50", "50-50").unwrap(), after("4,2", "2-1 2-1").unwrap()] {
        assert!(end.is_finished() && end.winner().is_none());
    }
    assert_eq!(after("3,0", "1-0 1-0 1-0").unwrap().winner(), Some(Player::First));
}

#[test]
fn illegal_bids_are_refused() {
    for (start, mv) in [("5", "0-1"), ("5", "1-6"), ("5,0", "1-1"), ("5@3", "1-1"), ("0", "0-0")] {
        assert_eq!(after(start, mv).unwrap_err().kind(), ErrorKind::IllegalMove, "{start} {mv}");
    }
    assert!(position("5").play(&Move { first: u64::MAX, second: u64::MAX }).is_err());
}

#[test]
fn moves_rise_by_the_first_bid_and_then_the_second() {
    let moves: Vec<String> = position("2,3").moves().map(|mv| mv.to_string()).collect();
    assert_eq!(moves, ["1-1", "1-2", "1-3", "2-1", "2-2", "2-3"]);
}

#[test]
fn the_laws_hold() {
    for start in ["0", "7,0", "0,7", "6/3", "7,5/5", "7", "4,9@1", "8,3@-2/9"] {
        check_laws(&position(start)).unwrap();
    }
}

#[test]
fn there_is_no_winner_by_turns() {
    let error = playcount::winner(&position("5"), Mode::Normal).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unsupported);
}

#[test]
fn text_round_trips() {
    for position in small_positions(3) {
        assert_eq!(position.to_string().parse(), Ok(position.clone()));
        assert!(position.moves().all(|mv| mv.to_string().parse() == Ok(mv)));
    }
    assert_eq!(" FootSteps: 9, 8 @ +1 / 5".parse(), FootSteps::on_board(9, 8, 5, 1));
}

#[test]
fn impossible_positions_are_refused() {
    for text in ["", "-1", "1,2,3", "1,000", "5@4", "5@+-1", "5/6", "5/1", "5/7@1", "5@"] {
        let error = format!("footsteps:{text}").parse::<FootSteps>().unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Invalid, "{text}");
    }
    assert_eq!(FootSteps::new(1, u64::MAX).unwrap_err().kind(), ErrorKind::TooLarge);
    assert_eq!(FootSteps::on_board(1, 1, u64::MAX, 0).unwrap_err().kind(), ErrorKind::TooLarge);
    assert!(FootSteps::on_board(1, 1, 7, i64::MIN).is_err());
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_text_is_refused_or_round_trips(text in "[-+0-9,@/ é]{0,8}") {
        if let Ok(position) = format!("footsteps:{text}").parse::<FootSteps>() {
            prop_assert_eq!(position.to_string().parse(), Ok(position));
        }
        if let Ok(mv) = text.parse::<Move>() {
            prop_assert_eq!(mv.to_string().parse(), Ok(mv));
        }
    }
}
