//! Relations between products of neighbouring terms, with coefficients that are polynomials in n or in
//! qⁿ, and that give each term from those before it.
//!
//! That a ratio of ratios is rational, as in Krattenthaler's Rate (*Advanced determinant calculus*,
//! appendix A), is such a relation: p(n)·a(n)·a(n−2) = q(n)·a(n−1)².

use num_bigint::BigInt;
use num_rational::BigRational;
use num_traits::{One, Pow, Signed, Zero};

use super::evidence::{Evidence, Fit};
use super::factorial::Factorial;
use super::factors::{Factored, exact_quotient, trimmed};
use super::formula::{Formula, Shape};
use super::prime::{Prime, lift};
use super::recurrence::Recurrence;
use super::relation::{Candidate, System, negate, polynomials};
use super::rule::Rule;
use super::text::{Monomial, earlier_term, operand, sum};
use crate::error::Result;

/// The most equations of a search.
const WINDOW: usize = 120;
const BASES: [i64; 10] = [2, 3, 4, 5, 6, 7, 8, 10, -2, -3];

/// How far back each factor of a product of terms lies, in order. Only the first may be 0.
type Backs = Vec<usize>;

/// What is sought: a polynomial for each product.
#[derive(Clone)]
struct Ansatz {
    products: Vec<Backs>,
    /// The q, if the polynomials are in qⁿ.
    base: Option<i64>,
    /// What the terms are divided by. Unless it is 1, all products have equally many factors.
    divisor: Factorial,
}

#[derive(Clone)]
struct TermRelation {
    ansatz: Ansatz,
    coefficients: Vec<Vec<BigInt>>,
}

impl Ansatz {
    fn new(products: Vec<Backs>) -> Self {
        Self { products, base: None, divisor: Factorial::ONE }
    }

    /// That the ratio, taken `depth` times, is rational.
    fn of_ratios(depth: usize, divisor: Factorial) -> Self {
        let sides: [&[usize]; 2] = match depth {
            1 => [&[0], &[1]],
            2 => [&[0, 2], &[1, 1]],
            _ => [&[0, 2, 2, 2], &[1, 1, 1, 3]],
        };
        Self { divisor, ..Self::new(sides.map(Vec::from).into()) }
    }

    fn order(&self) -> usize {
        self.products.iter().flatten().copied().max().unwrap_or(0)
    }

    fn system(&self, evidence: &Evidence, prime: Prime, places: &[usize]) -> System {
        let (order, start) = (self.order(), evidence.len().saturating_sub(WINDOW + self.order()));
        let residues = evidence.residues(start..evidence.len(), prime);
        let indices = evidence.index(start)..evidence.index(evidence.len());
        let ratios: Vec<_> = indices.map(|n| self.divisor.ratio_modulo(n, prime)).collect();
        let (mut columns, mut points) = (vec![Vec::new(); self.products.len()], Vec::new());
        for &place in places {
            let (mut scale, mut terms) = (1, Vec::new());
            for at in (place - start - order..=place - start).rev() {
                terms.push(prime.mul(residues[at], scale));
                scale = prime.mul(scale, ratios[at]);
            }
            for (column, backs) in columns.iter_mut().zip(&self.products) {
                column.push(backs.iter().fold(1, |product, &back| prime.mul(product, terms[back])));
            }
            let n = evidence.index(place);
            let power = |q| prime.pow(prime.reduce_word(q), n as u64);
            points.push(self.base.map_or(prime.reduce_word(n), power));
        }
        System { prime, columns, points: Some(points) }
    }

    /// The least relation that predicts the last terms unseen, and holds exactly from an early one on.
    fn search(self, evidence: &Evidence) -> Result<Option<(TermRelation, Fit)>> {
        let (len, order, width) = (evidence.len(), self.order(), self.products.len());
        let system = |places: &[usize]| self.system(evidence, Prime::FIRST, places);
        let Some(found) = Candidate::find(evidence, order, WINDOW, &system)? else {
            return Ok(None);
        };
        let image = |prime| self.system(evidence, prime, &found.places).solve(evidence.budget);
        // Terms with few values satisfy many relations that never give the next one.
        let first_image = polynomials(&image(Prime::FIRST)?, width);
        let gives_next = |(backs, p): (&Backs, &Vec<u64>)| {
            backs.first() == Some(&0) && p.iter().any(|&c| c != 0)
        };
        if !self.products.iter().zip(&first_image).any(gives_next) {
            return Ok(None);
        }
        let Some(numbers) = lift(found.len, evidence.budget, &image)? else { return Ok(None) };
        let relation = TermRelation { coefficients: polynomials(&numbers, width), ansatz: self };
        let unknowns = found.unknowns(width);
        let skipped = evidence.skipped(order, &|place| {
            let term = relation.next_term(evidence.index(place), &evidence.terms[..place]);
            term.as_ref() == Some(&evidence.terms[place])
        })?;
        let fit = evidence.fit(skipped, (len - order - skipped).saturating_sub(unknowns), order);
        Ok(fit.map(|fit| (relation, fit)))
    }
}

