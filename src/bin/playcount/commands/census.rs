use std::io::Write;

use playcount::numbers::to_decimal;
use playcount::{CensusRow, Paths};
use serde_json::json;

use crate::shared::long_run::Items;
use crate::shared::{Fallible, Job, Output, Start, long_run, typed};

/// Print, for each number of moves, the positions reached, the paths to them, and those that end
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount census piles:10
  playcount census chocolate:20x20 --to 3 --canonical
  playcount census nim:3,4,5 --json")]
pub struct Args {
    #[command(flatten)]
    start: Start,
    /// Stop after so many moves
    #[arg(long, value_name = "MOVES", value_parser = typed::number::<u64>, allow_hyphen_values = true)]
    to: Option<u64>,
    /// Count as one the positions that the game knows to be alike, such as mirror images
    #[arg(long)]
    canonical: bool,
    /// Reduce the paths modulo M
    #[arg(long = "mod", value_name = "M", value_parser = typed::positive, allow_hyphen_values = true)]
    modulus: Option<u64>,
    /// Print one JSON list
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    long_run: long_run::Options,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let census = playcount::census(&args.start.read(job)?);
    let census = args.modulus.into_iter().fold(census, Paths::modulus);
    let census = if args.canonical { census.canonical() } else { census };
    args.long_run.answer(census, args.to, job, |rows, job| print(rows, args.json, &mut job.out))
}

fn print(rows: Items<'_, CensusRow>, as_json: bool, out: &mut Output) -> Fallible {
    let mut list = Vec::new();
    for row in rows {
        let row = row?;
        let [moves, positions] = [row.moves(), row.positions()].map(|it| it.to_string());
        let [paths, ended] = [row.paths(), row.ended()].map(to_decimal);
        if as_json {
            list.push(
                json!({"moves": moves, "positions": positions, "paths": paths, "ended": ended}),
            );
            continue;
        }
        if moves == "0" {
            writeln!(out, "moves positions paths ended")?;
        }
        writeln!(out, "{moves} {positions} {paths} {ended}")?;
    }
    if as_json {
        writeln!(out, "{}", json!(list))?;
    }
    Ok(())
}
