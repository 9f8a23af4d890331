//! The distinct components of a game, each with its options as products of earlier ones.

use std::ops::Range;
use std::sync::Arc;

use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::arith::log2_factorial;
use crate::error::{Error, Result};
use crate::lazy::Lazy;

/// A node's place. Whatever a node is made of comes before it.
pub(super) type Id = u32;
/// Games side by side, each with its copies, by rising place. None is finished.
pub(super) type Parts = SmallVec<[(Id, u64); 4]>;

/// The game with no moves.
pub(super) const FINISHED: Id = 0;

#[derive(Clone)]
pub(super) struct Node {
    pub shortest: u64,
    pub longest: u64,
    /// A bound on the binary logarithm of its plays.
    pub bits: f64,
    pub body: Body,
    /// Its options. A known node keeps them only while any may be unknown.
    classes: Range<usize>,
}

#[derive(Clone)]
pub(super) enum Body {
    /// The plays of each length, from the shortest.
    Known(Arc<[BigUint]>),
    /// A move, and then one of its options.
    Moves,
    /// Its one option, with no move before it.
    Beside,
}

/// Options that equally many moves lead to. Each is a pair of games side by side.
#[derive(Clone)]
struct Class {
    copies: u64,
    pairs: Range<usize>,
}

pub(super) struct Graph {
    pub nodes: Vec<Node>,
    classes: Vec<Class>,
    pairs: Vec<[Id; 2]>,
    products: FxHashMap<[Id; 2], Id>,
    known_bytes: u64,
}

impl Default for Graph {
    fn default() -> Self {
        static ONE: Lazy<Node> = Lazy::new(|| Node::known(0, vec![1u32.into()], 0..0));
        let (classes, pairs, products) = Default::default();
        Self { nodes: vec![ONE.clone()], classes, pairs, products, known_bytes: 0 }
    }
}

impl Node {
    fn known(shortest: u64, plays: Vec<BigUint>, classes: Range<usize>) -> Self {
        let total: BigUint = plays.iter().sum();
        // The top bits, rounded up.
        let dropped = total.bits().saturating_sub(32);
        let top = (total >> dropped).iter_u32_digits().next().map_or(1.0, f64::from);
        let bits = (top + f64::from(dropped > 0)).log2() + dropped as f64;
        let longest = shortest + (plays.len() as u64 - 1);
        Self { shortest, longest, bits, body: Body::Known(plays.into()), classes }
    }

    /// The number of lengths from its shortest play to its longest.
    pub fn width(&self) -> u64 {
        self.longest - self.shortest + 1
    }

    pub fn known_plays(&self) -> Option<&[BigUint]> {
        if let Body::Known(plays) = &self.body { Some(plays) } else { None }
    }
}

impl Graph {
    pub fn node(&self, id: Id) -> &Node {
        &self.nodes[id as usize]
    }

    /// The options of `node`, in classes: the moves that lead to each, and the pairs.
    #[inline(always)]
    pub fn options(&self, node: &Node) -> impl Iterator<Item = (u64, &[[Id; 2]])> + Clone {
        let classes = if node.known_plays().is_some() { 0..0 } else { node.classes.clone() };
        let classes = &self.classes[classes];
        classes.iter().map(|class| (class.copies, &self.pairs[class.pairs.clone()]))
    }

    pub fn bytes(&self) -> u64 {
        let lists = self.nodes.capacity() * size_of::<Node>()
            + self.classes.capacity() * size_of::<Class>()
            + self.pairs.capacity() * size_of::<[Id; 2]>();
        (lists + 16 * self.products.capacity()) as u64 + self.known_bytes
    }

    /// Adds a game with `plays` of each length from `shortest`, whose last length is within a word.
    pub fn add_known(&mut self, shortest: u64, plays: Vec<BigUint>) -> Result<Id> {
        if shortest == 0 {
            return Ok(FINISHED);
        }
        let id = self.push(Node { shortest, ..self.node(FINISHED).clone() })?;
        self.set_known(id, plays);
        Ok(id)
    }

    pub fn set_known(&mut self, id: Id, plays: Vec<BigUint>) {
        self.known_bytes += plays.iter().map(|plays| plays.bits() / 8 + 48).sum::<u64>();
        let node = self.node(id);
        self.nodes[id as usize] = Node::known(node.shortest, plays, node.classes.clone());
    }

