//! The search for the best steps. Its public face is [`circulant::search`](crate::circulant::search).
//!
//! | Module | Job |
//! |---|---|
//! | [`space`] | The step sets of one search for one size, and their symmetry. |
//! | [`incumbent`] | The best networks so far, which all threads share. |
//! | [`exact`] | The exhaustive methods. Only these prove anything. |
//! | [`heuristic`] | Good networks without a proof. |
//! | [`job`] | The search for one size, which gives those two their turns. |
//! | [`largest`] | The most nodes for a degree and a diameter, by a job for each size. |
//! | [`kernel`] | The vector instructions, and all the `unsafe` code of the crate. |
//!
//! Nothing here reads a clock or a file. A [`Turn`](turn::Turn) says how long work may go on.

mod exact;
mod figures;
mod half_step;
mod heuristic;
mod incumbent;
mod job;
mod kernel;
mod largest;
mod optimum;
mod outcome;
mod part;
mod reach;
mod signal;
mod size;
mod space;
#[cfg(feature = "front-end")]
mod stored;
mod turn;

use std::ops::ControlFlow;

#[cfg(feature = "front-end")]
pub(crate) use figures::Figures;
pub use job::Job;
pub use kernel::Kernel;
#[cfg(feature = "report")]
pub(crate) use largest::Cell;
pub use largest::{Bracket, Largest};
pub use optimum::Optimum;
pub use outcome::{Outcome, Unproven};
pub use part::Part;
pub use size::{LowerBounds, Size};
#[cfg(feature = "front-end")]
pub(crate) use {
    job::SavedJob,
    largest::SavedLargest,
    stored::Remeasurer,
    turn::{Clock, Turn},
};

use crate::MAX_OPERAND;
use crate::circulant::progress::unobserved;
use crate::circulant::{Direction, Progress};
use crate::error::{Error, Parameter, in_range, invalid, operand, within_limit};
use space::Space;

/// The most steps that a search takes.
const MAX_STEPS: usize = 16;

/// The most nodes for the search of lattices, which then takes some seconds.
const MAX_LATTICE_NODES: u64 = 1_000_000_000_000;

/// The most nodes for two steps with a longest step, where up to about n pairs are measured one by one.
const MAX_PAIR_NODES: u64 = 10_000_000;

/// The most nodes for the heuristics, at which measuring one network takes a fraction of a second.
const MAX_HEURISTIC_NODES: u64 = 20_000_000;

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

#[cfg(feature = "front-end")]
impl crate::choice::Choice for Ranking {
    const PARAMETER: Parameter = Parameter::Ranking;
    const NAMES: &'static [(Self, &'static str)] =
        &[(Ranking::Diameter, "diameter"), (Ranking::Mean, "mean")];
}

