//! Text as editors save it, and JSON that says what it is.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

/// The text of a file, with every line ending in LF.
pub fn text(bytes: &[u8]) -> String {
    playcount::sequences::bfile::decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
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
