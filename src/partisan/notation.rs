//! Values as text. [`Value`] describes the notation.

use std::fmt::{self, Write};
use std::str::FromStr;

use num_bigint::BigInt;

use super::dyadic::Dyadic;
use super::name::Name;
use super::store::{Id, List, Store};
use super::value::{Form, Value};
use crate::context::Context;
use crate::error::{Error, Result, quoted};

/// Reading a number takes time quadratic in its length.
const MAX_DIGITS: usize = 100_000;
/// The characters that `{:?}` shows.
const SHOWN: usize = 1000;

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_number() || self.number != Dyadic::default() {
            write!(f, "{}", self.number)?;
        }
        let arrow = if self.ups > 0 { "^" } else { "v" };
        match self.ups.unsigned_abs() {
            few @ 0..=2 => f.write_str(&arrow.repeat(few as usize))?,
            // `1/2^3` and `2^3` would look like powers.
            many if self.ups > 0 && self.number != Dyadic::default() => write!(f, "+^{many}")?,
            many => write!(f, "{arrow}{many}")?,
        }
        match self.star {
            0 => Ok(()),
            1 => f.write_str("*"),
            star => write!(f, "*{star}"),
        }
    }
}

impl Value {
    /// Writes the notation, or as much as `out` takes before it fails.
    fn write(&self, out: &mut dyn Write) -> fmt::Result {
        enum Piece {
            Form(Id),
            Mark(char),
        }
        let mut pieces = vec![Piece::Form(self.forms.len() as Id - 1)];
        while let Some(piece) = pieces.pop() {
            let form = match piece {
                Piece::Form(place) => &self.forms[place as usize],
                Piece::Mark(mark) => {
                    out.write_char(mark)?;
                    continue;
                }
            };
            match (form, self.as_switch(form)) {
                (Form::Named(name), _) => write!(out, "{name}")?,
                (_, Some(number)) => write!(out, "+-{number}")?,
                (Form::Unnamed([left, right]), None) => {
                    // The pieces go onto the stack from the last to the first.
                    pieces.push(Piece::Mark('}'));
                    for (options, before) in [(right, '|'), (left, '{')] {
                        for (at, &option) in options.iter().enumerate().rev() {
                            let mark = if at == 0 { before } else { ',' };
                            pieces.extend([Piece::Form(option), Piece::Mark(mark)]);
                        }
                    }
                }
            }
        }
        Ok(())
    }

    /// The number x, if `form` is {x|−x}.
    fn as_switch(&self, form: &Form) -> Option<&Name> {
        let Form::Unnamed(options) = form else { return None };
        let names =
            options.each_ref().map(|list| match (&self.forms[list[0] as usize], list.len()) {
                (Form::Named(name), 1) if name.is_number() => Some(name),
                _ => None,
            });
        names[0].filter(|left| Some(&left.negative()) == names[1])
    }
}

/// With a precision, as in `{:.80}`, longer text is cut to that many characters and `...`.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.precision().is_none() && f.width().is_none() {
            return self.write(f);
        }
        let mut short = CutShort { text: String::new(), room: f.precision().unwrap_or(usize::MAX) };
        if self.write(&mut short).is_err() {
            short.text.push_str("...");
        }
        // Unlike `pad`, this does not cut the text again.
        f.pad_integral(true, "", &short.text)
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:.SHOWN$}")
    }
}

/// Takes ASCII text until it has no room left.
struct CutShort {
    text: String,
    room: usize,
}

impl Write for CutShort {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        let taken = more.len().min(self.room);
        self.text.push_str(&more[..taken]);
        self.room -= taken;
        if taken == more.len() { Ok(()) } else { Err(fmt::Error) }
    }
}

impl FromStr for Value {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Context::new().parse_value(text)
    }
}

