//! Prints the table of every game. Given a folder, it also writes the b-files there.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use playcount::games::{self, AnyPosition};
use playcount::sequences::{self, bfile};

/// Terms in each b-file, and columns in each printed line.
const TERMS: u64 = 40;
const WIDTH: usize = 100;

fn main() -> ExitCode {
    let Err(error) = print_tables() else { return ExitCode::SUCCESS };
    // A reader such as `head` may close the pipe early, which needs no message.
    if error.downcast_ref().map(io::Error::kind) != Some(io::ErrorKind::BrokenPipe) {
        eprintln!("{error}");
    }
    ExitCode::FAILURE
}

fn print_tables() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).map(PathBuf::from);
    if let Some(folder) = &folder {
        fs::create_dir_all(folder).map_err(|error| format!("{}: {error}", folder.display()))?;
    }
    let mut out = io::stdout().lock();

    for game in games::all() {
        let start: AnyPosition = game.example().parse()?;
        writeln!(out, "{:<17} {:>30} plays", game.example(), playcount::count(&start)?)?;
    }
    for sequence in sequences::all() {
        let first = sequence.offset();
        let terms = sequence.terms(first..=first + TERMS - 1)?;
        writeln!(out, "\n{sequence}: {} (from n = {first})", sequence.description())?;
        let digits: Vec<String> = terms.iter().map(ToString::to_string).collect();
        let text = if sequence.is_triangle() { triangle(&digits) } else { line(&digits) };
        writeln!(out, "{text}...")?;

        if let Some(folder) = &folder {
            let file = folder.join(format!("{}.txt", sequence.to_string().replacen('A', "b", 1)));
            bfile::write(File::create(file)?, first.try_into()?, terms)?;
        }
    }
    Ok(())
}

/// As many terms as fit on a line.
fn line(terms: &[String]) -> String {
    let mut line = String::from("  ");
    for term in terms {
        if line.len() + term.len() > WIDTH {
            break;
        }
        line.extend([term, ", "]);
    }
    line
}

/// Rows of 1, 2, 3, … terms in aligned columns, as many whole rows as fit the width.
fn triangle(terms: &[String]) -> String {
    let (mut rows, mut rest, mut width) = (Vec::new(), terms, 0);
    while let Some((row, after)) = rest.split_at_checked(rows.len() + 1) {
        let widest = row.iter().map(|term| term.len() + 2).fold(width, usize::max);
        if widest * row.len() > WIDTH {
            break;
        }
        rows.push(row);
        (rest, width) = (after, widest);
    }
    let aligned = |row: &[String]| row.iter().map(|term| format!("{term:>width$}")).collect();
    rows.into_iter().map(aligned).map(|row: String| row + "\n").collect::<String>() + "  "
}
