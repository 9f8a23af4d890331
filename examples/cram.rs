//! A game that falls apart: Cram, where a move covers two free neighbouring squares with a domino.
//!
//! `cargo run --release --example cram 5 6` takes a board of 5 rows and 6 columns. With the
//! word `value` after them it stops at the nim-value, which is far quicker than the count.

use playcount::{Error, Position, Result};

/// The free squares: a byte for each row, whose top bit stays clear so that rows do not touch.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Cram(u64);

fn lowest_bits(mut set: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let bit = set & set.wrapping_neg();
        set &= set.checked_sub(1)?;
        Some(bit)
    })
}

fn neighbours(squares: u64) -> u64 {
    squares << 1 | squares >> 1 | squares << 8 | squares >> 8
}

impl Position for Cram {
    /// The two squares that the domino covers.
    type Move = u64;

    fn moves(&self) -> impl Iterator<Item = u64> {
        let flat = lowest_bits(self.0 & self.0 >> 1).map(|square| square * 0b11);
        flat.chain(lowest_bits(self.0 & self.0 >> 8).map(|square| square * 0x101))
    }

    fn play(&self, &domino: &u64) -> Result<Self> {
        let shape = domino.checked_shr(domino.trailing_zeros());
        let fits = matches!(shape, Some(0b11 | 0x101)) && domino & !self.0 == 0;
        // A square with no free neighbour is as good as covered.
        let free = self.0 ^ domino;
        fits.then_some(Self(free & neighbours(free)))
            .ok_or_else(|| Error::illegal_move("no room there"))
    }

    /// The least of its mirror images, each in the corner.
    fn canonical(&self) -> Option<Self> {
        let to_corner = |free: u64| {
            let columns = [32, 16, 8].iter().fold(free, |rows, shift| rows | rows >> shift);
            free >> (free.trailing_zeros() / 8 * 8 + columns.trailing_zeros())
        };
        let images =
            [self.0, self.0.reverse_bits()].into_iter().flat_map(|it| [it, it.swap_bytes()]);
        images.filter(|&free| free != 0).map(to_corner).min().map(Self)
    }

    /// Squaring the number of moves makes the solver try first those that cut the board evenly.
    fn solver_hint(&self) -> Option<i32> {
        let moves = (self.0 & self.0 >> 1).count_ones() + (self.0 & self.0 >> 8).count_ones();
        Some(moves.pow(2) as i32)
    }

    /// The region around the first free square, and the rest, which may split again.
    fn components(&self) -> Option<Vec<Self>> {
        let (mut region, mut before) = (self.0 & self.0.wrapping_neg(), 0);
        while region != before {
            before = region;
            region |= neighbours(region) & self.0;
        }
        (region != self.0).then(|| vec![Self(region), Self(self.0 ^ region)])
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let side =
        |place, default| std::env::args().nth(place).map_or(Ok(default), |text| text.parse());
    let (Ok(rows @ 1..=8), Ok(columns @ 1..=7)) = (side(1, 4), side(2, 5)) else {
        return Err("give from 1 to 8 rows, and from 1 to 7 columns".into());
    };
    playcount::check_laws(&Cram(0x0f_0f_0f))?;
    let board = Cram((0..rows).map(|row| ((1 << columns) - 1) << (8 * row)).sum());
    println!("nim-value: {}", playcount::nim_value(&board)?);
    if std::env::args().nth(3).is_some_and(|word| word == "value") {
        return Ok(());
    }
    for (dominoes, plays) in playcount::count_by_length(&board)? {
        println!("{dominoes} dominoes: {plays} plays");
    }
    Ok(())
}
