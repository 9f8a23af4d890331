//! How a sweep holds Binary Fusion: as boards, without whose turn it is.
//!
//! The turn decides only who wins. Leaving it out makes a goal such as `fusion:2,4` count the paths
//! to that board after an odd number of moves too, and makes a work folder hold just boards. The
//! turn is put back when a position is shown, since each move erases one digit.

use super::{Fusion, Move};
use crate::engines::sweep::{Converted, Encoding, Request};
use crate::error::Result;
use crate::position::{Player, Position};

/// A board, kept as the position that has the first player to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
pub(crate) struct Board(Fusion);

impl Board {
    fn of(position: &Fusion) -> Self {
        Self(Fusion { turn: Player::First, ..*position })
    }
}

impl Position for Board {
    type Move = Move;

    fn moves(&self) -> impl Iterator<Item = Move> {
        self.0.moves()
    }

    fn play(&self, mv: &Move) -> Result<Self> {
        self.0.play(mv).map(|after| Self::of(&after))
    }
}

/// The encoding for `request`, whose starts all hold a position of this game. `inside` finds it.
pub(crate) fn encoding<P: Position + From<Fusion>>(
    request: &Request<P>,
    inside: fn(&P) -> Option<&Fusion>,
) -> Encoding<P, Board> {
    // From one start, the first player moves either on all odd numbers of digits or on all even ones.
    // If several starts disagree on which, a board may be met on either turn, and it is shown with the
    // first player to move.
    let parity_of = |start: &Fusion| (start.digits() % 2 == 1) == (start.turn == Player::First);
    let mut parities = request.starts.iter().filter_map(inside).map(parity_of);
    let first_moves_on_odd = parities.next().filter(|&one| parities.all(|other| other == one));
    let with_turn = move |&Board(board): &Board| {
        let is_first = first_moves_on_odd.is_none_or(|odd| odd == (board.digits() % 2 == 1));
        P::from(Fusion { turn: Player::first_if(is_first), ..board })
    };
    let view = Converted {
        hold: move |position: &P| inside(position).map(Board::of),
        show: move |boards: &[Board], positions: &mut Vec<P>| {
            *positions = boards.iter().map(with_turn).collect()
        },
    };
    Encoding {
        #[cfg(feature = "serde")]
        codec: Some(std::sync::Arc::new(crate::engines::long::record::Postcard)),
        ..Encoding::by_position(request, view)
    }
}
