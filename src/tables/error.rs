//! What a reader has to say: errors, and notes on what it skipped or was not sure of.

use std::fmt::Display;
use std::io;

use super::names::Figure;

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

/// A [`Fault`] of one line, whose message is written as for `format!`.
macro_rules! fault {
    ($($message:tt)*) => { $crate::tables::Fault::new(format!($($message)*)) };
}
pub(super) use fault;

impl Fault {
    pub(super) fn new(message: String) -> Self {
        Fault { message, reach: Reach::Line }
    }

    pub(super) fn reaching(self, reach: Reach) -> Self {
        Fault { reach, ..self }
    }

    pub(super) fn at(self, line: u64) -> Error {
        Error::Line { line, fault: self }
    }
}

/// The kinds of doubt. A file gets one note for each, at the first line that raises it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Doubt {
    CodePage,
    Title,
    CommentedHeader,
    RowAboveHeader,
    Totals,
    Average,
    Footer,
    ShortRow,
    SpareTabs,
    BlankCell,
    NumberAsRemark,
    ListNumber,
    Count,
    GuessedColumns,
    AlternateLines,
    Superscript,
    UnusualName,
    SignatureInText,
    FirstNumberNotN,
    AddedHalfStep,
    CommentedDegree,
    OtherDirection,
    OtherSteps,
    LoneLetter,
    OtherColumn(Figure),
}

/// What a reader skipped or was not sure of, and its user should know.
#[derive(Default)]
pub(super) struct Notes {
    raised: Vec<Doubt>,
    /// The notes that are still to be passed on.
    pub untold: Vec<String>,
}

impl Notes {
    pub fn add(&mut self, doubt: Doubt, line: u64, text: impl Display) {
        if !self.raised.contains(&doubt) {
            self.raised.push(doubt);
            self.untold.push(format!("line {line}: {text}"));
        }
    }
}
