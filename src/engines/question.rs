//! What the engines need to know about a question.

use num_bigint::BigUint;

use super::choice::Reducible;
use crate::context::Context;
use crate::error::{Error, Result};
use crate::position::Position;

/// Tells the engine of sums to stop, given the components that it has found and the steps taken.
pub(crate) type GivesUp = fn(u64, u64) -> bool;

/// Something asked of a position whose answer follows from the answers of its children, as a count
/// is their sum. A search starts from the default [`Partial`](Self::Partial), calls
/// [`absorb`](Self::absorb) for each child in the order of the moves, and then [`finish`](Self::finish).
pub(crate) trait Question<P: Position> {
    type Answer: Clone;
    /// The answers of the children so far, combined.
    type Partial: Default;

    /// Whether one move can stand for its whole run, which is true of counts only.
    const BY_RUNS: bool = false;

    /// What the log calls it.
    fn name(&self) -> &'static str;

    /// Whether positions with one canonical form share an answer.
    fn uses_canonical(&self) -> bool {
        true
    }

    /// What its counts are reduced by, or 0.
    fn modulus(&self) -> u64 {
        0
    }

    /// Tells apart questions of one type whose answers differ, so that each gets its own memo.
    fn variant(&self) -> u64 {
        self.modulus()
    }

    /// The answer, if the game has a shortcut that gives it.
    fn shortcut(&mut self, _: &P, _: &mut Context) -> Result<Option<Self::Answer>> {
        Ok(None)
    }

    /// Takes in `copies` children with one answer. `true` means that the rest cannot matter.
    fn absorb(
        &mut self,
        partial: &mut Self::Partial,
        child: &Self::Answer,
        copies: &BigUint,
    ) -> bool;

    /// The answer for `position`. What it charges to the context is refunded when the search ends.
    fn finish(
        &mut self,
        partial: Self::Partial,
        position: &P,
        context: &mut Context,
    ) -> Result<Self::Answer>;

    /// The bytes that an answer owns outside itself.
    fn heap_bytes(_answer: &Self::Answer) -> usize {
        0
    }

    /// Whether the answer for a sum of games follows from its components.
    fn uses_components(&self) -> bool {
        false
    }

    /// The answer from the engine of sums, or `None` if that gave up or is no help.
    fn by_components(&self, _: &P, _: GivesUp, _: &mut Context) -> Result<Option<Self::Answer>> {
        Ok(None)
    }

    /// The answer from the components that are found in the rules of `game`.
    fn by_residual(&self, _game: &dyn Reducible, _: &mut Context) -> Result<Self::Answer> {
        Err(Error::unsupported("this question needs the positions themselves"))
    }
}

/// A question that borrows nothing, so that a context can keep its answers for later.
pub(crate) trait Cacheable<P: Position>:
    Question<P, Answer: Send + Sync> + Send + 'static
{
}

impl<P: Position, Q: Question<P, Answer: Send + Sync> + Send + 'static> Cacheable<P> for Q {}
