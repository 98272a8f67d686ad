//! What a reader has to say: notes on what it skipped or assumed, and errors.

use std::{fmt, io};

pub type Outcome<T = ()> = Result<T, Error>;

/// Receives the notes of a reader.
pub type Notes<'a> = &'a mut dyn FnMut(Note);

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("line {line}: {cause}")]
    Line { line: u64, cause: String },
    #[error("the input holds no query; give {expected} as arguments or on a line")]
    NoQuery { expected: String },
}

#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    Title { line: u64, quoted: String },
    Totals { line: u64 },
    AlternateLines { operands: String },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Note::Title { line, quoted } => write!(f, "line {line}: skipped {quoted} as a title"),
            Note::Totals { line } => write!(f, "line {line}: skipped as a row of totals"),
            Note::AlternateLines { operands } => {
                write!(f, "reading {operands} from alternate lines")
            }
        }
    }
}
