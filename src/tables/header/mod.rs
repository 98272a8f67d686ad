//! The header of a table: what its names mean, and the cells below it. `choice` finds it.

mod choice;

use super::dialect::Dialect;
use super::error::{Fault, Reach, fault};
use super::lines::Line;
use super::names::{self, Role, bare_name};
use super::plain::{self, starts_comment};
use crate::wording::{joined, quoted};
pub use choice::{Commented, choose, from_comment, readings};

/// The names of a table's columns, and what they mean.
#[derive(Clone)]
pub struct Header {
    /// The line that has the names. Where files were joined, it comes again.
    pub line: Line,
    /// The numbers of the other lines that gave it names.
    pub more_lines: Vec<u64>,
    pub dialect: Dialect,
    pub names: Vec<String>,
    pub roles: Vec<Role>,
    /// Its names make it a header, even above rows that it does not fit.
    pub is_sure: bool,
}

impl Header {
    pub fn new(line: &Line, dialect: Dialect, names: Vec<String>) -> Self {
        let roles = names.iter().map(|name| names::role(name)).collect();
        Header { line: line.clone(), more_lines: Vec::new(), dialect, names, roles, is_sure: false }
    }

    /// A header that only counts the columns.
    pub fn unnamed(line: &Line, dialect: Dialect, width: usize) -> Self {
        let names = (1..=width).map(|number| format!("column {number}")).collect();
        Header { names, roles: vec![Role::Unknown; width], ..Header::new(line, dialect, vec![]) }
    }

    /// The columns of a row that has no header, for `--columns` to choose from.
    pub fn of_row(row: &Line) -> Self {
        for dialect in Dialect::of(row) {
            if let Ok(cells) = dialect.split(row, 0)
                && (cells.len() > 1 || dialect == Dialect::Delimited('|'))
            {
                return Header::unnamed(row, dialect, cells.len());
            }
        }
        Header::unnamed(row, Dialect::Plain, 1)
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// Whether the line is one of those that gave it names.
    pub fn has_line(&self, line: &Line) -> bool {
        self.line.number == line.number || self.more_lines.contains(&line.number)
    }

    /// Whether its names stood in a comment.
    pub fn is_comment(&self) -> bool {
        starts_comment(&self.line.text) && !self.line.heads_row_numbers()
    }

    /// The names of these columns, as a message lists them.
    pub fn quoted_names(&self, columns: impl IntoIterator<Item = usize>) -> String {
        let name = |column: usize| match &*self.names[column] {
            "" => format!("column {}", column + 1),
            name => quoted(name),
        };
        joined(columns.into_iter().map(name), ", ")
    }

    /// The columns that have this name, in any case and with or without its unit.
    pub fn columns_named(&self, wanted: &str) -> impl Iterator<Item = usize> {
        let wanted = wanted.to_lowercase();
        (0..self.width()).filter(move |&column| {
            let name = self.names[column].to_lowercase();
            name == wanted || bare_name(&name) == wanted
        })
    }

    pub fn has_column(&self, name: &str) -> bool {
        self.columns_named(name).next().is_some()
    }

    /// The column with this name, of which there must not be two.
    pub fn column(&self, name: &str) -> Result<Option<usize>, Fault> {
        let mut columns = self.columns_named(name);
        let first = columns.next();
        if columns.next().is_none() { Ok(first) } else { Err(self.two_columns(name)) }
    }

    /// The fault of a name that two columns have.
    pub fn two_columns(&self, name: &str) -> Fault {
        let line = self.line.number;
        let twice = format!("the header on line {line} has two columns named {}", quoted(name));
        fault!("{twice}; choose by number with --columns").reaching(Reach::EveryRow)
    }

    /// The column of an operand such as `K`. `N` may also be named like a number of nodes.
    pub fn operand(&self, name: &str) -> Result<Option<usize>, Fault> {
        let named = self.column(name)?;
        Ok(if name == "N" { named.or(self.columns_with(Role::Nodes).next()) } else { named })
    }

    /// Whether the column has a twin such as `n.1`, which is how pandas saves a name that comes twice.
    pub fn has_twin(&self, column: usize) -> bool {
        self.has_column(&format!("{}.1", self.names[column]))
    }

    /// The columns that have this role, from the left.
    pub fn columns_with(&self, role: Role) -> impl Iterator<Item = usize> {
        (0..self.width()).filter(move |&column| self.roles[column] == role)
    }

    /// How many of its names mean something.
    pub fn known_names(&self) -> usize {
        self.roles.iter().filter(|role| role.is_known()).count()
    }

    /// Whether it has a name that means nothing. The dots of `n s1 ...` are one.
    fn has_unknown_name(&self) -> bool {
        self.roles.contains(&Role::Unknown)
            || self.names.iter().any(|name| name.starts_with(['.', '…']))
    }

    /// Whether its names are more than a title could have by chance.
    pub fn is_convincing(&self) -> bool {
        self.is_sure || self.known_names() > 1
    }

    /// The row's cells, however many they are.
    pub fn split(&self, row: &Line) -> Result<Vec<String>, Fault> {
        if let Some(object) = &row.object {
            return Ok(object.cells.clone());
        }
        if self.dialect.marks(row) {
            let mut cells = self.dialect.split(row, self.width() - 1)?;
            let mut surplus = self.width()..cells.len();
            if let Some(comment) = surplus.find(|&index| starts_comment(&cells[index])) {
                cells.truncate(comment);
            }
            // A row of Markdown may lack its last bar, and then its first is still on.
            let lacks_last_bar = row.text.starts_with('|') && !row.text.trim_end().ends_with('|');
            if lacks_last_bar && self.line.text.starts_with('|') && cells.len() > self.width() {
                cells.remove(0);
            }
            return Ok(cells);
        }
        if self.dialect == Dialect::Plain {
            let words = self.dialect.split(row, 0)?;
            let has_lone_separator =
                row.text.split_ascii_whitespace().any(|word| matches!(word, "," | ";" | "|"));
            if words.len() == self.width() && words.len() > 1 && !has_lone_separator {
                return Ok(words);
            }
            // A label or a list may have several words, but `14 6` may be two cells. The header
            // may yet lack a name for the row numbers.
            let cells = plain::between_wide_gaps(&row.text);
            let is_unclear = |cell: &String| {
                cell.contains(' ') && !cell.contains(|it: char| it.is_alphabetic() || it == ',')
            };
            if (2..words.len()).contains(&cells.len())
                && (self.width()..=self.width() + 1).contains(&cells.len())
                && !cells.iter().any(is_unclear)
            {
                return Ok(cells);
            }
            // A short row stays short. Split at its commas too, a list would fill the empty cells.
            if (2..self.width()).contains(&words.len()) && self.roles.contains(&Role::Steps) {
                return Ok(words);
            }
        }
        // The row has separators of its own, unless its commas may be parts of a number.
        if matches!(self.dialect, Dialect::Delimited(';' | '\t')) && row.text.contains(',') {
            return Ok(vec![row.text.trim().to_owned()]);
        }
        plain::fields(&row.text)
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
            || (self.dialect.marks(row)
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
}
