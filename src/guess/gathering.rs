//! Computes more and more terms, until a conjecture survives new ones or the time is up.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::{Duration, Instant};

use num_bigint::BigInt;

use super::answer::Guess;
use super::formula::Formula;
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::time_limit;

/// The terms at the first guess. Each later one waits for half as many again.
const FIRST_GUESS: usize = 24;
/// Past this many terms, or this many bytes of them, more would show nothing new.
const MOST_TERMS: usize = 100_000;
const MOST_BYTES: u64 = 32 << 20;

/// Hands over the terms at some indices, in order, until the receiver breaks or they run out.
pub(crate) type Compute<'a> =
    &'a mut dyn FnMut(RangeInclusive<u64>, &mut Context, Receive<'_>) -> Result<()>;
type Receive<'a> = &'a mut dyn FnMut(BigInt) -> ControlFlow<()>;

pub(super) struct Gathering<'a> {
    first: u64,
    modulus: Option<u64>,
    compute: Compute<'a>,
    terms: Vec<BigInt>,
    bytes: u64,
    latest: Option<Guess>,
}

impl<'a> Gathering<'a> {
    pub fn new(first: u64, modulus: Option<u64>, compute: Compute<'a>) -> Self {
        Self { first, modulus, compute, terms: Vec::new(), bytes: 0, latest: None }
    }

    /// Guesses from exactly the terms up to `last`, or from all that are known.
    pub fn up_to(mut self, last: u64, context: &mut Context) -> Result<Guess> {
        let (first, room) = (self.first, context.budget().memory() / 2);
        if last < first {
            let message = format!("the terms start at {first}, so they cannot end at {last}");
            return Err(Error::out_of_range(message));
        }
        context.budget().check_memory(128.0 * (last - first) as f64, "keeping the terms")?;
        self.fetch(last, room, context)?;
        if self.bytes > room {
            return Err(context.budget().exhausted());
        }
        self.guess(context)?.or_from_few_terms(context.budget())
    }

    /// Guesses from as many terms as it needs, or as `time` allows.
    pub fn within(mut self, time: Duration, context: &mut Context) -> Result<Guess> {
        let seconds = time.as_secs_f64();
        let stopped = time_limit::within(time, context, |context| self.gather(context))?
            .unwrap_or_else(|| Some(format!("{seconds} s were used up")));
        if self.terms.is_empty() {
            let reason = stopped.unwrap_or_default();
            return Err(Error::too_large(format_args!("no term was computed: {reason}")));
        }
        let last = self.first + self.terms.len() as u64 - 1;
        let latest = self.latest.take().filter(|guess| guess.last_index() as u64 == last);
        let mut guess = latest.map_or_else(|| self.guess(context), Ok)?;
        guess.stopped = stopped;
        guess.or_from_few_terms(context.budget())
    }

    /// Stops once two guesses in a row agree, or else says why it stopped.
    fn gather(&mut self, context: &mut Context) -> Result<Option<String>> {
        let room = MOST_BYTES.min(context.budget().memory() / 4);
        let (mut wanted, mut stretch, mut widest) = (FIRST_GUESS, 2, usize::MAX);
        let mut earlier_cost = 0.0;
        loop {
            let asked = stretch.min(widest).min(wanted - self.terms.len());
            let (end, began) = (self.terms.len() + asked, Instant::now());
            let is_fatal = |kind| matches!(kind, ErrorKind::Cancelled | ErrorKind::BrokenLaw);
            match self.fetch(self.first.saturating_add(end as u64 - 1), room, context) {
                Err(error) if is_fatal(error.kind()) => return Err(error),
                // A stretch is refused whole, though its first terms may be within reach.
                Err(_) if end - self.terms.len() > 1 => widest = (end - self.terms.len()) / 2,
                Err(error) if self.terms.is_empty() => return Err(error),
                Err(error) => return Ok(Some(error.to_string())),
                Ok(()) if self.bytes > room => {
                    return Ok(Some(format!("the terms fill {room} bytes")));
                }
                Ok(()) if self.terms.len() < end => {
                    return Ok(Some("no more terms are known".into()));
                }
                Ok(()) => {
                    // A stretch that is cut short may yield nothing, so aim at thrice the last one's cost.
                    let cost = began.elapsed().as_secs_f64().max(0.005);
                    let scale = (3f64.ln() / (cost / earlier_cost).max(1.0).ln()).min(2.0);
                    stretch = if cost < 0.02 {
                        2 * asked.max(stretch / 2)
                    } else {
                        ((asked as f64 * scale) as usize).max(1)
                    };
                    earlier_cost = cost;
                }
            }
            if self.terms.len() == wanted {
                let guess = self.guess(context)?;
                let texts = |it: &Guess| Vec::from_iter(it.conjectures().map(Formula::to_string));
                let agrees = |earlier: &Guess| texts(earlier) == texts(&guess);
                let is_confirmed = guess.is_settled() && self.latest.as_ref().is_some_and(agrees);
                self.latest = Some(guess);
                if is_confirmed {
                    return Ok(None);
                } else if wanted == MOST_TERMS {
                    let why = format!("{MOST_TERMS} terms are the most that are computed unasked");
                    return Ok(Some(why));
                }
                wanted = MOST_TERMS.min(wanted + wanted / 2);
            }
        }
    }

    fn fetch(&mut self, last: u64, room: u64, context: &mut Context) -> Result<()> {
        let next = self.first.saturating_add(self.terms.len() as u64);
        (self.compute)(next..=last, context, &mut |term| {
            self.bytes += 2 * size_of::<BigInt>() as u64 + term.bits() / 8;
            self.terms.push(term);
            if self.bytes > room { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    fn guess(&self, context: &Context) -> Result<Guess> {
        let first = i64::try_from(self.first).unwrap_or(i64::MAX);
        Guess::new(first, &self.terms, self.modulus, context.budget())
    }
}
