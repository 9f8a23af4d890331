//! Integers that are printed inside the name of their type, as in `np.int64(5)` or `mpz(5)`.

use std::borrow::Cow;

use super::integers::is_integer;

/// Without a module or a width. Any other name may be a function, as in `sqrt(5)`.
const INTEGER_TYPES: [&str; 7] = ["int", "uint", "integer", "bigint", "mpz", "fmpz", "zz"];

/// `text` with each such integer bare.
pub(super) fn strip(text: &str) -> Cow<'_, str> {
    let (mut bare, mut copied) = (String::new(), 0);
    for (opening, _) in text.match_indices('(') {
        let in_name = |c: char| c.is_alphanumeric() || "._".contains(c);
        let start = text[..opening].trim_end_matches(in_name).len();
        let after =
            text[opening + 1..].trim_start_matches(|c: char| c.is_ascii_digit() || c == '-');
        let number = &text[opening + 1..text.len() - after.len()];
        if let Some(rest) = after.strip_prefix(')')
            && !rest.starts_with(char::is_alphanumeric)
            && is_integer(number)
            && is_integer_type(&text[start..opening])
        {
            bare.extend([&text[copied..start], number]);
            copied = text.len() - rest.len();
        }
    }
    if copied == 0 { text.into() } else { (bare + &text[copied..]).into() }
}

fn is_integer_type(path: &str) -> bool {
    let name = path.rsplit('.').next().unwrap_or(path).trim_end_matches(char::is_numeric);
    path.starts_with(char::is_alphabetic)
        && INTEGER_TYPES.iter().any(|known| name.eq_ignore_ascii_case(known))
}
