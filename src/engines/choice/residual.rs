//! Decides whether a large game whose rules are data is asked through its *residual*: the same game,
//! as components that the library has found and named.
//!
//! That costs many times more for each position, so it pays only where it leaves far fewer. A few
//! random plays show whether the game splits, or its positions merge. For who wins, that settles it.
//!
//! A count has a stronger rival, since ranked layers take nanoseconds for a position. But their
//! diagrams give the sizes of the layers long before any is counted. So the engine of sums is allowed
//! steps in proportion to those sizes, a small share of what the layers would cost. If it finishes
//! within them it has won, and if not, little is lost.

use std::any::Any;
use std::collections::BTreeMap;
use std::sync::Arc;

use num_bigint::BigUint;

use super::probe::splits_often;
use crate::budget::Budget;
use crate::context::Context;
use crate::error::{ErrorKind, Result};
use crate::position::{Lengths, Mode, Nimber, Outcome};

/// The engine of sums is allowed a step for so many positions of ranked layers, times the cost of a step
/// and the threads that share the layers. That is about a twelfth of their time.
const POSITIONS_PER_STEP: u64 = 4;
/// The positions past so many count three times, since they take gigabytes as well as seconds.
const MANY_POSITIONS: u64 = 1 << 28;
/// Fewer steps are not worth a start.
const LEAST_STEPS: u64 = 64;

/// A position that has a residual. The questions give the answers for the position itself.
pub(crate) trait Reducible: Sync {
    /// The same allocation for all positions of one game.
    fn rules(&self) -> Arc<dyn Any + Send + Sync>;

    fn sample(&self, budget: &Budget) -> Result<Sample>;

    /// Whether positions that are close together often have one residual, even if it does not split.
    fn merges_often(&self, budget: &Budget) -> Result<bool>;

    /// Shows `visit` the positions in the first ranked layers, in all, for more and more layers. It
    /// stops if `visit` says `true`, or the diagrams take more than a small share of the layers' time.
    fn survey(&self, budget: &Budget, visit: &mut dyn FnMut(u64) -> Result<bool>) -> Result<()>;

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<BigUint>;
    fn count_by_length(&self, context: &mut Context) -> Result<BTreeMap<u128, BigUint>>;
    fn lengths(&self, context: &mut Context) -> Result<Lengths>;
    fn parities(&self, context: &mut Context) -> Result<Lengths>;
    fn nim_value(&self, context: &mut Context) -> Result<Nimber>;
    fn outcome(&self, mode: Mode, context: &mut Context) -> Result<Outcome>;

    /// Frees what those have kept.
    fn forget(&self, modulus: u64, context: &mut Context);
}

/// What some positions along random plays show.
#[derive(Default)]
pub(crate) struct Sample {
    pub positions: u64,
    /// Those with a fair share of their live moves outside their largest component.
    pub splits: u64,
    /// Those whose moves only rule each other out. Their residuals cost little more than they do, and
    /// are far fewer.
    pub conflicts: u64,
    pub most_components: u32,
    /// The most that a move in the residual of one of them takes, in units of some five nanoseconds.
    pub step_cost: u64,
}

impl Sample {
    pub(super) fn splits_often(&self) -> bool {
        splits_often(self.splits, self.positions)
    }
}

/// Asks the question of the residual, and keeps the answer.
pub(crate) type Ask<'a> = dyn FnMut(&mut Context) -> Result<()> + 'a;

/// The latest rules that were judged, and whether their residual is used.
#[derive(Default)]
struct Verdict(Option<(Arc<dyn Any + Send + Sync>, bool)>);

/// One question for a game's residual.
#[derive(Clone, Copy)]
pub(crate) struct Trial<'a> {
    pub game: &'a dyn Reducible,
    pub name: &'static str,
    /// Whether it is about perfect play, so that its rival is the solver.
    pub is_for_solver: bool,
    pub modulus: u64,
}

