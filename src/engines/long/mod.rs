//! The sweep for long runs: its layers are [files](disk), or are shared among processes.
//!
//! Both use the expansion and merge steps of [`sweep`](super::sweep), and carry positions as
//! [records](record).

#[cfg(feature = "cluster")]
pub(crate) mod cluster;
pub(crate) mod disk;
pub(crate) mod first_visits;
pub(crate) mod job;
pub(crate) mod record;
pub(crate) mod store;

use crate::budget::Budget;
use crate::engines::sweep::{Arrival, Factor, Graph, LayerKey, Shard, hash_of};
use crate::error::Result;

/// Tells the user of a trouble that does not stop the run.
pub(crate) type Warn<'a> = &'a (dyn Fn(&str) + Sync);

/// The starts, each once, with the paths to them.
fn first_layer<S: LayerKey>(graph: &Graph<S>, budget: &Budget) -> Result<Shard<S>> {
    let row = if graph.reading.first_visits { first_visits::UNEXPANDED } else { graph.carry.one() };
    let (mut paths, mut arrivals) = (graph.values(budget), Vec::new());
    for (number, (state, multiplicity)) in (0..).zip(&graph.starts) {
        paths.push_product(row, Factor::copies(multiplicity), budget)?;
        arrivals.push(Arrival { state: state.clone(), hash: hash_of(state) as u32, row: number });
    }
    let mut shard = graph.shard(graph.starts.len(), 1, budget);
    shard.merge(&mut arrivals, &paths, budget)?;
    shard.seal(budget).map(|()| shard)
}
