//! One stretch of work, and what ends it: the time limit, a pause, or the caller's observer.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use super::signal::Signal;
use crate::circulant::Progress;

/// Tells how long the caller has been running. A search reads no clock of its own.
pub(crate) type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

/// One stretch of work. All threads share it, and it remembers why it ended.
pub(crate) struct Turn<'a> {
    clock: Clock<'a>,
    /// The time limit of the whole run, of which this may be one turn among several.
    limit: Option<Duration>,
    /// When the turn ends, so that the work can be saved or shown.
    pause_at: Option<Duration>,
    was_paused: AtomicBool,
    was_stopped: AtomicBool,
}

impl<'a> Turn<'a> {
    /// Both times are readings of the clock.
    pub fn new(clock: Clock<'a>, limit: Option<Duration>, pause_at: Option<Duration>) -> Self {
        Turn { clock, limit, pause_at, was_paused: false.into(), was_stopped: false.into() }
    }

    /// A turn that only the observer can end.
    pub fn endless() -> Self {
        Turn::new(&|| Duration::ZERO, None, None)
    }

    pub fn clock(&self) -> Clock<'a> {
        self.clock
    }

    pub fn now(&self) -> Duration {
        (self.clock)()
    }

    pub fn limit(&self) -> Option<Duration> {
        self.limit
    }

    /// Whether the work was told to pause, so that it wants another turn.
    pub fn was_paused(&self) -> bool {
        self.was_paused.load(Ordering::Relaxed)
    }

    /// Whether the observer broke.
    pub fn was_stopped(&self) -> bool {
        self.was_stopped.load(Ordering::Relaxed)
    }

    /// Whether the work may start something new.
    pub fn goes_on(&self) -> bool {
        !self.was_paused()
            && !self.was_stopped()
            && self.limit.is_none_or(|limit| self.now() < limit)
    }

    /// Gives the observer the work's progress, or with a time limit the share of that which is used,
    /// and tells the work what to do.
    pub fn signal(
        &self,
        progress: Progress,
        observer: impl FnOnce(Progress) -> ControlFlow<()>,
    ) -> Signal {
        self.signal_until(Duration::MAX, progress, observer)
    }

    /// As [`signal`](Self::signal), for a stage of the work that pauses when the clock shows `stage_end`.
    pub fn signal_until(
        &self,
        stage_end: Duration,
        progress: Progress,
        observer: impl FnOnce(Progress) -> ControlFlow<()>,
    ) -> Signal {
        let now = self.now();
        let shown = match self.limit {
            Some(limit) => Progress { done: micros(now.min(limit)), total: micros(limit).max(1) },
            None => progress,
        };
        if observer(shown).is_break() {
            self.was_stopped.store(true, Ordering::Relaxed);
        }
        if self.was_stopped() || self.limit.is_some_and(|limit| now >= limit) {
            return Signal::Stop;
        }
        if self.pause_at.is_some_and(|time| now >= time) {
            self.was_paused.store(true, Ordering::Relaxed);
        }
        if self.was_paused() || now >= stage_end { Signal::Pause } else { Signal::GoOn }
    }
}

fn micros(time: Duration) -> u64 {
    time.as_micros().try_into().unwrap_or(u64::MAX)
}
