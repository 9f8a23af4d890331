//! The value that owns a budget and every cached table.

use std::any::{Any, TypeId};
use std::fmt;

use rustc_hash::FxHashMap;

use crate::budget::Budget;
use crate::error::Result;

/// A [`Budget`], and the tables that earlier calls have built. Dropping it frees them.
///
/// Each one-call function, such as [`count`](crate::count), has a method of the same name here.
/// Use the method to set limits, to watch or cancel the work, or to share work between calls.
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
    tables: FxHashMap<TypeId, Table>,
    /// Bytes charged to the innermost table now lent out.
    lent_bytes: u64,
}

struct Table {
    value: Box<dyn Any + Send + Sync>,
    bytes: u64,
}

impl Context {
    /// An empty context with the default budget.
    ///
    /// ```
    /// assert_eq!(playcount::Context::new().memory_used(), 0);
    /// ```
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty context with the given budget.
    ///
    /// ```
    /// # use playcount::{Budget, Context};
    /// let context = Context::with_budget(Budget::new().with_memory(1 << 20));
    /// assert_eq!(context.budget().memory(), 1 << 20);
    /// ```
    pub fn with_budget(budget: Budget) -> Self {
        let mut context = Self::new();
        context.set_budget(budget);
        context
    }

    /// The budget.
    ///
    /// ```
    /// assert_eq!(playcount::Context::new().budget().memory(), 2 << 30);
    /// ```
    pub fn budget(&self) -> &Budget {
        &self.budget
    }

    /// Replaces the budget and keeps the tables: for going on after a cancellation.
    ///
    /// ```
    /// # use playcount::{Budget, Context};
    /// let mut context = Context::new();
    /// context.set_budget(Budget::new().with_memory(1 << 20));
    /// assert_eq!(context.budget().memory(), 1 << 20);
    /// ```
    pub fn set_budget(&mut self, mut budget: Budget) {
        budget.held = self.budget.held;
        self.budget = budget;
    }

    /// The bytes charged for the tables that it holds.
    ///
    /// ```
    /// assert_eq!(playcount::Context::new().memory_used(), 0);
    /// ```
    pub fn memory_used(&self) -> u64 {
        self.budget.held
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
        let id = TypeId::of::<T>();
        let stored = self.tables.remove(&id);
        let (mut value, bytes) = stored
            .and_then(|table| Some((table.value.downcast::<T>().ok()?, table.bytes)))
            .unwrap_or_default();
        let (result, bytes) = self.metered(bytes, |context| work(&mut value, context));
        self.budget.held -= match result {
            Ok(_) => self.tables.insert(id, Table { value, bytes }).map_or(0, |inner| inner.bytes),
            Err(_) => bytes,
        };
        result
    }

    /// Runs `work`, and then refunds what it charged: for memory that it frees before it returns.
    pub(crate) fn with_scratch<R>(&mut self, work: impl FnOnce(&mut Self) -> R) -> R {
        let (result, bytes) = self.metered(0, work);
        self.budget.held -= bytes;
        result
    }

    fn metered<R>(&mut self, bytes: u64, work: impl FnOnce(&mut Self) -> R) -> (R, u64) {
        let outer = std::mem::replace(&mut self.lent_bytes, bytes);
        let result = work(self);
        (result, std::mem::replace(&mut self.lent_bytes, outer))
    }

    /// Counts `bytes` against the memory limit, for the table lent by [`Context::with_table`].
    /// Call it before allocating.
    ///
    /// # Errors
    /// [`MemoryLimit`](crate::ErrorKind::MemoryLimit) if they do not fit. Nothing is then charged.
    ///
    /// ```
    /// let mut context = playcount::Context::new();
    /// let result = context.with_table(|_: &mut Vec<u8>, context| context.charge(1 << 40));
    /// assert_eq!(result.unwrap_err().kind(), playcount::ErrorKind::MemoryLimit);
    /// ```
    #[inline]
    pub fn charge(&mut self, bytes: u64) -> Result<()> {
        match self.budget.held.checked_add(bytes) {
            Some(held) if held <= self.budget.memory() => {
                self.budget.held = held;
                self.lent_bytes += bytes;
                Ok(())
            }
            _ => Err(self.budget.exhausted()),
        }
    }

    /// Takes back `bytes` of the charges for the table now lent, once they are freed.
    ///
    /// ```
    /// let mut context = playcount::Context::new();
    /// context.with_table(|_: &mut Vec<u8>, context| {
    ///     context.charge(100)?;
    ///     context.refund(60);
    ///     Ok(())
    /// })?;
    /// assert_eq!(context.memory_used(), 40);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    #[inline]
    pub fn refund(&mut self, bytes: u64) {
        let bytes = bytes.min(self.lent_bytes);
        self.lent_bytes -= bytes;
        self.budget.held -= bytes;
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
