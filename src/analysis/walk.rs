//! The memoized walk behind every search. It keeps its own stack, so depth costs no call stack.

use std::marker::PhantomData;
use std::mem::size_of;

use num_bigint::BigUint;

use super::answers::Answers;
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};
use crate::position::{Position, Run};

/// What an allocator adds to each block, roughly.
const BLOCK_OVERHEAD: u64 = 16;
/// Moves between two progress reports.
const REPORT_EVERY: u64 = 1 << 12;

/// Something asked of a position that follows from the answers of its children.
pub(super) trait Question<P: Position>: 'static {
    type Answer: Clone + Send + Sync + 'static;
    /// The answers of the children so far, combined.
    type Partial: Default;

    /// Whether positions with one canonical form share an answer.
    const BY_CANONICAL: bool = true;
    /// Whether one move can stand for its whole run, which is true of counts only.
    const BY_RUNS: bool = false;

    fn direct(&mut self, position: &P, context: &mut Context) -> Result<Option<Self::Answer>>;

    /// Takes in `copies` children with one answer. `true` means that the rest cannot matter.
    fn absorb(partial: &mut Self::Partial, child: &Self::Answer, copies: &BigUint) -> bool;

    fn finish(&mut self, partial: Self::Partial, position: &P) -> Self::Answer;

    fn heap_bytes(_answer: &Self::Answer) -> usize {
        0
    }
}

/// The answers to `Q` found so far.
pub(super) struct Memo<P: Position, Q: Question<P>> {
    answers: Answers<P, Q::Answer>,
    question: PhantomData<fn(Q)>,
}

impl<P: Position, Q: Question<P>> Default for Memo<P, Q> {
    fn default() -> Self {
        Self { answers: Answers::default(), question: PhantomData }
    }
}

/// Answers `question`, keeping what the search finds in the context.
pub(super) fn answer<P: Position, Q: Question<P>>(
    mut question: Q,
    position: &P,
    context: &mut Context,
) -> Result<Q::Answer> {
    if let Some(answer) = question.direct(position, context)? {
        return Ok(answer);
    }
    context.with_table(|memo: &mut Memo<P, Q>, context| memo.walk(&mut question, position, context))
}

/// A position whose children are being answered. Its runs are `runs[start..]` of the shared buffer
/// while it is on top.
struct Frame<P, Partial> {
    position: P,
    partial: Partial,
    start: usize,
    next: usize,
}

impl<P: Position, Q: Question<P>> Memo<P, Q> {
    /// Searches from `root`, whose own shortcut has been tried. Charges the table now lent.
    pub(super) fn walk(
        &mut self,
        question: &mut Q,
        root: &P,
        context: &mut Context,
    ) -> Result<Q::Answer> {
        let root = Self::key(root.clone());
        if let Some(answer) = self.answers.get(&root) {
            return Ok(answer.clone());
        }
        let mut stack: Vec<Frame<P, Q::Partial>> = Vec::new();
        let mut runs: Vec<Run<P::Move>> = Vec::new();
        let mut top = Self::open(root, &mut runs, context)?;
        let mut steps = 0u64;
        loop {
            let (position, answer) = if let Some(run) = runs.get(top.next) {
                steps += 1;
                if steps.is_multiple_of(REPORT_EVERY) {
                    context.budget().report(self.answers.len() as u64, None)?;
                }
                let child = Self::key(play_listed(&top.position, run.first())?);
                if let Some(known) = self.answers.get(&child) {
                    Self::absorb(&mut top, known, &runs);
                    continue;
                }
                let Some(answer) = question.direct(&child, context)? else {
                    make_room(&mut stack, context)?;
                    stack.push(top);
                    check_no_cycle(&stack, |frame| &frame.position, &child)?;
                    top = Self::open(child, &mut runs, context)?;
                    continue;
                };
                context.charge(block(child.heap_bytes()))?;
                Self::absorb(&mut top, &answer, &runs);
                (child, answer)
            } else {
                runs.truncate(top.start);
                let answer = question.finish(top.partial, &top.position);
                let position = top.position;
                let Some(parent) = stack.pop() else {
                    self.store(position, answer.clone(), context)?;
                    context.refund(buffer_bytes(&stack) + buffer_bytes(&runs));
                    return Ok(answer);
                };
                top = parent;
                Self::absorb(&mut top, &answer, &runs);
                (position, answer)
            };
            self.store(position, answer, context)?;
        }
    }

