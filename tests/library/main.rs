//! Tests of the public API. They are one program, so that it is linked once.

mod arrangements;
mod bfile;
mod bijections;
mod choosing;
mod contexts;
mod easy_jobs;
mod estimates;
mod extremes;
mod footsteps;
mod fusion;
mod generating_functions;
mod guess;
mod identities;
mod logging;
#[cfg(feature = "serde")]
mod long_runs;
mod mozes_graph;
mod nim_family;
mod notation;
mod numbers;
mod octal;
mod outcomes;
mod own_games;
mod own_questions;
mod partisan;
mod paths;
mod plays;
#[cfg(feature = "proptest")]
mod properties;
mod reference;
#[cfg(all(unix, any(target_arch = "x86_64", target_arch = "aarch64")))]
mod rounding;
mod routes;
mod scores;
#[cfg(feature = "serde")]
mod serialising;
mod solutions;
mod solver;
mod sources;
mod sums;
mod sums_with_shortcuts;
mod support;
mod sweep;
mod templates;
mod terms;
mod token_components;
mod tokens;
