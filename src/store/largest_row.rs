//! The stored row of a search for the largest network.

use super::Error;
use super::checkpoint::numbers;
use super::checksum::Checksum;
use super::header::StoredFormat;
use super::table::Table;
use super::user_cells::UserColumns;
use crate::circulant::progress::Observer;
use crate::search::{Cell, Largest, SavedLargest};
use crate::wording::joined;

/// The header and the row, as a file holds them.
pub(crate) fn largest_text(largest: &Largest) -> Vec<u8> {
    text_with(largest, &UserColumns::default(), &[])
}

/// As [`largest_text`], with the user's columns after ringstep's own.
pub(super) fn text_with(
    largest: &Largest,
    columns: &UserColumns,
    user_cells: &[Vec<u8>],
) -> Vec<u8> {
    let mut text = StoredFormat::Largest.header_line(columns);
    let cells = checked_cells(&largest.save(), largest);
    text.extend(format!("{cells},{}", Checksum::of(&cells)).bytes());
    columns.end_row(&mut text, user_cells);
    text
}

/// The cells that the checksum covers. The figures come from the search, and the rest from `saved`.
fn checked_cells(saved: &SavedLargest, largest: &Largest) -> String {
    let SavedLargest { cell, part, network, next, spans, last_round } = saved;
    let bracketed = spans.iter().map(|span| format!("[{}]", joined(span, " ")));
    let cells = [
        cell.degree.to_string(),
        cell.diameter.to_string(),
        cell.direction.is_directed().to_string(),
        network.n().to_string(),
        format!("{network:#}"),
        largest.distance_sum().to_string(),
        largest.is_proven().to_string(),
        largest.upper_bound().to_string(),
        part.index().to_string(),
        part.count().to_string(),
        next.map_or(String::new(), |next| next.to_string()),
        joined(bracketed, ""),
        last_round.to_string(),
    ];
    cells.join(",")
}

/// The search that the table's present record holds. Its network is measured again.
pub(super) fn read(table: &Table<'_>, observer: Observer<'_>) -> Result<Largest, Error> {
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
    let largest = Largest::restore(&saved, observer).map_err(|error| match error {
        crate::Error::Cancelled | crate::Error::OutOfMemory { .. } => Error::Search(error),
        unfit => table.damaged(unfit),
    })?;
    table.expect_figure("n", saved.network.n())?;
    table.expect_figure("distance_sum", largest.distance_sum())?;
    if checksum != Checksum::of(&checked_cells(&saved, &largest)) {
        return Err(table.damaged("the checksum shows that the row was changed"));
    }
    // These two follow from the cells that are checked by now.
    table.expect_figure("upper_bound", largest.upper_bound())?;
    if table.flag("proven")? != largest.is_proven() {
        return Err(table.wrong_cell("proven", "which does not go with the sizes that are left"));
    }
    Ok(largest)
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
