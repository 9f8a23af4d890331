//! The one loop over layers, wherever they live.

use super::layer::ProgressHook;
use super::request::{MOVE_BYTES, Request};
use super::revisits::Watch;
use super::totals::Totals;
use super::values::{Value, Values};
use crate::budget::Budget;
use crate::error::{Error, Result};

/// What is read off a layer. A total that the request did not ask for may be empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Row {
    pub positions: u64,
    pub paths: Totals,
    pub ended: Totals,
}

/// Which positions [`Layers::visit`] goes through.
#[derive(Clone, Copy)]
pub(crate) enum Subset {
    /// All those of the current layer.
    Current,
    /// Those with no move, in the layer that was read last.
    Ended,
}

/// Is given a batch of positions, the table with the paths to them, and the number of the first
/// one's row in that table. To remove a position from the layer, it appends its row number to the
/// list.
pub(crate) type BatchVisitor<'a, P> =
    dyn FnMut(&[P], &Values, usize, &mut Vec<usize>) -> Result<()> + 'a;

/// Wherever the layers of a pass are kept. It holds one layer, the current one, between two reads.
pub(crate) trait Layers<P> {
    /// The positions in the current layer.
    fn positions(&self) -> u64;

    /// Reads the current layer. If it `expands`, the next takes its place; if not, nothing follows.
    fn read(&mut self, expands: bool, budget: &Budget, progress: &ProgressHook<'_>) -> Result<Row>;

    /// Whether `watch` finds that positions come back too often, given the layer after `moves`.
    fn revisits_often(&self, _watch: &mut Watch, _moves: u64) -> bool {
        false
    }

    /// Whether a position of the current layer may have a shortcut, and can be shown.
    fn has_shortcuts(&self) -> bool {
        false
    }

    /// Passes the positions of `subset` to `visitor`, in batches. The request must have asked for
    /// positions, since not every kind of layer stores them.
    fn visit(&mut self, _subset: Subset, _visitor: &mut BatchVisitor<'_, P>) -> Result<()> {
        Err(Error::unsupported("these layers do not store their positions"))
    }
}

impl<P> dyn Layers<P> + '_ {
    /// Takes out of the current layer the positions for which `shortcut` is true.
    pub fn take_shortcuts(
        &mut self,
        shortcut: impl FnMut(&P, Value<'_>) -> Result<bool>,
    ) -> Result<()> {
        if self.has_shortcuts() { self.take_if(Subset::Current, shortcut) } else { Ok(()) }
    }

    pub fn for_each(&mut self, mut look: impl FnMut(&P, Value<'_>) -> Result<()>) -> Result<()> {
        self.take_if(Subset::Current, |position, paths| look(position, paths).map(|()| false))
    }

    pub fn for_each_ended(
        &mut self,
        mut look: impl FnMut(&P, Value<'_>) -> Result<()>,
    ) -> Result<()> {
        self.take_if(Subset::Ended, |position, paths| look(position, paths).map(|()| false))
    }

    /// Removes the positions that pass `test`. The loop over a batch is compiled together with
    /// `test`, so it is optimised away for a game where `test` is always false.
    fn take_if(
        &mut self,
        subset: Subset,
        mut test: impl FnMut(&P, Value<'_>) -> Result<bool>,
    ) -> Result<()> {
        self.visit(subset, &mut |positions, values, first, taken| {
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
