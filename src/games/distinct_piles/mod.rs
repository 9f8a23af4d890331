//! Piles of identical chips, with equal piles told apart: a move splits one pile in two.
//!
//! The plays of one pile are [A327643](https://oeis.org/A327643):
//! a(n) = Σ_{j ≤ n/2} C(n−2, j−1) a(j) a(n−j).
//!
//! A position is written `distinct-piles:7` or `distinct-piles:4,4`, with `2*30` for thirty piles
//! of 2. The move `0/2` splits 2 chips, at most half, off pile 0; the smaller part then comes first.
//! Moves are ordered by pile, then by that part.

mod kernel;

use std::fmt;
use std::str::FromStr;

use memoize::memoize;
use num_bigint::BigUint;

use super::game::{Game, GameInfo};
use super::notation;
use super::row::Row;
use crate::budget::Budget;
use crate::context::Context;
use crate::engines::sums::fixed::{Piece, Pieces};
use crate::error::{Error, Result};
use crate::numbers::interleavings;
use crate::position::{Ends, Lengths, Position};
use crate::recursion::{self, Size, binomial};
use crate::shortcuts::Shortcuts;

/// The plays from one pile of `chips`. Time O(n³ log n) word operations, memory O(n log n).
///
/// # Errors
/// [`Invalid`](crate::ErrorKind::Invalid) for 0, and [`TooLarge`](crate::ErrorKind::TooLarge) past
/// the work limit.
pub fn plays(chips: u64) -> Result<BigUint> {
    super::game::plays(&DistinctPiles::new([chips])?)
}

/// A row of piles. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::distinct_piles::{DistinctPiles, Move}};
///
/// let halves = DistinctPiles::new([4])?.play(&Move::new(0, 2)?)?;
/// assert!(halves.sizes().eq([2, 2]));
/// // Either pile may be split first. In `piles` that would be one play.
/// assert_eq!(playcount::count(&halves)?, 2u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DistinctPiles {
    sizes: Row<u64>,
}

impl DistinctPiles {
    /// Piles of these sizes, in this order.
    ///
    /// # Errors
    /// If there is no pile, a pile is empty, or the chips number more than `u64::MAX`.
    pub fn new(sizes: impl IntoIterator<Item = u64>) -> Result<Self> {
        Ok(Self { sizes: Row::of_piles(sizes.into_iter().map(|size| (size, 1)))? })
    }

    /// The size of each pile, in order.
    pub fn sizes(&self) -> impl Iterator<Item = u64> {
        self.sizes.iter()
    }

    /// The number of plays, by the memoized recurrence: O(n²) products of large numbers.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 600 chips.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        recursion::run(
            Size { unit: "chips", asked: self.sizes.total().into(), limit: 600 },
            memoized_flush_pile,
            || (1..=self.sizes().max().unwrap_or(1)).for_each(|n| _ = pile(n)),
            || interleavings(&Vec::from_iter(self.sizes().map(|n| (n - 1, pile(n))))),
        )?
    }

    /// The pile that `mv` splits, and its parts.
    fn parts(&self, mv: &Move) -> Result<(u64, [u64; 2])> {
        match self.sizes.get(mv.pile, "pile")? {
            1 => Err(Error::illegal_move(format_args!("pile {} is a single chip", mv.pile))),
            size if (1..=size / 2).contains(&mv.part) => Ok((size, [mv.part, size - mv.part])),
            size => Err(Error::illegal_move(format_args!(
                "name the smaller part of pile {}: from 1 to {} chips",
                mv.pile,
                size / 2
            ))),
        }
    }
}

#[memoize]
fn pile(n: u64) -> BigUint {
    if n == 1 {
        return 1u32.into();
    }
    (1..=n / 2).map(|j| binomial(n - 2, j - 1) * pile(j) * pile(n - j)).sum()
}

impl Piece for u64 {
    fn moves(self) -> u64 {
        self - 1
    }

    fn fragments(self) -> impl Iterator<Item = u64> {
        (1..=self).rev()
    }

    fn count_all(wanted: &[u64], modulus: Option<u64>, budget: &Budget) -> Result<Vec<BigUint>> {
        kernel::piles(wanted, modulus, budget)
    }
}

impl Position for DistinctPiles {
    type Move = Move;
    const CANONICAL_KEEPS_LABELS: bool = false;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let splittable = self.sizes.placed(|size| size > 1);
        splittable.flat_map(|(pile, size)| (1..=size / 2).map(move |part| Move { pile, part }))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        Ok(Self { sizes: self.sizes.split(mv.pile, self.parts(mv)?.1) })
    }

    fn canonical(&self) -> Option<Self> {
        Some(Self { sizes: self.sizes.canonical(1) })
    }

    fn components(&self) -> Option<Vec<Self>> {
        Some(self.sizes.components(|size| size > 1)?.map(|sizes| Self { sizes }).collect())
    }

    fn heap_bytes(&self) -> usize {
        self.sizes.heap_bytes()
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for DistinctPiles {
    fn blocks_of_runs(&self) -> Option<Vec<(usize, u64, Option<Self>)>> {
        Some(self.sizes.blocks(|size| size / 2))
    }

    fn estimated_bits(&self) -> Option<f64> {
        Some(self.sizes.pieces().estimated_bits())
    }

    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        Pieces::prepare(positions.iter().map(|position| position.sizes.pieces()), modulus, context)
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        self.sizes.pieces().prepare_ranking(context)
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        self.sizes.pieces().count(modulus, context).map(Some)
    }

    fn count_after(
        &self,
        mv: &Move,
        plays: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        self.sizes.pieces().count_after(plays, self.parts(mv)?, context).map(Some)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        Ok(Some(Lengths::fixed(self.sizes.pieces().moves().into())))
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self { sizes: Row::from_groups([(1, self.sizes.total())]) })))
    }
}

impl Game for DistinctPiles {
    const INFO: &'static [GameInfo] = &[GameInfo {
        name: "distinct-piles",
        example: "distinct-piles:7",
        summary: "split a pile in two, with equal piles told apart",
        rules: "Piles of identical chips lie in a row. A move splits one pile into two. Splitting \
                another pile of the same size is another move. The game ends when every chip lies alone.",
        move_help: "`0/2` splits 2 chips (at most half) off pile 0",
    }];
}

impl fmt::Display for DistinctPiles {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "distinct-piles:{}", self.sizes)
    }
}

impl FromStr for DistinctPiles {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        Ok(Self { sizes: Row::read_piles(notation::body(text, "distinct-piles:4,4")?)? })
    }
}

/// A split of one pile, named by its place and its smaller part.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    pile: usize,
    part: u64,
}

impl Move {
    /// Splits `part` chips, at most half, off the pile at place `pile`, from 0.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) if the part is empty.
    pub fn new(pile: usize, part: u64) -> Result<Self> {
        if part == 0 {
            return Err(Error::invalid("a part must have at least one chip"));
        }
        Ok(Self { pile, part })
    }

    /// The pile's place.
    pub fn pile(self) -> usize {
        self.pile
    }

    /// The size of the smaller part.
    pub fn part(self) -> u64 {
        self.part
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.pile, self.part)
    }
}

impl FromStr for Move {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let (pile, part) =
            notation::pair(text, '/', ["a pile's place", "a part"], ("a split", "0/2"))?;
        Self::new(pile, part)
    }
}
