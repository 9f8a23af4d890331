use std::io::Write;

use playcount::games::octal::{Code, Periodicity};
use serde_json::json;

use crate::shared::{Failure, Fallible, Job, typed};

/// Prove that the nim-values of a take-and-break game repeat
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount period octal:0.16
  playcount period subtraction:2,5,7 --json
  playcount period octal:0.6 --to 10^6")]
pub struct Args {
    /// A game without its heaps: octal:CODE, octal-rows:CODE, subtraction:NUMBERS, kayles or dawson
    code: String,
    /// Compute heaps up to N at most [default: as far as some seconds' work reaches]
    #[arg(long, value_name = "N", value_parser = typed::number::<u64>)]
    to: Option<u64>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let code: Code = typed::notation(&args.code)?.parse()?;
    match code.period(args.to, &mut job.context)? {
        Periodicity::Proved(found) => {
            let (preperiod, period) = (found.preperiod.to_string(), found.period.to_string());
            job.fields(&json!({ "preperiod": preperiod, "period": period }), args.json)
        }
        Periodicity::Unproved { last_heap, .. } => {
            if args.json {
                job.json(&json!({ "preperiod": null, "period": null, "searched": last_heap.to_string() }))?;
            } else {
                writeln!(job.out, "no period is proved by the heaps up to {last_heap}")?;
            }
            Err(Failure::SaysNo)
        }
    }
}
