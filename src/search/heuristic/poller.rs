//! When one thread asks the monitor whether to go on.

use std::ops::ControlFlow;

use crate::circulant::Progress;
use crate::search::signal::{Monitor, Signal};

/// The monitor is asked once in this much effort. Less would answer a pause sooner, and spend more
/// of the time on the monitor's clock and locks.
const ASK_EVERY: u64 = 1 << 18;

/// From this many nodes on, a traversal looks for a stop while it runs. A smaller one ends soon
/// enough by itself, and would ask at nearly every hop.
pub(in crate::search) const WATCHED_FROM_NODES: u64 = 1 << 20;

/// A heuristic has no end to measure its progress against.
const NO_PROGRESS: Progress = Progress { done: 0, total: 1 };

/// Asks the monitor for one thread, during one call.
pub(super) struct Poller<'a> {
    monitor: Monitor<'a>,
    effort_until_asking: u64,
}

impl<'a> Poller<'a> {
    /// It first asks after the first move, so that every call gets somewhere.
    pub fn new(monitor: Monitor<'a>) -> Self {
        Poller { monitor, effort_until_asking: 0 }
    }

    /// Counts the effort of a move. Breaks if it is time to ask, and the answer is a pause or a stop.
    pub fn after_move(&mut self, effort: u64) -> ControlFlow<()> {
        if effort < self.effort_until_asking {
            self.effort_until_asking -= effort;
            return ControlFlow::Continue(());
        }
        self.effort_until_asking = ASK_EVERY;
        (self.monitor)(NO_PROGRESS).at_safe_point()
    }

    /// Breaks only for a stop, since a pause lets the traversal of these `n` nodes end.
    pub fn during_traversal(&self, n: u64) -> ControlFlow<()> {
        if n >= WATCHED_FROM_NODES && (self.monitor)(NO_PROGRESS) == Signal::Stop {
            return ControlFlow::Break(());
        }
        ControlFlow::Continue(())
    }
}
