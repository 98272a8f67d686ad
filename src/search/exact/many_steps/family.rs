//! Symmetry. Only the least set of each class is needed, and by rule 1 its first step divides `n`.
//!
//! Rule 2: if a unit sends one of its steps to the first, it sends no other below the second. That
//! image would be a lesser set of the class. So each pair of steps can be tested alone.
//!
//! Rule 9: a directed set has the figures of its translates, so there only the least of all their
//! classes is needed. Both rules then hold for the differences of its steps too.
//!
//! Where few steps are allowed there is no symmetry: any of them may be first, and every pair passes.

use std::sync::Arc;

use super::select::select;
use crate::arithmetic::{Random, divisors, gcd};
use crate::search::space::{Pivot, Space};

/// The sets that start with one step.
pub(super) struct Family {
    first: u32,
    rules: Arc<Rules>,
    /// This family's estimated share of the search, and how fast that falls with the second step.
    share: f64,
    decay: f64,
}

struct Rules {
    /// The other steps that the sets can hold, in increasing order.
    members: Vec<u32>,
    /// For each of those, the greatest second step that its pair with the first allows.
    greatest_second: Vec<u32>,
    /// For each step that a unit sends to the first, `unit / n` as a fraction of 2^64. Times a step,
    /// modulo 2^64, it is that step's image as a fraction of the ring. It is 0 for a step with a
    /// greater divisor, and 1 for one with a lesser, which so fails every test.
    fractions: Vec<u64>,
}

pub(super) struct Families {
    space: Space,
    families: Vec<Family>,
}

/// The test for pairs of steps, once the second step is known.
#[derive(Clone, Copy)]
pub(super) struct PairRule<'a> {
    fractions: &'a [u64],
    /// The arc that images must avoid, as fractions of the ring: how far it starts below 0, and its
    /// width. It ends half a node from the nearest image, and products are off by far less.
    shift: u64,
    width: u64,
    has_translates: bool,
}

impl Families {
    pub fn new(space: &Space) -> Self {
        let takes_part = |first: &u64| *first == 1 || !space.search.ring;
        let mut families: Vec<Family> = if space.uses_symmetry() {
            let pivots: Vec<_> =
                (1..=space.max_step()).map(|step| (step, space.pivot(step))).collect();
            let firsts = divisors(space.n).into_iter().filter(|&first| first < space.max_step());
            firsts
                .take_while(takes_part)
                .filter_map(|first| Family::symmetric(space, first, &pivots))
                .collect()
        } else {
            let members: Vec<u32> = space.steps_from(1).map(|step| step as u32).collect();
            let (count, rest) = (members.len(), space.free_steps() as i32 - 1);
            let fractions = vec![0; space.max_step() as usize + 1];
            let rules =
                Arc::new(Rules { greatest_second: vec![u32::MAX; count], members, fractions });
            let family = |(index, first): (usize, u64)| {
                let share = ((count - index) as f64).powi(rest);
                Family { first: first as u32, rules: Arc::clone(&rules), share, decay: rest.into() }
            };
            space
                .steps_from(1)
                .take(count - 1)
                .take_while(takes_part)
                .enumerate()
                .map(family)
                .collect()
        };
        let total: f64 = families.iter().map(|family| family.share).sum();
        families.iter_mut().for_each(|family| family.share /= total);
        Families { space: *space, families }
    }

    pub fn firsts(&self) -> impl Iterator<Item = u32> {
        self.families.iter().map(|family| family.first)
    }

    pub fn get(&self, first: u32) -> Option<&Family> {
        Some(
            &self.families
                [self.families.binary_search_by_key(&first, |family| family.first).ok()?],
        )
    }

    /// Of the sets that start with `prefix`, the share whose next step is `next` or later.
    fn tail(&self, family: &Family, prefix: &[u32], next: u32) -> f64 {
        let members = &family.rules.members;
        let from =
            |step: u32| (members.len() - members.partition_point(|&member| member < step)) as f64;
        let decay = if prefix.len() == 1 {
            family.decay
        } else {
            (self.space.free_steps() - prefix.len()) as f64
        };
        (from(next) / from(prefix[prefix.len() - 1] + 1).max(1.0)).powf(decay)
    }

    /// The estimated share of the search that starts with `prefix`. It only informs progress.
    pub fn share(&self, prefix: &[u32]) -> f64 {
        let Some(family) = self.get(prefix[0]) else { return 0.0 };
        let own = |depth: usize| {
            self.tail(family, &prefix[..depth], prefix[depth])
                - self.tail(family, &prefix[..depth], prefix[depth] + 1)
        };
        family.share * (1..prefix.len()).map(own).product::<f64>()
    }

    /// Of the sets that share their first `depth` steps with `path`, the share from that path on.
    pub fn share_from(&self, depth: usize, path: &[u32]) -> f64 {
        let Some(family) = self.get(path[0]) else { return 0.0 };
        let later = |depth: usize| {
            let next = path[depth] + u32::from(depth + 1 < path.len());
            self.share(&path[..depth]) * self.tail(family, &path[..depth], next)
        };
        (depth..path.len()).map(later).sum()
    }

    /// Two first steps, each as likely as their share.
    pub fn draw(&self, random: &mut Random) -> [u32; 2] {
        let mut rest = random.fraction();
        let is_drawn = |family: &&Family| {
            rest -= family.share;
            rest < 0.0
        };
        let family = self.families.iter().find(is_drawn).unwrap_or(&self.families[0]);
        let members = &family.rules.members;
        let later = &members[members.partition_point(|&member| member <= family.first)..];
        let place = later.len() as f64 * (1.0 - (1.0 - random.fraction()).powf(1.0 / family.decay));
        [family.first, later[(place as usize).min(later.len() - 1)]]
    }
}

