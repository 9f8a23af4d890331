//! A game made of closures.

mod bare;

use std::any::Any;
use std::cell::Cell;
use std::fmt::{self, Debug};
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Weak};

use crate::engines::path::block;
use crate::engines::sweep::{Request, WithEncoding};
use crate::error::{Error, Result};
use crate::position::{GameKind, Outcome, Position};
use crate::shortcuts::Shortcuts;

/// A game from a start, and a closure that gives the states after each move.
///
/// ```
/// let takes = vec![1, 2];
/// let stairs = playcount::FnGame::new(10u32, move |&n| {
///     takes.iter().filter_map(|&take| n.checked_sub(take)).collect::<Vec<_>>()
/// });
/// assert_eq!(playcount::count(&stairs)?, 89u32.into());
///
/// let play = playcount::unrank(&stairs, &88u32.into())?;
/// assert_eq!(play.iter().map(ToString::to_string).collect::<Vec<_>>(), ["8", "6", "4", "2", "0"]);
/// let plays: std::collections::HashSet<_> = playcount::list(&stairs).collect::<Result<_, _>>()?;
/// assert!(plays.len() == 89 && plays.contains(&play));
/// # Ok::<(), playcount::Error>(())
/// ```
///
/// The closures may hold rules chosen at run time. Each game made is unequal to every other, so two
/// never share answers in a [`Context`](crate::Context). A closure must give the same answer each
/// time, and may be called from several threads at once. A state that is listed twice is two moves.
///
/// The `try_` forms take closures that can fail. The question then ends in that error.
#[derive(Clone)]
pub struct FnGame<S> {
    state: S,
    closures: Arc<Closures<S>>,
}

type Callback<S, T> = Arc<dyn Fn(&S) -> Result<T> + Send + Sync>;
type Successors<S> = dyn Fn(&S, &mut Vec<S>) -> Result<()> + Send + Sync;
type Hint<S> = dyn Fn(&S) -> i32 + Send + Sync;
/// Adds up what each of some states owns, as blocks of the allocator if the flag is set.
type HeapBytes<S> = dyn Fn(&[S], bool) -> u64 + Send + Sync;

/// Every position changes the count of references. The alignment keeps that off the cache lines
/// that all threads read.
#[derive(Clone)]
#[repr(align(128))]
struct Closures<S> {
    /// Different for every set of rules in the process, and the same in each thread's copy.
    serial: u64,
    kind: GameKind,
    /// Appends to a list that is empty.
    successors: Arc<Successors<S>>,
    canonical: Option<Callback<S, S>>,
    components: Option<Callback<S, Vec<S>>>,
    ending: Option<Callback<S, Outcome>>,
    heap_bytes: Option<Arc<HeapBytes<S>>>,
    hint: Option<Arc<Hint<S>>>,
}

impl<S> Closures<S> {
    #[inline]
    fn heap_bytes(&self, states: &[S], as_blocks: bool) -> u64 {
        match &self.heap_bytes {
            Some(heap_bytes) => heap_bytes(states, as_blocks),
            None if std::mem::needs_drop::<S>() => rounded(64, as_blocks) * states.len() as u64,
            None => 0,
        }
    }
}

#[inline]
fn rounded(bytes: usize, as_block: bool) -> u64 {
    if as_block { block(bytes) } else { bytes as u64 }
}

/// A copy of `closures` whose references the other threads of a sweep seldom count.
fn for_this_thread<S: Clone + 'static>(closures: &Arc<Closures<S>>) -> Arc<Closures<S>> {
    thread_local!(static COPY: Cell<Option<Weak<dyn Any + Send + Sync>>> = const { Cell::new(None) });
    if rayon::current_thread_index().is_none() {
        return Arc::clone(closures);
    }
    let latest = COPY.take().and_then(|copy| copy.upgrade()?.downcast::<Closures<S>>().ok());
    let copy = latest.filter(|copy| copy.serial == closures.serial);
    let copy = copy.unwrap_or_else(|| Arc::new(Closures::clone(closures)));
    COPY.set(Some(Arc::<Closures<S>>::downgrade(&copy)));
    copy
}

