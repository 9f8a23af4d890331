//! An algebraic differential equation for A(x) = Σ a(n)·xⁿ/D(n), where D is a factorial or 1. With n!,
//! that is the exponential generating function.

use num_bigint::BigInt;
use num_traits::{One, Pow, Signed, Zero};

use super::evidence::{Evidence, MARGIN};
use super::factorial::Factorial;
use super::factors::{exact_quotient, trimmed};
use super::formula::{Formula, Shape};
use super::prime::{Prime, lift};
use super::relation::{System, negate, polynomials};
use super::rule::{Cost, Rule};
use super::series::{exact_product, one, product};
use super::text::{Monomial, sum};
use crate::budget::Budget;
use crate::error::Result;

/// The most coefficients that a search uses.
const WINDOW: usize = 120;
/// An equation with more unknowns needs as many spare equations.
const SMALL: usize = 24;
/// About what a product of very long numbers takes, for each word of the result.
const STEPS_PER_WORD: f64 = 40.0;

/// A product of derivatives of A, as their orders.
type Derivatives = Vec<usize>;

/// The products that an equation may have, from the fewest on.
const ANSATZES: [&[&[usize]]; 6] = [
    // Riccati's.
    &[&[1], &[0, 0], &[0], &[]],
    // Those whose logarithmic derivative solves a linear equation, or one of Riccati's.
    &[&[0, 2], &[1, 1], &[0, 1], &[0, 0]],
    &[&[1, 1], &[0, 1], &[1], &[0, 0], &[0], &[]],
    &[&[0, 0, 1], &[0, 1], &[1], &[0, 0, 0], &[0, 0], &[0], &[]],
    &[&[0, 2], &[2], &[1, 1], &[0, 1], &[1], &[0, 0], &[0], &[]],
    &[&[2, 2], &[1, 2], &[0, 2], &[2], &[1, 1], &[0, 1], &[1], &[0, 0, 0], &[0, 0], &[0], &[]],
];

/// Σ polynomial(x)·product = 0.
#[derive(Clone)]
pub(super) struct Differential {
    parts: Vec<(Derivatives, Vec<BigInt>)>,
    divisor: Factorial,
    /// The index of the term at x⁰.
    origin: i64,
    /// A change to the coefficient of xᵏ first shows in the equation at the power k + lag.
    pub lag: i64,
}

/// A and its first two derivatives modulo a prime, each to `len` coefficients.
fn derivatives(
    evidence: &Evidence,
    divisor: Factorial,
    origin: i64,
    len: usize,
    prime: Prime,
) -> [Vec<u64>; 3] {
    let zeros = (evidence.first - origin).max(0) as usize;
    let skipped = (origin - evidence.first).max(0) as usize;
    let places = skipped..evidence.len().min(skipped + len + 2);
    let mut series = vec![0; zeros];
    let mut below = prime.reduce(&divisor.value(evidence.first));
    for (n, residue) in (evidence.first + 1..).zip(evidence.residues(places, prime)) {
        series.push(prime.mul(residue, prime.invert(below)));
        below = prime.mul(below, divisor.ratio_modulo(n, prime));
    }
    series.resize(len + 2, 0);
    [0, 1, 2].map(|order| {
        (0..len).map(|k| prime.mul(series[k + order], falling(k + order, order))).collect()
    })
}

fn falling(top: usize, factors: usize) -> u64 {
    (0..factors).map(|less| top.saturating_sub(less) as u64).product()
}

fn column(prime: Prime, derivatives: &[Vec<u64>; 3], orders: &[usize]) -> Vec<u64> {
    let times = |all: Vec<u64>, &order: &usize| product(prime, &all, &derivatives[order]);
    orders.iter().fold(one(derivatives[0].len()), times)
}

