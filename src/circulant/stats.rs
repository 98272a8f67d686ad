//! The distances in one network.

use std::ops::ControlFlow;

use super::bounds::{ideal_ball_size, ideal_ball_size_with_half};
use super::progress::unobserved;
use super::traversal::Traversal;
use super::two_step::{Lattice, Shape};
use super::{Circulant, Mean, Progress};
use crate::error::Error;

/// The most bands that a histogram has. It bounds what a traversal remembers.
const MAX_BANDS: usize = 256;

/// The distances from any one node of a connected network to all nodes.
#[derive(Debug, Clone)]
pub struct Stats {
    n: u64,
    steps: usize,
    directed: bool,
    /// One of the steps is n/2, and adds a single link.
    has_half: bool,
    diameter: u64,
    distance_sum: u128,
    balls: BallSizes,
}

/// Where ball sizes come from.
#[derive(Debug, Clone)]
enum BallSizes {
    Computed(Shape),
    /// Entry `i` counts the nodes at a distance below `(i + 1) << shift`.
    Counted {
        shift: u32,
        sizes: Vec<u64>,
    },
}

/// The figures so far of a count that goes outwards from node 0, one level of distance at a time.
struct Tally {
    distance: u64,
    /// The sum stays below n² ≤ 10^18.
    distance_sum: u64,
    reached: u64,
    /// The ball sizes, as in [`BallSizes::Counted`].
    shift: u32,
    sizes: Vec<u64>,
}

impl Tally {
    /// The tally of node 0 alone.
    fn new() -> Self {
        // Most networks have a smaller diameter than this, and so the list seldom grows.
        let sizes = Vec::with_capacity(32);
        Tally { distance: 0, distance_sum: 0, reached: 1, shift: 0, sizes }
    }

    /// Counts the nodes that are one hop further than the last.
    #[inline]
    fn add_level(&mut self, nodes: u64) {
        self.distance += 1;
        if self.distance.trailing_zeros() >= self.shift {
            self.sizes.push(self.reached);
            if self.sizes.len() == MAX_BANDS {
                // Each two bands become one.
                self.sizes = self.sizes.iter().copied().skip(1).step_by(2).collect();
                self.shift += 1;
            }
        }
        self.distance_sum += self.distance * nodes;
        self.reached += nodes;
    }

    fn into_stats(self, network: &Circulant) -> Stats {
        let balls = BallSizes::Counted { shift: self.shift, sizes: self.sizes };
        Stats::new(network, self.distance, self.distance_sum.into(), balls)
    }
}

/// One row of a histogram of distances.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Band {
    /// The least distance in the band.
    pub first: u64,
    /// The greatest distance in the band.
    pub last: u64,
    /// The number of nodes at those distances.
    pub nodes: u64,
    /// The number there would be if different hop counts led to different nodes until all `n`
    /// are reached. The step n/2 of an undirected network counts at most once, in one direction.
    pub ideal: u64,
}

impl Circulant {
    /// The diameter and the other figures of distance, or `None` if the network is disconnected.
    ///
    /// **Formula.** For one or two distinct steps, closed forms over the shape that the shortest
    /// routes fill. For more, one breadth-first traversal.
    ///
    /// **Limits.** Three or more distinct steps need `n ≤ 10^9`, else [`Error::TooLarge`].
    ///
    /// **Cost.** `O(log n)` for one or two steps. Else `O(n·k)` time, and from `n/8` to `n/2` bytes;
    /// with hundreds of steps up to 64 MB more.
    ///
    /// ```
    /// use ringstep::circulant::{Circulant, Direction};
    ///
    /// let stats = Circulant::new(64, &[1, 14], Direction::Undirected)?.stats()?.unwrap();
    /// assert_eq!((stats.diameter(), stats.distance_sum()), (6, 238));
    /// assert!(Circulant::new(12, &[2, 4], Direction::Undirected)?.stats()?.is_none());
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn stats(&self) -> Result<Option<Stats>, Error> {
        self.stats_with(unobserved)
    }

