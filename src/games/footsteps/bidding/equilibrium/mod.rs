//! The value and the optimal bids of every position, by backward induction.

mod grid;
mod matrix;
mod minimax;
mod simplex;

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use num_rational::BigRational;
use rayon::prelude::*;

use self::grid::Region;
use self::matrix::Matrix;
use super::FootSteps;
use super::number::{Number, add_multiple, least};
use crate::budget::Budget;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::footsteps::legal_bids;
use crate::position::{Player, Position};

/// Optimal play at every position of a game, where a win is worth 1, a draw 0 and a loss −1.
///
/// `N` is `f64` or [`BigRational`]. It covers every place of the ball and all purses up to those of
/// the start, in either order. Clones share their tables.
///
/// ```
/// use playcount::{Context, Player};
/// use playcount::games::footsteps::{Equilibrium, FootSteps};
///
/// let position: FootSteps = "footsteps:10@1".parse()?;
/// let equilibrium = Equilibrium::solve_exactly(&position, &mut Context::new())?;
/// assert_eq!(equilibrium.value(&position)?.to_string(), "18/53");
/// for (bid, chance) in equilibrium.bids(&position, Player::First)? {
///     println!("bid {bid} with chance {chance}");
/// }
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone)]
pub struct Equilibrium<N = f64>(Arc<Solved<N>>);

/// Bids in rising order, each with its chance.
type BidMix<N> = Box<[(u64, N)]>;

struct Solved<N> {
    region: Region,
    values: Vec<N>,
    /// The first player's. The second's are those of the mirror image.
    mixes: Vec<BidMix<N>>,
    exploitability: N,
}

impl Equilibrium<f64> {
    /// Solves the game in floating point, on all threads, and [certifies](Self::exploitability) the
    /// result. It is the same on any number of threads, and the context keeps the latest.
    ///
    /// K counters each take O(K⁵) time and O(K³) memory.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past some hundreds of counters each, and those of
    /// the budget.
    ///
    /// ```
    /// # use playcount::{Context, games::footsteps::{Equilibrium, FootSteps}};
    /// let start = FootSteps::new(10, 8)?;
    /// let equilibrium = Equilibrium::solve(&start, &mut Context::new())?;
    /// assert!((equilibrium.value(&start)? - 9.0 / 56.0).abs() < 1e-12);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn solve(start: &FootSteps, context: &mut Context) -> Result<Self> {
        solve(start, context)
    }
}

impl Equilibrium<BigRational> {
    /// The most counters in a purse for an exact solution. Denominators have about 100 bits at 12
    /// counters each, 4,000 at 16 and 100,000 at 19.
    pub(super) const MAX_EXACT_COUNTERS: u64 = 16;

    /// Solves the game in rational numbers. Their length, and so the time, grows exponentially with
    /// the counters, and fastest on 5 cells.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 16 counters in a purse, and those of the
    /// budget.
    ///
    /// ```
    /// # use playcount::{Context, games::footsteps::{Equilibrium, FootSteps}};
    /// let start = FootSteps::new(10, 8)?;
    /// let equilibrium = Equilibrium::solve_exactly(&start, &mut Context::new())?;
    /// assert_eq!(equilibrium.value(&start)?.to_string(), "9/56");
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn solve_exactly(start: &FootSteps, context: &mut Context) -> Result<Self> {
        let (counters, limit) = (start.first.max(start.second), Self::MAX_EXACT_COUNTERS);
        if counters > limit {
            return Err(Error::too_large(format_args!(
                "optimal play is exact only up to {limit} counters in a purse, not {counters}; \
                 use fewer counters, or floating point"
            )));
        }
        solve(start, context)
    }
}

impl<N> Equilibrium<N> {
    /// What the first player can expect when both play their best.
    ///
    /// # Errors
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange) for another board or larger purses.
    pub fn value(&self, position: &FootSteps) -> Result<&N> {
        Ok(&self.0.values[self.index(position)?])
    }

    /// An optimal mix for `player`: bids in rising order, each with its chance. There may be other
    /// optimal mixes. A finished game has no bids.
    ///
    /// # Errors
    /// Those of [`Self::value`].
    pub fn bids(&self, position: &FootSteps, player: Player) -> Result<&[(u64, N)]> {
        self.index(position)?;
        Ok(&self.0.mixes[self.0.region.index(&position.seen_by(player))])
    }

    /// A bound on what any opponent can gain against these mixes, from any position, over the true
    /// value of the game. It is 0 for an exact solution.
    ///
    /// A separate pass finds the best response to the stored mixes, without using the stored
    /// values. The true value lies between what the two players' mixes guarantee, and this is the
    /// widest such interval.
    ///
    /// ```
    /// # use playcount::{Context, games::footsteps::{Equilibrium, FootSteps}};
    /// let equilibrium = Equilibrium::solve(&FootSteps::new(20, 20)?, &mut Context::new())?;
    /// assert!(*equilibrium.exploitability() < 1e-9);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn exploitability(&self) -> &N {
        &self.0.exploitability
    }

    fn index(&self, position: &FootSteps) -> Result<usize> {
        let region = &self.0.region;
        if !region.holds(position) {
            return Err(Error::out_of_range(format_args!(
                "{position} is outside the solution of {}: solve from that position",
                region.top
            )));
        }
        Ok(region.index(position))
    }
}

impl<N> fmt::Debug for Equilibrium<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Equilibrium").field("up_to", &self.0.region.top).finish_non_exhaustive()
    }
}

