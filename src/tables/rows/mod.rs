//! Sorts lines into rows of data and the text around them.
//!
//! Text is never judged by itself. It waits for the next row of data, which shows whether it names
//! that row's columns. Text that no row follows is a footer.

mod preamble;

use std::collections::VecDeque;
use std::io::Read;

use super::columns::Columns;
use super::error::{Error, Fault, Note, Notes};
use super::fields::{self, DELIMITERS, starts_comment};
use super::header::Header;
use super::json;
use super::lines::{LONGEST_LINE, Lines};
use super::markup::{self, Markup};
use super::names::Role;
use super::row::{Row, Shape, is_mostly_digits};

/// Past this many lines of text, the file is not a table of queries.
const MAX_TEXT: usize = 100;

/// A quoted name goes on over at most so many lines. A quote that stays open longer is a stray.
const MAX_NAME_BREAKS: usize = 30;

/// What a kind of query looks for.
pub trait Schema {
    /// The fewest numbers in a query.
    fn least_numbers(&self) -> usize;

    /// Whether these names are a header even above rows that they do not fit.
    fn insists_on(&self, header: &Header) -> bool;

    /// Whether this text holds a query although it does not start like a number.
    fn holds_query(&self, _text: &str) -> bool {
        false
    }
}

/// How to read, apart from the kind of query.
#[derive(Default, Clone)]
pub struct Options {
    /// The columns that the user chose, if any.
    pub columns: Option<Columns>,
    /// A person types the lines, so that text is a mistake to point out at once.
    pub at_prompt: bool,
}

/// Sorts the lines of an input into rows of data, headers and other text.
pub struct Rows<'a> {
    /// The lines that are still to be read.
    pub lines: Lines<'a>,
    /// How to read the lines.
    pub options: Options,
    /// The header above the present row.
    pub header: Option<Header>,
    /// The header is not that of the previous row.
    pub header_is_new: bool,
    /// Kept to know it if it is repeated.
    loose_header: Option<Header>,
    /// Whether a row of data has been read.
    pub has_data: bool,
    /// Whether text has been skipped as a title.
    pub has_title: bool,
    /// The text since the last row of data, each line with the ways to read it as names.
    text: Vec<(Row, Vec<Header>)>,
    /// The comment just above the first row, which may be a header as NumPy writes them.
    comment: Option<Row>,
    last_row: Option<Row>,
    /// Lines that were read ahead, and are still to be sorted.
    unsorted: VecDeque<Row>,
    markup: Markup,
}

impl<'a> Rows<'a> {
    /// Starts to read a source.
    pub fn new(source: impl Read + 'a, options: Options) -> Self {
        Rows {
            lines: Lines::new(source),
            options,
            header: None,
            header_is_new: false,
            loose_header: None,
            has_data: false,
            has_title: false,
            text: Vec::new(),
            comment: None,
            last_row: None,
            unsorted: VecDeque::new(),
            markup: Markup::default(),
        }
    }

    /// Whether the next line of the source can be judged without any line before it.
    pub fn is_settled(&self) -> bool {
        self.has_data && self.text.is_empty() && self.unsorted.is_empty()
    }

    /// The next line that is still to be sorted, or `None` at the end of the input.
    pub fn next_line(&mut self) -> Result<Option<Row>, Error> {
        match self.unsorted.pop_front() {
            Some(row) => Ok(Some(row)),
            None => self.lines.next()?.map(|(line, bytes)| Row::decode(line, bytes)).transpose(),
        }
    }

    /// The row, if it is data. Then `header` is the one above it.
    pub fn sort(
        &mut self,
        mut row: Row,
        schema: &impl Schema,
        notes: Notes<'_>,
    ) -> Result<Option<Row>, Error> {
        if json::is_object(&row.raw) {
            return self.json_row(row, notes).map(Some);
        }
        if !self.tidy(&mut row, schema) {
            return Ok(None);
        }
        if self.has_data && self.header.is_some() && row.starts_with_word("total totals sum") {
            notes(Note::Totals { line: row.line });
            return Ok(None);
        }
        self.join_quoted_lines(&mut row)?;
        if !self.holds_numbers(&row, schema) {
            let readings = Header::readings(&row);
            if readings.iter().any(|reading| self.is_sure(reading, schema))
                || !self.has_shape_of_row(&row)
            {
                self.text.push((row, readings));
                return match self.text.len() {
                    ..=MAX_TEXT => Ok(None),
                    _ => Err(self.text[MAX_TEXT].0.error(Fault::NoEndOfText(MAX_TEXT))),
                };
            }
        }
        if !self.is_settled()
            && let Err(error) = self.settle(&row, schema, notes)
        {
            self.unsorted.push_front(row);
            return Err(error);
        }
        self.has_data = true;
        self.last_row = Some(row.clone());
        Ok(Some(row))
    }

