//! What every command works with: a context under the user's limits, and the output.

use std::fmt::Display;
use std::io::{IsTerminal, Read, Write};
use std::path::Path;

use playcount::{Budget, Context};
use serde_json::Value;

use super::{Failure, Fallible, Output, bail, memory, typed, verbose, watch};

const MAX_THREADS: u64 = 1024;

#[derive(clap::Args)]
#[command(next_help_heading = "Options of every command")]
pub struct Options {
    /// Use at most N threads [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = threads)]
    threads: Option<usize>,
    /// Stop past this much memory, as in 512MiB [default: three quarters of what is allowed]
    #[arg(long, global = true, value_name = "SIZE", value_parser = typed::bytes)]
    max_memory: Option<u64>,
    /// Show no progress bar and no notes
    #[arg(short, long, global = true)]
    quiet: bool,
    /// Tell on standard error which engine is chosen, and why it hands over to another
    #[arg(short, long, global = true)]
    verbose: bool,
}

fn threads(text: &str) -> Result<usize, String> {
    match typed::positive(text)? {
        threads @ ..=MAX_THREADS => Ok(threads as usize),
        _ => Err(format!("at most {MAX_THREADS} are allowed")),
    }
}

/// Starts the workers now if that could fail, since `rayon` would panic later. Otherwise they start
/// when they are first needed, which spares small jobs the time.
fn start_workers(asked: Option<usize>) -> Fallible {
    let from_environment = || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok();
    let asked = asked.or_else(from_environment).filter(|&threads| threads > 0);
    let most = memory::most_workers();
    if asked.is_none() && most.is_none() {
        return Ok(());
    }
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let most = most.unwrap_or(MAX_THREADS).min(MAX_THREADS);
    let threads = asked.unwrap_or_else(cores).min(most as usize);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build_global();
    pool.map_err(|error| Failure::new(format_args!("cannot start {threads} threads: {error}")))
}

pub struct Job {
    pub context: Context,
    /// Standard output, unless it is redirected.
    pub out: Output,
    pub quiet: bool,
}

impl Job {
    /// A `watched` job has a progress bar, a guard on its real memory, and a tidy end on a signal.
    pub fn start(options: &Options, watched: bool) -> Fallible<Self> {
        if memory::most_workers().is_some() {
            // The address space has a cap, and the library's figures for memory are only estimates.
            super::signals::exit_instead_of_aborting();
        }
        start_workers(options.threads)?;
        let (limit, out) = (memory::limit(options.max_memory), Output::new());
        // A job that is not watched owns the terminal, and a record would spoil its screen.
        if options.verbose && (watched || !std::io::stderr().is_terminal()) {
            verbose::start(&out);
        }
        let mut budget = Budget::new().with_memory(limit);
        if watched {
            budget = budget.with_progress(watch::start(&out, limit, options.quiet));
        }
        Ok(Self { context: Context::with_budget(budget), out, quiet: options.quiet })
    }

    /// Writes what is still buffered, whatever the outcome.
    pub fn finish(self, outcome: Fallible) -> Fallible {
        let closed = self.out.close();
        // Freeing gigabytes of tables one by one would only delay the exit.
        std::mem::forget(self.context);
        outcome.and(closed.map_err(Failure::from))
    }

    /// A remark on standard error, unless the job is quiet.
    pub fn note(&self, message: impl Display) {
        if !self.quiet {
            self.out.remark("note", &message);
        }
    }

    /// Prints a JSON value on one line.
    pub fn json(&mut self, value: &Value) -> Fallible {
        Ok(writeln!(self.out, "{value}")?)
    }

    /// Prints named values: as one JSON object, or as `name: value` lines without the null ones.
    pub fn fields(&mut self, object: &Value, json: bool) -> Fallible {
        fn plain(value: &Value) -> String {
            match value {
                Value::String(text) => text.clone(),
                Value::Bool(yes) => String::from(if *yes { "yes" } else { "no" }),
                Value::Array(items) if items.is_empty() => "none".into(),
                Value::Array(items) => items.iter().map(plain).collect::<Vec<_>>().join(" "),
                other => other.to_string(),
            }
        }
        if json {
            return self.json(object);
        }
        let fields = object.as_object().into_iter().flatten();
        for (name, value) in fields.filter(|(_, value)| !value.is_null()) {
            writeln!(self.out, "{name}: {}", plain(value))?;
        }
        Ok(())
    }

    /// The bytes of a file, or of standard input for `-`.
    pub fn read(&self, path: &Path) -> Fallible<Vec<u8>> {
        // Decoding and parsing need several times the room of the bytes.
        let most = self.context.budget().memory() / 6;
        let mut bytes = Vec::new();
        let read = self.out.aside(|| match path.to_str() {
            Some("-") => std::io::stdin().take(most + 1).read_to_end(&mut bytes),
            _ => std::fs::File::open(path)?.take(most + 1).read_to_end(&mut bytes),
        });
        if read.map_err(Failure::file("read", path))? as u64 > most {
            bail!("{} is too large for the memory limit; raise --max-memory", path.display());
        }
        Ok(bytes)
    }
}
