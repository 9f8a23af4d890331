//! A job in the terms of diagrams: its levels, and its moves and goal as automata.

use std::collections::BTreeMap;

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use super::PathProblem;
use super::layout::Layout;
use super::relation::{Relation, Rest};
use super::stack::Stack;
use crate::budget::{Budget, Lease};
use crate::engines::sweep::statistic_overflow;
use crate::error::Result;

pub(super) struct Model {
    pub layout: Layout,
    pub relation: Relation,
    pub moves: Rest,
    /// How many moves the game has.
    pub rules: u64,
    /// Moves that change nothing, and that just the positions of the goal have.
    pub goal: Option<Rest>,
    /// The value of each level at each start.
    pub starts: Vec<Vec<u32>>,
    /// How many times each start counts.
    pub multiplicities: Vec<BigUint>,
    /// A bound on the sum of the magnitudes of the weights of the moves into, or out of, one position.
    pub total_weight: BigInt,
    pub stack: Stack,
    /// Level 0 holds the sum over the moves of (statistic − `least_statistic`) / `statistic_unit`.
    least_statistic: i128,
    statistic_unit: i128,
    /// Holds the memory of the relation.
    _lease: Lease,
}

impl Model {
    /// `None` if the job has no start, or its rules do not suit diagrams or take too much memory.
    pub fn new(job: &PathProblem, budget: &Budget) -> Option<Self> {
        job.starts.first()?;
        let layout = Layout::new(job.transitions, &job.starts);
        let stack = Stack::new(layout.levels(), budget)?;
        let statistics = || job.transitions.iter().map(|mv| i128::from(mv.statistic));
        let least_statistic = statistics().min().unwrap_or(0);
        let statistic_unit = statistics().fold(0, |unit, each| unit.gcd(&(each - least_statistic)));

        let mut by_statistic: BTreeMap<u32, Vec<_>> = BTreeMap::new();
        for (mv, statistic) in job.transitions.iter().zip(statistics()) {
            let Some(effects) = layout.translate(&mv.effects) else { continue };
            let units = ((statistic - least_statistic) / statistic_unit.max(1)).try_into().ok()?;
            by_statistic.entry(units).or_default().push((effects, mv.weight.clone()));
        }
        // Most of the memory is left for the layers.
        let mut relation = Relation::new(budget.room() / 2);
        let mut options = Vec::new();
        for (units, moves) in by_statistic {
            options.push((units.into(), relation.add(&moves)?));
        }
        let moves = relation.any_of(&options);
        let total_weight = relation.most_weight(moves);
        let mut goal = None;
        if let Some(regions) = &job.goal {
            let regions = regions.iter().filter_map(|bounds| layout.translate(bounds));
            goal = Some(relation.add_tests(regions.collect())?);
        }
        let starts = job.starts.iter().map(|start| layout.values(start)).collect();
        let mut lease = budget.lease();
        lease.resize(relation.bytes as u64, budget).ok()?;
        Some(Self {
            layout,
            relation,
            moves,
            rules: job.transitions.len() as u64,
            goal,
            starts,
            multiplicities: job.multiplicities.clone(),
            total_weight,
            stack,
            least_statistic,
            statistic_unit,
            _lease: lease,
        })
    }

    /// The sum of the statistic along a path of `moves` moves, which has `value` on level 0.
    pub fn statistic(&self, moves: u64, value: u32) -> Result<i64> {
        let sum =
            self.least_statistic * i128::from(moves) + self.statistic_unit * i128::from(value);
        sum.try_into().map_err(|_| statistic_overflow())
    }
}
