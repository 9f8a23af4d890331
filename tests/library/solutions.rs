//! Solutions with any goal and number of moves, and the plays of token games on ranked layers.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use playcount::games::tokens::{Bounds, Rule};
use playcount::{
    BigInt, BigUint, Budget, Context, ErrorKind, FnGame, Position, Search, TokenGame, count, paths,
};
use proptest::prelude::*;

use crate::logging::logged;
use crate::support::{on_threads, published, seeded};

const BACKWARD: &str = "token game: on ranked layers, backward from the ends";

/// Every path of just so many `moves`, or else every play, that ends in the goal, in the order of ranks.
fn by_brute_force<P: Position>(
    at: &P,
    moves: Option<u64>,
    is_goal: &impl Fn(&P) -> bool,
) -> Vec<Vec<P::Move>> {
    if moves.map_or_else(|| at.is_finished(), |moves| moves == 0) {
        return vec![Vec::new(); is_goal(at).into()];
    }
    let starting_with = |mv: P::Move| {
        let rests = by_brute_force(&at.play(&mv).unwrap(), moves.map(|it| it - 1), is_goal);
        rests.into_iter().map(move |rest| [vec![mv.clone()], rest].concat())
    };
    at.moves().flat_map(starting_with).collect()
}

fn assert_has_just<P: Position>(solutions: Option<P>, plays: &[Vec<P::Move>]) {
    let Some(solutions) = solutions else { return assert!(plays.is_empty()) };
    assert_eq!(count(&solutions), Ok(plays.len().into()));
    assert_eq!(Vec::from_iter(playcount::list(&solutions).map(Result::unwrap)), plays);
    for (rank, play) in plays.iter().enumerate().step_by(plays.len() / 5 + 1) {
        assert_eq!(playcount::rank(&solutions, play), Ok(rank.into()));
        assert_eq!(playcount::unrank(&solutions, &rank.into()).as_ref(), Ok(play));
    }
    assert_eq!(playcount::sample(&solutions, 5), playcount::sample(&Search::new(solutions), 5));
}

/// Moves that take more than they give, unless the game may be `endless`.
fn token_games(endless: bool) -> impl Strategy<Value = TokenGame> {
    let rule = (0..3usize, 0..3usize, 1..3u32, 0..3usize, 1..5u32).prop_map(
        move |(from, to, moved, other, most)| {
            Rule::new()
                .take(from, moved)
                .give(to, moved - 1 + u32::from(endless))
                .at_most(other, most)
        },
    );
    (prop::collection::vec(0..3u32, 3), prop::collection::vec(rule, 1..5))
        .prop_map(|(start, rules)| TokenGame::new(start.into_iter().enumerate(), rules).unwrap())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn those_of_token_games_equal_brute_force(
        (game, moves) in prop_oneof![
            (token_games(false), prop::option::of(0..4u64)),
            (token_games(true), (0..6u64).prop_map(Some)),
        ],
        most in 0..3u32,
        threads in prop::sample::select(vec![1, 2, 7]),
    ) {
        let is_goal = move |end: &TokenGame| end.tokens()[0] <= most;
        let plays = by_brute_force(&game, moves, &is_goal);
        let ends = Vec::from_iter(plays.iter().map(|play| playcount::replay(&game, play).unwrap()));
        on_threads(threads, || {
            for kind in 0..3 {
                let lines = logged(|context| {
                    let all = moves.into_iter().fold(context.paths(&game), playcount::Paths::to);
                    let solutions = match kind {
                        0 => all.goal_bounds([Bounds::new().at_most(0, most)])?,
                        1 => all.goal_positions(ends.clone()),
                        _ => all.goal(is_goal),
                    };
                    solutions.solutions().map(|solutions| assert_has_just(solutions, &plays))
                });
                assert_eq!(lines[0], BACKWARD);
            }
        });
    }

    #[test]
    fn those_of_graphs_with_cycles_equal_brute_force(
        edges in prop::collection::vec(prop::collection::vec(0..5usize, 0..4), 5),
        moves in 0..6u64,
    ) {
        let game = FnGame::new(0, move |&at| edges[at].clone());
        let plays = by_brute_force(&game, Some(moves), &|end| end.state() % 2 == 0);
        let goal = [0, 2, 4].map(|at| game.at(at));
        assert_has_just(paths(&game).goal_positions(goal).to(moves).solutions().unwrap(), &plays);
    }
}

/// The domino tilings of a strip, a cell at a time. Its goal is its start.
fn dominoes(width: usize) -> TokenGame {
    let at = |column: usize| format!("at {}", column % width);
    let rules = (0..width).flat_map(|column| {
        let step = Rule::new().take(at(column), 1).give(at(column + 1), 1);
        let free = step.clone().at_most(column, 0);
        let across =
            (column + 1 < width).then(|| free.clone().at_most(column + 1, 0).give(column + 1, 1));
        [step.take(column, 1), free.give(column, 1)].into_iter().chain(across)
    });
    let places = (0..width).flat_map(|it| [(at(it), (it == 0).into()), (it.to_string(), 0)]);
    TokenGame::new(places, rules).unwrap()
}