impl Family {
    /// `None` if no connected set starts with this divisor of `n`.
    fn symmetric(space: &Space, first: u64, pivots: &[(u64, Pivot)]) -> Option<Self> {
        let pivot = |step: u64| pivots[step as usize - 1].1;
        let may_follow = |&step: &u64| {
            pivot(step).divisor >= first
                && (!space.is_directed() || pivot(step - first).divisor >= first)
        };
        let others = || (first + 1..=space.max_step()).filter(may_follow);
        let given = if space.search.half { gcd(first, space.n / 2) } else { first };
        if others().next().is_none()
            || others().fold(given, |common, step| gcd(common, pivot(step).divisor)) > 1
        {
            return None;
        }
        let fixers: Vec<u64> = space.units_sending(space.pivot(first), first).collect();
        let unit_for = |step: u64| {
            let unit = || space.units_sending(pivot(step), first).next();
            (pivot(step).divisor == first)
                .then(|| unit().expect("a unit modulo a divisor of n lifts to one modulo n"))
        };
        let units: Vec<Option<u64>> = (0..=space.max_step())
            .map(|step| Some(step).filter(|&step| step > 0).and_then(unit_for))
            .collect();
        // Seen from the first step instead of node 0, a directed image lies as far the other way.
        let image = |unit: u64, step: u64| match space.times(unit, step) {
            image if space.is_directed() => image.min(space.n + first - image),
            image => image,
        };
        let greatest_second = |step: u64| {
            let by_step = units[step as usize].map(|unit| image(unit, first));
            let by_difference = units[(step - first) as usize]
                .filter(|_| space.is_directed())
                .map(|unit| image(unit, space.n - first));
            let by_first = fixers.iter().map(|&unit| image(unit, step));
            by_first.chain(by_step).chain(by_difference).fold(step, u64::min) as u32
        };
        let fraction = |step: u64| match units[step as usize] {
            Some(unit) => (u128::from(unit) << 64).div_ceil(space.n.into()) as u64,
            None => u64::from(step > 0 && pivot(step).divisor < first),
        };
        let rules = Rules {
            members: others().map(|step| step as u32).collect(),
            greatest_second: others().map(greatest_second).collect(),
            fractions: (0..=space.max_step()).map(fraction).collect(),
        };
        // Each step or difference that can become the first rules out a share of the ring for each other step.
        let (rest, count) = ((space.free_steps() - 1) as f64, rules.members.len() as f64);
        let (ways, pivots_of_set) =
            if space.is_directed() { (2.0, rest * (rest + 3.0) / 2.0) } else { (1.0, rest) };
        let equals = others().filter(|&step| units[step as usize].is_some()).count() as f64;
        let decay = ways * rest * (fixers.len() as f64 + pivots_of_set * equals / count);
        let share = (count / pivots.len() as f64).powf(pivots_of_set / ways) / decay;
        Some(Family { first: first as u32, rules: Arc::new(rules), share, decay })
    }

    /// Appends the steps that the first allows after `second`, unless it does not allow that one.
    pub fn after(&self, second: u32, later: &mut Vec<u32>) -> bool {
        let Rules { members, greatest_second, .. } = &*self.rules;
        let Some(index) =
            members.binary_search(&second).ok().filter(|&index| greatest_second[index] >= second)
        else {
            return false;
        };
        let (start, mut kept) = (index + 1, later.len());
        later.resize(kept + members.len() - start, 0);
        for (&step, &greatest) in members[start..].iter().zip(&greatest_second[start..]) {
            later[kept] = step;
            kept += usize::from(greatest >= second);
        }
        later.truncate(kept);
        true
    }

    pub fn rule(&self, space: &Space, second: u32) -> PairRule<'_> {
        let half_nodes = |nodes: u32| u64::MAX / (2 * space.n) * u64::from(2 * nodes - 1);
        let shift = half_nodes(if space.is_directed() { second - self.first } else { second });
        let width = shift.saturating_add(half_nodes(second));
        PairRule {
            fractions: &self.rules.fractions,
            shift,
            width,
            has_translates: space.has_translates(),
        }
    }
}

impl PairRule<'_> {
    #[inline(always)]
    fn allows(&self, pivot: u32, step: u64) -> bool {
        let fraction = self.fractions[pivot as usize];
        (fraction == 0) | (fraction.wrapping_mul(step).wrapping_add(self.shift) >= self.width)
    }

    /// Rule 2: replaces `kept` by those of `steps` that can stand in a least set together with `step`.
    #[inline]
    pub fn partners(&self, step: u32, steps: &[u32], kept: &mut Vec<u32>) {
        kept.clear();
        select(steps, kept, |other| {
            self.allows(step, other.into()) & self.allows(other, step.into())
        });
    }

    /// Rule 9: keeps the steps that pass beside the prefix's last step in every translate too.
    pub fn keep_in_translates(&self, prefix: &[u32], steps: &mut Vec<u32>, spare: &mut Vec<u32>) {
        let (&last, earlier) = prefix.split_last().expect("a prefix has a step");
        for origin in [0].iter().chain(earlier).filter(|_| self.has_translates) {
            let near = last - origin;
            spare.clear();
            select(steps, spare, |step| {
                self.allows(near, (step - origin).into())
                    & self.allows(step - origin, near.into())
                    & self.allows(step - last, u64::from(near).wrapping_neg())
            });
            std::mem::swap(steps, spare);
        }
    }
}
