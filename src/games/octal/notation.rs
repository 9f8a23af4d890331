//! The take-and-break games in words, and their positions and moves as text.

use std::fmt;
use std::str::FromStr;

use super::code::{Code, Form};
use super::{Move, Octal};
use crate::error::{Error, Result};
use crate::games::game::{Game, GameInfo};
use crate::games::heaps::{HEAP, PART, breaking};
use crate::games::notation;

const TAKEN: &str = "the number taken";
const ROW_MOVES: &str =
    "`0-2` takes the first two of row 0; `0-2:3` takes the two after the first three";

impl Game for Octal {
    /// In the order of [`Form`].
    const INFO: &'static [GameInfo] = &[
        GameInfo {
            name: "octal",
            example: "octal:0.77@7",
            summary: "take matches and split the heap, as an octal code allows",
            rules: "There are heaps of matches, and a move takes some from one heap. Digit k of the \
                    code says what taking k may leave of that heap: 1 for nothing, 2 for one heap and \
                    4 for two heaps, added up. A 4 before the point lets a heap be split with nothing \
                    taken.",
            move_help: "`0-2` takes two from heap 0; `0-2:3` also splits 3 off what is left",
        },
        GameInfo {
            name: "subtraction",
            example: "subtraction:2,5,7@30,11",
            summary: "take one of the listed numbers from a heap",
            rules: "There are heaps of matches. A move takes one of the numbers before the @ from one \
                    heap. The game ends when every heap is too small for that.",
            move_help: "`0-2` takes two from heap 0; heaps count from 0",
        },
        GameInfo {
            name: "octal-rows",
            example: "octal-rows:0.07@11",
            summary: "take neighbours from a row, as an octal code allows",
            rules: "Matches stand in rows, and a move takes neighbours from one row. Digit k of the \
                    code says what taking k may leave of that row: 1 for nothing, 2 for one row and 4 \
                    for two rows, added up. A 4 before the point lets a row be split with nothing \
                    taken.",
            move_help: ROW_MOVES,
        },
        GameInfo {
            name: "kayles",
            example: "kayles:7",
            summary: "take one match, or two neighbours, from a row",
            rules: "Matches stand in rows. A move takes one match, or two that are neighbours. A gap \
                    splits its row in two.",
            move_help: ROW_MOVES,
        },
        GameInfo {
            name: "dawson",
            example: "dawson:12",
            summary: "Dawson's chess: take a match and its neighbours from a row",
            rules: "Matches stand in rows. A move takes one match together with its neighbours: three \
                    in all, or two at the end of a row, or one that stands alone. A gap splits its row \
                    in two.",
            move_help: "`0-2` takes the first two of row 0; `0-3:4` takes the three after the first four",
        },
    ];

    fn info(&self) -> &'static GameInfo {
        &Self::INFO[self.code.form() as usize]
    }

    /// One heap needs no number, both parts may be given, and outside rows either may come first.
    fn read_move(&self, text: &str) -> Result<Move> {
        let (taking, parts) = text.split_once(':').unwrap_or((text, "0"));
        let (heap, taken) = match taking.split_once('-').unwrap_or(("", taking)) {
            ("", taken) if self.heaps.len() == 1 => (0, taken),
            ("", _) => return Err(notation::expected(text, "a move that names its heap", "0-2")),
            (heap, taken) => (notation::number(heap, HEAP)?, taken),
        };
        let taken: u64 = notation::number(taken, TAKEN)?;
        let left = self.heaps.get(heap, "heap")?.saturating_sub(taken);
        let part = breaking::read_part(parts, left)?;
        let other = left.checked_sub(part).filter(|_| !self.code.has_rows());
        Ok(Move { heap, taken, part: part.min(other.unwrap_or(part)) })
    }
}

impl fmt::Display for Octal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.code, if self.code.form().is_one_game() { ':' } else { '@' })?;
        if self.heaps.groups().is_empty() { f.write_str("0") } else { write!(f, "{}", self.heaps) }
    }
}

impl FromStr for Octal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (name, body) = text.split_once(':').unwrap_or((text, ""));
        let form = Form::named(name)?;
        let (digits, heaps) = match body.split_once('@') {
            Some(both) => both,
            None if form.is_one_game() && text.contains(':') => ("", body),
            None => {
                return Err(notation::expected(
                    text,
                    "a position",
                    Self::INFO[form as usize].example,
                ));
            }
        };
        let code = Code::read(form, digits)?;
        Self::from_groups(code, breaking::read_heaps(heaps)?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.heap, self.taken)?;
        if self.part > 0 { write!(f, ":{}", self.part) } else { Ok(()) }
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (taking, part) = text.split_once(':').unwrap_or((text, "0"));
        let (heap, taken) = notation::pair(taking, '-', [HEAP, TAKEN], ("a move", "0-2:3"))?;
        Ok(Self { heap, taken, part: notation::number(part, PART)? })
    }
}
