//! Grundy's game: split a heap of matches into two heaps of different sizes.
//!
//! Normal play is solved by nim-values, for heaps up to 10^9. Misère play has no known formula, and
//! is searched.
//!
//! ```
//! use playcount::{Mode, games::grundy::Grundy};
//!
//! assert_eq!(playcount::winning_moves(&Grundy::new([8])?, Mode::Normal)?, ["0:1".parse()?]);
//! # Ok::<(), playcount::Error>(())
//! ```

mod count;
mod misere;
mod splits;
mod text;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use num_bigint::BigUint;

use self::splits::smaller_parts;
use super::heaps;
use super::row::Row;
use crate::context::Context;
use crate::engines::sparse_space::{self, Rule};
use crate::engines::sums::{self, WithoutShortcuts};
use crate::error::{Error, Result};
use crate::position::{Ends, Lengths, MAX_WINNING_MOVES, Mode, Nimber, Player, Position, Run};
use crate::shortcuts::Shortcuts;

/// The most heaps that [`Grundy::new`] reads.
const MAX_HEAPS: usize = 1_000_000;

/// The number of plays from `heaps`.
///
/// It takes O(n⁴ log n) word operations, in vector lanes on all cores, and O(n²) words, for a
/// largest heap of n.
///
/// # Errors
/// Those of [`Grundy::new`] and [`count`](crate::count).
pub fn plays(heaps: impl IntoIterator<Item = u64>) -> Result<BigUint> {
    super::game::plays(&Grundy::new(heaps)?)
}

/// Heaps in a row, written `grundy:16` or `grundy:6,6`. `3*40` stands for forty heaps of 3.
///
/// A heap splits in place, smaller part first. A finished position is sorted, largest heap first,
/// so that ends compare as multisets. Its moves go heap by heap from the first, and within a heap
/// by rising smaller part.
///
/// ```
/// use playcount::{Context, Nimber, Position, games::grundy::{Grundy, Move}};
///
/// let heaps = Grundy::new([10, 13])?.play(&Move::new(0, 3)?)?;
/// assert!(heaps.heaps().eq([3, 7, 13]));
/// assert_eq!(heaps.heap_values(&mut Context::new())?, [1, 0, 3].map(Nimber::new));
/// assert_eq!(playcount::nim_value(&heaps)?, Nimber::new(1 ^ 3));
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grundy {
    heaps: Row<u64>,
}

impl Grundy {
    /// The position with these heaps.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) for no heaps or an empty one, and
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for more than a million heaps or `u64::MAX` matches.
    pub fn new(heaps: impl IntoIterator<Item = u64>) -> Result<Self> {
        let groups: Vec<_> = heaps.into_iter().take(MAX_HEAPS + 1).map(|size| (size, 1)).collect();
        if groups.len() > MAX_HEAPS {
            return Err(Error::too_large("at most a million heaps can be listed one by one"));
        }
        Self::from_groups(groups)
    }

    /// The matches in each heap.
    pub fn heaps(&self) -> impl Iterator<Item = u64> {
        self.heaps.iter()
    }

    /// The nim-value of each heap. Time and memory are about linear in the largest.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) for a heap past 10^9, and those of the budget.
    pub fn heap_values(&self, context: &mut Context) -> Result<Vec<Nimber>> {
        context.budget().check_memory(8.0 * self.heaps.len() as f64, "a value for each heap")?;
        sparse_space::with(&Rule::unequal_splits(), self.largest(), context, |table, _| {
            Ok(self.heaps().map(|size| Nimber::new(table.value(size).into())).collect())
        })
    }