impl Trial<'_> {
    /// Whether an earlier question of this kind, about the same rules, went by the residual.
    pub(super) fn verdict(self, context: &mut Context) -> Option<bool> {
        let key = context.table_key::<Verdict>(self.is_for_solver.into());
        let (rules, is_used) = context.peek(key)?.0.as_ref()?;
        Arc::ptr_eq(rules, &self.game.rules()).then_some(*is_used)
    }

    /// Asks, if the residual seems to be the quicker way. `true` if it has answered.
    pub(super) fn run(self, ask: &mut Ask<'_>, context: &mut Context) -> Result<bool> {
        match self.verdict(context) {
            Some(true) => return self.insist(ask, context),
            _ if !self.is_for_solver => return self.race(0, ask, context),
            Some(false) => return Ok(false),
            None => {}
        }
        let sample = self.game.sample(context.budget())?;
        if sample.splits_often()
            || 2 * sample.conflicts > sample.positions
            || self.game.merges_often(context.budget())?
        {
            return self.insist(ask, context);
        }
        self.conclude(Ok(false), context)
    }

    /// Asks within a share of the time that ranked layers would take, if those have `least_positions`.
    pub fn race(
        self,
        least_positions: u64,
        ask: &mut Ask<'_>,
        context: &mut Context,
    ) -> Result<bool> {
        let sample = self.game.sample(context.budget())?;
        if !sample.splits_often() {
            return Ok(false);
        }
        let (mut spent, mut result) = (0, Ok(false));
        let budget = context.budget().quiet();
        let price =
            POSITIONS_PER_STEP * sample.step_cost.max(1) * rayon::current_num_threads() as u64;
        // Each turn goes on from the components that the turns before it have finished.
        let mut take_turn = |positions: u64| {
            let earned = positions.saturating_sub(MANY_POSITIONS).saturating_mul(2);
            let steps = (positions.saturating_add(earned) / price).saturating_sub(spent);
            if positions >= least_positions && steps >= LEAST_STEPS.max(spent / 16) {
                context.steps_for_sums = Some(steps);
                let asked = ask(context);
                let has_given_up = context.steps_for_sums.take() == Some(0);
                result =
                    if has_given_up && asked.is_err() { Ok(false) } else { asked.map(|()| true) };
                spent += steps;
            }
            Ok(result != Ok(false))
        };
        // Each component may have been moved in or not, so there are at least so many positions.
        if !take_turn(2u64.saturating_pow(sample.most_components))? {
            self.game.survey(&budget, &mut take_turn)?;
        }
        if result == Ok(true) {
            self.log_start(context);
        } else if result == Ok(false) && spent > 0 {
            let name = self.name;
            context
                .budget()
                .log(format_args!("{name}: the game splits, but into too many components"));
        }
        self.conclude(result, context)
    }

    /// Asks, whatever that costs. `true` if it has answered.
    pub(super) fn insist(self, ask: &mut Ask<'_>, context: &mut Context) -> Result<bool> {
        self.log_start(context);
        let result = ask(context).map(|()| true);
        self.conclude(result, context)
    }

    fn log_start(self, context: &Context) {
        context.budget().log(format_args!("{}: by the components found in the rules", self.name));
    }

    /// A failure is left to the other engines: they may avoid it, or can name it in the user's terms.
    fn conclude(self, result: Result<bool>, context: &mut Context) -> Result<bool> {
        let is_answered = match result {
            Err(error) if error.kind() != ErrorKind::Cancelled => {
                let name = self.name;
                context.budget().log(format_args!("{name}: the components are no help: {error}"));
                false
            }
            result => result?,
        };
        if !is_answered {
            self.game.forget(self.modulus, context);
        }
        let key = context.table_key::<Verdict>(self.is_for_solver.into());
        context.put(key, Box::new(Verdict(Some((self.game.rules(), is_answered)))));
        Ok(is_answered)
    }
}
