//! Token games as a user writes them: published counts, the rules file, and every other question.

use playcount::games::AnyPosition;
use playcount::games::tokens::{Bounds, Rule};
use playcount::{BigInt, BigUint, Budget, Context, Engine, ErrorKind, Position, Result, TokenGame};

use crate::support::published;

const STORED: &str = include_str!("../fixtures/stored/rules-v1.json");

fn count(game: &TokenGame) -> BigUint {
    let mut context = Context::new();
    let plays = context.choose_engine(Engine::Sweep).count(game).unwrap();
    assert_eq!(context.latest_engine(), Some(Engine::Sweep));
    plays
}

fn assert_published(id: &str, last: u64, term: impl Fn(usize) -> BigUint) {
    let terms = published(id);
    assert!(terms.iter().any(|&(n, _)| n == last));
    for (n, expected) in terms.into_iter().filter(|&(n, _)| n <= last) {
        assert_eq!(term(n as usize), expected, "{id} at {n}");
    }
}

/// The product of chains with so many elements.
fn box_of(sides: &[usize]) -> TokenGame {
    let (mut elements, mut covers) = (1, Vec::new());
    let all: usize = sides.iter().product();
    for &side in sides {
        let lower = (0..all).filter(|it| it / elements % side + 1 < side);
        covers.extend(lower.map(|it| (it, it + elements)));
        elements *= side;
    }
    TokenGame::linear_extensions(all, covers).unwrap()
}

fn cram(rows: usize, columns: usize) -> TokenGame {
    let across = (0..rows * columns).filter(|it| it % columns > 0).map(|it| (it - 1, it));
    let pairs = across.chain((columns..rows * columns).map(|it| (it - columns, it)));
    let dominoes = pairs.map(|(a, b)| Rule::new().take(a, 1).take(b, 1));
    TokenGame::new((0..rows * columns).map(|cell| (cell, 1)), dominoes).unwrap()
}

#[test]
fn linear_extensions_are_as_published() {
    assert_published("A039622", 9, |n| count(&box_of(&[n, n])));
    assert_published("A114714", 15, |n| count(&box_of(&[2, 2, n])));
    assert_published("A046873", 5, |n| count(&box_of(&vec![2; n])));
}

#[test]
#[ignore = "slow"]
fn the_largest_published_counts_hold() {
    assert_published("A046873", 6, |n| count(&box_of(&vec![2; n])));
    let is_hole = |(row, column): (i32, i32)| {
        row.abs().min(column.abs()) < 2 && row.abs().max(column.abs()) < 4
    };
    let holes: Vec<_> =
        (0..49).map(|it| (it / 7 - 3, it % 7 - 3)).filter(|&it| is_hole(it)).collect();
    let name = |(row, column)| format!("{row},{column}");
    let jumps = holes.iter().flat_map(|&(row, column)| {
        let line = move |(down, right): (i32, i32)| {
            [0, 1, 2].map(|k| (row + k * down, column + k * right))
        };
        [(0, 1), (1, 0), (0, -1), (-1, 0)].map(line)
    });
    let jumps = jumps.filter(|line| line.iter().all(|&it| is_hole(it))).map(|line| {
        let [from, over, to] = line.map(name);
        Rule::new().take(from, 1).take(over, 1).at_most(&to, 0).give(to, 1)
    });
    let pegs = TokenGame::new(holes.iter().map(|&it| (name(it), (it != (0, 0)).into())), jumps);
    let plays = Context::with_budget(Budget::new().with_memory(4 << 30)).count(&pegs.unwrap());
    assert_eq!(plays.unwrap().to_string(), "577116156815309849672");
}

