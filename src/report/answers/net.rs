//! A network's figures, and a route through it.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::Answer;
use crate::Error;
use crate::circulant::{self, Circulant, Progress, Stats};
use crate::report::explanation::Explanation;
use crate::report::route_ends::Ends;
use crate::report::value::{Record, Value, record, write_numbers};
use crate::report::{explain, picture};

/// The table's columns after the signature. It is streamed, so their widths are fixed.
const COLUMNS: [&str; 7] =
    ["directed", "connected", "degree", "diameter", "distance_sum", "mean_distance", "lower_bound"];
const SIGNATURE_WIDTH: usize = 28;

/// How the figures stand in text: by themselves, or in a table of many networks.
#[derive(Clone, Copy, PartialEq)]
pub enum Form {
    Summary,
    FirstRow,
    Row,
}

pub struct Figures {
    network: Circulant,
    stats: Option<Stats>,
    form: Form,
}

impl Figures {
    pub fn find(
        network: Circulant,
        form: Form,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Self, Error> {
        let stats = network.stats_with(observer)?;
        Ok(Figures { network, stats, form })
    }

    fn values(&self) -> [Value; COLUMNS.len()] {
        let (network, stats) = (&self.network, self.stats.as_ref());
        [
            network.direction().is_directed().into(),
            stats.is_some().into(),
            network.degree().into(),
            stats.map(Stats::diameter).into(),
            stats.map(Stats::distance_sum).into(),
            stats.map(Stats::mean_distance).into(),
            network.lower_bound().into(),
        ]
    }
}

impl Answer for Figures {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let mut labelled = COLUMNS.into_iter().zip(self.values());
        if self.form == Form::Summary {
            writeln!(out, "{:15}{}", "graph", self.network)?;
            return labelled.try_for_each(|(label, value)| {
                writeln!(out, "{:15}{value}", label.replace('_', " "))
            });
        }
        if self.form == Form::FirstRow {
            writeln!(out, "{:SIGNATURE_WIDTH$}  {}", "graph", COLUMNS.join("  "))?;
        }
        write!(out, "{:SIGNATURE_WIDTH$}", format!("{:#}", self.network))?;
        labelled.try_for_each(|(label, value)| write!(out, "  {value:>0$}", label.len()))?;
        writeln!(out)
    }

    fn record(&self) -> Record {
        let mut record = record!["n" => self.network.n(), "steps" => self.network.steps()];
        record.extend(COLUMNS.into_iter().zip(self.values()));
        record
    }

    fn explain(&self) -> Result<Explanation, Error> {
        Ok(explain::net::stats(&self.network, self.stats.as_ref()))
    }

    fn draw(&self) -> Result<String, Error> {
        picture::net::distances(&self.network, self.stats.as_ref())
    }
}

pub struct Route {
    network: Circulant,
    ends: Ends,
    route: circulant::Route,
}

impl Route {
    pub fn find(
        network: Circulant,
        ends: Ends,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Self, Error> {
        let route = network.route_with(ends.from, ends.to, observer)?;
        Ok(Route { network, ends, route })
    }
}

impl Answer for Route {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        write_numbers(out, &self.route.counts)
    }

    fn record(&self) -> Record {
        record!["n" => self.network.n(), "steps" => self.network.steps(),
                "directed" => self.network.direction().is_directed(),
                "from" => self.ends.from, "to" => self.ends.to, "hops" => self.route.hops,
                "counts" => self.route.counts.iter().copied().collect::<Value>()]
    }

    fn explain(&self) -> Result<Explanation, Error> {
        Ok(explain::net::route(&self.network, self.ends, &self.route))
    }

    fn draw(&self) -> Result<String, Error> {
        Ok(picture::net::route(&self.network, self.ends, &self.route))
    }
}
