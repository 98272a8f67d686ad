//! The largest network for a degree and a diameter.

use std::io::{self, Write};

use crate::report::value::{Record, record};
use crate::search::{Bracket, Largest};

pub fn record(largest: &Largest) -> Record {
    let ((degree, diameter, direction, _), network) = (largest.question(), largest.network());
    record!["degree" => degree, "diameter" => diameter, "directed" => direction.is_directed(),
            "n" => network.n(), "steps" => network.steps(), "distance_sum" => largest.distance_sum(),
            "proven" => largest.is_proven(), "upper_bound" => largest.upper_bound()]
}

pub fn write_text(largest: &Largest, out: &mut impl Write) -> io::Result<()> {
    let mut figures = record(largest);
    figures.retain(|(key, _)| *key != "steps");
    super::net::write_summary(out, &largest.network(), &figures, 15)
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

/// Both ends of a search that is under way.
pub fn ends(bracket: Bracket) -> String {
    format!("{} ≤ n ≤ {}", bracket.n, bracket.upper_bound)
}
