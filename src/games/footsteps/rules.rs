//! The rules, and the shortcuts that answer questions about them.

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::counting::{shape, tables};
use super::position::{FootSteps, Move, legal_bids};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::{Ends, GameKind, Lengths, Player, Position};
use crate::shortcuts::Shortcuts;

impl Position for FootSteps {
    type Move = Move;
    const CANONICAL_KEEPS_LABELS: bool = false;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let firsts = (!self.is_finished()).then(|| legal_bids(self.first)).into_iter().flatten();
        firsts.flat_map(|first| legal_bids(self.second).map(move |second| Move::new(first, second)))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        if self.is_finished() {
            return Err(Error::illegal_move("the game is over"));
        }
        for (player, bid) in [(Player::First, mv.first()), (Player::Second, mv.second())] {
            let counters = self.counters(player);
            if !legal_bids(counters).contains(&bid) {
                return Err(Error::illegal_move(match counters {
                    0 => format!("the {player} player has no counters and must bid 0, not {bid}"),
                    _ => format!("the {player} player must bid from 1 to {counters}, not {bid}"),
                }));
            }
        }
        Ok(self.after(mv.first(), mv.second()))
    }

    fn is_finished(&self) -> bool {
        self.ball.abs() == self.reach || (self.first == 0 && self.second == 0)
    }

    fn kind(&self) -> GameKind {
        GameKind::Simultaneous
    }

    fn canonical(&self) -> Option<Self> {
        ((self.first, self.ball) < (self.second, 0)).then(|| self.seen_by(Player::Second))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for FootSteps {
    fn place_in_run(&self, mv: &Move) -> Option<(Move, BigUint)> {
        self.play(mv).ok().map(|_| (*mv, BigUint::ZERO))
    }

    /// A game is fixed by the two ways of cutting the purses into bids.
    fn estimated_bits(&self) -> Option<f64> {
        Some(if self.is_finished() { 0.0 } else { (self.first + self.second) as f64 })
    }

    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        tables::prepare(positions, modulus, context)
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        if self.is_finished() { Ok(()) } else { tables::count_below(self, self, context).map(drop) }
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        tables::count(self, modulus, context).map(Some)
    }

    fn count_after(
        &self,
        mv: &Move,
        _: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        tables::count_below(self, &self.play(mv)?, context).map(Some)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(shape::lengths(self)))
    }

    fn count_by_length(&self, context: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        shape::count_by_length(self, context.budget()).map(Some)
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(shape::ends(self)))
    }
}
