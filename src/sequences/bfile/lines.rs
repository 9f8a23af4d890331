//! One line of a b-file.

use num_bigint::{BigInt, BigUint, Sign};

use crate::arith::mul;
use crate::error::{Error, Result, quoted};

const MINUS: [char; 3] = ['-', '\u{2212}', '\u{2013}'];

/// The lines, ended by LF, CRLF or CR. Control-Z ends some files from Windows.
pub(super) fn split(text: &str) -> impl Iterator<Item = &str> {
    let text = text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}');
    text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'))
}

/// The index and term, or `None` for a line without one. A title may stand `before_terms`.
pub(super) fn read(line: &str, before_terms: bool) -> Result<Option<(i64, BigInt)>> {
    let line = line.split('#').next().unwrap_or(line).trim();
    let fields: Vec<&str> = line.split_whitespace().take(3).collect();
    if fields.is_empty() || (before_terms && is_title(line)) {
        return Ok(None);
    }
    let [index, term] = fields[..] else {
        return Err(Error::invalid(format_args!(
            "{} must be an index and a term, with only blanks between them and none inside",
            quoted(line)
        )));
    };
    let index = i64::try_from(integer(index, "index")?)
        .map_err(|_| Error::invalid(format_args!("the index {} is too large", quoted(index))))?;
    Ok(Some((index, integer(term, "term")?)))
}

/// A damaged first term must not pass for a title, or it would go unchecked. So a short title
/// has no number, and a longer one neither starts nor ends with two.
fn is_title(line: &str) -> bool {
    let is_numeric =
        |field: &&str| field.trim_start_matches(MINUS).starts_with(|c: char| c.is_ascii_digit());
    let fields: Vec<&str> = line.split_whitespace().collect();
    if fields.len() <= 2 {
        return !fields.iter().any(is_numeric);
    }
    [&fields[..2], &fields[fields.len() - 2..]].iter().all(|pair| !pair.iter().all(is_numeric))
}

fn integer(text: &str, what: &str) -> Result<BigInt> {
    let (sign, digits) = match text.strip_prefix(MINUS) {
        Some(digits) => (Sign::Minus, digits),
        None => (Sign::Plus, text.strip_prefix('+').unwrap_or(text)),
    };
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Ok(BigInt::from_biguint(sign, from_digits(digits.as_bytes())));
    }
    let numeric = digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.replace(',', ".").parse::<f64>().is_ok();
    let cause = if numeric && digits.contains(['e', 'E']) {
        "has been rounded, as spreadsheets do past 15 digits; keep that column as text"
    } else {
        "must be a whole number in plain digits, with no point and no separators"
    };
    Err(Error::invalid(format_args!("the {what} {} {cause}", quoted(text))))
}

/// By halves, since `BigUint`'s own parser takes quadratic time.
fn from_digits(digits: &[u8]) -> BigUint {
    const DIRECT: usize = 4096;
    // `powers[level]` is 10^(DIRECT · 2^level).
    fn join(digits: &[u8], powers: &[BigUint]) -> BigUint {
        let Some((power, lower)) = powers.split_last() else {
            return BigUint::parse_bytes(digits, 10).unwrap_or_default();
        };
        let (high, low) = digits.split_at(digits.len().saturating_sub(DIRECT << lower.len()));
        mul(&join(high, lower), power) + join(low, lower)
    }
    let mut powers: Vec<BigUint> = Vec::new();
    while DIRECT << powers.len() < digits.len() {
        let next = powers.last().map(|power| mul(power, power));
        powers.push(next.unwrap_or_else(|| BigUint::from(10u32).pow(DIRECT as u32)));
    }
    join(digits, &powers)
}
