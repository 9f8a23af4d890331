//! One joined pair.

use super::Move;

/// A joined pair. It encloses the ends `low..high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Chord {
    pub low: u32,
    pub high: u32,
}

impl Chord {
    /// By rising lower end, then by falling upper end: a chord comes before those that it encloses.
    #[inline]
    pub fn order(&self) -> u64 {
        u64::from(self.low) << 32 | u64::from(!self.high)
    }

    #[inline]
    pub fn encloses(self, end: u32) -> bool {
        (self.low <= end) & (end < self.high)
    }

    /// Whether the ends of `other` lie on different sides of this chord.
    #[inline]
    pub fn separates(self, other: Self) -> bool {
        self.encloses(other.low) != self.encloses(other.high)
    }

    pub fn to_move(self) -> Move {
        Move { low: self.low.into(), high: self.high.into() }
    }
}
