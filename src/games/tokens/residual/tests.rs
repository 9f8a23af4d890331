//! Residuals against plain search, on random games.

use std::collections::HashSet;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::Residual;
use super::form::{Kind, Style};
use crate::context::{Context, Engine};
use crate::games::tokens::{Rule, TokenGame};
use crate::position::{Mode, Position};

const PLACES: usize = 8;

type Amounts = Vec<(usize, u32)>;

fn amounts(tokens: std::ops::Range<u32>, most: usize) -> impl Strategy<Value = Amounts> {
    vec((0..PLACES, tokens), 0..=most)
}

fn with(rule: Rule, add: fn(Rule, usize, u32) -> Rule, amounts: Amounts) -> Rule {
    amounts.into_iter().fold(rule, |rule, (place, tokens)| add(rule, place, tokens))
}

/// It takes from one place, and gives only to later ones, so that every play ends.
fn any_rule() -> impl Strategy<Value = Rule> {
    let amounts = (amounts(1..3, 1), amounts(1..3, 2), amounts(0..3, 1), amounts(0..3, 1));
    (0..PLACES, 1..3u32, amounts).prop_map(|(from, taken, (more, mut given, least, most))| {
        given.retain(|&(to, _)| to > from);
        let rule = with(with(Rule::new().take(from, taken), Rule::take, more), Rule::give, given);
        with(with(rule, Rule::at_least, least), Rule::at_most, most)
    })
}

/// Node Kayles, a poset or a packing, each of which may have a few other rules and tokens too.
fn games() -> impl Strategy<Value = TokenGame> {
    let kinds = (0..5, vec((0..PLACES, 0..PLACES), 0..12), vec(any_rule(), 0..8), 0..4usize);
    let start = (vec(0..4u32, PLACES), prop_oneof![Just(vec![]), amounts(0..4, 2)]);
    (kinds, start).prop_map(|((kind, pairs, mut rules, others), (mut tokens, changes))| {
        let pairs = || pairs.iter().copied().filter(|(a, b)| a != b);
        let before = |own| pairs().filter(move |it| it.1 == own).map(|it| it.0);
        let near = |own| before(own).chain(pairs().filter(move |it| it.0 == own).map(|it| it.1));
        let taking = |own| Rule::new().take(own, 1);
        if kind > 0 {
            rules.truncate(if kind == 4 { 0 } else { others.saturating_sub(1) });
            tokens.fill((kind < 4).into());
            changes.into_iter().for_each(|(place, held)| tokens[place] = held);
        }
        match kind {
            1 => rules.extend(
                (0..PLACES).map(|own| near(own).fold(taking(own), |rule, it| rule.at_least(it, 1))),
            ),
            2 => rules.extend(
                (0..PLACES)
                    .map(|own| before(own).fold(taking(own), |rule, it| rule.at_most(it, 0))),
            ),
            3 => rules.extend(pairs().map(|(a, b)| taking(a).take(b, 1))),
            4 => rules.extend(
                pairs().map(|(a, b)| Rule::new().at_most(a, a as u32 / 6).give(a, 1).give(b, 1)),
            ),
            _ => {}
        }
        TokenGame::new(tokens.into_iter().enumerate(), rules).unwrap()
    })
}

fn by(engine: Engine) -> Context {
    let mut context = Context::new();
    context.choose_engine(engine);
    context
}

