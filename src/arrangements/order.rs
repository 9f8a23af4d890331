//! The order in which the cells are decided.
//!
//! Ranks and seeded samples follow it, so a change here breaks them. That is also why it goes by the
//! width of the frontier alone, and asks the engine nothing.

use std::collections::{BTreeMap, BTreeSet};

use num_bigint::BigUint;

use super::Kind;

/// The cells that greedy orders start from: those in the fewest constraints.
const STARTS: usize = 4;
/// A piece takes a step for each pair of its cells, so a larger one does not count towards the cost.
const LARGEST_PIECE: usize = 256;
/// The sweeps along further axes are not tried.
const MOST_AXES: usize = 8;

/// A constraint is open from when any of its openers is decided, until all its closers are.
struct Constraints {
    openers: Vec<Vec<usize>>,
    closers: Vec<Vec<usize>>,
    /// For each cell, the constraints that it is an opener of, and those that it is a closer of.
    opens: Vec<Vec<usize>>,
    closes: Vec<Vec<usize>>,
}

pub(super) fn choose(names: &[String], kind: &Kind) -> Vec<usize> {
    let (cells, constraints) = (names.len(), Constraints::new(names.len(), kind));
    let mut sweeps = sweeps(names);
    let diagonal = sweeps.pop();
    let by_degree = sorted(cells, &|cell| vec![constraints.opens[cell].len() as i128]);
    let greedy = by_degree.iter().take(STARTS).flat_map(|&first| {
        [true, false].map(|goes_by_age| constraints.greedy(first, goes_by_age, &by_degree))
    });
    // The cost is rough. Along an axis, larger pieces and rules leave far fewer of the 2^width
    // positions possible than along a slant, and the rows repeat.
    let are_pairs = match kind {
        Kind::Tilings { pieces, .. } => pieces.iter().all(|it| it.cells.len() <= 2),
        Kind::Labellings { rules, .. } => rules.iter().all(|it| it.cells.len() <= 2),
    };
    let handicap = if are_pairs || sweeps.len() < 2 { 2u32 } else { 16 };
    let others = [(0..cells).collect()].into_iter().chain(diagonal).chain(greedy);
    let orders = sweeps.into_iter().map(|it| (1, it)).chain(others.map(|it| (handicap, it)));
    let best = orders.min_by_key(|(handicap, order)| constraints.cost(order) * handicap);
    best.expect("the given order is among them").1
}

/// The numbers below `count`, by rising key.
fn sorted(count: usize, key: &dyn Fn(usize) -> Vec<i128>) -> Vec<usize> {
    let keys = Vec::from_iter((0..count).map(key));
    crate::sort::order(count, &|a, b| keys[a].cmp(&keys[b]))
}

/// A sweep along each axis, and last one along the diagonal. The coordinates of a cell are the integers
/// in its name. Cells that have another number of them than most do come at the end.
fn sweeps(names: &[String]) -> Vec<Vec<usize>> {
    let coordinates = |name: &String| -> Vec<i128> {
        let words = name.split(|c: char| !c.is_ascii_digit() && c != '-');
        words.filter_map(|word| word.parse::<i64>().ok()).map(i128::from).collect()
    };
    let points = Vec::from_iter(names.iter().map(coordinates));
    let mut with_length = BTreeMap::<usize, usize>::new();
    points.iter().for_each(|point| *with_length.entry(point.len()).or_default() += 1);
    let axes = with_length.into_iter().max_by_key(|&(_, cells)| cells).map_or(0, |(axes, _)| axes);
    let sweep = |axis: Option<usize>| {
        sorted(names.len(), &|cell| match &points[cell][..] {
            point if point.len() != axes => vec![i128::MAX],
            point => [&[axis.map_or(point.iter().sum(), |axis| point[axis])], point].concat(),
        })
    };
    (0..axes.min(MOST_AXES)).map(Some).chain((axes > 0).then_some(None)).map(sweep).collect()
}

