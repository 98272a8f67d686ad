//! The largest network for a degree and a diameter.
//!
//! The *hunt* raises the lower end with ever larger networks. The *scan* lowers the upper end: from
//! the ideal ball down, it searches each size for a network that meets the diameter. That is not
//! monotone in the size, so none is skipped. The scan ends with the size of the best network, where it
//! finds the one that [`Search::run`] ranks first.

mod annealing;
mod candidate;
mod goal;
mod halving;
mod holes;
mod hunter;
mod leaping;
mod merge;
mod pacing;
#[cfg(feature = "front-end")]
mod saved;
mod skew;

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::space::Space;
use super::{Job, Kernel, Part, Search};
use crate::MAX_OPERAND;
use crate::circulant::{Circulant, Direction, Progress};
use crate::error::{Error, Parameter, in_range, invalid};
use candidate::Candidate;
use goal::Goal;
use hunter::Hunter;
#[cfg(feature = "front-end")]
pub(crate) use saved::SavedLargest;

/// With three or more steps to choose, one network must be quick to test.
const MAX_DIAMETER: u64 = 100;
const MAX_IDEAL_NODES: u64 = 1_000_000_000;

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

type Watcher<'a> = &'a (dyn Fn(Bracket) -> ControlFlow<()> + Sync);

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
    search: Search,
    diameter: u64,
    /// The size of the ideal ball, or less if that is known to be out of reach.
    ceiling: u64,
    part: Part,
    best: Candidate,
    /// The greatest size of this part that is not searched to its end. Below the best, none is left.
    next: u64,
    /// The search of that size, once it has begun.
    job: Option<Job>,
    hunters: Vec<Hunter>,
    /// The seed of the next hunter.
    next_round: u64,
    times: pacing::Times,
}

impl Largest {
    /// For networks with exactly `degree` links at each node, as in [`Search::with_degree`], and a
    /// diameter of at most `diameter`.
    ///
    /// **Limits.** `diameter` is at least 1, else [`Error::OutOfRange`]. The ideal ball has at most 10^18
    /// nodes for one step, 10^12 for two and 10^9 for more, where `diameter` is also at most 100; else
    /// [`Error::Invalid`]. The step n/2 of an odd degree is not counted. **Cost.** That of measuring one network.
    pub fn new(degree: usize, diameter: u64, direction: Direction) -> Result<Self, Error> {
        let search = Search::with_degree(degree, direction)?;
        let has_many_steps = search.free_steps > 2;
        in_range(
            Parameter::Diameter,
            diameter,
            1,
            if has_many_steps { MAX_DIAMETER } else { MAX_OPERAND },
        )?;
        let (limit, ceiling) = (search.max_nodes().max(MAX_IDEAL_NODES), ceiling(search, diameter));
        if ceiling > limit {
            return Err(invalid(
                Parameter::Diameter,
                format!(
                    "is {diameter}, which at this degree may allow more than the limit of {limit} nodes"
                ),
            ));
        }
        let (job, hunters, times) = Default::default();
        let best = first_network(search, diameter);
        Ok(Largest {
            search,
            diameter,
            ceiling,
            part: Part::WHOLE,
            best,
            next: ceiling,
            job,
            hunters,
            next_round: 0,
            times,
        })
    }

    /// Starts afresh on one share of the sizes, but keeps the network.
    #[must_use]
    pub fn part(mut self, part: Part) -> Self {
        (self.part, self.job, self.next_round) = (part, None, (part.index() - 1) << 32);
        (self.next, self.times) = (self.greatest_size(self.ceiling, true), Default::default());
        self
    }

    /// Sets the widest vector instructions to use. A proven result is the same with any of them.
    #[must_use]
    pub fn kernel(mut self, kernel: Kernel) -> Self {
        self.search = self.search.kernel(kernel);
        self.best.space.search = self.search;
        self
    }

    /// Offers a known network as the one to pass. This changes no proven result.
    ///
    /// **Limits.** It must have the degree and meet the diameter, else [`Error::Invalid`].
    pub fn suggest(&mut self, network: &Circulant) -> Result<(), Error> {
        let space = self.search.space(network.n()).ok().filter(|space| space.n <= self.ceiling);
        let candidate = space
            .and_then(|space| Candidate::measured(space, &space.set_of(network)?, self.diameter));
        let unfit =
            || invalid("network", format!("{network} has another degree, or a greater diameter"));
        self.best.improve(candidate.ok_or_else(unfit)?);
        Ok(())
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
        let others =
            if self.part == Part::WHOLE { 0 } else { self.greatest_size(self.ceiling, false) };
        self.best.space.n.max(self.next).max(others)
    }

