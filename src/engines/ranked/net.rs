//! Rules as data: a Petri net with inhibitor arcs.

use num_bigint::BigInt;

/// What a move needs of one place, and what it does there.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Effect {
    pub place: usize,
    /// The tokens that the place may hold beforehand. `least` covers what is taken.
    pub least: u32,
    pub most: u32,
    pub change: i64,
}

impl Effect {
    /// An effect that allows anything, and changes nothing.
    pub fn idle(place: usize) -> Self {
        Self { place, least: 0, most: u32::MAX, change: 0 }
    }

    #[inline]
    pub fn admits(&self, tokens: u32) -> bool {
        self.least <= tokens && tokens <= self.most
    }

    /// `None` if the place outgrows its integer.
    #[inline]
    pub fn after(&self, tokens: u32) -> Option<u32> {
        u32::try_from(i64::from(tokens) + self.change).ok()
    }
}

/// A move. It has at most one effect on each place.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Transition {
    pub effects: Vec<Effect>,
    pub weight: BigInt,
    pub statistic: i64,
}

impl Transition {
    #[inline]
    pub fn is_enabled(&self, tokens: &[u32]) -> bool {
        self.effects.iter().all(|effect| effect.admits(tokens[effect.place]))
    }
}
