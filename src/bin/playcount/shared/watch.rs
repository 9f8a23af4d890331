//! The thread that watches a running command: it flushes, draws the bar and guards real memory.

use std::io::IsTerminal;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::{HumanBytes, HumanDuration, ProgressBar, ProgressStyle};
use playcount::Progress;

use super::memory::Gauge;
use super::{Output, signals, text};

const TICK: Duration = Duration::from_millis(50);
/// The program's own code and buffers, which no budget counts.
const OWN_BYTES: u64 = 32 << 20;

/// Starts watching, and gives the function that takes progress reports.
pub fn start(out: &Output, limit: u64, quiet: bool) -> impl Fn(Progress) + Send + Sync + use<> {
    let interrupted = out.clone();
    signals::tidy_before_dying(move || interrupted.abandon());
    signals::survive_the_file_size_limit();

    // The work done and its total, by the latest report. A total of 0 is an unknown one.
    let latest = Arc::new((AtomicU64::new(0), AtomicU64::new(0)));
    let (out, seen) = (out.clone(), Arc::clone(&latest));
    let shows_bar = !quiet && std::io::stderr().is_terminal();
    // Without this thread a command still works, only less tidily.
    _ = std::thread::Builder::new().spawn(move || {
        let mut gauge = Gauge::new();
        let mut stage = Stage { began: Instant::now(), done: 0, total: 0 };
        loop {
            std::thread::sleep(TICK);
            if gauge.resident() > limit.saturating_add(OWN_BYTES) {
                let limit = HumanBytes(limit);
                let message = format!("the work stopped at the memory limit of {limit}; ask for less, or raise --max-memory");
                out.abandon();
                text::to_stderr(format_args!("error: {message}"));
                std::process::exit(2);
            }
            stage.update(seen.0.load(Relaxed), seen.1.load(Relaxed));
            out.tick(|bar| {
                if shows_bar {
                    stage.draw(bar.get_or_insert_with(ProgressBar::no_length));
                }
            });
        }
    });
    move |progress| {
        latest.0.store(progress.done(), Relaxed);
        latest.1.store(progress.total().unwrap_or(0), Relaxed);
    }
}

/// A stretch of work with one total.
struct Stage {
    began: Instant,
    done: u64,
    total: u64,
}

impl Stage {
    fn update(&mut self, done: u64, total: u64) {
        if total != self.total || done < self.done / 2 {
            self.began = Instant::now();
        }
        (self.done, self.total) = (done, total);
    }

    fn draw(&self, bar: &ProgressBar) {
        let elapsed = self.began.elapsed();
        let (template, message) = if (1..self.total).contains(&self.done) {
            let left = elapsed.as_secs_f64() * (self.total - self.done) as f64 / self.done as f64;
            let left = HumanDuration(Duration::from_secs_f64(left.min(1e9)));
            ("{wide_bar} {percent:>3}%, {msg}", format!("{left} left"))
        } else {
            ("{spinner} working, {msg}", format!("{} so far", HumanDuration(elapsed)))
        };
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        bar.update(|state| {
            state.set_len(self.total);
            state.set_pos(self.done);
        });
        bar.set_message(message);
        bar.tick();
    }
}
