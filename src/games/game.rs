//! What a built-in game has beyond [`Position`]: a notation, and words about itself.

use std::fmt::Display;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// A built-in game. It also has an inherent `count_by_recursion(&self) -> Result<BigUint>`.
pub(crate) trait Game:
    Position<Move: Display + FromStr<Err = Error> + std::hash::Hash> + Display + FromStr<Err = Error>
{
    /// One entry for each name that its `FromStr` reads.
    const INFO: &'static [GameInfo];

    /// Whether [`all`](super::all) has it.
    const IS_LISTED: bool = true;

    /// Reads a move. A game overrides this if some forms of its moves depend on the position.
    fn read_move(&self, text: &str) -> Result<Self::Move> {
        text.parse()
    }

    /// The entry of [`Self::INFO`] that this position displays under.
    fn info(&self) -> &'static GameInfo {
        &Self::INFO[0]
    }
}

/// A built-in game in words, for lists and help screens. See [`all`](super::all).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameInfo {
    pub(crate) name: &'static str,
    pub(crate) example: &'static str,
    pub(crate) summary: &'static str,
    pub(crate) rules: &'static str,
    pub(crate) move_help: &'static str,
}

impl GameInfo {
    /// The name that its positions start with.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// A starting position, in notation.
    pub fn example(&self) -> &'static str {
        self.example
    }

    /// What a move is, in a few words.
    pub fn summary(&self) -> &'static str {
        self.summary
    }

    /// The rules, in a paragraph.
    pub fn rules(&self) -> &'static str {
        self.rules
    }

    /// How a move is written, in one line.
    pub fn move_help(&self) -> &'static str {
        self.move_help
    }
}

/// [`count`](crate::count) for a game whose shortcut always answers, so that no engine is compiled
/// for it.
pub(super) fn plays(position: &impl Position) -> Result<BigUint> {
    let mut context = Context::new();
    context.check_count_size(position)?;
    Ok(position
        .shortcuts()
        .count(None, &mut context)?
        .expect("this game has a shortcut for every position"))
}
