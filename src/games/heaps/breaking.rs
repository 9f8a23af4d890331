//! What Grundy's game and the octal games share. A position is a row of heaps, and a move takes
//! some matches from one heap and may break the rest in two. Grundy's game takes none.
//!
//! A heap is *live* if it has a move. The games differ in their *options*: for a heap of each size,
//! the numbers that a move may take, each with the [`Parts`] that it may leave.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use super::PART;
use crate::context::Context;
use crate::engines::sparse_space::{self, Rule};
use crate::error::{Error, Result};
use crate::games::notation;
use crate::games::row::Row;
use crate::position::{MAX_WINNING_MOVES, Nimber, Run};

/// The most heaps that can be given one by one.
pub(crate) const MAX_HEAPS: usize = 1_000_000;

/// The first parts that a move may leave, once it has taken some number of matches. In a row the
/// first part is the left one, and otherwise it is the smaller.
#[derive(Clone, Copy)]
pub(crate) struct Parts {
    /// A part of 0, if what remains may stay in one piece.
    pub unsplit: Option<u64>,
    /// Every part from 1 to this.
    pub largest_split: u64,
    /// All that remains, when matches are taken from the right end of a row.
    pub far_end: Option<u64>,
}

impl Parts {
    pub fn iter(self) -> impl Iterator<Item = u64> {
        self.unsplit.into_iter().chain(1..=self.largest_split).chain(self.far_end)
    }

    pub fn contains(self, part: u64) -> bool {
        [self.unsplit, self.far_end].contains(&Some(part))
            || (1..=self.largest_split).contains(&part)
    }
}

/// Each of `sizes` as a group of one heap.
pub(crate) fn listed(sizes: impl IntoIterator<Item = u64>) -> Result<Vec<(u64, u64)>> {
    let groups: Vec<_> = sizes.into_iter().take(MAX_HEAPS + 1).map(|size| (size, 1)).collect();
    if groups.len() > MAX_HEAPS {
        return Err(Error::too_large("at most a million heaps can be listed one by one"));
    }
    Ok(groups)
}

/// The live heaps, largest first.
pub(crate) fn live(heaps: &Row<u64>, is_live: impl Fn(u64) -> bool) -> Row<u64> {
    Row::sorted(heaps.groups().iter().copied().filter(|&(size, _)| is_live(size)))
}

/// Sorts the heaps if none is live, so that the ends of plays compare as multisets.
pub(crate) fn sorted_if_finished(heaps: Row<u64>, is_live: impl Fn(u64) -> bool) -> Row<u64> {
    let has_move = heaps.groups().iter().any(|&(size, _)| is_live(size));
    if has_move { heaps } else { Row::sorted(heaps.groups().iter().copied()) }
}

/// The size of the largest heap, or 0 if there is none.
pub(crate) fn largest(heaps: &Row<u64>) -> u64 {
    heaps.groups().iter().map(|&(size, _)| size).max().unwrap_or(0)
}

/// The nim-value of each heap.
pub(crate) fn nim_values(
    rule: &Rule,
    heaps: &Row<u64>,
    context: &mut Context,
) -> Result<Vec<Nimber>> {
    context.budget().check_memory(8.0 * heaps.len() as f64, "a value for each heap")?;
    sparse_space::with(rule, largest(heaps), context, |table, _| {
        Ok(heaps.iter().map(|size| Nimber::new(table.value(size).into())).collect())
    })
}

/// The runs of `heaps`, given the `moves` of the heap of some size at some place. Equal neighbours
/// with one move each make one run, so that ranking passes over a row of them in one step.
pub(crate) fn runs<M, I: Iterator<Item = M>>(
    heaps: &Row<u64>,
    moves: impl Fn(usize, u64) -> I + Copy,
) -> impl Iterator<Item = Run<M>> {
    let mut end = 0;
    heaps.groups().iter().flat_map(move |&(size, copies)| {
        let first = end;
        end += copies;
        let (listed, length) = match (copies > 1).then(|| moves(0, size).take(2).count()) {
            Some(0) => (0, 0),
            Some(1) => (1, copies),
            _ => (copies, 1),
        };
        let places = (first..first + listed).map_while(|place| place.try_into().ok());
        places.flat_map(move |place| moves(place, size)).map(move |mv| Run::new(mv, length))
    })
}

