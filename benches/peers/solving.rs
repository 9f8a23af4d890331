//! The solver beside what a game theorist would write, on the same position types.
//!
//! `solving JOB solver` or `solving JOB peer` prints an outcome or a nim-value.

mod solving_peers;

use playcount::games::AnyPosition;
use playcount::{Mode, Position, Result};
use solving_peers::{MisereMemo, alpha_beta, mex};
use test_games::solving::{BoundedDomineering, ConnectFour, Domineering, Grid};

/// The peer's table has 2 to this power entries, which is its best size for the job.
fn outcome(start: impl Position, bits: u32, is_peer: bool) -> Result<String> {
    let outcome =
        if is_peer { alpha_beta(&start, bits) } else { playcount::outcome(&start, Mode::Normal) };
    outcome.map(|outcome| outcome.to_string())
}

fn nim_value(start: impl Position, is_peer: bool) -> Result<String> {
    if is_peer {
        return mex(start, &mut Default::default()).map(|value| value.to_string());
    }
    playcount::nim_value(&start).map(|value| value.to_string())
}

fn misere(name: &str, digits: &[u8], heap: usize, is_peer: bool) -> Result<String> {
    if is_peer {
        return Ok(if MisereMemo::first_wins(digits, heap) { "first" } else { "second" }.into());
    }
    let start: AnyPosition = format!("{name}:{heap}").parse()?;
    playcount::winner(&start, Mode::Misere).map(|winner| winner.to_string())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, side, ..] = &arguments[..] else {
        return Err("give a job, then `solver` or `peer`".into());
    };
    let is_peer = side == "peer";
    let (game, size) = job.split_once(':').ok_or("a job is a game and its size, as in cram:5x7")?;
    let (first, second) = size.split_once('x').unwrap_or((size, "0"));
    let answer = match (game, first.parse()?, second.parse()?) {
        ("connect-four", 5, 5) => outcome(ConnectFour::<5, 5>::default(), 20, is_peer),
        ("connect-four", 6, 4) => outcome(ConnectFour::<6, 4>::default(), 20, is_peer),
        ("connect-four", 6, 5) => outcome(ConnectFour::<6, 5>::default(), 23, is_peer),
        ("connect-four", 7, 5) => outcome(ConnectFour::<7, 5>::default(), 26, is_peer),
        ("domineering", rows @ 1..=8, columns @ 1..=8) => {
            outcome(Domineering::new(rows, columns), 23, is_peer)
        }
        ("bounded-domineering", rows @ 1..=8, columns @ 1..=8) => {
            outcome(BoundedDomineering::new(rows, columns), 23, is_peer)
        }
        ("cram", columns @ 1..=7, rows @ 1..=8) => {
            nim_value(Grid::<true>::new(rows, columns), is_peer)
        }
        ("node-kayles", columns @ 1..=7, rows @ 1..=8) => {
            nim_value(Grid::<false>::new(rows, columns), is_peer)
        }
        ("kayles", heap, 0) => misere(game, &[7, 7], heap as usize, is_peer),
        ("dawson", heap, 0) => misere(game, &[1, 3, 7], heap as usize, is_peer),
        _ => return Err(format!("there is no job {job}").into()),
    };
    println!("{}", answer?);
    Ok(())
}
