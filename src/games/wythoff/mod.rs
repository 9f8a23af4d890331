//! Wythoff's game: take any number of matches from one of two heaps, or equally many from both.
//!
//! The losing pairs are (⌊nφ⌋, ⌊nφ⌋ + n), for the golden ratio φ. They are found in integer
//! arithmetic, so perfect play is exact and immediate for any heaps.
//!
//! ```
//! use playcount::{Mode, Player, games::wythoff::Wythoff};
//!
//! assert_eq!(playcount::winner(&Wythoff::new(8, 13)?, Mode::Normal)?, Player::Second);
//! # Ok::<(), playcount::Error>(())
//! ```

mod count;
pub(crate) mod pairs;
mod text;
pub(crate) mod values;

use std::collections::BTreeMap;

use num_bigint::BigUint;

use super::heaps::lattice::{Board, Mover, Prepared, Square};
use super::heaps::{at_least_one, take_from};
use crate::arith::check_modulus;
use crate::context::Context;
use crate::error::Result;
use crate::position::{Ends, Lengths, Mode, Nimber, Player, Position};
use crate::shortcuts::Shortcuts;

/// The number of plays from heaps of `a` and `b`.
///
/// It takes O(ab) additions and keeps O(min(a, b)) numbers.
///
/// # Errors
/// Those of [`count`](crate::count).
pub fn plays(a: u64, b: u64) -> Result<BigUint> {
    super::game::plays(&Wythoff::new(a, b)?)
}

/// Two heaps, A and B, written `wythoff:8,13`.
///
/// Its moves take from A, then from B, then from both: each time from one match upward.
///
/// ```
/// use playcount::{Mode, Position, games::wythoff::{Move, Source, Wythoff}};
///
/// let (start, from_both) = (Wythoff::new(4, 6)?, Move::new(Source::Both, 1)?);
/// assert_eq!(playcount::winning_moves(&start, Mode::Normal)?, [from_both]);
/// assert_eq!(start.play(&from_both)?.heaps(), [3, 5]);
/// # Ok::<(), playcount::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Wythoff {
    a: u64,
    b: u64,
}

impl Wythoff {
    /// Heaps of `a` and `b` matches.
    ///
    /// # Errors
    /// None: all sizes are allowed. It returns a `Result` as the other games' constructors do.
    pub fn new(a: u64, b: u64) -> Result<Self> {
        Ok(Self { a, b })
    }

    /// The matches in A and in B.
    pub fn heaps(&self) -> [u64; 2] {
        [self.a, self.b]
    }

    /// The losing pair with this B, the one with this A and the one with this difference, each
    /// once. A move wins just if it reaches one of them. A pair past `u64::MAX` is left out.
    ///
    /// ```
    /// # use playcount::{Mode, games::wythoff::Wythoff};
    /// assert_eq!(Wythoff::new(4, 6)?.nearest_losing_pairs(Mode::Normal), [[10, 6], [4, 7], [3, 5]]);
    /// assert_eq!(Wythoff::new(3, 5)?.nearest_losing_pairs(Mode::Normal), [[3, 5]]);
    /// # Ok::<(), playcount::Error>(())
    /// ```
    pub fn nearest_losing_pairs(&self, mode: Mode) -> Vec<[u64; 2]> {
        let [smaller, larger] = pairs::with_difference(self.a.abs_diff(self.b), mode);
        let candidates = [
            [pairs::partner(self.b, mode), self.b.into()],
            [self.a.into(), pairs::partner(self.a, mode)],
            if self.a <= self.b { [smaller, larger] } else { [larger, smaller] },
        ];
        let narrow = |[a, b]: [u128; 2]| Some([a.try_into().ok()?, b.try_into().ok()?]);
        let mut pairs: Vec<[u64; 2]> = candidates.into_iter().filter_map(narrow).collect();
        pairs.dedup();
        pairs
    }

    /// The number of plays, as the memoized sum over all moves. It stores every position.
    ///
    /// # Errors
    /// [`TooLarge`](crate::ErrorKind::TooLarge) if the positions times the matches pass 20 million.
    pub fn count_by_recursion(&self) -> Result<BigUint> {
        count::by_recursion(self.a, self.b)
    }

    fn square(&self) -> Square {
        Square::new(self.a, self.b)
    }

    fn is_lost(&self, mode: Mode) -> bool {
        pairs::partner(self.a, mode) == self.b.into()
    }

    /// The most matches that a move can take from `source`.
    fn available(&self, source: Source) -> u64 {
        match source {
            Source::A => self.a,
            Source::B => self.b,
            Source::Both => self.a.min(self.b),
        }
    }
}

