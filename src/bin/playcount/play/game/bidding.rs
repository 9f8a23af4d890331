//! FootSteps, in which both sides move at once. The person has the first seat.
//!
//! Each function gives `None` for a position of another game.

use playcount::games::footsteps::{Arena, Entrant, Equilibrium, FootSteps, Move, Opponent};
use playcount::games::{AnyMove, AnyPosition};
use playcount::{Context, ErrorKind, Player, Position, Result};

use super::thinking::{Choice, Reply};
use super::{Game, Outcome};
use crate::play::formats::quoted;

/// What the computer plays where `optimal` is past the solver's limit.
const STAND_IN: &str = "mixed-fractor";

pub fn board(position: &AnyPosition) -> Option<&FootSteps> {
    position.downcast_ref()
}

pub fn turn(own: u64, other: u64) -> Move {
    Move::new(own, other)
}

pub fn bids(mv: &AnyMove) -> Option<[u64; 2]> {
    mv.downcast_ref::<Move>().map(|mv| [mv.first(), mv.second()])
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

pub fn outcome(position: &AnyPosition) -> Option<Outcome> {
    Some(match board(position)?.winner() {
        Some(Player::First) => Outcome::Won,
        Some(Player::Second) => Outcome::Lost,
        None => Outcome::Drawn,
    })
}

pub fn read_bid(position: &AnyPosition, text: &str) -> Option<Result<u64, String>> {
    let board = board(position)?;
    let Ok(bid) = text.parse() else {
        return Some(Err(format!("{} is not a bid: type a number of counters", quoted(text))));
    };
    // Any legal bid of the other side will do to have the rules judge this one.
    let other = board.moves().next().map_or(0, Move::second);
    let judged = board.play(&turn(bid, other)).map(|_| bid);
    Some(judged.map_err(|error| {
        error
            .to_string()
            .replace("the first player has", "you have")
            .replace("the first player", "you")
    }))
}

/// The seated opponent of the latest game, kept since `optimal` takes a while to seat.
#[derive(Default)]
struct Seated(Option<((FootSteps, String, u64), Opponent)>);

pub fn reply(game: &Game, context: &mut Context) -> Option<Result<Reply, String>> {
    let (start, name) = (board(&game.setup.start)?, game.setup.against.as_deref()?);
    let moves = game.turns().iter().filter_map(|turn| turn.mv.downcast_ref().copied());
    let moves: Vec<Move> = moves.collect();
    let mut bid = |name: &str, is_guess| {
        context.with_table(|seated: &mut Seated, context| {
            let key = (start.clone(), name.to_owned(), game.seed);
            let opponent = match seated.0.take().filter(|seated| seated.0 == key) {
                Some((_, opponent)) => opponent,
                None => Arena::new(start.clone()).opponent(
                    &name.parse()?,
                    Player::Second,
                    game.seed,
                    context,
                )?,
            };
            let bid = seated.0.insert((key, opponent)).1.bid(&moves)?;
            Ok(Reply { choice: Choice::Bid(bid), is_guess })
        })
    };
    let reply = bid(name, false).or_else(|error| match error.kind() {
        ErrorKind::TooLarge | ErrorKind::MemoryLimit | ErrorKind::Cancelled => bid(STAND_IN, true),
        _ => Err(error),
    });
    Some(reply.map_err(|error| error.to_string()))
}

/// The latest solution, which also holds every position that comes after its start.
#[derive(Default)]
struct Solved(Option<Equilibrium>);

/// The value to the person, and their optimal mix of bids.
pub fn solve(board: &FootSteps, context: &mut Context) -> Result<(f64, Vec<(u64, f64)>)> {
    context.with_table(|solved: &mut Solved, context| {
        let kept = solved.0.take().filter(|equilibrium| equilibrium.value(board).is_ok());
        let equilibrium = kept.map_or_else(|| Equilibrium::solve(board, context), Ok)?;
        let equilibrium = solved.0.insert(equilibrium);
        Ok((*equilibrium.value(board)?, equilibrium.bids(board, Player::First)?.to_vec()))
    })
}
