//! The number of whole games.

pub(super) mod shape;
pub(super) mod sweep;

use num_bigint::BigUint;

use self::sweep::value_of;
use super::FootSteps;
use crate::arith::tally::Exact;
use crate::context::Context;
use crate::error::Result;
use crate::position::Player;

/// The whole games from a position, counted by their result.
///
/// ```
/// use playcount::{Context, games::footsteps::{FootSteps, Games}};
///
/// // Three counters can be spent in four ways, and only 1, 1, 1 takes the ball all the way.
/// let games = Games::count(&FootSteps::new(3, 0)?, &mut Context::new())?;
/// assert_eq!(games.total(), 4u32.into());
/// assert_eq!(games.first, 1u32.into());
/// assert_eq!(games.draws, 3u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Games {
    /// The games that the first player wins.
    pub first: BigUint,
    /// The games that no one wins.
    pub draws: BigUint,
    /// The games that the second player wins.
    pub second: BigUint,
}

impl Games {
    /// Counts them, at up to three times the cost of [`plays`](super::plays).
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn count(position: &FootSteps, context: &mut Context) -> Result<Self> {
        let count = |score| value_of(position, &Exact, Some(score), context.budget());
        let (first, draws) = (count(1)?, count(0)?);
        let symmetric = position.seen_by(Player::Second) == *position;
        let second = if symmetric { first.clone() } else { count(-1)? };
        Ok(Self { first, draws, second })
    }

    /// All the games.
    pub fn total(&self) -> BigUint {
        &self.first + &self.draws + &self.second
    }
}
