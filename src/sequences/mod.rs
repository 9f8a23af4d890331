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
mod sequence;
mod source;
mod table;
mod template;
mod term;
mod terms;

pub use compare::{Comparison, Verdict, compare};
pub use identify::{Searched, identify};
pub use sequence::Sequence;
pub use source::Source;
pub use template::{Quantity, Template};
pub use term::Term;
pub use terms::Terms;

use crate::error::{Error, Result};
use crate::games::notation::unknown_name;

/// Every sequence of the catalogue.
pub fn all() -> impl Iterator<Item = &'static Sequence> {
    catalogue::FAMILIES.into_iter().flatten()
}

/// The sequence with this OEIS number or catalogue name, in any letter case. The number may lack
/// its leading zeros.
///
/// # Errors
/// [`Invalid`](crate::ErrorKind::Invalid), with the nearest name, if there is none.
pub fn find(name: &str) -> Result<&'static Sequence> {
    let name = name.trim();
    let number = name.strip_prefix(['a', 'A']).filter(|digits| !digits.starts_with('+'));
    let Some(number) = number.and_then(|digits| digits.parse::<u64>().ok()) else {
        return all()
            .find(|sequence| sequence.name.eq_ignore_ascii_case(name))
            .ok_or_else(|| unknown_name("sequence", name, all().map(Sequence::name)));
    };
    let id = format!("A{number:06}");
    all().find(|sequence| sequence.oeis == Some(&id)).ok_or_else(|| match id.as_str() {
        "A005470" => Error::invalid(
            "A005470 counts planar graphs, and only begins like the plays of `piles`: those are A002846",
        ),
        _ => unknown_name("sequence", &id, all().filter_map(Sequence::oeis)),
    })
}
