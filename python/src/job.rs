//! Runs one question under its limits.
//!
//! Python handles signals only on its main thread, and parts of Sage work on no other. So the thread
//! that asked stays free: it watches for Ctrl-C, reports progress, and makes every call into Python.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use playcount::{Budget, Cancel, Context, Error, ErrorKind, Result};
use pyo3::prelude::*;

use crate::error::exception;
use crate::logging::{self, Inbox};
use crate::pool::{Pool, lock};
use crate::{exit, rounding};

/// The time between two looks at signals, and between two reports of progress.
const TICK: Duration = Duration::from_millis(50);

/// The limits of one question, and its line back to Python.
#[pyclass(frozen, module = "playcount._native")]
#[derive(Clone)]
pub struct Job(Arc<Shared>);

struct Shared {
    memory: u64,
    threads: Option<usize>,
    progress: Option<Py<PyAny>>,
    asker: ThreadId,
    cancel: Cancel,
    /// The first exception, which comes out in place of whatever the library then says.
    failure: Mutex<Option<PyErr>>,
    /// Set by an exception, so that Python is called no more. Unlike `cancel` it is cleared after
    /// each [step](Job::step), because a table can be looked up again after a look-up has failed.
    is_stopping: AtomicBool,
    unreported: Mutex<Option<(u64, Option<u64>)>>,
    last_tick: Mutex<Instant>,
    /// Present while the asker waits for other threads.
    mailbox: Mutex<Option<Sender<Message>>>,
    is_on_pool: AtomicBool,
}

fn stopped() -> Error {
    Error::new(ErrorKind::Cancelled, "the work was cancelled")
}

