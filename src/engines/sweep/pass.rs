//! The one loop over layers, wherever they live.

use super::encoding::{Encoding, State, WithEncoding};
use super::request::Request;
use super::revisits::Watch;
use super::tables::Tables;
use super::totals::Totals;
use super::values::{Value, Values};
use crate::budget::Budget;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// Each move made is charged this much, so that an endless game stops at the memory limit, as it
/// does in a search, and does not run for ever.
pub(crate) const MOVE_BYTES: u64 = 64;

/// What is read off a layer. A total that the request did not ask for may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Row {
    pub positions: u64,
    pub paths: Totals,
    pub ended: Totals,
}

/// Reports progress and checks for cancellation, from any thread.
pub(crate) type Tick<'a> = dyn Fn() -> Result<()> + Sync + 'a;

/// Which positions are shown.
#[derive(Clone, Copy)]
pub(crate) enum Shown {
    Current,
    /// Those with no move, in the layer that was read last.
    Ended,
}

/// Sees some positions, whose rows in the values start at the place given. It appends the places of
/// those that are to be taken out.
pub(crate) type Sieve<'a, P> = dyn FnMut(&[P], &Values, usize, &mut Vec<usize>) -> Result<()> + 'a;

/// A place for layers. It has a current one.
pub(crate) trait Layers<P> {
    /// The positions in the current layer.
    fn positions(&self) -> u64;

