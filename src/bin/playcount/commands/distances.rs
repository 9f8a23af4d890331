use super::table::Destination;
use crate::shared::{Fallible, Job, Start, long_run, typed};

/// Print how many positions are first reached after 0, 1, 2, … moves
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount distances nim:3,4,5
  playcount distances --rules puzzle.json --format data")]
pub struct Args {
    #[command(flatten)]
    start: Start,
    /// Stop after so many moves [default: the greatest distance]
    #[arg(long, value_name = "MOVES", value_parser = typed::number::<u64>, allow_hyphen_values = true)]
    to: Option<u64>,
    /// Count as one the positions that the game knows to be alike, such as mirror images
    #[arg(long)]
    canonical: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    long_run: long_run::Options,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let distances = playcount::distances(&args.start.read(job)?);
    let distances = if args.canonical { distances.canonical() } else { distances };
    args.long_run.answer(distances, args.to, job, |numbers, job| {
        args.destination.print(&mut numbers.map(|number| Ok(number?.to_string())), job)
    })
}
