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

pub(crate) type Observer<'a> = &'a (dyn Fn(Progress) -> ControlFlow<()> + Sync);

pub(crate) fn unobserved(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}

pub(super) fn report(observer: Observer<'_>, progress: Progress) -> Result<(), Error> {
    if observer(progress).is_break() { Err(Error::Cancelled) } else { Ok(()) }
}
