mod destination;
mod format;

use std::io::Write;
use std::ops::{ControlFlow, RangeInclusive};

use playcount::sequences::{Source, Template, Term};

pub use self::destination::Destination;
use self::format::Format;
use crate::shared::{Fallible, Job, bail, input, typed};

/// Terms, and rows of a grid, when no `--to` is given.
const SCREENFUL: u64 = 20;
const GRID_SCREENFUL: u64 = 6;
const MAX_GRID_SIDE: u64 = 10_000;
/// The longest term that the OEIS advises in a b-file.
const ADVISED_DIGITS: usize = 1000;

/// Print the terms of a sequence, or the plays of a family of positions
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount table A002846 --to 40
  playcount table chocolate:3xn --to 8 --format data
  playcount table fusion:m,n --to 9
  playcount table mozes:-n,2n+1,-n
  playcount table grundy:n --of nim-value
  playcount table A257281 --max-digits 1000 -o b257281.txt")]
pub struct Args {
    /// An OEIS number, a name from `list`, or a position with n (or m and n, for a grid)
    what: String,
    /// The first index [default: the sequence's first]
    #[arg(long, value_name = "N", value_parser = typed::number::<u64>, allow_hyphen_values = true)]
    from: Option<u64>,
    /// The last index [default: a screenful]
    #[arg(long, value_name = "N", value_parser = typed::number::<u64>, allow_hyphen_values = true)]
    to: Option<u64>,
    #[command(flatten)]
    of: input::Of,
    /// Reduce each term modulo M
    #[arg(long = "mod", value_name = "M", value_parser = typed::positive, allow_hyphen_values = true)]
    modulus: Option<u64>,
    /// Stop before the first term of more than D digits
    #[arg(long, value_name = "D", value_parser = typed::positive, allow_hyphen_values = true)]
    max_digits: Option<u64>,
    #[command(flatten)]
    destination: Destination,
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    if let Some(grid) = args.what.parse().ok().filter(Template::is_grid) {
        return args.destination.open(job, |job| print_grid(grid, &args, job));
    }
    let source = args.of.apply(args.what.parse()?)?;
    args.destination.open(job, |job| print_sequence(&source, &args, job))
}

impl Args {
    fn indices(&self, offset: u64, default_length: u64) -> Fallible<RangeInclusive<u64>> {
        let first = self.from.unwrap_or(offset);
        match self.to.unwrap_or(first.saturating_add(default_length - 1)) {
            last if last >= first => Ok(first..=last),
            last => bail!("the table starts at {first}, so --to cannot be {last}"),
        }
    }
}

/// A table with two indices: a row for each m, and a column for each n.
fn print_grid(grid: Template, args: &Args, job: &mut Job) -> Fallible {
    if args.max_digits.is_some() {
        bail!("a grid cannot stop at --max-digits; give --to instead");
    }
    let indices = args.indices(grid.offset(), GRID_SCREENFUL)?;
    let format = args.destination.format.unwrap_or(Format::Markdown);
    let grid = grid.of(args.of.quantity.unwrap_or_default());
    if format == Format::Bfile {
        bail!("a b-file has one index; choose another --format, or put a number in place of m");
    }
    let side = (indices.end() - indices.start()).saturating_add(1);
    if side > MAX_GRID_SIDE {
        bail!("a grid has at most {MAX_GRID_SIDE} rows; lower --to");
    }
    let mut row = Vec::new();
    let mut written = Ok(());
    let (rows, columns) = (indices.clone(), indices.clone());
    grid.for_each_cell(rows, columns, args.modulus, &mut job.context, |m, _, term| {
        row.push(term.to_string());
        if row.len() as u64 == side {
            written = format.row(&mut job.out, &indices, m, &row);
            row.clear();
        }
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    })?;
    Ok(written?)
}

fn print_sequence(source: &Source, args: &Args, job: &mut Job) -> Fallible {
    let format = args.destination.format.unwrap_or(Format::Bfile);
    let most_digits = args.max_digits.unwrap_or(u64::MAX);
    let stops_itself = args.max_digits.is_some() || source.search_limit().is_some();
    let indices = args.indices(source.offset(), if stops_itself { u64::MAX } else { SCREENFUL })?;
    if let (Some(modulus), Some(digits), None) = (args.modulus, args.max_digits, args.to)
        && u64::from((modulus - 1).max(1).ilog10()) < digits
    {
        bail!("under this --mod no term passes --max-digits; give --to as well");
    }

    let (mut printed, mut too_long, mut first_long) = (0u64, false, None);
    let mut digits = String::new();
    let (out, mut written) = (&mut job.out, Ok(()));
    let span = indices.end() - indices.start();
    let receive = &mut |index, term: Term| {
        use std::fmt::Write;
        digits.clear();
        _ = write!(digits, "{term}");
        too_long = digits.len() as u64 > most_digits;
        if too_long {
            return ControlFlow::Break(());
        }
        if digits.len() > ADVISED_DIGITS {
            first_long.get_or_insert(index);
        }
        written = format.term(out, printed == 0, index, &digits);
        printed += 1;
        if written.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    };
    match args.max_digits {
        Some(_) => {
            source.for_each_term_as_needed(indices, args.modulus, &mut job.context, receive)?
        }
        None => source.for_each_term(indices, args.modulus, &mut job.context, receive)?,
    }
    written?;
    job.out.write_all(format.ending(printed == 0).as_bytes())?;

    if let (Some(index), Format::Bfile) = (first_long, format) {
        job.note(format_args!(
            "term {index} has over {ADVISED_DIGITS} digits, the OEIS's advised limit; --max-digits {ADVISED_DIGITS} stops before it"
        ));
    }
    if printed <= span && !too_long {
        note_the_search_limit(source, job);
    }
    Ok(())
}

/// Says why there are fewer terms than were asked for, if they come from a search.
pub fn note_the_search_limit(source: &Source, job: &Job) {
    if let Some(heap) = source.search_limit() {
        job.note(format_args!("no more terms were found; the search covered heaps up to {heap}"));
    }
}
