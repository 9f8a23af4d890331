//! How a pass holds the positions of a game: as themselves, or as smaller states.
//!
//! The engine is compiled for each type of state, and reaches the game through [`Moves`].

use std::sync::Arc;

use super::graph::{Graph, Selector, among};
use super::index::LayerKey;
use super::outbox::{Moves, Outbox, Sender};
use super::pass::Layers;
use super::request::{Goal, Merging, Request};
use super::ring::Factor;
use super::values::Carry;
use crate::budget::Budget;
use crate::engines::path::{block, play_listed};
use crate::error::Result;
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// Turns positions into states, and back.
pub(crate) trait View<P, S>: Send + Sync {
    /// `None` for a position of another game.
    fn hold(&self, position: &P) -> Option<S>;

    /// Shows the positions of `states` in order, some at a time.
    fn show(&self, states: &[S], look: &mut dyn FnMut(&[P]) -> Result<()>) -> Result<()>;
}

/// Begins layers of a game's own kind, in place of hash tables.
pub(crate) type OwnLayers<P, S> =
    fn(Encoding<P, S>, &Request<P>, &Budget) -> Result<Box<dyn Layers<P> + Send + Sync>>;

/// A game of positions `P`, held as states `S`, for one request.
pub(crate) struct Encoding<P, S> {
    pub moves: Arc<dyn Moves<S>>,
    pub view: Arc<dyn View<P, S>>,
    pub carry: Carry,
    /// `false` spares asking each position for a shortcut.
    pub has_shortcuts: bool,
    pub own_layers: Option<OwnLayers<P, S>>,
    /// How a long run writes a state, if not as its position serialises.
    #[cfg(feature = "serde")]
    pub codec: Option<Arc<dyn super::codec::Codec<S>>>,
}

/// Work that is generic over the type of state, which only the game knows.
pub(crate) trait WithEncoding<P> {
    type Output;

    fn run<S: LayerKey>(self, encoding: Encoding<P, S>) -> Result<Self::Output>;
}

impl<P: Position, S: LayerKey> Encoding<P, S> {
    pub fn new(
        request: &Request<P>,
        moves: impl Moves<S> + 'static,
        view: impl View<P, S> + 'static,
    ) -> Self {
        Self {
            moves: Arc::new(moves),
            view: Arc::new(view),
            carry: Carry::new(request.modulus, false, false),
            has_shortcuts: true,
            own_layers: None,
            #[cfg(feature = "serde")]
            codec: None,
        }
    }

    /// The states that stand for those of `positions` that belong to this game.
    pub fn keys(&self, positions: &[P]) -> Result<Vec<S>> {
        let states = positions.iter().filter_map(|position| self.view.hold(position));
        states.map(|state| self.moves.key(state)).collect()
    }

    /// Restates `request` in terms of states.
    pub fn graph(&self, request: &Request<P>) -> Result<Graph<S>> {
        let goal: Option<Box<Selector<S>>> = match request.goal.clone() {
            None => None,
            Some(Goal::Positions(positions)) => Some(among(self.keys(&positions)?)),
            Some(Goal::Test(test) | Goal::Bounds { test, .. }) => {
                let view = Arc::clone(&self.view);
                Some(Box::new(move |states, places, budget| {
                    let mut place = 0;
                    view.show(states, &mut |positions| {
                        positions.iter().try_for_each(|position| {
                            places.extend(test(position).then_some(place));
                            place += 1;
                            budget.check_cancelled()
                        })
                    })
                }))
            }
        };
        let mut starts = Vec::new();
        for (start, multiplicity) in request.weighted_starts() {
            if let Some(state) = self.view.hold(start) {
                starts.push((self.moves.key(state)?, multiplicity));
            }
        }
        Ok(Graph::new(Arc::clone(&self.moves), self.carry, starts, request.reading, goal))
    }

    /// States that are positions of a type of their own, and move as those do.
    pub fn by_position(request: &Request<P>, view: impl View<P, S> + 'static) -> Self
    where
        S: Position,
    {
        let send = |position: &S, merging, sender: Sender<'_, '_, S>| {
            send_moves(position, merging, sender)
        };
        Self::new(request, OwnMoves { merging: request.merging, send }, view)
    }
}

impl<P: Position> Encoding<P, P> {
    /// Positions held as they are.
    pub fn plain(request: &Request<P>) -> Self {
        Self::by_position(request, Same)
    }

    /// The same, where `send` takes the place of [`send_moves`].
    pub fn sending(
        request: &Request<P>,
        send: impl Fn(&P, Merging, Sender<'_, '_, P>) -> Result<bool> + Send + Sync + 'static,
    ) -> Self {
        Self::new(request, OwnMoves { merging: request.merging, send }, Same)
    }
}

/// [`Moves::send_children`] for a position, whose children are held as `S`.
#[inline]
pub(crate) fn send_moves<P: Position + Into<S>, S: LayerKey>(
    position: &P,
    merging: Merging,
    mut sender: Sender<'_, '_, S>,
) -> Result<bool> {
    let mut is_finished = true;
    if merging.by_runs {
        for run in position.shortcuts().runs() {
            let child = merging.key(play_listed(position, run.first())?);
            let bytes = child.heap_bytes();
            sender.send_times(child.into(), bytes, Factor::copies(run.length()))?;
            is_finished = false;
        }
    } else {
        for mv in position.moves() {
            let child = merging.key(play_listed(position, &mv)?);
            let bytes = child.heap_bytes();
            sender.send(child.into(), bytes)?;
            is_finished = false;
        }
    }
    Ok(is_finished)
}

struct OwnMoves<F> {
    merging: Merging,
    send: F,
}

impl<P: Position, F> Moves<P> for OwnMoves<F>
where
    F: Fn(&P, Merging, Sender<'_, '_, P>) -> Result<bool> + Send + Sync,
{
    fn send_children(&self, state: &P, paths: &[u64], outbox: &mut Outbox<'_, P>) -> Result<bool> {
        (self.send)(state, self.merging, outbox.sender(paths))
    }

    fn is_finished(&self, state: &P) -> Result<bool> {
        // Only `play` can tell of rules that have failed.
        state.moves().next().map_or(Ok(true), |mv| play_listed(state, &mv).map(|_| false))
    }

    fn key(&self, state: P) -> Result<P> {
        Ok(self.merging.key(state))
    }

    fn heap_bytes(&self, states: &[P]) -> u64 {
        states.iter().map(|state| block(state.heap_bytes())).fold(0, u64::saturating_add)
    }
}

struct Same;

impl<P: Position> View<P, P> for Same {
    fn hold(&self, position: &P) -> Option<P> {
        Some(position.clone())
    }

    fn show(&self, states: &[P], look: &mut dyn FnMut(&[P]) -> Result<()>) -> Result<()> {
        look(states)
    }
}

/// A [`View`] from two closures. `show` makes its list, which may hold earlier ones, the positions
/// of the states.
pub(crate) struct Converted<H, F> {
    pub hold: H,
    pub show: F,
}

impl<P, S, H, F> View<P, S> for Converted<H, F>
where
    H: Fn(&P) -> Option<S> + Send + Sync,
    F: Fn(&[S], &mut Vec<P>) + Send + Sync,
{
    fn hold(&self, position: &P) -> Option<S> {
        (self.hold)(position)
    }

    fn show(&self, states: &[S], look: &mut dyn FnMut(&[P]) -> Result<()>) -> Result<()> {
        let mut positions = Vec::new();
        states.chunks(128).try_for_each(|states| {
            (self.show)(states, &mut positions);
            look(&positions)
        })
    }
}
