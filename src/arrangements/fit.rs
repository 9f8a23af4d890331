//! Refuses at once what cannot fit. The width alone does not tell, since most of the states that it
//! allows may never be reached.
//!
//! Where the diagrams are small, they give the sizes of the first layers exactly. Where they are not,
//! as for a random graph, the birthday paradox gives a bound: among n independent walks into a layer of
//! s positions, about n²/2s pairs or more end in the same one. So if none do, the layer is large.

use std::hash::BuildHasher;

use chacha20::rand_core::Rng;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::frontier::{Frontier, make_move};
use crate::budget::Budget;
use crate::engines::ranked;
use crate::error::Result;

/// The collisions of walks to be expected in a layer that fits. The chance of none is e^−14, one in a million.
const EXPECTED_PAIRS: f64 = 14.0;
/// Walks are tried only on a frontier that allows more states than this.
const LEAST_STATES_FOR_WALKS: f64 = 1e19;
/// The walks of the first round, and the most steps that they take.
const FIRST_WALKS: f64 = 512.0;
const MOST_STEPS: usize = 2048;
/// The layers in which each round compares its walks.
const LOOKS: usize = 16;

impl Frontier {
    pub fn check_layers_fit(&self, budget: &Budget) -> Result<()> {
        let mut values = vec![1; self.width + 1];
        for effect in self.moves.iter().flat_map(|mv| &mv.effects) {
            values[effect.place] = values[effect.place].max(effect.most + 1);
        }
        let states: f64 = values[1..].iter().map(|&it| f64::from(it)).product();
        if budget.has_room_for(16.0 * states) {
            return Ok(());
        }
        let explain = |error| self.explain(error);
        ranked::check_first_layers(&self.problem(&self.plain_moves(false)), budget)
            .map_err(explain)?;
        if states > LEAST_STATES_FOR_WALKS {
            self.check_by_walks(budget).map_err(explain)?;
        }
        Ok(())
    }

    /// The birthday test, in rounds of more and more walks. A round ends the test unless some layer has no
    /// collision, and the next one walks twice as far as the first such layer.
    fn check_by_walks(&self, budget: &Budget) -> Result<()> {
        let enough = (2.0 * EXPECTED_PAIRS * budget.room() as f64 / 8.0).sqrt();
        let (mut walks, mut steps) = (FIRST_WALKS, self.steps().min(MOST_STEPS));
        while walks < 4.0 * enough.min(1e6) {
            let stride = steps.div_ceil(LOOKS);
            let walk = |seed| budget.check_cancelled().map(|()| self.walk(seed, steps, stride));
            let all: Vec<_> = (0..walks as u64).into_par_iter().map(walk).collect::<Result<_>>()?;
            let apart = |look: usize| {
                let ends = Vec::from_iter(all.iter().filter_map(|hashes| hashes.get(look)));
                let never_meet = FxHashSet::from_iter(&ends).len() == ends.len();
                (never_meet && 2 * ends.len() > all.len()).then_some((look, ends.len() as f64))
            };
            let Some((look, ended)) = (0..LOOKS).find_map(apart) else { break };
            let (made, bytes) = ((look + 1) * stride, 4.0 * ended * (ended - 1.0) / EXPECTED_PAIRS);
            budget
                .check_memory(bytes, format_args!("at the least, the layer after {made} moves"))?;
            // The number of walks grows by even factors of at most 16, up to what is enough.
            let factor = (1.1 * enough / ended).max(2.0);
            walks *= factor.powf(1.0 / (factor.log2() / 4.0).ceil());
            steps = self.steps().min(2 * made);
        }
        Ok(())
    }

    /// A hash of the position after every so many steps of a random walk, until that has no move.
    fn walk(&self, seed: u64, steps: usize, stride: usize) -> Vec<u64> {
        let (mut generator, mut tokens) = (crate::random::generator(seed), self.start());
        let (mut hashes, mut legal) = (Vec::new(), Vec::new());
        for (made, own) in (1usize..).zip(&self.of_step[..steps]) {
            legal.clear();
            legal.extend(self.moves[own.clone()].iter().filter(|mv| mv.is_enabled(&tokens)));
            let Some(choice) = (generator.next_u32() as usize).checked_rem(legal.len()) else {
                break;
            };
            make_move(legal[choice], &mut tokens);
            hashes.extend(made.is_multiple_of(stride).then(|| FxBuildHasher.hash_one(&tokens)));
        }
        hashes
    }
}
