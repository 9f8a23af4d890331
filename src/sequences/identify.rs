//! Finding a run of terms in the catalogue.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use num_bigint::BigUint;

use super::source::{Source, all, stretch};
use super::terms::Terms;
use crate::budget::Budget;
use crate::context::Context;
use crate::error::Result;
use crate::time_limit::{self, is_past_limit};

/// How far a sequence is searched: until its terms, or their bits in all, reach these.
const MAX_TERMS: usize = 10_000;
const MAX_BITS: u64 = 4_000_000;
const MAX_RISING_BITS: u64 = 100_000_000;
/// A sequence is taken to rise for good once it has risen this often, and for half of its terms.
const RISES: usize = 10;

/// Looks for `terms` as neighbours in each sequence of the catalogue, for at most about `time`.
/// Their indices do not matter.
///
/// A sequence is searched until it has outgrown the terms, and no further than 10,000 terms or 30
/// million digits; about a million digits, if it rises and falls as a triangle does. The quick
/// sequences go first, and the slow ones share the time that is left. Terms past 64 bits are hardly
/// in two sequences, so if a quick one has them, the search ends after a fifth of the time.
/// [`Searched::stopped_before`] says where the time or a limit stopped a sequence.
///
/// # Errors
/// [`Cancelled`](crate::ErrorKind::Cancelled). A limit only ends the search of one sequence.
///
/// ```
/// use std::time::Duration;
/// use playcount::{Budget, sequences};
///
/// let found = sequences::identify(&"4, 56, 1712".parse()?, Duration::from_secs(60), &Budget::new())?;
/// let first = found.iter().find(|searched| !searched.starts.is_empty()).unwrap();
/// assert_eq!((first.sequence.oeis(), &first.starts[..]), (Some("A261747"), &[2][..]));
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn identify(terms: &Terms, time: Duration, budget: &Budget) -> Result<Vec<Searched>> {
    let began = Instant::now();
    // No sequence of the catalogue has a negative term.
    let run: Option<Vec<BigUint>> = terms.values().iter().map(|term| term.to_biguint()).collect();
    let run = run.unwrap_or_default();
    let mut searches: Vec<CatalogueSearch<'_>> =
        all().map(|sequence| CatalogueSearch::new(sequence, &run)).collect();
    let are_telling = run.iter().any(|term| term.bits() > 64);
    let mut time = time;
    for (round, longest_turn) in [time / 100, time, time].into_iter().enumerate() {
        if round == 1
            && are_telling
            && searches.iter().any(|search| search.starts().next().is_some())
        {
            time /= 5;
        }
        let mut waiting: Vec<_> = searches.iter_mut().filter(|s| s.stage == Stage::Open).collect();
        // Those that came furthest are likeliest to finish, and to leave their time to the rest.
        crate::sort::by_key(&mut waiting, |search| search.terms.last().map(BigUint::bits));
        while let Some(search) = waiting.pop() {
            let share = time.saturating_sub(began.elapsed()) / (waiting.len() as u32 + 1);
            if !share.is_zero() {
                search.go_on(share.min(longest_turn), budget)?;
            }
        }
    }
    Ok(searches.into_iter().map(CatalogueSearch::finish).collect())
}

/// What [`identify`] found in one sequence.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Searched {
    /// The sequence.
    pub sequence: Source,
    /// Each index at which the terms start in it, in order.
    pub starts: Vec<u64>,
    /// The first index that was not reached, if the time or a limit cut the search short.
    pub stopped_before: Option<u64>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Open,
    Done,
    PastLimit,
}

struct CatalogueSearch<'a> {
    sequence: Source,
    run: &'a [BigUint],
    largest: Option<&'a BigUint>,
    terms: Vec<BigUint>,
    bits: u64,
    /// How many of the latest terms are each larger than the one before.
    rises: usize,
    /// How many of the latest terms are larger than all of the run.
    past_run: usize,
    stage: Stage,
}

