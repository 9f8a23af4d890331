//! How the paths to one position are held, in a *cell* of words, and how cells are added.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::{One, Signed, ToPrimitive};
use pulp::Arch;

use super::spans::RankSpan;
use crate::arith::residue;
use crate::arith::word::Divisor;
use crate::budget::Budget;
use crate::error::Result;

/// Past this total weight, limbs would have too few bits of their own.
const MAX_WEIGHT_BITS: u32 = 30;

/// What a pass counts in.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Numbers {
    /// Signed limbs, lowest first, with spare bits so that all moves are added before any carrying.
    Exact,
    Modulo(u64),
    /// One word that bounds the exact number's magnitude from above, in a unit that grows.
    Bounds,
}

pub(super) struct Arithmetic {
    pub numbers: Numbers,
    /// Empty if all are 1.
    weights: Vec<u64>,
    /// The magnitudes of the weights of the moves into one position add up to less than 2 to this power.
    weight_bits: u32,
    arch: Arch,
}

impl Arithmetic {
    /// `total` bounds the sum of the magnitudes of the weights of the moves into one position. `None` if
    /// it is too large.
    pub fn new(numbers: Numbers, weights: &[BigInt], total: &BigInt) -> Option<Self> {
        let weight_bits = match numbers {
            Numbers::Modulo(_) => 0,
            _ => total.bits().try_into().ok().filter(|&bits| bits <= MAX_WEIGHT_BITS)?,
        };
        let word = |weight: &BigInt| match numbers {
            Numbers::Exact => weight.to_i64().map(i64::cast_unsigned),
            Numbers::Modulo(modulus) => weight.mod_floor(&modulus.into()).to_u64(),
            Numbers::Bounds => weight.abs().to_u64(),
        };
        let weights = if weights.iter().all(One::is_one) { &[] } else { weights };
        let weights = weights.iter().map(word).collect::<Option<_>>()?;
        Some(Self { numbers, weights, weight_bits, arch: Arch::new() })
    }

    /// A limb is worth 2 to this power times the one before, and no limb's magnitude passes that
    /// power. So a sum over all moves stays below 2^62.
    pub fn limb_bits(&self) -> u32 {
        62 - self.weight_bits
    }

    /// The cells that hold `counts`, the words in each, and the power of 2 that is their unit.
    pub fn first_cells(
        &self,
        counts: &[BigUint],
        budget: &Budget,
    ) -> Result<(Vec<u64>, usize, u64)> {
        let bits = counts.iter().map(BigUint::bits).max().unwrap_or(0);
        let limb_bits = u64::from(self.limb_bits());
        let limb = |count: &BigUint, lowest: u64| {
            (0..limb_bits).fold(0, |limb, bit| limb | u64::from(count.bit(lowest + bit)) << bit)
        };
        Ok(match self.numbers {
            Numbers::Modulo(modulus) => {
                (counts.iter().map(|count| residue(count, modulus)).collect(), 1, 0)
            }
            Numbers::Bounds => {
                let unit_bits = bits.saturating_sub(limb_bits);
                let rounded_up = |count| limb(count, unit_bits) + u64::from(unit_bits > 0);
                (counts.iter().map(rounded_up).collect(), 1, unit_bits)
            }
            Numbers::Exact => {
                let width = bits.div_ceil(limb_bits).max(1);
                budget.check_memory(8.0 * width as f64 * counts.len() as f64, "the first layer")?;
                let limbs = |count| (0..width).map(move |at| limb(count, at * limb_bits));
                (counts.iter().flat_map(limbs).collect(), width as usize, 0)
            }
        })
    }

    /// Whether a move could make a highest limb of magnitude `top` carry.
    pub fn is_full(&self, top: u64) -> bool {
        self.numbers == Numbers::Exact && top >> (self.limb_bits() - 1 - self.weight_bits) != 0
    }

    /// The bits by which the unit of [`Numbers::Bounds`] grows, in a move from bounds up to `top`.
    pub fn shift(&self, top: u64) -> u32 {
        let bits = u64::BITS - top.leading_zeros() + self.weight_bits + 1;
        if self.numbers == Numbers::Bounds { bits.saturating_sub(self.limb_bits()) } else { 0 }
    }

    #[inline]
    pub fn signed(&self, word: u64) -> i128 {
        if self.numbers == Numbers::Exact { word.cast_signed().into() } else { word.into() }
    }

    /// The number with these limbs, lowest first.
    pub fn number(&self, limbs: impl DoubleEndedIterator<Item = i128>) -> BigInt {
        limbs.rev().fold(BigInt::ZERO, |high, limb| (high << self.limb_bits()) + limb)
    }

