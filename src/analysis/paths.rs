//! Paths by their number of moves, with goals, weights and statistics: the transfer-matrix method.
//! [`Paths`] is also the builder and the iterator of a census, of layers and of distances.

use std::borrow::BorrowMut;
use std::collections::BTreeMap;
use std::fmt;
use std::iter::FusedIterator;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};
use num_rational::BigRational;
use num_traits::Zero;

use super::rows::Rows;
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::sweep::{Goal, Layers, MOVE_BYTES, Reading, Request, Row, Sweep};
use crate::error::Result;
use crate::position::Position;

/// The number of paths of 0, 1, 2, … moves from `position`, in one pass.
///
/// The methods of [`Paths`] set a depth, a goal, weights, a statistic, more starts and a modulus,
/// in any combination; call them before the first term. It sweeps on all cores, in the memory of two
/// layers. With no depth, the terms stop after the longest play. An item is an error, and the last,
/// for the reasons of [`count`](crate::count).
///
/// ```
/// use playcount::{BigInt, FnGame, Result};
///
/// // Dyck paths: walks on the heights 0, 1, 2, … that come back to 0.
/// let walk = FnGame::new(0u32, |&height| [Some(height + 1), height.checked_sub(1)].into_iter().flatten());
/// let returns = playcount::paths(&walk).to(8).goal_positions([walk.at(0)]);
/// assert_eq!(returns.collect::<Result<Vec<_>>>()?, [1, 0, 1, 0, 2, 0, 5, 0, 14].map(BigInt::from));
///
/// // The five of six steps, by the sum of their heights.
/// let by_area = playcount::paths(&walk)
///     .to(6)
///     .goal(|end| *end.state() == 0)
///     .statistic(|_, step| i64::from(*step.state()));
/// let last = by_area.last().unwrap()?;
/// assert_eq!(last, [(3, 1.into()), (5, 2.into()), (7, 1.into()), (9, 1.into())].into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn paths<P: Position>(position: &P) -> Paths<P> {
    paths_in(Context::new(), position)
}

impl Context {
    /// [`paths`], with this context's budget.
    pub fn paths<P: Position>(&mut self, position: &P) -> Paths<P, &mut Self> {
        paths_in(self, position)
    }
}

fn paths_in<P: Position, C>(context: C, start: &P) -> Paths<P, C> {
    let reading = Reading { paths: true, weighted: true, ..Reading::default() };
    let term = Item::FromRow(|_, row| row.paths.into_weight());
    Paths::new(context, Request::new(start, reading), term)
}

/// A question about the paths from a position, and an iterator with its answer for 0, 1, 2, … moves.
///
/// `C` is its context, owned or borrowed. `T` is an item:
///
/// | from | `T` |
/// | --- | --- |
/// | [`paths`] | a number, or with a [statistic](Self::statistic) a map to numbers |
/// | [`census`](crate::census) | a [`CensusRow`](crate::CensusRow) |
/// | [`layers`](crate::layers) | a map from positions to numbers of paths |
/// | [`distances`](crate::distances) | a number of positions |
///
/// Each takes a depth, starts, a modulus and canonical forms. Goals, weights and statistics are for
/// [`paths`] alone. Set the options before the first item; only the depth may be changed later.
#[must_use = "iterators are lazy"]
pub struct Paths<P: Position, C = Context, T = BigInt> {
    pub(super) context: C,
    /// A panic in the rules ends the rows, so nothing half made is seen after it.
    pub(super) rows: AssertUnwindSafe<Rows<P>>,
    item: Item<P, T>,
    /// The number of items given so far, or `None` after the last one or an error.
    given: Option<u64>,
}

/// How an item of [`Paths`] is made.
pub(super) enum Item<P, T> {
    /// From a layer's number of moves and its totals.
    FromRow(fn(u64, Row) -> T),
    /// From its totals, and the denominator of their weights.
    Fraction(fn(Row, &BigInt) -> T),
    /// From the positions of a layer.
    FromLayer(fn(&mut dyn Layers<P>, &Budget) -> Result<T>),
}

/// The items of [`paths`], which is the one question that takes a goal and weights.
pub(crate) trait PathTerm {}

impl PathTerm for BigInt {}
impl PathTerm for BigRational {}
impl<T: PathTerm> PathTerm for BTreeMap<i64, T> {}

impl<P: Position, T> Paths<P, Context, T> {
    /// Sets the limits, for an iterator that borrows no context.
    pub fn with_budget(mut self, budget: Budget) -> Self {
        self.context.set_budget(budget);
        self
    }
}

