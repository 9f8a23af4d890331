use playcount::games::footsteps::Chances;
use serde_json::{Value, json};

use super::common::{ArenaOptions, STRATEGIES, entrant, figure};
use crate::shared::{Fallible, Job};

const EXAMPLES: &str = "Examples:
  playcount footsteps duel optimal fractor:3
  playcount footsteps duel mixed-fractor fractor:4 --exact
  playcount footsteps duel 'inner(1*fractor:4+3*die:8)' random --json
  playcount footsteps duel script:10,10,10,10,10 script:20,5,5,5,5,5,5 --no-last-step";

/// Print the chances that one strategy wins, draws and loses against another: computed, not sampled
#[derive(clap::Args)]
#[command(after_help = format!("{STRATEGIES}\n\n{EXAMPLES}"))]
pub struct Args {
    /// The strategy whose chances are printed
    first: String,
    /// Its opponent
    second: String,
    #[command(flatten)]
    arena: ArenaOptions,
    /// Compute in fractions
    #[arg(long)]
    exact: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let (arena, first, second) =
        (args.arena.arena()?, entrant(&args.first)?, entrant(&args.second)?);
    let fields = if args.exact {
        let chances = arena.exact_duel(&first, &second, &mut job.context)?;
        fields(&chances, |exact| json!(exact.to_string()))
    } else {
        let chances = arena.duel(&first, &second, &mut job.context)?;
        fields(&chances, |&chance| figure(chance, args.json))
    };
    job.fields(&fields, args.json)
}

fn fields<N>(chances: &Chances<N>, show: impl Fn(&N) -> Value) -> Value {
    json!({ "win": show(&chances.win), "draw": show(&chances.draw), "loss": show(&chances.loss) })
}
