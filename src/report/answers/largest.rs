//! The largest network for a degree and a diameter.

use std::io::{self, Write};

use super::net::{NAME_WIDTH, write_summary};
use crate::circulant::Circulant;
use crate::report::value::{Record, record};
use crate::search::{Cell, Largest};

/// What is known of one cell of the degree-diameter table. Unlike its search, it takes next to no memory.
#[derive(Debug, Clone, PartialEq)]
pub struct Standing {
    pub(crate) cell: Cell,
    pub(crate) network: Circulant,
    pub(crate) distance_sum: u128,
    pub(crate) is_proven: bool,
    pub(crate) upper_bound: u64,
}

impl Standing {
    /// How far this search has come.
    pub fn of(largest: &Largest) -> Self {
        Standing {
            cell: largest.cell(),
            network: largest.network(),
            distance_sum: largest.distance_sum(),
            is_proven: largest.is_proven(),
            upper_bound: largest.upper_bound(),
        }
    }

    /// The question and the answer so far, for JSON.
    pub fn record(&self) -> Record {
        let Cell { degree, diameter, direction } = self.cell;
        record![
            "degree" => degree,
            "diameter" => diameter,
            "directed" => direction.is_directed(),
            "n" => self.network.n(),
            "steps" => self.network.steps(),
            "distance_sum" => self.distance_sum,
            "proven" => self.is_proven,
            "upper_bound" => self.upper_bound,
        ]
    }

    /// The same as a list of labelled figures.
    pub fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        let mut figures = self.record();
        figures.retain(|(key, _)| *key != "steps");
        write_summary(out, &self.network, &figures, NAME_WIDTH)
    }
}
