//! Token games whose moves have sides.

use playcount::games::tokens::{Rule, TokenGame};
use playcount::partisan::Partisan;
use playcount::{Budget, Context, Engine, ErrorKind, GameKind, Mode, Position, Search, Side};
use proptest::prelude::*;
use test_games::partisan::domineering_with_facts;

use super::parsed;
use crate::support::seeded;

const STORED: &str = include_str!("../../fixtures/stored/rules-v2.json");

fn domineering(rows: u32, columns: u32) -> TokenGame {
    let domino = |at: u32, step: u32, side| Rule::new().take(at, 1).take(at + step, 1).side(side);
    let upright = (0..(rows - 1) * columns).map(|at| domino(at, columns, Side::Left));
    let flat = (0..rows * columns).filter(|at| (at + 1) % columns != 0);
    let rules = upright.chain(flat.map(|at| domino(at, 1, Side::Right)));
    TokenGame::new((0..rows * columns).map(|at| (at, 1)), rules).unwrap()
}

/// Colouring a path. In Col no neighbours have one colour, and in Snort none have both.
fn colouring(vertices: i32, is_col: bool) -> TokenGame {
    let places = (-1..=vertices).flat_map(|at| Side::BOTH.map(|side| (format!("{side}{at}"), 0)));
    let colour = |at: i32, side: Side| {
        let banned = if is_col { side } else { side.other() };
        let empty = [(side, at), (side.other(), at), (banned, at - 1), (banned, at + 1)];
        let rule = Rule::new().side(side).give(format!("{side}{at}"), 1);
        empty.into_iter().fold(rule, |rule, (side, at)| rule.at_most(format!("{side}{at}"), 0))
    };
    let rules = (0..vertices).flat_map(|at| Side::BOTH.map(|side| colour(at, side)));
    TokenGame::new(places, rules).unwrap()
}

/// The value by the token game's own moves, with no components.
fn plain_value(game: &TokenGame) -> playcount::Result<playcount::partisan::Value> {
    let with_turn = |game: &TokenGame, side: Side| {
        let held = game.places().iter().map(String::as_str).zip(game.tokens().iter().copied());
        game.at(held.chain([("right_to_move", side as u32)]))
    };
    playcount::value(&Partisan::try_new(game.clone(), move |game, side| {
        let game = with_turn(game, side)?;
        game.moves().map(|mv| with_turn(&game.play(&mv)?, Side::Left)).collect()
    }))
}

#[test]
fn domineering_is_the_same_game_as_data() {
    for (rows, columns) in [(2, 1), (1, 2), (2, 3), (3, 2), (3, 4), (4, 4)] {
        let (data, code) = (domineering(rows, columns), domineering_with_facts(rows, columns));
        assert_eq!(data.kind(), GameKind::Partisan);
        assert_eq!(playcount::value(&data), playcount::value(&code), "{rows}x{columns}");
        assert_eq!(playcount::winner(&data, Mode::Normal), playcount::winner(&code, Mode::Normal));
        let swept = Context::new().choose_engine(Engine::Sweep).count(&data);
        assert_eq!(swept, playcount::count(&Search::new(code)));
    }
    assert_eq!(playcount::check_laws(&domineering(2, 3)), Ok(()));
}

#[test]
fn components_are_found() {
    // The long path has billions of whole positions.
    let context = &mut Context::with_budget(Budget::new().with_memory(16 << 20));
    // The second player wins Col on a path, and the first wins Snort.
    assert_eq!(context.value(&colouring(26, true)), Ok(parsed("0")));
    assert!(context.value(&colouring(11, false)).unwrap().partial_cmp(&parsed("0")).is_none());
    for (vertices, is_col) in (1..7).flat_map(|n| [(n, true), (n, false)]) {
        let game = colouring(vertices, is_col);
        assert_eq!(playcount::value(&game), plain_value(&game));
    }
}

#[test]
fn components_that_differ_only_in_their_sides_are_kept_apart() {
    for tokens in [1, 3] {
        let rules = [("a", Side::Left), ("b", Side::Right), ("c", Side::Left)];
        let rules = rules.map(|(place, side)| Rule::new().take(place, 1).side(side));
        let game = TokenGame::new(["a", "b", "c"].map(|place| (place, tokens)), rules).unwrap();
        assert_eq!(playcount::value(&game), Ok(i64::from(tokens).into()));
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    /// Each move takes from one place, and gives only to a later one, so that the game ends.
    #[test]
    fn random_rules_have_the_value_of_their_moves(
        start in prop::collection::vec(prop_oneof![3 => Just(1), 1 => 0..3u32], 5),
        moves in prop::collection::vec((0..5usize, 0..5usize, 0..6, 0..3usize), 1..8),
    ) {
        let rules = moves.iter().enumerate().map(|(number, &(place, other, kind, side))| {
            let rule = Rule::new().take(place, 1);
            let rule = match kind {
                0 if other > place => rule.give(other, 1),
                1 => rule.at_most(other, 0),
                2 => rule.at_least(other, 1),
                3 | 4 => rule.take(other, 1),
                _ => rule,
            };
            if side < 2 || number == 0 { rule.side(Side::BOTH[side % 2]) } else { rule }
        });
        let game = TokenGame::new(start.into_iter().enumerate(), rules)?;
        prop_assert_eq!(playcount::value(&game)?, plain_value(&game)?);
        prop_assert_eq!(TokenGame::from_json(&game.to_json())?, game);
    }
}

#[test]
fn a_game_without_sides_has_its_nim_value() {
    let game =
        TokenGame::new([("heap", 14)], [1, 2, 3].map(|n| Rule::new().take("heap", n))).unwrap();
    assert_eq!(playcount::value(&game), Ok(parsed("*2")));
    assert!(game.to_json().starts_with("{\n  \"version\": 1,") && game.places() == ["heap"]);
}

#[test]
fn a_cycle_of_tokens_is_an_error() {
    let pass = |from, to| Rule::new().take(from, 1).give(to, 1).side(Side::Left);
    for rules in [vec![pass("a", "b"), pass("b", "a")], vec![Rule::new().side(Side::Right)]] {
        let game = TokenGame::new([("a", 1), ("b", 0)], rules).unwrap();
        assert_eq!(playcount::value(&game).unwrap_err().kind(), ErrorKind::Cycle);
    }
}

#[test]
fn the_stored_rules_file_of_version_2_reads_whole() {
    let take = |tokens| Rule::new().take("heap", tokens);
    let rules = [take(1).name("one").side(Side::Left), take(2).side(Side::Right), take(4)];
    let game = TokenGame::new([("heap", 5)], rules).unwrap();
    assert_eq!((TokenGame::from_json(STORED), game.to_json()), (Ok(game.clone()), STORED.into()));
    let names = |game: TokenGame| Vec::from_iter(game.moves().map(|mv| mv.to_string()));
    assert_eq!(names(game.at([("heap", 5), ("right_to_move", 1)]).unwrap()), ["1", "2"]);
    assert!(game.at([("right_to_move", 2)]).is_err());
    assert_eq!(names(game), ["one", "2"]);

    for (before, after, cause) in [
        ("\"version\": 2", "\"version\": 1", "must be of version 2"),
        ("\"right\"", "\"rihgt\"", "move 1: side"),
        ("\"left\"", "0", "expected a string"),
        ("\"right_to_move\": 0", "\"right_to_move\": 2", "0 or 1"),
        ("\"heap\": 2", "\"right_to_move\": 1", "move 1: the place `right_to_move` is kept"),
    ] {
        let error = TokenGame::from_json(&STORED.replace(before, after)).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
