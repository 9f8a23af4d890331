use std::io::Write;

use playcount::identities::{self, Verdict};

use crate::shared::{Failure, Fallible, Job, bail, typed};

/// No identity is checked further than this.
const MAX_SIZE: u64 = 1000;

/// Check every identity and divisibility fact that the library knows
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount verify
  playcount verify --to 500")]
pub struct Args {
    /// The largest size to check. A costly identity stops sooner, and says where
    #[arg(long, value_name = "N", default_value = "30", value_parser = typed::number::<u64>, allow_hyphen_values = true)]
    to: u64,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    if args.to > MAX_SIZE {
        bail!("identities are checked up to size {MAX_SIZE} at most; lower --to");
    }
    let mut refuted = false;
    for identity in identities::all() {
        let verdict = identity.check_in(args.to, &mut job.context)?;
        refuted |= matches!(verdict, Verdict::Counterexample { .. });
        let standing = if identity.is_proved() { "" } else { " (checked only, not proved)" };
        let (name, statement) = (identity.name(), identity.statement());
        writeln!(job.out, "{name}: {verdict}\n    {statement}{standing}")?;
    }
    if refuted { Err(Failure::SaysNo) } else { Ok(()) }
}