    /// Notes that all which the known node `id` can turn into is known too.
    pub fn forget_options(&mut self, id: Id) {
        if self.node(id).known_plays().is_some() {
            self.nodes[id as usize].classes = 0..0;
        }
    }

    /// Adds a game with one move to each of `options`.
    pub fn add_moves(&mut self, mut options: Vec<[Id; 2]>) -> Result<Id> {
        if options.is_empty() {
            return Ok(FINISHED);
        }
        options.sort_unstable();
        let mut counted: Vec<(u64, [Id; 2])> =
            options.chunk_by(<[Id; 2]>::eq).map(|equal| (equal.len() as u64, equal[0])).collect();
        crate::sort::by_key(&mut counted, |&(copies, _)| copies);
        self.add_sum(&counted, true)
    }

    /// The node of two games side by side.
    pub fn product(&mut self, [a, b]: [Id; 2]) -> Result<Id> {
        let pair = [a.min(b), a.max(b)];
        if pair[0] == FINISHED {
            return Ok(pair[1]);
        }
        if let Some(&id) = self.products.get(&pair) {
            return Ok(id);
        }
        let id = self.add_sum(&[(1, pair)], false)?;
        self.products.insert(pair, id);
        Ok(id)
    }

    /// Two nodes that side by side are `parts`.
    pub fn pair(&mut self, parts: &[(Id, u64)]) -> Result<[Id; 2]> {
        let mut pair = [FINISHED; 2];
        for &(id, copies) in parts.iter().filter(|&&(_, copies)| copies > 0) {
            if copies > 1 {
                let half = self.beside(&[(id, copies / 2)])?;
                let before = self.product(pair)?;
                pair = [self.product([before, half])?, half];
            }
            if copies % 2 == 1 {
                pair = [self.product(pair)?, id];
            }
        }
        Ok([pair[0].min(pair[1]), pair[0].max(pair[1])])
    }

    /// The node of `parts` side by side.
    pub fn beside(&mut self, parts: &[(Id, u64)]) -> Result<Id> {
        let pair = self.pair(parts)?;
        self.product(pair)
    }

    /// The lengths of a pair's shortest and longest plays, and a bound on the bits of their number.
    pub fn measure(&self, pair: [Id; 2]) -> Result<(u64, u64, f64)> {
        let [a, b] = pair.map(|id| self.node(id));
        let longest = a.longest.checked_add(b.longest).filter(|&moves| moves < u64::MAX);
        let longest = longest.ok_or_else(too_long)?;
        // No two plays interleave in more ways than the two longest do.
        let orders =
            if pair.contains(&FINISHED) { 0.0 } else { log2_binomial(a.longest, b.longest) };
        Ok((a.shortest + b.shortest, longest, a.bits + b.bits + orders))
    }

    /// `options` are sorted by their copies.
    fn add_sum(&mut self, options: &[(u64, [Id; 2])], after_a_move: bool) -> Result<Id> {
        let (mut shortest, mut longest) = (u64::MAX, 0);
        // The plays are at most `scale` times 2 to the power `top`.
        let (mut top, mut scale) = (0f64, 0f64);
        for &(copies, pair) in options {
            let (least, most, bits) = self.measure(pair)?;
            (shortest, longest) = (shortest.min(least), longest.max(most));
            if bits > top {
                (scale, top) = (scale * (top - bits).exp2(), bits);
            }
            scale += copies as f64 * (bits - top).exp2();
        }
        let first = self.classes.len();
        for class in options.chunk_by(|a, b| a.0 == b.0) {
            let start = self.pairs.len();
            self.pairs.extend(class.iter().map(|&(_, pair)| pair));
            self.classes.push(Class { copies: class[0].0, pairs: start..self.pairs.len() });
        }
        let (classes, moves) = (first..self.classes.len(), u64::from(after_a_move));
        self.push(Node {
            shortest: shortest + moves,
            longest: longest + moves,
            // Pushed up by more than all its rounding.
            bits: (top + scale.log2()) * (1.0 + 1e-12) + 1e-5,
            body: if after_a_move { Body::Moves } else { Body::Beside },
            classes,
        })
    }

    fn push(&mut self, node: Node) -> Result<Id> {
        let id = Id::try_from(self.nodes.len())
            .map_err(|_| Error::too_large("a game may have at most 2^32 different components"))?;
        self.nodes.push(node);
        Ok(id)
    }