    /// Reads the rows below as bare lines, since the header says no more than their order does.
    pub fn loosen_header(&mut self) {
        self.loose_header = self.header.take();
    }

    /// Accounts for the text that no row follows.
    pub fn finish(&mut self, expected: &str, notes: Notes<'_>) -> Result<(), Error> {
        for (row, _) in self.text.drain(..) {
            let (line, text) = (row.line, row.shown());
            notes(if self.has_data {
                Note::Footer { line, text }
            } else {
                Note::Title { line, text }
            });
        }
        if self.has_data || self.options.at_prompt {
            return Ok(());
        }
        Err(Error::NoQuery { expected: expected.into() })
    }

    fn json_row(&mut self, mut row: Row, notes: Notes<'_>) -> Result<Row, Error> {
        let (names, cells) = json::cells(&row.raw).map_err(|fault| row.error(fault))?;
        for (row, _) in self.text.drain(..).filter(|(row, _)| row.text.trim() != "[") {
            notes(Note::Title { line: row.line, text: row.shown() });
        }
        if self
            .header
            .as_ref()
            .is_none_or(|old| !old.names.iter().map(|names| &names[0]).eq(&names))
        {
            (self.header, self.header_is_new) = (Some(Header::new(row.line, '\t', names)), true);
        }
        row.text = cells.join("\t");
        (row.cells, self.has_data) = (Some(cells), true);
        Ok(row)
    }

    /// Takes the markup off the line, and tells whether anything is left to read.
    fn tidy(&mut self, row: &mut Row, schema: &impl Schema) -> bool {
        if let Some(text) = self.markup.without_latex(&row.text) {
            row.rewrite(text);
        }
        let content = row.content();
        if content.is_empty()
            || markup::is_rule(content, self.has_data)
            || content.starts_with("sep=")
        {
            return false;
        }
        if starts_comment(content) && !row.heads_row_numbers() && !self.starts_with_hash_cell(row) {
            self.comment = Some(row.clone()).filter(|_| !self.has_data);
            return false;
        }
        // Under a header that has a column for it, the number of an item is a cell.
        let has_cell = || {
            self.likely_header().is_some_and(|header| {
                header.roles[0] == Role::RowNumber
                    || header.delimiter != ' ' && row.text.contains('\t')
            })
        };
        let is_query = |item: &&str| {
            let numbers = item.split(fields::is_separator).filter(|field| is_mostly_digits(field));
            schema.holds_query(item) || numbers.count() >= schema.least_numbers()
        };
        if let Some(item) = markup::list_item(&row.text).filter(is_query).filter(|_| !has_cell()) {
            row.rewrite(item.to_owned());
        }
        true
    }

    /// The header that a row here would probably have.
    fn likely_header(&self) -> Option<&Header> {
        let waiting = self.text.iter().rev().flat_map(|(_, readings)| readings);
        waiting
            .rev()
            .max_by_key(|reading| reading.known_names())
            .filter(|best| best.width() > 1)
            .or(self.header.as_ref())
    }

    /// Whether the line's `#` is the text of a cell: after an empty cell, or before digits in a
    /// column of labels.
    fn starts_with_hash_cell(&self, row: &Row) -> bool {
        let after_hash = &row.content()[1..];
        let after_cells = row.text.trim_start().len() > row.content().len();
        let Some(header) = self.likely_header() else { return false };
        // Among plain numbers, `#2` is a row that is commented out.
        let numbered =
            self.last_row.as_ref().is_some_and(|last| last.content().starts_with(char::is_numeric));
        let name = &header.names[0][0];
        let holds_labels =
            matches!(header.roles[0], Role::Unknown | Role::RowNumber | Role::Signature)
                && (name.len() > 1 || name == "#")
                && !numbered;
        let others_are_known = header.known_names() > 0 || header.roles[0] != Role::Unknown;
        after_cells
            || (holds_labels
                && others_are_known
                && after_hash.starts_with(char::is_numeric)
                && header.split(row).is_ok_and(|cells| cells.len() == header.width()))
    }

