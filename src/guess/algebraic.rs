//! An algebraic equation for the generating function.

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::differential::Differential;
use super::evidence::{Evidence, Fit, MARGIN};
use super::factorial::Factorial;
use super::formula::{Formula, Shape};
use super::prime::{Prime, lift};
use super::relation::{System, negate, polynomials};
use super::rule::Rule;
use super::series::{one, product};
use super::text::{Monomial, sum};
use crate::error::Result;

const MAX_DEGREE: usize = 16;
/// The most terms that the search uses.
const SERIES_WINDOW: usize = 800;

/// The formula for A(x), from an `equation` for A(x)/x^shift: a polynomial in x for each power of that.
fn written(mut equation: Vec<Vec<BigInt>>, shift: i64, fit: Fit, rule: Rule) -> Formula {
    let degree = equation.len() - 1;
    if equation[degree].iter().find(|c| !c.is_zero()).is_some_and(Signed::is_negative) {
        negate(&mut equation);
    }
    // Each power of A that occurs, the lowest power of x beside it, and the coefficients from there.
    let mut parts = Vec::new();
    for (i, p) in equation.iter().enumerate() {
        let zeros = p.iter().position(|c| !c.is_zero());
        parts.extend(zeros.map(|zeros| (i, zeros as i64 - i as i64 * shift, &p[zeros..])));
    }
    let least = parts.iter().map(|(_, lowest, _)| *lowest).min().unwrap_or(0);
    let (mut monomials, mut factors) = (Vec::new(), Vec::new());
    for (i, lowest, p) in parts {
        let filled = (lowest - least..).zip(p).filter(|(_, c)| !c.is_zero());
        monomials.extend(filled.map(|(j, c)| (i, j, c.clone())));
        factors.push(Monomial::factored(p, "x").shifted(lowest - least).times_power("A", i as i64));
    }
    let expression = sum(factors.into_iter().rev(), " ");
    let text = format!("G.f. A(x) satisfies {} = 0", expression.replace('A', "A(x)"));
    Formula { shape: Shape::Algebraic { degree, monomials }, fit, text, expression, rule }
}

/// The equation of least degree. If the generating function is `rational`, that is 1.
pub(super) fn find(evidence: &Evidence, rational: Option<&Formula>) -> Result<Option<Formula>> {
    if let Some(Formula { shape, fit, rule, .. }) = rational
        && let Shape::Rational { shift, numerator, denominator } = shape
    {
        let equation = vec![numerator.iter().map(|c| -c).collect(), denominator.clone()];
        return Ok(Some(written(equation, *shift, *fit, rule.clone())));
    }
    let (zeros, budget) = (evidence.leading_zeros(), evidence.budget);
    let window = (evidence.len() - zeros).min(SERIES_WINDOW);
    let mut first_system = powers(evidence, Prime::FIRST, window, 1);
    for degree in 2..=MAX_DEGREE.min(window.saturating_sub(MARGIN)) {
        budget.report(degree as u64 - 2, Some(MAX_DEGREE as u64 - 1))?;
        let System { prime, columns, .. } = &mut first_system;
        columns.push(product(*prime, &columns[degree - 1], &columns[1]));
        let Some(extent) = first_system.least_size(window, MARGIN, budget)? else { continue };
        let image = |prime| powers(evidence, prime, extent.used, degree).solve(budget);
        let reach = extent.len.div_ceil(degree + 1) - 1;
        // A change to a term may show in the equation only some powers later, and each such power
        // of lag costs a spare equation.
        let judge = |lag: usize| {
            let settled = extent.used.max((degree + 1) * (reach + 1) - 1) + lag;
            let spare = (evidence.len() - zeros).saturating_sub(settled);
            evidence.held_out(reach).filter(|&held_out| spare >= held_out)?;
            evidence.fit(0, spare, reach)
        };
        let has_top =
            |image: &[u64]| polynomials(image, degree + 1)[degree].iter().any(|&c| c != 0);
        if judge(0).is_some()
            && has_top(&image(Prime::FIRST)?)
            && let Some(relation) = lift(extent.len, budget, &image)?
        {
            // It is a differential equation in which no derivative occurs.
            let (sides, origin) = (polynomials(&relation, degree + 1), evidence.index(zeros));
            let parts = (0..).map(|power| vec![0; power]).zip(sides.clone());
            if let Some(equation) =
                Differential::new(parts.collect(), Factorial::ONE, origin, evidence)
                && let Some(fit) = judge(equation.lag as usize)
            {
                // An equation of higher degree would be a multiple of this one, and fail with it.
                let rule = equation.checked(evidence)?;
                return Ok(rule.map(|rule| written(sides, origin, fit, rule)));
            }
        }
    }
    Ok(None)
}

/// The powers 0 to `degree` of the series, less its leading zeros, to `len` terms.
fn powers(evidence: &Evidence, prime: Prime, len: usize, degree: usize) -> System {
    let zeros = evidence.leading_zeros();
    let series = evidence.residues(zeros..zeros + len, prime);
    let mut columns = vec![one(len)];
    for power in 0..degree {
        columns.push(product(prime, &columns[power], &series));
    }
    System { prime, columns, points: None }
}

pub(super) fn ruled_out(terms: usize) -> Option<String> {
    let window = terms.min(SERIES_WINDOW);
    let fits = |&reach: &usize| 3 * (reach + 1) - 1 + MARGIN.max(reach) <= window;
    let reach = (0..window).take_while(fits).last()?;
    let degree = MAX_DEGREE.min(((window - MARGIN).div_ceil(2)).saturating_sub(1));
    let lowest = format!(
        "an algebraic equation of degree 2 in the generating function and up to {reach} in x"
    );
    (reach > 0).then(|| {
        if degree > 2 { format!("{lowest}, and so on to degree {degree}") } else { lowest }
    })
}
