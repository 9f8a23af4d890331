//! Tails: the small parts of a position, with tables of where each move takes them.
//!
//! The tails of one weight are ranked by their number of parts, and then lexicographically. So
//! those that fit beside a given head come first, and one set of tables serves every head.

use rayon::prelude::*;

use crate::budget::Budget;
use crate::error::Result;

/// The largest part that a tail can be asked to hold.
pub(super) const MAX_CUT: usize = 9;

/// How many copies a tail has of each part. Entry 0, for piles of one chip, is ignored.
pub(super) type Copies = [usize; MAX_CUT + 1];

/// Counts and ranks the partitions into parts up to `cut` that hold at most `chips` chips.
pub(super) struct Tails {
    chips: usize,
    cut: usize,
    /// By weight and number of parts, and then by a bound on the parts: how many tails there are.
    exactly: Vec<[usize; MAX_CUT + 1]>,
    /// By weight and number of parts: how many tails have fewer parts.
    fewer: Vec<usize>,
}

impl Tails {
    pub fn new(chips: usize, cut: usize) -> Self {
        let stride = chips + 2;
        let mut exactly = vec![[0; MAX_CUT + 1]; stride * stride];
        let mut fewer = vec![0; stride * stride];
        exactly[0].fill(1);
        for weight in 0..=chips {
            for parts in 0..=chips - weight {
                let at = weight * stride + parts;
                for largest in (1..=cut).filter(|_| parts > 0) {
                    let with_largest = (weight.checked_sub(largest))
                        .map_or(0, |rest| exactly[rest * stride + parts - 1][largest]);
                    exactly[at][largest] = exactly[at][largest - 1] + with_largest;
                }
                fewer[at + 1] = fewer[at] + exactly[at][cut];
            }
        }
        Self { chips, cut, exactly, fewer }
    }

    fn at(&self, weight: usize, parts: usize) -> usize {
        weight * (self.chips + 2) + parts
    }

    /// How many tails of this weight hold at most `room` chips.
    pub fn fitting(&self, weight: usize, room: usize) -> usize {
        room.checked_sub(weight).map_or(0, |parts| self.fewer[self.at(weight, parts + 1)])
    }

    /// The rank of a tail among those of its weight.
    pub fn rank(&self, copies: &Copies) -> usize {
        let (mut at, mut rank) = (0, 0);
        for (part, &copies) in copies.iter().enumerate().take(self.cut + 1).skip(1) {
            // The tails with at least as many copies of this part do not come earlier.
            let not_earlier = self.exactly[at][part];
            at += self.at(part * copies, copies);
            rank += self.exactly[at][part] - not_earlier;
        }
        self.fewer[at] + rank
    }

    /// Visits in order the ways to finish `copies` with `parts` parts up to `largest`.
    fn each(
        &self,
        (weight, parts): (usize, usize),
        largest: usize,
        copies: &mut Copies,
        visit: &mut impl FnMut(&Copies),
    ) {
        if self.exactly[self.at(weight, parts)][largest] == 0 {
            return;
        }
        if largest == 1 {
            copies[1] = parts;
            return visit(copies);
        }
        for taken in 0..=parts.min(weight / largest) {
            copies[largest] = taken;
            self.each((weight - taken * largest, parts - taken), largest - 1, copies, visit);
        }
    }

    /// The moves of the tails of each weight up to `heaviest`.
    pub fn moves(&self, heaviest: usize, budget: &Budget) -> Result<Vec<TailMoves>> {
        (0..heaviest + 1).into_par_iter().map(|weight| self.moves_of(weight, budget)).collect()
    }

    fn moves_of(&self, weight: usize, budget: &Budget) -> Result<TailMoves> {
        let mut moves = TailMoves { split_starts: vec![0], ..TailMoves::default() };
        for parts in 0..=self.chips - weight {
            budget.check_cancelled()?;
            let spare_chips = self.chips - weight - parts;
            self.each((weight, parts), self.cut, &mut Copies::default(), &mut |copies| {
                self.record(*copies, spare_chips, &mut moves);
            });
        }
        moves.joined.iter_mut().for_each(Vec::shrink_to_fit);
        moves.splits.shrink_to_fit();
        moves.split_starts.shrink_to_fit();
        Ok(moves)
    }

    fn record(&self, copies: Copies, spare_chips: usize, moves: &mut TailMoves) {
        for part in 1..=self.cut {
            if part < spare_chips {
                let mut joined = copies;
                joined[part] += 1;
                moves.joined[part].push(self.rank(&joined) as u32);
            }
            for small in (0..part.div_ceil(2)).filter(|_| copies[part] > 0) {
                let mut split = copies;
                split[part] -= 1;
                split[small] += 1;
                split[part - 1 - small] += 1;
                moves.splits.push(self.rank(&split) as u32);
            }
        }
        moves.split_starts.push(moves.splits.len() as u32);
    }
}

/// Where the tails of one weight go, as ranks. The plan keeps all of these within a `u32`.
#[derive(Default)]
pub(super) struct TailMoves {
    /// For each part: every tail with that part added, as far as the chips allow.
    pub joined: [Vec<u32>; MAX_CUT + 1],
    /// The results of splitting a part of the tail itself, for one tail after another.
    pub splits: Vec<u32>,
    /// Where each tail's `splits` begin, and where the last one's end.
    pub split_starts: Vec<u32>,
}
