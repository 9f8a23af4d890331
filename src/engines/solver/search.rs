//! One thread's depth-first search. It keeps its own stack, so that it can pause and depth costs no
//! call stack, and it sees positions only by their places in a [`Stack`], so that it is compiled once.
//!
//! Opening a position looks all its options up before any is searched (enhanced transposition
//! cutoffs), and those with the fewest replies go first. Every thread searches the whole tree, but puts
//! off an option that another is in, unless both try it first (Weill's ABDADA).

use std::num::NonZeroU64;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::index::Index;
use super::known::{Goal, Known, Scale, TESTS};
use super::nodes::{Load, Stack};
use super::options::{Choice, Options, Part};
use crate::context::Context;
use crate::engines::path::{SHALLOW, cycle};
use crate::error::{Error, Result};

/// Positions opened between two looks at what the other threads have done.
const POLL_EVERY: u64 = 128;
/// Only so many levels of the stack are shown to the other threads.
const SHOWN_LEVELS: usize = 256;
const BUSY_FLAGS: usize = 1 << 10;
/// Counting the replies to every move costs the square of the moves, so it stops at so many.
const MOST_COUNTED: usize = 128;
/// Ordering by replies stops after so many positions where it made no difference, and is then tried
/// again at that interval.
const REORDER_INTERVAL: u32 = 32;
/// An outcome whose search listed fewer moves is not stored: finding it again is quicker.
const LEAST_STORED: u64 = 16;

/// What the threads of one search tell each other.
pub(super) struct Signals {
    /// Some bits of the hash of each position that a thread has been in for a while.
    busy: [AtomicU32; BUSY_FLAGS],
    /// Tells every thread to pause.
    pub pause: AtomicBool,
}

impl Signals {
    pub fn new() -> Self {
        Self { busy: [const { AtomicU32::new(0) }; BUSY_FLAGS], pause: AtomicBool::new(false) }
    }

    #[inline]
    fn flag(&self, hash: u64) -> (&AtomicU32, u32) {
        (&self.busy[hash as usize % BUSY_FLAGS], (hash >> 32) as u32 | 0b11)
    }

    /// If a thread is searching the position: `false` if as its parent's first option, else `true`.
    #[inline]
    fn visitor(&self, hash: u64) -> Option<bool> {
        let (flag, name) = self.flag(hash);
        let held = flag.load(Relaxed);
        (held | 1 == name).then_some(held == name)
    }

    fn set_visitor(&self, hash: u64, visitor: Option<bool>) {
        let (flag, name) = self.flag(hash);
        flag.store(visitor.map_or(0, |is_later| name ^ u32::from(!is_later)), Relaxed);
    }
}

/// An open position. While it is on top, its options are those from `parts` and `choices` on.
struct Frame {
    at: usize,
    goal: Goal,
    parts: usize,
    choices: usize,
    opened_before: u64,
    listed_before: u64,
    /// The test in progress, and the option that is being tried for it.
    test: u32,
    next: usize,
    phase: Phase,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// No option has been searched for this test.
    Start,
    /// The first is being searched.
    First,
    /// Options that another thread is in may be put off.
    Later { has_put_off: bool },
    /// Those that were put off are due.
    Last,
}

/// What a thread works with for one round.
pub(super) struct Round<'a> {
    pub stack: &'a mut dyn Stack,
    pub index: &'a Index,
    pub signals: &'a Signals,
    pub context: &'a mut Context,
}

impl Round<'_> {
    #[inline]
    fn look_up(&self, at: usize, part: &mut Part, scale: Scale) {
        let read = |slot| self.stack.merge(slot, at, Known::default(), scale);
        part.known.learn(self.index.find(part.hash, read).unwrap_or_default(), scale);
    }
}

#[derive(Default)]
pub(super) struct AlphaBeta {
    options: Options,
    frames: Vec<Frame>,
    /// How many of the frames are marked busy.
    shown: usize,
    /// The positions since the replies to their options last differed by more than one.
    since_ordering_helped: u32,
    /// The memory that the stack may take, and the most that a position on it has been seen to.
    most_bytes: u64,
    node_bytes: u64,
    /// The positions that it has opened, and their options.
    pub opened: u64,
    listed: u64,
    /// What it has added to the table.
    pub added: Load,
}

