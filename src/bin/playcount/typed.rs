//! Numbers and positions as people type them, turned into the library's strict notation.

use playcount::games::{AnyMove, AnyPosition};
use playcount::{BigUint, Error, ErrorKind, Position};

/// The most digits that a power may expand to: in a rank, and anywhere else.
const RANK_DIGITS: f64 = 1e6;
const WORD_DIGITS: f64 = 40.0;

/// `text` in the library's notation: lower case, with no stray spaces, and `4×5`, `1_000`, `1e6` and
/// `10^6` spelled plainly. What is none of these is left for the library to refuse.
pub fn notation(text: &str) -> Result<String, String> {
    expand_numbers(&tidy(text), WORD_DIGITS)
}

/// Any position of a built-in game.
pub fn position(text: &str) -> playcount::Result<AnyPosition> {
    notation(text).map_err(too_large)?.parse()
}

/// Moves with spaces between them. Each is read in the position that it is played in, since some
/// forms depend on that.
pub fn play(start: &AnyPosition, text: &str) -> playcount::Result<Vec<AnyMove>> {
    let mut position = start.clone();
    let mut read = |word: &str| {
        let mv = position.parse_move(&notation(word).map_err(too_large)?)?;
        position = position.play(&mv)?;
        Ok(mv)
    };
    let moves = (1usize..).zip(text.split_whitespace()).map(|(number, word)| {
        read(word).map_err(|error: Error| {
            Error::new(error.kind(), format_args!("move {number}, `{word:.60}`: {error}"))
        })
    });
    moves.collect()
}

fn too_large(cause: String) -> Error {
    Error::new(ErrorKind::TooLarge, cause)
}

/// A whole number for a flag. It may end in a small correction, as in `10^9+7`.
pub fn number<T: TryFrom<i128>>(text: &str) -> Result<T, String> {
    let plain = tidy(text);
    let value = match plain.strip_prefix('-') {
        Some(rest) if !rest.contains(['+', '-']) => {
            i128::try_from(sum(rest, WORD_DIGITS)?).map(|value| -value)
        }
        _ => i128::try_from(sum(&plain, WORD_DIGITS)?),
    };
    value.ok().and_then(|value| T::try_from(value).ok()).ok_or_else(|| {
        String::from(if plain.starts_with('-') {
            "it cannot be negative"
        } else {
            "it is too large"
        })
    })
}

/// A [`number`] that is at least 1.
pub fn positive(text: &str) -> Result<u64, String> {
    Some(number(text)?).filter(|&value| value > 0).ok_or_else(|| "it must be at least 1".into())
}

/// A [`number`] of any size that is not negative.
pub fn natural(text: &str) -> Result<BigUint, String> {
    sum(&tidy(text), RANK_DIGITS)
}

/// A number of bytes, with an optional unit: `512M`, `1.5GiB`, `2GB`.
pub fn bytes(text: &str) -> Result<u64, String> {
    let text = text.trim().to_lowercase();
    let amount = text.trim_end_matches(char::is_alphabetic);
    let unit = &text[amount.len()..];
    let scale = ["", "k", "m", "g", "t"].iter().zip(0..).find_map(|(prefix, power)| {
        match unit.strip_prefix(prefix)? {
            "" | "ib" => Some(1024f64.powi(power)),
            "b" => Some(1000f64.powi(power)),
            _ => None,
        }
    });
    let amount =
        notation(amount).ok().and_then(|plain| plain.parse().ok()).or(amount.trim().parse().ok());
    match amount.zip(scale).map(|(amount, scale): (f64, f64)| amount * scale) {
        Some(bytes) if bytes >= 1.0 => Ok(bytes as u64),
        _ => Err("write a size like 512MiB or 4GiB".into()),
    }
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

fn sum(text: &str, most_digits: f64) -> Result<BigUint, String> {
    let plain = expand_numbers(text, most_digits)?;
    let digits = |part: &str| match part.as_bytes() {
        [b'0', _, ..] => Err("a leading zero is not allowed".to_owned()),
        bytes => Some(bytes)
            .filter(|bytes| bytes.iter().all(u8::is_ascii_digit))
            .and_then(|bytes| BigUint::parse_bytes(bytes, 10))
            .ok_or_else(|| "write a whole number like 1000, 1_000, 1e3 or 10^3".to_owned()),
    };
    if plain.starts_with('-') {
        return Err("it cannot be negative".into());
    }
    match (plain.split_once('+'), plain.split_once('-')) {
        _ if !text.contains('^') => digits(&plain),
        (Some((base, more)), _) => Ok(digits(base)? + digits(more)?),
        (_, Some((base, less))) => match (digits(base)?, digits(less)?) {
            (base, less) if base >= less => Ok(base - less),
            _ => Err("it cannot be negative".into()),
        },
        _ => digits(&plain),
    }
}

fn expand_numbers(text: &str, most_digits: f64) -> Result<String, String> {
    let mut plain = String::with_capacity(text.len());
    let mut rest = text;
    while let Some(start) = rest.find(|c: char| c.is_ascii_digit()) {
        let end = rest[start..].find(|c: char| !c.is_ascii_digit() && !"_e^.".contains(c));
        let (token, after) = rest[start..].split_at(end.unwrap_or(rest.len() - start));
        plain += &rest[..start];
        plain += &expand(token, most_digits)?.unwrap_or_else(|| token.to_owned());
        rest = after;
    }
    Ok(plain + rest)
}

/// The plain digits of one number, or `None` if it is in no form that is known here.
fn expand(token: &str, most_digits: f64) -> Result<Option<String>, String> {
    let digits = |part: &str| {
        let grouped = part
            .split('_')
            .all(|group| !group.is_empty() && group.bytes().all(|b| b.is_ascii_digit()));
        (grouped && (part == "0" || !part.starts_with('0'))).then(|| part.replace('_', ""))
    };
    let Some((base, exponent)) = token.split_once(['e', '^']) else { return Ok(digits(token)) };
    let (Some(base), Some(exponent)) = (digits(base), digits(exponent)) else { return Ok(None) };
    let radix = if token.contains('e') { "10" } else { &base };
    let fits = |&exponent: &u32| {
        radix
            .parse::<f64>()
            .is_ok_and(|radix| radix.max(1.0).log10() * f64::from(exponent) <= most_digits)
    };
    let exponent =
        exponent.parse().ok().filter(fits).ok_or_else(|| format!("`{token}` is too large"))?;
    let value = |digits: &str| digits.parse::<BigUint>().unwrap_or_default();
    let factor = if token.contains('e') { value(&base) } else { 1u32.into() };
    Ok(Some(playcount::numbers::to_decimal(&(value(radix).pow(exponent) * factor))))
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
            // These stay wrong, for the library to refuse.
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
        for bad in ["2^64", "-1", "1,000", "007", "", "1e", "1e+3", "3-4", "2^1-3", "1.0"] {
            assert!(number::<u64>(bad).is_err(), "{bad}");
        }
        assert_eq!(natural("10^100"), Ok(BigUint::from(10u32).pow(100)));
    }

    #[test]
    fn sizes_have_units() {
        assert_eq!(bytes("1.5 GiB"), Ok(3 << 29));
        assert_eq!(bytes("512m"), Ok(512 << 20));
        assert_eq!(bytes("2GB"), Ok(2_000_000_000));
        assert_eq!(bytes("10^6"), Ok(1_000_000));
        assert!(["0", "lots", "4 pints", "-1G"].iter().all(|bad| bytes(bad).is_err()));
    }
}
