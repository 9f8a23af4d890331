//! Arguments that name a sequence or a template, or a file of terms, or are the terms themselves.

use std::ffi::OsString;
use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use playcount::sequences::{Quantity, Source, Terms};

use super::{Failure, Fallible, Job, bail};

/// The terms that `guess` and `plot` work on.
#[derive(clap::Args)]
pub struct Subject {
    /// An OEIS number, a name from `list`, or a position with n; or a file, -, or the terms themselves
    #[arg(required = true, allow_negative_numbers = true, value_name = "WHAT|FILE|TERMS")]
    pub what: Vec<OsString>,
    /// The first index, which terms with none start at [default: the sequence's or the file's, or 0]
    #[arg(long, value_name = "N", value_parser = super::typed::number::<i128>, allow_hyphen_values = true)]
    from: Option<i128>,
    #[command(flatten)]
    of: Of,
}

pub enum Input {
    Source { source: Source, first: u64, last: Option<u64> },
    Terms(Terms),
}

impl Subject {
    /// Reads it up to index `to`. A name or a list comes before a file so called, which is then
    /// `./NAME`.
    pub fn read(&self, to: Option<i128>, job: &Job) -> Fallible<Input> {
        if let Some(source) = source(&self.what)? {
            let source = self.of.apply(source)?;
            let first = index(self.from, "--from")?.unwrap_or(source.offset());
            return Ok(Input::Source { source, first, last: index(to, "--to")? });
        }
        let terms = terms(&self.what, job)?;
        if self.of.quantity.is_some() {
            bail!("--of needs a position with n, like `grundy:n`, not terms");
        }
        Ok(Input::Terms(terms.select(index(self.from, "--from")?, index(to, "--to")?)?))
    }
}

/// The sequence that a lone argument names. A name that is nothing else either is an error.
fn source(words: &[OsString]) -> Fallible<Option<Source>> {
    let Some(text) = words[0].to_str().filter(|_| words.len() == 1) else { return Ok(None) };
    let is_name = text.trim_start().starts_with(char::is_alphabetic);
    match text.parse() {
        Err(error) if is_name && file(words).is_none() && Terms::typed(text).is_err() => {
            Err(Failure::from(error))
        }
        parsed => Ok(parsed.ok()),
    }
}

/// Reads `FILE|TERMS`.
pub fn terms(words: &[OsString], job: &Job) -> Fallible<Terms> {
    match (typed(words), file(words)) {
        (Err(_), Some(path)) => Terms::from_bytes(&job.read(path)?).map_err(in_file(path)),
        (terms, _) => terms,
    }
}

pub fn typed(words: &[OsString]) -> Fallible<Terms> {
    let words: Vec<_> = words.iter().map(|word| word.to_string_lossy()).collect();
    let text = words.join(" ");
    // A whole file may be pasted as one argument, and its indices are not terms.
    let pasted = Some(&text).filter(|text| text.trim().contains('\n'));
    Ok(pasted.and_then(|text| text.parse().ok()).map_or_else(|| Terms::typed(&text), Ok)?)
}

/// The file that a lone argument names: `-`, one that exists, or what is written as only a path is.
pub fn file(words: &[OsString]) -> Option<&Path> {
    let [word] = words else { return None };
    let (path, text) = (Path::new(word), word.to_string_lossy());
    let has_ending = path.extension().and_then(|ending| ending.to_str()).is_some_and(|ending| {
        !ending.is_empty() && ending.chars().all(|c| c.is_ascii_alphabetic())
    });
    let is_path =
        !text.contains([':', ',']) && (has_ending || text.contains(std::path::is_separator));
    (word == "-" || is_path || path.exists()).then_some(path)
}

pub fn in_file(path: &Path) -> impl Fn(playcount::Error) -> Failure {
    move |error| Failure::new(format_args!("{}: {error}", path.display()))
}

/// The value of `flag` as an index: `u64` for a source, and `i64` for terms.
fn index<T: TryFrom<i128>>(value: Option<i128>, flag: &str) -> Fallible<Option<T>> {
    let fit = |value: i128| {
        let cause = if value < 0 { "cannot be negative" } else { "is too large" };
        T::try_from(value).map_err(|_| Failure::new(format_args!("{flag} {cause}")))
    };
    value.map(fit).transpose()
}

/// Gives a list such as `-1,2,-3` a Unicode minus, so that it is not taken for a flag.
pub fn shield_list(word: &mut OsString) {
    if let Some(list) = word.to_str().and_then(|text| text.strip_prefix('-'))
        && list.starts_with(|c: char| c.is_ascii_digit())
        && list.contains([',', ';', ' '])
    {
        *word = format!("\u{2212}{list}").into();
    }
}

/// The flag `--of`.
#[derive(clap::Args)]
pub struct Of {
    /// What to give for each position of a template [default: plays]
    #[arg(long = "of", value_name = "QUANTITY", ignore_case = true, value_parser = quantity())]
    pub quantity: Option<Quantity>,
}

fn quantity() -> impl TypedValueParser<Value = Quantity> {
    let names = Quantity::ALL.iter().map(|quantity| quantity.name());
    PossibleValuesParser::new(names).try_map(|name| name.parse::<Quantity>())
}

impl Of {
    pub fn apply(&self, source: Source) -> Fallible<Source> {
        Ok(if let Some(quantity) = self.quantity { source.of(quantity)? } else { source })
    }
}
