//! Depth-first search with a transposition table, the *memo*, behind every question that needs an
//! answer at each position. It keeps its own stack, so depth costs no call stack.
//!
//! It knows of no other engine. Its caller passes a [`Monitor`], which may stop it.

use std::marker::PhantomData;

use super::answers::Answers;
use super::path::{block, check_no_cycle, make_room, play_listed};
use super::question::{Cacheable, Question};
use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::{Position, Run};
use crate::shortcuts::Shortcuts;

/// Moves between two progress reports.
const REPORT_EVERY: u64 = 1 << 12;

/// How far a search has come.
#[derive(Clone, Copy, Default)]
pub(crate) struct SearchStats {
    /// The moves from the root to the position at hand.
    pub depth: u64,
    /// The moves played so far.
    pub steps: u64,
    /// The positions that the game's shortcuts have answered so far.
    pub shortcuts: u64,
}

/// Sees each position whose moves are about to be listed, the root first. `true` stops the search.
pub(crate) type Monitor<'a, P> = dyn FnMut(&P, SearchStats, &mut Context) -> bool + 'a;

/// The answers to `Q` found so far.
struct Memo<P: Position, Q: Question<P>> {
    answers: Answers<P, Q::Answer>,
    question: PhantomData<fn(Q)>,
}

impl<P: Position, Q: Question<P>> Default for Memo<P, Q> {
    fn default() -> Self {
        Self { answers: Answers::default(), question: PhantomData }
    }
}

/// Searches from `root`, whose own shortcut has been tried. `None` if `monitor` stopped it.
///
/// The memo stays in the context, also after a failure, and is shared with the questions that
/// shortcuts ask in turn.
pub(crate) fn with_cached_memo<P: Position, Q: Cacheable<P>>(
    question: &mut Q,
    root: &P,
    monitor: &mut Monitor<'_, P>,
    context: &mut Context,
) -> Result<Option<Q::Answer>> {
    let table_key = context.table_key::<Memo<P, Q>>(question.variant());
    let (mut memo, mut spare) = (context.take(table_key), None);
    let answer = context.with_scratch(|context| {
        run(question, root, &mut memo, monitor, context, |question, child, memo, context| {
            let shortcut = |context: &mut Context| question.shortcut(child, context);
            context.with_table_put_back(table_key, memo, &mut spare, shortcut)
        })
    });
    context.put(table_key, memo);
    answer
}

/// The same search, with a memo that is dropped at the end.
pub(crate) fn with_own_memo<P: Position, Q: Question<P>>(
    question: &mut Q,
    root: &P,
    monitor: &mut Monitor<'_, P>,
    context: &mut Context,
) -> Result<Option<Q::Answer>> {
    context.with_scratch(|context| {
        run(question, root, &mut Box::default(), monitor, context, |question, child, _, context| {
            question.shortcut(child, context)
        })
    })
}

/// The answer that the context's memo has for `position`, if any.
pub(crate) fn recall<P: Position, Q: Cacheable<P>>(
    question: &Q,
    position: &P,
    context: &mut Context,
) -> Option<Q::Answer> {
    let table_key = context.table_key::<Memo<P, Q>>(question.variant());
    let memo = context.peek(table_key).filter(|memo| memo.answers.len() > 0)?;
    memo.answers.get(&key(question, position.clone())).cloned()
}

/// Adds to the context's memo an answer that was found another way.
pub(crate) fn remember<P: Position, Q: Cacheable<P>>(
    question: &Q,
    position: &P,
    answer: Q::Answer,
    context: &mut Context,
) -> Result<()> {
    let table_key = context.table_key::<Memo<P, Q>>(question.variant());
    let mut memo = context.take(table_key);
    let stored = memo.store(key(question, position.clone()), answer, context);
    context.put(table_key, memo);
    stored
}

/// Frees the context's memo.
pub(crate) fn forget<P: Position, Q: Cacheable<P>>(question: &Q, context: &mut Context) {
    let table_key = context.table_key::<Memo<P, Q>>(question.variant());
    drop(context.take(table_key));
}

/// What the memo stores `position` under.
#[inline]
fn key<P: Position, Q: Question<P>>(question: &Q, position: P) -> P {
    if question.uses_canonical() { position.canonical().unwrap_or(position) } else { position }
}

