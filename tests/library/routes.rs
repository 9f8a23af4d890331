//! The engines take the short way that a game offers, and refuse a way that has no end.

use playcount::Shortcuts;
use playcount::games::AnyPosition;
use playcount::numbers::factorial;
use playcount::{BigUint, Context, ErrorKind, Position, Result, census, count, count_mod};

/// Counters that each go down by one. They split only into halves, which split in turn.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Counters(Vec<u64>);

impl Position for Counters {
    type Move = usize;

    fn moves(&self) -> impl Iterator<Item = usize> {
        assert_eq!(self.0.len(), 1, "a part that splits again was played whole");
        (0..self.0.len()).filter(|&place| self.0[place] > 0)
    }

    fn play(&self, &place: &usize) -> Result<Self> {
        let mut after = self.clone();
        after.0[place] -= 1;
        Ok(after)
    }

    fn components(&self) -> Option<Vec<Self>> {
        let halves = self.0.chunks(self.0.len().div_ceil(2));
        (self.0.len() > 1).then(|| halves.map(|half| Self(half.into())).collect())
    }
}

#[test]
fn components_of_components_are_split_too() {
    let sizes = [1, 2, 3, 4, 4, 4, 1, 2, 3, 4, 4, 4, 9];
    let orders: BigUint = sizes.iter().map(|&size| factorial(size).unwrap()).product();
    let expected = factorial(sizes.iter().sum()).unwrap() / orders;
    assert_eq!(count(&Counters(sizes.into())), Ok(expected));
}

/// A binary tree, numbered from 1, too large for a trial search to reach node 3 and its formula.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Node(u32);

impl Position for Node {
    type Move = u32;

    fn moves(&self) -> impl Iterator<Item = u32> {
        assert_ne!(self.0, 3, "its formula was passed over");
        0..if self.0 < 1 << 18 { 2 } else { 0 }
    }

    fn play(&self, side: &u32) -> Result<Self> {
        Ok(Self(2 * self.0 + side))
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Node {
    fn count(&self, _: Option<u64>, _: &mut Context) -> Result<Option<BigUint>> {
        Ok((self.0 == 3).then(|| (1u32 << 17).into()))
    }
}

#[test]
fn a_sweep_takes_the_formulas_that_it_meets() {
    assert_eq!(count(&Node(1)), Ok((1u32 << 18).into()));
    assert_eq!(count_mod(&Node(1), 1000), Ok((1 << 18) % 1000));
}

#[test]
fn a_census_refuses_a_first_turn_that_would_not_end() {
    // All the moves lead to one position, so no memory limit would stop it.
    let pins: AnyPosition = "octal:0.1@1*1000000000000000000".parse().unwrap();
    assert_eq!(census(&pins).to(0).next().unwrap().unwrap().positions(), 1);
    assert_eq!(census(&pins).to(1).last().unwrap().unwrap_err().kind(), ErrorKind::TooLarge);
}
