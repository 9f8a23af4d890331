//! The parts that games of a testable size seldom reach. `games::tokens::tests` has the rest.

use std::sync::Arc;

use num_bigint::BigInt;

use super::cells::Numbers;
use super::diagram::{Diagram, EMPTY, LEAF};
use super::model::Model;
use super::pass::RankedPass;
use super::sets::Stop;
use super::{Effect, PathProblem, Settings, Transition, residues};
use crate::budget::Budget;

const SETTINGS: Settings = Settings {
    paths: true,
    ended: false,
    depth: None,
    unread: 0,
    look_ahead_at: 1 << 18,
    block: 1,
    shared_words: 1,
    most_list_bytes: 1 << 30,
    allowance: 1 << 40,
    most_layers: u64::MAX,
    most_checkpoints: usize::MAX,
    fewest_positions: 0,
};

fn model(transitions: &[Transition], starts: Vec<Vec<u32>>, budget: &Budget) -> Option<Arc<Model>> {
    let multiplicities = vec![1u32.into(); starts.len()];
    let problem = PathProblem {
        transitions,
        starts,
        multiplicities,
        goal: None,
        modulus: None,
        settings: SETTINGS,
    };
    Model::new(&problem, budget).map(Arc::new)
}

/// A move for each amount up to `most`, which takes that from place 0.
fn takes_up_to(most: u32) -> Vec<Transition> {
    let take = |least| Effect { least, change: -i64::from(least), ..Effect::idle(0) };
    let mv = |amount| Transition { effects: vec![take(amount)], weight: 1.into(), statistic: 0 };
    (1..=most).map(mv).collect()
}

#[test]
fn a_node_with_too_many_children_is_given_up_within_the_memory_limit() {
    // The second image lists some two million children of one node, which take 16 MB.
    let budget = Budget::new().with_memory(4 << 20);
    let model = model(&takes_up_to(2000), vec![vec![2000]], &budget).unwrap();
    let mut pass = RankedPass::new(&model, Numbers::Exact, SETTINGS, &budget).ok().unwrap();
    assert!(pass.next_row(true, &budget).is_ok());
    assert!(matches!(pass.next_row(true, &budget), Err(Stop::HandOver(_))));
    assert!((1 << 20..budget.memory()).contains(&pass.bytes()), "{}", pass.bytes());
}

#[test]
fn the_automaton_of_the_moves_keeps_to_the_memory_limit() {
    let (moves, budget) = (takes_up_to(2000), Budget::new().with_memory(1 << 22));
    assert!(model(&moves, vec![vec![2000]], &Budget::new().with_memory(100_000)).is_none());
    let held = model(&moves, vec![vec![2000]], &budget);
    assert!(held.is_some() && budget.room() < budget.memory() - 100_000);
}

#[test]
fn lists_of_spans_keep_to_the_memory_limit() {
    // Only every second position has moves, so no two counts travel together. One block's list
    // would have 125,250 spans, and take a megabyte.
    let mut moves = takes_up_to(500);
    moves.iter_mut().for_each(|mv| mv.effects.push(Effect { most: 0, ..Effect::idle(1) }));
    let starts = (0..1002).map(|n| vec![n / 2, n % 2]).collect();
    let (roomy, tight) = (Budget::new(), Budget::new().with_memory(1 << 20));
    let model = model(&moves, starts, &roomy).unwrap();
    let settings = Settings { block: 1024, shared_words: 1 << 16, ..SETTINGS };
    let mut pass = RankedPass::new(&model, Numbers::Exact, settings, &roomy).ok().unwrap();
    let (mut current, mut none) = (pass.layers.current, EMPTY);
    pass.layers.sets.keep_only([&mut current, &mut none]);
    pass.layers.current = current;
    assert!(pass.next_row(true, &roomy).is_ok());
    pass.layers.sets.free_scratch();
    let row = pass.next_row(false, &tight).ok().unwrap();
    assert_eq!(row.paths.into_weight(), 125_250.into());
    assert!(pass.bytes() < tight.memory(), "{}", pass.bytes());
}

#[test]
fn nodes_that_share_a_hash_stay_apart() {
    // So many hashes of 32 bits have some twenty collisions.
    let children =
        |n: u32| [(n, LEAF), (n.wrapping_mul(n).wrapping_mul(0x9e37_79b9) | 1 << 31, LEAF)];
    let mut diagram = Diagram::new();
    let nodes = Vec::from_iter((0..400_000).map(|n| diagram.node(&children(n))));
    assert!(nodes.is_sorted_by(|a, b| a < b));
    assert_eq!(diagram.node(&children(777)), nodes[777]);
}

#[test]
fn residues_cover_a_start_of_any_multiplicity() {
    let effects = vec![Effect { least: 1, change: -1, ..Effect::idle(0) }];
    let transitions = &[Transition { effects, weight: (-3).into(), statistic: 0 }];
    for bits in [1, 59, 60, 61, 63, 64, 127, 128, 300] {
        let (budget, times) = (Budget::new(), BigInt::from(2).pow(bits) - 1u32);
        let mut model = model(transitions, vec![vec![2]], &budget).unwrap();
        Arc::get_mut(&mut model).unwrap().multiplicities = vec![times.magnitude().clone()];
        let rows = residues::rows(&model, SETTINGS, &budget).ok().unwrap();
        let found = Vec::from_iter(rows.into_iter().map(|row| row.paths.into_weight()));
        assert_eq!(found, [1, -3, 9].map(|weight| &times * weight));
    }
}

#[test]
fn residues_keep_the_sign_of_a_count_that_nearly_fills_them() {
    // 19^15 and 2^63 lie between half the first modulus and all of it.
    for (weight, moves) in [(-19, 15), (19, 15), (-2, 63), (-2, 127), (3, 5), (-3, 5)] {
        let effects = vec![Effect { least: 1, change: -1, ..Effect::idle(0) }];
        let transitions = &[Transition { effects, weight: weight.into(), statistic: 0 }];
        let model = model(transitions, vec![vec![moves]], &Budget::new()).unwrap();
        let rows = residues::rows(&model, SETTINGS, &Budget::new()).ok().unwrap();
        let powers = Vec::from_iter((0..=moves).map(|n| BigInt::from(weight).pow(n)));
        assert_eq!(Vec::from_iter(rows.into_iter().map(|row| row.paths.into_weight())), powers);
    }
}
