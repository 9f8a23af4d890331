//! Comparing given terms with computed ones.

use std::ops::{ControlFlow, RangeInclusive};
use std::time::Duration;

use num_bigint::{BigInt, BigUint};

use super::source::Source;
use super::term::Term;
use super::terms::Terms;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::time_limit::{self, is_past_limit};

/// How long to spend on the start of terms whose end is past the limits.
const TIME_FOR_THE_START: Duration = Duration::from_secs(2);
/// The furthest shift of indices that is looked for, besides one to the sequence's offset.
const MAX_SHIFT: i64 = 3;

/// Compares `terms` with those that `source` computes. Terms with no index start at its offset.
///
/// If the last terms are past a limit, the first are checked for two seconds.
///
/// # Errors
/// Those of [`Source::for_each_term`], except for limits: see [`Verdict::Unchecked`].
///
/// ```
/// use playcount::Context;
/// use playcount::sequences::{self, Verdict};
///
/// let (catalan, terms) = ("A000108".parse()?, "1, 2, 5, 14".parse()?);
/// let comparison = sequences::compare(&terms, &catalan, &mut Context::new())?;
/// assert!(matches!(comparison.verdict(), Verdict::Differs { index: 1, .. }));
/// assert_eq!(comparison.matching_start, Some(1));
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn compare(terms: &Terms, source: &Source, context: &mut Context) -> Result<Comparison> {
    let first = terms.first_index().unwrap_or(source.offset() as i64);
    let terms = terms.values();
    let verdict = starting_at(first, terms, source, context)?;
    let matching_start = match verdict {
        Verdict::Agrees | Verdict::Unchecked { .. } => None,
        _ => shifted_start(first, terms, source, context)?,
    };
    Ok(Comparison { indices: first..=first + (terms.len() as i64 - 1), verdict, matching_start })
}

/// What [`compare`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The indices that the terms have, or were taken to have.
    pub indices: RangeInclusive<i64>,
    /// For terms that do not agree, another first index with which they all would: the sequence's
    /// offset, or one up to 3 away from their own.
    pub matching_start: Option<i64>,
    verdict: Verdict,
}

impl Comparison {
    /// Whether they agree.
    pub fn verdict(&self) -> &Verdict {
        &self.verdict
    }
}

/// How given terms stand to computed ones.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Every term was computed, and is equal.
    Agrees,
    /// The terms agree before `index`, and not there.
    #[non_exhaustive]
    Differs {
        /// The first index at which they differ.
        index: i64,
        /// The right term.
        computed: BigUint,
    },
    /// The terms agree before `index`, and the rest could not be computed.
    #[non_exhaustive]
    Unchecked {
        /// The first index that was not checked.
        index: i64,
        /// The limit that was met, or the end of the known terms.
        cause: Error,
    },
    /// The first index is before the sequence's offset.
    StartsEarly,
}

fn starting_at(
    first: i64,
    terms: &[BigInt],
    source: &Source,
    context: &mut Context,
) -> Result<Verdict> {
    let Some(start) = u64::try_from(first).ok().filter(|&start| start >= source.offset()) else {
        return Ok(Verdict::StartsEarly);
    };
    let indices = start..=start + (terms.len() as u64 - 1);
    let (mut agreeing, mut different) = (0, None);
    let mut receive = |index: u64, term: Term| {
        let (place, computed) = ((index - start) as usize, BigUint::from(term));
        if terms[place] < BigInt::ZERO || *terms[place].magnitude() != computed {
            different = Some(Verdict::Differs { index: index as i64, computed });
            return ControlFlow::Break(());
        }
        agreeing = agreeing.max(place + 1);
        ControlFlow::Continue(())
    };
    let cause = match source.for_each_term(indices.clone(), None, context, &mut receive) {
        Ok(()) => Error::out_of_range(format_args!(
            "no more terms were found among heaps up to {}",
            source.search_limit().unwrap_or_default()
        )),
        Err(limit) if is_past_limit(&limit) => {
            let start = |context: &mut _| {
                source.for_each_term_as_needed(indices, None, context, &mut receive)
            };
            match time_limit::within(TIME_FOR_THE_START, context, start) {
                Err(error) if !is_past_limit(&error) => return Err(error),
                _ => limit,
            }
        }
        Err(error) => return Err(error),
    };
    Ok(match different {
        Some(verdict) => verdict,
        None if agreeing == terms.len() => Verdict::Agrees,
        None => Verdict::Unchecked { index: first + agreeing as i64, cause },
    })
}

fn shifted_start(
    first: i64,
    terms: &[BigInt],
    source: &Source,
    context: &mut Context,
) -> Result<Option<i64>> {
    /// Terms tried before all are.
    const PROBE: usize = 12;
    let near = (1..=MAX_SHIFT)
        .flat_map(|shift| [shift, -shift])
        .flat_map(|shift| first.checked_add(shift));
    let starts = [source.offset() as i64].into_iter().chain(near);
    for start in starts.filter(|&start| start != first && start <= i64::MAX - terms.len() as i64) {
        let mut agrees = |terms| match starting_at(start, terms, source, context) {
            // A template need not give a position at every index.
            Err(error) if error.kind() == crate::ErrorKind::Invalid => Ok(false),
            verdict => Ok::<_, Error>(verdict? == Verdict::Agrees),
        };
        if agrees(&terms[..terms.len().min(PROBE)])? && agrees(terms)? {
            return Ok(Some(start));
        }
    }
    Ok(None)
}