fn solve<N: Number>(start: &FootSteps, context: &mut Context) -> Result<Equilibrium<N>> {
    let region = Region::of(start);
    context.with_table(|kept: &mut Option<Equilibrium<N>>, context| {
        if let Some(same) = kept.as_ref().filter(|kept| kept.0.region.top == region.top) {
            return Ok(same.clone());
        }
        *kept = None;
        context.recharge(0)?;
        reserve::<N>(&region, context)?;
        let (values, mixes) = induct(&region, context.budget())?;
        let exploitability = certify(&region, &mixes, context.budget())?;
        let solved = Solved { region, values, mixes, exploitability };
        Ok(kept.insert(Equilibrium(Arc::new(solved))).clone())
    })
}

fn reserve<N>(region: &Region, context: &mut Context) -> Result<()> {
    let (positions, side) = (region.size() as f64, region.top.second as f64 + 1.0);
    let what = format_args!("solving {}", region.top);
    // The mirror image's certificate looks at every bid of the larger purse.
    let per_position = side * side * (1.0 + side / 10.0) + region.top.first as f64;
    context.budget().check_steps(positions * per_position, what)?;
    // Over all positions, a mix holds about a tenth of the bids.
    let bytes = positions * (48.0 + (3.0 + side / 10.0) * size_of::<(u64, N)>() as f64);
    context.budget().check_memory(bytes, what)?;
    context.charge(bytes as u64)
}

/// Applies `work` to the positions of each layer in parallel, and stores the pair that it gives for
/// a position and its mirror image before the next layer.
fn by_layers<S: Sync, T: Send>(
    region: &Region,
    budget: &Budget,
    state: &mut S,
    work: impl Fn(&S, &FootSteps) -> [T; 2] + Sync,
    store: impl Fn(&mut S, usize, T),
) -> Result<()> {
    let done = AtomicU64::new(0);
    for layer in region.layers() {
        let results = layer.par_iter().map(|position| {
            let done = done.fetch_add(2, Ordering::Relaxed).min(region.size());
            budget.report(done, Some(region.size()))?;
            Ok(work(state, position))
        });
        for (position, [own, mirrored]) in layer.iter().zip(results.collect::<Result<Vec<_>>>()?) {
            store(state, region.index(&position.seen_by(Player::Second)), mirrored);
            store(state, region.index(position), own);
        }
    }
    Ok(())
}

fn induct<N: Number>(region: &Region, budget: &Budget) -> Result<(Vec<N>, Vec<BidMix<N>>)> {
    let size = region.size() as usize;
    let mut tables = (vec![N::zero(); size], vec![BidMix::default(); size]);
    by_layers(
        region,
        budget,
        &mut tables,
        |(values, _), position| {
            let (value, [first, second]) = solve_turn(region, values, position);
            // Adding zero clears the sign of a float's negative zero.
            [(value.plus(&N::zero()), first), ((-value).plus(&N::zero()), second)]
        },
        |(values, mixes), index, solved| (values[index], mixes[index]) = solved,
    )?;
    Ok(tables)
}

/// The value of `position` and both players' mixes, given the values after it.
fn solve_turn<N: Number>(
    region: &Region,
    values: &[N],
    position: &FootSteps,
) -> (N, [BidMix<N>; 2]) {
    if position.is_finished() {
        return (N::integer(position.score().into()), Default::default());
    }
    // The first purse is the larger. To outbid the whole of the other by more than 1 is waste.
    let highest = position.first.min(position.second + 1);
    let width = position.second.max(1) as usize;
    let mut entries = Vec::with_capacity(highest as usize * width);
    (1..=highest).for_each(|bid| region.outcomes(values, position, bid, &mut entries));
    let solution = Matrix { width, entries }.solve();

    let first = solution.rows.into_iter().map(|(row, chance)| (row as u64 + 1, chance));
    let second = solution.columns.into_iter().rev();
    let second = second.map(|(column, chance)| (position.second - column as u64, chance));
    let fair = position.seen_by(Player::Second) == *position;
    (if fair { N::zero() } else { solution.value }, [first.collect(), second.collect()])
}

/// The widest gap, over all positions, between what the two players' `mixes` guarantee.
fn certify<N: Number>(region: &Region, mixes: &[BidMix<N>], budget: &Budget) -> Result<N> {
    let guarantee = |guarantees: &Vec<N>, position: &FootSteps| {
        if position.is_finished() {
            return N::integer(position.score().into());
        }
        let mut by_reply = vec![N::zero(); legal_bids(position.second).count()];
        let mut outcomes = Vec::new();
        for (bid, chance) in &mixes[region.index(position)] {
            outcomes.clear();
            region.outcomes(guarantees, position, *bid, &mut outcomes);
            add_multiple(&mut by_reply, chance, &outcomes);
        }
        least(&by_reply).clone()
    };
    let mut guarantees = vec![N::zero(); mixes.len()];
    by_layers(
        region,
        budget,
        &mut guarantees,
        |known, position| {
            [Player::First, Player::Second].map(|seat| guarantee(known, &position.seen_by(seat)))
        },
        |guarantees, index, guarantee| guarantees[index] = guarantee,
    )?;
    Ok(region.layers().flatten().fold(N::zero(), |widest, position| {
        let of = |seat| &guarantees[region.index(&position.seen_by(seat))];
        let gap = -of(Player::First).plus(of(Player::Second));
        if gap <= widest { widest } else { gap }
    }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_certificate_exposes_a_spoilt_mix() {
        let position = FootSteps::on_board(10, 10, 7, 1).unwrap();
        let (region, budget) = (Region::of(&position), Budget::new());
        let (_, mut mixes) = induct::<f64>(&region, &budget).unwrap();
        assert!(certify(&region, &mixes, &budget).unwrap() < 1e-12);
        mixes[region.index(&position)] = [(1, 1.0)].into();
        assert!(certify(&region, &mixes, &budget).unwrap() > 0.1);
    }
}
