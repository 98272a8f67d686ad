//! How running work learns that it should end.

use std::ops::ControlFlow;

use crate::circulant::Progress;

/// For work that has no end to measure its progress against, such as a heuristic.
pub(super) const NO_PROGRESS: Progress = Progress { done: 0, total: 1 };

/// From this many nodes on, a traversal looks for a stop while it runs. A smaller one ends soon
/// enough by itself, and would ask at nearly every hop.
pub(super) const WATCHED_FROM_NODES: u64 = 1 << 20;

/// What the caller wants from work that is running.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Signal {
    /// Go on.
    GoOn,
    /// Return at the next place from which the work can go on with nothing lost.
    Pause,
    /// Return at once, even if the network that is being measured has to be measured again.
    Stop,
}

/// Is told the progress many times a second, from any thread, and answers with a [`Signal`]. Once it
/// has asked for a pause or a stop, it keeps asking for one until the work has returned.
pub(crate) type Monitor<'a> = &'a (dyn Fn(Progress) -> Signal + Sync);

impl Signal {
    /// For a place at which the work can be left: it breaks for a pause and for a stop.
    pub fn at_safe_point(self) -> ControlFlow<()> {
        match self {
            Signal::GoOn => ControlFlow::Continue(()),
            Signal::Pause | Signal::Stop => ControlFlow::Break(()),
        }
    }

    /// For a place at which leaving loses the measurement in hand: it breaks only for a stop.
    pub fn inside_measurement(self) -> ControlFlow<()> {
        match self {
            Signal::GoOn | Signal::Pause => ControlFlow::Continue(()),
            Signal::Stop => ControlFlow::Break(()),
        }
    }
}

/// Whether the traversal of `n` nodes goes on. A small one does so without asking for the signal, and
/// a large one breaks only for a stop.
pub(super) fn during_traversal(n: u64, ask: impl FnOnce() -> Signal) -> ControlFlow<()> {
    if n < WATCHED_FROM_NODES {
        return ControlFlow::Continue(());
    }
    ask().inside_measurement()
}

/// A caller's observer that breaks asks for a stop.
impl From<ControlFlow<()>> for Signal {
    fn from(flow: ControlFlow<()>) -> Self {
        match flow {
            ControlFlow::Continue(()) => Signal::GoOn,
            ControlFlow::Break(()) => Signal::Stop,
        }
    }
}
