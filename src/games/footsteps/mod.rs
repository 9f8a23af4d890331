//! FootSteps: two players push a ball along a track with secret bids.
//!
//! The ball starts in the middle of 7 cells, and each player has 50 counters. Each turn both bid
//! at least 1 (or 0, with none left) and both bids are spent. The ball steps toward the higher
//! bidder's end, or stays on a tie. Whoever's end it reaches wins. If both players run out of
//! counters first, the game is a draw.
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
mod arena;
mod counting;
#[cfg(feature = "footsteps")]
mod duel;
#[cfg(feature = "footsteps")]
mod equilibrium;
#[cfg(feature = "footsteps")]
mod fraction;
mod notation;
#[cfg(feature = "footsteps")]
mod number;
mod position;
#[cfg(feature = "footsteps")]
mod response;
mod rules;
#[cfg(feature = "footsteps")]
mod strategy;
#[cfg(feature = "footsteps")]
mod tournament;

#[cfg(feature = "footsteps")]
pub use arena::{Arena, Opponent};
pub use counting::{Games, plays};
#[cfg(feature = "footsteps")]
pub use duel::Chances;
#[cfg(feature = "footsteps")]
pub use equilibrium::Equilibrium;
pub use position::{FootSteps, Move};
#[cfg(feature = "footsteps")]
pub use response::BestResponse;
#[cfg(feature = "footsteps")]
pub use strategy::{Bids, Entrant, Strategy, View};
#[cfg(feature = "footsteps")]
pub use tournament::{Format, Match, Standing, Tournament};
