//! An algebraic equation for the generating function.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};

use super::differential::Differential;
use super::evidence::{Evidence, Fit, MARGIN};
use super::factorial::Factorial;
use super::prime::{Prime, lift};
use super::rational::Rational;
use super::relation::{System, negate, polynomials};
use super::series::{exact_product, product};
use super::text::{Monomial, sum};
use crate::budget::Budget;
use crate::error::Result;

const MAX_DEGREE: usize = 16;
/// The most terms that the search uses.
const SERIES_WINDOW: usize = 800;

/// The conjecture that A(x) = Σ a(n)·xⁿ is a root of a polynomial in x and A.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Algebraic {
    /// For each power of A, a power of x and the polynomial that it multiplies, which is zero or has
    /// a constant term.
    coefficients: Vec<(i64, Vec<BigInt>)>,
    fit: Fit,
}

impl Algebraic {
    /// From an equation for A(x)/x^shift.
    fn new(mut equation: Vec<Vec<BigInt>>, shift: i64, fit: Fit) -> Self {
        let lowest = |p: &[BigInt]| p.iter().position(|c| !c.is_zero());
        let top = &equation[equation.len() - 1];
        if lowest(top).is_some_and(|place| top[place].is_negative()) {
            negate(&mut equation);
        }
        let split = |(i, p): (i64, Vec<BigInt>)| match lowest(&p) {
            Some(zeros) => (zeros as i64 - i * shift, p[zeros..].to_vec()),
            None => (i64::MAX, Vec::new()),
        };
        let mut coefficients: Vec<_> = (0..).zip(equation).map(split).collect();
        let least = coefficients.iter().map(|(power, _)| *power).min().unwrap_or(0);
        coefficients
            .iter_mut()
            .for_each(|(power, p)| *power = if p.is_empty() { 0 } else { *power - least });
        Self { coefficients, fit }
    }

    /// Its degree in A, which is 1 for a rational function.
    pub fn degree(&self) -> usize {
        self.coefficients.len() - 1
    }

    /// Each (i, j, c) for which c·Aⁱ·xʲ is in the sum that is zero.
    pub fn monomials(&self) -> impl Iterator<Item = (usize, i64, &BigInt)> {
        let rows = self.coefficients.iter().enumerate();
        let all = rows.flat_map(|(i, (lowest, p))| (*lowest..).zip(p).map(move |(j, c)| (i, j, c)));
        all.filter(|(_, _, c)| !c.is_zero())
    }

    /// The sum that is zero, as an expression in `x` and `A`.
    pub fn expression(&self) -> String {
        self.written_with("A")
    }

    /// The same equation as one of order 0, for the series from its first term that is not zero.
    pub(super) fn as_differential(&self, evidence: &Evidence) -> Option<Differential> {
        let origin = evidence.index(evidence.leading_zeros());
        let filled = || self.coefficients.iter().enumerate().filter(|(_, (_, p))| !p.is_empty());
        let least = filled().map(|(i, (power, _))| power + i as i64 * origin).min()?;
        let part = |(i, (power, p)): (usize, &(i64, Vec<BigInt>))| {
            let zeros = vec![BigInt::ZERO; (power + i as i64 * origin - least) as usize];
            (vec![0; i], [&zeros[..], p].concat())
        };
        Differential::new(filled().map(part).collect(), Factorial::ONE, origin, evidence)
    }

    fn written_with(&self, function: &str) -> String {
        let filled = self.coefficients.iter().enumerate().filter(|(_, (_, p))| !p.is_empty());
        let part = |(i, (shift, p)): (usize, &(i64, Vec<BigInt>))| {
            Monomial::factored(p, "x").shifted(*shift).times_power(function, i as i64)
        };
        sum(filled.rev().map(part), " ")
    }

    /// The terms that it fits, which are all of them.
    pub fn fit(&self) -> Fit {
        self.fit
    }
}