    /// Reads the current layer. If it `expands`, the next takes its place; if not, nothing follows.
    fn read(&mut self, expands: bool, budget: &Budget, tick: &Tick<'_>) -> Result<Row>;

    /// Whether `watch` finds that positions come back too often, given the layer after `moves`.
    fn revisits_often(&self, _watch: &mut Watch, _moves: u64) -> bool {
        false
    }

    /// Whether a position of the current layer may have a shortcut, and can be shown.
    fn has_shortcuts(&self) -> bool {
        false
    }

    /// Shows positions, if the request asked for them.
    fn sift(&mut self, _shown: Shown, _sieve: &mut Sieve<'_, P>) -> Result<()> {
        Err(Error::unsupported("these layers do not store their positions"))
    }
}

impl<P> dyn Layers<P> + '_ {
    /// Takes out of the current layer the positions for which `shortcut` is true.
    pub fn take_shortcuts(
        &mut self,
        shortcut: impl FnMut(&P, Value<'_>) -> Result<bool>,
    ) -> Result<()> {
        if self.has_shortcuts() { self.take_if(Shown::Current, shortcut) } else { Ok(()) }
    }

    pub fn for_each(&mut self, mut look: impl FnMut(&P, Value<'_>) -> Result<()>) -> Result<()> {
        self.take_if(Shown::Current, |position, paths| look(position, paths).map(|()| false))
    }

    pub fn for_each_ended(
        &mut self,
        mut look: impl FnMut(&P, Value<'_>) -> Result<()>,
    ) -> Result<()> {
        self.take_if(Shown::Ended, |position, paths| look(position, paths).map(|()| false))
    }

    /// The loop is compiled with `test`, so it costs nothing where that is never true.
    fn take_if(
        &mut self,
        shown: Shown,
        mut test: impl FnMut(&P, Value<'_>) -> Result<bool>,
    ) -> Result<()> {
        self.sift(shown, &mut |positions, values, first, taken| {
            for (row, position) in (first..).zip(positions) {
                if test(position, Value { values, row })? {
                    taken.push(row);
                }
            }
            Ok(())
        })
    }
}

/// How far a pass has come, and where it stops.
pub(crate) struct Pass {
    /// The moves to the current layer.
    pub moves: u64,
    depth: Option<u64>,
    /// For the reports of progress.
    longest: Option<u64>,
    modulus: Option<u64>,
}

impl Pass {
    pub fn new<P>(request: &Request<P>, longest: Option<u64>) -> Self {
        Self { moves: 0, depth: request.depth, longest, modulus: request.modulus }
    }

    pub fn set_depth(&mut self, depth: Option<u64>) {
        self.depth = depth;
    }

    pub fn stops_before(&self, depth: Option<u64>) -> bool {
        self.depth.is_some_and(|own| Some(own) < depth)
    }

    pub fn is_over<P>(&self, layers: &dyn Layers<P>) -> bool {
        !self.is_within_depth() || layers.positions() == 0
    }

    pub fn is_within_depth(&self) -> bool {
        self.depth.is_none_or(|depth| self.moves <= depth)
    }

    /// Whether it is known to end.
    pub fn is_bounded(&self) -> bool {
        self.longest.is_some()
    }

    /// Reads the current layer, and makes one more move everywhere.
    pub fn next_row<P>(
        &mut self,
        layers: &mut dyn Layers<P>,
        budget: &Budget,
    ) -> Result<Option<Row>> {
        if self.is_over(layers) {
            return Ok(None);
        }
        let Self { moves, depth, longest, modulus } = *self;
        budget.report(moves, longest)?;
        budget.check_memory(moves as f64 * MOVE_BYTES as f64, "a game this long")?;
        let mut row =
            layers.read(depth != Some(moves), budget, &|| budget.report(moves, longest))?;
        row.paths.reduce(modulus);
        row.ended.reduce(modulus);
        self.moves += 1;
        Ok(Some(row))
    }
}

/// A pass whose layers are in this process's memory.
pub(crate) struct Sweep<P> {
    pub pass: Pass,
    pub layers: Box<dyn Layers<P> + Send + Sync>,
}

struct Begin<'a, P>(&'a Request<P>, &'a Budget);

impl<P: Position> WithEncoding<P> for Begin<'_, P> {
    type Output = Box<dyn Layers<P> + Send + Sync>;

    fn run<S: State>(self, encoding: Encoding<P, S>) -> Result<Self::Output> {
        let Self(request, budget) = self;
        match encoding.own_layers {
            Some(begin) => begin(encoding, request, budget),
            None => Ok(Box::new(Tables::new(encoding, request, budget)?)),
        }
    }
}

impl<P: Position> Sweep<P> {
    /// Holds the positions as their game chooses.
    pub fn new(request: &Request<P>, longest: Option<u64>, budget: &Budget) -> Result<Self> {
        let layers =
            request.starts[0].shortcuts().with_encoding(request, Begin(request, budget))?;
        Ok(Self { pass: Pass::new(request, longest), layers })
    }

    pub fn encoded<S: State>(
        encoding: Encoding<P, S>,
        request: &Request<P>,
        longest: Option<u64>,
        budget: &Budget,
    ) -> Result<Self> {
        Ok(Self {
            pass: Pass::new(request, longest),
            layers: Begin(request, budget).run(encoding)?,
        })
    }

    pub fn revisits_often(&self, watch: &mut Watch) -> bool {
        self.layers.revisits_often(watch, self.pass.moves)
    }

    pub fn next_row(&mut self, budget: &Budget) -> Result<Option<Row>> {
        self.pass.next_row(&mut *self.layers, budget)
    }
}

/// Sees the row after so many moves, and the layers, of which the next is now the current one.
pub(crate) type Visitor<'a, P> =
    dyn FnMut(u64, Row, &mut dyn Layers<P>, &mut Context) -> Result<()> + 'a;

/// Sweeps from one start, whose own shortcut has been tried, to the end of every play. `false` if
/// `watch` stopped it. What `visit` charges is refunded at the end.
pub(crate) fn run<P: Position>(
    request: &Request<P>,
    watch: &mut Watch,
    context: &mut Context,
    visit: &mut Visitor<'_, P>,
) -> Result<bool> {
    let longest = request.longest(context).ok().flatten();
    context.with_scratch(|context| {
        let mut sweep = Sweep::new(request, longest, context.budget())?;
        while sweep.layers.positions() == 0 || !sweep.revisits_often(watch) {
            let moves = sweep.pass.moves;
            let Some(row) = sweep.next_row(context.budget())? else { return Ok(true) };
            visit(moves, row, &mut *sweep.layers, context)?;
        }
        Ok(false)
    })
}
