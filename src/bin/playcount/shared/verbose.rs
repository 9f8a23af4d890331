//! `--verbose`: the library's log records, on standard error.

use log::{Level, LevelFilter, Log, Metadata, Record};

use super::Output;

/// From here on, prints what the library logs, such as the engine that it chose.
pub fn start(out: &Output) {
    if log::set_logger(Box::leak(Box::new(out.clone()))).is_ok() {
        log::set_max_level(LevelFilter::Info);
    }
}

impl Log for Output {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Info && metadata.target().starts_with("playcount")
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            self.remark("info", record.args());
        }
    }

    fn flush(&self) {}
}
