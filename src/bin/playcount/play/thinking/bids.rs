//! The computer's bids in FootSteps, and the person's best ones.

use playcount::games::footsteps::{Arena, Equilibrium, FootSteps, Move, Opponent};
use playcount::{Context, ErrorKind, Player, Result};

use super::Reply;
use crate::play::game::{Game, bidding::board};

/// What the computer plays where `optimal` is past the solver's limit.
const STAND_IN: &str = "mixed-fractor";

/// The seated opponent of the latest game, kept since `optimal` takes a while to seat.
#[derive(Default)]
struct Seated(Option<((FootSteps, String, u64), Opponent)>);

/// `None` in another game.
pub fn reply(game: &Game, context: &mut Context) -> Option<Result<Reply, String>> {
    let (start, name) = (board(&game.setup.start)?, game.setup.against.as_deref()?);
    let moves = game.turns().iter().filter_map(|turn| turn.mv.downcast_ref().copied());
    let moves: Vec<Move> = moves.collect();
    let arena = Arena::new(start.clone());
    let mut bid = |name: &str, is_guess| {
        context.with_table(|seated: &mut Seated, context| {
            let key = (start.clone(), name.to_owned(), game.seed);
            let opponent = match seated.0.take().filter(|seated| seated.0 == key) {
                Some((_, opponent)) => opponent,
                None => arena.opponent(&name.parse()?, Player::Second, game.seed, context)?,
            };
            let bid = seated.0.insert((key, opponent)).1.bid(&moves)?;
            Ok(Reply { text: bid.to_string(), is_guess })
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
