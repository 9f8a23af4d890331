//! Conway's values, against plain search and published facts.

mod games;
mod limits;
mod notation;
mod theory;
mod thermographs;
mod tokens;

use std::collections::HashMap;
use std::sync::Arc;

use playcount::Side;
use playcount::partisan::{Partisan, Value};
use proptest::prelude::*;
use proptest::sample::Index;

fn parsed(text: &str) -> Value {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

/// Positions, each with Left's and Right's options among the earlier ones.
#[derive(Clone, Debug)]
struct Graph(Arc<Vec<[Vec<usize>; 2]>>);

/// The first positions are the Nim heaps of 0 to `heaps - 1`, and `more` are random.
fn graphs(heaps: usize, more: usize) -> impl Strategy<Value = Graph> {
    let options = || prop::collection::vec(any::<(Index, bool)>(), 0..4);
    prop::collection::vec([options(), options()], more).prop_map(move |chosen| {
        let mut all: Vec<_> = (0..heaps).map(|n| [(0..n).collect(), (0..n).collect()]).collect();
        for sides in chosen {
            // Half of the options are among the latest positions, so that the games grow deep.
            let pick = |(index, is_late): (Index, bool)| {
                all.len() - 1 - index.index(if is_late { all.len().min(4) } else { all.len() })
            };
            all.push(sides.map(|side| side.into_iter().map(pick).collect()));
        }
        Graph(Arc::new(all))
    })
}

/// Positions side by side, each with whether its players are swapped.
type Sum = Vec<(usize, bool)>;

impl Graph {
    fn len(&self) -> usize {
        self.0.len()
    }

    fn options(&self, sum: &Sum, side: Side) -> Vec<Sum> {
        let mut options = Vec::new();
        for (part, &(position, is_negated)) in sum.iter().enumerate() {
            for &option in &self.0[position][side as usize ^ usize::from(is_negated)] {
                options.push([&sum[..part], &[(option, is_negated)], &sum[part + 1..]].concat());
            }
        }
        options
    }

    /// The value of the whole, which is not told of its parts.
    fn value(&self, sum: &[(usize, bool)]) -> Value {
        let graph = self.clone();
        let game = Partisan::try_new(sum.to_vec(), move |sum, side| Ok(graph.options(sum, side)));
        playcount::value(&game).unwrap()
    }

    fn values(&self) -> Vec<Value> {
        (0..self.len()).map(|position| self.value(&[(position, false)])).collect()
    }

    /// Whether `side` wins by moving first, by plain search.
    fn wins(&self, sum: &Sum, side: Side, known: &mut HashMap<(Sum, Side), bool>) -> bool {
        if let Some(&wins) = known.get(&(sum.clone(), side)) {
            return wins;
        }
        let wins = self.options(sum, side).iter().any(|next| !self.wins(next, side.other(), known));
        known.insert((sum.clone(), side), wins);
        wins
    }
}
