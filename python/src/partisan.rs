//! Conway's values. See `playcount.Value`, which holds one of these.

use std::sync::Arc;

use playcount::partisan::{self, Partisan};
use playcount::{BigRational, BigUint, Context, Result, Side, TokenGame};
use pyo3::prelude::*;

use crate::error::exception;
use crate::job::Job;
use crate::pool;
use crate::rules::{Definition, Rule, Rules};
use crate::spot_check::Functions;
use crate::state::State;

type Wall = Vec<(BigRational, BigRational)>;

#[pyclass(frozen, eq, hash, module = "playcount._native")]
#[derive(PartialEq, Hash)]
pub struct Value(partisan::Value);

fn side(is_left: bool) -> Side {
    if is_left { Side::Left } else { Side::Right }
}

/// Runs `work` on this thread, since most of it takes less time than to wake another.
fn within<T: Send>(
    py: Python<'_>,
    job: &Job,
    work: impl FnOnce(&mut Context) -> Result<T> + Send,
) -> PyResult<T> {
    job.step(py, || py.detach(|| work(&mut Context::with_budget(job.budget()))))
}

#[pymethods]
impl Value {
    #[staticmethod]
    fn parse(py: Python<'_>, text: &str, job: &Job) -> PyResult<Self> {
        within(py, job, |context| context.parse_value(text)).map(Self)
    }

    #[staticmethod]
    fn of_number(number: BigRational) -> PyResult<Self> {
        number.try_into().map(Self).map_err(exception)
    }

    #[staticmethod]
    fn of_options(py: Python<'_>, options: [Vec<Py<Self>>; 2], job: &Job) -> PyResult<Self> {
        let [left, right] =
            options.map(|all| Vec::from_iter(all.iter().map(|it| it.get().0.clone())));
        within(py, job, |context| context.value_from_options(&left, &right)).map(Self)
    }

    #[staticmethod]
    fn of_tokens(py: Python<'_>, rules: &str, job: &Job) -> PyResult<Self> {
        let game = TokenGame::from_json(rules).map_err(exception)?;
        job.run(py, move |context| context.value(&game)).map(Self)
    }

    /// Each player's moves are a `playcount.Game`. Left's has the canonical form and the components.
    #[staticmethod]
    fn of_game(py: Python<'_>, left: Definition, right: Definition, job: &Job) -> PyResult<Self> {
        let (left, start) = Rules::game(py, left, job.clone())?;
        let sides = [Arc::clone(&left), Rules::game(py, right, job.clone())?.0];
        // No state is asked for its options twice, so those need no memo.
        let line = job.clone();
        let mut game = Partisan::try_new(start.state().clone(), move |state, side| {
            let (rules, mut options) = (&sides[side as usize], Vec::new());
            line.call_here(|py| rules.call_function(py, Rule::Successors, state, &mut options))?;
            Ok(options)
        });
        if let Some(canonical) = left.listing(Rule::Canonical) {
            game = game.try_with_canonical(move |state| Ok(canonical(state)?.swap_remove(0)));
        }
        if let Some(components) = left.listing(Rule::Components) {
            game = game.try_with_components(components);
        }
        let value = job.step(py, || {
            let mut context = Context::with_budget(job.budget());
            context.charge(left.memo_bytes())?;
            pool::on_this_thread_alone(|| context.value(&game.with_heap_bytes(State::heap_bytes)))
        });
        value.map(Self)
    }

    fn add(&self, py: Python<'_>, other: &Self, job: &Job) -> PyResult<Self> {
        within(py, job, |context| context.add_values(&self.0, &other.0)).map(Self)
    }

    fn negative(&self) -> Self {
        Self(-&self.0)
    }

    /// The sign of the difference, or `None` if that is confused with 0.
    fn compare(&self, py: Python<'_>, other: &Self, job: &Job) -> PyResult<Option<i8>> {
        let order = within(py, job, |context| context.compare_values(&self.0, &other.0))?;
        Ok(order.map(|order| order as i8))
    }

    /// Its notation, unless that has more than `most` characters.
    fn text(&self, py: Python<'_>, most: usize) -> Option<String> {
        let mut out = Bounded { text: String::new(), most };
        py.detach(|| std::fmt::write(&mut out, format_args!("{}", self.0))).ok().map(|()| out.text)
    }

    fn short_text(&self) -> String {
        format!("{:?}", self.0)
    }

    fn options(&self, py: Python<'_>, is_left: bool) -> PyResult<Vec<Self>> {
        let options = py.detach(|| self.0.options(side(is_left))).map_err(exception)?;
        Ok(options.into_iter().map(Self).collect())
    }

    fn outcome(&self) -> String {
        self.0.outcome().to_string()
    }

    fn number(&self) -> Option<BigRational> {
        self.0.to_number()
    }

    fn stop(&self, is_left: bool) -> BigRational {
        self.0.stop(side(is_left))
    }

    fn birthday(&self) -> BigUint {
        self.0.birthday()
    }

    fn mean(&self, py: Python<'_>) -> PyResult<BigRational> {
        py.detach(|| self.0.mean()).map_err(exception)
    }

    fn temperature(&self, py: Python<'_>) -> PyResult<BigRational> {
        py.detach(|| self.0.temperature()).map_err(exception)
    }

    fn thermograph(&self, py: Python<'_>, job: &Job) -> PyResult<Thermograph> {
        within(py, job, |context| context.thermograph(&self.0)).map(Thermograph)
    }
}

#[pyclass(frozen, module = "playcount._native")]
pub struct Thermograph(partisan::Thermograph);

#[pymethods]
impl Thermograph {
    fn walls(&self) -> (Wall, Wall) {
        (self.0.left.clone(), self.0.right.clone())
    }

    fn to_svg(&self) -> String {
        self.0.to_svg()
    }
}

/// Takes text until it would be too long.
struct Bounded {
    text: String,
    most: usize,
}

impl std::fmt::Write for Bounded {
    fn write_str(&mut self, more: &str) -> std::fmt::Result {
        let fits = self.text.len() + more.len() <= self.most;
        fits.then(|| self.text.push_str(more)).ok_or(std::fmt::Error)
    }
}
