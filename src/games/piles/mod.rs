//! Piles of identical chips: a move splits one pile in two.
//!
//! Moves differ only when the resulting multisets of sizes do. No formula is known; the plays of
//! one pile are [A002846](https://oeis.org/A002846).
//!
//! [`Piles::count_by_recursion`] adds up the plays after each move. [`plays`] makes the same sums
//! in *layers*, each of all the positions with equally many moves left. A layer depends only on the
//! one below, so two are held at a time, and one pass gives the plays of every smaller pile too.
//! Many small piles, such as `piles:3*40`, reach few positions, and are searched instead.
//!
//! A position is written `piles:7` or `piles:5,3`, with `2*30` for thirty piles of 2. The move `2+3`
//! splits a pile of 5. Moves are ordered by falling pile, then by rising smaller part.

pub(crate) mod layers;
mod notation;
mod shortcuts;

use memoize::memoize;
use num_bigint::BigUint;

use crate::budget::Budget;
use crate::error::{Error, Result};
use crate::games::row::Row;
use crate::position::Position;
use crate::recursion::{self, Size};
use crate::shortcuts::Shortcuts;

/// A multiset of piles. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::piles::{Move, Piles}};
///
/// // Equal piles are not told apart, so two piles of 4 have only the moves of one.
/// let start = Piles::new([4, 4])?;
/// assert_eq!(start.moves().count(), 2);
/// assert!(start.play(&Move { smaller: 1, larger: 3 })?.sizes().eq([4, 3, 1]));
/// assert_eq!(playcount::count(&start)?, 19u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Piles {
    /// Largest first.
    sizes: Row<u64>,
}

/// A split of one pile, named by its two parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The smaller part, of at least one chip.
    pub smaller: u64,
    /// The other part, which is at least as large.
    pub larger: u64,
}

impl Position for Piles {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let splits =
            |size: u64| (1..=size / 2).map(move |smaller| Move { smaller, larger: size - smaller });
        self.splittable().iter().flat_map(move |&(size, _)| splits(size))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        if !(1..=mv.larger).contains(&mv.smaller) {
            return Err(Error::illegal_move(
                "each part has at least one chip, and the smaller comes first",
            ));
        }
        let whole = u128::from(mv.smaller) + u128::from(mv.larger);
        let groups = self.sizes.groups();
        let Some(&(split, _)) = groups.iter().find(|&&(size, _)| u128::from(size) == whole) else {
            return Err(Error::illegal_move(format_args!("there is no pile of {whole} chips")));
        };
        let rest = groups.iter().map(|&(size, copies)| (size, copies - u64::from(size == split)));
        Ok(Self { sizes: Row::sorted(rest.chain([(mv.smaller, 1), (mv.larger, 1)])) })
    }

    /// Single chips have no moves, so they are dropped.
    fn canonical(&self) -> Option<Self> {
        let splittable = self.splittable();
        (1..self.sizes.groups().len())
            .contains(&splittable.len())
            .then(|| Self { sizes: Row::from_groups(splittable.iter().copied()) })
    }

    fn heap_bytes(&self) -> usize {
        self.sizes.heap_bytes()
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// The plays after each move, added up. A finished position has one play, of no moves.
#[memoize]
fn successors(piles: Piles) -> BigUint {
    let sum: BigUint = piles.moves().flat_map(|mv| piles.play(&mv)).map(successors).sum();
    sum.max(1u32.into())
}

/// The plays from one pile of `chips`.
///
/// Time and memory grow with the partitions of `chips`: about fourfold for ten more chips.
///
/// # Errors
/// [`Invalid`](crate::ErrorKind::Invalid) for 0, and past about 105 chips
/// [`MemoryLimit`](crate::ErrorKind::MemoryLimit) or [`TooLarge`](crate::ErrorKind::TooLarge).
///
/// ```
/// assert_eq!(playcount::games::piles::plays(1)?, 1u32.into());
/// assert_eq!(playcount::games::piles::plays(8)?, 116u32.into());
/// # Ok::<(), playcount::Error>(())
/// ```
pub fn plays(chips: u64) -> Result<BigUint> {
    match Piles::new([chips])?.splittable() {
        [] => Ok(1u32.into()),
        pile => layers::count(pile, None, &Budget::new()),
    }
}

impl Piles {
    /// Piles of these sizes, in any order.
    ///
    /// # Errors
    /// If there is no pile, a pile is empty, or the chips number more than `u64::MAX`.
    pub fn new(sizes: impl IntoIterator<Item = u64>) -> Result<Self> {
        Ok(Self::of(&Row::of_piles(sizes.into_iter().map(|size| (size, 1)))?))
    }

    fn of(row: &Row<u64>) -> Self {
        Self { sizes: Row::sorted(row.groups().iter().copied()) }
    }

    /// The size of each pile, largest first.
    pub fn sizes(&self) -> impl Iterator<Item = u64> {
        self.sizes.iter()
    }

    /// The number of plays, as the memoized sum over successors. It stores every reachable position.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 55 chips.
    ///
    /// ```
    /// assert_eq!(playcount::games::piles::Piles::new([8])?.count_by_recursion()?, 116u32.into());
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        let size = Size { unit: "chips", asked: self.sizes.total().into(), limit: 55 };
        recursion::run(size, memoized_flush_successors, || (), || successors(self.clone()))
    }

    /// The piles that can be split, with their copies.
    fn splittable(&self) -> &[(u64, u64)] {
        let groups = self.sizes.groups();
        &groups[..groups.partition_point(|&(size, _)| size > 1)]
    }
}
