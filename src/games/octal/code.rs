//! The rules of one take-and-break game.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use super::{Octal, cost};
use crate::context::Context;
use crate::engines::sparse_space::{self, Period, Rule};
use crate::error::{Error, Result, quoted};
use crate::games::game::Game;
use crate::games::heaps::breaking::Parts;
use crate::games::notation;

/// The most digits after the point, and the most numbers of a subtraction game.
const MAX_PLACES: usize = 1000;
const MAX_TAKEN: u64 = 1_000_000_000;

/// The name that a code is written under.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Form {
    Octal,
    Subtraction,
    Rows,
    Kayles,
    Dawson,
}

/// The rules of a take-and-break game, written `octal:0.16`, `subtraction:2,5,7`, `octal-rows:0.07`,
/// `kayles` or `dawson`. A bare `0.16` is read as `octal:0.16`. Clones share their memory.
///
/// ```
/// use playcount::Context;
/// use playcount::games::octal::Code;
///
/// let code: Code = "octal:0.77".parse()?;
/// let found = code.period(None, &mut Context::new())?.proved().expect("Kayles has a period");
/// assert_eq!((found.preperiod, found.period), (71, 12));
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Code(pub(super) Arc<Digits>);

#[derive(PartialEq)]
pub(super) struct Digits {
    pub form: Form,
    /// Each place, rising, with its digit, which is not 0.
    pub places: Vec<(u64, u8)>,
    pub rule: Rule,
    /// See [`cost::bits_per_match`].
    pub bits_per_match: f64,
}

impl Eq for Digits {}

/// The outcome of [`Code::period`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Periodicity {
    /// The nim-values repeat for ever.
    Proved(Period),
    /// The heaps that were tried prove no period. Larger ones may.
    #[non_exhaustive]
    Unproved {
        /// The largest heap that was tried.
        last_heap: u64,
    },
}

impl Periodicity {
    /// The period, if it is proved.
    pub fn proved(self) -> Option<Period> {
        match self {
            Self::Proved(period) => Some(period),
            Self::Unproved { .. } => None,
        }
    }
}

impl Code {
    /// The game in which a move takes any one of these numbers of matches from a heap.
    ///
    /// # Errors
    /// Unless there are from 1 to 1,000 numbers, each from 1 to 10^9. Repeats count once.
    fn subtraction(numbers: impl IntoIterator<Item = u64>) -> Result<Self> {
        let mut numbers: Vec<u64> = numbers.into_iter().take(MAX_PLACES + 1).collect();
        if numbers.len() > MAX_PLACES || numbers.iter().any(|&taken| taken > MAX_TAKEN) {
            return Err(Error::too_large(format_args!(
                "a subtraction game has at most {MAX_PLACES} numbers, each at most 10^9"
            )));
        }
        numbers.sort_unstable();
        numbers.dedup();
        if numbers.first().is_none_or(|&least| least == 0) {
            return Err(Error::invalid("a move of a subtraction game takes at least one match"));
        }
        Ok(Self::new(Form::Subtraction, numbers.into_iter().map(|taken| (taken, 3)).collect()))
    }

    /// What taking this many matches may leave: 1 for nothing, 2 for one heap and 4 for two, added up.
    pub(super) fn digit(&self, taken: u64) -> u8 {
        let place = self.0.places.binary_search_by_key(&taken, |&(taken, _)| taken);
        place.map_or(0, |place| self.0.places[place].1)
    }

    /// Whether the matches stand in rows, so that left and right differ.
    pub fn has_rows(&self) -> bool {
        self.0.form.has_rows()
    }

    /// Looks for a proof, by Guy and Smith's theorem, that the nim-values of single heaps repeat.
    ///
    /// It computes the heaps up to `last_heap` at most. With `None` it stops after a fixed amount of
    /// work, of some seconds. A period that it proves stays in the context, for heaps of any size.
    ///
    /// # Errors
    /// Those of the budget, and [`TooLarge`](crate::ErrorKind::TooLarge) if `last_heap` is past 10^9
    /// and that fixed amount of work gives no proof.
    pub fn period(&self, last_heap: Option<u64>, context: &mut Context) -> Result<Periodicity> {
        Ok(match sparse_space::period(self.rule(), last_heap, context)? {
            Ok(period) => Periodicity::Proved(period),
            Err(last_heap) => Periodicity::Unproved { last_heap },
        })
    }

    fn new(form: Form, places: Vec<(u64, u8)>) -> Self {
        let rule = Rule::octal(places.iter().map(|&(taken, digit)| (taken as usize, digit)));
        let bits_per_match = cost::bits_per_match(&places, form.has_rows());
        Self(Arc::new(Digits { form, places, rule, bits_per_match }))
    }

