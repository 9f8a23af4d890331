//! Work that stops when its time is up.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use crate::budget::Cancel;
use crate::context::Context;
use crate::error::{Error, ErrorKind, Result};

/// Runs `work`, and cancels it after `time`, which gives `None`. The context's own
/// [`Cancel`] still ends it with an error.
pub(crate) fn within<T>(
    time: Duration,
    context: &mut Context,
    work: impl FnOnce(&mut Context) -> Result<T>,
) -> Result<Option<T>> {
    const TICK: Duration = Duration::from_millis(5);

    let (budget, cancel, began) = (context.budget().clone(), Cancel::new(), Instant::now());
    budget.check_cancelled()?;
    context.set_budget(budget.clone().with_cancel(cancel.clone()));
    let result = thread::scope(|scope| {
        let (_working, finished) = mpsc::channel::<()>();
        let (budget, cancel) = (&budget, &cancel);
        let timer = thread::Builder::new().stack_size(64 << 10).spawn_scoped(scope, move || {
            while finished.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                if began.elapsed() >= time || budget.check_cancelled().is_err() {
                    return cancel.cancel();
                }
            }
        });
        match timer {
            Ok(_) => work(context),
            Err(cause) => Err(Error::new(
                ErrorKind::MemoryLimit,
                format_args!("there is no room for another thread: {cause}"),
            )),
        }
    });
    context.set_budget(budget);
    match result {
        Err(error) if error.kind() == ErrorKind::Cancelled => {
            context.budget().check_cancelled().map(|()| None)
        }
        result => result.map(Some),
    }
}

/// Whether asking for less might succeed.
pub(crate) fn is_past_limit(error: &Error) -> bool {
    matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::MemoryLimit)
}
