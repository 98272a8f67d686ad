//! The largest network for a degree and a diameter.
//!
//! The answer lies in a *bracket*, which is narrowed from both ends:
//!
//! - The *hunt* raises the lower end, with heuristics that find ever larger networks. Each thread
//!   has a [`hunter`], and they share one [`goal`].
//! - The [`scan`] lowers the upper end. From the size of the ideal ball down, it searches each size
//!   exhaustively for a network that meets the diameter. A size can have one though a smaller size
//!   has none, so no size is skipped.
//!
//! The search is finished when the scan has passed the size of the best network. At that size it
//! finds the network that [`Search::run`] ranks first, so the result does not depend on the hunt.
//! [`pacing`] shares the time between the two ends.

mod annealing;
mod candidate;
mod goal;
mod hunter;
mod leaping;
mod merge;
mod pacing;
#[cfg(feature = "front-end")]
mod saved;
mod scan;
mod skew;
mod start;
#[cfg(test)]
mod tests;
mod unimodular;

use rayon::prelude::*;

use super::signal::Signal;
use super::{Kernel, Part, Search};
use crate::circulant::progress::{Observer, unobserved};
use crate::circulant::{Circulant, Direction, Progress};
use crate::error::{Error, invalid};
use annealing::Find;
use candidate::Candidate;
use goal::Goal;
use hunter::Hunter;
#[cfg(feature = "front-end")]
pub(crate) use saved::SavedLargest;
use scan::Scan;

/// Each part numbers its hunters from a multiple of this, so no two parts draw the same numbers.
const HUNTERS_OF_A_PART: u64 = 1 << 32;

/// The two ends of a search for the [`Largest`] network, while it runs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bracket {
    /// The nodes of the largest network so far.
    pub n: u64,
    /// The greatest size that is not ruled out.
    pub upper_bound: u64,
    /// How far this run has come, in sizes or in time.
    pub progress: Progress,
}

/// What a search for the largest network asks: one cell of the degree-diameter table.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Cell {
    pub degree: usize,
    pub diameter: u64,
    pub direction: Direction,
}

/// Is told the two ends, which are the size of the best network and the upper bound.
type BracketMonitor<'a> = &'a (dyn Fn(u64, u64) -> Signal + Sync);

/// The search for the most nodes that a circulant of some degree can have within a diameter. It
/// holds a network from its start.
///
/// When the observer breaks, a run ends, and the next goes on from there. Work runs on rayon's
/// current thread pool.
///
/// ```
/// use std::ops::ControlFlow;
/// use ringstep::circulant::{Direction, search::Largest};
///
/// let mut largest = Largest::new(6, 5, Direction::Undirected)?;
/// largest.run(|_| ControlFlow::Continue(()))?;
/// assert!(largest.is_proven());
/// assert_eq!(largest.network().to_string(), "C(203; 1, 7, 57)");
/// # Ok::<(), ringstep::Error>(())
/// ```
pub struct Largest {
    /// The search for one size with this degree.
    search: Search,
    diameter: u64,
    /// The greatest size that the diameter may allow, before anything is searched.
    ceiling: u64,
    part: Part,
    /// The lower end.
    best: Candidate,
    /// The upper end.
    scan: Scan,
    /// One for each thread, once the hunt has begun.
    hunters: Vec<Hunter>,
    /// Skew matrices that the search of another cell has found, made to fit this one.
    starts: Vec<Find>,
    /// Those that do not fit this cell, as at a small diameter. They are kept for the next.
    unfit_starts: Vec<Find>,
    /// The number that seeded the latest hunter. Each new hunter takes the next one.
    last_round: u64,
    spent: pacing::TimeSpent,
}

impl Largest {
    /// For networks with exactly `degree` links at each node, as in [`Search::with_degree`], and a
    /// diameter of at most `diameter`.
    ///
    /// **Limits.** `diameter` is at least 1, else [`Error::OutOfRange`]. The ideal ball has at most 10^18
    /// nodes for one step, 10^12 for two and 10^9 for more, where `diameter` is also at most 100; else
    /// [`Error::Invalid`]. The step n/2 of an odd degree is not counted. **Cost.** Next to none, since the
    /// first network has a formula for its figures or only some hundreds of nodes.
    pub fn new(degree: usize, diameter: u64, direction: Direction) -> Result<Self, Error> {
        let search = Search::with_degree(degree, direction)?;
        let ceiling = start::ceiling(search, diameter)?;
        Ok(Largest {
            search,
            diameter,
            ceiling,
            part: Part::WHOLE,
            best: start::first_network(search, diameter),
            scan: Scan::from(ceiling),
            hunters: Vec::new(),
            starts: Vec::new(),
            unfit_starts: Vec::new(),
            last_round: 0,
            spent: pacing::TimeSpent::default(),
        })
    }

