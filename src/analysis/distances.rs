//! The breadth-first census of a puzzle.

use super::paths::{Item, Paths};
use crate::context::Context;
use crate::engines::sweep::{Reading, Request};
use crate::position::Position;

/// How many positions are first reached after 0, 1, 2, … moves, by breadth-first search.
///
/// The game may repeat positions. It runs on all cores, and stores every position reached. The
/// numbers come lazily, and stop at the greatest distance or at [`Paths::to`]. An item is an
/// error, and the last, at a limit of the budget or if the rules fail.
///
/// ```
/// // The corners of a cube.
/// let cube = playcount::FnGame::new(0u8, |&corner| [corner ^ 1, corner ^ 2, corner ^ 4]);
/// assert_eq!(playcount::distances(&cube).collect::<Result<Vec<_>, _>>()?, [1, 3, 3, 1]);
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn distances<P: Position>(position: &P) -> Paths<P, Context, u64> {
    distances_in(Context::new(), position)
}

impl Context {
    /// [`distances`], with this context's budget.
    pub fn distances<P: Position>(&mut self, position: &P) -> Paths<P, &mut Self, u64> {
        distances_in(self, position)
    }
}

fn distances_in<P: Position, C>(context: C, start: &P) -> Paths<P, C, u64> {
    let request = Request::new(start, Reading { first_visits: true, ..Reading::default() });
    // The numbers of paths are not wanted, and modulo 1 they never grow.
    let request = Request { modulus: Some(1), ..request };
    Paths::new(context, request, Item::FromRow(|_, row| row.positions))
}
