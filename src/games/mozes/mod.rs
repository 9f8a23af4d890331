//! Mozes' game of numbers. Integers with a positive sum stand on the vertices of a polygon. A move
//! picks a negative one, adds it to both neighbours, and negates it. On the 2-gon the other vertex
//! is both neighbours.
//!
//! Every play has the same length and the same end, and both are found without playing. The plays
//! are counted by formula on the 2-gon and for (−a, 2k+1, a−2k, 0, …, 0) with 0 ≤ a ≤ 2k, which has
//! C(2km, ma) on an (m+2)-gon, as do its rotations, reflections and multiples. A ring on which some
//! vertex is never played sorts a permutation, and needs no search either: (−1, 0, …, 0, 2, 0, …, 0)
//! has a play for each standard tableau of a rectangle. **Only search can count any other position.**
//!
//! Where a vertex is never played, a move swaps two neighbouring partial sums that are out of order,
//! so a play sorts a permutation. If that has no pattern 2143, its plays are as many as the standard
//! tableaux of one shape (Stanley), which the hook formula counts at once. The transition of Lascoux
//! and Schützenberger writes any other permutation as a sum of such. That sum can grow
//! exponentially, so long shuffled rows do not finish. If it passes the memory limit, search is tried.
//!
//! A position is written `mozes:-2,5,-2,0`, with `0*3` for three zeros. A move is a vertex, from 0,
//! and moves are in that order.

mod formulas;
mod notation;
mod shortcuts;
pub(super) mod sorting;
pub(super) mod transition;

use memoize::memoize;
use num_bigint::BigUint;
use rustc_hash::FxHashSet;

use crate::arith::Product;
use crate::context::Context;
use crate::engines::path::block;
use crate::error::{Error, Result};
use crate::position::Position;
use crate::recursion::{self, Size};
use crate::shortcuts::Shortcuts;

/// The limit keeps the length of a play quick to find, since that is a sum over pairs of vertices.
const MAX_VERTICES: usize = 5000;

/// A ring of integers. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::mozes::{Move, Mozes}};
///
/// let ring = Mozes::new([-2, 5, -2])?;
/// assert_eq!(ring.play(&Move { vertex: 0 })?.numbers(), [2, 3, -4]);
/// // Its six plays have one length and one end.
/// assert_eq!(playcount::count(&ring)?, 6u32.into());
/// assert_eq!(playcount::lengths(&ring)?.longest(), 8);
/// assert_eq!(playcount::ends(&ring)?.only(), Some(&Mozes::new([0, 1, 0])?));
/// assert!(Mozes::new([-1, 1]).is_err(), "the sum must be positive");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mozes {
    numbers: Vec<i64>,
}

/// The choice of a vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The vertex, from 0, whose negative number is played.
    pub vertex: usize,
}

