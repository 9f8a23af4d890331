//! The sweep: the transfer-matrix method, breadth-first and on all cores.
//!
//! # Method
//!
//! A *layer* is the set of positions after one number of moves, each with the number of paths to it.
//! The sweep makes the next layer by playing every move from the current one, and adding up the
//! paths that reach the same position. Only two layers exist at a time, so memory follows the widest
//! layer, where a search holds the whole game. In return, a position that occurs at several depths
//! is expanded at each of them, and only the final answer is kept for later questions. The sweep
//! samples positions to notice when they keep coming back ([`revisits`]), which means that search
//! would be cheaper, or that the game may have a cycle.
//!
//! Counts, counts by length or by end, censuses, paths and distances are all the same pass. It has
//! four independent parts:
//!
//! | part | choices | where |
//! | --- | --- | --- |
//! | what is carried | a count, a signed weight or a residue, or a polynomial of them | [`values`] |
//! | how a position is held | as itself, or as a smaller state | [`encoding`] |
//! | where a layer lives | hash tables, files, machines, ranked arrays | [`Layers`] |
//! | what is read | the paths at a goal, the ended plays, the positions | [`Request`] |
//!
//! [`pass`] has the one loop over layers. In [`tables`], a layer is a set of shards, and a position's
//! hash picks its shard. In the *expansion step*, each thread's [`outbox`] plays every move from a
//! shard, and sorts the children into a batch for each shard of the next layer. In the *merge step*,
//! a [`shard`] adds up its batch. Long runs use the same two steps on files and across machines.
//!
//! # Memory
//!
//! A position in a layer takes its own size, what its `heap_bytes` says, and 8 bytes for each 64 bits
//! of its count (8 in all with a modulus). The hash index takes 10 more while the layer is being
//! built, and an eighth is added on top for the allocator. All of it is leased from the budget. Each
//! move of depth is charged [`MOVE_BYTES`] as well, so that an endless game stops at the limit.
//!
//! The sweep reports the moves made as its progress, and can be cancelled at any position.

#[cfg(feature = "serde")]
mod codec;
mod counts;
mod encoding;
mod graph;
mod in_memory;
mod index;
mod layer;
mod outbox;
mod pass;
mod polynomials;
mod prefetch;
mod request;
mod revisits;
mod ring;
mod shard;
mod tables;
#[cfg(test)]
mod tests;
mod totals;
mod values;
mod weighted;

pub(crate) use encoding::{Converted, Encoding, WithEncoding, send_moves};
pub(crate) use in_memory::{Sweep, run};
pub(crate) use index::LayerKey;
pub(crate) use layer::ProgressHook;
pub(crate) use outbox::{Moves, Outbox};
#[cfg(any(test, feature = "serde"))]
pub(crate) use pass::Pass;
pub(crate) use pass::{BatchVisitor, Layers, Row, Subset};
pub(crate) use polynomials::statistic_overflow;
pub(crate) use prefetch::prefetch;
pub(crate) use request::{Goal, MOVE_BYTES, Merging, Reading, Request};
pub(crate) use revisits::{Revisits, Watch};
pub(crate) use ring::Factor;
pub(crate) use tables::Tables;
pub(crate) use totals::Totals;
pub(crate) use values::Carry;
pub(crate) use weighted::{OfMove, Weights};
#[cfg(feature = "serde")]
pub(crate) use {
    codec::Codec,
    encoding::View,
    graph::Graph,
    index::hash_of,
    layer::{OUTBOX_BYTES, SHARD_POSITIONS, deliver, expected_after, lock, on_threads},
    ring::Ring,
    shard::{Arrival, Shard},
    values::Values,
};
#[cfg(feature = "cluster")]
pub(crate) use {
    index::shard_of,
    layer::{MAX_SHARDS, SHARDS_PER_THREAD},
};