impl Constraints {
    fn new(cells: usize, kind: &Kind) -> Self {
        let (mut openers, closers): (Vec<Vec<usize>>, Option<Vec<Vec<usize>>>) = match kind {
            Kind::Tilings { pieces, .. } => {
                let mut near = Vec::from_iter((0..cells).map(|cell| BTreeSet::from([cell])));
                for piece in pieces.iter().filter(|piece| piece.cells.len() <= LARGEST_PIECE) {
                    piece.cells.iter().for_each(|&cell| near[cell].extend(&piece.cells));
                }
                let alone = (0..cells).map(|cell| vec![cell]).collect();
                (near.into_iter().map(Vec::from_iter).collect(), Some(alone))
            }
            Kind::Labellings { rules, .. } => {
                (rules.iter().map(|it| it.cells.clone()).collect(), None)
            }
        };
        for own in &mut openers {
            own.sort_unstable();
            own.dedup();
        }
        let closers = closers.unwrap_or_else(|| openers.clone());
        let [opens, closes] = [&openers, &closers].map(|lists| {
            let mut of_cell = vec![Vec::new(); cells];
            for (constraint, own) in lists.iter().enumerate() {
                own.iter().for_each(|&cell| of_cell[cell].push(constraint));
            }
            of_cell
        });
        Self { openers, closers, opens, closes }
    }

    /// The sum over the steps of 2 to the power of the number of open constraints.
    fn cost(&self, order: &[usize]) -> BigUint {
        let mut is_opened = vec![false; self.openers.len()];
        let mut waiting = Vec::from_iter(self.closers.iter().map(Vec::len));
        let (mut width, mut steps_of_width) = (0, BTreeMap::<usize, usize>::new());
        for &cell in order {
            for &constraint in &self.opens[cell] {
                width += usize::from(!std::mem::replace(&mut is_opened[constraint], true));
            }
            for &constraint in &self.closes[cell] {
                waiting[constraint] -= 1;
                width -= usize::from(waiting[constraint] == 0);
            }
            *steps_of_width.entry(width).or_default() += 1;
        }
        steps_of_width.into_iter().map(|(width, steps)| BigUint::from(steps) << width).sum()
    }

    /// From `first`, always takes a cell of an open constraint: the one that widens the frontier least,
    /// or else the one that has waited longest, as Cuthill and McKee do. With none, it takes the next of
    /// `fresh` that is undecided.
    fn greedy(&self, first: usize, goes_by_age: bool, fresh: &[usize]) -> Vec<usize> {
        let cells = self.opens.len();
        let mut widening = Vec::from_iter(self.opens.iter().map(|opened| opened.len() as i64));
        self.closers.iter().filter(|it| it.len() == 1).for_each(|only| widening[only[0]] -= 1);
        let mut is_opened = vec![false; self.openers.len()];
        let mut waiting = Vec::from_iter(self.closers.iter().map(Vec::len));
        let (mut is_decided, mut met_at) = (vec![false; cells], vec![None; cells]);
        let (mut order, mut candidates) = (Vec::new(), BTreeSet::<(i64, i64, usize)>::new());
        let mut fresh = [first].into_iter().chain(fresh.iter().copied());
        while let Some(cell) =
            candidates.pop_first().map(|it| it.2).or_else(|| fresh.find(|&it| !is_decided[it]))
        {
            is_decided[cell] = true;
            order.push(cell);
            let mut gains = |other: usize| {
                if !is_decided[other] {
                    let met = *met_at[other].get_or_insert(order.len() as i64);
                    let key = |by| if goes_by_age { (met, by, other) } else { (by, met, other) };
                    candidates.remove(&key(widening[other]));
                    widening[other] -= 1;
                    candidates.insert(key(widening[other]));
                }
            };
            for &constraint in &self.opens[cell] {
                if !std::mem::replace(&mut is_opened[constraint], true) {
                    self.openers[constraint].iter().copied().for_each(&mut gains);
                }
            }
            for &constraint in &self.closes[cell] {
                waiting[constraint] -= 1;
                if waiting[constraint] == 1 {
                    self.closers[constraint].iter().copied().for_each(&mut gains);
                }
            }
        }
        order
    }
}
