//! How to bid in FootSteps: strategies, optimal play, duels and tournaments. The rules and the
//! counts need nothing from here.

mod arena;
mod duel;
mod equilibrium;
mod fraction;
mod number;
mod response;
mod strategy;
mod tournament;

pub use self::arena::{Arena, Opponent};
pub use self::duel::Chances;
pub use self::equilibrium::Equilibrium;
pub use self::response::BestResponse;
pub use self::strategy::{Bids, Entrant, Strategy, View};
pub use self::tournament::{Format, Match, Standing, Tournament};
use super::{FootSteps, Move};
