//! The step sets of one search, and their symmetry: multiplying every step by a unit modulo `n`
//! renumbers the nodes and changes nothing else. Sets so related form a *class*.

use super::{Ranking, Search, half_step};
use crate::arithmetic::{gcd, inverse_mod, mul_mod};
use crate::circulant::Circulant;
use crate::circulant::bounds::{ideal_ball_size, ideal_ball_size_with_half, least_diameter};
use crate::error::Error;

/// What networks are ranked by.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Figures {
    pub diameter: u64,
    pub distance_sum: u128,
}

impl Figures {
    pub const WORST: Figures = Figures { diameter: u64::MAX, distance_sum: u128::MAX };
}

/// How the sets are gone through.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Method {
    OneStep,
    Lattices,
    Pairs,
    Walk,
}

/// A *set* here holds the steps that are chosen, so never the n/2 of an odd degree.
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
    pub fn free_steps(&self) -> usize {
        self.search.free_steps
    }

    pub fn is_directed(&self) -> bool {
        self.search.direction.is_directed()
    }

    pub fn method(&self) -> Method {
        match self.free_steps() {
            1 => Method::OneStep,
            2 if self.uses_symmetry() => Method::Lattices,
            2 => Method::Pairs,
            _ => Method::Walk,
        }
    }

    /// The greatest step that a set of any class can hold.
    pub fn max_step(&self) -> u64 {
        if self.is_directed() {
            self.n - 1
        } else {
            (self.n - u64::from(self.search.by_degree)) / 2
        }
    }

    /// The greatest `min(s, n − s)` that is allowed.
    pub fn longest_step(&self) -> u64 {
        self.search.max_step.unwrap_or(u64::MAX).min(self.max_step()).min(self.n / 2)
    }

    /// How many steps are allowed.
    pub fn choices(&self) -> u64 {
        (self.longest_step() << u32::from(self.is_directed())).min(self.max_step())
    }

    pub fn is_limited(&self) -> bool {
        self.choices() < self.max_step()
    }

    /// Whether it is quicker to go through the classes than through the sets of allowed steps.
    /// Stored parts and checkpoints rely on this rule.
    pub fn uses_symmetry(&self) -> bool {
        // Then a class has at least about one set of allowed steps.
        let allowed =
            |sets: u128, _| sets * u128::from(self.choices()) / u128::from(self.max_step());
        !self.is_limited()
            || (0..self.free_steps()).fold(u128::from(self.n) << 8, allowed) >= 3 << 8
    }

    /// Whether the walk takes one class for all [`translates`](Self::translates).
    pub fn has_translates(&self) -> bool {
        self.is_directed() && self.uses_symmetry()
    }

    /// The allowed steps in increasing order, from index 0.
    pub fn nth_step(&self, index: u64) -> u64 {
        if index < self.longest_step() { index + 1 } else { self.n - (self.choices() - index) }
    }

    pub fn allows(&self, step: u64) -> bool {
        (1..=self.max_step()).contains(&step) && step.min(self.n - step) <= self.longest_step()
    }

    /// The allowed steps from this one on.
    pub fn steps_from(&self, least: u64) -> impl Iterator<Item = u64> + use<> {
        let longest = self.longest_step();
        (least..=longest).chain(least.max(longest + 1).max(self.n - longest)..=self.max_step())
    }

    /// The next step in the order that the search goes through.
    pub fn step_after(&self, step: u64) -> Option<u64> {
        if self.uses_symmetry() {
            (step < self.max_step()).then_some(step + 1)
        } else {
            self.steps_from(step + 1).next()
        }
    }

    /// Whether these increasing steps are allowed together.
    pub fn takes_part(&self, set: &[u64]) -> bool {
        set.is_sorted_by(|a, b| a < b)
            && set.iter().all(|&step| self.allows(step))
            && (!self.search.ring || set[0] == 1)
    }

    /// A set that takes part and is connected: powers of a number, as far as they are allowed.
    pub fn plain_set(&self) -> Vec<u64> {
        let count = self.free_steps() as u32;
        let root = |value: u64, degree: u32| num_integer::Roots::nth_root(&value, degree.max(1));
        match root(self.n >> u32::from(self.search.half), count)
            .min(root(self.longest_step(), count - 1))
        {
            1 => self.steps_from(1).take(count as usize).collect(),
            ratio => (0..count).map(|power| ratio.pow(power)).collect(),
        }
    }

    pub fn network(&self, mut set: Vec<u64>) -> Circulant {
        set.extend(self.search.half.then_some(self.n / 2));
        Circulant::from_valid(self.n, set, self.search.direction)
    }

    /// The set of a network that takes part.
    pub fn set_of(&self, network: &Circulant) -> Option<Vec<u64>> {
        let set = network.distinct_steps().get(..self.free_steps())?.to_vec();
        let is_own = network.n() == self.n && network.direction() == self.search.direction;
        Some(set).filter(|set| {
            is_own
                && self.takes_part(set)
                && self.network(set.clone()).offsets() == network.offsets()
        })
    }

    /// The figures of a set, if it connects the ring.
    pub fn measure(&self, set: &[u64]) -> Result<Option<Figures>, Error> {
        if let (&[a, b], true, None) = (set, self.search.half, self.search.max_step) {
            let quotient = half_step::quotient(self.n, [a, b]);
            return Ok(
                quotient.and_then(|cell| half_step::figures(self.n, [a, b], &cell, |_| true))
            );
        }
        let stats = self.network(set.to_vec()).stats()?;
        Ok(stats.map(|stats| Figures {
            diameter: stats.diameter(),
            distance_sum: stats.distance_sum(),
        }))
    }

    /// As [`measure`](Self::measure), within the limits of an exhaustive search.
    pub fn measure_small(&self, set: &[u64]) -> Option<Figures> {
        self.measure(set).expect("a traversal within these limits takes a few kilobytes")
    }

    /// The figures in the order that the search compares them.
    pub fn rank(&self, Figures { diameter, distance_sum }: Figures) -> (u128, u128) {
        match self.search.ranking {
            Ranking::Diameter => (diameter.into(), distance_sum),
            Ranking::Mean => (distance_sum, diameter.into()),
        }
    }

    /// The number of routes of at most `radius` hops, or `cap` if that is less.
    pub fn ideal_ball(&self, radius: u64, cap: u64) -> u64 {
        match self.search.half {
            true => ideal_ball_size_with_half(self.free_steps(), radius, cap),
            false => ideal_ball_size(self.free_steps(), self.is_directed(), radius, cap),
        }
    }

    /// As [`ideal_ball`](Self::ideal_ball), but short steps reach only an arc of the ring.
    pub fn largest_ball(&self, radius: u64, cap: u64) -> u64 {
        let arc = |radius: u64| radius.saturating_mul(2 * self.longest_step()).saturating_add(1);
        let opposite = radius.checked_sub(1).filter(|_| self.search.half).map_or(0, arc);
        self.ideal_ball(radius, cap).min(if self.is_limited() {
            arc(radius).saturating_add(opposite)
        } else {
            cap
        })
    }

    /// Figures that no network of this search beats. **Cost.** One ball for each hop of the diameter.
    pub fn ideal(&self) -> Figures {
        if self.free_steps() == 1 {
            let figures = [1, 2]
                .into_iter()
                .filter(|&step| self.takes_part(&[step]))
                .filter_map(|step| self.measure_small(&[step]));
            let least = |a: Figures, b: Figures| Figures {
                diameter: a.diameter.min(b.diameter),
                distance_sum: a.distance_sum.min(b.distance_sum),
            };
            return figures.fold(Figures::WORST, least);
        }
        let outside = (0..)
            .map(|radius| self.n - self.largest_ball(radius, self.n))
            .take_while(|&nodes| nodes > 0);
        let (radii, distance_sum) =
            outside.fold((0, 0), |(radii, sum), nodes| (radii + 1, sum + u128::from(nodes)));
        Figures {
            diameter: least_diameter(self.n, self.search.step_count(), self.is_directed())
                .max(radii),
            distance_sum,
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

    /// The set that stands for the class: the least that takes part, if any does.
    pub fn representative(&self, steps: &[u64]) -> Option<Vec<u64>> {
        if !self.is_limited() {
            return Some(self.least_of_class(steps)).filter(|least| self.takes_part(least));
        }
        let pivots: Vec<Pivot> = steps.iter().map(|&step| self.pivot(step)).collect();
        let image = |unit: u64| {
            let mut image = Vec::new();
            steps
                .iter()
                .all(|&step| self.allows(self.times(unit, step)))
                .then(|| self.image(unit, steps, &mut image))?;
            Some(image)
        };
        // The first step for which some image is allowed is the least of that image.
        self.steps_from(1).take_while(|&first| first == 1 || !self.search.ring).find_map(|first| {
            let divisor = gcd(first, self.n);
            let pivots = pivots.iter().filter(|pivot| pivot.divisor == divisor);
            pivots.flat_map(|&pivot| self.units_sending(pivot, first)).filter_map(image).min()
        })
    }

    /// The sets whose balls are as large as those of this directed one: with node 0 added, take one
    /// element from all the others.
    pub fn translates(&self, set: &[u64]) -> impl Iterator<Item = Vec<u64>> {
        set.iter().map(move |&origin| {
            let moved =
                |&step: &u64| (self.n - origin + if step == origin { 0 } else { step }) % self.n;
            set.iter().map(moved).collect()
        })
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
