//! Games written as a user would write them, for the tests and the peer benchmark.
//!
//! Their methods are `#[inline]`, so that the engines run as fast on them as on a game in the
//! caller's own crate.

pub mod partisan;
pub mod pegs;
pub mod scoring;
pub mod solving;
pub mod tic_tac_toe;
