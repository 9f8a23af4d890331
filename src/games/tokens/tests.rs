//! Ranked layers, and their hand-over to the sweep, against a loop over the real moves.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_traits::Zero;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::distances::Distances;
use super::layers::TokenLayers;
use super::packed::PackedRules;
use super::{Rule, TokenGame};
use crate::budget::Budget;
use crate::engines::plays_left::{PlaysLeft, Wanted};
use crate::engines::ranked::Settings;
use crate::engines::sweep::{Goal, Layers, Pass, Reading, Request, Row, Tables, Totals};
use crate::position::Position;

const PLACES: usize = 5;

impl std::fmt::Debug for Request<TokenGame> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { starts, reading, modulus, depth, .. } = self;
        write!(f, "{:#} {starts:?} {reading:?} {modulus:?} {depth:?}", starts[0])
    }
}

fn rules() -> impl Strategy<Value = Rule> {
    let weights = prop_oneof![3 => Just(1i64), 2 => -3..4i64, 1 => -(1i64 << 24)..1 << 24];
    (vec((0..4usize, 0..PLACES, 0..3u32), 0..5), weights, -2..3i64).prop_map(
        |(parts, weight, statistic)| {
            let add = |rule: Rule, (kind, place, tokens): (usize, usize, u32)| {
                [Rule::take, Rule::give, Rule::at_least, Rule::at_most][kind](rule, place, tokens)
            };
            parts.into_iter().fold(Rule::new(), add).weight(weight).statistic(statistic)
        },
    )
}

/// Moves that are made once each, some after others: what the engine joins into chains.
fn posets() -> impl Strategy<Value = Vec<Rule>> {
    vec((vec(0..PLACES, 0..3), -2..3i64), PLACES).prop_map(|elements| {
        let rule = |(element, (below, statistic)): (usize, (Vec<usize>, i64))| {
            let rule = Rule::new().take(element, 1).statistic(statistic);
            below.into_iter().filter(|&it| it != element).fold(rule, |rule, it| rule.at_most(it, 0))
        };
        elements.into_iter().enumerate().map(rule).collect()
    })
}

fn requests() -> impl Strategy<Value = Request<TokenGame>> {
    let positions = |sizes| {
        vec(prop_oneof![vec(0..4u32, PLACES), vec(Just(1), PLACES), vec(0..2u32, PLACES)], sizes)
    };
    let all_rules = (prop_oneof![Just(vec![]), posets()], vec(rules(), 0..6))
        .prop_map(|(a, b)| [a, b].concat());
    let moduli = prop::option::weighted(
        0.3,
        prop_oneof![1..9u64, Just(u64::MAX), any::<u64>().prop_map(|it| it | 1)],
    );
    let options = (0..14u64, moduli, any::<bool>(), any::<bool>());
    let multiplicity = (1..=u64::MAX, 0..200u32)
        .prop_map(|(word, shift)| (BigUint::from(word) << shift >> 64u32) + 1u32);
    let starts = (positions(1..3), vec(multiplicity, 0..3));
    (all_rules, starts, prop::option::of(positions(0..4)), options).prop_map(
        |(rules, (starts, multiplicities), goal, (depth, modulus, weighted, by_statistic))| {
            let game = TokenGame::new((0..PLACES).map(|place| (place, 0)), rules).unwrap();
            let all =
                |list: Vec<Vec<u32>>| list.into_iter().map(|it| game.holding(it.into())).collect();
            let reading =
                Reading { paths: true, ended: true, weighted, by_statistic, ..Reading::default() };
            let (starts, goal, depth) =
                (all(starts), goal.map(all).map(Goal::Positions), Some(depth));
            Request { starts, multiplicities, goal, depth, modulus, ..Request::new(&game, reading) }
        },
    )
}

/// Without zeros, and without the number of positions where that counts sums of the statistic too.
fn comparable(mut row: Row, request: &Request<TokenGame>) -> Row {
    for totals in [&mut row.paths, &mut row.ended] {
        totals.reduce(request.modulus);
        totals.0.retain(|_, weight| !weight.is_zero());
    }
    Row { positions: if request.reading.by_statistic { 0 } else { row.positions }, ..row }
}

