//! Chocolate Break: a move breaks one piece along a grid line, until only squares are left.
//!
//! With A(1,1) = 1, the plays of an m×n bar ([A261964](https://oeis.org/A261964)) are
//! A(m,n) = Σ_{i<m} C(mn−2, in−1) A(i,n) A(m−i,n) + Σ_{i<n} C(mn−2, im−1) A(m,i) A(m,n−i).
//! A first break leaves two pieces, and the binomial counts the ways to interleave their moves.
//!
//! No closed form is known. [`Chocolate::count_by_recursion`] runs the recurrence as it stands.
//! [`plays`] divides it by (mn−1)!, which removes the binomials, runs that form modulo many primes
//! at once, and joins the residues by the Chinese remainder theorem.
//!
//! A position is written `chocolate:4x5` (rows by columns) or `chocolate:1x5,3x5`, with `1x1*30` for
//! thirty squares. The move `0h1` breaks piece 0 below its first row, and `0v2` right of its second
//! column; the upper or left part then comes first. Moves are ordered by piece, horizontal before
//! vertical, and from the edges inward: lines 1, n−1, 2, n−2 and so on.

pub(crate) mod kernel;
mod notation;
mod shortcuts;

use memoize::memoize;
use num_bigint::BigUint;

use crate::error::{Error, Result};
use crate::games::game;
use crate::games::row::Row;
use crate::numbers::interleavings;
use crate::position::Position;
use crate::recursion::{self, Size, binomial};
use crate::shortcuts::Shortcuts;

/// A row of pieces of chocolate. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::chocolate::{Chocolate, Move}};
///
/// let pieces = Chocolate::new(2, 3)?.play(&Move { piece: 0, horizontal: false, line: 1 })?;
/// assert_eq!(pieces, Chocolate::from_pieces([(2, 1), (2, 2)])?);
/// // The square has 4 plays of 3 moves, and the strip's one move fits into each in 4 places.
/// assert_eq!(playcount::count(&pieces)?, 16u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Chocolate {
    bars: Row<Bar>,
}

/// One piece, as its rows and its columns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Bar(u64, u64);

const SQUARE: Bar = Bar(1, 1);

/// A break of one piece along one grid line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The piece's place in the row, from 0.
    pub piece: usize,
    /// Whether the line runs between rows.
    pub horizontal: bool,
    /// The rows above the line, or the columns left of it.
    pub line: u64,
}

impl Position for Chocolate {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.mirrored_breaks().flat_map(|(mv, mirror)| std::iter::once(mv).chain(mirror))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        let (_, parts) = self.broken(mv)?;
        Ok(Self { bars: self.bars.split(mv.piece, parts) })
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

/// A(m,n), the plays of one bar.
#[memoize]
fn bar(m: u64, n: u64) -> BigUint {
    if m * n == 1 {
        return 1u32.into();
    }
    let rows = (1..m).map(|i| binomial(m * n - 2, i * n - 1) * bar(i, n) * bar(m - i, n));
    let columns = (1..n).map(|i| binomial(m * n - 2, i * m - 1) * bar(m, i) * bar(m, n - i));
    rows.chain(columns).sum()
}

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
    game::plays(&Chocolate::new(rows, columns)?)
}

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
        let squares = self.bars.moves_left() + self.bars.len();
        let fill =
            |(rows, columns)| (1..=rows).for_each(|m| (1..=columns).for_each(|n| _ = bar(m, n)));
        recursion::run(
            Size { unit: "squares", asked: squares.into(), limit: 900 },
            memoized_flush_bar,
            || self.pieces().for_each(fill),
            || interleavings(&Vec::from_iter(self.pieces().map(|(m, n)| (m * n - 1, bar(m, n))))),
        )?
    }

    /// The piece that a move breaks, and its two parts.
    fn broken(&self, &Move { piece, horizontal, line }: &Move) -> Result<(Bar, [Bar; 2])> {
        let bar @ Bar(rows, columns) = self.bars.get(piece, "piece")?;
        let (side, direction) =
            if horizontal { (rows, "horizontal") } else { (columns, "vertical") };
        if !(1..side).contains(&line) {
            return Err(Error::illegal_move(format_args!(
                "piece {piece} is {bar}, and has no {direction} line {line}"
            )));
        }
        let part = |length| if horizontal { Bar(length, columns) } else { Bar(rows, length) };
        Ok((bar, [part(line), part(side - line)]))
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
