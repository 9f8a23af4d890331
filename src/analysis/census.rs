//! The positions and move sequences after each number of moves.

use num_bigint::BigUint;

use super::paths::{Item, Paths};
use crate::context::Context;
use crate::engines::sweep::{Reading, Request, Row};
use crate::position::Position;

/// For each number of moves, from 0: the positions reached, the move sequences that reach them, and
/// how many of those end there. The rows come lazily, and stop after the longest play.
///
/// It sweeps on all cores, in the memory of two rows' positions. [`Paths::to`] sets a depth, for a
/// game that is too large or endless. An item is an error, and the last, for the reasons of
/// [`count`](crate::count).
///
/// ```
/// # use playcount::games::chocolate::Chocolate;
/// let mut positions = Vec::new();
/// for row in playcount::census(&Chocolate::new(30, 30)?).canonical().to(1) {
///     let row = row?;
///     positions.push((row.positions(), row.paths().to_string()));
/// }
/// assert_eq!(positions, [(1, "1".into()), (15, "58".into())]);
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn census<P: Position>(position: &P) -> Paths<P, Context, CensusRow> {
    census_in(Context::new(), position)
}

impl Context {
    /// [`census`], with this context's budget.
    pub fn census<P: Position>(&mut self, position: &P) -> Paths<P, &mut Self, CensusRow> {
        census_in(self, position)
    }
}

fn census_in<P: Position, C>(context: C, start: &P) -> Paths<P, C, CensusRow> {
    let reading = Reading { paths: true, ended: true, ..Reading::default() };
    Paths::new(context, Request::new(start, reading), Item::FromRow(CensusRow::new))
}

/// What a [`census`] finds after one number of moves. With a [modulus](Paths::modulus), the
/// numbers of sequences are residues, and the number of positions is still exact.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CensusRow {
    moves: u64,
    positions: u64,
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::decimal"))]
    paths: BigUint,
    #[cfg_attr(feature = "serde", serde(with = "crate::serial::decimal"))]
    ended: BigUint,
}

impl CensusRow {
    fn new(moves: u64, Row { positions, paths, ended }: Row) -> Self {
        Self { moves, positions, paths: paths.into_count(), ended: ended.into_count() }
    }

    /// The number of moves made.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// The different positions that just so many moves can reach.
    pub fn positions(&self) -> u64 {
        self.positions
    }

    /// The sequences of so many moves.
    pub fn paths(&self) -> &BigUint {
        &self.paths
    }

    /// Those of the sequences that are whole plays.
    pub fn ended(&self) -> &BigUint {
        &self.ended
    }
}
