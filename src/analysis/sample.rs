//! Uniformly random plays.

use super::rank::Ranking;
use crate::context::Context;
use crate::error::Result;
use crate::position::Position;
use crate::random::{self, Generator};

/// A random play, each exactly as likely as any other.
///
/// It [unranks](crate::unrank) a uniform rank, at that cost. A seed gives the same play on every
/// platform and in every version. For several plays, use [`Context::samples`].
///
/// # Errors
/// Those of [`count`](crate::count).
///
/// ```
/// # use playcount::games::chocolate::Chocolate;
/// let bar = Chocolate::new(4, 5)?;
/// assert_eq!(playcount::sample(&bar, 1)?.len(), 19);
/// assert_eq!(playcount::sample(&bar, 1)?, playcount::sample(&bar, 1)?);
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn sample<P: Position>(position: &P, seed: u64) -> Result<Vec<P::Move>> {
    Context::new().sample(position, seed)
}

impl Context {
    /// [`sample`], with this context's budget and tables.
    ///
    /// # Errors
    /// Those of [`Context::count`].
    pub fn sample<P: Position>(&mut self, position: &P, seed: u64) -> Result<Vec<P::Move>> {
        self.samples(position, seed)?.draw()
    }

    /// An endless series of independent samples. The first is the one that [`sample`] gives, and
    /// the rest reuse its tables.
    ///
    /// # Errors
    /// Those of [`Context::count`], here or as an item.
    ///
    /// ```
    /// # use playcount::{Context, games::sprouts::Sprouts};
    /// for play in Context::new().samples(&Sprouts::new(8)?, 42)?.take(3) {
    ///     assert_eq!(play?.len(), 7);
    /// }
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn samples<P: Position>(&mut self, position: &P, seed: u64) -> Result<Samples<'_, P>> {
        Ok(Samples {
            ranking: self.ranking(position)?,
            position: position.clone(),
            generator: random::generator(seed),
            context: self,
        })
    }
}

/// The endless iterator of [`Context::samples`].
#[must_use = "iterators are lazy"]
pub struct Samples<'a, P> {
    context: &'a mut Context,
    position: P,
    ranking: Ranking<P>,
    generator: Generator,
}

impl<P: Position> Samples<'_, P> {
    fn draw(&mut self) -> Result<Vec<P::Move>> {
        let rank = random::below(&mut self.generator, &self.ranking.plays);
        self.context.descend(&self.position, &self.ranking, rank)
    }
}

impl<P: Position> Iterator for Samples<'_, P> {
    type Item = Result<Vec<P::Move>>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.draw())
    }
}

impl<P: std::fmt::Debug> std::fmt::Debug for Samples<'_, P> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Samples").field("position", &self.position).finish_non_exhaustive()
    }
}
