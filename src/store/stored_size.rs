//! All the rows that one run wrote for one size, in whatever order they were read.
//!
//! Resuming and merging both gather rows with [`StoredSize::takes`] and check them with
//! [`StoredSize::close`]. They differ where their aims do:
//!
//! - Resuming holds one size at a time, so that a file of any length takes little memory, and the
//!   rows of a size must stand together. A merge holds all rows, and takes them in any order.
//! - Resuming may replace the file, so a second result that differs is an error
//!   ([`StoredSize::absorb`]). A merge changes no file, and joins the ties of runs that proved the
//!   same figures ([`StoredSize::add_ties_of`]).

use std::collections::BTreeMap;
use std::path::Path;

use super::header::SweepFormat;
use super::row::{SizeResult, SweepRow};
use super::user_cells::{UserCells, UserColumns};
use super::{Error, damaged, foreign};
use crate::circulant::Circulant;

/// The rows of one size from one run. It takes far less memory than the rows would.
#[derive(Debug, Clone)]
pub(super) struct StoredSize {
    pub result: SizeResult,
    /// The line of its first row.
    pub line: u64,
    /// The steps of each row, one set after another. After [`close`](Self::close) they are in order.
    steps: Vec<u64>,
    /// The set of the row that says that it is the last.
    last_set: Option<Vec<u64>>,
    /// The user's cells, for the sets that have any.
    user_cells: BTreeMap<Vec<u64>, UserCells>,
}

impl StoredSize {
    /// Starts with its first row.
    pub fn new(row: &SweepRow, user_cells: UserCells, line: u64) -> Self {
        let mut size = StoredSize {
            result: row.result,
            line,
            steps: Vec::new(),
            last_set: None,
            user_cells: BTreeMap::new(),
        };
        size.add(row, user_cells);
        size
    }

    /// Whether the row can be from the same run.
    pub fn takes(&self, row: &SweepRow) -> bool {
        let is_another_last =
            row.last && self.last_set.as_ref().is_some_and(|set| set != row.network.steps());
        row.result == self.result && !is_another_last
    }

    /// Adds a row that it [`takes`](Self::takes).
    pub fn add(&mut self, row: &SweepRow, user_cells: UserCells) {
        let set = row.network.steps();
        self.steps.extend_from_slice(set);
        if row.last {
            self.last_set = Some(set.to_vec());
        }
        if !user_cells.is_empty() {
            self.user_cells.insert(set.to_vec(), user_cells);
        }
    }

    /// Whether its last row is there.
    pub fn is_complete(&self) -> bool {
        self.last_set.is_some()
    }

    /// Puts the sets in order, each once. If it is complete, checks that one run can have written them.
    pub fn close(&mut self, path: &Path) -> Result<(), Error> {
        self.sort();
        let Some(last_set) = &self.last_set else { return Ok(()) };
        let SizeResult { kind, n, finished, checksum, .. } = self.result;
        let may_tie = finished && kind.search.keeps_ties();
        if self.sets().next_back() != Some(last_set) || (self.sets().len() > 1 && !may_tie) {
            let why = format!("the rows for n = {n} are not those of one search");
            return Err(damaged(path, self.line, why));
        }
        if checksum.is_some_and(|stated| stated != self.result.checksum_for(self.networks())) {
            let why =
                format!("the checksum shows that a row for n = {n} was changed, added or removed");
            return Err(damaged(path, self.line, why));
        }
        Ok(())
    }

    fn sort(&mut self) {
        if self.sets().is_sorted_by(|earlier, later| earlier < later) {
            return;
        }
        let mut sets: Vec<&[u64]> = self.sets().collect();
        sets.sort_unstable();
        sets.dedup();
        self.steps = sets.concat();
    }

    /// The steps of each row.
    pub fn sets(&self) -> std::slice::ChunksExact<'_, u64> {
        self.steps.chunks_exact(self.result.kind.search.step_count())
    }

    /// The network of each row.
    pub fn networks(&self) -> impl Iterator<Item = Circulant> {
        let n = self.result.n;
        let direction = self.result.kind.search.direction();
        self.sets().map(move |set| Circulant::from_valid(n, set.to_vec(), direction))
    }

    /// Its rows, as that format has them.
    pub fn rows(&self, format: SweepFormat) -> impl Iterator<Item = SweepRow> {
        self.result.in_format(format).rows(self.networks())
    }

    /// Gives each of its lines to `write`, with the user's cells.
    pub fn each_line<E>(
        &self,
        format: SweepFormat,
        columns: &UserColumns,
        mut write: impl FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut line = Vec::new();
        for row in self.rows(format) {
            line.clear();
            row.push_cells(&mut line);
            let cells = self.user_cells.get(row.network.steps());
            columns.end_row(&mut line, cells.map_or(&[][..], Vec::as_slice));
            write(&line)?;
        }
        Ok(())
    }

    /// Whether its networks rank before those of the other.
    pub fn beats(&self, other: &StoredSize) -> bool {
        self.result.kind.search.prefers(self.result.figures, other.result.figures)
    }

    /// Adds the ties of another run that proved the same figures.
    pub fn add_ties_of(&mut self, other: &StoredSize) {
        self.steps.extend_from_slice(&other.steps);
        self.sort();
    }

    /// Takes account of rows for the same size that come later in the same file.
    ///
    /// A run that timed out gives way to one that finished, or that found a network at least as
    /// good. Rows that repeat finished ones are dropped, and anything else is a contradiction.
    pub fn absorb(&mut self, mut later: StoredSize, path: &Path) -> Result<(), Error> {
        let is_contradiction = if self.result.finished && later.result.finished {
            let known: Vec<&[u64]> = self.sets().collect();
            later.sets().any(|set| known.binary_search(&set).is_err())
        } else {
            (self.result.is_proven() && later.beats(self))
                || (later.result.is_proven() && self.beats(&later))
        };
        if is_contradiction {
            let n = self.result.n;
            let why = format!("has a second, different result for n = {n} at line {}", later.line);
            return Err(foreign(path, why));
        }
        let is_at_least_as_good = later.result.finished || !self.beats(&later);
        if !self.result.finished && later.is_complete() && is_at_least_as_good {
            // The user's remark on the one row that gives way moves to the first of the new ones.
            if let Some((_, cells)) = self.user_cells.pop_first() {
                let first_set = later.sets().next().expect("a size has a row").to_vec();
                later.user_cells.entry(first_set).or_insert(cells);
            }
            *self = later;
        } else {
            for (set, cells) in later.user_cells {
                self.user_cells.entry(set).or_insert(cells);
            }
        }
        Ok(())
    }
}