    /// `roots` and the nodes that they are made of, in order: those of a known node only if
    /// `below_known`.
    pub fn reach(&self, roots: impl IntoIterator<Item = Id>, below_known: bool) -> Vec<Id> {
        let mut seen = rustc_hash::FxHashSet::from_iter([FINISHED]);
        let mut ids: Vec<Id> = roots.into_iter().filter(|&id| seen.insert(id)).collect();
        let mut next = 0;
        while let Some(&id) = ids.get(next) {
            let node = self.node(id);
            if below_known || node.known_plays().is_none() {
                let pairs =
                    self.classes[node.classes.clone()].iter().map(|class| class.pairs.clone());
                let parts = pairs.flat_map(|pairs| self.pairs[pairs].as_flattened());
                ids.extend(parts.copied().filter(|&id| seen.insert(id)));
            }
            next += 1;
        }
        ids.sort_unstable();
        ids
    }

    /// A graph of only what `roots` need, and the place in it of each node that it has.
    pub fn extract(&self, roots: impl IntoIterator<Item = Id>) -> (Self, FxHashMap<Id, Id>) {
        let ids = self.reach(roots, false);
        let places: FxHashMap<Id, Id> =
            [FINISHED].into_iter().chain(ids.clone()).zip(0..).collect();
        let mut small = Self::default();
        for id in ids {
            let (mut node, first) = (self.node(id).clone(), small.classes.len());
            for (copies, pairs) in self.options(&node) {
                let start = small.pairs.len();
                small.pairs.extend(pairs.iter().map(|pair| pair.map(|id| places[&id])));
                small.classes.push(Class { copies, pairs: start..small.pairs.len() });
            }
            node.classes = first..small.classes.len();
            small.nodes.push(node);
        }
        (small, places)
    }
}

pub(super) fn too_long() -> Error {
    Error::too_large("games side by side may have at most 2^64 - 2 moves in all")
}

/// A bound on log₂ C(i + j, i).
fn log2_binomial(i: u64, j: u64) -> f64 {
    static LISTED: Lazy<Vec<f64>> =
        Lazy::new(|| (0..1 << 10).map(|n| log2_factorial(f64::from(n))).collect());
    let log = |n: u64| LISTED.get(n as usize).copied().unwrap_or_else(|| log2_factorial(n as f64));
    // Each logarithm is within 0.004, but for its rounding.
    log(i + j) * (1.0 + 1e-13) - log(i) - log(j) + 0.01
}

#[cfg(test)]
mod tests {
    use num_traits::ToPrimitive;

    use super::*;
    use crate::numbers::binomial;

    /// Too few bits would mean too few primes, and so wrong digits.
    fn assert_just_above(bits: f64, plays: &BigUint, slack: f64) {
        let dropped = plays.bits().saturating_sub(64);
        let exact = (plays >> dropped).to_f64().unwrap().log2() + dropped as f64;
        assert!(exact <= bits && bits < exact + slack, "{bits} for {exact}");
    }

    #[test]
    fn the_bits_of_a_game_of_one_length_are_bounded_closely() {
        let (mut graph, one) = (Graph::default(), BigUint::from(1u32));
        let counts =
            [5u32.into(), (&one << 1100) + (&one << 1068), 3u32.into(), (&one << 1101) - 1u32];
        let ids = counts.clone().map(|plays| graph.add_known(1, vec![plays]).unwrap());
        for (&id, plays) in ids.iter().zip(&counts) {
            assert_just_above(graph.node(id).bits, plays, 1e-8);
        }
        for options in [&[0, 2][..], &[2, 0, 0], &[0, 2, 2, 2], &[1, 1, 3, 3, 3, 0], &[3; 99]] {
            let pairs = options.iter().map(|&option| [FINISHED, ids[option]]).collect();
            let (id, plays) =
                (graph.add_moves(pairs).unwrap(), options.iter().map(|&at| &counts[at]));
            assert_just_above(graph.node(id).bits, &plays.sum(), 1e-4);
        }
        for (i, j) in [(1, 1), (1, 9), (3, 500), (600, 700), (2, 90_000), (5000, 9000)] {
            let pair = [i, j].map(|moves| graph.add_known(moves, vec![counts[1].clone()]).unwrap());
            let plays = binomial(i + j, i).unwrap() * counts[1].pow(2);
            assert_just_above(graph.measure(pair).unwrap().2, &plays, 0.02);
        }
    }
}
