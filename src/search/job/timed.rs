//! How a job shares a time limit between the proof and the heuristics. This decides no proven result.
//!
//! A timed run has three stages, each of which is skipped where it has no use:
//!
//! 1. A *first look* starts the proof, and if that does not end it, measures how long it would take.
//! 2. The heuristics get all the time, or only a little if the proof can end in it.
//! 3. The proof gets the rest.

use std::time::Duration;

use super::Job;
use crate::circulant::progress::Observer;
use crate::error::Error;
use crate::search::exact::many_steps::Tables;
use crate::search::reach;
use crate::search::signal::Signal;
use crate::search::space::Method;
use crate::search::turn::{Clock, Turn};

/// The first look runs the proof for this share of the limit, and for at most so long. That is lost
/// to the heuristics if the proof is out of reach.
const LOOK_SHARE: f64 = 0.08;
const LONGEST_LOOK: Duration = Duration::from_secs(1);

/// Sampling the proof then takes this share of the look's time, which gives some dozens of paths.
const SAMPLE_SHARE: f64 = 0.25;

/// The proof is tried even if its estimate is this many times the limit. The estimate errs on the
/// long side, and a proof that does not end finds good networks too.
const ESTIMATE_SLACK: u32 = 2;

/// Before such a proof the heuristics get this share of its time. A better incumbent prunes more.
const HEAD_START_SHARE: f64 = 0.1;

/// How far a job's first look at its proof has come.
#[derive(Clone, Copy)]
pub(super) enum FirstLook {
    /// The proof has run for this long.
    Running(Duration),
    /// The whole proof would take this long on one thread.
    Estimated(Duration),
}

impl Default for FirstLook {
    fn default() -> Self {
        FirstLook::Running(Duration::ZERO)
    }
}

impl Job {
    /// Goes on with a timed run, until the turn is over or more time would be of no use.
    pub(super) fn share_time(&mut self, limit: Duration, turn: &Turn<'_>, observer: Observer<'_>) {
        let can_prove = self.space.n <= self.space.search.max_nodes();
        // With at most two steps, the proof is also the quickest way to a good network.
        let needs_heuristics = !can_prove || self.space.method() == Method::Walk;
        if needs_heuristics {
            if reach::is_worth_a_look(&self.space, self.part.count(), limit) && turn.goes_on() {
                self.take_first_look(limit, turn, observer);
            }
            if !self.is_finished() && turn.goes_on() {
                self.run_heuristics(self.heuristics_end(limit), turn, observer);
            }
        }
        if can_prove && (!needs_heuristics || turn.goes_on()) {
            self.search_exhaustively(&|progress| turn.signal(progress, observer));
        }
    }

    fn take_first_look(&mut self, limit: Duration, turn: &Turn<'_>, observer: Observer<'_>) {
        let FirstLook::Running(time_so_far) = self.first_look else { return };
        let length = limit.mul_f64(LOOK_SHARE).min(LONGEST_LOOK);
        if time_so_far < length {
            let started = turn.now();
            let end = started.saturating_add(length - time_so_far);
            // One prefix of a large search can outlast the whole limit, so the look ends with a stop.
            self.search_exhaustively(
                &|progress| match turn.signal_until(end, progress, observer) {
                    Signal::Pause if !turn.was_paused() => Signal::Stop,
                    signal => signal,
                },
            );
            self.first_look = FirstLook::Running(time_so_far + turn.now().saturating_sub(started));
        }
        if self.is_finished() || !turn.goes_on() {
            return;
        }
        let until_stopped = |progress| turn.signal(progress, observer).inside_measurement();
        if let Ok(time) = self.sample(length.mul_f64(SAMPLE_SHARE), turn.clock(), &until_stopped) {
            self.first_look = FirstLook::Estimated(time);
        }
    }

    /// The reading of the clock at which the heuristics hand over to the proof.
    fn heuristics_end(&self, limit: Duration) -> Duration {
        let FirstLook::Estimated(time) = self.first_look else { return limit };
        let proof_time = reach::per_thread(time, self.part.count());
        if proof_time / ESTIMATE_SLACK < limit {
            proof_time.min(limit).mul_f64(HEAD_START_SHARE)
        } else {
            limit
        }
    }

    fn run_heuristics(&mut self, end: Duration, turn: &Turn<'_>, observer: Observer<'_>) {
        let space = self.space;
        if turn.now() >= end || self.incumbent.bar() == space.ideal() {
            return;
        }
        // Above the limit of the exhaustive search there are no tables, and the heuristics traverse.
        if space.n <= space.search.max_nodes() && self.tables.is_none() {
            self.tables = Some(Tables::for_part(space, self.part));
        }
        let monitor = |progress| turn.signal_until(end, progress, observer);
        self.rounds.run(&space, &self.incumbent, self.tables.as_ref(), &monitor);
    }

    /// Whether the proof is near enough to this time limit for a run with a longer one to end it, so
    /// that what has been searched is worth keeping.
    #[cfg(feature = "front-end")]
    pub(crate) fn is_proof_in_reach(&self, limit: Duration) -> bool {
        let expected = match self.first_look {
            FirstLook::Estimated(time) => time,
            FirstLook::Running(_) => reach::rough_time(&self.space),
        };
        self.spans.is_some() && reach::is_in_reach(expected, self.part.count(), limit)
    }

    /// As [`estimate`](Self::estimate), with an observer that can cancel it.
    pub(crate) fn estimate_with(
        &mut self,
        moment: Duration,
        clock: Clock<'_>,
        observer: Observer<'_>,
    ) -> Result<Duration, Error> {
        self.check_exhaustive_limit()?;
        let turn = Turn::new(clock, Some(clock().saturating_add(moment)), None);
        self.search_exhaustively(&|progress| turn.signal(progress, observer));
        if turn.was_stopped() {
            return Err(Error::Cancelled);
        }
        let whole = if self.is_finished() {
            Duration::ZERO
        } else if self.space.method() == Method::Walk {
            // Half as long as the search has had: enough paths for an order of magnitude.
            self.sample(moment / 2, clock, observer)?
        } else {
            reach::rough_time(&self.space)
        };
        Ok(whole / self.part.count() as u32)
    }

    /// The time of the whole walk on one thread with the present incumbent, from random paths through
    /// it that together take `length`. If one path is too long for that, it is the formula's time.
    pub(in crate::search) fn sample(
        &mut self,
        length: Duration,
        clock: Clock<'_>,
        observer: Observer<'_>,
    ) -> Result<Duration, Error> {
        let tables = self.tables.get_or_insert_with(|| Tables::for_part(self.space, self.part));
        let sampled = tables.sample(&self.incumbent, length, clock, observer)?;
        Ok(sampled.unwrap_or_else(|| reach::rough_time(&self.space)))
    }
}
