//! Lines of names, and the cells of the rows below them.

use super::error::Fault;
use super::fields::{self, DELIMITERS};
use super::markup::unemphasised;
use super::names::{self, Role, bare_name, is_among};
use super::number;
use super::row::Row;
use super::text::normalize;

/// The names of a table's columns, and what they mean.
#[derive(Clone, PartialEq)]
pub struct Header {
    /// The number of the header's line, from 1.
    pub line: u64,
    /// The character that parts the names.
    pub delimiter: char,
    /// For each column, its name in each line of the header, the most telling line first.
    pub names: Vec<Vec<String>>,
    /// What each column holds, to judge by its name.
    pub roles: Vec<Role>,
    /// The line may as well be a sentence, so its words tell nothing.
    pub is_prose: bool,
    /// Whether the names stood in a comment.
    pub is_comment: bool,
}

impl Header {
    /// A header of one line with these names.
    pub fn new(line: u64, delimiter: char, names: Vec<String>) -> Self {
        let roles = names.iter().map(|name| names::role(name)).collect();
        let names = names.into_iter().map(|name| vec![name]).collect();
        Header { line, delimiter, names, roles, is_prose: false, is_comment: false }
    }

    /// The line as names, for each delimiter that it holds.
    pub fn readings(row: &Row) -> Vec<Header> {
        let literal_cells = if row.heads_row_numbers() { 2 } else { 0 };
        let split =
            |text: &str, delimiter| Some(tidied(fields::cells(text, delimiter, literal_cells)?));
        let reading = |delimiter, names| Header::new(row.line, delimiter, names);
        let present = DELIMITERS.into_iter().filter(|&mark| mark != ' ' && row.text.contains(mark));
        let mut readings: Vec<Header> =
            present.filter_map(|mark| Some(reading(mark, split(&row.text, mark)?))).collect();
        readings.retain(|reading| reading.width() > 1);
        if row.text.trim().contains("  ") && readings.is_empty() {
            // Wide gaps part the names, which may hold single spaces.
            let names =
                row.text.split("  ").map(str::to_owned).filter(|name| !name.trim().is_empty());
            readings.push(reading(' ', tidied(names.collect())));
        }
        readings.extend(split(&row.text, ' ').map(|words| reading(' ', words).or_prose()));
        readings
    }

    /// Marks words with single spaces between them as prose, if they read like it.
    fn or_prose(mut self) -> Self {
        let words = || self.names.iter().map(|names| names[0].to_lowercase()).zip(&self.roles);
        let has_glue = self.width() > 2
            && words().any(|(word, _)| is_among(&word, "and of for the with each in on"));
        let long_unknowns =
            words().filter(|(word, role)| **role == Role::Unknown && word.len() > 3).count();
        let names_operand = words()
            .any(|(word, role)| matches!(role, Role::Step(_) | Role::Nodes) || word.len() == 1);
        let has_punctuation = words()
            .any(|(word, _)| word.ends_with([':', ',']) || ["-", "*", "=", "&"].contains(&&*word));
        if has_glue || has_punctuation || (long_unknowns > 1 && !names_operand) {
            self.is_prose = true;
            self.roles.fill(Role::Unknown);
        }
        self
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// The name to show for a column.
    pub fn name(&self, column: usize) -> String {
        let name = self.names[column].iter().find(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| format!("column {}", column + 1))
    }

    /// Whether a column has this name, in any case and with or without its unit.
    pub fn is_named(&self, column: usize, wanted: &str) -> bool {
        let matches = |name: &String| {
            [name, bare_name(name)].iter().any(|own| own.to_lowercase() == wanted.to_lowercase())
        };
        self.names[column].iter().any(matches)
    }

    /// The column with this name, of which there must not be two.
    pub fn column(&self, name: &str) -> Result<Option<usize>, Fault> {
        let mut columns = (0..self.width()).filter(|&column| self.is_named(column, name));
        match (columns.next(), columns.next()) {
            (_, Some(_)) => Err(Fault::TwoColumns { header: self.line, name: name.into() }),
            (column, None) => Ok(column),
        }
    }

    /// The columns that have this role, from the left.
    pub fn columns_with(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(move |&column| self.roles[column] == role)
    }

    /// How many of its names mean something.
    pub fn known_names(&self) -> usize {
        self.roles.iter().filter(|role| !matches!(role, Role::Unknown | Role::RowNumber)).count()
    }

    /// This header with exactly the columns of `row`, if it has a name for each. A column of row
    /// numbers needs none, and a signature shows where the names of a miscounted header belong.
    pub fn fitted(&self, row: &Row, is_signature: impl Fn(&str) -> bool) -> Option<Header> {
        let named = self.names.iter().filter(|names| !names[0].is_empty()).count();
        let cells = self.split(row).ok().filter(|_| 2 * named >= self.width())?;
        let used = cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1);
        let spare_names = self.names.iter().rev().take_while(|names| names[0].is_empty()).count();
        if used <= self.width() && self.width() - spare_names <= cells.len() {
            return Some(self.clone());
        }
        let own = self.columns_with(Role::Signature).next();
        let shift = match own.zip(cells.iter().position(|cell| is_signature(cell))) {
            Some((own, found)) => found as isize - own as isize,
            None => isize::from(starts_with_row_name(row, &cells, self.delimiter)),
        };
        if self.width().checked_add_signed(shift) != Some(used) {
            return None;
        }
        let (added, dropped) = (shift.max(0) as usize, (-shift).max(0) as usize);
        let names = [&vec![vec![String::new()]; added], &self.names[dropped..]].concat();
        let roles = [&vec![Role::RowNumber; added], &self.roles[dropped..]].concat();
        Some(Header { names, roles, ..*self })
    }

