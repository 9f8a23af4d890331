//! The search for the classic shapes, in the terms themselves or in a transform of them.

use super::evidence::Evidence;
use super::formula::{Formula, Shape};
use super::{closed_form, period, polynomial, rational, recurrence};
use crate::error::{ErrorKind, Result};

/// Leaves out a shape that is past a limit, and notes why, since the others are still worth having.
pub(super) fn within_limits<T>(
    shape: &str,
    found: Result<Option<T>>,
    left_out: &mut Vec<String>,
) -> Result<Option<T>> {
    found.or_else(|error| match error.kind() {
        ErrorKind::MemoryLimit | ErrorKind::TooLarge => {
            left_out.push(format!("{shape}: {error}"));
            Ok(None)
        }
        _ => Err(error),
    })
}

/// A period, a polynomial and a rational generating function.
pub(super) fn find_simple(
    evidence: &Evidence,
    left_out: &mut Vec<String>,
) -> Result<[Option<Formula>; 3]> {
    Ok([
        period::find(evidence, None),
        within_limits("a polynomial", polynomial::find(evidence), left_out)?,
        within_limits("a rational generating function", rational::find(evidence), left_out)?,
    ])
}

/// Those, a closed form and a recurrence, in that order.
pub(super) fn find(evidence: &Evidence, left_out: &mut Vec<String>) -> Result<Vec<Formula>> {
    let [period, polynomial, rational] = find_simple(evidence, left_out)?;
    let denominator = match rational.as_ref().map(|formula| &formula.shape) {
        Some(Shape::Rational { denominator, .. }) => Some(&denominator[..]),
        _ => None,
    };
    let recurrence = recurrence::find(evidence, denominator);
    let recurrence = within_limits("a recurrence", recurrence, left_out)?;
    let form = closed_form::find(evidence, polynomial.as_ref(), recurrence.is_some());
    let form = within_limits("a closed form", form, left_out)?;
    let all = [period, polynomial, rational, form, recurrence.map(Formula::of_recurrence)];
    Ok(all.into_iter().flatten().collect())
}
