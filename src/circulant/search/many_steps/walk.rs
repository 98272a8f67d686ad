//! One thread's walk over prefixes.

use std::mem::take;
use std::ops::ControlFlow;

use super::Tables;
use super::bar::Bar;
use super::family::PairRule;
use super::last_step::LastStep;
use super::pace::Pace;
use super::prefix::Prefix;
use super::shortcut::Shortcut;
use super::sieve::Sieve;
use crate::circulant::search::Part;
use crate::circulant::search::kernel::Question;
use crate::circulant::search::leaders::Record;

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
    tables: &'a Tables,
    record: &'a Record,
    part: Part,
    prefix: Prefix<'a>,
    /// Entry `d` is for the first `d` steps of `entered`. Entry 1 has the second step and the later ones.
    levels: Vec<Level>,
    entered: Vec<u32>,
    rule: Option<PairRule<'a>>,
    bar: Bar,
    sieve: Sieve<'a>,
    last_step: LastStep<'a>,
    sizes: Vec<u32>,
    keys: Vec<u64>,
}

impl<'a> Walker<'a> {
    pub fn new(tables: &'a Tables, record: &'a Record, part: Part) -> Self {
        let space = &tables.space;
        Walker {
            tables,
            record,
            part,
            prefix: Prefix::new(tables),
            levels: (0..space.free_steps()).map(|_| Level::default()).collect(),
            entered: Vec::new(),
            rule: None,
            bar: Bar::default(),
            sieve: Sieve::new(space, &tables.losers),
            last_step: LastStep::new(tables),
            sizes: vec![0; space.max_step() as usize],
            keys: vec![0; space.max_step() as usize],
        }
    }

    /// Searches the sets that start with the steps of `task`, or gives back those it has not reached.
    pub fn run_task(&mut self, task: &[u32], pace: &mut Pace<'_>) {
        pace.begin(task);
        let flow =
            self.enter(task).map(|index| self.explore(task.len() - 1, index, task.len(), pace));
        pace.end(flow.is_some_and(|flow| flow.is_break()));
    }

    /// Goes down to the task, and gives the index of its last step if that is viable.
    fn enter(&mut self, task: &[u32]) -> Option<usize> {
        let known = task.iter().zip(&self.entered).take_while(|(own, old)| own == old).count();
        let mut index = if known < 2 { self.begin(task[0], task[1])? } else { 0 };
        for depth in 2..task.len() {
            if depth <= known {
                self.prefix.set(depth - 1, task[depth - 1]);
            } else if self.descend(depth - 1, index).0 == 0 {
                return None;
            }
            index = self.levels[depth].viable.binary_search(&task[depth]).ok()?;
        }
        Some(index)
    }

    /// Fills in level 1, and gives the index of the second step there if that is viable.
    pub fn begin(&mut self, first: u32, second: u32) -> Option<usize> {
        let (space, family) = (&self.tables.space, self.tables.families().get(first)?);
        self.entered.clear();
        if Part::depth(space.free_steps()) == 2 && !self.part.holds(space.n, &[first, second]) {
            return None;
        }
        let mut later = take(&mut self.levels[0].steps);
        later.clear();
        let is_allowed = family.after(second, &mut later);
        self.tables.fired.add(Shortcut::FirstPair, usize::from(!is_allowed));
        let mut level = take(&mut self.levels[1]);
        level.viable.clear();
        if is_allowed {
            self.prefix.set(0, first);
            self.rule = Some(family.rule(space, second));
            level.steps.clear();
            level.steps.push(second);
            self.bound_candidates(&mut level);
        }
        let index =
            (!level.viable.is_empty()).then(|| level.viable.extend_from_slice(&later)).map(|()| 0);
        (self.levels[0].steps, self.levels[1]) = (later, level);
        index
    }

