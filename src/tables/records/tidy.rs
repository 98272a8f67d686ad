//! Takes off what only lays a table out: comments, rules, LaTeX and the numbers of a list.

use super::{Records, Wanted};
use crate::tables::dialect::counts_something;
use crate::tables::error::{Doubt, Error, Notes};
use crate::tables::header::Header;
use crate::tables::latex;
use crate::tables::lines::{LONGEST_LINE, Line, is_mostly_digits};
use crate::tables::names::Role;
use crate::tables::plain::{self, is_separator, starts_comment};
use crate::tables::signature::Presence;

/// A quoted name goes on over at most so many lines. A quote that stays open longer is a stray.
const MAX_NAME_BREAKS: usize = 30;

/// What the lines so far say about the next one.
#[derive(Default)]
pub(super) struct Markup {
    is_latex: bool,
    /// The number of the latest item of a list.
    last_item: Option<u64>,
    /// The comment just above the first row.
    pub comment: Option<Line>,
}

impl Records<'_> {
    /// The next line that holds anything once its markup is off.
    pub(super) fn next_tidy_line(&mut self, notes: &mut Notes<'_>) -> Result<Option<Line>, Error> {
        while let Some(mut line) = self.lines.next()? {
            if line.object.is_some() {
                return Ok(Some(line));
            }
            if starts_comment(line.content())
                && !line.heads_row_numbers()
                && !self.starts_with_hash_cell(&line)
            {
                self.markup.comment = if self.has_rows() { None } else { Some(line) };
                continue;
            }
            self.markup.is_latex |= latex::starts_table(&line.text);
            let is_latex = self.markup.is_latex && latex::has_markup(&line.text);
            if is_latex || latex::has_formula(&line.text) {
                if latex::has_doubtful_power(&line.text) {
                    notes.add(
                        Doubt::Superscript,
                        line.number,
                        format_args!("took a superscript for a power, not for a footnote"),
                    );
                }
                let text = if is_latex {
                    latex::row(&line.text)
                } else {
                    latex::without_markup(&line.text)
                };
                line = Line::new(line.number, text);
            }
            if is_blank(line.content(), self.has_rows()) {
                continue;
            }
            if let Some(item) = self.list_item(&line) {
                line = Line::new(line.number, item.to_owned());
            }
            return self.join_quoted_lines(line).map(Some);
        }
        Ok(None)
    }

    /// The header that a row here would probably have.
    fn likely_header(&self) -> Option<&Header> {
        let readings = self.waiting.iter().flat_map(|text| text.readings.iter().rev());
        let best = readings.max_by_key(|reading| reading.known_names());
        best.filter(|best| best.width() > 1).or(self.header.as_ref())
    }

    /// Whether the line's `#` is the text of a cell: after an empty cell, or before digits in a
    /// column of labels.
    fn starts_with_hash_cell(&self, line: &Line) -> bool {
        if line.content().len() < line.text.trim_start().len() {
            let first_cell =
                line.content().split([',', ';', '\t', '|', '"']).next().unwrap_or_default();
            return self.likely_header().is_some() || counts_something(first_cell);
        }
        let Some(header) = self.likely_header() else { return false };
        // Among plain numbers, `#2` is a row that is commented out.
        let follows_number =
            self.last_row.as_ref().is_some_and(|row| row.content().starts_with(char::is_numeric));
        let holds_labels = match header.roles[0] {
            Role::RowNumber | Role::Signature => {
                header.names[0].len() > 1 || header.names[0] == "#"
            }
            Role::Unknown => header.names[0].len() > 1 && header.known_names() > 0,
            _ => false,
        };
        holds_labels
            && !follows_number
            && line.content()[1..].starts_with(char::is_numeric)
            && header.split(line).is_ok_and(|cells| cells.len() == header.width())
    }

    /// What follows a bullet, `1)`, `(1)`, `[1]` or `1.`, if that is a whole query.
    fn list_item<'b>(&mut self, line: &'b Line) -> Option<&'b str> {
        let (mark, item) = line.text.trim_start().split_once([' ', '\t'])?;
        let digits = mark.trim_start_matches(['(', '[']).strip_suffix(['.', ')', ']']);
        let number = digits.and_then(|digits| digits.parse::<u64>().ok());
        if number.is_none() && !matches!(mark, "-" | "*" | "•") {
            return None;
        }
        if mark.ends_with('.') {
            // `64.` is also how a number may be written, so it needs a list that counts up from 0 or 1.
            // An item may have been taken out, so the numbers may leave gaps.
            let last_item = self.markup.last_item;
            let counts_up =
                matches!(number, Some(0 | 1)) || (last_item.is_some() && number > last_item);
            let all_have_points =
                item.split(is_separator).all(|field| field.is_empty() || field.ends_with('.'));
            if !counts_up || all_have_points {
                return None;
            }
        }
        let least_numbers = match &self.wanted {
            Wanted::Operands(names) => names.len(),
            Wanted::Networks { least_numbers } => *least_numbers,
        };
        let is_query = item.split(is_separator).filter(|field| is_mostly_digits(field)).count()
            >= least_numbers
            || self.presence(line) != Presence::Absent;
        // Under a header that has a column for it, the number of an item is a cell.
        let has_column = |header: &Header| {
            header.roles[0] == Role::RowNumber
                || (header.dialect.marks(line) && line.text.contains('\t'))
        };
        if !is_query || self.likely_header().is_some_and(has_column) {
            return None;
        }
        self.markup.last_item = number;
        Some(item)
    }

    /// Adds the next lines to one whose quoted cell goes on over them.
    fn join_quoted_lines(&mut self, line: Line) -> Result<Line, Error> {
        let has_odd_quotes = |line: &Line| line.raw.matches('"').count() % 2 == 1;
        let opens_cell = |(at, _)| {
            line.raw[..at].trim_end_matches(' ').chars().next_back().is_none_or(is_separator)
        };
        if self.options.at_prompt
            || !has_odd_quotes(&line)
            || !line.raw.match_indices('"').any(opens_cell)
        {
            return Ok(line);
        }
        let is_row = self.likely_header().is_some_and(|header| header.known_names() > 0);
        let mut joined = line.raw.clone();
        let mut read_ahead = Vec::new();
        while joined.len() < LONGEST_LINE && (is_row || read_ahead.len() < MAX_NAME_BREAKS) {
            let Some(next) = self.lines.next()? else { break };
            joined.extend(["\n", &next.raw]);
            // The quote of `3" wide` ends no cell.
            let ends_cell =
                |after: &str| after.trim().is_empty() || after.starts_with([',', ';', '\t', '|']);
            if has_odd_quotes(&next) && next.raw.split('"').skip(1).any(ends_cell) {
                return Ok(Line::new(line.number, joined));
            }
            read_ahead.push(next);
        }
        for next in read_ahead.into_iter().rev() {
            self.lines.unread.push_front(next);
        }
        if is_row { Err(plain::open_quote().at(line.number)) } else { Ok(line) }
    }
}

/// Whether the text is empty or only drawn. Among rows, a lone dash is a missing value.
fn is_blank(text: &str, is_among_rows: bool) -> bool {
    let is_ink =
        |letter: char| "-=:+".contains(letter) || ('\u{2500}'..='\u{257f}').contains(&letter);
    if text.trim().is_empty()
        || text.trim() == "["
        || text.starts_with("```")
        || text.starts_with("sep=")
    {
        return true;
    }
    text.chars().all(|letter| is_ink(letter) || is_separator(letter))
        && (!is_among_rows || ["---", "+-", "===", "──", "══"].iter().any(|run| text.contains(run)))
}
