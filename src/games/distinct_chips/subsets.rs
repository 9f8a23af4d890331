//! The non-empty subsets of a rising list, by size and then in dictionary order.

use num_bigint::BigUint;

use crate::recursion::binomial;

pub(super) fn all(items: Vec<u64>) -> impl Iterator<Item = Vec<u64>> {
    let n = items.len();
    let places = std::iter::successors((n > 0).then(|| vec![0]), move |places: &Vec<usize>| {
        let size = places.len();
        match (0..size).rfind(|&at| places[at] + size < n + at) {
            Some(at) => {
                Some(places[..at].iter().copied().chain(places[at] + 1..).take(size).collect())
            }
            None => (size < n).then(|| (0..=size).collect()),
        }
    });
    places.map(move |places| places.into_iter().map(|place| items[place]).collect())
}

/// Goes through `items` until `size` are taken. `take` gets each with the number of subsets that
/// take it, given the choices so far.
fn walk(items: &[u64], mut size: usize, mut take: impl FnMut(u64, &BigUint) -> bool) {
    let mut subsets = binomial(items.len() as u64, size as u64);
    for (&item, left) in items.iter().zip((1..=items.len()).rev()) {
        if size == 0 {
            break;
        }
        let with = &subsets * size / left;
        if take(item, &with) {
            (subsets, size) = (with, size - 1);
        } else {
            subsets -= with;
        }
    }
}

/// The place of `subset` among the subsets of its size.
pub(super) fn rank(items: &[u64], subset: &[u64]) -> BigUint {
    let mut rank = BigUint::ZERO;
    walk(items, subset.len(), |item, with| {
        let taken = subset.binary_search(&item).is_ok();
        if !taken {
            rank += with;
        }
        taken
    });
    rank
}

pub(super) fn unrank(items: &[u64], size: usize, mut rank: BigUint) -> Option<Vec<u64>> {
    let mut subset = Vec::with_capacity(size);
    walk(items, size, |item, with| {
        let taken = rank < *with;
        if taken {
            subset.push(item)
        } else {
            rank -= with
        }
        taken
    });
    (subset.len() == size).then_some(subset)
}
