//! A row of pieces that split in place: piles, bars of chocolate, heaps.

use std::fmt::{self, Display};

use smallvec::SmallVec;

use super::notation;
use super::pieces::Piece;
use crate::error::{Error, Result};

/// Copies from which equal neighbours are written as `PIECE*COPIES`.
const ABBREVIATE_FROM: u64 = 21;

/// Pieces in order. Equal neighbours are stored once, so that a trillion single chips take no room.
///
/// Its game keeps the number of pieces within `u64`, by bounding their total size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Row<T: Copy> {
    /// Each piece with its copies, at least one. No two neighbours hold the same piece.
    groups: SmallVec<[(T, u64); 2]>,
}

impl<T: Copy + Ord> Row<T> {
    /// A row of `(piece, copies)`, whose copies must sum within `u64`.
    pub fn from_groups(groups: impl IntoIterator<Item = (T, u64)>) -> Self {
        let groups = groups.into_iter();
        let mut row = Self { groups: SmallVec::with_capacity(groups.size_hint().0) };
        for (piece, copies) in groups.filter(|&(_, copies)| copies > 0) {
            match row.groups.last_mut() {
                Some((last, more)) if *last == piece => *more += copies,
                _ => row.groups.push((piece, copies)),
            }
        }
        row
    }

    /// A row with at least one piece, where each piece has a `size` of at least 1 and all the sizes
    /// sum within `u64`. A piece is called `name` and is made of `units`, in messages.
    pub fn checked(
        groups: impl IntoIterator<Item = (T, u64)>,
        size: impl Fn(T) -> u128,
        [name, units]: [&str; 2],
    ) -> Result<Self> {
        let groups: Vec<(T, u64)> = groups.into_iter().collect();
        let mut total = 0u128;
        for &(piece, copies) in &groups {
            if size(piece) == 0 {
                return Err(Error::invalid(format_args!(
                    "a {name} cannot be empty: its size must be at least 1"
                )));
            }
            total = total.saturating_add(size(piece).saturating_mul(copies.into()));
        }
        if total == 0 {
            return Err(Error::invalid(format_args!("there must be at least one {name}")));
        }
        if total > u64::MAX.into() {
            return Err(Error::too_large(format_args!(
                "there can be at most 2^64 - 1 {units} in all"
            )));
        }
        Ok(Self::from_groups(groups))
    }

    /// Each piece with its copies.
    pub fn groups(&self) -> &[(T, u64)] {
        &self.groups
    }

    /// The number of pieces.
    pub fn len(&self) -> u64 {
        self.groups.iter().map(|&(_, copies)| copies).sum()
    }

    /// Every piece, in order.
    pub fn iter(&self) -> impl Iterator<Item = T> {
        self.groups.iter().flat_map(|&(piece, copies)| (0..copies).map(move |_| piece))
    }

    /// The pieces that pass `keep`, with their places. Groups that fail cost nothing.
    pub fn placed(&self, keep: impl Fn(T) -> bool) -> impl Iterator<Item = (usize, T)> {
        let spans = self.groups.iter().scan(0, |start, &(piece, copies)| {
            *start += copies;
            Some((piece, *start - copies..*start))
        });
        spans.filter(move |(piece, _)| keep(*piece)).flat_map(|(piece, span)| {
            span.map_while(move |place| Some((place.try_into().ok()?, piece)))
        })
    }

    /// The group that holds `place`, and the number of its pieces before that place.
    fn locate(&self, place: usize) -> Option<(usize, u64)> {
        let mut before = place as u64;
        for (group, &(_, copies)) in self.groups.iter().enumerate() {
            if before < copies {
                return Some((group, before));
            }
            before -= copies;
        }
        None
    }

    /// The piece at `place`, or an illegal-move error in which a piece is called `name`.
    pub fn get(&self, place: usize, name: &str) -> Result<T> {
        let (group, _) = self.locate(place).ok_or_else(|| {
            let last = self.len().saturating_sub(1);
            Error::illegal_move(format_args!(
                "there is no {name} {place}: they run from 0 to {last}"
            ))
        })?;
        Ok(self.groups[group].0)
    }

