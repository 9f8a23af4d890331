//! Text on its way to the terminal.

use std::fmt::{self, Display};
use std::io::Write;

/// `text` with control characters, and those that reorder a line, written as escapes.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control()
            || matches!(character, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
        {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

/// [`printable`], keeping the line breaks.
pub fn printable_lines(text: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join("\n")
}

/// A line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn to_stderr(line: impl Display) {
    _ = writeln!(std::io::stderr(), "{line}");
}

/// `items` with spaces between them.
#[clippy::msrv = "1.95"]
pub fn spaced<T: Display>(items: &[T]) -> impl Display {
    fmt::from_fn(move |f| {
        items.iter().enumerate().try_for_each(|(place, item)| {
            f.write_str(if place == 0 { "" } else { " " })?;
            item.fmt(f)
        })
    })
}

/// Cuts text to `width` columns, and shows that it did.
pub fn shortened(text: &str, width: usize) -> String {
    match text.chars().nth(width) {
        Some(_) => text.chars().take(width.saturating_sub(1)).chain(['…']).collect(),
        None => text.into(),
    }
}

pub fn signed(number: &playcount::BigInt) -> String {
    let sign = if *number < playcount::BigInt::ZERO { "-" } else { "" };
    sign.to_owned() + &playcount::numbers::to_decimal(number.magnitude())
}
