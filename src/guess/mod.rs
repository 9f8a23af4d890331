//! From the first terms of a sequence to a conjectured formula.
//!
//! [`guess()`] takes the terms, and a [`Guesser`] can also compute them. Either gives a [`Guess`]: a
//! list of [`Formula`]s, each of some [`Shape`].
//!
//! ```
//! use playcount::guess::guess;
//!
//! let found = guess(0, &[1, 1, 2, 5, 14, 42, 132, 429, 1430, 4862])?;
//! let form = found.closed_form().expect("ten terms are enough");
//! assert_eq!(form.expression(), "binomial(2*n,n)/(n+1)");
//! assert_eq!(found.recurrence().map(|recurrence| recurrence.order()), Some(1));
//! # Ok::<(), playcount::Error>(())
//! ```
//!
//! A generating function is Σ a(n)·xⁿ over the terms given, with their own indices.
//!
//! # What counts as evidence
//!
//! A formula's *spare equations* are the equations that it satisfies, less its unknowns. Every
//! coefficient that its size allows is an unknown, even one that comes out as zero. A formula is
//! given only if all of these hold.
//!
//! | rule | what it keeps out |
//! | --- | --- |
//! | It is checked on every term, in exact arithmetic. | an accident modulo a prime |
//! | It has at least [`MARGIN`] spare equations, which is 6. | 1, 2, 4, 8, 16 as the powers of 2 |
//! | It has as many as the terms that it reaches back, and a period is seen three times. | ⌊nφ⌋, which imitates a recurrence of order 14 and then one of order 22 |
//! | It has one more for each first term that it leaves out. | a formula for the last few terms alone |
//! | A recurrence or a generating function predicts the last 6 terms that are not zero, without being shown them. | zeros between the terms, which any formula with gaps predicts |
//! | A recurrence's leading coefficient has no root in the later half of the range. | one wrong term, explained away |
//! | An algebraic equation settles every term, even the last. | a wrong last term, or a high power of a near miss |
//!
//! Every further shape predicts last terms that it was not shown. A
//! [recurrence from few terms](Shape::FewTermRecurrence) has no spare equations, so it has rules of
//! its own.
//!
//! | rule | what it keeps out |
//! | --- | --- |
//! | It predicts the last 3 terms, which are withheld from the search and have at least 48 bits in all. | a lucky hit on short terms |
//! | Every false recurrence that the search kept as a rival misses those terms by at least 48 bits in all, not counting a factor common to its errors. | a lucky hit on terms that are long but easy to come close to, such as 4ⁿ plus a random bit |
//! | Its coefficients have at most two thirds as many bits as the terms that they give. | coefficients that merely restate the terms |
//! | It goes on in whole numbers for 100 more terms. | an accidental solution, which soon gives a fraction |
//! | It may leave out a few first terms, but never over a third. | a formula for the last few terms alone |
//!
//! So seven terms are the fewest that give any conjecture. It remains a conjecture: no number of
//! terms is a proof. An estimate of [`Growth`] is not even that, and has rules of its own.
//!
//! # Limits
//!
//! The terms may be of any length. The numbers in a formula are sought up to 30,000 digits, and the
//! further shapes in up to 2,000 terms.
//!
//! A closed form is one product of a power cⁿ, factorials and binomials of linear arguments, linear
//! factors, one other polynomial or its reciprocal, and powers (an+b)^(en+k). A sum, such as 2ⁿ − 1,
//! shows as a recurrence instead.
//!
//! - The roots of a(n)/a(n−1) must be at most 64 in size, with denominators up to 120.
//! - It takes one power (an+b)^(en+k) with a ≤ 4, |b| ≤ 8 and |e| ≤ 3, or two with a = 1, |b| ≤ 3 and
//!   |e| ≤ 2.
//! - Twenty terms are enough for C(αn, γn), up to α = 40.
//!
//! # How it searches
//!
//! A recurrence, a generating function and the ratio of a closed form all ask the same question:
//! are there polynomials pᵢ with Σ pᵢ·vᵢ = 0, for some columns vᵢ made from the terms? It is
//! answered in three steps.
//!
//! 1. The order basis of Beckermann and Labahn finds the least such relation modulo a 48-bit prime.
//!    For r columns and E equations it takes r·E² steps, whatever the degree.
//! 2. Only a relation that could have [`MARGIN`] equations to spare is solved again, modulo more and
//!    more primes, until rational reconstruction reads its coefficients as small fractions.
//! 3. The formula is checked on every term, in exact arithmetic.
//!
//! Most further shapes transform the terms, and then make this same search. The exception is a
//! recurrence from few terms, which has more unknowns than equations. It is the shortest vector of a
//! lattice, found by LLL reduction (Kauers and Koutschan, *Guessing with little data*).

