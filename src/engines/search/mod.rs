//! Depth-first search with a transposition table, the *memo*, behind every question that needs an
//! answer at each position. It keeps its own stack, so depth costs no call stack.

mod trial;

use std::marker::PhantomData;

use num_bigint::BigUint;

pub(crate) use self::trial::Trial;
use super::answers::Answers;
use super::path::{block, check_no_cycle, make_room, play_listed};
use super::sums;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::{Position, Run};
use crate::shortcuts::Shortcuts;

/// Moves between two progress reports.
const REPORT_EVERY: u64 = 1 << 12;
/// A sum with more moves than this is never searched as a whole.
const MANY_MOVES: usize = 1 << 12;

/// Something asked of a position that follows from the answers of its children.
pub(crate) trait Question<P: Position> {
    type Answer: Clone;
    /// The answers of the children so far, combined.
    type Partial: Default;

    /// Whether positions with one canonical form share an answer.
    const BY_CANONICAL: bool = true;
    /// Whether one move can stand for its whole run, which is true of counts only.
    const BY_RUNS: bool = false;
    /// What takes over the whole question if the game proves to be a disjunctive sum.
    const BY_SUMS: Option<Route<Self, P, Self::Answer>> = None;

    /// [`Self::BY_CANONICAL`], for a question whose variants differ in it.
    fn goes_by_canonical(&self) -> bool {
        Self::BY_CANONICAL
    }

    /// Whether a search stops once the game proves to be a disjunctive sum.
    fn goes_by_sums(&self) -> bool {
        Self::BY_SUMS.is_some()
    }

    /// What its counts are reduced by, or 0.
    fn modulus(&self) -> u64 {
        0
    }

    /// Tells apart questions of one type whose answers differ.
    fn variant(&self) -> u64 {
        self.modulus()
    }

    fn direct(&mut self, position: &P, context: &mut Context) -> Result<Option<Self::Answer>>;

    /// Takes in `copies` children with one answer. `true` means that the rest cannot matter.
    fn absorb(&self, partial: &mut Self::Partial, child: &Self::Answer, copies: &BigUint) -> bool;

    /// What it charges to the context is refunded when the walk ends.
    fn finish(
        &mut self,
        partial: Self::Partial,
        position: &P,
        context: &mut Context,
    ) -> Result<Self::Answer>;

    fn heap_bytes(_answer: &Self::Answer) -> usize {
        0
    }
}

/// A question whose answers a context can keep.
pub(crate) trait Kept<P: Position>:
    Question<P, Answer: Send + Sync> + Send + 'static
{
}

impl<P: Position, Q: Question<P, Answer: Send + Sync> + Send + 'static> Kept<P> for Q {}

/// Another engine's way to answer a question `Q`.
pub(crate) type Route<Q, P, A> = fn(&Q, &P, &mut Context) -> Result<A>;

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

/// Answers `question`. Whatever is finished stays in the context, also if the rest fails, and the
/// questions that a shortcut asks in turn share it.
pub(crate) fn answer<P: Position, Q: Kept<P>>(
    question: Q,
    position: &P,
    context: &mut Context,
) -> Result<Q::Answer> {
    answer_by(question, position, context, |question, position, context| {
        Ok(search(question, position, None, context)?.expect("only a trial gives up"))
    })
}

/// Answers `question` from the memo, or by the position's shortcut, or else by `work`.
pub(crate) fn answer_by<P: Position, Q: Kept<P>>(
    mut question: Q,
    position: &P,
    context: &mut Context,
    work: fn(&mut Q, &P, &mut Context) -> Result<Q::Answer>,
) -> Result<Q::Answer> {
    let cache_key = context.cache_key::<Memo<P, Q>>(question.variant());
    if let Some(memo) = context.peek(cache_key).filter(|memo| memo.answers.len() > 0)
        && let Some(answer) = memo.answers.get(&key(&question, position.clone()))
    {
        return Ok(answer.clone());
    }
    context.ask(|context| {
        let asked = context.questions_asked();
        let Some(answer) = question.direct(position, context)? else {
            return work(&mut question, position, context);
        };
        // A shortcut that asks in turn is a recursion, and needs the memo as a search does.
        if context.questions_asked() > asked {
            let stored = remember(&question, position, answer.clone(), context);
            // The answer is good without the room to keep it, but a recursion is not.
            stored.or_else(|error| if context.is_nested() { Err(error) } else { Ok(()) })?;
        }
        Ok(answer)
    })
}

