//! Take-and-break games: take matches from a heap, and leave nothing, one heap or two.
//!
//! Digit k of an octal [`Code`] says what taking k matches may leave: 1 for nothing, 2 for one heap
//! and 4 for two heaps, added up. Subtraction games, Kayles and Dawson's chess are all of this kind.
//! Normal play is solved by nim-values, for heaps of any size where they prove a period. Misère play
//! is searched.
//!
//! ```
//! use playcount::games::octal::Octal;
//!
//! let row = Octal::new(&"kayles".parse()?, [10u64.pow(18)])?;
//! assert_eq!(playcount::nim_value(&row)?.get(), 1);
//! assert_eq!(playcount::count(&"subtraction:2,5,7@30,11".parse::<Octal>()?)?, 8613315u32.into());
//! # Ok::<(), playcount::Error>(())
//! ```

mod code;
mod ends;
mod moves;
mod recursion;
mod size;
mod text;
mod winning;

use std::collections::BTreeMap;

use num_bigint::BigUint;

pub use self::code::{Code, Periodicity};
pub use self::moves::Move;
use self::size::Size;
use super::heaps;
use super::row::Row;
use crate::context::Context;
use crate::engines::sparse_space;
pub use crate::engines::sparse_space::Period;
use crate::engines::sums::{self, WithoutShortcuts};
use crate::error::{Error, Result};
use crate::position::{Ends, Lengths, Mode, Nimber, Position, Run};
use crate::shortcuts::Shortcuts;

/// The most heaps that [`Octal::new`] reads.
const MAX_HEAPS: usize = 1_000_000;

/// The number of plays from `heaps`.
///
/// If heaps split, it takes O(n⁴ log n) word operations for a largest heap of n.
///
/// # Errors
/// Those of [`Octal::new`] and [`count`](crate::count).
pub fn plays(code: &Code, heaps: impl IntoIterator<Item = u64>) -> Result<BigUint> {
    crate::analysis::count(&Octal::new(code, heaps)?)
}

/// Heaps under a [`Code`], written `octal:0.16@14,3`, `subtraction:2,5,7@30`, `octal-rows:0.07@11`,
/// `kayles:7` or `dawson:12`. `3*40` stands for forty heaps of 3.
///
/// What a move leaves takes the place of its heap, and empty heaps go. A finished position is sorted,
/// largest heap first, so that ends compare as multisets. Its moves go heap by heap from the first,
/// then by rising number taken, then by rising [first part](Move::part).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Octal {
    code: Code,
    heaps: Row<u64>,
}

impl Octal {
    /// The position with these heaps.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for more than a million heaps or `u64::MAX` matches.
    pub fn new(code: &Code, heaps: impl IntoIterator<Item = u64>) -> Result<Self> {
        let groups: Vec<_> = heaps.into_iter().take(MAX_HEAPS + 1).map(|size| (size, 1)).collect();
        if groups.len() > MAX_HEAPS {
            return Err(Error::too_large("at most a million heaps can be listed one by one"));
        }
        Self::from_groups(code.clone(), groups)
    }

    /// The rules.
    pub fn code(&self) -> &Code {
        &self.code
    }

    /// The matches in each heap. None is empty.
    pub fn heaps(&self) -> impl Iterator<Item = u64> {
        self.heaps.iter()
    }

    /// The nim-value of each heap.
    ///
    /// # Errors
    /// Those of the budget, and [`TooLarge`](crate::ErrorKind::TooLarge) for a heap past 10^9 unless
    /// [`Code::period`] proves a period, with no heap given or earlier in this context.
    pub fn heap_values(&self, context: &mut Context) -> Result<Vec<Nimber>> {
        context.budget().check_memory(8.0 * self.heaps.len() as f64, "a value for each heap")?;
        let largest = self.heaps.groups().iter().map(|&(size, _)| size).max();
        sparse_space::with(self.code.rule(), largest.unwrap_or(0), context, |table, _| {
            Ok(self.heaps().map(|size| Nimber::new(table.value(size).into())).collect())
        })
    }

