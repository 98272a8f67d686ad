//! What all threads hunt for: a network that is larger than the best so far.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, PoisonError};

use crate::search::Search;
use crate::search::kernel::Flood;
use crate::search::space::{Figures, Space};

/// A network that meets the diameter, with the least set of its class.
#[derive(Debug, Clone)]
pub(super) struct Candidate {
    pub space: Space,
    pub figures: Figures,
    pub set: Vec<u64>,
}

impl Candidate {
    /// Measures any residues. `None` unless they make a set that meets the diameter.
    pub fn measured(space: Space, residues: &[u64], diameter: u64) -> Option<Self> {
        let mut set = Vec::new();
        space.image(1, residues, &mut set);
        let figures = space.takes_part(&set).then(|| space.measure(&set).ok())???;
        (figures.diameter <= diameter).then(|| Candidate {
            space,
            figures,
            set: space.least_of_class(&set),
        })
    }

    /// The larger network wins, and at one size the one that the search ranks first.
    pub fn improve(&mut self, other: Candidate) {
        let rank = |candidate: &Candidate| {
            (
                std::cmp::Reverse(candidate.space.n),
                candidate.space.rank(candidate.figures),
                candidate.set.clone(),
            )
        };
        if rank(&other) < rank(self) {
            *self = other;
        }
    }
}

pub(super) struct Goal<'a> {
    pub search: Search,
    pub diameter: u64,
    /// No network is larger.
    pub upper_bound: u64,
    best: Mutex<&'a mut Candidate>,
    n: AtomicU64,
    /// Is given the size of the best.
    observer: &'a (dyn Fn(u64) -> ControlFlow<()> + Sync),
}

impl<'a> Goal<'a> {
    pub fn new(
        best: &'a mut Candidate,
        diameter: u64,
        upper_bound: u64,
        observer: &'a (dyn Fn(u64) -> ControlFlow<()> + Sync),
    ) -> Self {
        let (search, n) = (best.space.search, best.space.n.into());
        Goal { search, diameter, upper_bound, best: Mutex::new(best), n, observer }
    }

    /// The size to pass.
    pub fn n(&self) -> u64 {
        self.n.load(Ordering::Relaxed)
    }

    /// Breaks when the hunt is over.
    pub fn ask(&self) -> ControlFlow<()> {
        if self.n() >= self.upper_bound {
            ControlFlow::Break(())
        } else {
            (self.observer)(self.n())
        }
    }

    /// The next size after the best, or one that is up to `share` of it larger.
    pub fn size_above(&self, share: f64) -> Space {
        let (n, half) = (self.n(), u64::from(self.search.half));
        let size = (n + 1 + (n as f64 * share) as u64).min(self.upper_bound);
        Space { n: size + (size & half), search: self.search }
    }

    /// See [`Flood::missed`].
    pub fn missed(
        &self,
        flood: &mut Flood,
        n: u64,
        residues: &[u64],
        radius: u64,
        most: u64,
    ) -> u64 {
        let steps = residues.iter().copied().chain(self.search.half.then_some(n / 2));
        flood.missed(n, steps, self.search.direction.is_directed(), radius, most)
    }

    /// About how many nanoseconds that takes.
    pub fn cost(&self, n: u64, radius: u64) -> u64 {
        let steps = self.search.free_steps as u64;
        (n / 200 + 8) * steps * (radius - 1) + 2 * steps * steps
    }

    pub fn offer(&self, n: u64, residues: &[u64]) {
        if n > self.n()
            && let Some(candidate) = self
                .search
                .space(n)
                .ok()
                .and_then(|space| Candidate::measured(space, residues, self.diameter))
        {
            self.best.lock().unwrap_or_else(PoisonError::into_inner).improve(candidate);
            self.n.fetch_max(n, Ordering::Relaxed);
        }
    }
}
