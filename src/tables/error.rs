//! What a reader has to say: notes on what it skipped or assumed, and errors.

use std::{fmt, io};

use crate::wording::{joined, quoted};

/// Receives the notes of a reader.
pub type Notes<'a> = &'a mut dyn FnMut(Note);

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
        /// The names of the operands that make a query.
        expected: String,
    },
}

/// What is wrong with a line, or with an argument.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum Fault {
    /// The line is longer than 1 MiB.
    #[error("the line is longer than the limit of 1 MiB")]
    LongLine,
    /// The input is a spreadsheet or an archive.
    #[error("this is a spreadsheet or an archive, not text; save it as CSV")]
    Archive,
    /// The line holds NUL bytes.
    #[error(
        "it holds NUL bytes: the input is binary, UTF-32, or UTF-16 without a byte-order mark; save it as UTF-8"
    )]
    Binary,
    /// The line is not one JSON object, for the reason given.
    #[error("this is not one JSON object on one line ({0}); jq -c writes them so")]
    Json(String),
    /// A quoted cell does not end.
    #[error("a quote is not closed")]
    OpenQuote,
    /// So many lines of text came with no query among them.
    #[error("{0} lines of text and no query; rows that start with a label need a header")]
    NoEndOfText(usize),
    /// This text stands between rows, and is not a header.
    #[error("{} is neither a row nor a header, and rows follow it; start a comment with #", quoted(.0))]
    TextBetweenRows(String),

    /// This text is not a number.
    #[error("{} is not a number; write one like 1000000, 1e6 or 10^6", quoted(.0))]
    NotANumber(String),
    /// This number is negative.
    #[error("{} is negative; numbers are whole, from 0 to 10^18", quoted(.0))]
    Negative(String),
    /// This number is not whole.
    #[error("{} is not a whole number", quoted(.0))]
    Fractional(String),
    /// This number is above 10^18.
    #[error("{} is too large; the limit is 10^18", quoted(.0))]
    TooLarge(String),
    /// This text may be one number with grouped digits, or may not.
    #[error("{} is ambiguous: it may or may not be digit grouping; write 1000 or 1_000, and one kind of separator between numbers", quoted(.0))]
    Grouping(String),

    /// A field between two others is empty.
    #[error("a field between two others is empty")]
    EmptyField,
    /// The cell of this name is empty.
    #[error("the cell for {0} is empty")]
    EmptyCell(String),
    /// The cell of this step is empty.
    #[error("the cell for {0} is empty; an unused step is 0")]
    EmptyStep(String),
    /// The row has more or fewer cells than its header.
    #[error("the number of columns is {width} in the header on line {header}, but {cells} here{}", if cells > width { "; digit grouping or a decimal comma needs quotes" } else { "" })]
    Misfit {
        /// The line of the header.
        header: u64,
        /// The number of columns in the header.
        width: usize,
        /// The number of cells in the row.
        cells: usize,
    },
    /// Two columns have the name that is wanted.
    #[error(
        "the header on line {header} has two columns named {name}; choose by number with --columns"
    )]
    TwoColumns {
        /// The line of the header.
        header: u64,
        /// The name that it has twice.
        name: String,
    },
    /// The header does not name these columns.
    #[error("the header must name the columns {0}, or --columns must choose them")]
    Unnamed(String),
    /// A column that was chosen does not exist.
    #[error("--columns asks for {}, but {}", quoted(.wanted), known(.names))]
    NoSuchColumn {
        /// The name or the number that was asked for.
        wanted: String,
        /// The names of the columns that there are, if any are known.
        names: Vec<String>,
    },
    /// The choice of columns does not list these operands.
    #[error("--columns must list {0}, each by its name or its number from 1")]
    BadColumns(String),

    /// The line has too few numbers for a query of these operands.
    #[error("a number is missing: a query is {0}")]
    MissingNumber(String),
    /// The line has several numbers, after lines of one number each.
    #[error("the lines above hold one number each, but this one holds more")]
    NotAlone,
    /// The line has more numbers than a query.
    #[error("{} holds {count} numbers, but a query is {query}; other columns need a header or --columns, and digit grouping needs _", quoted(.text))]
    ExtraNumbers {
        /// The line's text.
        text: String,
        /// How many numbers the line holds.
        count: usize,
        /// The names of the operands that make a query.
        query: String,
    },

    /// A network has its number of nodes, but no step.
    #[error("a step is missing: a network is N and its steps, such as 64 1 14 or C(64;1,14)")]
    MissingStep,
    /// This text is not a signature.
    #[error("{} is no signature; write one like C(64;1,14)", quoted(.0))]
    NotASignature(String),
    /// A signature has no closing bracket.
    #[error("the signature has no closing bracket")]
    OpenSignature,
    /// The line holds two signatures.
    #[error("it holds two signatures; give one a line, or choose one with --columns")]
    TwoSignatures,
    /// This text holds something beside its signature.
    #[error("{} holds more than a signature", quoted(.0))]
    MoreThanSignature(String),
    /// The row has no signature, and the header on this line does not name n and the steps.
    #[error(
        "no signature, and the header on line {0} lacks the columns n and s1, s2, …; choose them with --columns"
    )]
    NoSteps(u64),
    /// The header on this line has no first step, so the step 1 may be implied.
    #[error(
        "the header on line {0} has no column s1, so the step 1 may be implied; add --ring if it is, or else name the steps with --columns"
    )]
    ImpliedStep(u64),
    /// The input looks like a list of links, not of networks.
    #[error(
        "this looks like an edge list, not a table of networks; give n and the steps, such as 64 1 14"
    )]
    EdgeList,
    /// This cell should say whether the network is directed, and does not.
    #[error("the cell for directed is {}, but must be true or false", quoted(.0))]
    Direction(String),
    /// The number of nodes is 0.
    #[error("N is 0, but must be at least 1")]
    NoNodes,

    /// A slot is neither a number of a pile nor a word for one.
    #[error("{} is no slot; give 1 to {piles}, top, middle or bottom", quoted(.text))]
    Slot {
        /// The slot as it was written.
        text: String,
        /// The number of piles, which is the greatest slot.
        piles: u64,
    },
    /// The middle slot was asked for, but this number of piles is even.
    #[error("{0} piles have no middle; give a slot from 1 to {0}")]
    NoMiddle(u64),
    /// This text is not a time within the limits.
    #[error("{} is no time; give seconds from 0.001 to 10^9, such as 10 or 0.5, or minutes or hours as 5m or 2h", quoted(.0))]
    Seconds(String),
    /// This text is not a part of a search, such as `3/16`.
    #[error("{} is no part; give I/N with I from 1 to N and N up to 10^6, such as 3/16", quoted(.0))]
    Part(String),
    /// A size, or an end of a range of sizes, has this fault.
    #[error("{0}; a range is written A..B")]
    Size(Box<Fault>),
    /// This range has its first end above its last.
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

/// Something that a reader skipped or assumed, and that its user should know.
#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    /// Text above the rows was skipped.
    Title {
        /// The number of the line.
        line: u64,
        /// The text that was skipped.
        text: String,
    },
    /// Text below the rows was skipped.
    Footer {
        /// The number of the line.
        line: u64,
        /// The text that was skipped.
        text: String,
    },
    /// A line was taken for a further line of the header.
    SecondHeader {
        /// The number of the line.
        line: u64,
        /// The line's text.
        text: String,
    },
    /// A row of totals was skipped.
    Totals {
        /// The number of the line.
        line: u64,
    },
    /// Each query is read from two lines.
    AlternateLines {
        /// The names of the two operands.
        operands: String,
    },
    /// The meaning of some columns was guessed.
    Guess {
        /// The number of the line on which the guess rests.
        line: u64,
        /// For each purpose, the names of the columns that were taken for it.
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