fn next_serial() -> u64 {
    static SERIAL: AtomicU64 = AtomicU64::new(0);
    SERIAL.fetch_add(1, Ordering::Relaxed)
}

impl<S: Clone + Eq + Hash + Debug + Send + Sync + 'static> FnGame<S> {
    /// The game at `start`. The order of `successors` is the order of the moves. An iterator that
    /// borrows from the state, or from the closure, must be collected before it is returned.
    pub fn new<I: IntoIterator<Item = S>>(
        start: S,
        successors: impl Fn(&S) -> I + Send + Sync + 'static,
    ) -> Self {
        Self::pushing(start, move |state, next| next.extend(successors(state)))
    }

    /// [`Self::new`], with a closure that pushes the successors onto an empty list. A sweep passes
    /// the same list each time, so with states of a fixed size it allocates nothing for a position.
    ///
    /// ```
    /// // The orders in which to fill twenty cells, so that no cell comes before its left neighbour
    /// // in a row of four.
    /// let game = playcount::FnGame::pushing(0u64, |&filled, next| {
    ///     for cell in (0..20).filter(|cell| filled >> cell & 1 == 0) {
    ///         if cell % 4 == 0 || filled >> (cell - 1) & 1 == 1 {
    ///             next.push(filled | 1 << cell);
    ///         }
    ///     }
    /// });
    /// assert_eq!(playcount::count(&game)?, 305_540_235_000u64.into());
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn pushing(start: S, successors: impl Fn(&S, &mut Vec<S>) + Send + Sync + 'static) -> Self {
        Self::try_pushing(start, move |state, next| {
            successors(state, next);
            Ok(())
        })
    }

    /// Says about how many bytes a state [owns outside itself](Position::heap_bytes), for the memory
    /// limit. Without this, one that needs dropping is taken to own 64.
    #[must_use]
    pub fn with_heap_bytes(self, heap_bytes: impl Fn(&S) -> usize + Send + Sync + 'static) -> Self {
        let of_all = move |states: &[S], as_blocks| {
            states.iter().map(|it| rounded(heap_bytes(it), as_blocks)).fold(0, u64::saturating_add)
        };
        self.amended(|closures| closures.heap_bytes = Some(Arc::new(of_all)))
    }

    /// Adds a [hint](Position::solver_hint) for the order in which the solver tries moves.
    #[must_use]
    pub fn with_solver_hint(self, hint: impl Fn(&S) -> i32 + Send + Sync + 'static) -> Self {
        self.amended(|closures| closures.hint = Some(Arc::new(hint)))
    }

    /// Adds a [canonical form](Position::canonical).
    #[must_use]
    pub fn with_canonical(self, canonical: impl Fn(&S) -> S + Send + Sync + 'static) -> Self {
        self.try_with_canonical(move |state| Ok(canonical(state)))
    }

    /// Adds [components](Position::components). A state that does not split gives just itself.
    #[must_use]
    pub fn with_components(
        self,
        components: impl Fn(&S) -> Vec<S> + Send + Sync + 'static,
    ) -> Self {
        self.try_with_components(move |state| Ok(components(state)))
    }

    /// Says how a finished state [stands](Position::ending) for the player who would move next. The
    /// game becomes [partisan](Self::partisan).
    #[must_use]
    pub fn with_ending(self, ending: impl Fn(&S) -> Outcome + Send + Sync + 'static) -> Self {
        self.try_with_ending(move |state| Ok(ending(state)))
    }

    /// Declares that the [players have different moves](GameKind::Partisan).
    #[must_use]
    pub fn partisan(self) -> Self {
        self.amended(|closures| closures.kind = GameKind::Partisan)
    }

    /// [`Self::new`], with a closure that can fail.
    pub fn try_new(
        start: S,
        successors: impl Fn(&S) -> Result<Vec<S>> + Send + Sync + 'static,
    ) -> Self {
        Self::try_pushing(start, move |state, next| successors(state).map(|states| *next = states))
    }

    /// [`Self::pushing`], with a closure that can fail.
    pub fn try_pushing(
        start: S,
        successors: impl Fn(&S, &mut Vec<S>) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        let closures = Closures {
            serial: next_serial(),
            kind: GameKind::Impartial,
            successors: Arc::new(successors),
            canonical: None,
            components: None,
            ending: None,
            heap_bytes: None,
            hint: None,
        };
        Self { state: start, closures: Arc::new(closures) }
    }

    /// [`Self::with_canonical`], with a closure that can fail.
    #[must_use]
    pub fn try_with_canonical(
        self,
        canonical: impl Fn(&S) -> Result<S> + Send + Sync + 'static,
    ) -> Self {
        self.amended(|closures| closures.canonical = Some(Arc::new(canonical)))
    }

    /// [`Self::with_components`], with a closure that can fail.
    #[must_use]
    pub fn try_with_components(
        self,
        components: impl Fn(&S) -> Result<Vec<S>> + Send + Sync + 'static,
    ) -> Self {
        self.amended(|closures| closures.components = Some(Arc::new(components)))
    }

    /// [`Self::with_ending`], with a closure that can fail.
    #[must_use]
    pub fn try_with_ending(
        self,
        ending: impl Fn(&S) -> Result<Outcome> + Send + Sync + 'static,
    ) -> Self {
        self.partisan().amended(|closures| closures.ending = Some(Arc::new(ending)))
    }

    /// The state that the game is in.
    pub fn state(&self) -> &S {
        &self.state
    }

    /// The same game in another state. The two share answers.
    #[must_use]
    pub fn at(&self, state: S) -> Self {
        Self { state, closures: Arc::clone(&self.closures) }
    }

    /// The moves that pass through `states`, which follow this one: a play, as
    /// [`rank`](fn@crate::rank) wants it. Of two moves to one state it takes the first.
    ///
    /// # Errors
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), naming the first state that does not follow.
    pub fn steps_through(&self, states: impl IntoIterator<Item = S>) -> Result<Vec<Step<S>>> {
        let mut steps: Vec<Step<S>> = Vec::new();
        for state in states {
            let options = self.options(steps.last().map_or(&self.state, Step::state));
            let Some(index) = options.states()?.iter().position(|next| *next == state) else {
                let (turn, from) = (steps.len() + 1, &options.from);
                return Err(Error::illegal_move(format_args!(
                    "move {turn}: {state:?} does not follow {from:?}"
                )));
            };
            steps.push(Step { options: Arc::new(options), index });
        }
        Ok(steps)
    }

    fn amended(self, amend: impl FnOnce(&mut Closures<S>)) -> Self {
        let mut closures =
            Closures { serial: next_serial(), ..Arc::unwrap_or_clone(self.closures) };
        amend(&mut closures);
        Self { state: self.state, closures: Arc::new(closures) }
    }

    fn options(&self, from: &S) -> Options<S> {
        let closures = for_this_thread(&self.closures);
        let mut to = Vec::new();
        Options {
            from: from.clone(),
            to: (closures.successors)(from, &mut to).map(|()| to),
            closures,
        }
    }

    /// A stand-in for a position that a closure failed to give: its one move fails with `error`.
    #[cold]
    fn failed(&self, error: Error) -> Self {
        let kind = self.closures.kind;
        Self::try_new(self.state.clone(), move |_| Err(error.clone()))
            .amended(|closures| closures.kind = kind)
    }
}

