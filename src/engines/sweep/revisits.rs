//! Notices positions that come back in later layers.

use rustc_hash::FxHashMap;

use super::index::{LayerKey, hash_of, shard_of};
use super::layer::Layer;

/// The most positions that are followed.
const SAMPLE: usize = 2048;

/// Past this rate, search is the better engine.
const WASTEFUL: f64 = 0.75;
/// Past this rate, the game may well have a cycle.
const SUSPECT: f64 = 32.0;

/// Says when a sweep should give way to search.
#[derive(Default)]
pub(crate) struct Watch {
    /// If search can take over cheaply: all that this sweep has met, and earlier ones like it.
    pub history: Option<Revisits>,
    /// The most moves to make, in a game that may be endless.
    pub most_moves: Option<u64>,
    /// Starts afresh whenever the depth doubles, so that a small cycle shows after a large game.
    recent: Revisits,
}

impl Watch {
    /// Takes in the layer after `moves` moves, and says whether positions come back too often.
    pub fn objects_to<S: LayerKey>(&mut self, layer: &Layer<S>, moves: u64) -> bool {
        if moves.is_power_of_two() {
            self.recent = Revisits::default();
        }
        self.recent.note(layer) > SUSPECT
            || self.history.as_mut().is_some_and(|history| history.note(layer) > WASTEFUL)
    }
}

/// A fair sample of the positions met, and how often each came back. It holds those whose hash is
/// at most a bound, which halves whenever there are too many.
#[derive(Default)]
pub(crate) struct Revisits {
    sample: FxHashMap<u64, Seen>,
    halvings: u32,
    layers: u64,
    /// The sum of the sample's returns, and how many of it were first met in the latest layer.
    returns: u64,
    newcomers: usize,
}

struct Seen {
    latest_layer: u64,
    returns: u64,
}

impl Revisits {
    /// Takes in a layer, and gives the [rate](Self::rate).
    fn note<S: LayerKey>(&mut self, layer: &Layer<S>) -> f64 {
        self.layers += 1;
        self.newcomers = 0;
        for (number, shard) in layer.shards().iter().enumerate() {
            if number > shard_of(self.bound(), layer.shards().len()) {
                break;
            }
            shard.states().iter().for_each(|state| self.note_hash(hash_of(state)));
        }
        self.rate()
    }

    /// For each position of the layers before the latest, how often it has come back on average.
    /// It is 0 until there is enough to go by.
    fn rate(&self) -> f64 {
        if self.returns < 16 {
            return 0.0;
        }
        self.returns as f64 / (self.sample.len() - self.newcomers) as f64
    }

    fn bound(&self) -> u64 {
        u64::MAX >> self.halvings
    }

    fn note_hash(&mut self, hash: u64) {
        if hash > self.bound() {
            return;
        }
        if let Some(seen) = self.sample.get_mut(&hash) {
            // Within one layer, an equal hash belongs to another position.
            let returned = u64::from(seen.latest_layer < self.layers);
            *seen = Seen { latest_layer: self.layers, returns: seen.returns + returned };
            self.returns += returned;
            return;
        }
        self.sample.insert(hash, Seen { latest_layer: self.layers, returns: 0 });
        self.newcomers += 1;
        if self.sample.len() > SAMPLE {
            self.halvings += 1;
            let bound = self.bound();
            self.sample.retain(|&hash, _| hash <= bound);
            self.returns = self.sample.values().map(|seen| seen.returns).sum();
            let is_new = |seen: &&Seen| seen.returns == 0 && seen.latest_layer == self.layers;
            self.newcomers = self.sample.values().filter(is_new).count();
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::tests::{Key, graph};
    use super::*;
    use crate::Budget;

    #[test]
    fn the_rate_is_exact_for_a_small_game_and_near_for_a_large_one() {
        for (step, tolerance) in [(100, 0.0), (1500, 0.1)] {
            let (graph, budget, mut revisits) = (graph(), Budget::new(), Revisits::default());
            let (mut seen, mut returns) = (BTreeSet::new(), 0);
            for moves in 0..7 {
                // A window slides along, and holds each number for three layers.
                let mut keys = (moves * step..(moves + 3) * step).map(|n| Key(3 * n));
                let earlier = seen.len().max(1);
                returns += keys.clone().filter(|key| !seen.insert(key.clone())).count();
                let layer = Layer::gather(&graph, 3 * step as usize, &budget, &mut |outbox| {
                    keys.try_for_each(|key| outbox.sender(&[1]).send(key, 0))
                });
                let (rate, exact) =
                    (revisits.note(&layer.unwrap()), returns as f64 / earlier as f64);
                assert!((rate - exact).abs() <= tolerance * exact, "{rate} for {exact}");
                assert!(revisits.sample.len() <= SAMPLE);
            }
        }
    }
}
