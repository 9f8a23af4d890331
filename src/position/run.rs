use num_bigint::BigUint;

/// Neighbouring moves after each of which equally many plays remain: the first, and how many.
///
/// See [`Shortcuts::runs`](crate::Shortcuts::runs).
///
/// ```
/// use playcount::{Shortcuts, games::distinct_chips::DistinctChips};
///
/// // The 15 ways to split five chips are four runs, by the number of chips lifted.
/// let start = DistinctChips::new([5])?;
/// let lengths: Vec<_> = start.runs().map(|run| run.length().clone()).collect();
/// assert_eq!(lengths, [4u32, 6, 4, 1].map(Into::into));
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run<M> {
    first: M,
    length: BigUint,
}

impl<M> Run<M> {
    /// A run of `length` moves, at least one, that starts at `first`.
    pub fn new(first: M, length: impl Into<BigUint>) -> Self {
        Self { first, length: length.into() }
    }

    /// A run of one move.
    pub fn single(mv: M) -> Self {
        Self::new(mv, 1u32)
    }

    /// The first move.
    pub fn first(&self) -> &M {
        &self.first
    }

    /// The number of moves.
    pub fn length(&self) -> &BigUint {
        &self.length
    }

    pub(crate) fn into_first(self) -> M {
        self.first
    }

    pub(crate) fn map<N>(self, rename: impl FnOnce(M) -> N) -> Run<N> {
        Run { first: rename(self.first), length: self.length }
    }
}