#[test]
fn domino_tilings_are_as_published() {
    // A cell at a time: a move deals with the first cell that is left.
    assert_published("A004003", 5, |half| {
        let n = 2 * half;
        let cells = 0..n * n;
        let across = cells.clone().filter(|it| it % n + 1 < n).map(|it| (it, it + 1));
        let pairs = across.chain(cells.clone().filter(|it| it + n < n * n).map(|it| (it, it + n)));
        let domino = |(a, b): (usize, usize)| {
            (0..a).fold(Rule::new().take(a, 1).take(b, 1), |rule, it| rule.at_most(it, 0))
        };
        let board = TokenGame::new(cells.clone().map(|cell| (cell, 1)), pairs.map(domino)).unwrap();
        let covered = board.at(cells.map(|cell| (cell, 0))).unwrap();
        let tilings = playcount::paths(&board).goal_positions([covered]).last().unwrap();
        tilings.unwrap().try_into().unwrap()
    });
}

#[test]
fn refinements_of_a_pile_are_as_published() {
    assert_published("A213385", 26, |n| {
        let splits = (2..=n).flat_map(|size| (1..=size / 2).map(move |part| (size, part)));
        let splits =
            splits.map(|(size, part)| Rule::new().take(size, 1).give(part, 1).give(size - part, 1));
        let pile = TokenGame::new((1..=n).map(|size| (size, (size == n).into())), splits).unwrap();
        playcount::paths(&pile).sum::<Result<BigInt>>().unwrap().try_into().unwrap()
    });
}

#[test]
fn it_gets_every_question_by_itself_and_as_any_position() {
    let board = cram(3, 4);
    playcount::check_laws(&board).unwrap();
    let plays: Vec<_> = playcount::list(&board).map(Result::unwrap).collect();
    let any = AnyPosition::from(board.clone());
    assert_eq!(
        (count(&board), playcount::count(&any)),
        (plays.len().into(), Ok(plays.len().into()))
    );
    assert_eq!(playcount::rank(&board, &plays[777]), Ok(777u32.into()));
    assert_eq!(playcount::nim_value(&cram(3, 3)).unwrap(), 0);
    assert!(playcount::census(&any).eq(playcount::census(&playcount::Search::new(board))));
}

#[test]
fn the_stored_rules_file_reads_whole() {
    let game = TokenGame::from_json(STORED).unwrap();
    let big: BigInt = "-100000000000000000000".parse().unwrap();
    let rules = [
        Rule::new().name("up").give("height", 1).take("fuel", 1).at_most("height", 2).statistic(1),
        Rule::new().name("level").at_least("height", 1).take("fuel", 1).weight(big.clone()),
        Rule::new().take("height", 1),
    ];
    assert_eq!(game, TokenGame::new([("height", 0), ("fuel", 4)], rules).unwrap());
    assert_eq!(TokenGame::from_json(&game.to_json()), Ok(game.clone()));
    let grounded = playcount::paths(&game).to(4).goal_bounds([Bounds::new().at_most("height", 0)]);
    let fourth = grounded.unwrap().by_statistic().last().unwrap();
    assert_eq!(fourth, Ok([(1, big.pow(2)), (2, 2.into())].into()));
}

#[test]
fn a_sum_keeps_the_weights_and_statistics_of_its_token_games() {
    let one_move = |rule: Rule| TokenGame::new([("a", 1)], [rule.take("a", 1)]).unwrap();
    let (left, right) = (Rule::new().weight(3).statistic(1), Rule::new().weight(-5).statistic(7));
    let stairs = playcount::FnGame::new(1u8, |&n| n.checked_sub(1));
    let sum = playcount::Sum::new(one_move(left), playcount::Sum::new(stairs, one_move(right)));
    let last = playcount::paths(&sum).by_statistic().last().unwrap();
    assert_eq!(last, Ok([(8, BigInt::from(6 * 3 * -5))].into()));
}

#[test]
fn a_pasted_rules_file_reads_as_the_clean_one() {
    let clean = TokenGame::from_json(STORED).unwrap();
    assert!(STORED.contains(": 4"));
    for text in [format!("```json\n{STORED}```\n"), STORED.replace(": 4", ": 4.0")] {
        assert_eq!(TokenGame::from_json(&text).as_ref(), Ok(&clean));
    }
}

