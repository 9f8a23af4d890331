//! FootSteps strategies, by name or written in Python.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use playcount::Result;
use playcount::games::footsteps::{self, Bids, Strategy, View};
use pyo3::prelude::*;

use crate::error::exception;
use crate::job::Job;
use crate::pool::lock;

/// The most views whose bids are kept.
const MAX_KNOWN: usize = 1 << 19;

/// A strategy that can be entered in a duel or a tournament.
#[pyclass(frozen, module = "playcount.footsteps")]
pub struct Entrant(pub footsteps::Entrant);

#[pymethods]
impl Entrant {
    #[new]
    fn new(text: &str) -> PyResult<Self> {
        text.parse().map(Self).map_err(exception)
    }

    /// Good for one job. Both functions take the fields of a `View` as a tuple.
    #[staticmethod]
    fn _scripted(name: &str, bids: Py<PyAny>, remember: Bound<'_, PyAny>, job: &Job) -> Self {
        let remember = match remember.extract::<String>().as_deref() {
            Ok("own_bid") => Memory::OwnBid,
            Ok("other_bid") => Memory::OtherBid,
            _ if remember.is_none() => Memory::Nothing,
            _ => Memory::Function(Arc::new(remember.unbind())),
        };
        let (bids, known, job) = (Arc::new(bids), Mutex::default(), job.clone());
        Self(footsteps::Entrant::new(name, Scripted { bids, remember, known, job }))
    }

    /// Its name.
    #[getter]
    fn name(&self) -> &str {
        self.0.name()
    }

    fn __repr__(&self) -> String {
        format!("Entrant({:?})", self.0.name())
    }
}

#[pyfunction]
pub fn classic() -> Vec<String> {
    footsteps::Entrant::classic().iter().map(ToString::to_string).collect()
}

enum Memory {
    Nothing,
    OwnBid,
    OtherBid,
    Function(Arc<Py<PyAny>>),
}

type Seen = (u64, u64, u64, u64, u64);

fn seen(view: &View, memory: u64) -> Seen {
    (view.own(), view.other(), view.distance(), view.cells(), memory)
}

struct Scripted {
    /// Gives a list of (weight, lowest bid, highest bid).
    bids: Arc<Py<PyAny>>,
    remember: Memory,
    known: Mutex<HashMap<Seen, Bids>>,
    job: Job,
}

impl Strategy for Scripted {
    fn bids(&self, view: &View, memory: u64) -> Result<Bids> {
        let (seen, function) = (seen(view, memory), Arc::clone(&self.bids));
        if let Some(bids) = lock(&self.known).get(&seen) {
            return Ok(bids.clone());
        }
        let parts: Vec<(u64, u64, u64)> =
            self.job.call(move |py| function.call1(py, (seen,))?.extract(py))?;
        let span = |low, high| if low == high { Bids::only(low) } else { Bids::between(low, high) };
        let bids = match parts[..] {
            [(1.., low, high)] => span(low, high),
            _ => Bids::mix(parts.iter().map(|&(weight, low, high)| (weight, span(low, high))))?,
        };
        let mut known = lock(&self.known);
        if known.len() >= MAX_KNOWN {
            known.clear();
        }
        known.insert(seen, bids.clone());
        Ok(bids)
    }

    fn remember(&self, view: &View, memory: u64, own_bid: u64, other_bid: u64) -> u64 {
        match &self.remember {
            Memory::OwnBid => own_bid,
            Memory::OtherBid => other_bid,
            Memory::Nothing => memory,
            Memory::Function(function) => {
                let (function, turn) =
                    (Arc::clone(function), (seen(view, memory), own_bid, other_bid));
                // An exception cancels the job, so the stand-in is unused.
                self.job.call(move |py| function.call1(py, turn)?.extract(py)).unwrap_or(memory)
            }
        }
    }
}
