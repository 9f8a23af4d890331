//! The built-in games.

use playcount::games::AnyPosition;
use playcount::games::octal::{Code, Periodicity};
use playcount::{BigUint, Error, ErrorKind, Position as _, typed};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString, PyType};

use crate::error::exception;
use crate::job::Job;

const MAX_LISTED_MOVES: usize = 1_000_000;

/// A position of a built-in game, read from its notation. Its moves are strings.
///
/// >>> bar = Position("chocolate:2x3")
/// >>> bar.moves()
/// ['0h1', '0v1', '0v2']
/// >>> bar.play("0v1")
/// Position('chocolate:2x1,2x2')
#[pyclass(frozen, eq, hash, module = "playcount")]
#[derive(PartialEq, Eq, Hash)]
pub struct Position(pub AnyPosition);

/// A [`Position`], or its notation.
pub fn read(position: &Bound<'_, PyAny>) -> PyResult<AnyPosition> {
    if let Ok(position) = position.cast::<Position>() {
        return Ok(position.get().0.clone());
    }
    let Ok(text) = position.cast::<PyString>() else {
        return Err(PyTypeError::new_err(format!(
            "expected a position, such as 'nim:3,4,5', not {}",
            position.get_type().name()?
        )));
    };
    typed::position(text.to_str()?).map_err(exception)
}

#[pymethods]
impl Position {
    #[new]
    fn new(notation: &Bound<'_, PyAny>) -> PyResult<Self> {
        read(notation).map(Self)
    }

    /// The name of its game.
    #[getter]
    fn game(&self) -> &'static str {
        self.0.info().name()
    }

    /// The legal moves, in the order that defines ranks. More than a million are refused.
    fn moves(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let listed = || self.0.moves().take(MAX_LISTED_MOVES + 1).map(|mv| mv.to_string());
        let moves: Vec<String> = py.detach(|| listed().collect());
        if moves.len() > MAX_LISTED_MOVES {
            let message = "there are more than a million moves to list";
            return Err(exception(Error::new(ErrorKind::TooLarge, message)));
        }
        Ok(moves)
    }

    /// The position after a move.
    #[pyo3(signature = (text, /))]
    fn play(&self, text: &str) -> PyResult<Self> {
        self.0.parse_move(text).and_then(|mv| self.0.play(&mv)).map(Self).map_err(exception)
    }

    /// Whether no move is left.
    fn is_finished(&self) -> bool {
        self.0.is_finished()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", format!("{:#}", self.0).replace('\n', ""))
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<Self>(), (format!("{:#}", self.0),))
    }
}

#[pyfunction]
pub fn games(py: Python<'_>) -> PyResult<Vec<Bound<'_, PyDict>>> {
    let describe = |game: &playcount::games::GameInfo| {
        Ok(record!(py, {
            name: game.name(),
            example: game.example(),
            summary: game.summary(),
            rules: game.rules(),
            move_help: game.move_help(),
        }))
    };
    playcount::games::all().map(describe).collect()
}

#[pyfunction]
pub fn count_by_recursion(position: &Bound<'_, PyAny>, job: &Job) -> PyResult<BigUint> {
    let start = read(position)?;
    job.run(position.py(), move |_| start.count_by_recursion())
}

#[pyfunction]
pub fn period(
    py: Python<'_>,
    code: String,
    to: Option<u64>,
    job: &Job,
) -> PyResult<Option<(u64, u64)>> {
    job.run(py, move |context| {
        Ok(match typed::notation(&code)?.parse::<Code>()?.period(to, context)? {
            Periodicity::Proved(found) => Some((found.preperiod, found.period)),
            Periodicity::Unproved { .. } => None,
        })
    })
}
