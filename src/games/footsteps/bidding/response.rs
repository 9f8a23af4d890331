//! The best response to a strategy, by backward induction over positions and its memory.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::strategy::Ready;
use super::{Arena, Bids, Entrant, Equilibrium, FootSteps, Strategy, View};
use crate::budget::Budget;
use crate::context::Context;
use crate::error::{Error, Result, quoted};
use crate::games::footsteps::legal_bids;
use crate::position::{Player, Position};

/// The most that can be had against one strategy. See [`Arena::best_response`].
///
/// ```
/// use playcount::{Context, games::footsteps::{Arena, FootSteps}};
///
/// // The game is fair, but who always bids a third of the purse can be beaten every time.
/// let (arena, context) = (Arena::new(FootSteps::new(20, 20)?), &mut Context::new());
/// let victim = "fractor:3".parse()?;
/// let response = arena.best_response(&victim, context)?;
/// assert_eq!((response.value, response.gain), (1.0, 1.0));
/// assert_eq!(*arena.duel(&response.entrant, &victim, context)?.win(), 1.0);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct BestResponse {
    /// Its chance of winning, less its chance of losing.
    pub value: f64,
    /// How far `value` exceeds the value of the game.
    pub gain: f64,
    /// The response itself. It never draws lots, and it bids the minimum in a state that the
    /// strategy that it answers could not have led to.
    pub entrant: Entrant,
}

impl BestResponse {
    /// The exploitability of the strategy that it answers: the field `gain`.
    pub fn gain(&self) -> f64 {
        self.gain
    }
}

/// A position, and the second player's memory.
type State = (FootSteps, u64);

/// The best bid and its value in each state, by the counters left in all.
type BestBids = Vec<FxHashMap<State, (u64, f64)>>;

fn layer_of(position: &FootSteps) -> usize {
    (position.first + position.second) as usize
}

impl Arena {
    /// The first player's best answer to `second`, in floating point.
    ///
    /// It tries every bid against every possible bid in each reachable state: up to O(K⁴) steps for
    /// K counters each, times the number of memories. From an uneven start it also solves the game.
    ///
    /// # Errors
    /// [`Unsupported`](crate::ErrorKind::Unsupported) for an outer mix, whose part in play is hidden
    /// from the responder, and those of [`Self::duel`] and [`Equilibrium::solve`].
    ///
    /// ```
    /// # use playcount::{Context, games::footsteps::{Arena, FootSteps}};
    /// let arena = Arena::new(FootSteps::new(20, 20)?);
    /// assert!(arena.best_response(&"random".parse()?, &mut Context::new())?.gain() > 0.5);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn best_response(&self, second: &Entrant, context: &mut Context) -> Result<BestResponse> {
        self.check_computable()?;
        let Ready::One(strategy) = second.ready(&self.start, false, context)? else {
            return Err(Error::unsupported(format_args!(
                "there is no best response to the outer mix {}: ask for one to each of its parts",
                quoted(second.name())
            )));
        };
        let fair_value = if self.start.seen_by(Player::Second) == self.start {
            0.0
        } else {
            *Equilibrium::solve(&self.start, context)?.value(&self.start)?
        };
        let mut layers = self.reachable(strategy.as_ref(), context.budget())?;
        self.choose_bids(strategy.as_ref(), &mut layers, context.budget())?;
        let value = value_at(&layers, &(self.start.clone(), 0))?;
        let entrant =
            Entrant::new(&format!("response to {second}"), Responder { strategy, layers });
        Ok(BestResponse { value, gain: (value - fair_value).max(0.0), entrant })
    }

    /// Shows `visit` each bid of the first player, with each state that may follow and its chance.
    fn each_outcome(
        &self,
        strategy: &dyn Strategy,
        (position, memory): &State,
        mut visit: impl FnMut(u64, State, f64) -> Result<()>,
    ) -> Result<()> {
        let view = View::new(position, Player::Second);
        for (reply, chance) in self.bids(strategy, &view, *memory)?.chances::<f64>(view.own())? {
            for bid in legal_bids(position.first) {
                let memory = strategy.remember(&view, *memory, reply, bid);
                visit(bid, (position.after(bid, reply), memory), chance)?;
            }
        }
        Ok(())
    }

    /// The unfinished states that the first player can reach, with no bids chosen yet.
    fn reachable(&self, strategy: &dyn Strategy, budget: &Budget) -> Result<BestBids> {
        const STATE_BYTES: u64 = 2 * size_of::<(State, (u64, f64))>() as u64;
        let top = layer_of(&self.start);
        let mut layers = vec![FxHashMap::default(); top + 1];
        let mut room = budget.memory() / STATE_BYTES;
        let mut keep = |layers: &mut BestBids, state: State| {
            if !state.0.is_finished()
                && layers[layer_of(&state.0)].insert(state, (0, 0.0)).is_none()
            {
                room = room.checked_sub(1).ok_or_else(|| budget.exhausted())?;
            }
            Ok(())
        };
        keep(&mut layers, (self.start.clone(), 0))?;
        for layer in (0..=top).rev() {
            for state in layers[layer].keys().cloned().collect::<Vec<_>>() {
                budget.report((top - layer) as u64, Some(top as u64))?;
                self.each_outcome(strategy, &state, |_, next, _| keep(&mut layers, next))?;
            }
        }
        Ok(layers)
    }

    fn choose_bids(
        &self,
        strategy: &dyn Strategy,
        layers: &mut BestBids,
        budget: &Budget,
    ) -> Result<()> {
        let total = layers.len();
        for layer in 0..total {
            let (lower, rest) = layers.split_at_mut(layer);
            for (state, chosen) in &mut rest[0] {
                budget.report(layer as u64, Some(total as u64))?;
                let mut values = vec![0.0; state.0.first as usize + 1];
                self.each_outcome(strategy, state, |bid, next, chance| {
                    values[bid as usize] += chance * value_at(lower, &next)?;
                    Ok(())
                })?;
                let bids = legal_bids(state.0.first).map(|bid| (bid, values[bid as usize]));
                *chosen = bids
                    .fold((0, f64::MIN), |best, next| if next.1 > best.1 { next } else { best });
            }
        }
        Ok(())
    }
}

fn value_at(layers: &[FxHashMap<State, (u64, f64)>], state: &State) -> Result<f64> {
    if state.0.is_finished() {
        return Ok(state.0.score() as f64);
    }
    let found = layers[layer_of(&state.0)].get(state).map(|(_, value)| *value);
    found.ok_or_else(|| Error::broken_law("the strategy gave two answers to the same question"))
}

/// Its memory is a copy of the memory of the strategy that it answers.
struct Responder {
    strategy: Arc<dyn Strategy>,
    layers: BestBids,
}

impl Strategy for Responder {
    fn bids(&self, view: &View, memory: u64) -> Result<Bids> {
        let layer = self.layers.get(layer_of(&view.0));
        let chosen = layer.and_then(|layer| layer.get(&(view.0.clone(), memory)));
        Ok(Bids::only(chosen.map_or(1, |(bid, _)| *bid)))
    }

    fn remember(&self, view: &View, memory: u64, own_bid: u64, other_bid: u64) -> u64 {
        self.strategy.remember(&View::new(&view.0, Player::Second), memory, other_bid, own_bid)
    }
}