enum Message {
    Call(Box<dyn FnOnce(Python<'_>) + Send>),
    Done,
}

#[pymethods]
impl Job {
    #[new]
    fn new(
        py: Python<'_>,
        memory: Option<u64>,
        threads: Option<usize>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        logging::follow_python(py)?;
        Ok(Self(Arc::new(Shared {
            memory: memory.unwrap_or(Budget::DEFAULT_MEMORY),
            threads,
            progress,
            asker: thread::current().id(),
            cancel: Cancel::new(),
            failure: Mutex::default(),
            is_stopping: false.into(),
            unreported: Mutex::default(),
            last_tick: Mutex::new(Instant::now()),
            mailbox: Mutex::default(),
            is_on_pool: false.into(),
        })))
    }
}

impl Job {
    /// Runs `work` on a pool. After an exception it returns at once, and the work ends by itself.
    pub fn run<T: Send + 'static>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Context) -> Result<T> + Send + 'static,
    ) -> PyResult<T> {
        let (answer, answered) = mpsc::channel();
        let budget = self.budget();
        let caught = AssertUnwindSafe(move || work(&mut Context::with_budget(budget)));
        self.serve(py, Box::new(move || _ = answer.send(catch_unwind(caught))))?;
        let result = answered.recv().expect("finished work has answered");
        result.unwrap_or_else(|panic| resume_unwind(panic)).map_err(exception)
    }

    /// Runs `work` on this thread. An exception in a callback comes out in place of its result.
    pub fn step<T>(&self, py: Python<'_>, work: impl FnOnce() -> Result<T>) -> PyResult<T> {
        let _open = exit::OpenQuestion::new();
        let result = rounding::in_library(work);
        self.0.is_stopping.store(false, Relaxed);
        self.conclude(py)?;
        result.map_err(exception)
    }

    pub fn memory(&self) -> u64 {
        self.0.memory
    }

    /// Calls into Python from the work. An exception cancels the job.
    pub fn call<T: Send + 'static>(
        &self,
        callback: impl FnOnce(Python<'_>) -> PyResult<T> + Send + 'static,
    ) -> Result<T> {
        let Some(mailbox) = lock(&self.0.mailbox).clone() else { return self.call_here(callback) };
        let callback = |py: Python<'_>| exit::check().and_then(|()| callback(py));
        let (job, (answer, answered)) = (self.clone(), mpsc::sync_channel(1));
        _ = mailbox.send(Message::Call(Box::new(move |py| {
            if !job.is_stopping() {
                _ = answer.send(job.unless_failed(callback(py)));
            }
        })));
        answered.recv().ok().flatten().ok_or_else(stopped)
    }

    /// [`Self::call`], for work that is not [on a pool](Self::is_on_pool).
    #[inline]
    pub fn call_here<T>(&self, callback: impl FnOnce(Python<'_>) -> PyResult<T>) -> Result<T> {
        if self.is_stopping() {
            return Err(stopped());
        }
        let answer = rounding::in_callback(|| {
            Python::attach(|py| exit::check().and_then(|()| callback(py)))
        });
        answer.map_err(|exception| self.fail(exception))
    }

    #[inline]
    fn is_stopping(&self) -> bool {
        self.0.is_stopping.load(Relaxed)
    }

    #[inline]
    pub fn is_on_pool(&self) -> bool {
        self.0.is_on_pool.load(Relaxed)
    }

    pub fn budget(&self) -> Budget {
        let job = self.clone();
        let budget = Budget::new().with_memory(self.0.memory).with_cancel(self.0.cancel.clone());
        budget.with_progress(move |progress| {
            job.note(progress.done(), progress.total());
            if thread::current().id() == job.0.asker && job.is_tick_due() {
                _ = job.call_here(|py| job.pause(py));
            }
        })
    }

    /// For a loop that holds the GIL: lets signals, progress and other threads have their turn.
    pub fn breathe(&self, py: Python<'_>, done: u64) -> PyResult<()> {
        self.note(done, None);
        if self.is_tick_due() { self.pause(py) } else { Ok(()) }
    }

    fn pause(&self, py: Python<'_>) -> PyResult<()> {
        py.detach(|| ());
        exit::check().and_then(|()| self.tick(py))
    }

    fn serve(&self, py: Python<'_>, work: Box<dyn FnOnce() + Send>) -> PyResult<()> {
        let _open = exit::OpenQuestion::new();
        let pool = Pool::take(py, self.0.threads).map_err(exception)?;
        let (sender, mut messages) = mpsc::channel();
        *lock(&self.0.mailbox) = Some(sender.clone());
        self.0.is_on_pool.store(true, Relaxed);
        pool.threads.spawn(move || {
            work();
            _ = sender.send(Message::Done);
        });
        while !self.is_stopping() {
            let messages = &mut messages;
            let message = py.detach(move || messages.recv_timeout(TICK));
            self.unless_failed(pool.inbox.deliver(py));
            match message {
                Ok(Message::Call(callback)) => callback(py),
                Ok(Message::Done) => {
                    pool.give_back(py);
                    break;
                }
                Err(_) => {}
            }
            if self.is_tick_due() {
                self.unless_failed(exit::check().and_then(|()| self.tick(py)));
            }
        }
        *lock(&self.0.mailbox) = None;
        self.0.is_on_pool.store(false, Relaxed);
        self.conclude(py)
    }

    fn conclude(&self, py: Python<'_>) -> PyResult<()> {
        let failure = lock(&self.0.failure).take();
        let Some(failure) = failure else { return self.tick(py) };
        // The records may explain the failure, which matters more than a fault in logging them.
        _ = Inbox::of_this_thread().deliver(py);
        Err(failure)
    }

    /// An exception cancels the job.
    pub fn unless_failed<T>(&self, result: PyResult<T>) -> Option<T> {
        result.map_err(|exception| self.fail(exception)).ok()
    }

    /// Cancels the job, which will raise `exception`. Gives the error that stops the library meanwhile.
    #[cold]
    pub fn fail(&self, exception: PyErr) -> Error {
        lock(&self.0.failure).get_or_insert(exception);
        self.0.is_stopping.store(true, Relaxed);
        self.0.cancel.cancel();
        stopped()
    }

    fn note(&self, done: u64, total: Option<u64>) {
        if self.0.progress.is_some() {
            *lock(&self.0.unreported) = Some((done, total));
        }
    }

    fn is_tick_due(&self) -> bool {
        !self.is_stopping() && lock(&self.0.last_tick).elapsed() >= TICK
    }

    fn tick(&self, py: Python<'_>) -> PyResult<()> {
        py.check_signals()?;
        Inbox::of_this_thread().deliver(py)?;
        let unreported = lock(&self.0.unreported).take();
        if let (Some(progress), Some(report)) = (&self.0.progress, unreported) {
            progress.call1(py, report)?;
        }
        *lock(&self.0.last_tick) = Instant::now();
        Ok(())
    }
}
