//! The worst case, a route and the best button.

use std::io::{self, Write};

use super::Answer;
use crate::report::explanation::Explanation;
use crate::report::route_ends::Ends;
use crate::report::value::{Record, record, write_numbers};
use crate::report::{explain, picture};
use crate::{Error, watch};

/// The presses that always suffice on a dial of `n` minutes with the buttons +1 and +`k`.
pub struct WorstCase {
    n: u64,
    k: u64,
    presses: u64,
}

impl WorstCase {
    /// Answers as [`watch::worst_case`] does.
    #[inline]
    pub fn find([n, k]: [u64; 2]) -> Result<Self, Error> {
        Ok(WorstCase { n, k, presses: watch::worst_case(n, k)? })
    }
}

impl Answer for WorstCase {
    #[inline]
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        write_numbers(out, &[self.presses])
    }

    fn record(&self) -> Record {
        record!["n" => self.n, "k" => self.k, "presses" => self.presses]
    }

    fn explain(&self) -> Result<Explanation, Error> {
        explain::watch::worst_case(self.n, self.k, watch::best(self.n)?)
    }

    fn draw(&self) -> Result<String, Error> {
        picture::watch::hardest(self.n, self.k)
    }
}

/// A shortest way between two minutes of a dial.
pub struct Route {
    n: u64,
    k: u64,
    ends: Ends,
    route: watch::Route,
}

impl Route {
    /// Answers as [`watch::route`] does.
    pub fn find(n: u64, k: u64, ends: Ends) -> Result<Self, Error> {
        Ok(Route { n, k, ends, route: watch::route(n, k, ends.from, ends.to)? })
    }
}

impl Answer for Route {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        write_numbers(out, &[self.route.plus_one, self.route.plus_k])
    }

    fn record(&self) -> Record {
        let watch::Route { plus_one, plus_k, presses, .. } = self.route;
        record![
            "n" => self.n,
            "k" => self.k,
            "from" => self.ends.from,
            "to" => self.ends.to,
            "plus_one" => plus_one,
            "plus_k" => plus_k,
            "presses" => presses,
        ]
    }

    fn explain(&self) -> Result<Explanation, Error> {
        explain::watch::route(self.n, self.k, self.ends, self.route)
    }

    fn draw(&self) -> Result<String, Error> {
        picture::watch::route(self.n, self.k, self.ends, "Shortest way")
    }
}

/// The best second button for a dial of `n` minutes.
pub struct Best {
    n: u64,
    best: watch::Best,
}

impl Best {
    /// Answers as [`watch::best`] does.
    pub fn find([n]: [u64; 1]) -> Result<Self, Error> {
        Ok(Best { n, best: watch::best(n)? })
    }
}

impl Answer for Best {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        write_numbers(out, &[self.best.k])
    }

    fn record(&self) -> Record {
        let watch::Best { k, presses, lower_bound, .. } = self.best;
        record!["n" => self.n, "k" => k, "presses" => presses, "lower_bound" => lower_bound]
    }

    fn explain(&self) -> Result<Explanation, Error> {
        explain::watch::worst_case(self.n, self.best.k, self.best)
    }

    fn draw(&self) -> Result<String, Error> {
        picture::watch::hardest(self.n, self.best.k)
    }
}
