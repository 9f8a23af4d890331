//! What the library finds in a token game's rules by itself: components, and small diagrams.

use playcount::games::AnyPosition;
use playcount::games::tokens::Rule;
use playcount::{
    BigUint, Budget, Cancel, Context, Engine, ErrorKind, Mode, Position, Result, TokenGame,
};

use crate::support::published;

/// Take turns to choose cells of a board, of which no two may clash.
fn node_kayles(rows: usize, columns: usize, clash: fn(usize, usize) -> bool) -> TokenGame {
    let cells = 0..rows * columns;
    let rule = |own: usize| {
        let clashes = |it: &usize| {
            clash((it / columns).abs_diff(own / columns), (it % columns).abs_diff(own % columns))
        };
        cells
            .clone()
            .filter(clashes)
            .fold(Rule::new().take(own, 1), |rule, it| rule.at_least(it, 1))
    };
    TokenGame::new(cells.clone().map(|cell| (cell, 1)), cells.clone().map(rule)).unwrap()
}

fn queens(side: usize) -> TokenGame {
    node_kayles(side, side, |down, across| down == 0 || across == 0 || down == across)
}

fn neighbours(rows: usize, columns: usize) -> impl Iterator<Item = (usize, usize)> {
    let across = (0..rows * columns).filter(move |it| it % columns > 0).map(|it| (it - 1, it));
    across.chain((columns..rows * columns).map(move |it| (it - columns, it)))
}

fn cram(rows: usize, columns: usize) -> TokenGame {
    let dominoes = neighbours(rows, columns).map(|(a, b)| Rule::new().take(a, 1).take(b, 1));
    TokenGame::new((0..rows * columns).map(|cell| (cell, 1)), dominoes).unwrap()
}

/// The values are as published up to `last`, which is large enough to go by components unasked.
fn assert_nim_values(id: &str, last: u64, game: fn(usize) -> TokenGame) {
    let mut context = Context::new();
    for (n, expected) in published(id).into_iter().filter(|&(n, _)| n <= last) {
        let value = context.nim_value(&game(n as usize)).unwrap();
        assert_eq!(BigUint::from(value.get()), expected, "{id} at {n}");
    }
    assert_eq!(context.latest_engine(), Some(Engine::Residual));
}

#[test]
fn nim_values_are_as_published() {
    assert_nim_values("A316632", 16, |n| node_kayles(3, n, |down, across| down + across == 1));
    assert_nim_values("A344227", 9, queens);
    assert_eq!(playcount::nim_value(&AnyPosition::from(cram(5, 5))).unwrap(), 0);
}

#[test]
#[ignore = "slow"]
fn the_larger_published_nim_values_hold() {
    assert_nim_values("A344227", 12, queens);
    let values = [5, 6, 7, 8].map(|n| playcount::nim_value(&cram(5, n)).unwrap().get());
    assert_eq!(values, [0, 2, 1, 1]);
}

#[test]
fn winning_moves_are_those_of_the_solver_in_either_mode() {
    let board = cram(4, 6);
    for mode in [Mode::Normal, Mode::Misere] {
        let mut context = Context::new();
        let expected = Context::new().choose_engine(Engine::Solver).winning_moves(&board, mode);
        assert_eq!(context.winning_moves(&board, mode).unwrap(), expected.unwrap());
        assert_eq!(context.latest_engine(), Some(Engine::Residual));
    }
}

#[test]
fn tokens_that_no_longer_matter_are_forgotten() {
    // Chomp, in which a bite takes just its own square, and needs all those nearer to the corner.
    let (rows, columns) = (3, 9);
    let bite = |own: usize| {
        let nearer = (1..own).filter(|it| it % columns <= own % columns);
        nearer.fold(Rule::new().take(own, 1), |rule, it| rule.at_least(it, 1))
    };
    let squares = 1..rows * columns;
    let chomp = TokenGame::new(squares.clone().map(|it| (it, 1)), squares.map(bite)).unwrap();
    let by_rows = playcount::FnGame::new([columns; 3], move |&left| {
        let bites = (0..rows).flat_map(move |row| (0..left[row]).map(move |column| (row, column)));
        bites.skip(1).map(move |(row, column)| {
            [0, 1, 2].map(|it| if it < row { left[it] } else { left[it].min(column) })
        })
    });
    let mut context = Context::new();
    assert_eq!(context.nim_value(&chomp).unwrap(), playcount::nim_value(&by_rows).unwrap());
    assert_eq!(context.latest_engine(), Some(Engine::Residual));
}

