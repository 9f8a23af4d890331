use num_bigint::BigUint;

/// Neighbouring moves after each of which equally many plays remain: the first, and how many.
///
/// See [`Position::runs`](crate::Position::runs).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Run<M> {
    first: M,
    length: BigUint,
}

impl<M> Run<M> {
    /// A run of `length` moves, at least one, that starts at `first`.
    ///
    /// ```
    /// assert_eq!(playcount::Run::new('a', 26u32).length(), &26u32.into());
    /// ```
    pub fn new(first: M, length: impl Into<BigUint>) -> Self {
        Self { first, length: length.into() }
    }

    /// A run of one move.
    ///
    /// ```
    /// # use playcount::Run;
    /// assert_eq!(Run::single('a'), Run::new('a', 1u32));
    /// ```
    pub fn single(mv: M) -> Self {
        Self::new(mv, 1u32)
    }

    /// The first move.
    ///
    /// ```
    /// assert_eq!(playcount::Run::new('a', 26u32).first(), &'a');
    /// ```
    pub fn first(&self) -> &M {
        &self.first
    }

    /// The number of moves.
    ///
    /// ```
    /// assert_eq!(playcount::Run::single('a').length(), &1u32.into());
    /// ```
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
