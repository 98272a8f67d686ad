//! The largest network for a degree and a diameter.

use std::io::{self, Write};

use super::net::{NAME_WIDTH, write_summary};
use crate::report::value::{Record, record};
use crate::search::{Cell, Largest};

/// The question and the answer so far, for JSON.
pub fn record(largest: &Largest) -> Record {
    let Cell { degree, diameter, direction } = largest.cell();
    let network = largest.network();
    record![
        "degree" => degree,
        "diameter" => diameter,
        "directed" => direction.is_directed(),
        "n" => network.n(),
        "steps" => network.steps(),
        "distance_sum" => largest.distance_sum(),
        "proven" => largest.is_proven(),
        "upper_bound" => largest.upper_bound(),
    ]
}

/// The same as a list of labelled figures.
pub fn write_text(largest: &Largest, out: &mut impl Write) -> io::Result<()> {
    let mut figures = record(largest);
    figures.retain(|(key, _)| *key != "steps");
    write_summary(out, &largest.network(), &figures, NAME_WIDTH)
}
