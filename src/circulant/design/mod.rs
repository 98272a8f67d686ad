//! The figures that decide whether a network is worth building.

mod bisection;
mod cut;
mod failures;
mod relabel;
mod usual;

use std::ops::ControlFlow;

pub use usual::{Topology, UsualChoice};

use super::progress::{report, unobserved};
use super::{Circulant, Progress, Stats, StepLoad, routing};
use crate::error::{Error, Parameter, within_limit};

const MAX_NODES: u64 = 1_000_000;

/// A designer's figures for one network. Those that need it to be connected are `None` if it is not.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Assessment {
    /// The distances.
    pub stats: Option<Stats>,
    /// The routes over the busiest one-way link, when each node sends to every other by the
    /// [balanced routes](Circulant::balanced_routes).
    pub link_load: Option<u64>,
    /// The distance sum over the degree, rounded up. No routing has a smaller load.
    pub link_load_bound: Option<u64>,
    /// The load of each kind of link, from the routes that there are.
    pub loads: Vec<StepLoad>,
    /// No ⌊n/2⌋ nodes have fewer links to the others. If directed, these are the arcs in one direction.
    pub bisection_at_least: u64,
    /// The nodes of [`cut`](Self::cut) have so many.
    pub bisection_at_most: u64,
    /// ⌊n/2⌋ nodes, in increasing order.
    pub cut: Vec<u64>,
    /// The greatest diameter once any one link has failed, both ways if it is undirected. `None` if
    /// that can disconnect the network.
    pub diameter_after_link_failure: Option<u64>,
    /// The same for the others once any one node has failed.
    pub diameter_after_node_failure: Option<u64>,
    /// The least that the greatest `min(s, n − s)` can be made by renumbering the nodes with a unit.
    /// The step n/2 of an undirected network is left out, since no unit moves it.
    pub longest_step: u64,
    /// The distinct steps after such a renumbering, in increasing order and without that n/2.
    pub shortest_steps: Vec<u64>,
    /// That renumbering gives node `v` the number `v` times this, modulo `n`.
    pub multiplier: u64,
    /// The cut is near the nodes whose product with this lies in the first half of the ring.
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) cut_multiplier: u64,
}

impl Circulant {
    /// The load, the bisection, the effect of a failure, and the shortest wiring.
    ///
    /// **Formula.** `docs/networks.md` has each method. The bisection is bounded from both sides; all
    /// other figures are exact.
    ///
    /// **Limits.** `n ≤ 10^6`, and those of [`balanced_routes`](Self::balanced_routes), else [`Error::TooLarge`].
    ///
    /// **Cost.** Some dozens of traversals.
    ///
    /// ```
    /// let network: ringstep::circulant::Circulant = "C(256; 1, 92)".parse()?;
    /// let figures = network.assess()?;
    /// assert_eq!((figures.bisection_at_most, figures.shortest_steps), (44, vec![11, 12]));
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn assess(&self) -> Result<Assessment, Error> {
        self.assess_with(unobserved)
    }

    /// As [`assess`](Self::assess), with an observer of its [`Progress`].
    pub fn assess_with(
        &self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Assessment, Error> {
        within_limit(Parameter::N.as_in("n for an assessment"), self.n(), MAX_NODES)?;
        routing::check_size(self)?;
        let observer = &observer;
        let stage = |index: u64| {
            move |own: Progress| {
                observer(Progress {
                    done: 1000 * index + 1000 * own.done / own.total.max(1),
                    total: 3000,
                })
            }
        };
        let (stats, routes) = (self.stats()?, self.balanced_routes_with(stage(0))?);
        let link_load = stats.as_ref().map(|_| routes.link_load());
        let relabelled = relabel::shortest(self);
        let cut = cut::least_found(self, relabelled.multiplier, &stage(1))?;
        let [link, node] = match &stats {
            Some(stats) => failures::diameters(self, stats.diameter(), &stage(2))?,
            None => [None; 2],
        };
        report(observer, Progress { done: 1, total: 1 })?;
        Ok(Assessment {
            link_load,
            link_load_bound: stats
                .as_ref()
                .map(|stats| (stats.distance_sum() as u64).div_ceil(self.degree().max(1) as u64)),
            stats,
            loads: routes.loads().to_vec(),
            bisection_at_least: link_load.map_or(0, |load| bisection::lower_bound(self, load)),
            bisection_at_most: cut.links,
            cut: cut.nodes,
            diameter_after_link_failure: link,
            diameter_after_node_failure: node,
            longest_step: relabelled.longest,
            shortest_steps: relabelled.steps,
            multiplier: relabelled.multiplier,
            cut_multiplier: cut.multiplier,
        })
    }
}

/// How many places a residue is from 0, the short way round.
fn span(residue: u64, n: u64) -> u64 {
    residue.min(n - residue)
}
