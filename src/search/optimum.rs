//! The result of a search, and the listing of its winners from their classes.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::incumbent::Leaders;
use super::space::{Figures, Pivot, Space};
use crate::arithmetic::gcd;
use crate::circulant::{Circulant, Mean};
use crate::error::Error;

/// The most winners that are sorted at a time.
const BATCH: usize = 1 << 17;

/// The best networks of one size.
#[derive(Debug, Clone)]
pub struct Optimum {
    pub(super) space: Space,
    figures: Figures,
    least: Circulant,
    /// The set that stands for each winning class, in order, one after another.
    pub(super) classes: Arc<[u64]>,
}

impl Optimum {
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
        let (space, classes, size) =
            (self.space, Arc::clone(&self.classes), self.space.free_steps());
        let listed = if space.search.all { 1 } else { classes.len() / size };
        let representatives =
            (0..listed).map(move |index| classes[index * size..][..size].to_vec());
        let others = space.search.all.then(|| Listing::new(self, BATCH)).into_iter().flatten();
        representatives.chain(others.flatten()).map(move |set| space.network(set))
    }
}

/// The winners after the least, in sorted batches that share their first step.
struct Listing {
    optimum: Optimum,
    pivots: BTreeMap<u64, Pivot>,
    batch_size: usize,
    /// The first step of the next batch.
    first: u64,
    /// Every winner up to this one has been listed.
    listed: Vec<u64>,
}

impl Listing {
    fn new(optimum: Optimum, batch_size: usize) -> Self {
        let mut pivots = BTreeMap::new();
        for &step in optimum.classes.iter() {
            pivots.entry(step).or_insert_with(|| optimum.space.pivot(step));
        }
        let listed = optimum.classes[..optimum.space.free_steps()].to_vec();
        Listing { optimum, pivots, batch_size, first: listed[0], listed }
    }
}

impl Iterator for Listing {
    type Item = BTreeSet<Vec<u64>>;

    fn next(&mut self) -> Option<Self::Item> {
        let space = self.optimum.space;
        let first = space
            .steps_from(self.first)
            .next()
            .filter(|&first| first == 1 || !space.search.ring)?;
        let divisor = gcd(first, space.n);
        let (mut batch, mut image) = (BTreeSet::new(), Vec::new());
        for class in self.optimum.classes.chunks(space.free_steps()) {
            let pivots = class.iter().map(|step| self.pivots[step]);
            let pivots = pivots.filter(|pivot| pivot.divisor == divisor);
            for unit in pivots.flat_map(|pivot| space.units_sending(pivot, first)) {
                space.image(unit, class, &mut image);
                let has_room = batch.len() < self.batch_size || batch.last() > Some(&image);
                if image[0] == first && image > self.listed && has_room && space.takes_part(&image)
                {
                    batch.insert(image.clone());
                    if batch.len() > self.batch_size {
                        batch.pop_last();
                    }
                }
            }
        }
        match batch.last() {
            Some(last) if batch.len() == self.batch_size => self.listed.clone_from(last),
            _ => self.first = first + 1,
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
