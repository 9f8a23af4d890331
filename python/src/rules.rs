//! The functions of a game written in Python, as the closures of an [`FnGame`].

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use playcount::{FnGame, Outcome, Result};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use pyo3::types::{PyInt, PyIterator, PyList, PyMapping, PySet, PyTuple};
use rustc_hash::FxHashSet;

use crate::error::{exception, invalid};
use crate::job::Job;
use crate::memo::Memo;
use crate::pool::lock;
use crate::spot_check::{Functions, spot_check};
use crate::state::{Reader, State};

/// States that are read, or calls that are made ahead, between two checks of the limits.
const CHECK_EVERY: usize = 256;
const SMALL_GAME: usize = 50_000;

/// The states that a [`spot_check`] may read. The first takes about a millisecond. A later one gets a
/// fiftieth of those that the question has read, and the next comes when that number is four times as
/// large, so that together they cost under 3%.
const LEAST_SPOT_CHECK: u64 = 1500;
const MOST_SPOT_CHECK: u64 = 200_000;
const SPOT_CHECK_SHARE: u64 = 50;

/// The fields of `playcount.Game`.
#[derive(FromPyObject)]
pub struct Definition {
    start: Py<PyAny>,
    successors: Py<PyAny>,
    canonical: Option<Py<PyAny>>,
    components: Option<Py<PyAny>>,
    ending: Option<Py<PyAny>>,
    hint: Option<Py<PyAny>>,
    partisan: bool,
    /// Whether a state is a pair of the moves made and the state that the user sees, as in solutions
    /// with a number of moves.
    #[pyo3(attribute("_counts_moves"))]
    pub counts_moves: bool,
}

/// The functions from a state to states.
#[derive(Clone, Copy, PartialEq)]
pub enum Rule {
    Successors,
    Canonical,
    Components,
}

pub struct Rules {
    definition: Definition,
    job: Job,
    reader: Mutex<Reader>,
    /// By [`Rule`]. Never locked during a call of the function.
    answers: [Mutex<Memo<Box<[State]>>>; 3],
    endings: Mutex<Memo<Outcome>>,
    /// Whether every state and answer is kept, for other threads to read.
    keeps_all: AtomicBool,
    /// Whether `successors` may give a mapping to numbers, since the question has weights of its own.
    accepts_mappings: AtomicBool,
    /// The states that the functions have given to the question, and how many call for a spot check.
    states_read: AtomicU64,
    next_spot_check: AtomicU64,
    /// The most moves that the question makes from the start. The rules need not work beyond them.
    horizon: AtomicU64,
}

impl Rules {
    pub fn game(
        py: Python<'_>,
        definition: Definition,
        job: Job,
    ) -> PyResult<(Arc<Self>, FnGame<State>)> {
        let rules = Arc::new(Self {
            definition,
            job,
            reader: Mutex::default(),
            answers: std::array::from_fn(|_| Mutex::new(Memo::new(1, 0))),
            endings: Mutex::new(Memo::new(1, 0)),
            keeps_all: false.into(),
            accepts_mappings: false.into(),
            states_read: 0.into(),
            next_spot_check: 0.into(),
            horizon: u64::MAX.into(),
        });
        rules.remember(usize::MAX, rules.memo_bytes());
        let start = rules.read(rules.definition.start.bind(py).clone())?;
        let own = Arc::clone(&rules);
        let mut game =
            FnGame::try_pushing(start, move |state, to| own.answer(Rule::Successors, state, to));
        if let Some(canonical) = rules.listing(Rule::Canonical) {
            game = game.try_with_canonical(move |state| Ok(canonical(state)?.swap_remove(0)));
        }
        if let Some(components) = rules.listing(Rule::Components) {
            game = game.try_with_components(components);
        }
        if rules.definition.ending.is_some() {
            let rules = Arc::clone(&rules);
            game = game.try_with_ending(move |state| rules.ending(state));
        }
        if rules.definition.hint.is_some() {
            let rules = Arc::clone(&rules);
            game = game.with_solver_hint(move |state| rules.hint(state));
        }
        if rules.definition.partisan {
            game = game.partisan();
        }
        Ok((rules, game.with_heap_bytes(State::heap_bytes)))
    }

