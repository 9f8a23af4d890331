//! Counts by length in whole numbers, by the schoolbook rule: plays of i and of j moves in two games
//! side by side interleave in C(i + j, i) ways.

use num_bigint::BigUint;

use super::graph::{Body, Graph, Id};
use crate::arith::tally::number_bytes;
use crate::arith::{Product, mul};
use crate::budget::Budget;
use crate::error::Result;

/// The number of plays of each length, from the shortest on.
pub(crate) struct Series {
    pub shortest: u64,
    pub plays: Vec<BigUint>,
}

impl Series {
    /// Both games side by side. It suits an `other` with few lengths, however long its plays are.
    pub fn beside(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let (longest, width) = (self.longest(), self.plays.len() + other.plays.len() - 1);
        let bits = self.bits()
            + other.bits()
            + Product::one().binomial(longest + other.longest(), longest).bits();
        let products = self.plays.len() as f64 * other.plays.len() as f64;
        budget.check_steps(products * (bits / 64.0).powf(1.5), "the count by length")?;
        budget.check_memory(width as f64 * number_bytes(bits), "the count by length")?;

        let mut plays = vec![BigUint::ZERO; width];
        for ((j, theirs), place) in (other.shortest..).zip(&other.plays).zip(0..) {
            let orders = Product::one().binomial(self.shortest + j, j).evaluate(budget)?;
            let mut weight = mul(theirs, &orders);
            for ((i, ours), sum) in (self.shortest..).zip(&self.plays).zip(&mut plays[place..]) {
                budget.check_cancelled()?;
                *sum += mul(ours, &weight);
                weight = weight * (i + j + 1) / (i + 1);
            }
        }
        Ok(Self { shortest: self.shortest + other.shortest, plays })
    }

    pub fn longest(&self) -> u64 {
        self.shortest + (self.plays.len() as u64 - 1)
    }

    fn bits(&self) -> f64 {
        self.plays.iter().map(BigUint::bits).max().unwrap_or(0) as f64
    }
}

/// Whether [`in_words`] can count these games. It is the quick way for millions of small ones.
pub(super) fn fits_words(graph: &Graph) -> bool {
    /// Pascal's triangle is made for each job, so it must be small.
    const LONGEST: u64 = 200;
    graph.nodes.iter().all(|node| node.bits < 127.0 && node.longest <= LONGEST)
}

/// The plays by length of each of `wanted`.
pub(super) fn in_words(graph: &Graph, wanted: &[Id], budget: &Budget) -> Result<Vec<Vec<BigUint>>> {
    let side = graph.nodes.iter().map(|node| node.longest as usize + 1).max().unwrap_or(1);
    // C(i + j, i), at i · side + j. One that wraps is never used, since the counts fit.
    let mut orders = vec![1u128; side * side];
    for (i, j) in (1..side).flat_map(|i| (1..side - i).map(move |j| (i, j))) {
        orders[i * side + j] = orders[i * side + j - 1].wrapping_add(orders[(i - 1) * side + j]);
    }

    let entries: u64 = graph.nodes.iter().map(|node| node.width()).sum();
    budget.check_memory(16.0 * entries as f64 + 8.0 * graph.nodes.len() as f64, "the count")?;
    let mut plays: Vec<u128> = Vec::with_capacity(entries as usize);
    let mut starts = vec![0];
    for (done, node) in graph.nodes.iter().enumerate() {
        if done % 4096 == 4095 {
            budget.report(done as u64, Some(graph.nodes.len() as u64))?;
        }
        let start = plays.len();
        let known = node.known_plays().into_iter().flatten();
        plays.extend(known.map(|known| u128::try_from(known).expect("the bound is below 2^127")));
        plays.resize(start + node.width() as usize, 0);
        let (before, own) = plays.split_at_mut(start);
        let first = node.shortest as usize - usize::from(matches!(node.body, Body::Moves));
        let series = |id: Id| {
            let plays = &before[starts[id as usize]..starts[id as usize + 1]];
            (graph.node(id).shortest as usize..).zip(plays)
        };
        for (copies, pairs) in graph.options(node) {
            for &[a, b] in pairs {
                for (i, ours) in series(a) {
                    let ours = ours * u128::from(copies);
                    for (j, theirs) in series(b) {
                        own[i + j - first] += ours * theirs * orders[i * side + j];
                    }
                }
            }
        }
        starts.push(plays.len());
    }
    let series = |&id: &Id| &plays[starts[id as usize]..starts[id as usize + 1]];
    Ok(wanted.iter().map(|id| series(id).iter().map(|&plays| plays.into()).collect()).collect())
}
