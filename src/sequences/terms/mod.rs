//! The one reader of terms, in whatever form they were saved or pasted.
//!
//! [`tokens`] cuts the text into lines and fields. Then each form is tried in turn: [`pairs`],
//! [`entries`], a [`list`], and [`rows`]. [`titles`] makes sure that no line which they skip as a
//! heading is a damaged term.

mod entries;
mod integers;
mod list;
mod pairs;
mod rows;
mod titles;
mod tokens;
mod wrappers;

use std::str::FromStr;

use num_bigint::BigInt;

use super::bfile;
use crate::error::{Error, Result, quoted};

/// Neighbouring terms of some sequence, at least one, with their first index if that is known.
///
/// It reads b-files, two columns or one from a spreadsheet, lists of terms or of indices and terms
/// as programs print them, OEIS entries, and every format of the program's `table`. A damaged
/// term is never skipped, and text that could be read in two ways is refused.
///
/// ```
/// use playcount::sequences::Terms;
///
/// let pasted: Terms = "Out[1]= {1, -1, 2, ...}".parse()?;
/// assert_eq!((pasted.first_index(), pasted.values()), (None, &[1, -1, 2].map(Into::into)[..]));
/// assert_eq!("n;a(n)\n3;5\n4;14".parse::<Terms>()?.first_index(), Some(3));
/// assert!("1, 2, ..., 42".parse::<Terms>().is_err());
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Terms {
    first_index: Option<i64>,
    values: Vec<BigInt>,
}

impl Terms {
    /// These values, from `first_index` on.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) if there are none, or the last index passes `i64`.
    pub fn new(
        first_index: Option<i64>,
        values: impl IntoIterator<Item = impl Into<BigInt>>,
    ) -> Result<Self> {
        let values: Vec<BigInt> = values.into_iter().map(Into::into).collect();
        let Some(span) = values.len().checked_sub(1) else {
            return Err(Error::invalid("there are no terms"));
        };
        if first_index.is_some_and(|first| first.checked_add(span as i64).is_none()) {
            return Err(Error::invalid("the last term's index is too large"));
        }
        Ok(Self { first_index, values })
    }

    /// Reads a file's bytes in any encoding that [`bfile::decode`] knows. Time is nearly linear.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid), naming the place and the cause.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        bfile::decode(bytes).parse()
    }

    /// [`Terms::from_bytes`] for a file that is known to hold rows of an index and a term, such as a
    /// b-file. So a lone `5 42` is term 5, and not refused as perhaps two terms.
    ///
    /// # Errors
    /// Those of [`Terms::from_bytes`].
    pub fn from_rows(bytes: &[u8]) -> Result<Self> {
        rows::read(&tokens::lines(&without_marks(&bfile::decode(bytes))?))
    }

    /// Reads a list as it is typed on a command line: commas and blanks may be mixed, and a term may
    /// be in any form that [`typed::natural`](crate::typed::natural) reads. It has no indices, unless
    /// it is a list of pairs such as `{3: 5, 4: 14}`.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid), naming the term that cannot be read.
    pub fn typed(text: &str) -> Result<Self> {
        let text = &*wrappers::strip(text);
        match list::typed(text) {
            Ok(values) => Self::new(None, values),
            Err(error) => pairs::read(&tokens::lines(text)).unwrap_or(Err(error)),
        }
    }

    /// The index of the first term, if the text gave one.
    pub fn first_index(&self) -> Option<i64> {
        self.first_index
    }

    /// The terms, by rising index.
    pub fn values(&self) -> &[BigInt] {
        &self.values
    }

    /// [`Terms::values`], without a copy.
    pub fn into_values(self) -> Vec<BigInt> {
        self.values
    }

    /// The terms at the indices `from..=to`. Terms with no index are first numbered from `from`, or
    /// from 0 if only `to` is given.
    ///
    /// # Errors
    /// [`OutOfRange`](crate::ErrorKind::OutOfRange) if that leaves none.
    ///
    /// ```
    /// # use playcount::sequences::Terms;
    /// let numbered = "[5, 14, 42, 132]".parse::<Terms>()?.select(Some(3), None)?;
    /// assert_eq!(numbered.select(Some(4), Some(5))?, "4 14\n5 42".parse()?);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn select(self, from: Option<i64>, to: Option<i64>) -> Result<Self> {
        let Some(first) = self.first_index.or(from).or(to.and(Some(0))) else { return Ok(self) };
        let mut values = Self::new(Some(first), self.values)?.values;
        let last = first + (values.len() as i64 - 1);
        let (from, to) = (from.unwrap_or(first).max(first), to.unwrap_or(last).min(last));
        if from > to {
            return Err(Error::out_of_range(format_args!(
                "the terms have the indices {first} to {last}, so none is in that range"
            )));
        }
        values.truncate((to - first) as usize + 1);
        values.drain(..(from - first) as usize);
        Self::new(Some(from), values)
    }
}

impl FromStr for Terms {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let text = without_marks(text)?;
        let text = &*wrappers::strip(&text);
        let lines = tokens::lines(text);
        if let Some(terms) = pairs::read(&lines).or_else(|| entries::read(text, &lines)) {
            return terms;
        }
        if let Some(values) = list::read(&lines)? {
            return Self::new(None, values);
        }
        let rows = rows::read(&lines)?;
        match lines[..] {
            [only] => Err(Error::invalid(format_args!(
                "{} could be an index and its term, or two terms; put two terms in brackets, or a \
                 heading above a row",
                quoted(only.text)
            ))),
            _ => Ok(rows),
        }
    }
}

/// `text` without byte order marks, which joining two files leaves in the middle, and without the
/// Control-Z that ends some files from Windows.
fn without_marks(text: &str) -> Result<String> {
    if text.contains('\0') {
        return Err(Error::invalid(
            "the text has zero bytes, as UTF-16 with no byte order mark does; save it as UTF-8",
        ));
    }
    Ok(text.trim_end_matches('\u{1A}').replace('\u{FEFF}', ""))
}
