//! The order of a diagram's levels. A diagram is small if few levels above any cut share a move with
//! one below, so this is a greedy search for an order of small vertex separation.

use std::collections::BTreeSet;

/// The most levels that a greedy order is started from.
const STARTS: usize = 12;
/// A greedy order takes a step for each pair of levels. There are fewer starts, or none, past this.
const MOST_STEPS: usize = 1 << 26;

/// An order of `levels` levels, given those that each move touches.
pub(super) fn choose(levels: usize, moves: &[Vec<usize>]) -> Vec<usize> {
    // A level that most moves touch, such as a clock, goes on top: there it rules moves out at once.
    let mut uses = vec![0; levels];
    moves.iter().flatten().for_each(|&level| uses[level] += 1);
    let is_hub = |level: &usize| 2 * uses[*level] > moves.len();
    let (mut hubs, given): (Vec<usize>, Vec<usize>) = (0..levels).partition(is_hub);

    let mut shares_move = vec![BTreeSet::new(); levels];
    for touched in moves {
        // Levels far apart in a very long move are linked through those between.
        for (at, &a) in touched.iter().enumerate().filter(|(_, level)| !is_hub(level)) {
            for &b in touched[..at].iter().rev().filter(|level| !is_hub(level)).take(16) {
                shares_move[a].insert(b);
                shares_move[b].insert(a);
            }
        }
    }
    let neighbours: Vec<Vec<usize>> = shares_move.into_iter().map(Vec::from_iter).collect();

    let mut best = (cost(&given, &neighbours), given.clone());
    let by_degree = crate::sort::order(given.len(), &|a, b| {
        neighbours[given[a]].len().cmp(&neighbours[given[b]].len())
    });
    for &first in by_degree.iter().take(STARTS.min(MOST_STEPS / (1 + levels * levels))) {
        let order = greedy(given[first], &given, &neighbours);
        let cost = cost(&order, &neighbours);
        if cost < best.0 {
            best = (cost, order);
        }
    }
    hubs.extend(best.1);
    hubs
}

/// The levels placed so far, of which those with a neighbour still to come are *open*.
struct Cut<'a> {
    neighbours: &'a [Vec<usize>],
    is_placed: Vec<bool>,
    to_come: Vec<usize>,
    /// For each level to come, the open levels that wait for it alone.
    closes: Vec<usize>,
    open: usize,
}

impl<'a> Cut<'a> {
    fn new(neighbours: &'a [Vec<usize>]) -> Self {
        let (levels, to_come) = (neighbours.len(), neighbours.iter().map(Vec::len).collect());
        Self {
            neighbours,
            is_placed: vec![false; levels],
            to_come,
            closes: vec![0; levels],
            open: 0,
        }
    }

    fn open_after(&self, level: usize) -> usize {
        self.open + usize::from(self.to_come[level] > 0) - self.closes[level]
    }

    fn place(&mut self, level: usize) {
        self.open = self.open_after(level);
        self.is_placed[level] = true;
        self.neighbours[level].iter().for_each(|&other| self.to_come[other] -= 1);
        for &waiting in self.neighbours[level].iter().chain([&level]) {
            if self.is_placed[waiting] && self.to_come[waiting] == 1 {
                let last = self.neighbours[waiting].iter().find(|&&other| !self.is_placed[other]);
                self.closes[*last.expect("one neighbour is to come")] += 1;
            }
        }
    }
}

/// About the nodes of a diagram, if each open level doubles them.
fn cost(order: &[usize], neighbours: &[Vec<usize>]) -> u128 {
    let mut cut = Cut::new(neighbours);
    let nodes = |&level: &usize| {
        cut.place(level);
        1 << cut.open.min(100)
    };
    order.iter().map(nodes).sum()
}

/// From `first`, always places the level that leaves the fewest open. Of equals it takes the one
/// that has had a placed neighbour the longest.
fn greedy(first: usize, levels: &[usize], neighbours: &[Vec<usize>]) -> Vec<usize> {
    let mut cut = Cut::new(neighbours);
    let mut met_at = vec![usize::MAX; neighbours.len()];
    let mut order = Vec::new();
    let mut next = Some(first);
    while let Some(level) = next {
        cut.place(level);
        neighbours[level].iter().for_each(|&other| met_at[other] = met_at[other].min(order.len()));
        order.push(level);
        let left = levels.iter().copied().filter(|&level| !cut.is_placed[level]);
        next = left.min_by_key(|&level| {
            (met_at[level] == usize::MAX, cut.open_after(level), met_at[level])
        });
    }
    order
}
