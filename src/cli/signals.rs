//! Ends the program on an interrupt as the system would, but leaves no draft behind, and lets a
//! search save its work first.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

use crate::files::Target;

use crate::cli::failure::Result;

static IS_DEFERRED: AtomicBool = AtomicBool::new(false);
/// The signal that has come, or 0.
static PENDING: AtomicI32 = AtomicI32::new(0);

/// From now on an interrupt waits a few seconds for the program to notice it and call [`obey`].
pub fn defer() {
    IS_DEFERRED.store(true, Ordering::Relaxed);
    watch();
}

pub fn is_pending() -> bool {
    PENDING.load(Ordering::Relaxed) != 0
}

/// Ends the program if an interrupt has come.
pub fn obey() {
    #[cfg(unix)]
    if let signal @ 1.. = PENDING.load(Ordering::Relaxed) {
        crate::files::Draft::discard_all(|| {
            drop(signal_hook::low_level::emulate_default_handler(signal))
        });
    }
}

/// As [`Target::open`], for a program that may be interrupted.
pub fn target(path: &Path, force: bool, inputs: &[&Path]) -> Result<Target> {
    watch();
    Ok(Target::open(path, force, inputs)?)
}

/// From now on an interrupt removes the drafts first. Commands that neither search nor write a
/// file never call this, and start no thread for it.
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
            let Ok(mut signals) = signals else { return };
            PENDING.store(signals.forever().next().unwrap_or(0), Ordering::Relaxed);
            if IS_DEFERRED.load(Ordering::Relaxed) {
                // The program ends itself long before, unless it is stuck in a write.
                std::thread::sleep(std::time::Duration::from_secs(4));
            }
            obey();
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
