//! A puzzle of 23 million positions: English peg solitaire. Its census is OEIS A112737.
//!
//! Run it with `cargo run --release --example peg_solitaire`.

use playcount::{Context, Error, Position, Result};

/// A bit for each peg, and a byte for each of the seven rows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Pegs(u64);

const HOLES: u64 = 0x1c_1c_7f_7f_7f_1c_1c;
/// The middle hole.
const CENTRE: u64 = 1 << 27;
/// A peg in every other hole.
const START: Pegs = Pegs(HOLES ^ CENTRE);

impl Pegs {
    /// The first hole of each line of three, `step` apart, along which a peg can jump.
    fn jumps(&self, step: u32) -> u64 {
        let (pegs, empty) = (self.0, HOLES & !self.0);
        pegs >> step & (pegs & empty >> (2 * step) | empty & pegs >> (2 * step))
    }
}

impl Position for Pegs {
    /// The first hole of the line, and 1 for a row or 8 for a column.
    type Move = (u32, u32);

    fn moves(&self) -> impl Iterator<Item = (u32, u32)> {
        let mut left = u128::from(self.jumps(8)) << 64 | u128::from(self.jumps(1));
        std::iter::from_fn(move || {
            let bit = left.trailing_zeros();
            left &= left.checked_sub(1)?;
            Some((bit % 64, if bit < 64 { 1 } else { 8 }))
        })
    }

    fn play(&self, &(first, step): &(u32, u32)) -> Result<Self> {
        if first >= 64 || !matches!(step, 1 | 8) || self.jumps(step) >> first & 1 == 0 {
            return Err(Error::illegal_move("jump a peg over its neighbour, into a hole"));
        }
        Ok(Self(self.0 ^ (1 | 1 << step | 1 << (2 * step)) << first))
    }

    /// The least of the eight rotations and reflections. They all keep the centre in place.
    fn canonical(&self) -> Option<Self> {
        let swaps = [(7, 0x00aa_00aa_00aa_00aa), (14, 0xcccc_0000_cccc), (28, 0xf0f0_f0f0)];
        let transposed = swaps.iter().fold(self.0, |pegs, (shift, mask)| {
            let differing = (pegs ^ pegs >> shift) & mask;
            pegs ^ differing ^ differing << shift
        });
        let turn = |pegs: u64| pegs.reverse_bits() >> 9;
        let images = [self.0, turn(self.0), transposed, turn(transposed)];
        images.into_iter().map(|pegs| pegs.min(pegs.swap_bytes() >> 8)).min().map(Self)
    }
}

fn main() -> Result<()> {
    // Turning or mirroring the board keeps its centre, so the canonical form may be used.
    let plays = Context::new().canonical_count_by_end(&START, |end| end.0 == CENTRE)?;
    println!("{} plays, and {} solutions", &plays[&true] + &plays[&false], plays[&true]);
    for row in playcount::census(&START).canonical() {
        let row = row?;
        println!("{} {}", row.moves(), row.positions());
    }
    Ok(())
}
