//! Everything that was found for one run of terms.

use std::fmt;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;

use super::classic::{self, within_limits};
use super::evidence::{Evidence, MARGIN};
use super::formula::{Formula, Shape};
use super::growth::{self, Growth};
use super::recurrence::{self, Recurrence};
use super::{
    algebraic, closed_form, differential, euler, few_terms, lambert, multisection, nonlinear,
    partition_gf, period, polynomial, rational,
};
use crate::arith::word::check_modulus;
use crate::budget::Budget;
use crate::context::Context;
use crate::error::{Error, Result};

/// The largest magnitude of an index. It leaves room in a word for every multiple in a formula.
const LARGEST_INDEX: i64 = 10i64.pow(15);
/// Several shapes take time quadratic in the terms that they predict.
pub(super) const MOST_PREDICTED: usize = 10_000;
/// The most terms in which the further shapes are sought.
const MOST_FOR_FURTHER: usize = 2000;

pub(super) type Finder = fn(&Evidence) -> Result<Option<Formula>>;

/// What is sought if no classic shape fits, in this order, until one does.
const FURTHER: [(&str, Finder); 8] = [
    ("an infinite product", euler::find),
    ("a sum over divisors", lambert::find),
    ("a product of products", nonlinear::find_product),
    ("a recurrence in q^n", nonlinear::find_q_recurrence),
    ("a quadratic recurrence", nonlinear::find_quadratic),
    ("a differential equation", differential::find),
    ("a denominator of factors 1 - x^k", partition_gf::find),
    ("a formula for each residue of n", multisection::find),
];

/// The conjectures that fit some terms, and an estimate of their growth. It displays as a line for
/// each, simplest first, or as the shapes that were ruled out.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Guess {
    /// Every formula that fits, in the order of [`Shape`]'s classic shapes, and then any further ones.
    pub formulas: Vec<Formula>,
    /// An estimate of the growth, if it has stable digits and the terms have no period.
    pub growth: Option<Growth>,
    /// The modulus, if only a period of the residues was sought.
    pub modulus: Option<u64>,
    /// The shapes whose search was past a limit, each with the reason.
    pub left_out: Vec<String>,
    /// Why no more terms were computed, if that was before a formula was confirmed.
    pub stopped: Option<String>,
    first: i64,
    /// With a modulus, their residues. If they are fractions, the numerators over a common denominator.
    pub(super) terms: Vec<BigInt>,
    /// The terms, if some of them are fractions.
    pub(super) fractions: Vec<BigRational>,
}

impl Guess {
    /// A guess with no terms or formulas yet, unless the terms are past a limit.
    pub(super) fn blank(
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
        let bytes: f64 = terms.iter().map(|term| 96.0 + term.bits() as f64 / 8.0).sum();
        budget.check_memory(bytes + 2048.0 * terms.len().min(2000) as f64, "the guess")?;
        Ok(Self { first, modulus, ..Self::default() })
    }

    pub(super) fn new(
        first: i64,
        terms: &[BigInt],
        modulus: Option<u64>,
        budget: &Budget,
    ) -> Result<Self> {
        let mut guess = Self::blank(first, terms, modulus, budget)?;
        if let Some(divisor) = modulus.map(BigInt::from) {
            guess.terms = terms.iter().map(|term| term.mod_floor(&divisor)).collect();
            let period = period::find(&Evidence::new(first, &guess.terms, budget), modulus);
            return Ok(Self { formulas: period.into_iter().collect(), ..guess });
        }
        let evidence = &Evidence::new(first, terms, budget);
        guess.terms = terms.to_vec();
        guess.formulas = classic::find(evidence, &mut guess.left_out)?;
        guess.add("an algebraic equation", algebraic::find(evidence, guess.rational()))?;
        if terms.len() <= MOST_FOR_FURTHER {
            guess.seek_further(evidence)?;
        }
        if guess.period().is_none() {
            guess.growth = growth::find(evidence, guess.recurrence())?;
        }
        Ok(guess)
    }

    fn add(&mut self, shape: &str, found: Result<Option<Formula>>) -> Result<()> {
        self.formulas.extend(within_limits(shape, found, &mut self.left_out)?);
        Ok(())
    }

    /// Beside a classic formula, only what says more than it does is sought.
    fn seek_further(&mut self, evidence: &Evidence) -> Result<()> {
        if self.period().or(self.polynomial()).or(self.closed_form()).is_some() {
            return Ok(());
        }
        if self.rational().is_none() {
            self.add("a product of factors 1 - x^k", euler::find_finite(evidence))?;
        }
        if let [simplest, .., product] = &self.formulas[..]
            && product.shape == Shape::Denominator
        {
            // A quasi-polynomial with a long period can imitate a recurrence for a while.
            let budget = &evidence.budget.quiet();
            let run = |it: &Formula| it.rule.run(self.first, &self.terms, evidence.len(), budget);
            if run(simplest) != Ok(run(product)?) {
                self.formulas.retain(|formula| !formula.shape.is_classic());
            }
        } else if let Some(recurrence) = self.recurrence() {
            if recurrence.order() > 1 {
                let forms = multisection::find_closed_forms(evidence);
                self.add("a closed form for each residue of n", forms)?;
            } else {
                self.formulas.extend(nonlinear::rising_factorials(evidence, recurrence));
            }
        }
        FURTHER.into_iter().try_for_each(|(shape, find)| {
            if self.is_found() { Ok(()) } else { self.add(shape, find(evidence)) }
        })
    }

