//! A job's exhaustive search: it hands the work to the exact method that suits it.

use std::collections::BTreeSet;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::Job;
use crate::search::Part;
use crate::search::exact::by_pairs;
use crate::search::exact::many_steps::Tables;
use crate::search::signal::{Monitor, Signal};
use crate::search::space::Method;

/// After a stage of seeding, the walk goes on for one progress report for each so much of the stage's
/// effort. A report stands for roughly this many nanoseconds, so the two get about equal time.
const EFFORT_FOR_A_REPORT: u64 = 100_000;

impl Job {
    /// Goes on with the exhaustive search until it has ended, or the monitor asks for a pause or a stop.
    pub(in crate::search) fn search_exhaustively(&mut self, monitor: Monitor<'_>) {
        if self.is_finished() {
            return;
        }
        match self.space.method() {
            Method::OneStep => self.try_single_steps(),
            Method::Lattices => self.search_lattices(monitor),
            Method::Pairs => {
                let spans = self.spans.take();
                self.spans =
                    Some(by_pairs::search(&self.space, &self.incumbent, self.part, spans, monitor));
            }
            Method::Walk => {
                if self.seed(monitor).is_continue() {
                    self.walk(monitor);
                }
            }
        }
    }

    /// A step connects the ring if it is a unit, or beside an odd n/2 if it is twice one. So the
    /// steps 1 and 2 stand for all classes.
    fn try_single_steps(&mut self) {
        for set in [[1], [2]] {
            if self.space.takes_part(&set)
                && let Some(figures) = self.space.measure_small(&set)
            {
                self.incumbent.offer(&self.space, figures, &set);
            }
        }
        self.spans = Some(BTreeSet::new());
    }

    /// This takes some seconds at most, so the whole size goes to one part.
    fn search_lattices(&mut self, monitor: Monitor<'_>) {
        let observer = |progress| monitor(progress).at_safe_point();
        let is_for_another_part = !self.part.holds_size(self.space.n);
        if is_for_another_part
            || self.lattices.run(&self.space, &self.incumbent, &observer).is_continue()
        {
            self.spans = Some(BTreeSet::new());
        }
    }

    /// Runs the stages of seeding that are left. Breaks if the job should not go on to the walk,
    /// since it is interrupted or finished.
    fn seed(&mut self, monitor: Monitor<'_>) -> ControlFlow<()> {
        while let Some(seeding) = &mut self.seeding
            && !seeding.is_done()
        {
            let tables = self.tables.get_or_insert_with(|| Tables::for_part(self.space, self.part));
            let Some(effort) = seeding.run_stage(tables, &self.incumbent, monitor) else {
                return ControlFlow::Break(());
            };
            // A search may end far sooner than its size suggests, so it is tried between the stages.
            // A part is not: its result must not depend on how far such a try gets.
            if self.part == Part::WHOLE && !seeding.is_done() {
                self.walk_briefly(effort / EFFORT_FOR_A_REPORT, monitor)?;
            }
        }
        ControlFlow::Continue(())
    }

    /// Walks for about so many progress reports. Breaks if the job is interrupted or finished.
    fn walk_briefly(&mut self, most_reports: u64, monitor: Monitor<'_>) -> ControlFlow<()> {
        let reports = AtomicU64::new(0);
        let is_interrupted = AtomicBool::new(false);
        self.walk(&|progress| {
            let signal = monitor(progress);
            if signal != Signal::GoOn {
                is_interrupted.store(true, Ordering::Relaxed);
                return signal;
            }
            if reports.fetch_add(1, Ordering::Relaxed) > most_reports {
                Signal::Pause
            } else {
                Signal::GoOn
            }
        });
        if is_interrupted.into_inner() || self.is_finished() {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }

    fn walk(&mut self, monitor: Monitor<'_>) {
        let tables = self.tables.get_or_insert_with(|| Tables::for_part(self.space, self.part));
        let spans = self.spans.take().unwrap_or_else(|| tables.all_spans());
        self.spans = Some(tables.search(&self.incumbent, self.part, spans, monitor));
    }
}
