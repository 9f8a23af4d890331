//! Mozes' game of numbers on any graph. A move picks a negative number, adds it to each neighbour
//! once for each edge, and negates it. The plays are the reduced words of an element of the graph's
//! Coxeter group, so they all have one length and one end.
//!
//! A position is written as edges and then numbers, `mozes-graph:0-1,1-2,2-0@-2,5,-2`, or with a
//! diagram's name, `mozes-graph:a3@-1,2,-1`. With no numbers, as in `mozes-graph:e8`, all are −1. A
//! move is a vertex, from 0, and moves are in that order.
//!
//! | diagram on n vertices | edges |
//! | --- | --- |
//! | `a` | a path |
//! | `d`, `e` | a path on all but the last vertex, which hangs from n − 3 (`d`) or from 2 (`e`) |
//! | `b`, `f4`, `g2` | a path where playing n − 2, 1 or 0 adds to the next vertex twice, twice or three times |
//!
//! Paths are counted with no search, as are the rings that [`mozes`] has a formula for, and a `b`
//! diagram whose numbers are all negative. The module of the rings says how. The `b`
//! diagram on n vertices has a play for each standard tableau of the n×n square, by Haiman's theorem.
//! Any other position is searched or swept. The two tips of a `d` diagram are interchangeable, which
//! nearly halves the positions of its sweep.
//!
//! A position of up to 16 vertices, with numbers from −128 to 127, takes 24 bytes; others take more
//! and are slower. To make that possible, the first 4,096 small graphs that a process reads are
//! kept until it ends.

mod course;
mod graph;
mod notation;
#[cfg(feature = "serde")]
mod packing;
mod shortcuts;
mod state;
mod topology;

use memoize::memoize;
use num_bigint::BigUint;

use self::course::Course;
pub use self::graph::Graph;
use self::state::{Numbers, State};
use self::topology::MAX_VERTICES;
use super::mozes;
use crate::error::{Error, Result};
use crate::position::Position;
use crate::shortcuts::Shortcuts;

/// Integers on a graph, from which the game ends. See the [module](self) for the rules.
///
/// ```
/// use playcount::games::mozes_graph::{Graph, MozesGraph};
///
/// let triangle = Graph::from_edges([(0, 1), (1, 2), (2, 0)])?;
/// let start = MozesGraph::new(&triangle, [-2, 5, -2])?;
/// assert_eq!(playcount::lengths(&start)?.longest(), 8);
/// assert!(MozesGraph::new(&triangle, [-1, -1, -1]).is_err());
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct MozesGraph(State);

/// The choice of a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The vertex, from 0, whose negative number is played.
    pub vertex: usize,
}

impl Position for MozesGraph {
    type Move = Move;
    #[inline]
    fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.negatives().map(|vertex| Move { vertex })
    }

    #[inline(always)]
    fn play(&self, &Move { vertex }: &Move) -> Result<Self> {
        self.0.after(vertex).map(Self).ok_or_else(|| self.refusal(vertex))
    }

    /// The two tips of a `d` diagram can be swapped, which nearly halves its positions.
    #[inline]
    fn canonical(&self) -> Option<Self> {
        (self.0.rules().family == Some('d')).then(|| self.0.with_last_two_sorted())?.map(Self)
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// The plays after each move, added up. A finished position has one play, of no moves.
#[memoize]
fn successors(position: MozesGraph) -> BigUint {
    let sum: BigUint = position.moves().flat_map(|mv| position.play(&mv)).map(successors).sum();
    sum.max(1u32.into())
}

/// The plays from these numbers on this graph (see the [module](self)).
///
/// # Errors
/// Those of [`MozesGraph::new`] and of [`count`](crate::count).
///
/// ```
/// assert_eq!(playcount::games::mozes_graph::plays(&"d4".parse()?, [-1; 4])?, 2316u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn plays(graph: &Graph, numbers: impl IntoIterator<Item = i64>) -> Result<BigUint> {
    crate::count(&MozesGraph::new(graph, numbers)?)
}

impl MozesGraph {
    /// These numbers, one for each vertex in order. It follows one play to its end.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if that play passes a million moves, as an endless
    /// one does, or if a number could leave `i64`: the sum of the numbers that it negates, times the
    /// heaviest edge, plus the largest number at its end, must fit.
    pub fn new(graph: &Graph, numbers: impl IntoIterator<Item = i64>) -> Result<Self> {
        let numbers: Numbers = numbers.into_iter().take(MAX_VERTICES + 1).collect();
        let (wanted, given) = (graph.vertices(), numbers.len());
        if given != wanted {
            let given = if given > MAX_VERTICES { "more".into() } else { given.to_string() };
            return Err(Error::invalid(format_args!(
                "the graph needs a number for each vertex from 0 to {}: that is {wanted}, not {given}",
                wanted - 1
            )));
        }
        course::follow(graph.rules(), numbers.clone())?;
        Ok(Self(State::new(graph.clone(), numbers)))
    }

    /// The graph.
    pub fn graph(&self) -> Graph {
        self.0.graph()
    }

    /// The numbers, in the order of the vertices.
    pub fn numbers(&self) -> Vec<i64> {
        self.0.numbers().into_vec()
    }

    /// The number of plays, as the memoized sum over successors. It stores every reachable position.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 500 moves, or if those positions pass 128 MiB.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        let length = self.course().length.into();
        mozes::run_recursion(self, length, memoized_flush_successors, successors)
    }

    /// The length and the end of every play, found by following one.
    fn course(&self) -> Course {
        course::follow(self.0.rules(), self.0.numbers())
            .expect("the start of this game was followed")
    }

    #[cold]
    fn refusal(&self, vertex: usize) -> Error {
        mozes::refusal(&self.0.numbers(), vertex)
    }
}
