//! Labelled trees, which correspond to plays, and noncrossing trees, which plays end in.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::forest::check_forest;
use super::parking::{ParkingFunction, end_of};
use super::{Move, Sprouts};
use crate::error::Result;

/// A tree on the vertices 1 to n.
///
/// Cayley's n^(n−2) trees correspond to parking functions, and so to plays of `sprouts:n`, by
/// Pollak's rule: the differences of neighbouring values, modulo n, are the tree's Prüfer code.
///
/// ```
/// use playcount::games::sprouts::{LabelledTree, Sprouts};
///
/// let play = playcount::sample(&Sprouts::new(30)?, 1)?;
/// let tree = LabelledTree::from_play(&play)?;
/// assert_eq!(tree.edges().len(), 29);
/// assert_eq!(tree.to_play(), play);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LabelledTree {
    edges: Vec<(u64, u64)>,
}

impl LabelledTree {
    /// The tree with these edges, where n is one more than their number. Time O(n log n).
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid), naming an edge that is out of range or closes a loop.
    pub fn new(edges: impl IntoIterator<Item = (u64, u64)>) -> Result<Self> {
        let edges: Vec<_> = edges.into_iter().collect();
        Ok(Self { edges: check_forest(edges.len() as u64 + 1, edges)? })
    }

    /// The edges in order, each lower vertex first.
    pub fn edges(&self) -> &[(u64, u64)] {
        &self.edges
    }

    /// The tree of a whole play of `sprouts:n`, where n is one more than its length. Time O(n²).
    ///
    /// # Errors
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), naming the move at fault.
    pub fn from_play(play: &[Move]) -> Result<Self> {
        Ok(Self::from(&ParkingFunction::from_play(play)?))
    }

    /// The play of this tree. Time O(n²) at worst.
    pub fn to_play(&self) -> Vec<Move> {
        ParkingFunction::from(self).to_play()
    }
}

/// Removes the lowest leaf until no edge is left, and gives the edges as (leaf, neighbour).
/// Vertices count from 0 here.
fn prune(
    mut degrees: Vec<usize>,
    mut neighbour: impl FnMut(usize) -> usize,
) -> Vec<(usize, usize)> {
    let mut leaves: BinaryHeap<_> =
        (0..degrees.len()).filter(|&v| degrees[v] == 1).map(Reverse).collect();
    let mut edges = Vec::new();
    while edges.len() + 1 < degrees.len()
        && let Some(Reverse(leaf)) = leaves.pop()
    {
        let next = neighbour(leaf);
        degrees[next] -= 1;
        if degrees[next] == 1 {
            leaves.push(Reverse(next));
        }
        edges.push((leaf, next));
    }
    edges
}

impl From<&ParkingFunction> for LabelledTree {
    fn from(parking: &ParkingFunction) -> Self {
        let n = parking.values.len() + 1;
        let mut code =
            parking.values.windows(2).map(|pair| (n + pair[1] as usize - pair[0] as usize) % n);
        let mut degrees = vec![1; n];
        code.clone().for_each(|vertex| degrees[vertex] += 1);
        // The highest vertex is never the lowest leaf, so the last edge goes to it.
        let edges = prune(degrees, |_| code.next().unwrap_or(n - 1));
        let mut edges: Vec<_> =
            edges.iter().map(|&(a, b)| (a.min(b) as u64 + 1, a.max(b) as u64 + 1)).collect();
        edges.sort_unstable();
        Self { edges }
    }
}

impl From<&LabelledTree> for ParkingFunction {
    fn from(tree: &LabelledTree) -> Self {
        let n = tree.edges.len() + 1;
        // The exclusive or of a vertex's neighbours names the last one left.
        let (mut degrees, mut neighbours) = (vec![0; n], vec![0; n]);
        for (a, b) in tree.edges.iter().flat_map(|&(a, b)| [(a, b), (b, a)]) {
            degrees[a as usize - 1] += 1;
            neighbours[a as usize - 1] ^= b as usize - 1;
        }
        let edges = prune(degrees, |leaf| {
            let next = neighbours[leaf];
            neighbours[next] ^= leaf;
            next
        });
        let spots = edges
            .iter()
            .scan(0, |spot, (_, step)| Some(std::mem::replace(spot, (*spot + step) % n)));
        let spots: Vec<usize> = spots.collect();
        // On a ring of n spots, n − 1 cars leave one empty. Turn the ring so that it is the last.
        let mut cars = vec![0i64; n];
        spots.iter().for_each(|&spot| cars[spot] += 1);
        let surplus = cars.iter().scan(0, |surplus, cars| {
            *surplus += cars - 1;
            Some(*surplus)
        });
        let empty = surplus.zip(0..).min().map_or(0, |(_, spot)| spot);
        Self { values: spots.iter().map(|spot| ((spot + n - empty) % n) as u64).collect() }
    }
}

/// A tree on n points of a circle whose edges, drawn as chords, do not cross.
///
/// The pairs of a play of `sprouts:n` form one. Many plays share a tree, which is their end position;
/// the trees number [A001764](https://oeis.org/A001764)(n−1).
///
/// ```
/// use playcount::games::sprouts::{NoncrossingTree, Sprouts};
///
/// let start = Sprouts::new(8)?;
/// let play = playcount::sample(&start, 1)?;
/// assert_eq!(NoncrossingTree::from_play(&play)?.edges().len(), 7);
/// assert!(NoncrossingTree::new([(1, 3), (2, 4), (1, 2)]).is_err(), "1-3 crosses 2-4");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct NoncrossingTree {
    end: Sprouts,
}

impl NoncrossingTree {
    /// The tree with these edges, where n is one more than their number. Time O(n log n).
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid), naming an edge that is out of range, closes a loop or
    /// crosses another.
    pub fn new(edges: impl IntoIterator<Item = (u64, u64)>) -> Result<Self> {
        let edges: Vec<_> = edges.into_iter().collect();
        Ok(Self { end: Sprouts::with_joined(edges.len() as u64 + 1, edges)? })
    }

    /// The pairs of a whole play of `sprouts:n`, where n is one more than its length. Time O(n²).
    ///
    /// # Errors
    /// [`IllegalMove`](crate::ErrorKind::IllegalMove), naming the move at fault.
    pub fn from_play(play: &[Move]) -> Result<Self> {
        Ok(Self { end: end_of(play)? })
    }

    /// The edges in order, each lower vertex first.
    pub fn edges(&self) -> Vec<(u64, u64)> {
        let mut edges: Vec<_> = self.end.joined().collect();
        edges.sort_unstable();
        edges
    }
}
