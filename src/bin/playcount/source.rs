//! What a table is of: a sequence of the catalogue, or a position with `n` for the index.

use std::ops::{ControlFlow, RangeInclusive};

use playcount::games::AnyPosition;
use playcount::sequences::{self, Sequence, Term};
use playcount::{Context, Error};

use crate::failure::{Failure, Outcome};
use crate::typed;

pub enum Source {
    Catalogue(&'static Sequence),
    Template(Template),
}

impl Source {
    pub fn parse(what: &str) -> Outcome<Self> {
        let what = typed::tidy(what);
        match what.split_once(':') {
            Some((game, body)) => Template::new(game, body).map(Self::Template),
            None => sequences::find(&what).map(Self::Catalogue).map_err(|error| {
                match playcount::games::all().find(|game| game.name() == what) {
                    Some(game) => Failure::new(format_args!(
                        "`{what}` is a game; write a position like `{}`, with n in place of a number",
                        game.example()
                    )),
                    None => error.into(),
                }
            }),
        }
    }

    /// A source with one index.
    pub fn parse_sequence(what: &str) -> Outcome<Self> {
        match Self::parse(what)? {
            Self::Template(template) if template.is_grid() => {
                Err(Failure::new("this command takes one index: put a number in place of m"))
            }
            source => Ok(source),
        }
    }

    pub fn name(&self) -> &str {
        match self {
            Self::Catalogue(sequence) => sequence.oeis().unwrap_or(sequence.name()),
            Self::Template(template) => &template.text,
        }
    }

    pub fn description(&self) -> String {
        match self {
            Self::Catalogue(sequence) => format!("{}: {}", self.name(), sequence.description()),
            Self::Template(template) => format!("plays of {}", template.text),
        }
    }

    /// The first index.
    pub fn offset(&self) -> u64 {
        match self {
            Self::Catalogue(sequence) => sequence.offset(),
            Self::Template(template) => template.offset,
        }
    }

    /// How far a sequence with finitely many known terms was searched.
    pub fn search_limit(&self) -> Option<&'static str> {
        match self {
            Self::Catalogue(sequence) => sequence.search_limit(),
            Self::Template(_) => None,
        }
    }

    /// Hands over each term until `receive` fails or breaks. `Break` also means that the known
    /// terms ran out.
    pub fn each(
        &self,
        indices: RangeInclusive<u64>,
        modulus: Option<u64>,
        context: &mut Context,
        mut receive: impl FnMut(u64, Term) -> Outcome<ControlFlow<()>>,
    ) -> Outcome<ControlFlow<()>> {
        let last = *indices.end();
        let mut outcome = Ok(ControlFlow::Break(()));
        let mut forward = |index, term| match receive(index, term) {
            Ok(ControlFlow::Continue(())) if index < last => ControlFlow::Continue(()),
            ended => {
                outcome = ended;
                ControlFlow::Break(())
            }
        };
        match self {
            Self::Catalogue(sequence) => {
                sequence.for_each_term(indices, modulus, context, forward)?
            }
            Self::Template(template) => {
                let position = |n| template.position(n, n);
                context
                    .count_each(indices, position, modulus, |n, plays| forward(n, plays.into()))?;
            }
        }
        outcome
    }

    /// [`Source::each`] in growing stretches, for when `receive` will probably break long before
    /// the end, which may be past every limit.
    pub fn each_as_needed(
        &self,
        indices: RangeInclusive<u64>,
        modulus: Option<u64>,
        context: &mut Context,
        mut receive: impl FnMut(u64, Term) -> Outcome<ControlFlow<()>>,
    ) -> Outcome<ControlFlow<()>> {
        let (mut first, last) = indices.into_inner();
        loop {
            // A stretch may redo the work before it, and the dearest terms cost 15% more each.
            let step = if first < 200 { 10 } else { first / 2 };
            let step = if self.search_limit().is_some() { u64::MAX } else { step };
            let end = last.min(first.saturating_add(step));
            let flow = self.each(first..=end, modulus, context, &mut receive)?;
            if flow.is_break() || end == last {
                return Ok(flow);
            }
            first = end + 1;
        }
    }
}

/// A position with `n`, or `m` and `n`, in place of numbers.
pub struct Template {
    text: String,
    /// Where the part after the game's name starts.
    body: usize,
    offset: u64,
}

impl Template {
    fn new(game: &str, body: &str) -> Outcome<Self> {
        /// How far to look for the first index that gives a position.
        const LATEST_OFFSET: u64 = 1000;

        let mut template = Self { text: format!("{game}:{body}"), body: game.len() + 1, offset: 0 };
        if !body.contains(['m', 'n']) {
            typed::position(&template.text)?;
            return Err(Failure::new(format_args!(
                "`{}` is one position; put n in place of a number, or use `count`",
                template.text
            )));
        }
        let in_number = |c: u8| c.is_ascii_digit() || b"mn_".contains(&c);
        let glued = |pair: &[u8]| {
            pair.iter().all(|&c| in_number(c)) && pair.iter().any(u8::is_ascii_alphabetic)
        };
        if body.as_bytes().windows(2).any(glued) {
            return Err(Failure::new(
                "m and n must each stand for a whole number, as in `chocolate:3xn`",
            ));
        }
        match (0..=LATEST_OFFSET).find(|&n| template.position(n, n).is_ok()) {
            Some(offset) => template.offset = offset,
            None => drop(template.position(1, 1)?),
        }
        Ok(template)
    }

    pub fn is_grid(&self) -> bool {
        ['m', 'n'].iter().all(|&index| self.text[self.body..].contains(index))
    }

    pub fn position(&self, m: u64, n: u64) -> playcount::Result<AnyPosition> {
        let (game, body) = self.text.split_at(self.body);
        let filled =
            game.to_owned() + &body.replace('m', &m.to_string()).replace('n', &n.to_string());
        typed::position(&filled)
            .map_err(|error| Error::new(error.kind(), format_args!("{filled}: {error}")))
    }
}
