//! The rows of a sweep: how they are made and written.

use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

use super::checksum::Checksum;
use super::header::SweepFormat;
use super::kind::Kind;
use crate::Error;
use crate::choice::Choice;
use crate::circulant::{Circulant, Mean};
use crate::report::value::{Record, Value, record};
use crate::search::{Figures, Outcome};

/// The rows of one size, made as they are asked for. There can be millions.
pub(crate) type Rows = Box<dyn Iterator<Item = SweepRow> + Send>;

/// What one run found for one size: all that its rows have in common.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct SizeResult {
    pub kind: Kind,
    pub n: u64,
    pub figures: Figures,
    /// The exhaustive search of its part has ended.
    pub finished: bool,
    pub time_limit: Option<Duration>,
    /// The figures that no network of the search beats. Format 1 has none.
    pub(super) bounds: Option<Figures>,
    /// The checksum of all its rows. Only format 3 has one.
    pub(super) checksum: Option<Checksum>,
}

/// One winner of one size.
#[derive(Debug, Clone, PartialEq)]
pub struct SweepRow {
    pub(crate) result: SizeResult,
    pub(crate) network: Circulant,
    /// It is the final row of its size, which tells a reader that no later one is missing.
    pub(crate) last: bool,
}

/// The rows for what a job has come to. A finished part has a row for each class that ties in it.
pub(crate) fn rows_of(
    outcome: &Outcome,
    kind: Kind,
    format: SweepFormat,
    time_limit: Option<Duration>,
) -> Result<Rows, Error> {
    let result = |n, figures, finished| {
        let bare =
            SizeResult { kind, n, figures, finished, time_limit, bounds: None, checksum: None };
        bare.in_format(format)
    };
    let best = match outcome {
        Outcome::Proven(optimum) => {
            let figures =
                Figures { diameter: optimum.diameter(), distance_sum: optimum.distance_sum() };
            let result = result(optimum.least().n(), figures, true);
            return Ok(Box::new(result.rows(optimum.clone().into_winners())));
        }
        Outcome::Unproven(best) => best,
    };
    assert!(format != SweepFormat::One, "format 1 holds only proven rows");
    let figures = Figures { diameter: best.diameter(), distance_sum: best.distance_sum() };
    let networks = if best.is_finished_part() { best.classes()? } else { vec![best.network()] };
    let mut result = result(networks[0].n(), figures, best.is_finished_part());
    if format == SweepFormat::Three {
        result.checksum = Some(result.checksum_for(networks.iter().cloned()));
    }
    Ok(Box::new(result.rows(networks.into_iter())))
}

impl SizeResult {
    /// Whether its rows are what the whole exhaustive search prints.
    pub fn is_proven(&self) -> bool {
        self.finished && self.kind.is_whole()
    }

    /// The format that its rows are written in.
    pub(super) fn format(&self) -> SweepFormat {
        match (self.bounds, self.checksum) {
            (None, _) => SweepFormat::One,
            (Some(_), None) => SweepFormat::Two,
            (Some(_), Some(_)) => SweepFormat::Three,
        }
    }

    /// The same with the bounds if the format has them. A checksum is kept or dropped, but never
    /// made: that would vouch for rows that came without one.
    pub(super) fn in_format(mut self, format: SweepFormat) -> Self {
        if format == SweepFormat::One {
            self.bounds = None;
        } else if self.bounds.is_none() {
            self.bounds = Some(self.kind.search.ideal_figures(self.n));
        }
        if format != SweepFormat::Three {
            self.checksum = None;
        }
        self
    }

    /// A row for each of these networks, which are in order.
    pub(super) fn rows(
        self,
        networks: impl Iterator<Item = Circulant>,
    ) -> impl Iterator<Item = SweepRow> {
        let mut networks = networks.peekable();
        std::iter::from_fn(move || {
            let network = networks.next()?;
            Some(SweepRow { result: self, network, last: networks.peek().is_none() })
        })
    }

