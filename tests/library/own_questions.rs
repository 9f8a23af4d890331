//! Labels, solutions, the fold, and games made of closures.

use std::collections::BTreeMap;

use playcount::{
    BigUint, Budget, Context, Error, ErrorKind, FnGame, Mode, Outcome, Position, Result, Search,
};

use crate::support::published;
use test_games::pegs::{CENTRE, Pegs, START};

/// Nine pegs in a plus sign: a puzzle that can end in the centre.
const PLUS: Pegs = Pegs(0x00_08_08_3e_08_08_00);

fn stairs(height: u32, strides: Vec<u32>) -> FnGame<u32> {
    FnGame::new(height, move |&n| {
        strides.iter().filter_map(|&k| n.checked_sub(k)).collect::<Vec<_>>()
    })
}

#[test]
fn peg_solitaire_starts_as_a112737() {
    let rows = playcount::census(&START).canonical().to(9).map(Result::unwrap);
    let positions: Vec<_> = rows.map(|row| (row.moves(), row.positions().into())).collect();
    assert_eq!(positions, published("A112737")[..10]);
}

#[test]
fn solutions_are_the_listed_plays_that_pass() {
    let is_solved = |end: &Pegs| end.0 == CENTRE;
    let plays: Vec<_> = playcount::list(&PLUS).map(Result::unwrap).collect();
    let (passing, failing): (Vec<_>, Vec<_>) =
        plays.into_iter().partition(|play| is_solved(&playcount::replay(&PLUS, play).unwrap()));
    let counts = [(true, passing.len().into()), (false, failing.len().into())];
    assert_eq!(playcount::count_by_end(&PLUS, is_solved), Ok(counts.into()));

    let solutions = playcount::solutions(&PLUS, is_solved).unwrap().unwrap();
    assert_eq!(playcount::list(&solutions).collect::<Result<Vec<_>>>().as_ref(), Ok(&passing));
    for (rank, play) in passing.iter().enumerate() {
        assert_eq!(playcount::rank(&solutions, play), Ok(rank.into()));
        assert_eq!(playcount::unrank(&solutions, &rank.into()).as_ref(), Ok(play));
    }
    let error = playcount::rank(&solutions, &failing[0]).unwrap_err();
    assert!(error.to_string().contains("no solution follows"), "{error}");
    assert_eq!(playcount::solutions(&PLUS, |end| end.0 == 0), Ok(None));
    playcount::check_laws(&solutions).unwrap();
    playcount::check_laws(&PLUS).unwrap();
}

#[test]
fn solutions_are_sampled_uniformly() {
    // Of the 8 ways to 5 or just past it, a random walk would favour the short ones.
    let game = FnGame::new(0, |&n| if n < 5 { vec![n + 1, n + 2] } else { vec![] });
    let solutions = playcount::solutions(&game, |end| *end.state() == 5).unwrap().unwrap();
    let mut seen = BTreeMap::<_, u32>::new();
    for play in Context::new().samples(&solutions, 1).unwrap().take(1600) {
        *seen.entry(format!("{:?}", play.unwrap())).or_default() += 1;
    }
    assert!(seen.len() == 8 && seen.values().all(|n| (160..240).contains(n)), "{seen:?}");
}

#[test]
fn a_label_that_the_canonical_form_moves_is_caught() {
    let is_left = |end: &Pegs| end.0 == CENTRE >> 3;
    assert_eq!(playcount::check_label(&PLUS, |end| end.0.count_ones()), Ok(()));
    assert_eq!(playcount::check_label(&PLUS, is_left).unwrap_err().kind(), ErrorKind::BrokenLaw);
    assert_eq!(playcount::check_label(&Search::new(PLUS), |end| is_left(end.position())), Ok(()));
}

