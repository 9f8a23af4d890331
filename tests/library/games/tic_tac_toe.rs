//! Tic-tac-toe, a game with draws.

use playcount::{BigInt, BigRational, Error, GameKind, Outcome, Position, Result};

/// The marks of the player to move and of the other, a bit for each square of an N×N board.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board<const N: u32> {
    mine: u16,
    theirs: u16,
}

impl<const N: u32> Board<N> {
    /// Whether the player who has just moved has a line.
    fn is_lost(&self) -> bool {
        let holds = |first, step| (0..N).all(|k| self.theirs >> (first + k * step) & 1 == 1);
        holds(0, N + 1) || holds(N - 1, N - 1) || (0..N).any(|k| holds(k, N) || holds(k * N, 1))
    }

    fn is_free(&self, square: u32) -> bool {
        square < N * N && (self.mine | self.theirs) >> square & 1 == 0
    }
}

impl<const N: u32> Position for Board<N> {
    type Move = u32;

    fn moves(&self) -> impl Iterator<Item = u32> {
        (0..if self.is_lost() { 0 } else { N * N }).filter(|&square| self.is_free(square))
    }

    fn play(&self, &square: &u32) -> Result<Self> {
        if !self.is_free(square) || self.is_lost() {
            return Err(Error::illegal_move("mark a free square, until there is a line"));
        }
        Ok(Self { mine: self.theirs, theirs: self.mine | 1 << square })
    }

    fn kind(&self) -> GameKind {
        GameKind::Partisan
    }

    fn ending(&self) -> Result<Option<Outcome>> {
        Ok(Some(if self.is_lost() { Outcome::Loss } else { Outcome::Draw }))
    }
}

/// The chances that the player to move wins and loses, if both move at random.
///
/// # Errors
/// Those of `fold`.
pub fn chances(start: &Board<3>) -> Result<[BigRational; 2]> {
    playcount::fold(start, |board, after: &[[BigRational; 2]]| match after.len() {
        0 => [false, board.is_lost()].map(|is| BigInt::from(u8::from(is)).into()),
        moves => [1, 0].map(|k| after.iter().map(|next| &next[k] / BigInt::from(moves)).sum()),
    })
}
