//! How much memory the process may use, and how much it does.

use playcount::Budget;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// The limit that was `asked` for, or three quarters of what the process may use. No limit is
/// above what the system allows, since the system would end the process without a word.
pub fn limit(asked: Option<u64>) -> u64 {
    let mut gauge = Gauge::new();
    let machine = gauge.system.as_mut().and_then(|system| {
        system.refresh_memory();
        Some(system.total_memory()).filter(|&bytes| bytes > 0)
    });
    let group = gauge.process().and_then(Process::cgroup_limits).map(|limits| limits.total_memory);
    match (asked, [machine, group, address_space()].into_iter().flatten().min()) {
        (Some(asked), Some(allowed)) => asked.min(allowed / 8 * 7),
        (Some(asked), None) => asked,
        (None, allowed) => allowed.map_or(Budget::DEFAULT_MEMORY, |bytes| bytes / 4 * 3),
    }
}

/// The lower of `ulimit -v` and `ulimit -d`.
#[cfg(target_os = "linux")]
fn address_space() -> Option<u64> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let soft_limit = |line: &str| {
        let values =
            line.strip_prefix("Max address space").or(line.strip_prefix("Max data size"))?;
        values.split_whitespace().next()?.parse().ok()
    };
    limits.lines().filter_map(soft_limit).min()
}

#[cfg(not(target_os = "linux"))]
fn address_space() -> Option<u64> {
    None
}

/// Reads this process's memory use.
pub struct Gauge {
    system: Option<System>,
    pid: Option<Pid>,
}

impl Gauge {
    pub fn new() -> Self {
        Self { system: System::new().ok(), pid: sysinfo::get_current_pid().ok() }
    }

    fn process(&mut self) -> Option<&Process> {
        let (system, pid) = (self.system.as_mut()?, self.pid?);
        let memory = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, memory);
        system.process(pid)
    }

    /// The bytes now resident, or 0 where the system does not say.
    pub fn resident(&mut self) -> u64 {
        self.process().map_or(0, Process::memory)
    }
}
