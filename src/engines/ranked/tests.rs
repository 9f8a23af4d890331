//! The parts that games of a testable size seldom reach. `games::tokens::tests` has the rest.

use std::sync::Arc;

use num_bigint::BigInt;

use super::diagram::{Diagram, LEAF};
use super::model::Model;
use super::{Effect, PathProblem, Settings, Transition, residues};
use crate::budget::Budget;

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
fn residues_keep_the_sign_of_a_count_that_nearly_fills_them() {
    // 19^15 and 2^63 lie between half the first modulus and all of it.
    for (weight, moves) in [(-19, 15), (19, 15), (-2, 63), (-2, 127), (3, 5), (-3, 5)] {
        let effects = vec![Effect { least: 1, change: -1, ..Effect::idle(0) }];
        let transitions = &[Transition { effects, weight: weight.into(), statistic: 0 }];
        let settings = Settings {
            paths: true,
            ended: false,
            depth: None,
            block: 1,
            shared_words: 1,
            allowance: 1 << 40,
            most_layers: u64::MAX,
        };
        let starts = vec![vec![moves]];
        let problem = PathProblem { transitions, starts, goal: None, modulus: None, settings };
        let model = Arc::new(Model::new(&problem).unwrap());
        let rows = residues::rows(&model, settings, &Budget::new()).ok().unwrap();
        let powers = Vec::from_iter((0..=moves).map(|n| BigInt::from(weight).pow(n)));
        assert_eq!(Vec::from_iter(rows.into_iter().map(|row| row.paths.into_weight())), powers);
    }
}
