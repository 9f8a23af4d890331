//! Takes a position apart into its [components](Position::components), which may split in turn.

use super::path::{SHALLOW, block};
use crate::budget::Budget;
use crate::error::Result;
use crate::position::{GameKind, Position};
use crate::shortcuts::Shortcuts;

/// What each split is charged, so that a game which splits for ever stops at the memory limit even
/// if it leaves nothing behind.
const SPLIT_BYTES: u64 = 128;

/// Whether a move in one component leaves the moves of the others as they are. In a partisan game it
/// does not, since it passes the turn in all of them.
pub(crate) fn has_independent_components<P: Position>(position: &P) -> bool {
    fn keep_their_turns<P: Position, S: Shortcuts<P>>(_: &S) -> bool {
        S::COMPONENTS_KEEP_THEIR_TURNS
    }
    position.kind() == GameKind::Impartial || keep_their_turns(position.shortcuts())
}

/// The components of `position`, if the engines may rely on them.
pub(crate) fn independent_components<P: Position>(position: &P) -> Option<Vec<P>> {
    has_independent_components(position).then(|| position.components())?
}

/// Whether the engines may treat `position` as a sum of other games. One that is finished, or is its
/// own component, is not.
pub(crate) fn is_sum<P: Position>(position: &P) -> bool {
    independent_components(position)
        .is_some_and(|parts| !parts.is_empty() && !parts.contains(position))
}

/// A position, or a piece of one.
pub(crate) struct Part<P> {
    pub position: P,
    /// `u64::MAX` stands for that many or more, which no caller has the room or the words for.
    pub copies: u64,
    /// Whether it has still to be asked for its components.
    pub may_split: bool,
    /// The splits that led to it, and the bytes of what the deep ones left beside it.
    depth: u32,
    bytes_beside: u64,
}

impl<P: Position> Part<P> {
    /// A position that has not been split yet.
    pub fn whole(position: P) -> Self {
        Self { position, copies: 1, may_split: true, depth: 0, bytes_beside: 0 }
    }

    /// The same part, which is not to be split.
    pub fn unsplit(self) -> Self {
        Self { may_split: false, ..self }
    }

    /// Asks for the components once. If there are several, or none, they go onto `pending`, with
    /// equal neighbours merged. Otherwise it gives the one part, which splits no further.
    #[inline]
    pub fn split_onto(self, pending: &mut Vec<Self>, budget: &Budget) -> Result<Option<Self>> {
        let components = self.position.components();
        let Some(mut components) = components.filter(|all| !all.contains(&self.position)) else {
            return Ok(Some(self.unsplit()));
        };
        // A single component is not split again: if A gave [B] and B gave [A], that would not end.
        if components.len() == 1 {
            return Ok(components.pop().map(|position| Self { position, ..self.unsplit() }));
        }
        let (first, copies, depth) = (pending.len(), self.copies, self.depth.saturating_add(1));
        for position in components {
            match pending[first..].last_mut() {
                Some(last) if last.position == position => {
                    last.copies = last.copies.saturating_add(copies);
                }
                _ => pending.push(Self { position, copies, may_split: true, depth, ..self }),
            }
        }
        if depth as usize > SHALLOW {
            self.check_deep_split(&mut pending[first..], budget)?;
        }
        Ok(None)
    }

    /// Stops once `parts`, with all that was split off on the way to them, pass the memory limit.
    #[cold]
    fn check_deep_split(&self, parts: &mut [Self], budget: &Budget) -> Result<()> {
        let before = self.bytes_beside.saturating_add(SPLIT_BYTES);
        let all = parts.iter().map(Self::bytes).fold(before, u64::saturating_add);
        budget.check_memory(all as f64, "splitting into components")?;
        parts.iter_mut().for_each(|part| part.bytes_beside = all - part.bytes());
        budget.check_cancelled()
    }

    fn bytes(&self) -> u64 {
        block(self.position.heap_bytes()).saturating_add(size_of::<Self>() as u64)
    }
}

/// Gives `add` each copy of each component of `position` that splits no further. `pending` is an
/// empty buffer, which the caller keeps so that no call need allocate.
#[inline]
pub(crate) fn for_each_component<P: Position>(
    position: P,
    pending: &mut Vec<Part<P>>,
    budget: &Budget,
    mut add: impl FnMut(P) -> Result<()>,
) -> Result<()> {
    let (mut next, mut added) = (Some(Part::whole(position)), 0u64);
    while let Some(part) = next.take().or_else(|| pending.pop()) {
        let Some(part) = part.split_onto(pending, budget)? else { continue };
        added = added.saturating_add(part.copies);
        if added > SHALLOW as u64 {
            budget.check_memory(added as f64 * part.bytes() as f64, "splitting into components")?;
        }
        std::iter::repeat_n(part.position, part.copies as usize).try_for_each(&mut add)?;
    }
    Ok(())
}
