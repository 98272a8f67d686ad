//! How a run shares its time between the hunt and the scan. This decides no proven result.

use std::ops::ControlFlow;
use std::time::Duration;

use super::scan::Scanned;
use super::{Bracket, Largest};
use crate::circulant::Progress;
use crate::circulant::progress::{Observer, unobserved};
use crate::error::{Error, Parameter, invalid};
use crate::search::signal::NO_PROGRESS;
use crate::search::space::Space;
use crate::search::turn::{Clock, Turn};
use crate::search::{Job, reach};

/// A run to the proof first hunts. The scan does not need that, but a run that is stopped should have
/// a good network. Each hunter gets a unit of effort for every nanosecond in one part in this many of
/// the proof's rough time, up to a limit. No clock is read, and a hunter sees its last turn to the end,
/// so the hunt can take longer than the effort suggests.
const OPENING_HUNT_PARTS: u32 = 200;
const MOST_OPENING_EFFORT: u128 = 2_000_000_000;

/// A timed run chooses between the two ends once a *spell*, which is a quarter of the time so far.
/// The shortest spell is still worth waking the threads for, and the longest keeps the shares fair.
const SPELL_PARTS: u32 = 4;
const SHORTEST_SPELL: Duration = Duration::from_millis(2);
const LONGEST_SPELL: Duration = Duration::from_secs(1);

/// While the scan may end within the limit, it gets this many times the hunt's time.
const SCAN_LEAD: u32 = 7;

/// Otherwise the hunt gets this many times the scan's. The scan keeps a little, since its pace may
/// turn out better, and each size that it ends lowers the upper bound.
const HUNT_LEAD: u32 = 15;

/// So many sizes, evenly spread over the bracket, are sampled for an estimate.
const SAMPLED_SIZES: u32 = 4;

/// With at most two steps the ceiling is nearly exact, and the answer is among so many sizes below it.
const SIZES_FOR_FEW_STEPS: u64 = 3;

/// Is told the bracket many times a second, and breaks to stop the run.
type BracketObserver<'a> = &'a (dyn Fn(Bracket) -> ControlFlow<()> + Sync);

/// What the runs have spent.
#[derive(Default)]
pub(super) struct TimeSpent {
    /// Where the scan stood when the first run to the proof began.
    first_size: Option<u64>,
    hunting: Duration,
    scanning: Duration,
    on_this_size: Duration,
    on_the_size_before: Duration,
}

impl Largest {
    /// Runs to the proof, or until the observer breaks.
    ///
    /// **Limits.** No size above [`Search::max_nodes`](crate::circulant::search::Search::max_nodes) can
    /// be ruled out, so with one left this is [`Error::Invalid`].
    ///
    /// **Cost.** A search for each size from the ideal ball down to the answer. Nothing is refused as
    /// too slow: ask for an [`estimate`](Self::estimate) first.
    pub fn run(
        &mut self,
        observer: impl Fn(Bracket) -> ControlFlow<()> + Sync,
    ) -> Result<(), Error> {
        self.take_turn(&Turn::endless(), &observer)
    }

    /// Runs until `clock` shows `limit`, the observer breaks, or nothing is left to do.
    ///
    /// A search reads no clock of its own. The scan gets most of the time while it may end within
    /// the limit, and otherwise the hunt does. So an unproven result depends on the machine's speed.
    pub fn run_for(
        &mut self,
        limit: Duration,
        clock: impl Fn() -> Duration + Sync,
        observer: impl Fn(Bracket) -> ControlFlow<()> + Sync,
    ) -> Result<(), Error> {
        self.take_turn(&Turn::new(&clock, Some(limit), None), &observer)
    }

    /// About how long [`run`](Self::run) takes on one thread. Unless a formula puts that below
    /// `moment`, this hunts for a `moment` by the clock, and times a few sizes for another.
    ///
    /// **Limits.** As [`run`](Self::run).
    pub fn estimate(
        &mut self,
        moment: Duration,
        clock: impl Fn() -> Duration + Sync,
    ) -> Result<Duration, Error> {
        self.estimate_with(moment, &clock, &unobserved)
    }

    /// Goes on until the turn is over or nothing is left to do.
    pub(crate) fn take_turn(
        &mut self,
        turn: &Turn<'_>,
        observer: BracketObserver<'_>,
    ) -> Result<(), Error> {
        if let Some(limit) = turn.limit() {
            self.share_time(limit, turn, observer);
        } else {
            self.check_proof_limit()?;
            self.prove(turn, observer);
        }
        Ok(())
    }

    /// Hunts briefly, and then scans to the end.
    fn prove(&mut self, turn: &Turn<'_>, observer: BracketObserver<'_>) {
        let monitor_at = |progress: Progress| {
            move |n, upper_bound| {
                turn.signal(progress, |progress| observer(Bracket { n, upper_bound, progress }))
            }
        };
        let first_size = *self.spent.first_size.get_or_insert(self.scan.size);
        if self.can_hunt() {
            // Hunters count their effort from their start, so a later turn adds only what is missing.
            let share = self.rough_time() / OPENING_HUNT_PARTS;
            let effort = share.as_nanos().min(MOST_OPENING_EFFORT);
            self.hunt(effort as u64, &monitor_at(NO_PROGRESS));
        }
        while !self.is_finished() && turn.goes_on() {
            let done = first_size - self.scan.size;
            let total = first_size + 1 - self.best_size();
            self.scan_one_size(&monitor_at(Progress { done, total }));
        }
    }

