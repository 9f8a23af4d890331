//! The stops, mean and temperature of a Domineering board, by cgt's own rules: `cgt-peer ROWS COLUMNS`.

use cgt::short::partizan::games::domineering::Domineering;
use cgt::short::partizan::partizan_game::PartizanGame;
use cgt::short::partizan::transposition_table::ParallelTranspositionTable;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut sizes = std::env::args().skip(1).map(|size| size.parse::<usize>());
    let (Some(rows), Some(columns)) = (sizes.next(), sizes.next()) else {
        return Err("give the rows and the columns".into());
    };
    let board = vec![".".repeat(columns?); rows?].join("|");
    let board: Domineering = board.parse().map_err(|_| "the board is too large")?;
    let value = board.canonical_form(&ParallelTranspositionTable::new());
    let (left, right) = (value.left_stop(), value.right_stop());
    println!("{left} {right} {} {}", value.mean(), value.temperature());
    Ok(())
}