#[test]
fn a_function_meets_the_canonical_form_only_on_request() {
    // The plus sign can end with one peg at the tip of any arm, and its form forgets which.
    let mut listed = BTreeMap::<u64, BigUint>::new();
    for play in playcount::list(&PLUS) {
        *listed.entry(playcount::replay(&PLUS, &play.unwrap()).unwrap().0).or_default() += 1u32;
    }
    assert_eq!(playcount::count_by_end(&PLUS, |end| end.0).as_ref(), Ok(&listed));
    let mut context = Context::new();
    let merged = context.canonical_count_by_end(&PLUS, |end| end.0).unwrap();
    assert!(merged.len() < listed.len());
    for (&pegs, plays) in &listed {
        let found = playcount::solutions(&PLUS, |end| end.0 == pegs).unwrap().unwrap();
        assert_eq!(playcount::count(&found).as_ref(), Ok(plays));
        let folded = playcount::fold(&PLUS, |board, after: &[u32]| {
            after.iter().sum::<u32>() + u32::from(board.0 == pegs)
        });
        assert_eq!(folded.map(BigUint::from).as_ref(), Ok(plays));
    }

    // A label that the form preserves gets the same answers on request.
    let is_solved = |end: &Pegs| end.0 == CENTRE;
    assert_eq!(context.canonical_count_by_end(&PLUS, is_solved).unwrap()[&true], listed[&CENTRE]);
    let found = context.canonical_solutions(&PLUS, is_solved).unwrap().unwrap();
    let plain = playcount::solutions(&PLUS, is_solved).unwrap().unwrap();
    assert!(playcount::list(&found).eq(playcount::list(&plain)));
}

#[test]
fn a_fold_is_shown_canonical_forms_only_on_request() {
    // Heaps of n and of -n are the same game, and a move leaves one of each.
    let split = |heaps: &Vec<i32>| match heaps[..] {
        [n] if n != 0 => vec![vec![n.abs() - 1, 1 - n.abs()]],
        _ => vec![],
    };
    let game = FnGame::new(vec![-2], split)
        .with_canonical(|heaps| heaps.iter().map(|n| n.abs()).collect())
        .with_components(|heaps| heaps.chunks(1).map(Vec::from).collect());
    let least = |at: &FnGame<Vec<i32>>, after: &[i32], _: &mut Context| {
        Ok(*at.state().iter().chain(after).min().unwrap())
    };
    let add = |a: &i32, b: &i32, _: &mut Context| Ok(*a.min(b));
    let (mut context, positive) = (Context::new(), game.at(vec![2]));
    assert_eq!(context.try_fold(&game, least), Ok(-2));
    assert_eq!(context.canonical_try_fold(&game, least), Ok(1));
    assert_eq!(context.try_fold_sums(&positive, least, add), Ok(-1));
    assert_eq!(context.canonical_try_fold_sums(&positive, least, add), Ok(0));
}

#[test]
fn the_solutions_of_a_token_game_keep_its_weights_and_statistics() {
    let rules = r#"{"start": {"heap": 5}, "moves": [
        {"name": "two", "take": {"heap": 2}, "weight": 3, "statistic": 1},
        {"name": "again", "take": {"heap": 2}, "weight": 4},
        {"name": "three", "take": {"heap": 3}, "weight": 10, "statistic": 5}]}"#;
    let game = playcount::TokenGame::from_json(rules).unwrap();
    // A two and a three, in either order, empty the heap. Two twos leave a token.
    let emptied = playcount::solutions(&game, |end| end.tokens() == [0]).unwrap().unwrap();
    let terms: Result<Vec<_>> = playcount::paths(&emptied).collect();
    assert_eq!(terms, Ok([1, 17, 140].map(Into::into).into()));
    let last = playcount::paths(&emptied).by_statistic().last().unwrap();
    assert_eq!(last, Ok([(5, 80.into()), (6, 60.into())].into()));
    let play = playcount::unrank(&emptied, &1u32.into()).unwrap();
    assert_eq!(crate::support::spelled(&play), "again three");
    assert_eq!(playcount::count(&emptied), Ok(4u32.into()));
}

