//! The rules of one take-and-break game.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::str::FromStr;
use std::sync::Arc;

use num_integer::Integer;

use crate::context::Context;
use crate::engines::sparse_space::{self, Period, Rule};
use crate::error::{Error, Result, quoted};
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

pub(super) const NAMES: [(Form, &str); 5] = [
    (Form::Octal, "octal"),
    (Form::Subtraction, "subtraction"),
    (Form::Rows, "octal-rows"),
    (Form::Kayles, "kayles"),
    (Form::Dawson, "dawson"),
];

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
pub struct Code(Arc<Digits>);

struct Digits {
    form: Form,
    /// Each place, rising, with its digit, which is not 0.
    places: Vec<(u64, u8)>,
    rule: Rule,
    /// See [`Code::bits_per_match`].
    bits_per_match: f64,
}

/// The other fields follow from these two.
impl PartialEq for Digits {
    fn eq(&self, other: &Self) -> bool {
        self.form == other.form && self.places == other.places
    }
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
        matches!(self.0.form, Form::Rows | Form::Kayles | Form::Dawson)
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
        let mut code = Self(Arc::new(Digits { form, places, rule, bits_per_match: 0.0 }));
        let bits_per_match = code.least_bits_per_match();
        Arc::get_mut(&mut code.0).expect("it is new").bits_per_match = bits_per_match;
        code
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

    /// The fewest matches that a move takes, and a divisor of all such numbers: both at least 1.
    pub(super) fn least_and_common_take(&self) -> (u64, u64) {
        let takes = self.0.places.iter().map(|&(taken, _)| taken);
        (takes.clone().next().unwrap_or(1).max(1), takes.fold(0, |all, one| one.gcd(&all)).max(1))
    }

    /// The most matches that a move takes, or 1 if that is more.
    pub(super) fn most_taken(&self) -> u64 {
        self.0.places.last().map_or(0, |&(taken, _)| taken).max(1)
    }

    /// For a code that splits no heap, an r such that a heap of n has at most 2^(rn) plays. By
    /// induction, any r will do for which the sum of 2^(−r·taken) over a heap's moves is at most 1.
    pub(super) fn bits_per_match(&self) -> f64 {
        self.0.bits_per_match
    }

    fn least_bits_per_match(&self) -> f64 {
        let sides = if self.has_rows() { 2.0 } else { 1.0 };
        let weight = |r: f64| -> f64 {
            self.0.places.iter().map(|&(taken, _)| sides * (-r * taken as f64).exp2()).sum()
        };
        let (mut low, mut high) = (0.0, 2.0);
        for _ in 0..40 {
            let middle = f64::midpoint(low, high);
            if weight(middle) > 1.0 { low = middle } else { high = middle }
        }
        high
    }

    pub(super) fn place_count(&self) -> usize {
        self.0.places.len()
    }
}

impl Form {
    pub(super) fn named(name: &str) -> Result<Self> {
        let found = NAMES.iter().find(|(_, known)| known.eq_ignore_ascii_case(name.trim()));
        let unknown =
            || notation::unknown_name("take-and-break game", name, NAMES.map(|(_, name)| name));
        found.map(|&(form, _)| form).ok_or_else(unknown)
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
        f.write_str(NAMES[*form as usize].1)?;
        match form {
            Form::Kayles | Form::Dawson => Ok(()),
            Form::Subtraction => {
                f.write_str(":")?;
                notation::write_list(f, places.iter().map(|(taken, _)| taken), ",")
            }
            Form::Octal | Form::Rows => {
                write!(f, ":{}.", self.digit(0))?;
                let last = places.last().map_or(0, |&(taken, _)| taken).max(1);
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
