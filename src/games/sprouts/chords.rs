//! The pairs joined so far, in one of two forms that the size of the circle chooses.

use std::borrow::Cow;

use super::Move;
use super::small::{self, Small};

/// A joined pair. It encloses the ends `low..high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Chord {
    pub low: u32,
    pub high: u32,
}

impl Chord {
    /// By rising lower end, then by falling upper end: a chord comes before those that it encloses.
    pub fn order(&self) -> u64 {
        u64::from(self.low) << 32 | u64::from(!self.high)
    }

    pub fn encloses(self, end: u32) -> bool {
        (self.low <= end) & (end < self.high)
    }

    /// Whether the ends of `other` lie on different sides of this chord.
    pub fn separates(self, other: Self) -> bool {
        self.encloses(other.low) != self.encloses(other.high)
    }

    pub fn to_move(self) -> Move {
        Move { low: self.low.into(), high: self.high.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Chords {
    Small(Small),
    /// By [`Chord::order`].
    List(Vec<Chord>),
}

impl Chords {
    /// From a forest in [`Chord::order`] that does not cross itself.
    pub fn new(notches: u32, sorted: Vec<Chord>) -> Self {
        if notches <= small::MAX_NOTCHES {
            Self::Small(Small::new(notches, &sorted))
        } else {
            Self::List(sorted)
        }
    }

    pub fn list(&self) -> Cow<'_, [Chord]> {
        match self {
            Self::Small(small) => small.chords().collect(),
            Self::List(list) => list.into(),
        }
    }

    /// These and `chord`, unless its ends lie in different regions.
    #[inline]
    pub fn join(&self, chord: Chord) -> Option<Self> {
        match self {
            Self::Small(small) => small.join(chord).map(Self::Small),
            Self::List(list) => joined_list(list, chord).map(Self::List),
        }
    }
}

fn joined_list(list: &[Chord], chord: Chord) -> Option<Vec<Chord>> {
    let (before, after) =
        list.split_at(list.partition_point(|other| other.order() < chord.order()));
    list.iter().all(|wall| !wall.separates(chord)).then(|| [before, &[chord], after].concat())
}
