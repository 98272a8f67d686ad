//! Which sizes a stored sweep holds, and which of its rows count.

use std::collections::{BTreeMap, BTreeSet};

use super::reader::{Reader, Unfit};
use super::row::SweepRow;
use super::sizes::SizeSet;

pub(super) struct Contents {
    /// The sizes that have all their rows.
    pub complete: SizeSet,
    /// Those of them whose search was cut short.
    pub timed_out: BTreeMap<u64, SweepRow>,
    /// Those that have rows again after their last.
    pub doubled: BTreeSet<u64>,
    pub has_doubled_rows: bool,
    /// The latest row, unless it was the last of its size.
    pub begun: Option<SweepRow>,
}

impl Contents {
    pub fn new(sizes: SizeSet) -> Self {
        Contents {
            complete: sizes,
            timed_out: BTreeMap::new(),
            doubled: BTreeSet::new(),
            has_doubled_rows: false,
            begun: None,
        }
    }

    /// Takes the reader's latest row, and tells whether it is new.
    pub fn add(&mut self, row: &SweepRow, reader: &Reader<'_>) -> Result<bool, Unfit> {
        let n = row.n();
        let figures = |row: &SweepRow| (row.n(), row.diameter, row.distance_sum, row.finished);
        let is_new = match &self.begun {
            Some(before) if figures(before) != figures(row) => {
                return Err(Unfit::damaged(reader.line));
            }
            // The rows of a size are in order, so one that is not is there already.
            Some(before) if row.network.steps() <= before.network.steps() && !row.last => false,
            Some(before) if row.network.steps() <= before.network.steps() => {
                return Err(Unfit::damaged(reader.line));
            }
            None if self.complete.contains(n) => {
                self.doubled.insert(n);
                false
            }
            _ => true,
        };
        self.has_doubled_rows |= !is_new;
        if is_new {
            self.begun = Some(row.clone()).filter(|row| !row.last);
            if row.last {
                self.complete.insert(n..=n);
                self.timed_out.extend((!row.finished).then(|| (n, row.clone())));
            }
        }
        Ok(is_new)
    }
}