    /// Adds the names of another line, which say what this one leaves open.
    pub fn merge(&mut self, other: Header) {
        let columns = self.names.iter_mut().zip(other.names).zip(other.roles);
        for (column, ((names, more), role)) in columns.enumerate() {
            names.extend(more);
            if matches!(self.roles[column], Role::Unknown | Role::RowNumber)
                && role != Role::RowNumber
            {
                self.roles[column] = role;
            }
        }
    }

    /// How many cells of the row are numbers, if it has this header's columns.
    pub fn numbers_in(&self, row: &Row) -> usize {
        let cells = self.cells(row).unwrap_or_default();
        cells.iter().filter(|cell| number::parse(cell).is_ok()).count()
    }

    /// The row's cells, however many they are.
    pub fn split(&self, row: &Row) -> Result<Vec<String>, Fault> {
        if let Some(cells) = &row.cells {
            return Ok(cells.clone());
        }
        let (width, delimiter) = (self.width(), self.delimiter);
        // The raw line comes first, since a label in it may hold a full-width comma.
        let text = [&row.raw, &row.text]
            .into_iter()
            .find(|text| delimiter == ' ' || text.contains(delimiter));
        let cells = text.map(|text| {
            fields::cells(text, delimiter, width.saturating_sub(1)).ok_or(Fault::OpenQuote)
        });
        match cells.transpose()? {
            Some(cells) if delimiter != ' ' => Ok(tidied(cells)),
            Some(cells)
                if width > 1
                    && cells.len() == width
                    && !cells
                        .iter()
                        .any(|cell| cell.len() == 1 && cell.starts_with(DELIMITERS)) =>
            {
                Ok(tidied(
                    cells.iter().map(|cell| cell.trim_end_matches([',', ';']).to_owned()).collect(),
                ))
            }
            // The row has separators of its own, unless its commas may be parts of a number.
            _ if matches!(delimiter, ';' | '\t') && row.text.contains(',') => {
                Ok(vec![row.text.clone()])
            }
            _ => fields::bare(&row.text).map(tidied),
        }
    }

    /// The row's cells, one for each column.
    pub fn cells(&self, row: &Row) -> Result<Vec<String>, Fault> {
        let (mut cells, width) = (self.split(row)?, self.width());
        // Cells may be missing or empty at the end, unless grouped digits could have shifted them.
        let is_group =
            |cell: &String| cell.len() == 3 && cell.starts_with('0') && !cell.contains('.');
        let may_differ = || {
            self.delimiter != ' '
                && row.text.contains(self.delimiter)
                && cells.iter().skip(width).all(String::is_empty)
                && !cells.iter().any(is_group)
        };
        if cells.len() != width && !may_differ() {
            return Err(Fault::Misfit { header: self.line, width, cells: cells.len() });
        }
        cells.resize(width, String::new());
        Ok(cells)
    }
}

fn tidied(mut cells: Vec<String>) -> Vec<String> {
    for cell in &mut cells {
        if !cell.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.') {
            *cell = unemphasised(normalize(cell).trim().trim_matches('"')).to_owned();
        }
    }
    cells
}

/// Whether the row starts with a name that the header leaves out, as R and pandas write them.
fn starts_with_row_name(row: &Row, cells: &[String], delimiter: char) -> bool {
    let [first, second, ..] = cells else { return false };
    let may_be_grouped =
        number::is_grouping([&**first, &**second]) && (delimiter == ',' || second.starts_with('0'));
    let others_are_bare = row.text.matches('"').count() < 2 * cells.len();
    (row.text.trim_start().starts_with('"') && others_are_bare)
        || (["0", "1"].contains(&&**first) && !may_be_grouped)
}
