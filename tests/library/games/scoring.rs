//! Games that are played for points.

use playcount::{Error, Position, Result};

/// Kalah with `PITS` pits for each player, up to seven. A last seed in an empty pit of one's own
/// captures itself and the seeds opposite, even if there are none. When either side is empty, each player
/// keeps the seeds on theirs.
///
/// It has a byte for each pit, first the side of the player to move and then the other, in the order of
/// sowing. The stores are no part of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Kalah<const PITS: usize>([u64; 2]);

impl<const PITS: usize> Kalah<PITS> {
    pub fn new(seeds: u8) -> Self {
        Self([(0..PITS).map(|pit| u64::from(seeds) << (8 * pit)).sum(); 2])
    }

    #[inline]
    fn seeds(side: u64, pit: usize) -> u64 {
        side >> (8 * pit) & 0xff
    }

    /// Whether the last seed falls in the store.
    #[inline]
    pub fn again(&self, &pit: &usize) -> bool {
        (pit + Self::seeds(self.0[0], pit) as usize) % (2 * PITS + 1) == PITS
    }

    #[inline]
    pub fn points(&self, &pit: &usize) -> i64 {
        self.sow(pit).1
    }

    /// The two sides after sowing from `pit`, and the margin that this gains.
    #[inline]
    fn sow(&self, pit: usize) -> ([u64; 2], i64) {
        let ([mut own, mut other], mut stored, mut at) = (self.0, 0, pit);
        own &= !(0xff << (8 * pit));
        for _ in 0..Self::seeds(self.0[0], pit) {
            at = if at == 2 * PITS { 0 } else { at + 1 };
            match at.cmp(&PITS) {
                std::cmp::Ordering::Less => own += 1 << (8 * at),
                std::cmp::Ordering::Equal => stored += 1,
                std::cmp::Ordering::Greater => other += 1 << (8 * (at - PITS - 1)),
            }
        }
        if at < PITS && Self::seeds(own, at) == 1 {
            stored += 1 + Self::seeds(other, PITS - 1 - at) as i64;
            own &= !(0xff << (8 * at));
            other &= !(0xff << (8 * (PITS - 1 - at)));
        }
        if own == 0 || other == 0 {
            let all = |side: u64| side.to_le_bytes().into_iter().map(i64::from).sum::<i64>();
            return ([0; 2], stored + all(own) - all(other));
        }
        ([own, other], stored)
    }
}

impl<const PITS: usize> Position for Kalah<PITS> {
    type Move = usize;

    /// From the pit nearest to the store, which is the better order for a plain search.
    #[inline]
    fn moves(&self) -> impl Iterator<Item = usize> {
        (0..PITS).rev().filter(|&pit| Self::seeds(self.0[0], pit) > 0)
    }

    #[inline]
    fn play(&self, &pit: &usize) -> Result<Self> {
        if pit >= PITS || Self::seeds(self.0[0], pit) == 0 {
            return Err(Error::illegal_move("sow from one of your pits that holds seeds"));
        }
        let ([own, other], _) = self.sow(pit);
        Ok(Self(if self.again(&pit) { [own, other] } else { [other, own] }))
    }
}

/// Dots and boxes, as the lines that are not yet drawn. Who closes a box moves again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct DotsAndBoxes<const ROWS: u32, const COLUMNS: u32>(u64);

impl<const ROWS: u32, const COLUMNS: u32> DotsAndBoxes<ROWS, COLUMNS> {
    /// The flat lines come first, row by row, and then the upright ones.
    const FLAT: u32 = (ROWS + 1) * COLUMNS;
    const LINES: u32 = Self::FLAT + ROWS * (COLUMNS + 1);
    pub const START: Self = Self((1 << Self::LINES) - 1);

    #[inline]
    pub fn boxes_closed(&self, &line: &u32) -> i64 {
        let sides = |at: u32| (1 | 1 << COLUMNS) << at | 0b11 << (Self::FLAT + at + at / COLUMNS);
        (0..ROWS * COLUMNS).filter(|&at| self.0 & sides(at) == 1 << line).count() as i64
    }
}

impl<const ROWS: u32, const COLUMNS: u32> Position for DotsAndBoxes<ROWS, COLUMNS> {
    type Move = u32;

    #[inline]
    fn moves(&self) -> impl Iterator<Item = u32> {
        (0..Self::LINES).filter(|line| self.0 >> line & 1 == 1)
    }

    #[inline]
    fn play(&self, &line: &u32) -> Result<Self> {
        if line >= Self::LINES || self.0 >> line & 1 == 0 {
            return Err(Error::illegal_move("draw a line that is missing"));
        }
        Ok(Self(self.0 ^ 1 << line))
    }
}
