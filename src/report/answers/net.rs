//! A network's figures.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::Answer;
use crate::Error;
use crate::circulant::{Circulant, Progress, Stats};
use crate::report::explanation::Explanation;
use crate::report::value::{Record, Value, record};
use crate::report::{explain, picture};
use crate::wording::joined;

/// The table's columns after the signature. It is streamed, so their widths are fixed.
const COLUMNS: [&str; 7] =
    ["directed", "connected", "degree", "diameter", "distance_sum", "mean_distance", "lower_bound"];
/// The first column's width. A longer signature pushes the rest of its own row to the right.
const SIGNATURE_WIDTH: usize = 28;
/// The column of names in a summary: the longest name, and two spaces.
pub(super) const NAME_WIDTH: usize = "mean distance".len() + 2;

/// How the figures stand in text: by themselves, or in a table of many networks.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    /// A line for each figure.
    Summary,
    /// A row of a table, under the table's headings.
    FirstRow,
    /// A later row of a table.
    Row,
}

/// A network with its degree, its distances and its lower bound.
pub struct Figures {
    network: Circulant,
    stats: Option<Stats>,
    form: Form,
}

impl Figures {
    /// Answers as [`Circulant::stats_with`] does.
    pub fn find(
        network: Circulant,
        form: Form,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Self, Error> {
        let stats = network.stats_with(observer)?;
        Ok(Figures { network, stats, form })
    }
}

/// The values of the [`COLUMNS`].
pub(super) fn values(network: &Circulant, stats: Option<&Stats>) -> Record {
    let values: [Value; COLUMNS.len()] = [
        network.direction().is_directed().into(),
        stats.is_some().into(),
        network.degree().into(),
        stats.map(Stats::diameter).into(),
        stats.map(Stats::distance_sum).into(),
        stats.map(Stats::mean_distance).into(),
        network.lower_bound().into(),
    ];
    COLUMNS.into_iter().zip(values).collect()
}

/// A line for each figure, with its name in a column of that width.
pub(super) fn write_summary(
    out: &mut impl Write,
    network: &Circulant,
    figures: &[(&str, Value)],
    width: usize,
) -> io::Result<()> {
    writeln!(out, "{:width$}{network}", "graph")?;
    for (label, value) in figures {
        writeln!(out, "{:width$}{value}", label.replace('_', " "))?;
    }
    Ok(())
}

/// A row of a table, after its headings if it is the first.
pub(super) fn write_row(
    out: &mut impl Write,
    name: &str,
    figures: &[(&str, Value)],
    form: Form,
) -> io::Result<()> {
    if form == Form::FirstRow {
        writeln!(
            out,
            "{:SIGNATURE_WIDTH$}  {}",
            "graph",
            joined(figures.iter().map(|(label, _)| label), "  ")
        )?;
    }
    write!(out, "{name:SIGNATURE_WIDTH$}")?;
    for (label, value) in figures {
        let width = label.len();
        write!(out, "  {value:>width$}")?;
    }
    writeln!(out)
}

impl Answer for Figures {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let figures = values(&self.network, self.stats.as_ref());
        match self.form {
            Form::Summary => write_summary(out, &self.network, &figures, NAME_WIDTH),
            form => write_row(out, &format!("{:#}", self.network), &figures, form),
        }
    }

    fn record(&self) -> Record {
        let mut record = record!["n" => self.network.n(), "steps" => self.network.steps()];
        record.extend(values(&self.network, self.stats.as_ref()));
        record
    }

    fn explain(&self) -> Result<Explanation, Error> {
        Ok(explain::net::stats(&self.network, self.stats.as_ref()))
    }

    fn draw(&self) -> Result<String, Error> {
        picture::net::distances(&self.network, self.stats.as_ref())
    }
}
