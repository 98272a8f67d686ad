//! Sorts lines into rows of data and the text around them.
//!
//! A line that is no row is text. It waits for the next row, which shows whether it is that row's
//! header or a title. Text that no row follows is a footer.
//!
//! `tidy` takes the markup off a line, and `rows` tells whether it is a row, with the first one as its
//! `model`. `comments` and `mentions` deal with the two kinds of text that may turn out to be more than text.
//! `code_page` notes text that may be garbled.

mod code_page;
mod comments;
mod mentions;
mod model;
mod rows;
mod tidy;

use std::collections::VecDeque;
use std::io::Read;
use std::mem::take;
use std::rc::Rc;

use super::columns::Columns;
use super::dialect::Dialect;
use super::error::{Doubt, Error, Notes, Reach, fault};
use super::header::{self, Header};
use super::lines::{Line, Lines};
use super::signature::{self, Presence};
use crate::wording::count;
use mentions::MENTIONS_OF_A_LIST;
use model::Model;

/// Past this many lines of text, the file is not a table of queries. It bounds the memory that
/// waits, and is the longest preamble that a table may have.
const MAX_TEXT: usize = 100;

/// How to read, apart from the kind of query.
#[derive(Default, Clone)]
pub struct Options {
    /// The columns that the user chose, if any.
    pub columns: Option<Columns>,
    /// A person types the lines, so that text is a mistake to point out at once.
    pub at_prompt: bool,
}

impl Options {
    /// Whether the user chose some columns by name, and this header has all those.
    pub(super) fn choose(&self, header: &Header) -> bool {
        self.columns.as_ref().is_some_and(|columns| columns.are_named_in(header))
    }
}

/// The kind of query that the rows hold.
pub enum Wanted {
    /// Numbers, whose columns have these names.
    Operands(Vec<&'static str>),
    /// Networks, each at least so many numbers.
    Networks { least_numbers: usize },
}

/// A row of data.
pub struct Row {
    pub line: Line,
    /// All rows under one header share it, so `Rc::ptr_eq` tells when another begins.
    pub header: Option<Rc<Header>>,
    /// The comments since the previous row.
    pub comments: Vec<Line>,
}

/// The rows of one input.
pub struct Records<'a> {
    pub lines: Lines<'a>,
    pub options: Options,
    pub notes: Notes,
    wanted: Wanted,
    pub header: Option<Rc<Header>>,
    model: Option<Model>,
    /// The line of the latest mention that was put back to be a row.
    last_taken: Option<u64>,
    /// Some text stands above the rows.
    pub has_text: bool,
    /// The text since the last row, and each way to read it as a header.
    waiting: Vec<Line>,
    readings: Vec<Header>,
    comments: Vec<Line>,
    /// Tidy lines that are to be sorted once more, before any new one.
    again: VecDeque<Line>,
    is_latex: bool,
    /// The number of the latest item of a list, or 0 for a bullet.
    last_item: Option<u64>,
}

impl<'a> Records<'a> {
    pub fn new(source: impl Read + 'a, wanted: Wanted, options: Options) -> Self {
        Records {
            lines: Lines::new(source),
            options,
            notes: Notes::default(),
            wanted,
            header: None,
            model: None,
            last_taken: None,
            has_text: false,
            waiting: Vec::new(),
            readings: Vec::new(),
            comments: Vec::new(),
            again: VecDeque::new(),
            is_latex: false,
            last_item: None,
        }
    }

    pub fn has_rows(&self) -> bool {
        self.model.is_some()
    }

    /// Whether the next line of the source is the next one to be sorted.
    pub fn is_caught_up(&self) -> bool {
        self.again.is_empty() && self.lines.unread.is_empty()
    }

    /// The comments below the latest row.
    pub fn last_comments(&self) -> &[Line] {
        &self.comments
    }

    /// Makes this the next row once more.
    pub fn put_back(&mut self, row: Row) {
        self.again.push_front(row.line);
    }

    /// Whether a plain row has lost its first cell, as the rows below a merged cell have.
    pub fn lacks_first_cell(&self, row: &Line) -> bool {
        self.model.as_ref().is_some_and(|model| model.lacks_first_cell(row))
    }

    /// Passes on the notes so far, before the caller passes on its query or its error.
    pub fn tell_notes(&mut self, error: Option<&Error>, tell: &mut dyn FnMut(String)) {
        if let Some(error) = error {
            self.note_garbled_error(error);
        }
        self.notes.untold.drain(..).for_each(tell);
    }

    /// The next row, or `None` at the end.
    pub fn next(&mut self) -> Result<Option<Row>, Error> {
        loop {
            let Some(line) = self.next_tidy_line()? else {
                let Some(first) = self.mention_for_lack_of_rows() else {
                    return self.finish().map(|()| None);
                };
                self.take_mentions(first);
                continue;
            };
            if let Some(line) = self.sort(line)? {
                self.note_garbled_words(&line);
                let mut header = self.header.clone();
                if header.is_none() && self.options.columns.is_some() {
                    header = Some(Rc::new(Header::of_row(&line)));
                }
                return Ok(Some(Row { line, header, comments: take(&mut self.comments) }));
            }
        }
    }

