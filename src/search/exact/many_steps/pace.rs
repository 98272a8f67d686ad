//! One thread's progress reports, which are also how it learns to stop or to share its task.

use std::ops::ControlFlow;

use super::Tables;
use crate::search::exact::spans::{AfterReport, Schedule};

/// A search with fewer prefixes than about this is over before a report could show, and working out
/// its shares would be a large part of its time.
const BRIEF_PREFIXES: u64 = 1 << 20;

/// A prefix costs as much as this many candidates, so that one with none still brings a report nearer.
const PREFIX_OVERHEAD: u64 = 16;

/// What one thread has done since its last report.
pub(super) struct Pace<'a> {
    tables: &'a Tables,
    /// The schedule that takes the reports, and the work that is given back.
    pub schedule: &'a Schedule<'a>,
    /// The share of the search that is done but not reported.
    unreported: f64,
    /// The share of the search that was left of the present task at the last look.
    task_left: f64,
    /// The candidates times nodes since the last report.
    effort: u64,
    /// Whether the search is so short that its shares are not worked out.
    is_brief: bool,
}

impl<'a> Pace<'a> {
    /// A pace whose first report is due at once.
    pub fn new(tables: &'a Tables, schedule: &'a Schedule<'a>) -> Self {
        let Tables { space, tuning, .. } = tables;
        let prefixes = space.choices().saturating_pow(space.free_steps() as u32 - 1);
        Pace {
            tables,
            schedule,
            unreported: 0.0,
            task_left: 0.0,
            effort: tuning.report_every,
            is_brief: prefixes < BRIEF_PREFIXES,
        }
    }

    /// Notes the start of a task.
    pub fn begin(&mut self, task: &[u32]) {
        self.task_left = if self.is_brief { 0.0 } else { self.tables.families().share(task) };
    }

    /// Notes that so many candidates were looked at after one prefix.
    #[inline]
    pub fn account(&mut self, candidates: usize) {
        self.effort += (candidates as u64 + PREFIX_OVERHEAD) * self.tables.space.n;
    }

    /// Reports, if that is due, that a task of `task_depth` steps is done up to the step `next` after
    /// `prefix`.
    #[inline]
    pub fn report_if_due(&mut self, task_depth: usize, prefix: &[u32], next: u32) -> AfterReport {
        if !self.is_due() {
            return AfterReport::CarryOn;
        }
        if !self.is_brief {
            let path = [prefix, &[next]].concat();
            let task_left = self.tables.families().share_from(task_depth, &path);
            self.unreported += self.task_left - task_left;
            self.task_left = task_left;
        }
        self.report()
    }

    /// Notes the end of a task. Its flow is a break if the rest was given back, and so is not done.
    pub fn end(&mut self, flow: ControlFlow<()>) {
        if flow.is_continue() {
            self.unreported += self.task_left;
        }
        self.account(0);
        if self.is_due() {
            // The task is over, so there is nothing to give back.
            self.report();
        }
    }

    /// Whether enough has been done for another report.
    #[inline]
    fn is_due(&self) -> bool {
        self.effort >= self.tables.tuning.report_every
    }

    /// Tells the schedule what has been done since the last report.
    #[cold]
    fn report(&mut self) -> AfterReport {
        self.effort = 0;
        self.schedule.advance(std::mem::take(&mut self.unreported))
    }
}
