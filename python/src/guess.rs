//! Conjectures, as the fields of the classes in `playcount._guess`.

use std::sync::Arc;
use std::time::Duration;

use playcount::guess::{Estimate, Formula, GeneratingFunction, Guess, Guesser, Shape};
use playcount::sequences::Terms;
use playcount::{BigInt, BigRational};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::job::Job;
use crate::sequences::{Given, source};

/// The last index, the modulus and the time.
type Settings = (Option<u64>, Option<u64>, Duration);

fn guesser((last, modulus, time): Settings) -> Guesser {
    Guesser::new().with_last(last).with_modulus(modulus).with_time(time)
}

#[pyfunction]
pub fn guess_terms<'py>(
    py: Python<'py>,
    given: Given,
    start: Option<i64>,
    to: Option<i64>,
    modulus: Option<u64>,
    job: &Job,
) -> PyResult<Bound<'py, PyDict>> {
    let guess = job.run(py, move |context| {
        let terms = Terms::new(given.0, given.1)?.select(start, to)?;
        let first = terms.first_index().unwrap_or(0);
        Guesser::new().with_modulus(modulus).terms(first, terms.values(), context)
    })?;
    fields(py, &guess)
}

#[pyfunction]
pub fn guess_fractions<'py>(
    py: Python<'py>,
    first: i64,
    terms: Vec<BigRational>,
    modulus: Option<u64>,
    job: &Job,
) -> PyResult<Bound<'py, PyDict>> {
    let guesser = Guesser::new().with_modulus(modulus);
    fields(py, &job.run(py, move |context| guesser.fractions(first, &terms, context))?)
}

/// The shift, the numerator and the denominator.
type Function = (i64, Vec<BigInt>, Vec<BigInt>);

fn function((shift, numerator, denominator): Function) -> GeneratingFunction {
    GeneratingFunction { numerator, denominator, shift }
}

#[pyfunction]
pub fn function_expression(given: Function) -> String {
    function(given).expression()
}

/// Term `n`, as a numerator and a denominator.
#[pyfunction]
pub fn function_term(
    py: Python<'_>,
    given: Function,
    n: u64,
    modulus: Option<u64>,
    job: &Job,
) -> PyResult<(BigInt, BigInt)> {
    job.run(py, move |context| match modulus {
        Some(modulus) => Ok((function(given).term_mod(n, modulus, context)?.into(), 1.into())),
        None => function(given).fraction(n, context).map(BigRational::into_raw),
    })
}

#[pyfunction]
pub fn guess_source<'py>(
    py: Python<'py>,
    what: String,
    of: Option<String>,
    start: Option<u64>,
    settings: Settings,
    job: &Job,
) -> PyResult<Bound<'py, PyDict>> {
    let guess = job.run(py, move |context| {
        let source = source(&what, of.as_deref())?;
        guesser(settings).source(start.unwrap_or(source.offset()), &source, context)
    })?;
    fields(py, &guess)
}

#[pyfunction]
pub fn guess_computed<'py>(
    py: Python<'py>,
    term: Py<PyAny>,
    start: u64,
    settings: Settings,
    job: &Job,
) -> PyResult<Bound<'py, PyDict>> {
    let (term, line) = (Arc::new(term), job.clone());
    let guess = job.run(py, move |context| {
        guesser(settings).computed(start, context, |index, _| {
            let term = Arc::clone(&term);
            line.call(move |py| term.call1(py, (index,))?.extract::<BigInt>(py))
        })
    })?;
    fields(py, &guess)
}

/// Predicts terms by the first formula.
#[pyclass(frozen, module = "playcount._native")]
pub struct Formulas(Guess);

#[pymethods]
impl Formulas {
    /// Each is a numerator and a denominator.
    fn next_terms(
        &self,
        py: Python<'_>,
        count: usize,
        job: &Job,
    ) -> PyResult<Vec<(BigInt, BigInt)>> {
        let guess = self.0.clone();
        let terms = job.run(py, move |context| guess.next_fractions(count, context))?;
        Ok(terms.into_iter().map(BigRational::into_raw).collect())
    }
}

fn fields<'py>(py: Python<'py>, guess: &Guess) -> PyResult<Bound<'py, PyDict>> {
    let value = |estimate: &Option<Estimate>| estimate.as_ref().map(|it| it.value);
    let growth = guess.growth.as_ref().map(|it| {
        (it.to_string(), it.gamma.value, value(&it.mu), value(&it.alpha), value(&it.constant))
    });
    let formulas = guess.formulas.iter().map(|it| {
        let (fit, expression) = (it.fit, Some(it.expression()).filter(|text| !text.is_empty()));
        let fit = (fit.from, fit.to, fit.spare);
        Ok((it.to_string(), fit, it.shape.to_string(), expression, parts(py, it)?))
    });
    Ok(record!(py, {
        formulas: formulas.collect::<PyResult<Vec<_>>>()?,
        left_out: &guess.left_out,
        _formulas: Formulas(guess.clone()),
        text: guess.to_string(),
        start: guess.first_index(),
        to: guess.last_index(),
        is_found: guess.is_found(),
        stopped: &guess.stopped,
        ruled_out: guess.ruled_out(),
        growth: growth,
    }))
}

/// The fields that only a formula of this shape has.
fn parts<'py>(py: Python<'py>, formula: &Formula) -> PyResult<Bound<'py, PyDict>> {
    Ok(match &formula.shape {
        Shape::Period { length } => record!(py, { length: length }),
        Shape::Polynomial { numerator, denominator } => {
            let over = |c: &BigInt| BigRational::new(c.clone(), denominator.clone());
            let mut coefficients: Vec<_> = numerator.iter().map(over).collect();
            coefficients.resize(numerator.len().max(1), BigRational::default());
            record!(py, { degree: coefficients.len() - 1, coefficients: coefficients })
        }
        Shape::Rational { shift, numerator, denominator } => {
            record!(py, { shift: shift, numerator: numerator, denominator: denominator })
        }
        Shape::Recurrence(it) => record!(py, {
            order: it.order(),
            degree: it.degree(),
            start: it.holds_from(),
            coefficients: &it.coefficients,
        }),
        Shape::Algebraic { degree, monomials } => {
            record!(py, { degree: degree, monomials: monomials })
        }
        _ => PyDict::new(py),
    })
}
