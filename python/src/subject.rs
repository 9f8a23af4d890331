//! What a question is about: a built-in position, or a game written in Python.

use playcount::{BigUint, Context, Engine, Error, ErrorKind, Paths, Position, Result};
use pyo3::prelude::*;

use crate::job::Job;
use crate::pool;

/// How a question goes through a game, which says what to keep of a Python function's answers.
#[derive(Clone, Copy)]
pub struct Reach {
    /// Whether it visits every component, if there are any.
    pub by_components: bool,
    /// The first states to keep even if none has come back, or `None` for all that there is room for.
    pub remembered: Option<usize>,
}

impl Reach {
    /// A search, which may come back to any state.
    pub const SEARCH: Self = Self { by_components: false, remembered: None };
    /// The same, for counts.
    pub const RANKS: Self = Self { by_components: true, remembered: None };
    /// A probing search, and then perhaps a sweep that meets its states again.
    pub const ENDS: Self = Self { by_components: false, remembered: Some(5000) };
    pub const COUNT: Self = Self { by_components: true, ..Self::ENDS };
    pub const LAYERS: Self = Self { by_components: false, remembered: Some(1 << 9) };
}

pub type Move<S> = <<S as Subject>::Position as Position>::Move;

pub type Answers<'a, T> = Box<dyn Iterator<Item = Result<T>> + 'a>;
pub type PathsOf<'a, S, T = playcount::BigInt> =
    Paths<<S as Subject>::Position, &'a mut Context, T>;

pub trait Subject: Clone + Send + Sync + 'static {
    type Position: Position;

    fn job(&self) -> &Job;

    fn start(&self) -> Self::Position;

    /// Gets ready for a question. If other threads can answer it, gives the bytes held for them.
    fn prepare(&self, _: Python<'_>, _: Reach) -> PyResult<Option<u64>> {
        Ok(Some(0))
    }

    /// Runs `work` on the start, wherever that is quickest for its `reach`.
    fn ask<T: Send + 'static>(
        &self,
        py: Python<'_>,
        reach: Reach,
        work: impl FnOnce(&mut Context, &Self::Position) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let start = self.start();
        let Some(held) = self.prepare(py, reach)? else {
            return self.here(py, move |context| work(context, &start));
        };
        self.job().run(py, move |context| {
            if held > 0 {
                // The components have all been found, so a search of whole positions would be waste.
                context.choose_engine(Engine::Search).charge(held)?;
            }
            work(context, &start)
        })
    }

    /// Runs `work` on this thread alone: for a question that calls Python at every position.
    fn here<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Context) -> Result<T> + Send,
    ) -> PyResult<T> {
        self.step(py, || {
            let mut context = Context::with_budget(self.job().budget()).for_one_question();
            context.charge(self.memo_bytes())?;
            pool::on_this_thread_alone(|| work(&mut context))
        })
    }

    /// Runs `work`, which makes moves but starts no engine, on this thread.
    fn step<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> PyResult<T> {
        self.job().step(py, || py.detach(work))
    }

    /// The part of the memory limit that is set aside for the answers of Python functions.
    fn memo_bytes(&self) -> u64 {
        0
    }

    fn read(&self, position: Bound<'_, PyAny>) -> PyResult<Self::Position>;

    /// [`Self::read`], but `None` for a well-formed position that has been cut out of the game.
    fn read_if_in_game(&self, position: Bound<'_, PyAny>) -> PyResult<Option<Self::Position>> {
        self.read(position).map(Some)
    }

    fn show(&self, py: Python<'_>, position: &Self::Position) -> PyResult<Py<PyAny>>;

    fn show_move(&self, py: Python<'_>, mv: &Move<Self>) -> Py<PyAny>;

    fn show_moves(&self, py: Python<'_>, moves: &[Move<Self>]) -> Vec<Py<PyAny>> {
        moves.iter().map(|mv| self.show_move(py, mv)).collect()
    }

    fn read_play(&self, play: &Bound<'_, PyAny>) -> PyResult<Vec<Move<Self>>>;

    /// Sets a goal that is a token game's bounds, in JSON.
    fn goal_bounds<'a>(&self, _: PathsOf<'a, Self>, _: &str) -> Result<PathsOf<'a, Self>> {
        Err(Error::new(ErrorKind::Invalid, "only a token game has places"))
    }

    // A subject with a work folder answers the rest from there.

    fn count(&self, context: &mut Context, modulus: Option<u64>) -> Result<BigUint> {
        count_in_memory(&self.start(), context, modulus)
    }

    fn path_terms<'a, T: 'a>(&self, paths: PathsOf<'a, Self, T>) -> Answers<'a, T> {
        Box::new(paths)
    }
}

pub fn count_in_memory(
    start: &impl Position,
    context: &mut Context,
    modulus: Option<u64>,
) -> Result<BigUint> {
    match modulus {
        Some(modulus) => context.count_mod(start, modulus).map(BigUint::from),
        None => context.count(start),
    }
}
