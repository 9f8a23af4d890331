//! The built-in games.

pub mod chocolate;
pub mod distinct_piles;
pub mod footsteps;
mod game;
pub mod grundy;
mod heaps;
pub mod nim;
pub(crate) mod notation;
pub mod piles;
mod row;
pub mod trivial;
pub mod wythoff;

pub use game::GameInfo;
