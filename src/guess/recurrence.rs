//! A linear recurrence with polynomial coefficients: a holonomic, or P-recursive, sequence.

use std::fmt;

use num_bigint::BigInt;
use num_traits::{Signed, Zero};
use rayon::prelude::*;

use super::evidence::{Evidence, Fit, MARGIN, WINDOW};
use super::factors::{evaluate, trimmed};
use super::prime::{Prime, lift};
use super::relation::{Candidate, System, negate, polynomials};
use super::rule::Rule;
use super::text::{Monomial, earlier_term, sum};
use crate::arith::recurrence::{convolution, next_term};
use crate::error::{Error, Result};

const MAX_ORDER: usize = 32;

/// The most equations at an order. High orders are rare and dear, so they get fewer.
fn window(order: usize) -> usize {
    if order <= 12 { WINDOW } else { WINDOW / 2 }
}

/// The conjecture that p₀(n)·a(n) + p₁(n)·a(n−1) + … + pᵣ(n)·a(n−r) = 0, for polynomials p.
///
/// ```
/// use playcount::guess::guess;
///
/// let derangements = [1, 0, 1, 2, 9, 44, 265, 1854, 14833, 133496, 1334961, 14684570, 176214841];
/// let found = guess(0, &derangements)?;
/// let recurrence = found.recurrence().expect("13 terms are enough");
/// assert_eq!(recurrence.to_string(), "a(n) = (n-1)*a(n-1) + (n-1)*a(n-2) for n >= 2");
/// assert_eq!(recurrence.further_terms().next(), Some(Ok(2290792932u64.into())));
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Recurrence {
    /// Entry `[i][j]` multiplies nʲ·a(n−i) in a sum that is zero. The entries are coprime, the rows
    /// are equally long, and the highest entry of row 0 that is not zero is positive.
    pub coefficients: Vec<Vec<BigInt>>,
    /// The terms that it fits.
    pub fit: Fit,
    /// The last terms given, as many as the order, unless they were fractions.
    latest: Option<Vec<BigInt>>,
}

impl Recurrence {
    pub(super) fn new(mut coefficients: Vec<Vec<BigInt>>, terms: &[BigInt], fit: Fit) -> Self {
        if trimmed(&coefficients[0]).last().is_some_and(Signed::is_negative) {
            negate(&mut coefficients);
        }
        let latest = Some(terms[terms.len() + 1 - coefficients.len()..].to_vec());
        Self { latest, coefficients, fit }
    }

    pub(super) fn without_terms(self) -> Self {
        Self { latest: None, ..self }
    }

    pub(super) fn rule(&self) -> Rule {
        let coefficients = self.coefficients.clone();
        Rule::new(move |n, earlier, _| Ok(next_term(&values(&coefficients, n), earlier)))
    }

    /// How many terms back it reaches.
    pub fn order(&self) -> usize {
        self.coefficients.len() - 1
    }

    /// The highest degree of its polynomials.
    pub fn degree(&self) -> usize {
        self.coefficients[0].len() - 1
    }

    /// The least n from which it holds, among those at which all of its terms were given.
    pub fn holds_from(&self) -> i64 {
        self.fit.from + self.order() as i64
    }

    /// The terms that it predicts after the last one given, without end. After fractions it gives none.
    ///
    /// # Errors
    /// An item is [`OutOfRange`](crate::ErrorKind::OutOfRange), and the last, if the recurrence leaves
    /// that term open or makes it a fraction.
    pub fn further_terms(&self) -> impl Iterator<Item = Result<BigInt>> + Send + use<> {
        let coefficients = self.coefficients.clone();
        let mut latest = self.latest.clone();
        (self.fit.to + 1..).map_while(move |n| {
            let mut terms = latest.take()?;
            let Some(term) = next_term(&values(&coefficients, n), &terms) else {
                let message = format!("the recurrence gives no single whole number for a({n})");
                return Some(Err(Error::out_of_range(message)));
            };
            terms.push(term.clone());
            terms.remove(0);
            latest = Some(terms);
            Some(Ok(term))
        })
    }
}

impl fmt::Display for Recurrence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let filled = self.coefficients.iter().enumerate().filter(|(_, p)| !trimmed(p).is_empty());
        let mut parts = filled.map(|(i, p)| Monomial::factored(p, "n").times(earlier_term(i)));
        let (left, right) = (sum(parts.next(), " "), sum(parts.map(Monomial::negated), " "));
        write!(f, "{left} = {right} for n >= {}", self.holds_from())
    }
}

/// The value of each coefficient at `n`.
pub(super) fn values(coefficients: &[Vec<BigInt>], n: i64) -> Vec<BigInt> {
    coefficients.iter().map(|p| evaluate(p, n)).collect()
}

