//! B-files: the OEIS's tables of `index term` lines.
//!
//! They are written strictly, ready to submit, and [`Terms`](super::Terms) reads them as people save them.
//!
//! ```
//! use playcount::sequences::{Terms, bfile};
//!
//! let mut bytes = Vec::new();
//! bfile::write(&mut bytes, 0, [1, -1, 2])?;
//! assert_eq!(bytes, b"0 1\n1 -1\n2 2\n");
//! assert_eq!(Terms::from_bytes(&bytes)?.values(), [1, -1, 2].map(Into::into));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::borrow::Cow;
use std::io::{self, Write};

use num_bigint::{BigInt, Sign};

use crate::numbers::to_decimal;

/// Writes `terms` from `first_index` on: ASCII, one space, LF after every line, and no header.
/// Time is nearly linear in the digits, and it holds one term at a time.
///
/// # Errors
/// Those of `out`.
///
/// ```
/// let mut bytes = Vec::new();
/// playcount::sequences::bfile::write(&mut bytes, 1, playcount::sequences::find("piles")?.terms(1..=4)?)?;
/// assert_eq!(bytes, b"1 1\n2 1\n3 1\n4 2\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn write(
    out: impl Write,
    first_index: i64,
    terms: impl IntoIterator<Item = impl Into<BigInt>>,
) -> io::Result<()> {
    let mut out = io::BufWriter::new(out);
    for (index, term) in (i128::from(first_index)..).zip(terms) {
        let term: BigInt = term.into();
        let sign = if term.sign() == Sign::Minus { "-" } else { "" };
        writeln!(out, "{index} {sign}{}", to_decimal(term.magnitude()))?;
    }
    out.flush()
}

/// The text of a file, from UTF-8, or from UTF-16 with a byte order mark. The mark is left out.
///
/// A byte that fits no character becomes U+FFFD. That is harmless in a comment, and an error in a
/// term.
///
/// ```
/// use playcount::sequences::bfile::decode;
///
/// assert_eq!(decode(b"\xef\xbb\xbf1 1"), "1 1");
/// assert_eq!(decode(b"\xff\xfe1\0 \x001\0"), "1 1");
/// ```
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    encoding_rs::UTF_8.decode(bytes).0
}
