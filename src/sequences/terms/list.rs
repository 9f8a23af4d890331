//! Terms with no index: a list as a person or a program prints it, or a column.

use num_bigint::BigInt;

use super::integers::{self, MINUS, is_number};
use super::titles::{self, is_oeis_number};
use super::tokens::{CLOSING, Line, OPENING, SEPARATORS, bare, fields, join};
use crate::error::{Error, Result, quoted};
use crate::typed;

/// The terms, or `None` if the lines are laid out as rows of an index and a term.
pub(super) fn read(lines: &[Line<'_>]) -> Result<Option<Vec<BigInt>>> {
    let Some(start) = lines.iter().position(|line| starts_terms(line.text)) else {
        // A list with no whole number at its start is still refused for its first item.
        let list = lines.last().filter(|line| unlabelled(line.text).starts_with(OPENING));
        if let Some(line) = list {
            parse(line.text).map_err(|error| line.blame(error))?;
        }
        return Ok(None);
    };
    let (titles, lines) = lines.split_at(start);
    // The start shows the layout. A line that departs from it later is refused all the same.
    let widths = lines.iter().take(1000).map(|line| words(line.text).take(3).count());
    let widths: Vec<usize> = widths.filter(|&width| width > 0).collect();
    let is_column = 2 * widths.iter().filter(|&&width| width == 1).count() > widths.len();
    let has_empty_column = titles.last().is_some_and(|heading| {
        lines[0].text.contains(SEPARATORS)
            && heading.text.split(SEPARATORS).filter(|cell| !cell.is_empty()).count() > 1
    });
    let first = unlabelled(lines[0].text);
    let is_one_list = match first.starts_with(OPENING) || first != lines[0].text {
        // Several lines that each start so are rows, one of them perhaps damaged.
        true => {
            first.matches(OPENING).count() > first.matches(CLOSING).count() || is_wrapped(lines)
        }
        false => is_wrapped(lines) && widths.iter().any(|&width| width > 2),
    };
    let terms = if is_one_list {
        check_not_table(lines)?;
        parse(&join(lines)).map_err(|it| if let [only] = lines { only.blame(it) } else { it })?
    } else if is_column && !has_empty_column {
        column(lines)?
    } else {
        return Ok(None);
    };
    titles::check_above_list(titles)?;
    titles::check(titles, None)?;
    Ok(Some(terms))
}

/// Terms on a command line, where blanks and commas may be mixed, and `10^6` is a number.
pub(super) fn typed(text: &str) -> Result<Vec<BigInt>> {
    let term = |word: &str| {
        let (digits, sign) = word.strip_prefix(MINUS).map_or((word, 1), |digits| (digits, -1));
        if sign < 0 && digits.contains(['+', '-']) {
            return integers::term(word);
        }
        let size = typed::natural(digits);
        let size = size.map_err(|error| error.at(format_args!("the term {}", quoted(word))))?;
        Ok(BigInt::from(size) * sign)
    };
    let text = text.trim().trim_start_matches(['.', '…']).trim_start();
    // The name of a game would pass for a label.
    if let Some((name, rest)) = text.split_once(':')
        && !rest.starts_with('=')
        && name.chars().all(|c| c.is_alphabetic() || " -".contains(c))
    {
        return Err(Error::invalid(format_args!(
            "{} is not a list of terms; write one like `1,4,56,1712`",
            quoted(text)
        )));
    }
    items(inside(text)?)?.into_iter().flat_map(str::split_whitespace).map(term).collect()
}

/// The terms of one list. Either commas or blanks separate them, never some of each: that is how a
/// term broken by a space or a line's end looks.
pub(super) fn parse(text: &str) -> Result<Vec<BigInt>> {
    let text = inside(text)?;
    let mut items = items(text)?;
    if let [only] = items[..] {
        items = only.split_whitespace().collect();
    } else if text.contains(", ") || text.contains(';') {
        check_no_thousands(text)?;
    }
    let term = |(place, item): (usize, &str)| {
        let unquoted = |quote| item.strip_prefix(quote)?.strip_suffix(quote);
        let item = unquoted('"').or(unquoted('\'')).unwrap_or(item);
        let term = match item.trim_start_matches(MINUS).as_bytes() {
            [b'0', b'0'..=b'9', ..] => Err(Error::invalid(format_args!(
                "the term {} has a leading zero; a comma separates terms, so write a thousand as 1000",
                quoted(item)
            ))),
            _ => integers::term(item),
        };
        term.map_err(|error| error.at(format_args!("item {place} of the list")))
    };
    (1..).zip(items).map(term).collect()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    fields(line, |c| c.is_whitespace() || SEPARATORS.contains(&c) || c == '|')
}

/// Whether this is the first line that is no title.
fn starts_terms(line: &str) -> bool {
    let list = unlabelled(line);
    let mut words = words(list.trim_start_matches(OPENING));
    let is_ending = |c| CLOSING.contains(&c) || ".…~".contains(c);
    let numeric = |word: &str| is_number(word.trim_end_matches(is_ending));
    match [words.next(), words.next(), words.next()] {
        [None, ..] => list.starts_with(OPENING),
        [Some(only), None, _] => numeric(only) && (list == line || list.starts_with(OPENING)),
        [Some(first), Some(second), None] => {
            numeric(first) || numeric(second) && list.contains(',')
        }
        [Some(first), Some(second), Some(third)] => {
            [first, second, third].into_iter().filter(|word| numeric(word)).count() > 1
        }
    }
}

/// Whether each line but the last says that the list goes on.
fn is_wrapped(lines: &[Line<'_>]) -> bool {
    lines.iter().rev().skip(1).all(|line| line.text.ends_with([',', '\\']))
}

/// Rows of a spreadsheet with an empty last column end in commas too.
fn check_not_table(lines: &[Line<'_>]) -> Result<()> {
    let shape = |line: &Line<'_>| {
        Some((words(line.text).next()?.parse::<i128>().ok()?, line.text.matches(',').count()))
    };
    let is_next = |pair: &[Line<'_>]| {
        let shapes = shape(&pair[0]).zip(shape(&pair[1]));
        shapes.is_some_and(|(a, b)| a.0.abs_diff(b.0) == 1 && a.1.abs_diff(b.1) <= 1)
    };
    if lines.len() > 1 && lines.windows(2).all(is_next) {
        return Err(Error::invalid(
            "this could be one list, or rows that each start with an index; put a list in brackets, \
             or keep just 2 filled columns",
        ));
    }
    Ok(())
}

fn column(lines: &[Line<'_>]) -> Result<Vec<BigInt>> {
    let cell = |line: &Line<'_>| bare(line.text.trim_matches([',', ';', '|'])).to_owned();
    let end = lines.iter().rposition(|line| !["", "...", "…"].contains(&&*cell(line)));
    let lines = &lines[..end.map_or(0, |last| last + 1)];
    // An empty cell is saved as an empty line. Only even spacing shows that no term is missing.
    let gap = |pair: &[Line<'_>]| pair[1].number - pair[0].number;
    let least = lines.windows(2).map(gap).min();
    if let Some(pair) = lines.windows(2).find(|pair| Some(gap(pair)) != least) {
        return Err(Error::invalid(format_args!(
            "line {}: a term may be missing here; in a column with no indices, leave no gap",
            pair[0].number + 1
        )));
    }
    lines
        .iter()
        .map(|line| integers::term(&cell(line)).map_err(|error| line.blame(error)))
        .collect()
}

/// Without what programs print before a list: `Out[1]=`, `%1 =`, `(%o1)`, `a :=`, `array(`,
/// `A000108 ,`.
pub(super) fn unlabelled(text: &str) -> &str {
    let mut text = text.trim();
    if let Some((prompt, rest)) = text.strip_prefix("(%").and_then(|text| text.split_once(')'))
        && prompt.chars().all(char::is_alphanumeric)
    {
        text = rest.trim_start();
    }
    if !text.starts_with(|c: char| c.is_alphabetic() || c == '%') {
        return text;
    }
    if let Some((number, rest)) = text.split_at_checked(7)
        && is_oeis_number(number)
        && rest.starts_with([' ', ',', ':'])
    {
        return rest.trim_start_matches([' ', ',', ':']);
    }
    if let Some((label, rest)) = text.split_once(['=', ':'])
        && !label.contains(SEPARATORS)
    {
        text = rest.trim_start_matches('=').trim_start();
    }
    let call = text.trim_start_matches(|c: char| c.is_ascii_alphabetic() || c == '.');
    if call.starts_with("([") { call } else { text }
}

/// The list itself, without its label and its brackets.
fn inside(text: &str) -> Result<&str> {
    let mut text = unlabelled(text);
    while let Some(kind) = OPENING.iter().position(|&bracket| text.starts_with(bracket)) {
        let (list, after) = text[1..].rsplit_once(CLOSING[kind]).ok_or_else(|| unclosed(text))?;
        // PARI/GP marks a column with `~`.
        let after = after.trim_matches(|c: char| c.is_whitespace() || ",;.~".contains(c));
        if !after.is_empty() && !after.starts_with("dtype=") {
            return Err(Error::invalid(format_args!(
                "{} follows the end of the list; give one list and nothing more",
                quoted(after)
            )));
        }
        text = list.trim();
        if text.find(CLOSING).is_some_and(|end| !text[..end].contains(OPENING)) {
            return Err(Error::invalid("this holds several lists; give just one"));
        }
    }
    Ok(text)
}

/// For a `list` that starts with a bracket.
pub(super) fn unclosed(list: &str) -> Error {
    let closing = CLOSING[OPENING.iter().position(|&kind| list.starts_with(kind)).unwrap_or(0)];
    Error::invalid(format_args!(
        "the list has no closing `{closing}`, so its last term may be cut short"
    ))
}

/// What stands between the separators. A list may end in one, in a full stop, or in an ellipsis.
fn items(list: &str) -> Result<Vec<&str>> {
    let is_edge = |c: char| c.is_whitespace() || SEPARATORS.contains(&c);
    let list =
        list.trim_end_matches(|c| is_edge(c) || ".…".contains(c)).trim_start_matches(is_edge);
    if list.is_empty() {
        return Err(Error::invalid("there are no terms; give some, as in `1,4,56,1712`"));
    }
    if list.contains("...") || list.contains('…') {
        return Err(Error::invalid(
            "terms are left out at the `...`; give neighbouring terms only",
        ));
    }
    let items: Vec<&str> = list.split(SEPARATORS).map(str::trim).collect();
    match items.iter().position(|item| item.is_empty()) {
        Some(place) => Err(Error::invalid(format_args!(
            "a term is missing after {}",
            quoted(items[place - 1])
        ))),
        None => Ok(items),
    }
}

/// Where wider separators are in use, `1,430` is more likely one term than two.
fn check_no_thousands(list: &str) -> Result<()> {
    let is_grouped = |word: &&str| {
        let mut groups = word.split(',').filter(|group| !group.is_empty());
        groups.next().is_some_and(|head| head.trim_start_matches(MINUS).len() <= 3)
            && groups.next().is_some_and(|group| group.len() == 3)
            && groups.all(|group| group.len() == 3)
    };
    let words = list.split(|c: char| c.is_whitespace() || c == ';');
    match words.map(|word| word.trim_end_matches(',')).find(is_grouped) {
        Some(word) => Err(Error::invalid(format_args!(
            "{} could be one term or several; write terms with no separators inside",
            quoted(word)
        ))),
        None => Ok(()),
    }
}
