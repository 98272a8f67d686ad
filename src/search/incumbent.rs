//! The incumbent: the best figures so far, and the classes of step sets that have them.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::space::{Figures, Space};

/// The most steps kept, over all classes: 64 MB.
const MAX_KEPT: usize = 1 << 23;

#[derive(Debug, Clone)]
pub(super) struct Leaders {
    pub figures: Figures,
    /// The set that stands for each class, one after another; a class may be repeated. Unless the
    /// search keeps ties, only the least of these sets.
    pub classes: Vec<u64>,
    /// Ties were lost, so only better figures can save the search.
    pub overflowed: bool,
    /// The most classes kept.
    pub capacity: usize,
}

impl Leaders {
    pub fn new(space: &Space) -> Self {
        let capacity = MAX_KEPT / space.free_steps();
        Leaders { figures: Figures::WORST, classes: Vec::new(), overflowed: false, capacity }
    }

    /// Takes a set that stands for its class, and tells whether that moves the bar.
    pub fn offer(&mut self, space: &Space, figures: Figures, set: &[u64]) -> bool {
        let (order, keeps_ties) =
            (space.rank(figures).cmp(&space.rank(self.figures)), space.search.keeps_ties());
        if order.is_lt() || (order.is_eq() && !keeps_ties && *set < *self.classes) {
            (self.figures, self.overflowed) = (figures, false);
            self.classes.clear();
            self.classes.extend_from_slice(set);
            return true;
        }
        if order.is_gt() || !keeps_ties || self.overflowed {
            return false;
        }
        self.overflowed = self.classes.len() == self.capacity * set.len();
        self.classes.extend_from_slice(if self.overflowed { &[] } else { set });
        self.overflowed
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
    pub fn new(leaders: Leaders) -> Self {
        Incumbent { leaders: Mutex::new(leaders), version: AtomicU64::new(1) }
    }

    pub fn leaders(&self) -> MutexGuard<'_, Leaders> {
        self.leaders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn figures(&self) -> Figures {
        self.leaders().figures
    }

    #[inline]
    pub fn version(&self) -> u64 {
        self.version.load(Ordering::Relaxed)
    }

    /// Takes any set, and tells whether the incumbent is now at least as good. It need not be, since
    /// the class may have no set that takes part.
    pub fn offer(&self, space: &Space, figures: Figures, set: &[u64]) -> bool {
        if space.rank(figures) > space.rank(self.figures()) {
            return true;
        }
        let Some(representative) = space.representative(set) else { return false };
        let mut leaders = self.leaders();
        self.version
            .fetch_add(leaders.offer(space, figures, &representative).into(), Ordering::Relaxed);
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
        assert_eq!(
            [2, 3, 4].map(|step| leaders.offer(&space, figures(5), &[1, step])),
            [true, false, true]
        );
        assert_eq!(Optimum::new(space, &leaders).err(), Some(Error::TooManyWinners { limit: 2 }));
        leaders.offer(&space, figures(4), &[1, 7]);
        assert_eq!(Optimum::new(space, &leaders).unwrap().least().steps(), [1, 7]);
    }
}
