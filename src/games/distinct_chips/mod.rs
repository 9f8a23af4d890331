//! Piles of labelled chips: a move splits one pile in two.
//!
//! One pile of n has n!(n−1)!/2^(n−1) plays, [A006472](https://oeis.org/A006472). It is
//! [`merge`](super::merge) backwards.
//!
//! Chips are labelled from 1. `distinct-chips:4,3` has the piles 1 to 4 and 5 to 7, and
//! `distinct-chips:1+3/2+4` lists its piles' chips. The move `2+4` lifts those chips off their pile,
//! which keeps its lowest chip. Moves are ordered by pile (lowest chip first), by the number of chips
//! lifted, and then as in a dictionary.
//!
//! Equally many plays remain after any two moves that lift equally many chips off one pile. So
//! ranking takes the 2¹⁹⁹ − 1 first moves of `distinct-chips:200` as 199 [runs](crate::Run).

mod notation;
mod shortcuts;
mod subsets;

use memoize::memoize;
use num_bigint::BigUint;

use crate::arith::Product;
use crate::error::{Error, Result};
use crate::games::game;
use crate::games::row::Row;
use crate::numbers::interleavings;
use crate::position::Position;
use crate::recursion::{self, Size, binomial};
use crate::shortcuts::Shortcuts;

/// The most chips: a position stores each one.
pub(super) const MAX_CHIPS: u64 = 10_000_000;

/// A partition of labelled chips into piles. See the [module](self) for the rules.
///
/// ```
/// use playcount::{Position, games::distinct_chips::{DistinctChips, Move}};
///
/// let start = DistinctChips::new([4])?;
/// assert_eq!(playcount::count(&start)?, 18u32.into());
/// let pairs = start.play(&Move { chips: vec![2, 4] })?;
/// assert_eq!(pairs.piles(), [[1, 3], [2, 4]]);
/// assert_eq!(pairs.to_string(), "distinct-chips:1+3/2+4");
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct DistinctChips {
    /// For each chip, the lowest chip of its pile. Both count from 0 here.
    lowest: Vec<u32>,
}

/// A split of one pile.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    /// The chips that are lifted off the pile, in rising order. Its lowest chip always stays.
    pub chips: Vec<u64>,
}

