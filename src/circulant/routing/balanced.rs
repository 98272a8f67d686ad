//! The table of balanced routes.

use std::ops::ControlFlow;

use super::legs::{Rings, free_class};
use super::{balance, offset_between};
use crate::arithmetic::{add_mod, sub_mod};
use crate::circulant::progress::unobserved;
use crate::circulant::{Circulant, Progress};
use crate::error::{Error, Parameter, within_limit};

/// The greatest degree: the index of a link then fits in a byte.
const MAX_DEGREE: u64 = 256;

/// The most nodes times the degree. Choosing the routes then takes up to 600 MB.
const MAX_ENTRIES: u64 = 20_000_000;

/// One shortest route for each offset, the same from every node, chosen to spread the load.
///
/// A route takes its steps in the order of [`Circulant::steps`]. With the classes of its [`Hop`]s, no
/// routes can wait for one another in a cycle. A route is chosen whole at its source, since a node on
/// its way may have another route of its own to the same target.
#[derive(Debug, Clone)]
pub struct Routes {
    network: Circulant,
    components: u64,
    rings: Vec<Rings>,
    /// A row for each offset, with a column for each step.
    counts: Vec<i32>,
    loads: Vec<StepLoad>,
}

/// One hop of a balanced route.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hop {
    /// The node that it leaves.
    pub from: u64,
    /// The node that it reaches.
    pub to: u64,
    /// Its class of virtual channel, 0 or 1.
    pub channel: u8,
}

/// The routes over each link of one kind, when each node sends to every other that it can reach.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StepLoad {
    /// The step modulo `n`; negative for its links backwards.
    pub step: i64,
    /// The number of routes.
    pub routes: u64,
}

pub(in crate::circulant) fn check_size(network: &Circulant) -> Result<(), Error> {
    // The table has a column for each step as it was given, even for one that adds no link.
    let width = network.degree().max(network.steps().len()).max(1) as u64;
    within_limit("the degree for balanced routes", network.degree() as u64, MAX_DEGREE)?;
    within_limit(
        Parameter::N.as_in("n for balanced routes of this degree"),
        network.n(),
        MAX_ENTRIES / width,
    )
}

impl Circulant {
    /// The balanced routes.
    ///
    /// **Formula.** Every link of one signed step carries the sum of that step's counts, so this chooses
    /// among tied shortest routes to make the greatest such sum small. The choice is the same on any
    /// machine, but may be another in a later release.
    ///
    /// **Limits.** A degree of 256, and `n` times the degree at most 2·10^7, else [`Error::TooLarge`].
    /// If the network is given with more steps than its degree, their number counts instead.
    ///
    /// **Cost.** Rounds of `O(n·k)`, as a rule fewer than ten. The table has 4 bytes for each node and step.
    ///
    /// ```
    /// let network: ringstep::circulant::Circulant = "C(256; 1, 4, 19, 67, 112)".parse()?;
    /// let routes = network.balanced_routes()?;
    /// assert_eq!(routes.link_load(), 75);
    /// assert_eq!(routes.counts(10, 25)?, [0, -1, 1, 0, 0]);
    /// assert_eq!(routes.hops(10, 25)?.map(|hop| hop.to).collect::<Vec<_>>(), [6, 25]);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn balanced_routes(&self) -> Result<Routes, Error> {
        self.balanced_routes_with(unobserved)
    }

    /// As [`balanced_routes`](Self::balanced_routes), with an observer of its [`Progress`].
    pub fn balanced_routes_with(
        &self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Routes, Error> {
        check_size(self)?;
        let balance::Table { counts, loads } = balance::choose(self, &observer)?;
        let rings = self.steps().iter().map(|&step| Rings::new(self.n(), step)).collect();
        Ok(Routes { network: self.clone(), components: self.components(), rings, counts, loads })
    }
}

impl Routes {
    /// How often the route takes each step, in the order of [`Circulant::steps`]; negative for backwards.
    ///
    /// **Limits.** The nodes are below `n`, else [`Error::OutOfRange`], and connected, else
    /// [`Error::Unreachable`]. **Cost.** One look-up.
    #[inline]
    pub fn counts(&self, from: u64, to: u64) -> Result<&[i32], Error> {
        let offset = offset_between(self.network.n(), from, to)?;
        if self.components > 1 && !offset.is_multiple_of(self.components) {
            return Err(Error::Unreachable { from, to });
        }
        Ok(&self.counts[offset as usize * self.rings.len()..][..self.rings.len()])
    }

    /// The route's hops, in order. **Limits.** As [`counts`](Self::counts). **Cost.** `O(1)` a hop.
    pub fn hops(&self, from: u64, to: u64) -> Result<impl Iterator<Item = Hop>, Error> {
        let n = self.network.n();
        let counts = self.counts(from, to)?;
        let mut node = from;
        let free = free_class(sub_mod(to, from, n));
        Ok(self.rings.iter().zip(counts).flat_map(move |(rings, &count)| {
            let hops = u64::from(count.unsigned_abs());
            let stride = if count < 0 { n - rings.step } else { rings.step };
            let hops_to_mark = rings.hops_to_mark(node, count > 0);
            let passes_mark = hops_to_mark < hops;
            let mut next = node;
            node = (node + hops * stride) % n;
            (0..hops).map(move |taken| {
                let from = next;
                next = add_mod(from, stride, n);
                let channel = if !passes_mark {
                    free
                } else if taken < hops_to_mark {
                    0
                } else {
                    1
                };
                Hop { from, to: next, channel }
            })
        }))
    }

    /// The hops of the route to each offset, which is its distance. `None` if some offset has no route.
    pub(in crate::circulant) fn lengths(&self) -> Option<Vec<u32>> {
        if self.components > 1 {
            return None;
        }
        let width = self.rings.len();
        let length = |offset: usize| {
            let counts = &self.counts[offset * width..][..width];
            counts.iter().map(|count| count.unsigned_abs()).sum()
        };
        Some((0..self.network.n() as usize).map(length).collect())
    }

    /// The load of each kind of link, in the order of the steps, and forwards before backwards.
    pub fn loads(&self) -> &[StepLoad] {
        &self.loads
    }

    /// The routes over the busiest one-way link.
    pub fn link_load(&self) -> u64 {
        self.loads.iter().map(|load| load.routes).fold(0, u64::max)
    }
}
