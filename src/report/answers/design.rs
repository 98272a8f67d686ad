//! A designer's figures for a network, and perhaps those of its rivals.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::Answer;
use super::net::{self, Form};
use crate::Error;
use crate::circulant::{Assessment, Circulant, MooreBound, Progress, UsualChoice};
use crate::report::explanation::Explanation;
use crate::report::value::{Record, Value, record};
use crate::report::{explain, picture, usual_names};

/// A figure's key, and its heading in a table.
type Column = (&'static str, &'static str);

/// The figures in a table, with headings that keep it narrow. The rivals have those in [`COMPARED`].
const COLUMNS: [Column; 11] = [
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
    ("spectral_gap", "spectral_gap"),
];
const COMPARED: [&str; 6] =
    ["degree", "diameter", "mean_distance", "link_load", "bisection_at_most", "spectral_gap"];

/// The column of names in a summary: the longest name, and two spaces.
const NAME_WIDTH: usize = "diameter after link failure".len() + 2;

/// What a network is compared with. It depends on the size, the degree and the direction alone.
#[derive(PartialEq)]
pub struct Rivals {
    usual: Vec<UsualChoice>,
    moore_bound: Option<MooreBound>,
}

impl Rivals {
    /// Writes the rows that follow those of the networks in a table of many.
    pub fn write_rows(&self, out: &mut impl Write) -> io::Result<()> {
        self.write_columns(out, &COLUMNS)
    }

    fn write_columns(&self, out: &mut impl Write, columns: &[Column]) -> io::Result<()> {
        for usual in &self.usual {
            let name = usual_names::with_sides(usual);
            net::write_row(out, &name, &cells(&usual_values(usual), columns), Form::Row)?;
        }
        if let Some(bound) = &self.moore_bound {
            net::write_row(out, "Moore bound", &cells(&moore_values(bound), columns), Form::Row)?;
        }
        Ok(())
    }
}

/// A network's [`Assessment`], and its rivals if it is compared with them.
pub struct Design {
    network: Circulant,
    figures: Assessment,
    rivals: Option<Rivals>,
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
        let rivals = if compare {
            Some(Rivals { usual: network.usual_choices()?, moore_bound: MooreBound::of(&network) })
        } else {
            None
        };
        Ok(Design { network, figures, rivals, form })
    }

    /// Takes the rivals out of this answer, so that several rows of a table can share them.
    pub fn take_rivals(&mut self) -> Option<Rivals> {
        self.rivals.take()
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
            "spectral_gap" => Value::Approximate(figures.spectral_gap),
        ]);
        values
    }

    /// The rows of a table with these columns: this network, and then its rivals.
    fn write_rows(&self, out: &mut impl Write, columns: &[Column], form: Form) -> io::Result<()> {
        net::write_row(out, &format!("{:#}", self.network), &cells(&self.values(), columns), form)?;
        if let Some(rivals) = &self.rivals {
            rivals.write_columns(out, columns)?;
        }
        Ok(())
    }

    /// The table under a summary, and what to make of its last row.
    fn write_comparison(&self, out: &mut impl Write, rivals: &Rivals) -> io::Result<()> {
        if rivals.usual.is_empty() {
            let n = self.network.n();
            writeln!(out, "\nNo mesh, torus of this degree or hypercube has {n} nodes.")?;
            if rivals.moore_bound.is_none() {
                return Ok(());
            }
        }
        let columns: Vec<_> =
            COLUMNS.into_iter().filter(|(key, _)| COMPARED.contains(key)).collect();
        writeln!(out)?;
        self.write_rows(out, &columns, Form::FirstRow)?;
        if let Some(bound) = &rivals.moore_bound {
            write!(out, "\n{}", explain::design::price_of_symmetry(&self.figures, bound))?;
        }
        Ok(())
    }
}

/// Each column's heading with its value, which is null if the record lacks it.
fn cells(values: &Record, columns: &[Column]) -> Record {
    let mut cells = Record::new();
    for &(key, heading) in columns {
        let found = values.iter().find(|(name, _)| *name == key);
        cells.push((heading, found.map_or(Value::Null, |(_, value)| value.clone())));
    }
    cells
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
        "spectral_gap" => Value::Approximate(usual.spectral_gap),
    ]
}

fn moore_values(bound: &MooreBound) -> Record {
    record![
        "degree" => bound.degree,
        "diameter" => bound.diameter,
        "mean_distance" => bound.mean_distance,
        "link_load" => bound.link_load,
    ]
}

impl Answer for Design {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        if self.form != Form::Summary {
            return self.write_rows(out, &COLUMNS, self.form);
        }
        net::write_summary(out, &self.network, &self.values(), NAME_WIDTH)?;
        if let Some(rivals) = &self.rivals {
            self.write_comparison(out, rivals)?;
        }
        Ok(())
    }

    fn record(&self) -> Record {
        let mut record = record!["n" => self.network.n(), "steps" => self.network.steps()];
        record.extend(self.values());
        if let Some(rivals) = &self.rivals {
            let compared = rivals.usual.iter().map(|usual| Value::Object(usual_values(usual)));
            record.push(("compare", compared.collect()));
            let bound = rivals.moore_bound.as_ref().map(|bound| Value::Object(moore_values(bound)));
            record.push(("moore_bound", bound.into()));
        }
        record
    }

    fn explain(&self) -> Result<Explanation, Error> {
        let mut text = explain::design::assessment(&self.network, &self.figures);
        if let Some(Rivals { usual, moore_bound }) = &self.rivals {
            explain::design::against_torus(&mut text, &self.network, &self.figures, usual);
            if let Some(bound) = moore_bound {
                explain::design::against_moore_bound(
                    &mut text,
                    &self.network,
                    &self.figures,
                    bound,
                );
            }
        }
        Ok(text)
    }

    fn draw(&self) -> Result<String, Error> {
        Ok(picture::design::assessment(&self.network, &self.figures))
    }
}
