//! In a sweep an [`FnGame`] is its bare state, and its closure fills one buffer again and again.

use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

use super::{Closures, FnGame, for_this_thread};
use crate::engines::sweep::{Converted, Encoding, LayerKey, Moves, Outbox, Request};
use crate::error::{Error, Result};

struct BareMoves<S> {
    closures: Arc<Closures<S>>,
    by_canonical: bool,
}

impl<S: Clone + Eq + Hash + Debug + Send + Sync + 'static> FnGame<S> {
    pub(crate) fn encoding(request: &Request<Self>) -> Result<Encoding<Self, S>> {
        let closures = Arc::clone(&request.starts[0].closures);
        let serial = closures.serial;
        if request.starts.iter().any(|start| start.closures.serial != serial) {
            return Err(Error::invalid("the starts are of different games; make them with `at`"));
        }
        let by_canonical = request.merging.by_canonical;
        let moves = BareMoves { closures: Arc::clone(&closures), by_canonical };
        let view = Converted {
            hold: move |game: &Self| (game.closures.serial == serial).then(|| game.state.clone()),
            show: move |states: &[S], games: &mut Vec<Self>| {
                // A game that is already there keeps its reference to the closures.
                games.truncate(states.len());
                let (old, new) = states.split_at(games.len());
                games.iter_mut().zip(old).for_each(|(game, state)| game.state.clone_from(state));
                games.extend(new.iter().map(|state| Self {
                    state: state.clone(),
                    closures: for_this_thread(&closures),
                }));
            },
        };
        Ok(Encoding { has_shortcuts: false, ..Encoding::new(request, moves, view) })
    }
}

impl<S: LayerKey> Moves<S> for BareMoves<S> {
    fn send_children(&self, state: &S, paths: &[u64], outbox: &mut Outbox<'_, S>) -> Result<bool> {
        let mut children = std::mem::take(&mut outbox.buffer);
        (self.closures.successors)(state, &mut children)?;
        let (is_finished, mut sender) = (children.is_empty(), outbox.sender(paths));
        if let Some(canonical) = self.closures.canonical.as_ref().filter(|_| self.by_canonical) {
            children.iter_mut().try_for_each(|child| canonical(child).map(|form| *child = form))?;
        }
        let bytes = self.closures.heap_bytes(&children, false) as usize;
        let each = if bytes == 0 { 0 } else { bytes.div_ceil(children.len()) };
        for child in children.drain(..) {
            sender.send(child, each)?;
        }
        outbox.buffer = children;
        Ok(is_finished)
    }

    fn is_finished(&self, state: &S) -> Result<bool> {
        let mut children = Vec::new();
        (self.closures.successors)(state, &mut children).map(|()| children.is_empty())
    }

    #[inline]
    fn key(&self, state: S) -> Result<S> {
        match &self.closures.canonical {
            Some(canonical) if self.by_canonical => canonical(&state),
            _ => Ok(state),
        }
    }

    fn heap_bytes(&self, states: &[S]) -> u64 {
        self.closures.heap_bytes(states, true)
    }
}
