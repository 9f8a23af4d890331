//! Text as editors save it, and JSON that says what it is.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

/// Decodes UTF-8, or UTF-16 with its mark, and makes every line end in LF.
///
/// Other bytes become U+FFFD: they are harmless in a comment, and a parser refuses them elsewhere.
pub fn text(bytes: &[u8]) -> String {
    let utf16 = |rest: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = rest.as_chunks().0.iter().map(|&pair| unit(pair)).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        _ => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.trim_start_matches('\u{FEFF}').replace("\r\n", "\n").replace('\r', "\n")
}

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
}

/// Reads a file of this `format`. An error continues the sentence "the file ...".
pub fn read<T: DeserializeOwned>(bytes: &[u8], format: &str) -> Result<T, String> {
    let text = text(bytes);
    let damaged = |error| format!("is damaged: {error}");
    let header: Header = serde_json::from_str(&text).map_err(damaged)?;
    if header.format != format {
        return Err(format!("is not a {format}"));
    }
    match header.version {
        VERSION => serde_json::from_str(&text).map_err(damaged),
        0 => Err("is damaged: there is no version 0".into()),
        newer => Err(format!(
            "is from a newer playcount (format {newer}, and this one reads {VERSION}): upgrade"
        )),
    }
}

pub fn write(body: &impl Serialize, format: &str) -> String {
    #[derive(Serialize)]
    struct Document<T> {
        #[serde(flatten)]
        header: Header,
        #[serde(flatten)]
        body: T,
    }
    let header = Header { format: format.into(), version: VERSION };
    serde_json::to_string_pretty(&Document { header, body })
        .expect("records of strings and integers are always JSON")
        + "\n"
}
