//! Exhaustive search for the best steps.
//!
//! A search covers every set of so many distinct steps from `1..=n/2`, or from `1..n` if the
//! network is directed. It skips a set only where a proof in `docs/search.md` shows that the set
//! cannot win, or that it is the same network as another.
//!
//! ```
//! use ringstep::circulant::Direction;
//! use ringstep::circulant::search::{Ranking, Search};
//!
//! let search = Search::new(3, Direction::Undirected)?.ring(true).ranking(Ranking::Mean).all(true);
//! let optimum = search.run(30)?;
//! assert_eq!((optimum.diameter(), optimum.distance_sum()), (3, 57));
//! let winners: Vec<String> = optimum.winners().map(|network| network.to_string()).collect();
//! assert_eq!(winners, ["C(30; 1, 5, 8)", "C(30; 1, 8, 12)"]);
//! # Ok::<(), ringstep::Error>(())
//! ```

mod by_lattice;
mod kernel;
mod leaders;
mod many_steps;
mod optimum;
mod size;
mod space;

use std::ops::ControlFlow;

pub use kernel::Kernel;
pub use optimum::Optimum;
pub use size::Size;

use super::progress::unobserved;
use super::{Direction, Progress};
use crate::MAX_OPERAND;
use crate::error::{Error, in_range, operand, within_limit};
use space::Space;

/// The most steps that a search takes.
const MAX_STEPS: usize = 16;

/// What makes one network better than another.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Ranking {
    /// The smaller diameter; among equals, the smaller mean distance.
    #[default]
    Diameter,
    /// The smaller mean distance; among equals, the smaller diameter.
    Mean,
}

/// A kind of search, which can be [`run`](Self::run) for any number of nodes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Search {
    step_count: usize,
    direction: Direction,
    ring: bool,
    ranking: Ranking,
    all: bool,
    kernel: Kernel,
}

impl Search {
    /// A search among all sets of `step_count` steps, by diameter, for one winner.
    ///
    /// **Limits.** `step_count` is from 1 to 16, else [`Error::OutOfRange`].
    pub fn new(step_count: usize, direction: Direction) -> Result<Self, Error> {
        in_range("step_count", step_count as u64, 1, MAX_STEPS as u64)?;
        let (ranking, kernel) = Default::default();
        Ok(Search { step_count, direction, ring: false, ranking, all: false, kernel })
    }

    /// Sets whether only the sets that hold the step 1 take part.
    #[must_use]
    pub fn ring(self, ring: bool) -> Self {
        Search { ring, ..self }
    }

    /// Sets the order of merit.
    #[must_use]
    pub fn ranking(self, ranking: Ranking) -> Self {
        Search { ranking, ..self }
    }

    /// Sets whether every winner is kept, or only the lexicographically least.
    #[must_use]
    pub fn all(self, all: bool) -> Self {
        Search { all, ..self }
    }

    /// Sets the widest vector instructions to use. The result is the same with any of them.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        Search { kernel, ..self }
    }

    /// The number of distinct steps in each set.
    pub fn step_count(&self) -> usize {
        self.step_count
    }

    /// Whether the links go one way or both.
    pub fn direction(&self) -> Direction {
        self.direction
    }

    /// Whether only the sets that hold the step 1 take part.
    pub fn is_ring(&self) -> bool {
        self.ring
    }

    /// The order of merit.
    pub fn ranked_by(&self) -> Ranking {
        self.ranking
    }

    /// Whether every winner is kept.
    pub fn keeps_all(&self) -> bool {
        self.all
    }

    /// The widest vector instructions that may be used.
    pub fn widest_kernel(&self) -> Kernel {
        self.kernel
    }

    /// The fewest nodes that have this many distinct steps.
    pub fn min_nodes(&self) -> u64 {
        let steps = self.step_count as u64;
        if self.direction.is_directed() { steps + 1 } else { 2 * steps }
    }

    /// The most nodes that this search takes: 10^18 for one step, 10^12 for two, else 100,000.
    pub fn max_nodes(&self) -> u64 {
        match self.step_count {
            1 => MAX_OPERAND,
            2 => 1_000_000_000_000,
            _ => many_steps::MAX_NODES,
        }
    }

    /// Finds the best networks with `n` nodes.
    ///
    /// Three or more steps run on rayon's current thread pool. The result does not depend on it.
    ///
    /// **Limits.** `n` is at least [`min_nodes`](Self::min_nodes), else [`Error::OutOfRange`], and
    /// at most [`max_nodes`](Self::max_nodes), else [`Error::TooLarge`]. Keeping all winners ends
    /// in [`Error::TooManyWinners`] if their classes take more than 64 MB.
    ///
    /// **Cost.** For two steps, about `√n` candidates at `O(log n)` each. For `k` steps it grows
    /// like `n^k`, and nothing is refused as too slow: ask for the [`size`](Self::size) first.
    ///
    /// ```
    /// use ringstep::circulant::{Direction, search::Search};
    ///
    /// // The best network may have no step that is coprime to n.
    /// let optimum = Search::new(3, Direction::Undirected)?.run(312)?;
    /// assert_eq!(optimum.least().steps(), [4, 28, 39]);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn run(&self, n: u64) -> Result<Optimum, Error> {
        self.run_with(n, unobserved)
    }

    /// As [`run`](Self::run), with an observer of its [`Progress`] that can cancel it.
    pub fn run_with(
        &self,
        n: u64,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Optimum, Error> {
        let space = self.space(n)?;
        within_limit("n for this search", n, self.max_nodes())?;
        let classes = match self.step_count {
            // A single step connects the ring only if it is a unit.
            1 => vec![1],
            2 => by_lattice::search(&space, &observer)?,
            _ => many_steps::search(&space, &observer)?,
        };
        Optimum::new(space, classes.into())
    }

    fn space(&self, n: u64) -> Result<Space, Error> {
        operand("n for this many steps", n, self.min_nodes())?;
        Ok(Space { n, search: *self })
    }
}
