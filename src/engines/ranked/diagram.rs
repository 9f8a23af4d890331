//! Sets of positions as multi-valued decision diagrams that share their nodes.
//!
//! Each edge knows how many positions lie under the edges before it, so a position's rank is the sum
//! of the offsets on its path: the edge-valued diagrams of Ciardo and Miner.

use std::hash::Hasher;
use std::ops::Range;

use hashbrown::HashTable;
use rustc_hash::{FxHashMap, FxHasher};

/// The number of a node. Equal sets have equal numbers.
pub(super) type Node = u32;

pub(super) const EMPTY: Node = 0;
/// What lies under the last level.
pub(super) const LEAF: Node = 1;

#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub value: u32,
    pub child: Node,
    pub offset: u64,
}

#[derive(Clone, Copy)]
struct Header {
    first: u32,
    end: u32,
    size: u64,
}

pub(super) struct Diagram {
    headers: Vec<Header>,
    edges: Vec<Edge>,
    unique: HashTable<(Node, u32)>,
}

impl Diagram {
    pub fn new() -> Self {
        let headers = [0, 1].map(|size| Header { first: 0, end: 0, size }).into();
        Self { headers, edges: Vec::new(), unique: HashTable::new() }
    }

    /// The positions in a set, or `u64::MAX` if there are more.
    #[inline]
    pub fn size(&self, node: Node) -> u64 {
        self.headers[node as usize].size
    }

    /// In the order of their values. None leads to the empty set.
    #[inline]
    pub fn edges(&self, node: Node) -> &[Edge] {
        let Header { first, end, .. } = self.headers[node as usize];
        &self.edges[first as usize..end as usize]
    }

    #[inline]
    pub fn edge(&self, node: Node, value: u32) -> Option<&Edge> {
        let edges = self.edges(node);
        // Values mostly have no gaps.
        match edges.get(value.checked_sub(edges.first()?.value)? as usize) {
            Some(edge) if edge.value == value => Some(edge),
            _ => edges.binary_search_by_key(&value, |edge| edge.value).ok().map(|at| &edges[at]),
        }
    }

    /// The rank in `set` of the position with these values, if it is there.
    pub fn rank(&self, set: Node, values: &[u32]) -> Option<usize> {
        let step = |(node, rank): (Node, u64), &value| {
            self.edge(node, value).map(|edge| (edge.child, rank.wrapping_add(edge.offset)))
        };
        values.iter().try_fold((set, 0), step).map(|(_, rank)| rank as usize)
    }

    /// Shows `visit` the ranges of ranks that `subset` has in `set`, whose own begin at `start`.
    pub fn ranks_of(
        &self,
        subset: Node,
        set: Node,
        start: u64,
        visit: &mut dyn FnMut(Range<usize>),
    ) {
        if subset == set {
            return visit(start as usize..(start + self.size(set)) as usize);
        }
        for part in self.edges(subset) {
            let whole = self.edge(set, part.value).expect("it is a subset");
            self.ranks_of(part.child, whole.child, start + whole.offset, visit);
        }
    }

    /// The node with these values and children, which are in order and not empty.
    pub fn node(&mut self, children: &[(u32, Node)]) -> Node {
        if children.is_empty() {
            return EMPTY;
        }
        let mut hasher = FxHasher::default();
        for &(value, child) in children {
            hasher.write_u64(u64::from(value) << 32 | u64::from(child));
        }
        let hash = hasher.finish() as u32;
        let spread = |hash: u32| u64::from(hash) << 32 | u64::from(hash);
        let is_same = |&(node, known): &(Node, u32)| {
            let edges = || self.edges(node).iter().map(|edge| (edge.value, edge.child));
            known == hash && edges().eq(children.iter().copied())
        };
        if let Some(&(node, _)) = self.unique.find(spread(hash), is_same) {
            return node;
        }
        let (first, mut size) = (self.edges.len() as u32, 0u64);
        for &(value, child) in children {
            self.edges.push(Edge { value, child, offset: size });
            size = size.saturating_add(self.size(child));
        }
        let node = self.headers.len() as Node;
        self.headers.push(Header { first, end: self.edges.len() as u32, size });
        self.unique.insert_unique(spread(hash), (node, hash), |&(_, hash)| spread(hash));
        node
    }

    /// Copies a set from `other`. `copies` has the nodes that have been copied.
    pub fn copy(&mut self, other: &Self, node: Node, copies: &mut FxHashMap<Node, Node>) -> Node {
        if node <= LEAF {
            return node;
        }
        if let Some(&copy) = copies.get(&node) {
            return copy;
        }
        let mut children = Vec::new();
        for edge in other.edges(node) {
            children.push((edge.value, self.copy(other, edge.child, copies)));
        }
        let copy = self.node(&children);
        copies.insert(node, copy);
        copy
    }

    pub fn bytes(&self) -> u64 {
        let headers = self.headers.capacity() * size_of::<Header>();
        (headers + self.edges.capacity() * size_of::<Edge>() + self.unique.allocation_size()) as u64
    }
}
