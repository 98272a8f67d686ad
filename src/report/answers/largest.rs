//! The largest network for a degree and a diameter.

use std::io::{self, Write};

use crate::circulant::search::Largest;
use crate::report::value::{Record, record};

pub fn record(largest: &Largest) -> Record {
    let ((degree, diameter, direction, _), network) = (largest.question(), largest.network());
    record!["degree" => degree, "diameter" => diameter, "directed" => direction.is_directed(),
            "n" => network.n(), "steps" => network.steps(), "distance_sum" => largest.distance_sum(),
            "proven" => largest.is_proven(), "upper_bound" => largest.upper_bound()]
}

pub fn write_text(largest: &Largest, out: &mut impl Write) -> io::Result<()> {
    writeln!(out, "{:15}{}", "graph", largest.network())?;
    let mut figures = record(largest).into_iter().filter(|(key, _)| *key != "steps");
    figures.try_for_each(|(key, value)| writeln!(out, "{:15}{value}", key.replace('_', " ")))
}

/// Where a search stands that was stopped.
pub fn standing(largest: &Largest) -> String {
    let network = largest.network();
    match largest.is_proven() {
        true => format!("{network}, is proven the largest"),
        false => format!(
            "{network}, is unproven: sizes up to {} are not ruled out",
            largest.upper_bound()
        ),
    }
}
