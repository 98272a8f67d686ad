//! Joins the rows of searches for the largest network, cell by cell.

use std::collections::BTreeMap;
use std::path::Path;

use crate::circulant::progress::Observer;
use crate::error::invalid;
use crate::search::Largest;
use crate::store::Error;
use crate::store::largest_row::{self, LargestRow, RowKey, key_of};

/// A row, and where it was read.
pub(super) struct SourcedRow<'a> {
    pub row: LargestRow,
    pub path: &'a Path,
    pub line: u64,
}

/// The best of each cell, in order. Each distinct row is measured once, and only the searches of one
/// cell are in memory at a time.
pub(super) fn join(
    rows: Vec<SourcedRow<'_>>,
    observer: Observer<'_>,
) -> Result<Vec<LargestRow>, Error> {
    let mut cells = BTreeMap::<RowKey, Vec<SourcedRow<'_>>>::new();
    for sourced in rows {
        let rivals = cells.entry(key_of(sourced.row.saved.cell)).or_default();
        if rivals.iter().all(|rival| rival.row != sourced.row) {
            rivals.push(sourced);
        }
    }
    let mut joined = Vec::new();
    for rivals in cells.values() {
        let mut searches = Vec::new();
        for SourcedRow { row, path, line } in rivals {
            searches.push(row.restore(path, *line, observer)?);
        }
        match Largest::merge(searches) {
            Err(crate::Error::Invalid { mut reason, .. }) => {
                if cells.len() > 1 {
                    reason += &format!(" for {}", largest_row::flags(rivals[0].row.saved.cell));
                }
                return Err(invalid("the files", reason).into());
            }
            merged => joined.push(LargestRow::of(&merged?)),
        }
    }
    Ok(joined)
}
