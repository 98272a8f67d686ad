//! The incumbent: the best figures so far, and the classes of step sets that have them.
//!
//! It sets the *bar*, which is what a set must reach to be worth offering.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::figures::Figures;
use super::space::Space;

/// The most steps that are kept, over all classes. It bounds their memory at 64 MB, and a search
/// with more ties than that ends in an error.
const MAX_KEPT_STEPS: usize = 1 << 23;

/// The best figures so far, and the classes that have them.
#[derive(Debug, Clone)]
pub(super) struct Leaders {
    /// The figures of the classes. They mean nothing while there is no class.
    pub figures: Figures,
    /// The worst figures that the first class may have.
    entry_bar: Figures,
    /// The representative of each class, one after another; a class may be repeated. Unless the
    /// search keeps ties, only the least of these sets.
    pub classes: Vec<u64>,
    /// Whether ties were lost, so that only better figures can save the search.
    pub overflowed: bool,
    /// The most classes that are kept.
    pub capacity: usize,
}

impl Leaders {
    /// No leaders yet, and any network may be the first.
    pub fn new(space: &Space) -> Self {
        let capacity = MAX_KEPT_STEPS / space.free_steps();
        Leaders {
            figures: Figures::WORST,
            entry_bar: Figures::WORST,
            classes: Vec::new(),
            overflowed: false,
            capacity,
        }
    }

    /// No leaders yet, and only a network of at most this diameter may be the first. The search must
    /// rank by diameter.
    pub fn within_diameter(space: &Space, diameter: u64) -> Self {
        debug_assert_eq!(space.search.ranking, super::Ranking::Diameter);
        // Node 0 is at distance 0, so every such network has a smaller sum than this, and none ties.
        let distance_sum = u128::from(space.n) * u128::from(diameter);
        Leaders { entry_bar: Figures { diameter, distance_sum }, ..Leaders::new(space) }
    }

    /// The figures that a set must reach to be worth offering.
    pub fn bar(&self) -> Figures {
        if self.classes.is_empty() { self.entry_bar } else { self.figures }
    }

    /// Takes the representative of a class, and tells whether that moves the bar.
    pub fn offer(&mut self, space: &Space, figures: Figures, set: &[u64]) -> bool {
        let rank = space.rank(figures);
        let leading_rank = space.rank(self.bar());
        if rank > leading_rank {
            return false;
        }
        if rank == leading_rank {
            if space.search.keeps_ties() {
                return self.add_tie(set);
            }
            if set >= self.classes.as_slice() {
                return false;
            }
        }
        self.figures = figures;
        self.overflowed = false;
        self.classes.clear();
        self.classes.extend_from_slice(set);
        true
    }

    /// Keeps one more class if there is room, and tells whether that moves the bar. The first tie
    /// that is lost does, since further ties are of no use.
    fn add_tie(&mut self, set: &[u64]) -> bool {
        if self.overflowed {
            return false;
        }
        if self.classes.len() == self.capacity * set.len() {
            self.overflowed = true;
            return true;
        }
        self.classes.extend_from_slice(set);
        false
    }

    /// The classes in increasing order, each once.
    pub fn sorted_classes(&self, space: &Space) -> Vec<u64> {
        let mut sets: Vec<&[u64]> = self.classes.chunks(space.free_steps()).collect();
        sets.sort_unstable();
        sets.dedup();
        sets.concat()
    }
}

/// The leaders, shared between threads.
#[derive(Debug)]
pub(super) struct Incumbent {
    leaders: Mutex<Leaders>,
    /// Counts the changes that move the bar.
    version: AtomicU64,
}

impl Incumbent {
    /// Starts from these leaders.
    pub fn new(leaders: Leaders) -> Self {
        Incumbent { leaders: Mutex::new(leaders), version: AtomicU64::new(1) }
    }

    /// Locks the leaders. Every offer waits until the guard is dropped.
    pub fn leaders(&self) -> MutexGuard<'_, Leaders> {
        self.leaders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The figures that a set must reach to be worth offering: the best so far, once there are any.
    pub fn bar(&self) -> Figures {
        self.leaders().bar()
    }

    /// A number above 0 that changes whenever the bar moves. Reading it takes no lock, so a thread
    /// can check often whether its copy of the bar is current.
    #[inline]
    pub fn version(&self) -> u64 {
        self.version.load(Ordering::Relaxed)
    }

    /// Takes any set, and tells whether the incumbent is now at least as good. It need not be, since
    /// the class may have no set that takes part.
    pub fn offer(&self, space: &Space, figures: Figures, set: &[u64]) -> bool {
        if space.rank(figures) > space.rank(self.bar()) {
            return true;
        }
        let Some(representative) = space.representative(set) else { return false };
        let mut leaders = self.leaders();
        if leaders.offer(space, figures, &representative) {
            self.version.fetch_add(1, Ordering::Relaxed);
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::Direction;
    use crate::error::Error;
    use crate::search::{Optimum, Search};

    #[test]
    fn too_many_ties_are_an_error_unless_they_are_beaten() {
        let space = Search::new(2, Direction::Directed).unwrap().all(true).space(9).unwrap();
        let figures = |diameter| Figures { diameter, distance_sum: 20 };
        let mut leaders = Leaders { capacity: 2, ..Leaders::new(&space) };
        assert!(leaders.offer(&space, figures(5), &[1, 2]), "the first set moves the bar");
        assert!(!leaders.offer(&space, figures(5), &[1, 3]), "a tie that is kept does not");
        assert!(leaders.offer(&space, figures(5), &[1, 4]), "the first tie that is lost does");
        assert_eq!(Optimum::new(space, &leaders).err(), Some(Error::TooManyWinners { limit: 2 }));
        leaders.offer(&space, figures(4), &[1, 7]);
        assert_eq!(Optimum::new(space, &leaders).unwrap().least().steps(), [1, 7]);
    }
}
