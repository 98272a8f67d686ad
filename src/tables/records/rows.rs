//! Whether a line is a row. One that is mistyped is a row too, so that it becomes an error.

use std::rc::Rc;

use super::{Records, Wanted};
use crate::tables::dialect::Dialect;
use crate::tables::header::Header;
use crate::tables::lines::Line;
use crate::tables::looks::{Shape, is_mostly_digits};
use crate::tables::names::Role;
use crate::tables::number;
use crate::tables::signature::{self, NameKind, Presence, Setting, Signature};

/// A header is looked for among so many lines of text above a row that starts with a label.
/// More would let a distant title make rows of prose, and fewer would miss a header above its units.
const HEADER_LINES: usize = 3;

impl Records<'_> {
    pub(super) fn is_row(&self, line: &Line) -> bool {
        if !self.has_rows() && line.numbers_its_columns() {
            return false;
        }
        let is_tally = line.is_tally();
        if line.starts_like_number() && !is_tally {
            // `2 colourings of K(3,3)` is a sentence.
            if !line.goes_on_with_word()
                || matches!(self.presence(line), Presence::Absent | Presence::Alone)
            {
                return true;
            }
        }
        match self.presence(line) {
            Presence::Alone => true,
            _ if self.near_headers().any(|header| self.has_values(line, header)) => true,
            _ if self.has_chosen_numbers(line) => true,
            Presence::Mention => {
                self.options.at_prompt || self.takes_mentions || self.has_signature_and_figure(line)
            }
            Presence::Aside => false,
            Presence::Absent => {
                (self.options.at_prompt || (!is_tally && self.has_shape_of_row(line)))
                    && !self.readings_of(line).iter().any(|header| header.is_sure)
            }
        }
    }

    /// Whether it is a row such as `C(64;1,14) 6 optimal`, of about as many words as a header with a
    /// column for signatures has.
    fn has_signature_and_figure(&self, line: &Line) -> bool {
        let Some(header) = self.header() else { return false };
        if header.dialect != Dialect::Plain || !header.roles.contains(&Role::Signature) {
            return false;
        }
        let words = Dialect::Plain.split(line, 0).unwrap_or_default();
        words.len() <= header.width() + 1
            && words.iter().any(|word| signature::presence(word) == Presence::Alone)
            && words.iter().any(|word| number::is_whole(word))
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
        // The keys of an object bind no other line.
        let present = self.header().filter(|header| header.dialect != Dialect::Json);
        self.readings.iter().filter(is_near).chain(present.map(Rc::as_ref))
    }

    /// Whether the line has enough values to be a row with a label, under this header.
    fn has_values(&self, line: &Line, header: &Header) -> bool {
        let is_plain = header.dialect == Dialect::Plain;
        // Two lines of a title may have as many words.
        if is_plain && !header.is_sure && !self.has_rows() {
            return false;
        }
        let Ok((cells, written)) = header.cells(line) else { return false };
        // A footer such as `Source: my run, 2020` has a value, but too few cells.
        if written < header.width() && header.roles[0] != Role::Unknown {
            return false;
        }
        let is_full = header.dialect.marks(line) && !cells.contains(&String::new());
        let mut has_number = false;
        let mut has_signature = false;
        let mut has_signature_in_its_column = false;
        let mut has_word_for_number = false;
        for (cell, &role) in cells.iter().zip(&header.roles) {
            if number::is_whole(cell) {
                // Two numbers will always do, as in `small 5 3`.
                if has_number {
                    return true;
                }
                has_number = true;
            } else if matches!(role, Role::Nodes | Role::Step(_) | Role::Figure(_)) {
                has_word_for_number |= cell.starts_with(char::is_alphabetic);
            } else if self.is_signature(cell, role, is_full) {
                has_signature = true;
                has_signature_in_its_column = matches!(role, Role::Signature | Role::LoneStep);
            }
        }
        // A sentence may have as many words as there are columns, and one value among them. So one
        // will do only between delimiters, or where no footer can stand.
        let one_will_do = header.dialect.marks(line) || (is_plain && !self.has_rows());
        if !has_signature {
            // `small,5` under `name,n`.
            return has_number && one_will_do && header.is_sure;
        }
        // `ours C(13;1,5)` under `name graph`, but not `Try C(13;1,5) too` under `name graph diameter`.
        // Nor `No K(3,3) here`, if the first row has a surer name.
        let is_unusual = |line: &Line| {
            signature::find_all(&line.text).iter().any(|found| found.kind == NameKind::Unusual)
        };
        if is_plain
            && has_signature_in_its_column
            && !has_word_for_number
            && (!is_unusual(line) || self.model.as_ref().is_none_or(is_unusual))
        {
            return true;
        }
        one_will_do || has_number || cells.iter().any(|cell| number::is_fractional(cell))
    }

    /// Whether the cell is a signature. In a column for them, it may have an unusual name, or in a
    /// row with no empty cell, a remark after it.
    fn is_signature(&self, cell: &str, role: Role, is_in_full_row: bool) -> bool {
        if !matches!(self.wanted, Wanted::Networks { .. }) {
            return false;
        }
        let will_do = |signature: &Signature<'_>| {
            signature.setting == Setting::Whole
                || (is_in_full_row && cell.starts_with(signature.name))
        };
        signature::presence(cell) == Presence::Alone
            || (role == Role::Signature && signature::find_all(cell).iter().any(will_do))
    }

    /// Whether a line of words is more likely a mistyped row than a title or a footer.
    fn has_shape_of_row(&self, line: &Line) -> bool {
        let Shape { numbers, words } = line.shape();
        if words == 0 && numbers > 1 {
            return true;
        }
        let Some(model) = &self.model else { return false };
        let delimited = self.header().filter(|header| header.dialect != Dialect::Plain);
        let cells = delimited
            .filter(|header| header.dialect.marks(line))
            .and_then(|header| header.split(line).ok());
        let cells = cells.unwrap_or_default();
        if delimited.is_some() && cells.len() < 2 && words > 1 {
            return false;
        }
        // A slip turns one number into a word, as in `x 1 18`. Two numbers will do in a wide row.
        let shape = model.shape();
        let is_wide = shape.numbers > 2 || self.presence(model) != Presence::Absent;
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