impl Context {
    /// `text.parse::<Value>()`, with this context's budget.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid), naming what is wrong and where, and those of
    /// [`Context::add_values`].
    pub fn parse_value(&mut self, text: &str) -> Result<Value> {
        let mut reader = Reader { rest: text, store: Store::new(self.budget()) };
        let value = reader.value().map_err(|error| {
            let place = match reader.rest {
                "" => "its end".into(),
                rest => quoted(rest),
            };
            error.at(format_args!("in the value {}, at {place}", quoted(text)))
        })?;
        reader.store.export(value)
    }
}

#[derive(Clone, Copy, Default)]
enum Sign {
    #[default]
    Plus,
    Minus,
    PlusOrMinus,
}

/// A pair of braces that is being read, or the whole text.
#[derive(Default)]
struct Group {
    /// The sign before the brace.
    sign: Sign,
    /// Lists of Left's options, each with the number of bars after it. Those numbers fall.
    lefts: Vec<(List, usize)>,
    /// The options since the last bar, and the sum of the terms since the last option.
    list: List,
    sum: Option<Id>,
}

struct Reader<'a> {
    rest: &'a str,
    store: Store,
}

impl Reader<'_> {
    fn value(&mut self) -> Result<Id> {
        let (mut outer, mut group) = (Vec::new(), Group::default());
        loop {
            self.rest = self.rest.trim_start();
            let at_end = self.rest.is_empty();
            if at_end && outer.is_empty() {
                return match group {
                    Group { sum: Some(sum), lefts, list, .. } if lefts.len() + list.len() == 0 => {
                        Ok(sum)
                    }
                    _ => self.close(group),
                };
            } else if at_end {
                return Err(Error::invalid("expected `}`"));
            } else if !outer.is_empty() && self.eat(&["}"]) {
                let inner = std::mem::replace(&mut group, outer.pop().expect("it is not empty"));
                let (sign, term) = (inner.sign, self.close(inner)?);
                self.add_term(&mut group, sign, term)?;
            } else if self.rest.starts_with('|') {
                let bars = self.take_while(|it| it == '|').len();
                let left = self.end_list(&mut group, bars)?;
                group.lefts.push((left, bars));
            } else if group.sum.is_some() && self.eat(&[","]) {
                group.list.extend(group.sum.take());
            } else {
                let sign = self.sign(group.sum.is_some())?;
                if self.eat(&["{"]) {
                    self.store.spend(1, 2 * size_of::<Group>() as u64)?;
                    outer.push(std::mem::replace(&mut group, Group { sign, ..Group::default() }));
                } else {
                    let term = self.name()?;
                    self.add_term(&mut group, sign, term)?;
                }
            }
        }
    }

    /// Ends the list of options at so many `bars`. Fewer bars before it bind more tightly, so they
    /// make it into one game.
    fn end_list(&mut self, group: &mut Group, bars: usize) -> Result<List> {
        if group.sum.is_none() && !group.list.is_empty() {
            return Err(Error::invalid("expected an option after the comma"));
        }
        let mut list = std::mem::take(&mut group.list);
        list.extend(group.sum.take());
        while let Some((left, before)) = group.lefts.pop_if(|(_, before)| *before <= bars) {
            if before == bars {
                return Err(Error::invalid(
                    "two bars are equally long, so neither is the main one",
                ));
            }
            list = List::from_slice(&[self.store.simplify([left, list])?]);
        }
        Ok(list)
    }

    fn close(&mut self, mut group: Group) -> Result<Id> {
        if group.lefts.is_empty() {
            return Err(Error::invalid("expected Left's options, a `|` and Right's options"));
        }
        Ok(self.end_list(&mut group, usize::MAX)?[0])
    }

    fn add_term(&mut self, group: &mut Group, sign: Sign, term: Id) -> Result<()> {
        let term = match sign {
            Sign::Plus => term,
            Sign::Minus => self.store.negative(term)?,
            Sign::PlusOrMinus => {
                let options = [term, self.store.negative(term)?];
                self.store.simplify(options.map(|option| List::from_slice(&[option])))?
            }
        };
        group.sum = Some(group.sum.map_or(Ok(term), |sum| self.store.add(sum, term))?);
        Ok(())
    }

    /// The signs before a term. One that follows another term must have some.
    fn sign(&mut self, is_needed: bool) -> Result<Sign> {
        let (mut sign, before) = (Sign::Plus, self.rest.len());
        loop {
            // In `-1^` the minus is the number's alone, but in `2 - 1^` it takes away the whole term.
            let lacks_sign = is_needed && self.rest.len() == before;
            if !lacks_sign && self.rest.strip_prefix(['-', '−']).is_some_and(starts_with_digit) {
                return Ok(sign);
            }
            if lacks_sign && self.rest.starts_with("+-") {
                return Err(Error::invalid(
                    "this could add a switch or a negative; write `+ +-` or `-`",
                ));
            }
            sign = if self.eat(&["+-", "±"]) {
                Sign::PlusOrMinus
            } else if self.eat(&["-", "−"]) {
                match sign {
                    Sign::Plus => Sign::Minus,
                    Sign::Minus => Sign::Plus,
                    Sign::PlusOrMinus => sign,
                }
            } else if self.eat(&["+"]) {
                sign
            } else if lacks_sign {
                return Err(Error::invalid(
                    "expected a sign, a comma, a bar or the end of the game",
                ));
            } else {
                return Ok(sign);
            };
            self.rest = self.rest.trim_start();
        }
    }

    /// A number, ups and a nimber, of which any two may be missing.
    fn name(&mut self) -> Result<Id> {
        let (before, number) = (self.rest.len(), self.number()?);
        let has_number = number.is_some();
        let mut name = Name::of_number(number.unwrap_or_default());
        for (arrows, up) in [(['^', '↑'], 1), (['v', '↓'], -1)] {
            let is_caret = self.rest.starts_with('^');
            name.ups = match self.take_while(|it| arrows.contains(&it)).chars().count() {
                0 => continue,
                1 if has_number && is_caret && starts_with_digit(self.rest) => {
                    return Err(Error::invalid("this looks like a power; write `+^` to add ups"));
                }
                1 => up * self.integer::<i64>()?.unwrap_or(1),
                several => up * several as i64,
            };
            break;
        }
        if self.eat(&["*", "∗"]) {
            name.star = self.integer()?.unwrap_or(1);
        }
        if self.rest.len() == before {
            return Err(Error::invalid("expected a number, `*`, `^`, `v` or `{`"));
        }
        self.store.named(name)
    }

    fn number(&mut self) -> Result<Option<Dyadic>> {
        let is_negative = self.eat(&["-", "−"]);
        let Some(size) = self.integer::<BigInt>()? else { return Ok(None) };
        let numerator = if is_negative { -size } else { size };
        let denominator = if self.eat(&["/"]) { self.integer()? } else { Some(1u32.into()) };
        let number = denominator.and_then(|it| Dyadic::of_fraction(numerator, &it));
        number.map(Some).ok_or_else(|| Error::invalid("the denominator must be a power of two"))
    }

    fn integer<T: FromStr>(&mut self) -> Result<Option<T>> {
        let digits = self.take_while(|it| it.is_ascii_digit());
        if digits.is_empty() {
            return Ok(None);
        }
        let integer = (digits.len() <= MAX_DIGITS).then(|| digits.parse().ok()).flatten();
        integer
            .map(Some)
            .ok_or_else(|| Error::too_large(format!("{} is too large", quoted(digits))))
    }

    /// Skips one of `spellings`, if the text goes on with it.
    fn eat(&mut self, spellings: &[&str]) -> bool {
        let rest = spellings.iter().find_map(|spelling| self.rest.strip_prefix(spelling));
        self.rest = rest.unwrap_or(self.rest);
        rest.is_some()
    }

    fn take_while(&mut self, wanted: impl Fn(char) -> bool) -> &str {
        let (taken, rest) =
            self.rest.split_at(self.rest.find(|it| !wanted(it)).unwrap_or(self.rest.len()));
        self.rest = rest;
        taken
    }
}

fn starts_with_digit(text: &str) -> bool {
    text.starts_with(|it: char| it.is_ascii_digit())
}
