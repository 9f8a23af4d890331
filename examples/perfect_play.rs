//! Solves a game of each kind in the Nim family, and has two perfect players play it out.

use std::fmt::Display;

use playcount::games::{grundy::Grundy, nim::Nim, trivial::Trivial, wythoff::Wythoff};
use playcount::{Context, Mode, Position, Result};

/// A winning move, or for a player who has none, the first legal one.
fn best_move<P: Position>(from: &P, mode: Mode, context: &mut Context) -> Result<Option<P::Move>> {
    Ok(context.winning_move(from, mode)?.or_else(|| from.moves().next()))
}

fn show<P: Position<Move: Display> + Display>(start: &P) -> Result<()> {
    let mut context = Context::new();
    let (plays, value) = (context.count(start)?, context.nim_value(start)?);
    println!("{start} has {plays} plays and the nim-value {value}");
    for mode in [Mode::Normal, Mode::Misere] {
        print!("  {mode:?}: the {} player wins, as in", context.winner(start, mode)?);
        let mut position = start.clone();
        while let Some(mv) = best_move(&position, mode, &mut context)? {
            print!(" {mv}");
            position = position.play(&mv)?;
        }
        println!();
    }
    Ok(())
}

fn main() -> Result<()> {
    show(&Trivial::new(16)?)?;
    show(&Nim::marienbad(4)?)?;
    show(&Wythoff::new(8, 13)?)?;
    show(&Grundy::new([16])?)?;

    // Winning moves come from a formula, so the size of the heaps does not matter.
    let huge = Nim::new([10u64.pow(18), 10u64.pow(18) - 1, 5])?;
    for mv in playcount::winning_moves(&huge, Mode::Normal)? {
        println!("{huge} is won by {mv}");
    }
    Ok(())
}