#[test]
fn a_whole_number_reads_exactly_in_any_notation() {
    let cases =
        [("1.0", 1), ("1e3", 1000), ("-2.50E+1", -25), ("1200e-2", 12), ("0.07e2", 7), ("-0.0", 0)];
    for (text, weight) in cases {
        let file = format!(r#"{{"start": {{}}, "moves": [{{"weight": {text}}}]}}"#);
        let expected = TokenGame::new([("", 0); 0], [Rule::new().weight(weight)]);
        assert_eq!(TokenGame::from_json(&file), expected, "{text}");
    }
}

#[test]
fn moves_with_one_name_are_told_apart_where_both_are_legal() {
    let take = |tokens| Rule::new().take("n", tokens);
    // The last four display as `a_b`, `a_b`, `5` and `5`.
    let rules = [
        take(3).name("go"),
        take(1).name("go"),
        take(2).name("go#1"),
        take(2).name("a b"),
        take(1).name("a_b"),
        take(2),
        take(1).name(5),
    ];
    let game = TokenGame::new([("n", 3)], rules).unwrap();
    let words = |game: &TokenGame| Vec::from_iter(game.moves().map(|mv| mv.to_string())).join(" ");
    assert_eq!(words(&game), "go go#1# go#1 a_b a_b#4 5 5#6");
    assert_eq!(words(&game.at([("n", 1)]).unwrap()), "go a_b 5");
    assert!(!game.to_json().contains("#4"));

    let any = AnyPosition::from(game);
    assert_eq!(playcount::count(&any), Ok(46u32.into()));
    for rank in (0..46u32).map(BigUint::from) {
        let play = playcount::unrank(&any, &rank).unwrap();
        let text = Vec::from_iter(play.iter().map(ToString::to_string)).join(" ");
        assert_eq!(playcount::rank(&any, &playcount::typed::play(&any, &text).unwrap()), Ok(rank));
    }
}

#[test]
fn a_relation_of_an_element_to_itself_says_nothing() {
    let divides = (1..=6).flat_map(|a| (a..=6).step_by(a).map(move |b| (a - 1, b - 1)));
    assert_eq!(count(&TokenGame::linear_extensions(6, divides).unwrap()), 25u32.into());
    assert!(TokenGame::linear_extensions(2, [(0, 1), (1, 0)]).is_err());
    assert!(TokenGame::linear_extensions(2, [(2, 2)]).is_err());
}

#[test]
fn a_wrong_rules_file_names_its_fault() {
    let file =
        |start: &str, mv: &str| format!(r#"{{"start": {{{start}}}, "moves": [{{}}, {{{mv}}}]}}"#);
    let cases = [
        (file(r#""a": 1"#, r#""take": {"b": 1}"#), "move 1: there is no place `b`"),
        (file(r#""a": 1"#, r#""taek": {"a": 1}"#), "take"),
        (file(r#""a": 1, "a": 2"#, ""), "`a`"),
        (file(r#""a": -1"#, ""), "`a`"),
        (file(r#""a": 4294967296"#, ""), "4294967295"),
        (file(r#""a": 1"#, r#""weight": 0.5"#), "`0.5`"),
        (file(r#""a": 1"#, r#""weight": 100000000000000000001"#), "in quotes"),
        (r#"{"version": 3, "start": {}, "moves": []}"#.into(), "version 3"),
        (r#"{"start": {}}"#.into(), "no `moves`"),
        (file(r#""a": 1"#, r#""weight": 0.99999999999999999999"#), "`0.99999999999999999999`"),
        (file(r#""a": 1"#, r#""statistic": 1e-400"#), "`1e-400`"),
        (file(r#""a": 1"#, r#""weight": 1e30"#), "in quotes"),
        (file(r#""a": 1"#, r#""weight": true"#), "`true`"),
        (file(r#""a": 1"#, r#""name": 7"#), "name: expected a string"),
        (file(r#""a": 3.00000000000000000001"#, ""), "`a`"),
        (r#"{"start": {}, "moves": [[]]}"#.into(), "move 0: expected an object"),
        ("[".repeat(100_000), "line 1"),
        ("[".repeat(100_000) + &"]".repeat(100_000), "expected an object"),
    ];
    for (text, cause) in cases {
        let error = TokenGame::from_json(&text).unwrap_err();
        assert!(error.kind() == ErrorKind::Invalid && error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn a_place_that_outgrows_its_integer_is_named() {
    let rules = [Rule::new().take("time", 1).give("purse", 2_000_000_000)];
    let game = TokenGame::new([("time", 3), ("purse", 0)], rules).unwrap();
    for engine in [Engine::Search, Engine::Sweep] {
        let error = Context::new().choose_engine(engine).count(&game).unwrap_err();
        assert!(
            error.kind() == ErrorKind::TooLarge && error.to_string().contains("`purse`"),
            "{error}"
        );
    }
    assert!(!game.is_finished());
}

#[test]
fn a_game_that_repeats_or_never_ends_is_an_error() {
    let swaps = [Rule::new().take("a", 1).give("b", 1), Rule::new().take("b", 1).give("a", 1)];
    let ring = TokenGame::new([("a", 5), ("b", 0)], swaps).unwrap();
    assert_eq!(playcount::count(&ring).unwrap_err().kind(), ErrorKind::Cycle);
    assert_eq!(playcount::distances(&ring).collect::<Result<_>>(), Ok(vec![1; 6]));
    let endless = TokenGame::new([("a", 0)], [Rule::new().give("a", 1)]).unwrap();
    let counted = Context::with_budget(Budget::new().with_memory(1 << 20)).count(&endless);
    assert_eq!(counted.unwrap_err().kind(), ErrorKind::MemoryLimit);
}

#[cfg(feature = "serde")]
#[test]
fn it_serialises_and_runs_in_a_folder() {
    let board = cram(4, 4);
    let text = serde_json::to_string(&board).unwrap();
    assert_eq!(serde_json::from_str::<TokenGame>(&text).unwrap(), board);
    let folder = tempfile::tempdir().unwrap();
    let run = playcount::LongRun::in_folder(folder.path(), "cram");
    assert_eq!(run.count(&board), playcount::count(&playcount::Search::new(board)));
}

#[cfg(feature = "serde")]
#[test]
fn a_folder_keeps_weights_and_statistics_but_no_closure() {
    let game = TokenGame::from_json(STORED).unwrap();
    let paths = || playcount::paths(&game).to(12);
    let expected: Result<Vec<_>> = paths().by_statistic().collect();
    assert!(expected.as_ref().is_ok_and(|terms| terms[4].len() > 1 && terms[12].is_empty()));
    let folder = tempfile::tempdir().unwrap();
    let run = || playcount::LongRun::in_folder(folder.path(), "flight");
    // The second run reads what the first has stored.
    assert_eq!(
        [run(), run()].map(|run| run.collect(paths().by_statistic())),
        [expected.clone(), expected]
    );
    for refused in [run().collect(paths().goal(|_| true)), run().collect(paths().weight(|_, _| 2))]
    {
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::Unsupported);
    }
}

#[test]
fn goals_and_moves_are_read_from_text() {
    let game = TokenGame::from_json(STORED).unwrap();
    let reaching = |text| -> Result<Vec<BigInt>> {
        playcount::paths(&game).to(2).goal_bounds([game.parse_goal(text)?])?.collect()
    };
    assert_eq!(reaching(r#"{"height": 0, "fuel": 3}"#), Ok([0, 0, 1].map(Into::into).into()));
    assert_eq!(reaching(r#"{"at_most": {"height": 0}}"#), Ok([1, 0, 1].map(Into::into).into()));
    assert_eq!(reaching(r#"{"take": {"fuel": 1}}"#).unwrap_err().kind(), ErrorKind::Invalid);

    let any = AnyPosition::from(game.clone());
    let [up, level] = ["up", "level"].map(|name| any.parse_move(name).unwrap());
    assert_eq!(Vec::from_iter(any.moves()), [up]);
    assert_eq!(game.to_string(), r#"{"fuel": 4}"#);
    assert!(any.play(&level).unwrap_err().to_string().contains("at least 1 on `height`"));
    assert!(TokenGame::linear_extensions(2, [(0, 2)]).is_err());
}

#[cfg(feature = "proptest")]
proptest::proptest! {
    #![proptest_config(crate::support::seeded(100))]

    #[test]
    fn the_sweep_equals_search_on_random_games(game in playcount::strategies::token_game(3)) {
        let searched = Context::new().choose_engine(Engine::Search).count(&game);
        proptest::prop_assert_eq!(Ok(count(&game)), searched);
        proptest::prop_assert_eq!(TokenGame::from_json(&game.to_json()), Ok(game));
    }
}

/// Each of some places is switched on and off, and `amend` adds to the moves that switch one on.
fn switches(places: u32, amend: fn(Rule) -> Rule) -> TokenGame {
    let rules = (1..=places)
        .flat_map(|it| [amend(Rule::new().at_most(it, 0).give(it, 1)), Rule::new().take(it, 1)]);
    TokenGame::new((0..=places).map(|it| (it, 0)), rules).unwrap()
}

#[test]
fn a_statistic_does_not_hide_a_cycle() {
    let last =
        playcount::paths(&switches(12, |rule| rule.statistic(1))).by_statistic().take(500).last();
    assert_eq!(last.unwrap().unwrap_err().kind(), ErrorKind::Cycle);
}

#[test]
fn bounds_are_no_goal_in_another_game() {
    let paths = playcount::paths(&cram(2, 2)).goal_bounds([Bounds::new().at_most(3, 1)]).unwrap();
    assert_eq!(paths.starts([cram(1, 2)]).collect::<Result<_>>(), Ok(vec![BigInt::ZERO; 2]));
}

/// A search would hold every position of the one play, with a number for each element.
#[test]
fn a_long_chain_is_counted_and_sampled_in_little_memory() {
    let elements = 1500;
    let chain = TokenGame::linear_extensions(elements, (1..elements).map(|it| (it - 1, it)));
    let (chain, small) = (chain.unwrap(), Budget::new().with_memory(8 << 20));
    let mut context = Context::with_budget(small.clone());
    assert_eq!(context.count(&chain).unwrap(), 1u32.into());
    assert_eq!(context.latest_engine(), Some(Engine::Sweep));
    let play = Context::with_budget(small).unrank(&chain, &BigUint::ZERO).unwrap();
    assert!(play.iter().map(|mv| mv.number()).eq(0..elements));
}

/// Each place is a level of the diagrams, and work on those recurses through them all.
#[test]
fn thousands_of_places_stay_on_ranked_layers() {
    let places = 6000;
    let step = |(from, to)| Rule::new().take(from, 1).give(to, 1);
    let ring = (0..places).flat_map(|at| [(at, (at + 1) % places), ((at + 1) % places, at)]);
    let walk =
        TokenGame::new((0..places).map(|at| (at, u32::from(at == 0))), ring.map(step)).unwrap();
    let returns = || playcount::paths(&walk).to(6).goal_positions([walk.clone()]);
    let log =
        crate::logging::logged(|_| returns().last().unwrap().map(|it| assert_eq!(it, 20.into())));
    assert_eq!(log, ["paths: by the sweep", "token game: on ranked layers"]);
    assert_eq!(playcount::distances(&walk).to(2).collect::<Result<Vec<_>>>(), Ok(vec![1, 2, 2]));
    assert_eq!(playcount::count(&returns().solutions().unwrap().unwrap()), Ok(20u32.into()));
}
