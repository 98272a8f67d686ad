//! Work of any kind, and the one loop that runs it.

use std::time::Duration;

use super::settings::Settings;
use super::sink::{Sink, observer};
use crate::circulant::progress::Observer;
use crate::files;
use crate::search::{Clock, Turn};

/// A kill or a power cut loses at most this much work. Saving takes milliseconds, most of them for the disk.
const SAVE_EVERY: Duration = Duration::from_secs(10);

/// A search that would take longer than this on one core starts only by force.
pub(super) const TOO_LONG: Duration = Duration::from_secs(24 * 60 * 60);

/// A search that the formula puts below this is not timed first. It is so far below [`TOO_LONG`]
/// that a slow machine and an error of the formula together do not bridge the gap.
pub(super) const SURELY_SHORT: Duration = Duration::from_secs(20 * 60);

/// Work is tried this long for an estimate: enough to find a good network, on which the time
/// depends, and short beside the 20 minutes that it is expected to take at least.
const TRIAL_TIME: Duration = Duration::from_millis(800);

/// A search that can run for a while, save itself and estimate its rest.
pub(super) trait Work {
    /// Goes on until the turn is over or nothing is left to do, and keeps its place.
    fn take_turn(&mut self, turn: &Turn<'_>, sink: &dyn Sink) -> Result<(), crate::Error>;

    /// Whether nothing is left to do.
    fn is_finished(&self) -> bool;

    /// Whether it has a file to save itself in.
    fn has_file(&self) -> bool;

    /// Saves what a later run needs to go on. `spent` is how much of the time limit is used.
    fn save(&mut self, spent: Duration) -> Result<(), files::Error>;

    /// Gives the sink the best network so far.
    fn show_best(&self, sink: &dyn Sink) -> Result<(), crate::Error>;

    /// About how long the rest takes on one core, found by trying it for `trial_time`.
    fn estimate(
        &mut self,
        trial_time: Duration,
        clock: Clock<'_>,
        observer: Observer<'_>,
    ) -> Result<Duration, crate::Error>;
}

/// How a run of some work ended.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ending {
    /// Nothing is left to do.
    Finished,
    /// The time is up, or more of it would be of no use.
    TimedOut,
    /// The sink asked for a stop, and the work has been saved.
    Stopped,
}

/// Runs the work until it is finished, its time is up or the sink stops it. An earlier run has
/// `already_spent` this much of the time limit.
pub(super) fn run(
    work: &mut dyn Work,
    settings: &Settings,
    already_spent: Duration,
    sink: &dyn Sink,
) -> Result<Ending, crate::Error> {
    let stopwatch = settings.stopwatch();
    let spent = || already_spent + stopwatch();
    let save_every = if work.has_file() { Some(SAVE_EVERY) } else { None };
    let turn_length = save_every.into_iter().chain(settings.show_best_every).min();
    let mut has_failed_to_save = false;
    loop {
        if settings.show_best_every.is_some() {
            work.show_best(sink)?;
        }
        let pause_at = turn_length.map(|length| spent() + length);
        let turn = Turn::new(&spent, settings.time_limit, pause_at);
        work.take_turn(&turn, sink)?;
        if work.is_finished() {
            return Ok(Ending::Finished);
        }
        if !turn.was_paused() && !turn.was_stopped() {
            assert!(
                settings.time_limit.is_some(),
                "only a time limit ends unfinished work unasked"
            );
            return Ok(Ending::TimedOut);
        }
        // The work in memory is worth more than its copy, so it goes on if the copy cannot be made.
        if let Err(error) = work.save(spent())
            && !has_failed_to_save
        {
            has_failed_to_save = true;
            sink.note(format_args!("{error}; the work so far is not saved"));
        }
        if turn.was_stopped() {
            return Ok(Ending::Stopped);
        }
    }
}

/// About how long the rest of the work takes on one core.
pub(super) fn estimate(
    work: &mut dyn Work,
    settings: &Settings,
    sink: &dyn Sink,
) -> Result<Duration, crate::Error> {
    work.estimate(TRIAL_TIME, &settings.stopwatch(), &observer(sink, "estimating"))
}

#[cfg(test)]
mod tests;
