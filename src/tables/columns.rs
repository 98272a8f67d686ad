//! The columns that a user chooses, by name or by number.

use std::str::FromStr;

use super::error::Fault;
use super::fields::{self, DELIMITERS};
use super::header::Header;
use super::row::{Row, is_mostly_digits};
use super::text::normalize;

/// A list such as `size,x,y` or `2,4,5`, with the column of n first.
#[derive(Debug, Clone, PartialEq)]
pub struct Columns(Vec<String>);

impl FromStr for Columns {
    type Err = Fault;

    fn from_str(list: &str) -> Result<Self, Fault> {
        let names = fields::cells(&normalize(list), ',', usize::MAX).ok_or(Fault::OpenQuote)?;
        if names.iter().any(|name| name.is_empty() || name.parse() == Ok(0)) {
            return Err(Fault::BadColumns("the columns".into()));
        }
        Ok(Columns(names))
    }
}

fn index(name: &str) -> Option<usize> {
    name.parse::<usize>().ok()?.checked_sub(1)
}

impl Columns {
    pub(super) fn count(&self) -> usize {
        self.0.len()
    }

    /// Whether some are given by name, and this header has them all.
    pub(super) fn are_named_in(&self, header: &Header) -> bool {
        let mut names = self.0.iter().filter(|name| index(name).is_none()).peekable();
        names.peek().is_some() && names.all(|name| header.column(name) != Ok(None))
    }

    pub(super) fn places(&self, header: &Header) -> Result<Vec<usize>, Fault> {
        // Bars at the edges of a Markdown table part no columns that a reader would count.
        let margin = usize::from(header.delimiter == '|' && header.names[0][0].is_empty());
        let place = |wanted: &String| {
            let place = match index(wanted) {
                Some(index) => index.checked_add(margin).filter(|&place| place < header.width()),
                None => header.column(wanted)?,
            };
            let names = || (0..header.width()).map(|column| header.name(column)).collect();
            place.ok_or_else(|| Fault::NoSuchColumn { wanted: wanted.clone(), names: names() })
        };
        self.0.iter().map(place).collect()
    }

    /// The chosen cells of a row that has no header.
    pub(super) fn pick(&self, row: &Row) -> Result<Vec<String>, Fault> {
        let text = row.text.trim().trim_matches('|');
        let splits = DELIMITERS.into_iter().map(|mark| fields::cells(text, mark, 0));
        let cells =
            splits.flatten().find(|cells| cells.len() > 1).unwrap_or_else(|| vec![text.into()]);
        let cell = |wanted: &String| {
            let cell = index(wanted).and_then(|index| cells.get(index).cloned());
            cell.ok_or_else(|| Fault::NoSuchColumn { wanted: wanted.clone(), names: Vec::new() })
        };
        self.0.iter().map(cell).collect()
    }

    /// Whether the row is data, whatever its other cells are.
    pub(super) fn find_numbers(&self, row: &Row) -> bool {
        let is_number =
            |cell: &String| is_mostly_digits(cell) && !cell.starts_with(char::is_alphabetic);
        self.pick(row).is_ok_and(|cells| cells.iter().all(is_number))
    }
}
