//! One bit for each node.

use crate::error::Error;

/// A set of nodes, with a spare word after the last so that any 64 bits can be read at once.
#[derive(Debug, Clone)]
pub(super) struct Bits {
    pub(super) words: Vec<u64>,
}

impl Bits {
    /// The empty set. At 10^9 nodes it takes 125 MB, so a refusal is an error and not an abort.
    pub(super) fn new(n: u64) -> Result<Self, Error> {
        let length = n.div_ceil(64) as usize + 1;
        let mut words = Vec::new();
        let bytes = 8 * length as u64;
        words.try_reserve_exact(length).map_err(|_| Error::OutOfMemory { bytes })?;
        words.resize(length, 0);
        Ok(Bits { words })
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

    pub(super) fn nodes(&self) -> impl Iterator<Item = u64> {
        (0..).zip(&self.words).flat_map(|(index, &word): (u64, _)| {
            let without_lowest = |&word: &u64| Some(word & word.wrapping_sub(1));
            let rests = std::iter::successors(Some(word), without_lowest);
            rests
                .take_while(|&rest| rest != 0)
                .map(move |rest| 64 * index + u64::from(rest.trailing_zeros()))
        })
    }
}