    /// The row with `parts` in place of the piece at `place`, if there is one.
    pub fn split(&self, place: usize, parts: [T; 2]) -> Self {
        let Some((group, before)) = self.locate(place) else { return self.clone() };
        let (piece, copies) = self.groups[group];
        let middle = [(piece, before), (parts[0], 1), (parts[1], 1), (piece, copies - before - 1)];
        let (left, right) = (&self.groups[..group], &self.groups[group + 1..]);
        Self::from_groups(left.iter().chain(&middle).chain(right).copied())
    }

    /// The row of `groups`, largest piece first.
    pub fn sorted(groups: impl IntoIterator<Item = (T, u64)>) -> Self {
        Self::sorting(groups.into_iter().collect())
    }

    /// A function of its own, so that the sort is compiled once for all types of iterator.
    fn sorting(mut groups: SmallVec<[(T, u64); 16]>) -> Self {
        groups.sort_unstable_by(|a, b| b.cmp(a));
        Self::from_groups(groups)
    }

    /// The pieces that pass `keep`, each as a row, unless this row is one piece. More than 16
    /// equal neighbours come as two half rows, which the caller splits again, so that a trillion
    /// copies are never listed.
    pub fn components(&self, keep: impl Fn(T) -> bool) -> Option<impl Iterator<Item = Self>> {
        let groups = self.groups.iter().filter(move |(piece, _)| keep(*piece));
        let rows = groups.flat_map(|&(piece, copies)| {
            let (half, singles) = if copies > 16 { (copies / 2, copies % 2) } else { (0, copies) };
            let sizes =
                [half; 2].into_iter().filter(|&half| half > 0).chain((0..singles).map(|_| 1));
            sizes.map(move |copies| Self::from_groups([(piece, copies)]))
        });
        (self.len() > 1).then_some(rows)
    }

    pub fn heap_bytes(&self) -> usize {
        if self.groups.spilled() { self.groups.capacity() * size_of::<(T, u64)>() } else { 0 }
    }
}

impl<T: Copy + Display> Display for Row<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, &(piece, copies)) in self.groups.iter().enumerate() {
            f.write_str(if place == 0 { "" } else { "," })?;
            match copies {
                ABBREVIATE_FROM.. => write!(f, "{piece}*{copies}")?,
                _ => notation::write_list(f, (0..copies).map(|_| piece), ",")?,
            }
        }
        Ok(())
    }
}

impl<T: Piece> Row<T> {
    /// The pieces that have a move, each with its copies.
    pub fn unfinished(&self) -> impl Iterator<Item = (T, u64)> {
        self.groups.iter().copied().filter(|(piece, _)| piece.moves() > 0)
    }

    /// The length of every play. It fits a word.
    pub fn moves_left(&self) -> u64 {
        self.unfinished().map(|(piece, copies)| piece.moves() * copies).sum()
    }

    /// The row without what cannot affect the game: order, orientation and `finished` pieces.
    pub fn canonical(&self, finished: T) -> Self {
        let last = (finished, u64::from(self.moves_left() == 0));
        let keys = self.unfinished().map(|(piece, copies)| (piece.key(), copies));
        Self::sorted(keys.chain([last]))
    }
}

/// Piles of chips.
impl Row<u64> {
    pub fn of_piles(groups: impl IntoIterator<Item = (u64, u64)>) -> Result<Self> {
        Self::checked(groups, u128::from, ["pile", "chips"])
    }

    pub fn read_piles(text: &str) -> Result<Self> {
        Self::of_piles(notation::groups(text, |size| notation::number(size, "a pile's size"))?)
    }

    /// The sum of the sizes.
    pub fn total(&self) -> u64 {
        self.groups.iter().map(|(size, copies)| size * copies).sum()
    }
}