    /// Adds cells of `width` words along spans: those of length 1, and the others.
    pub fn add(&self, sums: &mut [u64], cells: &[u64], width: usize, spans: [&[RankSpan]; 2]) {
        let weights = &self.weights[..];
        match (self.numbers, weights.is_empty()) {
            (Numbers::Modulo(modulus), true) => self.arch.dispatch(
                #[inline(always)]
                || add_spans(sums, cells, 1, spans, |sum, cell, _| add_modulo(sum, cell, modulus)),
            ),
            (Numbers::Modulo(modulus), false) => {
                let divisor = Divisor::new(modulus);
                add_spans(sums, cells, 1, spans, |sum, cell, weight| {
                    add_modulo(sum, divisor.mul(cell, weights[weight]), modulus)
                });
            }
            (_, true) => self.arch.dispatch(
                #[inline(always)]
                || add_spans(sums, cells, width, spans, |sum, cell, _| sum.wrapping_add(cell)),
            ),
            (_, false) => self.arch.dispatch(
                #[inline(always)]
                || {
                    add_spans(sums, cells, width, spans, |sum, cell, weight| {
                        sum.wrapping_add(cell.wrapping_mul(weights[weight]))
                    });
                },
            ),
        }
    }

    /// Turns sums into cells, and gives a bound on the magnitude of their highest limbs.
    pub fn store(&self, sums: &[u64], cells: &mut [u64], width: usize, shift: u32) -> u64 {
        let bits = self.limb_bits();
        let magnitudes = |top: u64, limb: &u64| top | limb.cast_signed().unsigned_abs();
        self.arch.dispatch(
            #[inline(always)]
            || {
                if width == 1 {
                    let round_up = (1 << shift) - 1;
                    for (cell, sum) in cells.iter_mut().zip(sums) {
                        *cell = (sum + round_up) >> shift;
                    }
                    return cells.iter().fold(0, magnitudes);
                }
                // Each limb takes the carry of the one before, which goes no further. A highest limb
                // has none to give, so the cells need not be told apart.
                let carry = |sum: u64| (sum.cast_signed() + (1 << (bits - 1))) >> bits;
                let kept = |sum: u64| sum.wrapping_sub(carry(sum).cast_unsigned() << bits);
                cells[0] = kept(sums[0]);
                for ((limb, &sum), &lower) in cells[1..].iter_mut().zip(&sums[1..]).zip(sums) {
                    *limb = kept(sum).wrapping_add_signed(carry(lower));
                }
                cells[width - 1..].iter().step_by(width).fold(0, magnitudes)
            },
        )
    }
}

/// Gives each of the first so many `positions` a new highest limb. `cells` has the room.
pub(super) fn widen(cells: &mut [u64], positions: usize, width: usize) {
    for rank in (0..positions).rev() {
        cells.copy_within(rank * width..(rank + 1) * width, rank * (width + 1));
        cells[(rank + 1) * (width + 1) - 1] = 0;
    }
}

/// Unlike `add_residues`, it has no branch, and so takes the vector path.
#[inline(always)]
fn add_modulo(a: u64, b: u64, modulus: u64) -> u64 {
    let gap = modulus - b;
    a.wrapping_sub(gap).wrapping_add(std::hint::select_unpredictable(a < gap, modulus, 0))
}

#[inline(always)]
fn add_spans(
    sums: &mut [u64],
    cells: &[u64],
    width: usize,
    [singles, long]: [&[RankSpan]; 2],
    add: impl Fn(u64, u64, usize) -> u64 + Copy,
) {
    match width {
        1 => add_each(sums, cells, 1, singles.iter().map(|span| (span, 1)), add),
        2 => add_each(sums, cells, 2, singles.iter().map(|span| (span, 1)), add),
        _ => add_each(sums, cells, width, singles.iter().map(|span| (span, 1)), add),
    }
    add_each(sums, cells, width, long.iter().map(|span| (span, span.len.into())), add);
}

#[inline(always)]
fn add_each<'a>(
    sums: &mut [u64],
    cells: &[u64],
    width: usize,
    spans: impl Iterator<Item = (&'a RankSpan, usize)>,
    add: impl Fn(u64, u64, usize) -> u64,
) {
    for (span, len) in spans {
        let (from, to) = (usize::from(span.from) * width, usize::from(span.to) * width);
        let (sums, cells) = (&mut sums[to..to + len * width], &cells[from..from + len * width]);
        let weight = span.weight.into();
        let add = |sum, cell| add(sum, cell, weight);
        // Most spans are too short for the unrolled loop that the compiler would make.
        let (sums, cells) = add_chunks::<8>(sums, cells, usize::MAX, add);
        let (sums, cells) = add_chunks::<4>(sums, cells, 1, add);
        let (sums, cells) = add_chunks::<2>(sums, cells, 1, add);
        add_chunks::<1>(sums, cells, 1, add);
    }
}

/// Adds up to `most` chunks of `N` words, and gives the words that make no whole chunk.
#[inline(always)]
fn add_chunks<'a, const N: usize>(
    mut sums: &'a mut [u64],
    mut cells: &'a [u64],
    most: usize,
    add: impl Fn(u64, u64) -> u64,
) -> (&'a mut [u64], &'a [u64]) {
    for _ in 0..most {
        if sums.len() < N {
            break;
        }
        let (chunk, more): (&mut [u64; N], [u64; N]);
        (chunk, sums) = sums.split_first_chunk_mut().expect("a chunk is left");
        (more, cells) =
            cells.split_first_chunk().map(|(more, rest)| (*more, rest)).expect("as many");
        let mut total = *chunk;
        for word in 0..N {
            total[word] = add(total[word], more[word]);
        }
        *chunk = total;
    }
    (sums, cells)
}
