//! The step sets of one search.
//!
//! This file says which sets take part. [`measure`] gives their figures and bounds on those, and
//! [`symmetry`] groups them into *classes*, whose sets are one network with its nodes renumbered.

mod measure;
mod symmetry;

use num_integer::Roots;

use super::Search;
use crate::circulant::Circulant;
pub(super) use symmetry::Pivot;

/// A search goes through the classes if `n` sets drawn at random hold at least so many allowed
/// ones. A class has a set for each unit, so then it has about one allowed set or more.
const LEAST_ALLOWED_OF_N_SETS: u128 = 3;

/// The bits after the binary point with which that number of sets is worked out.
const FRACTION_BITS: u32 = 8;

/// How the sets are gone through.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Method {
    /// One step: only the steps 1 and 2 need to be measured.
    OneStep,
    /// Two steps: the lattices that can still win.
    Lattices,
    /// Two short steps: every allowed pair.
    Pairs,
    /// Three or more steps: a walk over the prefixes of sets.
    Walk,
}

/// A kind of search, for one number of nodes.
///
/// A *set* here holds the steps that are chosen, so never the n/2 of an odd degree.
#[derive(Debug, Clone, Copy)]
pub(super) struct Space {
    pub n: u64,
    pub search: Search,
}

impl Space {
    /// The number of steps in a set.
    pub fn free_steps(&self) -> usize {
        self.search.free_steps
    }

    /// Whether the links go one way only.
    pub fn is_directed(&self) -> bool {
        self.search.direction.is_directed()
    }

    /// How the exhaustive search goes through the sets.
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
        } else if self.search.by_degree {
            // The step n/2 gives one link and not two, so it is not among the choices.
            (self.n - 1) / 2
        } else {
            self.n / 2
        }
    }

    /// The greatest `min(s, n − s)` that is allowed.
    pub fn longest_step(&self) -> u64 {
        let limit = self.search.max_step.unwrap_or(u64::MAX);
        limit.min(self.max_step()).min(self.n / 2)
    }

    /// How many steps are allowed.
    pub fn choices(&self) -> u64 {
        let ways_round = if self.is_directed() { 2 } else { 1 };
        (ways_round * self.longest_step()).min(self.max_step())
    }

    /// Whether the limit on the length of a step rules any out.
    pub fn is_limited(&self) -> bool {
        self.choices() < self.max_step()
    }

    /// Whether it is quicker to go through the classes than through the sets of allowed steps.
    /// Stored parts and checkpoints rely on this rule, down to its rounding.
    pub fn uses_symmetry(&self) -> bool {
        if !self.is_limited() {
            return true;
        }
        let mut allowed_sets = u128::from(self.n) << FRACTION_BITS;
        for _ in 0..self.free_steps() {
            allowed_sets = allowed_sets * u128::from(self.choices()) / u128::from(self.max_step());
        }
        allowed_sets >= LEAST_ALLOWED_OF_N_SETS << FRACTION_BITS
    }

    /// Whether the walk takes one class for all [`translates`](Self::translates).
    pub fn has_translates(&self) -> bool {
        self.is_directed() && self.uses_symmetry()
    }

    /// The allowed steps in increasing order, from index 0.
    pub fn nth_step(&self, index: u64) -> u64 {
        if index < self.longest_step() {
            index + 1
        } else {
            // The others are directed steps that lead a short way backwards.
            self.n - (self.choices() - index)
        }
    }

    /// Whether a set may hold this step.
    pub fn allows(&self, step: u64) -> bool {
        (1..=self.max_step()).contains(&step) && step.min(self.n - step) <= self.longest_step()
    }

    /// The allowed steps from this one on.
    pub fn steps_from(&self, least: u64) -> impl Iterator<Item = u64> + use<> {
        let longest = self.longest_step();
        let forwards = least..=longest;
        let first_backwards = least.max(longest + 1).max(self.n - longest);
        forwards.chain(first_backwards..=self.max_step())
    }

    /// The next step in the order that the search goes through.
    pub fn step_after(&self, step: u64) -> Option<u64> {
        if !self.uses_symmetry() {
            self.steps_from(step + 1).next()
        } else if step < self.max_step() {
            Some(step + 1)
        } else {
            None
        }
    }

    /// Whether these steps are increasing, and allowed together.
    pub fn takes_part(&self, set: &[u64]) -> bool {
        set.is_sorted_by(|a, b| a < b)
            && set.iter().all(|&step| self.allows(step))
            && (!self.search.ring || set[0] == 1)
    }

    /// A set that takes part and is connected: powers of a number, as far as they are allowed.
    pub fn plain_set(&self) -> Vec<u64> {
        let count = self.free_steps() as u32;
        let nodes_to_reach = if self.search.half { self.n / 2 } else { self.n };
        let ideal_ratio = nodes_to_reach.nth_root(count);
        let allowed_ratio = self.longest_step().nth_root((count - 1).max(1));
        let ratio = ideal_ratio.min(allowed_ratio);
        if ratio == 1 {
            self.steps_from(1).take(count as usize).collect()
        } else {
            (0..count).map(|power| ratio.pow(power)).collect()
        }
    }

    /// The network of a set, with the step n/2 if the degree is odd.
    pub fn network(&self, mut set: Vec<u64>) -> Circulant {
        if self.search.half {
            set.push(self.n / 2);
        }
        Circulant::from_valid(self.n, set, self.search.direction)
    }

    /// The set of a network, if that takes part.
    pub fn set_of(&self, network: &Circulant) -> Option<Vec<u64>> {
        if network.n() != self.n || network.direction() != self.search.direction {
            return None;
        }
        let set = network.distinct_steps().get(..self.free_steps())?.to_vec();
        // The network may have further steps, or lack the n/2 of an odd degree.
        if self.takes_part(&set) && self.network(set.clone()).offsets() == network.offsets() {
            Some(set)
        } else {
            None
        }
    }
}
