//! Reading and writing the parts of a rules file. A value is kept as its text until its place in the
//! file says what it should be, so that no number is read as a float.

use std::fmt::{self, Display, Write};
use std::str::FromStr;

use rustc_hash::FxHashSet;
use serde_core::de::{Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;

use crate::error::{Error, Result, quoted};

/// The keys and values of an object, in the order of the file.
pub(super) type Entries<'a> = Vec<(String, &'a RawValue)>;

/// Checks the syntax. The text may be pasted with the fence of a Markdown block around it.
pub(super) fn parse(text: &str) -> Result<&RawValue> {
    let text = text.trim_start_matches(['\u{feff}', '`']).trim_start_matches("json");
    serde_json::from_str(text.trim_end().trim_end_matches('`')).map_err(Error::invalid)
}

/// Refuses a key that comes twice.
pub(super) fn entries(object: &RawValue) -> Result<Entries<'_>> {
    let entries =
        object.deserialize_map(InOrder).map_err(|_| is_not(object, "an object, in braces"))?;
    let mut keys = FxHashSet::default();
    if let Some((key, _)) = entries.iter().find(|(key, _)| !keys.insert(key)) {
        return Err(Error::invalid(format_args!("the key {} comes twice", quoted(key))));
    }
    Ok(entries)
}

struct InOrder;

impl<'de> Visitor<'de> for InOrder {
    type Value = Entries<'de>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| object.next_entry().transpose()).collect()
    }
}

/// A string or a list, which an error calls `wanted`.
pub(super) fn read<'a, T: serde_core::Deserialize<'a>>(
    value: &'a RawValue,
    wanted: &str,
) -> Result<T> {
    T::deserialize(value).map_err(|_| is_not(value, wanted))
}

/// An integer may be in quotes, as one past 64 bits must be.
pub(super) fn integer<T: FromStr>(value: &RawValue, wanted: &str) -> Result<T> {
    let digits = match value.get().as_bytes()[0] {
        b'-' | b'0'..=b'9' => whole_number(value.get())
            .ok_or_else(|| is_not(value, &format!("{wanted} (in quotes, if it passes 64 bits)")))?
            .to_string(),
        _ => read(value, wanted)?,
    };
    digits.parse().map_err(|_| is_not(value, wanted))
}

/// The value of a JSON number, if that is exactly an integer. Some programs write every number as a
/// float, such as `1.0` or `1e3`. They may have rounded a large one, so that form ends at 32 bits.
fn whole_number(text: &str) -> Option<i128> {
    if let Ok(plain) = text.parse() {
        return (i128::from(i64::MIN)..=u64::MAX.into()).contains(&plain).then_some(plain);
    }
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let point = mantissa.find('.').unwrap_or(mantissa.len());
    let digits = mantissa.replace('.', "");
    let significant = digits.trim_end_matches('0');
    if matches!(significant, "" | "-") {
        return Some(0);
    }
    let zeros = i64::from(exponent.parse::<i32>().ok()?) + point as i64 - significant.len() as i64;
    let number = significant
        .parse::<i128>()
        .ok()?
        .checked_mul(10i128.checked_pow(zeros.try_into().ok()?)?)?;
    (number.unsigned_abs() <= u32::MAX.into()).then_some(number)
}

fn is_not(value: &RawValue, wanted: &str) -> Error {
    Error::invalid(format_args!("expected {wanted}, not {}", quoted(value.get())))
}

/// A string that is also safe to show on a terminal.
pub(super) fn string(text: &str) -> String {
    let mut shown = String::new();
    for character in serde_json::Value::from(text).to_string().chars() {
        match character {
            _ if character.is_control() => _ = write!(shown, "\\u{:04x}", u32::from(character)),
            _ => shown.push(character),
        }
    }
    shown
}

/// An object on one line, from values that display as JSON.
pub(super) fn object(entries: impl IntoIterator<Item = (impl AsRef<str>, impl Display)>) -> String {
    let entries =
        entries.into_iter().map(|(key, value)| format!("{}: {value}", string(key.as_ref())));
    format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
}
