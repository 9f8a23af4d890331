//! Tables, files of terms, the catalogue and the identities.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use playcount::sequences::{self as library, Source, Template, Term, Terms, Verdict, bfile};
use playcount::{BigInt, BigUint, Error, ErrorKind, Result};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::error::exception;
use crate::job::Job;

/// The first index, if it is known, and the terms.
pub type Given = (Option<i64>, Vec<BigInt>);

pub fn source(what: &str, of: Option<&str>) -> Result<Source> {
    let source: Source = what.parse()?;
    match of {
        Some(quantity) => source.of(quantity.parse()?),
        None => Ok(source),
    }
}

fn indices(first: u64, last: u64) -> Result<RangeInclusive<u64>> {
    if last < first {
        let message = format!("the table starts at {first}, so `to` cannot be {last}");
        return Err(Error::new(ErrorKind::OutOfRange, message));
    }
    Ok(first..=last)
}

#[pyfunction]
pub fn table<'py>(
    py: Python<'py>,
    what: String,
    start: Option<u64>,
    to: u64,
    of: Option<String>,
    modulus: Option<u64>,
    job: &Job,
) -> PyResult<Bound<'py, PyDict>> {
    let cells = job.run(py, move |context| {
        // The table is held whole, and so counts against the memory limit.
        let (mut cells, mut bytes, budget) = (Vec::new(), 0, context.budget().clone());
        let check = |bytes: u64| budget.check_memory(bytes as f64, "the table so far");
        let mut push = |row: Option<u64>, index: u64, term: Term| {
            let term = BigUint::from(term);
            // Once here, and once in Python's dict.
            bytes += 2 * (80 + term.bits() / 8);
            cells.push((row, index, term));
            if check(bytes).is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        };
        if let Some(grid) = what.parse().ok().filter(Template::is_grid) {
            let grid = grid.of(of.as_deref().map(str::parse).transpose()?.unwrap_or_default());
            let side = indices(start.unwrap_or(grid.offset()), to)?;
            let receive = |m, n, term| push(Some(m), n, term);
            grid.for_each_cell(side.clone(), side, modulus, context, receive)?;
        } else {
            let source = source(&what, of.as_deref())?;
            let indices = indices(start.unwrap_or(source.offset()), to)?;
            source.for_each_term(indices, modulus, context, |n, term| push(None, n, term))?;
        }
        check(bytes).map(|()| cells)
    })?;
    let table = PyDict::new(py);
    for (row, index, term) in cells {
        py.check_signals()?;
        match row {
            Some(row) => table.set_item((row, index), term)?,
            None => table.set_item(index, term)?,
        }
    }
    Ok(table)
}

#[pyfunction]
pub fn read_terms(py: Python<'_>, bytes: Vec<u8>, job: &Job) -> PyResult<Given> {
    let terms = job.run(py, move |_| Terms::from_bytes(&bytes))?;
    Ok((terms.first_index(), terms.into_values()))
}

#[pyfunction]
pub fn read_bfile(py: Python<'_>, bytes: Vec<u8>, job: &Job) -> PyResult<(i64, Vec<BigInt>)> {
    let rows = job.run(py, move |_| Terms::from_rows(&bytes))?;
    Ok((rows.first_index().unwrap_or_default(), rows.into_values()))
}

#[pyfunction]
pub fn format_bfile(
    py: Python<'_>,
    first: i64,
    terms: Vec<BigInt>,
    job: &Job,
) -> PyResult<Vec<u8>> {
    let formatted = job.run(py, move |_| {
        let (terms, mut bytes) = (Terms::new(Some(first), terms)?, Vec::new());
        Ok(bfile::write(&mut bytes, first, terms.into_values()).map(|()| bytes))
    })?;
    Ok(formatted?)
}

#[pyfunction]
pub fn to_decimal(py: Python<'_>, number: BigUint, job: &Job) -> PyResult<String> {
    job.run(py, move |_| Ok(playcount::numbers::to_decimal(&number)))
}

fn describe<'py>(py: Python<'py>, sequence: &Source) -> PyResult<Bound<'py, PyDict>> {
    Ok(record!(py, {
        name: sequence.name(),
        oeis: sequence.oeis(),
        description: sequence.description(),
        offset: sequence.offset(),
    }))
}

#[pyfunction]
pub fn sequences(py: Python<'_>) -> PyResult<Vec<Bound<'_, PyDict>>> {
    library::all().map(|sequence| describe(py, &sequence)).collect()
}

type Searched<'py> = (Bound<'py, PyDict>, Vec<u64>, Option<u64>);

#[pyfunction]
pub fn identify<'py>(
    py: Python<'py>,
    terms: Vec<BigInt>,
    time: Duration,
    job: &Job,
) -> PyResult<Vec<Searched<'py>>> {
    let terms = Terms::new(None, terms).map_err(exception)?;
    let searches = job.run(py, move |context| library::identify(&terms, time, context.budget()))?;
    (searches.into_iter())
        .map(|it| Ok((describe(py, &it.sequence)?, it.starts, it.stopped_before)))
        .collect()
}

#[pyfunction]
pub fn compare<'py>(
    py: Python<'py>,
    given: Given,
    what: String,
    of: Option<String>,
    job: &Job,
) -> PyResult<Bound<'py, PyDict>> {
    let comparison = job.run(py, move |context| {
        library::compare(&Terms::new(given.0, given.1)?, &source(&what, of.as_deref())?, context)
    })?;
    let (verdict, index, computed, cause) = match comparison.verdict() {
        Verdict::Agrees => ("agrees", None, None, None),
        Verdict::Differs { index, computed, .. } => ("differs", Some(index), Some(computed), None),
        Verdict::Unchecked { index, cause, .. } => ("unchecked", Some(index), None, Some(cause)),
        Verdict::StartsEarly => ("starts early", None, None, None),
        _ => ("unchecked", None, None, None),
    };
    Ok(record!(py, {
        verdict: verdict,
        start: comparison.indices.start(),
        to: comparison.indices.end(),
        index: index,
        computed: computed,
        cause: cause.map(ToString::to_string),
        matching_start: comparison.matching_start,
    }))
}

#[pyfunction]
pub fn identities() -> Vec<(&'static str, &'static str, bool)> {
    playcount::identities::all().map(|it| (it.name(), it.statement(), it.is_proved())).collect()
}

#[pyfunction]
pub fn verify<'py>(
    py: Python<'py>,
    name: String,
    to: u64,
    job: &Job,
) -> PyResult<Bound<'py, PyDict>> {
    use playcount::identities::{Verdict, find};

    let verdict = job.run(py, move |context| find(&name)?.check_in(to, context))?;
    let (sizes, counterexample) = match verdict {
        Verdict::Holds { from, to, .. } => (Some((from, to)), None),
        Verdict::Counterexample { size, .. } => (None, Some(size)),
        _ => (None, None),
    };
    Ok(record!(py, {
        holds: verdict.holds(),
        sizes: sizes,
        counterexample: counterexample,
        text: verdict.to_string(),
    }))
}

#[pyfunction]
pub fn to_text(bytes: &[u8]) -> String {
    bfile::decode(bytes).into()
}
