//! A conjectured formula, of any shape.

use std::fmt;

use num_bigint::BigInt;

use super::evidence::Fit;
use super::function::GeneratingFunction;
use super::recurrence::Recurrence;
use super::rule::Rule;

/// The kind of a [`Formula`], with the numbers that are in it. It displays as its name in JSON.
///
/// The first six are the *classic* shapes, of which every one that fits is given. The coefficients
/// of a polynomial are listed from its constant up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Shape {
    /// The terms, or their residues, repeat from the first that the formula fits.
    Period {
        /// The number of terms that repeat.
        length: usize,
    },
    /// A polynomial in n, over a whole number.
    Polynomial {
        /// The polynomial. It has no coefficients if it is zero.
        numerator: Vec<BigInt>,
        /// The number, which is positive.
        denominator: BigInt,
    },
    /// A rational generating function: Σ a(n)·xⁿ is x^shift times a quotient of polynomials.
    Rational {
        /// The index of the first term that is not zero, or 0 if all are.
        shift: i64,
        /// It has no coefficients if every term is zero.
        numerator: Vec<BigInt>,
        /// Its constant is positive.
        denominator: Vec<BigInt>,
    },
    /// A product of factorials, binomials and powers.
    ClosedForm,
    /// A linear recurrence with polynomial coefficients.
    Recurrence(Recurrence),
    /// An algebraic equation for the generating function A.
    Algebraic {
        /// Its degree in A, which is 1 for a rational function.
        degree: usize,
        /// Each (i, j, c) for which c·Aⁱ·xʲ is in the sum that is zero.
        monomials: Vec<(usize, i64, BigInt)>,
    },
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

impl Shape {
    /// Whether it is one of the first six. The others are the *further* shapes, most of which are
    /// sought only if no classic one fits.
    pub fn is_classic(&self) -> bool {
        self.name().1
    }

    /// Its name, and whether it is classic.
    fn name(&self) -> (&'static str, bool) {
        match self {
            Self::Period { .. } => ("period", true),
            Self::Polynomial { .. } => ("polynomial", true),
            Self::Rational { .. } => ("rational", true),
            Self::ClosedForm => ("closed_form", true),
            Self::Recurrence(_) => ("recurrence", true),
            Self::Algebraic { .. } => ("algebraic", true),
            Self::Denominator => ("denominator", false),
            Self::EulerProduct => ("euler_product", false),
            Self::Product => ("product", false),
            Self::QRecurrence => ("q_recurrence", false),
            Self::QuadraticRecurrence => ("quadratic_recurrence", false),
            Self::DifferentialEquation => ("differential_equation", false),
            Self::DivisorSum => ("divisor_sum", false),
            Self::Multisection => ("multisection", false),
            Self::FewTermRecurrence => ("few_term_recurrence", false),
        }
    }
}

impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name().0)
    }
}

/// A conjecture. It displays as text for an OEIS formula line.
#[derive(Clone, Debug, PartialEq)]
pub struct Formula {
    /// Its kind, with the numbers that are in it.
    pub shape: Shape,
    /// The terms that it fits.
    pub fit: Fit,
    pub(super) text: String,
    pub(super) expression: String,
    pub(super) rule: Rule,
}

impl Formula {
    /// The formula that a(n) is `expression`.
    pub(super) fn of_term(shape: Shape, fit: Fit, expression: String, rule: Rule) -> Self {
        let text = format!("a(n) = {expression} for n >= {}", fit.from);
        Self { shape, fit, text, expression, rule }
    }

    /// The formula that the generating function is `expression`.
    pub(super) fn of_series(shape: Shape, fit: Fit, expression: String, rule: Rule) -> Self {
        Self { shape, fit, text: format!("G.f.: {expression}"), expression, rule }
    }

    pub(super) fn of_recurrence(recurrence: Recurrence) -> Self {
        let (fit, text, rule) = (recurrence.fit, recurrence.to_string(), recurrence.rule());
        Self { shape: Shape::Recurrence(recurrence), fit, text, expression: String::new(), rule }
    }

    /// What PARI/GP reads: a(n) in `n`, a generating function in `x`, or for an equation the sum in
    /// `x` and `A` that is zero. It is empty for a formula that has none, such as a recurrence.
    pub fn expression(&self) -> &str {
        &self.expression
    }

    /// Its generating function, which gives far terms, if its shape is [rational](Shape::Rational).
    pub fn function(&self) -> Option<GeneratingFunction> {
        let Shape::Rational { shift, numerator, denominator } = self.shape.clone() else {
            return None;
        };
        Some(GeneratingFunction { numerator, denominator, shift })
    }

    pub(super) fn recurrence(&self) -> Option<&Recurrence> {
        if let Shape::Recurrence(recurrence) = &self.shape { Some(recurrence) } else { None }
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
