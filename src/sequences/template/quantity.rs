use std::fmt;
use std::str::FromStr;

use num_bigint::BigUint;

use crate::context::Context;
use crate::error::{Error, Result};
use crate::games::AnyPosition;
use crate::games::notation::unknown_name;
use crate::sequences::table::Table;
use crate::sequences::term::Term;

/// What a table says of each position. It displays as, and parses from, its [name](Quantity::name).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Quantity {
    /// The number of plays.
    #[default]
    Plays,
    /// The nim-value, in normal play.
    NimValue,
    /// The number of moves in a shortest play.
    Shortest,
    /// The number of moves in a longest play.
    Longest,
    /// The number of end positions.
    Ends,
}

impl Quantity {
    /// Every quantity.
    pub const ALL: &[Self] =
        &[Self::Plays, Self::NimValue, Self::Shortest, Self::Longest, Self::Ends];

    /// `plays`, `nim-value`, `shortest`, `longest` or `ends`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plays => "plays",
            Self::NimValue => "nim-value",
            Self::Shortest => "shortest",
            Self::Longest => "longest",
            Self::Ends => "ends",
        }
    }

    /// The words before "of" and a position.
    pub(in crate::sequences) fn phrase(self) -> &'static str {
        match self {
            Self::Plays | Self::NimValue => self.name(),
            Self::Shortest => "moves in the shortest play",
            Self::Longest => "moves in the longest play",
            Self::Ends => "end positions",
        }
    }

    fn of(self, position: &AnyPosition, context: &mut Context) -> Result<Term> {
        Ok(match self {
            Self::Plays => context.count(position)?.into(),
            Self::NimValue => context.nim_value(position)?.get().into(),
            Self::Shortest => BigUint::from(context.lengths(position)?.shortest()).into(),
            Self::Longest => BigUint::from(context.lengths(position)?.longest()).into(),
            Self::Ends => context.ends(position)?.count().clone().into(),
        })
    }

    /// Fills `table` with this quantity of each `position(index)`.
    pub(super) fn fill(
        self,
        table: &mut Table<'_>,
        position: &dyn Fn(u64) -> Result<AnyPosition>,
        context: &mut Context,
    ) -> Result<()> {
        if self == Self::Plays {
            return table.counts_of(context, position);
        }
        // With the largest first, a game fills its table once, and refuses at once.
        let (last, mut largest) = (table.last, Some(self.of(&position(table.last)?, context)?));
        table.each(context, |index, context| match largest.take_if(|_| index == last) {
            Some(term) => Ok(term),
            None => self.of(&position(index)?, context),
        })
    }
}

impl fmt::Display for Quantity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Quantity {
    type Err = Error;

    /// In any letter case, and with `_` for `-`.
    fn from_str(text: &str) -> Result<Self> {
        let (name, all) = (text.trim().replace('_', "-"), Self::ALL.iter().copied());
        let found = all.clone().find(|quantity| quantity.name().eq_ignore_ascii_case(&name));
        found.ok_or_else(|| unknown_name("quantity", text, all.map(Self::name)))
    }
}