/// The moves that win in normal play, which are those that make the nim-sum 0. `live` holds the live
/// ones of `heaps`, and `to_move` is as for [`moves_by_size`].
pub(crate) fn winning_moves<M, I: Iterator<Item = (u64, Parts)>>(
    rule: &Rule,
    [heaps, live]: [&Row<u64>; 2],
    options: impl Fn(u64) -> I,
    to_move: fn(usize, u64, u64) -> M,
    context: &mut Context,
) -> Result<Vec<M>> {
    let (sum, largest) = (sparse_space::sum(rule, live.groups(), context)?, largest(live));
    if sum == 0 {
        return Ok(Vec::new());
    }
    sparse_space::with(rule, largest, context, |table, budget| {
        moves_by_size(heaps, to_move, |size| {
            let mut winning = Vec::new();
            // A heap past the table has no move.
            for (taken, parts) in options(size).filter(|_| size <= largest) {
                budget.check_cancelled()?;
                let (wanted, left) = (table.value(size) ^ sum, size - taken);
                let wins = |_: &u64| table.value(left) == wanted;
                let splits = table.splits_worth(wanted, left, parts.largest_split);
                let [first, last] = [parts.unsplit, parts.far_end].map(|part| part.filter(wins));
                let found = first.into_iter().chain(splits).chain(last).map(|part| (taken, part));
                winning.extend(found.take(MAX_WINNING_MOVES + 1 - winning.len()));
            }
            Ok(winning)
        })
    })
}

/// Some moves of each heap, in order, up to one more than the most that are listed.
///
/// `chosen` is asked once for each size of heap, and gives each move as the number taken and the
/// first part. `to_move` makes a move from a heap's place and those two.
pub(crate) fn moves_by_size<M>(
    heaps: &Row<u64>,
    to_move: fn(usize, u64, u64) -> M,
    mut chosen: impl FnMut(u64) -> Result<Vec<(u64, u64)>>,
) -> Result<Vec<M>> {
    let (mut moves, mut known, mut end) = (Vec::new(), BTreeMap::new(), 0);
    for &(size, copies) in heaps.groups() {
        let own = match known.entry(size) {
            Entry::Occupied(entry) => &*entry.into_mut(),
            Entry::Vacant(entry) => entry.insert(chosen(size)?),
        };
        end += copies;
        let places = (end - copies..end).take_while(|_| !own.is_empty());
        let at =
            |heap: u64| own.iter().map(move |&(taken, part)| to_move(heap as usize, taken, part));
        moves.extend(places.flat_map(at).take(MAX_WINNING_MOVES + 1 - moves.len()));
        if moves.len() > MAX_WINNING_MOVES {
            break;
        }
    }
    Ok(moves)
}

/// Reads `3`, or `3+4`, as the first part that a move leaves of `total` matches.
pub(crate) fn read_part(text: &str, total: u64) -> Result<u64> {
    let Some((part, rest)) = text.split_once('+') else { return notation::number(text, PART) };
    let (part, rest): (u64, u64) = (notation::number(part, PART)?, notation::number(rest, PART)?);
    if part.checked_add(rest) != Some(total) {
        return Err(Error::illegal_move(format_args!(
            "the parts must add up to {total}, and {part} and {rest} do not"
        )));
    }
    Ok(part)
}

pub(crate) fn read_heaps(text: &str) -> Result<Vec<(u64, u64)>> {
    notation::groups(text, |size| notation::number(size, "the size of a heap"))
}
