//! A [`Position`] as the solver sees it: whole, for an outcome, or in components, for a nim-value.

use std::marker::PhantomData;

use super::known::Known;
use super::nodes::{GameTree, Sink};
use super::shortcuts::{direct_nim_value, direct_outcome, final_outcome, no_nim_value};
use crate::context::Context;
use crate::engines::path::{count_up_to, play_listed};
use crate::engines::split::for_each_component;
use crate::error::Result;
use crate::position::{Mode, Outcome, Player, Position};
use crate::shortcuts::Shortcuts;

/// What the solver finds out about each position.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Theory {
    Outcomes(Mode),
    NimValues,
}

pub(super) struct Moves<P>(pub Theory, pub PhantomData<P>);

impl<P: Position> GameTree for Moves<P> {
    type Node = P;

    fn shortcut(&self, position: &P, context: &mut Context) -> Result<Known> {
        if let Theory::Outcomes(mode) = self.0 {
            let outcome = direct_outcome(position, mode, false, context)?;
            return Ok(outcome.map(Known::of_outcome).unwrap_or_default());
        }
        if let Some(value) = direct_nim_value(position, context)? {
            return Ok(Known::of_nim_value(value.get()));
        }
        Ok(match position.shortcuts().winner(Mode::Normal, context)? {
            Some(Player::First) => Known::NOT_ZERO,
            Some(Player::Second) => Known::of_nim_value(0),
            None => Known::default(),
        })
    }

    fn expand(&self, position: &P, sink: &mut Sink<'_, P>) -> Result<Option<Known>> {
        let (mut is_finished, mut pending, budget) = (true, Vec::new(), sink.budget());
        for mv in position.moves() {
            let child = play_listed(position, &mv)?;
            match self.0 {
                Theory::Outcomes(mode)
                    if child.moves().next().is_none()
                        && final_outcome(&child, mode)? == Outcome::Loss =>
                {
                    return Ok(Some(Known::of_outcome(Outcome::Win)));
                }
                Theory::Outcomes(_) => sink.add_part(child.canonical().unwrap_or(child))?,
                Theory::NimValues => for_each_component(child, &mut pending, budget, |part| {
                    sink.add_part(part.canonical().unwrap_or(part))
                })?,
            }
            sink.end_option()?;
            is_finished = false;
        }
        Ok(match self.0 {
            _ if !is_finished => None,
            Theory::Outcomes(mode) => Some(Known::of_outcome(final_outcome(position, mode)?)),
            Theory::NimValues if position.ending()?.is_none() => Some(Known::of_nim_value(0)),
            Theory::NimValues => return Err(no_nim_value("this game ends by a rule of its own")),
        })
    }

    fn hint(&self, position: &P) -> Option<i32> {
        position.solver_hint()
    }

    fn count_moves(&self, position: &P, most: usize) -> usize {
        count_up_to(position.moves(), most)
    }

    fn heap_bytes(position: &P) -> usize {
        position.heap_bytes()
    }
}
