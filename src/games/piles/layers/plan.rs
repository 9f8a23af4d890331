//! What a pass needs, worked out before it allocates: its cut, limbs, memory and steps.

use std::fmt::Display;

use num_bigint::BigUint;

use super::cells::{LIMB_BITS, MAX_LIMBS};
use super::tails::{MAX_CUT, Tails};
use crate::arith::check_modulus;
use crate::budget::Budget;
use crate::error::{Error, Result};

/// With no more chips than this, a head's weight fits a byte and a position has under 128 moves.
pub(super) const MAX_CHIPS: u64 = 255;

/// About how many partitions `total` has, which is how many positions a full pass visits.
pub(crate) fn states(total: u64) -> f64 {
    // The first term of Rademacher's series.
    let shifted = total.max(1) as f64 - 1.0 / 24.0;
    let exponent = std::f64::consts::PI * (shifted * 2.0 / 3.0).sqrt();
    (exponent.exp() / (48f64.sqrt() * shifted) * (1.0 - 1.0 / exponent)).clamp(1.0, f64::MAX)
}

/// A pass over the positions of at most `chips` chips, up to those with `last` moves left.
pub(super) struct PassPlan {
    pub chips: usize,
    pub last: usize,
    pub modulus: Option<u64>,
    /// The largest part that belongs to a tail.
    pub cut: usize,
    pub layers: Vec<LayerPlan>,
}

pub(super) struct LayerPlan {
    pub states: u64,
    /// No position of the layer has more moves than this.
    pub most_moves: u64,
    /// Words that are certain to hold any count of the layer.
    pub width: usize,
}

impl LayerPlan {
    pub fn words(&self) -> f64 {
        self.states as f64 * self.width as f64
    }

    /// About how many words are added to fill the layer.
    pub fn steps(&self) -> f64 {
        self.words() * self.most_moves as f64
    }
}

impl PassPlan {
    pub fn new(chips: u64, last: u64, modulus: Option<u64>) -> Result<Self> {
        check_modulus(modulus)?;
        if chips > MAX_CHIPS {
            return Err(Error::too_large(format_args!(
                "counting piles by layers takes at most {MAX_CHIPS} chips, \
                 and needs tens of gigabytes from about 130"
            )));
        }
        let (chips, last) = (chips as usize, last as usize);
        // After round `parts`: the partitions of each weight into at most that many parts.
        let mut partitions = vec![0; chips + 1];
        partitions[0] = 1;
        let mut states = partitions.clone();
        for parts in 1..=chips {
            for weight in parts..=chips {
                partitions[weight] += partitions[weight - parts];
            }
            states[chips - parts] = partitions[chips - parts];
        }
        // A count is a sum of at most `most_moves` counts of the layer below.
        let mut bound = BigUint::from(1u8);
        let layers = (0..=last).map(|weight| {
            // A part m splits in ⌈m/2⌉ ways, and j different odd parts weigh at least j².
            let most_moves = ((weight + weight.isqrt()).min(chips) / 2).max(1) as u64;
            bound *= most_moves;
            let limbs = bound.bits().div_ceil(LIMB_BITS.into()) as usize;
            LayerPlan { states: states[weight], most_moves, width: modulus.map_or(limbs, |_| 1) }
        });
        Ok(Self { chips, last, modulus, cut: best_cut(chips), layers: layers.collect() })
    }

    pub fn steps(&self) -> f64 {
        self.layers.iter().map(LayerPlan::steps).sum()
    }

    /// The words of the buffer that holds the even layers (0) or the odd ones (1) in turn.
    pub fn buffer_words(&self, parity: usize) -> f64 {
        self.layers.iter().skip(parity).step_by(2).map(LayerPlan::words).fold(0.0, f64::max)
    }

    /// Peak memory with two layers alive.
    pub fn pass_bytes(&self) -> f64 {
        8.0 * (self.buffer_words(0) + self.buffer_words(1)) + self.index_bytes(2)
    }

    /// Peak memory with every layer kept.
    pub fn table_bytes(&self) -> f64 {
        let words: f64 = self.layers.iter().map(LayerPlan::words).sum();
        8.0 * words + self.index_bytes(self.layers.len())
    }

    fn index_bytes(&self, layers_alive: usize) -> f64 {
        let mut heads_by_chips = vec![0.0; self.chips + 1];
        heads_by_chips[0] = 1.0;
        for size in self.cut + 2..=self.chips {
            for chips in size..=self.chips {
                heads_by_chips[chips] += heads_by_chips[chips - size];
            }
        }
        let heads: f64 = heads_by_chips.iter().sum();
        let counting_tables = (self.chips + 2).pow(2) * (MAX_CUT + 3) * 8;
        heads * (2 + 8 * layers_alive) as f64
            + 4.0 * self.tail_entries().sum::<f64>()
            + counting_tables as f64
    }

    /// For each weight, a bound on the entries of its tables of tail moves.
    fn tail_entries(&self) -> impl Iterator<Item = f64> {
        let tails = Tails::new(self.chips, self.cut);
        let each = 1 + self.cut + (self.cut + 1).pow(2) / 4;
        (0..=self.last).map(move |weight| (tails.fitting(weight, self.chips) * each) as f64)
    }

    /// Refuses `what` if this pass is past a limit, given that it needs `bytes`.
    pub fn check(&self, bytes: f64, budget: &Budget, what: impl Display) -> Result<()> {
        budget.check_steps(self.steps(), &what)?;
        budget.check_memory(bytes, &what)?;
        let addressable = bytes < isize::MAX as f64
            && self.layers.iter().all(|layer| layer.width <= MAX_LIMBS)
            && self.tail_entries().all(|entries| entries < f64::from(u32::MAX));
        if addressable {
            return Ok(());
        }
        Err(Error::too_large(format_args!("{what} has more positions than can be indexed")))
    }
}

/// A higher cut makes blocks longer and the tables of tail moves larger. This one follows timings
/// of `table A002846` to 55, 80, 90 and 98.
fn best_cut(chips: usize) -> usize {
    (chips / 30 + 4).min(MAX_CUT)
}
