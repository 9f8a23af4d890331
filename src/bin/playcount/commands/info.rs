use playcount::numbers::to_decimal;
use playcount::{GameKind, Mode, Position};
use serde_json::json;

use crate::shared::{Fallible, Job, Start};

/// Print how long a position's plays are, whether its winner is fixed, and where they end
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount info sprouts:6
  playcount info mozes:-1000000000000,7,999999999994 --json")]
pub struct Args {
    #[command(flatten)]
    start: Start,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let position = args.start.read(job)?;
    let lengths = job.context.lengths(&position)?;
    let ends = job.context.ends(&position)?;
    let by_turns = position.kind() != GameKind::Simultaneous;
    let winner = by_turns.then(|| job.context.fixed_winner(&position, Mode::Normal)).transpose()?;
    let fields = json!({
        "shortest": lengths.shortest().to_string(),
        "longest": lengths.longest().to_string(),
        "no_strategy": winner.map(|winner| winner.is_some()),
        "winner": winner.flatten().map(|winner| winner.to_string()),
        "ends": to_decimal(ends.count()),
        "end": ends.only().map(ToString::to_string),
    });
    job.fields(&fields, args.json)
}
