use std::collections::BTreeSet;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use plotters::prelude::*;

use crate::failure::{Failure, Outcome};
use crate::job::Job;
use crate::source::Source;
use crate::{files, typed};

const SIZE: (u32, u32) = (900, 560);
const MAX_TERMS: u64 = 10_000_000;
/// Past 10 to this power, a linear axis counts in a power of ten.
const PLAIN_DIGITS: f64 = 6.0;

/// Draw a sequence as an SVG picture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount plot A002188 --to 2000 -o grundy.svg
  playcount plot chocolate:nxn --to 40 --log -o squares.svg")]
pub struct Args {
    /// An OEIS number, a name from `list`, or a position with n
    what: String,
    /// The last index
    #[arg(long, value_name = "N", value_parser = typed::number::<u64>, allow_hyphen_values = true)]
    to: u64,
    /// Use a logarithmic axis for the terms
    #[arg(long)]
    log: bool,
    /// The picture's file, or - for standard output
    #[arg(short, long, value_name = "FILE.svg")]
    output: PathBuf,
}

pub fn run(args: Args, job: &mut Job) -> Outcome {
    let source = Source::parse_sequence(&args.what)?;
    let first = source.offset();
    match args.to.checked_sub(first) {
        None => {
            return Err(Failure::new(format_args!(
                "the sequence starts at {first}, so --to cannot be {}",
                args.to
            )));
        }
        Some(span) if span > MAX_TERMS => {
            return Err(Failure::new("a plot has at most 10^7 terms; lower --to"));
        }
        Some(_) => {}
    }
    let to_stdout = args.output == Path::new("-");
    if args.output.extension().is_some_and(|kind| !kind.eq_ignore_ascii_case("svg")) {
        return Err(Failure::new("the picture is SVG, so give its file the ending .svg"));
    }
    let cannot_write = |error| Failure::file("write", &args.output, &error);
    if !to_stdout {
        files::check_writable(&args.output).map_err(cannot_write)?;
    }

    let mut logs = Vec::new();
    let flow = source.each(first..=args.to, None, &mut job.context, |_, term| {
        logs.push(log10(&term.to_string()));
        Ok(ControlFlow::Continue(()))
    })?;
    if let Some(searched) = source.search_limit().filter(|_| flow.is_break()) {
        job.note(format_args!("no more terms were found; the search covered {searched}"));
    }
    if args.log && logs.contains(&f64::NEG_INFINITY) {
        job.note("terms that are 0 have no place on a logarithmic axis, and are left out");
    }
    let svg = draw(&source.description(), first, &logs, args.log)
        .map_err(|error| Failure::new(format_args!("cannot draw the plot: {error}")))?;
    if to_stdout {
        return Ok(job.out.write_all(svg.as_bytes())?);
    }
    files::write_atomic(&args.output, svg.as_bytes()).map_err(cannot_write)
}

/// From the leading digits, so that a term past the range of `f64` works.
fn log10(digits: &str) -> f64 {
    let leading = &digits[..digits.len().min(17)];
    leading.parse().map_or(0.0, f64::log10) + (digits.len() - leading.len()) as f64
}

fn draw(
    title: &str,
    first: u64,
    logs: &[f64],
    log_axis: bool,
) -> Result<String, Box<dyn std::error::Error>> {
    let highest = logs.iter().copied().fold(0.0, f64::max);
    let unit = if highest > PLAIN_DIGITS { highest.floor() } else { 0.0 };
    let height = |log: f64| if log_axis { log } else { 10f64.powf(log - unit) };
    let y_name =
        if log_axis || unit == 0.0 { "a(n)".to_owned() } else { format!("a(n) / 10^{unit}") };
    // Only whole numbers get a label: an index, a term and an exponent are never fractions.
    let whole = |value: f64| (value - value.round()).abs() < 1e-9;
    let y_label = |&y: &f64| match (log_axis, whole(y)) {
        (true, true) => format!("10^{y:.0}"),
        (false, true) => format!("{y:.0}"),
        (false, false) if unit > 0.0 => format!("{y:.1}"),
        _ => String::new(),
    };

    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, SIZE).into_drawing_area();
    area.fill(&WHITE)?;
    let (left, span) = (first as f64, (logs.len() as f64 - 1.0).max(1.0));
    let mut chart = ChartBuilder::on(&area)
        .caption(title, ("sans-serif", 22))
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(90)
        .build_cartesian_2d(left..left + span * 1.02, 0.0..height(highest).max(1.0) * 1.04)?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 15))
        .x_desc("n")
        .y_desc(y_name)
        .x_label_formatter(&|&x| if whole(x) { format!("{x:.0}") } else { String::new() })
        .y_label_formatter(&y_label)
        .draw()?;
    let radius = if logs.len() > 300 { 1 } else { 3 };
    let points =
        (first..).zip(logs).map(|(n, &log)| (n as f64, height(log))).filter(|(_, y)| y.is_finite());
    // One dot for each cell of two pixels keeps the file small, however many terms there are.
    let mut drawn = BTreeSet::new();
    for (x, y) in points.map(|point| chart.backend_coord(&point)) {
        if drawn.insert((x / 2, y / 2)) {
            area.draw(&Circle::new((x, y), radius, RGBColor(31, 95, 170).filled()))?;
        }
    }
    area.present()?;
    drop((chart, area));
    Ok(svg)
}