#[test]
fn samples_are_uniform() {
    let game = dominoes(4);
    let tilings = paths(&game).goal_positions([game.clone()]).to(16).solutions().unwrap().unwrap();
    let mut times = BTreeMap::<_, f64>::new();
    for play in Context::new().samples(&tilings, 1).unwrap().take(3600) {
        *times.entry(format!("{:?}", play.unwrap())).or_default() += 1.0;
    }
    // With 35 degrees of freedom, chi-square passes 66.6 once in a thousand times.
    let chi_square: f64 = times.values().map(|seen| (seen - 100.0).powi(2) / 100.0).sum();
    assert!(times.len() == 36 && chi_square < 66.6, "{chi_square}");
}

#[test]
fn with_little_memory_layers_are_worked_out_again() {
    let game = dominoes(14);
    let sample = |memory| {
        let reports = Arc::new(AtomicU64::new(0));
        let counter = Arc::clone(&reports);
        let budget = Budget::new()
            .with_memory(memory)
            .with_progress(move |_| _ = counter.fetch_add(1, Relaxed));
        let mut context = Context::with_budget(budget);
        let tilings = context
            .paths(&game)
            .goal_positions([game.clone()])
            .to(196)
            .solutions()
            .unwrap()
            .unwrap();
        assert_eq!(context.count(&tilings).unwrap(), published("A004003")[7].1);
        let play = context.sample(&tilings, 1).unwrap();
        assert!(context.memory_used() <= memory);
        (play, reports.load(Relaxed), context.memory_used())
    };
    let (roomy, tight) = (sample(1 << 30), sample(3 << 20));
    assert_eq!(roomy.0, tight.0);
    assert!(roomy.2 > 3 << 20 && tight.1 > roomy.1 + 100, "{:?}", (roomy.1, tight.1, roomy.2));
}

#[test]
fn a_token_game_too_large_to_search_is_ranked_as_search_would_rank_it() {
    let bits = |places: usize| {
        let rules = (0..places).map(|place| Rule::new().take(place, 1));
        TokenGame::new((0..places).map(|place| (place, 1)), rules).unwrap()
    };
    let (game, budget) = (bits(17), Budget::new().with_memory(4 << 20));
    let error =
        Context::with_budget(budget.clone()).sample(&Search::new(game.clone()), 1).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::MemoryLimit);
    let lines = logged(|context| {
        context.set_budget(budget);
        // The plays are the permutations in dictionary order, so the factorial base gives their ranks.
        let play = context.sample(&game, 1)?;
        let later =
            |at: usize| play[at..].iter().filter(|it| it.number() < play[at].number()).count();
        let rank = (0..17).fold(BigUint::ZERO, |rank, at| rank * (17 - at) + later(at));
        assert_eq!(context.rank(&game, &play)?, rank);
        context.unrank(&game, &rank).map(|again| assert_eq!(again, play))
    });
    assert_eq!(lines, [BACKWARD]);
}

#[test]
fn dead_ends_take_no_memory() {
    // Row i takes any free value within 5 of i. Unless it is forbidden to leave a value behind, the
    // last layers have millions of positions.
    let terms_and_log = |forbids_dead_ends: bool| {
        let rule = |row: u32, value: u32| {
            let rule = Rule::new().at_least("row", row).at_most("row", row).give("row", 1);
            let last_chance = row.checked_sub(5).filter(|&it| forbids_dead_ends && it < value);
            last_chance.into_iter().fold(rule.take(value, 1), |rule, it| rule.at_most(it, 0))
        };
        let values = |row: u32| row.saturating_sub(5)..60.min(row + 6);
        let rules = (0..60).flat_map(|row| values(row).map(move |value| rule(row, value)));
        let free_from = |first| {
            (first..60).map(|value: u32| (value.to_string(), 1)).chain([("row".into(), first)])
        };
        let game = TokenGame::new(free_from(0), rules).unwrap();
        let goal = (0..=60).map(|n| game.at(free_from(n)).unwrap());
        let mut terms: Vec<BigInt> = Vec::new();
        let lines = logged(|context| {
            context.set_budget(Budget::new().with_memory(64 << 20));
            context
                .paths(&game)
                .goal_positions(goal)
                .collect::<Result<_, _>>()
                .map(|all| terms = all)
        });
        (terms, lines)
    };
    let (terms, lines) = terms_and_log(false);
    assert!(lines.iter().any(|line| line.ends_with("dead ends are left out")), "{lines:?}");
    assert_eq!((terms.len(), &terms[6]), (61, &720.into()));
    assert_eq!(terms, terms_and_log(true).0);
}

#[test]
fn what_solutions_cannot_honour_is_refused() {
    let game = dominoes(2);
    let all = || paths(&game).to(4);
    for question in
        [all().modulus(7), all().weight(|_, _| 2), all().starts([game.clone(), game.clone()])]
    {
        assert_eq!(question.solutions().unwrap_err().kind(), ErrorKind::Unsupported);
    }
    let endless = paths(&game).goal_positions([game.clone()]).solutions();
    assert_eq!(endless.unwrap_err().kind(), ErrorKind::Cycle);
}
