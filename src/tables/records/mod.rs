//! Sorts lines into rows of data and the text around them.
//!
//! A line that is no row is text. It waits for the next row, which shows whether it is that row's
//! header or a title. Text that no row follows is a footer.
//!
//! A *mention* is a line that may be a network or may be a sentence about one, such as
//! `Best: C(13;1,5)` or `K(3,3)`. It waits like text, and is a row unless a header follows it, or
//! it follows the last row of a table.
//!
//! | What follows the waiting lines | Text is | A mention is |
//! |---|---|---|
//! | The first row, or a row below a new header | That row's header, or a title | A title, but a row above a signature |
//! | A later row | An error | A row |
//! | The end, after rows | A footer | A footer |
//! | The end, with no row | A header or a title | A row |

mod rows;
mod tidy;

use std::collections::VecDeque;
use std::io::Read;
use std::mem::take;
use std::rc::Rc;

use super::columns::Columns;
use super::dialect::{DELIMITERS, Dialect};
use super::error::{Doubt, Error, Fault, Notes, Reach, fault};
use super::header::{self, Commented, Header};
use super::lines::{Line, Lines};
use super::names::is_among;
use super::signature::{self, Presence};
use crate::wording::{count, quoted};

/// Past this many lines of text, the file is not a table of queries. It bounds the memory that
/// waits, and is the longest preamble that a table may have.
const MAX_TEXT: usize = 100;

/// So many mentions with no header after them are a list of networks, and need wait no longer.
/// More would delay the first answers, and fewer would make networks of a title of two lines.
const MENTIONS_OF_A_LIST: usize = 3;