    /// Reads what follows the name, which for Kayles and Dawson's chess is nothing.
    pub(super) fn read(form: Form, text: &str) -> Result<Self> {
        let text = match form {
            Form::Subtraction => {
                return Self::subtraction(notation::numbers(text, "a number to take")?);
            }
            Form::Kayles | Form::Dawson if !text.is_empty() => {
                return Err(Error::invalid(format_args!(
                    "this game has its own code, so leave out {}",
                    quoted(text)
                )));
            }
            Form::Kayles => "0.77",
            Form::Dawson => "0.137",
            Form::Octal | Form::Rows => text.trim(),
        };
        let wrong =
            |reason| Error::invalid(format_args!("{} is no octal code: {reason}", quoted(text)));
        let (first, rest) = match text.split_once('.') {
            Some(("" | "0", rest)) if text != "." => (0, rest),
            Some(("4", rest)) => (4, rest),
            Some(_) => return Err(wrong("the digit before the point must be 0 or 4")),
            None => return Err(wrong("write one like `0.77`, with a point")),
        };
        if !rest.bytes().all(|digit| (b'0'..=b'7').contains(&digit)) {
            return Err(wrong("its digits run from 0 to 7"));
        }
        if rest.len() > MAX_PLACES {
            return Err(Error::too_large(format_args!(
                "an octal code has at most {MAX_PLACES} places"
            )));
        }
        let digits = [first].into_iter().chain(rest.bytes().map(|digit| digit - b'0'));
        Ok(Self::new(form, (0..).zip(digits).filter(|&(_, digit)| digit > 0).collect()))
    }

    pub(super) fn form(&self) -> Form {
        self.0.form
    }

    pub(crate) fn rule(&self) -> &Rule {
        &self.0.rule
    }

    /// The numbers that a move may take from a heap of `size`, each with the parts that it may leave
    /// first: on the left in a row, and otherwise the smaller. A part of 0 splits nothing.
    pub(super) fn options(&self, size: u64) -> impl Iterator<Item = (u64, Parts)> {
        let fitting = self.0.places.iter().take_while(move |&&(taken, _)| taken <= size);
        fitting.map(move |&(taken, digit)| (taken, self.parts(digit, size - taken)))
    }

    /// The first parts that `digit` allows when `left` matches remain.
    pub(super) fn parts(&self, digit: u8, left: u64) -> Parts {
        let is_whole = digit & if left == 0 { 1 } else { 2 } != 0;
        let largest = if self.has_rows() { left.saturating_sub(1) } else { left / 2 };
        Parts {
            unsplit: is_whole.then_some(0),
            largest_split: if digit & 4 == 0 { 0 } else { largest },
            far_end: (is_whole && left > 0 && self.has_rows()).then_some(left),
        }
    }

    /// Whether a heap of `size` has a move.
    pub(super) fn is_live(&self, size: u64) -> bool {
        self.options(size).any(|(_, parts)| parts.unsplit.is_some() || parts.largest_split > 0)
    }
}

impl Form {
    pub(super) fn named(name: &str) -> Result<Self> {
        let all = [Self::Octal, Self::Subtraction, Self::Rows, Self::Kayles, Self::Dawson];
        let found = all.into_iter().find(|form| form.name().eq_ignore_ascii_case(name.trim()));
        found
            .ok_or_else(|| notation::unknown_name("take-and-break game", name, all.map(Self::name)))
    }

    fn name(self) -> &'static str {
        Octal::INFO[self as usize].name
    }

    fn has_rows(self) -> bool {
        matches!(self, Self::Rows | Self::Kayles | Self::Dawson)
    }

    /// Whether its name alone says what the digits are.
    pub(super) fn is_one_game(self) -> bool {
        matches!(self, Self::Kayles | Self::Dawson)
    }
}

/// The last place is enough to tell most codes apart, and positions are hashed often.
impl Hash for Code {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.places.last().hash(state);
    }
}

impl FromStr for Code {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if let Some((code, _)) = text.split_once('@') {
            return Err(Error::invalid(format_args!(
                "a code has no heaps: write just {}",
                quoted(code)
            )));
        }
        match text.split_once(':') {
            Some((name, digits)) => Self::read(Form::named(name)?, digits),
            None if text.contains(|c: char| c.is_ascii_digit()) => Self::read(Form::Octal, text),
            None => Self::read(Form::named(text)?, ""),
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Digits { form, places, .. } = &*self.0;
        f.write_str(form.name())?;
        match form {
            Form::Kayles | Form::Dawson => Ok(()),
            Form::Subtraction => {
                f.write_str(":")?;
                notation::write_list(f, places.iter().map(|(taken, _)| taken), ",")
            }
            Form::Octal | Form::Rows => {
                write!(f, ":{}.", self.digit(0))?;
                let last = self.rule().most_taken().max(1) as u64;
                (1..=last).try_for_each(|taken| write!(f, "{}", self.digit(taken)))
            }
        }
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}
