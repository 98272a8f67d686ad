//! The symmetry of step sets: multiplying every step by a unit modulo `n` renumbers the nodes and
//! changes nothing else. The product is an *image* of the set, and all its images form a *class*.

use std::ops::ControlFlow;

use super::Space;
use crate::arithmetic::{gcd, inverse_mod, mul_mod};
use crate::circulant::canonical::Ring;

/// The search for an allowed image looks for a stop once in this many first steps. Fewer would notice
/// a stop sooner, and spend more of the time on asking.
const STEPS_BETWEEN_LOOKS: u64 = 1 << 14;

/// A step, prepared for finding the units that send it to another.
#[derive(Debug, Clone, Copy)]
pub(in crate::search) struct Pivot {
    /// `gcd(step, n)`, which no unit changes.
    pub divisor: u64,
    /// The inverse of `step / divisor` modulo `n / divisor`.
    inverse: u64,
}

impl Space {
    fn ring(&self) -> Ring {
        Ring { n: self.n, direction: self.search.direction }
    }

    /// `unit · step`, as a step of this space.
    pub fn times(&self, unit: u64, step: u64) -> u64 {
        self.ring().times(unit, step)
    }

    /// Prepares a step for [`units_sending`](Self::units_sending).
    pub fn pivot(&self, step: u64) -> Pivot {
        let divisor = gcd(step, self.n);
        Pivot { divisor, inverse: inverse_mod(step / divisor, self.n / divisor) }
    }

    /// The units that send the pivot's step to `target`, which must have the same divisor.
    pub fn units_sending(&self, pivot: Pivot, target: u64) -> impl Iterator<Item = u64> + use<> {
        let n = self.n;
        // The step and the target fix a factor modulo this period only, and not every lift is a unit.
        let period = n / pivot.divisor;
        let least = mul_mod(target / pivot.divisor, pivot.inverse, period);
        let lifts = (0..pivot.divisor).map(move |lift| least + lift * period);
        lifts.filter(move |&factor| pivot.divisor == 1 || gcd(factor, n) == 1)
    }

    /// Writes the set `unit · steps` in increasing order.
    pub fn image(&self, unit: u64, steps: &[u64], image: &mut Vec<u64>) {
        self.ring().image(unit, steps, image);
    }

    /// The set that stands for the class: the least that takes part, if any does.
    pub fn representative(&self, steps: &[u64]) -> Option<Vec<u64>> {
        let found = self.representative_with(steps, &|| ControlFlow::Continue(()));
        found.continue_value().expect("nothing asks for a stop")
    }

    /// As [`representative`](Self::representative), but it breaks if `look_for_stop` does. A class
    /// with no allowed set takes a try for each allowed step, and those can be millions.
    pub fn representative_with(
        &self,
        steps: &[u64],
        look_for_stop: &dyn Fn() -> ControlFlow<()>,
    ) -> ControlFlow<(), Option<Vec<u64>>> {
        if !self.is_limited() {
            let least = self.least_of_class(steps);
            let allowed = if self.takes_part(&least) { Some(least) } else { None };
            return ControlFlow::Continue(allowed);
        }
        let pivots: Vec<Pivot> = steps.iter().map(|&step| self.pivot(step)).collect();
        // The first step that some allowed image holds is the least step of that image.
        for first in self.steps_from(1) {
            if self.search.ring && first > 1 {
                break;
            }
            if first.is_multiple_of(STEPS_BETWEEN_LOOKS) {
                look_for_stop()?;
            }
            if let Some(image) = self.least_allowed_image_holding(first, steps, &pivots) {
                return ControlFlow::Continue(Some(image));
            }
        }
        ControlFlow::Continue(None)
    }

    /// The least image of `steps` that holds `target` and allowed steps only. `pivots` are those of
    /// the steps.
    fn least_allowed_image_holding(
        &self,
        target: u64,
        steps: &[u64],
        pivots: &[Pivot],
    ) -> Option<Vec<u64>> {
        let divisor = gcd(target, self.n);
        let mut least: Option<Vec<u64>> = None;
        for &pivot in pivots.iter().filter(|pivot| pivot.divisor == divisor) {
            for unit in self.units_sending(pivot, target) {
                if !steps.iter().all(|&step| self.allows(self.times(unit, step))) {
                    continue;
                }
                let mut image = Vec::new();
                self.image(unit, steps, &mut image);
                if least.as_ref().is_none_or(|least| image < *least) {
                    least = Some(image);
                }
            }
        }
        least
    }

    /// The lexicographically least set of the class. It starts with the least `gcd(step, n)`.
    pub fn least_of_class(&self, steps: &[u64]) -> Vec<u64> {
        self.ring().least_of_class(steps)
    }

    /// Rule 9: the sets whose balls are as large as those of this directed one. Each is the set and
    /// node 0 as seen from one of the steps.
    pub fn translates(&self, set: &[u64]) -> impl Iterator<Item = Vec<u64>> {
        set.iter().map(move |&origin| {
            let mut translate = Vec::with_capacity(set.len());
            for &step in set {
                // Node 0 takes the place of the step that becomes the origin.
                let node = if step == origin { 0 } else { step };
                translate.push((self.n - origin + node) % self.n);
            }
            translate
        })
    }
}