impl TermRelation {
    /// a(n), given the terms before it, of which there are enough.
    fn next_term(&self, n: i64, earlier: &[BigInt]) -> Option<BigInt> {
        let Ansatz { products, base, divisor } = &self.ansatz;
        let (mut scale, mut terms) = (BigInt::one(), vec![BigInt::one()]);
        for back in 1..=self.ansatz.order() {
            scale *= divisor.ratio(n + 1 - back as i64);
            terms.push(&earlier[earlier.len() - back] * &scale);
        }
        let point = base.map_or(n.into(), |q| Pow::pow(BigInt::from(q), n as u64));
        let (mut slope, mut rest) = (BigInt::ZERO, BigInt::ZERO);
        for (backs, polynomial) in products.iter().zip(&self.coefficients) {
            let value = polynomial.iter().rfold(BigInt::ZERO, |sum, c| sum * &point + c);
            let side = if backs.first() == Some(&0) { &mut slope } else { &mut rest };
            *side += backs.iter().fold(value, |product, &back| product * &terms[back]);
        }
        exact_quotient(&-rest, &slope)
    }

    fn into_rule(self) -> Rule {
        Rule::new(move |n, earlier, _| Ok(self.next_term(n, earlier)))
    }

    /// As an equation with a(n) on the left, which does not start with a minus sign.
    fn into_recurrence(mut self, shape: Shape, fit: Fit) -> Formula {
        let products = &self.ansatz.products;
        let is_left = |backs: &Backs| backs.first() == Some(&0);
        let mut left = products.iter().zip(&self.coefficients).filter(|(backs, _)| is_left(backs));
        let top = left.find_map(|(_, p)| trimmed(p).last());
        if top.is_some_and(Signed::is_negative) {
            negate(&mut self.coefficients);
        }
        let part = |(backs, p): (&Backs, &Vec<BigInt>)| {
            let coefficient =
                self.ansatz.base.map_or_else(|| Monomial::factored(p, "n"), |q| in_powers(p, q));
            coefficient.times_each(backs, &earlier_term)
        };
        let filled =
            products.iter().zip(&self.coefficients).filter(|(_, p)| !trimmed(p).is_empty());
        let (left, right): (Vec<_>, Vec<_>) = filled.partition(|(backs, _)| is_left(backs));
        let left = sum(left.into_iter().map(part), " ");
        let right = sum(right.into_iter().map(part).map(Monomial::negated), " ");
        let from = fit.from + self.ansatz.order() as i64;
        let text = format!("{left} = {right} for n >= {from}");
        Formula { shape, text, expression: String::new(), fit, rule: self.into_rule() }
    }

    /// As products within products, if it is of [ratios](Ansatz::of_ratios) of terms that are not 0.
    fn into_product(self, evidence: &Evidence, fit: Fit) -> Option<Formula> {
        let (depth, divisor, from) = (self.ansatz.order(), self.ansatz.divisor, fit.from);
        let terms = &evidence.terms[(from - evidence.first) as usize..];
        if terms.iter().any(Zero::is_zero) {
            return None;
        }
        let divided = |(n, term): (i64, &BigInt)| BigRational::new(term.clone(), divisor.value(n));
        let mut ratios: Vec<_> = (from..).zip(&terms[..depth]).map(divided).collect();
        let [below, above] = [0, 1].map(|side| Monomial::factored(&self.coefficients[side], "k"));
        let (mut text, mut limit) = (String::new(), "n");
        for (start, variable) in (from + 1..).zip(&["i", "j", "k"][3 - depth..]) {
            if !ratios[0].is_one() {
                text += &format!("{}*", operand(ratios[0].to_string()));
            }
            if limit == "n" && divisor != Factorial::ONE {
                text += &format!("{divisor}*");
            }
            text += &format!("prod({variable}={start}, {limit}, ");
            (ratios, limit) =
                (ratios.windows(2).map(|pair| &pair[1] / &pair[0]).collect(), variable);
        }
        let expression = text + &above.negated().over(&below) + &")".repeat(depth);
        Some(Formula::of_term(Shape::Product, fit, expression, self.into_rule()))
    }
}

