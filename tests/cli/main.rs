//! The binary, as a user runs it.

mod brief;
mod cases;
mod check;
mod commands;
mod design;
mod docs;
mod exports;
mod files;
mod largest;
mod largest_tables;
#[path = "../oracle/mod.rs"]
mod oracle;
mod parts;
mod running;
mod simulators;
mod solutions;
mod stored_files;
mod sweeps;
mod views;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use running::Running;

const BINARY: &str = env!("CARGO_BIN_EXE_ringstep");

/// An empty folder to run commands in.
struct Folder(tempfile::TempDir);

#[derive(Debug)]
struct Run {
    code: Option<i32>,
    out: String,
    err: String,
}

impl Folder {
    fn new() -> Self {
        Folder(tempfile::tempdir().unwrap())
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: impl AsRef<Path>) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), contents).unwrap();
    }

    fn names(&self) -> Vec<String> {
        let entries = self.0.path().read_dir().unwrap();
        let mut names: Vec<_> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// The arguments are split at spaces.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(arguments.split_whitespace()).current_dir(self.0.path());
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn feed(&self, arguments: &str, input: &str) -> Run {
        let mut child = self.command(arguments).spawn().unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run { code: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }

    fn run(&self, arguments: &str) -> Run {
        self.feed(arguments, "")
    }

    /// Starts a command that the test will stop. Nothing reads its output until then.
    fn start(&self, arguments: &str) -> Running {
        Running::start(self.command(arguments))
    }
}

impl Run {
    #[track_caller]
    fn answer(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.out
    }

    #[track_caller]
    fn json(self) -> Vec<serde_json::Value> {
        self.answer().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    /// Returns what was printed before the failure.
    #[track_caller]
    fn fails(self, code: i32, cause: &str) -> String {
        assert!(self.code == Some(code), "no {cause:?} in {self:?}");
        assert!(self.err.contains(cause), "no {cause:?} in {self:?}");
        self.out
    }
}

fn run(arguments: &str) -> Run {
    Folder::new().run(arguments)
}
