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
//! diagram whose numbers are all negative. Any other position is searched or swept.

mod course;
mod graph;
#[cfg(feature = "serde")]
mod packing;
mod state;
mod topology;

use std::fmt;
use std::str::FromStr;

use memoize::memoize;
use num_bigint::BigUint;

use self::course::Course;
pub use self::graph::Graph;
use self::graph::Shape;
use self::state::{Numbers, State};
use self::topology::{Family, MAX_VERTICES, Topology};
use super::game::{Game, GameInfo};
use super::{mozes, notation};
use crate::arith::Product;
use crate::context::Context;
use crate::engines::sweep::{Encoding, Request, WithEncoding};
use crate::error::{Error, Result};
use crate::position::{Ends, Lengths, Position};
use crate::shortcuts::Shortcuts;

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

/// Integers on a graph, from which the game ends. See the [module](self) for the rules.
///
/// On up to 16 vertices, with numbers from −128 to 127, it takes 24 bytes and no allocation.
///
/// ```
/// use playcount::games::mozes_graph::{Graph, MozesGraph};
///
/// let triangle = Graph::from_edges([(0, 1), (1, 2), (2, 0)])?;
/// let start = MozesGraph::new(&triangle, [-2, 5, -2])?;
/// assert_eq!((start.length(), start.end().numbers()), (8, vec![0, 1, 0]));
/// assert!(MozesGraph::new(&triangle, [-1, -1, -1]).is_err());
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct MozesGraph(State);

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

    /// The number of moves in every play, found by following one.
    pub fn length(&self) -> u128 {
        self.course().length.into()
    }

    /// The position that every play ends in, found by following one.
    #[must_use]
    pub fn end(&self) -> Self {
        Self(State::new(self.graph(), self.course().end))
    }

    /// The number of plays, as the memoized sum over successors. It stores every reachable position.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 500 moves, or if those positions pass 128 MiB.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        mozes::run_recursion(self, self.length(), memoized_flush_successors, successors)
    }

    fn course(&self) -> Course {
        course::follow(self.0.rules(), self.0.numbers())
            .expect("the start of this game was followed")
    }

    /// The plays, if they need no search. A sweep asks this of every position.
    #[inline]
    fn formula(&self, context: &mut Context) -> Result<Option<Product>> {
        let rules = self.0.rules();
        let along = |order: &[usize]| -> Numbers {
            let numbers = self.0.numbers();
            order.iter().map(|&vertex| numbers[vertex]).collect()
        };
        let size = rules.neighbours.len();
        match &rules.shape {
            Shape::Paths(paths) => {
                mozes::sorting::plays_on_paths(paths.iter().map(|path| along(path)), context)
            }
            Shape::Ring(order) => mozes::plays_on_ring(&along(order), context),
            // Haiman's theorem: the longest element of Bₙ has a word for each square tableau.
            Shape::Other if rules.is_named(Family::B) && self.moves().count() == size => {
                Ok(Some(mozes::transition::tableaux(&vec![size; size])))
            }
            Shape::Other => Ok(None),
        }
    }

    /// Adds what is known of the positions that follow `starts`.
    pub(super) fn amend<P>(encoding: Encoding<P, Self>, starts: &[&Self]) -> Encoding<P, Self> {
        let may_have_formula = |start: &&Self| {
            !matches!(start.0.rules().shape, Shape::Other) || start.0.rules().is_named(Family::B)
        };
        Encoding {
            has_shortcuts: starts.iter().any(may_have_formula),
            // The notation of a position repeats the graph, and reading it follows a whole play.
            #[cfg(feature = "serde")]
            codec: (starts.iter().all(|start| start.graph() == starts[0].graph()))
                .then(|| std::sync::Arc::new(starts[0].graph()) as _),
            ..encoding
        }
    }

    #[cold]
    fn refusal(&self, vertex: usize) -> Error {
        mozes::refusal(&self.0.numbers(), vertex)
    }
}

#[memoize]
fn successors(position: MozesGraph) -> BigUint {
    let sum: BigUint = position.moves().flat_map(|mv| position.play(&mv)).map(successors).sum();
    sum.max(1u32.into())
}

impl Position for MozesGraph {
    type Move = Move;
    const CANONICAL_KEEPS_LABELS: bool = false;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.negatives().map(Move)
    }

    #[inline(always)]
    fn play(&self, &Move(vertex): &Move) -> Result<Self> {
        self.0.after(vertex).map(Self).ok_or_else(|| self.refusal(vertex))
    }

    /// The two tips of a `d` diagram can be swapped, which nearly halves its positions.
    #[inline]
    fn canonical(&self) -> Option<Self> {
        self.0.rules().is_named(Family::D).then(|| self.0.with_last_two_sorted())?.map(Self)
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        self.0.heap_bytes()
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for MozesGraph {
    #[expect(private_bounds, private_interfaces, reason = "as in the trait")]
    fn with_encoding<W: WithEncoding<Self>>(
        &self,
        request: &Request<Self>,
        work: W,
    ) -> Result<W::Output> {
        work.run(Self::amend(Encoding::plain(request), &Vec::from_iter(&request.starts)))
    }

    #[inline]
    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        self.formula(context)?.map(|formula| formula.value(modulus, context.budget())).transpose()
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed(self.length())))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(self.end())))
    }
}

impl Game for MozesGraph {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "mozes-graph",
        example: "mozes-graph:d4",
        summary: "add a negative number to its neighbours in a graph, and negate it",
        rules: "Integers stand on the vertices of a graph. A move picks a negative one, adds it to \
                each neighbour once for each edge, and changes its sign. A double or triple edge \
                with an arrow counts as one against the arrow. The game ends when none is negative.",
        move_help: "`2` plays the negative number at vertex 2 (they count from 0)",
    }];
}

impl fmt::Display for MozesGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (topology, numbers) = (&self.0.rules().topology, self.0.numbers());
        write!(f, "mozes-graph:{topology}")?;
        if matches!(topology, Topology::Diagram(..)) && numbers.iter().all(|&number| number == -1) {
            return Ok(());
        }
        f.write_str("@")?;
        notation::write_list(f, numbers, ",")
    }
}

impl fmt::Debug for MozesGraph {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "`{self}`")
    }
}

impl FromStr for MozesGraph {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let body = notation::body(text, "mozes-graph:d4")?;
        let Some((graph, numbers)) = body.split_once('@') else {
            let graph: Graph = body.parse()?;
            return Self::new(&graph, std::iter::repeat_n(-1, graph.vertices()));
        };
        let number = |text: &str| notation::number::<i64>(text, "a vertex's number");
        Self::new(&graph.parse()?, notation::repeated(numbers, number)?)
    }
}

/// The choice of a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(usize);

impl Move {
    /// Plays the number at `vertex`, from 0.
    pub fn new(vertex: usize) -> Self {
        Self(vertex)
    }

    /// The vertex.
    pub fn vertex(self) -> usize {
        self.0
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        notation::number(text, "a vertex").map(Self)
    }
}
