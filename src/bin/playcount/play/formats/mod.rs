//! What the game reads and writes, as pure functions of text and bytes.

pub mod descriptor;
mod document;
mod fame;
mod save;
mod scheme;

use serde::{Deserialize, Serialize};

pub use self::{document::Document, save::Save};
pub use fame::{Hall, Win};
pub use scheme::{Role, SELECTORS, Scheme};

/// One of the two at the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[default]
    Person,
    Computer,
}

/// What the last move does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Goal {
    /// It wins: normal play.
    #[default]
    #[serde(rename = "ttl")]
    TakeTheLast,
    /// It loses: misère play.
    #[serde(rename = "ltl")]
    LetTheLast,
}

impl Goal {
    pub fn read(word: &str) -> Result<Self, String> {
        let advice = "type ttl (take-the-last) or ltl (let-the-last)";
        match word.trim().to_lowercase().as_str() {
            "ttl" | "take-the-last" => Ok(Self::TakeTheLast),
            "ltl" | "let-the-last" => Ok(Self::LetTheLast),
            _ => Err(format!("{} is no mode: {advice}", quoted(word))),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::TakeTheLast => "ttl",
            Self::LetTheLast => "ltl",
        }
    }
}

/// The start of someone's text, set off for a message.
pub fn quoted(text: &str) -> String {
    const SHOWN: usize = 40;
    let more = if text.chars().nth(SHOWN).is_some() { "..." } else { "" };
    format!("`{}{more}`", text.chars().take(SHOWN).collect::<String>())
}

/// A time as `mm:ss`, or `h:mm:ss` from an hour on.
pub fn clock(milliseconds: u64) -> String {
    let seconds = milliseconds / 1000;
    match (seconds / 3600, seconds / 60 % 60, seconds % 60) {
        (0, minutes, seconds) => format!("{minutes:02}:{seconds:02}"),
        (hours, minutes, seconds) => format!("{hours}:{minutes:02}:{seconds:02}"),
    }
}