    /// A quoted cell may go on over several lines.
    fn join_quoted_lines(&mut self, row: &mut Row) -> Result<(), Error> {
        if !row.raw.contains('"') || self.options.at_prompt {
            return Ok(());
        }
        let header = self.likely_header().filter(|header| header.known_names() > 0);
        let is_open_at = |mark: char| fields::cells(&row.raw, mark, usize::MAX).is_none();
        let (is_open, is_row) = match header {
            Some(header) => {
                (fields::cells(&row.raw, header.delimiter, header.width() - 1).is_none(), true)
            }
            None => (DELIMITERS.into_iter().any(|mark| mark != ' ' && is_open_at(mark)), false),
        };
        let (mut more, mut length) = (Vec::<Row>::new(), row.raw.len());
        while is_open && length < LONGEST_LINE && (is_row || more.len() < MAX_NAME_BREAKS) {
            let Some(next) = self.next_line()? else { break };
            let closes = next.raw.matches('"').count() % 2 == 1;
            length += next.raw.len() + 1;
            more.push(next);
            if closes {
                more.iter().for_each(|next| row.append(next));
                return Ok(());
            }
        }
        more.into_iter().rev().for_each(|next| self.unsorted.push_front(next));
        if is_open && is_row { Err(row.error(Fault::OpenQuote)) } else { Ok(()) }
    }

    /// Whether the line is data by what it holds. Under a header it may start with any label.
    fn holds_numbers(&self, row: &Row, schema: &impl Schema) -> bool {
        let is_labelled = |header: &Header| {
            let is_sure = self.is_sure(header, schema);
            header.numbers_in(row) >= if is_sure { 1 } else { 2 }
                && (is_sure || header.delimiter != ' ')
        };
        // Words that happen to be as many as the columns are judged by their shape instead.
        let is_row_of = |header: &Header| {
            let has_cells = |cells: Vec<String>| {
                cells.len() >= header.width() || header.roles[0] == Role::Unknown
            };
            header.delimiter != ' '
                && (row.text.contains(header.delimiter) || row.raw.contains(header.delimiter))
                && header.split(row).is_ok_and(has_cells)
                && header.numbers_in(row) > 0
        };
        (row.starts_like_number() && !(self.has_data && row.is_tally()))
            || schema.holds_query(&row.text)
            || self.options.columns.as_ref().is_some_and(|columns| columns.find_numbers(row))
            || self.header.as_ref().is_some_and(|header| {
                is_row_of(header)
                    || (header.roles[0] == Role::Unknown && header.numbers_in(row) > 1)
            })
            || self.text.iter().rev().take(3).flat_map(|(_, readings)| readings).any(is_labelled)
    }

    /// Whether a line of words is more likely a mistyped row than a title or a footer.
    fn has_shape_of_row(&self, row: &Row) -> bool {
        let shape = row.shape();
        if self.options.at_prompt || (shape.words == 0 && shape.numbers > 1) {
            return true;
        }
        let fills = |header: &Header| {
            let is_full = |cells: Vec<String>| {
                cells.len() == header.width() && cells.iter().all(|cell| !cell.is_empty())
            };
            let repeats = || {
                Header::readings(row).iter().any(|reading| header.is_named(0, &reading.names[0][0]))
            };
            header.delimiter != ' '
                && row.text.contains(header.delimiter)
                && header.split(row).is_ok_and(is_full)
                && !repeats()
        };
        let model = self.last_row.as_ref().map_or(Shape { numbers: 2, words: 0 }, Row::shape);
        self.has_data
            && !row.is_tally()
            && (shape.resembles(model)
                || (self.text.is_empty() && self.header.as_ref().is_some_and(fills)))
    }
}
