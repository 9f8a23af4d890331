//! Weights that are fractions, and several statistics at once. Each is turned into the one integer
//! that a sweep carries.

use std::borrow::BorrowMut;
use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, PoisonError, RwLock};

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::{One, Zero};

use super::paths::{Item, PathTerm, Paths};
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::sweep::{Layers, OfMove, Row};
use crate::error::{Error, Result};
use crate::position::Position;

pub(super) struct Fractions<P: Position> {
    pub weight: OfMove<P, BigRational>,
    /// Finds the common denominator of the moves from the current layer. The sweep's weights are the
    /// fractions times that, until the next call.
    pub make_whole: Box<MakeWhole<P>>,
}

type MakeWhole<P> = dyn Fn(&mut dyn Layers<P>, &Budget) -> Result<BigInt> + Send + Sync;

impl<P: Position, C> Paths<P, C> {
    /// [`Self::weight`] with fractions, such as the chance of each move. It is asked twice for each
    /// move: once for the common denominator of a layer. A modulus is then an error.
    ///
    /// ```
    /// use playcount::{BigRational, FnGame, paths};
    ///
    /// // The chance that a fair walk is back at 0 after four steps.
    /// let walk = FnGame::new(0, |&at| [at - 1, at + 1]);
    /// let fair = paths(&walk).fractional_weight(|_, _| BigRational::new(1.into(), 2.into()));
    /// let back = fair.goal_positions([walk.at(0)]).to(4).last().expect("there are five terms")?;
    /// assert_eq!(back.to_string(), "3/8");
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn fractional_weight(
        self,
        weight: impl Fn(&P, &P::Move) -> BigRational + Send + Sync + 'static,
    ) -> Paths<P, C, BigRational> {
        let item = |row: Row, denominator: &BigInt| {
            BigRational::new(row.paths.into_weight(), denominator.clone())
        };
        with_fractions(self, Arc::new(weight)).with_item(Item::Fraction(item))
    }

    /// [`Self::statistic`] for `N` statistics at once. Set the other options first.
    ///
    /// They share 63 bits. So an item is an error, and the last, once the moves made times the largest
    /// statistic of a move reach 2^(63/N − 1): 2³⁰ for a pair, and 2²⁰ for three.
    ///
    /// ```
    /// // Climb stairs, by the numbers of short and of long steps.
    /// let stairs = playcount::FnGame::new(0, |&n| [n + 1, n + 2]);
    /// let kinds = |from: &playcount::FnGame<i64>, to: &playcount::Step<i64>| {
    ///     let long = to.state() - from.state() - 1;
    ///     [1 - long, long]
    /// };
    /// let third = playcount::paths(&stairs).to(3).statistics(kinds).last().expect("there are four")?;
    /// assert_eq!(third[&[2, 1]], 3.into());
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn statistics<const N: usize>(
        self,
        statistics: impl Fn(&P, &P::Move) -> [i64; N] + Send + Sync + 'static,
    ) -> impl Iterator<Item = Result<BTreeMap<[i64; N], BigInt>>>
    where
        C: BorrowMut<Context>,
    {
        let (bits, largest) = (const { 63 / N as u32 }, Arc::new(AtomicU64::new(0)));
        let seen = Arc::clone(&largest);
        let packed = self.statistic(move |position, mv| {
            statistics(position, mv).into_iter().fold(0i64, |packed, each| {
                if each.unsigned_abs() > seen.load(Relaxed) {
                    seen.fetch_max(each.unsigned_abs(), Relaxed);
                }
                (packed << bits).wrapping_add(each)
            })
        });
        let unpack = move |mut packed: i64| {
            let mut sums = [0; N];
            for sum in sums.iter_mut().rev() {
                *sum = packed << (64 - bits) >> (64 - bits);
                packed = (packed - *sum) >> bits;
            }
            sums
        };
        (0u64..).zip(packed).scan(true, move |fits, (moves, term)| {
            std::mem::replace(fits, moves.saturating_mul(largest.load(Relaxed)) < 1 << bits >> 1)
                .then_some(())?;
            let limit = format_args!("each of {N} statistics must stay within {bits} bits");
            let term = if *fits { term } else { Err(Error::too_large(limit)) };
            Some(
                term.map(|term| {
                    term.into_iter().map(|(sum, paths)| (unpack(sum), paths)).collect()
                }),
            )
        })
    }
}

impl<P: Position, C> Paths<P, C, BTreeMap<i64, BigInt>> {
    /// The same after a [statistic](Paths::statistic).
    pub fn fractional_weight(
        self,
        weight: impl Fn(&P, &P::Move) -> BigRational + Send + Sync + 'static,
    ) -> Paths<P, C, BTreeMap<i64, BigRational>> {
        let item = |row: Row, denominator: &BigInt| {
            let filled = row.paths.0.into_iter().filter(|(_, paths)| !paths.is_zero());
            filled.map(|(sum, paths)| (sum, BigRational::new(paths, denominator.clone()))).collect()
        };
        with_fractions(self, Arc::new(weight)).with_item(Item::Fraction(item))
    }
}

fn with_fractions<P: Position, C, T: PathTerm>(
    paths: Paths<P, C, T>,
    weight: OfMove<P, BigRational>,
) -> Paths<P, C, T> {
    let denominator = Arc::new(RwLock::new(BigInt::one()));
    let (fraction, common) = (Arc::clone(&weight), Arc::clone(&denominator));
    let mut paths = paths.weight(move |position, mv| {
        let fraction = fraction(position, mv);
        &*common.read().unwrap_or_else(PoisonError::into_inner) / fraction.denom()
            * fraction.numer()
    });
    let fraction = Arc::clone(&weight);
    let make_whole = move |layers: &mut dyn Layers<P>, budget: &Budget| {
        let mut common = BigInt::one();
        layers.for_each(|position, _| {
            for mv in position.moves() {
                let own = fraction(position, &mv);
                if !common.is_multiple_of(own.denom()) {
                    common = common.lcm(own.denom());
                }
            }
            budget.check_cancelled()
        })?;
        denominator.write().unwrap_or_else(PoisonError::into_inner).clone_from(&common);
        Ok(common)
    };
    paths.rows.request.reading.positions = true;
    paths.rows.fractions = Some(Fractions { weight, make_whole: Box::new(make_whole) });
    paths
}
