use std::io::Write;
use std::ops::ControlFlow;

use playcount::{BigUint, Context, sequences};

use crate::failure::{Failure, Outcome};
use crate::job::Job;
use crate::source::Source;
use crate::typed;

/// How far each sequence is searched: until one of these is reached.
const MAX_TERMS: u64 = 10_000;
const MAX_BITS: u64 = 4_000_000;
const MAX_MEMORY: u64 = 128 << 20;
/// Places shown for one sequence.
const SHOWN: usize = 3;

/// Find the sequences of the catalogue that hold a run of terms
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount identify 1,4,56,1712
  playcount identify 16 125 1296")]
pub struct Args {
    /// Neighbouring terms, with commas or spaces between them
    #[arg(required = true, allow_negative_numbers = true)]
    terms: Vec<String>,
}

pub fn run(args: Args, job: &mut Job) -> Outcome {
    let typed = args.terms.join(" ");
    let words = typed.split(|c: char| c.is_whitespace() || ",;[]{}…".contains(c));
    let read = |word| {
        typed::natural(word)
            .map_err(|cause| Failure::new(format_args!("the term `{word:.60}`: {cause}")))
    };
    let run: Vec<BigUint> =
        words.filter(|word| !["", "..."].contains(word)).map(read).collect::<Outcome<_>>()?;
    if run.is_empty() {
        return Err(Failure::new("give some terms, as in `playcount identify 1,4,56,1712`"));
    }

    let budget = job.context.budget().clone();
    let budget = budget.clone().with_memory(budget.memory().min(MAX_MEMORY));
    let mut found = false;
    for sequence in sequences::all() {
        let source = Source::Catalogue(sequence);
        let terms = opening(&source, &run, &mut Context::with_budget(budget.clone()))?;
        let starts = (sequence.offset()..)
            .zip(terms.windows(run.len()))
            .filter(|(_, window)| *window == run);
        let places: Vec<String> = starts
            .map(|(start, _)| format!("{start} to {}", start + run.len() as u64 - 1))
            .collect();
        if places.is_empty() {
            continue;
        }
        found = true;
        let more = if places.len() > SHOWN { ", and more" } else { "" };
        let places = places[..places.len().min(SHOWN)].join(", ");
        writeln!(
            job.out,
            "{} at indices {places}{more}: {}",
            source.name(),
            sequence.description()
        )?;
    }
    if !found {
        job.note("no sequence of the catalogue has this run among its first terms");
        return Err(Failure::SaysNo);
    }
    Ok(())
}

/// The first terms, until the later half of them are all past those of `run` or a bound is reached.
fn opening(source: &Source, run: &[BigUint], context: &mut Context) -> Outcome<Vec<BigUint>> {
    let (mut terms, mut bits, mut past) = (Vec::new(), 0, 0);
    let largest = run.iter().max();
    let indices = source.offset()..=source.offset() + MAX_TERMS - 1;
    let searched = source.each_as_needed(indices, None, context, |_, term| {
        let term = BigUint::from(term);
        bits += term.bits();
        past = if Some(&term) > largest { past + 1 } else { 0 };
        terms.push(term);
        // A list that is searched for is slow, but it rises: it is done once it has passed the run's start.
        let passed = |place: usize| terms[place] >= run[0];
        let has_passed = source.search_limit().is_some()
            && (terms.len().checked_sub(run.len()).is_some_and(passed));
        let done = has_passed || bits > MAX_BITS || (past >= 10 && 2 * past >= terms.len());
        Ok(if done { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
    });
    match searched {
        Ok(_) | Err(Failure::PastLimit(_)) => Ok(terms),
        Err(failure) => Err(failure),
    }
}
