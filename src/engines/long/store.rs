//! A place for a long run's layers, and what the run records of each.

use serde::{Deserialize, Serialize};

use super::job::StoredQuestion;
use super::record::checksum;
use crate::budget::Budget;
use crate::engines::sweep::{
    Codec, Graph, LayerKey, Layers, Outbox, Pass, ProgressHook, Row, Shard, Totals,
};
use crate::error::{Error, ErrorKind, Result};

/// Most games are shallower than this, and skip the test for a cycle.
const SHALLOW: u64 = 128;

/// Where a [`LongRun`](crate::LongRun) stands as it begins a layer.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LayerReport {
    /// The moves that lead to the layer.
    pub moves: u64,
    /// The positions in it, on all processes. It is 0 after the longest play.
    pub positions: u64,
    /// The most that the work folder held while the layer was made; on resuming, what it holds.
    pub disk_bytes: u64,
    /// What all the processes of a cluster have sent each other so far.
    pub sent_bytes: u64,
}

/// What the layers before the current one have shown.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Findings {
    pub moves: u64,
    /// The plays that have ended, not yet reduced by the modulus.
    pub plays: Totals,
    /// A row for each of those layers. A count keeps none.
    pub rows: Vec<Row>,
}

/// One reading of a layer, or of a part of one.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Scan {
    /// Whether it makes the next layer.
    pub expands: bool,
    row: Row,
    /// If wanted: the sum of the positions' checksums, which shows a layer that comes back.
    digest: Option<u64>,
}

impl Scan {
    /// Takes in a piece of the layer, and expands it.
    pub(super) fn take<S: LayerKey>(
        &mut self,
        mut piece: Shard<S>,
        outbox: &mut Outbox<'_, S>,
        (graph, codec): (&Graph<S>, &dyn Codec<S>),
        budget: &Budget,
    ) -> Result<()> {
        self.row.positions += piece.states().len() as u64;
        if graph.reading.paths {
            self.row.paths.add(graph.paths(&piece, budget)?);
        }
        if let Some(digest) = &mut self.digest {
            let mut bytes = Vec::new();
            for state in piece.states() {
                bytes.clear();
                codec.write(state, &mut bytes)?;
                *digest = digest.wrapping_add(checksum(0, &bytes));
            }
        }
        if self.expands {
            outbox.expand(&mut piece, usize::MAX)?;
        } else if graph.reading.ended {
            graph.keep_ended(&mut piece, budget)?;
        }
        if graph.reading.ended {
            self.row.ended.add(piece.total());
        }
        Ok(())
    }

    pub(super) fn join(&mut self, other: Self) {
        self.row.positions += other.row.positions;
        self.row.paths.add(other.row.paths);
        self.row.ended.add(other.row.ended);
        self.digest = self.digest.zip(other.digest).map(|(own, other)| own.wrapping_add(other));
    }
}

/// A work folder or a cluster. It has a current layer.
pub(crate) trait Store {
    /// What was found before this run began.
    fn earlier_findings(&self) -> Findings {
        Findings::default()
    }

    /// The current layer. Its number of moves is left for the caller to fill in.
    fn report(&self) -> LayerReport;

    /// Reads the whole current layer. `blank` is an empty scan, which says whether to make the next
    /// layer and whether a digest is wanted.
    fn read(&mut self, blank: &Scan, progress: &ProgressHook<'_>) -> Result<Scan>;

    /// Makes the next layer the one to resume from.
    fn commit(&mut self, _findings: &Findings) -> Result<()> {
        Ok(())
    }

    /// Ends a run that has its answer.
    fn close(&mut self) {}
}

/// A store's layers, each row of which is recorded before the next is begun.
struct Recorded<'a> {
    store: &'a mut dyn Store,
    question: StoredQuestion,
    findings: Findings,
    /// The positions of earlier layers that the store still holds, in a search for first visits.
    visited: u64,
    /// Whether to run Brent's test, which is needless if the run is known to end. A game with a
    /// cycle, among finitely many positions, sooner or later repeats a whole layer.
    may_cycle: bool,
    /// The digest of the layer at the latest power of two, which each later one is compared with.
    landmark: Option<u64>,
    show: &'a dyn Fn(LayerReport),
}

impl Recorded<'_> {
    fn show(&self) {
        let (moves, positions) = (self.findings.moves, self.positions());
        (self.show)(LayerReport { moves, positions, ..self.store.report() });
    }
}

impl Layers<()> for Recorded<'_> {
    fn positions(&self) -> u64 {
        self.store.report().positions.saturating_sub(self.visited)
    }

    fn read(&mut self, expands: bool, _: &Budget, progress: &ProgressHook<'_>) -> Result<Row> {
        let (moves, stored) = (self.findings.moves, self.store.report().positions);
        let digest = (self.may_cycle && moves >= SHALLOW).then_some(0);
        let blank = Scan { expands, digest, row: Row::default() };
        let Scan { mut row, digest, .. } = self.store.read(&blank, progress)?;
        if row.positions != stored {
            return Err(Error::invalid(format_args!(
                "layer {moves} had {stored} positions, but {} were read",
                row.positions
            )));
        }
        if digest.is_some() && digest == self.landmark {
            let message = "the game can return to a position, so its plays need not end";
            return Err(Error::new(ErrorKind::Cycle, message));
        }
        if moves.is_power_of_two() {
            self.landmark = digest;
        }
        if self.question.is_of_first_visits() {
            row.positions -= std::mem::replace(&mut self.visited, stored);
        }
        self.findings.moves += 1;
        self.findings.plays.add(row.ended.clone());
        self.findings.rows.extend(self.question.wants_rows().then(|| row.clone()));
        if expands {
            self.store.commit(&self.findings)?;
            self.show();
        }
        Ok(row)
    }
}

/// Takes `pass` to its end, from wherever `store` has come.
pub(crate) fn finish(
    mut pass: Pass,
    store: &mut dyn Store,
    question: StoredQuestion,
    budget: &Budget,
    show: &dyn Fn(LayerReport),
) -> Result<Findings> {
    let findings = store.earlier_findings();
    let earlier = findings.rows.iter().map(|row| row.positions);
    let visited =
        if question.is_of_first_visits() { earlier.fold(0, u64::saturating_add) } else { 0 };
    let may_cycle = !pass.is_bounded() && !question.is_of_first_visits();
    pass.moves = findings.moves;
    let mut layers =
        Recorded { store, question, findings, visited, may_cycle, landmark: None, show };
    if pass.is_within_depth() {
        layers.show();
    }
    while pass.next_row(&mut layers, budget)?.is_some() {}
    layers.store.close();
    Ok(layers.findings)
}
