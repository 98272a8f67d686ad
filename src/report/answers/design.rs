//! A designer's figures for a network, and perhaps those of the usual choices.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::Answer;
use super::net::{self, Form};
use crate::Error;
use crate::circulant::{Assessment, Circulant, Progress, UsualChoice};
use crate::report::explanation::Explanation;
use crate::report::value::{Record, Value, record};
use crate::report::{explain, picture, usual_names};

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

/// The column of names in a summary: the longest name, and two spaces.
const NAME_WIDTH: usize = "diameter after link failure".len() + 2;

/// A network's [`Assessment`], and the usual choices if it is compared with them.
pub struct Design {
    network: Circulant,
    figures: Assessment,
    usual: Option<Vec<UsualChoice>>,
    form: Form,
}

impl Design {
    /// Answers as [`Circulant::assess_with`] does, and if asked to `compare` as [`Circulant::usual_choices`].
    pub fn find(
        network: Circulant,
        form: Form,
        compare: bool,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Self, Error> {
        let figures = network.assess_with(observer)?;
        let usual = if compare { Some(network.usual_choices()?) } else { None };
        Ok(Design { network, figures, usual, form })
    }

    fn values(&self) -> Record {
        let figures = &self.figures;
        let mut values = net::values(&self.network, figures.stats.as_ref());
        values.extend(record![
            "link_load" => figures.link_load,
            "link_load_bound" => figures.link_load_bound,
            "bisection_at_least" => figures.bisection_at_least,
            "bisection_at_most" => figures.bisection_at_most,
            "diameter_after_link_failure" => figures.diameter_after_link_failure,
            "diameter_after_node_failure" => figures.diameter_after_node_failure,
            "longest_step" => figures.longest_step,
            "shortest_steps" => &figures.shortest_steps[..],
            "multiplier" => figures.multiplier,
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
                    .find(|(name, _)| *name == key)
                    .map_or(Value::Null, |(_, value)| value.clone())
            };
            columns.clone().map(|(key, heading)| (heading, value(key))).collect()
        };
        net::write_row(out, &format!("{:#}", self.network), &cells(self.values()), form)?;
        for usual in self.usual.iter().flatten() {
            let name = usual_names::with_sides(usual);
            net::write_row(out, &name, &cells(usual_values(usual)), Form::Row)?;
        }
        Ok(())
    }
}

fn usual_values(usual: &UsualChoice) -> Record {
    record![
        "topology" => usual_names::kind(usual),
        "sides" => &usual.sides[..],
        "degree" => usual.degree,
        "diameter" => usual.diameter,
        "mean_distance" => usual.mean_distance,
        "link_load" => usual.link_load,
        "bisection_at_most" => usual.bisection_at_most,
    ]
}

impl Answer for Design {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        if self.form != Form::Summary {
            return self.write_rows(out, COLUMNS.into_iter(), self.form);
        }
        net::write_summary(out, &self.network, &self.values(), NAME_WIDTH)?;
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
        if let Some(choices) = &self.usual {
            let compared = choices.iter().map(|usual| Value::Object(usual_values(usual)));
            record.push(("compare", compared.collect()));
        }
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
