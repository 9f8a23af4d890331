//! Forms with named fields: an OEIS entry in its internal format or as JSON, and our own JSON.

use num_bigint::BigInt;
use serde_json::Value;

use super::tokens::{Line, is_fence};
use super::{Terms, integers, list, rows};
use crate::error::{Error, Result};

/// `None` if `text`, which has these `lines`, is in none of the forms.
pub(super) fn read(text: &str, lines: &[Line<'_>]) -> Option<Result<Terms>> {
    let mut opening =
        lines.iter().take(3).flat_map(|line| line.text.chars()).filter(|c| !c.is_whitespace());
    let is_object = matches!(
        [(); 3].map(|()| opening.next()),
        [Some('['), Some('{'), Some('"')] | [Some('{'), Some('"'), _]
    );
    if is_object && text.contains(':') {
        // A `#` inside a line may be part of a string.
        let is_content = |line: &&str| !line.trim_start().starts_with('#') && !is_fence(line);
        let content = text.lines().map(|line| Some(line).filter(is_content).unwrap_or_default());
        return Some(json(&content.collect::<Vec<_>>().join("\n")));
    }
    lines.iter().any(|line| line.text.starts_with("%S ")).then(|| internal(lines))
}

fn internal(lines: &[Line<'_>]) -> Result<Terms> {
    // The A-number after the tag is left out on the OEIS's own web page.
    let field = |tags: &'static [&'static str]| {
        lines.iter().filter_map(move |line| {
            let rest = tags.iter().find_map(|tag| line.text.strip_prefix(tag))?.trim_start();
            let numbered = rest.strip_prefix('A').and_then(|rest| rest.split_once(' '));
            Some(numbered.map_or(rest, |(_, rest)| rest))
        })
    };
    if field(&["%S "]).count() > 1 {
        return Err(several_entries());
    }
    if let Some(line) =
        lines.iter().find(|line| line.text.starts_with(|c: char| c.is_ascii_digit()))
    {
        return Err(
            line.blame(Error::invalid("each line of an OEIS entry must start with its tag"))
        );
    }
    // Older entries give the absolute values first, and then the signed terms.
    let signed = field(&["%V "]).next().is_some();
    let tags: &[&str] = if signed { &["%V ", "%W ", "%X "] } else { &["%S ", "%T ", "%U "] };
    let terms = list::parse(&field(tags).collect::<Vec<_>>().join("\n"))?;
    Terms::new(field(&["%O "]).next().map(offset).transpose()?, terms)
}

/// The first index, from an offset such as `0,3`.
fn offset(field: &str) -> Result<i64> {
    integers::index(field.split(',').next().unwrap_or(field).trim())
}

fn several_entries() -> Error {
    Error::invalid("this holds several OEIS entries; keep just one")
}

fn json(text: &str) -> Result<Terms> {
    let whole: Value = serde_json::from_str(text)
        .map_err(|error| Error::invalid(format_args!("the JSON is damaged: {error}")))?;
    let found = whole.get("results").unwrap_or(&whole);
    let objects = found.as_array().map_or(std::slice::from_ref(found), Vec::as_slice);
    if let Some(data) = objects.first().and_then(|entry| entry["data"].as_str()) {
        let [entry] = objects else { return Err(several_entries()) };
        return Terms::new(entry["offset"].as_str().map(offset).transpose()?, list::parse(data)?);
    }
    let rows = (1..).zip(objects.iter().map(row));
    rows::collect(&[], rows, |place| format!("item {place} of the JSON"))
}

fn row(object: &Value) -> Result<(i64, BigInt)> {
    if object.get("m").is_some() {
        return Err(Error::invalid("this is a grid, with two indices; give one of its rows"));
    }
    let digits = |name: &str| match &object[name] {
        Value::String(text) => Ok(text.clone()),
        Value::Number(number) if !number.is_f64() => Ok(number.to_string()),
        _ => Err(Error::invalid(format_args!(
            "it needs \"{name}\", as a whole number, and in quotes if that passes 64 bits"
        ))),
    };
    integers::pair(&digits("n")?, &digits("term")?)
}
