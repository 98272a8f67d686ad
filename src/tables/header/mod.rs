//! The header of a table: what its names mean. `choice` finds it, and `cells` splits its rows.
//!
//! A name is *known* if it has a role. A header is *sure* if its names say where the query is, and
//! *convincing* if it is sure or has two known names, which a title seldom has by chance.

mod cells;
mod choice;

use std::ops::Range;

use super::dialect::Dialect;
use super::error::{Fault, Reach, fault};
use super::lines::Line;
use super::names::{self, Role, bare_name};
use super::plain::uncommented;
use crate::wording::{joined, quoted};
pub use choice::{choose, fitted, readings};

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
    /// The characters of the line that each name takes, if a row may be aligned with them.
    /// They stay as the line has them, even if a column of row names is added.
    pub places: Vec<Range<usize>>,
    /// Its names make it a header, even above rows that it does not fit.
    pub is_sure: bool,
    /// Its names stood in a comment.
    pub is_comment: bool,
}

impl Header {
    pub fn new(line: &Line, dialect: Dialect, names: Vec<String>) -> Self {
        let roles = names.iter().map(|name| names::role(name)).collect();
        let line = line.clone();
        Header {
            line,
            more_lines: Vec::new(),
            dialect,
            names,
            roles,
            places: Vec::new(),
            is_sure: false,
            is_comment: false,
        }
    }

    /// A header that only counts the columns.
    pub fn unnamed(line: &Line, dialect: Dialect, width: usize) -> Self {
        let names = (1..=width).map(|number| format!("column {number}")).collect();
        Header { names, roles: vec![Role::Unknown; width], ..Header::new(line, dialect, vec![]) }
    }

    /// The columns of a row that has no header, for `--columns` to choose from.
    pub fn of_row(row: &Line) -> Self {
        let text = uncommented(&row.text);
        for dialect in Dialect::of(text) {
            if let Ok(cells) = dialect.split(text)
                && (cells.len() > 1 || dialect == Dialect::Markdown)
            {
                return Header::unnamed(row, dialect, cells.len());
            }
        }
        Header::unnamed(row, Dialect::Plain, 1)
    }

    /// Lets rows be read by position, if there is a place for each name.
    fn align(&mut self, places: Vec<Range<usize>>) {
        if places.len() == self.width() {
            self.places = places;
        }
    }

    pub fn width(&self) -> usize {
        self.names.len()
    }

    /// Whether the line is one of those that gave it names.
    pub fn has_line(&self, line: &Line) -> bool {
        self.line.number == line.number || self.more_lines.contains(&line.number)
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
    pub fn has_unknown_name(&self) -> bool {
        self.roles.contains(&Role::Unknown)
            || self.names.iter().any(|name| name.starts_with(['.', '…']))
    }

    /// Whether its names give the numbers of a row another meaning than n and then the others.
    pub fn contradicts_plain_line(&self) -> bool {
        let has_figure = self.roles.iter().any(|role| matches!(role, Role::Figure(_)));
        let starts_with_n = self.roles.iter().find(|role| role.is_known()) == Some(&Role::Nodes);
        (has_figure && !self.has_unknown_name())
            || (self.roles.contains(&Role::Nodes) && !starts_with_n)
    }

    pub fn is_convincing(&self) -> bool {
        self.is_sure || self.known_names() > 1
    }
}
