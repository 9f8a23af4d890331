use crate::error::Result;
use crate::position::{GameKind, Outcome, Position};

/// A position with its shortcuts hidden, so that every question about it is answered by search
/// over its real moves. This is what a formula is checked against.
///
/// ```
/// use playcount::{Search, count, games::sprouts::Sprouts};
///
/// let start = Sprouts::new(6)?;
/// assert_eq!(count(&Search::new(start.clone()))?, count(&start)?);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Search<P> {
    position: P,
    by_canonical: bool,
}

impl<P: Position> Search<P> {
    /// Hides everything but the moves.
    pub fn new(position: P) -> Self {
        Self { position, by_canonical: false }
    }

    /// Also keeps the [canonical form](Position::canonical), so that the search reaches further.
    pub fn with_canonical(position: P) -> Self {
        Self { position, by_canonical: true }
    }

    /// The position inside.
    pub fn position(&self) -> &P {
        &self.position
    }
}

impl<P: Position> Position for Search<P> {
    type Move = P::Move;

    fn moves(&self) -> impl Iterator<Item = P::Move> {
        self.position.moves()
    }

    fn play(&self, mv: &P::Move) -> Result<Self> {
        Ok(Self { position: self.position.play(mv)?, ..*self })
    }

    fn kind(&self) -> GameKind {
        self.position.kind()
    }

    fn ending(&self) -> Result<Option<Outcome>> {
        self.position.ending()
    }

    fn canonical(&self) -> Option<Self> {
        let position = self.by_canonical.then(|| self.position.canonical())??;
        Some(Self { position, ..*self })
    }

    fn heap_bytes(&self) -> usize {
        self.position.heap_bytes()
    }
}
