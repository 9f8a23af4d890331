//! The tokeniser that every form of terms shares: text into lines, and lines into fields.

use crate::error::Error;

pub(super) const SEPARATORS: [char; 2] = [',', ';'];
pub(super) const OPENING: [char; 3] = ['[', '{', '('];
pub(super) const CLOSING: [char; 3] = [']', '}', ')'];

/// What spreadsheets put in a cell that they could not compute, in several languages.
const CELL_ERRORS: &str = "#DIV/0! #N/A #NAME? #NULL! #NUM! #REF! #VALUE! #SPILL! #CALC! #ERROR! \
    #BEZUG! #WERT! #ZAHL! #NOM? #NOMBRE! #VALEUR! #¡DIV/0! #¡NUM! #¡REF! #¡VALOR! #¿NOMBRE?";

/// A line with something on it, without its comment and its outer blanks.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// From 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    pub fn blame(&self, error: Error) -> Error {
        error.at(format_args!("line {}", self.number))
    }
}

/// Lines end with LF, CRLF or CR.
pub(super) fn lines(text: &str) -> Vec<Line<'_>> {
    let lines = text.split('\n').flat_map(|line| line.trim_end_matches('\r').split('\r'));
    let lines = (1..).zip(lines).map(|(number, line)| Line { number, text: uncommented(line) });
    lines.filter(|line| !line.text.is_empty() && !is_fence(line.text)).collect()
}

/// The lines as one text, for a list that goes over several.
pub(super) fn join(lines: &[Line<'_>]) -> String {
    // Mathematica and Maple break a long term with a backslash.
    let pieces = lines.iter().flat_map(|line| match line.text.strip_suffix('\\') {
        Some(start) => [start, ""],
        None => [line.text, "\n"],
    });
    pieces.collect()
}

/// The filled fields of `text`, each [`bare`]. A separator between double quotes separates nothing.
pub(super) fn fields(
    text: &str,
    is_separator: impl Fn(char) -> bool,
) -> impl Iterator<Item = &str> {
    let mut in_quotes = false;
    let fields = text.split(move |c| {
        in_quotes ^= c == '"';
        !in_quotes && is_separator(c)
    });
    fields.map(bare).filter(|field| !field.is_empty())
}

/// Takes off what keeps a long number as text in a spreadsheet: `"123"`, `'123` and `="123"`.
pub(super) fn bare(field: &str) -> &str {
    field.trim().trim_start_matches('=').trim_matches(['"', '\'']).trim()
}

/// The line that opens or closes a block of code in Markdown.
pub(super) fn is_fence(line: &str) -> bool {
    line.trim().strip_prefix("```").is_some_and(|kind| kind.chars().all(char::is_alphabetic))
}

pub(super) fn is_cell_error(text: &str) -> bool {
    text.starts_with('#') && CELL_ERRORS.split(' ').any(|error| text.starts_with(error))
}

/// A spreadsheet's errors start with `#` as a comment does, but are damaged cells, and so they stay.
fn uncommented(line: &str) -> &str {
    let mut marks = line.match_indices('#').map(|(place, _)| place);
    line[..marks.find(|&place| !is_cell_error(&line[place..])).unwrap_or(line.len())].trim()
}
