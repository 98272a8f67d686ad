//! The columns that a user chooses, by name or by number.

use std::str::FromStr;

use super::dialect::csv_cells;
use super::error::{Fault, Reach, fault};
use super::header::Header;
use super::text::normalize;
use crate::wording::quoted;

/// A message lists at most so many names of columns.
const MOST_LISTED: usize = 20;

/// A list such as `size,x,y` or `2,4,5`, with the column of n first.
#[derive(Debug, Clone, PartialEq)]
pub struct Columns(pub(super) Vec<String>);

impl FromStr for Columns {
    type Err = Fault;

    fn from_str(list: &str) -> Result<Self, Fault> {
        let cells = csv_cells(&normalize(list), ',')?;
        let names: Vec<String> = cells.iter().map(|name| name.trim().to_owned()).collect();
        if names.iter().any(|name| name.is_empty() || name.parse() == Ok(0)) {
            return Err(Columns::must_list("the columns"));
        }
        Ok(Columns(names))
    }
}

impl Columns {
    pub(super) fn must_list(what: &str) -> Fault {
        fault!("--columns must list {what}, each by its name or its number from 1")
    }

    /// Whether some are given by name, and this header has all those.
    pub(super) fn are_named_in(&self, header: &Header) -> bool {
        let mut names = self.0.iter().filter(|name| name.parse::<usize>().is_err()).peekable();
        names.peek().is_some() && names.all(|name| header.has_column(name))
    }

    /// The index of each under this header.
    pub(super) fn places(&self, header: &Header) -> Result<Vec<usize>, Fault> {
        let mut places = Vec::new();
        for wanted in &self.0 {
            let place = match wanted.parse::<usize>() {
                Ok(number) => Some(number - 1),
                Err(_) => header.column(wanted)?,
            };
            let Some(place) = place.filter(|&place| place < header.width()) else {
                let names = header.quoted_names(0..header.width().min(MOST_LISTED));
                let fault =
                    fault!("--columns asks for {}, but the columns are {names}", quoted(wanted));
                return Err(fault.reaching(Reach::EveryRow));
            };
            places.push(place);
        }
        Ok(places)
    }
}
