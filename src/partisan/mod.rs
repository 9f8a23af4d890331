//! Conway's values of partisan games, in which Left and Right have different moves and who cannot
//! move loses. The theory is that of Siegel's *Combinatorial Game Theory*, chapter II.
//!
//! A [`Partisan`] game gives the states after each player's moves, and [`value()`] finds its canonical
//! form. A [`Value`] can be added, compared, printed, parsed and cooled.
//!
//! ```
//! use playcount::partisan::{Partisan, Value};
//!
//! // Left takes one match from the heap, and Right takes two.
//! let game = Partisan::new(2u32, |n| n.checked_sub(1), |n| n.checked_sub(2));
//! let value = playcount::value(&game)?;
//! assert_eq!(value.to_string(), "{1|0}");
//! assert_eq!(value.temperature()?.to_string(), "1/2");
//! assert_eq!((&value + &value)?, Value::from(1));
//! # Ok::<(), playcount::Error>(())
//! ```

mod dyadic;
mod game;
mod name;
mod notation;
mod order;
mod question;
mod simplify;
mod store;
mod sum;
mod svg;
mod thermograph;
mod value;

pub use self::game::Partisan;
pub use self::question::{PartisanGame, value};
pub(crate) use self::question::{TwoSided, value_of};
pub use self::thermograph::Thermograph;
pub use self::value::{OutcomeClass, Value};
