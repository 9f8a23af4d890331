//! Unions, images and the like of diagrams, memoized, and given up once they stop paying.

use rustc_hash::FxHashMap;

use super::diagram::{Diagram, EMPTY, LEAF, Node};
use super::relation::{Direction, Relation, Rest};
use crate::budget::Budget;
use crate::error::Error;

/// Work between two looks at the limits.
const CHECK_EVERY: u64 = 1 << 14;
/// The work of a result that was not remembered, besides one for each edge.
const NODE_WORK: u64 = 4;
/// This also keeps the numbers of nodes and edges within 32 bits.
const MAX_BYTES: u64 = 4 << 30;

/// Why ranked layers go no further.
pub(super) enum Stop {
    /// The sweep's hash tables must go on, for this reason.
    HandOver(&'static str),
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Operation {
    Union,
    Intersection,
    Image(Direction),
    Stuck,
}

pub(super) struct Sets {
    pub diagram: Diagram,
    results: FxHashMap<(Operation, Node, u32), Node>,
    /// The children of the nodes that are being made, innermost last.
    children: Vec<(u32, Node)>,
    pub work: u64,
    next_check: u64,
    most_work: u64,
    /// Its memory is what the sets may take.
    budget: Budget,
}

impl Sets {
    pub fn new() -> Self {
        Self {
            diagram: Diagram::new(),
            results: FxHashMap::default(),
            children: Vec::new(),
            work: 0,
            next_check: 0,
            most_work: 0,
            budget: Budget::new(),
        }
    }

    /// Sets the limits of the operations that follow.
    pub fn allow(&mut self, most_work: u64, budget: Budget) {
        (self.most_work, self.budget, self.next_check) = (most_work, budget, 0);
    }

    pub fn bytes(&self) -> u64 {
        self.diagram.bytes() + (20 * self.results.capacity() + 8 * self.children.capacity()) as u64
    }

    /// Frees all but the diagram.
    pub fn free_scratch(&mut self) {
        (self.results, self.children) = Default::default();
    }

    /// Frees all but the sets in `kept`, which get new numbers.
    pub fn keep_only<'a>(&mut self, kept: impl IntoIterator<Item = &'a mut Node>) {
        self.free_scratch();
        let old = std::mem::replace(&mut self.diagram, Diagram::new());
        let mut copies = FxHashMap::default();
        for node in kept {
            *node = self.diagram.copy(&old, *node, &mut copies);
        }
    }

    /// The set of one position.
    pub fn single(&mut self, values: &[u32]) -> Node {
        values.iter().rev().fold(LEAF, |child, &value| self.diagram.node(&[(value, child)]))
    }

    pub fn union(&mut self, a: Node, b: Node) -> Result<Node, Stop> {
        let (a, b) = (a.min(b), a.max(b));
        if a == EMPTY || a == b {
            return Ok(b);
        }
        self.remembered((Operation::Union, a, b), |sets| {
            for node in [a, b] {
                let edges = sets.diagram.edges(node).iter();
                sets.children.extend(edges.map(|edge| (edge.value, edge.child)));
            }
            Ok(())
        })
    }

    pub fn intersection(&mut self, a: Node, b: Node) -> Result<Node, Stop> {
        let (a, b) = (a.min(b), a.max(b));
        if a == EMPTY || a == b {
            return Ok(a);
        }
        self.remembered((Operation::Intersection, a, b), |sets| {
            for at in 0..sets.diagram.edges(a).len() {
                let edge = sets.diagram.edges(a)[at];
                let other = sets.diagram.edge(b, edge.value).map_or(EMPTY, |other| other.child);
                let child = sets.intersection(edge.child, other)?;
                sets.push(edge.value, child);
            }
            Ok(())
        })
    }

    /// The positions that the moves of `rest` reach from those of `node`, which is on `level`.
    /// Backward, they are the positions from which those moves reach one of `node`.
    pub fn image(
        &mut self,
        relation: &Relation,
        direction: Direction,
        rest: Rest,
        node: Node,
        level: usize,
    ) -> Result<Node, Stop> {
        let state = relation.state(rest);
        if node == EMPTY || state.weight.is_some() {
            return Ok(node);
        }
        self.remembered((Operation::Image(direction), node, rest), |sets| {
            for at in 0..sets.diagram.edges(node).len() {
                let edge = sets.diagram.edges(node)[at];
                if state.level > level {
                    let child = sets.image(relation, direction, rest, edge.child, level + 1)?;
                    sets.push(edge.value, child);
                    continue;
                }
                // A node gets a child for each value and branch, which may be far too many.
                sets.check_limits_if_due()?;
                for branch in &state.branches {
                    let Some((value, next)) = branch.cross(edge.value, direction) else { continue };
                    let child = sets.image(relation, direction, next, edge.child, level + 1)?;
                    match u32::try_from(value) {
                        Ok(value) => sets.push(value, child),
                        Err(_) if child == EMPTY => {}
                        Err(_) => return Err(Stop::HandOver("a place overflows")),
                    }
                }
            }
            Ok(())
        })
    }

    /// The positions of `node`, which is on `level`, that have none of the moves of `rest`.
    pub fn stuck(
        &mut self,
        relation: &Relation,
        rest: Rest,
        node: Node,
        level: usize,
    ) -> Result<Node, Stop> {
        let state = relation.state(rest);
        if node == EMPTY || state.weight.is_some() {
            return Ok(EMPTY);
        }
        self.remembered((Operation::Stuck, node, rest), |sets| {
            for at in 0..sets.diagram.edges(node).len() {
                let edge = sets.diagram.edges(node)[at];
                let mut child = edge.child;
                if state.level > level {
                    child = sets.stuck(relation, rest, child, level + 1)?;
                } else {
                    for next in state.branches.iter().filter_map(|branch| branch.next(edge.value)) {
                        child = sets.stuck(relation, next, child, level + 1)?;
                    }
                }
                sets.push(edge.value, child);
            }
            Ok(())
        })
    }

    /// The positions of `node` that pass `test`, which is given the value on each level. `path` has
    /// the values above `node`.
    pub fn filter(
        &mut self,
        node: Node,
        path: &mut Vec<u32>,
        test: &mut dyn FnMut(&[u32]) -> bool,
    ) -> Result<Node, Stop> {
        if node <= LEAF {
            return Ok(if node == LEAF && test(path) { LEAF } else { EMPTY });
        }
        let (first, work) = (self.children.len(), self.work);
        for at in 0..self.diagram.edges(node).len() {
            let edge = self.diagram.edges(node)[at];
            path.push(edge.value);
            let child = self.filter(edge.child, path, test)?;
            path.pop();
            self.push(edge.value, child);
        }
        let passed = self.join_children(first)?;
        // A search would have to test these positions too, so this is no reason to hand over.
        self.next_check = self.next_check.saturating_sub(self.work - work);
        self.work = work;
        Ok(passed)
    }

    #[inline]
    fn push(&mut self, value: u32, child: Node) {
        self.work += 1;
        if child != EMPTY {
            self.children.push((value, child));
        }
    }

    /// The node whose children `list` pushes, in any order. Those of one value are united.
    #[inline]
    fn remembered(
        &mut self,
        key: (Operation, Node, u32),
        list: impl FnOnce(&mut Self) -> Result<(), Stop>,
    ) -> Result<Node, Stop> {
        if let Some(&node) = self.results.get(&key) {
            return Ok(node);
        }
        let first = self.children.len();
        list(self)?;
        let node = self.join_children(first)?;
        self.results.insert(key, node);
        Ok(node)
    }

    fn join_children(&mut self, first: usize) -> Result<Node, Stop> {
        self.work += NODE_WORK + (self.children.len() - first) as u64 / 2;
        self.check_limits_if_due()?;
        self.children[first..].sort_unstable();
        let mut end = first;
        for at in first..self.children.len() {
            let (value, child) = self.children[at];
            if end > first && self.children[end - 1].0 == value {
                self.children[end - 1].1 = self.union(self.children[end - 1].1, child)?;
            } else {
                self.children[end] = (value, child);
                end += 1;
            }
        }
        let node = self.diagram.node(&self.children[first..end]);
        self.children.truncate(first);
        Ok(node)
    }

    #[inline]
    fn check_limits_if_due(&mut self) -> Result<(), Stop> {
        if self.work >= self.next_check { self.check_limits() } else { Ok(()) }
    }

    #[cold]
    pub fn check_limits(&mut self) -> Result<(), Stop> {
        self.next_check = self.work + CHECK_EVERY;
        self.budget.check_cancelled()?;
        // A table that grows is held twice over, and the new one is twice the size.
        let fits = self.bytes() < MAX_BYTES && self.budget.has_room_for(3.0 * self.bytes() as f64);
        if !fits {
            return Err(Stop::HandOver("the diagrams do not fit the memory limit"));
        }
        if self.work > self.most_work {
            return Err(Stop::HandOver("the diagrams cost more time than they save"));
        }
        Ok(())
    }
}