/// How to read, apart from the kind of query.
#[derive(Default, Clone)]
pub struct Options {
    /// The columns that the user chose, if any.
    pub columns: Option<Columns>,
    /// A person types the lines, so that text is a mistake to point out at once.
    pub at_prompt: bool,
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
    header: Option<Rc<Header>>,
    /// The header only restates the order of the numbers, so the rows are read as plain lines.
    header_is_loose: bool,
    /// The first row under the present header, which shows what a row looks like.
    model: Option<Line>,
    /// The rows are signatures without a header, or mentions, so that a mention is one more row.
    takes_mentions: bool,
    /// Some text stands above the rows.
    pub has_text: bool,
    /// The text since the last row, and each way to read it as a header.
    waiting: Vec<Line>,
    readings: Vec<Header>,
    comments: Vec<Line>,
    /// Rows that are still to be handed out.
    pub ready: VecDeque<Line>,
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
            header_is_loose: false,
            model: None,
            takes_mentions: false,
            has_text: false,
            waiting: Vec::new(),
            readings: Vec::new(),
            comments: Vec::new(),
            ready: VecDeque::new(),
            is_latex: false,
            last_item: None,
        }
    }

    /// Reads the rows as plain lines from here on, since their header says no more than their order does.
    pub fn loosen_header(&mut self) {
        self.header_is_loose = true;
    }

    /// The header that binds the rows, which a loose one does not.
    pub fn header(&self) -> Option<&Rc<Header>> {
        if self.header_is_loose { None } else { self.header.as_ref() }
    }

    pub fn has_rows(&self) -> bool {
        self.model.is_some()
    }

    /// Whether a plain row has lost its first cell, as the rows below a merged cell have.
    pub fn lacks_first_cell(&self, row: &Line) -> bool {
        let Some(model) = &self.model else { return false };
        row.leading_delimiters() > model.leading_delimiters()
            && row.content().contains(DELIMITERS)
            && row.shape().numbers < model.shape().numbers
    }

    /// The next row, or `None` at the end.
    pub fn next(&mut self) -> Result<Option<Row>, Error> {
        loop {
            if let Some(line) = self.ready.pop_front() {
                let mut header = self.header().cloned();
                if header.is_none() && self.options.columns.is_some() {
                    header = Some(Rc::new(Header::of_row(&line)));
                }
                return Ok(Some(Row { line, header, comments: take(&mut self.comments) }));
            }
            if let Some(line) = self.next_tidy_line()? {
                self.classify(line)?;
                continue;
            }
            if !self.has_rows() {
                self.take_mentions();
            }
            if self.ready.is_empty() {
                return self.finish().map(|()| None);
            }
        }
    }

    /// The cells of a row, one for each column. A short row gets a note, since the cell that it
    /// lacks need not be the last.
    pub fn cells(&mut self, row: &Line, header: &Header) -> Result<Vec<String>, Fault> {
        let (cells, written) = match header.cells(row) {
            Ok(found) => found,
            Err(fault) => return self.cells_aligned_by_tabs(row, header).ok_or(fault),
        };
        if let Some(name) = header.names.get(written)
            && !name.is_empty()
            && !is_among(name, "note notes comment comments remark remarks")
        {
            let note =
                format!("the row is short, so its cell for {} was taken to be empty", quoted(name));
            self.notes.add(Doubt::ShortRow, row.number, note);
        }
        Ok(cells)
    }

    /// The cells of a row that has too many, if it fits once each run of tabs counts as one.
    fn cells_aligned_by_tabs(&mut self, row: &Line, header: &Header) -> Option<Vec<String>> {
        if header.dialect != Dialect::Delimited('\t') {
            return None;
        }
        let mut cells = header.split(row).ok()?;
        cells.retain(|cell| !cell.is_empty());
        if cells.len() != header.width() {
            return None;
        }
        let note = "took the spare tabs for alignment, not for empty cells";
        self.notes.add(Doubt::SpareTabs, row.number, note);
        Some(cells)
    }

    /// Makes the line ready if it is a row, and otherwise lets it wait.
    fn classify(&mut self, line: Line) -> Result<(), Error> {
        if let Some(object) = &line.object {
            self.skip_waiting(Doubt::Title);
            let is_same =
                |old: &Rc<Header>| old.dialect == Dialect::Json && old.names == object.keys;
            if !self.header().is_some_and(is_same) {
                self.begin_table(
                    Some(Header::new(&line, Dialect::Json, object.keys.clone())),
                    &line,
                );
            }
            self.ready.push_back(line);
            return Ok(());
        }
        self.header.take_if(|header| header.dialect == Dialect::Json);
        if self.header().is_some() && line.is_total() {
            self.notes.add(Doubt::Totals, line.number, "skipped as a row of totals");
            return Ok(());
        }
        if !self.is_row(&line) {
            return self.wait(line);
        }
        // The row is sound even if the text above it is not, and a caller may go on after that error.
        let settled = self.settle(&line);
        self.ready.push_back(line);
        settled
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
        let mentions = self.waiting.iter().filter(|text| self.is_mention(text)).count();
        if mentions >= MENTIONS_OF_A_LIST && self.header().is_none() {
            self.take_mentions();
        }
        Ok(())
    }

    /// Decides what the waiting text and comments are, given the row that follows them.
    fn settle(&mut self, row: &Line) -> Result<(), Error> {
        let commented = self.commented_header(row);
        // Above a signature, a mention is one more network. Above plain numbers, it is a title.
        if !self.has_rows() && commented.is_none() && self.presence(row) != Presence::Absent {
            self.take_mentions();
        }
        let header = commented.or_else(|| header::choose(&self.readings, row));
        let may_follow_rows = |header: &Header| header.is_sure || self.repeats_header(&header.line);
        if !self.has_rows() || header.as_ref().is_some_and(may_follow_rows) {
            self.begin_table(header, row);
            return Ok(());
        }
        self.readings.clear();
        for text in take(&mut self.waiting) {
            if !self.is_mention(&text) {
                let what = format!("{} is neither a row nor a header", text.quoted());
                return Err(
                    fault!("{what}, and rows follow it; start a comment with #").at(text.number)
                );
            }
            self.ready.push_back(text);
        }
        Ok(())
    }

    /// The header in the comments above a row, unless the table has a better one.
    fn commented_header(&mut self, row: &Line) -> Option<Header> {
        if self.readings.iter().any(Header::is_convincing)
            || self.header.as_ref().is_some_and(|header| !header.is_comment())
        {
            return None;
        }
        for comment in self.comments.iter().rev() {
            match header::from_comment(comment, row, &self.wanted, &self.options) {
                Some(Commented::Header(header)) => return Some(header),
                Some(Commented::Doubtful(reason)) => {
                    let cure = "remove its # if it is the header";
                    let note = format!("took this for a comment, since {reason}; {cure}");
                    self.notes.add(Doubt::CommentedHeader, comment.number, note);
                    break;
                }
                None => {}
            }
        }
        None
    }

    /// Puts the header in force, and drops the other text as titles.
    fn begin_table(&mut self, header: Option<Header>, first_row: &Line) {
        self.has_text |= !self.waiting.is_empty();
        self.waiting.retain(|text| header.as_ref().is_none_or(|header| !header.has_line(text)));
        self.skip_waiting(Doubt::Title);
        self.takes_mentions = header.is_none() && self.presence(first_row) != Presence::Absent;
        self.header = header.map(Rc::new);
        self.header_is_loose = false;
        self.model = Some(first_row.clone());
    }

    fn repeats_header(&self, line: &Line) -> bool {
        self.header.as_ref().is_some_and(|header| header.line.text.trim() == line.text.trim())
    }

    /// Makes rows of the waiting mentions, unless a sure header follows them.
    fn take_mentions(&mut self) {
        let Some(first) = self.waiting.iter().find(|text| self.is_mention(text)).cloned() else {
            return;
        };
        if self.readings.iter().any(|header| header.is_sure && header.line.number >= first.number) {
            return;
        }
        for text in take(&mut self.waiting) {
            if self.is_mention(&text) {
                self.ready.push_back(text);
            } else {
                self.waiting.push(text);
            }
        }
        self.readings
            .retain(|header| header.line.number < first.number && header.known_names() > 0);
        self.begin_table(header::choose(&self.readings, &first), &first);
        self.takes_mentions = true;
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

    fn is_mention(&self, line: &Line) -> bool {
        self.presence(line) == Presence::Mention
    }

    /// Each way to read the line as a header. A mention is one only if its names leave no doubt.
    fn readings_of(&self, line: &Line) -> Vec<Header> {
        let mut readings = header::readings(line, &self.wanted, &self.options);
        if self.is_mention(line) {
            readings.retain(|header| header.dialect != Dialect::Plain && header.known_names() > 1);
        }
        readings
    }
}
