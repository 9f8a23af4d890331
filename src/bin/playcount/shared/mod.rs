//! What the commands share: their limits, input, output and failures.

pub mod failure;
pub mod files;
pub mod goal;
pub mod input;
pub mod job;
pub mod long_run;
mod memory;
mod output;
pub mod signals;
pub mod start;
pub mod text;
pub mod typed;
mod verbose;
mod watch;

pub(crate) use failure::{Failure, Fallible, bail};
pub use {job::Job, output::Output, start::Start};
