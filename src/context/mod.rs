//! The context: a budget, and the tables that questions share.
//!
//! Every question is a method of [`Context`], and no answer is ever cached globally. So what one
//! question has worked out serves the next on the same context, and dropping it frees everything.
//!
//! # Tables
//!
//! They are all in one map, keyed by their Rust type and their owner. Whoever works on a table moves it
//! out of the map and puts it back afterwards, which leaves the context itself free to be passed on meanwhile.
//!
//! - A game's shortcut borrows its table through [`Context::with_table`]. If that work fails, the
//!   table may be half built, so it is dropped.
//! - An engine calls [`Context::take`] and [`Context::put`]. Its table holds only finished answers,
//!   so it stays after a failure, and a search that was stopped goes on from there.
//!
//! # Memory
//!
//! Memory is estimated, not measured. Each table owns a [`Lease`] of its size, the budget adds up all
//! live leases, and a lease that would take the sum past the limit fails to grow. Dropping a table
//! drops its lease, so nothing has to be paid back by hand.
//!
//! An engine's table has its lease as a field. For all other code the context holds a *current*
//! lease, which [`Context::charge`] grows. Inside `with_table` it is that table's. Inside
//! [`Context::with_scratch`] it is a temporary one, for stacks and buffers.
//!
//! [`questions`] says what happens when questions nest, and after one has run out of memory.

mod questions;
mod tables;

use std::fmt;

pub(crate) use self::tables::TableKey;
use self::tables::{Owner, Tables};
use crate::budget::{Budget, Lease};
use crate::error::Result;

/// A [`Budget`], and the tables that earlier calls have built. Dropping it frees them.
///
/// Most free functions, such as [`count`](crate::count), have a method of the same name here.
/// Use the method to set limits, to watch or cancel the work, or to share work between calls.
///
/// The engine that answers a question, and the reason for each hand-over to another, go to the
/// [`log`](https://docs.rs/log) crate, with the target `playcount` and the level `Info`.
///
/// ```
/// use playcount::{Context, games::chocolate::Chocolate};
///
/// let mut context = Context::new();
/// let bar = Chocolate::new(4, 5)?;
/// let play = context.sample(&bar, 7)?;
/// assert!(context.rank(&bar, &play)? < context.count(&bar)?);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Default)]
pub struct Context {
    budget: Budget,
    tables: Tables,
    /// The lease that [`Context::charge`] grows.
    current_lease: Lease,
    /// The calls of `with_table` and `with_scratch` that have not yet returned.
    open_scopes: u32,
    /// The questions that have not yet returned, one inside another.
    open_questions: u32,
    questions_asked: u64,
    /// Whether a question has met the memory limit of this budget, and left its answers behind.
    has_run_out_of_memory: bool,
    /// For tests: the engine to use where there is a choice, and the latest that answered.
    pub(crate) chosen_engine: Option<Engine>,
    pub(crate) latest_engine: Option<Engine>,
    /// Whether no later question will gain from the answers that a search keeps.
    pub(crate) is_for_one_question: bool,
    /// The steps that the engine of sums has left, while it is on trial. At 0 it fails.
    pub(crate) steps_for_sums: Option<u64>,
}

/// Names an engine. It is public only so that a test can ask for one, or see which has run.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Engine {
    /// The memoized depth-first search, or the engine of sums that it hands over to.
    Search,
    /// The pass over layers.
    Sweep,
    /// Alpha-beta search, for outcomes and nim-values.
    Solver,
    /// The engine of sums or the solver, on the components found in a token game's rules.
    Residual,
}

/// What [`Context::with_table`] keeps: a value, and the lease for what was charged to it.
#[derive(Default)]
struct GameTable<T> {
    value: T,
    lease: Lease,
}

impl Context {
    /// An empty context with the default budget.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty context with the given budget.
    pub fn with_budget(budget: Budget) -> Self {
        let mut context = Self::new();
        context.set_budget(budget);
        context
    }

    /// The budget.
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Replaces the budget and keeps the tables. A search that was cancelled, or met the memory
    /// limit, then goes on from the answers that it had finished.
    pub fn set_budget(&mut self, budget: Budget) {
        self.budget = budget.with_counter_of(&self.budget);
        self.has_run_out_of_memory = false;
    }

    /// The bytes charged for the tables that it holds.
    pub fn memory_used(&self) -> u64 {
        self.budget.used()
    }

    /// Says that this context will be asked just once. A search is then given up sooner for a
    /// sweep, which needs less memory but keeps no answers for later.
    #[must_use]
    pub fn for_one_question(mut self) -> Self {
        self.is_for_one_question = true;
        self
    }

    /// For tests: answers by `engine` wherever no shortcut applies. A sweep still gives way to
    /// search on a game that seems to have a cycle.
    #[doc(hidden)]
    pub fn choose_engine(&mut self, engine: Engine) -> &mut Self {
        self.chosen_engine = Some(engine);
        self
    }