/// A polynomial in qⁿ.
fn in_powers(polynomial: &[BigInt], q: i64) -> Monomial {
    let power = |j: usize| format!("{}^n", operand(Pow::pow(BigInt::from(q), j).to_string()));
    let part = |(j, c): (usize, _)| Monomial::number(c).times_power(&power(j), (j > 0).into());
    let filled = polynomial.iter().enumerate().rev().filter(|(_, c)| !c.is_zero());
    let mut parts: Vec<_> = filled.map(part).collect();
    if parts.len() == 1 {
        return parts.remove(0);
    }
    let negative = parts[0].negative;
    parts.iter_mut().for_each(|part| part.negative ^= negative);
    Monomial { negative, factors: vec![operand(sum(parts, ""))] }
}

/// Whether the terms have about n² bits, as those of the shapes that are dear to try must.
fn grows_fast(evidence: &Evidence) -> bool {
    let len = evidence.len() as u64;
    evidence.terms[evidence.len() - 1].bits() > len * len / 16
}

pub(super) fn find_product(evidence: &Evidence) -> Result<Option<Formula>> {
    let hooks = Factorial::of_diagrams()
        .filter(|it| grows_fast(evidence) && it.starts_by(evidence.first + 1));
    for divisor in std::iter::once(Factorial::ONE).chain(hooks) {
        // The divisor may shrink at its first step, as (n − 1)²! does.
        let skipped = usize::from(!divisor.starts_by(evidence.first) && evidence.len() > 1);
        let evidence = &evidence.part(skipped..evidence.len());
        for depth in [2, 3] {
            if let Some((relation, fit)) = Ansatz::of_ratios(depth, divisor).search(evidence)?
                && let Some(formula) = relation.into_product(evidence, fit)
            {
                return Ok(Some(formula));
            }
        }
    }
    Ok(None)
}

/// A recurrence of order 1 as a product of rising factorials, if its factors are all linear.
pub(super) fn rising_factorials(evidence: &Evidence, recurrence: &Recurrence) -> Option<Formula> {
    let coefficients = recurrence.coefficients.clone();
    let splits = |p: &Vec<BigInt>| !trimmed(p).is_empty() && Factored::new(p).rest.len() == 1;
    if recurrence.order() != 1 || !coefficients.iter().all(splits) {
        return None;
    }
    let relation = TermRelation { ansatz: Ansatz::of_ratios(1, Factorial::ONE), coefficients };
    relation.into_product(evidence, recurrence.fit)
}

pub(super) fn find_q_recurrence(evidence: &Evidence) -> Result<Option<Formula>> {
    if !grows_fast(evidence) || !(0..=100).contains(&evidence.first) {
        return Ok(None);
    }
    let orders = (1..=4).flat_map(|order| [false, true].map(|has_constant| (order, has_constant)));
    let all = orders.flat_map(|(order, has_constant)| {
        let products: Vec<_> =
            (0..=order).map(|back| vec![back]).chain(has_constant.then(Vec::new)).collect();
        BASES.map(|q| Ansatz { base: Some(q), ..Ansatz::new(products.clone()) })
    });
    first_recurrence(all.collect(), Shape::QRecurrence, evidence)
}

pub(super) fn find_quadratic(evidence: &Evidence) -> Result<Option<Formula>> {
    let somos = (4..=9).map(|order| (0..=order / 2).map(|back| vec![back, order - back]).collect());
    let general = (1..=3).map(|order| {
        let pairs = (0..=order).flat_map(|a| (a.max(1)..=order).map(move |b| vec![a, b]));
        pairs.chain((0..=order).map(|back| vec![back])).chain([vec![]]).collect()
    });
    let all = somos.chain(general).map(Ansatz::new).collect();
    first_recurrence(all, Shape::QuadraticRecurrence, evidence)
}

fn first_recurrence(all: Vec<Ansatz>, shape: Shape, terms: &Evidence) -> Result<Option<Formula>> {
    let found = all.into_iter().find_map(|ansatz| ansatz.search(terms).transpose()).transpose()?;
    Ok(found.map(|(relation, fit)| relation.into_recurrence(shape, fit)))
}
