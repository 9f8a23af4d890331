//! The least common value that each heap lacks, which is its value unless it is rare.
//!
//! The 128 common values below 256 are the bits of a [`Set`]. Each recent heap has the set of just
//! its own value, so the splits that take off one rare part are a vector or, for many heaps at once.

use std::ops::Range;

use super::{NARROW, Tuning, is_rare, least_common, vectorized};
use crate::error::Result;

/// The heaps handled at once: their sets fill eight of the sixteen AVX2 registers.
const BLOCK: usize = 16;

/// Common values, each at its [`place`], low half first.
type Set = [u64; 2];

/// Drops bit 1 of a value, which its class and the other bits settle. This keeps the order of the
/// values in a class, and commutes with exclusive or.
fn place(value: u16) -> u16 {
    value >> 2 << 1 | value & 1
}

fn common_at(place: u16) -> u16 {
    let value = place >> 1 << 2 | place & 1;
    if is_rare(value.into()) { value | 2 } else { value }
}

/// The set of just `value`: empty unless it is common and narrow.
fn set_of(value: u16) -> u128 {
    let fits = usize::from(value) < NARROW && !is_rare(value.into());
    if fits { 1 << place(value) } else { 0 }
}

/// Rare heaps, arranged for the kernel.
struct Plan {
    /// For each rare value in turn: its heaps in `parts`, and its place exclusive-or the next one's.
    groups: Vec<(Range<usize>, u16)>,
    parts: Vec<usize>,
    /// Those that are tried one by one: within a block, past the window, or of a wide value.
    others: Vec<(usize, u16)>,
}

impl Plan {
    fn new(rare: &[(usize, u16)], window: usize) -> Self {
        let (mut fast, others): (Vec<_>, Vec<_>) = rare.iter().partition(|&&(part, value)| {
            (BLOCK..=window).contains(&part) && usize::from(value) < NARROW
        });
        // In the order of a Gray code, neighbouring values differ in few bits.
        let gray_rank = |value| (0..7).fold(0, |rank, shift| rank ^ place(value) >> shift);
        fast.sort_by_key(|&(_, value): &(usize, u16)| gray_rank(value));
        let (mut groups, mut start) = (Vec::new(), 0);
        for group in fast.chunk_by(|a, b| a.1 == b.1) {
            let end = start + group.len();
            let next = fast.get(end).map_or(0, |&(_, value)| value);
            groups.push((start..end, place(group[0].1 ^ next)));
            start = end;
        }
        Self { groups, parts: fast.iter().map(|&(part, _)| part).collect(), others }
    }

    /// The values that the planned parts give to each of the heaps that come after `sets`.
    #[inline(always)]
    fn block(&self, sets: &[Set]) -> [u64; 2 * BLOCK] {
        let words = sets.as_flattened();
        let mut seen = [0; 2 * BLOCK];
        // As in Horner's rule, a group's value is added to its sets by all the later turns.
        for (group, turn) in &self.groups {
            for part in &self.parts[group.clone()] {
                let rests = &words[words.len() - 2 * part..][..2 * BLOCK];
                for word in 0..2 * BLOCK {
                    seen[word] |= rests[word];
                }
            }
            add_to_places(&mut seen, *turn);
        }
        seen
    }
}

/// Moves each member of each set to its place exclusive-or `turn`.
#[inline(always)]
fn add_to_places(sets: &mut [u64; 2 * BLOCK], turn: u16) {
    const LOW_HALVES: [u64; 6] = [
        u64::MAX / 3,
        u64::MAX / 5,
        u64::MAX / 17,
        u64::MAX / 257,
        u64::MAX / 65537,
        u32::MAX as u64,
    ];
    let mut bits = turn & 63;
    while bits != 0 {
        let bit = bits.trailing_zeros();
        let (low, shift) = (LOW_HALVES[bit as usize], 1 << bit);
        for word in sets.iter_mut() {
            *word = (*word & low) << shift | *word >> shift & low;
        }
        bits &= bits - 1;
    }
    if turn & 64 != 0 {
        *sets = std::array::from_fn(|word| sets[word ^ 1]);
    }
}

/// Extends `values` to `end` heaps, supposing that none of the new ones is rare.
pub(super) fn extend(
    values: &mut Vec<u16>,
    end: usize,
    rare: &[(usize, u16)],
    ceiling: &mut u16,
    tuning: Tuning,
) -> Result<()> {
    let plan = Plan::new(rare, tuning.window);
    let halves = |set: u128| [set as u64, (set >> 64) as u64];
    let narrow: [u128; NARROW] = std::array::from_fn(|value| set_of(value as u16));
    let set_of = |value: u16| narrow.get(usize::from(value)).copied().unwrap_or(0);
    let first = values.len().saturating_sub(tuning.window);
    let mut sets: Vec<Set> = Vec::with_capacity(end - first);
    sets.extend(values[first..].iter().map(|&value| halves(set_of(value))));
    while values.len() < end {
        let block = vectorized(
            tuning.arch,
            #[inline(always)]
            || plan.block(&sets),
        );
        for (heap, &[low, high]) in (values.len()..end).zip(block.as_chunks().0) {
            let mut seen = u128::from(high) << 64 | u128::from(low);
            for &(part, value) in &plan.others {
                seen |= set_of(value ^ values[heap - part]);
            }
            let value = match seen {
                u128::MAX => least_common(heap, values, rare, *ceiling)?.0,
                _ => common_at(seen.trailing_ones() as u16),
            };
            *ceiling |= value;
            values.push(value);
            sets.push(halves(set_of(value)));
        }
    }
    Ok(())
}
