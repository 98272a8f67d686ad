//! A set of sizes, which may be far too many to list.

use std::ops::RangeInclusive;

use rangemap::RangeInclusiveSet;

use crate::search::Search;

/// The sizes of a sweep. For an odd degree it holds only even ones.
#[derive(Debug, Clone)]
pub(crate) struct SizeSet {
    /// The distance from one possible size to the next: 2 for an odd degree, else 1.
    stride: u64,
    /// Each size over the stride, so that neighbouring sizes join into one range.
    indices: RangeInclusiveSet<u64>,
}

impl SizeSet {
    /// An empty set for this search.
    pub fn new(search: &Search) -> Self {
        let stride = if search.needs_even_size() { 2 } else { 1 };
        SizeSet { stride, indices: RangeInclusiveSet::new() }
    }

    /// Adds those of these sizes that the search can have.
    pub fn insert(&mut self, sizes: RangeInclusive<u64>) {
        let first = sizes.start().div_ceil(self.stride);
        let last = sizes.end() / self.stride;
        if first <= last {
            self.indices.insert(first..=last);
        }
    }

    /// Takes out one size that it holds.
    pub fn remove(&mut self, n: u64) {
        let index = n / self.stride;
        self.indices.remove(index..=index);
    }

    pub fn contains(&self, n: u64) -> bool {
        n.is_multiple_of(self.stride) && self.indices.contains(&(n / self.stride))
    }

    pub fn least(&self) -> Option<u64> {
        self.indices.first().map(|range| range.start() * self.stride)
    }

    pub fn greatest(&self) -> Option<u64> {
        self.indices.last().map(|range| range.end() * self.stride)
    }

    /// The sizes that the other set, which is for the same search, does not hold.
    pub fn without(&self, other: &SizeSet) -> SizeSet {
        let mut rest = self.clone();
        for range in other.indices.iter() {
            rest.indices.remove(range.clone());
        }
        rest
    }

    pub fn count(&self) -> u64 {
        self.indices.iter().map(|range| range.end() - range.start() + 1).sum()
    }

    /// So many of the sizes, each from the middle of an equal stretch of them, or all if they are fewer.
    pub fn sample(&self, wanted: u64) -> Vec<u64> {
        let count = u128::from(self.count());
        let stretches = count.min(wanted.into());
        let middle = |stretch: u128| (2 * stretch + 1) * count / (2 * stretches);
        (0..stretches).map(|stretch| self.nth(middle(stretch) as u64)).collect()
    }

    /// The size at this place in increasing order, from 0.
    fn nth(&self, mut place: u64) -> u64 {
        for range in self.indices.iter() {
            let length = range.end() - range.start() + 1;
            if place < length {
                return (range.start() + place) * self.stride;
            }
            place -= length;
        }
        unreachable!("the place is below the count")
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::circulant::Direction;

    /// Some random ranges, as a set of sizes and as a plain set.
    fn draw(degree: usize, random: &mut fastrand::Rng) -> (SizeSet, BTreeSet<u64>) {
        let mut sizes = SizeSet::new(&Search::with_degree(degree, Direction::Undirected).unwrap());
        let mut plain = BTreeSet::new();
        for _ in 0..random.u8(0..6) {
            let first = random.u64(0..40);
            let range = first..=first + random.u64(0..9);
            plain.extend(range.clone().filter(|n| degree == 4 || n % 2 == 0));
            sizes.insert(range);
        }
        (sizes, plain)
    }

    #[test]
    fn it_acts_as_a_plain_set() {
        let mut random = fastrand::Rng::with_seed(15);
        for degree in [4, 5].repeat(200) {
            let (sizes, plain) = draw(degree, &mut random);
            let (other, other_plain) = draw(degree, &mut random);
            assert!((0..60).all(|n| sizes.contains(n) == plain.contains(&n)));
            assert_eq!(sizes.count() as usize, plain.len());
            assert_eq!(sizes.least(), plain.first().copied());
            assert_eq!(sizes.greatest(), plain.last().copied());
            assert_eq!(sizes.without(&other).sample(99), Vec::from_iter(&plain - &other_plain));
        }
    }
}