    /// Whether every larger size is ruled out.
    pub fn is_proven(&self) -> bool {
        self.upper_bound() == self.best.space.n
    }

    /// Whether nothing is left to do, in the whole or in this part.
    pub fn is_finished(&self) -> bool {
        self.next < self.best.space.n
    }

    /// The degree, the diameter, the direction and the part.
    #[cfg(feature = "report")]
    pub(crate) fn question(&self) -> (usize, u64, Direction, Part) {
        let degree = self.search.degree().expect("the search is by degree");
        (degree, self.diameter, self.search.direction, self.part)
    }

    /// The greatest size from `from` down that is this part's, or is not; or else one below the best.
    fn greatest_size(&self, from: u64, is_own: bool) -> u64 {
        let is_size = |n: u64| !self.search.half || n.is_multiple_of(2);
        let mut sizes = (self.best.space.n..=from).rev();
        sizes
            .find(|&n| is_size(n) && self.part.holds(n, &[0]) == is_own)
            .unwrap_or(self.best.space.n - 1)
    }

    /// About how many sizes are left to this part.
    fn sizes_left(&self) -> u64 {
        ((self.next + 1).saturating_sub(self.best.space.n))
            .div_ceil(self.part.count() << u32::from(self.search.half))
    }

    /// Hunts on all threads, each until it has spent this effort.
    fn hunt(&mut self, effort: u64, progress: Progress, watcher: Watcher<'_>) {
        let upper_bound = self.upper_bound();
        let observer = |n: u64| watcher(Bracket { n, upper_bound, progress }).into();
        let goal = Goal::new(&mut self.best, self.diameter, upper_bound, &observer);
        self.hunters.resize_with(rayon::current_num_threads(), || {
            self.next_round += 1;
            Hunter::new(&goal, self.next_round)
        });
        self.hunters
            .par_iter_mut()
            .with_max_len(1)
            .for_each(|hunter| _ = hunter.hunt(&goal, effort));
    }

    /// Goes on with the next size, and tells whether it came to the end of that.
    fn scan(&mut self, progress: Progress, watcher: Watcher<'_>) -> Result<bool, Error> {
        let (space, best) = (Space { n: self.next, search: self.search }, &self.best);
        let bracket = Bracket { n: best.space.n, upper_bound: self.upper_bound(), progress };
        if watcher(bracket).is_break() {
            return Ok(false);
        }
        let job = self.job.get_or_insert_with(|| Job::for_diameter(space, self.diameter));
        if best.space.n == space.n {
            job.incumbent.offer(&space, best.figures, &best.set);
        }
        job.exhaust(&|_| watcher(bracket))?;
        let (leaders, is_finished) = (job.incumbent.leaders().clone(), job.is_finished());
        if !leaders.classes.is_empty() {
            self.best.improve(Candidate { space, figures: leaders.figures, set: leaders.classes });
        }
        if is_finished {
            (self.job, self.next) = (None, self.greatest_size(self.next - 1, true));
        }
        Ok(is_finished)
    }
}

/// The greatest size that the diameter may allow. It saturates above the limits.
fn ceiling(search: Search, diameter: u64) -> u64 {
    let ideal = Space { n: 0, search }.ideal_ball(diameter, 2 * MAX_OPERAND);
    match (search.free_steps, search.direction) {
        // An L-shaped tile holds fewer nodes than the ideal triangle does.
        (2, Direction::Directed) => ideal.min((diameter + 2).saturating_pow(2) / 3),
        _ => ideal,
    }
}

/// A network that plainly meets the diameter: the steps are the places of a number system, or if
/// there are too few hops for that, the shortest ones.
fn first_network(search: Search, diameter: u64) -> Candidate {
    let (count, half) = (search.free_steps as u64, u64::from(search.half));
    let ways = if search.direction.is_directed() { 1 } else { 2 };
    let (hops, mut set, mut n) = (diameter - half, Vec::new(), 1);
    if hops < count {
        (set, n) = ((1..=count).collect(), ways * count * diameter + 1 + half);
    } else {
        for place in 0..count {
            set.push(n);
            n *= ways * ((hops + place) / count) + 1;
        }
        n <<= half;
    }
    Candidate::measured(Space { n, search }, &set, diameter)
        .expect("each digit takes its share of the hops")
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
