//! The command line. Each command has a file with its `Args` and its `run`.

mod census;
mod check;
mod completions;
mod count;
mod distances;
mod footsteps;
mod generating_function;
mod guess;
mod identify;
mod info;
mod list;
mod paths;
mod period;
mod plays;
mod plot;
mod rank;
mod sample;
mod solve;
mod table;
mod unrank;
mod verify;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use crate::play;
use crate::shared::failure::Fallible;
use crate::shared::input;
use crate::shared::job::{self, Job};

/// In how many ways can this game be played? Exact counts, tables, samples and perfect play.
#[derive(Parser)]
#[command(
    name = "playcount",
    version,
    after_help = "Examples:
  playcount list
  playcount count chocolate:4x5
  playcount table A257281 --to 10
  playcount play marienbad:4

Exit: 0 done; 1 check, verify, identify, guess or period says no; 2 bad input, or too large."
)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    options: job::Options,
}

#[derive(Subcommand)]
enum Command {
    List(list::Args),
    Count(count::Args),
    Table(table::Args),
    Info(info::Args),
    Census(census::Args),
    Paths(paths::Args),
    GeneratingFunction(generating_function::Args),
    Distances(distances::Args),
    Plays(plays::Args),
    Unrank(unrank::Args),
    Rank(rank::Args),
    Sample(sample::Args),
    Solve(solve::Args),
    Period(period::Args),
    Verify(verify::Args),
    Check(check::Args),
    Identify(identify::Args),
    Guess(guess::Args),
    Plot(plot::Args),
    /// Count, solve and play out the bidding game FootSteps
    Footsteps(footsteps::Args),
    /// Play any of the games in the terminal, against a perfect opponent
    Play(play::Args),
    Completions(completions::Args),
}

pub fn run(cli: Cli) -> Fallible {
    // The terminal game owns the screen and the keyboard, so nothing watches it.
    let watched = !matches!(cli.command, Command::Play(_));
    let mut job = Job::start(&cli.options, watched)?;
    let outcome = match cli.command {
        Command::List(args) => list::run(args, &mut job),
        Command::Count(args) => count::run(args, &mut job),
        Command::Table(args) => table::run(args, &mut job),
        Command::Info(args) => info::run(args, &mut job),
        Command::Census(args) => census::run(args, &mut job),
        Command::Paths(args) => paths::run(args, &mut job),
        Command::GeneratingFunction(args) => generating_function::run(args, &mut job),
        Command::Distances(args) => distances::run(args, &mut job),
        Command::Plays(args) => plays::run(args, &mut job),
        Command::Unrank(args) => unrank::run(args, &mut job),
        Command::Rank(args) => rank::run(args, &mut job),
        Command::Sample(args) => sample::run(args, &mut job),
        Command::Solve(args) => solve::run(args, &mut job),
        Command::Period(args) => period::run(args, &mut job),
        Command::Verify(args) => verify::run(args, &mut job),
        Command::Check(args) => check::run(args, &mut job),
        Command::Identify(args) => identify::run(args, &mut job),
        Command::Guess(args) => guess::run(args, &mut job),
        Command::Plot(args) => plot::run(args, &mut job),
        Command::Footsteps(args) => footsteps::run(args, &mut job),
        Command::Play(args) => play::run(args, &mut job),
        Command::Completions(args) => completions::run(args, Cli::command(), &mut job),
    };
    job.finish(outcome)
}

/// The arguments, rewritten where a descriptor of `play`, or a list of terms, may look like a flag.
pub fn arguments() -> Vec<OsString> {
    let mut arguments: Vec<OsString> = std::env::args_os().collect();
    let is_command = |word: &OsString| word.to_str().is_some_and(Command::has_subcommand);
    let Some(at) = arguments.iter().skip(1).position(is_command) else { return arguments };
    let mut rest = arguments.split_off(at + 2);
    match arguments[at + 1].to_str() {
        Some("play") => rest = play::rewrite_arguments(rest),
        Some("check" | "guess" | "identify" | "plot") => {
            rest.iter_mut().for_each(input::shield_list)
        }
        _ => {}
    }
    arguments.extend(rest);
    arguments
}