    /// A closure that lists what `rule` gives, if the game has that function.
    pub fn listing(
        self: &Arc<Self>,
        rule: Rule,
    ) -> Option<impl Fn(&State) -> Result<Vec<State>> + use<>> {
        let rules = self.function(rule).map(|_| Arc::clone(self))?;
        Some(move |state: &State| {
            let mut list = Vec::new();
            rules.answer(rule, state, &mut list).map(|()| list)
        })
    }

    fn function(&self, rule: Rule) -> Option<&Py<PyAny>> {
        match rule {
            Rule::Successors => Some(&self.definition.successors),
            Rule::Canonical => self.definition.canonical.as_ref(),
            Rule::Components => self.definition.components.as_ref(),
        }
    }

    pub fn accept_mappings(&self) {
        self.accepts_mappings.store(true, Relaxed);
    }

    pub fn stay_within(&self, moves: u64) {
        self.horizon.store(moves, Relaxed);
    }

    /// The share of the memory limit that answers may take.
    pub fn memo_bytes(&self) -> u64 {
        self.job.memory() / 4
    }

    /// Forgets all answers. From now on each function keeps its first so many, as far as `bytes` go.
    pub fn remember(&self, states: usize, bytes: u64) {
        let Definition { canonical, components, ending, .. } = &self.definition;
        let bytes =
            bytes / (1 + [canonical, components, ending].into_iter().flatten().count() as u64);
        self.answers.iter().for_each(|memo| *lock(memo) = Memo::new(states, bytes));
        *lock(&self.endings) = Memo::new(states, bytes);
    }

    pub fn read(&self, value: Bound<'_, PyAny>) -> PyResult<State> {
        let mut read = Vec::with_capacity(1);
        self.reader(value.py()).push(value, &self.job, &mut read).map(|()| read.swap_remove(0))
    }

