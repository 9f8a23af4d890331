//! How much memory the process may use, and how much it does.

use playcount::Budget;
use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessesToUpdate, System};

/// What a thread maps before it does any work: its stack, and the arena that glibc's `malloc`
/// reserves for it. `ulimit -v` counts both, although little of them is ever used.
const THREAD_BYTES: u64 = (2 + 64) << 20;
/// The threads that map as much besides the workers: one watches, one waits for signals, and one
/// keeps a time limit. One more stands for the program's own code.
const OTHER_THREADS: u64 = 4;

/// The lower of `ulimit -v` and `ulimit -d`, if either is set.
fn address_cap() -> Option<u64> {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].into_iter().filter_map(|it| getrlimit(it).current).min()
    }
    #[cfg(not(target_os = "linux"))]
    None
}

/// Under a cap on the address space, as many workers as fit in a quarter of it.
pub fn most_workers() -> Option<u64> {
    address_cap().map(|cap| (cap / 4 / THREAD_BYTES).max(1))
}

/// The limit that was `asked` for, or three quarters of what the process may use. No limit is above
/// what the system allows, since the system would end the process without a word.
///
/// The workers must have been started, if there is a [most](most_workers).
pub fn limit(asked: Option<u64>) -> u64 {
    let mut gauge = Gauge::new();
    let own_group = gauge.process().and_then(Process::cgroup_limits);
    let (machine, group) = gauge.system.map_or((None, None), |mut system| {
        system.refresh_memory();
        let group = own_group.or_else(|| system.cgroup_limits());
        (Some(system.total_memory()).filter(|&bytes| bytes > 0), group.map(|it| it.total_memory))
    });
    // A small cap has no room for arenas. Then `malloc` does without, and leaves some room for work.
    let room = address_cap().map(|cap| {
        let threads = rayon::current_num_threads() as u64 + OTHER_THREADS;
        cap.saturating_sub(threads * THREAD_BYTES).max(cap / 2)
    });
    match (asked, [machine, group, room].into_iter().flatten().min()) {
        (Some(asked), Some(allowed)) => asked.min(allowed / 8 * 7),
        (Some(asked), None) => asked,
        (None, allowed) => allowed.map_or(Budget::DEFAULT_MEMORY, |bytes| bytes / 4 * 3),
    }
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
