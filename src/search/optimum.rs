//! The result of a search, and the listing of its winners from their classes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::figures::Figures;
use super::incumbent::Leaders;
use super::space::{Pivot, Space};
use crate::arithmetic::gcd;
use crate::circulant::{Circulant, Mean};
use crate::error::Error;

/// The most winners that are sorted at a time. Every batch goes through all classes, so larger ones
/// take less time and more memory.
const BATCH: usize = 1 << 17;

/// The best networks of one size.
#[derive(Debug, Clone)]
pub struct Optimum {
    pub(super) space: Space,
    figures: Figures,
    least: Circulant,
    /// The representative of each winning class, in order, one after another.
    pub(super) classes: Arc<[u64]>,
}

impl Optimum {
    /// The result of a finished search with these leaders, unless they have lost ties.
    pub(super) fn new(space: Space, leaders: &Leaders) -> Result<Self, Error> {
        if leaders.overflowed {
            return Err(Error::TooManyWinners { limit: leaders.capacity as u64 });
        }
        let classes: Arc<[u64]> = leaders.sorted_classes(&space).into();
        let least = classes.get(..space.free_steps()).expect("a job starts with a network");
        Ok(Optimum {
            space,
            figures: leaders.figures,
            least: space.network(least.to_vec()),
            classes,
        })
    }

    /// The diameter of every winner.
    pub fn diameter(&self) -> u64 {
        self.figures.diameter
    }

    /// The sum of the distances from one node, in every winner.
    pub fn distance_sum(&self) -> u128 {
        self.figures.distance_sum
    }

    /// The mean distance in every winner, exactly.
    pub fn mean_distance(&self) -> Mean {
        Mean::new(self.figures.distance_sum, self.space.n)
    }

    /// The winner whose steps are lexicographically least.
    pub fn least(&self) -> &Circulant {
        &self.least
    }

    /// The winners in lexicographic order: just the least, unless the search kept
    /// [`all`](super::Search::all) or the [`classes`](super::Search::classes). There can be
    /// millions; they are made as they are asked for.
    pub fn winners(&self) -> impl Iterator<Item = Circulant> {
        self.clone().into_winners()
    }

    /// As [`winners`](Self::winners), for an iterator that borrows nothing.
    pub fn into_winners(self) -> impl Iterator<Item = Circulant> + Send + Sync + 'static {
        let space = self.space;
        let classes = Arc::clone(&self.classes);
        let set_size = space.free_steps();
        // A listing of all winners has the later representatives among them.
        let representative_count = if space.search.all { 1 } else { classes.len() / set_size };
        let representatives = (0..representative_count)
            .map(move |index| classes[index * set_size..][..set_size].to_vec());
        let listing = if space.search.all { Some(Listing::new(self, BATCH)) } else { None };
        let batches = listing.into_iter().flatten();
        representatives.chain(batches.flatten()).map(move |set| space.network(set))
    }
}

/// The winners after the least, in sorted batches that share their first step.
struct Listing {
    optimum: Optimum,
    /// The pivot of each step that a representative holds.
    pivots: BTreeMap<u64, Pivot>,
    /// The most winners in a batch.
    batch_size: usize,
    /// No later batch has a smaller first step.
    next_first_step: u64,
    /// Every winner up to this one has been listed.
    listed: Vec<u64>,
}

impl Listing {
    /// A listing that starts after the least winner.
    fn new(optimum: Optimum, batch_size: usize) -> Self {
        let mut pivots = BTreeMap::new();
        for &step in optimum.classes.iter() {
            pivots.entry(step).or_insert_with(|| optimum.space.pivot(step));
        }
        let least = optimum.classes[..optimum.space.free_steps()].to_vec();
        Listing { optimum, pivots, batch_size, next_first_step: least[0], listed: least }
    }

    /// The least winners that start with this step and are not yet listed, as many as a batch holds.
    fn batch_starting_with(&self, first_step: u64) -> BTreeSet<Vec<u64>> {
        let space = self.optimum.space;
        let divisor = gcd(first_step, space.n);
        let mut batch = BTreeSet::new();
        let mut image = Vec::new();
        for class in self.optimum.classes.chunks(space.free_steps()) {
            for step in class {
                let pivot = self.pivots[step];
                if pivot.divisor != divisor {
                    continue;
                }
                for unit in space.units_sending(pivot, first_step) {
                    space.image(unit, class, &mut image);
                    let is_due = image[0] == first_step && image > self.listed;
                    let fits = batch.len() < self.batch_size || batch.last() > Some(&image);
                    if is_due && fits && space.takes_part(&image) {
                        batch.insert(image.clone());
                        if batch.len() > self.batch_size {
                            batch.pop_last();
                        }
                    }
                }
            }
        }
        batch
    }
}

impl Iterator for Listing {
    type Item = BTreeSet<Vec<u64>>;

    fn next(&mut self) -> Option<Self::Item> {
        let space = self.optimum.space;
        let first_step = space.steps_from(self.next_first_step).next()?;
        if space.search.ring && first_step > 1 {
            return None;
        }
        let batch = self.batch_starting_with(first_step);
        if batch.len() == self.batch_size {
            // More winners may start with the same step.
            self.listed.clone_from(batch.last().expect("a full batch has a winner"));
        } else {
            self.next_first_step = first_step + 1;
        }
        Some(batch)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::circulant::Direction;
    use crate::search::Search;

    #[test]
    fn small_batches_list_the_same_winners() {
        let optimum = Search::new(4, Direction::Undirected).unwrap().all(true).run(24).unwrap();
        let list =
            |batch_size| Listing::new(optimum.clone(), batch_size).flatten().collect::<Vec<_>>();
        assert!(list(BATCH).len() > 20);
        assert_eq!(list(3), list(BATCH));
    }
}
