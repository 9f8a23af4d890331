//! A generating function as the product of 1/(1 − xᵏ)^b(k), whose exponents b are the inverse Euler
//! transform of the terms (Bernstein and Sloane, *Some canonical sequences of integers*).

use num_bigint::BigInt;
use num_traits::{One, Signed, ToPrimitive, Zero};

use super::evidence::{Evidence, MARGIN};
use super::formula::{Formula, Shape};
use super::partition_gf::factors;
use super::prime::Prime;
use super::rule::{Cost, Rule};
use super::summand::{self, Summand};
use super::text::{Monomial, operand};
use crate::arith::recurrence::convolution;
use crate::budget::Budget;
use crate::error::Result;

/// The exponents that are first found modulo a prime, to see whether they stay short.
const GLANCE: usize = 128;
const SHORT: u64 = 1 << 24;

/// The series from its first term that is not 0, which is 1. Any other gets a 1 in front.
fn series(terms: &[BigInt]) -> Vec<BigInt> {
    let rest = &terms[terms.iter().take_while(|term| term.is_zero()).count()..];
    let one = (!rest.first().is_some_and(One::is_one)).then(BigInt::one);
    one.into_iter().chain(rest.iter().cloned()).collect()
}

/// The exponents, from b(1) on. With c(n) the sum of d·b(d) over the divisors of n, n·a(n) is the sum
/// of c(k)·a(n − k).
fn exponents(series: &[BigInt], budget: &Budget) -> Result<Vec<BigInt>> {
    let (mut sums, mut exponents) = (Vec::<BigInt>::new(), Vec::<BigInt>::new());
    for (n, term) in series.iter().enumerate().skip(1) {
        budget.check_cancelled()?;
        sums.push(term * n - convolution(&sums, &series[..n]));
        exponents.push((&sums[n - 1] - divisor_sum(&exponents, n)) / n);
    }
    Ok(exponents)
}

fn divisor_sum(exponents: &[BigInt], n: usize) -> BigInt {
    (1..=n).zip(exponents).filter(|(d, _)| n.is_multiple_of(*d)).map(|(d, b)| b * d).sum()
}

/// Runs on from the `exponents` of the terms. The later exponents follow `later`, or else are 0.
fn rule(evidence: &Evidence, mut exponents: Vec<BigInt>, later: Option<Rule>) -> Rule {
    let (zeros, (_, is_added), mut sums) = (evidence.leading_zeros(), shift(evidence), Vec::new());
    let rule = Rule::new(move |_, earlier, budget| {
        let n = earlier.len() - zeros + usize::from(is_added);
        if let Some(later) = &later
            && later.push(n as i64, &mut exponents, budget)?.is_none()
        {
            return Ok(None);
        }
        sums.extend((sums.len() + 1..=n).map(|k| divisor_sum(&exponents, k)));
        // The 1 that was put in front of the series is not among the terms.
        let for_added_one = &sums[n - 1] * u8::from(is_added);
        Ok(Some((convolution(&sums, &earlier[zeros..]) + for_added_one) / n))
    });
    rule.with_cost(Cost::of_products)
}

/// Whether the first exponents are short, as they are for a product that has few factors.
fn has_short_exponents(evidence: &Evidence) -> bool {
    let (prime, zeros) = (Prime::FIRST, evidence.leading_zeros());
    let mut series = evidence.residues(zeros..evidence.len().min(zeros + GLANCE), prime);
    series.splice(..0, (series.first() != Some(&1)).then_some(1));
    let mut sums = Vec::new();
    (1..series.len()).all(|n| {
        let earlier = sums.iter().zip(series[..n].iter().rev());
        let known = earlier.fold(0, |sum, (&c, &a)| prime.add(sum, prime.mul(c, a)));
        let sum = prime.sub(prime.mul(series[n], n as u64), known);
        sums.push(sum);
        sum.min(prime.sub(0, sum)) < SHORT
    })
}

/// The power of x that the product is multiplied by, and whether it has a 1 that the terms lack.
fn shift(evidence: &Evidence) -> (i64, bool) {
    let zeros = evidence.leading_zeros();
    let is_added = !evidence.terms.get(zeros).is_some_and(One::is_one);
    (evidence.index(zeros) - i64::from(is_added), is_added)
}

fn generating_function(product: Monomial, below: &Monomial, evidence: &Evidence) -> String {
    let (power, is_added) = shift(evidence);
    let quotient = product.shifted(power).over(below);
    if is_added {
        format!("{quotient} - {}", Monomial::default().shifted(power).over(&Monomial::default()))
    } else {
        quotient
    }
}

/// A product of few factors, after the last of which it predicts nearly as many terms again.
pub(super) fn find_finite(evidence: &Evidence) -> Result<Option<Formula>> {
    if !has_short_exponents(evidence) {
        return Ok(None);
    }
    let exponents = exponents(&series(evidence.terms), evidence.budget)?;
    let filled: Vec<(usize, &BigInt)> =
        (1..).zip(&exponents).filter(|(_, b)| !b.is_zero()).collect();
    let Some(&(largest, _)) = filled.last() else { return Ok(None) };
    let predicted = exponents.len() - largest;
    let side = |sign: fn(&BigInt) -> bool| {
        let own = filled.iter().filter(|(_, b)| sign(b));
        let powers: Option<Vec<_>> = own.map(|&(k, b)| Some((k, b.abs().to_i64()?))).collect();
        Some(factors(&powers?))
    };
    let sides = side(Signed::is_negative).zip(side(Signed::is_positive));
    let fit = evidence.fit(0, predicted, (3 * largest / 4).max(MARGIN + filled.len()));
    let Some(((above, below), fit)) = sides.zip(fit) else { return Ok(None) };
    let expression = generating_function(above, &below, evidence);
    let rule = rule(evidence, exponents, None);
    Ok(Some(Formula::of_series(Shape::Denominator, fit, expression, rule)))
}

pub(super) fn find(evidence: &Evidence) -> Result<Option<Formula>> {
    let series = series(evidence.terms);
    // Exponents grow exponentially unless the terms grow more slowly than that.
    if series.len() <= MARGIN
        || series.len() > GLANCE && !has_short_exponents(&evidence.part(0..GLANCE / 4))
    {
        return Ok(None);
    }
    let exponents = exponents(&series, evidence.budget)?;
    let found = summand::find(&exponents, evidence.budget)?;
    let Some(Summand { expression: exponent, remark, formula }) = found else { return Ok(None) };
    let Some(fit) = evidence.fit(0, formula.fit.spare, 0) else { return Ok(None) };
    let written = |product: String| {
        generating_function(Monomial::default().times(product), &Monomial::default(), evidence)
    };
    let power = if exponent == "1" { String::new() } else { format!("^{}", operand(exponent)) };
    let text = match remark {
        None => format!("G.f.: {}", written(format!("Product_{{k>=1}} 1/(1-x^k){power}"))),
        Some(remark) => {
            format!("G.f.: {}, where b {remark}", written("Product_{k>=1} 1/(1-x^k)^b(k)".into()))
        }
    };
    let expression = written(format!("prod(k=1, n, 1/(1-x^k+O(x^(n+1))){power})"));
    let rule = rule(evidence, exponents, Some(formula.rule));
    Ok(Some(Formula { shape: Shape::EulerProduct, fit, text, expression, rule }))
}
