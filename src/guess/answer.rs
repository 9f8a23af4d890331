//! Everything that was found for one run of terms.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;
use num_integer::Integer;

use super::algebraic::{self, Algebraic};
use super::closed_form::{self, ClosedForm};
use super::evidence::{Evidence, Fit, MARGIN};
use super::formula::{self, FINDERS, FROM_FEW_TERMS, Finder, Formula, Shape};
use super::growth::{self, Growth};
use super::period::{self, Period};
use super::polynomial::{self, Polynomial};
use super::rational::{self, Rational};
use super::recurrence::{self, Recurrence};
use super::{euler, multisection, nonlinear};
use crate::arith::recurrence::next_term;
use crate::arith::word::check_modulus;
use crate::budget::Budget;
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};

/// The largest magnitude of an index. It leaves room in a word for every multiple in a formula.
const LARGEST_INDEX: i64 = 10i64.pow(15);
/// Several shapes take time quadratic in the terms that they predict.
const MOST_PREDICTED: usize = 10_000;

/// The conjectures that fit some terms, and an estimate of their growth. It displays as a line for
/// each, simplest first, or as the shapes that were ruled out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guess {
    first: i64,
    /// With a modulus, their residues.
    terms: Arc<[BigInt]>,
    modulus: Option<u64>,
    period: Option<Period>,
    polynomial: Option<Polynomial>,
    rational: Option<Rational>,
    closed_form: Option<ClosedForm>,
    recurrence: Option<Recurrence>,
    algebraic: Option<Algebraic>,
    growth: Option<Growth>,
    further: Vec<Formula>,
    left_out: Vec<String>,
    pub(super) stopped: Option<String>,
}

impl Guess {
    pub(super) fn new(
        first: i64,
        terms: &[BigInt],
        modulus: Option<u64>,
        budget: &Budget,
    ) -> Result<Self> {
        check_modulus(modulus)?;
        budget.check_cancelled()?;
        if terms.is_empty() {
            return Err(Error::invalid("there are no terms to guess from"));
        }
        if !(-LARGEST_INDEX..=LARGEST_INDEX - terms.len() as i64 + 1).contains(&first) {
            return Err(Error::too_large("a guess takes indices up to 10^15 in magnitude"));
        }
        // A residue, a border and a copy for each term, and the columns of the searches.
        budget.check_memory(
            terms.iter().map(|term| 96.0 + term.bits() as f64 / 8.0).sum::<f64>()
                + 2048.0 * terms.len().min(2000) as f64,
            "the guess",
        )?;
        if let Some(modulus) = modulus {
            let divisor = BigInt::from(modulus);
            let residues: Vec<_> = terms.iter().map(|term| term.mod_floor(&divisor)).collect();
            let period = period::find(&Evidence::new(first, &residues, budget), Some(modulus));
            return Ok(Self {
                first,
                terms: residues.into(),
                modulus: Some(modulus),
                period,
                ..Self::default()
            });
        }
        let evidence = &Evidence::new(first, terms, budget);
        let mut guess = Self::of_classic_shapes(evidence)?;
        guess.algebraic = guess
            .within_limits("an algebraic equation", algebraic::find(evidence, guess.rational()))?;
        if terms.len() <= formula::MOST_TERMS {
            guess.seek_further(evidence)?;
        }
        if guess.period.is_none() {
            guess.growth = growth::find(evidence, guess.recurrence())?;
        }
        Ok(guess)
    }

    fn blank(evidence: &Evidence) -> Self {
        Self { first: evidence.first, terms: evidence.terms.into(), ..Self::default() }
    }

    /// A period, a polynomial and a rational generating function.
    pub(super) fn of_simple_shapes(evidence: &Evidence) -> Result<Self> {
        let mut guess = Self { period: period::find(evidence, None), ..Self::blank(evidence) };
        guess.polynomial = guess.within_limits("a polynomial", polynomial::find(evidence))?;
        guess.rational =
            guess.within_limits("a rational generating function", rational::find(evidence))?;
        Ok(guess)
    }