    /// The checksum of its rows for these networks, as format 2 writes them.
    pub(super) fn checksum_for(self, networks: impl Iterator<Item = Circulant>) -> Checksum {
        let mut checksum = Checksum::EMPTY;
        let mut line = Vec::new();
        for row in self.in_format(SweepFormat::Two).rows(networks) {
            line.clear();
            row.push_line(&mut line);
            checksum.add(&line);
        }
        checksum
    }
}

impl SweepRow {
    /// The winning network.
    pub fn network(&self) -> &Circulant {
        &self.network
    }

    /// About what share of its size's winners come before it. This only moves a progress bar.
    pub(crate) fn listed_share(&self) -> f64 {
        let search = self.result.kind.search;
        let steps = self.network.steps();
        // The winners are in order of their first step, unless that is always 1.
        let leading = if search.is_ring() && steps.len() > 1 { steps[1] } else { steps[0] };
        let n = self.result.n;
        let greatest = if search.direction().is_directed() { n } else { n / 2 };
        let all_above = (1.0 - leading as f64 / greatest as f64).powi(steps.len() as i32);
        1.0 - all_above
    }

    /// The header that goes above it, with the line end.
    pub(crate) fn header_line(&self) -> Vec<u8> {
        self.result.format().header_line()
    }

    /// Appends the row and its line end.
    pub(crate) fn push_line(&self, text: &mut Vec<u8>) {
        self.push_cells(text);
        text.push(b'\n');
    }

    /// Appends the row without a line end.
    pub(super) fn push_cells(&self, text: &mut Vec<u8>) {
        self.write_cells(text).expect("a vector takes any bytes");
    }

    fn write_cells(&self, out: &mut impl Write) -> std::io::Result<()> {
        let SizeResult { kind, n, figures, bounds, checksum, .. } = self.result;
        let Figures { diameter, distance_sum } = figures;
        let mean = Mean::new(distance_sum, n);
        write!(out, "{n},{:#},{diameter},{distance_sum},{mean}", self.network)?;
        write!(out, ",{},{}", kind.first_cells(), self.last)?;
        if let Some(bounds) = bounds {
            for (_, value) in self.format_2_values(bounds) {
                let cell: &dyn Display = match &value {
                    Value::Null => &"",
                    Value::Bool(flag) => flag,
                    other => other,
                };
                write!(out, ",{cell}")?;
            }
        }
        if let Some(checksum) = checksum {
            write!(out, ",{checksum}")?;
        }
        Ok(())
    }

    /// The values that format 2 adds, in the order of its columns.
    fn format_2_values(&self, bounds: Figures) -> Record {
        let SizeResult { kind, n, finished, time_limit, .. } = self.result;
        record![
            "degree" => kind.degree(),
            "max_step" => kind.search.step_limit(),
            "classes" => kind.search.keeps_classes(),
            "proven" => self.result.is_proven(),
            "time_limit" => time_limit,
            "part" => kind.part.index(),
            "parts" => kind.part.count(),
            "finished" => finished,
            "diameter_bound" => bounds.diameter,
            "distance_sum_bound" => bounds.distance_sum,
            "mean_distance_bound" => Mean::new(bounds.distance_sum, n),
        ]
    }

    /// Its keys and values, for JSON.
    pub(crate) fn record(&self) -> Record {
        let SizeResult { kind, n, figures, bounds, .. } = self.result;
        let mut record = record![
            "n" => n,
            "steps" => self.network.steps(),
            "diameter" => figures.diameter,
            "distance_sum" => figures.distance_sum,
            "mean_distance" => Mean::new(figures.distance_sum, n),
            "directed" => kind.search.direction().is_directed(),
            "step_count" => kind.search.step_count(),
            "ring" => kind.search.is_ring(),
            "by" => kind.search.ranked_by().name(),
            "all" => kind.search.keeps_all(),
        ];
        match bounds {
            Some(bounds) => record.extend(self.format_2_values(bounds)),
            None => record.push(("proven", true.into())),
        }
        record
    }
}