    /// Tries lattice reduction, if nothing else fits. It costs far more than the other searches.
    pub(super) fn or_from_few_terms(mut self, budget: &Budget) -> Result<Self> {
        if !self.is_found() && self.modulus.is_none() && self.terms.len() <= MOST_FOR_FURTHER {
            let found = few_terms::find(&Evidence::new(self.first, &self.terms, budget));
            self.add("a recurrence from few terms", found)?;
        }
        Ok(self)
    }

    /// Whether it has a formula, which more terms would not turn into one of a classic shape.
    pub(super) fn is_settled(&self) -> bool {
        self.find(|shape| !matches!(shape, Shape::Denominator | Shape::Multisection)).is_some()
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
    /// [`Unsupported`](crate::ErrorKind::Unsupported) if no formula fits,
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange) if it leaves a term open or makes it a fraction,
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 10,000 terms or the limit on work, and those of
    /// the budget. The work and the memory are estimated from the first few terms that it predicts.
    pub fn next_terms(&self, count: usize, context: &Context) -> Result<Vec<BigInt>> {
        if count > MOST_PREDICTED {
            return Err(Error::too_large(format!(
                "a guess predicts at most {MOST_PREDICTED} terms"
            )));
        }
        let Some(formula) = self.formulas.first() else {
            return Err(Error::unsupported("no formula fits, so nothing is predicted"));
        };
        if !self.fractions.is_empty() {
            return Err(Error::unsupported("the terms are fractions: ask for `next_fractions`"));
        }
        formula.rule.run(self.first, &self.terms, count, context.budget())
    }

    /// The index of the first term that was used.
    pub fn first_index(&self) -> i64 {
        self.first
    }

    /// The index of the last.
    pub fn last_index(&self) -> i64 {
        self.first + self.terms.len() as i64 - 1
    }

    fn find(&self, is_wanted: fn(&Shape) -> bool) -> Option<&Formula> {
        self.formulas.iter().find(|formula| is_wanted(&formula.shape))
    }

    /// An eventual period.
    pub fn period(&self) -> Option<&Formula> {
        self.find(|shape| matches!(shape, Shape::Period { .. }))
    }

    /// A polynomial in n.
    pub fn polynomial(&self) -> Option<&Formula> {
        self.find(|shape| matches!(shape, Shape::Polynomial { .. }))
    }

    /// A rational generating function.
    pub fn rational(&self) -> Option<&Formula> {
        self.find(|shape| matches!(shape, Shape::Rational { .. }))
    }

    /// A product of factorials, binomials and powers.
    ///
    /// ```
    /// use playcount::{BigInt, guess::guess};
    ///
    /// let terms: Vec<BigInt> = (2..22u32).map(|n| BigInt::from(n).pow(n - 2)).collect();
    /// assert_eq!(guess(2, &terms)?.closed_form().map(|form| form.expression()), Some("n^(n-2)"));
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn closed_form(&self) -> Option<&Formula> {
        self.find(|shape| matches!(shape, Shape::ClosedForm))
    }

    /// The linear recurrence with polynomial coefficients of the least order that the terms support,
    /// and then of the least degree. More terms may lower the order, at the price of a higher degree.
    pub fn recurrence(&self) -> Option<&Recurrence> {
        self.formulas.iter().find_map(Formula::recurrence)
    }

    /// An algebraic equation for the generating function.
    pub fn algebraic(&self) -> Option<&Formula> {
        self.find(|shape| matches!(shape, Shape::Algebraic { .. }))
    }

    /// Whether any formula fits. An estimate of growth is not one.
    pub fn is_found(&self) -> bool {
        !self.formulas.is_empty()
    }

    /// The formulas that are printed: all but those that only repeat an earlier one.
    pub(super) fn conjectures(&self) -> impl Iterator<Item = &Formula> {
        let is_new = |&(place, formula): &(usize, &Formula)| {
            !matches!(formula.shape, Shape::Algebraic { degree: 1, .. })
                && self.formulas[..place].iter().all(|earlier| earlier.text != formula.text)
        };
        self.formulas.iter().enumerate().filter(is_new).map(|(_, formula)| formula)
    }

    /// If nothing was found: the shapes that were tried, each with the size that the terms allowed.
    /// There are none if the terms are too few to rule anything out.
    ///
    /// The sizes are for a typical formula: zeros, early exceptions and coincidences call for more terms.
    pub fn ruled_out(&self) -> Vec<String> {
        let terms = self.terms.len();
        if self.is_found() || terms <= MARGIN {
            return Vec::new();
        }
        if !self.fractions.is_empty() {
            let shapes = [rational::ruled_out(terms), recurrence::ruled_out(terms)];
            return shapes.into_iter().flatten().filter(|_| self.left_out.is_empty()).collect();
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
        let conjectures = |classic: bool| {
            let own = self.conjectures().filter(move |it| it.shape.is_classic() == classic);
            own.map(|formula| format!("Conjecture: {formula}. (Fits {}.)", formula.fit))
        };
        let mut lines: Vec<_> = conjectures(true).collect();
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
        lines.extend(self.growth.iter().map(|it| format!("Estimate: {it}. (From {range}.)")));
        lines.extend(conjectures(false));
        f.write_str(&lines.join("\n"))
    }
}