fn by_loop(request: &Request<TokenGame>) -> Vec<Row> {
    let mut layer = HashMap::<TokenGame, BTreeMap<i64, BigInt>>::new();
    for (start, times) in request.weighted_starts() {
        *layer.entry(start.clone()).or_default().entry(0).or_default() += BigInt::from(times);
    }
    let mut rows = Vec::new();
    while !layer.is_empty() && Some(rows.len() as u64) <= request.depth {
        let mut row = Row { positions: layer.len() as u64, ..Row::default() };
        for (position, paths) in std::mem::take(&mut layer) {
            if !matches!(&request.goal, Some(Goal::Positions(goal)) if !goal.contains(&position)) {
                row.paths.add(Totals(paths.clone()));
            }
            if position.is_finished() {
                row.ended.add(Totals(paths.clone()));
            }
            for mv in position.moves() {
                let rule = &position.net.rules[mv.number];
                let weight =
                    rule.weight.clone().filter(|_| request.reading.weighted).unwrap_or(1.into());
                let step = rule.statistic.filter(|_| request.reading.by_statistic).unwrap_or(0);
                let next = layer.entry(position.play(&mv).unwrap()).or_default();
                paths
                    .iter()
                    .for_each(|(sum, it)| *next.entry(sum + step).or_default() += it * &weight);
            }
        }
        rows.push(comparable(row, request));
    }
    rows
}

