//! Who wins Binary Fusion, against brute force over the puzzle as it is stated.

use std::collections::{BTreeMap, BTreeSet};

use playcount::games::AnyPosition;
use playcount::games::fusion::{Fusion, Move};
use playcount::{BigUint, ErrorKind, Mode, Outcome, Player, Position, Search, Sum};

use crate::support::position;

/// The last digits of all the ways to replace any two of `digits` by 0 if equal, and 1 if not.
fn last_digits(digits: &[u8]) -> BTreeSet<u8> {
    if let [last] = digits {
        return [*last].into();
    }
    let pairs = (0..digits.len()).flat_map(|later| (0..later).map(move |earlier| (earlier, later)));
    let boards = pairs.map(|(earlier, later)| {
        let mut rest = digits.to_vec();
        rest[earlier] = u8::from(rest.remove(later) != digits[earlier]);
        rest.sort_unstable();
        rest
    });
    boards.collect::<BTreeSet<_>>().iter().flat_map(|board| last_digits(board)).collect()
}

/// Asks every question about who wins, where the player to move is known to get `outcome`.
fn check<P: Position>(position: &P, mode: Mode, outcome: Outcome) {
    let (moves, at) = (Vec::from_iter(position.moves()), format!("{position:?} {mode:?}"));
    let winning = if outcome == Outcome::Win { moves.clone() } else { Vec::new() };
    assert_eq!(playcount::outcome(position, mode), Ok(outcome), "{at}");
    assert_eq!(playcount::winner(position, mode).ok(), outcome.winner(), "{at}");
    assert_eq!(playcount::fixed_winner(position, mode), Ok(outcome.winner()), "{at}");
    assert_eq!(playcount::winning_move(position, mode), Ok(winning.first().cloned()), "{at}");
    assert_eq!(playcount::winning_moves(position, mode), Ok(winning), "{at}");
    let chosen = playcount::choose_move(position, mode, 1).unwrap();
    assert_eq!(chosen.and_then(|it| it.outcome()), moves.first().map(|_| outcome), "{at}");
    assert_eq!(playcount::best_moves(position, mode), Ok(moves), "{at}");
    let mut counts = playcount::count_by_outcome(position, mode).unwrap();
    counts.retain(|_, plays| *plays != BigUint::ZERO);
    assert_eq!(counts, BTreeMap::from([(outcome, playcount::count(position).unwrap())]), "{at}");
    assert_eq!(playcount::nim_value(position).unwrap_err().kind(), ErrorKind::Unsupported);
}

/// Checks `board`, which `moves` moves have led to, and every position after it.
fn check_from(board: Fusion, moves: u32) {
    let digits = [vec![0; board.zeros() as usize], vec![1; board.ones() as usize]].concat();
    let [last] = Vec::from_iter(last_digits(&digits))[..] else { panic!("a move matters") };
    let normal = if (last == 0) == moves.is_multiple_of(2) { Outcome::Win } else { Outcome::Loss };
    for (mode, outcome) in [(Mode::Normal, normal), (Mode::Misere, normal.for_opponent())] {
        check(&board, mode, outcome);
        check(&Search::new(board), mode, outcome);
        check(&position(&board.to_string()), mode, outcome);
    }
    board.moves().for_each(|mv| check_from(board.play(&mv).unwrap(), moves + 1));
}

#[test]
fn the_first_player_wins_just_if_the_last_digit_is_zero() {
    for (zeros, ones) in (1..=7).flat_map(|all| (0..=all).map(move |ones| (all - ones, ones))) {
        check_from(Fusion::new(zeros, ones).unwrap(), 0);
    }
}

#[test]
fn large_boards_need_no_search() {
    let huge = Fusion::new(10u64.pow(18) + 1, 10u64.pow(18)).unwrap();
    for (board, winner) in [(huge, Player::First), (huge.play(&Move::Y).unwrap(), Player::Second)] {
        assert_eq!(playcount::winner(&board, Mode::Normal), Ok(winner));
        assert_eq!(playcount::fixed_winner(&board, Mode::Misere), Ok(Some(winner.other())));
    }
    check(&position("fusion:30000,40001"), Mode::Normal, Outcome::Loss);
}

#[test]
fn beside_another_game_it_is_counted_and_has_no_winner() {
    let sum = |other| Sum::new(position("fusion:3,4"), position(other));
    for both in [sum("chocolate:2x2"), sum("nim:2,2")] {
        assert_eq!(playcount::count(&both), playcount::count(&Search::new(both.clone())));
        let refusals = [
            playcount::winner(&both, Mode::Normal).map(drop),
            playcount::fixed_winner(&both, Mode::Normal).map(drop),
            playcount::count_by_outcome(&both, Mode::Misere).map(drop),
            playcount::nim_value(&both).map(drop),
        ];
        assert!(refusals.into_iter().all(|it| it.unwrap_err().kind() == ErrorKind::Unsupported));
    }
    // Only the engine of sums can count this one.
    assert!(playcount::count(&sum("grundy:120")).is_ok());
}

#[test]
fn a_goal_is_a_board_and_a_layer_knows_whose_turn_it_is() {
    let start = position("fusion:3,4");
    // The board is met after three moves: by XXY, XYX and YXX.
    let paths = playcount::paths(&start).goal_positions([position("fusion:2,2")]);
    let counts: Vec<String> = paths.map(|count| count.unwrap().to_string()).collect();
    assert_eq!(counts[..5], ["0", "0", "0", "3", "0"]);

    let paths = playcount::paths(&start)
        .goal(|at: &AnyPosition| playcount::winner(at, Mode::Normal) == Ok(Player::First));
    let counts: Vec<String> = paths.map(|count| count.unwrap().to_string()).collect();
    assert_eq!(counts[..7], ["1", "0", "4", "0", "10", "0", "14"]);
}
