//! FootSteps: two players push a ball along a track with secret bids.
//!
//! The ball starts in the middle of 7 cells, and each player has 50 counters. Each turn both bid
//! at least 1 (or 0, with none left) and both bids are spent. The ball steps toward the higher
//! bidder's end, or stays on a tie. Whoever's end it reaches wins. If both players run out of
//! counters first, the game is a draw.
//!
//! The number of games has no known closed form. The bids of a turn fall into three regions: the
//! first is higher, they tie, or the second is higher. Prefix sums over those regions count the games
//! with K counters each in O(K²) additions, where the plain recursion takes O(K⁴).
//!
//! To solve the game, each position is taken as a matrix game whose entries are the values of
//! positions with fewer counters, and is solved by a saddle point or by the simplex method. A
//! separate pass then finds the best response to the stored bids, which bounds their error.
//!
//! | to | use |
//! | --- | --- |
//! | count, rank and sample whole games | [`FootSteps`], [`plays`], [`Games`] |
//! | find the value and the optimal bids | [`Equilibrium`] |
//! | name a strategy, or write one | [`Entrant`], [`Strategy`] |
//! | hold duels and tournaments, or find a best response | [`Arena`] |
//!
//! ```
//! use playcount::Context;
//! use playcount::games::footsteps::{self, Arena, FootSteps};
//!
//! assert_eq!(footsteps::plays(50, 50)?.to_string(), "37384499686968283803006181284");
//!
//! let arena = Arena::new(FootSteps::new(50, 50)?);
//! let (first, second) = ("mixed-fractor".parse()?, "fractor:4".parse()?);
//! let chances = arena.exact_duel(&first, &second, &mut Context::new())?;
//! assert_eq!(chances.win().to_string(), "21/80");
//! # Ok::<(), playcount::Error>(())
//! ```

#[cfg(feature = "footsteps")]
mod bidding;
mod counting;
mod notation;
mod shortcuts;

use std::ops::RangeInclusive;

use memoize::memoize;
use num_bigint::BigUint;

#[cfg(feature = "footsteps")]
pub use self::bidding::{
    Arena, BestResponse, Bids, Chances, Entrant, Equilibrium, Format, Match, Opponent, Standing,
    Strategy, Tournament, View,
};
pub use self::counting::Games;
use crate::error::{Error, Result};
use crate::games::game;
use crate::position::{GameKind, Player, Position};
use crate::recursion::{self, Size};
use crate::shortcuts::Shortcuts;

/// A board, the ball's place on it, and both purses.
///
/// It is written `footsteps:50`, or `footsteps:40,35` when the purses differ. Then come `@` and the
/// ball's place if it is not in the middle, and `/` and the number of cells if that is not 7:
/// `footsteps:40,35@-1/9`.
///
/// Moves are in order of the first player's bid, then of the second's, both rising.
///
/// ```
/// use playcount::{Player, Position, games::footsteps::{FootSteps, Move}};
///
/// // On 5 cells, two higher bids take the ball to the second player's end.
/// let next = FootSteps::on_board(10, 10, 5, 0)?.play(&Move { first: 3, second: 5 })?;
/// assert_eq!(next.to_string(), "footsteps:7,5@-1/5");
/// assert_eq!((next.ball(), next.counters(Player::Second), next.winner()), (-1, 5, None));
/// assert_eq!(next.play(&Move { first: 1, second: 2 })?.winner(), Some(Player::Second));
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct FootSteps {
    /// The steps from the middle to an end.
    reach: i64,
    ball: i64,
    first: u64,
    second: u64,
}

/// One turn: both players' bids, written `3-5`. A player with no counters bids 0.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    /// The first player's bid.
    pub first: u64,
    /// The second player's bid.
    pub second: u64,
}

/// The bids that a purse allows.
fn legal_bids(counters: u64) -> RangeInclusive<u64> {
    counters.min(1)..=counters
}

