//! A closed form: a product of factorials, binomials and powers.
//!
//! The ratio a(n)/a(n−1) of such a product is a rational function, once any powers such as (n+1)ⁿ are
//! divided out. So each likely *divisor* is tried in turn. Steep binomials are among them, since
//! their ratios have more unknowns than a few terms can settle. The limits on the divisors and on
//! the roots of the ratio are on [the module's page](super#limits).

mod draft;
mod product;

use num_bigint::BigInt;
use num_integer::Integer;
use num_rational::BigRational;
use num_traits::Zero;

use super::evidence::{Evidence, Fit, MARGIN};
use super::factors::{Factored, Linear, evaluate, exact_quotient};
use super::formula::{Formula, Shape};
use super::prime::{LONGEST_BITS, Prime};
use super::recurrence::RecurrenceSearch;
use super::rule::Rule;
use crate::error::Result;
use draft::{Draft, Ratio};
use product::Quotient;

/// The most equations for the ratio of the terms themselves, and of the terms over a divisor.
const PLAIN_WINDOW: usize = 300;
const DIVIDED_WINDOW: usize = 32;
/// The largest α of a divisor C(αn, γn).
const STEEPEST_BINOMIAL: i64 = 40;

fn written(quotient: Quotient, fit: Fit) -> Formula {
    let expression = quotient.to_string();
    let rule = Rule::new(move |n, _, budget| {
        Ok(quotient.value(n, budget)?.and_then(|value| exact_quotient(&value.0, &value.1)))
    });
    Formula::of_term(Shape::ClosedForm, fit, expression, rule)
}

/// Π line^(exponent·n) · Π (slope·n)!^exponent
#[derive(Default)]
struct Divisor {
    towers: Vec<(Linear, i64)>,
    factorials: Vec<(i64, i64)>,
}

impl Divisor {
    /// Every divisor but 1, the plainest first.
    fn all() -> impl Iterator<Item = Self> {
        let signed = |most: i64| (1..=most).flat_map(|size| [size, -size]);
        let towers = move |slope: i64, offset, exponent| {
            let offsets = std::iter::once(0).chain(signed(offset));
            let lines =
                offsets.filter(move |b| b.gcd(&slope) == 1).map(move |b| Linear::new(slope, b));
            lines.flat_map(move |line| signed(exponent).map(move |exponent| (line, exponent)))
        };
        let singles = (1..=4).flat_map(move |slope| towers(slope, 8, 3)).map(|tower| vec![tower]);
        let pairs = towers(1, 3, 2).flat_map(move |one| {
            towers(1, 3, 2).filter(move |other| one.0 < other.0).map(move |other| vec![one, other])
        });
        let binomials = (3..=STEEPEST_BINOMIAL).flat_map(|top| {
            (1..=top / 2).map(move |part| vec![(top, 1), (part, -1), (top - part, -1)])
        });
        let powers = singles.chain(pairs).map(|towers| Self { towers, ..Self::default() });
        powers.chain(binomials.map(|factorials| Self { factorials, ..Self::default() }))
    }

    /// The numbers that were chosen to make it, each of which uses up an equation.
    fn choices(&self) -> usize {
        2 * self.towers.len() + self.factorials.len().saturating_sub(1)
    }

    /// The numerator of its value at n over that at n − 1, or with `side` −1 the denominator.
    fn step(&self, prime: Prime, n: i64, side: i64) -> u64 {
        let mut product = 1;
        for &(line, exponent) in &self.towers {
            for (n, sign) in [(n, side), (n - 1, -side)] {
                let power = u64::try_from(exponent * n * sign).unwrap_or(0);
                product = prime.mul(product, prime.pow(prime.reduce_word(line.at(n)), power));
            }
        }
        for &(slope, _) in self.factorials.iter().filter(|(_, exponent)| *exponent == side) {
            let times = |product, down| prime.mul(product, prime.reduce_word(slope * n - down));
            product = (0..slope).fold(product, times);
        }
        product
    }
}

pub(super) fn find(
    evidence: &Evidence,
    polynomial: Option<&Formula>,
    has_recurrence: bool,
) -> Result<Option<Formula>> {
    if let Some(Formula { shape: Shape::Polynomial { numerator, .. }, fit, .. }) = polynomial {
        return of_polynomial(evidence, numerator, *fit);
    }
    // No recurrence goes with a power such as nⁿ, and enough terms settle any binomial's own ratio.
    let is_short = evidence.len() < 4 * STEEPEST_BINOMIAL as usize;
    let is_likely =
        |divisor: &Divisor| if divisor.towers.is_empty() { is_short } else { !has_recurrence };
    let divided = Divisor::all().filter(is_likely).map(|divisor| (divisor, DIVIDED_WINDOW));
    search(evidence, &mut std::iter::once((Divisor::default(), PLAIN_WINDOW)).chain(divided))
}

/// One whose ratio is a rational function of low degree.
pub(super) fn find_plain(evidence: &Evidence) -> Result<Option<Formula>> {
    search(evidence, &mut std::iter::once((Divisor::default(), DIVIDED_WINDOW)))
}

