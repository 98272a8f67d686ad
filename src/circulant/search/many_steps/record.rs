//! The best network so far, shared between threads.

use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use crate::circulant::search::Ranking;
use crate::circulant::search::leaders::Leaders;
use crate::circulant::search::space::Space;
use crate::error::Error;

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

    /// The key with a diameter of at least this.
    #[inline]
    pub fn raise_diameter(self, key: u64, diameter: u64) -> u64 {
        key.max(key & !self.key(Self::DIAMETER_BITS, 0) | self.key(diameter, 0))
    }
}

pub(super) struct Record {
    leaders: Mutex<Leaders<u64>>,
    /// Counts the changes that move the [`Bar`].
    version: AtomicU64,
}

/// One thread's copy of the record. An old copy only prunes less.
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
}

impl Record {
    pub fn new(space: &Space) -> Self {
        let leaders = Mutex::new(Leaders::new(space, u64::MAX));
        Record { leaders, version: AtomicU64::new(1) }
    }

    fn leaders(&self) -> MutexGuard<'_, Leaders<u64>> {
        self.leaders.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn offer(&self, space: &Space, key: u64, least_of_class: &[u64]) {
        let mut leaders = self.leaders();
        let improves = key < leaders.rank;
        leaders.offer(key, least_of_class);
        if improves || leaders.overflowed || !space.search.all {
            self.version.fetch_add(1, Ordering::Relaxed);
        }
    }

    /// Brings `bar` up to date.
    #[inline]
    pub fn refresh(&self, space: &Space, bar: &mut Bar) {
        let version = self.version.load(Ordering::Relaxed);
        if version == bar.version {
            return;
        }
        let leaders = self.leaders();
        let ties_until = match (space.search.all, leaders.overflowed) {
            (true, false) => vec![u32::MAX],
            (true, true) => Vec::new(),
            (false, _) => leaders.classes.iter().map(|&step| step as u32).collect(),
        };
        *bar = Bar { version, key: leaders.rank, ties_until };
    }

    pub fn into_classes(self) -> Result<Vec<u64>, Error> {
        self.leaders.into_inner().unwrap_or_else(PoisonError::into_inner).into_classes()
    }
}
