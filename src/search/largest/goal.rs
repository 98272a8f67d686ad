//! What all threads hunt for: a network that is larger than the best so far.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use super::candidate::Candidate;
use crate::arithmetic::Random;
use crate::error::Error;
use crate::search::Search;
use crate::search::heuristic::MeasuredSet;
use crate::search::heuristic::covering::{Proposal, Sizes};
use crate::search::signal::{Signal, during_traversal};
use crate::search::space::Space;

/// A size is up to this share above the best. Sizes further up gain more, but succeed less often.
const MOST_SHARE_ABOVE: f64 = 0.15;

/// The question and the best answer so far, which the hunters share during one hunt.
pub(super) struct Goal<'a> {
    pub search: Search,
    pub diameter: u64,
    /// No network is larger.
    pub upper_bound: u64,
    best: Mutex<&'a mut Candidate>,
    /// The size of the best, which every move reads without taking the lock.
    best_size: AtomicU64,
    monitor: &'a (dyn Fn(u64) -> Signal + Sync),
}

impl<'a> Goal<'a> {
    /// The goal of passing `best`, which the hunt improves in place. The `monitor` is told the size of
    /// the best many times a second, from any thread.
    pub fn new(
        best: &'a mut Candidate,
        diameter: u64,
        upper_bound: u64,
        monitor: &'a (dyn Fn(u64) -> Signal + Sync),
    ) -> Self {
        let search = best.space.search;
        let best_size = AtomicU64::new(best.space.n);
        Goal { search, diameter, upper_bound, best: Mutex::new(best), best_size, monitor }
    }

    /// The size to pass.
    pub fn best_size(&self) -> u64 {
        self.best_size.load(Ordering::Relaxed)
    }

    /// Whether the best is as large as any network can be.
    pub fn is_reached(&self) -> bool {
        self.best_size() >= self.upper_bound
    }

    /// What the monitor wants, or a stop if nothing is left to hunt for.
    pub fn signal(&self) -> Signal {
        if self.is_reached() { Signal::Stop } else { (self.monitor)(self.best_size()) }
    }

    /// The space whose size passes the best by one node and this share of the best, within the upper
    /// bound.
    pub fn space_above(&self, share: f64) -> Space {
        let best_size = self.best_size();
        let margin = (best_size as f64 * share) as u64;
        let mut n = (best_size + 1 + margin).min(self.upper_bound);
        // An odd degree has the step n/2.
        if self.search.half {
            n = n.next_multiple_of(2);
        }
        Space { n, search: self.search }
    }

    /// Measures a proposal that is larger than the best, and takes it if it does meet the diameter.
    /// Breaks if a stop abandons the measurement.
    pub fn offer_proposal(&self, proposal: &Proposal) -> ControlFlow<()> {
        if proposal.n <= self.best_size() {
            return ControlFlow::Continue(());
        }
        let space = Space { n: proposal.n, search: self.search };
        let observer = |_| during_traversal(space.n, || self.signal());
        match Candidate::measure(space, &proposal.residues, self.diameter, &observer) {
            Ok(Some(candidate)) => self.improve(candidate),
            Err(Error::Cancelled) => return ControlFlow::Break(()),
            // Two steps may have been the same. Without the memory to measure, the set is passed over.
            Ok(None) | Err(_) => {}
        }
        ControlFlow::Continue(())
    }

    /// Takes a network of `n` nodes that a round of the heuristic has measured, if it meets the
    /// diameter and is better than the best.
    pub fn offer_found(&self, n: u64, found: &MeasuredSet) {
        if found.figures.diameter <= self.diameter {
            let space = Space { n, search: self.search };
            self.improve(Candidate { space, figures: found.figures, set: found.set.clone() });
        }
    }

    /// Takes a candidate if it is better than the best.
    fn improve(&self, candidate: Candidate) {
        let mut best = self.best.lock().unwrap_or_else(PoisonError::into_inner);
        best.improve(candidate);
        self.best_size.store(best.space.n, Ordering::Relaxed);
    }
}

impl Sizes for Goal<'_> {
    fn is_wanted(&self, n: u64) -> bool {
        n > self.best_size()
    }

    fn draw(&self, random: &mut Random) -> u64 {
        // A product of two fractions is mostly small, so most sizes are near the best.
        self.space_above(MOST_SHARE_ABOVE * random.fraction() * random.fraction()).n
    }
}
