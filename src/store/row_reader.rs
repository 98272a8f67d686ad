//! Reads the rows of a sweep, and believes no figure that it can measure.

use super::header::SweepFormat;
use super::kind::Kind;
use super::row::{SizeResult, SweepRow};
use super::table::Table;
use super::torn::is_torn_row;
use super::{Error, foreign};
use crate::circulant::progress::{Observer, report};
use crate::circulant::{Circulant, Progress};
use crate::search::{Figures, Remeasurer};
use crate::wording::quoted;

/// Progress is reported once in this many rows. A row of two steps takes a few microseconds, and a
/// traversal makes reports of its own.
const REPORT_EVERY: u64 = 256;

/// Where the figures of a row come from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Trust {
    /// The network is measured, and the cells must agree with that.
    Measure,
    /// This run has measured the file and has held its lock since, so the cells are exact.
    AlreadyMeasured,
}

/// Turns the records of one table into rows.
pub(super) struct RowReader<'a> {
    /// The kind that every row must have, if there is one.
    kind: Option<Kind>,
    trust: Trust,
    remeasurer: Remeasurer,
    /// The latest row's result. The next row most often has the same bounds.
    previous: Option<SizeResult>,
    observer: Observer<'a>,
    /// The length of the file, for progress.
    length: u64,
    rows_read: u64,
}

impl<'a> RowReader<'a> {
    pub fn new(kind: Option<Kind>, trust: Trust, length: u64, observer: Observer<'a>) -> Self {
        let remeasurer = Remeasurer::default();
        RowReader { kind, trust, remeasurer, previous: None, observer, length, rows_read: 0 }
    }

    /// The table's present record as a row. `None` if it is the torn end that a kill leaves.
    pub fn read(
        &mut self,
        table: &Table<'_>,
        format: SweepFormat,
    ) -> Result<Option<SweepRow>, Error> {
        if self.rows_read.is_multiple_of(REPORT_EVERY) {
            report(self.observer, self.progress(table))?;
        }
        self.rows_read += 1;
        match self.read_whole(table, format) {
            Ok(row) => Ok(Some(row)),
            Err(Error::File(_)) if table.is_cut_off() && self.is_torn(table, format) => Ok(None),
            // A last line that does not even name a kind of search was never a row, so it would
            // mislead to blame one of its cells. One that does name a kind is a row that was changed.
            Err(Error::File(_)) if table.is_cut_off() && Kind::read(table).is_err() => {
                let line = table.line();
                let why =
                    format!("ends at line {line} in something that this search did not write");
                Err(foreign(table.path, why))
            }
            Err(error) => Err(error),
        }
    }

    fn is_torn(&self, table: &Table<'_>, format: SweepFormat) -> bool {
        let kind = self.kind.or(self.previous.map(|result| result.kind));
        is_torn_row(&table.text(), kind, format)
    }

    fn progress(&self, table: &Table<'_>) -> Progress {
        // A stream has no length, and the text of UTF-16 has another one.
        let total = self.length.max(table.bytes_read()).max(1);
        Progress { done: table.bytes_read(), total }
    }

    fn read_whole(&mut self, table: &Table<'_>, format: SweepFormat) -> Result<SweepRow, Error> {
        if table.cell("graph").is_empty() {
            let text = quoted(&table.text()).to_string();
            return Err(table.damaged(format_args!("{text} is not a row, since it has no graph")));
        }
        let kind = Kind::read(table)?;
        if let Some(expected) = self.kind
            && kind != expected
        {
            let line = table.line();
            let why =
                format!("is from another kind of search: line {line} has {kind}, not {expected}");
            return Err(foreign(table.path, why));
        }
        let network = table.network()?;
        let n = network.n();
        table.expect_figure("n", n)?;
        if !kind.search.admits(&network) {
            return Err(table.wrong_cell("graph", format_args!("which {kind} cannot give")));
        }
        let figures = self.figures(table, kind, &network)?;
        let mut result = SizeResult {
            kind,
            n,
            figures,
            finished: true,
            time_limit: None,
            bounds: None,
            checksum: None,
        };
        if format >= SweepFormat::Two {
            result.finished = table.flag("finished")?;
            result.time_limit = table.time_limit()?;
            result.bounds = Some(self.bounds(table, kind, n)?);
            if table.flag("proven")? != result.is_proven() {
                return Err(table.wrong_cell("proven", "which does not go with finished and parts"));
            }
        }
        if format == SweepFormat::Three {
            if kind.is_whole() && table.checksum().is_err() {
                let why =
                    "only a part has the column checksum (if you added it, choose another name)";
                return Err(table.damaged(why));
            }
            result.checksum = Some(table.checksum()?);
        }
        let last = table.flag("last")?;
        self.previous = Some(result);
        Ok(SweepRow { result, network, last })
    }

    /// The exact figures of the row's network.
    fn figures(
        &mut self,
        table: &Table<'_>,
        kind: Kind,
        network: &Circulant,
    ) -> Result<Figures, Error> {
        if self.trust == Trust::AlreadyMeasured {
            let diameter = table.number("diameter")?;
            return Ok(Figures { diameter, distance_sum: table.number("distance_sum")? });
        }
        let progress = self.progress(table);
        let observer = |_| (self.observer)(progress);
        let Some(figures) = self.remeasurer.figures(&kind.search, network, &observer)? else {
            return Err(table.wrong_cell("graph", "which is not connected"));
        };
        table.expect_figure("diameter", figures.diameter)?;
        table.expect_figure("distance_sum", figures.distance_sum)?;
        table.expect_mean("mean_distance", figures.distance_sum, network.n())?;
        Ok(figures)
    }

    /// The exact lower bounds for the row's search.
    fn bounds(&self, table: &Table<'_>, kind: Kind, n: u64) -> Result<Figures, Error> {
        let known = match self.previous {
            Some(previous) if previous.n == n && previous.kind == kind => previous.bounds,
            _ => None,
        };
        let bounds = known.unwrap_or_else(|| kind.search.ideal_figures(n));
        table.expect_figure("diameter_bound", bounds.diameter)?;
        table.expect_figure("distance_sum_bound", bounds.distance_sum)?;
        table.expect_mean("mean_distance_bound", bounds.distance_sum, n)?;
        Ok(bounds)
    }
}
