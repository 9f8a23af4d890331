//! Memory limit, progress and cancellation for long work, and the limits that no budget lifts.

use std::fmt::{self, Display};
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use crate::error::{Error, ErrorKind, Result};

/// The most decimal digits that one result may have.
const MAX_DIGITS: f64 = 1e9;
/// The most word operations that one job may need, by its estimate: some hours on one core.
const MAX_STEPS: f64 = 3e13;

/// What long work may use, and how it is watched. A [`Context`](crate::Context) carries one.
///
/// The default allows [`Budget::DEFAULT_MEMORY`], reports to no one and is never cancelled.
///
/// ```
/// use playcount::{Budget, Cancel, Context, ErrorKind, games::chocolate::Chocolate};
///
/// let cancel = Cancel::new();
/// let budget = Budget::new()
///     .with_memory(64 << 20)
///     .with_progress(|progress| eprintln!("{} of {:?}", progress.done(), progress.total()))
///     .with_cancel(cancel.clone());
/// let mut context = Context::with_budget(budget);
/// assert_eq!(context.count(&Chocolate::new(2, 3)?)?, 56u32.into());
///
/// cancel.cancel(); // Any thread may do this, at any time.
/// assert_eq!(context.count(&Chocolate::new(100, 100)?).unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone)]
pub struct Budget {
    memory: u64,
    /// The bytes in use: the sum of all live [`Lease`]s, on any thread. Clones share it.
    leased: Arc<AtomicU64>,
    pub(crate) log: Log,
    progress: Option<Arc<dyn Fn(Progress) + Send + Sync>>,
    cancel: Option<Cancel>,
}

impl Budget {
    /// The default memory limit, in bytes: 2 GiB.
    pub const DEFAULT_MEMORY: u64 = 2 << 30;

    /// The default budget.
    pub fn new() -> Self {
        let (leased, log) = Default::default();
        Self { memory: Self::DEFAULT_MEMORY, leased, log, progress: None, cancel: None }
    }

    /// Sets the memory limit, in bytes. Use is estimated, so leave some room.
    #[must_use]
    pub fn with_memory(mut self, bytes: u64) -> Self {
        self.memory = bytes;
        self
    }

    /// Has `report` called as work advances, often and from any thread.
    #[must_use]
    pub fn with_progress(mut self, report: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        self.progress = Some(Arc::new(report));
        self
    }

    /// Makes work stop with [`ErrorKind::Cancelled`] soon after `cancel` is set.
    #[must_use]
    pub fn with_cancel(mut self, cancel: Cancel) -> Self {
        self.cancel = Some(cancel);
        self
    }

    /// The memory limit, in bytes.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    /// Says how far work has come. A long shortcut of your own should call this now and then.
    ///
    /// # Errors
    /// [`ErrorKind::Cancelled`] once the work is cancelled.
    pub fn report(&self, done: u64, total: Option<u64>) -> Result<()> {
        if let Some(report) = &self.progress {
            report(Progress { done, total });
        }
        self.check_cancelled()
    }