impl Differential {
    /// `None` if it does not settle each term of the later half from those before.
    pub fn new(
        mut parts: Vec<(Derivatives, Vec<BigInt>)>,
        divisor: Factorial,
        origin: i64,
        evidence: &Evidence,
    ) -> Option<Self> {
        parts.retain(|(_, polynomial)| !trimmed(polynomial).is_empty());
        let (prime, known) = (Prime::FIRST, (evidence.index(evidence.len()) - origin) as usize);
        let derivatives =
            derivatives(evidence, divisor, origin, known.min(800).saturating_sub(2), prime);
        // The partial derivative of the equation by each derivative of A.
        let mut partials = [0; 3].map(|_| vec![0; derivatives[0].len()]);
        for (orders, polynomial) in &parts {
            let polynomial: Vec<u64> = polynomial.iter().map(|c| prime.reduce(c)).collect();
            for (place, &order) in orders.iter().enumerate() {
                let others =
                    column(prime, &derivatives, &[&orders[..place], &orders[place + 1..]].concat());
                prime.add_multiple(&mut partials[order], &product(prime, &polynomial, &others), 1);
            }
        }
        let lowest = |order: usize| {
            Some(partials[order].iter().position(|&c| c != 0)? as i64 - order as i64)
        };
        let lag = (0..3).filter_map(lowest).min().filter(|&lag| 2 * lag < known as i64)?;
        let indicial = |k: usize| {
            let at = |order: usize| partials[order].get(usize::try_from(lag + order as i64).ok()?);
            let part = |order| prime.mul(*at(order).unwrap_or(&0), falling(k, order));
            (0..3).fold(0, |sum, order| prime.add(sum, part(order)))
        };
        (known / 2..known).all(|k| indicial(k) != 0).then_some(Self { parts, divisor, origin, lag })
    }

    /// A multiple of the equation's coefficients, up to the one that settles the last of `terms`.
    fn residual(&self, first: i64, terms: &[BigInt], budget: &Budget) -> Result<Vec<BigInt>> {
        let (end, mut scale) = (first + terms.len() as i64, BigInt::one());
        let len = (end - self.origin + self.lag) as usize;
        let mut series = vec![BigInt::ZERO; len.max((end - self.origin) as usize) + 2];
        for (n, term) in (first.max(self.origin)..end).rev().zip(terms.iter().rev()) {
            series[(n - self.origin) as usize] = term * &scale;
            scale *= if n > first { self.divisor.ratio(n) } else { self.divisor.value(n) };
        }
        let derivative = |order: usize| -> Vec<BigInt> {
            (0..len).map(|k| &series[k + order] * falling(k + order, order)).collect()
        };
        let mut total = vec![BigInt::ZERO; len];
        for (orders, polynomial) in &self.parts {
            let lacking: BigInt = Pow::pow(&scale, self.degree() - orders.len());
            let mut part: Vec<_> = polynomial.iter().map(|c| c * &lacking).collect();
            part.resize(len, BigInt::ZERO);
            for &order in orders {
                part = exact_product(&part, &derivative(order), budget)?;
            }
            total.iter_mut().zip(part).for_each(|(sum, more)| *sum += more);
        }
        Ok(total)
    }

    /// The most factors in any of its products.
    fn degree(&self) -> usize {
        self.parts.iter().map(|(orders, _)| orders.len()).max().unwrap_or(0)
    }

    /// The rule for the next terms, if the equation holds exactly on all that are given.
    pub fn checked(self, evidence: &Evidence) -> Result<Option<Rule>> {
        let first = evidence.first;
        if !self.residual(first, evidence.terms, evidence.budget)?.iter().all(Zero::is_zero) {
            return Ok(None);
        }
        let products = 2 * self.parts.iter().map(|(orders, _)| orders.len()).sum::<usize>();
        let (degree, divisor) = (self.degree() as f64, self.divisor);
        // Each product packs a whole series into one number, with room for the longest coefficient.
        let cost = move |terms: f64, bits: f64| {
            let bits = 2.0 * terms * degree * bits.max(divisor.bits(terms as i64));
            Cost { steps: STEPS_PER_WORD * products as f64 * bits / 64.0, bits }
        };
        // The coefficient that settles the next term is linear in that term, so two trials give it.
        let rule = Rule::new(move |_, earlier, budget| {
            let with = |term: u8| {
                let residual = self.residual(first, &[earlier, &[term.into()]].concat(), budget);
                residual.map(|mut all| all.pop().unwrap_or_default())
            };
            let at_zero = with(0)?;
            Ok(exact_quotient(&at_zero, &(&at_zero - with(1)?)))
        });
        Ok(Some(rule.with_cost(cost)))
    }

