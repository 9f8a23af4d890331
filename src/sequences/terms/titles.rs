//! Tells a title from a damaged first row, which would otherwise go unchecked.

use super::integers::{self, MINUS, is_integer, is_number};
use super::tokens::{Line, SEPARATORS, bare, fields};
use crate::error::{Error, Result, quoted};

/// Whether a line of blank-separated fields has a title's shape: a short one has no number, and a
/// longer one neither starts nor ends with two.
pub(super) fn has_shape(line: &str) -> bool {
    let is_numeric =
        |field: &&str| field.trim_start_matches(MINUS).starts_with(|c: char| c.is_ascii_digit());
    let fields: Vec<&str> = line.split_whitespace().collect();
    if fields.len() <= 2 {
        return !fields.iter().any(is_numeric);
    }
    [&fields[..2], &fields[fields.len() - 2..]].iter().all(|pair| !pair.iter().all(is_numeric))
}

/// Refuses any of `titles` that may hold a term. A row in their place would have `index_before`.
pub(super) fn check(titles: &[Line<'_>], index_before: Option<i128>) -> Result<()> {
    match titles.iter().find(|line| may_hold_term(line.text, index_before)) {
        None => Ok(()),
        Some(line) => Err(line.blame(Error::invalid(format_args!(
            "{} looks like a damaged row; mend it, or put # before it if it is a title",
            quoted(line.text)
        )))),
    }
}

/// Refuses any of the `titles` above a list that may be its damaged first term.
pub(super) fn check_above_list(titles: &[Line<'_>]) -> Result<()> {
    let mut doubtful = titles.iter().filter(|line| may_be_term(line.text));
    doubtful.try_for_each(|line| integers::term(line.text).map(drop).map_err(|it| line.blame(it)))
}

/// Whether a line that is no number is more likely a damaged first term than a heading.
fn may_be_term(line: &str) -> bool {
    const STAND_INS: [&str; 8] = ["nan", "na", "n/a", "null", "none", "inf", "l", "o"];
    let text = bare(line.trim_matches(SEPARATORS));
    let count = |kind: fn(char) -> bool| text.chars().filter(|&c| kind(c)).count();
    let (digits, letters) = (count(|c| c.is_numeric() || c == '?'), count(char::is_alphabetic));
    STAND_INS.iter().any(|word| text.eq_ignore_ascii_case(word))
        || digits >= letters.max(1) && !text.contains(' ') && !is_oeis_number(text)
}

pub(super) fn is_oeis_number(word: &str) -> bool {
    word.len() == 7 && word.strip_prefix(['A', 'a', 'b']).is_some_and(is_integer)
}

fn may_hold_term(line: &str, index_before: Option<i128>) -> bool {
    const MARKS: &str = "=:>→⇒|,;()[]{}'";
    let unquoted = line.replace('"', " ");
    let tokens: Vec<&str> = fields(&unquoted, |c| c.is_whitespace() || MARKS.contains(c)).collect();
    let is_word = |token: &str| token.starts_with(char::is_alphabetic) && token.len() > 1;
    let words = tokens.iter().filter(|token| is_word(token)).count();
    let mut numbers = tokens.iter().filter(|token| is_number(token));

    // Comments are gone, so this is a spreadsheet's error.
    if line.contains('#') {
        return true;
    }
    let Some(first) = numbers.next() else { return false };
    let value = first.trim_end_matches('.').replace(MINUS, "-").parse().ok();
    let opens = tokens[0] == *first;
    let is_range = tokens.windows(2).any(|pair| pair == [*first, "to"]);
    let is_prose = words > 1 && !line.contains(['=', ':', '>']);
    if value.is_some()
        && value == index_before
        && (numbers.next().is_some() && !is_range || opens && !is_prose)
    {
        return true;
    }
    // The index may be what is damaged. A number in brackets is part of a heading, as in `C(n,2)`.
    let ends_with_number = !line.ends_with(')') && tokens.last().is_some_and(|t| is_number(t));
    match words {
        0 => opens || ends_with_number,
        1 => ends_with_number && (opens || line.contains(['=', '>'])),
        _ => false,
    }
}
