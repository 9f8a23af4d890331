//! The values of one game, as far as they are known.

use std::ops::{ControlFlow, Range};

use super::period::Period;
use super::rule::Rule;
use super::single::Seen;
use super::space::Space;
use super::tuning::{BOUNDS, Tuning, bound_for};
use super::{common, confirm};
use crate::budget::Budget;
use crate::error::Result;

/// One value in so many may be wide before a larger bound pays. Guessing a wide value takes one pass
/// over the rare heaps, and confirming it takes many more splits.
const WIDE_IN_GUESSING: usize = 8;
const WIDE_IN_CONFIRMING: usize = 64;

/// Is shown the exact values so far as they grow, and may stop the work.
pub(super) type Receive<'a> = dyn FnMut(&[u16]) -> ControlFlow<()> + 'a;

pub(crate) struct Table {
    pub(super) rule: Rule,
    /// The value of each heap from 0. Between calls, all are exact.
    pub(super) values: Vec<u16>,
    pub(super) period: Option<Period>,
    pub(super) space: Space,
    pub(super) tuning: Tuning,
    seen: Seen,
}

impl Table {
    pub(super) fn new(rule: Rule) -> Self {
        let (values, period, space, tuning, seen) = Default::default();
        Self { rule, values, period, space, tuning, seen }
    }

    /// The value of a heap that the table was asked to reach.
    #[inline]
    pub fn value(&self, heap: u64) -> u16 {
        self.values[self.period.map_or(heap, |period| period.reduce(heap)) as usize]
    }

    /// The parts from 1 to `largest` that split `left` matches into two heaps worth `wanted` in all.
    pub fn splits_worth(&self, wanted: u16, left: u64, largest: u64) -> impl Iterator<Item = u64> {
        let fits = move |&part: &u64| self.value(part) ^ self.value(left - part) == wanted;
        // While both heaps are past the preperiod, the parts that fit repeat.
        let (first, period) = self.period.map_or((0, 1), |it| (it.preperiod.max(1), it.period));
        let last = largest.min(left.saturating_sub(first));
        let (first, last) = if first > 0 && first <= last { (first, last) } else { (1, 0) };
        let once: Vec<u64> = (first..=last.min(first + period - 1)).filter(fits).collect();
        let turns = if once.is_empty() { 0 } else { (last - first) / period + 1 };
        let repeated = (0..turns).flat_map(move |turn| {
            once.clone().into_iter().filter_map(move |part| part.checked_add(turn * period))
        });
        let middle = repeated.take_while(move |&part| part <= last);
        (1..first)
            .filter(fits)
            .chain(middle)
            .chain((last..largest).map(|part| part + 1).filter(fits))
    }

    /// About the steps that one more heap takes.
    pub(super) fn steps_per_heap(&self) -> f64 {
        const OVERHEAD: usize = 100;
        let (heaps, rule) = (self.values.len(), &self.rule);
        let parts = if self.space.is_sparse(heaps) { self.space.rare.len() } else { heaps / 2 };
        (OVERHEAD + rule.leaving_one.len()) as f64 + rule.leaving_two.len() as f64 * parts as f64
    }

    /// Settles the heaps below `end`, on the way to `goal` if that is known.
    pub(super) fn extend(
        &mut self,
        end: usize,
        goal: Option<u64>,
        budget: &Budget,
        receive: &mut Receive<'_>,
    ) -> Result<ControlFlow<()>> {
        let fewest = self.tuning.stretch / 16;
        let mut exact = self.values.len();
        // One thread idles in the first stretch and the other in the last, so there are several.
        let most = (end.saturating_sub(exact) / 8).clamp(2 * fewest, self.tuning.stretch);
        let flow = loop {
            let flow = receive(&self.values[..exact]);
            if flow.is_break() || exact >= end {
                break flow;
            }
            budget.report(exact as u64, goal)?;
            budget.check_memory(16.0 * self.space.rare.len() as f64, "the list of rare heaps")?;
            let guessed = self.values.len();
            if exact == guessed {
                self.space.review(&self.values, &self.rule);
            }
            let next = end.min(guessed + most.min(self.promising_stretch()));
            if exact == guessed && next - exact < fewest.max(1) {
                // A batch is short where heaps are dear, and while the classes are still young.
                let affordable = (1e8 / self.steps_per_heap()) as usize;
                for _ in exact..end.min(exact + fewest.min(affordable).min(exact / 4) + 1) {
                    let value = self.seen.next_value(&self.values, &self.rule, &self.space)?;
                    self.push(value);
                }
                exact = self.values.len();
            } else {
                exact = self.advance(exact..guessed, next)?;
            }
        };
        self.values.truncate(exact);
        Ok(flow)
    }

    /// How many heaps are worth guessing: as many as have passed since the last rare one, unless
    /// the kernels do not suit the game.
    fn promising_stretch(&self) -> usize {
        let heaps = self.values.len();
        let calm = heaps - self.space.rare.last().map_or(0, |&(heap, _)| heap as usize);
        let suits = !self.rule.leaving_two.is_empty()
            && self.space.is_sparse(heaps)
            && calm > self.rule.most_taken() + 2
            && bound_for(&self.values, WIDE_IN_CONFIRMING).is_some();
        if suits { calm } else { 0 }
    }

    /// Confirms the heaps `guessed` while it guesses on to `end`. Gives the number now exact.
    fn advance(&mut self, guessed: Range<usize>, end: usize) -> Result<usize> {
        let Self { rule, values, space, tuning, seen, .. } = self;
        let (classes, most_taken) = (space.classes, rule.most_taken());
        let [guessing, bound] = [WIDE_IN_GUESSING, WIDE_IN_CONFIRMING]
            .map(|one_in| bound_for(values, one_in).unwrap_or(BOUNDS[2]));
        let reach = (tuning.reach * BOUNDS[0] / bound).min((guessed.start - most_taken - 1) / 2);
        let parts = values[..=reach].to_vec();
        let recent = values[guessed.start - reach - most_taken..].to_vec();
        let guess = match guessing / 128 {
            2 => common::extend::<2>,
            4 => common::extend::<4>,
            _ => common::extend::<8>,
        };
        let (guesses, doubts) = rayon::join(
            || guess(values, end, rule, space, seen, *tuning),
            || confirm::doubts(guessed.clone(), &parts, &recent, rule, classes, bound, tuning.arch),
        );
        guesses?;
        for heap in doubts {
            let value = self.seen.next_value(&self.values[..heap], &self.rule, &self.space)?;
            if value != self.values[heap] {
                self.values.truncate(heap);
                self.push(value);
                return Ok(heap + 1);
            }
        }
        Ok(guessed.end)
    }

    pub(super) fn push(&mut self, value: u16) {
        self.space.add(self.values.len(), value, &self.rule);
        self.values.push(value);
    }
}
