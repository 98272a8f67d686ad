//! The distances in one network.

use std::ops::ControlFlow;

use super::bounds::{ideal_ball_size, ideal_ball_size_with_half};
use super::progress::{Observer, unobserved};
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

/// One row of a histogram of distances.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Band {
    /// The least distance in the band.
    pub first: u64,
    /// The greatest.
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
        let (n, steps, directed) = (self.n(), self.distinct_steps().len(), self.is_directed());
        let (diameter, distance_sum, balls) = match self.two_steps() {
            Some((a, b)) => {
                let shape = Shape::new(&Lattice::new(n, a, b), directed);
                (shape.diameter(), shape.distance_sum(), BallSizes::Computed(shape))
            }
            None => self.count_levels(&observer)?,
        };
        let has_half = !directed && self.degree() % 2 == 1;
        Ok(Some(Stats { n, steps, directed, has_half, diameter, distance_sum, balls }))
    }

    fn count_levels(&self, observer: Observer<'_>) -> Result<(u64, u128, BallSizes), Error> {
        let mut traversal = Traversal::new(self.n(), self.offsets(), self.is_directed(), observer)?;
        // The sum is below n² ≤ 10^18.
        let (mut distance, mut sum, mut reached) = (0u64, 0u64, 1);
        let (mut shift, mut sizes) = (0, Vec::new());
        while let nodes @ 1.. = traversal.advance(&mut ())? {
            distance += 1;
            if distance.trailing_zeros() >= shift {
                sizes.push(reached);
                if sizes.len() == MAX_BANDS {
                    sizes = sizes.into_iter().skip(1).step_by(2).collect();
                    shift += 1;
                }
            }
            sum += distance * nodes;
            reached += nodes;
        }
        Ok((distance, sum.into(), BallSizes::Counted { shift, sizes }))
    }
}

impl Stats {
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
        let mut before = (0, 0);
        let band = |index: u64| {
            let (first, last) = (index * width, ((index + 1) * width - 1).min(self.diameter));
            let sizes = (self.ball_size(last), self.ideal_ball_size(last));
            let band = Band { first, last, nodes: sizes.0 - before.0, ideal: sizes.1 - before.1 };
            before = sizes;
            band
        };
        (0..=self.diameter / width).map(band).collect()
    }

    fn ideal_ball_size(&self, radius: u64) -> u64 {
        match self.has_half {
            true => ideal_ball_size_with_half(self.steps - 1, radius, self.n),
            false => ideal_ball_size(self.steps, self.directed, radius, self.n),
        }
    }

    /// The diameter of the ideal network of this degree.
    #[cfg(feature = "report")]
    pub(crate) fn ideal_diameter(&self) -> u64 {
        crate::arithmetic::least_passing(|radius| self.ideal_ball_size(radius) == self.n)
    }

    /// For a radius at the end of a band.
    fn ball_size(&self, radius: u64) -> u64 {
        match &self.balls {
            _ if radius == self.diameter => self.n,
            BallSizes::Computed(shape) => shape.ball_size(radius),
            BallSizes::Counted { shift, sizes } => sizes[(radius >> shift) as usize],
        }
    }
}