    /// Gives the line back if it is the next row. Otherwise it is skipped, waits as text, or is put
    /// behind the mentions above it.
    fn sort(&mut self, line: Line) -> Result<Option<Line>, Error> {
        if let Some(object) = &line.object {
            let is_same = |old: &Header| old.dialect == Dialect::Json && old.names == object.keys;
            if !self.header.as_deref().is_some_and(is_same) || !self.waiting.is_empty() {
                let header = Header::new(&line, Dialect::Json, object.keys.clone());
                self.begin_table(Some(header), &line);
            }
            return Ok(Some(line));
        }
        if self.is_summary(&line) {
            self.notes.add(Doubt::Totals, line.number, "skipped as a row of totals");
            return Ok(None);
        }
        if !self.is_row(&line) {
            return self.wait(line).map(|()| None);
        }
        let commented = self.commented_header(&line);
        let first_mention = self.start_of_last_mentions();
        if first_mention < self.waiting.len()
            && commented.is_none()
            && (self.has_rows() || self.presence(&line) != Presence::Absent)
        {
            self.again.push_front(line);
            self.take_mentions(first_mention);
            return Ok(None);
        }
        let header = commented.or_else(|| header::choose(&self.readings, &line));
        let may_follow_rows = |header: &Header| header.is_sure || self.repeats_header(&header.line);
        if !self.has_rows() || header.as_ref().is_some_and(may_follow_rows) {
            self.begin_table(header, &line);
        } else if let Some(text) = take(&mut self.waiting).first() {
            // The row is sound even so, and a caller may go on after the error.
            self.again.push_front(line);
            self.readings.clear();
            let what = format!("{} is neither a row nor a header", text.quoted());
            return Err(
                fault!("{what}, and rows follow it; start a comment with #").at(text.number)
            );
        }
        Ok(Some(line))
    }

    /// Whether the line sums up the rows under a header. A line that is labelled as an average but is
    /// as full as the first row does not, and gets a note.
    fn is_summary(&mut self, line: &Line) -> bool {
        let Some(header) = &self.header else { return false };
        let Some(model) = &self.model else { return false };
        if !line.may_be_average() {
            return line.is_total();
        }
        if model.is_fuller_than(line, header) {
            return true;
        }
        let note = "took this for a row, though its label may mean the average of the others";
        self.notes.add(Doubt::Average, line.number, note);
        false
    }

    fn wait(&mut self, line: Line) -> Result<(), Error> {
        if self.waiting.len() == MAX_TEXT {
            let fault = fault!(
                "{MAX_TEXT} lines of text and no query; rows that start with a label need a header"
            );
            return Err(fault.reaching(Reach::RestOfFile).at(line.number));
        }
        self.readings.extend(self.readings_of(&line));
        self.waiting.push(line);
        let first_mention = self.start_of_last_mentions();
        if self.waiting.len() - first_mention >= MENTIONS_OF_A_LIST && self.header.is_none() {
            self.take_mentions(first_mention);
        }
        Ok(())
    }

    /// Puts the header in force, and drops the other text as titles.
    fn begin_table(&mut self, header: Option<Header>, first_row: &Line) {
        self.has_text |= !self.waiting.is_empty();
        if let Some(header) = &header {
            self.waiting.retain(|text| !header.has_line(text));
            self.note_garbled_words(&header.line);
            // A title that is nothing but a signature has had its answer by now.
            if self.header.is_none()
                && let Some(Model { line: earlier, presence, .. }) = &self.model
                && *presence != Presence::Absent
            {
                let note = format!("took {} for a row, though a header follows", earlier.quoted());
                self.notes.add(Doubt::RowAboveHeader, earlier.number, note);
            }
        }
        self.skip_waiting(Doubt::Title);
        self.header = header.map(Rc::new);
        self.model = Some(Model::new(first_row, self.presence(first_row), self.header.as_deref()));
    }

    fn repeats_header(&self, line: &Line) -> bool {
        self.header.as_ref().is_some_and(|header| header.line.text.trim() == line.text.trim())
    }

    /// Drops the waiting text as a title or a footer, with one note.
    fn skip_waiting(&mut self, doubt: Doubt) {
        self.readings.clear();
        let [first, others @ ..] = &take(&mut self.waiting)[..] else { return };
        let what = if doubt == Doubt::Title { "a title" } else { "a footer" };
        let more = match others.len() {
            0 => String::new(),
            lines => format!(" and {}", count(lines as u64, "more line")),
        };
        self.notes.add(doubt, first.number, format!("skipped {}{more} as {what}", first.quoted()));
    }

    /// Accounts for the text that no row follows.
    fn finish(&mut self) -> Result<(), Error> {
        self.skip_waiting(if self.has_rows() { Doubt::Footer } else { Doubt::Title });
        if self.has_rows() || self.options.at_prompt {
            return Ok(());
        }
        let expected = match &self.wanted {
            Wanted::Operands(names) => names.join(" and "),
            Wanted::Networks { .. } => "N and its steps, such as 64 1 14 or C(64;1,14)".to_owned(),
        };
        Err(Error::NoQuery { expected })
    }

    fn presence(&self, text: &Line) -> Presence {
        match self.wanted {
            Wanted::Operands(_) => Presence::Absent,
            Wanted::Networks { .. } => signature::presence(&text.text),
        }
    }

    /// Each way to read the line as a header. A mention is one only if its names leave no doubt.
    fn readings_of(&self, line: &Line) -> Vec<Header> {
        let mut readings = header::readings(line, &self.wanted, &self.options);
        if self.presence(line) == Presence::Mention {
            readings.retain(|header| header.dialect != Dialect::Plain && header.known_names() > 1);
        }
        readings
    }
}
