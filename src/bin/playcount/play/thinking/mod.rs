//! The questions about a game that may take a while: the computer's reply, and advice.

mod advice;
mod bids;

use playcount::Context;

use super::game::Game;
pub use advice::{Advice, advise, count_plays};

/// A game holds no sealed bid, so the computer cannot peek.
pub type Question = fn(&Game, &mut Context) -> Answer;

pub enum Answer {
    Reply(Result<Reply, String>),
    Advice(Advice),
    Plays(String),
}

pub struct Reply {
    /// The move or the bid, as a person would type it.
    pub text: String,
    /// Whether the position was past the solver's limit.
    pub is_guess: bool,
}

pub fn reply(game: &Game, context: &mut Context) -> Answer {
    Answer::Reply(bids::reply(game, context).unwrap_or_else(|| reply_in_turn(game, context)))
}

fn reply_in_turn(game: &Game, context: &mut Context) -> Result<Reply, String> {
    let chosen = context.choose_move(&game.stage.position, game.mode(), turn_seed(game));
    let chosen = chosen.map_err(|error| error.to_string())?.ok_or("the game is over")?;
    Ok(Reply { text: game.stage.write(chosen.mv()), is_guess: chosen.outcome().is_none() })
}

/// The seed of this turn's free choices.
fn turn_seed(game: &Game) -> u64 {
    scrambled(game.seed, game.turns().len() as u64)
}

/// SplitMix64's mixing of a seed and a counter.
fn scrambled(seed: u64, counter: u64) -> u64 {
    let mut bits = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15).wrapping_add(counter);
    for (shift, factor) in [(30, 0xBF58_476D_1CE4_E5B9), (27, 0x94D0_49BB_1331_11EB)] {
        bits = (bits ^ bits >> shift).wrapping_mul(factor);
    }
    bits ^ bits >> 31
}
