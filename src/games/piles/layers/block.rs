//! The inner loop: the counts of all the positions of one layer that share a head.

use pulp::{Simd, WithSimd};

use super::cells::Adder;
use super::pass::{Index, Layer};

/// Positions summed at a time, so that their sums stay in the first-level cache.
const BATCH: usize = 256;

/// A move in the head: the block that it leads to, and the parts that it hands to the tail.
#[derive(Clone, Copy)]
struct HeadMove {
    start: usize,
    /// The larger first, with 0 for none.
    handed: [usize; 2],
}

/// A run of whole blocks to fill from the layer below.
pub(super) struct Blocks<'a, A> {
    pub adder: A,
    pub index: &'a Index,
    pub below: &'a Layer,
    pub first_head: usize,
    /// Where each block begins in its layer, and where the last one ends.
    pub starts: &'a [usize],
    pub width: usize,
    pub words: &'a mut [u64],
}

impl<A: Adder> WithSimd for Blocks<'_, A> {
    /// The largest top word written.
    type Output = u64;

    // Inlining lets the compiler use the vectors that were detected.
    #[inline(always)]
    fn with_simd<S: Simd>(self, _: S) -> u64 {
        let Self { adder, index, below, first_head, starts, width, words } = self;
        let cells: &[A::Cell] = bytemuck::cast_slice(below.words());
        let mut outputs = words.chunks_exact_mut(width);
        let (mut moves, mut sums, mut top) = (Vec::new(), vec![A::ZERO; BATCH], 0);
        for (head, ends) in (first_head..).zip(starts.windows(2)) {
            let states = ends[1] - ends[0];
            if states == 0 {
                continue;
            }
            let parts = index.heads.unrank(head);
            let weight = below.weight + 1 - parts.iter().sum::<usize>();
            list_moves(index, below, &parts, &mut moves);
            for first in (0..states).step_by(BATCH) {
                let sums = &mut sums[..BATCH.min(states - first)];
                split_tails::<A>(sums, first, index, weight, &cells[below.starts[head]..]);
                for step in &moves {
                    split_head::<A>(sums, first, index, weight, step.handed, &cells[step.start..]);
                }
                for (sum, output) in sums.iter().zip(&mut outputs) {
                    adder.store(*sum, output);
                    top = top.max(output[width - 1]);
                }
            }
        }
        top
    }
}

/// Lists the splits of the parts of a head.
fn list_moves(index: &Index, below: &Layer, parts: &[usize], moves: &mut Vec<HeadMove>) {
    moves.clear();
    let mut before = index.heads.walk();
    for (place, &part) in parts.iter().enumerate() {
        let after = &parts[place + 1..];
        // Equal parts split alike, so only the last of them is split.
        if after.first() != Some(&part) {
            let (mut walk, mut rest) = (before, after);
            for small in 0..part.div_ceil(2) {
                let large = part - 1 - small;
                walk.pass_above(&mut rest, large);
                let (head, handed) = if large <= index.cut {
                    (walk, [large, small])
                } else if small <= index.cut {
                    (walk.then(large).then_all(rest), [small, 0])
                } else {
                    let (mut walk, mut rest) = (walk.then(large), rest);
                    walk.pass_above(&mut rest, small);
                    (walk.then(small).then_all(rest), [0, 0])
                };
                moves.push(HeadMove { start: below.starts[head.rank], handed });
            }
        }
        before = before.then(part);
    }
}

/// Starts the sums of the tails from rank `first` with the moves that leave the head alone.
#[inline(always)]
fn split_tails<A: Adder>(
    sums: &mut [A::Sum],
    first: usize,
    index: &Index,
    weight: usize,
    block: &[A::Cell],
) {
    let moves = &index.tail_moves[weight];
    for (sum, ends) in sums.iter_mut().zip(moves.split_starts[first..].windows(2)) {
        let mut total = A::ZERO;
        for &tail in &moves.splits[ends[0] as usize..ends[1] as usize] {
            total = A::add(total, &block[tail as usize]);
        }
        *sum = total;
    }
}

/// Adds one move in the head to the sums of the tails from rank `first`.
#[inline(always)]
fn split_head<A: Adder>(
    sums: &mut [A::Sum],
    first: usize,
    index: &Index,
    weight: usize,
    handed: [usize; 2],
    block: &[A::Cell],
) {
    let batch = first..first + sums.len();
    match handed {
        [0, _] => {
            for (sum, cell) in sums.iter_mut().zip(&block[batch]) {
                *sum = A::add(*sum, cell);
            }
        }
        [part, 0] => {
            for (sum, &tail) in sums.iter_mut().zip(&index.tail_moves[weight].joined[part][batch]) {
                *sum = A::add(*sum, &block[tail as usize]);
            }
        }
        [large, small] => {
            let with_small = &index.tail_moves[weight].joined[small][batch];
            let with_large = &index.tail_moves[weight + small].joined[large][..];
            for (sum, &tail) in sums.iter_mut().zip(with_small) {
                *sum = A::add(*sum, &block[with_large[tail as usize] as usize]);
            }
        }
    }
}
