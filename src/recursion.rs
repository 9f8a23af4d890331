//! The one safe way into a `#[memoize]` recursion.
//!
//! `#[memoize]` keeps an unbounded thread-local cache and recurses on the call stack. So memoized
//! functions are private, call only each other, never run under rayon, and start from here.

use std::fmt::Display;

use num_bigint::BigUint;

use crate::error::{Error, Result};

/// Evaluates `answer` after `fill` has called the recursion on rising arguments, which keeps the
/// stack shallow. `flush` empties its caches afterwards, on a panic too.
///
/// Neither closure may come back here: they call the memoized functions themselves.
pub(crate) fn run<T>(
    size: Size<impl Display>,
    flush: fn(),
    fill: impl FnOnce(),
    answer: impl FnOnce() -> T,
) -> Result<T> {
    struct Flush(fn());
    impl Drop for Flush {
        fn drop(&mut self) {
            (self.0)();
        }
    }

    let Size { unit, asked, limit } = size;
    if asked > u128::from(limit) {
        return Err(Error::too_large(format_args!(
            "the recursion takes at most {limit} {unit}, not {asked}; `count` goes further"
        )));
    }
    let _flush = Flush(flush);
    fill();
    Ok(answer())
}

/// How large a problem is, and how large its recursion may go.
pub(crate) struct Size<U> {
    pub unit: U,
    pub asked: u128,
    pub limit: u64,
}

/// C(n, k) for k ≤ n, the schoolbook way, so that a recurrence shares nothing with its fast route.
pub(crate) fn binomial(n: u64, k: u64) -> BigUint {
    (0..k.min(n - k)).fold(1u32.into(), |product: BigUint, i| product * (n - i) / (i + 1))
}
