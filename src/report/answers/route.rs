//! A route through a network: any shortest one, or the balanced one.

use std::io::{self, Write};
use std::ops::ControlFlow;
use std::sync::Arc;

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
    balanced: Option<Arc<Routes>>,
    next_hops: Option<NextHops>,
}

impl Router {
    /// Builds the table that the routes need. A single route that is not balanced needs none.
    pub fn new(
        network: Circulant,
        is_balanced: bool,
        is_batch: bool,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Self, Error> {
        let mut router = Router { network, balanced: None, next_hops: None };
        if is_balanced {
            router.balanced = Some(Arc::new(router.network.balanced_routes_with(&observer)?));
        } else if is_batch {
            router.next_hops = router.network.table_for_routes(&observer)?;
        }
        Ok(router)
    }

    /// Finds the route between two nodes, with the limits of [`Circulant::route`].
    pub fn route(
        &self,
        ends: Ends,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Route, Error> {
        let Ends { from, to } = ends;
        let route = match &self.balanced {
            Some(routes) => {
                let counts: Vec<i64> =
                    routes.counts(from, to)?.iter().map(|&count| count.into()).collect();
                let hops = counts.iter().map(|count| count.unsigned_abs()).sum();
                circulant::Route { hops, counts }
            }
            None => self.network.route_by(self.next_hops.as_ref(), from, to, &observer)?,
        };
        Ok(Route { network: self.network.clone(), ends, route, balanced: self.balanced.clone() })
    }
}

/// A shortest route between two nodes of a network.
pub struct Route {
    network: Circulant,
    ends: Ends,
    route: circulant::Route,
    /// The table that the route comes from, if it is the balanced one.
    balanced: Option<Arc<Routes>>,
}

impl Route {
    /// The hops of a balanced route. There may be millions, so only a view that shows them lists them.
    fn balanced_hops(&self) -> Option<Vec<Hop>> {
        let hops = self.balanced.as_ref()?.hops(self.ends.from, self.ends.to);
        Some(hops.expect("the table gave the counts for these ends").collect())
    }
}

impl Answer for Route {
    fn write_text(&self, out: &mut impl Write) -> io::Result<()> {
        write_numbers(out, &self.route.counts)
    }

    fn record(&self) -> Record {
        let mut record = record![
            "n" => self.network.n(),
            "steps" => self.network.steps(),
            "directed" => self.network.direction().is_directed(),
            "from" => self.ends.from,
            "to" => self.ends.to,
            "hops" => self.route.hops,
            "counts" => self.route.counts.iter().copied().collect::<Value>(),
        ];
        if let Some(hops) = self.balanced_hops() {
            let path = std::iter::once(self.ends.from).chain(hops.iter().map(|hop| hop.to));
            let channels = hops.iter().map(|hop| hop.channel.into());
            record.extend(record![
                "path" => Value::Numbers(path.collect()),
                "channels" => Value::Numbers(channels.collect()),
            ]);
        }
        record
    }

    fn explain(&self) -> Result<Explanation, Error> {
        let hops = self.balanced_hops();
        Ok(explain::net::route(&self.network, self.ends, &self.route, hops.as_deref()))
    }

    fn draw(&self) -> Result<String, Error> {
        Ok(picture::net::route(&self.network, self.ends, &self.route))
    }
}
