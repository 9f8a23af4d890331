//! Which counts of one layer are added to which of the next, as runs of neighbours.
//!
//! Between two small nodes the answer depends on nothing above them, so it is worked out once and
//! kept, as in the hybrid engine of PRISM (Parker).

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::diagram::{Diagram, Edge, Node};
use super::relation::{Branch, Direction, Relation, Rest};

/// The most positions under a node that spans begin or end in.
pub(super) const MAX_SIZE: u64 = u16::MAX as u64;
/// A shorter span is quicker one count at a time, with no branch to guess.
const SHORTEST: u16 = 4;

/// Adds `len` counts from rank `from` on to those from rank `to` on, times a weight.
#[derive(Clone, Copy)]
pub(super) struct RankSpan {
    pub from: u16,
    pub to: u16,
    pub len: u16,
    pub weight: u16,
}

/// Some moves on their way into a node of the new layer: what is left of them, the node of the old
/// layer that they come from, and the rank at which that begins.
#[derive(Clone, Copy)]
pub(super) struct Inflow {
    pub rest: Rest,
    pub source: Node,
    pub offset: u64,
}

/// The diagram and the moves, which all threads read.
#[derive(Clone, Copy)]
pub(super) struct Flows<'a> {
    pub diagram: &'a Diagram,
    pub relation: &'a Relation,
    /// Where the counts that flow into a position lie: backward for the paths to it, and forward for
    /// the plays from it.
    pub sources: Direction,
}

impl<'a> Flows<'a> {
    /// The ways in which `inflow` may pass `level`: by a branch, or unchanged.
    #[inline]
    pub fn ways(self, inflow: Inflow, level: usize) -> impl Iterator<Item = Option<&'a Branch>> {
        let state = self.relation.state(inflow.rest);
        let ways = if state.level > level { 1 } else { state.branches.len() };
        (0..ways).map(move |way| (state.level == level).then(|| &state.branches[way]))
    }

    /// What `inflow` becomes one level down, on its way into `target`.
    #[inline]
    pub fn follow(self, inflow: Inflow, way: Option<&Branch>, target: &Edge) -> Option<Inflow> {
        let (value, rest) = match way {
            None => (target.value, inflow.rest),
            Some(branch) => {
                let (value, rest) = branch.cross(target.value, self.sources)?;
                (value.try_into().ok()?, rest)
            }
        };
        let edge = self.diagram.edge(inflow.source, value)?;
        Some(Inflow { rest, source: edge.child, offset: inflow.offset + edge.offset })
    }

    /// The weight of `inflow`, if it takes its whole source to the whole of `target`.
    #[inline]
    pub fn whole(self, inflow: Inflow, target: Node) -> Option<u16> {
        if inflow.source == target { self.relation.state(inflow.rest).weight } else { None }
    }
}

/// Where a list lies in [`SpanLists::spans`]. Its spans of length 1 come first.
#[derive(Clone, Copy)]
struct List {
    first: u32,
    first_long: u32,
    end: u32,
}

/// The lists that one thread has worked out.
#[derive(Default)]
pub(super) struct SpanLists {
    lists: FxHashMap<(Rest, Node, Node), List>,
    spans: Vec<RankSpan>,
    /// The spans of the lists that are being made, innermost last.
    drafts: Vec<RankSpan>,
    /// The steps spent on making lists.
    pub work: u64,
    /// Past this, no list is made.
    pub most_bytes: u64,
}

impl SpanLists {
    pub fn bytes(&self) -> u64 {
        let spans = self.spans.capacity() + self.drafts.capacity();
        (32 * self.lists.capacity() + size_of::<RankSpan>() * spans) as u64
    }

    /// `None` unless the drafts can still be stored, even if each falls into spans of length 1.
    #[inline]
    fn check_memory(&self) -> Option<()> {
        let stored = usize::from(SHORTEST - 1) * size_of_val(&self.drafts[..]);
        (self.bytes() + stored as u64 <= self.most_bytes).then_some(())
    }

    pub fn forget(&mut self) {
        *self = Self { work: self.work, most_bytes: self.most_bytes, ..Self::default() };
    }

    /// The spans of length 1, and the others, by which `inflow` reaches `target` on `level`. `None` if
    /// they do not fit, after which the caller must [forget](Self::forget) the unfinished drafts.
    #[inline]
    pub fn get(
        &mut self,
        flows: Flows,
        inflow: Inflow,
        target: Node,
        level: usize,
    ) -> Option<[&[RankSpan]; 2]> {
        let List { first, first_long, end } = self.list(flows, inflow, target, level)?;
        let part = |range: Range<u32>| &self.spans[range.start as usize..range.end as usize];
        Some([part(first..first_long), part(first_long..end)])
    }

    #[inline]
    fn list(&mut self, flows: Flows, inflow: Inflow, target: Node, level: usize) -> Option<List> {
        match self.lists.get(&(inflow.rest, inflow.source, target)) {
            Some(&list) => Some(list),
            None => self.make(flows, Inflow { offset: 0, ..inflow }, target, level),
        }
    }

    fn make(&mut self, flows: Flows, inflow: Inflow, target: Node, level: usize) -> Option<List> {
        let draft = self.drafts.len();
        for way in flows.ways(inflow, level) {
            for edge in flows.diagram.edges(target) {
                self.work += 1;
                let Some(inner) = flows.follow(inflow, way, edge) else { continue };
                let (from, to) = (inner.offset as u16, edge.offset as u16);
                if let Some(weight) = flows.whole(inner, edge.child) {
                    let len = flows.diagram.size(edge.child) as u16;
                    extend(&mut self.drafts, draft, RankSpan { from, to, len, weight });
                    continue;
                }
                let List { first, end, .. } = self.list(flows, inner, edge.child, level + 1)?;
                for &span in &self.spans[first as usize..end as usize] {
                    let span = RankSpan { from: from + span.from, to: to + span.to, ..span };
                    extend(&mut self.drafts, draft, span);
                }
                self.check_memory()?;
            }
            self.check_memory()?;
        }
        let first = self.spans.len() as u32;
        for &span in self.drafts[draft..].iter().filter(|span| span.len < SHORTEST) {
            let single = |at| RankSpan { from: span.from + at, to: span.to + at, len: 1, ..span };
            self.spans.extend((0..span.len).map(single));
        }
        let first_long = self.spans.len() as u32;
        self.spans.extend(self.drafts.drain(draft..).filter(|span| span.len >= SHORTEST));
        let list = List { first, first_long, end: self.spans.len() as u32 };
        self.work += 4 + u64::from(list.end - first) / 4;
        self.lists.insert((inflow.rest, inflow.source, target), list);
        Some(list)
    }
}

/// Adds `span` to the draft that begins at `first`, as a part of its last span if it can be.
#[inline]
fn extend(drafts: &mut Vec<RankSpan>, first: usize, span: RankSpan) {
    match drafts[first..].last_mut() {
        Some(last)
            if (last.from + last.len, last.to + last.len) == (span.from, span.to)
                && last.weight == span.weight =>
        {
            last.len += span.len;
        }
        _ => drafts.push(span),
    }
}
