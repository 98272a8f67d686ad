//! One thread's walk over prefixes.
//!
//! The distance sum is the sum over all radii of the nodes outside the ball. So upper bounds on
//! ball sizes, called *caps* here, give a lower bound on a set's key.

use std::mem::take;

use super::Shared;
use super::family::{Family, PairRule};
use super::prefix::Prefix;
use super::record::{Bar, Scale};
use super::sieve::Sieve;
use crate::circulant::search::kernel::Question;
use crate::error::Error;

/// Progress is reported once in about this many candidates times nodes.
const REPORT_EVERY: u64 = 1 << 24;

/// Seeding tries so many batches of so many last steps for each prefix.
const SEED_BATCHES: usize = 8;
const SEED_BATCH: usize = 16;

/// The candidates for the next step of one prefix.
#[derive(Default)]
struct Level {
    /// The length of the prefix.
    depth: usize,
    steps: Vec<u32>,
    /// For each radius from 0, a row with each candidate's cap.
    caps: Vec<u32>,
    /// The steps that can still win, and for each its column in `caps` and its bound.
    viable: Vec<u32>,
    bounds: Vec<(usize, u64)>,
}

pub(super) struct Walker<'a> {
    shared: &'a Shared<'a>,
    n: u32,
    scale: Scale,
    prefix: Prefix<'a>,
    levels: Vec<Level>,
    bar: Bar,
    sieve: Sieve<'a>,
    order: Vec<usize>,
    /// The caps that the prefix gives for whole sets, by radius.
    caps: Vec<u32>,
    sizes: Vec<u32>,
    keys: Vec<u64>,
    part: u32,
    unreported_share: f64,
    unreported_effort: u64,
}

impl<'a> Walker<'a> {
    pub fn new(shared: &'a Shared<'a>) -> Self {
        let (space, n) = (shared.space, shared.space.n as u32);
        Walker {
            shared,
            n,
            scale: Scale::new(space),
            prefix: Prefix::new(&shared.layout, space.step_count()),
            levels: (0..space.step_count()).map(|_| Level::default()).collect(),
            bar: Bar::default(),
            sieve: Sieve::new(space, &shared.losers),
            order: Vec::new(),
            caps: vec![n; shared.radii.max + 1],
            sizes: vec![0; space.max_step() as usize],
            keys: vec![0; space.max_step() as usize],
            part: 0,
            unreported_share: 0.0,
            unreported_effort: REPORT_EVERY,
        }
    }

    /// Sets a good first record, from a geometric set and the best ends of some scattered prefixes.
    pub fn seed(&mut self) -> Result<(), Error> {
        let space = self.shared.space;
        let (count, max_step) = (space.step_count(), space.max_step());
        let ratio = num_integer::Roots::nth_root(&space.n, count as u32);
        let geometric: Vec<u64> = match ratio {
            1 => (1..=count as u64).collect(),
            _ => (0..count as u32).map(|power| ratio.pow(power)).collect(),
        };
        self.offer_measured(&geometric, true)?;
        let rounds = (max_step.saturating_pow(count as u32 - 2) >> (3 * count)).clamp(4, 200);
        let mut scatter = 0u64;
        for _ in 0..rounds {
            let mut rest: Vec<u32> = (2..=max_step as u32).collect();
            self.prefix.set(0, 1);
            for depth in 1..count - 1 {
                scatter =
                    scatter.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(0x9e37_79b9_7f4a_7c15);
                self.prefix.set(depth, rest.swap_remove((scatter >> 33) as usize % rest.len()));
            }
            // Only a stretch of the last steps: one thread does this, against a record that is still weak.
            let start = (scatter >> 20) as usize % rest.len();
            let stretch = rest[start..].chunks_mut(SEED_BATCH).take(SEED_BATCHES);
            for batch in stretch {
                self.refresh();
                self.finish(batch, self.scale.key(1, u64::from(self.n) - 1), true)?;
            }
            self.account(0.0, SEED_BATCH * SEED_BATCHES)?;
        }
        Ok(())
    }

