//! The ways in which a table parts its cells. The header chooses one for all its rows.

use std::cell::RefCell;
use std::collections::BTreeMap;

use super::error::{Fault, fault};
use super::plain::{self, CLOSERS, OPENERS, undecorated};
use crate::wording::quoted;

/// The delimiters, the likeliest first: a comma may also be a decimal mark.
pub const DELIMITERS: [char; 4] = [';', '\t', '|', ','];

/// How the cells of a line are parted.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// By white space.
    Plain,
    /// By this delimiter, with the quotes of CSV. LaTeX has tabs once its markup is off.
    Delimited(char),
    /// By bars, which also stand at both ends of a line.
    Markdown,
    /// The line is an object, whose keys are its header.
    Json,
}

impl Dialect {
    /// The dialects that a line may have, the likeliest first.
    pub fn of(text: &str) -> Vec<Dialect> {
        if text.trim_start().starts_with('|') && text.trim_end().ends_with('|') {
            return vec![Dialect::Markdown];
        }
        let delimited = DELIMITERS.map(Dialect::Delimited);
        delimited
            .into_iter()
            .filter(|dialect| dialect.marks(text))
            .chain([Dialect::Plain])
            .collect()
    }

    /// Whether the text has this dialect's delimiter.
    pub fn marks(self, text: &str) -> bool {
        match self {
            Dialect::Delimited(delimiter) => text.contains(delimiter),
            Dialect::Markdown => text.contains('|'),
            Dialect::Plain | Dialect::Json => false,
        }
    }

    /// The cells of a line.
    pub fn split(self, text: &str) -> Result<Vec<String>, Fault> {
        let text = text.trim_matches(' ');
        let cells = match self {
            Dialect::Delimited(delimiter) => csv_cells(text, delimiter)?,
            Dialect::Markdown => {
                let text = text.strip_prefix('|').unwrap_or(text);
                let cells = csv_cells(text.strip_suffix('|').unwrap_or(text), '|')?;
                cells.into_iter().map(without_footnote).collect()
            }
            Dialect::Plain | Dialect::Json => return plain::words(text),
        };
        Ok(cells.into_iter().map(undecorated).collect())
    }
}

/// A cell of Markdown without the reference to a footnote that ends it, as in `14[^1]`.
fn without_footnote(mut cell: String) -> String {
    if let Some((before, reference)) = cell.trim_end().rsplit_once("[^")
        && let Some(label) = reference.strip_suffix(']')
        && !label.contains(']')
    {
        cell.truncate(before.len());
    }
    cell
}

/// The cells of one record of CSV. People also leave `C(64,1,14)` unquoted, so the pieces of a bracket
/// are joined again.
pub fn csv_cells(text: &str, delimiter: char) -> Result<Vec<String>, Fault> {
    let fields = csv_fields(text, delimiter)?;
    if !text.contains(OPENERS) {
        return Ok(fields);
    }
    let mut cells = Vec::with_capacity(fields.len());
    let mut depth = 0;
    let mut opening_cell = 0;
    for field in fields {
        if depth == 0 {
            opening_cell = cells.len();
        }
        depth += field.matches(OPENERS).count();
        depth = depth.saturating_sub(field.matches(CLOSERS).count());
        cells.push(field);
        if depth == 0 && opening_cell + 1 < cells.len() {
            let pieces = cells.split_off(opening_cell);
            cells.push(pieces.join(&delimiter.to_string()));
        }
    }
    Ok(cells)
}

fn csv_fields(text: &str, delimiter: char) -> Result<Vec<String>, Fault> {
    thread_local! {
        /// Building a reader takes as long as some hundred rows do.
        static READERS: RefCell<BTreeMap<char, csv_core::Reader>> = RefCell::default();
    }
    if !text.contains('"') {
        // Few tables have more columns, and so the list seldom grows.
        let mut fields = Vec::with_capacity(8);
        fields.extend(text.split(delimiter).map(str::to_owned));
        return Ok(fields);
    }
    // The library would read `"6"4` as 64.
    let mut closing_quotes = text.match_indices('"').skip(1).step_by(2);
    if closing_quotes.any(|(at, _)| {
        text[..at].ends_with(char::is_numeric) && text[at + 1..].starts_with(char::is_numeric)
    }) {
        return Err(fault!("{} has a quote between two digits", quoted(text)));
    }
    // People put spaces before a quote, where CSV allows none.
    let mut record = String::new();
    for piece in text.split_inclusive(delimiter) {
        let tight = piece.trim_start_matches(' ');
        record += if tight.starts_with('"') { tight } else { piece };
    }
    record.push('\n');

    let mut bytes = vec![0; record.len()];
    let mut ends = vec![0; record.matches(delimiter).count() + 1];
    let (result, _, _, count) = READERS.with_borrow_mut(|readers| {
        let new_reader = || csv_core::ReaderBuilder::new().delimiter(delimiter as u8).build();
        let reader = readers.entry(delimiter).or_insert_with(new_reader);
        reader.reset();
        reader.read_record(record.as_bytes(), &mut bytes, &mut ends)
    });
    if result != csv_core::ReadRecordResult::Record {
        return Err(plain::open_quote());
    }
    let starts = [0].iter().chain(&ends);
    let fields = starts.zip(&ends[..count]).map(|(&start, &end)| &bytes[start..end]);
    Ok(fields.map(|field| String::from_utf8_lossy(field).into_owned()).collect())
}
