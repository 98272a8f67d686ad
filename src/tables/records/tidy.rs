//! Takes off what only lays a table out: comments, ruled lines, LaTeX and the numbers of a list.

use super::{Records, Wanted};
use crate::tables::dialect::{DELIMITERS, Dialect};
use crate::tables::error::{Doubt, Error};
use crate::tables::header::Header;
use crate::tables::latex;
use crate::tables::lines::{LONGEST_LINE, Line};
use crate::tables::looks::is_mostly_digits;
use crate::tables::names::Role;
use crate::tables::plain::{self, is_separator};
use crate::tables::signature::Presence;
use crate::wording::quoted;

/// A quoted cell goes on over at most so many lines. A stray quote holds up the answers that long.
const MAX_CELL_LINES: usize = 1000;

impl Records<'_> {
    /// The next line that holds anything once its markup is off.
    pub(super) fn next_tidy_line(&mut self) -> Result<Option<Line>, Error> {
        if let Some(line) = self.again.pop_front() {
            return Ok(Some(line));
        }
        while let Some(mut line) = self.lines.next()? {
            if line.object.is_some() {
                return Ok(Some(line));
            }
            // The keys of an object bind no other line.
            self.header.take_if(|header| header.dialect == Dialect::Json);
            if self.is_comment(&line) {
                self.keep_comment(line);
                continue;
            }
            // A caption may say what a comment would, such as the direction.
            if line.text.trim_start().starts_with("\\caption") {
                self.keep_comment(line.clone());
            }
            self.is_latex |= latex::starts_table(&line.text);
            let is_table = self.is_latex && latex::has_markup(&line.text);
            if is_table || latex::has_formula(&line.text) {
                if latex::has_doubtful_power(&line.text) {
                    let note = "took a superscript for a power, not for a footnote";
                    self.notes.add(Doubt::Superscript, line.number, note);
                }
                let without_latex = if is_table { latex::row } else { latex::without_markup };
                line = Line::new(line.number, without_latex(&line.text));
            }
            if line.is_blank(self.has_rows()) {
                continue;
            }
            if let Some(item) = self.list_item(&line) {
                line = Line::new(line.number, item.to_owned());
            }
            return self.join_quoted_lines(line).map(Some);
        }
        Ok(None)
    }

    /// What follows a bullet, `1)`, `(1)`, `[1]` or `1.`, if that is a whole query.
    fn list_item<'b>(&mut self, line: &'b Line) -> Option<&'b str> {
        let (mark, item) = line.text.trim_start().split_once([' ', '\t'])?;
        let digits = mark.trim_start_matches(['(', '[']).strip_suffix(['.', ')', ']']);
        let number = digits.and_then(|digits| digits.parse::<u64>().ok());
        if number.is_none() && !matches!(mark, "-" | "*" | "•") {
            return None;
        }
        let starts_list = matches!(number, Some(0 | 1));
        if mark.ends_with('.') {
            // `64.` is also how a number may be written, so it needs a list that counts up.
            let counts_up = starts_list || (self.last_item.is_some() && number > self.last_item);
            let has_point = |field: &str| field.is_empty() || field.ends_with('.');
            if !counts_up || item.split(is_separator).all(has_point) {
                return None;
            }
        }
        let least_numbers = match &self.wanted {
            Wanted::Operands(names) => names.len(),
            Wanted::Networks { least_numbers } => *least_numbers,
        };
        let numbers = item.split(is_separator).filter(|field| is_mostly_digits(field)).count();
        let has_signature = self.presence(line) != Presence::Absent;
        // Under a header that has a column for it, the number of an item is a cell.
        let has_column = |header: &Header| {
            header.roles[0] == Role::RowNumber
                || (header.dialect.marks(&line.text) && line.text.contains('\t'))
        };
        if (numbers < least_numbers && !has_signature) || self.near_headers().any(has_column) {
            return None;
        }
        let is_in_turn = match number {
            Some(number) => starts_list || self.last_item == Some(number - 1),
            // Below other rows, a dash may stand for "the same n".
            None => self.last_item.is_some() || !self.has_rows(),
        };
        if !is_in_turn && !has_signature {
            let note = format!("took {} for the mark of an item in a list", quoted(mark));
            self.notes.add(Doubt::ListNumber, line.number, note);
        }
        self.last_item = Some(number.unwrap_or(0));
        Some(item)
    }

    /// Adds the next lines to one whose quoted cell goes on over them.
    fn join_quoted_lines(&mut self, line: Line) -> Result<Line, Error> {
        let has_odd_quotes = |line: &Line| line.raw.matches('"').count() % 2 == 1;
        let opens_cell =
            |(at, _)| line.raw[..at].chars().rfind(|&last| last != ' ').is_none_or(is_separator);
        if self.options.at_prompt
            || !has_odd_quotes(&line)
            || !line.raw.match_indices('"').any(opens_cell)
        {
            return Ok(line);
        }
        // The quote of `3" wide` ends no cell.
        let ends_cell = |after: &str| after.trim().is_empty() || after.starts_with(DELIMITERS);
        let mut joined = line.raw.clone();
        let mut read_ahead = Vec::new();
        while joined.len() < LONGEST_LINE
            && read_ahead.len() < MAX_CELL_LINES
            && let Some(next) = self.lines.next()?
        {
            joined.extend(["\n", &next.raw]);
            if has_odd_quotes(&next) && next.raw.split('"').skip(1).any(ends_cell) {
                return Ok(Line::new(line.number, joined));
            }
            read_ahead.push(next);
        }
        for next in read_ahead.into_iter().rev() {
            self.lines.unread.push_front(next);
        }
        // A title may have a stray quote, but a row may not.
        if self.near_headers().any(Header::is_convincing) {
            return Err(plain::open_quote().at(line.number));
        }
        Ok(line)
    }
}
