//! Counts how often each shortcut takes effect, so that a test can tell that it did. Outside the
//! tests nothing is counted.

#[cfg(test)]
use std::sync::atomic::{AtomicUsize, Ordering};

#[derive(Debug, Clone, Copy)]
pub(super) enum Shortcut {
    /// Rule 2 dropped a step beside the first, or beside another.
    FirstPair,
    LaterPair,
    /// Rule 3 dropped a prefix.
    Tie,
    /// Rule 4 dropped a step.
    Prefix,
    /// Rule 5 dropped a last step by a part of a window, a window of one vector, or one of several.
    Glimpse,
    NarrowCount,
    WideCount,
    /// A contender was wider than the stored balls.
    Traversal,
    /// Rule 6 dropped a last step.
    Sieve,
    /// Rule 7 dropped a step.
    Overlap,
    /// Rule 8 dropped a last step for one missed node, or for too many.
    Witness,
    Witnesses,
    /// Rule 9 dropped a step.
    Translate,
    /// The rest of a task was given back.
    Split,
}

#[derive(Default)]
pub(super) struct Fired(#[cfg(test)] [AtomicUsize; Shortcut::Split as usize + 1]);

impl Fired {
    #[inline(always)]
    #[cfg_attr(not(test), expect(unused_variables))]
    pub fn add(&self, shortcut: Shortcut, times: usize) {
        #[cfg(test)]
        self.0[shortcut as usize].fetch_add(times, Ordering::Relaxed);
    }

    #[cfg(test)]
    pub fn times(&self, shortcut: Shortcut) -> usize {
        self.0[shortcut as usize].load(Ordering::Relaxed)
    }
}
