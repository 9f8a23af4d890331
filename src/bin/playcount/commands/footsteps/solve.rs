use std::io::Write;

use playcount::Player;
use playcount::games::footsteps::{Equilibrium, FootSteps};
use serde_json::{Map, Value, json};

use super::common::{BoardOptions, figure};
use crate::shared::{Fallible, Job, typed};

/// Print the value of a position and the first player's optimal bids
///
/// A win is worth 1, a draw 0 and a loss -1. The exploitability bounds what any opponent can gain
/// against the solution.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount footsteps solve
  playcount footsteps solve --counters 20,25 --ball 1 --json
  playcount footsteps solve --counters 10 --ball 1 --exact")]
pub struct Args {
    #[command(flatten)]
    board: BoardOptions,
    /// The ball's distance from the middle, positive toward the first player's end
    #[arg(long, value_name = "P", default_value = "0", value_parser = typed::number::<i64>, allow_hyphen_values = true)]
    ball: i64,
    /// Solve in fractions, for at most 16 counters each
    #[arg(long)]
    exact: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let position = args.board.with_ball(args.ball)?;
    if args.exact {
        let solved = Equilibrium::solve_exactly(&position, &mut job.context)?;
        // The gap of an exact solution is 0, which is a number in any notation.
        let gap = solved.exploitability().to_string();
        let gap = gap.parse::<u64>().map_or_else(|_| json!(gap), Value::from);
        return print(&solved, &position, |exact| json!(exact.to_string()), gap, args.json, job);
    }
    let solved = Equilibrium::solve(&position, &mut job.context)?;
    let gap = *solved.exploitability();
    let brief = if gap == 0.0 { json!(0) } else { json!(format!("{gap:.1e}")) };
    let gap = if args.json { json!(gap) } else { brief };
    print(&solved, &position, |&it| figure(it, args.json), gap, args.json, job)
}

fn print<N>(
    solved: &Equilibrium<N>,
    position: &FootSteps,
    show: impl Fn(&N) -> Value,
    exploitability: Value,
    json: bool,
    job: &mut Job,
) -> Fallible {
    let value = show(solved.value(position)?);
    let bids = solved.bids(position, Player::First)?.iter();
    let bids: Map<_, _> = bids.map(|(bid, chance)| (bid.to_string(), show(chance))).collect();
    if json {
        let all = json!({ "value": value, "bids": bids, "exploitability": exploitability });
        return job.json(&all);
    }
    job.fields(&json!({ "value": value, "exploitability": exploitability }), false)?;
    writeln!(job.out, "bids:{}", if bids.is_empty() { " none" } else { "" })?;
    for (bid, chance) in bids {
        writeln!(job.out, "{bid:>5}  {}", chance.as_str().unwrap_or_default())?;
    }
    Ok(())
}