impl Position for DistinctChips {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.liftable_by_pile().flat_map(subsets::all).map(|chips| Move { chips })
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        self.pile_of(mv)?;
        let mut lowest = self.lowest.clone();
        for &chip in &mv.chips {
            lowest[chip as usize - 1] = mv.chips[0] as u32 - 1;
        }
        Ok(Self { lowest })
    }

    fn is_finished(&self) -> bool {
        self.moves_left() == 0
    }

    fn canonical(&self) -> Option<Self> {
        (!self.is_finished()).then(|| Self::in_blocks(self.splittable().iter()))
    }

    fn components(&self) -> Option<Vec<Self>> {
        let piles =
            self.sizes().filter(|&size| size > 1).map(|size| Self::in_blocks([size].into_iter()));
        self.lowest.iter().any(|&low| low > 0).then(|| piles.collect())
    }

    fn heap_bytes(&self) -> usize {
        self.lowest.capacity() * size_of::<u32>()
    }

    fn closed_form(&self) -> Option<Product> {
        let piles = self.splittable();
        let games = piles.groups().iter().map(|&(n, copies)| (n - 1, formula(n), copies));
        Some(Product::side_by_side(games))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

/// The plays of one pile of `n` chips, which is at least 1: n!(n−1)!/2^(n−1).
pub(crate) fn formula(n: u64) -> Product {
    Product::one().factorial(n, 1).factorial(n - 1, 1).power(2, 1 - n as i64)
}

/// The plays of one pile. A first move makes piles of i and n − i chips in C(n,i) ways, and their
/// other moves interleave in C(n−2, i−1). That counts each split from both of its sides.
#[memoize]
fn pile(n: u64) -> BigUint {
    if n == 1 {
        return 1u32.into();
    }
    let ordered = (1..n).map(|i| binomial(n, i) * binomial(n - 2, i - 1) * pile(i) * pile(n - i));
    ordered.sum::<BigUint>() / 2u32
}

/// The plays from one pile of `chips`: n!(n−1)!/2^(n−1), in time and memory nearly linear in its
/// digits.
///
/// # Errors
/// [`Invalid`](crate::ErrorKind::Invalid) for 0, and [`TooLarge`](crate::ErrorKind::TooLarge) past
/// 10^7 chips.
pub fn plays(chips: u64) -> Result<BigUint> {
    game::plays(&DistinctChips::new([chips])?)
}

impl DistinctChips {
    /// Piles of these sizes, labelled in order from 1.
    ///
    /// # Errors
    /// If there is no pile, a pile is empty, or the chips number more than 10^7.
    pub fn new(sizes: impl IntoIterator<Item = u64>) -> Result<Self> {
        Self::of(&Row::of_piles(sizes.into_iter().map(|size| (size, 1)))?)
    }

    fn of(sizes: &Row<u64>) -> Result<Self> {
        check_chips(sizes.total())?;
        Ok(Self::in_blocks(sizes.iter()))
    }

    /// Piles of these sizes, each with the next few labels.
    fn in_blocks(sizes: impl Iterator<Item = u64>) -> Self {
        let mut lowest = Vec::new();
        for size in sizes {
            lowest.resize(lowest.len() + size as usize, lowest.len() as u32);
        }
        Self { lowest }
    }

    /// Piles of the given chips, in any order. The n chips must be 1 to n, each once.
    fn from_piles(piles: &[Vec<u64>]) -> Result<Self> {
        const UNSEEN: u32 = u32::MAX;
        let chips = Row::of_piles(piles.iter().map(|pile| (pile.len() as u64, 1)))?.total();
        check_chips(chips)?;
        let mut lowest = vec![UNSEEN; chips as usize];
        for pile in piles {
            let low = pile.iter().min().map_or(0, |low| low.clamp(&1, &chips) - 1);
            for &chip in pile {
                if !(1..=chips).contains(&chip) || lowest[chip as usize - 1] != UNSEEN {
                    return Err(Error::invalid(format_args!(
                        "the chips must be 1 to {chips}, each once, and {chip} does not fit that"
                    )));
                }
                lowest[chip as usize - 1] = low as u32;
            }
        }
        Ok(Self { lowest })
    }

    /// The chips of each pile, rising, with the piles in the order of their lowest chips.
    pub fn piles(&self) -> Vec<Vec<u64>> {
        let mut chips: Vec<u64> = (1..=self.lowest.len() as u64).collect();
        let pile = |chip: &u64| self.lowest[*chip as usize - 1];
        crate::sort::by_key(&mut chips, pile);
        chips.chunk_by(|a, b| pile(a) == pile(b)).map(<[u64]>::to_vec).collect()
    }

    /// The number of plays, by the memoized recurrence: O(n²) products of large numbers.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 600 chips.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        recursion::run(
            Size { unit: "chips", asked: self.lowest.len() as u128, limit: 600 },
            memoized_flush_pile,
            || (1..=self.sizes().max().unwrap_or(1)).for_each(|n| _ = pile(n)),
            || interleavings(&Vec::from_iter(self.sizes().map(|n| (n - 1, pile(n))))),
        )?
    }

    /// Each pile's lowest chip (from 0) and its size.
    fn heads(&self) -> impl Iterator<Item = (u32, u64)> + use<> {
        let mut sizes = vec![0u32; self.lowest.len()];
        self.lowest.iter().for_each(|&low| sizes[low as usize] += 1);
        (0..).zip(sizes).filter(|&(_, size)| size > 0).map(|(low, size)| (low, size.into()))
    }

    fn sizes(&self) -> impl Iterator<Item = u64> + use<> {
        self.heads().map(|(_, size)| size)
    }

    /// The sizes of the piles that can be split, rising.
    fn splittable(&self) -> Row<u64> {
        let mut sizes: Vec<u64> = self.sizes().filter(|&size| size > 1).collect();
        sizes.sort_unstable();
        Row::from_groups(sizes.into_iter().map(|size| (size, 1)))
    }

    /// Every chip but the lowest of each pile has yet to become the lowest of one.
    fn moves_left(&self) -> u64 {
        (0..).zip(&self.lowest).filter(|(chip, low)| chip != *low).count() as u64
    }

    /// The labels of the chips that can be lifted off the pile whose lowest chip is `low`.
    fn liftable(&self, low: u32) -> Vec<u64> {
        let above = (1..).zip(&self.lowest).skip(low as usize + 1);
        above.filter(|&(_, &pile)| pile == low).map(|(chip, _)| chip).collect()
    }

    fn liftable_by_pile(&self) -> impl Iterator<Item = Vec<u64>> {
        self.heads().filter(|&(_, size)| size > 1).map(|(low, _)| self.liftable(low))
    }

    /// The lowest chip (from 0) of the pile that `mv` splits.
    fn pile_of(&self, mv: &Move) -> Result<u32> {
        let pile = |&chip: &u64| {
            let place = usize::try_from(chip).ok().and_then(|chip| chip.checked_sub(1));
            let low = place.and_then(|place| self.lowest.get(place).copied());
            low.ok_or_else(|| Error::illegal_move(format_args!("there is no chip {chip}")))
        };
        let Some(first) = mv.chips.first().filter(|_| mv.chips.is_sorted_by(|a, b| a < b)) else {
            return Err(Error::illegal_move("name one or more different chips, in rising order"));
        };
        let low = pile(first)?;
        for chip in &mv.chips {
            if pile(chip)? != low {
                return Err(Error::illegal_move(format_args!(
                    "chips {first} and {chip} lie in different piles"
                )));
            }
        }
        if *first == u64::from(low) + 1 {
            return Err(Error::illegal_move(format_args!(
                "chip {first} is the lowest of its pile and stays: name the chips that leave it"
            )));
        }
        Ok(low)
    }
}

pub(super) fn check_chips(count: u64) -> Result<()> {
    if count > MAX_CHIPS {
        return Err(Error::too_large(format_args!(
            "this game takes at most 10^7 items, not {count}"
        )));
    }
    Ok(())
}
