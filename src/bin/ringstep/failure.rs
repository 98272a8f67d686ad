//! Why a run ends early, and the exit code for it.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use ringstep::Error;

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug, PartialEq)]
pub enum Failure {
    /// Bad usage or input: exit 2.
    Usage(String),
    /// No solution, or reading or writing failed: exit 1.
    Unable(String),
    /// Nobody reads the output any more: a quiet exit 0.
    ClosedPipe,
}

impl Failure {
    pub fn usage(message: impl Into<String>) -> Self {
        Failure::Usage(message.into())
    }

    /// For `map_err`: an operation such as "read" failed on a file.
    pub fn file(action: &str, path: &Path) -> impl Fn(io::Error) -> Self {
        move |error| Failure::Unable(format!("cannot {action} {}: {error}", path.display()))
    }

    /// Says which line of the input is at fault.
    pub fn at_line(self, line: u64) -> Self {
        match self {
            Failure::Usage(message) => Failure::Usage(format!("line {line}: {message}")),
            other => other,
        }
    }

    pub fn report(self) -> ExitCode {
        let (message, code) = match self {
            Failure::Usage(message) => (message, 2),
            Failure::Unable(message) => (message, 1),
            Failure::ClosedPipe => return ExitCode::SUCCESS,
        };
        tell("error", message);
        ExitCode::from(code)
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfRange { .. } | Error::TooLarge { .. } => Failure::Usage(error.to_string()),
            Error::TooManyWinners { .. } => Failure::Usage(format!("{error}; leave out --all")),
            _ => Failure::Unable(error.to_string()),
        }
    }
}

/// A bare I/O error is from writing the output. Reading and named files use [`Failure::file`].
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            _ => Failure::Unable(format!("cannot write the output: {error}")),
        }
    }
}

pub fn note(message: impl Display) {
    tell("note", message);
}

fn tell(kind: &str, message: impl Display) {
    if cfg!(test) {
        // The test harness captures only this macro, which panics if it cannot write.
        return eprintln!("{kind}: {message}");
    }
    // If standard error is gone too, there is nobody left to tell.
    let _ = io::stderr().write_all(format!("{kind}: {message}\n").as_bytes());
}

/// A user's text for a message: in quotes, short, and with no control characters.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 60;
    let printable = |letter: char| match letter {
        '\t' => ' ',
        _ if letter.is_control() => char::REPLACEMENT_CHARACTER,
        _ => letter,
    };
    let shown: String = text.chars().take(LONGEST).map(printable).collect();
    format!("'{shown}{}'", if text.chars().nth(LONGEST).is_some() { "..." } else { "" })
}
