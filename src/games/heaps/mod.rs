//! What the games of the Nim family share.

pub(super) mod breaking;
pub(super) mod lattice;
#[cfg(test)]
mod tests;

use crate::error::{Error, Result};
use crate::games::notation;

/// The most moves that a `count_by_recursion` over whole positions may try.
pub(super) const RECURSION_MOVES: u64 = 20_000_000;

/// What the numbers in a move are called in messages.
pub(super) const HEAP: &str = "the number of the heap";
pub(super) const PART: &str = "the size of a part";

/// Reads the number of matches that a move takes.
pub(super) fn read_take(text: &str) -> Result<u64> {
    notation::number(text, "the number to take")
}

/// Reads the number of matches to leave in a heap of `size`, and gives the number to take.
pub(super) fn read_leave(text: &str, size: u64) -> Result<u64> {
    let leave: u64 = notation::number(text, "the number to leave")?;
    if leave >= size {
        return Err(Error::illegal_move(format_args!(
            "the heap holds {size}, so a move must leave fewer than that, not {leave}"
        )));
    }
    Ok(size - leave)
}

/// What is left of a heap of `size` after a move takes `take` from it.
#[inline]
pub(super) fn take_from(size: u64, take: u64) -> Result<u64> {
    if take == 0 {
        return Err(Error::illegal_move("a move takes at least one match"));
    }
    size.checked_sub(take).ok_or_else(|| {
        Error::illegal_move(format_args!("cannot take {take} from a heap that holds {size}"))
    })
}

/// The error for a move that says what it leaves, read without its position.
pub(super) fn needs_position(example: &str) -> Error {
    Error::invalid(format_args!(
        "a move with `=` can only be read in its position: say what it takes, like `{example}`"
    ))
}