impl<S: Clone + Eq + Hash + Debug + Send + Sync + 'static> Position for FnGame<S> {
    type Move = Step<S>;

    fn moves(&self) -> impl Iterator<Item = Step<S>> {
        let options = Arc::new(self.options(&self.state));
        // Only `play` can fail, so a failure is one move that does.
        let moves = options.to.as_ref().map_or(1, Vec::len);
        (0..moves).map(move |index| Step { options: Arc::clone(&options), index })
    }

    fn play(&self, step: &Step<S>) -> Result<Self> {
        let listed = &step.options;
        let state = &listed.states()?[step.index];
        if listed.closures.serial == self.closures.serial && listed.from == self.state {
            return Ok(Self { state: state.clone(), closures: Arc::clone(&listed.closures) });
        }
        if self.options(&self.state).states()?.get(step.index) != Some(state) {
            return Err(Error::illegal_move(format_args!("that is a move from {:?}", listed.from)));
        }
        Ok(self.at(state.clone()))
    }

    fn kind(&self) -> GameKind {
        self.closures.kind
    }

    fn ending(&self) -> Result<Option<Outcome>> {
        self.closures.ending.as_ref().map(|ending| ending(&self.state)).transpose()
    }

    fn canonical(&self) -> Option<Self> {
        let canonical = self.closures.canonical.as_ref()?(&self.state);
        Some(canonical.map_or_else(|error| self.failed(error), |state| self.at(state)))
    }

    fn components(&self) -> Option<Vec<Self>> {
        match self.closures.components.as_ref()?(&self.state) {
            Ok(parts) if parts == std::slice::from_ref(&self.state) => None,
            Ok(parts) => Some(parts.into_iter().map(|part| self.at(part)).collect()),
            Err(error) => Some(vec![self.failed(error)]),
        }
    }

    fn solver_hint(&self) -> Option<i32> {
        self.closures.hint.as_ref().map(|hint| hint(&self.state))
    }

    fn heap_bytes(&self) -> usize {
        self.closures.heap_bytes(std::slice::from_ref(&self.state), false) as usize
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl<S: Clone + Eq + Hash + Debug + Send + Sync + 'static> Shortcuts for FnGame<S> {
    #[expect(private_bounds, private_interfaces, reason = "as in the trait")]
    fn with_encoding<W: WithEncoding<Self>>(
        &self,
        request: &Request<Self>,
        work: W,
    ) -> Result<W::Output> {
        work.run(Self::encoding(request)?)
    }
}