    /// Gives spell after spell to the end that is behind its share.
    fn share_time(&mut self, limit: Duration, turn: &Turn<'_>, observer: BracketObserver<'_>) {
        while !self.is_finished() && turn.goes_on() {
            let started = turn.now();
            // Without a hunt there is nothing to share the time with.
            let end = if self.can_hunt() { started.saturating_add(self.spell()) } else { limit };
            let monitor = |n, upper_bound| {
                turn.signal_until(end, NO_PROGRESS, |progress| {
                    observer(Bracket { n, upper_bound, progress })
                })
            };
            if self.can_hunt() && !self.is_scan_due(limit, started) {
                self.hunt(u64::MAX, &monitor);
                self.spent.hunting += turn.now().saturating_sub(started);
            } else if self.check_proof_limit().is_ok() {
                let scanned = self.scan_one_size(&monitor);
                self.spent.add_scanning(turn.now().saturating_sub(started), scanned);
            } else {
                return;
            }
        }
    }

    fn spell(&self) -> Duration {
        let so_far = self.spent.hunting + self.spent.scanning;
        (so_far / SPELL_PARTS).clamp(SHORTEST_SPELL, LONGEST_SPELL)
    }

    /// Whether the scan has had less than its share of a timed run.
    fn is_scan_due(&self, limit: Duration, now: Duration) -> bool {
        // The parts share out whole sizes, so each size is one part's work.
        let space = Space { n: self.scan.size, search: self.search };
        if !reach::is_worth_a_look(&space, 1, limit) {
            return false;
        }
        let TimeSpent { hunting, scanning, on_this_size, on_the_size_before, .. } = self.spent;
        let time_to_end = multiplied(on_this_size.max(on_the_size_before), self.sizes_left());
        if time_to_end < limit.saturating_sub(now) {
            scanning / SCAN_LEAD < hunting
        } else {
            scanning < hunting / HUNT_LEAD
        }
    }

    /// With at most two steps the scan is quicker than any hunt.
    fn can_hunt(&self) -> bool {
        self.search.free_steps > 2 && !self.is_proven() && !self.is_finished()
    }

    /// As [`estimate`](Self::estimate), with an observer that can cancel it.
    pub(crate) fn estimate_with(
        &mut self,
        moment: Duration,
        clock: Clock<'_>,
        observer: Observer<'_>,
    ) -> Result<Duration, Error> {
        self.check_proof_limit()?;
        if !self.can_hunt() || self.rough_time() < moment {
            return Ok(self.rough_time());
        }
        // The scan ends at the best network, so a better one shortens the estimate.
        let turn = Turn::new(clock, Some(clock().saturating_add(moment)), None);
        self.hunt(u64::MAX, &|_, _| turn.signal(NO_PROGRESS, observer));
        // The hunters start afresh, so that a run still gives them their opening hunt.
        self.hunters.clear();
        if turn.was_stopped() {
            return Err(Error::Cancelled);
        }

        let width = self.scan.size.saturating_sub(self.best_size());
        let mut mean_time = Duration::ZERO;
        for index in 0..SAMPLED_SIZES {
            // The middle of each equal stretch of the bracket. An even offset suits an odd degree.
            let middle = width * u64::from(2 * index + 1) / u64::from(2 * SAMPLED_SIZES);
            let space = Space { n: self.best_size() + middle - middle % 2, search: self.search };
            let time = Job::within_diameter(space, self.diameter).sample(
                moment / SAMPLED_SIZES,
                clock,
                observer,
            )?;
            mean_time = mean_time.saturating_add(time / SAMPLED_SIZES);
        }
        Ok(multiplied(mean_time, self.sizes_left()))
    }

    /// The time of the sizes that are left, by the formula for the greatest.
    pub(crate) fn rough_time(&self) -> Duration {
        if self.is_finished() {
            return Duration::ZERO;
        }
        let mut sizes = self.sizes_left();
        if self.search.free_steps <= 2 {
            sizes = sizes.min(SIZES_FOR_FEW_STEPS);
        }
        multiplied(reach::rough_time(&Space { n: self.scan.size, search: self.search }), sizes)
    }

    /// Refuses a proof that would have to rule out a size above the limit of the exhaustive search.
    pub(crate) fn check_proof_limit(&self) -> Result<(), Error> {
        let size = self.scan.size;
        let limit = self.search.max_nodes();
        if size <= limit || self.is_finished() {
            return Ok(());
        }
        let diameter = self.diameter;
        let reason = format!(
            "is {diameter}, so a proof must rule out the sizes up to {size}, but the limit without a time limit is {limit}"
        );
        Err(invalid(Parameter::Diameter, reason))
    }
}

impl TimeSpent {
    fn add_scanning(&mut self, time: Duration, scanned: Scanned) {
        self.scanning += time;
        self.on_this_size += time;
        if scanned == Scanned::WholeSize {
            self.on_the_size_before = self.on_this_size;
            self.on_this_size = Duration::ZERO;
        }
    }
}

/// So many times this time, or the longest that there is.
fn multiplied(time: Duration, count: u64) -> Duration {
    time.saturating_mul(count.try_into().unwrap_or(u32::MAX))
}
