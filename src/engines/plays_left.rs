//! Tables of the plays that remain from each position, which ranks, samples and solutions read.

use std::sync::Arc;

use num_bigint::BigUint;

use super::sweep::Goal;
use crate::budget::Budget;
use crate::error::Result;

/// Which plays a table is to count. The default is all of them.
pub(crate) struct Wanted<'a, P> {
    /// Where they end, as a test and, if there is one, in a form that an engine may be able to read.
    pub test: Option<&'a mut dyn FnMut(&P) -> bool>,
    pub goal: Option<&'a Goal<P>>,
    /// With this, a play is any path of just so many moves.
    pub moves: Option<u64>,
}

impl<P> Default for Wanted<'_, P> {
    fn default() -> Self {
        Self { test: None, goal: None, moves: None }
    }
}

pub(crate) type Table<P> = Arc<dyn PlaysLeft<P>>;

/// A position is looked up together with the number of moves that were `made` to reach it.
pub(crate) trait PlaysLeft<P>: Send + Sync {
    /// Whether any play goes through it. That may take far less than to count them.
    fn is_live(&self, position: &P, made: u64) -> Result<bool>;

    fn count(&self, position: &P, made: u64, budget: &Budget) -> Result<BigUint>;

    /// A position that is in the table at all is there after fewer moves than this.
    fn layers(&self) -> u64;
}
