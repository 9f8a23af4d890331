//! Rows of an index and a term: a b-file, or two columns that a spreadsheet has saved.

use num_bigint::BigInt;

use super::integers::{self, is_integer, is_number};
use super::tokens::{Line, fields};
use super::{Terms, titles};
use crate::error::{Error, Result, quoted};

pub(super) fn read(lines: &[Line<'_>]) -> Result<Terms> {
    let delimiter = delimiter(lines);
    let is_title = |line: &&Line<'_>| match delimiter {
        // A heading may have any text. A row with a number is not one: it may be a damaged term.
        Some(_) => !cells(line.text, delimiter).into_iter().any(is_number),
        None => titles::has_shape(line.text),
    };
    let (titles, rows) = lines.split_at(lines.iter().take_while(is_title).count());
    let with_index_in = |column: usize| {
        let rows = rows.iter().filter_map(|line| {
            let row = match &cells(line.text, delimiter)[..] {
                [] => return None,
                row @ [_, _] => integers::pair(row[column], row[1 - column]),
                row if delimiter.is_some() => Err(Error::invalid(format_args!(
                    "a row needs 2 filled columns, an index and a term, not {}",
                    row.len()
                ))),
                _ => Err(Error::invalid(format_args!(
                    "{} must be an index and a term, with only blanks between them and none inside",
                    quoted(line.text)
                ))),
            };
            Some((line.number, row))
        });
        collect(titles, rows, |number| format!("line {number}"))
    };
    with_index_in(0).map_err(|error| match delimiter.map(|_| with_index_in(1)) {
        Some(Ok(_)) => Error::invalid(format_args!(
            "{error}; the index must be the first column, and the term the second"
        )),
        _ => error,
    })
}

/// The delimiter of the first row that has an index and more. `None` stands for blanks.
fn delimiter(lines: &[Line<'_>]) -> Option<char> {
    let of_line = |line: &Line<'_>| {
        let tab = line.text.contains('"').then_some(Some('\t'));
        let mut candidates = [Some(';'), Some(','), Some('|')].into_iter().chain(tab).chain([None]);
        candidates.find(|&delimiter| match (delimiter, &cells(line.text, delimiter)[..]) {
            (Some(_), [index, _, ..]) => is_number(index),
            (None, [index, term, ..]) => is_integer(index) && is_integer(term),
            _ => false,
        })
    };
    lines.iter().find_map(of_line).flatten()
}

/// The filled cells of a line. Only a spreadsheet puts quotes round them, so a b-file may have none.
fn cells(line: &str, delimiter: Option<char>) -> Vec<&str> {
    match delimiter {
        Some(delimiter) => fields(line, |c| c == delimiter).collect(),
        None => line.split_whitespace().collect(),
    }
}

/// The terms of numbered `rows`, whose indices must all rise by one or all fall by one. `place`
/// names a row for an error. None of the `titles` above the rows may look like one more row.
pub(super) fn collect(
    titles: &[Line<'_>],
    rows: impl Iterator<Item = (usize, Result<(i64, BigInt)>)>,
    place: fn(usize) -> String,
) -> Result<Terms> {
    // The first index and the latest.
    let (mut ends, mut values) = (None, Vec::new());
    for (number, row) in rows {
        let (index, term) = row
            .and_then(|row| ends.map_or(Ok(()), |ends| check_step(ends, row.0)).map(|()| row))
            .map_err(|error| error.at(place(number)))?;
        ends = Some((ends.map_or(index, |(first, _)| first), index));
        values.push(term);
    }
    let before = |(first, last): (i64, i64)| i128::from(first) + if last < first { 1 } else { -1 };
    titles::check(titles, ends.map(before))?;
    let Some((first, last)) = ends else {
        return Err(Error::invalid("the file has no terms: each needs a line `index term`"));
    };
    if last < first {
        values.reverse();
    }
    Ok(Terms { first_index: Some(first.min(last)), values })
}

/// Refuses an `index` that is not one step on from `latest`, in the direction away from `first`.
fn check_step((first, latest): (i64, i64), index: i64) -> Result<()> {
    if (first.min(latest)..=first.max(latest)).contains(&index) {
        return Err(Error::invalid(format_args!("index {index} is repeated")));
    }
    let is_rising = if first == latest { index > latest } else { latest > first };
    match i128::from(latest) + if is_rising { 1 } else { -1 } {
        expected if expected == index.into() => Ok(()),
        missing => Err(Error::invalid(format_args!(
            "index {index} follows {latest}, so index {missing} is missing"
        ))),
    }
}
