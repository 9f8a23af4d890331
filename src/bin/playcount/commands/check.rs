use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use playcount::BigInt;
use playcount::sequences::{self, Source, Terms, Verdict};

use crate::shared::{Failure, Fallible, Job, bail, input, text, typed};

/// Compare a b-file, a spreadsheet or a list of terms with the computed terms
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount check b002846.txt
  playcount check terms.csv --seq chocolate:3xn
  playcount check 5,14,42 --seq catalan --from 3
  playcount table catalan | playcount check - --seq A000108")]
pub struct Args {
    /// The file, or - for standard input, or the terms themselves
    #[arg(required = true, allow_negative_numbers = true, value_name = "FILE|TERMS")]
    terms: Vec<OsString>,
    /// An OEIS number, a name from `list`, or a position with n [default: from a name like b002846.txt]
    #[arg(long, value_name = "NAME")]
    seq: Option<String>,
    /// The first index, which terms with none start at [default: the file's, or the sequence's]
    #[arg(long, value_name = "N", value_parser = typed::number::<i64>, allow_hyphen_values = true)]
    from: Option<i64>,
    #[command(flatten)]
    of: input::Of,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let name = args.seq.map_or_else(|| named_by(Path::new(&args.terms[0])), Ok)?;
    let source: Source = args.of.apply(name.parse()?)?;
    let terms = read(&args.terms, job)?.select(args.from, None)?;
    let comparison = sequences::compare(&terms, &source, &mut job.context)?;
    let (name, (first, last)) = (&source, comparison.indices.clone().into_inner());

    let difference = match comparison.verdict() {
        Verdict::Agrees => {
            return Ok(writeln!(job.out, "{name}: indices {first} to {last} agree")?);
        }
        Verdict::Unchecked { index, cause, .. } => {
            if *index > first {
                writeln!(job.out, "{name}: indices {first} to {} agree", index - 1)?;
            }
            return Err(Failure::from(cause.clone())
                .reworded(|cause| format!("indices {index} to {last} were not checked: {cause}")));
        }
        Verdict::Differs { index, computed, .. } => format!(
            "index {index} differs\n  file:     {}\n  computed: {}",
            shown(&terms.values()[(index - first) as usize]),
            shown(&computed.clone().into()),
        ),
        _ => format!("the file starts at index {first}, but the sequence at {}", source.offset()),
    };
    writeln!(job.out, "{name}: {difference}")?;
    if let Some(start) = comparison.matching_start {
        let shift = i128::from(start) - i128::from(first);
        writeln!(
            job.out,
            "The file would match with its indices shifted by {shift:+}, to start at {start}."
        )?;
    }
    Err(Failure::SaysNo)
}

/// Unlike other commands, this one expects a file of rows, and so settles a doubt that way.
fn read(words: &[OsString], job: &Job) -> Fallible<Terms> {
    let is_name = |word: &OsString| word.to_string_lossy().starts_with(char::is_alphabetic);
    let path = match (input::file(words), input::typed(words), words) {
        (Some(path), ..) => path,
        (None, Err(_), [word]) if is_name(word) => Path::new(word),
        (None, terms, _) => return terms,
    };
    let bytes = job.read(path)?;
    Terms::from_bytes(&bytes).or_else(|doubt| {
        let rows = Terms::from_rows(&bytes).map_err(|_| input::in_file(path)(doubt))?;
        job.note("this is read as an index and its term; for a list of terms, put it in brackets");
        Ok(rows)
    })
}

/// The OEIS number in a file name like `b002846.txt`.
fn named_by(path: &Path) -> Fallible<String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let number = name
        .strip_prefix(['b', 'B', 'a', 'A'])
        .and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
    match number.filter(|digits| digits.len() == 6) {
        Some(digits) => Ok(format!("A{digits}")),
        None => bail!(
            "the file's name does not say which sequence it holds; add --seq, as in --seq A002846"
        ),
    }
}

/// A term short enough to compare by eye.
fn shown(term: &BigInt) -> String {
    let term = text::signed(term);
    let digits = term.trim_start_matches('-').len();
    if digits <= 1000 {
        return term;
    }
    let (start, end) = (&term[..term.len() - digits + 30], &term[term.len() - 30..]);
    format!("{start}...{end} ({digits} digits)")
}
