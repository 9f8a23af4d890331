//! Counts the plays of combinatorial games exactly.

mod analysis;
mod arith;
mod budget;
mod context;
mod error;
pub mod games;
pub mod identities;
pub mod numbers;
mod position;
mod random;
mod recursion;
pub mod sequences;
#[cfg(feature = "proptest")]
pub mod strategies;

pub use num_bigint::{self, BigInt, BigUint};
pub use num_rational::{self, BigRational};

pub use analysis::{
    Plays, Samples, Search, check_laws, count, count_by_length, count_mod, end_positions, ends,
    fixed_winner, lengths, list, list_from, nim_value, rank, replay, sample, unrank, winner,
    winning_move, winning_moves,
};
pub use budget::{Budget, Cancel, Progress};
pub use context::Context;
pub use error::{Error, ErrorKind, Result};
pub use position::{Ends, GameKind, Lengths, Mode, Nimber, Player, Position, Run};