impl<S: PartialEq> PartialEq for FnGame<S> {
    fn eq(&self, other: &Self) -> bool {
        self.state == other.state && self.closures.serial == other.closures.serial
    }
}

impl<S: Eq> Eq for FnGame<S> {}

impl<S: Hash> Hash for FnGame<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.closures.serial, &self.state).hash(hasher);
    }
}

impl<S: Debug> Debug for FnGame<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}

impl<S: fmt::Display> fmt::Display for FnGame<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state.fmt(f)
    }
}

/// One call of the closure. A step carries it, so that `play` need not call again.
struct Options<S> {
    closures: Arc<Closures<S>>,
    from: S,
    to: Result<Vec<S>>,
}

impl<S> Options<S> {
    fn states(&self) -> Result<&[S]> {
        self.to.as_deref().map_err(Clone::clone)
    }
}

/// A move of an [`FnGame`]. It shows as the state that it leads to.
#[derive(Clone)]
pub struct Step<S> {
    options: Arc<Options<S>>,
    index: usize,
}

impl<S> Step<S> {
    /// The state after the move. If the closure failed, `play` refuses the move, and this is the
    /// state before it.
    pub fn state(&self) -> &S {
        self.options.to.as_ref().map_or(&self.options.from, |states| &states[self.index])
    }
}

impl<S: PartialEq> PartialEq for Step<S> {
    fn eq(&self, other: &Self) -> bool {
        self.index == other.index && self.state() == other.state()
    }
}

impl<S: Eq> Eq for Step<S> {}

impl<S: Hash> Hash for Step<S> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.index, self.state()).hash(hasher);
    }
}

impl<S: fmt::Display> fmt::Display for Step<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state().fmt(f)
    }
}

impl<S: Debug> Debug for Step<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.state().fmt(f)
    }
}
