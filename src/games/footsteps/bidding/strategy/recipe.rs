//! What an entrant plays by, and the same made ready for one start.

use std::sync::Arc;

use num_rational::BigRational;
use num_traits::One;

use super::bids::choose;
use super::named::{Named, Optimal, Rule};
use super::{Entrant, Strategy};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::footsteps::bidding::number::Number;
use crate::games::footsteps::{Equilibrium, FootSteps};
use crate::random::Generator;

#[derive(Clone)]
pub(super) enum Recipe {
    Rule(Rule),
    Custom(Arc<dyn Strategy>),
    Outer(Arc<[(u64, Entrant)]>),
}

impl Entrant {
    /// Checks that it can play from `start`, and solves the game if it needs that. With `exact`,
    /// rounded chances are refused.
    pub(crate) fn ready(
        &self,
        start: &FootSteps,
        exact: bool,
        context: &mut Context,
    ) -> Result<Ready> {
        let rule = match &self.recipe {
            Recipe::Rule(rule) => rule,
            Recipe::Custom(strategy) => return Ok(Ready::One(strategy.clone())),
            Recipe::Outer(parts) => {
                let ready = |(weight, part): &(u64, Self)| {
                    Ok((*weight, part.ready(start, exact, context)?))
                };
                return parts.iter().map(ready).collect::<Result<_>>().map(Ready::Outer);
            }
        };
        let small = start.first.max(start.second) <= Equilibrium::MAX_EXACT_COUNTERS;
        let mut optimal = None;
        for part in rule.all() {
            match part {
                Rule::Member(family, _)
                    if family.standard_board && start.cells() != FootSteps::STANDARD_CELLS =>
                {
                    return Err(Error::unsupported(format_args!(
                        "`{}` is defined only on 7 cells, not {}: choose other strategies",
                        family.name,
                        start.cells()
                    )));
                }
                Rule::Optimal if exact || small => {
                    optimal = Some(Optimal::Exact(Equilibrium::solve_exactly(start, context)?));
                }
                Rule::Optimal => {
                    optimal = Some(Optimal::Rounded(Equilibrium::solve(start, context)?))
                }
                _ => {}
            }
        }
        Ok(Ready::One(Arc::new(Named::new(rule.clone(), optimal))))
    }
}

/// An entrant that can play from one start.
pub(crate) enum Ready {
    One(Arc<dyn Strategy>),
    Outer(Vec<(u64, Ready)>),
}

impl Ready {
    /// The strategy for one game.
    pub fn draw(&self, generator: &mut Generator) -> &Arc<dyn Strategy> {
        match self {
            Self::One(strategy) => strategy,
            Self::Outer(parts) => choose(parts, generator).draw(generator),
        }
    }

    /// Each strategy that may play a game, with its chance.
    pub fn parts(&self) -> Vec<(BigRational, &dyn Strategy)> {
        match self {
            Self::One(strategy) => vec![(BigRational::one(), strategy.as_ref())],
            Self::Outer(parts) => {
                let integer = |weight: u64| BigRational::integer(weight.into());
                let total = integer(parts.iter().map(|(weight, _)| weight).sum());
                let scaled = parts.iter().flat_map(|(weight, part)| {
                    let share = integer(*weight) / &total;
                    part.parts().into_iter().map(move |(chance, one)| (chance * &share, one))
                });
                scaled.collect()
            }
        }
    }
}