impl fmt::Display for Algebraic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "G.f. A(x) satisfies {} = 0", self.written_with("A(x)"))
    }
}

pub(super) fn find(evidence: &Evidence, rational: Option<&Rational>) -> Result<Option<Algebraic>> {
    if let Some(rational) = rational {
        let mut equation = vec![rational.numerator().to_vec(), rational.denominator().to_vec()];
        negate(&mut equation[..1]);
        return Ok(Some(Algebraic::new(equation, rational.shift(), rational.fit())));
    }
    let (zeros, budget) = (evidence.leading_zeros(), evidence.budget);
    let window = (evidence.len() - zeros).min(SERIES_WINDOW);
    let mut first_system = powers(evidence, evidence.first_prime, window, 1);
    for degree in 2..=MAX_DEGREE.min(window.saturating_sub(MARGIN)) {
        budget.report(degree as u64 - 2, Some(MAX_DEGREE as u64 - 1))?;
        let next = product(
            first_system.prime,
            &first_system.columns[degree - 1],
            &first_system.columns[1],
        );
        first_system.columns.push(next);
        let Some(extent) = first_system.least_size(window, MARGIN, budget)? else { continue };
        let image = |prime| powers(evidence, prime, extent.used, degree).solve(budget);
        let equation = polynomials(&image(evidence.first_prime)?, degree + 1);
        let Some(lag) = lag(&first_system, &equation).filter(|&lag| 2 * lag < window) else {
            continue;
        };
        let reach = equation[0].len() - 1;
        let settled = extent.used.max((degree + 1) * (reach + 1) - 1) + lag;
        let spare = (evidence.len() - zeros).saturating_sub(settled);
        if equation[degree].iter().any(|&c| c != 0)
            && evidence.held_out(reach).is_some_and(|held_out| spare >= held_out)
            && let Some(fit) = evidence.fit(0, spare, reach)
            && let Some(relation) = lift(extent.len, budget, &image)?
        {
            let equation = polynomials(&relation, degree + 1);
            let holds = vanishes(&equation, &evidence.terms[zeros..], lag, budget)?;
            // An equation of higher degree would be a multiple of this one, and fail with it.
            return Ok(holds.then(|| Algebraic::new(equation, evidence.index(zeros), fit)));
        }
    }
    Ok(None)
}

/// The powers 0 to `degree` of the series, less its leading zeros, to `len` terms.
fn powers(evidence: &Evidence, prime: Prime, len: usize, degree: usize) -> System {
    let zeros = evidence.leading_zeros();
    let series = evidence.residues(zeros..zeros + len, prime);
    let mut columns = vec![(0..len).map(|power| u64::from(power == 0)).collect::<Vec<_>>()];
    for power in 0..degree {
        columns.push(product(prime, &columns[power], &series));
    }
    System { prime, columns, points: None }
}

/// The lowest power of x in the equation's derivative by A. A change to term k first shows in the
/// equation at the power k + lag, so the equation must be checked that much past the last term.
fn lag(powers: &System, equation: &[Vec<u64>]) -> Option<usize> {
    let (prime, mut derivative) = (powers.prime, vec![0; powers.columns[0].len()]);
    for (i, (p, power)) in (1..).zip(equation[1..].iter().zip(&powers.columns)) {
        prime.add_multiple(&mut derivative, &product(prime, p, power), i);
    }
    derivative.iter().position(|&c| c != 0)
}

/// Whether the equation holds exactly, to `lag` powers past the end of the series.
fn vanishes(
    equation: &[Vec<BigInt>],
    series: &[BigInt],
    lag: usize,
    budget: &Budget,
) -> Result<bool> {
    let len = series.len() + lag;
    let mut total = vec![BigInt::ZERO; len];
    for p in equation.iter().rev() {
        total = exact_product(&total, series, budget)?;
        total.iter_mut().zip(p).for_each(|(sum, c)| *sum += c);
    }
    Ok(total.iter().all(Zero::is_zero))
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
