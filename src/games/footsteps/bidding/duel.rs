//! The chances of a duel, with no sampling: the chance of each state flows forward from the start.

use std::ops::{AddAssign, Mul};

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Zero};
use rustc_hash::FxHashMap;

use super::arena::{remember, views};
use super::number::Number;
use super::strategy::Ready;
use super::{Arena, Bids, Entrant, FootSteps, Strategy};
use crate::budget::Budget;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::Position;

/// How a game turns out for the first player. `N` is `f64` or [`BigRational`].
///
/// ```
/// use playcount::{Context, games::footsteps::{Arena, FootSteps}};
///
/// // On 3 cells one step wins. A die beats a bid of 2 with 3 or 4, and loses with 1. After a tie it
/// // has 2 counters left, and ties again unless it throws 1.
/// let arena = Arena::new(FootSteps::on_board(4, 4, 3, 0)?);
/// let chances = arena.exact_duel(&"die:4".parse()?, &"constant:2".parse()?, &mut Context::new())?;
/// let results = [&chances.win, &chances.draw, &chances.loss];
/// assert_eq!(results.map(ToString::to_string), ["1/2", "3/16", "5/16"]);
/// assert_eq!(chances.turns.to_string(), "5/4");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chances<N = f64> {
    /// The chance that the first player wins.
    pub win: N,
    /// The chance that no one wins.
    pub draw: N,
    /// The chance that the second player wins.
    pub loss: N,
    /// The mean number of turns.
    pub turns: N,
}

impl<N> Chances<N> {
    /// The chance that the first player wins.
    pub fn win(&self) -> &N {
        &self.win
    }

    /// The chance that the second player wins.
    pub fn loss(&self) -> &N {
        &self.loss
    }
}

impl Arena {
    /// The most counters in a purse for a computed duel or a best response.
    const MAX_COMPUTED_COUNTERS: u64 = 1000;

    /// The chances of `first` against `second`, computed in floating point.
    ///
    /// It takes a step for each pair of possible bids in each reachable state: O(K⁴) for two widely
    /// random strategies with K counters each, and O(K) for two that never draw lots. Outer mixes
    /// are evaluated part by part.
    ///
    /// # Errors
    /// Those of [`Self::simulate`] and of the budget, and [`TooLarge`](crate::ErrorKind::TooLarge)
    /// past 1,000 counters in a purse.
    ///
    /// ```
    /// # use playcount::{Context, games::footsteps::{Arena, FootSteps}};
    /// let arena = Arena::new(FootSteps::new(50, 50)?);
    /// let chances = arena.duel(&"random".parse()?, &"die:8".parse()?, &mut Context::new())?;
    /// assert_eq!(format!("{:.4}", chances.win()), "0.3195");
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn duel(
        &self,
        first: &Entrant,
        second: &Entrant,
        context: &mut Context,
    ) -> Result<Chances> {
        self.check_computable()?;
        let first = first.ready(&self.start, false, context)?;
        let second = second.ready(&self.start, false, context)?;
        self.chances::<f64>(&first, &second, context.budget())
    }

    /// [`Self::duel`] in rational numbers.
    ///
    /// # Errors
    /// Those of [`Self::duel`], and for `optimal` those of
    /// [`Equilibrium::solve_exactly`](super::Equilibrium::solve_exactly).
    ///
    /// ```
    /// # use playcount::{Context, games::footsteps::{Arena, FootSteps}};
    /// let arena = Arena::new(FootSteps::new(50, 50)?);
    /// let (first, second) = ("mixed-fractor".parse()?, "fractor:4".parse()?);
    /// assert_eq!(arena.exact_duel(&first, &second, &mut Context::new())?.loss().to_string(), "4/15");
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn exact_duel(
        &self,
        first: &Entrant,
        second: &Entrant,
        context: &mut Context,
    ) -> Result<Chances<BigRational>> {
        self.check_computable()?;
        let first = first.ready(&self.start, true, context)?;
        let second = second.ready(&self.start, true, context)?;
        self.chances::<BigUint>(&first, &second, context.budget())
    }

    pub(super) fn check_computable(&self) -> Result<()> {
        let (counters, limit) =
            (self.start.first.max(self.start.second), Self::MAX_COMPUTED_COUNTERS);
        if counters > limit {
            return Err(Error::too_large(format_args!(
                "chances are computed for at most {limit} counters in a purse, not {counters}; \
                 sampled games go further"
            )));
        }
        Ok(())
    }

    pub(super) fn chances<M: Mass>(
        &self,
        first: &Ready,
        second: &Ready,
        budget: &Budget,
    ) -> Result<Chances<M::Chance>>
    where
        for<'a> &'a M: Mul<Output = M>,
    {
        let mut sums = [(); 4].map(|()| M::Chance::zero());
        for (first_share, first) in first.parts() {
            for (second_share, second) in second.parts() {
                let share = M::Chance::from_exact(&(&first_share * second_share));
                let flow = self.flow::<M>([first, second], budget)?;
                for (sum, mass) in sums.iter_mut().zip(flow.totals) {
                    *sum += mass.part_of(&flow.whole) * &share;
                }
            }
        }
        let [loss, draw, win, turns] = sums;
        Ok(Chances { win, draw, loss, turns })
    }

