//! The questions that a token game can leave to its residual, and the evidence for doing so.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use super::Residual;
use super::form::{Kind, Style};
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

    /// The positions along a pseudorandom play, from this one on, as far as no move fails.
    fn random_play(&self, seed: u64) -> impl Iterator<Item = Self> {
        let mut draws = (seed << 32..).map(|counter| mix(mix(counter).into()) as usize);
        let next = move |game: &Self| {
            let moves: Vec<_> = game.moves().collect();
            game.play(&moves[draws.next()?.checked_rem(moves.len())?]).ok()
        };
        std::iter::successors(Some(self.clone()), next).take(MOST_MOVES)
    }

    /// The positions after its first few moves.
    fn some_children(&self) -> Vec<Self> {
        self.moves().take(LOOKS).filter_map(|mv| self.play(&mv).ok()).collect()
    }

    fn add_to(&self, sample: &mut Sample) {
        let components = self.live_components();
        let (sizes, rules) = (components.iter().map(Vec::len), components.iter().flatten());
        let size: u64 = rules.map(|&rule| self.net.transitions[rule].effects.len() as u64).sum();
        let mut kinds = Vec::new();
        Net::of(self).split(&self.tokens, &mut |component| kinds.push(component.kind()));
        let step_cost = if kinds.contains(&Kind::Net) { NET_COST * size } else { size };
        sample.positions += 1;
        sample.splits += u64::from(8 * sizes.clone().max().unwrap_or(0) < 7 * sizes.sum::<usize>());
        sample.conflicts += u64::from(kinds.iter().all(|&kind| kind == Kind::Conflicts));
        sample.most_components = sample.most_components.max(components.len() as u32);
        sample.step_cost = sample.step_cost.max(step_cost);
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
            let early = 3 * self.random_play(seed).count() / 4;
            for position in self.random_play(seed).take(early).step_by(early.div_ceil(LOOKS).max(1))
            {
                budget.check_cancelled()?;
                position.add_to(&mut sample);
            }
        }
        Ok(sample)
    }

    /// It looks two moves on from a position a third of the way through each play.
    fn merges_often(&self, budget: &Budget) -> Result<bool> {
        let (mut positions, mut residuals) = (0, 0);
        for seed in 0..PLAYS {
            budget.check_cancelled()?;
            let third = self.random_play(seed).nth(self.random_play(seed).count() / 3);
            let children = third.map(|it| it.some_children()).unwrap_or_default();
            let near = children.iter().flat_map(Self::some_children).chain(children.clone());
            let near = FxHashSet::from_iter(near);
            positions += near.len();
            residuals += FxHashSet::from_iter(near.iter().map(Self::to_solve)).len();
        }
        Ok(2 * residuals < positions)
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
