//! FootSteps: its solution, duels and tournaments.

use playcount::games::footsteps::{self, Chances, FootSteps, Format, Games};
use playcount::{BigRational, BigUint, Player};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::{exception, invalid};
use crate::job::Job;
use crate::position;
use crate::strategy::Entrant;

fn read(position: &Bound<'_, PyAny>) -> PyResult<FootSteps> {
    let any = position::read(position)?;
    (any.downcast_ref().cloned())
        .ok_or_else(|| invalid(format_args!("{any:?} is not a position of FootSteps")))
}

#[pyfunction]
pub fn footsteps_games(start: &Bound<'_, PyAny>, job: &Job) -> PyResult<[BigUint; 3]> {
    let position = read(start)?;
    let games = job.run(start.py(), move |context| Games::count(&position, context))?;
    Ok([games.first, games.draws, games.second])
}

enum Solved {
    Rounded(footsteps::Equilibrium),
    Exact(footsteps::Equilibrium<BigRational>),
}

/// Optimal play, where a win is worth 1, a draw 0 and a loss -1. It covers every place of the ball,
/// and all purses up to those of the start. Its numbers are floats, or Fractions if it is exact.
#[pyclass(frozen, module = "playcount.footsteps")]
pub struct Equilibrium {
    start: FootSteps,
    solved: Solved,
}

macro_rules! solved {
    ($equilibrium:expr, $it:ident => $body:expr) => {
        match &$equilibrium.solved {
            Solved::Rounded($it) => $body,
            Solved::Exact($it) => $body,
        }
    };
}

#[pyfunction]
pub fn footsteps_solve(start: &Bound<'_, PyAny>, exact: bool, job: &Job) -> PyResult<Equilibrium> {
    let (py, start) = (start.py(), read(start)?);
    job.run(py, move |context| {
        let solved = if exact {
            Solved::Exact(footsteps::Equilibrium::solve_exactly(&start, context)?)
        } else {
            Solved::Rounded(footsteps::Equilibrium::solve(&start, context)?)
        };
        Ok(Equilibrium { start, solved })
    })
}

#[pymethods]
impl Equilibrium {
    /// What the first player can expect from `position`, by default the start.
    #[pyo3(signature = (position=None))]
    fn value(&self, py: Python<'_>, position: Option<&Bound<'_, PyAny>>) -> PyResult<Py<PyAny>> {
        let at = position.map_or_else(|| Ok(self.start.clone()), read)?;
        solved!(self, it => it.value(&at).map_err(exception)?.into_py_any(py))
    }

    /// An optimal mix for the "first" or the "second" player: each bid, with its chance.
    #[pyo3(signature = (position=None, player="first"))]
    fn bids<'py>(
        &self,
        py: Python<'py>,
        position: Option<&Bound<'_, PyAny>>,
        player: &str,
    ) -> PyResult<Bound<'py, PyDict>> {
        let at = position.map_or_else(|| Ok(self.start.clone()), read)?;
        let player = match player {
            "first" => Player::First,
            "second" => Player::Second,
            _ => return Err(invalid(format!("a player is 'first' or 'second', not {player:?}"))),
        };
        let mix = PyDict::new(py);
        solved!(self, it => for (bid, chance) in it.bids(&at, player).map_err(exception)? {
            mix.set_item(bid, chance)?;
        });
        Ok(mix)
    }

    /// A bound on what any opponent can gain against these mixes. It is 0 for an exact solution.
    #[getter]
    fn exploitability(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        solved!(self, it => it.exploitability().into_py_any(py))
    }

    fn __repr__(&self) -> String {
        let exact = if let Solved::Exact(_) = self.solved { "exact " } else { "" };
        format!("<{exact}Equilibrium of {}>", self.start)
    }
}

/// A start, the last-step rule and a job.
#[pyclass(frozen, module = "playcount._native")]
pub struct Arena {
    arena: footsteps::Arena,
    job: Job,
}

fn cells<N>(Chances { win, draw, loss, turns }: Chances<N>) -> [N; 4] {
    [win, draw, loss, turns]
}

#[pymethods]
impl Arena {
    #[new]
    fn new(start: &Bound<'_, PyAny>, last_step: bool, job: &Job) -> PyResult<Self> {
        let arena = footsteps::Arena::new(read(start)?).with_last_step(last_step);
        Ok(Self { arena, job: job.clone() })
    }

    fn duel(&self, py: Python<'_>, first: &Entrant, second: &Entrant) -> PyResult<[f64; 4]> {
        let (arena, first, second) = (self.arena.clone(), first.0.clone(), second.0.clone());
        Ok(cells(self.job.run(py, move |context| arena.duel(&first, &second, context))?))
    }

    fn exact_duel(
        &self,
        py: Python<'_>,
        first: &Entrant,
        second: &Entrant,
    ) -> PyResult<[BigRational; 4]> {
        let (arena, first, second) = (self.arena.clone(), first.0.clone(), second.0.clone());
        Ok(cells(self.job.run(py, move |context| arena.exact_duel(&first, &second, context))?))
    }

    fn simulate(
        &self,
        py: Python<'_>,
        first: &Entrant,
        second: &Entrant,
        seed: u64,
    ) -> PyResult<Vec<String>> {
        let (arena, first, second) = (self.arena.clone(), first.0.clone(), second.0.clone());
        let play =
            self.job.run(py, move |context| arena.simulate(&first, &second, seed, context))?;
        Ok(play.iter().map(ToString::to_string).collect())
    }

    fn best_response(&self, py: Python<'_>, second: &Entrant) -> PyResult<(f64, f64, Entrant)> {
        let (arena, second) = (self.arena.clone(), second.0.clone());
        let best = self.job.run(py, move |context| arena.best_response(&second, context))?;
        Ok((best.value, best.gain, Entrant(best.entrant)))
    }

    fn tournament<'py>(
        &self,
        py: Python<'py>,
        entrants: Vec<PyRef<'_, Entrant>>,
        games: u64,
        seed: Option<u64>,
        elimination: bool,
    ) -> PyResult<Bound<'py, PyDict>> {
        let entrants: Vec<_> = entrants.iter().map(|entrant| entrant.0.clone()).collect();
        let format = seed.map_or(Format::expected(games), |seed| Format::sampled(games, seed));
        let (arena, format) = (self.arena.clone(), format.with_elimination(elimination));
        let held = self.job.run(py, move |context| arena.tournament(&entrants, format, context))?;
        let standings = held.standings().iter().map(|it| (it.entrant, it.points, it.wins));
        let matches = held.matches.iter().map(|it| {
            let (points, wins) = (<(_, _)>::from(it.points), <(_, _)>::from(it.wins));
            (<(_, _)>::from(it.entrants), points, wins, it.draws, it.turns)
        });
        Ok(record!(py, {
            standings: standings.collect::<Vec<_>>(),
            matches: matches.collect::<Vec<_>>(),
            triples: held.triples().map(<(_, _, _)>::from).collect::<Vec<_>>(),
        }))
    }
}
