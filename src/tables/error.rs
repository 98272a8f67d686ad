//! What a reader has to say: notes on what it skipped or assumed, and errors.

use std::{fmt, io};

use crate::wording::{joined, quoted};

/// Receives the notes of a reader.
pub type Notes<'a> = &'a mut dyn FnMut(Note);

/// After [`Error::Line`] a reader can go on with the next line.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Read(#[from] io::Error),
    #[error("line {line}: {fault}")]
    Line { line: u64, fault: Fault },
    #[error("the input holds no query; give {expected} as arguments or on a line")]
    NoQuery { expected: String },
}

/// What is wrong with a line, or with an argument.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("the line is longer than the limit of 1 MiB")]
    LongLine,
    #[error("this is a spreadsheet or an archive, not text; save it as CSV")]
    Archive,
    #[error(
        "it holds NUL bytes: the input is binary, UTF-32, or UTF-16 without a byte-order mark; save it as UTF-8"
    )]
    Binary,
    #[error("this is not one JSON object on one line ({0}); jq -c writes them so")]
    Json(String),
    #[error("a quote is not closed")]
    OpenQuote,
    #[error("{0} lines of text and no query; rows that start with a label need a header")]
    NoEndOfText(usize),
    #[error("{} is neither a row nor a header, and rows follow it; start a comment with #", quoted(.0))]
    TextBetweenRows(String),

    #[error("{} is not a number; write one like 1000000, 1e6 or 10^6", quoted(.0))]
    NotANumber(String),
    #[error("{} is negative; numbers are whole, from 0 to 10^18", quoted(.0))]
    Negative(String),
    #[error("{} is not a whole number", quoted(.0))]
    Fractional(String),
    #[error("{} is too large; the limit is 10^18", quoted(.0))]
    TooLarge(String),
    #[error("{} is ambiguous: it may or may not be digit grouping; write 1000 or 1_000, and one kind of separator between numbers", quoted(.0))]
    Grouping(String),

    #[error("a field between two others is empty")]
    EmptyField,
    #[error("the cell for {0} is empty")]
    EmptyCell(String),
    #[error("the cell for {0} is empty; an unused step is 0")]
    EmptyStep(String),
    #[error("the number of columns is {width} in the header on line {header}, but {cells} here{}", if cells > width { "; digit grouping or a decimal comma needs quotes" } else { "" })]
    Misfit { header: u64, width: usize, cells: usize },
    #[error(
        "the header on line {header} has two columns named {name}; choose by number with --columns"
    )]
    TwoColumns { header: u64, name: String },
    #[error("the header must name the columns {0}, or --columns must choose them")]
    Unnamed(String),
    #[error("--columns asks for {}, but {}", quoted(.wanted), known(.names))]
    NoSuchColumn { wanted: String, names: Vec<String> },
    #[error("--columns must list {0}, each by its name or its number from 1")]
    BadColumns(String),

    #[error("a number is missing: a query is {0}")]
    MissingNumber(String),
    #[error("the lines above hold one number each, but this one holds more")]
    NotAlone,
    #[error("{} holds {count} numbers, but a query is {query}; other columns need a header or --columns, and digit grouping needs _", quoted(.text))]
    ExtraNumbers { text: String, count: usize, query: String },

    #[error("a step is missing: a network is N and its steps, such as 64 1 14 or C(64;1,14)")]
    MissingStep,
    #[error("{} is no signature; write one like C(64;1,14)", quoted(.0))]
    NotASignature(String),
    #[error("the signature has no closing bracket")]
    OpenSignature,
    #[error("it holds two signatures; give one a line, or choose one with --columns")]
    TwoSignatures,
    #[error("{} holds more than a signature", quoted(.0))]
    MoreThanSignature(String),
    #[error(
        "no signature, and the header on line {0} lacks the columns n and s1, s2, …; choose them with --columns"
    )]
    NoSteps(u64),
    #[error(
        "the header on line {0} has no column s1, so the step 1 may be implied; add --ring if it is, or else name the steps with --columns"
    )]
    ImpliedStep(u64),
    #[error(
        "this looks like an edge list, not a table of networks; give n and the steps, such as 64 1 14"
    )]
    EdgeList,
    #[error("the cell for directed is {}, but must be true or false", quoted(.0))]
    Direction(String),
    #[error("N is 0, but must be at least 1")]
    NoNodes,

    #[error("{} is no slot; give 1 to {piles}, top, middle or bottom", quoted(.text))]
    Slot { text: String, piles: u64 },
    #[error("{0} piles have no middle; give a slot from 1 to {0}")]
    NoMiddle(u64),
    #[error("{} is no time; give seconds from 0.001 to 10^9, such as 10 or 0.5, or minutes or hours as 5m or 2h", quoted(.0))]
    Seconds(String),
    #[error("{} is no part; give I/N with I from 1 to N and N up to 10^6, such as 3/16", quoted(.0))]
    Part(String),
    #[error("{0}; a range is written A..B")]
    Size(Box<Fault>),
    #[error("{} is empty: its first end is above its last", quoted(.0))]
    EmptyRange(String),
}

fn known(names: &[String]) -> String {
    match names {
        [] => "this row has no such column".into(),
        _ => format!(
            "the columns are {}",
            joined(names.iter().take(20).map(|name| quoted(name)), ", ")
        ),
    }
}

impl Fault {
    pub(super) fn at(self, line: u64) -> Error {
        Error::Line { line, fault: self }
    }

    /// Whether nothing after it can be read.
    pub fn is_final(&self) -> bool {
        matches!(self, Fault::LongLine | Fault::Archive | Fault::NoEndOfText(_))
    }

    /// Whether it lies in the file as a whole, so that later lines would only repeat it.
    pub fn is_lasting(&self) -> bool {
        use Fault::*;
        matches!(
            self,
            Binary
                | TwoColumns { .. }
                | NoSteps(_)
                | ImpliedStep(_)
                | EdgeList
                | NoSuchColumn { .. }
        )
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    Title {
        line: u64,
        text: String,
    },
    Footer {
        line: u64,
        text: String,
    },
    SecondHeader {
        line: u64,
        text: String,
    },
    Totals {
        line: u64,
    },
    AlternateLines {
        operands: String,
    },
    /// For each purpose, the names of the columns that were taken for it.
    Guess {
        line: u64,
        taken: Vec<(&'static str, Vec<String>)>,
    },
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Note::Title { line, text } => {
                write!(f, "line {line}: skipped {} as a title", quoted(text))
            }
            Note::Footer { line, text } => {
                write!(f, "line {line}: skipped {} as a footer", quoted(text))
            }
            Note::SecondHeader { line, text } => {
                write!(f, "line {line}: took {} for another line of the header", quoted(text))
            }
            Note::Totals { line } => write!(f, "line {line}: skipped as a row of totals"),
            Note::AlternateLines { operands } => {
                write!(f, "reading {operands} from alternate lines")
            }
            Note::Guess { line, taken } => {
                let clause = |(purpose, names): &(&str, Vec<String>)| {
                    format!("{} for {purpose}", joined(names.iter().map(|name| quoted(name)), ", "))
                };
                let taken = joined(taken.iter().map(clause), " and ");
                write!(f, "line {line}: took {taken}; if that is wrong, choose with --columns")
            }
        }
    }
}
