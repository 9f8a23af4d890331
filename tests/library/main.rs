//! Tests of the public API. They are one program, so that it is linked once.

mod footsteps;
mod nim_family;
mod numbers;
mod support;
