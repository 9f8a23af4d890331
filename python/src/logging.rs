//! Carries the library's `log` records to Python's `logging.getLogger("playcount")`.
//!
//! The thread that logs may not wait for the GIL, since the thread that holds it may be waiting for
//! this one. So it leaves the record in an inbox, which the thread that asked the question empties.

use std::cell::RefCell;
use std::sync::{Arc, Mutex};

use log::{Level, LevelFilter, Log, Metadata, Record};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

use crate::pool::lock;

const NAME: &str = "playcount";

/// Records that wait for Python. The threads of a pool share one inbox, and any other has its own.
#[derive(Clone, Default)]
pub struct Inbox(Arc<Mutex<Vec<(Level, String)>>>);

thread_local!(static INBOX: RefCell<Inbox> = RefCell::default());

impl Inbox {
    pub fn of_this_thread() -> Self {
        INBOX.with_borrow(Self::clone)
    }

    pub fn use_on_this_thread(&self) {
        INBOX.set(self.clone());
    }

    pub fn deliver(&self, py: Python<'_>) -> PyResult<()> {
        let records = std::mem::take(&mut *lock(&self.0));
        for (level, message) in records {
            logger(py)?.call_method1("log", (python_level(level), message))?;
        }
        Ok(())
    }
}

/// Turns the library's records on or off, as Python's logger now wants them. While they are off, the
/// library does not format them.
pub fn follow_python(py: Python<'_>) -> PyResult<()> {
    let info = python_level(Level::Info);
    let is_on = logger(py)?.call_method1("isEnabledFor", (info,))?.is_truthy()?;
    log::set_max_level(if is_on { LevelFilter::Info } else { LevelFilter::Warn });
    Ok(())
}

/// The first call must be made on import. A `fork` while another thread fills the lock would leave
/// the child waiting for ever.
pub fn logger(py: Python<'_>) -> PyResult<&Bound<'_, PyAny>> {
    static LOGGER: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let logger = LOGGER.get_or_try_init(py, || {
        // It fails only if it was set before, and nothing else in this module's binary sets it.
        _ = log::set_logger(&ToInbox);
        py.import("logging")?.call_method1("getLogger", (NAME,)).map(Bound::unbind)
    });
    Ok(logger?.bind(py))
}

fn python_level(level: Level) -> u8 {
    match level {
        Level::Error => 40,
        Level::Warn => 30,
        Level::Info => 20,
        Level::Debug | Level::Trace => 10,
    }
}

struct ToInbox;

impl Log for ToInbox {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.target().starts_with(NAME)
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            // Formatted before the inbox is locked, because showing a state calls Python.
            let message = record.args().to_string();
            lock(&Inbox::of_this_thread().0).push((record.level(), message));
        }
    }

    fn flush(&self) {}
}
