//! Why a run ends early, and the exit code for it.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;

use crate::{Error, Parameter, files, runner, tables};

/// The result of a command, or of a step of one.
pub type Result<T = ()> = std::result::Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Bad usage or input: exit 2.
    #[error("{0}")]
    Usage(String),
    /// No solution, or reading or writing failed: exit 1.
    #[error("{0}")]
    Unable(String),
    /// All is said already, and this is the exit code.
    #[error("see above")]
    Told(u8),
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

    /// Gives the exit code.
    pub fn report(self) -> u8 {
        let code = match self {
            Failure::Usage(_) => 2,
            Failure::Unable(_) => 1,
            Failure::Told(code) => return code,
            Failure::ClosedPipe => return 0,
        };
        say(format_args!("error: {self}"));
        code
    }
}

/// The operand or flag that gives a parameter of the library.
fn label(parameter: Parameter) -> &'static str {
    match parameter {
        Parameter::N => "N",
        Parameter::K | Parameter::Stride => "K",
        Parameter::MaxStride | Parameter::Piles => "M",
        Parameter::Card => "--card",
        Parameter::Deck => "--deck",
        Parameter::Slots => "--slots",
        Parameter::From => "--from",
        Parameter::To | Parameter::Position => "--to",
        Parameter::Step => "a step",
        Parameter::Direction => "--directed",
        Parameter::Grid => "--grid",
        Parameter::Format => "--format",
        Parameter::StepCount => "--step-count",
        Parameter::Degree => "--degree",
        Parameter::Diameter => "--diameter",
        Parameter::MaxStep => "--max-step",
        Parameter::Ranking => "--by",
        Parameter::Kernel => "--kernel",
        Parameter::Problem => "PROBLEM",
        Parameter::Layout => "--layout",
        Parameter::MaxN => "--max-n",
        // Only the page asks for this one.
        Parameter::Named => parameter.name(),
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.message_with(label);
        match error {
            Error::OutOfRange { .. } | Error::TooLarge { .. } | Error::Invalid { .. } => {
                Failure::Usage(message)
            }
            Error::TooManyWinners { .. } => {
                Failure::Usage(format!("{message}; leave out --all and --classes"))
            }
            _ => Failure::Unable(message),
        }
    }
}

impl From<files::Error> for Failure {
    fn from(error: files::Error) -> Self {
        use files::Error::*;
        match &error {
            Io { source, .. } if source.kind() == io::ErrorKind::BrokenPipe => Failure::ClosedPipe,
            Io { .. } | Busy(_) => Failure::Unable(error.to_string()),
            Exists(_) => Failure::Usage(format!("{error}; add --force to overwrite it")),
            Foreign { .. } => Failure::Usage(error.to_string()),
            IsInput(_) => Failure::Usage(format!("{error}, so choose another file")),
        }
    }
}

impl From<runner::Error> for Failure {
    fn from(error: runner::Error) -> Self {
        match error {
            runner::Error::Search(error) => error.into(),
            runner::Error::File(error) => error.into(),
            runner::Error::TooLong(_) => Failure::Usage(format!(
                "{error}. Add --time-limit S for the best network in S seconds, \
                 --part I/N to split it over machines, or --force to start it anyway"
            )),
            runner::Error::InCell { cell, refusal } => match *refusal {
                // The parts of a table are whole cells, so they cannot shorten one.
                runner::Error::TooLong(_) => Failure::Usage(format!(
                    "{cell}: {refusal}. Add --time-limit S to give each cell S seconds, \
                     or --force to start it anyway"
                )),
                other => Failure::Usage(format!("{cell}: {}", Failure::from(other))),
            },
        }
    }
}

impl From<tables::Fault> for Failure {
    fn from(fault: tables::Fault) -> Self {
        Failure::Usage(fault.to_string())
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
    say(format_args!("note: {message}"));
}

/// Writes a line to standard error. If that is gone too, there is nobody left to tell.
pub fn say(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}