/// The recurrence of least order. The `known` denominator of a rational generating function is one
/// of degree 0, so only lower orders are left to search.
pub(super) fn find(evidence: &Evidence, known: Option<&[BigInt]>) -> Result<Option<Recurrence>> {
    let most = known.map_or(MAX_ORDER, |known| MAX_ORDER.min(known.len().saturating_sub(2)));
    let orders: Vec<usize> = (1..=most.min(evidence.len() / 3)).collect();
    let plain =
        |order| RecurrenceSearch { evidence, order, window: window(order), weight: &|_, _, _| 1 };
    for orders in orders.chunks(rayon::current_num_threads()) {
        evidence.budget.report(orders[0] as u64 - 1, Some(most as u64))?;
        let found: Vec<_> = orders.par_iter().map(|&order| plain(order).candidate()).collect();
        for (&order, candidate) in orders.iter().zip(found) {
            if let Some(candidate) = candidate?
                && let Some(coefficients) = plain(order).lift(&candidate)?
                && let Some(recurrence) = checked(evidence, coefficients)?
            {
                return Ok(Some(recurrence));
            }
        }
    }
    known.map_or(Ok(None), |known| {
        checked(evidence, known.iter().map(|c| vec![c.clone()]).collect())
    })
}

/// The recurrence with these coefficients, if it holds exactly from an early index to the last.
fn checked(evidence: &Evidence, coefficients: Vec<Vec<BigInt>>) -> Result<Option<Recurrence>> {
    let (order, terms) = (coefficients.len() - 1, evidence.terms);
    let (mut skipped, mut equations, mut open) = (0, 0usize, 0);
    for place in (order..terms.len()).rev() {
        evidence.budget.check_cancelled()?;
        let values = values(&coefficients, evidence.index(place));
        let reached = &terms[place - order..=place];
        // Where every coefficient vanishes, a common factor hides an exception.
        if !convolution(&values, reached).is_zero() || values.iter().all(Zero::is_zero) {
            skipped = place + 1 - order;
            break;
        }
        // An equation between zeros says nothing, unless the claim is that the terms are zero.
        let says_something = order == 0 || !reached.iter().all(Zero::is_zero);
        if values[0].is_zero() {
            open = open.max(place);
        } else {
            equations += usize::from(says_something);
        }
    }
    let unknowns = (order + 1) * coefficients[0].len() - 1;
    // At a term that it leaves open the sequence may start afresh, so those before count as skipped.
    let restart = open.saturating_sub(evidence.leading_zeros().max(skipped + order));
    let fit =
        evidence.fit(skipped, equations.saturating_sub(unknowns), MARGIN.max(order) + restart);
    Ok(fit.map(|fit| Recurrence::new(coefficients, terms, fit)))
}

/// A search for polynomials p with Σ pᵢ(n)·weight(n, i)·a(n−i) = 0.
pub(super) struct RecurrenceSearch<'a> {
    pub evidence: &'a Evidence<'a>,
    pub order: usize,
    /// The most equations to use.
    pub window: usize,
    pub weight: &'a (dyn Fn(Prime, i64, usize) -> u64 + Sync),
}

impl RecurrenceSearch<'_> {
    /// The least relation modulo one prime, if it could have enough to spare.
    pub fn candidate(&self) -> Result<Option<Candidate>> {
        let (evidence, order) = (self.evidence, self.order);
        let system = |places: &[usize]| self.system(Prime::FIRST, places);
        let found = Candidate::find(evidence, order, self.window, &system)?;
        Ok(found.filter(|it| it.unknowns(order + 1) + MARGIN + order <= evidence.len()))
    }

    /// The relation in whole numbers, not yet checked.
    pub fn lift(&self, candidate: &Candidate) -> Result<Option<Vec<Vec<BigInt>>>> {
        let (evidence, len, width) = (self.evidence, self.evidence.len(), self.order + 1);
        let image = |prime| self.system(prime, &candidate.places).solve(evidence.budget);
        let (prime, first_image) = (Prime::FIRST, polynomials(&image(Prime::FIRST)?, width));
        // Any one wrong term can be explained away by a leading coefficient that vanishes there.
        let is_left_open = |place: usize| {
            prime.evaluate(&first_image[0], prime.reduce_word(evidence.index(place))) == 0
        };
        if first_image[self.order].iter().all(|&c| c == 0) || (len / 2..len).any(is_left_open) {
            return Ok(None);
        }
        let relation = lift(candidate.len, evidence.budget, &image)?;
        Ok(relation.map(|relation| polynomials(&relation, width)))
    }

    fn system(&self, prime: Prime, places: &[usize]) -> System {
        let evidence = self.evidence;
        let start = places.iter().min().map_or(0, |least| least - self.order);
        let end = places.iter().max().map_or(0, |most| most + 1);
        let residues = evidence.residues(start..end, prime);
        let entry = |place: usize, back: usize| {
            let weight = (self.weight)(prime, evidence.index(place), back);
            prime.mul(residues[place - back - start], weight)
        };
        let column = |back| places.iter().map(|&place| entry(place, back)).collect();
        let points = places.iter().map(|&place| prime.reduce_word(evidence.index(place)));
        let columns = (0..=self.order).map(column).collect();
        System { prime, columns, points: Some(points.collect()) }
    }
}

pub(super) fn ruled_out(terms: usize) -> Option<String> {
    let degree = |order: usize| {
        let unknowns =
            terms.checked_sub(order)?.min(window(order)).checked_sub(MARGIN.max(order))?;
        ((unknowns + 1) / (order + 1)).checked_sub(1)
    };
    let (order, least) = (1..=MAX_ORDER).rev().find_map(|order| Some((order, degree(order)?)))?;
    let lowest = format!("a recurrence of order 1 and degree up to {}", degree(1)?);
    let highest = format!(", and so on to order {order} and degree {least}");
    Some(if order == 1 { lowest } else { lowest + &highest })
}
