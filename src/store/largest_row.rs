//! The stored row of a search for the largest network.

use std::path::Path;

use super::checkpoint::numbers;
use super::checksum::Checksum;
use super::header::StoredFormat;
use super::table::Table;
use super::user_cells::UserColumns;
use super::{Error, damaged};
use crate::circulant::Circulant;
use crate::circulant::progress::Observer;
use crate::report::answers::largest::Standing;
use crate::search::{Cell, Largest, SavedLargest};
use crate::wording::joined;

/// The row of one cell of the degree-diameter table: all that its search needs to go on, and its figures.
#[derive(Debug, Clone, PartialEq)]
pub struct LargestRow {
    pub(super) saved: SavedLargest,
    distance_sum: u128,
    is_proven: bool,
    upper_bound: u64,
}

/// Rows are in the order of this key: by degree, then by diameter, and a directed one last.
pub(super) type RowKey = (usize, u64, bool);

pub(super) fn key_of(cell: Cell) -> RowKey {
    (cell.degree, cell.diameter, cell.direction.is_directed())
}

impl LargestRow {
    /// The row for a search as it stands.
    pub(crate) fn of(largest: &Largest) -> Self {
        LargestRow::with_figures_of(largest, largest.save())
    }

    fn with_figures_of(largest: &Largest, saved: SavedLargest) -> Self {
        LargestRow {
            saved,
            distance_sum: largest.distance_sum(),
            is_proven: largest.is_proven(),
            upper_bound: largest.upper_bound(),
        }
    }

    /// The largest network so far.
    pub(crate) fn network(&self) -> &Circulant {
        &self.saved.network
    }

    /// The question and the answer so far.
    pub(crate) fn standing(&self) -> Standing {
        Standing {
            cell: self.saved.cell,
            network: self.saved.network.clone(),
            distance_sum: self.distance_sum,
            is_proven: self.is_proven,
            upper_bound: self.upper_bound,
        }
    }

    /// The header that goes above such rows, with the line end.
    pub(crate) fn header_line() -> Vec<u8> {
        StoredFormat::Largest.header_line(&UserColumns::default())
    }

    /// The header and the row, as a file of this cell alone holds them.
    pub(crate) fn text(&self) -> Vec<u8> {
        let mut text = LargestRow::header_line();
        self.push_line(&mut text);
        text
    }

    /// Appends the row and its line end.
    pub(crate) fn push_line(&self, text: &mut Vec<u8>) {
        self.push_fields(text);
        text.push(b'\n');
    }

    /// Appends the row without a line end.
    pub(super) fn push_fields(&self, text: &mut Vec<u8>) {
        let cells = self.checked_fields();
        text.extend(format!("{cells},{}", Checksum::of(&cells)).bytes());
    }

    /// The cells that the checksum covers.
    fn checked_fields(&self) -> String {
        let SavedLargest { cell, part, network, next, spans, last_round } = &self.saved;
        let bracketed = spans.iter().map(|span| format!("[{}]", joined(span, " ")));
        let cells = [
            cell.degree.to_string(),
            cell.diameter.to_string(),
            cell.direction.is_directed().to_string(),
            network.n().to_string(),
            format!("{network:#}"),
            self.distance_sum.to_string(),
            self.is_proven.to_string(),
            self.upper_bound.to_string(),
            part.index().to_string(),
            part.count().to_string(),
            next.map_or(String::new(), |next| next.to_string()),
            joined(bracketed, ""),
            last_round.to_string(),
        ];
        cells.join(",")
    }

    /// The row that the table's present record holds. Measuring a network can take seconds, so that
    /// waits for [`restore`](Self::restore) if the checksum shows that the row is as it was written.
    pub(super) fn read(table: &Table<'_>, observer: Observer<'_>) -> Result<Self, Error> {
        let saved = SavedLargest {
            cell: Cell {
                degree: table.number("degree")?,
                diameter: table.number("diameter")?,
                direction: table.direction()?,
            },
            part: table.part()?,
            network: table.network()?,
            next: table.optional_number("next")?,
            spans: spans(table)?,
            last_round: table.number("round")?,
        };
        let checksum = table.checksum()?;
        let row = match LargestRow::as_stated(table, &saved) {
            Ok(row) if checksum == Checksum::of(&row.checked_fields()) => row,
            _ => LargestRow::as_measured(table, saved, checksum, observer)?,
        };
        table.expect_figure("n", row.network().n())?;
        Ok(row)
    }

    /// The row with the figures that the record states.
    fn as_stated(table: &Table<'_>, saved: &SavedLargest) -> Result<Self, Error> {
        Ok(LargestRow {
            saved: saved.clone(),
            distance_sum: table.number("distance_sum")?,
            is_proven: table.flag("proven")?,
            upper_bound: table.number("upper_bound")?,
        })
    }

    /// The row with the figures that its network gives. This restores a figure that was rounded, and
    /// names one that is wrong.
    fn as_measured(
        table: &Table<'_>,
        saved: SavedLargest,
        checksum: Checksum,
        observer: Observer<'_>,
    ) -> Result<Self, Error> {
        let largest = measure(&saved, table.path, table.line(), observer)?;
        let row = LargestRow::with_figures_of(&largest, saved);
        table.expect_figure("n", row.network().n())?;
        table.expect_figure("distance_sum", row.distance_sum)?;
        if checksum != Checksum::of(&row.checked_fields()) {
            return Err(table.damaged("the checksum shows that the row was changed"));
        }
        // These two follow from the cells that are checked by now.
        table.expect_figure("upper_bound", row.upper_bound)?;
        if table.flag("proven")? != row.is_proven {
            return Err(
                table.wrong_cell("proven", "which does not go with the sizes that are left")
            );
        }
        Ok(row)
    }

    /// The search that the row holds. Its network is measured again, and an error names this line of that file.
    pub(super) fn restore(
        &self,
        path: &Path,
        line: u64,
        observer: Observer<'_>,
    ) -> Result<Largest, Error> {
        let largest = measure(&self.saved, path, line, observer)?;
        if *self != LargestRow::with_figures_of(&largest, self.saved.clone()) {
            let why = "its figures do not go with its network and the sizes that are left";
            return Err(damaged(path, line, why));
        }
        Ok(largest)
    }
}

/// The search as this line of that file has saved it.
fn measure(
    saved: &SavedLargest,
    path: &Path,
    line: u64,
    observer: Observer<'_>,
) -> Result<Largest, Error> {
    Largest::restore(saved, observer).map_err(|error| match error {
        crate::Error::Cancelled | crate::Error::OutOfMemory { .. } => Error::Search(error),
        unfit => damaged(path, line, unfit),
    })
}

/// Reads a cell such as `[1 16 127][2 3]`.
fn spans(table: &Table<'_>) -> Result<Vec<Vec<u32>>, Error> {
    let mut spans = Vec::new();
    if table.is_empty("spans") {
        return Ok(spans);
    }
    for bracketed in table.cell("spans").split_inclusive(']') {
        let steps = bracketed.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        let span = steps.and_then(numbers);
        spans.push(span.ok_or_else(|| table.wrong_cell("spans", "not a list of spans"))?);
    }
    Ok(spans)
}

/// The flags that ask for this cell of the degree-diameter table.
pub(super) fn flags(cell: Cell) -> String {
    let directed = if cell.direction.is_directed() { " --directed" } else { "" };
    format!("--degree {} --diameter {}{directed}", cell.degree, cell.diameter)
}
