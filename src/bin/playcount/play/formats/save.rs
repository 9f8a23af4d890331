//! A saved game. Only its shape is checked here: opening it replays the moves through the rules.

use serde::{Deserialize, Serialize};

use super::{Document, Goal, Side};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Save {
    /// The starting position, in the library's notation.
    pub start: String,
    pub mode: Goal,
    pub first: Side,
    /// The computer's strategy in FootSteps.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub against: Option<String>,
    /// As the history shows them.
    pub moves: Vec<String>,
    pub milliseconds: u64,
    /// Whether undo, a tip or the assistant was used.
    pub helped: bool,
}

impl Document for Save {
    const FORMAT: &str = "playcount save";
}
