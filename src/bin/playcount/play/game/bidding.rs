//! FootSteps, in which both sides move at once. The person has the first seat.
//!
//! Each function gives `None` for a position of another game.

use playcount::Position;
use playcount::games::footsteps::{Entrant, FootSteps, Move};
use playcount::games::{AnyMove, AnyPosition};

use crate::play::formats::quoted;

pub fn board(position: &AnyPosition) -> Option<&FootSteps> {
    position.downcast_ref()
}

/// The person's bid and the computer's.
pub fn bids(mv: &AnyMove) -> Option<[u64; 2]> {
    mv.downcast_ref::<Move>().map(|mv| [mv.first, mv.second])
}

/// The name of the computer's strategy.
pub fn opponent(start: &AnyPosition, against: Option<&str>) -> Result<Option<String>, String> {
    match (board(start), against) {
        (None, None) => Ok(None),
        (None, Some(_)) => {
            Err("only FootSteps is played against a strategy: try footsteps:50".into())
        }
        (Some(_), name) => match name.unwrap_or("optimal").parse::<Entrant>() {
            Ok(entrant) => Ok(Some(entrant.name().into())),
            Err(error) => Err(error.to_string()),
        },
    }
}

pub fn read_bid(position: &AnyPosition, text: &str) -> Option<Result<u64, String>> {
    let board = board(position)?;
    let Ok(bid) = text.parse() else {
        return Some(Err(format!("{} is not a bid: type a number of counters", quoted(text))));
    };
    // Any legal bid of the other side will do to have the rules judge this one.
    let second = board.moves().next().map_or(0, |mv| mv.second);
    let judged = board.play(&Move { first: bid, second }).map_err(|error| error.to_string());
    let to_you =
        |fault: String| fault.replace("the first player", "you").replace("you has", "you have");
    Some(judged.map(|_| bid).map_err(to_you))
}