/// The rows, and how many of them ranked layers gave.
fn by_engine(
    request: &Request<TokenGame>,
    settings: Settings,
    budget: &Budget,
) -> (Vec<Row>, usize) {
    let encoding = Arc::new(PackedRules::new(request).unwrap())
        .encoding::<_, smallvec::SmallVec<[u64; 4]>>(request);
    let mut layers = TokenLayers::new(encoding, request, settings, budget).unwrap();
    let (mut pass, mut rows, mut ranked) = (Pass::new(request, None), Vec::new(), 0);
    while let Some(row) = pass.next_row(&mut layers, budget).unwrap() {
        rows.push(comparable(row, request));
        ranked += usize::from(matches!(layers, TokenLayers::Ranked(..)));
    }
    (rows, ranked)
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 300, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn ranked_layers_equal_the_loop_wherever_they_hand_over(
        request in requests(),
        block in prop_oneof![1..20u64, Just(1024)],
        most_list_bytes in prop_oneof![0..2000u64, Just(1 << 30)],
        most_layers in prop_oneof![0..8u64, Just(u64::MAX)],
        threads in prop::sample::select(vec![1, 2, 7]),
    ) {
        let expected = by_loop(&request);
        let settings = Settings { block, most_layers, most_list_bytes, shared_words: 4, allowance: 1 << 40, ..Settings::new(&request) };
        let (rows, ranked) = on_threads(threads, || by_engine(&request, settings, &Budget::new()));
        prop_assert_eq!(ranked, expected.len().min(most_layers as usize));
        prop_assert_eq!(rows, expected);
    }

    /// With little allowance the diagrams hand over, and the places that grow must then be widened.
    #[test]
    fn distances_equal_a_loop_on_diagrams_and_in_narrow_tables(
        mut request in requests(),
        allowance in prop_oneof![Just(0), 0..600u64, Just(1 << 40)],
    ) {
        let mut layer = HashSet::<TokenGame>::from_iter(request.starts.clone());
        let (mut seen, mut expected) = (layer.clone(), Vec::new());
        while !layer.is_empty() && Some(expected.len() as u64) <= request.depth {
            expected.push(layer.len() as u64);
            let children = layer.iter().flat_map(|it| it.moves().map(|mv| it.play(&mv).unwrap()));
            layer = children.filter(|child| seen.insert(child.clone())).collect();
        }
        request.reading = Reading { first_visits: true, ..Reading::default() };
        (request.modulus, request.goal) = (Some(1), None);
        let (settings, budget) = (Settings { allowance, ..Settings::new(&request) }, Budget::new());
        let mut layers = Distances::new(&request, settings, &budget).unwrap();
        let mut pass = Pass::new(&request, None);
        let rows = std::iter::from_fn(|| pass.next_row(&mut layers, &budget).unwrap());
        prop_assert_eq!(Vec::from_iter(rows.map(|row| row.positions)), expected);
    }

    #[test]
    fn leaving_out_dead_ends_changes_no_term(
        mut request in requests(),
        (look_ahead_at, unread) in (0..30u64, 0..3u64),
        threads in prop::sample::select(vec![1, 2, 7]),
    ) {
        // Random goals are seldom reached, so these are positions on the way.
        let mut start = request.starts[0].clone();
        let on_the_way = std::iter::from_fn(|| {
            let mv = start.moves().last()?;
            start = start.play(&mv).ok()?;
            Some(start.clone())
        });
        request.goal = Some(Goal::Positions(on_the_way.take(9).skip(2).step_by(3).collect()));
        (request.reading.ended, request.unread) = (false, unread);
        let settings = Settings { look_ahead_at, block: 3, shared_words: 4, allowance: 1 << 40, ..Settings::new(&request) };
        let (rows, ranked) = on_threads(threads, || by_engine(&request, settings, &Budget::new()));
        let terms = |rows: Vec<Row>| Vec::from_iter(rows.into_iter().skip(unread as usize).map(|row| row.paths));
        prop_assert_eq!(ranked, rows.len());
        prop_assert_eq!(terms(rows), terms(by_loop(&request)));
    }

    #[test]
    fn the_plays_that_remain_equal_a_recursion_with_any_checkpoints(
        request in requests(),
        most_checkpoints in prop_oneof![1..4usize, Just(usize::MAX)],
        threads in prop::sample::select(vec![1, 2, 7]),
    ) {
        let (start, moves) = (&request.starts[0], request.depth.unwrap());
        let test = &mut |end: &TokenGame| end.tokens.iter().sum::<u32>() % 3 != 1;
        let mut layers = vec![HashMap::from([(start.clone(), BigUint::ZERO)])];
        for made in 0..moves as usize {
            let children = layers[made].keys().flat_map(|it| it.moves().map(|mv| it.play(&mv).unwrap()));
            layers.push(children.map(|child| (child, BigUint::ZERO)).collect());
        }
        for made in (0..layers.len()).rev() {
            let (own, after) = layers[made..].split_first_mut().unwrap();
            for (position, plays) in own {
                *plays = match after.first() {
                    Some(after) => position.moves().map(|mv| &after[&position.play(&mv).unwrap()]).sum(),
                    None => u32::from(test(position)).into(),
                };
            }
        }
        let settings = Settings { most_checkpoints, block: 3, shared_words: 4, allowance: 1 << 40, ..Settings::new(&request) };
        let (budget, wanted) = (Budget::new(), Wanted { test: Some(test), goal: None, moves: Some(moves) });
        let table = super::remaining::find(start, start, wanted, settings, &budget).unwrap().expect("it is ranked");
        on_threads(threads, || {
            for (made, layer) in (0..).zip(&layers).cycle().take(2 * layers.len()) {
                for (position, plays) in layer {
                    assert_eq!(table.count(position, made, &budget).as_ref(), Ok(plays));
                    assert_eq!(table.is_live(position, made), Ok(!plays.is_zero()));
                }
            }
        });
    }
}

#[test]
fn counts_too_wide_for_the_memory_are_found_from_residues() {
    // The widest layer has 5,811 positions, and its counts have some 400 bits.
    let weight = |place: i64| (place - 2) * 3_000_000 + 7;
    let rules = (0..5).map(|place| Rule::new().take(place, 1).weight(weight(place)));
    let game = TokenGame::new((0..5).map(|place| (place, 9)), rules).unwrap();
    let reading = Reading { paths: true, ended: true, weighted: true, ..Reading::default() };
    let request = Request { depth: Some(45), ..Request::new(&game, reading) };
    let budget = Budget::new().with_memory(600 << 10);
    let (rows, ranked) = by_engine(&request, Settings::new(&request), &budget);
    assert!(
        rows.iter().any(|row| row.positions * row.paths.0[&0].bits() / 4 > budget.memory() * 2 / 3)
    );
    assert_eq!((ranked, rows), (46, by_loop(&request)));
}

