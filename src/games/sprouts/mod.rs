//! Planted Brussel Sprouts. Notches stand on a circle, each with one free end inside. A move joins
//! two free ends of one region by a curve and puts a notch on it, so that each new region gains an
//! end.
//!
//! The ends are labelled from 1. Joining i < j leaves one region with the ends from i up to but not
//! including j, and one with the rest. There are n^(n−2) plays, [A000272](https://oeis.org/A000272),
//! in bijection with [`Factorisation`]s, [`ParkingFunction`]s and [`LabelledTree`]s. Each ends in a
//! [`NoncrossingTree`].
//!
//! A position is written `sprouts:8`, or `sprouts:8/1-5,2-3` with the pairs joined so far. A move is
//! a pair, `1-5`. Moves are ordered by the size of their region, by how many places apart their ends
//! are around it, by the region's lowest end, and then by the end from which that gap starts.

mod chord;
mod chords;
mod forest;
mod moves;
mod parking;
mod regions;
mod small;
mod trees;

use std::fmt;
use std::str::FromStr;

use either::Either;
use memoize::memoize;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

pub use moves::Move;
pub use parking::{Factorisation, ParkingFunction};
pub use trees::{LabelledTree, NoncrossingTree};

use self::chord::Chord;
use self::chords::Chords;
use self::regions::Regions;
use super::game::{Game, GameInfo};
use super::notation;
use crate::arith::Product;
use crate::context::Context;
use crate::engines::sums::fixed;
use crate::error::{Error, Result};
use crate::numbers::interleavings;
use crate::position::{Ends, Lengths, Mode, Player, Position, Run};
use crate::recursion::{self, Size, binomial};
use crate::shortcuts::Shortcuts;

/// The most notches. The count then has 8·10^8 digits.
const MAX_NOTCHES: u64 = 100_000_000;

/// The plays from `notches` notches: n^(n−2), in time and memory nearly linear in its digits.
///
/// # Errors
/// [`Invalid`](crate::ErrorKind::Invalid) for 0, and [`TooLarge`](crate::ErrorKind::TooLarge) or
/// [`MemoryLimit`](crate::ErrorKind::MemoryLimit) if the result is past a limit.
pub fn plays(notches: u64) -> Result<BigUint> {
    super::game::plays(&Sprouts::new(notches)?)
}

/// A circle of notches, and the pairs joined so far. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::sprouts::{Move, Sprouts}};
///
/// let start = Sprouts::new(5)?;
/// assert_eq!(playcount::count(&start)?, 125u32.into());
/// let cut = start.play(&Move::new(2, 4)?)?;
/// assert_eq!(cut.regions(), [vec![2, 3], vec![1, 4, 5]]);
/// assert!(cut.play(&Move::new(1, 3)?).is_err(), "the curves would cross");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Sprouts {
    notches: u32,
    chords: Chords,
}

impl Sprouts {
    /// A circle of `notches`, none joined.
    ///
    /// # Errors
    /// Unless `notches` is from 1 to 10^8.
    pub fn new(notches: u64) -> Result<Self> {
        match notches {
            0 => Err(Error::invalid("there must be at least one notch")),
            1..=MAX_NOTCHES => Ok(Self::of(notches as u32, Vec::new())),
            _ => Err(Error::too_large(format_args!(
                "there can be at most 10^8 notches, not {notches}"
            ))),
        }
    }

    fn of(notches: u32, sorted: Vec<Chord>) -> Self {
        Self { notches, chords: Chords::new(notches, sorted) }
    }

    /// The circle with these pairs joined, in whichever order the rules allow. Time O(k log k).
    ///
    /// # Errors
    /// Those of [`Sprouts::new`], and unless the pairs are ends that neither cross nor close a loop.
    pub fn with_joined(notches: u64, pairs: impl IntoIterator<Item = (u64, u64)>) -> Result<Self> {
        let empty = Self::new(notches)?;
        let pairs = forest::check_forest(notches, pairs)?;
        let mut chords: Vec<_> =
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
        Ok(Self::of(empty.notches, chords))
    }

    /// The number of notches on the circle.
    pub fn notches(&self) -> u64 {
        self.notches.into()
    }