    /// Starts afresh on one share of the sizes, but keeps the network.
    #[must_use]
    pub fn part(mut self, part: Part) -> Self {
        self.part = part;
        // The hunters have the numbers of another part, and have spent their opening effort.
        self.hunters.clear();
        self.last_round = (part.index() - 1) * HUNTERS_OF_A_PART;
        self.spent = pacing::TimeSpent::default();
        self.scan_down_from(self.ceiling);
        self
    }

    /// Sets the widest vector instructions to use. A proven result is the same with any of them.
    #[must_use]
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        if kernel != self.search.kernel {
            // A hunter's counts are laid out for one kernel, so new hunters take over.
            self.hunters.clear();
        }
        self.search = self.search.kernel(kernel);
        self.best.space.search = self.search;
        if let Some(job) = &mut self.scan.job {
            job.set_kernel(kernel);
        }
        self
    }

    /// Offers a known network as the one to pass. This changes no proven result.
    ///
    /// **Limits.** It must have the degree and meet the diameter, else [`Error::Invalid`].
    pub fn suggest(&mut self, network: &Circulant) -> Result<(), Error> {
        self.suggest_with(network, &unobserved)
    }

    fn suggest_with(&mut self, network: &Circulant, observer: Observer<'_>) -> Result<(), Error> {
        let unfit =
            || invalid("network", format!("{network} has another degree, or a greater diameter"));
        if network.n() > self.ceiling {
            return Err(unfit());
        }
        let space = self.search.space(network.n()).map_err(|_| unfit())?;
        let set = space.set_of(network).ok_or_else(unfit)?;
        let candidate =
            Candidate::measure(space, &set, self.diameter, observer)?.ok_or_else(unfit)?;
        self.best.improve(candidate);
        Ok(())
    }

    /// Takes the best skew matrices of another cell's search as starts for the hunt, which must not
    /// have begun. This changes no proven result.
    #[cfg_attr(not(feature = "front-end"), allow(dead_code))]
    pub(crate) fn learn_from(&mut self, other: &Largest) {
        if self.search.free_steps <= 2 {
            return;
        }
        // A search that has not hunted, such as one that was proven before, hands on what it was given.
        let mut finds: Vec<Find> = other.hunters.iter().flat_map(Hunter::finds).collect();
        finds.extend(other.starts.iter().chain(&other.unfit_starts));
        for find in finds {
            if let Some(matrix) = find.matrix.refitted(self.search, self.diameter) {
                let n = matrix.size().expect("a refitted matrix has a positive diagonal");
                self.starts.push(Find { n, matrix });
            } else {
                self.unfit_starts.push(find);
            }
        }
        annealing::keep_best_finds(&mut self.unfit_starts);
        annealing::keep_best_finds(&mut self.starts);
    }

    /// The largest network so far. After a whole run it is the one that [`Search::run`] gives for its size.
    pub fn network(&self) -> Circulant {
        self.best.space.network(self.best.set.clone())
    }

    /// Its exact sum of the distances from one node.
    pub fn distance_sum(&self) -> u128 {
        self.best.figures.distance_sum
    }

    /// The greatest size that is not ruled out. One part alone rules out none of the others' sizes.
    pub fn upper_bound(&self) -> u64 {
        self.best_size().max(self.scan.size).max(self.greatest_size_of_other_parts())
    }

    /// Whether every larger size is ruled out.
    pub fn is_proven(&self) -> bool {
        self.upper_bound() == self.best_size()
    }

    /// Whether nothing is left to do, in the whole or in this part.
    pub fn is_finished(&self) -> bool {
        self.scan.size < self.best_size()
    }

    /// What it asks.
    pub(crate) fn cell(&self) -> Cell {
        let degree = self.search.degree().expect("the search is by degree");
        Cell { degree, diameter: self.diameter, direction: self.search.direction }
    }

    /// The nodes of the largest network so far.
    fn best_size(&self) -> u64 {
        self.best.space.n
    }

    /// Hunts on all threads, until the monitor ends it or each hunter has spent this effort in all.
    fn hunt(&mut self, effort: u64, monitor: BracketMonitor<'_>) {
        let upper_bound = self.upper_bound();
        let monitor = |best_size: u64| monitor(best_size, upper_bound);
        let goal = Goal::new(&mut self.best, self.diameter, upper_bound, &monitor);
        self.hunters.resize_with(rayon::current_num_threads(), || {
            self.last_round += 1;
            Hunter::new(&goal, self.last_round, &self.starts)
        });
        self.hunters.par_iter_mut().with_max_len(1).for_each(|hunter| {
            let _ = hunter.hunt(&goal, effort);
        });
    }
}

impl std::fmt::Debug for Largest {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Largest")
            .field("network", &self.network())
            .field("upper_bound", &self.upper_bound())
            .field("part", &self.part)
            .finish_non_exhaustive()
    }
}