    /// Those, a recurrence and a closed form.
    pub(super) fn of_classic_shapes(evidence: &Evidence) -> Result<Self> {
        let mut guess = Self::of_simple_shapes(evidence)?;
        guess.recurrence =
            guess.within_limits("a recurrence", recurrence::find(evidence, guess.rational()))?;
        let form = closed_form::find(evidence, guess.polynomial(), guess.recurrence.is_some());
        guess.closed_form = guess.within_limits("a closed form", form)?;
        Ok(guess)
    }

    pub(super) fn of_plain_closed_form(evidence: &Evidence) -> Result<Self> {
        let polynomial = polynomial::find(evidence)?;
        let closed_form =
            if polynomial.is_none() { closed_form::find_plain(evidence)? } else { None };
        Ok(Self { polynomial, closed_form, ..Self::blank(evidence) })
    }

    /// Leaves out a shape that is past a limit, since the others are still worth having.
    fn within_limits<T>(&mut self, shape: &str, found: Result<Option<T>>) -> Result<Option<T>> {
        found.or_else(|error| match error.kind() {
            ErrorKind::MemoryLimit | ErrorKind::TooLarge => {
                self.left_out.push(format!("{shape}: {error}"));
                Ok(None)
            }
            _ => Err(error),
        })
    }

    fn seek(&mut self, (shape, find): (&str, Finder), evidence: &Evidence) -> Result<()> {
        let found = self.within_limits(shape, find(evidence))?;
        self.further.extend(found);
        Ok(())
    }

    /// Beside a classic formula, only what says more than it does is sought.
    fn seek_further(&mut self, evidence: &Evidence) -> Result<()> {
        if self.period.is_some() || self.polynomial.is_some() || self.closed_form.is_some() {
            return Ok(());
        }
        if self.rational.is_none() {
            self.seek(("a product of factors 1 - x^k", euler::find_finite), evidence)?;
        }
        if let Some(product) = self.further.first() {
            // A quasi-polynomial with a long period can imitate a recurrence for a while.
            let (mut terms, budget) = (evidence.terms.to_vec(), &evidence.budget.quiet());
            product.extend(self.first, &mut terms, evidence.len(), budget)?;
            if self.predict(evidence.len(), budget).as_deref() != Ok(&terms[evidence.len()..]) {
                (self.recurrence, self.algebraic) = (None, None);
            }
        } else if let Some(recurrence) = &self.recurrence {
            self.further.extend(nonlinear::rising_factorials(evidence, recurrence));
            if recurrence.order() > 1 {
                self.seek(
                    ("a closed form for each residue of n", multisection::find_closed_forms),
                    evidence,
                )?;
            }
        }
        FINDERS.into_iter().try_for_each(|finder| {
            if self.is_found() { Ok(()) } else { self.seek(finder, evidence) }
        })
    }

    /// Tries lattice reduction, if nothing else fits.
    pub(super) fn or_from_few_terms(mut self, budget: &Budget) -> Result<Self> {
        if !self.is_found() && self.modulus.is_none() && self.terms.len() <= formula::MOST_TERMS {
            let terms = Arc::clone(&self.terms);
            self.seek(FROM_FEW_TERMS, &Evidence::new(self.first, &terms, budget))?;
        }
        Ok(self)
    }

    /// Whether it has a formula, which more terms would not turn into one of a classic shape.
    pub(super) fn is_settled(&self) -> bool {
        let is_final = |it: &Formula| !matches!(it.shape, Shape::Denominator | Shape::Multisection);
        self.classic_formulas().next().is_some() || self.further.iter().any(is_final)
    }

