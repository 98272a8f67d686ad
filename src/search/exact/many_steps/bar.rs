//! Keys, and one thread's copy of the incumbent.

use crate::search::Ranking;
use crate::search::incumbent::Incumbent;
use crate::search::space::{Figures, Space};

// A diameter is below n and a sum below n², and they get 20 bits and 40.
const _: () = assert!(super::MAX_NODES <= 1 << 20);

/// Packs a diameter and a distance sum into one *key* that orders as the ranking does.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    sum_shift: u32,
    diameter_shift: u32,
}

impl Scale {
    const DIAMETER_BITS: u64 = (1 << 20) - 1;

    pub fn new(space: &Space) -> Self {
        match space.search.ranking {
            Ranking::Diameter => Scale { sum_shift: 0, diameter_shift: 40 },
            Ranking::Mean => Scale { sum_shift: 20, diameter_shift: 0 },
        }
    }

    #[inline]
    pub fn key(self, diameter: u64, distance_sum: u64) -> u64 {
        diameter << self.diameter_shift | distance_sum << self.sum_shift
    }

    #[inline]
    pub fn diameter(self, key: u64) -> u64 {
        key >> self.diameter_shift & Self::DIAMETER_BITS
    }

    pub fn key_of(self, figures: Figures) -> u64 {
        if figures == Figures::WORST {
            u64::MAX
        } else {
            self.key(figures.diameter, figures.distance_sum as u64)
        }
    }

    pub fn figures(self, key: u64) -> Figures {
        Figures {
            diameter: self.diameter(key),
            distance_sum: (key >> self.sum_shift & ((1 << 40) - 1)).into(),
        }
    }

    /// The key with a diameter of at least this.
    #[inline]
    pub fn raise_diameter(self, key: u64, diameter: u64) -> u64 {
        key.max(key & !self.key(Self::DIAMETER_BITS, 0) | self.key(diameter, 0))
    }
}

/// One thread's copy of the incumbent. An old copy only prunes less.
#[derive(Default)]
pub(super) struct Bar {
    version: u64,
    pub key: u64,
    /// A tie is of no use if it comes after this set.
    ties_until: Vec<u32>,
}

impl Bar {
    /// Rule 3: the greatest key that is still of use for sets that start with `prefix`.
    #[inline]
    pub fn for_prefix(&self, prefix: &[u32]) -> u64 {
        self.key - u64::from(*prefix > *self.ties_until)
    }

    #[inline]
    pub fn refresh(&mut self, space: &Space, incumbent: &Incumbent) {
        let version = incumbent.version();
        if version == self.version {
            return;
        }
        let leaders = incumbent.leaders();
        // Under a longest step, the set that stands for a class may come before the one walked.
        let is_in_order = !(space.is_limited() && space.uses_symmetry());
        let ties_until = match space.search.keeps_ties() {
            true if leaders.overflowed => Vec::new(),
            false if is_in_order => leaders.classes.iter().map(|&step| step as u32).collect(),
            _ => vec![u32::MAX],
        };
        *self = Bar { version, key: Scale::new(space).key_of(leaders.figures), ties_until };
    }
}
