//! Ends the program on an interrupt as the system would, but leaves no draft behind, and lets a
//! search save its work first. Only Unix has these signals.

use std::path::Path;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

use super::failure::Result;
use crate::files::Target;

/// A search is running, and wants time to save itself.
static IS_DEFERRED: AtomicBool = AtomicBool::new(false);

/// The signal that has come, or 0.
static PENDING: AtomicI32 = AtomicI32::new(0);

/// From now on an interrupt waits a few seconds for the program to notice it and call [`obey`].
pub fn defer() {
    IS_DEFERRED.store(true, Ordering::Relaxed);
    watch();
}

/// Whether an interrupt has come.
pub fn is_pending() -> bool {
    PENDING.load(Ordering::Relaxed) != 0
}

/// Ends the program if an interrupt has come.
pub fn obey() {
    #[cfg(unix)]
    if is_pending() {
        crate::files::Draft::discard_all(|| {
            let _ =
                signal_hook::low_level::emulate_default_handler(PENDING.load(Ordering::Relaxed));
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
pub fn watch() {
    #[cfg(unix)]
    {
        static WATCHING: std::sync::Once = std::sync::Once::new();
        WATCHING.call_once(unix::start_watching);
    }
}

#[cfg(unix)]
mod unix {
    use std::process::{Command, Stdio};
    use std::sync::atomic::Ordering;
    use std::time::Duration;

    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGXFSZ};
    use signal_hook::iterator::Signals;

    use super::{IS_DEFERRED, PENDING, obey};

    const INTERRUPTS: [i32; 4] = [SIGHUP, SIGINT, SIGQUIT, SIGTERM];

    /// A search saves itself and ends long before this, unless it is stuck in a write.
    const TIME_TO_SAVE: Duration = Duration::from_secs(4);

    /// Returns once the handlers are set. Without a thread none is, and an interrupt still ends the program.
    pub fn start_watching() {
        // `nohup` and background jobs ignore a signal, and that must last.
        let mut wanted =
            if cfg!(target_os = "linux") { heeded_by_proc() } else { heeded_by_shell() };
        // Past a limit on the size of files, a write then fails, where the signal would leave a draft.
        wanted.push(SIGXFSZ);
        let (handlers_are_set, wait) = std::sync::mpsc::channel::<()>();
        let _ = std::thread::Builder::new().spawn(move || {
            let signals = Signals::new(wanted);
            drop(handlers_are_set);
            if let Ok(signals) = signals {
                wait_for_interrupt(signals);
            }
        });
        let _ = wait.recv();
    }

    fn wait_for_interrupt(mut signals: Signals) {
        let Some(signal) = signals.forever().find(|signal| INTERRUPTS.contains(signal)) else {
            return;
        };
        PENDING.store(signal, Ordering::Relaxed);
        if IS_DEFERRED.load(Ordering::Relaxed) {
            std::thread::sleep(TIME_TO_SAVE);
        }
        obey();
    }

    /// The interrupts that this process does not ignore, as Linux lists them.
    fn heeded_by_proc() -> Vec<i32> {
        let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
        let digits = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        let Some(Ok(ignored)) = digits.map(|digits| u64::from_str_radix(digits.trim(), 16)) else {
            return heeded_by_shell();
        };
        // The mask has a bit for each signal, from signal 1.
        INTERRUPTS.into_iter().filter(|signal| ignored >> (signal - 1) & 1 == 0).collect()
    }

    /// The same on any Unix, in a millisecond or two. A child inherits the ignored signals, and POSIX
    /// lets no script trap those. So a shell sends each interrupt to itself, and prints those that arrive.
    fn heeded_by_shell() -> Vec<i32> {
        let mut shell = Command::new("/bin/sh");
        shell.args(["-c", &probe_script()]).stdin(Stdio::null());
        let Ok(output) = shell.output() else { return vec![SIGINT, SIGTERM] };
        String::from_utf8_lossy(&output.stdout)
            .lines()
            .filter_map(|line| line.parse().ok())
            .collect()
    }

    fn probe_script() -> String {
        INTERRUPTS
            .map(|signal| format!("trap 'echo {signal}' {signal}; kill -{signal} $$; "))
            .concat()
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        #[cfg(target_os = "linux")]
        #[test]
        fn the_shell_tells_the_same_as_linux_does() {
            assert_eq!(heeded_by_shell(), heeded_by_proc());
        }

        #[test]
        fn the_shell_leaves_out_a_hangup_that_is_ignored() {
            let output =
                Command::new("nohup").args(["/bin/sh", "-c", &probe_script()]).output().unwrap();
            let heeded = String::from_utf8(output.stdout).unwrap();
            assert!(!heeded.lines().any(|line| line == SIGHUP.to_string()), "{heeded}");
            assert!(heeded.lines().any(|line| line == SIGTERM.to_string()), "{heeded}");
        }
    }
}
