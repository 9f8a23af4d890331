//! The graph, which all the positions of a game share.

use std::collections::BTreeMap;
use std::fmt;
use std::hash::BuildHasher;
use std::str::FromStr;
use std::sync::Arc;

use once_cell::race::OnceBox;
use rustc_hash::FxBuildHasher;

use super::topology;
use crate::error::{Error, Result};

/// The most vertices whose numbers a position holds in itself, a byte each.
pub(super) const LANES: usize = 16;
/// The most small graphs that are kept until the process ends, at up to 6 KiB each. Their positions
/// hold a plain reference, which threads copy without touching a shared count.
const MOST_KEPT: usize = 4096;

/// Vertices from 0, and what a move at each adds to the others. Cloning is cheap.
///
/// It is written as its edges, `0-1,1-2,2-0`, or as a diagram's name, `e8`. Two graphs are equal if
/// they are written alike.
///
/// ```
/// use playcount::games::mozes_graph::Graph;
///
/// let diagram: Graph = "f4".parse()?;
/// assert!(diagram.neighbours(1).eq([(0, 1), (2, 2)]));
/// assert_eq!(Graph::from_edges([(0, 1), (1, 2), (2, 0)])?.to_string(), "0-1,1-2,2-0");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone)]
pub struct Graph(Holder);

#[derive(Clone)]
enum Holder {
    Kept(&'static Adjacency),
    Counted(Arc<Adjacency>),
}

#[derive(Clone)]
pub(super) struct Adjacency {
    /// The graph in its notation, which settles all the rest.
    pub text: String,
    /// The letter of its name, if it is a diagram.
    pub family: Option<char>,
    /// For each vertex: its neighbours in order, and how many times it is added to each.
    pub neighbours: Vec<Vec<(usize, u32)>>,
    /// If the graph is kept: what a move at each vertex adds to every vertex, as multiples.
    pub columns: Vec<[i16; LANES]>,
    pub shape: Shape,
}

/// What a formula needs to know of a graph. Vertices are listed in the order that edges join them.
#[derive(Clone)]
pub(super) enum Shape {
    Paths(Vec<Vec<usize>>),
    Ring(Vec<usize>),
    Other,
}

impl Graph {
    /// The graph with these edges, on the vertices from 0 to the highest named. An edge may repeat.
    ///
    /// # Errors
    /// Unless there are from 1 to 10,000 edges, each between two different vertices below 1,000.
    pub fn from_edges(edges: impl IntoIterator<Item = (usize, usize)>) -> Result<Self> {
        topology::of_edges(edges).map(Self::holding)
    }

    /// The number of vertices.
    pub fn vertices(&self) -> usize {
        self.rules().neighbours.len()
    }

    /// The neighbours of `vertex` in order, each with the times that a move there adds to it.
    pub fn neighbours(&self, vertex: usize) -> impl Iterator<Item = (usize, u32)> {
        self.rules().neighbours.get(vertex).into_iter().flatten().copied()
    }

    /// Within a process, a graph is either always kept or never, so equal positions are stored alike.
    fn holding(rules: Adjacency) -> Self {
        /// A hash table with linear probing, and [no lock](crate::lazy).
        static KEPT: [OnceBox<Adjacency>; MOST_KEPT] = [const { OnceBox::new() }; _];
        let weights = rules.neighbours.iter().flatten().map(|&(_, times)| times);
        // The bound on edges also keeps each sum of a move within 16 bits.
        if rules.neighbours.len() <= LANES && weights.sum::<u32>() <= 128 {
            let with_columns = || {
                let columns = (0..rules.neighbours.len()).map(|at| rules.column(at)).collect();
                Box::new(Adjacency { columns, ..rules.clone() })
            };
            let (before, after) =
                KEPT.split_at(FxBuildHasher.hash_one(&rules.text) as usize % MOST_KEPT);
            let mut kept = after.iter().chain(before).map(|slot| slot.get_or_init(with_columns));
            if let Some(kept) = kept.find(|kept| kept.text == rules.text) {
                return Self::kept(kept);
            }
        }
        Self(Holder::Counted(Arc::new(rules)))
    }

    pub(super) fn kept(rules: &'static Adjacency) -> Self {
        Self(Holder::Kept(rules))
    }

    pub(super) fn as_kept(&self) -> Option<&'static Adjacency> {
        if let Holder::Kept(rules) = self.0 { Some(rules) } else { None }
    }

    pub(super) fn rules(&self) -> &Adjacency {
        match &self.0 {
            Holder::Kept(rules) => rules,
            Holder::Counted(rules) => rules,
        }
    }
}

impl Adjacency {
    /// A move adds along each of `edges` either way, and along each of `one_way` only forward.
    pub fn new(
        text: String,
        family: Option<char>,
        vertices: usize,
        edges: &[(usize, usize)],
        one_way: &[(usize, usize)],
    ) -> Self {
        let mut weights = vec![BTreeMap::new(); vertices];
        let both_ways = edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]);
        for (from, to) in both_ways.chain(one_way.iter().copied()) {
            *weights[from].entry(to).or_insert(0) += 1;
        }
        let neighbours: Vec<_> = weights.into_iter().map(Vec::from_iter).collect();
        Self { shape: Shape::of(&neighbours), text, family, neighbours, columns: Vec::new() }
    }

    fn column(&self, vertex: usize) -> [i16; LANES] {
        let mut column = [0; LANES];
        self.neighbours[vertex].iter().for_each(|&(to, times)| column[to] = times as i16);
        column[vertex] = -2;
        column
    }
}

impl Shape {
    fn of(neighbours: &[Vec<(usize, u32)>]) -> Self {
        if neighbours == [[(1, 2)], [(0, 2)]] {
            return Self::Ring(vec![0, 1]);
        }
        if neighbours.iter().any(|next| next.len() > 2 || next.iter().any(|edge| edge.1 > 1)) {
            return Self::Other;
        }
        let mut is_met = vec![false; neighbours.len()];
        let mut walk = |start: usize| {
            let (mut order, mut next) = (Vec::new(), Some(start).filter(|&start| !is_met[start]));
            while let Some(vertex) = next {
                is_met[vertex] = true;
                order.push(vertex);
                next = neighbours[vertex].iter().map(|edge| edge.0).find(|&to| !is_met[to]);
            }
            order
        };
        let ends = (0..neighbours.len()).filter(|&vertex| neighbours[vertex].len() < 2);
        let paths: Vec<_> = ends.map(&mut walk).filter(|path| !path.is_empty()).collect();
        if paths.iter().map(Vec::len).sum::<usize>() == neighbours.len() {
            return Self::Paths(paths);
        }
        let ring = walk(0);
        if ring.len() == neighbours.len() { Self::Ring(ring) } else { Self::Other }
    }
}

impl PartialEq for Graph {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self.rules(), other.rules()) || self.rules().text == other.rules().text
    }
}

impl Eq for Graph {}

impl std::hash::Hash for Graph {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.rules().text.hash(state);
    }
}

impl fmt::Display for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.rules().text)
    }
}

impl fmt::Debug for Graph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Graph({self})")
    }
}

impl FromStr for Graph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        topology::read(text).map(Self::holding)
    }
}
