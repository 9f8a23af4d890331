//! Breadth-first search in a store, by delayed duplicate detection: each layer carries all the
//! earlier positions along, so that the merge step drops a child that is one of them.

use std::sync::Arc;

use crate::engines::sweep::{Carry, Encoding, LayerKey, Moves, Outbox};
use crate::error::Result;

/// The number of paths serves as a mark: 1 once a position has been expanded, and 0 before. It is
/// held as a residue modulo this.
const MODULUS: u64 = 2;
pub(super) const UNEXPANDED: &[u64] = &[];

struct FirstVisits<S>(Arc<dyn Moves<S>>);

pub(crate) fn encoding<P, S: LayerKey>(encoding: Encoding<P, S>) -> Encoding<P, S> {
    let carry = Carry::new(Some(MODULUS), false, false);
    Encoding { moves: Arc::new(FirstVisits(encoding.moves)), carry, ..encoding }
}

impl<S: LayerKey> Moves<S> for FirstVisits<S> {
    fn send_children(&self, state: &S, row: &[u64], outbox: &mut Outbox<'_, S>) -> Result<bool> {
        let bytes = self.0.heap_bytes(std::slice::from_ref(state));
        outbox.sender(&[1]).send(state.clone(), bytes as usize)?;
        if row == [0] {
            self.0.send_children(state, UNEXPANDED, outbox)?;
        }
        Ok(false)
    }

    fn is_finished(&self, state: &S) -> Result<bool> {
        self.0.is_finished(state)
    }

    fn key(&self, state: S) -> Result<S> {
        self.0.key(state)
    }

    fn heap_bytes(&self, states: &[S]) -> u64 {
        self.0.heap_bytes(states)
    }
}
