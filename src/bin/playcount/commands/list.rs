use std::io::Write;

use playcount::{games, sequences};

use crate::shared::{Fallible, Job};

/// List the games with their notation, and the sequences with offset and meaning
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount list
  playcount list | grep chocolate")]
pub struct Args {}

pub fn run(Args {}: Args, job: &mut Job) -> Fallible {
    writeln!(job.out, "Games (a position, what a move is, and how one is written)")?;
    for game in games::all() {
        writeln!(job.out, "  {:<17} {}", game.example(), game.summary())?;
        writeln!(job.out, "  {:<17} {}", "", game.move_help())?;
    }
    writeln!(job.out, "\nSequences (OEIS number, name, offset and meaning)")?;
    let width = sequences::all().map(|sequence| sequence.name().len()).max().unwrap_or(0);
    for sequence in sequences::all() {
        let (oeis, name) = (sequence.oeis().unwrap_or("-"), sequence.name());
        let (offset, meaning) = (sequence.offset(), sequence.description());
        writeln!(job.out, "  {oeis:<7}  {name:<width$}  {offset}  {meaning}")?;
    }
    Ok(())
}
