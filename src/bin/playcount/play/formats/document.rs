//! Text as editors save it, and JSON that says what it is.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

/// The text of a file, with every line ending in LF.
pub fn text(bytes: &[u8]) -> String {
    playcount::sequences::bfile::decode(bytes).replace("\r\n", "\n").replace('\r', "\n")
}

#[derive(Serialize, Deserialize)]
struct Headed<T> {
    format: String,
    version: u64,
    #[serde(flatten)]
    body: T,
}

/// What is stored as JSON, under the name and the version of its format.
pub trait Document: Serialize + DeserializeOwned {
    const FORMAT: &str;

    /// An error continues the sentence "the file ...".
    fn read(bytes: &[u8]) -> Result<Self, String> {
        let text = text(bytes);
        let damaged = |error| format!("is damaged: {error}");
        let header: Headed<()> = serde_json::from_str(&text).map_err(damaged)?;
        match header.version {
            _ if header.format != Self::FORMAT => Err(format!("is not a {}", Self::FORMAT)),
            VERSION => serde_json::from_str(&text).map_err(damaged),
            0 => Err("is damaged: there is no version 0".into()),
            newer => Err(format!(
                "is from a newer playcount (format {newer}, and this one reads {VERSION}): upgrade"
            )),
        }
    }

    fn write(&self) -> String {
        let headed = Headed { format: Self::FORMAT.into(), version: VERSION, body: self };
        let json = serde_json::to_string_pretty(&headed);
        json.expect("records of strings and integers are always JSON") + "\n"
    }
}
