//! An identity as a value, and the checking of one.

use std::fmt;
use std::ops::RangeInclusive;

use crate::context::Context;
use crate::error::{ErrorKind, Result};

/// A statement about every size n from some first one. See [`all`](super::all) for the built-in
/// ones, and [`Identity::new`] for your own.
pub struct Identity<F = fn(u64, &mut Context) -> Checked> {
    pub(super) name: &'static str,
    pub(super) statement: &'static str,
    pub(super) proved: bool,
    /// The first size that the statement speaks of, and the last that is cheap enough to check.
    pub(super) sizes: (u64, u64),
    /// Checks one size. The sizes come from the largest down, so that tables are built once.
    pub(super) check: F,
}

impl<F: Fn(u64, &mut Context) -> Checked> Identity<F> {
    /// A statement of your own about the `sizes`, not proved. `check` tests one size, usually with
    /// [`equal`]. It gets the sizes from the largest down, so that a context's tables are built once.
    ///
    /// ```
    /// use playcount::games::chocolate::Chocolate;
    /// use playcount::identities::{Identity, equal};
    ///
    /// let even = Identity::new("even", "chocolate:2xn has an even count", 1..=99, |n, context| {
    ///     equal("the count modulo 2", context.count_mod(&Chocolate::new(2, n)?, 2)?, 0)
    /// });
    /// assert_eq!(even.check(9)?.to_string(), "FAILS at n = 1: the count modulo 2 gives 1 against 0");
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn new(
        name: &'static str,
        statement: &'static str,
        sizes: RangeInclusive<u64>,
        check: F,
    ) -> Self {
        Self { name, statement, proved: false, sizes: sizes.into_inner(), check }
    }

    /// Marks it as a theorem.
    #[must_use]
    pub fn proved(self) -> Self {
        Self { proved: true, ..self }
    }

    /// Its name.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// What it says, in terms of the size n.
    pub fn statement(&self) -> &'static str {
        self.statement
    }

    /// Whether it is a theorem. If not, it has only been checked on finitely many sizes.
    pub fn is_proved(&self) -> bool {
        self.proved
    }

    /// Checks every size up to `to`, or up to the identity's own limit, which keeps a check to
    /// seconds. The verdict says how far it went.
    ///
    /// If a size is past a limit of memory or work, the smaller ones are still checked, from the
    /// first up until one is past a limit too. Unless one of them fails, the verdict is then
    /// [`Verdict::NotChecked`].
    ///
    /// # Errors
    /// Those of a check of your own, except for those limits.
    pub fn check(&self, to: u64) -> Result<Verdict> {
        self.check_in(to, &mut Context::new())
    }

    /// [`Identity::check`], with a context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Identity::check`], and [`Cancelled`](ErrorKind::Cancelled).
    pub fn check_in(&self, to: u64, context: &mut Context) -> Result<Verdict> {
        let (from, to) = (self.sizes.0, to.min(self.sizes.1));
        if to < from {
            return Ok(Verdict::NotChecked { reason: format!("it starts at n = {from}") });
        }
        let mut check = |size: u64, done: u64| {
            context.budget().report(done, (to - from).checked_add(1))?;
            match (self.check)(size, context) {
                Ok(()) => Ok(None),
                Err(Failed::Refuted(detail)) => Ok(Some(Verdict::Counterexample { size, detail })),
                Err(Failed::Error(error)) => match error.kind() {
                    ErrorKind::MemoryLimit | ErrorKind::TooLarge => {
                        Ok(Some(Verdict::NotChecked { reason: format!("{error}, at n = {size}") }))
                    }
                    _ => Err(error),
                },
            }
        };
        let mut counterexample = None;
        for size in (from..=to).rev() {
            let Some(mut verdict) = check(size, to - size)? else { continue };
            if matches!(verdict, Verdict::Counterexample { .. }) {
                counterexample = Some(verdict);
                continue;
            }
            // Going on down could run into the limit at every size, so turn to the smallest.
            let mut smaller = (from..size).map(|it| check(it, to - size + it - from).transpose());
            verdict = smaller.find_map(|found| found).transpose()?.unwrap_or(verdict);
            let is_refuted = matches!(verdict, Verdict::Counterexample { .. });
            return Ok(counterexample.filter(|_| !is_refuted).unwrap_or(verdict));
        }
        Ok(counterexample.unwrap_or(Verdict::Holds { from, to }))
    }
}

impl<F> fmt::Debug for Identity<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Identity").field("name", &self.name).finish_non_exhaustive()
    }
}

/// What a check found.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Verdict {
    /// The identity holds at every size in a range.
    #[non_exhaustive]
    Holds {
        /// The first size checked.
        from: u64,
        /// The last size checked.
        to: u64,
    },
    /// The identity fails.
    #[non_exhaustive]
    Counterexample {
        /// The least size at which it was seen to fail.
        size: u64,
        /// What differs there.
        detail: String,
    },
    /// Nothing can be said.
    #[non_exhaustive]
    NotChecked {
        /// Why not.
        reason: String,
    },
}

impl Verdict {
    /// Whether this is [`Verdict::Holds`].
    pub fn holds(&self) -> bool {
        matches!(self, Self::Holds { .. })
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Holds { from, to } => write!(f, "holds for n = {from} to {to}"),
            Self::Counterexample { size, detail } => write!(f, "FAILS at n = {size}: {detail}"),
            Self::NotChecked { reason } => write!(f, "not checked: {reason}"),
        }
    }
}

/// The outcome of checking one size.
pub type Checked = Result<(), Failed>;

/// Why one size did not pass. `?` makes one from an [`Error`](crate::Error).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Failed {
    /// The statement is false there, for this reason.
    Refuted(String),
    /// The check could not be made.
    Error(crate::Error),
}

impl From<crate::Error> for Failed {
    fn from(error: crate::Error) -> Self {
        Self::Error(error)
    }
}

/// Refutes the identity, at the case `at`, unless its two sides are equal.
///
/// # Errors
/// [`Failed::Refuted`], with both sides.
pub fn equal<T: PartialEq + fmt::Debug>(at: impl fmt::Display, left: T, right: T) -> Checked {
    if left == right {
        Ok(())
    } else {
        Err(Failed::Refuted(format!("{at} gives {left:?} against {right:?}")))
    }
}
