//! Sorts lines into rows of data and the text around them.
//!
//! A line that is no row is text. It waits for the next row, which shows whether it is that row's
//! header or a title. Text that no row follows is a footer.
//!
//! A *mention* is a line that may be a network or may be a sentence about one, such as
//! `Best: C(13;1,5)` or `K(3,3)`. It waits like text, and is a row only where no header is near.

mod choice;
mod looks;
mod tidy;

use std::collections::VecDeque;
use std::io::Read;

use super::columns::Columns;
use super::dialect::Dialect;
use super::error::{Doubt, Error, Fault, Notes, Reach};
use super::header::Header;
use super::lines::{Line, Lines};
use super::names::Role;
use super::signature::{self, Presence};
use choice::{Candidate, Choice};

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
#[derive(Clone)]
pub enum Wanted {
    /// Numbers, whose columns have these names.
    Operands(Vec<&'static str>),
    /// Networks, each at least so many numbers.
    Networks { least_numbers: usize },
}

/// The rows of one input.
pub struct Records<'a> {
    pub lines: Lines<'a>,
    pub options: Options,
    wanted: Wanted,
    /// The header above the present row.
    pub header: Option<Header>,
    /// The header is not that of the previous row.
    header_is_new: bool,
    /// The first name of the latest header, which comes again where files were joined.
    first_name: Option<String>,
    pub has_title: bool,
    /// The text since the last row.
    waiting: Vec<Candidate>,
    /// Lines that are tidy, and are to be sorted again.
    pending: VecDeque<Line>,
    last_row: Option<Line>,
    /// The rows are signatures without a header, so a mention is one more.
    takes_mentions: bool,
    markup: tidy::Markup,
}

impl<'a> Records<'a> {
    pub fn new(source: impl Read + 'a, wanted: Wanted, options: Options) -> Self {
        Records {
            lines: Lines::new(source),
            options,
            wanted,
            header: None,
            header_is_new: false,
            first_name: None,
            has_title: false,
            waiting: Vec::new(),
            pending: VecDeque::new(),
            last_row: None,
            takes_mentions: false,
            markup: tidy::Markup::default(),
        }
    }

    /// Whether the header has changed since the last call.
    pub fn take_header_change(&mut self) -> bool {
        std::mem::take(&mut self.header_is_new)
    }

    /// Reads the next rows as plain lines. It is for a header that only restates their order, and
    /// so should not hold them to its number of columns.
    pub fn forget_header(&mut self) {
        self.header = None;
    }

    /// Whether a row has been read.
    pub fn has_rows(&self) -> bool {
        self.last_row.is_some()
    }

    /// The comment just above the first row, while that row is read.
    pub fn first_comment(&self) -> Option<&Line> {
        self.markup.comment.as_ref()
    }

    /// Whether the next line of the source comes next, and can be judged without any before it.
    pub fn is_settled(&self) -> bool {
        self.has_rows()
            && self.waiting.is_empty()
            && self.pending.is_empty()
            && self.lines.unread.is_empty()
    }

    /// The next row, or `None` at the end. `header` is then the one above it.
    pub fn next(&mut self, notes: &mut Notes<'_>) -> Result<Option<Line>, Error> {
        loop {
            let line = match self.pending.pop_front() {
                Some(line) => Some(line),
                None => self.next_tidy_line(notes)?,
            };
            let Some(line) = line else {
                if !self.has_rows() && self.release_mentions() {
                    continue;
                }
                self.finish(notes)?;
                return Ok(None);
            };
            if line.object.is_some() {
                return Ok(Some(self.take_object(line, notes)));
            }
            if let Some(row) = self.classify(line, notes)? {
                return Ok(Some(row));
            }
        }
    }

    /// Gives the line back if it is a row, and otherwise lets it wait.
    fn classify(&mut self, line: Line, notes: &mut Notes<'_>) -> Result<Option<Line>, Error> {
        if self.header.as_ref().is_some_and(|header| header.dialect == Dialect::Json) {
            self.header = None;
        }
        if self.has_rows() && self.header.is_some() && line.starts_with_word("total totals sum") {
            notes.add(Doubt::Totals, line.number, format_args!("skipped as a row of totals"));
            return Ok(None);
        }
        if !self.is_row(&line) {
            self.wait(line)?;
            return Ok(None);
        }
        if !self.waiting.is_empty() || !self.has_rows() {
            // Between rows, or above a signature, a mention is no title.
            let continues_list = self.has_rows() || self.presence(&line) != Presence::Absent;
            if continues_list && self.first_free_mention().is_some() {
                // The mentions are rows too, and come before this one.
                self.pending.push_front(line);
                self.release_mentions();
                return Ok(None);
            }
            self.settle(&line, notes)?;
        }
        Ok(Some(self.take_row(line)))
    }

    fn take_row(&mut self, row: Line) -> Line {
        // Released mentions stay rows until the last of them is taken, or they would wait for ever.
        if self.pending.is_empty() {
            self.takes_mentions = self.header.is_none() && self.presence(&row) != Presence::Absent;
        }
        self.last_row = Some(row.clone());
        row
    }

