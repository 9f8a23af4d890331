//! A pass whose layers are in this process's memory: hash tables, or a game's own kind.

use super::encoding::{Encoding, WithEncoding};
use super::index::LayerKey;
use super::pass::{Layers, Pass, Row};
use super::request::Request;
use super::revisits::Watch;
use super::tables::Tables;
use crate::budget::Budget;
use crate::context::Context;
use crate::error::Result;
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// A pass, together with its layers.
pub(crate) struct Sweep<P> {
    pub pass: Pass,
    pub layers: Box<dyn Layers<P> + Send + Sync>,
}

struct Begin<'a, P>(&'a Request<P>, &'a Budget);

impl<P: Position> WithEncoding<P> for Begin<'_, P> {
    type Output = Box<dyn Layers<P> + Send + Sync>;

    fn run<S: LayerKey>(self, encoding: Encoding<P, S>) -> Result<Self::Output> {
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

    pub fn encoded<S: LayerKey>(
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
            if watch.most_moves == Some(moves) {
                break;
            }
            let Some(row) = sweep.next_row(context.budget())? else { return Ok(true) };
            visit(moves, row, &mut *sweep.layers, context)?;
        }
        Ok(false)
    })
}