/// A kind of search, which can be [`run`](Self::run) for any number of nodes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Search {
    /// The number of steps to choose. It leaves out the n/2 of an odd degree.
    free_steps: usize,
    /// The degree is fixed, so the step n/2, which gives one link and not two, is not among the choices.
    by_degree: bool,
    /// The step n/2 is added to every set, which makes the degree odd.
    half: bool,
    max_step: Option<u64>,
    classes: bool,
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
        in_range(Parameter::StepCount, step_count as u64, 1, MAX_STEPS as u64)?;
        Ok(Search {
            free_steps: step_count,
            by_degree: false,
            half: false,
            max_step: None,
            classes: false,
            direction,
            ring: false,
            ranking: Ranking::default(),
            all: false,
            kernel: Kernel::default(),
        })
    }

    /// A search among the networks with exactly `degree` links at each node: `⌊degree/2⌋` steps below
    /// `n/2`, and for an odd degree the step `n/2`, which needs an even `n`. If the links are
    /// directed, it is the same as [`new`](Self::new).
    ///
    /// **Limits.** `degree` is from 2 to 32, or if directed from 1 to 16, else [`Error::OutOfRange`].
    ///
    /// ```
    /// use ringstep::circulant::{Direction, search::Search};
    ///
    /// assert_eq!(Search::with_degree(5, Direction::Undirected)?.run(32)?.least().steps(), [1, 6, 16]);
    /// # Ok::<(), ringstep::Error>(())
    /// ```
    pub fn with_degree(degree: usize, direction: Direction) -> Result<Self, Error> {
        if direction.is_directed() {
            in_range(Parameter::Degree, degree as u64, 1, MAX_STEPS as u64)?;
            return Search::new(degree, direction);
        }
        in_range(Parameter::Degree, degree as u64, 2, 2 * MAX_STEPS as u64)?;
        Ok(Search { by_degree: true, half: degree % 2 == 1, ..Search::new(degree / 2, direction)? })
    }

    /// Sets the longest step: only the sets take part whose every step has `min(s, n − s)` at most
    /// this, the `n/2` of an odd degree aside.
    #[must_use]
    pub fn max_step(self, max_step: Option<u64>) -> Self {
        Search { max_step, ..self }
    }

    /// Sets whether the winners are the least set of each class, where [`all`](Self::all) has every
    /// set. A class is the sets that a unit multiplies into one another. They are isomorphic, and
    /// so may two classes be, as are those of C(16; 1, 2, 7) and C(16; 1, 6, 7).
    #[must_use]
    pub fn classes(self, classes: bool) -> Self {
        Search { classes, all: self.all && !classes, ..self }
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
        Search { all, classes: self.classes && !all, ..self }
    }

    /// Sets the widest vector instructions to use. The result is the same with any of them.
    #[must_use]
    pub fn kernel(self, kernel: Kernel) -> Self {
        Search { kernel, ..self }
    }

    /// The number of distinct steps in each set, with the `n/2` of an odd degree.
    pub fn step_count(&self) -> usize {
        self.free_steps + usize::from(self.half)
    }

    /// The links at each node, if the search fixes them. [`new`](Self::new) does not for undirected
    /// links, since one of its steps may be `n/2`.
    pub fn degree(&self) -> Option<usize> {
        match self.direction {
            Direction::Directed => Some(self.free_steps),
            Direction::Undirected => self.by_degree.then_some(self.free_steps + self.step_count()),
        }
    }

    /// The longest step allowed, if there is a limit.
    pub fn step_limit(&self) -> Option<u64> {
        self.max_step
    }

    /// Whether the least set of each winning class is kept.
    pub fn keeps_classes(&self) -> bool {
        self.classes
    }

    /// Whether it has more than one winner if several tie.
    pub(crate) fn keeps_ties(&self) -> bool {
        self.all || self.classes
    }

    /// Whether the two differ at most in their kernels, which change no result.
    fn asks_the_same_as(&self, other: &Search) -> bool {
        self.kernel(other.kernel) == *other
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
        self.degree().map_or(2 * self.free_steps, |degree| degree + 1) as u64
    }

    /// The most nodes that an exhaustive search takes: 10^18 up to degree 3, 10^12 for two steps or
    /// degree 5, else 100,000. With a longest step, two steps take 10^7 and degree 5 takes 100,000.
    pub fn max_nodes(&self) -> u64 {
        match self.free_steps {
            1 => MAX_OPERAND,
            2 if self.max_step.is_none() => MAX_LATTICE_NODES,
            2 if !self.half => MAX_PAIR_NODES,
            _ => exact::many_steps::MAX_NODES,
        }
    }

    /// The most nodes that a [timed](Job::run_for) search takes: at least 2·10^7. Measuring one
    /// network then takes a fraction of a second.
    pub fn max_timed_nodes(&self) -> u64 {
        self.max_nodes().max(MAX_HEURISTIC_NODES)
    }

    /// Finds the best networks with `n` nodes.
    ///
    /// Three or more steps run on rayon's current thread pool. The result does not depend on it.
    ///
    /// **Limits.** `n` is at least [`min_nodes`](Self::min_nodes), else [`Error::OutOfRange`], and
    /// at most [`max_nodes`](Self::max_nodes), else [`Error::TooLarge`]. An odd degree needs an even
    /// `n`, and a longest step must leave enough steps, else [`Error::Invalid`]. Keeping all winners ends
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
        self.space(n)?;
        within_limit(Parameter::N.as_in("n for this search"), n, self.max_nodes())?;
        match self.start(n)?.run(observer)? {
            Outcome::Proven(optimum) => Ok(optimum),
            Outcome::Unproven(_) => Err(Error::Cancelled),
        }
    }

    /// The step sets for `n` nodes, if there are any.
    fn space(&self, n: u64) -> Result<Space, Error> {
        operand(Parameter::N.as_in("n for this many steps"), n, self.min_nodes())?;
        if self.half && n % 2 == 1 {
            return Err(invalid(
                Parameter::N,
                format!("is {n}, but must be even for an odd degree"),
            ));
        }
        let space = Space { n, search: *self };
        let steps = self.free_steps as u64;
        if let Some(limit) = self.max_step
            && space.choices() < steps
        {
            return Err(invalid(
                Parameter::MaxStep,
                format!("is {limit}, which leaves fewer than {steps} steps to choose"),
            ));
        }
        Ok(space)
    }
}
