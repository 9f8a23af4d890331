//! Where a table goes, and in what format.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::format::Format;
use crate::shared::{Failure, Fallible, Job};
use crate::shared::{files::PartialFile, long_run::Items};

#[derive(clap::Args)]
pub struct Destination {
    /// [default: bfile, or markdown for a grid]
    #[arg(long, ignore_case = true)]
    pub(super) format: Option<Format>,
    /// Write to FILE, which is replaced only once the table is whole
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Destination {
    /// Runs `print` with the job's output going here.
    pub fn open(&self, job: &mut Job, print: impl FnOnce(&mut Job) -> Fallible) -> Fallible {
        let Some(path) = self.output.as_deref().filter(|path| *path != Path::new("-")) else {
            return print(job);
        };
        let cannot_write = Failure::file("write", path);
        job.out.redirect(PartialFile::new(path).map_err(cannot_write)?);
        let printed = print(job);
        let (Some(mut file), flushed) = job.out.take_file() else { return printed };
        let whole =
            printed.and_then(|()| flushed.and_then(|()| file.commit()).map_err(cannot_write));
        whole.map_err(|failure| match file.leftover() {
            Some(partial) => failure.reworded(|cause| {
                format!("{cause} (the finished terms are in {})", partial.display())
            }),
            None => failure,
        })
    }

    /// Prints terms from index 0 on. There is at least one.
    pub fn print(&self, terms: Items<'_, String>, job: &mut Job) -> Fallible {
        let format = self.format.unwrap_or(Format::Bfile);
        self.open(job, |job| {
            for (index, term) in (0..).zip(terms) {
                format.term(&mut job.out, index == 0, index, &term?)?;
            }
            Ok(job.out.write_all(format.ending(false).as_bytes())?)
        })
    }
}