    /// The number of plays, as the memoized sum over all moves. It stores every position.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 50 matches in heaps that have a move.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        recursion::count(&self.code, &self.live())
    }

    fn from_groups(code: Code, mut groups: Vec<(u64, u64)>) -> Result<Self> {
        groups.retain(|&(size, copies)| size > 0 && copies > 0);
        let heaps = match groups[..] {
            [] => Row::from_groups([]),
            _ => Row::checked(groups, u128::from, ["heap", "matches"])?,
        };
        Ok(Self::from_row(code, heaps))
    }

    fn from_row(code: Code, heaps: Row<u64>) -> Self {
        let is_live = heaps.groups().iter().any(|&(size, _)| code.is_live(size));
        Self {
            heaps: if is_live { heaps } else { Row::sorted(heaps.groups().iter().copied()) },
            code,
        }
    }

    fn with_heaps(&self, heaps: Row<u64>) -> Self {
        Self { code: self.code.clone(), heaps }
    }

    /// The heaps that have a move, largest first.
    fn live(&self) -> Row<u64> {
        Row::sorted(
            self.heaps.groups().iter().copied().filter(|&(size, _)| self.code.is_live(size)),
        )
    }

    /// The moves of a heap of `size` at the place `heap`.
    fn moves_of(&self, heap: usize, size: u64) -> impl Iterator<Item = Move> {
        self.code.options(size).flat_map(move |(taken, parts)| {
            parts.iter().map(move |part| Move::new(heap, taken, part))
        })
    }

    fn size(&self) -> Size {
        Size::of(&self.code, &self.heaps)
    }
}

impl Position for Octal {
    type Move = Move;
    const CANONICAL_KEEPS_LABELS: bool = false;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let heaps = self.heaps.placed(|size| self.code.is_live(size));
        heaps.flat_map(|(heap, size)| self.moves_of(heap, size))
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        let parts = mv.parts_left(&self.code, self.heaps.get(mv.heap(), "heap")?)?;
        let split = self.heaps.split(mv.heap(), parts);
        let heaps = Row::from_groups(split.groups().iter().copied().filter(|&(size, _)| size > 0));
        Ok(Self::from_row(self.code.clone(), heaps))
    }

    fn canonical(&self) -> Option<Self> {
        Some(self.with_heaps(self.live()))
    }

    fn components(&self) -> Option<Vec<Self>> {
        let rows = self.heaps.components(|size| self.code.is_live(size))?;
        Some(rows.map(|heaps| self.with_heaps(heaps)).collect())
    }

    fn heap_bytes(&self) -> usize {
        self.heaps.heap_bytes()
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Octal {
    fn runs(&self) -> impl Iterator<Item = Run<Move>> {
        heaps::runs(&self.heaps, |heap, size| self.moves_of(heap, size))
    }

    fn move_in_run(&self, first: &Move, index: &BigUint) -> Option<Move> {
        let heap = first.heap().checked_add(index.try_into().ok()?)?;
        Some(Move::new(heap, first.taken(), first.part()))
    }

    fn estimated_bits(&self) -> Option<f64> {
        Some(self.size().bits)
    }

    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        for position in positions {
            position.size().check_count(modulus, context.budget())?;
        }
        if modulus.is_some() {
            let sums = positions.iter().rev().filter(|position| position.size().is_sum);
            sums::prepare(&Vec::from_iter(sums.cloned().map(WithoutShortcuts)), modulus, context)?;
        }
        Ok(())
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        self.size().check_count(None, context.budget())
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        self.size().check_count(modulus, context.budget())?;
        let Some(modulus) = modulus else { return Ok(None) };
        // The engines would ask the components for their exact counts, which may be refused.
        Ok(Some(context.count_mod_and_keep(&WithoutShortcuts(self.clone()), modulus)?.into()))
    }

    fn lengths(&self, context: &mut Context) -> Result<Option<Lengths>> {
        self.size().check_search(context.budget())?;
        if self.heaps.len() <= MAX_HEAPS as u64 {
            return Ok(None);
        }
        // These let a listing or a census refuse at once, where it would never finish a first turn.
        let lengths =
            self.live().groups().iter().try_fold(Lengths::fixed(0), |all, &(size, copies)| {
                let one = WithoutShortcuts(self.with_heaps(Row::from_groups([(size, 1)])));
                all.beside(sums::lengths(&one, context)?.times(copies)?)
            });
        lengths.map(Some)
    }

    fn count_by_length(&self, context: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        self.size().check_count(None, context.budget()).map(|()| None)
    }

    fn ends(&self, context: &mut Context) -> Result<Option<Ends<Self>>> {
        let ends = ends::of(&self.code, &self.heaps, context)?;
        Ok(ends.map(|ends| ends.map(|heaps| self.with_heaps(heaps))))
    }

    fn winning_moves(&self, mode: Mode, context: &mut Context) -> Result<Option<Vec<Move>>> {
        (mode == Mode::Normal).then(|| winning::moves(&self.code, &self.heaps, context)).transpose()
    }

    fn nim_value(&self, context: &mut Context) -> Result<Option<Nimber>> {
        Ok(Some(Nimber::new(
            sparse_space::sum(self.code.rule(), self.live().groups(), context)?.into(),
        )))
    }
}