impl AlphaBeta {
    /// A search of the one position on its stack, which has this hash.
    pub fn new(hash: u64, scale: Scale, most_bytes: u64) -> Self {
        let mut options = Options::default();
        options.scale = scale;
        options.parts.push(Part { hash, known: Known::default(), difficulty: 0 });
        Self { options, most_bytes, ..Self::default() }
    }

    /// Goes on until `goal` is reached, or else pauses: on a signal, or after `quota` more positions.
    pub fn run(&mut self, goal: Goal, quota: u64, round: &mut Round<'_>) -> Result<Option<Known>> {
        let last = self.opened + quota;
        loop {
            let root = self.options.parts[0].known;
            let (at, goal) = match self.frames.last_mut() {
                None if root.reaches(goal) => return Ok(Some(root)),
                None => (0, goal),
                Some(frame) if frame.test == TESTS => return Err(out_of_tests()),
                Some(frame) => match frame.advance(&self.options, round.signals)? {
                    Some(question) => question,
                    None => {
                        self.end_test(round);
                        continue;
                    }
                },
            };
            // A sibling's search, or another thread, may have found more since the last look.
            round.look_up(at, &mut self.options.parts[at], self.options.scale);
            if self.options.parts[at].known.reaches(goal) {
                continue;
            }
            self.open(at, goal, round)?;
            if self.opened >= last {
                return Ok(None);
            }
            if self.opened.is_multiple_of(POLL_EVERY) {
                round.context.budget().check_cancelled()?;
                self.poll(round);
                if round.signals.pause.load(Relaxed) {
                    return Ok(None);
                }
            }
        }
    }

    #[inline]
    fn open(&mut self, at: usize, goal: Goal, round: &mut Round<'_>) -> Result<()> {
        let hash = self.options.parts[at].hash;
        // Brent's test for a cycle, as in `path`.
        if self.frames.len() >= SHALLOW {
            let ancestor = self.frames[(1 << self.frames.len().ilog2()) - 1].at;
            if self.options.parts[ancestor].hash == hash && round.stack.are_equal(at, ancestor) {
                return Err(cycle(&format_args!("a position")));
            }
        }
        let (opened_before, listed_before) = (self.opened, self.listed);
        self.opened += 1;
        self.options.learn(at, round.stack.shortcut(at, round.context)?);
        match self.options.parts[at].known.next_test(goal) {
            None => {
                self.store(at, 1, round);
                return Ok(());
            }
            Some(TESTS) => return Err(out_of_tests()),
            Some(_) => {}
        }
        let (parts, choices) = (self.options.parts.len(), self.options.choices.len());
        if self.expand(at, round)? {
            if goal.is_nim() || self.options.choices.len() - choices >= LEAST_STORED as usize {
                self.store(at, 1, round);
            }
            self.truncate(parts, choices, round);
            return Ok(());
        }
        self.listed += (self.options.choices.len() - choices) as u64;
        self.look_up_from(parts, round);
        self.options.learn(at, self.options.verdict_of_all(choices));
        if !self.options.parts[at].known.reaches(goal) {
            round.stack.prefetch(round.index.vacancy(hash));
            match goal {
                Goal::AtLeast(_) => self.order_by_points(choices),
                _ => self.order(goal, choices, round),
            }
        }
        let (test, next, phase) = (0, choices, Phase::Start);
        self.frames.push(Frame {
            at,
            goal,
            parts,
            choices,
            opened_before,
            listed_before,
            test,
            next,
            phase,
        });
        self.start_test(round);
        self.show(round);
        Ok(())
    }

    /// Lists the options of the position `at`, or gives `true` if it is known without them all.
    #[inline]
    fn expand(&mut self, at: usize, round: &mut Round<'_>) -> Result<bool> {
        // Options are taken to be no larger than the largest position so far. Vectors double.
        let bytes = round.stack.bytes(at) + size_of::<(Part, Choice, Frame)>() as u64;
        if bytes > self.node_bytes {
            self.node_bytes = bytes;
            self.options.room = (self.most_bytes / (2 * bytes)).min(i32::MAX as u64) as usize;
        }
        self.options.start_listing();
        let end = round.stack.expand(at, &mut self.options, round.index, round.context)?;
        self.options.learn(at, end.unwrap_or_default());
        Ok(end.is_some())
    }

