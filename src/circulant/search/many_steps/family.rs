//! Symmetry. Only the least set of each class is needed, and by rule 1 its first step divides `n`.
//!
//! Rule 2: if a unit sends one of its steps to the first, it sends no other below the second. That
//! image would be a lesser set of the class. So each pair of steps can be tested alone.

use super::select::select;
use crate::arithmetic::{divisors, gcd};
use crate::circulant::search::space::Space;

/// The sets that start with one divisor of `n`.
pub(super) struct Family {
    pub first: u32,
    /// The other steps that they can hold, in increasing order.
    members: Vec<u32>,
    /// For each of those, the greatest second step that its pair with the first allows.
    greatest_second: Vec<u32>,
    /// For each step that a unit sends to the first, `unit / n` as a fraction of 2^64, else 0.
    /// Times a step, modulo 2^64, it is that step's image as a fraction of the ring.
    fractions: Vec<u64>,
    /// This family's estimated share of the search, and how fast that falls with the second step.
    share: f64,
    decay: f64,
}

/// The test for pairs of steps, once the second step is known.
#[derive(Clone, Copy)]
pub(super) struct PairRule<'a> {
    fractions: &'a [u64],
    /// Half a node below the second step, as a fraction of the ring. Products are off by less than
    /// `n`, and half a node is far more than that.
    limit: u64,
    directed: bool,
}

impl Family {
    pub fn all(space: &Space) -> Vec<Family> {
        let greatest = if space.search.ring { 1 } else { space.max_step() };
        let pivots: Vec<_> = (1..=space.max_step()).map(|step| (step, space.pivot(step))).collect();
        let mut families = Vec::new();
        for first in divisors(space.n).into_iter().take_while(|&first| first <= greatest) {
            let others =
                || pivots[first as usize..].iter().filter(|(_, pivot)| pivot.divisor >= first);
            if others().fold(first, |common, (_, pivot)| gcd(common, pivot.divisor)) > 1 {
                continue;
            }
            let fixers: Vec<u64> = space.units_sending(space.pivot(first), first).collect();
            let (mut members, mut fractions) = (Vec::new(), vec![0; pivots.len() + 1]);
            let (mut greatest_second, mut equals) = (vec![0; fractions.len()], 0);
            for &(step, pivot) in others() {
                let mut least =
                    fixers.iter().map(|&unit| space.times(unit, step)).fold(step, u64::min);
                if pivot.divisor == first {
                    let unit = space.units_sending(pivot, first).next();
                    let unit = unit.expect("a unit modulo a divisor of n lifts to one modulo n");
                    least = least.min(space.times(unit, first));
                    fractions[step as usize] =
                        (u128::from(unit) << 64).div_ceil(space.n.into()) as u64;
                    equals += 1;
                }
                members.push(step as u32);
                greatest_second[step as usize] = least as u32;
            }
            // Each step that can become the first rules out a share of the ring for each other one.
            let (rest, count) = ((space.step_count() - 1) as f64, members.len().max(1) as f64);
            let decay = rest * (fixers.len() as f64 + rest * f64::from(equals) / count);
            let share = (count / pivots.len() as f64).powf(rest) / decay;
            families.push(Family {
                first: first as u32,
                members,
                greatest_second,
                fractions,
                share,
                decay,
            });
        }
        let total: f64 = families.iter().map(|family| family.share).sum();
        families.iter_mut().for_each(|family| family.share /= total);
        families
    }

    /// The estimated share of the search that has this second step. It only informs progress.
    pub fn share(&self, second: u32) -> f64 {
        let after = |step: u32| {
            (1.0 - f64::from(step) / (self.fractions.len() - 1) as f64).powf(self.decay)
        };
        self.share * (after(second - 1) - after(second))
    }

    /// The steps that the first allows after `second`, or `None` if it does not allow that one.
    pub fn after(&self, second: u32) -> Option<Vec<u32>> {
        let index = self.members.binary_search(&second).ok()?;
        if self.greatest_second[second as usize] < second {
            return None;
        }
        let mut later = Vec::with_capacity(self.members.len());
        select(&self.members[index + 1..], &mut later, |step| {
            self.greatest_second[step as usize] >= second
        });
        Some(later)
    }

    pub fn rule(&self, space: &Space, second: u32) -> PairRule<'_> {
        let limit = u64::MAX / (2 * space.n) * u64::from(2 * second - 1);
        PairRule { fractions: &self.fractions, limit, directed: space.is_directed() }
    }
}

impl PairRule<'_> {
    /// Rule 2: replaces `kept` by those of `steps` that can stand in a least set together with `step`.
    #[inline]
    pub fn partners(&self, step: u32, steps: &[u32], kept: &mut Vec<u32>) {
        // Undirected images fold, so the excluded arc lies on both sides of 0. Shifting it to start
        // at 0 makes one comparison enough.
        let shift = if self.directed { 0 } else { self.limit };
        let width = self.limit + shift;
        let allows = |fraction: u64, step: u32| {
            (fraction == 0) | (fraction.wrapping_mul(step.into()).wrapping_add(shift) >= width)
        };
        let own = self.fractions[step as usize];
        kept.clear();
        select(steps, kept, |other| {
            allows(own, other) & allows(self.fractions[other as usize], step)
        });
    }
}
