//! What the commands share: their limits, input, output and failures.

pub mod failure;
pub mod files;
pub mod input;
pub mod job;
pub mod long_run;
mod memory;
pub mod output;
pub mod signals;
pub mod start;
pub mod text;
pub mod typed;
mod verbose;
mod watch;