    /// The number of plays, as the memoized sum over all moves. It stores every position.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) past 60 matches in heaps that can be split.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        count::by_recursion(&self.live())
    }

    fn from_groups(groups: Vec<(u64, u64)>) -> Result<Self> {
        Row::checked(groups, u128::from, ["heap", "matches"]).map(Self::from_row)
    }

    fn from_row(heaps: Row<u64>) -> Self {
        let finished = heaps.groups().iter().all(|&(size, _)| size <= 2);
        Self { heaps: if finished { Row::sorted(heaps.groups().iter().copied()) } else { heaps } }
    }

    fn largest(&self) -> u64 {
        self.heaps.groups().iter().map(|&(size, _)| size).max().unwrap_or(0)
    }

    /// This position for the engine of sums, unless counting it is past a limit.
    fn rules(&self, modulus: Option<u64>, context: &Context) -> Result<WithoutShortcuts<Self>> {
        count::check_size(self.largest(), modulus, context.budget())?;
        Ok(WithoutShortcuts(self.clone()))
    }

    /// The heaps that can be split, largest first.
    fn live(&self) -> Row<u64> {
        Row::sorted(self.heaps.groups().iter().copied().filter(|&(size, _)| size > 2))
    }

    /// The sum of `measure` over the heaps. It must not exceed a heap's size.
    fn sum(&self, measure: impl Fn(u64) -> u64) -> u64 {
        self.heaps.groups().iter().map(|&(size, copies)| measure(size) * copies).sum()
    }

    /// The numbers of heaps of two that a play can end with. They settle its length and its end.
    fn final_pairs(&self) -> RangeInclusive<u64> {
        self.sum(|size| u64::from(size > 1))..=self.sum(most_pairs)
    }

    fn nim_sum(&self, context: &mut Context) -> Result<u16> {
        sparse_space::sum(&Rule::unequal_splits(), self.live().groups(), context)
    }

    /// The moves that split a heap into one of its winning `parts`, asked once for each size.
    fn moves_by_size(&self, mut parts: impl FnMut(u64) -> Result<Vec<u64>>) -> Result<Vec<Move>> {
        let mut winning = BTreeMap::new();
        for &(size, _) in self.live().groups() {
            winning.insert(size, parts(size)?);
        }
        let heaps = self.heaps.placed(|size| size > 2 && !winning[&size].is_empty());
        let moves = heaps
            .flat_map(|(heap, size)| winning[&size].iter().map(move |&part| Move { heap, part }));
        Ok(moves.take(MAX_WINNING_MOVES + 1).collect())
    }
}

/// The most heaps of two that a heap can end as: its last split is of 3, and leaves a single match.
fn most_pairs(size: u64) -> u64 {
    if size == 2 { 1 } else { (size - 1) / 2 }
}

/// Splitting a heap: `0:3` splits heap 0 into 3 and the larger rest. Heaps count from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    heap: usize,
    part: u64,
}

impl Move {
    /// The move that splits the heap at place `heap`, with `part` matches in the smaller part.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) if that part is empty.
    pub fn new(heap: usize, part: u64) -> Result<Self> {
        if part == 0 {
            return Err(Error::invalid("each part of a split has at least one match"));
        }
        Ok(Self { heap, part })
    }

    /// The place of the heap, from 0.
    pub fn heap(self) -> usize {
        self.heap
    }

    /// The matches in the smaller part.
    pub fn part(self) -> u64 {
        self.part
    }
}

/// The rest of a heap of `size` without `part`, which may be the smaller or the larger part.
fn other_part(size: u64, part: u64) -> Result<u64> {
    let reason = match size.saturating_sub(part) {
        _ if size <= 2 => format!("a heap of {size} cannot be split into unequal parts"),
        0 => format!("a part of a heap of {size} must be less than that, not {part}"),
        rest if rest == part => format!("the parts must differ, and these are both {part}"),
        rest => return Ok(rest),
    };
    Err(Error::illegal_move(reason))
}