    /// As [`stats`](Self::stats), with an observer of a traversal's [`Progress`].
    pub fn stats_with(
        &self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Option<Stats>, Error> {
        if self.components() > 1 {
            return Ok(None);
        }
        if let Some(stats) = self.stats_in_closed_form() {
            return Ok(Some(stats));
        }
        let mut traversal =
            Traversal::new(self.n(), self.offsets(), self.is_directed(), &observer)?;
        let mut tally = Tally::new();
        loop {
            let nodes = traversal.advance(&mut ())?;
            if nodes == 0 {
                return Ok(Some(tally.into_stats(self)));
            }
            tally.add_level(nodes);
        }
    }

    /// The figures of a connected network, given the distance to each of its nodes.
    pub(super) fn stats_from_distances(&self, distances: &[u32]) -> Stats {
        if let Some(stats) = self.stats_in_closed_form() {
            return stats;
        }
        let diameter = *distances.iter().max().expect("a network has a node");
        let mut levels = vec![0; diameter as usize + 1];
        for &distance in distances {
            levels[distance as usize] += 1;
        }
        let mut tally = Tally::new();
        for &nodes in &levels[1..] {
            tally.add_level(nodes);
        }
        tally.into_stats(self)
    }

    /// The figures of a connected network, if it has at most two distinct steps.
    fn stats_in_closed_form(&self) -> Option<Stats> {
        let (a, b) = self.two_steps()?;
        let shape = Shape::new(&Lattice::new(self.n(), a, b), self.is_directed());
        Some(Stats::new(self, shape.diameter(), shape.distance_sum(), BallSizes::Computed(shape)))
    }
}

impl Stats {
    fn new(network: &Circulant, diameter: u64, distance_sum: u128, balls: BallSizes) -> Self {
        Stats {
            n: network.n(),
            steps: network.distinct_steps().len(),
            directed: network.is_directed(),
            has_half: network.has_half_step(),
            diameter,
            distance_sum,
            balls,
        }
    }

    /// The greatest distance.
    pub fn diameter(&self) -> u64 {
        self.diameter
    }

    /// The sum of the distances.
    pub fn distance_sum(&self) -> u128 {
        self.distance_sum
    }

    /// The mean distance to the other nodes, exactly.
    pub fn mean_distance(&self) -> Mean {
        Mean::new(self.distance_sum, self.n)
    }

    /// The exact number of nodes at each distance, from 0 to the diameter.
    ///
    /// Distances are grouped into equal bands, a power of two wide, until there are at most
    /// `max_bands` (taken as at least 1 and at most 256). **Cost.** `O(k)` a band.
    ///
    /// ```
    /// use ringstep::circulant::{Circulant, Direction};
    ///
    /// let stats = Circulant::new(13, &[1, 2], Direction::Undirected)?.stats()?.unwrap();
    /// let rows: Vec<_> = stats.histogram(10).iter().map(|band| (band.nodes, band.ideal)).collect();
    /// assert_eq!(rows, [(1, 1), (4, 4), (4, 8), (4, 0)]);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn histogram(&self, max_bands: usize) -> Vec<Band> {
        let bands = max_bands.clamp(1, MAX_BANDS) as u64;
        let width = (self.diameter + 1).div_ceil(bands).next_power_of_two();
        let mut histogram = Vec::new();
        let mut nodes_before = 0;
        let mut ideal_before = 0;
        for index in 0..=self.diameter / width {
            let first = index * width;
            let last = (first + width - 1).min(self.diameter);
            let nodes_within = self.ball_size(last);
            let ideal_within = self.ideal_ball_size(last);
            histogram.push(Band {
                first,
                last,
                nodes: nodes_within - nodes_before,
                ideal: ideal_within - ideal_before,
            });
            nodes_before = nodes_within;
            ideal_before = ideal_within;
        }
        histogram
    }

    fn ideal_ball_size(&self, radius: u64) -> u64 {
        if self.has_half {
            ideal_ball_size_with_half(self.steps - 1, radius, self.n)
        } else {
            ideal_ball_size(self.steps, self.directed, radius, self.n)
        }
    }

    /// The diameter of the ideal network of this degree.
    #[cfg(feature = "report")]
    pub(crate) fn ideal_diameter(&self) -> u64 {
        crate::arithmetic::least_passing(|radius| self.ideal_ball_size(radius) == self.n)
    }

    /// The number of nodes within a radius, which must be the last distance of a band.
    fn ball_size(&self, radius: u64) -> u64 {
        if radius == self.diameter {
            return self.n;
        }
        match &self.balls {
            BallSizes::Computed(shape) => shape.ball_size(radius),
            BallSizes::Counted { shift, sizes } => sizes[(radius >> shift) as usize],
        }
    }
}
