//! Threads for one job at a time. Rayon's global pool would not survive a `fork`, and a job that
//! waits for Python would starve the questions that Python asks meanwhile.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Mutex, MutexGuard, PoisonError};

use playcount::{Error, ErrorKind, Result};
use pyo3::Python;
use rayon::{ThreadPool, ThreadPoolBuilder};
use scoped_tls_hkt::scoped_thread_local;

use crate::foreign::round_to_nearest;
use crate::logging::Inbox;

const STACK_BYTES: usize = 8 << 20;

/// Locked only under the GIL, so never during a `fork`.
static IDLE: Mutex<Option<Pool>> = Mutex::new(None);

pub struct Pool {
    process: u32,
    wanted: Option<usize>,
    pub threads: ThreadPool,
    pub inbox: Inbox,
}

impl Pool {
    pub fn take(_: Python<'_>, wanted: Option<usize>) -> Result<Self> {
        let process = std::process::id();
        match lock(&IDLE).take() {
            // Its threads stayed in the parent, and may have held its locks.
            Some(pool) if pool.process != process => std::mem::forget(pool),
            Some(pool) if pool.wanted == wanted => return Ok(pool),
            _ => {}
        }
        let inbox = Inbox::default();
        let shared = inbox.clone();
        let builder = ThreadPoolBuilder::new().num_threads(wanted.unwrap_or(0));
        let builder = builder.start_handler(move |_| {
            // A thread starts in the rounding mode of the one that made it.
            round_to_nearest();
            shared.use_on_this_thread();
        });
        let threads = builder.stack_size(STACK_BYTES).build().map_err(|cause| {
            Error::new(ErrorKind::MemoryLimit, format_args!("cannot start the threads: {cause}"))
        })?;
        Ok(Self { process, wanted, threads, inbox })
    }

    pub fn give_back(self, _: Python<'_>) {
        *lock(&IDLE) = Some(self);
    }
}

/// Runs `work` with this thread as the one worker of a pool, so that the library starts no work on
/// any other. Rayon's `use_current_thread` would do so for good, and never frees that pool.
pub fn on_this_thread_alone<T>(work: impl FnOnce() -> T) -> T {
    if rayon::current_thread_index().is_some() {
        return work();
    }
    let (mut work, mut result) = (Some(AssertUnwindSafe(work)), None);
    serve_as_worker(&mut || result = work.take().map(catch_unwind));
    result.expect("the worker has run its task").unwrap_or_else(|panic| resume_unwind(panic))
}

fn serve_as_worker(task: &mut dyn FnMut()) {
    // `spawn` takes no borrowed task, so the task reaches the worker through this.
    scoped_thread_local!(static mut TASK: for<'a> &'a mut (dyn FnMut() + 'a));
    let mut worker = None;
    let builder = ThreadPoolBuilder::new().num_threads(1).spawn_handler(|thread| {
        worker = Some(thread);
        Ok(())
    });
    // The pool is dropped at once, so its worker returns as soon as this one task is done.
    builder.build().expect("no thread is started").spawn(|| TASK.with(|task| task()));
    TASK.set(task, || worker.expect("the pool has a worker").run());
}

/// A panic reaches Python anyway, so a poisoned lock is no news.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
