//! Walks through every play of Sprouts in constant memory, and tallies the last moves.
//!
//! `cargo run --release --example listing 9` takes the 4,782,969 plays on 9 notches.

use playcount::games::sprouts::Sprouts;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let notches = std::env::args().nth(1).map_or(Ok(6), |notches| notches.parse())?;
    let mut plays = playcount::list(&Sprouts::new(notches)?);
    let (mut all, mut ending_at_one) = (0u64, 0u64);
    while let Some(play) = plays.next_play()? {
        all += 1;
        ending_at_one += u64::from(play.last().is_some_and(|last| last.ends().0 == 1));
    }
    println!("{all} plays, {ending_at_one} of them with end 1 in the last move");
    Ok(())
}
