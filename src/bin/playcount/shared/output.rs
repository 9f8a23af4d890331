//! The buffered output, shared with the thread that flushes it and draws the progress bar.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::files::PartialFile;
use super::text;

const BUFFER_BYTES: usize = 1 << 16;
/// How long the terminal must have been still for the bar to appear.
const BAR_DELAY: Duration = Duration::from_secs(1);
/// How long the last write may take when the process must end.
const PIPE_TIMEOUT: Duration = Duration::from_millis(500);
const FILE_TIMEOUT: Duration = Duration::from_secs(5);

/// Standard output, or a table's file. One `write` is never split between two flushes, so a
/// command that writes whole terms leaves whole terms, however it is stopped.
#[derive(Clone)]
pub struct Output(Arc<Inner>);

struct Inner {
    shared: Mutex<Shared>,
    /// Whether it goes to a file, which may be slow but is seldom stuck.
    is_to_a_file: AtomicBool,
    is_abandoned: AtomicBool,
}

struct Shared {
    buffer: Vec<u8>,
    file: Option<PartialFile>,
    /// An error that the flushing thread met, kept for the command's next write.
    error: Option<io::Error>,
    bar: Option<ProgressBar>,
    /// `None` once the job is over.
    still_since: Option<Instant>,
}

impl Shared {
    fn flush(&mut self) -> io::Result<()> {
        let flushed = match (self.error.take(), &mut self.file) {
            (Some(error), _) => Err(error),
            _ if self.buffer.is_empty() => Ok(()),
            (_, Some(file)) => file.append(&self.buffer),
            (_, None) => {
                if io::stdout().is_terminal() {
                    self.hide_bar();
                }
                io::stdout().write_all(&self.buffer).and_then(|()| io::stdout().flush())
            }
        };
        self.buffer.clear();
        flushed
    }

    fn flush_for_later(&mut self) {
        self.error = self.flush().err();
    }

    fn hide_bar(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
        self.still_since = self.still_since.map(|_| Instant::now());
    }

    fn close(&mut self) -> io::Result<()> {
        self.hide_bar();
        self.still_since = None;
        self.flush()
    }
}

impl Output {
    pub fn new() -> Self {
        let still_since = Some(Instant::now());
        let shared = Shared { buffer: Vec::new(), file: None, error: None, bar: None, still_since };
        Self(Arc::new(Inner {
            shared: Mutex::new(shared),
            is_to_a_file: std::path::Path::new("/dev/stdout").is_file().into(),
            is_abandoned: false.into(),
        }))
    }

    fn lock(&self) -> MutexGuard<'_, Shared> {
        while self.0.is_abandoned.load(SeqCst) {
            std::thread::park();
        }
        self.0.shared.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn write_with(&self, write: impl FnOnce(&mut Vec<u8>) -> io::Result<()>) -> io::Result<()> {
        let mut shared = self.lock();
        write(&mut shared.buffer)?;
        let is_due = shared.buffer.len() >= BUFFER_BYTES || shared.error.is_some();
        if is_due { shared.flush() } else { Ok(()) }
    }

    /// Sends what is written from now on to `file`.
    pub fn redirect(&self, file: PartialFile) {
        self.0.is_to_a_file.store(true, SeqCst);
        self.lock().file = Some(file);
    }

    /// Ends a redirection, and gives back the file with how its last flush went.
    pub fn take_file(&self) -> (Option<PartialFile>, io::Result<()>) {
        let mut shared = self.lock();
        let flushed = shared.flush();
        (shared.file.take(), flushed)
    }

    /// Prints `kind: message` on standard error, after the output so far and above the bar.
    pub fn remark(&self, kind: &str, message: &dyn Display) {
        let message = text::printable(&message.to_string());
        let print = || text::to_stderr(format_args!("{kind}: {message}"));
        let mut shared = self.lock();
        shared.flush_for_later();
        shared.bar.as_ref().map_or_else(print, |bar| bar.suspend(print));
    }

    /// Runs `work`, which uses the terminal, with the output flushed and the bar out of its way.
    pub fn aside<T>(&self, work: impl FnOnce() -> T) -> T {
        let mut shared = self.lock();
        shared.flush_for_later();
        shared.hide_bar();
        let running = shared.still_since.take().is_some();
        drop(shared);
        let result = work();
        self.lock().still_since = running.then(Instant::now);
        result
    }

    /// Flushes, and lets `draw` make or update the bar if the terminal has been still for a while.
    pub fn tick(&self, draw: impl FnOnce(&mut Option<ProgressBar>)) {
        let mut shared = self.lock();
        shared.flush_for_later();
        if shared.still_since.is_some_and(|since| since.elapsed() >= BAR_DELAY) {
            draw(&mut shared.bar);
        }
    }

    pub fn close(&self) -> io::Result<()> {
        self.lock().close()
    }

    /// Ends the output from another thread, between two writes, for a process that is about to end.
    /// Any thread that uses it afterwards waits for good.
    pub fn abandon(&self) {
        self.0.is_abandoned.store(true, SeqCst);
        let (closed, wait) = mpsc::channel();
        let output = self.clone();
        let close = move || {
            let mut shared = output.0.shared.lock().unwrap_or_else(PoisonError::into_inner);
            _ = shared.close();
            shared.file = None;
            // A thread that is already waiting for the lock must never get it.
            std::mem::forget(shared);
            _ = closed.send(());
        };
        // On a thread of its own, since a pipe that nobody reads would hold it for ever.
        if std::thread::Builder::new().spawn(close).is_ok() {
            let to_file = self.0.is_to_a_file.load(SeqCst);
            _ = wait.recv_timeout(if to_file { FILE_TIMEOUT } else { PIPE_TIMEOUT });
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.write_with(|buffer| buffer.write_all(bytes)).map(|()| bytes.len())
    }

    fn write_fmt(&mut self, arguments: std::fmt::Arguments<'_>) -> io::Result<()> {
        self.write_with(|buffer| buffer.write_fmt(arguments))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.lock().flush()
    }
}
