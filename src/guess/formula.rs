//! The shapes that are sought after the six classic ones. Most are a transform of the terms, followed
//! by a search that one of those makes.

use std::fmt;

use num_bigint::BigInt;

use super::answer::Guess;
use super::differential::Differential;
use super::evidence::{Evidence, Fit};
use super::nonlinear::TermRelation;
use super::recurrence::Recurrence;
use super::{differential, euler, few_terms, lambert, multisection, nonlinear, partition_gf};
use crate::arith::recurrence::next_term;
use crate::budget::Budget;
use crate::error::{Error, Result};

/// The most terms from which these shapes are sought.
pub(super) const MOST_TERMS: usize = 2000;

/// The kind of a [`Formula`]. It displays as its name in JSON.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Shape {
    /// A rational generating function whose denominator is made of factors 1 − xᵏ.
    Denominator,
    /// An infinite product, found by the inverse Euler transform.
    EulerProduct,
    /// A product, or a product of products, of a rational function: Krattenthaler's Rate.
    Product,
    /// A linear recurrence whose coefficients are polynomials in qⁿ.
    QRecurrence,
    /// A recurrence with products of two terms, such as Somos's.
    QuadraticRecurrence,
    /// An algebraic differential equation for an ordinary or exponential generating function.
    DifferentialEquation,
    /// A sum over the divisors of n, found by the Möbius transform.
    DivisorSum,
    /// A formula for each residue of n.
    Multisection,
    /// A holonomic recurrence with more unknowns than the terms give equations.
    FewTermRecurrence,
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Denominator => "denominator",
            Self::EulerProduct => "euler_product",
            Self::Product => "product",
            Self::QRecurrence => "q_recurrence",
            Self::QuadraticRecurrence => "quadratic_recurrence",
            Self::DifferentialEquation => "differential_equation",
            Self::DivisorSum => "divisor_sum",
            Self::Multisection => "multisection",
            Self::FewTermRecurrence => "few_term_recurrence",
        })
    }
}

/// A conjecture of one of the further [`Shape`]s. It displays as text for an OEIS formula line.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    pub(super) shape: Shape,
    pub(super) text: String,
    pub(super) expression: Option<String>,
    pub(super) fit: Fit,
    pub(super) rule: Rule,
}

/// How a formula goes on from the terms.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Rule {
    /// That of the generating function.
    Denominator(Vec<BigInt>),
    /// What was found for the exponents. Without it, the rest of them are 0.
    Euler(Option<Box<Guess>>),
    /// What was found for the summands.
    Lambert(Box<Guess>),
    Terms(TermRelation),
    Series(Differential),
    /// For the terms from the first, from the second, and so on.
    Sections(Vec<Guess>),
    Recurrence(Recurrence),
}

impl Formula {
    /// Its kind.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// What PARI/GP reads, where there is such a thing: a(n) in `n`, a generating function in `x`, or
    /// for a differential equation the sum in `x` and `A` that is zero.
    pub fn expression(&self) -> Option<&str> {
        self.expression.as_deref()
    }

    /// The terms that it fits.
    pub fn fit(&self) -> Fit {
        self.fit
    }

    /// Appends `count` terms to those that it was found from, the first of which has the index `first`.
    pub(super) fn extend(
        &self,
        first: i64,
        terms: &mut Vec<BigInt>,
        count: usize,
        budget: &Budget,
    ) -> Result<()> {
        match &self.rule {
            Rule::Denominator(denominator) => {
                extend(first, terms, count, budget, &mut |_, terms| {
                    Ok(next_term(denominator, terms))
                })
            }
            Rule::Euler(exponents) => euler::extend(exponents.as_deref(), terms, count, budget),
            Rule::Lambert(summands) => lambert::extend(summands, terms, count, budget),
            Rule::Terms(relation) => {
                extend(
                    first,
                    terms,
                    count,
                    budget,
                    &mut |n, terms| Ok(relation.next_term(n, terms)),
                )
            }
            Rule::Series(equation) => extend(first, terms, count, budget, &mut |_, terms| {
                equation.next_term(first, terms, budget)
            }),
            Rule::Sections(sections) => multisection::extend(sections, terms, count, budget),
            Rule::Recurrence(recurrence) => recurrence.extend(terms, count, budget),
        }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

/// Gives a(n) from n and the terms before it, or `None` if that is open or a fraction.
pub(super) type NextTerm<'a> = dyn FnMut(i64, &[BigInt]) -> Result<Option<BigInt>> + 'a;

/// Appends `count` terms, one at a time, within the budget.
pub(super) fn extend(
    first: i64,
    terms: &mut Vec<BigInt>,
    count: usize,
    budget: &Budget,
    next: &mut NextTerm<'_>,
) -> Result<()> {
    let mut bytes = 0;
    for done in 0..count {
        budget.report(done as u64, Some(count as u64))?;
        let n = first + terms.len() as i64;
        let term = next(n, terms)?.ok_or_else(|| {
            Error::out_of_range(format_args!("the formula gives no single whole number for a({n})"))
        })?;
        bytes += 64 + term.bits() / 8;
        budget.check_memory(bytes as f64, "the list of predicted terms")?;
        // In a quadratic recurrence, each term may be twice as long as the last.
        budget.check_result_bits(term.bits() as f64, "the next term")?;
        terms.push(term);
    }
    Ok(())
}

pub(super) type Finder = fn(&Evidence) -> Result<Option<Formula>>;

/// What is sought if no classic shape fits, in this order, until one does.
pub(super) const FINDERS: [(&str, Finder); 8] = [
    ("an infinite product", euler::find),
    ("a sum over divisors", lambert::find),
    ("a product of products", nonlinear::find_product),
    ("a recurrence in q^n", nonlinear::find_q_recurrence),
    ("a quadratic recurrence", nonlinear::find_quadratic),
    ("a differential equation", differential::find),
    ("a denominator of factors 1 - x^k", partition_gf::find),
    ("a formula for each residue of n", multisection::find),
];

/// The last resort, which costs far more than the others.
pub(super) const FROM_FEW_TERMS: (&str, Finder) = ("a recurrence from few terms", few_terms::find);
