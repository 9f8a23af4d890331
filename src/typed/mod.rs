//! Positions, plays and numbers as people type them.
//!
//! [`FromStr`](std::str::FromStr) reads only the strict notation. Here letter case and spaces around
//! separators do not matter, and `4×5`, `1_000`, `1e6`, `10^6` and a Unicode minus are all read. A
//! comma always separates, and a leading zero is an error, so `1,000` is refused instead of misread.
//!
//! ```
//! use playcount::typed;
//!
//! assert_eq!(typed::position("Chocolate: 4 × 1e3")?.to_string(), "chocolate:4x1000");
//! assert_eq!(typed::number::<u64>("10^9 + 7")?, 1_000_000_007);
//! # Ok::<(), playcount::Error>(())
//! ```

mod expression;

use num_bigint::{BigInt, BigUint};

pub(crate) use self::expression::Expression;
use crate::error::{Error, ErrorKind, Result, quoted};
use crate::games::{AnyMove, AnyPosition};
use crate::position::Position;

/// The most digits that a power may expand to: in a number of any size, and anywhere else.
const NATURAL_DIGITS: f64 = 1e6;
const WORD_DIGITS: f64 = 40.0;

/// `text` in the strict notation. What is in no known form is left for its parser to refuse.
///
/// # Errors
/// [`TooLarge`](crate::ErrorKind::TooLarge) for a power of more than 40 digits.
pub fn notation(text: &str) -> Result<String> {
    let text = tidy(text);
    let (mut plain, mut rest) = (String::with_capacity(text.len()), text.as_str());
    // Digits around a point are one token in no known form, so a code such as `0.07` stays whole.
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit() || c == '.') {
        let end = rest[start..].find(|c: char| !c.is_ascii_digit() && !"_e^.".contains(c));
        let (token, after) = rest[start..].split_at(end.unwrap_or(rest.len() - start));
        plain += &rest[..start];
        match token.contains(['_', 'e', '^']).then(|| evaluate(token, WORD_DIGITS)) {
            Some(Ok(value)) => plain += &value.to_string(),
            Some(Err(error)) if error.kind() == ErrorKind::TooLarge => return Err(error),
            _ => plain += token,
        }
        rest = after;
    }
    Ok(plain + rest)
}

/// Any position of a built-in game, or the text of a token game's rules file.
///
/// # Errors
/// Those of [`notation`], and of the game's own parser.
pub fn position(text: &str) -> Result<AnyPosition> {
    if text.trim_start().starts_with('{') { text.parse() } else { notation(text)?.parse() }
}

/// Moves with spaces between them. Each is read in the position that it is played in, since some
/// forms depend on that.
///
/// # Errors
/// The number and text of the first move that cannot be read or is not legal.
pub fn play(start: &AnyPosition, text: &str) -> Result<Vec<AnyMove>> {
    let mut position = start.clone();
    // A token game's moves have the names that its author gave them.
    let is_verbatim = start.downcast_ref::<crate::TokenGame>().is_some();
    let mut read = |word: &str| {
        let mv = position.parse_move(&if is_verbatim { word.into() } else { notation(word)? })?;
        position = position.play(&mv)?;
        Ok(mv)
    };
    let moves = (1usize..).zip(text.split_whitespace()).map(|(number, word)| {
        read(word).map_err(|error: Error| error.at(format_args!("move {number}, {}", quoted(word))))
    });
    moves.collect()
}

/// A whole number. A power may end in a small correction, as in `10^9+7`.
///
/// # Errors
/// If `text` is no whole number, or `T` cannot hold it.
pub fn number<T: TryFrom<i128>>(text: &str) -> Result<T> {
    let value = evaluate(&tidy(text), WORD_DIGITS)?;
    i128::try_from(&value).ok().and_then(|value| T::try_from(value).ok()).ok_or_else(|| {
        if value < BigInt::ZERO { negative() } else { Error::too_large("it is too large") }
    })
}

/// A [`number`] of any size that is not negative, such as a rank.
///
/// # Errors
/// If `text` is no such number, or is a power of more than a million digits.
pub fn natural(text: &str) -> Result<BigUint> {
    evaluate(&tidy(text), NATURAL_DIGITS)?.try_into().map_err(|_| negative())
}

fn negative() -> Error {
    Error::invalid("it cannot be negative")
}

/// Lower case and plain signs, with no spaces except between two digits, where they are a mistake.
pub fn tidy(text: &str) -> String {
    let mut plain = String::with_capacity(text.len());
    for word in text.split_whitespace() {
        if plain.ends_with(|c: char| c.is_ascii_digit())
            && word.starts_with(|c: char| c.is_ascii_digit())
        {
            plain.push(' ');
        }
        plain.extend(word.chars().map(|character| match character {
            '\u{2212}' | '\u{2013}' => '-',
            '×' => 'x',
            other => other.to_ascii_lowercase(),
        }));
    }
    plain
}

