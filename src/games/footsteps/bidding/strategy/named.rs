//! The strategies that have names, and the numbers of the 64 that played the published tournament.

use std::ops::RangeInclusive;
use std::sync::Arc;

use num_rational::BigRational;

use super::{Bids, Strategy, View};
use crate::error::Result;
use crate::games::footsteps::Equilibrium;
use crate::position::Player;

/// Strategies that share a name, and differ in a number k if they take one.
pub(super) struct Family {
    pub name: &'static str,
    /// The largest k, or 0 if the name stands alone.
    pub largest: u64,
    /// Whether it is defined only on 7 cells.
    pub standard_board: bool,
    /// The bids, from k, the view and the memory.
    bids: fn(u64, &View, Memory) -> Bids,
    /// The part of the memory that it reads, at its largest.
    keeps: Memory,
}

const ANY: u64 = u64::MAX;

const fn family(name: &'static str, largest: u64, bids: fn(u64, &View, Memory) -> Bids) -> Family {
    Family { name, largest, standard_board: false, bids, keeps: Memory { turns: 0, last_bid: 0 } }
}

pub(super) static FAMILIES: [Family; 13] = [
    family("random", 0, |_, view, _| Bids::between(1, view.own())),
    family("fractor", ANY, |k, view, _| Bids::only(view.own() / k)),
    family("constant", ANY, |k, _, _| Bids::only(k)),
    family("cautious", ANY, |k, view, _| {
        Bids::only(view.own().saturating_sub(view.other()).max(k))
    }),
    Family {
        keeps: Memory { turns: 0, last_bid: u32::MAX },
        ..family("copycat", ANY, |k, _, memory| Bids::only(k.max(memory.last_bid.into())))
    },
    Family {
        standard_board: true,
        ..family("mountain", 0, |_, view, _| Bids::only(4 - view.distance().abs_diff(3)))
    },
    family("die", ANY, |k, _, _| Bids::between(1, k)),
    family("inner-mix", 2, |k, view, _| {
        let other = if k == 1 { Bids::only(8) } else { Bids::between(1, 8) };
        Bids::mix([(1, Bids::only(view.own() / 4)), (1, other)]).expect("the weights are positive")
    }),
    Family {
        keeps: Memory { turns: 1, last_bid: 0 },
        ..family("adhoc", 0, |_, _, memory| Bids::only(if memory.turns == 0 { 20 } else { 5 }))
    },
    Family {
        standard_board: true,
        ..family("linear", 4, |k, view, _| {
            let twice = 2 * view.distance();
            Bids::only([twice, 12 - twice, twice - 1, 11 - twice][k as usize - 1])
        })
    },
    family("random-fractor", ANY, |k, view, _| Bids::between(1, (view.own() / k).max(1))),
    family("bigger-fractor", ANY, |k, view, _| Bids::only(view.own() - view.own() / k)),
    family("mixed-fractor", 0, |_, view, _| Bids::between(view.own() / 4, view.own() / 3)),
];

/// The names of the 64, in the order of their numbers.
pub(super) fn classic_names() -> impl Iterator<Item = String> {
    const ALONE: RangeInclusive<u64> = 0..=0;
    const GROUPS: [(&str, RangeInclusive<u64>); 18] = [
        ("random", ALONE),
        ("fractor", 2..=9),
        ("constant", 2..=15),
        ("cautious", 1..=2),
        ("copycat", 1..=2),
        ("mountain", ALONE),
        ("die", 2..=8),
        ("inner-mix", 1..=2),
        ("constant", 16..=20),
        ("die", 10..=10),
        ("die", 12..=12),
        ("die", 14..=14),
        ("die", 16..=16),
        ("adhoc", ALONE),
        ("linear", 1..=4),
        ("random-fractor", 2..=5),
        ("bigger-fractor", 2..=9),
        ("mixed-fractor", ALONE),
    ];
    GROUPS.into_iter().flat_map(|(name, ks)| {
        ks.map(move |k| if k == 0 { name.to_owned() } else { format!("{name}:{k}") })
    })
}

/// All that any named strategy remembers, so that the parts of an inner mix can share one word.
#[derive(Clone, Copy, Default)]
struct Memory {
    turns: u32,
    last_bid: u32,
}

impl Memory {
    fn unpack(word: u64) -> Self {
        Self { turns: (word >> 32) as u32, last_bid: word as u32 }
    }

    fn pack(self) -> u64 {
        u64::from(self.turns) << 32 | u64::from(self.last_bid)
    }
}

/// A strategy that can be written as text, apart from outer mixes.
#[derive(Clone)]
pub(super) enum Rule {
    Member(&'static Family, u64),
    Script(Arc<[u64]>),
    Optimal,
    Inner(Arc<[(u64, Rule)]>),
}

impl Rule {
    /// The rules within it that are not mixes.
    pub fn all(&self) -> Vec<&Self> {
        match self {
            Self::Inner(parts) => parts.iter().flat_map(|(_, part)| part.all()).collect(),
            _ => vec![self],
        }
    }

    /// The most memory that any of them reads. Keeping no more lets a duel merge its states.
    fn keeps(&self) -> Memory {
        self.all().into_iter().fold(Memory::default(), |most, rule| {
            let Memory { turns, last_bid } = match rule {
                Self::Member(family, _) => family.keeps,
                Self::Script(bids) => Memory { turns: bids.len() as u32, last_bid: 0 },
                Self::Optimal | Self::Inner(_) => Memory::default(),
            };
            Memory { turns: most.turns.max(turns), last_bid: most.last_bid.max(last_bid) }
        })
    }
}

/// The solution that `optimal` plays by.
pub(super) enum Optimal {
    Exact(Equilibrium<BigRational>),
    Rounded(Equilibrium<f64>),
}

/// A rule with what it needs to play on one board.
pub(super) struct Named {
    rule: Rule,
    keeps: Memory,
    optimal: Option<Optimal>,
}

impl Named {
    /// `optimal` is there if the rule holds [`Rule::Optimal`].
    pub fn new(rule: Rule, optimal: Option<Optimal>) -> Self {
        Self { keeps: rule.keeps(), rule, optimal }
    }

    fn bids_of(&self, rule: &Rule, view: &View, memory: Memory) -> Result<Bids> {
        match rule {
            Rule::Member(family, k) => Ok((family.bids)(*k, view, memory)),
            Rule::Script(bids) => Ok(Bids::only(*bids.get(memory.turns as usize).unwrap_or(&1))),
            Rule::Optimal => Ok(match self.optimal.as_ref().expect("the game has been solved") {
                Optimal::Exact(solved) => Bids::exact(solved.bids(&view.0, Player::First)?),
                Optimal::Rounded(solved) => Bids::rounded(solved.bids(&view.0, Player::First)?),
            }),
            Rule::Inner(parts) => {
                let bids =
                    |(weight, part): &(u64, Rule)| Ok((*weight, self.bids_of(part, view, memory)?));
                Bids::mix(parts.iter().map(bids).collect::<Result<Vec<_>>>()?)
            }
        }
    }
}

impl Strategy for Named {
    fn bids(&self, view: &View, memory: u64) -> Result<Bids> {
        self.bids_of(&self.rule, view, Memory::unpack(memory))
    }

    fn remember(&self, _: &View, memory: u64, _: u64, other_bid: u64) -> u64 {
        let turns = (Memory::unpack(memory).turns + 1).min(self.keeps.turns);
        Memory { turns, last_bid: (other_bid as u32).min(self.keeps.last_bid) }.pack()
    }
}
