//! From the first terms of a sequence to a conjectured formula.
//!
//! [`guess()`] takes the terms, and a [`Guesser`] can also compute them. Either gives a [`Guess`]: a
//! list of [`Formula`]s, each of some [`Shape`]. `docs/guess.md` has the rules of evidence.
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

use std::time::Duration;

use num_bigint::BigInt;

pub use answer::Guess;
pub use evidence::{Fit, MARGIN};
pub use formula::{Formula, Shape};
pub use growth::{Estimate, Growth};
pub use recurrence::Recurrence;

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
/// Unless it has a last index, it computes terms until a conjecture has held for half as many again as
/// it was found from, or the time is up. So how many it uses may depend on the machine.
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
        self.gathered(first, context, &mut |indices, context, receive| {
            for n in indices {
                context.budget().check_cancelled()?;
                if receive(term(n, context)?.into()).is_break() {
                    break;
                }
            }
            Ok(())
        })
    }

    pub(crate) fn gathered(
        self,
        first: u64,
        context: &mut Context,
        compute: &mut Compute<'_>,
    ) -> Result<Guess> {
        let gathering = Gathering::new(first, self.modulus);
        match self.last {
            Some(last) => gathering.up_to(last, context, compute),
            None => gathering.within(self.time, context, compute),
        }
    }
}

impl Default for Guesser {
    fn default() -> Self {
        Self::new()
    }
}