    fn flow<M: Mass>(&self, strategies: [&dyn Strategy; 2], budget: &Budget) -> Result<Flow<M>>
    where
        for<'a> &'a M: Mul<Output = M>,
    {
        let counters = self.start.first + self.start.second;
        let mut flow = Flow::new(counters);
        flow.add(self.start.clone(), [0; 2], M::one());
        while let Some(layer) = flow.layers.pop() {
            flow.current.extend(layer);
            while let Some(((position, memories), mut mass)) = flow.current.pop() {
                budget.report(counters - flow.layers.len() as u64, Some(counters))?;
                if flow.states as f64 * flow.state_bytes() > budget.memory() as f64 {
                    return Err(budget.exhausted());
                }
                flow.states -= 1;
                let views = views(&position);
                let weigh = |seat: usize| {
                    let bids = self.bids(strategies[seat], &views[seat], memories[seat])?;
                    M::weigh(&bids, views[seat].own())
                };
                let ((firsts, first_total), (seconds, second_total)) = (weigh(0)?, weigh(1)?);
                flow.totals[TURNS] += mass.clone();
                if let Some(factor) = mass.divide(&(&first_total * &second_total)) {
                    flow.rescale(&factor);
                }
                for (first, first_weight) in &firsts {
                    let share = &mass * first_weight;
                    for (second, second_weight) in &seconds {
                        let memories = remember(strategies, &views, memories, *first, *second);
                        flow.add(position.after(*first, *second), memories, &share * second_weight);
                    }
                }
            }
        }
        Ok(flow)
    }
}

/// A position, and both players' memories.
type State = (FootSteps, [u64; 2]);

/// The place in [`Flow::totals`] of the turns, after the losses, draws and wins.
const TURNS: usize = 3;

/// The chances of the states still to be played, and of the results so far, as parts of `whole`.
struct Flow<M> {
    whole: M,
    totals: [M; 4],
    /// By the counters left in all, which every turn lowers.
    layers: Vec<FxHashMap<State, M>>,
    /// What is left of the layer now being played.
    current: Vec<(State, M)>,
    states: usize,
}

impl<M: Mass> Flow<M>
where
    for<'a> &'a M: Mul<Output = M>,
{
    fn new(counters: u64) -> Self {
        Self {
            whole: M::one(),
            totals: [(); 4].map(|()| M::zero()),
            layers: vec![FxHashMap::default(); counters as usize + 1],
            current: Vec::new(),
            states: 0,
        }
    }

    #[inline]
    fn add(&mut self, position: FootSteps, memories: [u64; 2], mass: M) {
        if position.is_finished() {
            self.totals[(position.score() + 1) as usize] += mass;
            return;
        }
        let layer = &mut self.layers[(position.first + position.second) as usize];
        *layer.entry((position, memories)).or_insert_with(|| {
            self.states += 1;
            M::zero()
        }) += mass;
    }

    fn rescale(&mut self, factor: &M) {
        let waiting = self.layers.iter_mut().flat_map(FxHashMap::values_mut);
        let current = self.current.iter_mut().map(|(_, mass)| mass);
        for mass in waiting.chain(current).chain(&mut self.totals).chain([&mut self.whole]) {
            *mass = &*mass * factor;
        }
    }

    fn state_bytes(&self) -> f64 {
        (2 * size_of::<(State, M)>() + self.whole.heap_bytes()) as f64
    }
}

/// A chance, as a part of a whole that all states share. Exact chances are whole numbers in this
/// way, which spares a greatest common divisor at every addition.
pub(super) trait Mass: Clone + Zero + One + AddAssign {
    type Chance: Number;

    /// The possible bids with their weights, and the sum of the weights.
    fn weigh(bids: &Bids, counters: u64) -> Result<(Vec<(u64, Self)>, Self)>;

    /// Divides by `parts`. If that needs a larger whole, it gives the factor for all other masses.
    fn divide(&mut self, parts: &Self) -> Option<Self>;

    fn part_of(self, whole: &Self) -> Self::Chance;

    fn heap_bytes(&self) -> usize;
}

impl Mass for f64 {
    type Chance = f64;

    fn weigh(bids: &Bids, counters: u64) -> Result<(Vec<(u64, f64)>, f64)> {
        Ok((bids.chances(counters)?, 1.0))
    }

    fn divide(&mut self, parts: &f64) -> Option<f64> {
        *self /= parts;
        None
    }

    fn part_of(self, whole: &f64) -> f64 {
        self / whole
    }

    fn heap_bytes(&self) -> usize {
        0
    }
}

impl Mass for BigUint {
    type Chance = BigRational;

    fn weigh(bids: &Bids, counters: u64) -> Result<(Vec<(u64, Self)>, Self)> {
        let chances = bids.chances::<BigRational>(counters)?;
        let total = chances.iter().fold(BigInt::one(), |total, (_, chance)| {
            if total.is_multiple_of(chance.denom()) { total } else { total.lcm(chance.denom()) }
        });
        let weight =
            |chance: &BigRational| (&total / chance.denom() * chance.numer()).into_parts().1;
        let weights = chances.iter().map(|(bid, chance)| (*bid, weight(chance))).collect();
        Ok((weights, total.into_parts().1))
    }

    fn divide(&mut self, parts: &Self) -> Option<Self> {
        let common = parts.gcd(&(&*self % parts));
        *self /= &common;
        (common != *parts).then(|| parts / common)
    }

    fn part_of(self, whole: &Self) -> BigRational {
        BigRational::new(self.into(), whole.clone().into())
    }

    fn heap_bytes(&self) -> usize {
        self.bits() as usize / 6
    }
}