    /// [`Budget::report`] with nothing to say: cheap enough for an inner loop.
    ///
    /// # Errors
    /// [`ErrorKind::Cancelled`] once the work is cancelled.
    #[inline]
    pub fn check_cancelled(&self) -> Result<()> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Err(Error::new(ErrorKind::Cancelled, "the work was cancelled"));
        }
        Ok(())
    }

    /// Tells the `log` crate which engine is at work, or why it hands over to another.
    pub(crate) fn log(&self, message: fmt::Arguments<'_>) {
        if log::log_enabled!(target: "playcount", log::Level::Info) && self.log.admits(message) {
            log::info!(target: "playcount", "{message}");
        }
    }

    /// The same limit and cancel flag, for a part of a job that reports its own progress.
    pub(crate) fn quiet(&self) -> Self {
        Self { progress: None, log: Log::Nothing, ..self.clone() }
    }

    /// The same progress and cancel flag, for work whose memory is counted by itself, up to `memory`.
    pub(crate) fn with_own_counter(&self, memory: u64) -> Self {
        Self { memory, leased: Arc::default(), ..self.clone() }
    }

    /// This budget, with the leases of `earlier` counted against it in place of its own.
    pub(crate) fn with_counter_of(self, earlier: &Self) -> Self {
        Self { leased: Arc::clone(&earlier.leased), ..self }
    }

    /// A lease of no bytes yet.
    pub(crate) fn lease(&self) -> Lease {
        Lease { leased: Some(Arc::clone(&self.leased)), bytes: 0 }
    }

    /// The bytes of all leases.
    #[inline]
    pub(crate) fn used(&self) -> u64 {
        self.leased.load(Ordering::Relaxed)
    }

    /// The bytes that the limit still allows.
    #[inline]
    pub(crate) fn room(&self) -> u64 {
        self.memory.saturating_sub(self.used())
    }

    /// Whether an estimated `bytes` more fit the limit.
    pub(crate) fn has_room_for(&self, bytes: f64) -> bool {
        bytes <= self.room() as f64
    }

    /// Refuses `what` unless an estimated `bytes` more fit the limit. Call it before you allocate
    /// memory that you will free again; a table that stays is [charged](crate::Context::charge).
    ///
    /// # Errors
    /// [`ErrorKind::MemoryLimit`], saying what `what` needs.
    ///
    /// ```
    /// let budget = playcount::Budget::new().with_memory(1 << 20);
    /// let refusal = budget.check_memory(3.0 * 1024.0 * 1024.0, "my table").unwrap_err();
    /// assert_eq!(refusal.to_string(), "my table needs about 3 MiB, past the memory limit of 1 MiB");
    /// ```
    pub fn check_memory(&self, bytes: f64, what: impl Display) -> Result<()> {
        if self.has_room_for(bytes) {
            return Ok(());
        }
        let (needed, limit) = (Bytes(bytes + self.used() as f64), Bytes(self.memory as f64));
        Err(Error::new(
            ErrorKind::MemoryLimit,
            format_args!("{what} needs about {needed}, past the memory limit of {limit}"),
        ))
    }

    /// The error for work that could not be estimated and has used up the limit.
    pub(crate) fn exhausted(&self) -> Error {
        let limit = Bytes(self.memory as f64);
        Error::new(
            ErrorKind::MemoryLimit,
            format_args!("the work stopped at the memory limit of {limit}"),
        )
    }

    /// Refuses to compute and print a number of an estimated `bits` bits that is past the digit
    /// limit or the memory limit.
    ///
    /// # Errors
    /// [`ErrorKind::TooLarge`] or [`ErrorKind::MemoryLimit`], naming `what`.
    pub fn check_result_bits(&self, bits: f64, what: impl Display) -> Result<()> {
        let digits = bits * std::f64::consts::LOG10_2;
        if digits.is_nan() || digits > MAX_DIGITS {
            return Err(Error::too_large(format_args!(
                "{what} would have about {digits:.1e} digits, past the limit of {MAX_DIGITS:.0e}"
            )));
        }
        // Peak bytes of computing and printing, for each byte of the result. Up to 18 were measured
        // on 2 threads, and up to 33 on 16. Asking starts the threads, so small results do not.
        let workspace = if bits < 1e6 || rayon::current_num_threads() <= 2 { 20.0 } else { 35.0 };
        self.check_memory(bits / 8.0 * workspace, what)
    }

    /// Refuses `what` if an estimated `steps` word operations are past the work limit.
    ///
    /// # Errors
    /// [`ErrorKind::TooLarge`], naming `what`, or [`ErrorKind::Cancelled`].
    pub fn check_steps(&self, steps: f64, what: impl Display) -> Result<()> {
        if steps <= MAX_STEPS {
            return self.check_cancelled();
        }
        Err(Error::too_large(format_args!(
            "{what} would take about {steps:.1e} steps, past the limit of {MAX_STEPS:.0e}"
        )))
    }
}

impl Default for Budget {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Budget {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Budget")
            .field("memory", &self.memory)
            .field("cancel", &self.cancel)
            .finish_non_exhaustive()
    }
}

