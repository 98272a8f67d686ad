//! Ends the program on an interrupt as the system would, but leaves no draft behind.

use std::path::Path;

use ringstep::files::Target;

use crate::failure::Outcome;

/// As [`Target::open`], for a program that may be interrupted.
pub fn target(path: &Path, force: bool, inputs: &[&Path]) -> Outcome<Target> {
    watch();
    Ok(Target::open(path, force, inputs)?)
}

/// From now on an interrupt removes the drafts first. Commands that write no file never call this,
/// and start no thread for it.
#[cfg(unix)]
pub fn watch() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};

    static WATCHING: std::sync::Once = std::sync::Once::new();
    WATCHING.call_once(|| {
        // `nohup` and background jobs ignore a signal, and that must last. Only Linux tells which.
        let ignored = ignored_signals().unwrap_or(1 << (SIGHUP - 1));
        let wanted = [SIGINT, SIGTERM, SIGHUP, SIGQUIT]
            .into_iter()
            .filter(move |signal| ignored >> (signal - 1) & 1 == 0);
        let (ready, wait) = std::sync::mpsc::channel::<()>();
        // Without a thread no handler is set, and an interrupt still ends the program.
        let _ = std::thread::Builder::new().spawn(move || {
            let signals = signal_hook::iterator::Signals::new(wanted);
            drop(ready);
            if let Some(signal) = signals.ok().and_then(|mut signals| signals.forever().next()) {
                ringstep::files::Draft::discard_all(|| {
                    drop(signal_hook::low_level::emulate_default_handler(signal))
                });
            }
        });
        let _ = wait.recv();
    });
}

#[cfg(not(unix))]
pub fn watch() {}

/// A bit for each signal, from signal 1.
#[cfg(unix)]
fn ignored_signals() -> Option<u64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    u64::from_str_radix(status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?.trim(), 16)
        .ok()
}
