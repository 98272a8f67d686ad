//! One thread's progress reports, which are also how it learns to stop or to share its task.

use std::mem::take;

use super::Tables;
use crate::search::exact::spans::Schedule;

pub(super) struct Pace<'a> {
    tables: &'a Tables,
    pub schedule: &'a Schedule<'a>,
    /// The share of the search that is done but not reported.
    share: f64,
    /// The share of the present task that was left at the last look.
    left: f64,
    effort: u64,
    /// The search is over before a report could show, so its shares are not worked out.
    is_brief: bool,
}

impl<'a> Pace<'a> {
    pub fn new(tables: &'a Tables, schedule: &'a Schedule<'a>) -> Self {
        let (steps, choices) = (tables.space.free_steps() as u32, tables.space.choices());
        let is_brief = choices.saturating_pow(steps - 1) < 1 << 20;
        Pace {
            is_brief,
            tables,
            schedule,
            share: 0.0,
            left: 0.0,
            effort: tables.tuning.report_every,
        }
    }

    pub fn begin(&mut self, task: &[u32]) {
        self.left = if self.is_brief { 0.0 } else { self.tables.families().share(task) };
    }

    /// Notes that so many candidates were looked at.
    #[inline]
    pub fn account(&mut self, candidates: usize) {
        self.effort += (candidates as u64 + 16) * self.tables.space.n;
    }

    /// Tells whether to give back the rest of a task of `depth` steps, from `next` after `prefix` on.
    #[inline]
    pub fn should_pause(&mut self, depth: usize, prefix: &[u32], next: u32) -> bool {
        if self.effort < self.tables.tuning.report_every {
            return false;
        }
        let left = if self.is_brief {
            0.0
        } else {
            self.tables.families().share_from(depth, &[prefix, &[next]].concat())
        };
        self.share += std::mem::replace(&mut self.left, left) - left;
        self.report()
    }

    pub fn end(&mut self, was_paused: bool) {
        self.share += if was_paused { 0.0 } else { self.left };
        self.account(0);
        if self.effort >= self.tables.tuning.report_every {
            self.report();
        }
    }

    #[cold]
    fn report(&mut self) -> bool {
        self.effort = 0;
        self.schedule.advance(take(&mut self.share))
    }
}
