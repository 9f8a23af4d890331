//! Families of positions, written with `m` and `n`.

mod one_heap;
mod pattern;
mod quantity;

use std::fmt;
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;

pub use quantity::Quantity;

use self::pattern::Pattern;
use super::table::Table;
use super::term::Term;
use crate::analysis::{check_modulus, check_table_size};
use crate::context::Context;
use crate::error::{Error, Result, quoted};
use crate::games::{AnyPosition, notation};
use crate::typed;

/// How far to look for the first index that gives a position.
const LATEST_OFFSET: u64 = 1000;

/// A position of a built-in game with arithmetic in `n`, or in `m` and `n`, in place of numbers; and
/// the [`Quantity`] that its tables hold.
///
/// Arithmetic has `+`, `-`, `^`, brackets, and products written as `2n` or `n(n+1)`. Inside brackets
/// `*` multiplies too, and `/` divides, rounding down. Outside them both keep the meaning that the
/// game gives them. The rest is read as [`typed::position`] reads it.
///
/// ```
/// use playcount::sequences::Template;
///
/// let rings: Template = "mozes:-n,2n+1,-n".parse()?;
/// assert_eq!(rings.position(0, 2)?.to_string(), "mozes:-2,5,-2");
/// assert_eq!("nim:m*(n-1),2^n".parse::<Template>()?.position(5, 3)?.to_string(), "nim:5,5,8");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Template {
    pub(super) text: String,
    pattern: Pattern,
    is_grid: bool,
    offset: u64,
    pub(super) quantity: Quantity,
}

impl Template {
    /// The same positions, with tables of `quantity` instead of the number of plays.
    #[must_use]
    pub fn of(self, quantity: Quantity) -> Self {
        Self { quantity, ..self }
    }

    /// Whether it has both `m` and `n`. With one of them, it is a [`Source`](super::Source) of terms.
    pub fn is_grid(&self) -> bool {
        self.is_grid
    }

    /// The first index that gives a position; in a grid, as both `m` and `n`.
    pub fn offset(&self) -> u64 {
        self.offset
    }

    /// The position at these values of `m` and `n`. A template ignores an index that it lacks.
    ///
    /// # Errors
    /// Those of the game's parser, or of the arithmetic: a number past 127 bits, a negative exponent,
    /// or a divisor that is not positive.
    pub fn position(&self, m: u64, n: u64) -> Result<AnyPosition> {
        let text = self.pattern.fill(m, n).map_err(|error| match self.is_grid {
            true => error.at(format_args!("{self} at m = {m}, n = {n}")),
            false => error.at(format_args!("{self} at index {n}")),
        })?;
        text.parse().map_err(|error: Error| error.at(text.escape_debug()))
    }

    /// Hands `m`, `n` and their term to `receive`, row by row until it breaks, for each `m` of `rows`
    /// and each `n` of `columns`. Terms are modulo `modulus` if there is one.
    ///
    /// # Errors
    /// Those of [`Template::position`], and of [`Source::for_each_term`](super::Source::for_each_term).
    pub fn for_each_cell(
        &self,
        rows: RangeInclusive<u64>,
        columns: RangeInclusive<u64>,
        modulus: Option<u64>,
        context: &mut Context,
        mut receive: impl FnMut(u64, u64, Term) -> ControlFlow<()>,
    ) -> Result<()> {
        if rows.is_empty() || columns.is_empty() {
            return Ok(());
        }
        let length = |range: &RangeInclusive<u64>| (range.end() - range.start()).saturating_add(1);
        let width = length(&columns);
        let place = |cell| (rows.start() + cell / width, columns.start() + cell % width);
        let last = length(&rows).saturating_mul(width) - 1;
        check_modulus(modulus)?;
        check_table_size(&(0..=last), 0.0, context.budget())?;
        let receive = &mut |cell, term| {
            let (m, n) = place(cell);
            receive(m, n, term)
        };
        let position = |cell| {
            let (m, n) = place(cell);
            self.position(m, n)
        };
        self.quantity.fill(&mut Table { first: 0, last, modulus, receive }, &position, context)
    }

    /// Fills the table of a template with one index.
    pub(super) fn fill(&self, table: &mut Table<'_>, context: &mut Context) -> Result<()> {
        if let (Quantity::NimValue, Some(size)) = (self.quantity, self.pattern.sole_size()) {
            let largest = self.position(table.last, table.last)?;
            let Some(next) = one_heap::fill(table, size, &largest, context)? else { return Ok(()) };
            table.first = next;
        }
        self.quantity.fill(table, &|n| self.position(n, n), context)
    }
}

impl FromStr for Template {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = typed::tidy(text);
        let Some((game, body)) = text.split_once(':') else {
            return Err(notation::expected(&text, "a template", "chocolate:3xn"));
        };
        if !body.contains(['m', 'n']) {
            typed::position(&text)?;
            return Err(Error::invalid(format_args!(
                "{} is one position; put n in place of a number, or use `count`",
                quoted(&text)
            )));
        }
        let is_grid = body.contains('m') && body.contains('n');
        let pattern = Pattern::parse(&text, game.len())?;
        let mut template = Self { text, pattern, is_grid, offset: 0, quantity: Quantity::Plays };
        match (0..=LATEST_OFFSET).find(|&n| template.position(n, n).is_ok()) {
            Some(offset) => template.offset = offset,
            None => drop(template.position(1, 1)?),
        }
        Ok(template)
    }
}

/// As it was typed, in lower case and without spaces.
impl fmt::Display for Template {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.text)
    }
}
