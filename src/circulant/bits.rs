//! One bit for each node.

use crate::error::Error;

/// A set of nodes, with a spare word after the last so that any 64 bits can be read at once.
#[derive(Debug, Clone)]
pub(super) struct Bits {
    pub(super) words: Vec<u64>,
}

impl Bits {
    /// The empty set.
    pub(super) fn new(n: u64) -> Result<Self, Error> {
        Ok(Bits { words: filled(0, n.div_ceil(64) as usize + 1)? })
    }

    #[inline]
    pub(super) fn contains(&self, node: u64) -> bool {
        self.words[(node / 64) as usize] >> (node % 64) & 1 == 1
    }

    #[inline]
    pub(super) fn insert(&mut self, node: u64) {
        self.words[(node / 64) as usize] |= 1 << (node % 64);
    }

    /// The 64 bits from `first` on.
    #[inline]
    pub(super) fn window(&self, first: u64) -> u64 {
        let index = (first / 64) as usize;
        let pair = u128::from(self.words[index + 1]) << 64 | u128::from(self.words[index]);
        (pair >> (first % 64)) as u64
    }

    /// Adds to each of `words` the next 64 nodes from `first` on, round a ring that is closed.
    pub(super) fn add_windows(&self, mut words: &mut [u64], mut first: u64, n: u64) {
        while !words.is_empty() {
            // So many words can be filled before the ring wraps.
            let before_wrap = (n - first).div_ceil(64) as usize;
            let (straight, rest) = words.split_at_mut(words.len().min(before_wrap));
            let source = &self.words[(first / 64) as usize..];
            let shift = first % 64;
            for ((word, low), high) in straight.iter_mut().zip(source).zip(&source[1..]) {
                // Two shifts, since one by 64 would overflow.
                *word |= low >> shift | high << 1 << (63 - shift);
            }
            words = rest;
            first = (first + 64 * straight.len() as u64) % n;
        }
    }

    /// Repeats the first nodes after the last of `n ≥ 64`, so that windows go round the ring.
    pub(super) fn close_ring(&mut self, n: u64) {
        for node in 0..64 {
            if self.contains(node) {
                self.insert(n + node);
            }
        }
    }

    /// Adds `n − v` for each node `v` in the lower half of a ring of `n ≥ 64`.
    pub(super) fn mirror(&mut self, n: u64) {
        for index in (n / 2 / 64)..n / 64 {
            self.words[index as usize] |= self.window(n - 64 * index - 63).reverse_bits();
        }
        for node in n / 64 * 64..n {
            if self.contains(n - node) {
                self.insert(node);
            }
        }
    }

    /// The nodes of the set, in increasing order.
    pub(super) fn nodes(&self) -> impl Iterator<Item = u64> {
        let nodes = |(index, &word): (u64, _)| ones(word).map(move |bit| 64 * index + bit);
        (0..).zip(&self.words).flat_map(nodes)
    }
}

/// The places of the ones in a word, from the lowest.
#[inline]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        if word == 0 {
            return None;
        }
        let place = word.trailing_zeros();
        word &= word - 1;
        Some(place.into())
    })
}

/// A list of equal entries. One for each node can take hundreds of megabytes, so a refusal of the
/// memory is an error and not an abort.
pub(super) fn filled<T: Clone>(value: T, length: usize) -> Result<Vec<T>, Error> {
    let mut entries = Vec::new();
    let bytes = (size_of::<T>() * length) as u64;
    entries.try_reserve_exact(length).map_err(|_| Error::OutOfMemory { bytes })?;
    entries.resize(length, value);
    Ok(entries)
}
