//! One thread's walk over prefixes.

use std::mem::take;

use super::Shared;
use super::family::{Family, PairRule};
use super::last_step::LastStep;
use super::pace::Pace;
use super::prefix::Prefix;
use super::record::Bar;
use super::shortcut::Shortcut;
use super::sieve::Sieve;
use crate::circulant::search::kernel::Question;
use crate::error::Error;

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
    prefix: Prefix<'a>,
    levels: Vec<Level>,
    bar: Bar,
    sieve: Sieve<'a>,
    last_step: LastStep<'a>,
    pace: Pace<'a>,
    sizes: Vec<u32>,
    keys: Vec<u64>,
    part: u32,
}

impl<'a> Walker<'a> {
    pub fn new(shared: &'a Shared<'a>) -> Self {
        let space = shared.space;
        Walker {
            shared,
            prefix: Prefix::new(&shared.layout, space.step_count()),
            levels: (0..space.step_count()).map(|_| Level::default()).collect(),
            bar: Bar::default(),
            sieve: Sieve::new(space, &shared.losers),
            last_step: LastStep::new(shared),
            pace: shared.gauge.pace(space.n),
            sizes: vec![0; space.max_step() as usize],
            keys: vec![0; space.max_step() as usize],
            part: 0,
        }
    }

    /// Searches the sets of `family` with this second step, and a third step in this part.
    pub fn run_task(&mut self, family: &Family, second: u32, part: u32) -> Result<(), Error> {
        let share = family.share(second) / f64::from(self.shared.parts);
        let Some(later) = family.after(second) else {
            self.shared.fired.add(Shortcut::FirstPair, 1);
            return self.pace.account(share, 1);
        };
        self.part = part;
        self.prefix.set(0, family.first);
        let mut level = take(&mut self.levels[1]);
        level.steps.clear();
        level.steps.push(second);
        self.bound_candidates(&mut level);
        if level.viable.is_empty() {
            self.pace.account(share, 1)?;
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
        let (bar, fired) = (self.current_bar(), &self.shared.fired);
        if bound > bar {
            fired.add(Shortcut::Tie, usize::from(bound == self.bar.key));
            return self.pace.account(share, 0);
        }
        let mut next = take(&mut self.levels[depth]);
        let (missing, mut later) =
            (self.shared.space.step_count() - depth, &level.viable[index + 1..]);
        let effort = later.len();
        if missing == 1
            && effort >= self.shared.sieve_pays_from
            && (self.sieve.is_strong_for(self.bar.key) || self.shared.sieve_pays_from == 0)
        {
            later = self.sieve.survivors(self.prefix.steps(), later);
            fired.add(Shortcut::Sieve, effort - later.len());
        }
        rule.partners(step, later, &mut next.steps);
        fired.add(Shortcut::LaterPair, later.len() - next.steps.len());
        let mut share_left = share;
        if missing == 1 {
            for radius in 0..=self.shared.radii.max_for_prefixes {
                self.last_step.caps[radius] = level.caps[radius * level.steps.len() + column];
            }
            let Shared { space, record, .. } = self.shared;
            self.last_step.try_each(
                &mut self.prefix,
                &mut next.steps,
                bound,
                bar,
                |key, set| {
                    // The walk meets the least set of the class itself, so the others can be dropped.
                    if space.least_of_class(set) == set {
                        record.offer(space, key, set);
                    }
                },
            )?;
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
                } else {
                    fired.add(Shortcut::Split, 1);
                }
            }
        }
        self.levels[depth] = next;
        self.pace.account(share_left, effort)
    }

    /// Rule 4: keeps as viable the steps whose caps, together with the prefix, can still win. A step
    /// that fails here fails with every longer prefix too.
    fn bound_candidates(&mut self, level: &mut Level) {
        let (space, n) = (self.shared.space, self.shared.space.n as u32);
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
                *key += self.shared.scale.key(u64::from(cap < n), u64::from(n - cap));
            }
        }
        let bar = self.current_bar();
        level.viable.resize(width, 0);
        level.bounds.resize(width, (0, 0));
        let mut kept = 0;
        for (column, (&step, &key)) in level.steps.iter().zip(&self.keys).enumerate() {
            (level.viable[kept], level.bounds[kept]) = (step, (column, key));
            kept += usize::from(key <= bar);
        }
        level.viable.truncate(kept);
        self.shared.fired.add(Shortcut::Prefix, width - kept);
    }

    #[inline]
    fn current_bar(&mut self) -> u64 {
        self.shared.record.refresh(self.shared.space, &mut self.bar);
        self.bar.for_prefix(self.prefix.steps())
    }
}