#[test]
fn a_fold_sees_each_position_once_at_any_depth() {
    let deep = || {
        let mut calls = 0;
        let longest = playcount::fold(&stairs(100_000, vec![2, 1]), |_, after: &[u32]| {
            calls += 1;
            // The children come in the order of the moves.
            after.last().map_or(0, |longest| longest + 1)
        });
        assert_eq!((longest, calls), (Ok(100_000), 100_001));
    };
    std::thread::Builder::new().stack_size(128 << 10).spawn(deep).unwrap().join().unwrap();
}

#[test]
fn a_fold_obeys_the_budget() {
    let mut context = Context::with_budget(Budget::new().with_memory(1 << 20));
    let kind = |answer: Result<()>| answer.unwrap_err().kind();
    assert_eq!(kind(context.fold(&stairs(1_000_000, vec![1]), |_, _| ())), ErrorKind::MemoryLimit);
    assert_eq!(kind(context.fold(&stairs(5, vec![0]), |_, _| ())), ErrorKind::Cycle);
    let mut charging = |bytes| context.try_fold(&stairs(9, vec![1]), |_, _, c| c.charge(bytes));
    assert_eq!(charging(100_000), Ok(()));
    assert_eq!(kind(charging(110_000)), ErrorKind::MemoryLimit);
    assert_eq!(context.memory_used(), 0);
}

#[test]
fn two_closure_games_share_no_answers() {
    let mut context = Context::new();
    // Each is dropped before the next is made, so an address would not tell them apart.
    for (strides, plays) in [(vec![1, 2], 89u32), (vec![1, 2, 3], 274), (vec![1, 1], 1024)] {
        let game = stairs(10, strides);
        assert_eq!(context.count(&game), Ok(plays.into()));
        context.check_laws(&game.at(6)).unwrap();
    }
    let game = stairs(4, vec![1, 2]);
    assert_eq!(context.outcome(&game, Mode::Normal), Ok(Outcome::Win));
    assert_eq!(
        context.outcome(&game.with_ending(|_| Outcome::Draw), Mode::Normal),
        Ok(Outcome::Draw)
    );
}

#[test]
fn a_play_of_a_closure_game_is_its_states() {
    let game = stairs(4, vec![1, 2]);
    let play = game.steps_through([2, 1, 0]).unwrap();
    assert_eq!(playcount::rank(&game, &play), Ok(BigUint::from(3u32)));
    assert_eq!(format!("{:?}", playcount::unrank(&game, &3u32.into()).unwrap()), "[2, 1, 0]");
    assert_eq!(game.steps_through([3, 0]).unwrap_err().to_string(), "move 2: 0 does not follow 3");
    assert_eq!(game.play(&play[1]).unwrap_err().kind(), ErrorKind::IllegalMove);
}

#[test]
fn a_closure_that_fails_ends_the_question_in_its_error() {
    fn unless<T>(fails: bool, value: T) -> Result<T> {
        if fails { Err(Error::new(ErrorKind::Invalid, "my own")) } else { Ok(value) }
    }
    let (game, failure) = (stairs(6, vec![1]), unless(true, ()));
    let moves = FnGame::try_new(6u32, |&n| unless(n == 3, (0..n).collect()));
    for broken in [moves, game.clone().try_with_canonical(|&n| unless(n == 3, n))] {
        assert_eq!(playcount::count(&broken).map(drop), failure);
        assert_eq!(playcount::sample(&broken, 1).map(drop), failure);
        assert_eq!(playcount::nim_value(&broken).map(drop), failure);
        assert_eq!(playcount::census(&broken).canonical().last().unwrap().map(drop), failure);
    }
    let broken = game.try_with_ending(|_| unless(true, Outcome::Draw));
    assert_eq!(playcount::outcome(&broken, Mode::Normal).map(drop), failure);
    assert_eq!(playcount::count_by_outcome(&broken, Mode::Normal).map(drop), failure);
}
