//! Reads a b-file, or two columns that a spreadsheet has saved.

use playcount::sequences::bfile::{self, BFile};
use playcount::{Error, ErrorKind};

pub fn read(bytes: &[u8]) -> playcount::Result<BFile> {
    let mut text = bfile::decode(bytes);
    if text.contains('\r') {
        text = text.replace("\r\n", "\n");
        text = text.replace('\r', "\n");
    }
    let Some(delimiter) = delimiter(&text) else { return text.parse() };
    let mut rows = Vec::new();
    let mut has_terms = false;
    for (number, line) in (1usize..).zip(text.lines()) {
        let cells = cells(uncommented(line), delimiter);
        // A heading may have any text. A row with a number is not one: it may be a damaged term.
        has_terms |= cells.iter().any(|cell| is_number(cell));
        rows.push(match <[String; 2]>::try_from(cells) {
            Ok(row) if has_terms => Some(row),
            Err(cells) if has_terms && !cells.is_empty() => {
                let count = cells.len();
                return Err(invalid(format_args!(
                    "line {number}: a row needs 2 filled columns, an index and a term, not {count}"
                )));
            }
            _ => None,
        });
    }
    // Each line becomes one line of a b-file, so that errors name the right one.
    let with_index_in = |column: usize| {
        let line = |row: &Option<[String; 2]>| match row {
            Some(row) => format!("{} {}\n", row[column], row[1 - column]).replace('#', "?"),
            None => "\n".into(),
        };
        rows.iter().map(line).collect::<String>().parse::<BFile>()
    };
    with_index_in(0).map_err(|error| match with_index_in(1) {
        Ok(_) => invalid(format_args!(
            "{error}; the index must be the first column, and the term the second"
        )),
        Err(_) => error,
    })
}

fn invalid(message: std::fmt::Arguments<'_>) -> Error {
    Error::new(ErrorKind::Invalid, message)
}

/// The delimiter of the first row that has an index and more, unless blanks alone separate them.
fn delimiter(text: &str) -> Option<u8> {
    for line in text.lines().map(uncommented) {
        let is_row = |&delimiter: &u8| matches!(&cells(line, delimiter)[..], [index, _, ..] if is_number(index));
        let quoted = line.contains('"').then_some(b'\t');
        if let Some(delimiter) = [b';', b',', b'|'].into_iter().chain(quoted).find(is_row) {
            return Some(delimiter);
        }
        let mut fields = line.split_whitespace();
        if fields.next().is_some_and(is_index) && fields.next().is_some_and(is_index) {
            return None;
        }
    }
    None
}

/// A spreadsheet's own errors start as a comment does, but are damaged cells.
fn uncommented(line: &str) -> &str {
    const ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    if ERRORS.iter().any(|error| line.trim_start_matches([' ', '"']).starts_with(error)) {
        return line.trim();
    }
    line.split('#').next().unwrap_or(line).trim()
}

/// The filled cells of one line.
fn cells(line: &str, delimiter: u8) -> Vec<String> {
    if !line.contains('"') {
        return tidy(line.split(char::from(delimiter)));
    }
    let mut builder = csv::ReaderBuilder::new();
    let mut reader = builder.delimiter(delimiter).has_headers(false).from_reader(line.as_bytes());
    reader
        .records()
        .next()
        .and_then(Result::ok)
        .map(|record| tidy(record.iter()))
        .unwrap_or_default()
}

/// Takes off what keeps a long number as text in a spreadsheet: `'123` and `="123"`.
fn tidy<'a>(cells: impl Iterator<Item = &'a str>) -> Vec<String> {
    let bare =
        cells.map(|cell| cell.trim().trim_start_matches(['=', '\'']).trim_matches('"').trim());
    bare.filter(|cell| !cell.is_empty()).map(String::from).collect()
}

fn is_index(cell: &str) -> bool {
    let digits = cell.strip_prefix(['-', '+', '\u{2212}']).unwrap_or(cell);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_number(cell: &str) -> bool {
    is_index(&cell.replace(['.', ',', 'e', 'E', '+'], ""))
}
