//! The formats of a table. Every field is a number, so nothing needs quoting.

use std::io::{self, Write};
use std::ops::RangeInclusive;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// `index term` lines, ready for the OEIS
    Bfile,
    /// One comma-separated line, as in an OEIS entry
    Data,
    Csv,
    Json,
    Markdown,
}

impl Format {
    fn heading(self) -> &'static str {
        match self {
            Self::Bfile | Self::Data => "",
            Self::Csv => "n,a(n)\n",
            Self::Json => "[\n",
            Self::Markdown => "| n | a(n) |\n| ---: | ---: |\n",
        }
    }

    /// Writes one term. The heading waits for the `first`, so that a refused table prints nothing.
    pub fn term(self, out: &mut impl Write, first: bool, index: u64, term: &str) -> io::Result<()> {
        let before = match self {
            _ if first => self.heading(),
            Self::Data => ", ",
            Self::Json => ",\n",
            _ => "",
        };
        match self {
            Self::Bfile => writeln!(out, "{index} {term}"),
            Self::Data => write!(out, "{before}{term}"),
            Self::Csv => writeln!(out, "{before}{index},{term}"),
            Self::Json => write!(out, "{before}  {{\"n\": {index}, \"term\": \"{term}\"}}"),
            Self::Markdown => writeln!(out, "{before}| {index} | {term} |"),
        }
    }

    /// Writes row `m` of a grid, whose rows and columns both have these `indices`.
    pub fn row(
        self,
        out: &mut impl Write,
        indices: &RangeInclusive<u64>,
        m: u64,
        terms: &[String],
    ) -> io::Result<()> {
        let columns = |gap| Vec::from_iter(indices.clone().map(|n| n.to_string())).join(gap);
        let rule = || " ---: |".repeat(terms.len() + 1);
        let before = match self {
            _ if m > *indices.start() => String::new(),
            Self::Csv => format!("m\\n,{}\n", columns(",")),
            Self::Markdown => format!("| m \\ n | {} |\n|{}\n", columns(" | "), rule()),
            _ => self.heading().into(),
        };
        match self {
            Self::Bfile | Self::Data => writeln!(out, "{}", terms.join(", ")),
            Self::Csv => writeln!(out, "{before}{m},{}", terms.join(",")),
            Self::Markdown => writeln!(out, "{before}| {m} | {} |", terms.join(" | ")),
            Self::Json => {
                let cell =
                    |(n, term)| format!("  {{\"m\": {m}, \"n\": {n}, \"term\": \"{term}\"}}");
                let cells: Vec<String> = indices.clone().zip(terms).map(cell).collect();
                let after = if m == *indices.end() { "\n]" } else { "," };
                writeln!(out, "{before}{}{after}", cells.join(",\n"))
            }
        }
    }

    pub fn ending(self, empty: bool) -> &'static str {
        match (self, empty) {
            (Self::Json, true) => "[]\n",
            (Self::Json, false) => "\n]\n",
            (Self::Data, _) => "\n",
            (_, true) => self.heading(),
            (_, false) => "",
        }
    }
}
