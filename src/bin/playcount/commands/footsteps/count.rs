use playcount::games::footsteps::Games;
use serde_json::json;

use super::common::BoardOptions;
use crate::shared::{Fallible, Job};

/// Print the number of whole games, and how many each player wins
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount footsteps count
  playcount footsteps count --counters 40,35 --cells 9 --json")]
pub struct Args {
    #[command(flatten)]
    board: BoardOptions,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let games = Games::count(&args.board.with_ball(0)?, &mut job.context)?;
    let fields = json!({
        "games": games.total().to_string(),
        "first": games.first.to_string(),
        "draws": games.draws.to_string(),
        "second": games.second.to_string(),
    });
    job.fields(&fields, args.json)
}