    /// Looks up the parts from `first` on, in two passes so that their waits for memory overlap.
    #[inline]
    fn look_up_from(&mut self, first: usize, round: &Round<'_>) {
        let parts = &mut self.options.parts[first..];
        // Between the passes, `difficulty` says whether a tag matched.
        for part in parts.iter_mut() {
            let slot =
                round.index.find(part.hash, Some).inspect(|&slot| round.stack.prefetch(slot));
            part.difficulty = slot.is_some().into();
        }
        for (part, at) in parts.iter_mut().zip(first..) {
            if std::mem::take(&mut part.difficulty) == 1 {
                round.look_up(at, part, self.options.scale);
            }
        }
    }

    /// Sorts the options from `first` on by the hints of their open parts, or else by their replies.
    fn order(&mut self, goal: Goal, first: usize, round: &Round<'_>) {
        let Options { parts, choices, .. } = &mut self.options;
        let choices = &mut choices[first..];
        self.since_ordering_helped = self.since_ordering_helped.wrapping_add(1);
        let is_due = self.since_ordering_helped < REORDER_INTERVAL
            || self.since_ordering_helped.is_multiple_of(REORDER_INTERVAL);
        let counts = (is_due || goal.is_nim()) && choices.len() <= MOST_COUNTED;
        let (mut least, mut most, mut is_hinted) = (i64::MAX, i64::MIN, false);
        for choice in choices.iter_mut() {
            for (at, part) in choice.parts().zip(&mut parts[choice.parts()]) {
                let is_open = match goal {
                    Goal::Bound(test) => !part.known.decides(1 - test),
                    Goal::Outcome | Goal::AtLeast(_) => true,
                    Goal::NimValue | Goal::Equals(_) => part.known.nim_value().is_none(),
                };
                if is_open {
                    let hint = round.stack.hint(at);
                    is_hinted |= hint.is_some();
                    let replies =
                        || if counts { round.stack.count_moves(at, MOST_COUNTED) } else { 0 };
                    part.difficulty = hint.unwrap_or_else(|| replies() as i32);
                    choice.rank += i64::from(part.difficulty);
                }
            }
            if choice.rank != 0 {
                (least, most) = (least.min(choice.rank), most.max(choice.rank));
            }
        }
        let differ = most > least.saturating_add(1);
        if differ {
            self.since_ordering_helped = 0;
        }
        if is_hinted || goal.is_nim() || counts && self.since_ordering_helped < REORDER_INTERVAL {
            sort_by_rank(choices);
        }
    }

    /// Sorts the options from `first` on for a score: extra turns first, and then by their points.
    fn order_by_points(&mut self, first: usize) {
        let choices = &mut self.options.choices[first..];
        for choice in choices.iter_mut() {
            choice.rank = -(i64::from(choice.gain.again) << 32) - i64::from(choice.gain.points);
        }
        sort_by_rank(choices);
    }

    /// Starts the next test of the position on top, or closes it if it needs none.
    #[inline]
    fn start_test(&mut self, round: &mut Round<'_>) {
        let depth = self.frames.len() - 1;
        let frame = &mut self.frames[depth];
        let (at, work) = (frame.at, self.opened - frame.opened_before);
        let Some(test) = self.options.parts[at].known.next_test(frame.goal) else {
            if frame.goal.is_nim() || self.listed - frame.listed_before >= LEAST_STORED {
                self.store(at, work, round);
            }
            return self.unwind(depth, round);
        };
        (frame.test, frame.next, frame.phase) = (test, frame.choices, Phase::Start);
        if depth < self.shown {
            self.store(at, work, round);
        }
    }

    /// Ends the test on top, which the option being tried has passed, or else all have failed.
    fn end_test(&mut self, round: &mut Round<'_>) {
        let frame = self.frames.last().expect("a position is open");
        self.options.learn(frame.at, self.options.verdict_of_all(frame.choices));
        self.start_test(round);
    }

