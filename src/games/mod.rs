//! The built-in games, a module each.
//!
//! Every module has a position type, its `Move`, and `plays` for counting in one call. Positions and
//! moves display in, and parse from, the notation that the module describes. [`AnyPosition`] holds a
//! position of any of them.
//!
//! ```
//! assert_eq!(playcount::games::chocolate::plays(2, 3)?, 56u32.into());
//! # Ok::<(), playcount::Error>(())
//! ```

#[cfg(feature = "sequences")]
mod any;
pub mod chocolate;
pub mod distinct_chips;
pub mod distinct_piles;
pub(crate) mod fn_game;
pub mod footsteps;
pub mod fusion;
mod game;
pub mod grundy;
mod heaps;
pub mod merge;
pub mod mozes;
pub mod mozes_graph;
pub mod nim;
pub(crate) mod notation;
pub mod octal;
mod pieces;
pub mod piles;
mod row;
pub mod sprouts;
pub(crate) mod sum;
mod tables;
#[cfg(feature = "tokens")]
pub mod tokens;
pub mod trivial;
pub mod wythoff;

#[cfg(feature = "sequences")]
pub use any::{AnyMove, AnyPosition, all};
pub(crate) use fn_game::FnGame;
pub use game::GameInfo;
