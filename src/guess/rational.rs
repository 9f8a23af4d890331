//! A rational generating function.

use num_bigint::BigInt;
use num_traits::{One, Signed, Zero};

use super::evidence::{Evidence, Fit, MARGIN, WINDOW};
use super::factors::trimmed;
use super::formula::{Formula, Shape};
use super::function::GeneratingFunction;
use super::prime::{Prime, lift};
use super::relation::{System, negate, polynomials};
use super::rule::Rule;
use super::series::one;
use crate::error::Result;

/// The formula that Σ a(n)·xⁿ is x^shift times a quotient of polynomials.
pub(super) fn written(
    shift: i64,
    numerator: Vec<BigInt>,
    denominator: Vec<BigInt>,
    fit: Fit,
) -> Formula {
    let function = GeneratingFunction { numerator, denominator, shift };
    let (expression, GeneratingFunction { numerator, denominator, .. }) =
        (function.expression(), function);
    let rule = Rule::of_denominator(denominator.clone());
    Formula::of_series(Shape::Rational { shift, numerator, denominator }, fit, expression, rule)
}

pub(super) fn find(evidence: &Evidence) -> Result<Option<Formula>> {
    let zeros = evidence.leading_zeros();
    if zeros == evidence.len() {
        let fit = evidence.fit(0, zeros - 1, 0);
        return Ok(fit.map(|fit| written(0, Vec::new(), vec![BigInt::one()], fit)));
    }
    let series = &evidence.terms[zeros..];
    let system = |prime: Prime, equations: usize| {
        let columns = vec![evidence.residues(zeros..zeros + equations, prime), one(equations)];
        System { prime, columns, points: None }
    };
    let (window, budget) = (series.len().min(WINDOW), evidence.budget);
    let Some(extent) = system(Prime::FIRST, window).least_size(window, 1, budget)? else {
        return Ok(None);
    };
    let image = |prime| system(prime, extent.used).solve(budget);
    // The terms that start the recurrence. As many again settle it, and the rest are spare.
    let initial = extent.len / 2;
    let judge = |numerator: usize, order: usize| {
        // Leading zeros are evidence too, as far as the denominator reaches back into them.
        let spare = (series.len() + zeros.min(initial - numerator).min(MARGIN / 2))
            .checked_sub(extent.used.max(2 * initial))?;
        // If the terms end in zeros, those must outweigh the zeros that they start with.
        let predicted =
            spare >= if order == 0 { MARGIN + zeros } else { evidence.held_out(order)? };
        evidence.fit(0, spare, order).filter(|_| predicted)
    };
    let first_image = polynomials(&image(Prime::FIRST)?, 2);
    let size = |p: &[u64]| p.iter().rposition(|&c| c != 0).map_or(0, |top| top + 1);
    if first_image[0][0] == 0 || judge(size(&first_image[1]), size(&first_image[0]) - 1).is_none() {
        return Ok(None);
    }
    let Some(relation) = lift(extent.len, budget, &image)? else { return Ok(None) };
    let mut sides = polynomials(&relation, 2);
    negate(&mut sides[1..]);
    if sides[0][0].is_negative() {
        negate(&mut sides);
    }
    let (denominator, numerator) = (trimmed(&sides[0]).to_vec(), trimmed(&sides[1]).to_vec());
    let filled: Vec<_> = denominator.iter().enumerate().filter(|(_, c)| !c.is_zero()).collect();
    for power in 0..series.len() {
        budget.check_cancelled()?;
        let within = filled.iter().take_while(|(back, _)| *back <= power);
        let sum: BigInt = within.map(|&(back, c)| c * &series[power - back]).sum();
        if sum != *numerator.get(power).unwrap_or(&BigInt::ZERO) {
            return Ok(None);
        }
    }
    let (shift, fit) = (evidence.index(zeros), judge(numerator.len(), denominator.len() - 1));
    Ok(fit.map(|fit| written(shift, numerator, denominator, fit)))
}

pub(super) fn ruled_out(terms: usize) -> Option<String> {
    let degree = (terms / 3).min((terms.min(WINDOW) - MARGIN) / 2);
    (degree > 0).then(|| {
        format!("a rational generating function of degree up to {} over {degree}", degree - 1)
    })
}
