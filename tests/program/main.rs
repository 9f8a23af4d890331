//! Tests that run the `playcount` program.

mod footsteps;
mod play;
