//! A token game that is cut down to its solutions, as the subject of a question.
//!
//! The solutions of any other game become a `playcount.Game`, whose moves are the states that they
//! lead to. That would lose the names, weights and statistics of a token game's moves.

use playcount::games::{AnyMove, AnyPosition};
use playcount::{Error, ErrorKind, Solutions};
use pyo3::prelude::*;

use crate::built_in::{BuiltIn, Names};
use crate::error::exception;
use crate::job::Job;
use crate::subject::Subject;

/// The positions that lead to a solution, which `playcount.TokenGame` holds between questions.
#[pyclass(frozen, module = "playcount._native")]
pub struct TokenSolutions(pub Solutions<AnyPosition>);

#[derive(Clone)]
pub struct SolvedTokenGame {
    /// The whole game at the same start, which reads and shows positions and moves.
    whole: BuiltIn,
    start: Solutions<AnyPosition>,
}

impl SolvedTokenGame {
    pub fn new(
        TokenSolutions(found): &TokenSolutions,
        start: Bound<'_, PyAny>,
        names: Names,
        job: Job,
    ) -> PyResult<Self> {
        let whole = BuiltIn::new(found.position().clone(), Some(names), None, job);
        let root = Self { whole, start: found.clone() };
        if found.moves_left().is_some() {
            return Ok(root);
        }
        let start = root.read(start)?;
        Ok(Self { whole: root.whole.starting_at(start.position().clone()), start })
    }
}

impl Subject for SolvedTokenGame {
    type Position = Solutions<AnyPosition>;

    fn job(&self) -> &Job {
        self.whole.job()
    }

    fn start(&self) -> Self::Position {
        self.start.clone()
    }

    fn read(&self, position: Bound<'_, PyAny>) -> PyResult<Self::Position> {
        self.read_if_in_game(position.clone())?.ok_or_else(|| {
            let message = format_args!("{position} is not on the way to a solution");
            exception(Error::new(ErrorKind::OutOfRange, message))
        })
    }

    fn read_if_in_game(&self, position: Bound<'_, PyAny>) -> PyResult<Option<Self::Position>> {
        if self.start.moves_left().is_some() {
            return Err(crate::error::needs_moves_made());
        }
        self.start.at(self.whole.read(position)?).map_err(exception)
    }

    fn show(&self, py: Python<'_>, position: &Self::Position) -> PyResult<Py<PyAny>> {
        self.whole.show(py, position.position())
    }

    fn show_move(&self, py: Python<'_>, mv: &AnyMove) -> Py<PyAny> {
        self.whole.show_move(py, mv)
    }

    fn read_play(&self, play: &Bound<'_, PyAny>) -> PyResult<Vec<AnyMove>> {
        self.whole.read_play(play)
    }
}
