use std::collections::BTreeSet;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use playcount::sequences::{self, Source};
use plotters::prelude::*;

use super::table::note_the_search_limit;
use crate::shared::input::{self, Input, Subject};
use crate::shared::{Failure, Fallible, Job, bail, files, text, typed};

const SIZE: (u32, u32) = (900, 560);
const MAX_TERMS: u64 = 10_000_000;
/// Past 10 to this power, a linear axis counts in a power of ten.
const PLAIN_DIGITS: f64 = 6.0;

/// Draw a sequence as an SVG picture
#[derive(clap::Args)]
#[command(after_help = "Examples:
  playcount plot A002188 --to 2000 -o grundy.svg
  playcount plot chocolate:nxn --to 40 --log -o squares.svg
  playcount plot grundy:n --of longest --to 50 -o longest.svg
  playcount plot b002846.txt --log -o piles.svg")]
pub struct Args {
    #[command(flatten)]
    subject: Subject,
    /// The last index, which a sequence or a position needs
    #[arg(long, value_name = "N", value_parser = typed::number::<i128>, allow_hyphen_values = true)]
    to: Option<i128>,
    /// Use a logarithmic axis for the terms
    #[arg(long)]
    log: bool,
    /// The picture's file, or - for standard output
    #[arg(short, long, value_name = "FILE.svg")]
    output: PathBuf,
}

/// The terms from index `first` on.
struct Series {
    title: String,
    first: f64,
    heights: Vec<Height>,
}

/// A term of any size, by the logarithm of its absolute value.
#[derive(Clone, Copy)]
struct Height {
    log10: f64,
    is_negative: bool,
}

impl Height {
    /// From the leading digits, so that a term past the range of `f64` works.
    fn new(term: &str) -> Self {
        let digits = term.trim_start_matches('-');
        let leading = &digits[..digits.len().min(17)];
        let log10 = leading.parse().map_or(0.0, f64::log10) + (digits.len() - leading.len()) as f64;
        Self { log10, is_negative: term.starts_with('-') }
    }
}

pub fn run(args: Args, job: &mut Job) -> Fallible {
    let input = args.subject.read(args.to, job)?;
    let to_stdout = args.output == Path::new("-");
    if args.output.extension().is_some_and(|kind| !kind.eq_ignore_ascii_case("svg")) {
        bail!("the picture is SVG, so give its file the ending .svg");
    }
    let cannot_write = Failure::file("write", &args.output);
    if !to_stdout {
        files::check_writable(&args.output).map_err(cannot_write)?;
    }

    let series = match input {
        Input::Source { source, first, last } => computed(&source, first, last, job)?,
        Input::Terms(terms) => {
            let height = |term| Height::new(&text::signed(term));
            let file = input::file(&args.subject.what).filter(|path| path.is_file());
            let name = file.and_then(Path::file_name);
            Series {
                title: name.map_or("terms".into(), |name| text::printable(&name.to_string_lossy())),
                first: terms.first_index().unwrap_or(0) as f64,
                heights: terms.values().iter().map(height).collect(),
            }
        }
    };
    if args.log && series.heights.iter().any(|height| height.log10 == f64::NEG_INFINITY) {
        job.note("terms that are 0 have no place on a logarithmic axis, and are left out");
    }
    if args.log && series.heights.iter().any(|height| height.is_negative) {
        job.note("negative terms have no place on a logarithmic axis, and are left out");
    }
    let svg = draw(&series, args.log)
        .map_err(|error| Failure::new(format_args!("cannot draw the plot: {error}")))?;
    if to_stdout {
        return Ok(job.out.write_all(svg.as_bytes())?);
    }
    files::write_atomic(&args.output, svg.as_bytes()).map_err(cannot_write)
}

fn computed(source: &Source, first: u64, last: Option<u64>, job: &mut Job) -> Fallible<Series> {
    let Some(last) = last else { bail!("give the last index to draw, as in --to 100") };
    let Some(span) = last.checked_sub(first) else {
        bail!("the sequence starts at {first}, so --to cannot be {last}")
    };
    if span > MAX_TERMS {
        bail!("a plot has at most 10^7 terms; lower --to");
    }
    let mut heights = Vec::new();
    source.for_each_term(first..=last, None, &mut job.context, |_, term| {
        heights.push(Height::new(&term.to_string()));
        ControlFlow::Continue(())
    })?;
    if heights.len() as u64 <= span {
        note_the_search_limit(source, job);
    }
    // A template is named in its description.
    let title = match sequences::find(source.name()) {
        Ok(_) => format!("{source}: {}", source.description()),
        Err(_) => source.description(),
    };
    Ok(Series { title, first: first as f64, heights })
}

fn draw(series: &Series, log_axis: bool) -> Result<String, Box<dyn std::error::Error>> {
    let Series { title, first, heights } = series;
    let highest = heights.iter().map(|height| height.log10).fold(0.0, f64::max);
    let unit = if highest > PLAIN_DIGITS { highest.floor() } else { 0.0 };
    let ys = heights.iter().map(|height| match (log_axis, height.is_negative) {
        (true, true) => f64::NAN,
        (true, false) => height.log10,
        (false, true) => -10f64.powf(height.log10 - unit),
        (false, false) => 10f64.powf(height.log10 - unit),
    });
    let finite = ys.clone().filter(|y| y.is_finite());
    let (bottom, top) = finite.fold((0f64, 1f64), |(low, high), y| (low.min(y), high.max(y)));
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
    let (left, span) = (*first, (heights.len() as f64 - 1.0).max(1.0));
    let mut chart = ChartBuilder::on(&area)
        .caption(title, ("sans-serif", 22))
        .margin(20)
        .x_label_area_size(45)
        .y_label_area_size(90)
        .build_cartesian_2d(left..left + span * 1.02, bottom * 1.04..top * 1.04)?;
    chart
        .configure_mesh()
        .light_line_style(TRANSPARENT)
        .label_style(("sans-serif", 15))
        .x_desc("n")
        .y_desc(y_name)
        .x_label_formatter(&|&x| if whole(x) { format!("{x:.0}") } else { String::new() })
        .y_label_formatter(&y_label)
        .draw()?;
    let radius = if heights.len() > 300 { 1 } else { 3 };
    let points =
        (0u32..).map(|place| left + f64::from(place)).zip(ys).filter(|(_, y)| y.is_finite());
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
