use playcount::{ErrorKind, GameKind, Mode, Position};
use serde_json::json;

use crate::shared::{Fallible, Job, Start, bail};

/// Print who wins with perfect play, the winning moves, and the nim-value
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount solve nim:3,4,5
  playcount solve marienbad:4 --misere
  playcount solve wythoff:10^18,10^17 --json")]
pub struct Args {
    #[command(flatten)]
    start: Start,
    /// Who cannot move wins, instead of losing
    #[arg(long)]
    misere: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let position = args.start.read(job)?;
    let mode = if args.misere { Mode::Misere } else { Mode::Normal };
    if position.kind() == GameKind::Simultaneous {
        bail!("both players of this game move at once; use `playcount footsteps solve`");
    }
    let winner = job.context.winner(&position, mode)?;
    let moves = job.context.winning_moves(&position, mode);
    let moves = within_limits("moves", moves, job)?;
    let has_value = !args.misere && position.kind() == GameKind::Impartial;
    let value = has_value.then(|| job.context.nim_value(&position));
    let value = value.map(|value| within_limits("nim_value", value, job)).transpose()?.flatten();
    let fields = json!({
        "winner": winner.to_string(),
        "moves": moves.map(|moves| moves.iter().map(ToString::to_string).collect::<Vec<_>>()),
        "nim_value": value.map(|value| value.to_string()),
    });
    job.fields(&fields, args.json)
}

/// Leaves out, with a note, a field that is past a limit: the winner is still worth printing.
fn within_limits<T>(field: &str, value: playcount::Result<T>, job: &Job) -> Fallible<Option<T>> {
    match value {
        Err(error) if matches!(error.kind(), ErrorKind::TooLarge | ErrorKind::MemoryLimit) => {
            job.note(format_args!("`{field}` is left out: {error}"));
            Ok(None)
        }
        value => Ok(Some(value?)),
    }
}
