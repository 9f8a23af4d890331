//! Conway's canonical values for Domineering, as sums over the regions of a board. Left lays dominoes
//! upright, and Right flat.
//!
//! `cargo run --release --example domineering 5` goes up to five rows and columns.

use playcount::partisan::Partisan;

/// The boards after laying `domino` anywhere. A board is its free squares, with a byte for each row.
fn lay(free: u64, domino: u64) -> impl Iterator<Item = u64> {
    (0..56).map(move |at| domino << at).filter(move |it| it & !free == 0).map(move |it| free ^ it)
}

/// The region around the first free square, and the rest of the board if there is any.
fn regions(&free: &u64) -> Vec<u64> {
    let (mut region, mut before) = (free & free.wrapping_neg(), 0);
    while region != before {
        before = region;
        region |= (region << 1 | region >> 1 | region << 8 | region >> 8) & free;
    }
    if region == free { vec![free] } else { vec![region, free ^ region] }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let Ok(largest @ 1..=7) = std::env::args().nth(1).map_or(Ok(4), |text| text.parse()) else {
        return Err("give a side from 1 to 7".into());
    };
    let game = Partisan::new(0, |&free| lay(free, 0x101), |&free| lay(free, 0b11))
        .with_components(regions);
    for (rows, columns) in (1..=largest).flat_map(|rows| (1..=rows).map(move |it| (rows, it))) {
        let board = (0..rows).map(|row| ((1 << columns) - 1) << (8 * row)).sum();
        let value = playcount::value(&game.at(board))?;
        println!("{rows}x{columns}: {value}, at temperature {}", value.temperature()?);
    }
    Ok(())
}
