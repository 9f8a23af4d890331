//! Planted Brussel Sprouts. Notches stand on a circle, each with one free end inside. A move joins
//! two free ends of one region by a curve, which uses them up. It puts a notch on the curve, which
//! gives each of the two new regions a fresh end.
//!
//! The ends are labelled from 1, and the fresh ends inherit the labels of those that were joined. So
//! joining i < j leaves one region with the ends from i up to but not including j, and one with the
//! rest. There are n^(n−2) plays, [A000272](https://oeis.org/A000272),
//! in bijection with [`Factorisation`]s, [`ParkingFunction`]s and [`LabelledTree`]s. Each ends in a
//! [`NoncrossingTree`].
//!
//! A position is written `sprouts:8`, or `sprouts:8/1-5,2-3` with the pairs joined so far. A move is
//! a pair, `1-5`. Moves are ordered by the size of their region, by how many places apart their ends
//! are around it, by the region's lowest end, and then by the end from which that gap starts.

mod chord;
mod forest;
mod notation;
mod parking;
mod regions;
mod shortcuts;
mod trees;

use memoize::memoize;
use num_bigint::BigUint;
use smallvec::SmallVec;

use self::chord::Chord;
pub use self::parking::{Factorisation, ParkingFunction};
use self::regions::Regions;
pub use self::trees::{LabelledTree, NoncrossingTree};
use crate::arith::Product;
use crate::error::{Error, Result};
use crate::games::game;
use crate::numbers::interleavings;
use crate::position::Position;
use crate::recursion::{self, Size, binomial};
use crate::shortcuts::Shortcuts;

/// The most notches. The count then has 8·10^8 digits.
const MAX_NOTCHES: u64 = 100_000_000;

/// A circle of notches, and the pairs joined so far. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::sprouts::{Move, Sprouts}};
///
/// let start = Sprouts::new(5)?;
/// assert_eq!(playcount::count(&start)?, 125u32.into());
/// let cut = start.play(&Move { low: 2, high: 4 })?;
/// assert_eq!(cut.regions(), [vec![2, 3], vec![1, 4, 5]]);
/// assert!(cut.play(&Move { low: 1, high: 3 }).is_err(), "the curves would cross");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sprouts {
    notches: u32,
    /// The joined pairs, by [`Chord::order`].
    chords: Chords,
}

/// A circle that is small enough to list its plays holds its chords without allocating.
type Chords = SmallVec<[Chord; 10]>;

/// A join of two ends, named by their labels from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The lower end.
    pub low: u64,
    /// The higher end.
    pub high: u64,
}

impl Position for Sprouts {
    type Move = Move;
    #[inline]
    fn moves(&self) -> impl Iterator<Item = Move> {
        self.laid_out().into_moves()
    }

    #[inline]
    fn play(&self, mv: &Move) -> Result<Self> {
        let chord = self.legal_chord(mv)?;
        let mut chords = Chords::with_capacity(self.chords.len() + 1);
        chords.extend_from_slice(&self.chords);
        chords.insert(chords.partition_point(|other| other.order() < chord.order()), chord);
        Ok(Self { chords, ..*self })
    }

    fn is_finished(&self) -> bool {
        self.moves_left() == 0
    }

    /// The regions that have moves, side by side in rising size.
    fn canonical(&self) -> Option<Self> {
        let (mut notches, mut chords) = (0, Chords::new());
        for size in self.region_sizes() {
            chords.push(Chord { low: notches + 1, high: notches + 1 + size as u32 });
            notches += size as u32;
        }
        chords.pop();
        Some(Self { notches: notches.max(1), chords })
    }

    fn components(&self) -> Option<Vec<Self>> {
        (!self.chords.is_empty())
            .then(|| self.region_sizes().into_iter().map(Self::circle).collect())
    }

    fn heap_bytes(&self) -> usize {
        if self.chords.spilled() { self.chords.capacity() * size_of::<Chord>() } else { 0 }
    }

