//! Tests that run the `playcount` program.

mod commands;
#[cfg(unix)]
mod files;
mod play;
mod support;
mod workbench;
