//! Binary Fusion: a move erases two digits, and writes 0 if they were equal and 1 if not.
//!
//! Joining 0 with 0 and 0 with 1 give the same board, so they are one move. From i zeros and 2k or
//! 2k+1 ones there are (i+1)/(i+k+1) · C(i+2k, k) plays: Catalan's triangle,
//! [A009766](https://oeis.org/A009766). [`Ballot`] is the bijection that shows it.
//!
//! The game has its own rule for who wins: the first player if the last digit is 0, and otherwise the
//! second. In misère play it is the other way round. No move changes the parity of the ones, so no
//! move matters. The rule does not go by who moves last, so a position knows whose turn it is, and
//! has no nim-value.
//!
//! `fusion:3,4` has three zeros and four ones, and the first player is to move. `fusion:2,4@2` has the
//! second to move. The move `X` joins a zero with any digit, and `Y` joins two ones; `X` comes first.
//!
//! As for every game, [`winner`](crate::winner) calls the player to move "first". The goal of a count
//! of [`paths`](crate::paths) is a board, whoever is to move there.

mod ballot;
pub(super) mod boards;
mod notation;
mod shortcuts;

use memoize::memoize;
use num_bigint::BigUint;

pub use self::ballot::Ballot;
use crate::arith::Product;
use crate::error::{Error, Result};
use crate::games::game;
use crate::position::{GameKind, Outcome, Player, Position};
use crate::recursion::{self, Size};
use crate::shortcuts::Shortcuts;

/// A board of zeros and ones, and whose turn it is. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::fusion::{Fusion, Move}};
///
/// let start = Fusion::new(0, 8)?;
/// assert_eq!(playcount::count(&start)?, 14u32.into()); // the fourth Catalan number
/// let next = start.play(&Move::Y)?; // Two ones make a zero.
/// assert_eq!(next.to_string(), "fusion:1,6@2");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fusion {
    zeros: u64,
    ones: u64,
    turn: Player,
}

/// One of the two ways to join digits. The rules allow no third.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Move {
    /// Joins a zero with any digit, which removes the zero.
    X,
    /// Joins two ones into a zero.
    Y,
}

impl Position for Fusion {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        [Move::X, Move::Y].into_iter().filter(|&mv| self.allows(mv))
    }

    fn play(&self, &mv: &Move) -> Result<Self> {
        let turn = self.turn.other();
        match (mv, self.allows(mv)) {
            (Move::X, true) => Ok(Self { zeros: self.zeros - 1, ones: self.ones, turn }),
            (Move::Y, true) => Ok(Self { zeros: self.zeros + 1, ones: self.ones - 2, turn }),
            (Move::X, false) => Err(Error::illegal_move("X needs a zero and another digit")),
            (Move::Y, false) => Err(Error::illegal_move("Y needs two ones")),
        }
    }

    fn kind(&self) -> GameKind {
        GameKind::Partisan
    }

    /// The first player has won if the last digit is 0.
    fn ending(&self) -> Result<Option<Outcome>> {
        let winner = Player::first_if(self.zeros == 1);
        Ok(Some(if winner == self.turn { Outcome::Win } else { Outcome::Loss }))
    }

    /// (i+1)/(i+k+1) · C(i+2k, k), for i zeros and k pairs of ones.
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

/// The plays from m zeros and n ones: those after `X`, and those after `Y`.
#[memoize]
fn board(m: u64, n: u64) -> BigUint {
    match (m, n) {
        (_, 0 | 1) => 1u32.into(),
        (0, _) => board(1, n - 2),
        _ => board(m - 1, n) + board(m + 1, n - 2),
    }
}

/// The plays from `zeros` zeros and `ones` ones, in time and memory nearly linear in their digits.
///
/// # Errors
/// [`TooLarge`](crate::ErrorKind::TooLarge) or [`MemoryLimit`](crate::ErrorKind::MemoryLimit) if the
/// result is past a limit.
pub fn plays(zeros: u64, ones: u64) -> Result<BigUint> {
    game::plays(&Fusion::new(zeros, ones)?)
}

impl Fusion {
    /// A board of these digits, with the first player to move.
    ///
    /// # Errors
    /// If they number more than `u64::MAX`.
    pub fn new(zeros: u64, ones: u64) -> Result<Self> {
        match zeros.checked_add(ones) {
            Some(_) => Ok(Self { zeros, ones, turn: Player::First }),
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

    /// Who is to move: [`Player::First`] if it is the player who started.
    pub fn turn(&self) -> Player {
        self.turn
    }

    /// Who wins, named by seat, whoever is to move: the player who started if the last digit will be
    /// 0, and otherwise the other. `None` for an empty board, which has no last digit.
    ///
    /// ```
    /// use playcount::{Mode, Player, Position, games::fusion::{Fusion, Move}};
    ///
    /// let next = Fusion::new(3, 4)?.play(&Move::X)?;
    /// assert_eq!(next.puzzle_winner(), Some(Player::First));
    /// // The player who is to move there loses.
    /// assert_eq!(playcount::winner(&next, Mode::Normal)?, Player::Second);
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
        let Self { zeros, ones, .. } = *self;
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

    /// The number of moves in every play.
    fn length(&self) -> u64 {
        self.digits().saturating_sub(1)
    }

    /// The position that every play ends in. Its digit is the number of ones modulo 2.
    fn end(&self) -> Self {
        let ones = self.ones % 2;
        let turn = if self.length().is_multiple_of(2) { self.turn } else { self.turn.other() };
        Self { zeros: self.digits().min(1) - ones, ones, turn }
    }

    fn allows(&self, mv: Move) -> bool {
        match mv {
            Move::X => self.zeros >= 1 && self.digits() >= 2,
            Move::Y => self.ones >= 2,
        }
    }
}
