//! The catalogue of named sequences, templates of positions, and terms from outside.
//!
//! Offsets, the order of triangles and conventional first terms follow the [OEIS](https://oeis.org).
//!
//! ```
//! let trees = playcount::sequences::find("A000272")?;
//! assert_eq!(trees.terms(1..=6)?, [1u32, 1, 3, 16, 125, 1296].map(Into::into));
//! # Ok::<(), playcount::Error>(())
//! ```

pub mod bfile;
mod catalogue;
mod compare;
pub mod guess;
mod identify;
mod source;
mod table;
mod template;
mod term;
mod terms;

pub use compare::{Comparison, Verdict, compare};
pub use identify::{Searched, identify};
pub use source::{Source, all, find};
pub use template::{Quantity, Template};
pub use term::Term;
pub use terms::Terms;