    #[inline]
    fn key(position: P) -> P {
        if Q::BY_CANONICAL { position.canonical().unwrap_or(position) } else { position }
    }

    #[inline]
    fn absorb(frame: &mut Frame<P, Q::Partial>, child: &Q::Answer, runs: &[Run<P::Move>]) {
        let settled = Q::absorb(&mut frame.partial, child, runs[frame.next].length());
        frame.next = if settled { runs.len() } else { frame.next + 1 };
    }

    /// Buffers the moves of `position`, since the iterator over them borrows it.
    #[inline]
    fn open(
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
            position.runs().try_for_each(push)?;
        } else {
            position.moves().map(Run::single).try_for_each(push)?;
        }
        Ok(Frame { position, partial: Q::Partial::default(), start, next: start })
    }

    #[inline]
    fn store(&mut self, position: P, answer: Q::Answer, context: &mut Context) -> Result<()> {
        context.charge(block(Q::heap_bytes(&answer)))?;
        self.answers.insert(position, answer, context)
    }
}

/// Plays a move that the position itself listed, so that a refusal is the game's own fault.
#[inline(always)]
pub(super) fn play_listed<P: Position>(position: &P, mv: &P::Move) -> Result<P> {
    position.play(mv).map_err(|error| match error.kind() {
        ErrorKind::IllegalMove => Error::broken_law(format_args!(
            "{position:?} lists the move {mv:?}, but `play` rejects it: {error}"
        )),
        _ => error,
    })
}

/// Brent's test: compares `next` with one ancestor, at a depth that doubles. A descent that never
/// ends among finitely many positions becomes periodic, so this finds it, at no cost in memory.
#[inline]
pub(super) fn check_no_cycle<T, P: Position>(
    path: &[T],
    position: impl Fn(&T) -> &P,
    next: &P,
) -> Result<()> {
    /// Most games are shallower than this, and skip the comparison.
    const SHALLOW: usize = 16;
    if path.len() >= SHALLOW && position(&path[(1 << path.len().ilog2()) - 1]) == next {
        return Err(Error::new(
            ErrorKind::Cycle,
            format_args!("the game can return to {next:?}, so its plays need not end"),
        ));
    }
    Ok(())
}

/// Makes sure that `buffer` can take one more item, and charges for its growth.
#[inline]
pub(super) fn make_room<T>(buffer: &mut Vec<T>, context: &mut Context) -> Result<()> {
    if buffer.len() < buffer.capacity() { Ok(()) } else { grow(buffer, context) }
}

#[cold]
fn grow<T>(buffer: &mut Vec<T>, context: &mut Context) -> Result<()> {
    context.budget().check_cancelled()?;
    let more = buffer.capacity().max(16);
    context.charge(more as u64 * item_bytes::<T>())?;
    buffer.try_reserve_exact(more).map_err(|_| context.budget().exhausted())
}

/// An item that needs dropping probably owns a block of its own.
fn item_bytes<T>() -> u64 {
    size_of::<T>() as u64 + if std::mem::needs_drop::<T>() { 2 * BLOCK_OVERHEAD } else { 0 }
}

fn buffer_bytes<T>(buffer: &Vec<T>) -> u64 {
    (buffer.capacity() as u64).saturating_mul(item_bytes::<T>())
}

fn block(bytes: usize) -> u64 {
    if bytes == 0 { 0 } else { (bytes as u64).saturating_add(BLOCK_OVERHEAD) }
}
