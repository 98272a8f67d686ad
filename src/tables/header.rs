//! The header of a table: what its names mean, and the cells below it.

use super::dialect::Dialect;
use super::error::{Doubt, Fault, Notes, Reach};
use super::lines::Line;
use super::names::{self, Role, bare_name, is_among};
use super::{number, plain, signature};
use crate::wording::quoted;

/// The names of a table's columns, and what they mean.
#[derive(Clone)]
pub struct Header {
    /// The number of its line.
    pub line: u64,
    pub dialect: Dialect,
    pub names: Vec<String>,
    pub roles: Vec<Role>,
    /// The line may as well be a sentence, so its words tell nothing.
    pub is_prose: bool,
    /// Its names make it a header, even above rows that it does not fit.
    pub is_sure: bool,
    /// Its names stood in a comment.
    pub is_comment: bool,
}

impl Header {
    pub fn new(line: u64, dialect: Dialect, names: Vec<String>) -> Self {
        let roles = names.iter().map(|name| names::role(name)).collect();
        Header { line, dialect, names, roles, is_prose: false, is_sure: false, is_comment: false }
    }

    /// The line as names, in each dialect that it may have.
    pub fn readings(line: &Line) -> Vec<Header> {
        let mut readings = Vec::new();
        for dialect in Dialect::MARKED {
            if dialect.marks(line)
                && let Ok(names) = dialect.split(line, 0)
                && (names.len() > 1 || dialect == Dialect::Markdown)
            {
                readings.push(Header::new(line.number, dialect, names));
            }
        }
        if readings.is_empty() && line.text.trim().contains("  ") {
            // Wide gaps part the names, which may hold single spaces.
            let names = line.text.split("  ").map(str::trim).filter(|name| !name.is_empty());
            readings.push(Header::new(
                line.number,
                Dialect::Plain,
                names.map(str::to_owned).collect(),
            ));
        }
        if let Ok(words) = Dialect::Plain.split(line, 0)
            && !words.is_empty()
        {
            let mut header = Header::new(line.number, Dialect::Plain, words);
            if header.reads_like_prose(line) {
                header.is_prose = true;
                header.roles.fill(Role::Unknown);
            }
            readings.push(header);
        }
        readings
    }

