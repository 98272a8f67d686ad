//! The figures that decide whether a network is worth building.

mod bisection;
mod cut;
mod failures;
#[cfg(feature = "report")]
mod moore;
mod relabel;
mod spectrum;
mod usual;

use std::ops::ControlFlow;

#[cfg(feature = "report")]
pub(crate) use moore::MooreBound;
pub use usual::{Topology, UsualChoice};

use super::progress::unobserved;
use super::{Circulant, Progress, Stats, StepLoad, routing};
use crate::error::{Error, Parameter, within_limit};

/// The most nodes of an assessment, which tries every renumbering and keeps several words a node.
const MAX_NODES: u64 = 1_000_000;

/// The routes, the cut, the failures and the spectrum each count for an equal share of the progress.
const STAGES: u64 = 4;
const PROGRESS_PER_STAGE: u64 = 1000;

/// A designer's figures for one network. Those that need it to be connected are `None` if it is not.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Assessment {
    /// The distances.
    pub stats: Option<Stats>,
    /// The routes over the busiest one-way link, when each node sends to every other by the
    /// [balanced routes](Circulant::balanced_routes).
    ///
    /// It is also the time that bandwidth sets for an all-to-all exchange by those routes, if a link
    /// carries one message in a unit of time.
    pub link_load: Option<u64>,
    /// The distance sum over the degree, rounded up. No routing has a smaller load.
    pub link_load_bound: Option<u64>,
    /// The load of each kind of link, from the routes that there are.
    pub loads: Vec<StepLoad>,
    /// No ⌊n/2⌋ nodes have fewer links to the others. If directed, these are the arcs in one direction.
    pub bisection_at_least: u64,
    /// The nodes of [`cut`](Self::cut) have so many links to the others.
    pub bisection_at_most: u64,
    /// One half of the least cut found: ⌊n/2⌋ nodes, in increasing order.
    pub cut: Vec<u64>,
    /// The greatest diameter once any one link has failed, both ways if it is undirected. `None` if
    /// that can disconnect the network.
    pub diameter_after_link_failure: Option<u64>,
    /// The greatest diameter of the other nodes once any one node has failed, or `None` likewise.
    pub diameter_after_node_failure: Option<u64>,
    /// The least that the greatest `min(s, n − s)` can be made by renumbering the nodes with a unit.
    /// The step n/2 of an undirected network is left out, since no unit moves it.
    pub longest_step: u64,
    /// The distinct steps after such a renumbering, in increasing order and without that n/2.
    pub shortest_steps: Vec<u64>,
    /// That renumbering gives node `v` the number `v` times this, modulo `n`.
    pub multiplier: u64,
    /// How fast averaging with one's neighbours converges: 1 less the second greatest modulus among
    /// the eigenvalues of (I + A)/(degree + 1), where A is the adjacency matrix. It is 0 if the network
    /// is disconnected, and 1 for one node. It is right to one part in a million, however small.
    pub spectral_gap: f64,
    /// The cut is near the nodes whose product with this lies in the first half of the ring.
    #[cfg_attr(not(feature = "report"), expect(dead_code))]
    pub(crate) cut_multiplier: u64,
}

impl Circulant {
    /// The load, the bisection, the effect of a failure, the shortest wiring, and the spectral gap.
    ///
    /// **Formula.** `docs/networks.md` has each method. The bisection is bounded from both sides, and the
    /// spectral gap is a close approximation. All other figures are exact.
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
            move |stage: Progress| {
                let within_stage = PROGRESS_PER_STAGE * stage.done / stage.total.max(1);
                observer(Progress {
                    done: PROGRESS_PER_STAGE * index + within_stage,
                    total: STAGES * PROGRESS_PER_STAGE,
                })
            }
        };
        let routes = self.balanced_routes_with(stage(0))?;
        let relabelled = relabel::shortest(self);
        let cut = cut::least_found(self, relabelled.multiplier, &stage(1))?;
        let mut figures = Assessment {
            stats: None,
            link_load: None,
            link_load_bound: None,
            loads: routes.loads().to_vec(),
            bisection_at_least: 0,
            bisection_at_most: cut.links,
            cut: cut.nodes,
            diameter_after_link_failure: None,
            diameter_after_node_failure: None,
            longest_step: relabelled.longest,
            shortest_steps: relabelled.steps,
            multiplier: relabelled.multiplier,
            spectral_gap: 0.0,
            cut_multiplier: cut.multiplier,
        };
        // The balanced routes are shortest ones, so their lengths spare a traversal.
        let Some(distances) = routes.lengths() else {
            return Ok(figures);
        };
        let stats = self.stats_from_distances(&distances);
        let diameters = failures::diameters(self, &distances, stats.diameter(), &stage(2))?;
        let degree = self.degree().max(1) as u64;
        figures.link_load = Some(routes.link_load());
        figures.link_load_bound = Some((stats.distance_sum() as u64).div_ceil(degree));
        figures.bisection_at_least = bisection::lower_bound(self, routes.link_load());
        figures.diameter_after_link_failure = diameters.after_link_failure;
        figures.diameter_after_node_failure = diameters.after_node_failure;
        figures.spectral_gap = spectrum::gap(self, &stage(3))?;
        figures.stats = Some(stats);
        Ok(figures)
    }
}

/// How many places a residue is from 0, the short way round.
fn span(residue: u64, n: u64) -> u64 {
    residue.min(n - residue)
}
