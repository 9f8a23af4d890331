use std::io::Write;

use clap::CommandFactory;

use crate::failure::Outcome;
use crate::job::Job;

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount completions bash > ~/.local/share/bash-completion/completions/playcount
  playcount completions fish > ~/.config/fish/completions/playcount.fish")]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: Args, job: &mut Job) -> Outcome {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut crate::Cli::command(), "playcount", &mut script);
    Ok(job.out.write_all(&script)?)
}
