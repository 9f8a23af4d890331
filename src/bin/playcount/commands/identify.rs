use std::ffi::OsString;
use std::io::Write;
use std::time::Duration;

use playcount::sequences::{self, Searched, Terms};

use crate::shared::{Failure, Fallible, Job, input, text, typed};

/// Places shown for one sequence.
const SHOWN: usize = 3;

/// Find the sequences of the catalogue that hold a run of terms
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount identify 1,4,56,1712
  playcount identify 16 125 1296
  playcount table nim:n,n --format json | playcount identify -")]
pub struct Args {
    /// Neighbouring terms, with commas or spaces between them; or a file, or - for standard input
    #[arg(required = true, allow_negative_numbers = true, value_name = "TERMS|FILE")]
    terms: Vec<OsString>,
    /// Search for at most about this long
    #[arg(long, value_name = "S", default_value = "10", value_parser = typed::positive, allow_hyphen_values = true)]
    seconds: u64,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let terms = input::terms(&args.terms, job)?;
    let time = Duration::from_secs(args.seconds);
    let searches = sequences::identify(&terms, time, job.context.budget())?;
    let span = terms.values().len() as u64 - 1;
    for search in searches.iter().filter(|search| !search.starts.is_empty()) {
        let starts = search.starts.iter().take(SHOWN);
        let places: Vec<_> = starts.map(|start| format!("{start} to {}", start + span)).collect();
        let more = if search.starts.len() > SHOWN { ", and more" } else { "" };
        let (places, description) = (places.join(", "), search.sequence.description());
        writeln!(job.out, "{} at indices {places}{more}: {description}", search.sequence)?;
    }
    let stop = |it: &Searched| Some(format!("{} at {}", it.sequence, it.stopped_before?));
    let stops: Vec<String> = searches.iter().filter_map(stop).collect();
    if !stops.is_empty() {
        job.note(format_args!(
            "time or memory stopped the search of {}; raise --seconds or --max-memory to go further",
            stops.join(", ")
        ));
    }
    if searches.iter().all(|search| search.starts.is_empty()) {
        job.note("no sequence of the catalogue has this run among its first terms");
        let link = oeis_search_link(&terms);
        job.note(format_args!("try {link} or, for a formula, `playcount guess`"));
        return Err(Failure::SaysNo);
    }
    Ok(())
}

/// The address of a search of the OEIS for the first terms, as many as fit a line or two.
fn oeis_search_link(terms: &Terms) -> String {
    const LONGEST_QUERY: usize = 200;
    let mut terms = terms.values().iter().map(text::signed);
    let mut query = terms.next().unwrap_or_default();
    while let Some(term) = terms.next().filter(|term| query.len() + term.len() <= LONGEST_QUERY) {
        query.extend([",", &term]);
    }
    format!("https://oeis.org/search?q={query}")
}
