//! What a table is of: a sequence of the catalogue, or a template.

use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;
use std::time::Duration;

use num_bigint::BigUint;

use super::template::{Quantity, Template};
use super::term::{self, Term};
use super::{Sequence, find};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::time_limit::{self, is_past_limit};
use crate::{games, typed};

/// Terms that can be computed: a [`Sequence`] of the catalogue, or a [`Template`] with one index.
/// It parses from an OEIS number, a name in the catalogue, or a template.
///
/// ```
/// use playcount::sequences::{Quantity, Source};
///
/// let values = "grundy:n+2".parse::<Source>()?.of(Quantity::NimValue)?;
/// assert_eq!(values.terms(1..=6)?, [1u32, 0, 2, 1, 0, 2].map(Into::into));
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Source(Kind);

#[derive(Clone, Debug)]
enum Kind {
    Catalogue(&'static Sequence),
    Template(Template),
}

impl Source {
    /// [`Template::of`].
    ///
    /// # Errors
    /// [`Unsupported`](crate::ErrorKind::Unsupported) for a sequence of the catalogue.
    pub fn of(self, quantity: Quantity) -> Result<Self> {
        match self.0 {
            Kind::Template(template) => Ok(Self(Kind::Template(template.of(quantity)))),
            Kind::Catalogue(_) => Err(Error::unsupported(format_args!(
                "{} is a sequence with terms of its own; `{quantity}` needs a position with n, like \
                 `grundy:n`",
                self.name()
            ))),
        }
    }

    /// The OEIS number, or else the name in the catalogue, or the template.
    pub fn name(&self) -> &str {
        match &self.0 {
            Kind::Catalogue(sequence) => sequence.oeis().unwrap_or(sequence.name()),
            Kind::Template(template) => template.text(),
        }
    }

    /// Its name, and what its terms are, in one line.
    pub fn description(&self) -> String {
        match &self.0 {
            Kind::Catalogue(sequence) => format!("{}: {}", self.name(), sequence.description()),
            Kind::Template(template) => template.description(),
        }
    }

    /// The index of its first term.
    pub fn offset(&self) -> u64 {
        match &self.0 {
            Kind::Catalogue(sequence) => sequence.offset(),
            Kind::Template(template) => template.offset(),
        }
    }

    /// [`Sequence::search_limit`]. A template has none.
    pub fn search_limit(&self) -> Option<&'static str> {
        match &self.0 {
            Kind::Catalogue(sequence) => sequence.search_limit(),
            Kind::Template(_) => None,
        }
    }

    /// The terms at `indices`, as from [`Sequence::terms`].
    ///
    /// # Errors
    /// Those of [`Source::for_each_term`].
    pub fn terms(&self, indices: RangeInclusive<u64>) -> Result<Vec<BigUint>> {
        term::collect(|context, receive| self.for_each_term(indices, None, context, receive))
    }

    /// As [`Sequence::for_each_term`]: hands each term to `receive`, in order, until that breaks or
    /// the known terms run out.
    ///
    /// # Errors
    /// Those of [`Sequence::for_each_term`] or of [`Template::position`], and
    /// [`Unsupported`](crate::ErrorKind::Unsupported) for a quantity that the game lacks.
    pub fn for_each_term(
        &self,
        indices: RangeInclusive<u64>,
        modulus: Option<u64>,
        context: &mut Context,
        mut receive: impl FnMut(u64, Term) -> ControlFlow<()>,
    ) -> Result<()> {
        match &self.0 {
            Kind::Catalogue(sequence) => sequence.for_each_term(indices, modulus, context, receive),
            Kind::Template(template) => {
                template.for_each_term(indices, modulus, context, &mut receive)
            }
        }
    }

    /// [`Source::for_each_term`] in growing stretches, for when `receive` will probably break long
    /// before the end, which may be past every limit.
    ///
    /// # Errors
    /// Those of [`Source::for_each_term`], but only at the first term that cannot be had.
    pub fn for_each_term_as_needed(
        &self,
        indices: RangeInclusive<u64>,
        modulus: Option<u64>,
        context: &mut Context,
        mut receive: impl FnMut(u64, Term) -> ControlFlow<()>,
    ) -> Result<()> {
        self.in_stretches(indices, modulus, context, &mut receive)
    }

    fn in_stretches(
        &self,
        indices: RangeInclusive<u64>,
        modulus: Option<u64>,
        context: &mut Context,
        receive: &mut dyn FnMut(u64, Term) -> ControlFlow<()>,
    ) -> Result<()> {
        if self.search_limit().is_some() {
            return self.for_each_term(indices, modulus, context, receive);
        }
        let (mut next, last) = indices.into_inner();
        let (mut widest, mut finished) = (u64::MAX, next > last);
        while !finished {
            let end = last.min(next.saturating_add(stretch(next).min(widest)));
            let result = self.for_each_term(next..=end, modulus, context, |index, term| {
                let flow = receive(index, term);
                (next, finished) = (index.saturating_add(1), flow.is_break() || index == last);
                flow
            });
            match result {
                // A stretch is refused whole, though its first terms may be within reach.
                Err(error) if is_past_limit(&error) && next < end => widest = (end - next) / 2,
                result => result?,
            }
        }
        Ok(())
    }

    /// The first terms of `indices`: as many as `time` and the limits allow, and so perhaps none.
    ///
    /// # Errors
    /// Those of [`Source::for_each_term`], but a limit only if it refuses the very first term.
    pub fn terms_within(
        &self,
        indices: RangeInclusive<u64>,
        time: Duration,
        context: &mut Context,
    ) -> Result<Vec<BigUint>> {
        let (mut terms, mut room) = (Vec::new(), context.budget().memory() / 2);
        let result = time_limit::within(time, context, |context| {
            self.for_each_term_as_needed(indices, None, context, |_, term| {
                let term = BigUint::from(term);
                room = room.saturating_sub(2 * size_of::<BigUint>() as u64 + term.bits() / 8);
                terms.push(term);
                if room == 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            })
        });
        match result {
            Err(error) if terms.is_empty() || !is_past_limit(&error) => Err(error),
            _ => Ok(terms),
        }
    }
}

/// How many terms after `first` to ask for with it. A stretch may redo the work before it, and the
/// dearest terms cost 15% more each.
pub(super) fn stretch(first: u64) -> u64 {
    if first < 200 { 10 } else { first / 2 }
}

impl From<&'static Sequence> for Source {
    fn from(sequence: &'static Sequence) -> Self {
        Self(Kind::Catalogue(sequence))
    }
}

impl TryFrom<Template> for Source {
    type Error = Error;

    /// Refuses a grid.
    fn try_from(template: Template) -> Result<Self> {
        if template.is_grid() {
            return Err(Error::invalid("a sequence takes one index: put a number in place of m"));
        }
        Ok(Self(Kind::Template(template)))
    }
}

impl FromStr for Source {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.contains(':') {
            return text.parse::<Template>()?.try_into();
        }
        let name = typed::tidy(text);
        find(&name).map(Self::from).map_err(|error| {
            games::all().find(|game| game.name() == name).map_or(error, |game| {
                Error::invalid(format_args!(
                    "`{name}` is a game; write a position like `{}`, with n in place of a number",
                    game.example()
                ))
            })
        })
    }
}