    /// Searches the sets of `family` with this second step, and a third step in this part.
    pub fn run_task(&mut self, family: &Family, second: u32, part: u32) -> Result<(), Error> {
        let share = family.share(second) / f64::from(self.shared.parts);
        let Some(later) = family.after(second) else { return self.account(share, 1) };
        self.part = part;
        self.prefix.set(0, family.first);
        let mut level = take(&mut self.levels[1]);
        level.steps.clear();
        level.steps.push(second);
        self.bound_candidates(&mut level);
        if level.viable.is_empty() {
            self.account(share, 1)?;
        } else {
            level.viable.extend(later);
            self.visit(&level, 0, family.rule(self.shared.space, second), share)?;
        }
        self.levels[1] = level;
        Ok(())
    }

    /// Adds the viable step at `index` to the prefix, and searches the sets that go on with later ones.
    fn visit(
        &mut self,
        level: &Level,
        index: usize,
        rule: PairRule<'_>,
        share: f64,
    ) -> Result<(), Error> {
        let (step, (column, bound)) = (level.viable[index], level.bounds[index]);
        let depth = level.depth + 1;
        self.prefix.set(level.depth, step);
        self.refresh();
        if bound > self.bar.for_prefix(self.prefix.steps()) {
            return self.account(share, 0);
        }
        let mut next = take(&mut self.levels[depth]);
        let (missing, mut later) =
            (self.shared.space.step_count() - depth, &level.viable[index + 1..]);
        let effort = later.len();
        if missing == 1
            && effort >= self.shared.sieve_pays_from
            && self.sieve.is_strong_for(self.bar.key)
        {
            later = self.sieve.survivors(self.prefix.steps(), later);
        }
        rule.partners(step, later, &mut next.steps);
        let mut share_left = share;
        if missing == 1 {
            for radius in 0..=self.shared.radii.max_for_prefixes {
                self.caps[radius] = level.caps[radius * level.steps.len() + column];
            }
            self.finish(&mut next.steps, bound, false)?;
        } else if next.steps.len() >= missing {
            self.bound_candidates(&mut next);
            let parts = if depth == 2 { self.shared.parts } else { 1 };
            for index in 0..(next.viable.len() + 1).saturating_sub(missing) {
                if parts == 1 || next.viable[index] % parts == self.part {
                    // This many of the subsets of the remaining steps start with the first of them.
                    let fraction =
                        (missing * parts as usize) as f64 / (next.viable.len() - index) as f64;
                    let share = share_left * fraction.min(1.0);
                    share_left -= share;
                    self.visit(&next, index, rule, share)?;
                }
            }
        }
        self.levels[depth] = next;
        self.account(share_left, effort)
    }

    /// Keeps as viable the steps whose caps, together with the prefix, can still win. A step that
    /// fails here fails with every longer prefix too.
    fn bound_candidates(&mut self, level: &mut Level) {
        let (space, n) = (self.shared.space, self.n);
        let (width, radii) = (level.steps.len(), self.shared.radii.max_for_prefixes);
        level.depth = self.prefix.steps().len();
        level.caps.resize((radii + 1) * width, 0);
        level.caps[..width].fill(1);
        self.prefix.build_to(radii);
        for (radius, row) in level.caps.chunks_exact_mut(width).enumerate().skip(1) {
            self.prefix.count(Question { radius, glimpse: false }, &level.steps, row);
        }
        // Each step to come adds at most one copy of every smaller ball for each of its directions.
        let ways = if space.is_directed() { 0 } else { 1 };
        let smaller = &mut self.sizes[..width];
        for _ in level.depth + 1..space.step_count() {
            smaller.fill(0);
            for row in level.caps.chunks_exact_mut(width) {
                for (cap, smaller) in row.iter_mut().zip(&mut *smaller) {
                    (*cap, *smaller) = ((*cap + (*smaller << ways)).min(n), *smaller + *cap);
                }
            }
        }
        let keys = &mut self.keys[..width];
        keys.fill(0);
        for row in level.caps.chunks_exact(width) {
            for (key, &cap) in keys.iter_mut().zip(row) {
                *key += self.scale.key(u64::from(cap < n), u64::from(n - cap));
            }
        }
        self.refresh();
        let bar = self.bar.for_prefix(self.prefix.steps());
        level.viable.resize(width, 0);
        level.bounds.resize(width, (0, 0));
        let mut kept = 0;
        for (column, (&step, &key)) in level.steps.iter().zip(&self.keys).enumerate() {
            (level.viable[kept], level.bounds[kept]) = (step, (column, key));
            kept += usize::from(key <= bar);
        }
        level.viable.truncate(kept);
    }

