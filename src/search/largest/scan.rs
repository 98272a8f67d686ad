//! The scan, which rules out one size after another from the top.

use super::candidate::Candidate;
use super::{BracketMonitor, Largest};
use crate::search::signal::Signal;
use crate::search::space::Space;
use crate::search::{Job, Part};

/// Where the scan stands.
pub(super) struct Scan {
    /// The greatest size of this part that is not searched to its end. Once it is below the size of
    /// the best network, nothing is left.
    pub size: u64,
    /// The search of that size, once it has begun.
    pub job: Option<Job>,
}

impl From<u64> for Scan {
    /// A scan that has not begun on this size.
    fn from(size: u64) -> Self {
        Scan { size, job: None }
    }
}

/// How far a turn of the scan came.
#[derive(PartialEq)]
pub(super) enum Scanned {
    /// The size is searched to its end, and the scan stands at the next one.
    WholeSize,
    Interrupted,
}

impl Largest {
    /// Goes on with the scan's present size, until its end or until the monitor interrupts it.
    pub(super) fn scan_one_size(&mut self, monitor: BracketMonitor<'_>) -> Scanned {
        let space = Space { n: self.scan.size, search: self.search };
        let best_size = self.best_size();
        let upper_bound = self.upper_bound();
        // A small size may end without a report of its own. A pause waits, so that every turn gets on.
        if monitor(best_size, upper_bound) == Signal::Stop {
            return Scanned::Interrupted;
        }
        let job = self.scan.job.get_or_insert_with(|| Job::within_diameter(space, self.diameter));
        if space.n == best_size {
            job.incumbent().offer(&space, self.best.figures, &self.best.set);
        }
        job.search_exhaustively(&|_| monitor(best_size, upper_bound));

        let leaders = job.incumbent().leaders().clone();
        if !leaders.classes.is_empty() {
            // The search keeps no ties, so its classes are one set.
            self.best.improve(Candidate { space, figures: leaders.figures, set: leaders.classes });
        }
        if !job.is_finished() {
            return Scanned::Interrupted;
        }
        self.scan_down_from(space.n - 1);
        Scanned::WholeSize
    }

    /// Moves the scan to the start of this part's greatest size from `top` down.
    pub(super) fn scan_down_from(&mut self, top: u64) {
        let size = self.open_sizes(top).find(|&n| self.part.holds_size(n));
        self.scan = Scan::from(size.unwrap_or(self.best_size() - 1));
    }

    /// The greatest size that another part has to rule out, or 0 if there is none.
    pub(super) fn greatest_size_of_other_parts(&self) -> u64 {
        if self.part == Part::WHOLE {
            return 0;
        }
        self.open_sizes(self.ceiling).find(|&n| !self.part.holds_size(n)).unwrap_or(0)
    }

    /// The sizes that the degree allows, from `top` down to that of the best network.
    fn open_sizes(&self, top: u64) -> impl Iterator<Item = u64> + use<> {
        let needs_even_size = self.search.half;
        (self.best_size()..=top).rev().filter(move |n| !needs_even_size || n.is_multiple_of(2))
    }

    /// About how many sizes are left to this part.
    pub(super) fn sizes_left(&self) -> u64 {
        let width = (self.scan.size + 1).saturating_sub(self.best_size());
        let stride = if self.search.half { 2 } else { 1 };
        width.div_ceil(stride * self.part.count())
    }
}
