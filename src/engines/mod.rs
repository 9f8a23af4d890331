//! The ways of being fast. Each is written once, and names no game.

pub(crate) mod answers;
pub(crate) mod choice;
#[cfg(feature = "serde")]
pub(crate) mod long;
pub(crate) mod path;
#[cfg(feature = "tokens")]
pub(crate) mod ranked;
pub(crate) mod search;
pub(crate) mod solver;
pub(crate) mod sparse_space;
pub(crate) mod sums;
pub(crate) mod sweep;