    #[inline]
    fn store(&mut self, at: usize, work: u64, round: &Round<'_>) {
        let (Part { hash, known, .. }, log_work) = (self.options.parts[at], work.ilog2() as u8);
        let Some(bits) = NonZeroU64::new(known.bits()) else { return };
        let merge = |slot| round.stack.merge(slot, at, known, self.options.scale).and(Some(slot));
        match round.index.find(hash, merge) {
            Some(slot) => round.index.add_work(slot, log_work),
            None => {
                let slot = round.index.vacancy(hash);
                round.index.fill(slot, hash, log_work);
                self.added += round.stack.replace(slot, at, bits);
            }
        }
    }

    /// Leaves `depth` positions open.
    #[inline]
    fn unwind(&mut self, depth: usize, round: &mut Round<'_>) {
        let Some(&Frame { parts, choices, .. }) = self.frames.get(depth) else { return };
        while self.shown > depth {
            self.shown -= 1;
            round.signals.set_visitor(self.options.parts[self.frames[self.shown].at].hash, None);
        }
        self.truncate(parts, choices, round);
        self.frames.truncate(depth);
    }

    #[inline]
    fn truncate(&mut self, parts: usize, choices: usize, round: &mut Round<'_>) {
        round.stack.truncate(parts);
        self.options.parts.truncate(parts);
        self.options.choices.truncate(choices);
    }

    /// Marks as busy each open option of a position that has taken long enough to be worth sharing.
    #[inline]
    fn show(&mut self, round: &Round<'_>) {
        while self.shown < self.frames.len().min(SHOWN_LEVELS) {
            let parent = &self.frames[self.shown.saturating_sub(1)];
            if parent.opened_before + POLL_EVERY / 2 > self.opened {
                break;
            }
            let hash = self.options.parts[self.frames[self.shown].at].hash;
            round.signals.set_visitor(hash, Some(parent.phase != Phase::First));
            self.shown += 1;
        }
    }

    /// Drops any test that another thread has finished.
    fn poll(&mut self, round: &mut Round<'_>) {
        for depth in 0..self.shown {
            let Frame { at, test, goal, .. } = self.frames[depth];
            round.look_up(at, &mut self.options.parts[at], self.options.scale);
            if self.options.parts[at].known.next_test(goal) != Some(test) {
                self.unwind(depth + 1, round);
                self.start_test(round);
                break;
            }
        }
    }
}

impl Frame {
    /// Moves on to an option that may pass the test, and says what to ask about it. `None` if that
    /// option has passed, or none is left.
    #[inline]
    fn advance(&mut self, options: &Options, signals: &Signals) -> Result<Option<(usize, Goal)>> {
        loop {
            let Some(choice) = options.choices.get(self.next) else {
                if self.phase != (Phase::Later { has_put_off: true }) {
                    return Ok(None);
                }
                (self.next, self.phase) = (self.choices, Phase::Last);
                continue;
            };
            let passes = options.verdict(choice).result(self.goal, self.test);
            if passes == Some(true) {
                return Ok(None);
            }
            if passes.is_none() {
                let (at, goal) = options.question(choice, self.goal, self.test)?;
                let visitor = || signals.visitor(options.parts[at].hash);
                let is_put_off = match self.phase {
                    Phase::Start => visitor() == Some(true),
                    Phase::First | Phase::Later { .. } => visitor().is_some(),
                    Phase::Last => false,
                };
                self.phase = match self.phase {
                    _ if is_put_off => Phase::Later { has_put_off: true },
                    Phase::Start => Phase::First,
                    Phase::First => Phase::Later { has_put_off: false },
                    phase => phase,
                };
                if is_put_off {
                    self.next += 1;
                    continue;
                }
                return Ok(Some((at, goal)));
            }
            self.next += 1;
        }
    }
}

fn sort_by_rank(choices: &mut [Choice]) {
    choices.sort_by_key(|choice| choice.rank);
}

#[cold]
fn out_of_tests() -> Error {
    Error::too_large(format_args!("the solver tells only nim-values below {TESTS} apart"))
}