mod algebraic;
mod answer;
mod classic;
mod closed_form;
mod differential;
mod euler;
mod evidence;
mod factorial;
mod factors;
mod few_terms;
mod formula;
mod fractions;
mod function;
mod gathering;
mod growth;
mod lambert;
mod lattice;
mod multisection;
mod nonlinear;
mod partition_gf;
mod period;
mod polynomial;
mod prime;
mod rational;
mod recurrence;
mod relation;
mod rule;
mod series;
mod summand;
mod text;
mod transfer;

use std::time::Duration;

use num_bigint::BigInt;

pub use answer::Guess;
pub use evidence::{Fit, MARGIN};
pub use formula::{Formula, Shape};
pub use function::GeneratingFunction;
pub use growth::{Estimate, Growth};
pub use recurrence::Recurrence;
pub(crate) use transfer::{Edge, TransferMatrix};

use crate::context::Context;
use crate::error::Result;
use gathering::{Compute, Gathering};

/// The conjectures for `terms`, the first of which has the index `first`. They may be counts,
/// or integers of any other type.
///
/// # Errors
/// Those of [`Guesser::terms`].
pub fn guess(first: i64, terms: &[impl Clone + Into<BigInt>]) -> Result<Guess> {
    let terms: Vec<BigInt> = terms.iter().cloned().map(Into::into).collect();
    Guesser::new().terms(first, &terms, &Context::new())
}

/// Guesses under a [`Context`]'s budget, from terms that are given or that it computes.
///
/// Unless it has a last index, it guesses from 24 terms, and then from half as many again each time,
/// until two guesses in a row give the same formulas. It also stops when the time is up, at a limit,
/// or at 10⁵ terms or 32 MiB of them. It then guesses from what it has, and [`Guess::stopped`] says
/// why. So how many terms it uses may depend on the machine.
///
/// ```
/// use playcount::{Context, games::nim::Nim, guess::Guesser};
///
/// let plays = |n, context: &mut Context| context.count(&Nim::new([n, n])?);
/// let rooks = Guesser::new().computed(0, &mut Context::new(), plays)?;
/// let recurrence = rooks.recurrence().expect("it is found in milliseconds");
/// assert_eq!(recurrence.to_string(), "n*a(n) = 2*(5*n-3)*a(n-1) - 9*(n-2)*a(n-2) for n >= 2");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Guesser {
    pub(crate) modulus: Option<u64>,
    last: Option<u64>,
    time: Duration,
}

impl Guesser {
    /// One that seeks every shape, and computes terms for up to ten seconds.
    pub fn new() -> Self {
        Self { modulus: None, last: None, time: Duration::from_secs(10) }
    }

    /// With a modulus, it seeks only a period of the residues.
    #[must_use]
    pub fn with_modulus(self, modulus: impl Into<Option<u64>>) -> Self {
        Self { modulus: modulus.into(), ..self }
    }

    /// With a last index, it computes the terms up to there, however long that takes.
    #[must_use]
    pub fn with_last(self, last: impl Into<Option<u64>>) -> Self {
        Self { last: last.into(), ..self }
    }

    /// Sets how long it may compute terms without a last index. One more guess may follow.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// The conjectures for all of `terms`, the first of which has the index `first`.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for no terms or a modulus of 0,
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for an index past ±10¹⁵, and those of the budget.
    pub fn terms(self, first: i64, terms: &[BigInt], context: &Context) -> Result<Guess> {
        Guess::new(first, terms, self.modulus, context.budget())?
            .or_from_few_terms(context.budget())
    }

    /// The conjectures for `term(n, context)`, from n = `first` on. For a game of your own, that is
    /// `|n, context| context.count(&position(n))`. Only work that obeys the context's budget is
    /// interrupted when the time is up.
    ///
    /// # Errors
    /// Those of [`Guesser::terms`] and of `term`. Without a last index, a term that cannot be had is an
    /// error only if it is the first; otherwise see [`Guess::stopped`].
    pub fn computed<T: Into<BigInt>>(
        self,
        first: u64,
        context: &mut Context,
        mut term: impl FnMut(u64, &mut Context) -> Result<T>,
    ) -> Result<Guess> {
        self.gather(first, context, &mut |indices, context, receive| {
            for n in indices {
                context.budget().check_cancelled()?;
                if receive(term(n, context)?.into()).is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    pub(crate) fn gather(self, first: u64, context: &mut Context, terms: Compute) -> Result<Guess> {
        let gathering = Gathering::new(first, self.modulus, terms);
        match self.last {
            Some(last) => gathering.up_to(last, context),
            None => gathering.within(self.time, context),
        }
    }
}

impl Default for Guesser {
    fn default() -> Self {
        Self::new()
    }
}