impl<'a> CatalogueSearch<'a> {
    fn new(sequence: Source, run: &'a [BigUint]) -> Self {
        let largest = run.iter().max();
        let can_hold = largest.is_some_and(|largest| {
            sequence
                .search_limit()
                .is_none_or(|bound| *largest <= bound.into() && run.is_sorted_by(|a, b| a < b))
        });
        let stage = if can_hold { Stage::Open } else { Stage::Done };
        Self { sequence, run, largest, terms: Vec::new(), bits: 0, rises: 0, past_run: 0, stage }
    }

    fn next_index(&self) -> u64 {
        self.sequence.offset() + self.terms.len() as u64
    }

    fn go_on(&mut self, time: Duration, budget: &Budget) -> Result<()> {
        let source = self.sequence.clone();
        let mut context = Context::with_budget(budget.clone());
        let result = time_limit::within(time, &mut context, |context| {
            while self.stage == Stage::Open {
                let first = self.next_index();
                let last = first.saturating_add(self.reach());
                source.for_each_term_as_needed(first..=last, None, context, &mut |_, term| {
                    self.push(term.into())
                })?;
                if self.next_index() <= last {
                    self.stage = Stage::Done;
                }
            }
            Ok(())
        });
        match result {
            Err(error) if is_past_limit(&error) => self.stage = Stage::PastLimit,
            result => drop(result?),
        }
        Ok(())
    }

    fn is_rising(&self) -> bool {
        self.sequence.search_limit().is_some() || self.is_lasting(self.rises)
    }

    fn is_lasting(&self, latest: usize) -> bool {
        latest >= RISES && 2 * latest >= self.terms.len()
    }

    /// How many terms to ask for after the next. The last ones cost most, so in a rising sequence it
    /// aims at where the run would end.
    fn reach(&self) -> u64 {
        const SPAN: usize = 4;
        if self.sequence.search_limit().is_some() {
            return u64::MAX;
        }
        let usual = stretch(self.next_index());
        let (Some(largest), [.., earlier, _, _, _, latest]) = (self.largest, &self.terms[..])
        else {
            return usual;
        };
        match latest.bits().saturating_sub(earlier.bits()) {
            growth @ 1.. if self.is_rising() => {
                usual.min(largest.bits().saturating_sub(latest.bits()) * SPAN as u64 / growth)
            }
            _ => usual,
        }
    }

    fn push(&mut self, term: BigUint) -> ControlFlow<()> {
        let rose = self.terms.last().is_some_and(|latest| *latest < term);
        self.rises = if rose { self.rises + 1 } else { 0 };
        self.past_run = if Some(&term) > self.largest { self.past_run + 1 } else { 0 };
        self.bits += term.bits();
        self.terms.push(term);
        let is_done = if self.is_rising() {
            self.has_risen_past_run() || self.bits > MAX_RISING_BITS
        } else {
            self.is_lasting(self.past_run) || self.bits > MAX_BITS
        };
        if !is_done && self.terms.len() < MAX_TERMS {
            return ControlFlow::Continue(());
        }
        self.stage = Stage::Done;
        ControlFlow::Break(())
    }

    /// Whether the run can no longer start, and no start of it is waiting for more terms.
    fn has_risen_past_run(&self) -> bool {
        let rising = &self.terms[self.terms.len() - 1 - self.rises..];
        let tail = &rising[rising.partition_point(|term| *term < self.run[0])..];
        let is_start = |tail: &[BigUint]| tail.len() < self.run.len() && self.run.starts_with(tail);
        let before_rise = 0..self.terms.len() - rising.len();
        !is_start(tail) && !before_rise.into_iter().any(|start| is_start(&self.terms[start..]))
    }

    fn starts(&self) -> impl Iterator<Item = u64> {
        let windows = (self.sequence.offset()..).zip(self.terms.windows(self.run.len().max(1)));
        windows.filter(|(_, window)| *window == self.run).map(|(start, _)| start)
    }

    fn finish(self) -> Searched {
        Searched {
            starts: self.starts().collect(),
            stopped_before: (self.stage != Stage::Done).then(|| self.next_index()),
            sequence: self.sequence,
        }
    }
}
