//! Estimates of how much of a search lies below each prefix. They inform progress reports and
//! samples, and decide no result.
//!
//! The model is one power law. Of the sets below a prefix, the share whose next step lies in the last
//! fraction `x` of its candidates is `x` to the power of a *decay*. That is the number of steps to
//! come, except after the first step, where symmetry favours small second steps.

use super::family::{Families, Family};
use crate::arithmetic::Random;
use crate::search::space::Space;

/// How much of the search one family holds.
pub(super) struct Weight {
    /// Its share. The shares add up to 1 once [`Families::new`] has scaled them.
    pub share: f64,
    /// The decay of its second step.
    decay: f64,
}

impl Weight {
    /// The weight of a family without symmetry, with so many allowed steps from its first on.
    pub fn plain(space: &Space, steps_left: usize) -> Self {
        let later_steps = space.free_steps() as i32 - 1;
        Weight { share: (steps_left as f64).powi(later_steps), decay: later_steps.into() }
    }

    /// The weight of a family with so many members, of which `pivots` can be sent to the first step,
    /// and with so many units that fix the first step.
    pub fn symmetric(space: &Space, members: usize, pivots: usize, fixing_units: usize) -> Self {
        let later_steps = (space.free_steps() - 1) as f64;
        // A directed image is seen from two elements, and the differences of steps are tested too.
        let views = if space.is_directed() { 2.0 } else { 1.0 };
        let tested =
            if space.is_directed() { later_steps * (later_steps + 3.0) / 2.0 } else { later_steps };
        // Each unit that sends one of those to the first step rules out a share of the ring for each
        // other step.
        let units = fixing_units as f64 + tested * pivots as f64 / members as f64;
        let decay = views * later_steps * units;
        let member_share = members as f64 / space.max_step() as f64;
        Weight { share: member_share.powf(tested / views) / decay, decay }
    }
}

impl Families {
    /// The share of the search that starts with `prefix`.
    pub fn share(&self, prefix: &[u32]) -> f64 {
        let Some(family) = self.get(prefix[0]) else { return 0.0 };
        let mut share_of_family = 1.0;
        for (depth, &step) in prefix.iter().enumerate().skip(1) {
            let parent = &prefix[..depth];
            share_of_family *=
                self.tail(family, parent, step) - self.tail(family, parent, step + 1);
        }
        family.weight.share * share_of_family
    }

    /// The share of the search that has the first `kept` steps of `path`, and comes no earlier than
    /// that path.
    pub fn share_from(&self, kept: usize, path: &[u32]) -> f64 {
        let Some(family) = self.get(path[0]) else { return 0.0 };
        let mut share = 0.0;
        for (depth, &step) in path.iter().enumerate().skip(kept) {
            // The sets with the path's step at this depth are counted at the next, if there is one.
            let next = if depth + 1 < path.len() { step + 1 } else { step };
            let parent = &path[..depth];
            share += self.share(parent) * self.tail(family, parent, next);
        }
        share
    }

    /// Of the sets that start with `prefix`, the share whose next step is `next` or later.
    fn tail(&self, family: &Family, prefix: &[u32], next: u32) -> f64 {
        let last = prefix.last().expect("a prefix has a step");
        let candidates = family.members_from(last + 1).len().max(1);
        let candidates_left = family.members_from(next).len();
        let steps_to_come = self.free_steps - prefix.len();
        let decay = if prefix.len() == 1 { family.weight.decay } else { steps_to_come as f64 };
        (candidates_left as f64 / candidates as f64).powf(decay)
    }

    /// A first and a second step, each pair as likely as its share.
    pub fn draw(&self, random: &mut Random) -> [u32; 2] {
        let family = self.draw_family(random);
        let seconds = family.members_from(family.first + 1);
        let index = draw_index(random, seconds.len(), family.weight.decay);
        [family.first, seconds[index.min(seconds.len() - 1)]]
    }

    /// A family, each as likely as its share.
    fn draw_family(&self, random: &mut Random) -> &Family {
        let mut rest = random.fraction();
        for family in self.all() {
            rest -= family.weight.share;
            if rest < 0.0 {
                return family;
            }
        }
        // Rounding has left the shares a little short of 1.
        &self.all()[0]
    }
}

/// The index of one of `count` candidates, by the power law. Rounding can make it `count` itself.
pub(super) fn draw_index(random: &mut Random, count: usize, decay: f64) -> usize {
    let fraction_left = (1.0 - random.fraction()).powf(1.0 / decay);
    (count as f64 * (1.0 - fraction_left)) as usize
}

/// The chance that [`draw_index`] gives this index.
pub(super) fn chance_of_index(index: usize, count: usize, decay: f64) -> f64 {
    let tail = |index: usize| (1.0 - index as f64 / count as f64).powf(decay);
    tail(index) - tail(index + 1)
}