impl Position for Mozes {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        (0..self.numbers.len())
            .filter(|&vertex| self.numbers[vertex] < 0)
            .map(|vertex| Move { vertex })
    }

    fn play(&self, &Move { vertex }: &Move) -> Result<Self> {
        let m = self.numbers.len();
        let Some(&y) = self.numbers.get(vertex).filter(|&&y| y < 0) else {
            return Err(refusal(&self.numbers, vertex));
        };
        let mut numbers = self.numbers.clone();
        numbers[vertex] = -y;
        numbers[(vertex + 1) % m] += y;
        numbers[(vertex + m - 1) % m] += y;
        Ok(Self { numbers })
    }

    /// The least of the rotations and reflections.
    fn canonical(&self) -> Option<Self> {
        let m = self.numbers.len();
        let read = |(start, step): (usize, usize)| {
            (0..m).map(move |i| self.numbers[(start + i * step) % m])
        };
        let least = self.numbers.iter().min()?;
        let starts = (0..m).filter(|&start| self.numbers[start] == *least);
        let readings = starts.flat_map(|start| [(start, 1), (start, m - 1)]);
        Some(Self { numbers: read(readings.min_by(|&a, &b| read(a).cmp(read(b)))?).collect() })
    }

    fn heap_bytes(&self) -> usize {
        self.numbers.capacity() * size_of::<i64>()
    }

    /// C(2km, ma) for the rings that the module names, and `None` for others.
    fn closed_form(&self) -> Option<Product> {
        formulas::plays(&self.numbers)
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// The plays after each move, added up. A finished ring has one play, of no moves.
#[memoize]
fn successors(ring: Mozes) -> BigUint {
    let sum: BigUint = ring.moves().flat_map(|mv| ring.play(&mv)).map(successors).sum();
    sum.max(1u32.into())
}

/// The plays from these numbers, by formula or by search (see the [module](self)).
///
/// # Errors
/// Those of [`Mozes::new`] and of [`count`](crate::count).
pub fn plays(numbers: impl IntoIterator<Item = i64>) -> Result<BigUint> {
    crate::count(&Mozes::new(numbers)?)
}

impl Mozes {
    /// The ring of these numbers.
    ///
    /// # Errors
    /// Unless there are from 2 to 5,000 numbers with a positive sum, small enough that play keeps
    /// them within `i64`. That holds if their absolute values sum to less than 2^62.
    pub fn new(numbers: impl IntoIterator<Item = i64>) -> Result<Self> {
        let numbers: Vec<i64> = numbers.into_iter().take(MAX_VERTICES + 1).collect();
        if numbers.len() < 2 {
            return Err(Error::invalid("a ring needs at least two numbers, as in `mozes:-2,5`"));
        }
        if numbers.len() > MAX_VERTICES {
            return Err(Error::too_large(format_args!(
                "a ring has at most {MAX_VERTICES} numbers"
            )));
        }
        let sum = formulas::sum(&numbers);
        if sum <= 0 {
            return Err(Error::invalid(format_args!(
                "the numbers sum to {sum}, but the sum must be positive, as in `mozes:-1,2`"
            )));
        }
        if !formulas::stays_in_range(&numbers) {
            return Err(Error::too_large(
                "play could take these numbers past 2^63; use smaller ones",
            ));
        }
        Ok(Self { numbers })
    }

    /// The numbers, in order around the ring.
    pub fn numbers(&self) -> &[i64] {
        &self.numbers
    }

    /// The number of moves in every play: Σ ⌈−s/S⌉ over the negative sums s of arcs, where S is the
    /// whole sum. Time O(m²) for m vertices.
    pub(crate) fn length(&self) -> u128 {
        formulas::length(&self.numbers)
    }

    /// The position that every play ends in. Time O(m log m).
    pub(crate) fn end(&self) -> Self {
        Self { numbers: formulas::end(&self.numbers) }
    }

    /// The number of plays, as the memoized sum over successors. It stores every reachable position.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 500 moves, or if those positions pass 128 MiB.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        run_recursion(self, self.length(), memoized_flush_successors, successors)
    }
}

/// Runs the memoized `successors` from `start`, whose plays have `length` moves, if that is safe.
pub(super) fn run_recursion<P: Position>(
    start: &P,
    length: u128,
    flush: fn(),
    successors: fn(P) -> BigUint,
) -> Result<BigUint> {
    let size = Size { unit: "moves", asked: length, limit: 500 };
    if size.asked <= size.limit.into() {
        check_cache_size(start)?;
    }
    recursion::run(size, flush, || (), || successors(start.clone()))
}

/// No formula bounds the recursion's cache, so its positions are counted first. All plays to a
/// position have one length, so counting them layer by layer meets each once.
fn check_cache_size<P: Position>(start: &P) -> Result<()> {
    let (mut layer, mut bytes) = (FxHashSet::from_iter([start.clone()]), 0);
    while !layer.is_empty() {
        for position in std::mem::take(&mut layer) {
            for mv in position.moves() {
                let child = position.play(&mv)?;
                let entry = size_of::<(P, BigUint)>() as u64 + block(child.heap_bytes());
                bytes += if layer.insert(child) { entry } else { 0 };
                if bytes > 128 << 20 {
                    return Err(Error::too_large(
                        "the recursion would store too many positions; `count` goes further",
                    ));
                }
            }
        }
    }
    Ok(())
}

/// The plays on a ring from which the game ends, if they need no search.
pub(super) fn plays_on_ring(numbers: &[i64], context: &mut Context) -> Result<Option<Product>> {
    match formulas::plays(numbers) {
        None => sorting::plays_on_cut_ring(numbers, context),
        formula => Ok(formula),
    }
}

/// Why `vertex` cannot be played.
pub(super) fn refusal(numbers: &[i64], vertex: usize) -> Error {
    Error::illegal_move(match numbers.get(vertex) {
        Some(y) => format!("vertex {vertex} holds {y}, which is not negative"),
        None => format!("the vertices run from 0 to {}", numbers.len() - 1),
    })
}
