//! The questions that a token game can leave to its residual, and the evidence for doing so.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;

use super::Residual;
use super::form::Style;
use super::net::Net;
use super::numbering::mix;
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::choice::{Reducible, Sample};
use crate::engines::solver::{self, Theory};
use crate::engines::sweep::Reading;
use crate::engines::{ranked, sums};
use crate::error::Result;
use crate::games::tokens::{TokenGame, layers};
use crate::position::{Lengths, Mode, Nimber, Outcome, Position};

/// The random plays of a sample, their most moves, and the positions that are looked at in each.
const PLAYS: u64 = 4;
const MOST_MOVES: usize = 256;
const LOOKS: usize = 6;
/// How many times as long a move takes in a net as in a graph with as many effects.
const NET_COST: u64 = 6;

impl TokenGame {
    fn to_count(&self) -> Residual {
        Residual::new(self, Style::default())
    }

    fn to_solve(&self) -> Residual {
        Residual::new(self, Style { merges_moves: true, ..Style::default() })
    }

    /// The position after a move by lot, unless there is none or it fails.
    fn after_any_move(&self, lot: u64) -> Option<Self> {
        let moves: Vec<_> = self.moves().collect();
        self.play(&moves[(mix(mix(lot).into()) as usize).checked_rem(moves.len())?]).ok()
    }

    fn add_to(&self, sample: &mut Sample) {
        let components = self.live_components();
        let (sizes, rules) = (components.iter().map(Vec::len), components.iter().flatten());
        let size: u64 = rules.map(|&rule| self.net.transitions[rule].effects.len() as u64).sum();
        let mut is_graph = true;
        Net::of(self).split(&self.tokens, &mut |component| is_graph &= component.is_graph());
        sample.positions += 1;
        sample.splits += u64::from(8 * sizes.clone().max().unwrap_or(0) < 7 * sizes.sum::<usize>());
        sample.graphs += u64::from(is_graph);
        sample.most_components = sample.most_components.max(components.len() as u32);
        sample.step_cost = sample.step_cost.max(if is_graph { size } else { NET_COST * size });
    }
}

impl Reducible for TokenGame {
    fn rules(&self) -> Arc<dyn Any + Send + Sync> {
        self.net.clone()
    }

    /// It leaves out the last quarter of each play, where nearly any game falls apart, to no gain.
    fn sample(&self, budget: &Budget) -> Result<Sample> {
        let mut sample = Sample::default();
        for seed in 0..PLAYS {
            let play = || {
                let mut lots = seed << 32..;
                let next = move |game: &Self| game.after_any_move(lots.next()?);
                std::iter::successors(Some(self.clone()), next).take(MOST_MOVES)
            };
            let early = 3 * play().count() / 4;
            for position in play().take(early).step_by(early.div_ceil(LOOKS).max(1)) {
                budget.check_cancelled()?;
                position.add_to(&mut sample);
            }
        }
        Ok(sample)
    }

    fn survey(&self, budget: &Budget, visit: &mut dyn FnMut(u64) -> Result<bool>) -> Result<()> {
        let transitions = layers::transitions(self, Reading::default());
        ranked::survey_cheaply(&layers::from_start(self, &transitions), budget, visit)
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<BigUint> {
        sums::count_modulo(&self.to_count(), modulus, context)
    }

    fn count_by_length(&self, context: &mut Context) -> Result<BTreeMap<u128, BigUint>> {
        sums::count_by_length(&self.to_count(), context)
    }

    fn lengths(&self, context: &mut Context) -> Result<Lengths> {
        sums::lengths(&self.to_solve(), context)
    }

    fn parities(&self, context: &mut Context) -> Result<Lengths> {
        sums::parities(&self.to_solve(), context)
    }

    fn nim_value(&self, context: &mut Context) -> Result<Nimber> {
        context.nim_value(&self.to_solve())
    }

    fn outcome(&self, mode: Mode, context: &mut Context) -> Result<Outcome> {
        context.outcome(&self.to_solve(), mode)
    }

    fn forget(&self, modulus: u64, context: &mut Context) {
        sums::forget::<Residual>(modulus, context);
        sums::forget::<Residual>(0, context);
        solver::forget::<Residual>(Theory::NimValues, context);
        solver::forget::<Residual>(Theory::Outcomes(Mode::Misere), context);
    }
}
