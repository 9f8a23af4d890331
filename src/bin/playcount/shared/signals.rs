//! Ending tidily when a signal asks for the end.

/// On such a signal, runs `tidy` on a thread of its own and then ends the process, still holding
/// what `tidy` returned. If that cannot be arranged, the signal simply ends the process.
///
/// The process dies by that same signal, since only then does a shell stop the loop around it.
#[cfg(unix)]
pub fn tidy_before_dying<Held>(tidy: impl FnOnce() -> Held + Send + 'static) {
    use signal_hook::consts::{
        SIGALRM, SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXCPU,
    };
    use signal_hook::iterator::Signals;

    let Ok(mut signals) = Signals::new([0; 0]) else { return };
    let handle = signals.handle();
    let listener = std::thread::Builder::new().spawn(move || {
        let Some(signal) = signals.forever().next() else { return };
        let _held = tidy();
        // The first process of a container cannot be ended by a signal of its own.
        if std::process::id() != 1 {
            _ = signal_hook::low_level::emulate_default_handler(signal);
        }
        std::process::exit(128 + signal);
    });
    if listener.is_ok() {
        // Where the system does not say, a hang-up is left alone for the sake of `nohup`.
        let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
        for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU] {
            if ignored >> (signal - 1) & 1 == 0 {
                _ = handle.add_signal(signal);
            }
        }
    }
}

/// On Ctrl-C, runs `tidy` and then exits, still holding what `tidy` returned.
#[cfg(not(unix))]
pub fn tidy_before_dying<Held>(tidy: impl FnOnce() -> Held + Send + 'static) {
    let mut tidy = Some(tidy);
    _ = ctrlc::set_handler(move || {
        let _held = tidy.take().map(|tidy| tidy());
        std::process::exit(130);
    });
}

/// The signals that the parent left ignored, which must stay so: bit 0 is signal 1.
#[cfg(unix)]
fn ignored_signals() -> Option<u128> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    u128::from_str_radix(mask.trim(), 16).ok()
}

/// Past `ulimit -f`, a write should fail as on a full disk, and not end the process in mid-term.
pub fn survive_the_file_size_limit() {
    #[cfg(unix)]
    drop(signal_hook::flag::register(signal_hook::consts::SIGXFSZ, Default::default()));
}

/// When an allocation fails, Rust says so and aborts. This makes that the exit of any other limit.
pub fn exit_instead_of_aborting() {
    #[cfg(unix)]
    drop(signal_hook::flag::register_conditional_shutdown(
        signal_hook::consts::SIGABRT,
        2,
        std::sync::Arc::new(true.into()),
    ));
}