    /// The joined pairs, each lower end first, by rising lower end and then falling upper end.
    pub fn joined(&self) -> impl Iterator<Item = (u64, u64)> {
        self.chords.list().into_owned().into_iter().map(|chord| chord.to_move().ends())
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
        recursion::run(
            Size { unit: "notches", asked: self.notches.into(), limit: 600 },
            memoized_flush_region,
            || (1..=self.region_sizes().last().map_or(1, |&n| n)).for_each(|n| _ = region(n)),
            || {
                interleavings(&Vec::from_iter(
                    self.region_sizes().into_iter().map(|n| (n - 1, region(n))),
                ))
            },
        )?
    }

    fn laid_out(&self) -> Regions {
        Regions::of(&self.chords.list(), self.rim())
    }

    fn moves_left(&self) -> u64 {
        u64::from(self.notches) - 1 - self.chords.list().len() as u64
    }

    /// The whole circle, as a chord that encloses every end.
    fn rim(&self) -> Chord {
        Chord { low: 1, high: self.notches + 1 }
    }

    /// The sizes of the regions in which a move remains, rising. It does not visit each end.
    fn region_sizes(&self) -> Vec<u64> {
        let mut sizes = vec![self.notches()];
        let mut open = vec![(self.rim().high, 0)];
        for chord in self.chords.list().iter() {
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

    /// The ends that `span` encloses and no chord inside it does.
    fn free_ends(&self, span: Chord) -> u64 {
        let (mut free, mut covered_to) = (span.high - span.low, span.low);
        let chords = self.chords.list();
        let from = chords.partition_point(|chord| chord.order() <= span.order());
        for chord in chords[from..].iter().take_while(|chord| chord.low < span.high) {
            if chord.low >= covered_to {
                (free, covered_to) = (free - (chord.high - chord.low), chord.high);
            }
        }
        free.into()
    }

    /// The chord of a move whose ends are on the circle.
    #[inline]
    fn chord(&self, mv: &Move) -> Option<Chord> {
        (mv.high <= self.notches()).then_some(Chord { low: mv.low as u32, high: mv.high as u32 })
    }

    /// A chord that stands between the ends of `chord`.
    fn wall(&self, chord: Chord) -> Option<Chord> {
        self.chords.list().iter().copied().find(|wall| wall.separates(chord))
    }

    /// Why `mv` is illegal.
    #[cold]
    fn refusal(&self, mv: &Move) -> Error {
        match self.chord(mv).and_then(|chord| self.wall(chord)) {
            None => Error::illegal_move(format_args!("the ends run from 1 to {}", self.notches)),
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

/// The plays of one region with `ends` ends, which is at least 1.
pub(crate) fn formula(ends: u64) -> Product {
    Product::one().power(ends, ends.saturating_sub(2) as i64)
}

#[memoize]
fn region(n: u64) -> BigUint {
    if n == 1 {
        return 1u32.into();
    }
    (1..n).map(|i| binomial(n - 2, i - 1) * region(i) * region(n - i)).sum::<BigUint>() * n / 2u32
}

/// `product` times the noncrossing trees with `edges` edges, C(3k,k)/(2k+1).
pub(crate) fn times_noncrossing_trees(product: Product, edges: u64) -> Product {
    product.binomial(3 * edges, edges).power(2 * edges + 1, -1)
}

impl Position for Sprouts {
    type Move = Move;
    const CANONICAL_KEEPS_LABELS: bool = false;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = Move> {
        match &self.chords {
            Chords::Small(small) => Either::Left(small.moves()),
            Chords::List(_) => Either::Right(Box::new(self.laid_out().into_moves())),
        }
    }

    #[inline]
    fn play(&self, mv: &Move) -> Result<Self> {
        match self.chord(mv).and_then(|chord| self.chords.join(chord)) {
            Some(chords) => Ok(Self { notches: self.notches, chords }),
            None => Err(self.refusal(mv)),
        }
    }

    fn is_finished(&self) -> bool {
        self.moves_left() == 0
    }

    /// The regions that have moves, side by side in rising size.
    fn canonical(&self) -> Option<Self> {
        let (mut notches, mut chords) = (0, Vec::new());
        for size in self.region_sizes() {
            chords.push(Chord { low: notches + 1, high: notches + 1 + size as u32 });
            notches += size as u32;
        }
        chords.pop();
        Some(Self::of(notches.max(1), chords))
    }

    fn components(&self) -> Option<Vec<Self>> {
        let circle = |ends: u64| Self::of(ends as u32, Vec::new());
        (self.moves_left() + 1 < self.notches())
            .then(|| self.region_sizes().into_iter().map(circle).collect())
    }

    #[inline]
    fn heap_bytes(&self) -> usize {
        match &self.chords {
            Chords::Small(_) => 0,
            Chords::List(list) => list.capacity() * size_of::<Chord>(),
        }
    }

    fn closed_form(&self) -> Option<Product> {
        let games = self.region_groups().into_iter().map(|(n, copies)| (n - 1, formula(n), copies));
        Some(Product::side_by_side(games))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Sprouts {
    fn runs(&self) -> impl Iterator<Item = Run<Move>> {
        self.laid_out().into_runs()
    }

    fn move_in_run(&self, first: &Move, index: &BigUint) -> Option<Move> {
        self.laid_out().move_in_run(self.chord(first)?, index.to_usize()?)
    }

    fn place_in_run(&self, mv: &Move) -> Option<(Move, BigUint)> {
        let (first, index) = self.laid_out().place_in_run(self.chord(mv)?)?;
        Some((first, index.into()))
    }

    fn blocks_of_runs(&self) -> Option<Vec<(usize, u64, Option<Self>)>> {
        let block = |(ends, copies): (u64, u64)| {
            let alone = (ends > 16).then(|| Self::of(ends as u32, Vec::new()));
            (ends as usize / 2, (ends - 1) * copies, alone)
        };
        Some(self.region_groups().into_iter().map(block).collect())
    }

    /// Only the region that is split changes its factor in the formula.
    fn count_after(
        &self,
        mv: &Move,
        plays: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        let legal = self.chord(mv).filter(|&chord| self.wall(chord).is_none());
        let chord = legal.ok_or_else(|| self.refusal(mv))?;
        let around = self.chords.list().iter().copied().rfind(|outer| outer.encloses(chord.low));
        let (size, gap) = (self.free_ends(around.unwrap_or(self.rim())), self.free_ends(chord));
        let (before, own) = ((plays, self.moves_left()), |&ends: &u64| (ends - 1, formula(ends)));
        fixed::count_after(before, size, [gap, size - gap], own, context).map(Some)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed(self.moves_left().into())))
    }

    /// Listing moves lays out every end, and that must fit the budget.
    fn winning_moves(&self, mode: Mode, context: &mut Context) -> Result<Option<Vec<Move>>> {
        let wins =
            Lengths::fixed(self.moves_left().into()).fixed_winner(mode) == Some(Player::First);
        if wins {
            context.budget().check_memory(24.0 * self.notches as f64, "listing the moves")?;
        }
        Ok(None)
    }

    fn ends(&self, context: &mut Context) -> Result<Option<Ends<Self>>> {
        let sizes = self.region_sizes();
        if sizes.iter().all(|&size| size == 2) {
            let pairs = self.joined().chain(self.moves().map(Move::ends));
            return Ok(Some(Ends::single(Self::with_joined(self.notches(), pairs)?)));
        }
        let trees =
            sizes.iter().fold(Product::one(), |all, size| times_noncrossing_trees(all, size - 1));
        Ok(Some(Ends::several(trees.evaluate(context.budget())?)))
    }
}

impl Game for Sprouts {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "sprouts",
        example: "sprouts:8",
        summary: "Planted Brussel Sprouts: join two free ends of one region",
        rules: "Notches stand on a circle, each with one free end inside. A move joins two free ends \
                of one region by a curve, and puts a notch on it that gives each side a new end. The \
                lower number stays with the ends between the two, and the higher with the rest. The \
                game ends when no region has two free ends.",
        move_help: "`1-5` joins ends 1 and 5",
    }];
}

impl fmt::Display for Sprouts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "sprouts:{}{}",
            self.notches,
            if self.chords.list().is_empty() { "" } else { "/" }
        )?;
        notation::write_list(f, self.chords.list().iter().map(|chord| chord.to_move()), ",")
    }
}

impl FromStr for Sprouts {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let body = notation::body(text, "sprouts:8")?;
        let (notches, pairs) =
            body.split_once('/').map_or((body, None), |(n, pairs)| (n, Some(pairs)));
        let notches = notation::number(notches, "the number of notches")?;
        let pairs = pairs.into_iter().flat_map(|pairs| pairs.split(','));
        let pairs = pairs.map(|pair| pair.parse().map(Move::ends));
        Self::with_joined(notches, pairs.collect::<Result<Vec<_>>>()?)
    }
}
