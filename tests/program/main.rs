//! Tests that run the `playcount` program.
mod play;
