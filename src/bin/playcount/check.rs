use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use playcount::numbers::to_decimal;
use playcount::{BigInt, BigUint, Context};

use crate::failure::{Failure, Outcome};
use crate::job::Job;
use crate::source::Source;
use crate::{spreadsheet, text};

/// How long to spend on the start of a file whose end is past the limits.
const PATIENCE: Duration = Duration::from_secs(2);
/// The furthest shift of indices that is looked for, besides one to the sequence's offset.
const MAX_SHIFT: i128 = 3;

/// Compare a b-file, or two columns from a spreadsheet, with the computed terms
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount check b002846.txt
  playcount check terms.csv --seq chocolate:3xn
  playcount table catalan | playcount check - --seq A000108")]
pub struct Args {
    /// The file, or - for standard input
    file: PathBuf,
    /// An OEIS number, a name from `list`, or a position with n [default: from a name like b002846.txt]
    #[arg(long, value_name = "NAME")]
    seq: Option<String>,
}

pub fn run(args: Args, job: &mut Job) -> Outcome {
    let source = Source::parse_sequence(&args.seq.map_or_else(|| named_by(&args.file), Ok)?)?;
    let file = spreadsheet::read(&job.read(&args.file)?)
        .map_err(|error| Failure::new(format_args!("{}: {error}", args.file.display())))?;
    let (first, last) = file.indices().into_inner();
    let name = source.name();
    let mut comparison =
        Comparison { source: &source, terms: file.terms(), context: &mut job.context };

    let difference = match comparison.starting_at(first.into())? {
        Verdict::Agrees => {
            return Ok(writeln!(job.out, "{name}: indices {first} to {last} agree")?);
        }
        Verdict::Unchecked { agreeing, cause } => {
            let next = i128::from(first) + agreeing as i128;
            if agreeing > 0 {
                writeln!(job.out, "{name}: indices {first} to {} agree", next - 1)?;
            }
            return Err(Failure::new(format_args!(
                "indices {next} to {last} were not checked: {cause}"
            )));
        }
        Verdict::Differs { place, computed } => format!(
            "index {} differs\n  file:     {}\n  computed: {}",
            i128::from(first) + place as i128,
            shown(&file.terms()[place]),
            shown(&computed.into()),
        ),
        Verdict::TooEarly => {
            format!("the file starts at index {first}, but the sequence at {}", source.offset())
        }
    };
    writeln!(job.out, "{name}: {difference}")?;
    if let Some(start) = comparison.shifted_start(first.into())? {
        let shift = start - i128::from(first);
        writeln!(
            job.out,
            "The file would match with its indices shifted by {shift:+}, to start at {start}."
        )?;
    }
    Err(Failure::SaysNo)
}

/// The OEIS number in a file name like `b002846.txt`.
fn named_by(path: &Path) -> Outcome<String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let number = name
        .strip_prefix(['b', 'B', 'a', 'A'])
        .and_then(|rest| rest.split(|c: char| !c.is_ascii_digit()).next());
    let number = number.filter(|digits| digits.len() == 6);
    number.map(|digits| format!("A{digits}")).ok_or_else(|| {
        Failure::new(
            "the file's name does not say which sequence it holds; add --seq, as in --seq A002846",
        )
    })
}

fn shown(term: &BigInt) -> String {
    let sign = if *term < BigInt::ZERO { "-" } else { "" };
    sign.to_owned() + &text::abridged(&to_decimal(term.magnitude()))
}

enum Verdict {
    Agrees,
    Differs { place: usize, computed: BigUint },
    TooEarly,
    Unchecked { agreeing: usize, cause: String },
}

struct Comparison<'a> {
    source: &'a Source,
    terms: &'a [BigInt],
    context: &'a mut Context,
}

impl Comparison<'_> {
    /// Compares the terms with the sequence's from index `start` on.
    fn starting_at(&mut self, start: i128) -> Outcome<Verdict> {
        let Some(start) = u64::try_from(start).ok().filter(|&start| start >= self.source.offset())
        else {
            return Ok(Verdict::TooEarly);
        };
        let indices = start..=start.saturating_add(self.terms.len() as u64 - 1);
        let (mut agreeing, mut different) = (0, None);
        let mut compare = |index: u64, term, deadline: Option<Instant>| {
            let (place, computed) = ((index - start) as usize, BigUint::from(term));
            if self.terms[place] < BigInt::ZERO || *self.terms[place].magnitude() != computed {
                different = Some(Verdict::Differs { place, computed });
                return Ok(ControlFlow::Break(()));
            }
            agreeing = place + 1;
            let late = deadline.is_some_and(|deadline| Instant::now() > deadline);
            Ok(if late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) })
        };
        let cause = match self
            .source
            .each(indices.clone(), None, self.context, |n, term| compare(n, term, None))
        {
            Err(Failure::PastLimit(cause)) => {
                let deadline = Some(Instant::now() + PATIENCE);
                match self.source.each_as_needed(indices, None, self.context, |n, term| {
                    compare(n, term, deadline)
                }) {
                    Ok(_) | Err(Failure::PastLimit(_)) => cause,
                    Err(failure) => return Err(failure),
                }
            }
            Err(failure) => return Err(failure),
            Ok(_) => format!(
                "no more terms were found among {}",
                self.source.search_limit().unwrap_or_default()
            ),
        };
        Ok(match different {
            Some(verdict) => verdict,
            None if agreeing == self.terms.len() => Verdict::Agrees,
            None => Verdict::Unchecked { agreeing, cause },
        })
    }

    /// Another first index with which every term would agree.
    fn shifted_start(&mut self, first: i128) -> Outcome<Option<i128>> {
        /// Terms tried before the whole file is.
        const PROBE: usize = 12;
        let near = (1..=MAX_SHIFT).flat_map(|shift| [first + shift, first - shift]);
        let all = self.terms;
        for start in
            [self.source.offset().into()].into_iter().chain(near).filter(|&start| start != first)
        {
            self.terms = &all[..all.len().min(PROBE)];
            let promising = matches!(self.starting_at(start)?, Verdict::Agrees);
            self.terms = all;
            if promising && matches!(self.starting_at(start)?, Verdict::Agrees) {
                return Ok(Some(start));
            }
        }
        Ok(None)
    }
}
