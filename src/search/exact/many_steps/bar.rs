//! Keys, and one thread's copy of the incumbent.

use crate::search::Ranking;
use crate::search::figures::Figures;
use crate::search::incumbent::Incumbent;
use crate::search::space::Space;

/// The bits of a key that hold the diameter, which is below n, and the sum, which is below n².
const DIAMETER_BITS: u32 = 20;
const SUM_BITS: u32 = 2 * DIAMETER_BITS;
const _: () = assert!(super::MAX_NODES <= 1 << DIAMETER_BITS);

/// The greatest figures that those bits hold.
const DIAMETER_MASK: u64 = (1 << DIAMETER_BITS) - 1;
const SUM_MASK: u64 = (1 << SUM_BITS) - 1;

/// Packs a diameter and a distance sum into one *key* that orders as the ranking does. The figure
/// that ranks first has the higher bits, and adding two keys adds both figures.
#[derive(Clone, Copy)]
pub(super) struct Scale {
    sum_shift: u32,
    diameter_shift: u32,
}

impl Scale {
    /// The scale for this space's ranking.
    pub fn new(space: &Space) -> Self {
        match space.search.ranking {
            Ranking::Diameter => Scale { sum_shift: 0, diameter_shift: SUM_BITS },
            Ranking::Mean => Scale { sum_shift: DIAMETER_BITS, diameter_shift: 0 },
        }
    }

    /// The key of these two figures.
    #[inline]
    pub fn key(self, diameter: u64, distance_sum: u64) -> u64 {
        (diameter << self.diameter_shift) | (distance_sum << self.sum_shift)
    }

    /// What one radius adds to a key if so many nodes lie outside its ball. Each of them adds a hop
    /// to the sum, and any of them adds a hop to the diameter.
    #[inline]
    pub fn key_of_radius(self, outside: u64) -> u64 {
        let diameter = if outside > 0 { 1 } else { 0 };
        self.key(diameter, outside)
    }

    /// The key of these figures. Those of no network have the greatest.
    pub fn key_of(self, figures: Figures) -> u64 {
        if figures == Figures::WORST {
            u64::MAX
        } else {
            self.key(figures.diameter, figures.distance_sum as u64)
        }
    }

    /// The diameter in a key.
    #[inline]
    pub fn diameter(self, key: u64) -> u64 {
        (key >> self.diameter_shift) & DIAMETER_MASK
    }

    /// Both figures in a key.
    pub fn figures(self, key: u64) -> Figures {
        let distance_sum = (key >> self.sum_shift) & SUM_MASK;
        Figures { diameter: self.diameter(key), distance_sum: distance_sum.into() }
    }

    /// The key with the same sum, and a diameter of at least this.
    #[inline]
    pub fn raise_diameter(self, key: u64, diameter: u64) -> u64 {
        let sum_alone = key & !self.key(DIAMETER_MASK, 0);
        key.max(sum_alone | self.key(diameter, 0))
    }
}

/// The sets that a level looks for.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    /// They meet this bar.
    pub bar: u64,
    /// Their diameter is at least this. It is 0 unless rule 8 looks for those of a smaller diameter.
    pub least_diameter: u64,
}

/// One thread's copy of the incumbent. An old copy only prunes less.
#[derive(Default)]
pub(super) struct Bar {
    /// The version of the incumbent that was copied. None has the version 0.
    version: u64,
    /// The incumbent's key.
    pub key: u64,
    /// A tie is of no use if it comes after this set.
    ties_until: Vec<u32>,
}

impl Bar {
    /// Rule 3: the greatest key that is still of use for sets that start with `prefix`.
    #[inline]
    pub fn for_prefix(&self, prefix: &[u32]) -> u64 {
        if prefix > self.ties_until.as_slice() { self.key - 1 } else { self.key }
    }

    /// Copies the incumbent again if it has changed.
    #[inline]
    pub fn refresh(&mut self, space: &Space, incumbent: &Incumbent) {
        let version = incumbent.version();
        if version == self.version {
            return;
        }
        let leaders = incumbent.leaders();
        let keeps_ties = space.search.keeps_ties();
        // Under a longest step, the set that stands for a class may come before the one walked.
        let is_in_order = !(space.is_limited() && space.uses_symmetry());
        let ties_until = if keeps_ties && leaders.overflowed {
            // There is no room for another tie, and every set comes after the empty one.
            Vec::new()
        } else if !keeps_ties && is_in_order {
            // The incumbent holds one set, which only a lesser one replaces.
            leaders.classes.iter().map(|&step| step as u32).collect()
        } else {
            // Every tie is of use, and no set comes after this one.
            vec![u32::MAX]
        };
        *self = Bar { version, key: Scale::new(space).key_of(leaders.bar()), ties_until };
    }
}