    fn reader(&self, py: Python<'_>) -> MutexGuard<'_, Reader> {
        self.reader.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }

    /// A comparison of objects can pass the GIL to a thread that wants the same memo. That one does
    /// without, since to wait would be a deadlock.
    #[inline]
    fn open<'a, T>(&self, memo: &'a Mutex<T>) -> Option<MutexGuard<'a, T>> {
        if self.keeps_all.load(Relaxed) { Some(lock(memo)) } else { memo.try_lock().ok() }
    }

    #[inline]
    fn recall(&self, rule: Rule, state: &State, to: &mut Vec<State>) -> Option<()> {
        self.open(&self.answers[rule as usize])?.get(state, |list| to.extend_from_slice(list))
    }

    /// Fills the empty list `to` with what `rule` gives for `state`, on any thread.
    #[inline]
    fn answer(self: &Arc<Self>, rule: Rule, state: &State, to: &mut Vec<State>) -> Result<()> {
        let mut memo = self.open(&self.answers[rule as usize]);
        if memo
            .as_mut()
            .and_then(|memo| memo.get(state, |list| to.extend_from_slice(list)))
            .is_some()
        {
            return Ok(());
        }
        let keeps = memo.is_some_and(|memo| !memo.is_idle);
        if !self.job.is_on_pool() {
            return self.job.call_here(|py| self.call_keeping(py, rule, state, to, keeps));
        }
        let (rules, state, mut list) = (Arc::clone(self), state.clone(), std::mem::take(to));
        *to = self.job.call(move |py| rules.call(py, rule, state, &mut list).map(|()| list))?;
        Ok(())
    }

    fn call(&self, py: Python<'_>, rule: Rule, state: State, to: &mut Vec<State>) -> PyResult<()> {
        self.call_keeping(py, rule, &state, to, true)
    }

    /// Appends what `rule` gives for `state`, and remembers it if `keeps`.
    #[inline]
    fn call_keeping(
        &self,
        py: Python<'_>,
        rule: Rule,
        state: &State,
        to: &mut Vec<State>,
        keeps: bool,
    ) -> PyResult<()> {
        let (read, first) = (self.states_read.load(Relaxed), to.len());
        if rule != Rule::Successors
            && read >= self.next_spot_check.load(Relaxed)
            && self.relies_on(rule)
        {
            self.spot_check(py, read)?;
        }
        self.call_function(py, rule, state, to)?;
        self.states_read.store(read + (to.len() - first) as u64 + 1, Relaxed);
        if keeps
            && self.function(rule).is_some()
            && let Some(mut memo) = self.open(&self.answers[rule as usize])
        {
            let list = &to[first..];
            memo.insert(state.clone(), list.into(), 16 + bytes_of(list));
        }
        Ok(())
    }

    #[cold]
    fn spot_check(&self, py: Python<'_>, states_read: u64) -> PyResult<()> {
        let most = MOST_SPOT_CHECK.min(self.job.memory() / 1024);
        let allowance = (states_read / SPOT_CHECK_SHARE).min(most).max(LEAST_SPOT_CHECK);
        let start = self.read(self.definition.start.bind(py).clone())?;
        spot_check(py, self, &start, allowance, self.horizon.load(Relaxed))?;
        let next = (4 * states_read).max(2 * SPOT_CHECK_SHARE * LEAST_SPOT_CHECK);
        self.next_spot_check.store(next, Relaxed);
        Ok(())
    }

    fn read_all(&self, rule: Rule, states: &Bound<'_, PyAny>, to: &mut Vec<State>) -> PyResult<()> {
        let py = states.py();
        if let Ok(list) = states.cast_exact::<PyList>()
            && let items = list.iter()
            && items.len() < CHECK_EVERY
        {
            let mut reader = self.reader(py);
            return { items }.try_for_each(|value| reader.push(value, &self.job, to));
        }
        if states.is_none() {
            return Err(PyTypeError::new_err(
                "successors must return an iterable of states, not None",
            ));
        }
        if rule == Rule::Components && maps_to_numbers(states)? {
            return Err(invalid(
                "components gave a mapping to numbers, which would be ignored: \
                list each component as often as it occurs",
            ));
        }
        if !self.accepts_mappings.load(Relaxed) && maps_to_numbers(states)? {
            return Err(invalid(
                "successors gave a mapping to numbers, which would be ignored: \
                give them to `paths` as weight=, or list a state once for each move to it",
            ));
        }
        let (mut reader, mut bytes) = (self.reader(py), 0);
        for (value, count) in states.try_iter()?.zip(1usize..) {
            reader.push(value?, &self.job, to)?;
            if count.is_multiple_of(CHECK_EVERY) {
                // Lists double as they grow, and the memo takes a copy.
                bytes += 3 * bytes_of(&to[to.len() - CHECK_EVERY..]) as u64;
                self.check_limits(py, bytes, count, "the list of a state's successors")?;
            }
        }
        Ok(())
    }

    fn check_limits(&self, py: Python<'_>, bytes: u64, done: usize, what: &str) -> PyResult<()> {
        self.job.budget().check_memory(bytes as f64, what).map_err(exception)?;
        self.job.breathe(py, done as u64)
    }

    fn ending(self: &Arc<Self>, state: &State) -> Result<Outcome> {
        if let Some(known) = self.open(&self.endings).and_then(|mut memo| memo.get(state, |it| *it))
        {
            return Ok(known);
        }
        let (rules, asked) = (Arc::clone(self), state.clone());
        let outcome = self.job.call(move |py| rules.call_ending(py, &asked))?;
        if let Some(mut memo) = self.open(&self.endings) {
            memo.insert(state.clone(), outcome, 0);
        }
        Ok(outcome)
    }

    /// An exception cancels the job, so its 0 is unused.
    fn hint(self: &Arc<Self>, state: &State) -> i32 {
        let (rules, state) = (Arc::clone(self), state.clone());
        let hint = self.job.call(move |py| {
            let hint = rules.definition.hint.as_ref().expect("the game has a hint");
            hint.bind(py).call1((state.object(py),))?.extract()
        });
        hint.unwrap_or(0)
    }

    /// Makes the calls that the engine of sums will need, back to back, and keeps all the answers, so
    /// that its threads seldom wait for Python. It gives their bytes, or `None` if the game is large
    /// and seldom splits. It comes before any other call.
    pub fn call_ahead(&self, py: Python<'_>, start: &State) -> PyResult<Option<u64>> {
        if self.keeps_all.swap(true, Relaxed) {
            return Ok(Some(self.kept_bytes(py)));
        }
        self.remember(usize::MAX, u64::MAX);
        let mut waiting = vec![self.reader(py).intern(start.clone())];
        let (mut met, mut expanded) = (FxHashSet::from_iter([start.clone()]), FxHashSet::default());
        let (mut found, mut calls, mut splits) = (Vec::new(), 0usize, 0);
        while let Some(state) = waiting.pop() {
            self.call(py, Rule::Components, state.clone(), &mut found)?;
            splits += usize::from(found.len() > 1);
            if 8 * splits < calls && (calls > SMALL_GAME || self.kept_bytes(py) > self.memo_bytes())
            {
                self.keeps_all.store(false, Relaxed);
                self.reader(py).stop_interning();
                self.remember(usize::MAX, self.memo_bytes());
                return Ok(None);
            }
            if found.len() == 1 || found.contains(&state) {
                let whole = if found.len() == 1 { found.swap_remove(0) } else { state };
                found.clear();
                if self.recall(Rule::Canonical, &whole, &mut found).is_none() {
                    self.call(py, Rule::Canonical, whole, &mut found)?;
                }
                if let Some(form) = found.pop().filter(|form| expanded.insert(form.clone())) {
                    self.call(py, Rule::Successors, form, &mut found)?;
                }
            }
            waiting.extend(found.drain(..).filter(|next| met.insert(next.clone())));
            calls += 1;
            if calls.is_multiple_of(CHECK_EVERY) {
                self.check_limits(
                    py,
                    self.kept_bytes(py),
                    calls,
                    "the table of the game's states",
                )?;
            }
        }
        Ok(Some(self.kept_bytes(py)))
    }

    fn kept_bytes(&self, py: Python<'_>) -> u64 {
        self.reader(py).interned_bytes
            + self.answers.iter().map(|memo| lock(memo).first_bytes).sum::<u64>()
    }
}

