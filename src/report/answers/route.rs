//! A route through a network: any shortest one, or the balanced one.

use std::io::{self, Write};
use std::ops::ControlFlow;

use super::Answer;
use crate::Error;
use crate::circulant::{self, Circulant, Hop, NextHops, Progress, Routes};
use crate::report::explanation::Explanation;
use crate::report::route_ends::Ends;
use crate::report::value::{Record, Value, record, write_numbers};
use crate::report::{explain, picture};

/// Finds routes through one network, with any table built once.
pub struct Router {
    network: Circulant,
    balanced: Option<Routes>,
    next_hops: Option<NextHops>,
}

impl Router {
    /// A single route that is not balanced needs no table.
    pub fn new(
        network: Circulant,
        is_balanced: bool,
        is_batch: bool,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Self, Error> {
        let balanced = is_balanced.then(|| network.balanced_routes_with(&observer)).transpose()?;
        let next_hops =
            if is_batch && !is_balanced { network.table_for_routes(&observer)? } else { None };
        Ok(Router { network, balanced, next_hops })
    }

    pub fn route(
        &self,
        ends: Ends,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Route, Error> {
        let (network, Ends { from, to }) = (self.network.clone(), ends);
        let Some(routes) = &self.balanced else {
            let route = network.route_by(self.next_hops.as_ref(), from, to, &observer)?;
            return Ok(Route { network, ends, route, hops: None });
        };
        let hops: Vec<Hop> = routes.hops(from, to)?.collect();
        let counts = routes.counts(from, to)?.iter().map(|&count| count.into()).collect();
        Ok(Route {
            network,
            ends,
            route: circulant::Route { hops: hops.len() as u64, counts },
            hops: Some(hops),
        })
    }
}

pub struct Route {
    network: Circulant,
    ends: Ends,
    route: circulant::Route,
    /// If it is the balanced one.
    hops: Option<Vec<Hop>>,
}

impl Answer for Route {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        write_numbers(out, &self.route.counts)
    }

    fn record(&self) -> Record {
        let mut record = record!["n" => self.network.n(), "steps" => self.network.steps(),
                "directed" => self.network.direction().is_directed(),
                "from" => self.ends.from, "to" => self.ends.to, "hops" => self.route.hops,
                "counts" => self.route.counts.iter().copied().collect::<Value>()];
        if let Some(hops) = &self.hops {
            let path = std::iter::once(self.ends.from).chain(hops.iter().map(|hop| hop.to));
            let channels = hops.iter().map(|hop| hop.channel.into());
            record.extend(record!["path" => Value::Numbers(path.collect()), "channels" => Value::Numbers(channels.collect())]);
        }
        record
    }

    fn explain(&self) -> Result<Explanation, Error> {
        Ok(explain::net::route(&self.network, self.ends, &self.route, self.hops.as_deref()))
    }

    fn draw(&self) -> Result<String, Error> {
        Ok(picture::net::route(&self.network, self.ends, &self.route))
    }
}
