//! The columns that a user chooses, by name or by number.

use std::str::FromStr;

use super::dialect::{Dialect, csv_cells};
use super::error::{Fault, Reach};
use super::header::Header;
use super::lines::{Line, is_mostly_digits};
use super::text::normalize;
use crate::wording::{joined, quoted};

/// A message lists at most so many names of columns.
const MOST_LISTED: usize = 20;

/// A list such as `size,x,y` or `2,4,5`, with the column of n first.
#[derive(Debug, Clone, PartialEq)]
pub struct Columns(Vec<String>);

impl FromStr for Columns {
    type Err = Fault;

    fn from_str(list: &str) -> Result<Self, Fault> {
        let names: Vec<String> =
            csv_cells(&normalize(list), ',')?.iter().map(|name| name.trim().to_owned()).collect();
        if names.is_empty() || names.iter().any(|name| name.is_empty() || name.parse() == Ok(0)) {
            return Err(Columns::must_list("the columns"));
        }
        Ok(Columns(names))
    }
}

/// The index of a column that is given by its number.
fn index(name: &str) -> Option<usize> {
    name.parse::<usize>().ok()?.checked_sub(1)
}

fn no_such_column(wanted: &str, but: &str) -> Fault {
    Fault::new(format!("--columns asks for {}, but {but}", quoted(wanted)))
        .reaching(Reach::EveryRow)
}

impl Columns {
    pub(super) fn must_list(what: &str) -> Fault {
        Fault::new(format!("--columns must list {what}, each by its name or its number from 1"))
    }

    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether some are given by name, and this header has all those.
    pub(super) fn are_named_in(&self, header: &Header) -> bool {
        let mut names = self.0.iter().filter(|name| index(name).is_none()).peekable();
        names.peek().is_some() && names.all(|name| header.has_column(name))
    }

    /// The index of each under this header.
    pub(super) fn places(&self, header: &Header) -> Result<Vec<usize>, Fault> {
        let mut places = Vec::new();
        for wanted in &self.0 {
            let place = match index(wanted) {
                Some(index) => Some(index),
                None => header.column(wanted)?,
            };
            let Some(place) = place.filter(|&place| place < header.width()) else {
                let names =
                    (0..header.width().min(MOST_LISTED)).map(|column| quoted(&header.name(column)));
                return Err(no_such_column(
                    wanted,
                    &format!("the columns are {}", joined(names, ", ")),
                ));
            };
            places.push(place);
        }
        Ok(places)
    }

    /// The chosen cells of a row that has no header.
    pub(super) fn pick(&self, row: &Line) -> Result<Vec<String>, Fault> {
        let dialects = Dialect::MARKED
            .into_iter()
            .filter(|dialect| dialect.marks(row))
            .chain([Dialect::Plain]);
        let several =
            dialects.filter_map(|dialect| dialect.split(row, 0).ok()).find(|cells| cells.len() > 1);
        let cells = several.unwrap_or_else(|| vec![row.text.trim().trim_matches('|').to_owned()]);
        let cell = |wanted: &String| {
            let cell = index(wanted).and_then(|index| cells.get(index).cloned());
            cell.ok_or_else(|| no_such_column(wanted, "this row has no such column"))
        };
        self.0.iter().map(cell).collect()
    }

    /// Whether the line has numbers in these columns, which makes it a row whatever else it holds.
    pub(super) fn find_numbers(&self, line: &Line) -> bool {
        let is_number =
            |cell: &String| is_mostly_digits(cell) && !cell.starts_with(char::is_alphabetic);
        self.pick(line).is_ok_and(|cells| cells.iter().all(is_number))
    }
}
