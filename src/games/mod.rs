//! The built-in games.

pub mod chocolate;
pub mod distinct_piles;
pub mod piles;
