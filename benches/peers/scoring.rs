//! Values and scores, and a plain alpha-beta for the scores, on the same position types.
//!
//! `scoring JOB playcount` or `scoring JOB peer` prints a margin. For Domineering it prints the stops,
//! mean and temperature, as the peers in `cgt/` and `partisan_jobs.py` do.

use std::hash::BuildHasher;

use playcount::partisan::Partisan;
use playcount::{Position, Result, Side};
use rustc_hash::FxBuildHasher;
use test_games::partisan::{domineering, domineering_with_facts, regions};
use test_games::scoring::{DotsAndBoxes, Kalah};

/// Negamax with alpha-beta and a table in which the newest stays.
struct AlphaBeta<P, F, G> {
    /// A position, with bounds on its margin from below and above.
    table: Vec<Option<(P, i16, i16)>>,
    points: F,
    again: G,
}

const FAR: i16 = 10_000;

impl<P: Position, F: Fn(&P, &P::Move) -> i64, G: Fn(&P, &P::Move) -> bool> AlphaBeta<P, F, G> {
    fn margin(&mut self, position: &P, alpha: i16, beta: i16) -> Result<i16> {
        let slot = FxBuildHasher.hash_one(position) as usize & (self.table.len() - 1);
        let known = self.table[slot].as_ref().filter(|(held, ..)| held == position);
        let (low, high) = known.map_or((-FAR, FAR), |&(_, low, high)| (low, high));
        if low >= beta || high <= alpha || low == high {
            return Ok(if low >= beta { low } else { high });
        }
        let (alpha, beta, mut best) = (alpha.max(low), beta.min(high), -FAR);
        for mv in position.moves() {
            let (child, gain) = (position.play(&mv)?, (self.points)(position, &mv) as i16);
            let (least, most) = (alpha.max(best) - gain, beta - gain);
            best = best.max(match (self.again)(position, &mv) {
                true => gain + self.margin(&child, least, most)?,
                false => gain - self.margin(&child, -most, -least)?,
            });
            if best >= beta {
                break;
            }
        }
        if best == -FAR {
            return Ok(0);
        }
        let bounds = (if best > alpha { best } else { low }, if best < beta { best } else { high });
        self.table[slot] = Some((position.clone(), bounds.0, bounds.1));
        Ok(best)
    }
}

/// The peer's table has 2^`bits` entries.
fn margin<P: Position>(
    start: P,
    points: impl Fn(&P, &P::Move) -> i64 + Send + Sync,
    again: impl Fn(&P, &P::Move) -> bool + Send + Sync,
    bits: Option<u32>,
) -> Result<String> {
    let Some(bits) = bits else {
        return Ok(playcount::score(&start, points).again(again).margin()?.to_string());
    };
    let mut peer = AlphaBeta { table: vec![None; 1 << bits], points, again };
    Ok(peer.margin(&start, -FAR, FAR)?.to_string())
}

fn kalah<const PITS: usize>(seeds: u8, bits: Option<u32>) -> Result<String> {
    margin(Kalah::<PITS>::new(seeds), Kalah::points, Kalah::again, bits)
}

fn boxes<const ROWS: u32, const COLUMNS: u32>(bits: Option<u32>) -> Result<String> {
    let start = DotsAndBoxes::<ROWS, COLUMNS>::START;
    margin(start, DotsAndBoxes::boxes_closed, |it, line| it.boxes_closed(line) > 0, bits)
}

fn value(game: Partisan<u64>) -> Result<String> {
    let value = playcount::value(&game)?;
    let [left, right] = Side::BOTH.map(|side| value.stop(side));
    Ok(format!("{left} {right} {} {}", value.mean()?, value.temperature()?))
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [job, side, ..] = &arguments[..] else {
        return Err("give a job, then `playcount` or `peer`".into());
    };
    let (game, size) =
        job.split_once(':').ok_or("a job is a game and its size, as in kalah:4x4")?;
    let (first, second) = size.split_once('x').ok_or("a size is two numbers, as in 4x4")?;
    // The best size of the peer's table for each job.
    let peer = |bits| (side == "peer").then_some(bits);
    let answer = match (game, first.parse()?, second.parse()?) {
        ("kalah", 4, 4) => kalah::<4>(4, peer(20)),
        ("kalah", 5, 3) => kalah::<5>(3, peer(16)),
        ("boxes", 2, 4) => boxes::<2, 4>(peer(23)),
        ("domineering", rows @ 1..=7, columns @ 1..=7) => {
            value(domineering_with_facts(rows, columns))
        }
        ("domineering-regions", rows @ 1..=7, columns @ 1..=7) => {
            value(domineering(rows, columns).with_components(|&free| regions(free)))
        }
        _ => return Err(format!("there is no job {job}").into()),
    };
    println!("{}", answer?);
    Ok(())
}
