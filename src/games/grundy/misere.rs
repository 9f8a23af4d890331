//! Misère play, which has no known formula: the solver searches multisets of heaps.
//!
//! A function that reaches a general engine is `#[inline]`, so that the engine is compiled for this
//! game only in a crate that calls it.

use super::{Grundy, smaller_parts};
use crate::context::Context;
use crate::engines::sums::{self, WithoutShortcuts};
use crate::error::{Error, Result};
use crate::games::row::Row;
use crate::position::Outcome;

/// The most matches that are searched.
const MAX_MATCHES: u64 = 140;
/// Any smaller heap behaves as a Nim heap of at most two, and these as one of two.
const LEAST_LARGE: u64 = 13;
const WORTH_TWO: [u64; 3] = [5, 8, 11];

/// Whether the first player wins, given each heap's size with its copies.
pub(super) fn first_wins(
    groups: impl Iterator<Item = (u64, u64)> + Clone,
    context: &mut Context,
) -> Result<bool> {
    let large = groups.clone().filter(|&(size, _)| size >= LEAST_LARGE);
    let in_large: u64 = large.map(|(size, copies)| size * copies).sum();
    let twos = groups.clone().filter(|(size, _)| WORTH_TWO.contains(size));
    let matches = in_large + twos.map(|(_, copies)| WORTH_TWO[0] * copies).sum::<u64>();
    if in_large > 0 && matches > MAX_MATCHES {
        return Err(Error::too_large(format_args!(
            "misère play of Grundy's game has no known formula, and its search takes at most \
             {MAX_MATCHES} matches, not {matches}; normal play goes much further"
        )));
    }
    let heap =
        |(size, copies)| (WithoutShortcuts(Grundy { heaps: Row::sorted([(size, 1)]) }), copies);
    let heaps: Vec<_> = groups.filter(|&(_, copies)| copies > 0).map(heap).collect();
    Ok(sums::misere_outcome(&heaps, context)? == Outcome::Win)
}

/// The winning splits of a heap of `size`, each as the 0 matches taken and the smaller part. No two
/// of `groups` have the same size.
#[inline]
pub(super) fn winning_splits(
    groups: &[(u64, u64)],
    size: u64,
    context: &mut Context,
) -> Result<Vec<(u64, u64)>> {
    let rest = groups.iter().map(|&(other, copies)| (other, copies - u64::from(other == size)));
    let mut parts = Vec::new();
    for part in smaller_parts(size) {
        if !first_wins(rest.clone().chain([(part, 1), (size - part, 1)]), context)? {
            parts.push((0, part));
        }
    }
    Ok(parts)
}
