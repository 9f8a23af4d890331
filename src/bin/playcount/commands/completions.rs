use std::io::Write;

use crate::shared::{Fallible, Job};

/// Print completions for a shell
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount completions bash > ~/.local/share/bash-completion/completions/playcount
  playcount completions fish > ~/.config/fish/completions/playcount.fish")]
pub struct Args {
    #[arg(ignore_case = true)]
    shell: clap_complete::Shell,
}

pub fn run(args: Args, mut program: clap::Command, job: &mut Job) -> Fallible {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut program, "playcount", &mut script);
    Ok(job.out.write_all(&script)?)
}
