use std::io::Write;

use playcount::Search;
use playcount::numbers::to_decimal;

use crate::failure::Outcome;
use crate::job::Job;
use crate::typed;

/// Print the number of plays of a position
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount count chocolate:4x5
  playcount count piles:5,3 --method search
  playcount count sprouts:10^6 --mod 10^9+7")]
pub struct Args {
    /// A position, as in `list`
    position: String,
    #[arg(long, default_value = "auto", ignore_case = true)]
    method: Method,
    /// Reduce the count modulo M
    #[arg(long = "mod", value_name = "M", value_parser = typed::positive, allow_hyphen_values = true)]
    modulus: Option<u64>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Method {
    /// The fastest route
    Auto,
    /// The textbook recurrence
    Recursion,
    /// A walk over the real moves, with no formula
    Search,
}

pub fn run(args: Args, job: &mut Job) -> Outcome {
    let position = typed::position(&args.position)?;
    let mut plays = match (args.method, args.modulus) {
        (Method::Auto, Some(modulus)) => job.context.count_mod(&position, modulus)?.into(),
        (Method::Auto, None) => job.context.count(&position)?,
        (Method::Recursion, _) => position.count_by_recursion()?,
        (Method::Search, _) => job.context.count(&Search::with_canonical(position))?,
    };
    if let Some(modulus) = args.modulus {
        plays %= modulus;
    }
    Ok(writeln!(job.out, "{}", to_decimal(&plays))?)
}
