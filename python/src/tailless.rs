//! Counts of tailless vectors, behind `playcount.tailless`.

use playcount::numbers::tailless;
use playcount::{BigRational, BigUint};
use pyo3::prelude::*;

use crate::job::Job;

#[pyfunction]
pub fn tailless_nu(py: Python<'_>, k: u64, j: u64, job: &Job) -> PyResult<BigUint> {
    job.run(py, move |_| tailless::nu(k, j))
}

#[pyfunction]
pub fn tailless_total(py: Python<'_>, length: u64, max_sum: u64, job: &Job) -> PyResult<BigUint> {
    job.run(py, move |_| tailless::total(length, max_sum))
}

#[pyfunction]
pub fn tailless_n3(py: Python<'_>, max_sum: u64, job: &Job) -> PyResult<BigUint> {
    job.run(py, move |_| tailless::n3(max_sum))
}

#[pyfunction]
pub fn tailless_mean_entries(py: Python<'_>, max_sum: u64, job: &Job) -> PyResult<BigRational> {
    job.run(py, move |_| tailless::mean_entries(max_sum))
}

#[pyfunction]
pub fn tailless_mean_sum(py: Python<'_>, max_sum: u64, job: &Job) -> PyResult<BigRational> {
    job.run(py, move |_| tailless::mean_sum(max_sum))
}
