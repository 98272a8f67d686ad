//! The cells of a row under its header.

use super::Header;
use crate::tables::dialect::Dialect;
use crate::tables::error::{Doubt, Fault, Notes, fault};
use crate::tables::lines::Line;
use crate::tables::names::{Role, is_among};
use crate::tables::number;
use crate::tables::plain::{self, uncommented};
use crate::wording::quoted;

/// The names of columns that people often leave empty.
const REMARKS: &str = "note notes comment comments remark remarks";

impl Header {
    /// The row's cells, however many they are.
    pub fn split(&self, row: &Line) -> Result<Vec<String>, Fault> {
        if let Some(object) = &row.object {
            return Ok(object.cells.clone());
        }
        // The raw line comes first, since a label in it may hold a full-width comma.
        let whole = if self.dialect.marks(&row.raw) { &row.raw } else { &row.text };
        let text = uncommented(whole);
        let cells = self.split_text(text)?;
        // A # that would leave the row short is the text of a cell. An aligned row is filled up with
        // blanks, so it is short if it ends in one.
        let is_plain = self.dialect == Dialect::Plain;
        let is_short =
            cells.len() < self.width() || (is_plain && cells.last().is_some_and(String::is_empty));
        let is_surely_comment = || is_plain && whole.contains("# ");
        if text != whole && is_short && !is_surely_comment() {
            let all = self.aligned_cells(whole).or_else(|| self.dialect.split(whole).ok());
            if let Some(all) = all
                && all.len() == self.width()
            {
                return Ok(all);
            }
        }
        Ok(cells)
    }

    fn split_text(&self, text: &str) -> Result<Vec<String>, Fault> {
        if self.dialect.marks(text) {
            return self.dialect.split(text);
        }
        if let Some(cells) = self.aligned_cells(text) {
            return Ok(cells);
        }
        let has_lone_separator =
            || text.split_ascii_whitespace().any(|word| matches!(word, "," | ";" | "|"));
        if self.dialect == Dialect::Plain && !has_lone_separator() {
            let words = plain::words(text)?;
            // A short row stays short. Split at its commas too, a list would fill the empty cells.
            let has_list = words.len() < self.width() && self.roles.contains(&Role::Steps);
            if words.len() > 1 && (words.len() == self.width() || has_list) {
                return Ok(words);
            }
        }
        // The row has separators of its own, unless its commas may be parts of a number, or the
        // header's tabs may be spare ones.
        if matches!(self.dialect, Dialect::Delimited(';' | '\t'))
            && (text.contains(',') || self.names[1..].contains(&String::new()))
        {
            return Ok(vec![text.trim().to_owned()]);
        }
        plain::fields(text)
    }

    /// The cells of a row in which each phrase stands below one name. Such a cell may have several
    /// words. It may be empty only beside a row's name, or if every phrase starts or ends where its
    /// name does.
    pub(super) fn aligned_cells(&self, text: &str) -> Option<Vec<String>> {
        let first_name = self.places.first()?;
        let roles = &self.roles[self.width().saturating_sub(self.places.len())..];
        let mut phrases = plain::phrases(text, 2).peekable();
        let row_name = phrases.next_if(|(_, place)| place.end < first_name.start);
        let mut cells = vec![String::new(); self.places.len()];
        let mut filled = 0;
        let mut is_flush = true;
        for (phrase, place) in phrases {
            let column = self.places.partition_point(|name| name.end <= place.start);
            let name = self.places.get(column)?;
            let is_below = name.start < place.end;
            let reaches_next =
                self.places.get(column + 1).is_some_and(|next| next.start < place.end);
            // `2 150` may be two cells, or a row's name and its first cell. Only a list is written so.
            let may_be_list = column > 0 && roles.get(column) == Some(&Role::Steps);
            let may_be_two = !may_be_list
                && phrase.split_once(' ').is_some_and(|(first, _)| first.parse::<u64>().is_ok());
            if !is_below || reaches_next || may_be_two || !cells[column].is_empty() {
                return None;
            }
            is_flush &= name.start == place.start || name.end == place.end;
            cells[column] = phrase;
            filled += 1;
        }
        // One phrase may be a whole row with single spaces.
        if filled < 2 || (filled < cells.len() && !is_flush && row_name.is_none()) {
            return None;
        }
        cells.splice(..0, row_name.map(|(phrase, _)| phrase));
        Some(cells)
    }

    /// The row's cells, one for each column, and how many of them the row has written.
    pub fn cells(&self, row: &Line) -> Result<(Vec<String>, usize), Fault> {
        let mut cells = self.split(row)?;
        let width = self.width();
        let count = cells.len();
        // Cells may be missing or empty at the end, unless grouped digits could have shifted them.
        let is_group =
            |cell: &String| cell.len() == 3 && cell.starts_with('0') && !cell.contains('.');
        if count == width
            || (self.dialect.marks(&row.text)
                && cells.iter().skip(width).all(String::is_empty)
                && !cells.iter().any(is_group))
        {
            cells.resize(width, String::new());
            return Ok((cells, count));
        }
        let line = self.line.number;
        let cure = if count < width {
            ""
        } else if row.text.contains(',') {
            "; digit grouping or a decimal comma needs quotes"
        } else {
            "; a cell with several numbers or words needs quotes"
        };
        Err(fault!(
            "the number of columns is {width} in the header on line {line}, but {count} here{cure}"
        ))
    }

    /// The row's cells, with a note if they are not simply one for each column.
    pub fn noted_cells(&self, row: &Line, notes: &mut Notes) -> Result<Vec<String>, Fault> {
        let (cells, written) = match self.cells(row) {
            Ok(found) => found,
            Err(fault) => {
                if self.dialect != Dialect::Delimited('\t') {
                    return Err(fault);
                }
                let mut cells = self.split(row)?;
                cells.retain(|cell| !cell.is_empty());
                if cells.len() != self.width() {
                    return Err(fault);
                }
                let note = "took the spare tabs for alignment, not for empty cells";
                notes.add(Doubt::SpareTabs, row.number, note);
                return Ok(cells);
            }
        };
        if !self.places.is_empty()
            && cells.contains(&String::new())
            && plain::words(uncommented(&row.text))
                .is_ok_and(|words| words.len() == self.places.len())
        {
            let note = "took each cell for the name above it, and a blank for an empty cell, though the row has a word for each name";
            notes.add(Doubt::BlankCell, row.number, note);
        }
        if self.dialect == Dialect::Plain
            && let Some((cell, name)) = cells.last().zip(self.names.last())
            && is_among(name, REMARKS)
            && number::is_whole(cell)
        {
            let doubt = "though it may be the end of a row with a cell of several words";
            let note = format!("took {} for a remark, {doubt}", quoted(cell));
            notes.add(Doubt::NumberAsRemark, row.number, note);
        }
        // The cell that a short row lacks need not be its last.
        if let Some(name) = self.names.get(written)
            && !name.is_empty()
            && !is_among(name, REMARKS)
        {
            let note =
                format!("the row is short, so its cell for {} was taken to be empty", quoted(name));
            notes.add(Doubt::ShortRow, row.number, note);
        }
        Ok(cells)
    }
}