impl<P: Position, C, T> Paths<P, C, T> {
    pub(super) fn new(context: C, request: Request<P>, item: Item<P, T>) -> Self {
        Self { context, rows: AssertUnwindSafe(Rows::new(request)), item, given: Some(0) }
    }

    /// The same question, with items of another type.
    pub(super) fn with_item<U>(self, item: Item<P, U>) -> Paths<P, C, U> {
        Paths { context: self.context, rows: self.rows, item, given: self.given }
    }

    /// Stops after the item for `moves` moves. The game may then be endless, or repeat positions.
    /// If the longest play is shorter, [`paths`] fills up with zeros, and the others end there.
    pub fn to(mut self, moves: u64) -> Self {
        self.rows.request.depth = Some(moves);
        self
    }

    /// Counts the paths from all of `starts`, in place of the one position. A start that is listed
    /// twice counts twice, and there must be at least one.
    pub fn starts(self, starts: impl IntoIterator<Item = P>) -> Self {
        self.weighted_starts(starts.into_iter().map(|start| (start, 1u32.into())))
    }

    /// [`Self::starts`], each with the number of times that it counts. A start that counts 0 times
    /// is left out. An item of [`layers`](crate::layers) has this form, so a count can go on from it.
    ///
    /// ```
    /// let walk = playcount::FnGame::new(0i32, |&at| [at - 1, at + 1]);
    /// let fourth = playcount::layers(&walk).to(4).last().unwrap()?;
    /// let returns = playcount::paths(&walk).weighted_starts(fourth).goal_positions([walk.at(0)]);
    /// assert_eq!(returns.to(2).collect::<Result<Vec<_>, _>>()?, [6, 0, 20].map(Into::into));
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn weighted_starts(mut self, starts: impl IntoIterator<Item = (P, BigUint)>) -> Self {
        let request = &mut self.rows.request;
        (request.starts, request.multiplicities) =
            starts.into_iter().filter(|(_, times)| !times.is_zero()).unzip();
        self
    }

    /// Counts the paths modulo `modulus`, which is not 0, in one word for each number. Numbers of
    /// positions are not reduced.
    pub fn modulus(mut self, modulus: u64) -> Self {
        self.rows.request.modulus = Some(modulus);
        self
    }

    /// Counts as one the positions that share a [canonical form](Position::canonical), which saves
    /// work. A goal, weight or statistic must not tell such positions apart.
    pub fn canonical(mut self) -> Self {
        self.rows.request.merging.by_canonical = true;
        self
    }

    /// The number of moves up to which there are items even after the longest play. Only the
    /// terms of [`paths`], the one weighted reading, are filled up like that.
    fn padded_to(&self) -> Option<u64> {
        self.rows.request.depth.filter(|_| self.rows.request.reading.weighted)
    }

    /// Refuses more terms than the memory could hold, even if all are 0.
    fn check_padding(padded_to: Option<u64>, budget: &Budget) -> Result<()> {
        let bytes = padded_to.unwrap_or(0) as f64 * MOVE_BYTES as f64;
        budget.check_memory(bytes, "a list of so many terms")
    }

    /// All the items, from the rows that a long run finds for the request.
    #[cfg(feature = "serde")]
    pub(crate) fn collect_from(
        self,
        budget: &Budget,
        long_run: impl FnOnce(&Request<P>) -> Result<Vec<Row>>,
    ) -> Result<Vec<T>> {
        let request = &self.rows.request;
        if !self.rows.weights.is_empty() || matches!(request.goal, Some(Goal::Test(_))) {
            let why = "a long run cannot store a closure: give no weight, statistic or test";
            return Err(crate::Error::unsupported(why));
        }
        let Item::FromRow(item) = self.item else {
            let why = "a long run gives the totals of its layers, not their positions";
            return Err(crate::Error::unsupported(why));
        };
        Self::check_padding(self.padded_to(), budget)?;
        let mut rows = long_run(request)?;
        rows.resize(self.padded_to().map_or(rows.len(), |to| to as usize + 1), Row::default());
        Ok((0..).zip(rows).map(|(moves, row)| item(moves, row)).collect())
    }
}

#[expect(private_bounds, reason = "sealed")]
impl<P: Position, C, T: PathTerm> Paths<P, C, T> {
    /// Counts only the paths that end where `test` holds. They may go on from there.
    pub fn goal(mut self, test: impl Fn(&P) -> bool + Send + Sync + 'static) -> Self {
        self.rows.request.goal = Some(Goal::Test(Arc::new(test)));
        self
    }

    /// Counts only the paths that end at one of `positions`, in place of a [test](Self::goal).
    pub fn goal_positions(mut self, positions: impl IntoIterator<Item = P>) -> Self {
        self.rows.request.goal = Some(Goal::Positions(positions.into_iter().collect()));
        self
    }

