//! The end of a timed run: by the caller's clock, or when the caller's observer breaks.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::circulant::Progress;

/// Tells how long the caller has been running.
pub(super) type Clock<'a> = &'a (dyn Fn() -> Duration + Sync);

pub(super) struct Deadline<'a> {
    limit: Duration,
    clock: Clock<'a>,
    broke: AtomicBool,
}

impl<'a> Deadline<'a> {
    pub fn new(limit: Duration, clock: Clock<'a>) -> Self {
        Deadline { limit, clock, broke: false.into() }
    }

    pub fn has_time(&self) -> bool {
        !self.broke.load(Ordering::Relaxed) && (self.clock)() < self.limit
    }

    /// Reports the time used, and breaks if the run is over or a stage of it that lasts until `end`.
    pub fn ask(
        &self,
        end: Duration,
        observer: impl FnOnce(Progress) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (now, micros) =
            ((self.clock)(), |time: Duration| time.as_micros().try_into().unwrap_or(u64::MAX));
        let progress =
            Progress { done: micros(now.min(self.limit)), total: micros(self.limit).max(1) };
        if observer(progress).is_break() {
            self.broke.store(true, Ordering::Relaxed);
        }
        if now >= end.min(self.limit) || self.broke.load(Ordering::Relaxed) {
            ControlFlow::Break(())
        } else {
            ControlFlow::Continue(())
        }
    }
}
