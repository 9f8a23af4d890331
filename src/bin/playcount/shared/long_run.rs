//! The options that put a question's layers in a work folder, or on a cluster.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, HumanCount};
use playcount::games::AnyPosition;
use playcount::sequences::bfile;
use playcount::{Cluster, Context, LayerReport, LongRun, Paths};

use super::{Fallible, Job, input, text, typed};

/// The name of the rules, in a job's identity. Stored folders hold it.
const RULES: &str = "built-in";
/// The least time between two notes on progress.
const NOTE_GAP: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
#[command(next_help_heading = "Long runs, which always sweep over the moves")]
pub struct Options {
    /// Keep the layers in this folder, and go on from there after any stop
    #[arg(long, value_name = "DIR", conflicts_with = "hosts")]
    work_dir: Option<PathBuf>,
    /// Share the work among the processes in FILE, one host:port a line. Each needs the same FILE.key, which is made on first use
    #[arg(long, value_name = "FILE", requires = "process")]
    hosts: Option<PathBuf>,
    /// Which of the hosts this process is, from 0. Process 0 prints the result
    #[arg(long, value_name = "I", requires = "hosts", value_parser = typed::number::<usize>, allow_hyphen_values = true)]
    process: Option<usize>,
    /// Give up on a process that has not come, or is silent, for so long [default: 60]
    #[arg(long, value_name = "SECONDS", requires = "hosts", value_parser = typed::positive, allow_hyphen_values = true)]
    patience: Option<u64>,
}

/// The items of a census, paths or distances, for 0, 1, 2, … moves.
pub type Items<'a, T> = &'a mut dyn Iterator<Item = playcount::Result<T>>;

impl Options {
    /// Answers `question` up to `depth` moves, and gives the items to `print`: as they are found, or
    /// at the end of a long run if one was asked for.
    pub fn answer<T>(
        &self,
        question: Paths<AnyPosition, Context, T>,
        depth: Option<u64>,
        job: &mut Job,
        print: impl FnOnce(Items<'_, T>, &mut Job) -> Fallible,
    ) -> Fallible {
        let question = depth.into_iter().fold(question, Paths::to);
        let Some(run) = self.run(job)? else {
            return print(&mut question.with_budget(job.context.budget().clone()), job);
        };
        let mut items = run.collect(question)?.into_iter().map(Ok);
        self.if_it_prints(|| print(&mut items, job))
    }

    /// Only process 0 prints the result.
    pub fn if_it_prints(&self, print: impl FnOnce() -> Fallible) -> Fallible {
        if self.prints() { print() } else { Ok(()) }
    }

    fn prints(&self) -> bool {
        self.process.unwrap_or(0) == 0
    }

    /// The long run that was asked for, if any.
    pub fn run(&self, job: &Job) -> Fallible<Option<LongRun>> {
        let run = match (&self.work_dir, self.hosts.as_ref().zip(self.process)) {
            (Some(folder), _) => LongRun::in_folder(folder, RULES),
            (None, Some((hosts, process))) => {
                let mut cluster = Cluster::new(&bfile::decode(&job.read(hosts)?), process)
                    .map_err(input::in_file(hosts))?;
                if let Some(path) = key_file(hosts) {
                    cluster = cluster.with_key_file(path);
                }
                if let Some(seconds) = self.patience {
                    cluster = cluster.with_patience(Duration::from_secs(seconds));
                }
                LongRun::on_cluster(cluster, RULES)
            }
            (None, None) => return Ok(None),
        };
        let run = run.with_budget(job.context.budget().clone()).with_warnings(|warning| {
            text::to_stderr(format_args!("warning: {}", text::printable(warning)));
        });
        if !self.prints() || job.quiet {
            return Ok(Some(run));
        }
        let out = job.out.clone();
        let notes = Mutex::new(Notes { latest: Instant::now(), positions: 0 });
        Ok(Some(run.with_report(move |layer| {
            let mut notes = notes.lock().unwrap_or_else(PoisonError::into_inner);
            notes.on(layer).inspect(|message| out.remark("note", message));
        })))
    }
}

/// The key's file, beside the hosts file. Hosts from standard input or a pipe have no such place, so
/// they use the library's key in the user's data folder.
fn key_file(hosts: &Path) -> Option<PathBuf> {
    let is_a_file = hosts != Path::new("-") && hosts.is_file();
    let mut file = std::fs::canonicalize(hosts).ok().filter(|_| is_a_file)?;
    file.as_mut_os_string().push(".key");
    Some(file)
}

struct Notes {
    latest: Instant,
    /// In the layers that this run has begun.
    positions: u64,
}

impl Notes {
    fn on(&mut self, layer: LayerReport) -> Option<String> {
        let (moves, sent) = (layer.moves, layer.sent_bytes);
        let resumes = self.positions == 0 && moves > 0;
        self.positions += layer.positions;
        if layer.positions == 0 {
            let (all, each) = (HumanCount(self.positions), sent as f64 / self.positions as f64);
            let sent = (sent > 0).then_some(HumanBytes(sent))?;
            return Some(format!("{sent} exchanged for {all} positions: {each:.1} bytes for each"));
        }
        if !resumes && self.latest.elapsed() < NOTE_GAP {
            return None;
        }
        self.latest = Instant::now();
        let opening = if resumes { "going on from " } else { "" };
        let used = match layer.disk_bytes {
            0 => format!("{} exchanged", HumanBytes(sent)),
            bytes => format!("{} on disk", HumanBytes(bytes)),
        };
        Some(format!("{opening}layer {moves}: {} positions, {used}", HumanCount(layer.positions)))
    }
}
