//! A shard of the layer being made: a table while there is room, and then a file of arrivals.

use super::blocks::{Name, Reader, Writer, failed};
use crate::budget::Budget;
use crate::engines::long::record::{self, Format};
use crate::engines::sweep::{Arrival, Graph, LayerKey, Shard, Values};
use crate::error::{ErrorKind, Result};

/// A spill that does not fit is merged in slices, by up to this many bits of the hash.
const MOST_SLICE_BITS: u32 = 16;

/// What the parts of one layer share.
pub(super) struct Parts<'a, S> {
    pub graph: &'a Graph<S>,
    pub format: Format<'a, S>,
    /// The positions to make room for in each.
    pub share: usize,
    pub block_bytes: usize,
    /// A spill is written once so many bytes wait.
    pub spill_bytes: usize,
    /// What the tables may hold before one is spilled.
    pub table_bytes: u64,
    /// It has no memory limit: a merge that fails cannot be undone, so tables are weighed after it.
    pub table_budget: Budget,
    /// For one thread, as it merges a spill.
    pub merge_bytes: u64,
}

pub(super) struct Part<S> {
    pub table: Option<Shard<S>>,
    pub spill: Writer,
}

impl<S: LayerKey> Parts<'_, S> {
    pub fn empty(&self, spill: Name) -> Part<S> {
        Part {
            table: Some(self.graph.shard(self.share, 1, &self.table_budget)),
            spill: Writer::new(spill),
        }
    }

    /// Takes in a batch from an outbox, and empties it.
    pub fn receive(
        &self,
        part: &mut Part<S>,
        batch: &mut Vec<Arrival<S>>,
        paths: &Values,
    ) -> Result<()> {
        let Some(table) = &mut part.table else {
            record::write_arrivals(self.format, batch, paths, &mut part.spill.records)?;
            let is_full = part.spill.records.len() >= self.spill_bytes;
            return if is_full { part.spill.flush() } else { Ok(()) };
        };
        table.merge(batch, paths, &self.table_budget)?;
        if self.table_budget.used() > self.table_bytes {
            self.write(table, &mut part.spill, self.spill_bytes)?;
            part.table = None;
        }
        Ok(())
    }

    /// Writes each position of `part` to `out` once, and gives their number.
    pub fn finish(&self, part: Part<S>, out: &mut Writer) -> Result<u64> {
        let Part { table, spill } = part;
        if let Some(table) = table {
            return self.write(&table, out, self.block_bytes);
        }
        let mut positions = 0;
        let mut slices = vec![(0, 0)];
        while let Some((bits, slice)) = slices.pop() {
            match self.merge_slice(&spill, bits, slice) {
                Ok(table) => positions += self.write(&table, out, self.block_bytes)?,
                Err(error) if error.kind() == ErrorKind::MemoryLimit && bits < MOST_SLICE_BITS => {
                    slices.extend((0..4).map(|quarter| (bits + 2, quarter << bits | slice)));
                }
                Err(error) => return Err(error),
            }
        }
        std::fs::remove_file(&spill.name.path).map_err(failed("delete", &spill.name.path))?;
        Ok(positions)
    }

    /// Merges the arrivals that have `slice` in the lowest `bits` of their hash's high half.
    fn merge_slice(&self, spill: &Writer, bits: u32, slice: u64) -> Result<Shard<S>> {
        let budget = &self.table_budget.with_own_counter(self.merge_bytes);
        let mut table = self.graph.shard(self.share >> bits, 1, budget);
        let mut paths = self.graph.values(budget);
        let (mut reader, mut block) = (Reader::open(&spill.name, spill.seal)?, Vec::new());
        while reader.next(&mut block, u32::MAX.into())? {
            budget.check_cancelled()?;
            let keep = |hash: u64| Ok(hash >> 32 & ((1 << bits) - 1) == slice);
            let mut arrivals =
                record::read_arrivals(self.format, &block, &mut paths, budget, keep)?;
            table.merge(&mut arrivals, &paths, budget)?;
        }
        Ok(table)
    }

    fn write(&self, table: &Shard<S>, out: &mut Writer, block: usize) -> Result<u64> {
        for (row, position) in table.states().iter().enumerate() {
            record::write(self.format, position, table.values().row(row), &mut out.records)?;
            if out.records.len() >= block {
                // A spot check, for a game that loses part of a position in serialising it.
                self.format.0.checked(position)?;
                out.flush()?;
            }
        }
        Ok(table.states().len() as u64)
    }
}