impl<P: Position, Q: Question<P>> Memo<P, Q> {
    #[inline]
    fn store(&mut self, position: P, answer: Q::Answer, context: &mut Context) -> Result<()> {
        let bytes = block(Q::heap_bytes(&answer));
        self.answers.insert(position, answer, bytes, context)
    }
}

/// A position whose children are being answered. Its runs are `runs[start..]` of the shared buffer
/// while it is on top.
struct Frame<P, Partial> {
    position: P,
    partial: Partial,
    start: usize,
    next: usize,
}

/// The search itself. `shortcut` tries a child's, and is lent the memo to share meanwhile.
fn run<P: Position, Q: Question<P>>(
    question: &mut Q,
    root: &P,
    memo: &mut Box<Memo<P, Q>>,
    monitor: &mut Monitor<'_, P>,
    context: &mut Context,
    mut shortcut: impl FnMut(
        &mut Q,
        &P,
        &mut Box<Memo<P, Q>>,
        &mut Context,
    ) -> Result<Option<Q::Answer>>,
) -> Result<Option<Q::Answer>> {
    if monitor(root, SearchStats::default(), context) {
        return Ok(None);
    }
    let mut stack: Vec<Frame<P, Q::Partial>> = Vec::new();
    let mut runs: Vec<Run<P::Move>> = Vec::new();
    let mut top = open::<P, Q>(key(question, root.clone()), &mut runs, context)?;
    let (mut steps, mut shortcuts) = (0u64, 0);
    loop {
        let (position, answer) = if let Some(run) = runs.get(top.next) {
            steps += 1;
            if steps.is_multiple_of(REPORT_EVERY) {
                context.budget().report(memo.answers.len() as u64, None)?;
            }
            let child = key(question, play_listed(&top.position, run.first())?);
            if let Some(known) = memo.answers.get(&child) {
                absorb(question, &mut top, known, &runs);
                continue;
            }
            let Some(answer) = shortcut(question, &child, memo, context)? else {
                let depth = stack.len() as u64 + 1;
                if monitor(&child, SearchStats { depth, steps, shortcuts }, context) {
                    return Ok(None);
                }
                make_room(&mut stack, context)?;
                stack.push(top);
                check_no_cycle(&stack, |frame| &frame.position, &child)?;
                top = open::<P, Q>(child, &mut runs, context)?;
                continue;
            };
            shortcuts += 1;
            absorb(question, &mut top, &answer, &runs);
            (child, answer)
        } else {
            runs.truncate(top.start);
            let answer = question.finish(top.partial, &top.position, context)?;
            let position = top.position;
            context.refund(block(position.heap_bytes()));
            let Some(parent) = stack.pop() else {
                memo.store(position, answer.clone(), context)?;
                return Ok(Some(answer));
            };
            top = parent;
            absorb(question, &mut top, &answer, &runs);
            (position, answer)
        };
        memo.store(position, answer, context)?;
    }
}

/// Takes in the answer after the frame's next run, and moves on.
#[inline]
fn absorb<P: Position, Q: Question<P>>(
    question: &mut Q,
    frame: &mut Frame<P, Q::Partial>,
    child: &Q::Answer,
    runs: &[Run<P::Move>],
) {
    let settled = question.absorb(&mut frame.partial, child, runs[frame.next].length());
    frame.next = if settled { runs.len() } else { frame.next + 1 };
}

/// Buffers the moves of `position`, since the iterator over them borrows it.
#[inline]
fn open<P: Position, Q: Question<P>>(
    position: P,
    runs: &mut Vec<Run<P::Move>>,
    context: &mut Context,
) -> Result<Frame<P, Q::Partial>> {
    context.charge(block(position.heap_bytes()))?;
    let start = runs.len();
    let push = |run| {
        make_room(runs, context)?;
        runs.push(run);
        Ok::<(), Error>(())
    };
    if Q::BY_RUNS {
        position.shortcuts().runs().try_for_each(push)?;
    } else {
        position.moves().map(Run::single).try_for_each(push)?;
    }
    Ok(Frame { position, partial: Q::Partial::default(), start, next: start })
}
