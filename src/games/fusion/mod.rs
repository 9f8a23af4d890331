//! Binary Fusion: a move erases two digits, and writes 0 if they were equal and 1 if not.
//!
//! Joining 0 with 0 and 0 with 1 give the same board, so they are one move. From i zeros and 2k or
//! 2k+1 ones there are (i+1)/(i+k+1) · C(i+2k, k) plays: Catalan's triangle,
//! [A009766](https://oeis.org/A009766). [`Ballot`] is the bijection that shows it.
//!
//! `fusion:3,4` has three zeros and four ones. The move `X` joins a zero with any digit, and `Y` joins
//! two ones; `X` comes first.
//!
//! [`winner`](crate::winner) uses the general rule, that who cannot move loses. The original puzzle
//! has another, [`Fusion::puzzle_winner`], and the two can differ.

mod ballot;

use std::fmt;
use std::str::FromStr;

use memoize::memoize;
use num_bigint::BigUint;

pub use ballot::Ballot;

use super::game::{Game, GameInfo};
use super::notation;
use crate::arith::Product;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::{Ends, Lengths, Player, Position};
use crate::recursion::{self, Size};
use crate::shortcuts::Shortcuts;

/// The plays from `zeros` zeros and `ones` ones, in time and memory nearly linear in their digits.
///
/// # Errors
/// [`TooLarge`](crate::ErrorKind::TooLarge) or [`MemoryLimit`](crate::ErrorKind::MemoryLimit) if the
/// result is past a limit.
pub fn plays(zeros: u64, ones: u64) -> Result<BigUint> {
    super::game::plays(&Fusion::new(zeros, ones)?)
}

/// A board of zeros and ones. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::fusion::{Fusion, Move}};
///
/// let start = Fusion::new(0, 8)?;
/// assert_eq!(playcount::count(&start)?, 14u32.into()); // the fourth Catalan number
/// let next = start.play(&Move::Y)?; // Two ones make a zero.
/// assert_eq!((next.zeros(), next.ones()), (1, 6));
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fusion {
    zeros: u64,
    ones: u64,
}

impl Fusion {
    /// A board of these digits.
    ///
    /// # Errors
    /// If they number more than `u64::MAX`.
    pub fn new(zeros: u64, ones: u64) -> Result<Self> {
        match zeros.checked_add(ones) {
            Some(_) => Ok(Self { zeros, ones }),
            None => Err(Error::too_large("there can be at most 2^64 - 1 digits in all")),
        }
    }

    /// The number of zeros.
    pub fn zeros(&self) -> u64 {
        self.zeros
    }

    /// The number of ones.
    pub fn ones(&self) -> u64 {
        self.ones
    }

    /// Who wins by the puzzle's own rule: the first player if the last digit is 0, and otherwise the
    /// second. `None` for an empty board, which has no last digit.
    ///
    /// ```
    /// use playcount::{Mode, Player, games::fusion::Fusion};
    ///
    /// let board = Fusion::new(3, 4)?;
    /// assert_eq!(board.puzzle_winner(), Some(Player::First));
    /// assert_eq!(playcount::winner(&board, Mode::Normal)?, Player::Second);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn puzzle_winner(&self) -> Option<Player> {
        (self.digits() > 0).then(|| Player::first_if(self.end().zeros == 1))
    }

    /// The number of plays, by the memoized recurrence f(m,n) = f(m−1,n) + f(m+1,n−2): O((m+n)n) sums.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 2,000 digits.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        let Self { zeros, ones } = *self;
        let row = |n| (0..=zeros + (ones - n) / 2).for_each(|m| _ = board(m, n));
        recursion::run(
            Size { unit: "digits", asked: self.digits().into(), limit: 2000 },
            memoized_flush_board,
            || (ones % 2..=ones).step_by(2).for_each(row),
            || board(zeros, ones),
        )
    }

    fn digits(&self) -> u64 {
        self.zeros + self.ones
    }

    fn end(&self) -> Self {
        let ones = self.ones % 2;
        Self { zeros: self.digits().min(1) - ones, ones }
    }

    fn allows(&self, mv: Move) -> bool {
        match mv {
            Move::X => self.zeros >= 1 && self.digits() >= 2,
            Move::Y => self.ones >= 2,
        }
    }
}

#[memoize]
fn board(m: u64, n: u64) -> BigUint {
    match (m, n) {
        (_, 0 | 1) => 1u32.into(),
        (0, _) => board(1, n - 2),
        _ => board(m - 1, n) + board(m + 1, n - 2),
    }
}

impl Position for Fusion {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        [Move::X, Move::Y].into_iter().filter(|&mv| self.allows(mv))
    }

    fn play(&self, &mv: &Move) -> Result<Self> {
        match (mv, self.allows(mv)) {
            (Move::X, true) => Ok(Self { zeros: self.zeros - 1, ones: self.ones }),
            (Move::Y, true) => Ok(Self { zeros: self.zeros + 1, ones: self.ones - 2 }),
            (Move::X, false) => Err(Error::illegal_move("X needs a zero and another digit")),
            (Move::Y, false) => Err(Error::illegal_move("Y needs two ones")),
        }
    }

    fn closed_form(&self) -> Option<Product> {
        Some(match (self.zeros, self.ones / 2) {
            (_, 0) => Product::one(),
            (i, k) => Product::one().binomial(i + 2 * k, k).power(i + 1, 1).power(i + k + 1, -1),
        })
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Fusion {
    fn count_after(&self, mv: &Move, plays: &BigUint, _: &mut Context) -> Result<Option<BigUint>> {
        self.play(mv)?;
        let (i, k) = (u128::from(self.zeros), u128::from(self.ones / 2));
        let (first, second) = if *mv == Move::X { (i, i + k + 1) } else { (k, i + 2) };
        Ok(Some(plays * first * second / (i + 1) / (i + 2 * k)))
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed(self.digits().saturating_sub(1).into())))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(self.end())))
    }
}

impl Game for Fusion {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "fusion",
        example: "fusion:3,4",
        summary: "Binary Fusion: replace two digits by their sum modulo 2",
        rules: "Zeros and ones are written on a board. A move erases two digits, and writes 0 if \
                they were equal and 1 if not. The game ends when one digit is left.",
        move_help: "`X` joins a 0 with any digit; `Y` joins two 1s",
    }];
}

impl fmt::Display for Fusion {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "fusion:{},{}", self.zeros, self.ones)
    }
}

impl FromStr for Fusion {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (zeros, ones) = notation::pair(
            notation::body(text, "fusion:3,4")?,
            ',',
            ["the number of zeros", "the number of ones"],
            ("a number of zeros and a number of ones", "fusion:3,4"),
        )?;
        Self::new(zeros, ones)
    }
}

/// One of the two ways to join digits. The rules allow no third.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Joins a zero with any digit, which removes the zero.
    X,
    /// Joins two ones into a zero.
    Y,
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if *self == Self::X { "X" } else { "Y" })
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.trim() {
            "X" | "x" => Ok(Self::X),
            "Y" | "y" => Ok(Self::Y),
            _ => Err(notation::expected(text, "X or Y", "X")),
        }
    }
}