impl Functions for Rules {
    /// Whether the game has this function, and counts go by it. In a partisan game they cannot go by
    /// components, since whose turn it is in one depends on the moves made in the others.
    fn relies_on(&self, rule: Rule) -> bool {
        let is_partisan = self.definition.partisan || self.definition.ending.is_some();
        self.function(rule).is_some() && !(rule == Rule::Components && is_partisan)
    }

    /// Appends what `rule` gives for `state`, with no memo. `None` from `canonical` or `components`
    /// stands for the state itself, and so does a function that the game lacks.
    #[inline]
    fn call_function(
        &self,
        py: Python<'_>,
        rule: Rule,
        state: &State,
        to: &mut Vec<State>,
    ) -> PyResult<()> {
        let answer = match self.function(rule) {
            Some(function) => function.bind(py).call1((state.object(py),))?,
            None => py.None().into_bound(py),
        };
        match rule {
            Rule::Canonical | Rule::Components if answer.is_none() => to.push(state.clone()),
            Rule::Canonical => self.reader(py).push(answer, &self.job, to)?,
            Rule::Successors | Rule::Components => self.read_all(rule, &answer, to)?,
        }
        Ok(())
    }

    /// How a finished state stands for the player who would move next, with no memo.
    fn call_ending(&self, py: Python<'_>, state: &State) -> PyResult<Outcome> {
        let Some(ending) = &self.definition.ending else { return Ok(Outcome::Loss) };
        let answer = ending.bind(py).call1((state.object(py),))?;
        match answer.extract::<String>().as_deref() {
            Ok("win") => Ok(Outcome::Win),
            Ok("draw") => Ok(Outcome::Draw),
            Ok("loss") => Ok(Outcome::Loss),
            _ => Err(invalid(format_args!(
                "ending must return 'win', 'draw' or 'loss', not {}",
                answer.repr()?
            ))),
        }
    }
}

fn maps_to_numbers(states: &Bound<'_, PyAny>) -> PyResult<bool> {
    // The test for a mapping goes through an abstract class, which is slow, so the usual types skip it.
    let is_usual = states.is_instance_of::<PyIterator>()
        || states.is_instance_of::<PyTuple>()
        || states.is_instance_of::<PySet>();
    if is_usual || !states.is_instance_of::<PyMapping>() {
        return Ok(false);
    }
    let values = states.cast::<PyMapping>()?.values()?;
    Ok(values.iter().any(|it| it.is_instance_of::<PyInt>() || it.extract::<f64>().is_ok()))
}

fn bytes_of(states: &[State]) -> usize {
    size_of_val(states) + states.iter().map(State::heap_bytes).sum::<usize>()
}
