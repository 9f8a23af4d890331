//! Chocolate Break: a move breaks one piece along a grid line, until only squares are left.
//!
//! With A(1,1) = 1, the plays of an m×n bar ([A261964](https://oeis.org/A261964)) are
//! A(m,n) = Σ_{i<m} C(mn−2, in−1) A(i,n) A(m−i,n) + Σ_{i<n} C(mn−2, im−1) A(m,i) A(m,n−i).
//!
//! A position is written `chocolate:4x5` (rows by columns) or `chocolate:1x5,3x5`, with `1x1*30` for
//! thirty squares. The move `0h1` breaks piece 0 below its first row, and `0v2` right of its second
//! column; the upper or left part then comes first. Moves are ordered by piece, horizontal before
//! vertical, and from the edges inward: lines 1, n−1, 2, n−2 and so on.

pub(crate) mod kernel;
mod moves;

use std::fmt;
use std::str::FromStr;

use memoize::memoize;
use num_bigint::BigUint;

pub use moves::Move;

use super::game::{Game, GameInfo};
use super::notation;
use super::row::Row;
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::sums::fixed::{Piece, Pieces};
use crate::error::{Error, Result};
use crate::numbers::interleavings;
use crate::position::{Ends, Lengths, Position, Run};
use crate::recursion::{self, Size, binomial};
use crate::shortcuts::Shortcuts;

/// The plays from one bar.
///
/// For s squares and a longer side n, time is O(s² n log s) word operations, in vector lanes on all
/// cores, and memory O(s log s).
///
/// # Errors
/// [`Invalid`](crate::ErrorKind::Invalid) for a side of 0, and
/// [`TooLarge`](crate::ErrorKind::TooLarge) past the work limit.
///
/// ```
/// use playcount::games::chocolate::plays;
///
/// assert_eq!(plays(1, 1)?, 1u32.into());
/// assert_eq!(plays(2, 3)?, 56u32.into());
/// assert_eq!(plays(4, 4)?, 63_352_393_728u64.into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn plays(rows: u64, columns: u64) -> Result<BigUint> {
    super::game::plays(&Chocolate::new(rows, columns)?)
}

/// A row of pieces of chocolate. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::chocolate::{Chocolate, Move}};
///
/// let pieces = Chocolate::new(2, 3)?.play(&Move::vertical(0, 1)?)?;
/// assert_eq!(pieces, Chocolate::from_pieces([(2, 1), (2, 2)])?);
/// // The square has 4 plays of 3 moves, and the strip's one move fits into each in 4 places.
/// assert_eq!(playcount::count(&pieces)?, 16u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chocolate {
    bars: Row<Bar>,
}

/// Rows and columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Bar(u64, u64);

const SQUARE: Bar = Bar(1, 1);

impl Chocolate {
    /// One whole bar.
    ///
    /// # Errors
    /// If a side is 0, or the squares number more than `u64::MAX`.
    pub fn new(rows: u64, columns: u64) -> Result<Self> {
        Self::from_pieces([(rows, columns)])
    }

    /// Several pieces, each as its rows and columns.
    ///
    /// # Errors
    /// Those of [`Chocolate::new`], and if there is no piece.
    pub fn from_pieces(pieces: impl IntoIterator<Item = (u64, u64)>) -> Result<Self> {
        Self::of(pieces.into_iter().map(|(rows, columns)| (Bar(rows, columns), 1)))
    }

    fn of(groups: impl IntoIterator<Item = (Bar, u64)>) -> Result<Self> {
        let squares = |Bar(rows, columns)| u128::from(rows) * u128::from(columns);
        Ok(Self { bars: Row::checked(groups, squares, ["side of a bar", "squares"])? })
    }

    /// The rows and columns of each piece, in order.
    pub fn pieces(&self) -> impl Iterator<Item = (u64, u64)> {
        self.bars.iter().map(|Bar(rows, columns)| (rows, columns))
    }

