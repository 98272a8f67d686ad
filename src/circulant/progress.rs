//! Progress reports, which are also the way to cancel.

use std::ops::ControlFlow;

use crate::error::Error;

/// How far a long computation has come.
///
/// The functions whose names end in `_with` pass this to an observer many times a second, possibly
/// from several threads. If it returns [`ControlFlow::Break`], they end with [`Error::Cancelled`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work done, at most `total`: nodes for a traversal, and an estimate for a search.
    pub done: u64,
    /// All the work, in the same unit.
    pub total: u64,
}

impl Progress {
    /// The share that is done, from 0 to 1, for a progress bar.
    #[cfg(feature = "front-end")]
    #[doc(hidden)]
    pub fn share(self) -> f64 {
        self.done as f64 / self.total.max(1) as f64
    }
}

pub(crate) type Observer<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

pub(crate) fn unobserved(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Tells the observer the progress, and ends the work if it breaks.
pub(crate) fn report(observer: Observer<'_>, progress: Progress) -> Result<(), Error> {
    if observer(progress).is_break() { Err(Error::Cancelled) } else { Ok(()) }
}
