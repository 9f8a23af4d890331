//! A game of your own: sort a reversed list by swapping neighbours that are out of order.
//!
//! Its plays are OEIS A005118. `cargo run --release --example own_game 9` counts just 9 items.

use playcount::{Error, Position, Result};

/// Up to 12 items. The places past the list hold larger items, already in order.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct List([u8; 12]);

impl List {
    fn reversed(items: usize) -> Self {
        let mut list = std::array::from_fn(|place| place as u8);
        list[..items].reverse();
        Self(list)
    }
}

impl Position for List {
    /// The place of the left one of the two neighbours.
    type Move = usize;

    fn moves(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len() - 1).filter(|&place| self.0[place] > self.0[place + 1])
    }

    fn play(&self, &place: &usize) -> Result<Self> {
        let mut next = self.clone();
        match next.0.get_mut(place..) {
            Some([left, right, ..]) if *left > *right => std::mem::swap(left, right),
            _ => return Err(Error::illegal_move("swap two neighbours that are out of order")),
        }
        Ok(next)
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if let Some(items) = std::env::args().nth(1) {
        let items =
            items.parse().ok().filter(|&items| items <= 12).ok_or("give from 0 to 12 items")?;
        println!("{}", playcount::count(&List::reversed(items))?);
        return Ok(());
    }
    for items in 0..=8 {
        println!("A005118({items}) = {}", playcount::count(&List::reversed(items))?);
    }
    let start = List::reversed(5);
    playcount::check_laws(&start)?;
    let play = playcount::sample(&start, 1)?;
    println!("A random play on 5 items: {play:?}, of rank {}", playcount::rank(&start, &play)?);
    println!("The play of rank 700: {:?}", playcount::unrank(&start, &700u32.into())?);
    Ok(())
}
