//! A designer's figures for a network, and perhaps those of the usual choices.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::Answer;
use super::net::{self, Form};
use crate::Error;
use crate::circulant::{Assessment, Circulant, Progress, Topology, UsualChoice};
use crate::report::explanation::Explanation;
use crate::report::value::{Record, Value, record};
use crate::report::{explain, picture};
use crate::wording::joined;

/// The figures in a table, with headings that keep it narrow. The usual choices have those in [`COMPARED`].
const COLUMNS: [(&str, &str); 10] = [
    ("degree", "degree"),
    ("diameter", "diameter"),
    ("mean_distance", "mean_distance"),
    ("link_load", "link_load"),
    ("link_load_bound", "load_bound"),
    ("bisection_at_least", "bisection>="),
    ("bisection_at_most", "bisection<="),
    ("diameter_after_link_failure", "link_failure"),
    ("diameter_after_node_failure", "node_failure"),
    ("longest_step", "longest_step"),
];
const COMPARED: [&str; 5] =
    ["degree", "diameter", "mean_distance", "link_load", "bisection_at_most"];

pub struct Design {
    network: Circulant,
    figures: Assessment,
    usual: Option<Vec<UsualChoice>>,
    form: Form,
}

impl Design {
    pub fn find(
        network: Circulant,
        form: Form,
        compare: bool,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Self, Error> {
        let figures = network.assess_with(observer)?;
        let usual = compare.then(|| network.usual_choices()).transpose()?;
        Ok(Design { network, figures, usual, form })
    }

    fn values(&self) -> Record {
        let (own, mut values) =
            (&self.figures, net::values(&self.network, self.figures.stats.as_ref()));
        values.extend(record![
            "link_load" => own.link_load, "link_load_bound" => own.link_load_bound,
            "bisection_at_least" => own.bisection_at_least, "bisection_at_most" => own.bisection_at_most,
            "diameter_after_link_failure" => own.diameter_after_link_failure,
            "diameter_after_node_failure" => own.diameter_after_node_failure,
            "longest_step" => own.longest_step, "shortest_steps" => &own.shortest_steps[..], "multiplier" => own.multiplier,
        ]);
        values
    }

    /// The rows of a table with these columns: this network, and then the usual choices.
    fn write_rows<'a>(
        &self,
        out: &mut impl Write,
        columns: impl Iterator<Item = (&'a str, &'a str)> + Clone,
        form: Form,
    ) -> io::Result<()> {
        let cells = |values: Record| -> Vec<_> {
            let value = |key: &str| {
                values
                    .iter()
                    .find(|(own, _)| *own == key)
                    .map_or(Value::Null, |(_, value)| value.clone())
            };
            columns.clone().map(|(key, heading)| (heading, value(key))).collect()
        };
        net::write_row(out, &format!("{:#}", self.network), &cells(self.values()), form)?;
        self.usual.iter().flatten().try_for_each(|usual| {
            net::write_row(out, &name(usual), &cells(usual_values(usual)), Form::Row)
        })
    }
}

fn topology(usual: &UsualChoice) -> &'static str {
    match usual.topology {
        Topology::Mesh => "mesh",
        Topology::Torus => "torus",
        Topology::Hypercube => "hypercube",
    }
}

/// As `torus 16x16` or `hypercube 2^8`.
pub(in crate::report) fn name(usual: &UsualChoice) -> String {
    match usual.topology {
        Topology::Hypercube => format!("hypercube 2^{}", usual.sides.len()),
        _ => format!("{} {}", topology(usual), joined(&usual.sides, "x")),
    }
}

fn usual_values(usual: &UsualChoice) -> Record {
    record!["topology" => topology(usual), "sides" => &usual.sides[..], "degree" => usual.degree, "diameter" => usual.diameter,
            "mean_distance" => usual.mean_distance, "link_load" => usual.link_load, "bisection_at_most" => usual.bisection_at_most]
}

impl Answer for Design {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        if self.form != Form::Summary {
            return self.write_rows(out, COLUMNS.into_iter(), self.form);
        }
        net::write_summary(out, &self.network, &self.values(), 29)?;
        match self.usual.as_deref() {
            None => Ok(()),
            Some([]) => writeln!(
                out,
                "\nNo mesh, torus of this degree or hypercube has {} nodes.",
                self.network.n()
            ),
            Some(_) => {
                writeln!(out)?;
                self.write_rows(
                    out,
                    COLUMNS.into_iter().filter(|(key, _)| COMPARED.contains(key)),
                    Form::FirstRow,
                )
            }
        }
    }

    fn record(&self) -> Record {
        let mut record = record!["n" => self.network.n(), "steps" => self.network.steps()];
        record.extend(self.values());
        let compared = |usual: &Vec<UsualChoice>| {
            usual.iter().map(|own| Value::Object(usual_values(own))).collect()
        };
        record.extend(self.usual.as_ref().map(|usual| ("compare", compared(usual))));
        record
    }

    fn explain(&self) -> Result<Explanation, Error> {
        Ok(explain::design::assessment(
            &self.network,
            &self.figures,
            self.usual.as_deref().unwrap_or_default(),
        ))
    }

    fn draw(&self) -> Result<String, Error> {
        Ok(picture::design::assessment(&self.network, &self.figures))
    }
}