/// Where a move takes its matches from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Source {
    /// The first heap.
    A,
    /// The second heap.
    B,
    /// Both heaps, equally.
    Both,
}

/// Taking matches: `A-3` or `B-3` from one heap, and `3` from both. `a-3` and `-3` are read too.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move {
    source: Source,
    take: u64,
}

impl Move {
    /// The move that takes `take` matches from each heap of `source`.
    ///
    /// # Errors
    /// [`Invalid`](crate::ErrorKind::Invalid) if it takes none.
    pub fn new(source: Source, take: u64) -> Result<Self> {
        Ok(Self { source, take: at_least_one(take)? })
    }

    /// Where it takes from.
    pub fn source(self) -> Source {
        self.source
    }

    /// The matches that it takes from each heap of its source.
    pub fn take(self) -> u64 {
        self.take
    }
}

impl Position for Wythoff {
    type Move = Move;
    const CANONICAL_KEEPS_LABELS: bool = false;

    fn moves(&self) -> impl Iterator<Item = Move> {
        let from = |source| (1..=self.available(source)).map(move |take| Move { source, take });
        [Source::A, Source::B, Source::Both].into_iter().flat_map(from)
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        let unless = |spared| if mv.source == spared { 0 } else { mv.take };
        Self::new(take_from(self.a, unless(Source::B))?, take_from(self.b, unless(Source::A))?)
    }

    fn canonical(&self) -> Option<Self> {
        (self.a > self.b).then_some(Self { a: self.b, b: self.a })
    }

    fn shortcuts(&self) -> &impl Shortcuts<Self> {
        self
    }
}

impl Shortcuts for Wythoff {
    fn estimated_bits(&self) -> Option<f64> {
        Some(count::bits(self.square()))
    }

    fn prepare(
        &self,
        positions: &[Self],
        modulus: Option<u64>,
        context: &mut Context,
    ) -> Result<()> {
        let squares = positions.iter().map(Self::square).filter(|square| square.short > 0);
        Prepared::fill(Mover::Queen, &squares.collect::<Vec<_>>(), modulus, context)
    }

    fn prepare_ranking(&self, context: &mut Context) -> Result<()> {
        let square = self.square();
        if square.short == 0 { Ok(()) } else { Board::cover(Mover::Queen, square, context) }
    }

    fn count(&self, modulus: Option<u64>, context: &mut Context) -> Result<Option<BigUint>> {
        check_modulus(modulus)?;
        count::plays(self.square(), modulus, context).map(Some)
    }

    fn count_after(
        &self,
        mv: &Move,
        _: &BigUint,
        context: &mut Context,
    ) -> Result<Option<BigUint>> {
        self.prepare_ranking(context)?;
        self.play(mv)?.shortcuts().count(None, context)
    }

    fn lengths(&self, _: &mut Context) -> Result<Option<Lengths>> {
        let Square { long, short } = self.square();
        let shortest = u128::from(short > 0) + u128::from(long > short);
        Ok(Some(Lengths::between(shortest, u128::from(long) + u128::from(short))))
    }

    fn count_by_length(&self, context: &mut Context) -> Result<Option<BTreeMap<u128, BigUint>>> {
        count::by_length(self.square(), context.budget()).map(Some)
    }

    fn ends(&self, _: &mut Context) -> Result<Option<Ends<Self>>> {
        Ok(Some(Ends::single(Self { a: 0, b: 0 })))
    }

    fn winner(&self, mode: Mode, _: &mut Context) -> Result<Option<Player>> {
        Ok(Some(Player::first_if(!self.is_lost(mode))))
    }

    fn winning_moves(&self, mode: Mode, _: &mut Context) -> Result<Option<Vec<Move>>> {
        let reach = |[a, b]: [u64; 2]| match (self.a.checked_sub(a)?, self.b.checked_sub(b)?) {
            (0, 0) => None,
            (take, 0) => Some(Move { source: Source::A, take }),
            (0, take) => Some(Move { source: Source::B, take }),
            (take, _) => Some(Move { source: Source::Both, take }),
        };
        Ok(Some(self.nearest_losing_pairs(mode).into_iter().filter_map(reach).collect()))
    }

    fn nim_value(&self, context: &mut Context) -> Result<Option<Nimber>> {
        if self.is_lost(Mode::Normal) {
            return Ok(Some(Nimber::ZERO));
        }
        values::value(self.a, self.b, context).map(|value| Some(Nimber::new(value)))
    }
}