    /// Searches all sets below the viable step at `index`. Breaks if it gave some of them back.
    fn explore(
        &mut self,
        depth: usize,
        index: usize,
        task_depth: usize,
        pace: &mut Pace<'_>,
    ) -> ControlFlow<()> {
        let (children, effort) = self.descend(depth, index);
        pace.account(effort);
        for child in 0..children {
            let (step, prefix) = (self.levels[depth + 1].viable[child], &self.entered[..=depth]);
            if pace.should_pause(task_depth, prefix, step) {
                self.tables.fired.add(Shortcut::Split, 1);
                pace.schedule.give_back(prefix, step);
                return ControlFlow::Break(());
            }
            if self.explore(depth + 1, child, task_depth, pace).is_break() {
                if child + 1 < children {
                    pace.schedule.give_back(
                        &self.entered[..=depth],
                        self.levels[depth + 1].viable[child + 1],
                    );
                }
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    /// Adds the viable step at `index` of that level to the prefix. Then it tries the last steps, or
    /// fills in the next level. Returns how many of its steps leave room for the rest of a set, and
    /// how many candidates it looked at.
    #[inline]
    pub fn descend(&mut self, depth: usize, index: usize) -> (usize, usize) {
        let Tables { space, scale, fired, .. } = self.tables;
        let (step, (column, bound)) =
            (self.levels[depth].viable[index], self.levels[depth].bounds[index]);
        self.prefix.set(depth, step);
        self.entered.truncate(depth);
        let (bar, missing) = (self.current_bar(), space.free_steps() - depth - 1);
        if bound > bar {
            fired.add(Shortcut::Tie, usize::from(bound == self.bar.key));
            return (0, 0);
        }
        if depth + 1 == Part::depth(space.free_steps())
            && !self.part.holds(space.n, self.prefix.steps())
        {
            return (0, 0);
        }
        let mut next = take(&mut self.levels[depth + 1]);
        let (level, pays_from) = (&self.levels[depth], self.tables.tuning.sieve_pays_from);
        let mut later = &level.viable[index + 1..];
        let (effort, mut children) = (later.len(), 0);
        if missing == 1
            && effort >= pays_from
            && (self.sieve.is_strong_for(self.bar.key) || pays_from == 0)
        {
            later = self.sieve.survivors(self.prefix.steps(), later);
            fired.add(Shortcut::Sieve, effort - later.len());
        }
        self.rule.expect("a walk begins with two steps").partners(step, later, &mut next.steps);
        fired.add(Shortcut::LaterPair, later.len() - next.steps.len());
        if missing == 1 {
            for radius in 0..=self.tables.radii.max_for_prefixes {
                self.last_step.caps[radius] = level.caps[radius * level.steps.len() + column];
            }
            self.last_step.try_each(&mut self.prefix, &mut next.steps, bound, bar, |key, set| {
                // The walk meets the least set of the class itself, so the others can be dropped.
                let is_least = !space.uses_symmetry() || space.least_of_class(set) == set;
                if is_least && self.record.offer(space, scale.figures(key), set) {
                    key
                } else {
                    bar
                }
            });
        } else if next.steps.len() >= missing {
            self.bound_candidates(&mut next);
            children = (next.viable.len() + 1).saturating_sub(missing);
            self.entered.clear();
            self.entered.extend_from_slice(self.prefix.steps());
        }
        self.levels[depth + 1] = next;
        (children, effort)
    }

    /// Rule 4: keeps as viable the steps whose caps, together with the prefix, can still win. A step
    /// that fails here fails with every longer prefix too.
    fn bound_candidates(&mut self, level: &mut Level) {
        let (space, n) = (&self.tables.space, self.tables.space.n as u32);
        let (width, radii) = (level.steps.len(), self.tables.radii.max_for_prefixes);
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
        for _ in level.depth + 1..space.free_steps() {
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
                *key += self.tables.scale.key(u64::from(cap < n), u64::from(n - cap));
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
        self.tables.fired.add(Shortcut::Prefix, width - kept);
    }

    #[inline]
    fn current_bar(&mut self) -> u64 {
        self.bar.refresh(&self.tables.space, self.record);
        self.bar.for_prefix(self.prefix.steps())
    }
}
