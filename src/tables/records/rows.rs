//! Whether a line is a row. One that is mistyped is a row too, so that it becomes an error.

use super::Records;
use crate::tables::dialect::Dialect;
use crate::tables::header::Header;
use crate::tables::lines::Line;
use crate::tables::looks::{Shape, is_mostly_digits};
use crate::tables::names::Role;
use crate::tables::number;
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
            Presence::Mention if self.options.at_prompt || self.is_row_without_waiting(line) => {
                true
            }
            _ if self.near_headers().any(|header| self.has_values(line, presence, header)) => true,
            _ if self.has_chosen_numbers(line) => true,
            Presence::Mention | Presence::Aside => false,
            Presence::Absent => {
                (self.options.at_prompt || (!is_tally && self.has_shape_of_row(line)))
                    && !self.readings_of(line).iter().any(|header| header.is_sure)
            }
        }
    }

    /// Whether it is like `2 colourings of K(3,3)`, `4-regular circulants` or `[1] Smith, J. (2019)`.
    /// But `5 abc` and `64 1 best so far` are bad rows.
    fn is_sentence_after_number(&self, line: &Line) -> bool {
        if !line.goes_on_with_word() {
            return false;
        }
        match self.presence(line) {
            Presence::Alone => false,
            Presence::Mention | Presence::Aside => true,
            Presence::Absent => {
                let Shape { numbers, words } = Shape::of(&line.text);
                words > 1 && (numbers < 2 || line.content().starts_with('['))
            }
        }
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
    /// number or a signature. Two numbers are enough. One value is enough only where the line is
    /// unlikely to be a sentence that happens to have a word for each column.
    fn has_values(&self, line: &Line, presence: Presence, header: &Header) -> bool {
        let is_plain = header.dialect == Dialect::Plain;
        // Two lines of a title may have as many words, and so may a footer.
        if is_plain {
            let may_be_text = match &self.model {
                Some(model) => model.is_unlike(line, presence, header),
                None => !header.is_sure,
            };
            if may_be_text {
                return false;
            }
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
            // Under a delimited header, a line with no delimiter and no number is a sentence.
            return is_plain || is_delimited || numbers == 1;
        }
        // A footer stands below rows. It may have commas, but no semicolon, tab or bar.
        let is_mention = presence == Presence::Mention;
        let may_be_sentence = match header.dialect {
            Dialect::Plain => self.has_rows() || is_mention,
            Dialect::Delimited(',') => !is_delimited || (self.has_rows() && is_mention),
            _ => !is_delimited,
        };
        numbers == 1 && header.is_sure && !may_be_sentence
    }

    /// Whether a line of words is more likely a mistyped row than a title or a footer.
    fn has_shape_of_row(&self, line: &Line) -> bool {
        let Shape { numbers, words } = Shape::of(&line.text);
        if words == 0 && numbers > 1 {
            return true;
        }
        let Some(model) = &self.model else { return false };
        let Some(header) = self.header.as_deref().filter(|header| header.dialect != Dialect::Plain)
        else {
            return model.is_like_but_for_a_slip(line);
        };
        let mut cells = Vec::new();
        if header.dialect.marks(&line.text) {
            cells = header.split(line).unwrap_or_default();
        }
        if cells.len() < 2 && words > 1 {
            return false;
        }
        // `x,y` right below a row of `n,k` is a bad row, unless it repeats the header.
        let is_full = cells.len() == header.width() && !cells.contains(&String::new());
        model.is_like_but_for_a_slip(line)
            || (is_full && self.waiting.is_empty() && !self.repeats_header(line))
    }
}

/// Whether a cell is a signature, in a column that is not for a number. In a column for signatures
/// it may have an unusual name, or in a delimited row with no empty cell, a remark after it.
fn has_signature(header: &Header, cells: &[String], is_delimited: bool) -> bool {
    let is_full = is_delimited && !cells.contains(&String::new());
    cells.iter().zip(&header.roles).any(|(cell, role)| match role {
        Role::Nodes | Role::Step(_) | Role::Figure(_) => false,
        Role::Signature => signature::find_all(cell).iter().any(|signature| {
            signature.setting != Setting::AmongWords
                || (is_full && cell.starts_with(signature.name))
        }),
        _ => signature::presence(cell) == Presence::Alone,
    })
}
