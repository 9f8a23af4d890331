//! `playcount footsteps`, with a file for each of its commands.

mod common;
mod count;
mod duel;
mod heat_map;
mod solve;
mod tournament;

use crate::shared::{Fallible, Job};

#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount footsteps count
  playcount footsteps solve --ball 1
  playcount footsteps duel optimal fractor:3
  playcount footsteps tournament --expected")]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Count(count::Args),
    Solve(solve::Args),
    Duel(duel::Args),
    Tournament(tournament::Args),
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    match args.command {
        Command::Count(args) => count::run(args, job),
        Command::Solve(args) => solve::run(args, job),
        Command::Duel(args) => duel::run(args, job),
        Command::Tournament(args) => tournament::run(args, job),
    }
}
