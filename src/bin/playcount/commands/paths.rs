use std::io::Write;

use playcount::games::AnyPosition;
use playcount::{Paths, TokenGame};

use super::table::Destination;
use crate::shared::failure::{Failure, Fallible};
use crate::shared::job::Job;
use crate::shared::start::Start;
use crate::shared::{long_run, text, typed};

/// Print the number of paths of 0, 1, 2, … moves
#[derive(clap::Args)]
#[command(after_help = r#"Examples:
  playcount paths chocolate:3x3
  playcount paths nim:3,4,5 --goal nim:1,1,1 --goal nim:0,2,2 --format data
  playcount paths --rules walk.json --to 100 --goal '{"at_most": {"height": 0}}'"#)]
pub struct Args {
    #[command(flatten)]
    start: Start,
    /// Stop after so many moves [default: the longest play]
    #[arg(long, value_name = "MOVES", value_parser = typed::number::<u64>, allow_hyphen_values = true)]
    to: Option<u64>,
    /// Count only the paths that end here; may be repeated. With --rules: a position, or bounds, in JSON
    #[arg(long, value_name = "POSITION")]
    goal: Vec<String>,
    /// Reduce each number modulo M
    #[arg(long = "mod", value_name = "M", value_parser = typed::positive, allow_hyphen_values = true)]
    modulus: Option<u64>,
    /// With --rules: print lines of moves, the sum of their statistics, and paths
    #[arg(long, requires = "rules", conflicts_with = "format")]
    by_statistic: bool,
    #[command(flatten)]
    destination: Destination,
    #[command(flatten)]
    long_run: long_run::Options,
}

impl Args {
    /// The paths from `start`, with the modulus and the goal.
    fn paths(&self, start: &AnyPosition) -> Fallible<Paths<AnyPosition>> {
        let paths = self.modulus.into_iter().fold(playcount::paths(start), Paths::modulus);
        if self.goal.is_empty() {
            return Ok(paths);
        }
        let in_goal = |error| Failure::new(format_args!("--goal: {error}"));
        if let Some(game) = start.downcast_ref::<TokenGame>() {
            let bounds: Result<Vec<_>, _> =
                self.goal.iter().map(|it| game.parse_goal(it)).collect();
            return bounds.and_then(|bounds| paths.goal_bounds(bounds)).map_err(in_goal);
        }
        let goal: Result<Vec<_>, _> = self.goal.iter().map(|it| typed::position(it)).collect();
        let goal = goal.map_err(in_goal)?;
        if let Some(stray) = goal.iter().find(|it| it.info() != start.info()) {
            return Err(Failure::new(format_args!(
                "--goal: {stray:?} is of another game than {start:?}"
            )));
        }
        Ok(paths.goal_positions(goal))
    }
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let paths = args.paths(&args.start.read(job)?)?;
    if !args.by_statistic {
        return args.long_run.answer(paths, args.to, job, |terms, job| {
            args.destination.print(&mut terms.map(|term| Ok(text::signed(&term?))), job)
        });
    }
    args.long_run.answer(paths.by_statistic(), args.to, job, |terms, job| {
        args.destination.open(job, |job| {
            for (moves, term) in terms.enumerate() {
                for (statistic, paths) in term? {
                    writeln!(job.out, "{moves} {statistic} {}", text::signed(&paths))?;
                }
            }
            Ok(())
        })
    })
}