fn children(game: &TokenGame) -> impl Iterator<Item = (usize, TokenGame)> {
    game.moves().map(|mv| (mv.number(), game.play(&mv).unwrap()))
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn every_question_equals_plain_search(game in games(), seed: u64) {
        let (plain, found) = (&mut by(Engine::Search), &mut by(Engine::Residual));
        macro_rules! agree {
            ($($question:ident($($argument:expr),*)),*) => {$(
                found.latest_engine = None;
                prop_assert_eq!(found.$question(&game, $($argument),*)?, plain.$question(&game, $($argument),*)?);
                prop_assert_ne!(found.latest_engine(), Some(Engine::Search));
            )*};
        }
        agree!(count(), count_mod(1009), count_by_length(), count_by_length_mod(7), lengths(), nim_value());
        prop_assert_eq!(found.latest_engine(), Some(Engine::Residual));
        for mode in [Mode::Normal, Mode::Misere] {
            agree!(outcome(mode), winning_moves(mode), fixed_winner(mode));
        }
        agree!(sample(seed));
        let play = plain.sample(&game, seed)?;
        agree!(rank(&play));
    }

    #[test]
    fn no_answer_depends_on_the_numbering(game in games(), collides: bool) {
        let plain = &mut by(Engine::Search);
        let whole = Residual::new(&game, Style { merges_moves: false, collides, ..Style::default() });
        prop_assert_eq!(by(Engine::Search).count_by_length(&whole)?, plain.count_by_length(&game)?);
        let merged = Residual::new(&game, Style { merges_moves: true, collides, ..Style::default() });
        for engine in [Engine::Search, Engine::Solver] {
            prop_assert_eq!(by(engine).nim_value(&merged)?, plain.nim_value(&game)?);
            prop_assert_eq!(by(engine).outcome(&merged, Mode::Misere)?, plain.outcome(&game, Mode::Misere)?);
        }
    }

    #[test]
    fn a_move_changes_only_its_own_component(game in games()) {
        let components = game.live_components();
        let home = |rule: usize| components.iter().position(|rules| rules.contains(&rule));
        let (mut waiting, mut seen) = (vec![game.clone()], HashSet::new());
        while let Some(position) = waiting.pop().filter(|_| seen.len() < 200) {
            for (rule, child) in children(&position) {
                prop_assert!(home(rule).is_some());
                let elsewhere = |it: &TokenGame| {
                    Vec::from_iter(it.moves().filter(|mv| home(mv.number()) != home(rule)))
                };
                prop_assert_eq!(elsewhere(&position), elsewhere(&child));
                waiting.extend(seen.insert(child.clone()).then_some(child));
            }
        }
    }
}

/// Two copies of a path of nine places, the second under shuffled names, with `rule` for each edge.
fn two_paths(tokens: u32, rule: fn(usize, usize) -> Rule) -> Residual {
    let shuffled = |place: usize| 9 + (4 * place + 2) % 9;
    let second = (0..8).rev().map(|it| rule(shuffled(it), shuffled(it + 1)));
    let rules = (0..8).map(|it| rule(it, it + 1)).chain(second);
    let start =
        (0..18).map(|place| (place, tokens * u32::from(place != 0 && place != shuffled(0))));
    Residual::new(&TokenGame::new(start, rules).unwrap(), Style::default())
}

#[test]
fn alike_components_of_each_kind_get_one_form() {
    let cases = [
        (Kind::Conflicts, two_paths(1, |a, b| Rule::new().take(a, 1).take(b, 1))),
        (Kind::Order, two_paths(1, |a, b| Rule::new().at_most(a, 0).take(b, 1))),
        (Kind::Net, two_paths(3, |a, b| Rule::new().take(a, 2).give(b, 1))),
    ];
    for (kind, residual) in cases {
        let [first, second] = residual.forms() else { panic!("{residual:?}") };
        assert_eq!((first.kind(), first), (kind, second));
    }
}

#[test]
fn a_graph_may_use_every_bit_of_a_set() {
    for moves in [127, 128, 129] {
        // A star, whose rows are the longest, and a clique.
        let star = TokenGame::linear_extensions(moves, (1..moves).map(|it| (it, 0))).unwrap();
        let factorial = (1..moves).map(num_bigint::BigUint::from).product();
        assert_eq!(by(Engine::Residual).count(&star), Ok(factorial));
        let clique = TokenGame::new([(0, 1)], vec![Rule::new().take(0, 1); moves]).unwrap();
        assert_eq!(by(Engine::Residual).count(&clique), Ok(moves.into()));
    }
}