/// A tree whose root comes first, and its linear extensions by the hook length formula.
fn tree(elements: usize) -> (TokenGame, BigUint) {
    let parent = |child: usize| (child.wrapping_mul(0x9e37_79b9) >> 7 & 0xffff) % child;
    let mut sizes = vec![1usize; elements];
    (1..elements).rev().for_each(|child| sizes[parent(child)] += sizes[child]);
    let hooks: BigUint = sizes.into_iter().map(BigUint::from).product();
    let covers = (1..elements).map(|child| (parent(child), child));
    let game = TokenGame::linear_extensions(elements, covers).unwrap();
    (game, (1..=elements).map(BigUint::from).product::<BigUint>() / hooks)
}

#[test]
fn a_large_tree_is_counted_and_ranked() {
    let (game, plays) = tree(200);
    let mut context = Context::new().for_one_question();
    assert_eq!(context.count(&game).unwrap(), plays);
    assert_eq!(context.latest_engine(), Some(Engine::Residual));

    let (game, plays) = tree(70);
    let last = playcount::unrank(&game, &(&plays - 1u32)).unwrap();
    let mut position = game.clone();
    for mv in &last {
        assert_eq!(position.moves().last().as_ref(), Some(mv));
        position = position.play(mv).unwrap();
    }
    assert_eq!(playcount::rank(&game, &last).unwrap() + 1u32, plays);
}

#[test]
fn a_count_stays_on_ranked_layers_where_components_gain_nothing() {
    let tableaux = TokenGame::linear_extensions(81, neighbours(9, 9)).unwrap();
    for game in [tableaux, cram(4, 5)] {
        let mut context = Context::new().for_one_question();
        context.count(&game).unwrap();
        assert_eq!(context.latest_engine(), Some(Engine::Sweep));
    }
}

#[test]
fn components_keep_to_the_budget() {
    let cancel = Cancel::new();
    let budget = Budget::new().with_cancel(cancel.clone()).with_progress(move |_| cancel.cancel());
    for (budget, kind) in [
        (budget, ErrorKind::Cancelled),
        (Budget::new().with_memory(1 << 20), ErrorKind::MemoryLimit),
    ] {
        let counted =
            Context::with_budget(budget).choose_engine(Engine::Residual).count(&cram(7, 7));
        assert_eq!(counted.unwrap_err().kind(), kind);
    }
}

#[test]
fn a_cycle_in_a_component_is_named_in_the_terms_of_the_game() {
    let pass = |from, to| Rule::new().take(from, 1).give(to, 1);
    let rules = [pass("here", "there"), pass("there", "here"), Rule::new().take("heap", 1)];
    let game = TokenGame::new([("here", 1), ("there", 0), ("heap", 3)], rules).unwrap();
    let error = Context::new().choose_engine(Engine::Residual).count(&game).unwrap_err();
    assert!(error.kind() == ErrorKind::Cycle && error.to_string().contains("here"), "{error}");
}

/// Each takes either fork first, then the other, and puts both back.
fn philosophers(seats: usize) -> TokenGame {
    let at = move |kind: &str, seat: usize| format!("{kind} {}", seat % seats);
    let kinds = [("thinks", 1), ("fork", 1), ("left", 0), ("right", 0), ("eats", 0)];
    let start = (0..seats).flat_map(|seat| kinds.map(|(kind, tokens)| (at(kind, seat), tokens)));
    let rules = (0..seats).flat_map(|seat| {
        let step = |from, to| Rule::new().take(at(from, seat), 1).give(at(to, seat), 1);
        let [left, right] = [seat, seat + 1].map(|it| at("fork", it));
        [
            step("thinks", "left").take(&left, 1),
            step("thinks", "right").take(&right, 1),
            step("left", "eats").take(&right, 1),
            step("right", "eats").take(&left, 1),
            step("eats", "thinks").give(&left, 1).give(&right, 1),
        ]
    });
    TokenGame::new(start, rules).unwrap()
}

#[test]
fn distances_need_no_room_for_the_positions() {
    let mut context = Context::with_budget(Budget::new().with_memory(64 << 20));
    assert_eq!(context.distances(&philosophers(20)).sum::<Result<u64>>(), Ok(3u64.pow(20)));
    let few = philosophers(5);
    assert!(playcount::distances(&few).eq(playcount::distances(&playcount::Search::new(few))));
}

#[test]
fn a_distance_with_more_positions_than_a_word_holds_is_refused() {
    let coins =
        TokenGame::new((0..70).map(|it| (it, 1)), (0..70).map(|it| Rule::new().take(it, 1)));
    let (mut binomial, mut distances) = (1u128, playcount::distances(&coins.unwrap()));
    for taken in 0.. {
        let Ok(expected) = u64::try_from(binomial) else { break };
        assert_eq!(distances.next(), Some(Ok(expected)));
        binomial = binomial * (70 - taken) / (taken + 1);
    }
    assert_eq!(distances.next().unwrap().unwrap_err().kind(), ErrorKind::TooLarge);
}