    /// The number of plays, by the memoized recurrence: O(mn(m+n)) products of large numbers.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 900 squares.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        let fill =
            |(rows, columns)| (1..=rows).for_each(|m| (1..=columns).for_each(|n| _ = bar(m, n)));
        recursion::run(
            Size { unit: "squares", asked: self.squares().into(), limit: 900 },
            memoized_flush_bar,
            || self.pieces().for_each(fill),
            || interleavings(&Vec::from_iter(self.pieces().map(|(m, n)| (m * n - 1, bar(m, n))))),
        )?
    }

    fn squares(&self) -> u64 {
        self.bars.pieces().moves() + self.bars.len()
    }

    /// The piece that `mv` breaks, and its parts.
    fn parts(&self, mv: &Move) -> Result<(Bar, [Bar; 2])> {
        let whole @ Bar(rows, columns) = self.bars.get(mv.piece(), "piece")?;
        let line = mv.line();
        match mv.is_horizontal() {
            true if (1..rows).contains(&line) => {
                Ok((whole, [Bar(line, columns), Bar(rows - line, columns)]))
            }
            false if (1..columns).contains(&line) => {
                Ok((whole, [Bar(rows, line), Bar(rows, columns - line)]))
            }
            horizontal => Err(Error::illegal_move(format_args!(
                "piece {} is {whole}, and has no {} line {line}",
                mv.piece(),
                if horizontal { "horizontal" } else { "vertical" }
            ))),
        }
    }

    /// Each break in the first half of a side, with its mirror image unless it is the middle one.
    fn mirrored_breaks(&self) -> impl Iterator<Item = (Move, Option<Move>)> {
        self.bars.placed(|bar| bar != SQUARE).flat_map(|(piece, Bar(rows, columns))| {
            let across = move |side: u64, horizontal: bool| {
                let at = move |line| Move { piece, horizontal, line };
                (1..=side / 2)
                    .map(move |line| (at(line), (2 * line < side).then(|| at(side - line))))
            };
            across(rows, true).chain(across(columns, false))
        })
    }
}

#[memoize]
fn bar(m: u64, n: u64) -> BigUint {
    if m * n == 1 {
        return 1u32.into();
    }
    let rows = (1..m).map(|i| binomial(m * n - 2, i * n - 1) * bar(i, n) * bar(m - i, n));
    let columns = (1..n).map(|i| binomial(m * n - 2, i * m - 1) * bar(m, i) * bar(m, n - i));
    rows.chain(columns).sum()
}

impl Piece for Bar {
    fn moves(self) -> u64 {
        self.0 * self.1 - 1
    }

    fn key(self) -> Self {
        Self(self.0.min(self.1), self.0.max(self.1))
    }

    fn fragments(self) -> impl Iterator<Item = Self> {
        let Self(short, long) = self.key();
        (1..=short).rev().flat_map(move |m| (m..=long).rev().map(move |n| Self(m, n)))
    }

    fn count_all(wanted: &[Self], modulus: Option<u64>, budget: &Budget) -> Result<Vec<BigUint>> {
        kernel::bars(&wanted.iter().map(|&Self(m, n)| (m, n)).collect::<Vec<_>>(), modulus, budget)
    }
}

impl Position for Chocolate {
    type Move = Move;
    const CANONICAL_KEEPS_LABELS: bool = false;

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.mirrored_breaks().flat_map(|(mv, mirror)| std::iter::once(mv).chain(mirror))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        Ok(Self { bars: self.bars.split(mv.piece(), self.parts(mv)?.1) })
    }

    fn canonical(&self) -> Option<Self> {
        Some(Self { bars: self.bars.canonical(SQUARE) })
    }

    fn components(&self) -> Option<Vec<Self>> {
        Some(self.bars.components(|bar| bar != SQUARE)?.map(|bars| Self { bars }).collect())
    }

    fn heap_bytes(&self) -> usize {
        self.bars.heap_bytes()
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Chocolate {
    fn runs(&self) -> impl Iterator<Item = Run<Move>> {
        self.mirrored_breaks().map(|(mv, mirror)| Run::new(mv, 1 + u32::from(mirror.is_some())))
    }

    fn blocks_of_runs(&self) -> Option<Vec<(usize, u64, Option<Self>)>> {
        Some(self.bars.blocks(|Bar(rows, columns)| rows / 2 + columns / 2))
    }

    fn estimated_bits(&self) -> Option<f64> {
        Some(self.bars.pieces().estimated_bits())
    }

    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        Pieces::prepare(positions.iter().map(|position| position.bars.pieces()), modulus, context)
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        self.bars.pieces().prepare_ranking(context)
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        self.bars.pieces().count(modulus, context).map(Some)
    }

    fn count_after(
        &self,
        mv: &Move,
        plays: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        self.bars.pieces().count_after(plays, self.parts(mv)?, context).map(Some)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed(self.bars.pieces().moves().into())))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self { bars: Row::from_groups([(SQUARE, self.squares())]) })))
    }
}

impl Game for Chocolate {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "chocolate",
        example: "chocolate:4x5",
        summary: "break one piece along a grid line",
        rules: "A bar of chocolate is scored into squares. A move breaks one piece in two, along a \
                whole grid line. The game ends when only single squares are left.",
        move_help: "`0h1` breaks piece 0 below row 1; `0v2` breaks it right of column 2",
    }];
}

impl fmt::Display for Bar {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}x{}", self.0, self.1)
    }
}

impl fmt::Display for Chocolate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "chocolate:{}", self.bars)
    }
}

impl FromStr for Chocolate {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Self::of(notation::groups(notation::body(text, "chocolate:4x5")?, |bar| {
            let (rows, columns) = notation::pair(bar, 'x', ["a side"; 2], ("a bar", "4x5"))?;
            Ok(Bar(rows, columns))
        })?)
    }
}