/// Tries each divisor, with the number of equations that is given beside it.
fn search(
    evidence: &Evidence,
    divisors: &mut dyn Iterator<Item = (Divisor, usize)>,
) -> Result<Option<Formula>> {
    for (divisor, window) in divisors {
        let weight = |prime, n, back| divisor.step(prime, n, if back == 0 { -1 } else { 1 });
        let search = RecurrenceSearch { evidence, order: 1, window, weight: &weight };
        if let Some(candidate) = search.candidate()?
            && let Some(sides) = search.lift(&candidate)?
        {
            // Another divisor would give this same ratio again, though perhaps with fewer unknowns.
            let Some(draft) = drafted(&divisor, &sides[1], &sides[0]) else { return Ok(None) };
            let unknowns = 2 * sides[0].len() + divisor.choices();
            let form = finished(evidence, draft, unknowns)?;
            if form.is_some() || unknowns + 2 * MARGIN <= evidence.len() {
                return Ok(form);
            }
        }
    }
    Ok(None)
}

/// The polynomial in factors.
fn of_polynomial(evidence: &Evidence, numerator: &[BigInt], fit: Fit) -> Result<Option<Formula>> {
    if numerator.is_empty() {
        let zero = Rule::of_denominator(vec![1.into()]);
        return Ok(Some(Formula::of_term(Shape::ClosedForm, fit, "0".into(), zero)));
    }
    let Factored { linears, rest, .. } = Factored::new(numerator);
    let mut draft = Draft::of_linears(linears);
    draft.polynomials.extend((rest.len() > 1).then_some((rest, 1)));
    finished(evidence, draft, numerator.len())
}

/// A product whose ratio is the divisor's, times −above/below.
fn drafted(divisor: &Divisor, above: &[BigInt], below: &[BigInt]) -> Option<Draft> {
    let (above, below) = (Factored::new(above), Factored::new(below));
    let number = BigRational::new(-above.content, below.content);
    let mut ratio = Ratio { number, linears: above.linears };
    for (&factor, exponent) in &below.linears.0 {
        ratio.linears.multiply(factor, -exponent);
    }
    for &(slope, exponent) in &divisor.factorials {
        ratio.multiply_by_step(slope, exponent);
    }
    let mut draft = Draft::with_ratio(ratio)?;
    draft.towers.clone_from(&divisor.towers);
    // What has no small roots must be the ratio of one polynomial, or of its reciprocal.
    let follows = |later: &[BigInt], earlier: &[BigInt]| {
        let points = 0..=later.len().max(earlier.len()) as i64;
        points.into_iter().all(|n| evaluate(later, n - 1) == evaluate(earlier, n))
    };
    if follows(&above.rest, &below.rest) {
        draft.polynomials.extend((above.rest.len() > 1).then_some((above.rest, 1)));
    } else if follows(&below.rest, &above.rest) {
        draft.polynomials.push((below.rest, -1));
    } else {
        return None;
    }
    Some(draft)
}

/// Finds the draft's constant, tidies it, and checks the result on every term.
fn finished(evidence: &Evidence, mut draft: Draft, unknowns: usize) -> Result<Option<Formula>> {
    let len = evidence.len();
    // Powers and factorials of an index far longer than the terms would need an absurd constant.
    let farthest = evidence.first.abs().max(evidence.index(len - 1).abs()) as u64;
    if !draft.is_polynomial() && farthest > 10_000 + len as u64 + evidence.terms[len - 1].bits() {
        return Ok(None);
    }
    let Some(constant) = constant(evidence, &draft.written())? else { return Ok(None) };
    draft.constant = constant;
    // The plain draft may have a pole at a term that a tidier one gives, so aim one term earlier too.
    let Some(misses) = draft.written().misses(evidence)? else { return Ok(None) };
    let mut best: Option<(usize, Quotient)> = None;
    for start in [misses, 0] {
        let mut tidied = draft.clone();
        tidied.tidy(evidence.index(start));
        let quotient = tidied.written();
        if let Some(misses) = quotient.misses(evidence)?
            && best.as_ref().is_none_or(|(fewest, _)| misses < *fewest)
        {
            best = Some((misses, quotient));
        }
        if best.as_ref().is_some_and(|(fewest, _)| *fewest == 0) {
            break;
        }
    }
    Ok(best.and_then(|(skipped, quotient)| {
        let fit = evidence.fit(skipped, (len - skipped).saturating_sub(unknowns), 0)?;
        Some(written(quotient, fit))
    }))
}

/// What `quotient` must be multiplied by to give a term in the later half.
fn constant(evidence: &Evidence, quotient: &Quotient) -> Result<Option<BigRational>> {
    let later_half = evidence.len() / 2..evidence.len();
    for place in later_half.filter(|&place| !evidence.terms[place].is_zero()) {
        let value = quotient.value(evidence.index(place), evidence.budget)?;
        if let Some(value) = value.filter(|value| !value.0.is_zero()) {
            // Euclid's algorithm ends in a few steps here, however long the numbers are.
            let (above, below) = (&evidence.terms[place] * value.1, value.0);
            let (mut common, mut rest) = (above.clone(), below.clone());
            while !rest.is_zero() {
                evidence.budget.check_cancelled()?;
                common %= &rest;
                std::mem::swap(&mut common, &mut rest);
            }
            let (above, below) = (above / &common, below / common);
            let is_short = above.bits().max(below.bits()) <= LONGEST_BITS;
            return Ok(is_short.then(|| BigRational::new(above, below)));
        }
    }
    Ok(None)
}

pub(super) fn ruled_out(terms: usize) -> Option<String> {
    let degree = (terms.min(PLAIN_WINDOW).checked_sub(MARGIN + 2)?) / 2;
    Some(format!(
        "a product of factorials and powers whose ratio a(n)/a(n-1) has degree up to {degree}"
    ))
}