    /// The `count` terms after the last, as its first formula predicts them: residues, with a modulus.
    ///
    /// ```
    /// let bell = playcount::guess::guess(0, &[1, 1, 2, 5, 15, 52, 203, 877, 4140, 21147, 115975, 678570])?;
    /// assert_eq!(bell.next_terms(2, &playcount::Context::new())?, [4213597, 27644437].map(Into::into));
    /// # Ok::<(), playcount::Error>(())
    /// ```
    ///
    /// # Errors
    /// [`Unsupported`](ErrorKind::Unsupported) if no formula fits, [`OutOfRange`](ErrorKind::OutOfRange)
    /// if it leaves a term open or makes it a fraction, [`TooLarge`](ErrorKind::TooLarge) past 10,000
    /// terms, and those of the budget.
    pub fn next_terms(&self, count: usize, context: &Context) -> Result<Vec<BigInt>> {
        if count > MOST_PREDICTED {
            return Err(Error::too_large(format_args!(
                "a guess predicts at most {MOST_PREDICTED} terms"
            )));
        }
        self.predict(count, context.budget())
    }

    pub(super) fn predict(&self, count: usize, budget: &Budget) -> Result<Vec<BigInt>> {
        budget.check_memory(64.0 * count as f64, "the list of predicted terms")?;
        let (first, mut terms) = (self.first, self.terms.to_vec());
        let mut extend = |next: &mut formula::NextTerm<'_>| {
            formula::extend(first, &mut terms, count, budget, next)
        };
        if let Some(period) = &self.period {
            extend(&mut |_, earlier| Ok(Some(earlier[earlier.len() - period.length()].clone())))?;
        } else if let Some(polynomial) = &self.polynomial {
            extend(&mut |n, _| Ok(Some(polynomial.value(n))))?;
        } else if let Some(rational) = &self.rational {
            extend(&mut |_, earlier| Ok(next_term(rational.denominator(), earlier)))?;
        } else if let Some(form) = &self.closed_form {
            extend(&mut |n, _| form.value(n, &budget.quiet()))?;
        } else if let Some(recurrence) = &self.recurrence {
            recurrence.extend(&mut terms, count, budget)?;
        } else if let Some(algebraic) = &self.algebraic {
            let equation = algebraic.as_differential(&Evidence::new(first, &self.terms, budget));
            extend(&mut |_, earlier| {
                equation.as_ref().map_or(Ok(None), |it| it.next_term(first, earlier, budget))
            })?;
        } else {
            let formula = self
                .further
                .first()
                .ok_or_else(|| Error::unsupported("no formula fits, so nothing is predicted"))?;
            formula.extend(first, &mut terms, count, budget)?;
        }
        Ok(terms.split_off(self.terms.len()))
    }

    /// The index of the first term that was used.
    pub fn first_index(&self) -> i64 {
        self.first
    }

    /// The index of the last.
    pub fn last_index(&self) -> i64 {
        self.first + self.terms.len() as i64 - 1
    }

    /// The modulus, if only a period of the residues was sought.
    pub fn modulus(&self) -> Option<u64> {
        self.modulus
    }

    /// An eventual period.
    pub fn period(&self) -> Option<&Period> {
        self.period.as_ref()
    }

    /// A polynomial in n.
    pub fn polynomial(&self) -> Option<&Polynomial> {
        self.polynomial.as_ref()
    }

    /// A rational generating function.
    pub fn rational(&self) -> Option<&Rational> {
        self.rational.as_ref()
    }

    /// A product of factorials, binomials and powers.
    pub fn closed_form(&self) -> Option<&ClosedForm> {
        self.closed_form.as_ref()
    }

    /// The linear recurrence with polynomial coefficients of the least order that the terms support,
    /// and then of the least degree.
    pub fn recurrence(&self) -> Option<&Recurrence> {
        self.recurrence.as_ref()
    }

    /// An algebraic equation for the generating function.
    pub fn algebraic(&self) -> Option<&Algebraic> {
        self.algebraic.as_ref()
    }

    /// The formulas of [other shapes](Shape). Most are sought only if none of those above fits.
    pub fn further_formulas(&self) -> &[Formula] {
        &self.further
    }

    /// The shapes whose search was past a limit, each with the reason.
    pub fn left_out(&self) -> &[String] {
        &self.left_out
    }

    /// An estimate of the growth, if it has stable digits and the terms have no period.
    pub fn growth(&self) -> Option<&Growth> {
        self.growth.as_ref()
    }

    /// Whether any formula fits. An estimate of growth is not one.
    pub fn is_found(&self) -> bool {
        self.formulas().next().is_some()
    }

    /// Why no more terms were computed, if that was before a formula was confirmed.
    pub fn stopped(&self) -> Option<&str> {
        self.stopped.as_deref()
    }

    /// Each formula as text for an OEIS formula line, with its fit, simplest first. One that only
    /// repeats an earlier one is left out.
    pub fn conjectures(&self) -> Vec<(String, Fit)> {
        let mut lines: Vec<(String, Fit)> = Vec::new();
        for (formula, fit) in self.formulas() {
            let text = formula.to_string();
            if lines.iter().all(|(earlier, _)| *earlier != text) {
                lines.push((text, fit));
            }
        }
        lines
    }

    fn formulas(&self) -> impl Iterator<Item = (&dyn fmt::Display, Fit)> {
        self.classic_formulas().chain(self.further.iter().map(|found| (found as _, found.fit())))
    }

    fn classic_formulas(&self) -> impl Iterator<Item = (&dyn fmt::Display, Fit)> {
        let algebraic = self.algebraic().filter(|equation| equation.degree() > 1);
        let formulas: [Option<(&dyn fmt::Display, Fit)>; 6] = [
            self.period().map(|found| (found as _, found.fit())),
            self.polynomial().map(|found| (found as _, found.fit())),
            self.rational().map(|found| (found as _, found.fit())),
            self.closed_form().map(|found| (found as _, found.fit())),
            self.recurrence().map(|found| (found as _, found.fit())),
            algebraic.map(|found| (found as _, found.fit())),
        ];
        formulas.into_iter().flatten()
    }

    /// If nothing was found: the shapes that were tried, each with the size that the terms allowed.
    /// There are none if the terms are too few to rule anything out.
    pub fn ruled_out(&self) -> Vec<String> {
        let terms = self.terms.len();
        if self.is_found() || terms <= MARGIN {
            return Vec::new();
        }
        let period = period::ruled_out(self.first, &self.terms, self.modulus);
        if self.modulus.is_some() || !self.left_out.is_empty() {
            return vec![period];
        }
        let shapes = [
            Some(period),
            Some(polynomial::ruled_out(terms)),
            rational::ruled_out(terms),
            closed_form::ruled_out(terms),
            recurrence::ruled_out(terms),
            algebraic::ruled_out(terms),
        ];
        shapes.into_iter().flatten().collect()
    }
}

impl fmt::Display for Guess {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let range = format!("n = {}..{}", self.first_index(), self.last_index());
        let conjecture = |(formula, fit)| format!("Conjecture: {formula}. (Fits {fit}.)");
        let mut lines: Vec<_> = self.conjectures().into_iter().map(conjecture).collect();
        let further = lines.split_off(lines.len().saturating_sub(self.further.len()));
        if self.terms.len() <= MARGIN {
            let (terms, fewest) = (self.terms.len(), MARGIN + 1);
            lines
                .push(format!("Too few terms: a conjecture needs at least {fewest}, not {terms}."));
        } else if !self.is_found() {
            lines.push(format!(
                "No formula fits {range} with {MARGIN} equations to spare. Ruled out:"
            ));
            lines.extend(self.ruled_out().iter().map(|shape| format!("- {shape}")));
        }
        lines.extend(self.growth().map(|growth| format!("Estimate: {growth}. (From {range}.)")));
        lines.extend(further);
        f.write_str(&lines.join("\n"))
    }
}
