//! The search for one `n`, which can stop at any time and go on later.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::time::Duration;

use super::deadline::{Clock, Deadline};
use super::exact::by_lattice::LatticeSearch;
use super::exact::by_pairs;
use super::exact::many_steps::Tables;
use super::exact::spans::Span;
use super::heuristic::{Seeding, TimedRounds};
use super::incumbent::{Incumbent, Leaders};
use super::space::{Figures, Method, Space};
use super::{Outcome, Part, Search, Unproven};
use crate::circulant::progress::Observer;
use crate::circulant::{Circulant, Progress};
use crate::error::{Error, Parameter, invalid, within_limit};

/// After a stage of seeding, the walk goes on for one report for each so much of its effort.
const EFFORT_FOR_A_REPORT: u64 = 100_000;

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
/// let (started, limit) = (Instant::now(), Duration::from_millis(50));
/// match job.run_for(limit, || started.elapsed(), |_| ControlFlow::Continue(()))? {
///     Outcome::Proven(optimum) => println!("{} is optimal", optimum.least()),
///     Outcome::Unproven(best) => assert_eq!(best.network().degree(), 16),
/// }
/// # Ok::<(), ringstep::Error>(())
/// ```
pub struct Job {
    pub(super) space: Space,
    pub(super) part: Part,
    pub(super) incumbent: Incumbent,
    /// What is left of the exhaustive search, once it has begun.
    pub(super) spans: Option<BTreeSet<Span>>,
    /// Where the search for two steps goes on.
    lattices: LatticeSearch,
    tables: Option<Tables>,
    /// `None` for a job that takes no seeds.
    seeding: Option<Seeding>,
    pub(super) timed_rounds: TimedRounds,
    /// The time of the whole exhaustive search on one thread, once a timed run has measured it.
    estimate: Option<Duration>,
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
        let (job, first) = (Job::new(space, part, Leaders::new(&space)), space.plain_set());
        job.incumbent.offer(
            &space,
            space.measure(&first)?.expect("the step 1 connects the ring"),
            &first,
        );
        Ok(job)
    }
}

impl Job {
    fn new(space: Space, part: Part, leaders: Leaders) -> Self {
        let incumbent = Incumbent::new(leaders);
        Job {
            space,
            part,
            incumbent,
            spans: None,
            lattices: LatticeSearch::default(),
            tables: None,
            seeding: Some(Seeding::new(&space)),
            timed_rounds: TimedRounds::new(part.index() << 40),
            estimate: None,
        }
    }

    /// A job that holds no network until one meets the diameter. Its incumbent stands in for the worst
    /// that would, and it takes no seeds.
    pub(super) fn for_diameter(space: Space, diameter: u64) -> Self {
        let figures =
            Figures { diameter, distance_sum: u128::from(space.n) * u128::from(diameter) };
        let job = Job::new(space, Part::WHOLE, Leaders { figures, ..Leaders::new(&space) });
        Job { seeding: None, ..job }
    }

    /// Offers a known network as the one to beat. This changes no proven result.
    ///
    /// **Limits.** It must be connected and take part in this search, else [`Error::Invalid`].
    pub fn suggest(&mut self, network: &Circulant) -> Result<(), Error> {
        let unfit = || invalid("network", format!("{network} takes no part in this search"));
        let set = self.space.set_of(network).ok_or_else(unfit)?;
        self.incumbent.offer(&self.space, self.space.measure(&set)?.ok_or_else(unfit)?, &set);
        Ok(())
    }