#[test]
fn a_small_block_gathers_from_more_positions_than_a_span_can_number() {
    let near = |rule: Rule| rule.at_most(0, 3).at_most(1, 3);
    let rules = [near(Rule::new().take(0, 1).weight(2)), near(Rule::new().take(1, 1).weight(-7))];
    let game = TokenGame::new([(0, 0), (1, 0)], rules).unwrap();
    let starts = (0..257 * 257).map(|n| game.holding([n / 257, n % 257].into())).collect();
    let reading = Reading { paths: true, ended: true, weighted: true, ..Reading::default() };
    let request = Request { starts, depth: Some(6), ..Request::new(&game, reading) };
    let settings = Settings { allowance: 1 << 40, ..Settings::new(&request) };
    assert_eq!(by_engine(&request, settings, &Budget::new()), (by_loop(&request), 7));
}

/// Work folders hold packed words, so this layout is part of their format.
#[test]
fn each_place_is_packed_into_the_bits_that_it_can_fill() {
    let rules = [
        Rule::new().take("a", 2).give("b", 3),
        Rule::new().take("b", 1).give("c", 5),
        Rule::new().at_most("d", (1 << 26) - 2).give("d", 1),
        Rule::new().take("e", 1).give("f", 1),
        Rule::new().take("f", 1).give("e", 1),
    ];
    let start = [("a", 5), ("b", 0), ("c", 0), ("d", 0), ("e", 3), ("f", 1)];
    let game = TokenGame::new(start, rules).unwrap();
    let fields = super::packing::fields(&game.net.transitions, &game.tokens, &[]);
    assert_eq!(
        Vec::from_iter(fields.iter().map(|it| (it.word, it.shift, it.most.count_ones()))),
        [(0, 0, 3), (0, 3, 3), (0, 6, 32), (0, 38, 26), (1, 0, 3), (1, 3, 3)]
    );
}

#[test]
fn rows_from_residues_go_on_past_the_last_live_layer() {
    let weight = |place: i64| (place - 2) * 3_000_000 + 7;
    let rules = (0..5).map(|place| Rule::new().take(place, 1).weight(weight(place)));
    let game = TokenGame::new((0..5).map(|place| (place, 10)), rules).unwrap();
    let goal = Some(Goal::Positions(vec![game.holding([1; 5].into())]));
    let reading = Reading { paths: true, weighted: true, ..Reading::default() };
    let request = Request { goal, depth: Some(50), ..Request::new(&game, reading) };
    let budget = Budget::new().with_memory(600 << 10);
    let (rows, ranked) = by_engine(&request, Settings::new(&request), &budget);
    let terms = |rows: Vec<Row>| Vec::from_iter(rows.into_iter().map(|row| row.paths));
    assert_eq!((ranked, terms(rows)), (51, terms(by_loop(&request))));
}

#[test]
fn a_narrow_place_that_overflows_is_reported() {
    // The rules do not show that `a` and `b` never hold more than a token.
    let rules =
        [Rule::new().take("a", 1).give("b", 1).give("c", 1), Rule::new().take("b", 1).give("a", 1)];
    let game = TokenGame::new([("a", 1), ("b", 0), ("c", 0)], rules).unwrap();
    let request = Request::new(&game, Reading { first_visits: true, ..Reading::default() });
    let rules = Arc::new(PackedRules::within(&request, &[1; 3]).unwrap());
    assert_eq!((PackedRules::new(&request).unwrap().length, rules.length), (2, 1));
    let budget = Budget::new();
    let mut tables =
        Tables::new(rules.clone().encoding::<_, u64>(&request), &request, &budget).unwrap();
    let read = [(); 3].map(|()| tables.read(true, &budget, &|| Ok(())).is_ok());
    assert_eq!((read, rules.too_narrow.get()), ([true, true, false], Some(&2)));
}
