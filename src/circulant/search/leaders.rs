//! The best rank so far, and the classes of step sets that have it.

use super::space::Space;
use crate::error::Error;

/// The most steps kept, over all classes: 64 MB.
const MAX_KEPT: usize = 1 << 23;

pub(super) struct Leaders<Rank> {
    pub rank: Rank,
    /// The least set of each class, one after another; a class may be repeated. Unless the search
    /// keeps all winners, only the least of these sets.
    pub classes: Vec<u64>,
    /// Ties were lost, so only a better rank can save the search.
    pub overflowed: bool,
    all: bool,
    step_count: usize,
    capacity: usize,
}

impl<Rank: Ord> Leaders<Rank> {
    /// `worst` ranks below every network.
    pub fn new(space: &Space, worst: Rank) -> Self {
        let (all, step_count) = (space.search.all, space.step_count());
        let capacity = MAX_KEPT / step_count;
        Leaders { rank: worst, classes: Vec::new(), overflowed: false, all, step_count, capacity }
    }

    pub fn offer(&mut self, rank: Rank, least_of_class: &[u64]) {
        if rank > self.rank {
            return;
        }
        if rank < self.rank || (!self.all && *least_of_class < *self.classes) {
            self.rank = rank;
            self.classes.clear();
            self.overflowed = false;
        } else if !self.all {
            return;
        }
        self.overflowed |= self.classes.len() == self.capacity * self.step_count;
        if !self.overflowed {
            self.classes.extend_from_slice(least_of_class);
        }
    }

    pub fn into_classes(self) -> Result<Vec<u64>, Error> {
        if self.overflowed {
            return Err(Error::TooManyWinners { limit: self.capacity as u64 });
        }
        Ok(self.classes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::Direction;
    use crate::circulant::search::Search;

    #[test]
    fn too_many_ties_are_an_error_unless_they_are_beaten() {
        let space = Search::new(2, Direction::Directed).unwrap().all(true).space(9).unwrap();
        let crowded = || {
            let mut leaders = Leaders { capacity: 2, ..Leaders::new(&space, 9) };
            (2..5).for_each(|step| leaders.offer(5, &[1, step]));
            leaders
        };
        assert_eq!(crowded().into_classes(), Err(Error::TooManyWinners { limit: 2 }));
        let mut beaten = crowded();
        beaten.offer(4, &[1, 7]);
        assert_eq!(beaten.into_classes(), Ok(vec![1, 7]));
    }
}