impl Position for Grundy {
    type Move = Move;
    const CANONICAL_KEEPS_LABELS: bool = false;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let heaps = self.heaps.placed(|size| size > 2);
        heaps.flat_map(|(heap, size)| smaller_parts(size).map(move |part| Move { heap, part }))
    }

    fn play(&self, &Move { heap, part }: &Move) -> Result<Self> {
        let rest = other_part(self.heaps.get(heap, "heap")?, part)?;
        if rest < part {
            return Err(Error::illegal_move(format_args!(
                "a move names the smaller part: write `{heap}:{rest}`"
            )));
        }
        Ok(Self::from_row(self.heaps.split(heap, [part, rest])))
    }

    fn canonical(&self) -> Option<Self> {
        Some(Self { heaps: if self.is_finished() { Row::sorted([(1, 1)]) } else { self.live() } })
    }

    fn components(&self) -> Option<Vec<Self>> {
        Some(self.heaps.components(|size| size > 2)?.map(|heaps| Self { heaps }).collect())
    }

    fn heap_bytes(&self) -> usize {
        self.heaps.heap_bytes()
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Grundy {
    fn runs(&self) -> impl Iterator<Item = Run<Move>> {
        heaps::runs(&self.heaps, |heap, size| {
            smaller_parts(size).map(move |part| Move { heap, part })
        })
    }

    fn move_in_run(&self, first: &Move, index: &BigUint) -> Option<Move> {
        Some(Move { heap: first.heap.checked_add(index.try_into().ok()?)?, ..*first })
    }

    fn estimated_bits(&self) -> Option<f64> {
        Some(count::bits(self.sum(|size| if size > 2 { size - 1 } else { 0 })))
    }

    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        let rules = positions.iter().rev().map(|position| position.rules(modulus, context));
        sums::prepare(&rules.collect::<Result<Vec<_>>>()?, modulus, context)
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        sums::prepare_ranking(&self.rules(None, context)?, context)
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        let rules = self.rules(modulus, context)?;
        Ok(Some(match modulus {
            None => sums::count(&rules, context)?,
            Some(modulus) => sums::count_mod(&rules, modulus, context)?.into(),
        }))
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        let (cuts, pairs) = (self.sum(|size| size - 1), self.final_pairs());
        Ok(Some(Lengths::between((cuts - pairs.end()).into(), (cuts - pairs.start()).into())))
    }

    fn count_by_length(&self, context: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        sums::count_by_length(&self.rules(None, context)?, context).map(Some)
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        let (fewest, most) = self.final_pairs().into_inner();
        if fewest < most {
            return Ok(Some(Ends::several(most - fewest + 1)));
        }
        let heaps = Row::sorted([(2, most), (1, self.sum(|size| size) - 2 * most)]);
        Ok(Some(Ends::single(Self { heaps })))
    }

    fn winner(&self, mode: Mode, context: &mut Context) -> Result<Option<Player>> {
        Ok(Some(Player::first_if(match mode {
            Mode::Normal => self.nim_sum(context)? != 0,
            Mode::Misere => misere::first_wins(self.heaps.groups().iter().copied(), context)?,
        })))
    }

    fn winning_moves(&self, mode: Mode, context: &mut Context) -> Result<Option<Vec<Move>>> {
        if self.winner(mode, context)? == Some(Player::Second) {
            return Ok(Some(Vec::new()));
        }
        let moves = match mode {
            Mode::Normal => {
                let sum = self.nim_sum(context)?;
                sparse_space::with(
                    &Rule::unequal_splits(),
                    self.largest(),
                    context,
                    |table, budget| {
                        self.moves_by_size(|size| {
                            budget.check_cancelled()?;
                            let parts =
                                table.splits_worth(table.value(size) ^ sum, size, (size - 1) / 2);
                            Ok(parts.take(MAX_WINNING_MOVES + 1).collect())
                        })
                    },
                )
            }
            Mode::Misere => {
                let live = self.live();
                self.moves_by_size(|size| misere::winning_parts(live.groups(), size, context))
            }
        };
        moves.map(Some)
    }

    fn nim_value(&self, context: &mut Context) -> Result<Option<Nimber>> {
        Ok(Some(Nimber::new(self.nim_sum(context)?.into())))
    }
}