    /// Searches exhaustively, until the end or until the observer breaks.
    ///
    /// **Limits.** As [`Search::run`].
    pub fn run(
        &mut self,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Outcome, Error> {
        within_limit(
            Parameter::N.as_in("n for this search"),
            self.space.n,
            self.space.search.max_nodes(),
        )?;
        self.exhaust(&observer)?;
        self.outcome()
    }

    /// Searches until `clock` shows `limit`, the observer breaks, or the result is proven.
    ///
    /// The library reads no clock of its own. If a first look shows that the exhaustive search can
    /// end in time, it gets that time. Otherwise local search, symmetric sets and scaled lattices
    /// share it, so an unproven result depends on the machine's speed.
    pub fn run_for(
        &mut self,
        limit: Duration,
        clock: impl Fn() -> Duration + Sync,
        observer: impl Fn(Progress) -> ControlFlow<()> + Sync,
    ) -> Result<Outcome, Error> {
        let (deadline, clock, observer) = (&Deadline::new(limit, &clock), &clock, &observer);
        let until = |end: Duration| move |_: Progress| deadline.ask(end, observer);
        let has_time = || deadline.has_time();
        let (space, moment) = (self.space, (limit / 25).min(Duration::from_millis(500)));
        let is_in_reach = space.n <= space.search.max_nodes();
        let workers = self.part.count() as u32 * rayon::current_num_threads() as u32;
        // With few nodes the formula can be far too high, and a first look costs little.
        let is_worth_a_look =
            space.n <= 5000 || space.search.size(space.n)?.rough_time / workers / 100 < limit;
        if is_in_reach && space.method() != Method::Walk {
            self.exhaust(&until(limit))?;
        } else if is_in_reach && is_worth_a_look && self.estimate.is_none() && has_time() {
            self.exhaust(&until(clock().saturating_add(2 * moment)))?;
            if !self.is_finished() && has_time() {
                self.estimate = Some(self.sample(moment / 2, clock));
            }
        }
        // The estimate is rough and errs on the long side, and the proof finds good networks too.
        let guess_until = match self.estimate.map(|time| time / workers) {
            Some(time) if time / 2 < limit => time.min(limit) / 10,
            _ => limit,
        };
        if !self.is_finished()
            && has_time()
            && clock() < guess_until
            && self.incumbent.figures() != space.ideal()
        {
            let has_kernels = is_in_reach && space.method() == Method::Walk;
            let tables =
                has_kernels.then(|| &*self.tables.get_or_insert_with(|| Tables::new(space)));
            let monitor = |progress| until(guess_until)(progress).into();
            self.timed_rounds.run(&space, &self.incumbent, tables, &monitor);
        }
        if is_in_reach && !self.is_finished() && has_time() {
            self.exhaust(&until(limit))?;
        }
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
        let end = clock().saturating_add(moment);
        self.run(
            |_| if clock() < end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) },
        )?;
        Ok(match self.space.method() {
            _ if self.is_finished() => Duration::ZERO,
            Method::Walk => self.sample(moment / 2, &clock),
            _ => self.space.search.size(self.space.n)?.rough_time,
        } / self.part.count() as u32)
    }

    pub(super) fn sample(&mut self, moment: Duration, clock: Clock<'_>) -> Duration {
        self.tables.get_or_insert_with(|| Tables::new(self.space)).sample(
            &self.incumbent,
            moment,
            clock,
        )
    }

    pub(super) fn is_finished(&self) -> bool {
        self.spans.as_ref().is_some_and(BTreeSet::is_empty)
    }

    /// The result so far.
    pub(crate) fn outcome(&self) -> Result<Outcome, Error> {
        let (space, part, leaders) = (self.space, self.part, self.incumbent.leaders().clone());
        Outcome::new(Unproven { space, leaders, part, finished: self.is_finished() })
    }

    pub(super) fn exhaust(&mut self, observer: Observer<'_>) -> Result<(), Error> {
        let (space, incumbent) = (&self.space, &self.incumbent);
        if self.is_finished() {
            return Ok(());
        }
        match space.method() {
            Method::OneStep => {
                // A step connects the ring if it is a unit, or beside an odd n/2 if it is twice one.
                for set in [[1], [2]].iter().filter(|set| space.takes_part(&set[..])) {
                    space.measure(set)?.map(|figures| incumbent.offer(space, figures, set));
                }
                self.spans = Some(BTreeSet::new());
            }
            // This takes a second or two at most, so it is one piece, in one part.
            Method::Lattices => {
                let is_done = !self.part.holds(space.n, &[0])
                    || self.lattices.run(space, incumbent, observer).is_continue();
                self.spans = is_done.then(BTreeSet::new);
            }
            Method::Pairs => {
                self.spans =
                    Some(by_pairs::search(space, incumbent, self.part, self.spans.take(), observer))
            }
            Method::Walk => self.walk(observer)?,
        }
        Ok(())
    }

    fn walk(&mut self, observer: Observer<'_>) -> Result<(), Error> {
        let (space, incumbent, part) = (self.space, &self.incumbent, self.part);
        let tables = self.tables.get_or_insert_with(|| Tables::new(space));
        while let Some(seeding) = &mut self.seeding
            && !seeding.is_done()
        {
            let monitor = |progress| observer(progress).into();
            let Some(effort) = seeding.run_stage(tables, incumbent, &monitor) else {
                return Ok(());
            };
            // A search may end far sooner than its size suggests, so it has a turn between the stages.
            // A part cannot: its result must not depend on how far that turn gets.
            if part == Part::WHOLE && !seeding.is_done() {
                let (reports, broke) = (AtomicU64::new(0), AtomicBool::new(false));
                let for_a_turn = |progress| {
                    broke.fetch_or(observer(progress).is_break(), Ordering::Relaxed);
                    let is_over =
                        reports.fetch_add(1, Ordering::Relaxed) > effort / EFFORT_FOR_A_REPORT;
                    if is_over || broke.load(Ordering::Relaxed) {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                };
                let spans = self.spans.take().unwrap_or_else(|| tables.all_spans());
                let spans = self.spans.insert(tables.search(incumbent, part, spans, &for_a_turn));
                if spans.is_empty() || broke.into_inner() {
                    return Ok(());
                }
            }
        }
        let spans = self.spans.take().unwrap_or_else(|| tables.all_spans());
        self.spans = Some(tables.search(incumbent, part, spans, observer));
        Ok(())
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
