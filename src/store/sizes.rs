//! A set of sizes, held as runs.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::search::Search;

/// For an odd degree it holds only even sizes.
#[derive(Debug, Clone)]
pub struct SizeSet {
    stride: u64,
    /// The first size of each run and the last, over the stride. Runs neither touch nor overlap.
    runs: BTreeMap<u64, u64>,
}

impl SizeSet {
    pub fn new(search: &Search) -> Self {
        let is_odd = !search.direction().is_directed()
            && search.degree().is_some_and(|degree| degree % 2 == 1);
        SizeSet { stride: if is_odd { 2 } else { 1 }, runs: BTreeMap::new() }
    }

    pub fn insert(&mut self, sizes: RangeInclusive<u64>) {
        let (mut first, mut last) =
            (sizes.start().div_ceil(self.stride), sizes.end() / self.stride);
        if first > last {
            return;
        }
        while let Some((&start, &end)) =
            self.runs.range(..=last + 1).next_back().filter(|&(_, &end)| end + 1 >= first)
        {
            (first, last) = (first.min(start), last.max(end));
            self.runs.remove(&start);
        }
        self.runs.insert(first, last);
    }

    pub fn remove_least(&mut self) {
        if let Some((first, last)) = self.runs.pop_first().filter(|(first, last)| first < last) {
            self.runs.insert(first + 1, last);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    pub fn contains(&self, n: u64) -> bool {
        let index = n / self.stride;
        n.is_multiple_of(self.stride)
            && self.runs.range(..=index).next_back().is_some_and(|(_, &end)| end >= index)
    }

    pub fn without(&self, other: &SizeSet) -> SizeSet {
        let mut runs = BTreeMap::new();
        for (&(mut next), &last) in &self.runs {
            for (&start, &end) in other.runs.range(..=last) {
                runs.extend((start > next).then(|| (next, start - 1)));
                next = next.max(end + 1);
            }
            runs.extend((next <= last).then_some((next, last)));
        }
        SizeSet { runs, ..*self }
    }

    pub fn count(&self) -> u64 {
        self.runs.iter().map(|(first, last)| last - first + 1).sum()
    }

    /// In increasing order.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = u64> {
        self.runs.iter().flat_map(|(&first, &last)| first..=last).map(|index| index * self.stride)
    }

    /// So many of the sizes, each from the middle of an equal stretch of them, or all if they are fewer.
    pub fn sample(&self, wanted: u64) -> Vec<u64> {
        let (count, wanted) = (u128::from(self.count()), u128::from(wanted.min(self.count())));
        let nth = |mut place: u64| {
            self.runs.iter().find_map(|(first, last)| {
                let found = (place <= last - first).then(|| (first + place) * self.stride);
                place = place.saturating_sub(last - first + 1);
                found
            })
        };
        (0..wanted)
            .filter_map(|index| nth(((2 * index + 1) * count / (2 * wanted)) as u64))
            .collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::circulant::Direction;

    #[test]
    fn it_acts_as_a_plain_set() {
        let mut random = fastrand::Rng::with_seed(15);
        for degree in [4, 5].repeat(200) {
            let mut draw = || {
                let (mut set, mut plain) = (
                    SizeSet::new(&Search::with_degree(degree, Direction::Undirected).unwrap()),
                    BTreeSet::new(),
                );
                for _ in 0..random.u8(0..6) {
                    let first = random.u64(0..40);
                    let sizes = first..=first + random.u64(0..9);
                    plain.extend(sizes.clone().filter(|n| degree == 4 || n % 2 == 0));
                    set.insert(sizes);
                }
                (set, plain)
            };
            let ((a, plain_a), (b, plain_b)) = (draw(), draw());
            assert!((0..60).all(|n| a.contains(n) == plain_a.contains(&n)));
            assert!(a.without(&b).iter().eq(plain_a.difference(&plain_b).copied()));
            assert_eq!(
                (a.count() as usize, a.sample(99)),
                (plain_a.len(), Vec::from_iter(plain_a))
            );
        }
    }
}
