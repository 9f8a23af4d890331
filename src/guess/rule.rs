//! Running a formula on past the terms that it was found from, within the budget.

use std::fmt;
use std::sync::Arc;

use num_bigint::BigInt;

use crate::arith::recurrence::next_term;
use crate::budget::Budget;
use crate::error::{Error, Result};

/// Early terms say little of how long later ones will be. So the rest of a run is estimated only
/// once the terms have this many bits, and this many steps (a hundredth of a second) have been spent.
const TELLING_BITS: f64 = 256.0;
const TELLING_STEPS: f64 = 1e7;
/// The estimate is an average over this many of the terms to come.
const SAMPLES: u8 = 8;

/// Gives a(n) from n and all the terms before it, or `None` if that is open or a fraction.
type NextTerm = dyn FnMut(i64, &[BigInt], &Budget) -> Result<Option<BigInt>>;

/// An estimate of what one term takes.
pub(super) struct Cost {
    /// Operations on one word.
    pub steps: f64,
    /// The length of the longest number on the way to it.
    pub bits: f64,
}

impl Cost {
    /// That of `count` products of numbers of this length, by Karatsuba's method.
    pub fn of_products(count: f64, bits: f64) -> Self {
        Self { steps: count * (1.0 + bits / 64.0).powf(1.6), bits }
    }
}

/// How a formula gives its next terms.
#[derive(Clone)]
pub(super) struct Rule {
    /// Makes the function for one run, which may keep tables from one term to the next.
    start: Arc<dyn Fn() -> Box<NextTerm> + Send + Sync>,
    /// From the number of terms before a term, and its bits.
    cost: Arc<dyn Fn(f64, f64) -> Cost + Send + Sync>,
}

impl Rule {
    /// A rule whose terms each take a few products. Every run starts from a fresh copy of `next`.
    pub fn new<F>(next: F) -> Self
    where
        F: FnMut(i64, &[BigInt], &Budget) -> Result<Option<BigInt>> + Clone + Send + Sync + 'static,
    {
        let cost = Arc::new(|_, bits| Cost::of_products(20.0, bits));
        Self { start: Arc::new(move || Box::new(next.clone())), cost }
    }

    /// The rule of a rational generating function with this denominator.
    pub fn of_denominator(denominator: Vec<BigInt>) -> Self {
        Self::new(move |_, earlier, _| Ok(next_term(&denominator, earlier)))
    }

    pub fn with_cost(self, cost: impl Fn(f64, f64) -> Cost + Send + Sync + 'static) -> Self {
        Self { cost: Arc::new(cost), ..self }
    }

    /// Appends a(n) to `terms`, or gives `None` if that is open or a fraction. It is for a formula
    /// within another, which has a classic shape and so keeps no tables.
    pub fn push(&self, n: i64, terms: &mut Vec<BigInt>, budget: &Budget) -> Result<Option<BigInt>> {
        let term = (self.start)()(n, terms, budget)?;
        terms.extend(term.clone());
        Ok(term)
    }

    /// The `count` terms after those `given`, the first of which has the index `first`.
    pub fn run(
        &self,
        first: i64,
        given: &[BigInt],
        count: usize,
        budget: &Budget,
    ) -> Result<Vec<BigInt>> {
        let (mut next, mut terms, quiet) = ((self.start)(), given.to_vec(), budget.quiet());
        let (mut longest, mut bytes, mut steps) = (Vec::new(), 64.0 * count as f64, 0.0);
        given.iter().for_each(|term| record_length(&mut longest, term));
        for done in 0..count {
            budget.report(done as u64, Some(count as u64))?;
            let bits = longest.last().copied().unwrap_or(0.0);
            steps += (self.cost)(longest.len() as f64, bits).steps;
            let left = if bits > TELLING_BITS && steps > TELLING_STEPS { count - done } else { 0 };
            self.check_rest(&longest, left as f64, bytes, budget)?;
            let n = first + terms.len() as i64;
            let term = next(n, &terms, &quiet)?.ok_or_else(|| {
                Error::out_of_range(format!("the formula gives no single whole number for a({n})"))
            })?;
            bytes += term.bits() as f64 / 8.0;
            record_length(&mut longest, &term);
            terms.push(term);
        }
        Ok(terms.split_off(given.len()))
    }

    /// Refuses `left` more terms if they would pass a limit, with the `bytes` of those so far.
    ///
    /// The length of a term is taken to grow as a power of its place, with the exponent that it had
    /// over the later half of the terms. Where it grows faster than that, as when each term is the
    /// square of the last, this falls short; but it is asked again before every term.
    fn check_rest(&self, longest: &[f64], left: f64, bytes: f64, budget: &Budget) -> Result<()> {
        let Some(bits) = longest.last() else { return Ok(()) };
        let (len, half) = (longest.len() as f64, longest[longest.len() / 2]);
        let bits_at = |place: f64| bits * (place / len).powf((bits / half).log2());
        let (mut bytes, mut steps, share) = (bytes, 0.0, left / f64::from(SAMPLES));
        for place in (0..SAMPLES).map(|sample| len + share * (f64::from(sample) + 0.5)) {
            bytes += share * bits_at(place) / 8.0;
            steps += share * (self.cost)(place, bits_at(place)).steps;
        }
        budget.check_steps(steps, "predicting the terms")?;
        budget.check_memory(bytes, "the list of predicted terms")?;
        let last = (self.cost)(len + left, bits_at(len + left));
        budget.check_result_bits(last.bits, "the work on the last predicted term")
    }
}

/// `longest` has the most bits of any term so far, at each place from the first term that is not 0.
fn record_length(longest: &mut Vec<f64>, term: &BigInt) {
    let most = longest.last().map_or(0.0, |&most| most).max(term.bits() as f64);
    longest.extend((most > 0.0).then_some(most));
}

/// A rule follows from the text of its formula, so it adds nothing to a comparison.
impl PartialEq for Rule {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Rule")
    }
}
