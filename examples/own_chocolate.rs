//! Chocolate Break, as a user would write it: the rules, and the fact that bars are independent.
//!
//! `cargo run --release --example own_chocolate 100` counts the plays of a 100×100 bar.

use playcount::{Error, Position, Result};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Bars(Vec<[u32; 2]>);

impl Position for Bars {
    /// The bar, the side that is cut, and where.
    type Move = (usize, usize, u32);

    fn moves(&self) -> impl Iterator<Item = Self::Move> {
        self.0.iter().enumerate().flat_map(|(place, bar)| {
            (0..2).flat_map(move |side| (1..bar[side]).map(move |line| (place, side, line)))
        })
    }

    fn play(&self, &(place, side, line): &Self::Move) -> Result<Self> {
        let length = self.0.get(place).and_then(|bar| bar.get(side));
        if !length.is_some_and(|&length| (1..length).contains(&line)) {
            return Err(Error::illegal_move("there is no such line"));
        }
        let mut bars = [&self.0[..=place], &self.0[place..]].concat();
        bars[place][side] = line;
        bars[place + 1][side] -= line;
        Ok(Self(bars))
    }

    fn canonical(&self) -> Option<Self> {
        let mut bars: Vec<_> = self.0.iter().map(|&[m, n]| [m.min(n), m.max(n)]).collect();
        bars.sort_unstable();
        Some(Self(bars))
    }

    fn components(&self) -> Option<Vec<Self>> {
        (self.0.len() > 1).then(|| self.0.iter().map(|&bar| Self(vec![bar])).collect())
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let side = std::env::args().nth(1).map_or(Ok(8), |text| text.parse());
    let Ok(side @ 1..=300) = side else { return Err("give a side from 1 to 300".into()) };
    playcount::check_laws(&Bars(vec![[2, 3]]))?;
    let plays = playcount::count(&Bars(vec![[side, side]]))?;
    println!("{}", playcount::numbers::to_decimal(&plays));
    Ok(())
}
