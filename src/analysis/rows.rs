//! The rows of a pass, made one at a time as they are asked for.

use num_bigint::BigInt;

use super::weights::Fractions;
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::sweep::{Layers, Request, Row, Sweep, Watch, Weights};
use crate::error::{Error, ErrorKind, Result};
use crate::position::Position;

/// Starts a sweep, given the most moves that it will make.
type Begin<P> = dyn Fn(&Request<P>, Option<u64>, &Budget) -> Result<Sweep<P>> + Send + Sync;

/// A request, and the sweep that answers it once a row has been asked for.
pub(super) struct Rows<P: Position> {
    pub request: Request<P>,
    /// The caller's closures for weights and statistics.
    pub weights: Weights<P>,
    /// Takes the place of [`Sweep::new`] if there are such closures.
    pub begin: Option<Box<Begin<P>>>,
    /// For weights that are fractions: what makes them whole, and the denominators of the row that
    /// was given last and of the next.
    pub fractions: Option<Fractions<P>>,
    pub denominators: [BigInt; 2],
    stage: Stage<P>,
}

type Watched<P> = (Sweep<P>, Option<Box<Watch>>);

enum Stage<P> {
    Waiting,
    /// With a watch until it is known that the rows end.
    Sweeping(Sweep<P>, Option<Box<Watch>>),
    /// After the last row, and after an error.
    Done,
}

impl<P: Position> Rows<P> {
    pub fn new(request: Request<P>) -> Self {
        let (weights, denominators) = (Weights::NONE, [1.into(), 1.into()]);
        Self { request, weights, begin: None, fractions: None, denominators, stage: Stage::Waiting }
    }

    /// The next row, unless the last has been given.
    pub fn next(&mut self, context: &mut Context) -> Result<Option<Row>> {
        let Some((mut sweep, mut watch)) = self.take(context)? else { return Ok(None) };
        if watch.take_if(|watch| sweep.revisits_often(watch)).is_some() {
            self.refuse_cycle(context.budget())?;
        }
        let row = self.read(&mut sweep, context.budget())?;
        self.stage = Stage::Sweeping(sweep, watch);
        Ok(row)
    }

    fn read(&mut self, sweep: &mut Sweep<P>, budget: &Budget) -> Result<Option<Row>> {
        if let Some(fractions) = &self.fractions {
            let [given, next] = &mut self.denominators;
            given.clone_from(next);
            if self.request.depth != Some(sweep.pass.moves) {
                *next *= (fractions.make_whole)(&mut *sweep.layers, budget)?;
            }
        }
        sweep.next_row(budget)
    }

    /// Shows `look` the layer that the next row is read from.
    pub fn peek<T>(
        &mut self,
        context: &mut Context,
        look: impl FnOnce(&mut dyn Layers<P>, &Budget) -> Result<T>,
    ) -> Result<Option<T>> {
        let Some((mut sweep, watch)) = self.take(context)? else { return Ok(None) };
        let seen = look(&mut *sweep.layers, context.budget())?;
        self.stage = Stage::Sweeping(sweep, watch);
        Ok(Some(seen))
    }

    /// The sweep, unless it is over.
    fn take(&mut self, context: &mut Context) -> Result<Option<Watched<P>>> {
        let (mut sweep, watch) = match std::mem::replace(&mut self.stage, Stage::Done) {
            Stage::Done => return Ok(None),
            // A sweep makes no move past its depth, so to go deeper it starts again.
            Stage::Sweeping(sweep, _) if sweep.pass.stops_before(self.request.depth) => {
                let given = sweep.pass.moves;
                drop(sweep);
                self.sweep_past(given, context)?
            }
            Stage::Sweeping(sweep, watch) => (sweep, watch),
            Stage::Waiting => self.sweep_past(0, context)?,
        };
        // A depth may be set after some rows have been taken.
        sweep.pass.set_depth(self.request.depth);
        Ok((!sweep.pass.is_over(&*sweep.layers)).then_some((sweep, watch)))
    }

    /// A new sweep, without its first `rows`.
    fn sweep_past(&mut self, rows: u64, context: &mut Context) -> Result<Watched<P>> {
        if self.fractions.is_some() && self.request.modulus.is_some() {
            return Err(Error::unsupported("weights that are fractions take no modulus"));
        }
        context.make_room_after_failure();
        let (request, longest) = (&self.request, self.request.check(context)?);
        let held = if self.begin.is_some() { ", on whole positions for the closures" } else { "" };
        context.budget().log(format_args!("paths: by the sweep{held}"));
        let mut sweep = match &self.begin {
            Some(begin) => begin(request, longest, context.budget())?,
            None => Sweep::new(request, longest, context.budget())?,
        };
        let may_cycle = !sweep.pass.is_bounded() && !request.reading.first_visits;
        self.denominators[1] = 1.into();
        (0..rows).try_for_each(|_| self.read(&mut sweep, context.budget()).map(drop))?;
        Ok((sweep, may_cycle.then(Box::default)))
    }

    /// Searches for a cycle, once the sweep has seen positions come back suspiciously often.
    fn refuse_cycle(&self, budget: &Budget) -> Result<()> {
        let mut context = Context::with_budget(budget.with_own_counter(budget.room()));
        budget
            .log(format_args!("paths: positions keep coming back, so a search looks for a cycle"));
        let searched = self.request.starts.iter().try_for_each(|it| context.lengths(it).map(drop));
        let question = if self.request.reading.ended { "census" } else { "question" };
        searched.map_err(|error| match error.kind() {
            ErrorKind::MemoryLimit => error.at(format_args!(
                "positions keep coming back, so give the {question} a depth; in a search for a cycle"
            )),
            _ => error,
        })
    }
}
