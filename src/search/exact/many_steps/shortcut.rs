//! Counts how often each shortcut takes effect, so that a test can tell that it did. Outside the
//! tests nothing is counted.

#[cfg(test)]
use std::sync::atomic::{AtomicUsize, Ordering};

/// A way in which the walk departs from measuring every set.
#[derive(Debug, Clone, Copy)]
pub(super) enum Shortcut {
    /// Rule 2 dropped a step beside the first.
    FirstPair,
    /// Rule 2 dropped a step beside another.
    LaterPair,
    /// Rule 3 dropped a prefix.
    Tie,
    /// Rule 4 dropped a step.
    Prefix,
    /// Rule 5 dropped a last step by a part of its ball.
    Glimpse,
    /// Rule 5 dropped a last step by a ball that fits one vector.
    NarrowCount,
    /// Rule 5 dropped a last step by a ball of several vectors.
    WideCount,
    /// Rule 5 dropped a directed last step by its balls of several radii together.
    NestedCount,
    /// A contender was wider than the stored balls.
    Traversal,
    /// Rule 6 dropped a last step.
    Sieve,
    /// Rule 6 dropped a pair of last steps.
    PairSieve,
    /// Rule 7 dropped a pair of steps by their gains.
    Overlap,
    /// Rule 7 dropped a pair of last steps by a count of their ball.
    PairCount,
    /// Rule 8 dropped a last step for a node outside the ball of the bar's diameter.
    Witness,
    /// Rule 8 dropped a last step for a node outside the next smaller ball.
    SmallerWitness,
    /// Rule 8 dropped a last step for more missed nodes than its allowance.
    WitnessCount,
    /// Rule 9 dropped a step.
    Translate,
    /// Rule 10 dropped a step.
    Twin,
    /// The rest of a task was given back. This variant stays last, since it sizes [`Fired`].
    Split,
}

/// A counter for each shortcut.
#[derive(Default)]
pub(super) struct Fired(#[cfg(test)] [AtomicUsize; Shortcut::Split as usize + 1]);

impl Fired {
    /// Notes that a shortcut took effect so many times.
    #[inline(always)]
    #[cfg_attr(not(test), expect(unused_variables))]
    pub fn add(&self, shortcut: Shortcut, times: usize) {
        #[cfg(test)]
        self.0[shortcut as usize].fetch_add(times, Ordering::Relaxed);
    }

    /// How often a shortcut has taken effect.
    #[cfg(test)]
    pub fn times(&self, shortcut: Shortcut) -> usize {
        self.0[shortcut as usize].load(Ordering::Relaxed)
    }
}
