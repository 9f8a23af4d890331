//! One tailless vector, its bit word, and the bijection between them.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use crate::error::{Error, Result, quoted};

/// Non-negative entries, not all zero, in which only zeros follow a zero. Written `3,1,2,0,0`.
///
/// ```
/// use playcount::numbers::tailless::Vector;
///
/// let bids = Vector::new([3, 1, 0])?;
/// let word = bids.to_word(6)?; // a one at each partial sum
/// assert_eq!(word.to_string(), "001100");
/// assert_eq!(word.to_vector(3)?, bids);
/// assert!(Vector::new([3, 0, 1]).is_err(), "only zeros follow a zero");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Vector {
    pub(super) entries: Vec<u64>,
}

impl Vector {
    /// The vector with these entries.
    ///
    /// # Errors
    /// If no entry is positive, a positive one follows a zero, or the sum is past `u64::MAX`.
    pub fn new(entries: impl IntoIterator<Item = u64>) -> Result<Self> {
        let entries: Vec<_> = entries.into_iter().collect();
        if let Some(zero) = entries.windows(2).position(|pair| pair[0] == 0 && pair[1] > 0) {
            let message = format!("entry {} follows a zero, so must be zero", zero + 2);
            return Err(Error::invalid(message));
        }
        match entries.iter().try_fold(0u64, |sum, &entry| sum.checked_add(entry)) {
            Some(0) => Err(Error::invalid("a tailless vector needs a positive entry")),
            Some(_) => Ok(Self { entries }),
            None => Err(Error::too_large(format_args!("the sum may be at most {}", u64::MAX))),
        }
    }

    /// All the entries, zeros too.
    pub fn entries(&self) -> &[u64] {
        &self.entries
    }

    /// The entries before the first zero.
    pub fn non_zero(&self) -> &[u64] {
        &self.entries[..self.entries.partition_point(|&entry| entry > 0)]
    }

    /// The sum of the entries.
    pub fn sum(&self) -> u64 {
        self.non_zero().iter().sum()
    }

    /// The word of `bits` bits that has v − 1 zeros and a one for each entry v, and then zeros.
    /// [`BitWord::to_vector`] is the inverse.
    ///
    /// # Errors
    /// If `bits` is less than the sum, or more than 2²⁴.
    pub fn to_word(&self, bits: u64) -> Result<BitWord> {
        let sum = self.sum();
        if bits < sum {
            return Err(Error::invalid(format!("a sum of {sum} needs {sum} bits, not {bits}")));
        }
        let mut bits = vec![false; checked_len(bits, "bits")?];
        let mut end = 0;
        for &entry in self.non_zero() {
            end += entry as usize;
            bits[end - 1] = true;
        }
        Ok(BitWord { bits })
    }
}

/// The length of a vector or word that is to be built.
pub(super) fn checked_len(len: u64, unit: &str) -> Result<usize> {
    const MAX_LEN: u64 = 1 << 24;
    if len > MAX_LEN {
        return Err(Error::too_large(format_args!("{len} {unit} are past the limit of {MAX_LEN}")));
    }
    Ok(len as usize)
}

impl Display for Vector {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.entries[0])?;
        self.entries[1..].iter().try_for_each(|entry| write!(f, ",{entry}"))
    }
}

impl FromStr for Vector {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let entry = |field: &str| {
            field.trim().parse().map_err(|_| {
                let (field, max) = (quoted(field), u64::MAX);
                Error::invalid(format_args!("{field} is not a number from 0 to {max}, as in 3,1,0"))
            })
        };
        Self::new(text.split(',').map(entry).collect::<Result<Vec<u64>>>()?)
    }
}

/// A word of bits, not all zero. Written `001100`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct BitWord {
    bits: Vec<bool>,
}

impl BitWord {
    /// The word with these bits, from the left.
    ///
    /// # Errors
    /// If no bit is set.
    pub fn new(bits: impl IntoIterator<Item = bool>) -> Result<Self> {
        let bits: Vec<_> = bits.into_iter().collect();
        if !bits.contains(&true) {
            return Err(Error::invalid("a bit word needs at least one 1"));
        }
        Ok(Self { bits })
    }

    /// The bits, from the left.
    pub fn bits(&self) -> &[bool] {
        &self.bits
    }

    /// The vector of `len` entries that [`Vector::to_word`] takes to this word.
    ///
    /// # Errors
    /// If `len` is less than the number of ones, or more than 2²⁴.
    pub fn to_vector(&self, len: u64) -> Result<Vector> {
        let runs = self.bits.split_inclusive(|&bit| bit).filter(|run| run.ends_with(&[true]));
        let mut entries: Vec<u64> = runs.map(|run| run.len() as u64).collect();
        let ones = entries.len();
        if len < ones as u64 {
            return Err(Error::invalid(format_args!("the word needs {ones} entries, not {len}")));
        }
        entries.resize(checked_len(len, "entries")?, 0);
        Ok(Vector { entries })
    }
}

impl Display for BitWord {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.bits.iter().try_for_each(|&bit| f.write_char(if bit { '1' } else { '0' }))
    }
}

impl FromStr for BitWord {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if !text.trim().bytes().all(|byte| matches!(byte, b'0' | b'1')) {
            return Err(Error::invalid(format_args!("{} is not a word of 0 and 1", quoted(text))));
        }
        Self::new(text.trim().bytes().map(|byte| byte == b'1').collect::<Vec<_>>())
    }
}
