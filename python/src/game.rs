//! A user's game, in Python or compiled, as the subject of a question.

use std::sync::Arc;

use playcount::{BigUint, Context, FnGame, Result, Step};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use crate::compiled::{Compiled, UnraisableHook};
use crate::job::Job;
use crate::rules::{Definition, Rule, Rules};
use crate::spot_check::Functions;
use crate::state::State;
use crate::subject::{Reach, Subject, count_in_memory};

#[derive(Clone)]
enum Written {
    InPython(Arc<Rules>),
    Compiled(Arc<Compiled>),
}

#[derive(Clone)]
pub struct Game {
    written: Written,
    start: FnGame<State>,
    /// See [`Definition::counts_moves`].
    counts_moves: bool,
    job: Job,
}

impl Game {
    pub fn in_python(py: Python<'_>, definition: Definition, job: Job) -> PyResult<Self> {
        let counts_moves = definition.counts_moves;
        let (rules, start) = Rules::game(py, definition, job.clone())?;
        Ok(Self { written: Written::InPython(rules), start, counts_moves, job })
    }

    pub fn compiled(compiled: Compiled, start: &Bound<'_, PyAny>, job: Job) -> PyResult<Self> {
        let compiled = Arc::new(compiled);
        let start = compiled.game(compiled.read(start)?);
        Ok(Self { written: Written::Compiled(compiled), start, counts_moves: false, job })
    }

    /// Its functions, if it is written in Python.
    pub fn rules(&self) -> Option<&Rules> {
        match &self.written {
            Written::InPython(rules) => Some(rules),
            Written::Compiled(_) => None,
        }
    }

    /// Notes that the question goes no further than `moves` from the start.
    pub fn stay_within(&self, moves: u64) {
        match &self.written {
            Written::InPython(rules) => rules.stay_within(moves),
            Written::Compiled(compiled) => compiled.stay_within(moves),
        }
    }

    fn show_state(&self, py: Python<'_>, state: &State) -> Py<PyAny> {
        let state = state.object(py);
        if self.counts_moves { state.get_item(1).expect("it is a pair") } else { state }.unbind()
    }

    fn read_state(&self, value: Bound<'_, PyAny>) -> PyResult<State> {
        match &self.written {
            Written::InPython(rules) => rules.read(value),
            Written::Compiled(compiled) => compiled.read(&value),
        }
    }
}

impl Subject for Game {
    type Position = FnGame<State>;

    fn job(&self) -> &Job {
        &self.job
    }

    fn start(&self) -> FnGame<State> {
        self.start.clone()
    }

    fn prepare(&self, py: Python<'_>, reach: Reach) -> PyResult<Option<u64>> {
        match &self.written {
            Written::Compiled(_) => UnraisableHook::install(py).map(|()| Some(0)),
            Written::InPython(rules) => {
                if reach.by_components
                    && rules.relies_on(Rule::Components)
                    && let Some(held) = rules.call_ahead(py, self.start.state())?
                {
                    return Ok(Some(held));
                }
                if let Some(states) = reach.remembered {
                    rules.remember(states, rules.memo_bytes());
                }
                Ok(None)
            }
        }
    }

    fn step<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce() -> Result<T> + Send,
    ) -> PyResult<T> {
        match &self.written {
            Written::Compiled(_) => {
                UnraisableHook::install(py)?;
                self.job.step(py, || py.detach(work))
            }
            // To take the GIL anew for each call would cost more than the call.
            Written::InPython(_) => self.job.step(py, work),
        }
    }

    fn memo_bytes(&self) -> u64 {
        self.rules().map_or(0, Rules::memo_bytes)
    }

    fn count(&self, context: &mut Context, modulus: Option<u64>) -> Result<BigUint> {
        if let Written::Compiled(compiled) = &self.written
            && let Some(start) = compiled.word_game(self.start.state())
        {
            return count_in_memory(&start, context, modulus);
        }
        count_in_memory(&self.start, context, modulus)
    }

    fn read(&self, position: Bound<'_, PyAny>) -> PyResult<FnGame<State>> {
        if self.counts_moves {
            return Err(crate::error::needs_moves_made());
        }
        Ok(self.start.at(self.read_state(position)?))
    }

    fn show(&self, py: Python<'_>, position: &FnGame<State>) -> PyResult<Py<PyAny>> {
        Ok(self.show_state(py, position.state()))
    }

    fn show_move(&self, py: Python<'_>, step: &Step<State>) -> Py<PyAny> {
        self.show_state(py, step.state())
    }

    fn read_play(&self, play: &Bound<'_, PyAny>) -> PyResult<Vec<Step<State>>> {
        let states = play.try_iter()?.zip(1u64..).map(|(value, made)| match self.counts_moves {
            true => self.read_state((made, value?).into_bound_py_any(play.py())?),
            false => self.read_state(value?),
        });
        let states: Vec<State> = states.collect::<PyResult<_>>()?;
        self.step(play.py(), || self.start.steps_through(states))
    }
}
