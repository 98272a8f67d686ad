//! The step sets of one search, and their symmetry: multiplying every step by a unit modulo `n`
//! renumbers the nodes and changes nothing else. Sets so related form a *class*.

use super::{Ranking, Search};
use crate::arithmetic::{gcd, inverse_mod, mul_mod};
use crate::circulant::Circulant;

#[derive(Debug, Clone, Copy)]
pub(super) struct Space {
    pub n: u64,
    pub search: Search,
}

/// A step, prepared for finding the units that send it to another.
#[derive(Debug, Clone, Copy)]
pub(super) struct Pivot {
    /// `gcd(step, n)`, which no unit changes.
    pub divisor: u64,
    /// The inverse of `step / divisor` modulo `n / divisor`.
    inverse: u64,
}

impl Space {
    pub fn step_count(&self) -> usize {
        self.search.step_count
    }

    pub fn is_directed(&self) -> bool {
        self.search.direction.is_directed()
    }

    pub fn max_step(&self) -> u64 {
        if self.is_directed() { self.n - 1 } else { self.n / 2 }
    }

    pub fn network(&self, steps: Vec<u64>) -> Circulant {
        Circulant::from_valid(self.n, steps, self.search.direction)
    }

    /// The figures in the order that the search compares them.
    pub fn rank(&self, diameter: u64, distance_sum: u128) -> (u128, u128) {
        match self.search.ranking {
            Ranking::Diameter => (diameter.into(), distance_sum),
            Ranking::Mean => (distance_sum, diameter.into()),
        }
    }

    /// `unit · step`, as a step of this space.
    pub fn times(&self, unit: u64, step: u64) -> u64 {
        let product = mul_mod(unit, step, self.n);
        if self.is_directed() { product } else { product.min(self.n - product) }
    }

    pub fn pivot(&self, step: u64) -> Pivot {
        let divisor = gcd(step, self.n);
        Pivot { divisor, inverse: inverse_mod(step / divisor, self.n / divisor) }
    }

    /// The units that send the pivot's step to `target`, which must have the same divisor.
    pub fn units_sending(&self, pivot: Pivot, target: u64) -> impl Iterator<Item = u64> + use<> {
        let (n, period) = (self.n, self.n / pivot.divisor);
        let least = mul_mod(target / pivot.divisor, pivot.inverse, period);
        let lifts = (0..pivot.divisor).map(move |lift| least + lift * period);
        lifts.filter(move |&unit| pivot.divisor == 1 || gcd(unit, n) == 1)
    }

    /// Writes the set `unit · steps` in increasing order.
    pub fn image(&self, unit: u64, steps: &[u64], image: &mut Vec<u64>) {
        image.clear();
        image.extend(steps.iter().map(|&step| self.times(unit, step)));
        image.sort_unstable();
    }

    /// The lexicographically least set of the class. It starts with the least `gcd(step, n)`.
    pub fn least_of_class(&self, steps: &[u64]) -> Vec<u64> {
        let pivots: Vec<Pivot> = steps.iter().map(|&step| self.pivot(step)).collect();
        let first = pivots.iter().map(|pivot| pivot.divisor).min().expect("a set has a step");
        let (mut least, mut image) = (vec![u64::MAX], Vec::new());
        for pivot in pivots.into_iter().filter(|pivot| pivot.divisor == first) {
            for unit in self.units_sending(pivot, first) {
                self.image(unit, steps, &mut image);
                if image < least {
                    std::mem::swap(&mut least, &mut image);
                }
            }
        }
        least
    }
}