    /// Counts a path as the product of `weight` over its moves, each with the position before it.
    /// It takes the place of the weights that the moves of a [`TokenGame`](crate::TokenGame) have.
    pub fn weight<W: Into<BigInt>>(
        mut self,
        weight: impl Fn(&P, &P::Move) -> W + Send + Sync + 'static,
    ) -> Self {
        self.rows.weights.weight = Some(Arc::new(move |position, mv| weight(position, mv).into()));
        (self.rows.fractions, self.rows.denominators) = (None, [1.into(), 1.into()]);
        self.weighted()
    }

    /// Sets the goal that `make` gives for the first start.
    pub(crate) fn try_with_goal(
        mut self,
        make: impl FnOnce(&P) -> Result<Goal<P>>,
    ) -> Result<Self> {
        self.rows.request.goal = self.rows.request.starts.first().map(make).transpose()?;
        Ok(self)
    }

    /// Switches to the sweep that calls the closures. Naming it only here means that it is compiled
    /// only for callers who give some.
    fn weighted(mut self) -> Self {
        let weights = self.rows.weights.clone();
        self.rows.begin = Some(Box::new(move |request, longest, budget| {
            Sweep::encoded(weights.clone().encoding(request), request, longest, budget)
        }));
        self
    }
}

impl<P: Position, C> Paths<P, C> {
    /// Makes each term a map from the sum of `statistic` over a path's moves to the paths with that
    /// sum. It has no entry whose number is 0. A sum past `i64` is an error.
    pub fn statistic(
        mut self,
        statistic: impl Fn(&P, &P::Move) -> i64 + Send + Sync + 'static,
    ) -> Paths<P, C, BTreeMap<i64, BigInt>> {
        self.rows.weights.statistic = Some(Arc::new(statistic));
        self.weighted().by_statistic()
    }

    /// [`Self::statistic`], by the statistics that the moves of a [`TokenGame`](crate::TokenGame) have.
    pub fn by_statistic(mut self) -> Paths<P, C, BTreeMap<i64, BigInt>> {
        self.rows.request.reading.by_statistic = true;
        let item = Item::FromRow(|_, mut row| {
            row.paths.0.retain(|_, paths| !paths.is_zero());
            row.paths.0
        });
        self.with_item(item)
    }
}

impl<P: Position, C: BorrowMut<Context>, T> Paths<P, C, T> {
    /// The item for `moves` moves, where all those before it have been given.
    fn item_at(&mut self, moves: u64) -> Result<Option<T>> {
        let (padded_to, context) = (self.padded_to(), self.context.borrow_mut());
        if moves == 0 {
            Self::check_padding(padded_to, context.budget())?;
        }
        let padding = || (Some(moves) <= padded_to).then(Row::default);
        match self.item {
            Item::FromRow(item) => {
                Ok(self.rows.next(context)?.or_else(padding).map(|row| item(moves, row)))
            }
            Item::Fraction(item) => {
                let row = self.rows.next(context)?.or_else(padding);
                Ok(row.map(|row| item(row, &self.rows.denominators[0])))
            }
            Item::FromLayer(item) => {
                // A layer is expanded only once the one after it is wanted.
                if moves > 0 {
                    self.rows.next(context)?;
                }
                self.rows.peek(context, item)
            }
        }
    }
}

impl<P: Position, C: BorrowMut<Context>, T> Iterator for Paths<P, C, T> {
    type Item = Result<T>;

    fn next(&mut self) -> Option<Result<T>> {
        let moves = self.given.take()?;
        self.item_at(moves)
            .transpose()
            .inspect(|item| self.given = item.is_ok().then_some(moves + 1))
    }

    /// The layers that it skips are not added up. An error in one of them is given in its place.
    fn nth(&mut self, skipped: usize) -> Option<Result<T>> {
        if self.given == Some(0) {
            self.rows.request.unread = skipped as u64;
        }
        for _ in 0..skipped {
            if let Err(error) = self.next()? {
                return Some(Err(error));
            }
        }
        self.next()
    }

    fn last(mut self) -> Option<Result<T>> {
        match (self.given, self.padded_to().and_then(|to| to.try_into().ok())) {
            (Some(0), Some(to)) => self.nth(to),
            _ => self.reduce(|_, item| item),
        }
    }
}

impl<P: Position, C: BorrowMut<Context>, T> FusedIterator for Paths<P, C, T> {}

impl<P: Position, C, T> fmt::Debug for Paths<P, C, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Request { starts, depth, .. } = &self.rows.request;
        f.debug_struct("Paths")
            .field("starts", starts)
            .field("depth", depth)
            .finish_non_exhaustive()
    }
}