    fn wait(&mut self, line: Line) -> Result<(), Error> {
        if self.waiting.len() == MAX_TEXT {
            let message = format!(
                "{MAX_TEXT} lines of text and no query; rows that start with a label need a header"
            );
            return Err(Fault::new(message).reaching(Reach::RestOfFile).at(line.number));
        }
        self.waiting.push(Candidate { readings: self.readings(&line), line });
        if self.waiting.iter().filter(|text| self.is_mention(&text.line)).count()
            >= MENTIONS_OF_A_LIST
        {
            self.release_mentions();
        }
        Ok(())
    }

    /// The place of the first waiting mention, unless a header is near.
    fn first_free_mention(&self) -> Option<usize> {
        let has_header = self.header.is_some()
            || self.waiting.iter().any(|text| text.readings.iter().any(|reading| reading.is_sure));
        if has_header {
            return None;
        }
        self.waiting.iter().position(|text| self.is_mention(&text.line))
    }

    /// Makes rows of the waiting mentions, unless a header is near. Tells whether there are any.
    fn release_mentions(&mut self) -> bool {
        let Some(first) = self.first_free_mention() else { return false };
        for text in self.waiting.drain(first..).rev() {
            self.pending.push_front(text.line);
        }
        self.takes_mentions = true;
        true
    }

    /// Decides what the waiting text is, given the row that follows it.
    fn settle(&mut self, row: &Line, notes: &mut Notes<'_>) -> Result<(), Error> {
        let texts = std::mem::take(&mut self.waiting);
        let Choice { header, titles } = choice::choose(&texts, row, notes);
        let may_follow_rows = |header: &Header| {
            header.is_sure || self.first_name.as_ref().is_some_and(|name| header.is_named(0, name))
        };
        if self.has_rows() && !header.as_ref().is_some_and(may_follow_rows) {
            let line = &texts[0].line;
            let message = format!(
                "{} is neither a row nor a header, and rows follow it; start a comment with #",
                line.quoted()
            );
            // The row itself is sound, and is there for a caller that goes on after the error.
            self.pending.push_front(row.clone());
            return Err(Fault::new(message).at(line.number));
        }
        note_skipped(&titles, Doubt::Title, notes);
        self.has_title |= !texts.is_empty();
        self.header = header.or_else(|| self.commented_header(row));
        self.first_name = self.header.as_ref().map(|header| header.names[0].clone());
        self.header_is_new = true;
        Ok(())
    }

    /// The comment above the first row, if it is a header as NumPy writes them.
    fn commented_header(&self, row: &Line) -> Option<Header> {
        let comment = self.markup.comment.as_ref()?;
        let names = comment.content().trim_start_matches('#');
        let is_header = |header: &Header| {
            let is_known = self.options.columns.is_some() || !header.roles.contains(&Role::Unknown);
            is_known
                && header.is_sure
                && header.split(row).is_ok_and(|cells| cells.len() == header.width())
        };
        let mut readings = self.readings(&Line::new(comment.number, names.to_owned()));
        if row.starts_with_word("0 1") {
            // The # may itself head a column, which numbers the rows.
            readings.extend(self.readings(&Line::new(comment.number, format!("index{names}"))));
        }
        let header = readings.into_iter().find(is_header)?;
        Some(Header { is_comment: true, ..header })
    }

    /// Makes the keys of a JSON object the header.
    fn take_object(&mut self, line: Line, notes: &mut Notes<'_>) -> Line {
        let texts = std::mem::take(&mut self.waiting);
        note_skipped(&texts.iter().map(|text| &text.line).collect::<Vec<_>>(), Doubt::Title, notes);
        let keys = line.object.iter().flat_map(|object| object.keys());
        if !self.header.as_ref().is_some_and(|header| {
            header.dialect == Dialect::Json && header.names.iter().eq(keys.clone())
        }) {
            self.header = Some(Header::new(line.number, Dialect::Json, keys.cloned().collect()));
            self.header_is_new = true;
        }
        self.take_row(line)
    }

    /// Accounts for the text that no row follows.
    fn finish(&mut self, notes: &mut Notes<'_>) -> Result<(), Error> {
        let texts = std::mem::take(&mut self.waiting);
        let doubt = if self.has_rows() { Doubt::Footer } else { Doubt::Title };
        note_skipped(&texts.iter().map(|text| &text.line).collect::<Vec<_>>(), doubt, notes);
        if self.has_rows() || self.options.at_prompt {
            return Ok(());
        }
        let expected = match &self.wanted {
            Wanted::Operands(names) => names.join(" and "),
            Wanted::Networks { .. } => "N and its steps, such as 64 1 14 or C(64;1,14)".to_owned(),
        };
        Err(Error::NoQuery { expected })
    }

    fn presence(&self, line: &Line) -> Presence {
        match self.wanted {
            Wanted::Operands(_) => Presence::Absent,
            Wanted::Networks { .. } => signature::presence(&line.text),
        }
    }

    fn is_mention(&self, line: &Line) -> bool {
        self.presence(line) == Presence::Mention
    }
}

/// One note for a stretch of titles or footers.
fn note_skipped(lines: &[&Line], doubt: Doubt, notes: &mut Notes<'_>) {
    let [first, others @ ..] = lines else { return };
    let what = if doubt == Doubt::Title { "a title" } else { "a footer" };
    let more = match others.len() {
        0 => String::new(),
        count => format!(" and {}", crate::wording::count(count as u64, "more line")),
    };
    notes.add(doubt, first.number, format_args!("skipped {}{more} as {what}", first.quoted()));
}