    /// For tests: the engine that answered the latest question that had the choice.
    #[doc(hidden)]
    pub fn latest_engine(&self) -> Option<Engine> {
        self.latest_engine
    }

    /// Lends `work` this context's one table of type `T`, made on first use.
    ///
    /// If `work` fails, the table may be half built, so it is dropped and its charges refunded.
    /// While it is lent, an inner call for the same type gets a fresh one.
    ///
    /// # Errors
    /// Those of `work`.
    ///
    /// ```
    /// #[derive(Default)]
    /// struct Squares(Vec<u64>);
    ///
    /// let mut context = playcount::Context::new();
    /// context.with_table(|squares: &mut Squares, context| {
    ///     context.charge(80)?;
    ///     squares.0.extend((0..10).map(|n| n * n));
    ///     Ok(())
    /// })?;
    /// assert_eq!(context.with_table(|squares: &mut Squares, _| Ok(squares.0[9]))?, 81);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn with_table<T: Default + Send + Sync + 'static, R>(
        &mut self,
        work: impl FnOnce(&mut T, &mut Self) -> Result<R>,
    ) -> Result<R> {
        let key = self.tables.key::<GameTable<T>>(Owner::Game);
        let mut table = self.take(key);
        let GameTable { value, lease } = &mut *table;
        let result = self.charging_to(lease, |context| work(value, context))?;
        self.put(key, table);
        Ok(result)
    }

    /// Runs `work`, and then refunds what it charged: for memory that it frees before it returns.
    pub(crate) fn with_scratch<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        self.charging_to(&mut Lease::default(), work)
    }

    /// Runs `work` with `lease` as the current lease.
    fn charging_to<R>(&mut self, lease: &mut Lease, work: impl FnOnce(&mut Self) -> R) -> R {
        std::mem::swap(&mut self.current_lease, lease);
        self.open_scopes += 1;
        let result = work(self);
        self.open_scopes -= 1;
        std::mem::swap(&mut self.current_lease, lease);
        result
    }

    /// Counts `bytes` against the memory limit, for the table lent by [`Context::with_table`].
    /// Call it before allocating.
    ///
    /// # Errors
    /// [`MemoryLimit`](crate::ErrorKind::MemoryLimit) if they do not fit. Nothing is then charged.
    #[inline]
    pub fn charge(&mut self, bytes: u64) -> Result<()> {
        self.current_lease.grow(bytes, &self.budget)
    }

    /// Takes back `bytes` of the charges for the table now lent, once they are freed.
    #[inline]
    pub fn refund(&mut self, bytes: u64) {
        self.current_lease.shrink(bytes);
    }

    /// Makes `bytes` the whole charge for the table now lent, whose contents are being replaced.
    pub(crate) fn recharge(&mut self, bytes: u64) -> Result<()> {
        self.current_lease.resize(bytes, &self.budget)
    }

    /// The key of an engine's table of type `T`. `variant` tells apart several of that type.
    pub(crate) fn table_key<T: 'static>(&mut self, variant: u64) -> TableKey<T> {
        self.tables.key(Owner::Engine(variant))
    }

    /// The table under `key`, unless there is none yet or it has been taken out.
    pub(crate) fn peek<T: 'static>(&self, key: TableKey<T>) -> Option<&T> {
        self.tables.peek(key)
    }

    /// Takes out the table under `key`, or makes an empty one. [`Self::put`] it back to keep it.
    pub(crate) fn take<T: Default + 'static>(&mut self, key: TableKey<T>) -> Box<T> {
        self.tables.take(key).unwrap_or_default()
    }

    pub(crate) fn put<T: Send + Sync + 'static>(&mut self, key: TableKey<T>, table: Box<T>) {
        self.tables.put(key, table);
    }

    /// Puts back an engine's `table` for as long as a game's `shortcut` runs, so that any questions
    /// that the shortcut asks can read it and add to it.
    ///
    /// The engine's variable must hold something meanwhile. That is the empty table in `spare`,
    /// which the engine keeps between calls so that they do not allocate.
    #[inline]
    pub(crate) fn with_table_put_back<T: Default + Send + Sync + 'static, R>(
        &mut self,
        key: TableKey<T>,
        table: &mut Box<T>,
        spare: &mut Option<Box<T>>,
        shortcut: impl FnOnce(&mut Self) -> R,
    ) -> R {
        self.put(key, std::mem::replace(table, spare.take().unwrap_or_default()));
        let result = shortcut(self);
        *spare = Some(std::mem::replace(table, self.take(key)));
        result
    }
}

impl fmt::Debug for Context {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("budget", &self.budget)
            .field("memory_used", &self.memory_used())
            .finish_non_exhaustive()
    }
}
