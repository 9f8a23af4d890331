//! Shows that guessed heaps have a split for every rare value below their guess.
//!
//! Each value has a bitmap of the recent heaps that have it. Taking off a part gives a value to
//! the heaps in one of these bitmaps, shifted by the part. The fullest bitmaps are tried first.

use std::cmp::Reverse;

use pulp::Arch;

use super::{NARROW, is_rare, vectorized};

/// The words of heaps that are settled together, and the most parts tried on them. Both are chosen
/// by the benchmark `grundy/nim-values`.
const WORDS: usize = 8;
const MAX_TRIES: usize = 1 << 14;

/// The places of the guesses that it could not confirm, in order.
///
/// `parts` has the values of the heaps from 0 to some reach. `recent` has those of that many heaps
/// before the guesses, and then the guesses, whose heaps are more than twice the reach.
pub(super) fn doubts(parts: &[u16], recent: &[u16], arch: Arch) -> Vec<usize> {
    let reach = parts.len() - 1;
    let guesses = &recent[reach..];
    if guesses.is_empty() {
        return Vec::new();
    }
    let words = guesses.len().div_ceil(64).next_multiple_of(WORDS);
    // The guesses start on a whole word of each bitmap.
    let lead = reach.div_ceil(64);
    let stride = lead + words + 1;
    let mut bitmaps = vec![0u64; NARROW * stride];
    let mut fullness = [0usize; NARROW];
    // The heaps whose guess is above the value in hand, and those left in doubt.
    let (mut above, mut doubts) = (vec![0u64; words], vec![0u64; words]);
    for (bit, &value) in (64 * lead - reach..).zip(recent) {
        let value = usize::from(value);
        if value < NARROW {
            bitmaps[value * stride + bit / 64] |= 1 << (bit % 64);
            fullness[value] += 1;
        } else if bit >= 64 * lead {
            doubts[bit / 64 - lead] |= 1 << (bit % 64);
        }
    }
    let mut fullest: Vec<usize> = (0..NARROW).filter(|&value| fullness[value] > 0).collect();
    fullest.sort_by_key(|&value| Reverse(fullness[value]));
    let mut parts_worth = vec![Vec::new(); NARROW];
    for (part, &value) in parts.iter().enumerate().skip(1) {
        if let Some(parts) = parts_worth.get_mut(usize::from(value)) {
            parts.push(part);
        }
    }

    let mut tries = Vec::with_capacity(MAX_TRIES);
    for wanted in (0..NARROW).rev() {
        if is_rare(wanted) {
            let starts = fullest.iter().flat_map(|&rest| {
                let start = 64 * (rest * stride + lead);
                parts_worth[rest ^ wanted].iter().map(move |part| start - part)
            });
            tries.clear();
            tries.extend(starts.take(MAX_TRIES));
            vectorized(
                arch,
                #[inline(always)]
                || cover(&bitmaps, &tries, &above, &mut doubts),
            );
        }
        let equal = &bitmaps[wanted * stride + lead..];
        above.iter_mut().zip(equal).for_each(|(above, equal)| *above |= equal);
    }
    (0..guesses.len()).filter(|place| doubts[place / 64] >> (place % 64) & 1 == 1).collect()
}

/// Adds to `doubts` the heaps of `needed` that have no bit in `bitmaps`, read from any of `starts`.
#[inline(always)]
fn cover(bitmaps: &[u64], starts: &[usize], needed: &[u64], doubts: &mut [u64]) {
    let blocks = needed.as_chunks::<WORDS>().0.iter().zip(doubts.as_chunks_mut::<WORDS>().0);
    for (block, (needed, doubts)) in blocks.enumerate() {
        let mut open = *needed;
        for batch in starts.chunks(16) {
            if open.iter().fold(0, |any, word| any | word) == 0 {
                break;
            }
            for start in batch {
                let (words, shift) = (&bitmaps[start / 64 + block * WORDS..][..=WORDS], start % 64);
                for word in 0..WORDS {
                    open[word] &= !(words[word] >> shift | words[word + 1] << 1 << (63 - shift));
                }
            }
        }
        doubts.iter_mut().zip(open).for_each(|(doubts, open)| *doubts |= open);
    }
}
