//! Plays counted by length, for heaps that are played side by side.
//!
//! Plays of i and of j moves on separate heaps interleave in C(i + j, i) ways.

use std::borrow::Borrow;
use std::collections::BTreeMap;

use num_bigint::BigUint;
use num_traits::One;

use crate::budget::Budget;
use crate::error::Result;

/// The number of plays of each length, from the shortest on. None is zero.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct ByLength {
    pub shortest: u64,
    pub plays: Vec<BigUint>,
}

/// The one play of a finished position.
impl Default for ByLength {
    fn default() -> Self {
        Self { shortest: 0, plays: vec![BigUint::one()] }
    }
}

impl ByLength {
    /// Each length with its plays.
    pub fn iter(&self) -> impl Iterator<Item = (u64, &BigUint)> {
        (self.shortest..).zip(&self.plays)
    }

    pub fn total(&self) -> BigUint {
        self.plays.iter().sum()
    }

    pub fn to_map(&self) -> BTreeMap<u128, BigUint> {
        self.iter().map(|(length, plays)| (length.into(), plays.clone())).collect()
    }

    pub fn bytes(&self) -> u64 {
        self.plays.iter().map(|plays| plays.bits() / 8 + 48).sum()
    }

    /// The plays of both games side by side. It is faster if `other` has the smaller numbers.
    pub fn beside(&self, other: &Self, budget: &Budget) -> Result<Self> {
        let mut plays = vec![BigUint::ZERO; self.plays.len() + other.plays.len() - 1];
        let mut orders = interleavings(self.shortest, other.shortest);
        for (place, (j, theirs)) in other.iter().enumerate() {
            let mut weight = theirs * &orders;
            for ((i, ours), sum) in self.iter().zip(&mut plays[place..]) {
                budget.check_cancelled()?;
                *sum += ours * &weight;
                lengthen(&mut weight, i, j);
            }
            lengthen(&mut orders, j, self.shortest);
        }
        Ok(Self { shortest: self.shortest + other.shortest, plays })
    }

    /// Undoes [`Self::beside`], by long division from the shortest plays up.
    fn without(mut self, other: &Self, budget: &Budget) -> Result<Self> {
        let shortest = self.shortest - other.shortest;
        let lengths = self.plays.len() + 1 - other.plays.len();
        let mut orders = interleavings(shortest, other.shortest);
        for (place, i) in (0..lengths).zip(shortest..) {
            budget.check_cancelled()?;
            let ours = &self.plays[place] / (&other.plays[0] * &orders);
            let mut weight = orders.clone();
            for ((j, theirs), sum) in other.iter().zip(&mut self.plays[place..lengths]) {
                *sum -= &ours * (theirs * &weight);
                lengthen(&mut weight, j, i);
            }
            self.plays[place] = ours;
            lengthen(&mut orders, i, other.shortest);
        }
        self.plays.truncate(lengths);
        Ok(Self { shortest, plays: self.plays })
    }
}

/// C(i + j, i).
fn interleavings(i: u64, j: u64) -> BigUint {
    let mut orders = BigUint::one();
    (0..i.min(j)).for_each(|short| lengthen(&mut orders, short, i.max(j)));
    orders
}

/// Turns a multiple of C(i + j, i) into the same multiple of C(i + 1 + j, i + 1).
fn lengthen(orders: &mut BigUint, i: u64, j: u64) {
    *orders *= i + j + 1;
    *orders = std::mem::take(orders) / (i + 1);
}

/// The plays of the heaps that were last asked for. Ranking and sampling ask for neighbouring
/// positions, which are reached by dividing a heap out and multiplying another in.
#[derive(Default)]
pub(crate) struct Together {
    heaps: Vec<u64>,
    plays: ByLength,
}

impl Together {
    /// The plays of `heaps`, which are sorted, given the plays of each one `alone`.
    pub fn move_to<B: Borrow<ByLength>>(
        &mut self,
        heaps: &[u64],
        alone: impl Fn(u64) -> Result<B>,
        budget: &Budget,
    ) -> Result<&ByLength> {
        let (mut gone, mut new) = (lacking(&self.heaps, heaps), lacking(heaps, &self.heaps));
        if gone.len() + new.len() >= heaps.len() {
            (gone, new, self.plays) = (Vec::new(), heaps.to_vec(), ByLength::default());
        }
        for heap in gone {
            self.plays = std::mem::take(&mut self.plays).without(alone(heap)?.borrow(), budget)?;
        }
        for (done, &heap) in new.iter().enumerate() {
            if new.len() > 2 {
                budget.report(done as u64, Some(new.len() as u64))?;
            }
            self.plays = self.plays.beside(alone(heap)?.borrow(), budget)?;
        }
        self.heaps = heaps.to_vec();
        Ok(&self.plays)
    }

    pub fn bytes(&self) -> u64 {
        self.plays.bytes() + 8 * self.heaps.len() as u64
    }
}

/// The items of `ours` that `theirs` does not match one for one. Both are sorted.
fn lacking(ours: &[u64], theirs: &[u64]) -> Vec<u64> {
    let mut theirs = theirs.iter().peekable();
    let unmatched = |heap: &u64| {
        while theirs.next_if(|other| *other < heap).is_some() {}
        theirs.next_if_eq(&heap).is_none()
    };
    ours.iter().copied().filter(unmatched).collect()
}
