//! When one thread asks the monitor whether to go on.

use std::ops::ControlFlow;

use crate::search::signal::{Monitor, NO_PROGRESS, Signal};

/// The monitor is asked once in this much effort. Less would answer a pause sooner, and spend more
/// of the time on the monitor's clock and locks.
const ASK_EVERY: u64 = 1 << 18;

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
        self.signal().at_safe_point()
    }

    /// What the monitor wants, for work within a move.
    pub fn signal(&self) -> Signal {
        (self.monitor)(NO_PROGRESS)
    }
}
