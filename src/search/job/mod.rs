//! The search for one `n`, which can stop at any time and go on later.

mod exhaustive;
#[cfg(feature = "front-end")]
mod saved;
mod timed;

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::time::Duration;

use super::exact::by_lattice::LatticeSearch;
use super::exact::many_steps::Tables;
use super::exact::spans::Span;
use super::heuristic::{Seeding, TimedRounds};
use super::incumbent::{Incumbent, Leaders};
use super::space::Space;
use super::turn::Turn;
use super::{Kernel, Outcome, Part, Search, Unproven};
use crate::circulant::progress::{Observer, unobserved};
use crate::circulant::{Circulant, Progress};
use crate::error::{Error, Parameter, invalid, within_limit};
#[cfg(feature = "front-end")]
pub(crate) use saved::{MAX_SAVED_ROUND, SavedJob};
use timed::FirstLook;

/// Each part numbers its heuristic rounds from its index times this, so no two parts play the same
/// round. No run comes near so many.
const ROUNDS_OF_A_PART: u64 = 1 << 40;

/// A search for one number of nodes. It holds a network from its start.
///
/// When the observer breaks, a run ends with the best so far, and the next goes on from there.
/// Work runs on rayon's current thread pool.
///
/// ```
/// use std::ops::ControlFlow;
/// use std::time::{Duration, Instant};
/// use ringstep::circulant::Direction;
/// use ringstep::circulant::search::{Outcome, Search};
///
/// let mut job = Search::new(8, Direction::Undirected)?.start(1024)?;
/// let started = Instant::now();
/// let limit = Duration::from_millis(50);
/// match job.run_for(limit, || started.elapsed(), |_| ControlFlow::Continue(()))? {
///     Outcome::Proven(optimum) => println!("{} is optimal", optimum.least()),
///     Outcome::Unproven(best) => assert_eq!(best.network().degree(), 16),
/// }
/// # Ok::<(), ringstep::Error>(())
/// ```
pub struct Job {
    space: Space,
    part: Part,
    incumbent: Incumbent,
    /// What is left of the exhaustive search, once it has begun. It is finished when none is left.
    spans: Option<BTreeSet<Span>>,
    /// The place of a search for two steps, which has no spans until it ends with none.
    lattices: LatticeSearch,
    /// The tables for three or more steps, once they are needed.
    tables: Option<Tables>,
    /// The heuristic that gives the search for three or more steps its first incumbent, if it has one.
    seeding: Option<Seeding>,
    /// The heuristic that has the time of a timed run, unless the proof is in reach.
    rounds: TimedRounds,
    first_look: FirstLook,
}

impl Search {
    /// Starts a search that can be stopped, timed and resumed.
    ///
    /// **Limits.** As [`run`](Self::run), but `n` may be up to
    /// [`max_timed_nodes`](Self::max_timed_nodes). **Cost.** That of measuring one network.
    pub fn start(&self, n: u64) -> Result<Job, Error> {
        self.start_part(n, Part::WHOLE)
    }

    /// As [`start`](Self::start), for one share of the exhaustive search.
    pub fn start_part(&self, n: u64, part: Part) -> Result<Job, Error> {
        let space = self.space(n)?;
        within_limit(Parameter::N.as_in("n for a timed search"), n, self.max_timed_nodes())?;
        let first_set = space.plain_set();
        // No stop can end this measurement, since even a job that is stopped at once must have an
        // answer. The limit on `n` is what keeps it short.
        let figures = space.measure(&first_set)?.expect("the step 1 connects the ring");
        let job = Job::new(space, part, Leaders::new(&space), Some(Seeding::new(&space)));
        job.incumbent.offer(&space, figures, &first_set);
        Ok(job)
    }
}

impl Job {
    fn new(space: Space, part: Part, leaders: Leaders, seeding: Option<Seeding>) -> Self {
        Job {
            space,
            part,
            incumbent: Incumbent::new(leaders),
            spans: None,
            lattices: LatticeSearch::default(),
            tables: None,
            seeding,
            rounds: TimedRounds::new(part.index() * ROUNDS_OF_A_PART),
            first_look: FirstLook::default(),
        }
    }

