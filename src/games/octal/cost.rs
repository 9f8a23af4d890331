//! Refuses at once the heaps that an engine would first spend long exploring.

use super::Octal;
use crate::arith::primes::groups_for;
use crate::budget::Budget;
use crate::error::Result;

/// About the word operations of exploring one move, and the bytes kept for one heap.
const STEPS_PER_MOVE: f64 = 3000.0;
const BYTES_PER_HEAP: f64 = 100.0;
/// With more numbers to take than this, their combinations are taken to reach every heap in range.
const MOST_TAKES_WEIGHED: usize = 16;

/// Rough figures for the work of exploring a position.
pub(super) struct Cost {
    /// A bound on the bits of its count.
    pub bits: f64,
    /// Whether it is, or can become, several heaps.
    pub is_sum: bool,
    /// The different heaps that play from its largest can meet, and all their moves.
    heaps: f64,
    moves: f64,
    /// The lengths that the plays of one heap are told apart by: just 1 if it stays alone.
    lengths: f64,
}

impl Cost {
    pub fn of(Octal { code, heaps }: &Octal) -> Self {
        let (mut largest, mut count, mut matches) = (0f64, 0.0, 0.0);
        for &(size, copies) in heaps.groups().iter().filter(|&&(size, _)| code.is_live(size)) {
            largest = largest.max(size as f64);
            count += copies as f64;
            matches += (size * copies) as f64;
        }
        let (least, common) = code.least_and_common_take();
        let (least, common, most) = (least as f64, common as f64, code.most_taken() as f64);
        let (takes, sides) = (code.place_count() as f64, if code.has_rows() { 2.0 } else { 1.0 });
        let (splits, turns) = (code.rule().leaving_two.len() as f64, largest / least);
        if splits > 0.0 {
            return Self {
                bits: matches / least * (takes * matches).max(1.0).log2() + 1.0,
                is_sum: true,
                heaps: largest,
                moves: largest * sides * (takes + splits * largest / 4.0),
                lengths: turns,
            };
        }
        // The matches gone after k moves are a multiple of `common` from k·least to k·most, and
        // depend only on how often each number was taken.
        let by_range = turns * (1.0 + turns * (most - least) / common / 2.0);
        let mut by_choices = 1.0;
        for take in 1..=code.place_count().min(MOST_TAKES_WEIGHED + 1) {
            by_choices *=
                if take > MOST_TAKES_WEIGHED { largest } else { 1.0 + turns / take as f64 };
        }
        let heaps = (largest / common).min(by_range).min(by_choices);
        Self {
            // Each move also chooses its heap.
            bits: matches * (code.bits_per_match() + count.max(1.0).log2() / least) + 1.0,
            is_sum: count > 1.0,
            heaps,
            moves: heaps * sides * takes,
            lengths: if count > 1.0 { 1.0 + turns - largest / most } else { 1.0 },
        }
    }

    pub fn check_search(&self, budget: &Budget) -> Result<()> {
        budget.check_steps(self.moves * STEPS_PER_MOVE, "searching this game")?;
        budget.check_memory(self.heaps * BYTES_PER_HEAP, "searching this game")
    }

    pub fn check_count(&self, modulus: Option<u64>, budget: &Budget) -> Result<()> {
        let groups = if modulus.is_some() { 1.0 } else { groups_for(self.bits) };
        budget.check_steps(self.moves * (STEPS_PER_MOVE + groups * self.lengths), "the count")?;
        let each = if modulus.is_some() { 0.0 } else { self.bits / 32.0 };
        let counts = if self.is_sum {
            16.0 * (self.moves + self.heaps * self.lengths)
        } else {
            self.heaps * each
        };
        budget.check_memory(self.heaps * BYTES_PER_HEAP + counts, "the count")
    }
}
