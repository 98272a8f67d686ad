//! Whether a line is a row. One that is mistyped is a row too, so that it becomes an error.

use super::Records;
use crate::tables::dialect::Dialect;
use crate::tables::header::Header;
use crate::tables::lines::Line;
use crate::tables::looks::{Shape, is_mostly_digits};
use crate::tables::names::Role;
use crate::tables::number;
use crate::tables::plain::OPENERS;
use crate::tables::signature::{self, Presence, Setting};

/// A header is looked for among so many lines of text above a row that starts with a label.
/// More would let a distant title make rows of prose, and fewer would miss a header above its units.
const HEADER_LINES: usize = 3;

impl Records<'_> {
    pub(super) fn is_row(&self, line: &Line) -> bool {
        if !self.has_rows() && line.numbers_its_columns() {
            return false;
        }
        let is_tally = line.is_tally();
        if line.starts_like_number() && !is_tally && !self.is_sentence_after_number(line) {
            return true;
        }
        let presence = self.presence(line);
        match presence {
            Presence::Alone => true,
            _ if self.near_headers().any(|header| self.has_values(line, presence, header)) => true,
            _ if self.has_chosen_numbers(line) => true,
            Presence::Mention => self.options.at_prompt || self.is_row_without_waiting(line),
            Presence::Aside => false,
            Presence::Absent => {
                (self.options.at_prompt || (!is_tally && self.has_shape_of_row(line)))
                    && !self.readings_of(line).iter().any(|header| header.is_sure)
            }
        }
    }

    /// Whether it is like `2 colourings of K(3,3)` or `4-regular circulants`. But `5 abc` is a bad row.
    fn is_sentence_after_number(&self, line: &Line) -> bool {
        if !line.goes_on_with_word() {
            return false;
        }
        let Shape { numbers, words } = line.shape();
        match self.presence(line) {
            Presence::Alone => false,
            Presence::Mention | Presence::Aside => true,
            Presence::Absent => words > 1 && words >= numbers,
        }
    }

    /// Whether the line reads like a sentence in a way that the first row does not: `Best: C(13;1,5)`,
    /// `No K(3,3) here`, `Done in 3 s` below an aligned row, or `Try C(13;1,5) too` below a figure.
    pub(super) fn is_unlike_first_row(&self, line: &Line, presence: Presence) -> bool {
        let Some(model) = &self.model else { return false };
        let first_row = &model.line;
        (line.text.contains(": ") && !first_row.text.contains(": "))
            || (first_row.text.contains("  ")
                && !line.text.contains("  ")
                && line.goes_on_with_word())
            || (model.presence != Presence::Aside && presence == Presence::Aside)
            || (presence == Presence::Mention && self.has_word_below_value(first_row, line))
    }

    fn has_word_below_value(&self, first_row: &Line, line: &Line) -> bool {
        let Some(header) = &self.header else { return false };
        let (Ok(above), Ok(below)) = (header.split(first_row), header.split(line)) else {
            return false;
        };
        let is_value = |cell: &str| {
            cell.starts_with(char::is_numeric) || signature::presence(cell) != Presence::Absent
        };
        let is_word = |cell: &str| cell.starts_with(char::is_alphabetic) && !is_value(cell);
        above.iter().zip(&below).any(|(above, below)| is_word(below) && is_value(above))
    }

    /// Whether the line has numbers in the columns that the user chose by their places.
    fn has_chosen_numbers(&self, line: &Line) -> bool {
        let Some(chosen) = &self.options.columns else { return false };
        let header = Header::of_row(line);
        let (Ok(places), Ok((cells, _))) = (chosen.places(&header), header.cells(line)) else {
            return false;
        };
        let is_number =
            |cell: &str| is_mostly_digits(cell) && !cell.starts_with(char::is_alphabetic);
        places.into_iter().all(|place| is_number(&cells[place]))
    }

    /// The headers that a row here may have: the present one, and the readings of the text just above.
    pub(super) fn near_headers(&self) -> impl Iterator<Item = &Header> {
        let nearest = self.waiting.len().saturating_sub(HEADER_LINES);
        let is_near = move |header: &&Header| header.line.number >= self.waiting[nearest].number;
        self.readings.iter().filter(is_near).chain(self.header.as_deref())
    }

    /// Whether the line has enough values to be a row with a label, under this header. A *value* is a
    /// number or a signature. Two are enough. One is enough only where the line cannot be a sentence
    /// that happens to have a word for each column.
    fn has_values(&self, line: &Line, presence: Presence, header: &Header) -> bool {
        let is_plain = header.dialect == Dialect::Plain;
        // Two lines of a title may have as many words, and so may a footer.
        if is_plain
            && ((!header.is_sure && !self.has_rows()) || self.is_unlike_first_row(line, presence))
        {
            return false;
        }
        let is_delimited = header.dialect.marks(&line.text);
        if !is_plain && !is_delimited && line.goes_on_with_word() {
            return false;
        }
        let Ok((cells, written)) = header.cells(line) else { return false };
        // A footer such as `Source: my run, 2020` has a value, but too few cells.
        if written < header.width() && header.roles[0] != Role::Unknown {
            return false;
        }
        let numbers = cells.iter().filter(|cell| number::is_whole(cell)).take(2).count();
        if numbers == 2 {
            return true;
        }
        if presence != Presence::Absent && has_signature(header, &cells, is_delimited) {
            return is_plain || is_delimited || numbers == 1;
        }
        // `Source: C(13;1,5), 2020` is a sentence, but none has a tab or a bar, and a footer stands
        // below rows.
        let may_be_sentence = match header.dialect {
            Dialect::Plain => self.has_rows() || presence == Presence::Mention,
            Dialect::Delimited(',') if self.has_rows() && presence == Presence::Mention => true,
            _ => !is_delimited,
        };
        numbers == 1 && header.is_sure && !may_be_sentence
    }

    /// Whether a line of words is more likely a mistyped row than a title or a footer.
    fn has_shape_of_row(&self, line: &Line) -> bool {
        let Shape { numbers, words } = line.shape();
        if words == 0 && numbers > 1 {
            return true;
        }
        let Some(model) = &self.model else { return false };
        // The numbers of `See [14, 3]` are no cells.
        if line.text.contains(OPENERS) && !model.line.text.contains(OPENERS) {
            return false;
        }
        let delimited = self.header.as_deref().filter(|header| header.dialect != Dialect::Plain);
        let cells = delimited
            .filter(|header| header.dialect.marks(&line.text))
            .and_then(|header| header.split(line).ok());
        let cells = cells.unwrap_or_default();
        if delimited.is_some() && cells.len() < 2 && words > 1 {
            return false;
        }
        // A slip turns one number into a word, as in `x 1 18`. Two numbers will do in a wide row.
        let shape = model.line.shape();
        let is_wide = shape.numbers > 2 || model.presence != Presence::Absent;
        let least_numbers = if is_wide { 2 } else { 1 };
        if numbers >= least_numbers && words <= shape.words + 1 {
            return true;
        }
        // `x,y` right below a row of `n,k` is a bad row, unless it repeats the header.
        delimited.is_some_and(|header| cells.len() == header.width())
            && !cells.contains(&String::new())
            && self.waiting.is_empty()
            && !self.repeats_header(line)
    }
}

/// Whether a cell is a signature. In a column for them, it may have an unusual name, or in a
/// delimited row with no empty cell, a remark after it.
fn has_signature(header: &Header, cells: &[String], is_delimited: bool) -> bool {
    let is_full = is_delimited && !cells.contains(&String::new());
    for cell in header.columns_with(Role::Signature).map(|column| &cells[column]) {
        for signature in signature::find_all(cell) {
            if signature.setting == Setting::Whole || (is_full && cell.starts_with(signature.name))
            {
                return true;
            }
        }
    }
    cells.iter().any(|cell| signature::presence(cell) == Presence::Alone)
}