/// The value of a tidy number. It takes less arithmetic than a template does, because `3-4` is more
/// likely a range than a difference, and `2^3^2` has two readings.
fn evaluate(text: &str, most_digits: f64) -> Result<BigInt> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    if !unsigned.contains(['e', '^']) {
        // Plain digits may be far longer than an expression.
        let size: BigInt = plain_digits(unsigned)?.parse().map_err(|_| not_a_number())?;
        return Ok(if text.starts_with('-') { -size } else { size });
    }
    let terms: Vec<&str> = unsigned.split(['+', '-']).collect();
    if terms.len() > 1 + usize::from(text.contains('^')) {
        return Err(not_a_number());
    }
    for part in terms.iter().flat_map(|term| term.splitn(2, ['e', '^'])) {
        plain_digits(part)?;
    }
    let value = Expression::parse(text)?.constant(most_digits);
    value.ok_or_else(|| Error::too_large(format_args!("{} is too large", quoted(text))))
}

/// The digits of `text`, without the underscores that group them.
fn plain_digits(text: &str) -> Result<String> {
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit());
    if !text.split('_').all(is_digits) {
        Err(not_a_number())
    } else if text.starts_with('0') && text != "0" {
        Err(Error::invalid("a leading zero is not allowed"))
    } else {
        Ok(text.replace('_', ""))
    }
}

fn not_a_number() -> Error {
    Error::invalid("write a whole number like 1000, 1_000, 1e3 or 10^3")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_forms_become_plain_notation() {
        for (typed, plain) in [
            (" Chocolate : 4 × 5", "chocolate:4x5"),
            ("CHOCOLATE:4X5", "chocolate:4x5"),
            ("merge:1_000_000", "merge:1000000"),
            ("nim:1E6, 10^6 ,2e0", "nim:1000000,1000000,2"),
            ("mozes:−2, 5", "mozes:-2,5"),
            ("Mozes-Graph:E8", "mozes-graph:e8"),
            ("mozes-graph:e6@-1e1,2", "mozes-graph:e6@-10,2"),
            ("octal:0.07@1e1", "octal:0.07@10"),
            ("octal:.007@11", "octal:.007@11"),
            // These stay wrong, for the game to refuse.
            ("octal:.1e1@5", "octal:.1e1@5"),
            ("piles:1 000", "piles:1 000"),
            ("piles:1,000", "piles:1,000"),
            ("piles:01e2", "piles:01e2"),
            ("piles:1.5e3", "piles:1.5e3"),
            ("piles:2^3^2", "piles:2^3^2"),
            ("piles:1__0", "piles:1__0"),
        ] {
            assert_eq!(notation(typed).as_deref(), Ok(plain));
        }
        assert!(notation("piles:10^4000000000").is_err());
    }

    #[test]
    fn flags_take_typed_numbers() {
        assert_eq!(number::<u64>("2^64-1"), Ok(u64::MAX));
        assert_eq!(number::<u64>("10^9 + 7"), Ok(1_000_000_007));
        assert_eq!(number::<i64>("−2"), Ok(-2));
        assert_eq!(number::<i64>("+2"), Ok(2));
        assert_eq!(number::<i64>("-2^3+1"), Ok(-7));
        assert_eq!(number::<i64>("-1_5e2"), Ok(-1500));
        for bad in ["2^3^2", "1e2e3", "2^3+1+1", "1e3-1", "2^-1", "--1", "2^n", "(2^3)", "2*2^3"] {
            assert!(number::<i64>(bad).is_err(), "{bad}");
        }
        for bad in ["2^64", "-1", "1,000", "007", "", "1e", "1e+3", "3-4", "2^1-3", "1.0"] {
            assert!(number::<u64>(bad).is_err(), "{bad}");
        }
        for (bad, cause) in
            [("05", "leading zero"), ("0.5", "whole number"), ("0x10", "whole number")]
        {
            assert!(number::<u64>(bad).unwrap_err().to_string().contains(cause), "{bad}");
        }
        assert_eq!(natural("10^100"), Ok(BigUint::from(10u32).pow(100)));
        assert_eq!(natural(&"9".repeat(300)), natural("10^300-1"));
        assert_eq!(natural("2^10^9").unwrap_err().kind(), ErrorKind::Invalid);
        assert_eq!(natural("2^1000000000").unwrap_err().kind(), ErrorKind::TooLarge);
    }
}