    /// The sum that is zero, with `argument` after each A or derivative of it.
    fn written(&self, argument: &str) -> String {
        let name = |order| format!("A{}{argument}", "'".repeat(order));
        let part = |(orders, p): &(Derivatives, Vec<BigInt>)| {
            Monomial::factored(p, "x").times_each(orders, &name)
        };
        sum(self.parts.iter().map(part), " ")
    }
}

pub(super) fn find(evidence: &Evidence) -> Result<Option<Formula>> {
    if !(0..=MARGIN as i64).contains(&evidence.first) {
        return Ok(None);
    }
    for ansatz in ANSATZES {
        for divisor in Factorial::OF_SERIES.into_iter().filter(|it| it.starts_by(evidence.first)) {
            if let Some(formula) = search(ansatz, divisor, evidence)? {
                return Ok(Some(formula));
            }
        }
    }
    Ok(None)
}

fn search(ansatz: &[&[usize]], divisor: Factorial, evidence: &Evidence) -> Result<Option<Formula>> {
    let (budget, known) = (evidence.budget, evidence.index(evidence.len()) as usize);
    let order = ansatz.iter().copied().flatten().copied().max().unwrap_or(0);
    let system = |prime, len| {
        let derivatives = derivatives(evidence, divisor, 0, len, prime);
        let columns = ansatz.iter().map(|it| column(prime, &derivatives, it)).collect();
        System { prime, columns, points: None }
    };
    let equations = known.saturating_sub(order).min(WINDOW);
    let Some(held_out) = evidence.held_out(0) else { return Ok(None) };
    let size = system(Prime::FIRST, equations).least_size(equations, held_out, budget)?;
    let Some(size) = size else { return Ok(None) };
    let unknowns = size.used.max(size.len.next_multiple_of(ansatz.len()) - 1);
    let spare = (known - order).saturating_sub(unknowns + evidence.leading_zeros());
    // The series of a Mahler equation, such as f(x) = g(x)·f(x^5), imitates a large one for a while.
    let held_out = held_out.max(if unknowns > SMALL { unknowns } else { 0 });
    let image = |prime| system(prime, size.used).solve(budget);
    let numbers = if spare >= held_out { lift(size.len, budget, &image)? } else { None };
    let Some(numbers) = numbers else { return Ok(None) };
    let mut coefficients = polynomials(&numbers, ansatz.len());
    if coefficients.iter().flatten().find(|c| !c.is_zero()).is_some_and(Signed::is_negative) {
        negate(&mut coefficients);
    }
    let parts = ansatz.iter().map(|it| it.to_vec()).zip(coefficients);
    let equation = Differential::new(parts.collect(), divisor, 0, evidence);
    let Some(equation) = equation else { return Ok(None) };
    let spare = spare.saturating_sub(equation.lag.max(0) as usize);
    let Some(fit) = evidence.fit(0, spare, held_out) else { return Ok(None) };
    let function = match divisor.to_string().as_str() {
        "0!" => "G.f. A(x)".into(),
        "n!" => "E.g.f. A(x)".into(),
        below => format!("A(x) = Sum_{{n>={}}} a(n)*x^n/{below}", evidence.first),
    };
    let text = format!("{function} satisfies {} = 0", equation.written("(x)"));
    let (shape, expression) = (Shape::DifferentialEquation, equation.written(""));
    Ok(equation.checked(evidence)?.map(|rule| Formula { shape, fit, text, expression, rule }))
}
