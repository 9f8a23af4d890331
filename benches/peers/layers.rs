//! The sweep beside the obvious loop over two hash maps, on the same position types.
//!
//! `layers GAME sweep` or `layers GAME loop` prints the number of plays of `pegs` or `tableaux`.

use std::fmt::Display;
use std::ops::AddAssign;

use playcount::{BigUint, Error, Position, Result};
use rustc_hash::FxHashMap;

/// A Young diagram, as the steps of its border. A move takes off a corner, so the plays are its
/// standard tableaux.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Diagram(u64);

/// The 14×14 square has 40,116,600 diagrams inside it, and its count has 501 bits.
const SQUARE: Diagram = Diagram(0x3fff << 14);

impl Position for Diagram {
    type Move = u32;

    fn moves(&self) -> impl Iterator<Item = u32> {
        let mut corners = self.0 >> 1 & !self.0;
        std::iter::from_fn(move || {
            let corner = corners.trailing_zeros();
            corners &= corners.checked_sub(1)?;
            Some(corner)
        })
    }

    fn play(&self, &corner: &u32) -> Result<Self> {
        if corner > 62 || self.0 >> corner & 0b11 != 0b10 {
            return Err(Error::illegal_move("take off a corner"));
        }
        Ok(Self(self.0 ^ 0b11 << corner))
    }
}

fn two_layers<P: Position, C>(start: P) -> Result<String>
where
    C: Default + From<u8> + for<'a> AddAssign<&'a C> + Display,
{
    let mut layer = FxHashMap::from_iter([(start, C::from(1))]);
    let mut plays = C::default();
    while !layer.is_empty() {
        let mut next = FxHashMap::<P, C>::default();
        for (position, paths) in layer {
            let mut is_finished = true;
            for mv in position.moves() {
                let child = position.play(&mv)?;
                *next.entry(child.canonical().unwrap_or(child)).or_default() += &paths;
                is_finished = false;
            }
            if is_finished {
                plays += &paths;
            }
        }
        layer = next;
    }
    Ok(plays.to_string())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let plays = match &*std::env::args().skip(1).collect::<Vec<_>>().join(" ") {
        "pegs sweep" => playcount::count(&test_games::pegs::START)?.to_string(),
        "pegs loop" => two_layers::<_, u128>(test_games::pegs::START)?,
        "tableaux sweep" => playcount::count(&SQUARE)?.to_string(),
        "tableaux loop" => two_layers::<_, BigUint>(SQUARE)?,
        _ => return Err("give `pegs` or `tableaux`, then `sweep` or `loop`".into()),
    };
    println!("{plays}");
    Ok(())
}
