//! How a run shares its time between the hunt and the scan. This decides no proven result.

use std::ops::ControlFlow;
use std::time::Duration;

use super::{Bracket, Largest};
use crate::circulant::Progress;
use crate::error::{Error, Parameter, invalid};
use crate::search::Job;
use crate::search::deadline::Deadline;
use crate::search::space::Space;

/// A run to the proof first hunts for one part in this many of its time, and for at most so long.
const HUNT_SHARE: u32 = 200;
const LONGEST_HUNT: Duration = Duration::from_secs(2);

/// So many sizes are timed for an estimate.
const SAMPLED_SIZES: u32 = 4;

/// What the runs have spent.
#[derive(Default)]
pub(super) struct Times {
    /// Where the first run to the proof began.
    first_size: Option<u64>,
    hunt: Duration,
    scan: Duration,
    /// On the present size, and on the one before it.
    size: Duration,
    last_size: Duration,
}

impl Largest {
    /// Runs to the proof, or until the observer breaks.
    ///
    /// **Limits.** No size above [`Search::max_nodes`](crate::search::Search::max_nodes) can
    /// be ruled out, so with one left this is [`Error::Invalid`].
    ///
    /// **Cost.** A search for each size from the ideal ball down to the answer. Nothing is refused as
    /// too slow: ask for an [`estimate`](Self::estimate) first.
    pub fn run(
        &mut self,
        observer: impl Fn(Bracket) -> ControlFlow<()> + Sync,
    ) -> Result<(), Error> {
        self.check_reach()?;
        if self.can_hunt() && self.hunters.is_empty() {
            let effort = (self.rough_time() / HUNT_SHARE).min(LONGEST_HUNT).as_nanos() as u64;
            self.hunt(effort, Progress { done: 0, total: 1 }, &observer);
        }
        let top = *self.times.first_size.get_or_insert(self.next);
        while !self.is_finished() {
            let progress = Progress { done: top - self.next, total: top + 1 - self.best.space.n };
            if !self.scan(progress, &observer)? {
                break;
            }
        }
        Ok(())
    }

    /// Runs until `clock` shows `limit`, the observer breaks, or nothing is left to do.
    ///
    /// The library reads no clock of its own. The scan gets most of the time while it may end within
    /// the limit, and otherwise the hunt does. So an unproven result depends on the machine's speed.
    pub fn run_for(
        &mut self,
        limit: Duration,
        clock: impl Fn() -> Duration + Sync,
        observer: impl Fn(Bracket) -> ControlFlow<()> + Sync,
    ) -> Result<(), Error> {
        let (deadline, unknown) = (Deadline::new(limit, &clock), Progress { done: 0, total: 1 });
        while !self.is_finished() && deadline.has_time() {
            let (started, Times { hunt, scan, size, last_size, .. }) = (clock(), &self.times);
            let turn =
                ((*hunt + *scan) / 4).clamp(Duration::from_millis(2), Duration::from_secs(1));
            let end = if self.can_hunt() { started.saturating_add(turn) } else { limit };
            let watcher =
                |bracket| deadline.ask(end, |progress| observer(Bracket { progress, ..bracket }));
            let left = size
                .max(last_size)
                .saturating_mul(self.sizes_left().try_into().unwrap_or(u32::MAX));
            let is_behind = if left < limit.saturating_sub(started) {
                *scan / 7 < *hunt
            } else {
                *scan < *hunt / 15
            };
            if self.can_hunt() && !(is_behind && self.is_worth_scanning(limit)) {
                self.hunt(u64::MAX, unknown, &watcher);
                self.times.hunt += clock().saturating_sub(started);
            } else if self.check_reach().is_ok() {
                let has_ended = self.scan(unknown, &watcher)?;
                let (times, time) = (&mut self.times, clock().saturating_sub(started));
                (times.scan, times.size) = (times.scan + time, times.size + time);
                if has_ended {
                    times.last_size = std::mem::take(&mut times.size);
                }
            } else {
                break;
            }
        }
        Ok(())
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
        self.check_reach()?;
        if !self.can_hunt() || self.rough_time() < moment {
            return Ok(self.rough_time());
        }
        let end = clock().saturating_add(moment);
        let watcher =
            |_| if clock() < end { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
        self.hunt(u64::MAX, Progress { done: 0, total: 1 }, &watcher);
        // The hunters start afresh, so that a run still gives them their share.
        self.hunters.clear();
        let sample = |place: u32| {
            let gap = self.next.saturating_sub(self.best.space.n);
            let n = self.best.space.n
                + gap * u64::from(2 * place + 1) / u64::from(4 * SAMPLED_SIZES) * 2;
            Job::for_diameter(Space { n, search: self.search }, self.diameter)
                .sample(moment / SAMPLED_SIZES, &clock)
        };
        let mean = (0..SAMPLED_SIZES)
            .map(|place| sample(place) / SAMPLED_SIZES)
            .fold(Duration::ZERO, Duration::saturating_add);
        Ok(mean.saturating_mul(self.sizes_left() as u32))
    }

    /// The time of the sizes that are left, by the formula for the greatest.
    pub(crate) fn rough_time(&self) -> Duration {
        // With at most two steps, the answer is among the first few sizes.
        let sizes =
            if self.search.free_steps > 2 { self.sizes_left() } else { self.sizes_left().min(3) };
        let one = self.search.size(self.next).map_or(Duration::ZERO, |size| size.rough_time);
        one.saturating_mul(sizes.try_into().unwrap_or(u32::MAX))
    }

    fn can_hunt(&self) -> bool {
        self.search.free_steps > 2 && !self.is_proven() && !self.is_finished()
    }

    /// With few nodes the formula can be far too high, and a look costs little.
    fn is_worth_scanning(&self, limit: Duration) -> bool {
        let is_quick = |size: crate::search::Size| size.rough_time / 1000 < limit;
        self.check_reach().is_ok()
            && (self.next <= 5000 || self.search.size(self.next).is_ok_and(is_quick))
    }

    fn check_reach(&self) -> Result<(), Error> {
        let (next, limit) = (self.next, self.search.max_nodes());
        if next > limit && !self.is_finished() {
            let reason = format!(
                "is {}, so a proof must rule out {next} nodes, but the limit without a time limit is {limit}",
                self.diameter
            );
            return Err(invalid(Parameter::Diameter, reason));
        }
        Ok(())
    }
}
