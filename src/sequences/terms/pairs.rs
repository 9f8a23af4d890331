//! Terms that each come with their index: `{0: 1, 1: 1}`, `[(0, 1), (1, 1)]` or `a(0) = 1`.
//!
//! Whatever printed them, every item has the same form, which ties an index to a term.

use super::integers::{self, is_integer};
use super::tokens::{CLOSING, Line, OPENING, SEPARATORS, bare, join};
use super::{Terms, list, rows, titles};
use crate::error::{Error, Result, quoted};

/// What may stand between an index and its term. One that holds another comes before it.
const LINKS: [&str; 6] = [":=", "=>", "->", "→", "=", ":"];

struct Pair<'a> {
    /// The name before the index, if any, and the link after it.
    form: (&'a str, &'a str),
    index: &'a str,
    term: &'a str,
}

impl<'a> Pair<'a> {
    /// `None` unless `item` has a whole number in the place of an index.
    fn of(item: &'a str) -> Option<Self> {
        let linked = LINKS.iter().find_map(|link| Some((*link, item.split_once(link)?)));
        let (form, index, term) = match linked {
            Some((link, (left, term))) => {
                let (name, index) = left.split_at(left.find(OPENING).unwrap_or(0));
                let is_name = name.starts_with(char::is_alphabetic)
                    && name.chars().all(|c| c.is_alphanumeric() || c == '_');
                let index = if is_name { bracketed(index.trim())? } else { left };
                ((name, link), index, term)
            }
            None => {
                let (index, term) = bracketed(item)?.split_once(',')?;
                (("", ","), index, Some(term).filter(|term| !term.contains(','))?)
            }
        };
        // A quote may keep a long number as text, but here an `=` is no part of that.
        let term = if term.trim_start().starts_with('=') { term } else { bare(term) };
        is_integer(bare(index)).then(|| Self { form, index: bare(index), term })
    }
}

/// `None` unless most of the items are pairs.
pub(super) fn read(lines: &[Line<'_>]) -> Option<Result<Terms>> {
    let is_list = |text| list::unlabelled(text).starts_with(OPENING);
    let starts_with_pair = |text| split(text, true).next().and_then(Pair::of).is_some();
    let start = lines.iter().position(|line| is_list(line.text) || starts_with_pair(line.text))?;
    let (titles, text) = (&lines[..start], join(&lines[start..]));
    let text = text.trim_end_matches(|c: char| c.is_whitespace() || ",;.…~".contains(c));

    let is_one_list = is_list(text) && split(text, true).nth(1).is_none();
    let (body, ending) = if is_one_list {
        let list = list::unlabelled(text);
        bracketed(list)
            .map_or_else(|| (&list[1..], Err(list::unclosed(list))), |body| (body, Ok(())))
    } else {
        (text, Ok(()))
    };
    let body = body.trim_end_matches(|c: char| c.is_whitespace() || ".…".contains(c));
    let items: Vec<&str> = split(body, !is_one_list).collect();
    let form = items.iter().find_map(|item| Pair::of(item))?.form;
    // Two pairs in brackets may be two lists, and one `x = 5` is no sequence.
    let fewest = if form.1 == "," { 3 } else { 2 - usize::from(is_one_list) };
    let pairs = items.iter().filter_map(|item| Pair::of(item)).count();
    (pairs >= fewest && 2 * pairs > items.len()).then(|| {
        ending?;
        titles::check_above_list(titles)?;
        let row = |item| match Pair::of(item).filter(|pair| pair.form == form) {
            Some(pair) => integers::pair(pair.index, pair.term),
            None => Err(Error::invalid(format_args!(
                "{} is not an index and a term, written as the others are",
                quoted(item)
            ))),
        };
        let rows = (1..).zip(items.into_iter().map(row));
        rows::collect(titles, rows, |place| format!("item {place} of the list"))
    })
}

/// What is between the brackets that open and close `text`.
fn bracketed(text: &str) -> Option<&str> {
    let mut kinds = OPENING.into_iter().zip(CLOSING);
    kinds.find_map(|(opening, closing)| text.strip_prefix(opening)?.strip_suffix(closing))
}

/// The items between the separators that are outside all brackets.
fn split(text: &str, at_line_ends: bool) -> impl Iterator<Item = &str> {
    let mut depth = 0isize;
    let items = text.split(move |c| {
        depth += isize::from(OPENING.contains(&c)) - isize::from(CLOSING.contains(&c));
        depth <= 0 && (SEPARATORS.contains(&c) || at_line_ends && c == '\n')
    });
    items.map(str::trim).filter(|item| !item.is_empty())
}
