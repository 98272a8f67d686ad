//! What a reader has to say: errors, and notes on what it skipped or was not sure of.

use std::{fmt, io};

/// Why reading failed. After [`Error::Line`] a reader can go on with the next line.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The source could not be read.
    #[error(transparent)]
    Read(#[from] io::Error),
    /// One line is at fault.
    #[error("line {line}: {fault}")]
    Line {
        /// The number of the line, from 1.
        line: u64,
        /// What is wrong with the line.
        fault: Fault,
    },
    /// The input ended without a single query.
    #[error("the input holds no query; give {expected} as arguments or on a line")]
    NoQuery {
        /// What a query is made of.
        expected: String,
    },
}

/// What is wrong with a line or with an argument, and how to mend it.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    message: String,
    pub(super) reach: Reach,
}

/// How much of a file a fault spoils.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Reach {
    Line,
    /// It lies in the header or in the kind of file, so later rows would only repeat it.
    EveryRow,
    /// Nothing after it can be read.
    RestOfFile,
}

impl Fault {
    pub(super) fn new(message: impl Into<String>) -> Self {
        Fault { message: message.into(), reach: Reach::Line }
    }

    pub(super) fn reaching(self, reach: Reach) -> Self {
        Fault { reach, ..self }
    }

    pub(super) fn at(self, line: u64) -> Error {
        Error::Line { line, fault: self }
    }
}

/// Something that a reader skipped or was not sure of, and that its user should know.
#[derive(Debug, Clone, PartialEq)]
pub struct Note {
    line: u64,
    text: String,
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.text)
    }
}

/// The kinds of doubt. A file gets one note for each, at the first line that raises it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Doubt {
    Title,
    SecondHeader,
    Totals,
    Footer,
    ShortRow,
    GuessedColumns,
    AlternateLines,
    Superscript,
    UnusualName,
    SignatureInText,
    StepNotBelowN,
    AddedHalfStep,
    OtherNodes,
    OtherDegree,
    OtherSteps,
}

/// Passes on the first note of each kind.
pub(super) struct Notes<'a> {
    pub told: &'a mut Vec<Doubt>,
    pub tell: &'a mut dyn FnMut(Note),
}

impl Notes<'_> {
    pub fn add(&mut self, doubt: Doubt, line: u64, text: fmt::Arguments<'_>) {
        if !self.told.contains(&doubt) {
            self.told.push(doubt);
            (self.tell)(Note { line, text: text.to_string() });
        }
    }
}
