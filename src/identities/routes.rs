//! The routes that the built-in identities compare. Every game goes as an [`AnyPosition`], so that
//! the engines are compiled once.
//!
//! The checks are constants, and all that leads from them to an engine is `#[inline]`. So they are
//! compiled only into programs that use them.

use std::ops::ControlFlow;

use num_bigint::BigUint;

use crate::analysis::Search;
use crate::context::Context;
use crate::error::Result;
use crate::games::AnyPosition;

/// The game with nothing but its rules.
pub(super) fn by_rules(position: impl Into<AnyPosition>) -> Search<AnyPosition> {
    Search::new(position.into())
}

/// The game with all its shortcuts.
pub(super) fn fast(position: impl Into<AnyPosition>) -> AnyPosition {
    position.into()
}

/// The plays of `position(1)` to `position(last)`, modulo `modulus` if there is one.
#[inline]
pub(super) fn terms(
    last: u64,
    position: &dyn Fn(u64) -> Result<AnyPosition>,
    modulus: Option<u64>,
    context: &mut Context,
) -> Result<Vec<BigUint>> {
    let mut terms = Vec::new();
    context.count_each(1..=last, position, modulus, |_, plays| {
        terms.push(plays);
        ControlFlow::Continue(())
    })?;
    Ok(terms)
}
