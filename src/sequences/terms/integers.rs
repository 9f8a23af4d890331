//! The numbers in a file of terms. One that is not exactly a whole number is refused with its cause.

use num_bigint::{BigInt, BigUint, Sign};

use super::tokens::is_cell_error;
use crate::arith::mul;
use crate::error::{Error, Result, quoted};

pub(super) const MINUS: [char; 3] = ['-', '\u{2212}', '\u{2013}'];

/// Digits, after a sign if there is one.
pub(super) fn is_integer(text: &str) -> bool {
    let digits = sign_and_digits(text).1;
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// A number in any form, also one that is no term, such as `1.2E+15`.
pub(super) fn is_number(text: &str) -> bool {
    let digits = sign_and_digits(text).1;
    digits.starts_with(|c: char| c.is_ascii_digit())
        && digits.bytes().all(|byte| byte.is_ascii_digit() || b".,eE+".contains(&byte))
        && !digits.contains("..")
}

fn sign_and_digits(text: &str) -> (Sign, &str) {
    match text.strip_prefix(MINUS) {
        Some(digits) => (Sign::Minus, digits),
        None => (Sign::Plus, text.strip_prefix('+').unwrap_or(text)),
    }
}

pub(super) fn pair(index_text: &str, term_text: &str) -> Result<(i64, BigInt)> {
    Ok((index(index_text)?, term(term_text)?))
}

/// An index may have an exponent. It is small, and its neighbours would show if it were rounded.
pub(super) fn index(text: &str) -> Result<i64> {
    if let Some(value) =
        with_exponent(text).filter(|value| value.abs() < 1e9 && value.fract() == 0.0)
    {
        return Ok(value as i64);
    }
    i64::try_from(integer(text, "index")?)
        .map_err(|_| Error::invalid(format_args!("the index {} is too large", quoted(text))))
}

/// The value of a number such as `1.2E+15` or `1,2E+15`.
fn with_exponent(text: &str) -> Option<f64> {
    let has_exponent = is_number(text) && text.contains(['e', 'E']);
    has_exponent.then(|| text.replace(',', ".").parse().ok())?
}

pub(super) fn term(text: &str) -> Result<BigInt> {
    if with_exponent(text).is_some() {
        return Err(Error::invalid(format_args!(
            "the term {} has been rounded, as spreadsheets do past 15 digits; keep that column as text",
            quoted(text)
        )));
    }
    integer(text, "term")
}

fn integer(text: &str, what: &str) -> Result<BigInt> {
    if is_integer(text) {
        let (sign, digits) = sign_and_digits(text);
        return Ok(BigInt::from_biguint(sign, from_digits(digits.as_bytes())));
    }
    let cause = if is_cell_error(text) {
        "is a spreadsheet's error, not a number"
    } else {
        "must be a whole number in plain digits, with no point, exponent or separators"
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