    fn reads_like_prose(&self, line: &Line) -> bool {
        /// The names of columns are mostly shorter than this, and the words of a title are not.
        const LONG_WORD: usize = 4;

        // One long word may be a column of labels, and two words such as `n on` are no sentence.
        let mut long_unknown_words = 0;
        let mut names_an_operand = false;
        for (word, role) in self.names.iter().zip(&self.roles) {
            if self.width() > 2 && is_among(&word.to_lowercase(), "and of for the with each in on")
            {
                return true;
            }
            if *role == Role::Unknown && word.len() >= LONG_WORD {
                long_unknown_words += 1;
            }
            names_an_operand |= matches!(role, Role::Step(_) | Role::Nodes) || word.len() == 1;
        }
        let is_punctuated = |word: &str| word.ends_with([':', ',']) || is_among(word, "- * = &");
        line.text.split(' ').any(is_punctuated) || (long_unknown_words > 1 && !names_an_operand)
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// The name to show for a column.
    pub fn name(&self, column: usize) -> String {
        if self.names[column].is_empty() {
            format!("column {}", column + 1)
        } else {
            self.names[column].clone()
        }
    }

    /// Whether a column has this name, in any case and with or without its unit.
    pub fn is_named(&self, column: usize, wanted: &str) -> bool {
        let name = self.names[column].to_lowercase();
        let wanted = wanted.to_lowercase();
        name == wanted || bare_name(&name) == wanted
    }

    pub fn has_column(&self, name: &str) -> bool {
        (0..self.width()).any(|column| self.is_named(column, name))
    }

    /// The column with this name, of which there must not be two.
    pub fn column(&self, name: &str) -> Result<Option<usize>, Fault> {
        let mut columns = (0..self.width()).filter(|&column| self.is_named(column, name));
        let first = columns.next();
        if columns.next().is_none() {
            return Ok(first);
        }
        let message = format!(
            "the header on line {} has two columns named {name}; choose by number with --columns",
            self.line
        );
        Err(Fault::new(message).reaching(Reach::EveryRow))
    }

    /// The columns that have this role, from the left.
    pub fn columns_with(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(move |&column| self.roles[column] == role)
    }

    /// How many of its names mean something.
    pub fn known_names(&self) -> usize {
        self.roles.iter().filter(|role| !matches!(role, Role::Unknown | Role::RowNumber)).count()
    }

    /// The row's cells, however many they are.
    pub fn split(&self, row: &Line) -> Result<Vec<String>, Fault> {
        if row.object.is_some() || self.dialect.marks(row) {
            return self.dialect.split(row, self.width().saturating_sub(1));
        }
        if self.dialect == Dialect::Plain {
            let words = self.dialect.split(row, 0)?;
            let has_lone_separator = row.text.split(' ').any(|word| is_among(word, ", ; |"));
            if words.len() == self.width() && words.len() > 1 && !has_lone_separator {
                return Ok(words);
            }
        }
        // The row has separators of its own, unless its commas may be parts of a number.
        if matches!(self.dialect, Dialect::Delimited(';' | '\t')) && row.text.contains(',') {
            return Ok(vec![row.text.trim().to_owned()]);
        }
        plain::fields(&row.text)
    }

    /// The row's cells, one for each column.
    pub fn cells(&self, row: &Line) -> Result<Vec<String>, Fault> {
        let mut cells = self.split(row)?;
        let width = self.width();
        let count = cells.len();
        // Cells may be missing or empty at the end, unless grouped digits could have shifted them.
        let is_group =
            |cell: &String| cell.len() == 3 && cell.starts_with('0') && !cell.contains('.');
        if count == width
            || (self.dialect.marks(row)
                && cells.iter().skip(width).all(String::is_empty)
                && !cells.iter().any(is_group))
        {
            cells.resize(width, String::new());
            return Ok(cells);
        }
        let cure =
            if count > width { "; digit grouping or a decimal comma needs quotes" } else { "" };
        let line = self.line;
        Err(Fault::new(format!(
            "the number of columns is {width} in the header on line {line}, but {count} here{cure}"
        )))
    }

    /// Notes a row that `cells` had to fill up. The cell that it lacks need not be the last.
    pub fn note_if_short(&self, row: &Line, cells: &[String], notes: &mut Notes<'_>) {
        if cells.last().is_some_and(String::is_empty)
            && let Ok(written) = self.split(row)
            && let Some(name) = self.names.get(written.len())
            && !name.is_empty()
            && !is_among(&name.to_lowercase(), "note notes comment comments remark remarks")
        {
            let note = format_args!(
                "the row is short, so its cell for {} was taken to be empty",
                quoted(name)
            );
            notes.add(Doubt::ShortRow, row.number, note);
        }
    }

    /// This header with exactly the columns of `row`, if it has a name for each. A column of row
    /// numbers needs none, and a signature shows where the names of a miscounted header belong.
    pub fn fitted(&self, row: &Line) -> Option<Header> {
        let cells = self.split(row).ok()?;
        let is_mostly_named =
            2 * self.names.iter().filter(|name| !name.is_empty()).count() >= self.width();
        if !is_mostly_named {
            return None;
        }
        let used = without_empty_end(&cells);
        if used <= self.width() && without_empty_end(&self.names) <= cells.len() {
            return Some(self.clone());
        }
        let signature_column = self.columns_with(Role::Signature).next();
        let signature_cell = cells.iter().position(|cell| !signature::find_all(cell).is_empty());
        let (column, cell) = match signature_column.zip(signature_cell) {
            Some(places) => places,
            None if self.omits_row_name(row, &cells) => (0, 1),
            None => return None,
        };
        let mut header = self.clone();
        if cell > column {
            header.names.splice(..0, vec![String::new(); cell - column]);
            header.roles.splice(..0, vec![Role::RowNumber; cell - column]);
        } else {
            header.names.drain(..column - cell);
            header.roles.drain(..column - cell);
        }
        if header.width() == used { Some(header) } else { None }
    }

    /// Whether the row starts with a name that the header leaves out, as R and pandas write them.
    fn omits_row_name(&self, row: &Line, cells: &[String]) -> bool {
        let [first, second, ..] = cells else { return false };
        let quotes_label_but_not_all = row.text.trim_start().starts_with('"')
            && row.text.matches('"').count() < 2 * cells.len();
        let may_be_one_number = number::is_grouping([first.as_str(), second.as_str()])
            && (self.dialect == Dialect::Delimited(',') || second.starts_with('0'));
        quotes_label_but_not_all || (is_among(first, "0 1") && !may_be_one_number)
    }

    /// Takes the other line's name for each column of which it tells more.
    pub fn fill_gaps_from(&mut self, other: Header) {
        for (column, (name, role)) in
            other.names.into_iter().zip(other.roles).enumerate().take(self.width())
        {
            let tells_more = match self.roles[column] {
                Role::RowNumber => role != Role::RowNumber,
                Role::Unknown => {
                    !matches!(role, Role::RowNumber | Role::Unknown) && !self.is_named(column, "m")
                }
                _ => false,
            };
            if tells_more {
                self.names[column] = name;
                self.roles[column] = role;
            }
        }
    }
}

/// How many cells there are, up to the last one that is not empty.
fn without_empty_end(cells: &[String]) -> usize {
    cells.iter().rposition(|cell| !cell.is_empty()).map_or(0, |last| last + 1)
}