    /// Tries each of `steps` as the last, given the `bound` that follows from `self.caps`. Each
    /// radius replaces a cap by the true size, so a key that survives them all is exact.
    fn finish(&mut self, steps: &mut [u32], bound: u64, seeding: bool) -> Result<(), Error> {
        let (n, scale) = (self.n, self.scale);
        let bar = if seeding { self.bar.key - 1 } else { self.bar.for_prefix(self.prefix.steps()) };
        let (mut alive, mut all_full_from) = (steps.len(), usize::MAX);
        let glimpsed = self.shared.layout.glimpsed_nodes();
        for (pass, &radius) in self.order.iter().enumerate() {
            if radius > all_full_from {
                continue;
            }
            let cap = self.caps[radius];
            let key_at = |key: u64, size: u32| {
                let key = key + scale.key(0, u64::from(cap.saturating_sub(size)));
                if size < n { scale.raise_diameter(key, radius as u64 + 1) } else { key }
            };
            // A typical candidate misses a sixth of the nodes, and a part of them may be too many.
            let glimpse_first =
                pass == 0 && 2 * glimpsed <= n && key_at(bound, n - glimpsed / 6) > bar;
            for glimpse in [true, false].into_iter().skip(usize::from(!glimpse_first)) {
                if alive == 0 {
                    return Ok(());
                }
                let (steps, sizes, keys) =
                    (&mut steps[..alive], &mut self.sizes[..alive], &mut self.keys[..alive]);
                self.prefix.count(Question { radius, glimpse }, steps, sizes);
                // Often not even the largest ball is large enough, which is quick to see.
                if key_at(bound, sizes.iter().copied().fold(0, u32::max)) > bar {
                    return Ok(());
                }
                let mut all_full = !glimpse;
                alive = 0;
                for index in 0..sizes.len() {
                    let key = key_at(if pass == 0 { bound } else { keys[index] }, sizes[index]);
                    (steps[alive], keys[alive]) = (steps[index], key);
                    alive += usize::from(key <= bar);
                    all_full &= (key > bar) | (sizes[index] == n);
                }
                if all_full {
                    all_full_from = radius;
                }
            }
        }
        for (index, step) in steps[..alive].iter().enumerate() {
            let set: Vec<u64> =
                self.prefix.steps().iter().chain([step]).map(|&step| step.into()).collect();
            let key = self.keys[index];
            self.refresh();
            if key > self.bar.key {
                continue;
            }
            if scale.diameter(key) > self.shared.radii.max as u64 {
                self.offer_measured(&set, seeding)?;
            } else {
                self.offer(&set, key, seeding);
            }
        }
        Ok(())
    }

    fn offer_measured(&self, set: &[u64], seeding: bool) -> Result<(), Error> {
        if let Some(stats) = self.shared.space.network(set.to_vec()).stats()? {
            self.offer(set, self.scale.key(stats.diameter(), stats.distance_sum() as u64), seeding);
        }
        Ok(())
    }

    fn offer(&self, set: &[u64], key: u64, seeding: bool) {
        let space = self.shared.space;
        let least = space.least_of_class(set);
        // The walk meets the least set of the class itself, so the others can be dropped.
        if seeding || least == set {
            self.shared.record.offer(space, key, &least);
        }
    }

    #[inline]
    fn refresh(&mut self) {
        let Shared { space, record, radii, .. } = self.shared;
        if record.refresh(space, &mut self.bar) {
            self.order = radii.order(space.search.ranking, self.scale.diameter(self.bar.key));
        }
    }

    /// Notes a finished share of the search, for which so many candidates were looked at.
    #[inline]
    fn account(&mut self, share: f64, candidates: usize) -> Result<(), Error> {
        self.unreported_share += share;
        self.unreported_effort += (candidates as u64 + 1) * u64::from(self.n);
        if self.unreported_effort < REPORT_EVERY {
            return Ok(());
        }
        self.unreported_effort = 0;
        self.shared.advance(take(&mut self.unreported_share))
    }
}