impl Position for FootSteps {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let firsts = (!self.is_finished()).then(|| legal_bids(self.first)).into_iter().flatten();
        firsts.flat_map(|first| legal_bids(self.second).map(move |second| Move { first, second }))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        if self.is_finished() {
            return Err(Error::illegal_move("the game is over"));
        }
        for (player, bid) in [(Player::First, mv.first), (Player::Second, mv.second)] {
            let counters = self.counters(player);
            if !legal_bids(counters).contains(&bid) {
                return Err(Error::illegal_move(match counters {
                    0 => format!("the {player} player has no counters and must bid 0, not {bid}"),
                    _ => format!("the {player} player must bid from 1 to {counters}, not {bid}"),
                }));
            }
        }
        Ok(self.after(mv.first, mv.second))
    }

    fn is_finished(&self) -> bool {
        self.ball.abs() == self.reach || (self.first == 0 && self.second == 0)
    }

    fn kind(&self) -> GameKind {
        GameKind::Simultaneous
    }

    fn canonical(&self) -> Option<Self> {
        ((self.first, self.ball) < (self.second, 0)).then(|| self.seen_by(Player::Second))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// The games after each pair of bids, added up.
#[memoize]
fn games(reach: i64, ball: i64, first: u64, second: u64) -> BigUint {
    if ball.abs() == reach || first + second == 0 {
        return 1u32.into();
    }
    let bids = legal_bids(first).flat_map(|a| legal_bids(second).map(move |b| (a, b)));
    bids.map(|(a, b)| games(reach, ball + a.cmp(&b) as i64, first - a, second - b)).sum()
}

/// The number of whole games on 7 cells, with these purses.
///
/// With K counters each it takes O(K²) additions of numbers of 2K bits, and holds O(K) of them.
///
/// # Errors
/// [`TooLarge`](crate::ErrorKind::TooLarge) or [`MemoryLimit`](crate::ErrorKind::MemoryLimit) past
/// a limit.
///
/// ```
/// use playcount::games::footsteps::plays;
///
/// assert_eq!(plays(0, 0)?, 1u32.into());
/// assert_eq!(plays(10, 10)?, 229_578u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn plays(first: u64, second: u64) -> Result<BigUint> {
    game::plays(&FootSteps::new(first, second)?)
}

impl FootSteps {
    /// The most counters in one purse.
    const MAX_COUNTERS: u64 = 100_000;
    /// The most cells in a board.
    const MAX_CELLS: u64 = 1001;
    /// The cells of the standard board.
    pub const STANDARD_CELLS: u64 = 7;

    /// The start of a game on 7 cells, with these purses.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 100,000 counters in a purse.
    pub fn new(first: u64, second: u64) -> Result<Self> {
        Self::on_board(first, second, Self::STANDARD_CELLS, 0)
    }

    /// Any position. `ball` counts from the middle, and is positive toward the first player's end.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) unless `cells` is odd and at least 3 and the ball is
    /// on the board; [`TooLarge`](crate::ErrorKind::TooLarge) past 100,000 counters or
    /// 1,001 cells.
    pub fn on_board(first: u64, second: u64, cells: u64, ball: i64) -> Result<Self> {
        for (asked, limit, what) in [
            (first.max(second), Self::MAX_COUNTERS, "counters in a purse"),
            (cells, Self::MAX_CELLS, "cells"),
        ] {
            if asked > limit {
                return Err(Error::too_large(format_args!(
                    "FootSteps takes at most {limit} {what}, not {asked}"
                )));
            }
        }
        if cells < 3 || cells.is_multiple_of(2) {
            return Err(Error::invalid(format_args!(
                "a board needs a middle and two ends: give an odd number of cells from 3, not {cells}"
            )));
        }
        let reach = (cells / 2) as i64;
        if !(-reach..=reach).contains(&ball) {
            return Err(Error::invalid(format_args!(
                "on {cells} cells the ball's place runs from -{reach} to {reach}, so it cannot be {ball}"
            )));
        }
        Ok(Self { reach, ball, first, second })
    }

    /// The number of cells, both ends included.
    pub fn cells(&self) -> u64 {
        2 * self.reach as u64 + 1
    }

    /// The ball's distance from the middle, positive toward the first player's end.
    pub fn ball(&self) -> i64 {
        self.ball
    }

    /// The counters that `player` has left.
    pub fn counters(&self, player: Player) -> u64 {
        self.seen_by(player).first
    }

    /// The player whose end the ball has reached. A finished game without one is a draw.
    pub fn winner(&self) -> Option<Player> {
        (self.ball.abs() == self.reach).then(|| Player::first_if(self.ball > 0))
    }

    /// The same game with `player` in the first seat.
    fn seen_by(&self, player: Player) -> Self {
        match player {
            Player::First => self.clone(),
            Player::Second => self.with(-self.ball, self.second, self.first),
        }
    }

    /// The number of plays by the textbook recursion: a sum over every pair of bids. It takes
    /// O(K⁴) additions for K counters each, and serves to check [`count`](crate::count).
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 100 counters in a purse.
    ///
    /// ```
    /// # use playcount::games::footsteps::FootSteps;
    /// assert_eq!(FootSteps::new(6, 6)?.count_by_recursion()?, 1018u32.into());
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        let asked = self.first.max(self.second).into();
        let size = Size { unit: "counters in a purse", asked, limit: 100 };
        // No game has more turns than the limit, so the stack stays shallow with nothing filled.
        let answer = || games(self.reach, self.ball, self.first, self.second);
        recursion::run(size, memoized_flush_games, || (), answer)
    }

    /// Another position on the same board.
    fn with(&self, ball: i64, first: u64, second: u64) -> Self {
        Self { reach: self.reach, ball, first, second }
    }

    /// The position after two legal bids.
    fn after(&self, first: u64, second: u64) -> Self {
        self.with(self.ball + first.cmp(&second) as i64, self.first - first, self.second - second)
    }

    /// The first player's score in a finished game: 1, 0 or -1.
    fn score(&self) -> i64 {
        self.ball / self.reach
    }
}
