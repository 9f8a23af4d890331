//! Count a game, then pick out plays of it.

use playcount::games::chocolate::{self, Chocolate};

fn main() -> playcount::Result<()> {
    println!("A 4x5 bar can be broken in {} ways.", chocolate::plays(4, 5)?);
    let bar = Chocolate::new(2, 3)?;
    let play = playcount::sample(&bar, 2026)?;
    let moves: Vec<String> = play.iter().map(ToString::to_string).collect();
    println!("Play {} of {bar} is {}.", playcount::rank(&bar, &play)?, moves.join(" "));
    Ok(())
}
