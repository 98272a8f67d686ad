//! Why a run ends early, and the exit code for it.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use ringstep::{Error, sweep};

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Bad usage or input: exit 2.
    #[error("{0}")]
    Usage(String),
    /// No solution, or reading or writing failed: exit 1.
    #[error("{0}")]
    Unable(String),
    /// Nobody reads the output any more: a quiet exit 0.
    #[error("the output is closed")]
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

/// The library's parameters, and what the command line calls them.
const PARAMETERS: &[(&str, &str)] = &[
    ("n", "N"),
    ("k", "K"),
    ("stride", "K"),
    ("max_stride", "M"),
    ("piles", "M"),
    ("one of steps", "a step"),
    ("from", "--from"),
    ("to", "--to"),
    ("position", "--to"),
    ("card", "--card"),
    ("deck", "--deck"),
    ("slots", "--slots"),
    ("direction", "--directed"),
    ("format", "--format"),
    ("step_count", "--step-count"),
    ("max_n", "--max-n"),
];

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        match error {
            Error::OutOfRange { .. } | Error::TooLarge { .. } | Error::Invalid { .. } => {
                let renamed = PARAMETERS.iter().find_map(|(parameter, own)| {
                    Some(format!("{own} {}", message.strip_prefix(parameter)?.strip_prefix(' ')?))
                });
                Failure::Usage(renamed.unwrap_or(message))
            }
            Error::TooManyWinners { .. } => Failure::Usage(format!("{error}; leave out --all")),
            _ => Failure::Unable(message),
        }
    }
}

impl From<sweep::Error> for Failure {
    fn from(error: sweep::Error) -> Self {
        match error {
            sweep::Error::Foreign { .. } => {
                Failure::Usage(format!("{error}, so choose another --out"))
            }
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
    // If standard error is gone too, there is nobody left to tell.
    let _ = io::stderr().write_all(format!("{kind}: {message}\n").as_bytes());
}