/// Searches from `position`, whose own shortcut has been tried, with the context's memo. A trial
/// gives `None` once the game proves large and wide, and so does a sum for which there is no route.
pub(crate) fn search<P: Position, Q: Kept<P>>(
    question: &mut Q,
    position: &P,
    trial: Option<&mut Trial>,
    context: &mut Context,
) -> Result<Option<Q::Answer>> {
    walk_with_memo(question, position, (trial, true), context)
}

/// [`search`], to the end, whether or not the game falls apart.
pub(crate) fn search_whole<P: Position, Q: Kept<P>>(
    question: &mut Q,
    position: &P,
    context: &mut Context,
) -> Result<Option<Q::Answer>> {
    walk_with_memo(question, position, (None, false), context)
}

fn walk_with_memo<P: Position, Q: Kept<P>>(
    question: &mut Q,
    position: &P,
    (trial, heeds_sums): (Option<&mut Trial>, bool),
    context: &mut Context,
) -> Result<Option<Q::Answer>> {
    let cache_key = context.cache_key::<Memo<P, Q>>(question.variant());
    let mut walk = Walk { memo: context.take(cache_key), trial, heeds_sums };
    let mut spare = None;
    let stop = context.with_scratch(|context| {
        walk.run(question, position, context, |question, child, memo, context| {
            context.sharing(cache_key, memo, &mut spare, |context| question.direct(child, context))
        })
    });
    context.put(cache_key, walk.memo);
    if let (Ok(Stop::FallsApart), Some(trial)) = (&stop, walk.trial) {
        trial.has_fallen_apart = true;
    }
    conclude(stop?, question, position, context)
}

fn conclude<P: Position, Q: Question<P>>(
    stop: Stop<Q::Answer>,
    question: &Q,
    root: &P,
    context: &mut Context,
) -> Result<Option<Q::Answer>> {
    match (stop, Q::BY_SUMS) {
        (Stop::Answered(answer), _) => Ok(Some(answer)),
        (Stop::FallsApart, Some(by_sums)) => by_sums(question, root, context).map(Some),
        _ => Ok(None),
    }
}

/// Adds to the context's memo an answer that was found another way.
pub(crate) fn remember<P: Position, Q: Kept<P>>(
    question: &Q,
    position: &P,
    answer: Q::Answer,
    context: &mut Context,
) -> Result<()> {
    let cache_key = context.cache_key::<Memo<P, Q>>(question.variant());
    let mut memo = context.take(cache_key);
    let stored = memo.store(key(question, position.clone()), answer, context);
    context.put(cache_key, memo);
    stored
}

/// Frees the context's memo, and the components that were explored in its place.
pub(crate) fn forget<P: Position, Q: Kept<P>>(question: &Q, context: &mut Context) {
    let cache_key = context.cache_key::<Memo<P, Q>>(question.variant());
    context.take(cache_key).answers.release(context);
    sums::forget::<P>(question.modulus(), context);
}

/// Shows `question` every position from `root` on, each once, and keeps nothing. The root's own
/// shortcut is not tried. Gives the root's answer, unless it is a trial that [gives up](search).
pub(crate) fn visit<P: Position, Q: Question<P>>(
    question: &mut Q,
    root: &P,
    trial: Option<&mut Trial>,
    context: &mut Context,
) -> Result<Option<Q::Answer>> {
    context.clear_if_crowded();
    let mut walk = Walk { memo: Box::default(), trial, heeds_sums: true };
    let stop = context.ask_once(|context| {
        walk.run(question, root, context, |question, child, _, context| {
            question.direct(child, context)
        })
    });
    walk.memo.answers.release(context);
    conclude(stop?, question, root, context)
}

