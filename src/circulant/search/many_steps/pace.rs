//! Progress reports, which are also the way that a search is cancelled.

use std::mem::take;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::circulant::progress::{Observer, Progress, report};
use crate::error::Error;

/// The unit of progress reports.
const TOTAL_WORK: u64 = 1 << 48;

/// A thread reports once in about this many candidates times nodes.
const REPORT_EVERY: u64 = 1 << 24;

/// The progress of all threads.
pub(super) struct Gauge<'a> {
    observer: Observer<'a>,
    work_done: AtomicU64,
    cancelled: AtomicBool,
}

/// What one thread has not yet reported.
pub(super) struct Pace<'a> {
    gauge: &'a Gauge<'a>,
    n: u64,
    share: f64,
    effort: u64,
}

impl<'a> Gauge<'a> {
    pub fn new(observer: Observer<'a>) -> Self {
        Gauge { observer, work_done: AtomicU64::new(0), cancelled: AtomicBool::new(false) }
    }

    pub fn pace(&'a self, n: u64) -> Pace<'a> {
        Pace { gauge: self, n, share: 0.0, effort: REPORT_EVERY }
    }

    /// Adds a share of the whole search to the work done, and reports it.
    fn advance(&self, share: f64) -> Result<(), Error> {
        let work = (share * TOTAL_WORK as f64) as u64;
        let done = self.work_done.fetch_add(work, Ordering::Relaxed) + work;
        if self.cancelled.load(Ordering::Relaxed) {
            return Err(Error::Cancelled);
        }
        let progress = Progress { done: done.min(TOTAL_WORK), total: TOTAL_WORK };
        report(self.observer, progress)
            .inspect_err(|_| self.cancelled.store(true, Ordering::Relaxed))
    }
}

impl Pace<'_> {
    /// Notes a finished share of the search, for which so many candidates were looked at.
    #[inline]
    pub fn account(&mut self, share: f64, candidates: usize) -> Result<(), Error> {
        self.share += share;
        self.effort += (candidates as u64 + 1) * self.n;
        if self.effort < REPORT_EVERY {
            return Ok(());
        }
        self.effort = 0;
        self.gauge.advance(take(&mut self.share))
    }
}
