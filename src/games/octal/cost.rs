//! Refuses at once the heaps that an engine would first spend long exploring.

use num_integer::Integer;

use super::Octal;
use super::code::Digits;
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
        let Digits { places, rule, bits_per_match, .. } = &*code.0;
        // The fewest and the most matches that a move takes, and a divisor of all such numbers.
        let least = places.first().map_or(0, |&(taken, _)| taken);
        let common = places.iter().fold(0, |all, (taken, _)| taken.gcd(&all));
        let [least, most, common] =
            [least, rule.most_taken() as u64, common].map(|taken| taken.max(1) as f64);
        let (takes, sides) = (places.len() as f64, if code.has_rows() { 2.0 } else { 1.0 });
        let (splits, turns) = (rule.leaving_two.len() as f64, largest / least);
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
        for take in 1..=places.len().min(MOST_TAKES_WEIGHED + 1) {
            by_choices *=
                if take > MOST_TAKES_WEIGHED { largest } else { 1.0 + turns / take as f64 };
        }
        let heaps = (largest / common).min(by_range).min(by_choices);
        Self {
            // Each move also chooses its heap.
            bits: matches * (bits_per_match + count.max(1.0).log2() / least) + 1.0,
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

/// For a code that splits no heap, an r such that a heap of n has at most 2^(rn) plays. By
/// induction, any r will do for which the sum of 2^(−r·taken) over a heap's moves is at most 1.
/// Bisection finds about the least.
pub(super) fn bits_per_match(places: &[(u64, u8)], has_rows: bool) -> f64 {
    let sides = if has_rows { 2.0 } else { 1.0 };
    let (mut low, mut high) = (0.0, 2.0);
    for _ in 0..40 {
        let r = f64::midpoint(low, high);
        let sum: f64 = places.iter().map(|&(taken, _)| sides * (-r * taken as f64).exp2()).sum();
        if sum > 1.0 { low = r } else { high = r }
    }
    high
}
