//! `net stats` and `net route`.

use std::io::{self, Write};

use ringstep::circulant::{self, Circulant, Stats};

use super::{Session, refuse_input};
use crate::cli::{Batch, Directed, Ends};
use crate::explain::{self, Explanation};
use crate::failure::Outcome;
use crate::input::{self, GraphOptions, Graphs};
use crate::output::progress::Meter;
use crate::output::value::{Mean, Record, Value, compact_signature, record};
use crate::output::{Answer, Presenter, Stdout, write_numbers};
use crate::picture::{self, Canvas};

/// The table's columns after the signature. It is streamed, so their widths are fixed.
const COLUMNS: [&str; 7] =
    ["directed", "connected", "degree", "diameter", "distance_sum", "mean_distance", "lower_bound"];
const SIGNATURE_WIDTH: usize = 28;

pub fn network(arguments: &[String], directed: Directed) -> Outcome<Circulant> {
    GraphOptions { direction: directed.into(), ring: false }.parse(arguments)
}

pub fn stats(
    session: Session<'_>,
    graph: &[String],
    options: GraphOptions,
    batch: &Batch,
) -> Outcome {
    if !graph.is_empty() {
        refuse_input(batch)?;
        return session
            .answer_one(&batch.views, || Figures::find(options.parse(graph)?, Form::Summary));
    }
    let mut presenter = Presenter::new(session.out, session.global, &batch.views)?;
    let lines = input::open(batch.input.as_deref(), "a network, such as 64 1 14 or C(64;1,14)")?;
    let mut graphs = Graphs::new(lines, options);
    let mut form = if presenter.is_plain() { Form::FirstRow } else { Form::Summary };
    while let Some((line, network)) = graphs.next(presenter.out)? {
        if network.n() > 1_000_000 {
            // A traversal may take a while, and the answers so far should not wait for it.
            presenter.out.flush()?;
        }
        let shown = Figures::find(network, form).and_then(|figures| presenter.show(&figures));
        shown.map_err(|failure| failure.at_line(line))?;
        if form == Form::FirstRow {
            form = Form::Row;
        }
    }
    Ok(())
}

#[derive(Clone, Copy, PartialEq)]
enum Form {
    Summary,
    FirstRow,
    Row,
}

struct Figures {
    network: Circulant,
    stats: Option<Stats>,
    form: Form,
}

impl Figures {
    fn find(network: Circulant, form: Form) -> Outcome<Self> {
        let stats = network.stats_with(Meter::start().observer(network.n()))?;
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
            stats.map(|stats| Mean::new(stats.distance_sum(), network.n())).into(),
            network.lower_bound().into(),
        ]
    }
}

impl Answer for Figures {
    fn write_text(&self, out: &mut Stdout) -> io::Result<()> {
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
        write!(out, "{:SIGNATURE_WIDTH$}", compact_signature(&self.network))?;
        labelled.try_for_each(|(label, value)| write!(out, "  {value:>0$}", label.len()))?;
        writeln!(out)
    }

    fn record(&self) -> Record {
        let mut record = record!["n" => self.network.n(), "steps" => self.network.steps()];
        record.extend(COLUMNS.into_iter().zip(self.values()));
        record
    }

    fn explain(&self) -> Outcome<Explanation> {
        Ok(explain::net::stats(&self.network, self.stats.as_ref()))
    }

    fn draw(&self) -> Outcome<Canvas> {
        picture::net::distances(&self.network, self.stats.as_ref())
    }
}

pub struct Route {
    network: Circulant,
    ends: Ends,
    route: circulant::Route,
}

impl Route {
    pub fn find(network: Circulant, ends: Ends) -> Outcome<Self> {
        let route = network.route_with(ends.from, ends.to, Meter::start().observer(network.n()))?;
        Ok(Route { network, ends, route })
    }
}

impl Answer for Route {
    fn write_text(&self, out: &mut Stdout) -> io::Result<()> {
        write_numbers(out, &self.route.counts)
    }

    fn record(&self) -> Record {
        record!["n" => self.network.n(), "steps" => self.network.steps(),
                "directed" => self.network.direction().is_directed(),
                "from" => self.ends.from, "to" => self.ends.to, "hops" => self.route.hops,
                "counts" => self.route.counts.iter().copied().collect::<Value>()]
    }

    fn explain(&self) -> Outcome<Explanation> {
        Ok(explain::net::route(&self.network, self.ends, &self.route))
    }

    fn draw(&self) -> Outcome<Canvas> {
        Ok(picture::net::route(&self.network, self.ends, &self.route))
    }
}