    fn closed_form(&self) -> Option<Product> {
        let games = self.region_groups().into_iter().map(|(n, copies)| (n - 1, formula(n), copies));
        Some(Product::side_by_side(games))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// The plays of one region with `ends` ends, which is at least 1: n^(n−2).
pub(crate) fn formula(ends: u64) -> Product {
    Product::one().power(ends, ends.saturating_sub(2) as i64)
}

/// The plays of one region. A first move leaves regions of i and n − i ends, whose moves interleave
/// in C(n−2, i−1) ways. The move is an end to start from, in n ways, and a gap i. That names each
/// move twice, once from each of its ends.
#[memoize]
fn plays_of_region(n: u64) -> BigUint {
    if n == 1 {
        return 1u32.into();
    }
    (1..n)
        .map(|i| binomial(n - 2, i - 1) * plays_of_region(i) * plays_of_region(n - i))
        .sum::<BigUint>()
        * n
        / 2u32
}

/// The plays from `notches` notches: n^(n−2), in time and memory nearly linear in its digits.
///
/// # Errors
/// [`Invalid`](crate::ErrorKind::Invalid) for 0, and [`TooLarge`](crate::ErrorKind::TooLarge) or
/// [`MemoryLimit`](crate::ErrorKind::MemoryLimit) if the result is past a limit.
pub fn plays(notches: u64) -> Result<BigUint> {
    game::plays(&Sprouts::new(notches)?)
}

impl Sprouts {
    /// A circle of `notches`, none joined.
    ///
    /// # Errors
    /// Unless `notches` is from 1 to 10^8.
    pub fn new(notches: u64) -> Result<Self> {
        match notches {
            0 => Err(Error::invalid("there must be at least one notch")),
            1..=MAX_NOTCHES => Ok(Self::circle(notches)),
            _ => Err(Error::too_large(format_args!(
                "there can be at most 10^8 notches, not {notches}"
            ))),
        }
    }

    /// A circle with nothing joined, whose size is known to be allowed.
    fn circle(notches: u64) -> Self {
        Self { notches: notches as u32, chords: Chords::new() }
    }

    /// The circle with these pairs joined, in whichever order the rules allow. Pairs that cross or close
    /// a loop are refused. Time O(k log k).
    fn with_joined(notches: u64, pairs: impl IntoIterator<Item = (u64, u64)>) -> Result<Self> {
        let empty = Self::new(notches)?;
        let pairs = forest::check_forest(notches, pairs)?;
        let mut chords: Chords =
            pairs.iter().map(|&(low, high)| Chord { low: low as u32, high: high as u32 }).collect();
        chords.sort_unstable_by_key(Chord::order);
        let mut open: Vec<Chord> = Vec::new();
        for &chord in &chords {
            while open.pop_if(|outer| outer.high <= chord.low).is_some() {}
            if let Some(outer) = open.last().filter(|outer| outer.high < chord.high) {
                return Err(Error::invalid(format_args!(
                    "{} crosses {}",
                    chord.to_move(),
                    outer.to_move()
                )));
            }
            open.push(chord);
        }
        Ok(Self { chords, ..empty })
    }

    /// The number of notches on the circle.
    pub fn notches(&self) -> u64 {
        self.notches.into()
    }

    /// The joined pairs, each lower end first, by rising lower end and then falling upper end.
    pub fn joined(&self) -> impl Iterator<Item = (u64, u64)> {
        self.chords.iter().map(|chord| chord.to_move().ends())
    }

    /// The ends of each region in which a move remains, smallest region first. Time O(n log n).
    pub fn regions(&self) -> Vec<Vec<u64>> {
        self.laid_out().iter().map(|ends| ends.iter().map(|&end| end.into()).collect()).collect()
    }

    /// The number of plays, by the memoized recurrence x(n) = (n/2) Σ C(n−2, i−1) x(i) x(n−i): O(n²)
    /// products of large numbers.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 600 notches.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        let sizes = self.region_sizes();
        recursion::run(
            Size { unit: "notches", asked: self.notches.into(), limit: 600 },
            memoized_flush_plays_of_region,
            || (1..=sizes.last().map_or(1, |&n| n)).for_each(|n| _ = plays_of_region(n)),
            || interleavings(&Vec::from_iter(sizes.iter().map(|&n| (n - 1, plays_of_region(n))))),
        )?
    }

    /// The regions with their ends, which takes time and memory for each notch.
    fn laid_out(&self) -> Regions {
        Regions::of(&self.chords, self.rim())
    }

    fn moves_left(&self) -> u64 {
        u64::from(self.notches) - 1 - self.chords.len() as u64
    }

    /// The whole circle, as a chord that encloses every end.
    fn rim(&self) -> Chord {
        Chord { low: 1, high: self.notches + 1 }
    }

    /// The sizes of the regions in which a move remains, rising. It does not visit each end.
    fn region_sizes(&self) -> Vec<u64> {
        let mut sizes = vec![self.notches()];
        let mut open = vec![(self.rim().high, 0)];
        for chord in &self.chords {
            while open.pop_if(|(high, _)| *high <= chord.low).is_some() {}
            let span = u64::from(chord.high - chord.low);
            sizes[open.last().map_or(0, |&(_, outer)| outer)] -= span;
            open.push((chord.high, sizes.len()));
            sizes.push(span);
        }
        sizes.retain(|&size| size > 1);
        sizes.sort_unstable();
        sizes
    }

    /// The chord of a move, if it names two ends of the circle in rising order.
    #[inline]
    fn chord(&self, mv: &Move) -> Option<Chord> {
        let is_on_circle = 0 < mv.low && mv.low < mv.high && mv.high <= self.notches();
        is_on_circle.then_some(Chord { low: mv.low as u32, high: mv.high as u32 })
    }

    /// The chord of a legal move.
    #[inline]
    fn legal_chord(&self, mv: &Move) -> Result<Chord> {
        self.chord(mv).filter(|&chord| self.wall(chord).is_none()).ok_or_else(|| self.refusal(mv))
    }

    /// A chord that stands between the ends of `chord`.
    #[inline]
    fn wall(&self, chord: Chord) -> Option<Chord> {
        self.chords.iter().copied().find(|wall| wall.separates(chord))
    }

    /// Why `mv` is illegal.
    #[cold]
    fn refusal(&self, mv: &Move) -> Error {
        match self.chord(mv).and_then(|chord| self.wall(chord)) {
            None => Error::illegal_move(format_args!(
                "name two different ends from 1 to {}, the lower first",
                self.notches
            )),
            Some(wall) => Error::illegal_move(format_args!(
                "ends {} and {} lie in different regions, on either side of {}",
                mv.low,
                mv.high,
                wall.to_move()
            )),
        }
    }

    /// Each size of region in which a move remains, rising, with the number of such regions.
    fn region_groups(&self) -> Vec<(u64, u64)> {
        self.region_sizes().chunk_by(u64::eq).map(|group| (group[0], group.len() as u64)).collect()
    }
}

/// `product` times the noncrossing trees with `edges` edges, C(3k,k)/(2k+1).
pub(crate) fn times_noncrossing_trees(product: Product, edges: u64) -> Product {
    product.binomial(3 * edges, edges).power(2 * edges + 1, -1)
}

impl Move {
    /// The join of two ends, given in either order.
    #[inline]
    fn joining(end: u64, other: u64) -> Self {
        Self { low: end.min(other), high: end.max(other) }
    }

    /// The ends, lower first.
    pub fn ends(self) -> (u64, u64) {
        (self.low, self.high)
    }
}
