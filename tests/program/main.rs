//! Tests that run the `playcount` program.
