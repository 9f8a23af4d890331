//! Counts the plays of combinatorial games exactly.

mod arith;
mod budget;
mod context;
mod error;
pub mod games;
pub mod numbers;
mod position;
mod recursion;

pub use num_bigint::{self, BigInt, BigUint};
pub use num_rational::{self, BigRational};

pub use budget::{Budget, Cancel, Progress};
pub use context::Context;
pub use error::{Error, ErrorKind, Result};
pub use position::{Ends, GameKind, Lengths, Mode, Nimber, Player, Position, Run};