/// Whether some work stopped at the memory limit.
pub(crate) fn is_out_of_memory<T>(result: &Result<T>) -> bool {
    result.as_ref().is_err_and(|error| error.kind() == ErrorKind::MemoryLimit)
}

/// Which messages about the choice of engine are logged.
#[derive(Clone, Default)]
pub(crate) enum Log {
    #[default]
    Everything,
    /// For one question that is asked of many positions: each message once, whatever its numbers.
    EachOnce(Arc<Mutex<Vec<String>>>),
    /// For a question that is asked in the middle of another, as millions may be.
    Nothing,
}

impl Log {
    fn admits(&self, message: fmt::Arguments<'_>) -> bool {
        let Self::EachOnce(logged) = self else { return matches!(self, Self::Everything) };
        let words = message.to_string().replace(|it: char| it.is_ascii_digit(), "");
        let mut logged = logged.lock().unwrap_or_else(PoisonError::into_inner);
        let is_new = !logged.contains(&words);
        logged.extend(is_new.then_some(words));
        is_new
    }
}

/// Bytes that count against the memory limit until this is dropped. It is the only way that memory
/// is counted: whatever holds much of it holds a lease of that size too.
#[derive(Default)]
pub(crate) struct Lease {
    /// The total that it is part of. A default lease joins that of the first budget it grows on.
    leased: Option<Arc<AtomicU64>>,
    bytes: u64,
}

impl Lease {
    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    /// Holds `bytes` more, or fails and stays as it is. Call it before allocating.
    #[inline]
    pub fn grow(&mut self, bytes: u64, budget: &Budget) -> Result<()> {
        if bytes > 0 {
            let leased = self.leased.get_or_insert_with(|| Arc::clone(&budget.leased));
            let grown = |all: u64| all.checked_add(bytes).filter(|&all| all <= budget.memory);
            let updated = leased.fetch_update(Ordering::Relaxed, Ordering::Relaxed, grown);
            updated.map_err(|_| budget.exhausted())?;
            self.bytes += bytes;
        }
        Ok(())
    }

    /// Holds `bytes` fewer, or none if it holds less than that. Call it after freeing.
    #[inline]
    pub fn shrink(&mut self, bytes: u64) {
        let bytes = bytes.min(self.bytes);
        if let (1.., Some(leased)) = (bytes, &self.leased) {
            leased.fetch_sub(bytes, Ordering::Relaxed);
            self.bytes -= bytes;
        }
    }

    /// Holds `bytes` in all from now on. Call it before allocating, and after freeing.
    pub fn resize(&mut self, bytes: u64, budget: &Budget) -> Result<()> {
        self.shrink(self.bytes.saturating_sub(bytes));
        self.grow(bytes - self.bytes, budget)
    }

    /// [`Self::resize`] for blocks that come and go, between which the allocator leaves holes.
    pub fn resize_with_holes(&mut self, bytes: u64, budget: &Budget) -> Result<()> {
        self.resize(bytes.saturating_add(bytes / 8), budget)
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        self.shrink(self.bytes);
    }
}

/// How far the present stage of some work has come, in units of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Progress {
    done: u64,
    total: Option<u64>,
}

impl Progress {
    /// The units finished. It starts again from zero at each stage.
    pub fn done(self) -> u64 {
        self.done
    }

    /// The units in all, where that is known. A search does not know.
    pub fn total(self) -> Option<u64> {
        self.total
    }
}

/// A flag that stops work from another thread. Clones share the flag.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<AtomicBool>);

impl Cancel {
    /// A flag that is not set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the flag, for good.
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    /// Whether the flag is set.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

struct Bytes(f64);

impl Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut amount = self.0;
        if amount < 1024.0 {
            return write!(f, "{} B", amount.ceil());
        }
        amount /= 1024.0;
        for unit in ["KiB", "MiB", "GiB", "TiB"] {
            if amount < 1024.0 {
                return write!(f, "{} {unit}", (amount * 10.0).round() / 10.0);
            }
            amount /= 1024.0;
        }
        write!(f, "{:.1e} bytes", self.0)
    }
}
