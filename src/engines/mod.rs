//! The ways of being fast. Each is written once, and names no game.
//!
//! Start at [`choice`], which says what each engine is for, and picks one for a question.

pub(crate) mod answers;
pub(crate) mod choice;
#[cfg(feature = "serde")]
pub(crate) mod long;
pub(crate) mod path;
pub(crate) mod plays_left;
pub(crate) mod question;
#[cfg(feature = "tokens")]
pub(crate) mod ranked;
pub(crate) mod search;
pub(crate) mod solver;
pub(crate) mod sparse_space;
pub(crate) mod split;
pub(crate) mod sums;
pub(crate) mod sweep;