    /// A search for the best network of at most this diameter. It holds none until it finds one,
    /// and may end without. The diameter prunes from the start, so it needs no seeding.
    pub(super) fn within_diameter(space: Space, diameter: u64) -> Self {
        Job::new(space, Part::WHOLE, Leaders::within_diameter(&space, diameter), None)
    }

    /// Offers a known network as the one to beat. This changes no proven result.
    ///
    /// **Limits.** It must be connected and take part in this search, else [`Error::Invalid`].
    pub fn suggest(&mut self, network: &Circulant) -> Result<(), Error> {
        let unfit = || invalid("network", format!("{network} takes no part in this search"));
        let set = self.space.set_of(network).ok_or_else(unfit)?;
        let figures = self.space.measure(&set)?.ok_or_else(unfit)?;
        self.incumbent.offer(&self.space, figures, &set);
        Ok(())
    }

    /// Searches exhaustively, until the end or until the observer breaks.
    ///
    /// **Limits.** As [`Search::run`].
    pub fn run(
        &mut self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Outcome, Error> {
        self.take_turn(&Turn::endless(), &observer)?;
        self.outcome()
    }

    /// Searches until `clock` shows `limit`, the observer breaks, or the result is proven.
    ///
    /// A search reads no clock of its own. If a first look shows that the exhaustive search can
    /// end in time, it gets that time. Otherwise local search, symmetric sets and scaled lattices
    /// share it, so an unproven result depends on the machine's speed.
    pub fn run_for(
        &mut self,
        limit: Duration,
        clock: impl Fn() -> Duration + Sync,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Outcome, Error> {
        self.take_turn(&Turn::new(&clock, Some(limit), None), &observer)?;
        self.outcome()
    }

    /// Searches for `moment` by the clock, and then estimates from a sample how long this job's
    /// exhaustive search takes on one thread. It is 0 if that has ended.
    ///
    /// **Limits.** As [`Search::run`].
    pub fn estimate(
        &mut self,
        moment: Duration,
        clock: impl Fn() -> Duration + Sync,
    ) -> Result<Duration, Error> {
        self.estimate_with(moment, &clock, &unobserved)
    }

    /// Goes on until the turn is over or nothing is left to do. Without a time limit that is the
    /// exhaustive search alone.
    pub(crate) fn take_turn(
        &mut self,
        turn: &Turn<'_>,
        observer: Observer<'_>,
    ) -> Result<(), Error> {
        if let Some(limit) = turn.limit() {
            self.share_time(limit, turn, observer);
        } else {
            self.check_exhaustive_limit()?;
            self.search_exhaustively(&|progress| turn.signal(progress, observer));
        }
        Ok(())
    }

    fn check_exhaustive_limit(&self) -> Result<(), Error> {
        within_limit(
            Parameter::N.as_in("n for this search"),
            self.space.n,
            self.space.search.max_nodes(),
        )
    }

    /// Whether the exhaustive search of its part has ended.
    pub(crate) fn is_finished(&self) -> bool {
        self.spans.as_ref().is_some_and(BTreeSet::is_empty)
    }

    /// The first span that is left, if the exhaustive search has begun and has spans. Of two jobs for
    /// the same sets, the one with the greater span has come further.
    pub(super) fn first_span(&self) -> Option<&Span> {
        self.spans.as_ref()?.first()
    }

    /// Goes on with other vector instructions in the exhaustive search. Its spans mean the same for
    /// any kernel, but its tables are laid out for one.
    pub(super) fn set_kernel(&mut self, kernel: Kernel) {
        if kernel != self.space.search.kernel {
            self.space.search = self.space.search.kernel(kernel);
            self.tables = None;
        }
    }

    /// The sets that it searches.
    #[cfg(test)]
    pub(super) fn space(&self) -> Space {
        self.space
    }

    /// The best networks so far.
    pub(super) fn incumbent(&self) -> &Incumbent {
        &self.incumbent
    }

    /// The result so far. The job must hold a network.
    pub(crate) fn outcome(&self) -> Result<Outcome, Error> {
        let leaders = self.incumbent.leaders().clone();
        Outcome::new(Unproven {
            space: self.space,
            leaders,
            part: self.part,
            finished: self.is_finished(),
        })
    }
}

impl std::fmt::Debug for Job {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Job")
            .field("space", &self.space)
            .field("part", &self.part)
            .finish_non_exhaustive()
    }
}
