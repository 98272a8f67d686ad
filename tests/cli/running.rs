//! A command that runs while the test watches it. Every wait has a deadline.

use std::io::Read;
use std::process::{Child, Command, ExitStatus};
use std::time::{Duration, Instant};

use tempfile::NamedTempFile;

/// The deadline only turns a hang into a failure, so it is far above what a busy machine needs.
const DEADLINE: Duration = Duration::from_secs(120);

/// The pause between two looks leaves the processor to the command. No result depends on it.
const POLL: Duration = Duration::from_millis(2);

/// Looks until the condition holds, and fails at the deadline.
#[track_caller]
fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < DEADLINE, "waited {DEADLINE:?} in vain until {what}");
        std::thread::sleep(POLL);
    }
}

/// The command is killed when this is dropped, so a test that fails leaves no process behind.
pub struct Running {
    child: Child,
    /// Standard error goes to a file, which can be read without blocking.
    err: NamedTempFile,
}

/// What a command that was stopped has left.
#[derive(Debug)]
#[cfg_attr(not(unix), allow(dead_code, reason = "only the tests of signals read it"))]
pub struct Ended {
    pub status: ExitStatus,
    pub out: String,
    pub err: String,
}

impl Running {
    pub fn start(mut command: Command) -> Self {
        let err = NamedTempFile::new().unwrap();
        let child = command.stderr(err.reopen().unwrap()).spawn().unwrap();
        Running { child, err }
    }

    fn err(&self) -> String {
        String::from_utf8_lossy(&std::fs::read(self.err.path()).unwrap()).into_owned()
    }

    /// Fails at the deadline, and at once if the command ends first.
    #[track_caller]
    pub fn wait_until(&mut self, what: &str, mut condition: impl FnMut() -> bool) {
        wait_until(what, || {
            if let Some(status) = self.child.try_wait().unwrap() {
                panic!("the command ended ({status}) in the wait until {what}: {}", self.err());
            }
            condition()
        });
    }

    /// Waits until standard error holds these words.
    #[cfg(unix)]
    #[track_caller]
    pub fn wait_for_note(&mut self, words: &str) {
        let path = self.err.path().to_owned();
        self.wait_until(&format!("the command says {words:?}"), || {
            String::from_utf8_lossy(&std::fs::read(&path).unwrap()).contains(words)
        });
    }

    /// Sends SIGTERM, which lets the command save its work.
    #[cfg(unix)]
    #[track_caller]
    pub fn terminate(self) -> Ended {
        let kill = format!("kill {}", self.child.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self.finish()
    }

    /// Ends the command with no chance to save anything.
    #[track_caller]
    pub fn kill(mut self) -> Ended {
        self.child.kill().unwrap();
        self.finish()
    }

    #[track_caller]
    fn finish(mut self) -> Ended {
        wait_until("the command obeys the signal", || self.child.try_wait().unwrap().is_some());
        let status = self.child.wait().unwrap();
        let mut out = String::new();
        if let Some(mut pipe) = self.child.stdout.take() {
            pipe.read_to_string(&mut out).unwrap();
        }
        Ended { status, out, err: self.err() }
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        // The command may have ended already, and a panic here would hide the test's message.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