#[inline]
fn key<P: Position, Q: Question<P>>(question: &Q, position: P) -> P {
    if question.goes_by_canonical() { position.canonical().unwrap_or(position) } else { position }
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

enum Stop<A> {
    Answered(A),
    /// The game has components, and the question has a route for that.
    FallsApart,
    TrialOver,
}

struct Walk<'a, P: Position, Q: Question<P>> {
    memo: Box<Memo<P, Q>>,
    trial: Option<&'a mut Trial>,
    heeds_sums: bool,
}

impl<P: Position, Q: Question<P>> Walk<'_, P, Q> {
    /// Searches from `root`, whose own shortcut has been tried. `direct` tries a child's.
    fn run(
        &mut self,
        question: &mut Q,
        root: &P,
        context: &mut Context,
        mut direct: impl FnMut(
            &mut Q,
            &P,
            &mut Box<Memo<P, Q>>,
            &mut Context,
        ) -> Result<Option<Q::Answer>>,
    ) -> Result<Stop<Q::Answer>> {
        let by_sums = self.heeds_sums && question.goes_by_sums();
        // Without this, each term of a table would search down to its first split again.
        let modulus = question.modulus();
        let was_explored = |position: &P, context: &mut Context| {
            sums::has_met(position, modulus, context)
                || modulus != 0 && sums::has_met(position, 0, context)
        };
        if by_sums && (sums::splits(root) || was_explored(root, context)) {
            return Ok(Stop::FallsApart);
        }
        let mut stack: Vec<Frame<P, Q::Partial>> = Vec::new();
        let mut runs: Vec<Run<P::Move>> = Vec::new();
        let mut top = Self::open(key(question, root.clone()), &mut runs, context)?;
        let mut steps = 0u64;
        loop {
            let (position, answer) = if let Some(run) = runs.get(top.next) {
                steps += 1;
                if steps.is_multiple_of(REPORT_EVERY) {
                    context.budget().report(self.memo.answers.len() as u64, None)?;
                }
                let child = key(question, play_listed(&top.position, run.first())?);
                if let Some(known) = self.memo.answers.get(&child) {
                    Self::absorb(question, &mut top, known, &runs);
                    continue;
                }
                let Some(answer) = direct(question, &child, &mut self.memo, context)? else {
                    if by_sums
                        && (self.falls_apart_at(&child)
                            || stack.is_empty() && was_explored(&child, context))
                    {
                        return Ok(Stop::FallsApart);
                    }
                    if let Some(trial) = &mut self.trial
                        && trial.is_over_after_opening(stack.len(), steps, context)
                    {
                        return Ok(Stop::TrialOver);
                    }
                    make_room(&mut stack, context)?;
                    stack.push(top);
                    check_no_cycle(&stack, |frame| &frame.position, &child)?;
                    top = Self::open(child, &mut runs, context)?;
                    continue;
                };
                if let Some(trial) = &mut self.trial {
                    trial.note_shortcut();
                }
                Self::absorb(question, &mut top, &answer, &runs);
                (child, answer)
            } else {
                runs.truncate(top.start);
                let answer = question.finish(top.partial, &top.position, context)?;
                let position = top.position;
                context.refund(block(position.heap_bytes()));
                let Some(parent) = stack.pop() else {
                    self.memo.store(position, answer.clone(), context)?;
                    return Ok(Stop::Answered(answer));
                };
                top = parent;
                Self::absorb(question, &mut top, &answer, &runs);
                (position, answer)
            };
            self.memo.store(position, answer, context)?;
        }
    }

    /// Whether `position` shows that the engine of sums is the better one. That engine uses one
    /// core and keeps every component, so a game that might be swept must split often to get it.
    fn falls_apart_at(&mut self, position: &P) -> bool {
        sums::splits(position)
            && (self.trial.as_mut().is_none_or(|trial| trial.splits_often_after_split())
                || position.moves().nth(MANY_MOVES).is_some())
    }

    #[inline]
    fn absorb(
        question: &Q,
        frame: &mut Frame<P, Q::Partial>,
        child: &Q::Answer,
        runs: &[Run<P::Move>],
    ) {
        let settled = question.absorb(&mut frame.partial, child, runs[frame.next].length());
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
            position.shortcuts().runs().try_for_each(push)?;
        } else {
            position.moves().map(Run::single).try_for_each(push)?;
        }
        Ok(Frame { position, partial: Q::Partial::default(), start, next: start })
    }
}
