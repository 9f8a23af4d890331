//! Strategies: the trait, what it sees and says, and the ones with names.

mod bids;
mod entrant;
mod named;
mod parse;
mod recipe;

pub use bids::Bids;
pub use entrant::Entrant;
pub(super) use recipe::Ready;

use super::FootSteps;
use crate::error::Result;
use crate::position::Player;

/// A way to bid: a pure function of the position and of one word of memory.
///
/// The memory is 0 when a game starts. Keep in it only what the bids depend on, since a computed
/// duel follows each memory separately. An [`Entrant`] gives a strategy a name.
///
/// ```
/// use playcount::games::footsteps::{Bids, Strategy, View};
///
/// /// Bids one or two more than the other's last bid.
/// struct Outbid;
///
/// impl Strategy for Outbid {
///     fn bids(&self, _: &View, last: u64) -> playcount::Result<Bids> {
///         Ok(Bids::between(last + 1, last + 2))
///     }
///
///     fn remember(&self, _: &View, _memory: u64, _own_bid: u64, other_bid: u64) -> u64 {
///         other_bid
///     }
/// }
/// ```
#[allow(unused_variables, reason = "the names document the provided method")]
pub trait Strategy: Send + Sync + 'static {
    /// What to bid. A bid is drawn and then clamped to the purse, so it need not be legal.
    ///
    /// # Errors
    /// Any error stops the duel or tournament.
    fn bids(&self, view: &View, memory: u64) -> Result<Bids>;

    /// The memory after a turn, given the view before it and the bids paid. The default keeps it.
    fn remember(&self, view: &View, memory: u64, own_bid: u64, other_bid: u64) -> u64 {
        memory
    }
}

/// An unfinished position as one player sees it.
///
/// ```
/// use playcount::{Player, games::footsteps::View};
///
/// // The ball is one step from the first player's end, and so five from the second's.
/// let view = View::new(&"footsteps:40,35@2".parse()?, Player::Second);
/// assert_eq!((view.own(), view.other()), (35, 40));
/// assert_eq!((view.distance(), view.cells()), (5, 7));
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct View(pub(super) FootSteps);

impl View {
    /// `position` as `player` sees it: for testing a strategy.
    pub fn new(position: &FootSteps, player: Player) -> Self {
        Self(position.seen_by(player))
    }

    /// One's own counters.
    pub fn own(&self) -> u64 {
        self.0.first
    }

    /// The other player's counters.
    pub fn other(&self) -> u64 {
        self.0.second
    }

    /// The steps from the ball to one's own end: on 7 cells, from 1 (about to win) to 5.
    pub fn distance(&self) -> u64 {
        (self.0.reach - self.0.ball) as u64
    }

    /// The number of cells, both ends included.
    pub fn cells(&self) -> u64 {
        self.0.cells()
    }
}
