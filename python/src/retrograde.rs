//! The table of a game that may repeat positions, behind `playcount.Retrograde`.

use playcount::{Mode, Retrograde};
use pyo3::prelude::*;

use crate::subject::{Reach, Subject};

type Verdict = (String, Option<u64>);

/// A table with its subject, of any type.
trait Lookup: Send + Sync {
    fn len(&self) -> usize;
    fn get(&self, position: Bound<'_, PyAny>) -> PyResult<Option<Verdict>>;
    fn positions(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>>;
    fn best_moves(&self, position: Bound<'_, PyAny>) -> PyResult<Vec<Py<PyAny>>>;
}

impl<S: Subject> Lookup for (S, Retrograde<S::Position>) {
    fn len(&self) -> usize {
        self.1.len()
    }

    fn get(&self, position: Bound<'_, PyAny>) -> PyResult<Option<Verdict>> {
        let py = position.py();
        let Some(position) = self.0.read_if_in_game(position)? else { return Ok(None) };
        let found = self.0.step(py, || Ok(self.1.get(&position)))?;
        Ok(found.map(|(outcome, moves)| (outcome.to_string(), moves)))
    }

    fn positions(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        self.1.iter().map(|(position, ..)| self.0.show(py, position)).collect()
    }

    fn best_moves(&self, position: Bound<'_, PyAny>) -> PyResult<Vec<Py<PyAny>>> {
        let (py, position) = (position.py(), self.0.read(position)?);
        Ok(self.0.show_moves(py, &self.0.step(py, || self.1.best_moves(&position))?))
    }
}

#[pyclass(frozen, module = "playcount._native")]
pub struct Table(Box<dyn Lookup>);

impl Table {
    pub fn new<S: Subject>(it: &S, py: Python<'_>, mode: Mode, canonical: bool) -> PyResult<Self> {
        let table = it.ask(py, Reach::LAYERS, move |context, start| {
            if canonical {
                context.canonical_retrograde(start, mode)
            } else {
                context.retrograde(start, mode)
            }
        })?;
        Ok(Self(Box::new((it.clone(), table))))
    }
}

#[pymethods]
impl Table {
    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn get(&self, position: Bound<'_, PyAny>) -> PyResult<Option<Verdict>> {
        self.0.get(position)
    }

    fn positions(&self, py: Python<'_>) -> PyResult<Vec<Py<PyAny>>> {
        self.0.positions(py)
    }

    fn best_moves(&self, position: Bound<'_, PyAny>) -> PyResult<Vec<Py<PyAny>>> {
        self.0.best_moves(position)
    }
}
