//! Rust's code assumes that floating point rounds to nearest, and the library's estimates and its
//! results in floats depend on that. A Python process may be in another mode: some interval packages
//! set one when they are imported. So the library runs in its own mode, and the user's code,
//! callbacks included, in the user's.

use std::cell::{Cell, RefCell};
use std::hint::black_box;

use crate::foreign::{FloatEnvironment, round_to_nearest};

/// A rounding mode to go back to. `None` is to nearest.
#[derive(Clone, Default)]
pub struct Mode(Option<Box<FloatEnvironment>>);

impl Mode {
    pub fn of_this_thread() -> Self {
        Self((!is_to_nearest()).then(|| Box::new(FloatEnvironment::of_this_thread())))
    }

    /// Runs a user's compiled function in this mode, on a thread that otherwise runs the library.
    #[inline]
    pub fn run<T>(&self, function: impl FnOnce() -> T) -> T {
        if let Some(environment) = &self.0 {
            environment.install();
        }
        let result = function();
        if !is_to_nearest() {
            round_to_nearest();
        }
        result
    }
}

/// Tries the arithmetic itself. On x86, `fegetround` may read the x87 unit, which Rust does not use.
#[inline]
fn is_to_nearest() -> bool {
    let tiny = black_box(1e-30_f64);
    1.0 + tiny == 1.0 && 1.0 - tiny == 1.0
}

thread_local! {
    /// Whether the library is running on this thread of Python's.
    static IS_IN_LIBRARY: Cell<bool> = const { Cell::new(false) };
    /// While it is, the user's mode.
    static USERS_MODE: RefCell<Mode> = const { RefCell::new(Mode(None)) };
}

/// Runs the library's `work` on a thread of Python's.
pub fn in_library<T>(work: impl FnOnce() -> T) -> T {
    let _back = SwitchBack(switch(true));
    work()
}

/// Runs the user's `callback`. If that sets another mode, the user keeps it after the question.
#[inline]
pub fn in_callback<T>(callback: impl FnOnce() -> T) -> T {
    let _back = SwitchBack(switch(false));
    callback()
}

/// Passes to the library's mode or to the user's, and says whether it was in the library's.
fn switch(to_library: bool) -> bool {
    let was_in_library = IS_IN_LIBRARY.replace(to_library);
    if to_library && !is_to_nearest() {
        USERS_MODE.set(Mode::of_this_thread());
        round_to_nearest();
    } else if was_in_library
        && !to_library
        && let Mode(Some(environment)) = USERS_MODE.take()
    {
        environment.install();
    }
    was_in_library
}

/// Undoes a [`switch`], even after a panic.
struct SwitchBack(bool);

impl Drop for SwitchBack {
    fn drop(&mut self) {
        switch(self.0);
    }
}
