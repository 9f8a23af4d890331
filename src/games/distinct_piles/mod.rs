//! Game.

mod kernel;
