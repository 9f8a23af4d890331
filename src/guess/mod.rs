//! From the first terms of a sequence to a conjectured formula.
//!
//! Each shape is sought modulo a prime, lifted to whole numbers, and then checked exactly on every
//! term. It is kept only with [`MARGIN`] equations or more to spare. `docs/guess.md` has the rules.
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

mod algebraic;
mod answer;
mod closed_form;
mod differential;
mod euler;
mod evidence;
mod factorial;
mod factors;
mod few_terms;
mod formula;
mod growth;
mod lambert;
mod lattice;
mod more;
mod multisection;
mod nonlinear;
mod partition_gf;
mod period;
mod polynomial;
mod prime;
mod rational;
mod recurrence;
mod relation;
mod series;
mod text;

use std::time::Duration;

use num_bigint::BigInt;

pub use algebraic::Algebraic;
pub use answer::Guess;
pub use closed_form::ClosedForm;
pub use evidence::{Fit, MARGIN};
pub use formula::{Formula, Shape};
pub use growth::{Estimate, Growth};
pub use period::Period;
pub use polynomial::Polynomial;
pub use rational::Rational;
pub use recurrence::Recurrence;

use crate::context::Context;
use crate::error::Result;
use more::{Compute, Gathering};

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
