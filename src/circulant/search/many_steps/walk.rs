//! One thread's walk over prefixes.

use std::mem::take;
use std::ops::ControlFlow;

use super::Tables;
use super::bar::Bar;
use super::family::PairRule;
use super::last_step::LastStep;
use super::level::Level;
use super::pace::Pace;
use super::prefix::Prefix;
use super::shortcut::Shortcut;
use super::sieve::Sieve;
use super::witness::{self, Witnesses};
use crate::circulant::search::Part;
use crate::circulant::search::leaders::Record;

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
    /// The test for the bar's diameter, if it pays, and the diameter that this was decided for.
    witnesses: (Option<Witnesses>, u64),
    later: Vec<u32>,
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
            witnesses: (None, 0),
            later: Vec::new(),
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
        self.later.clear();
        let is_allowed = family.after(second, &mut self.later);
        self.tables.fired.add(Shortcut::FirstPair, usize::from(!is_allowed));
        if !is_allowed {
            return None;
        }
        self.prefix.set(0, first);
        self.rule = Some(family.rule(space, second));
        self.levels[1].steps.clear();
        self.levels[1].steps.push(second);
        self.bound_steps(1);
        let viable = &mut self.levels[1].viable;
        (!viable.is_empty()).then(|| viable.extend_from_slice(&self.later)).map(|()| 0)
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
        let Tables { space, fired, .. } = self.tables;
        let (step, bound) = (self.levels[depth].viable[index], self.levels[depth].bound(index));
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
        let (mut steps, effort) =
            (take(&mut self.levels[depth + 1].steps), self.levels[depth].viable.len() - index);
        self.choose_later(depth, index, bar, &mut steps);
        let has_room = steps.len() >= missing;
        if has_room && missing == 1 {
            self.finish(depth, index, bar, &mut steps);
        }
        self.levels[depth + 1].steps = steps;
        if !has_room || missing == 1 {
            return (0, effort);
        }
        self.bound_steps(depth + 1);
        self.entered.clear();
        self.entered.extend_from_slice(self.prefix.steps());
        ((self.levels[depth + 1].viable.len() + 1).saturating_sub(missing), effort)
    }

    /// Replaces `kept` by the steps after the one at `index` that the cheap rules leave.
    #[inline]
    fn choose_later(&mut self, depth: usize, index: usize, bar: u64, kept: &mut Vec<u32>) {
        let Tables { space, tuning, fired, .. } = self.tables;
        let (level, prefix, is_last) =
            (&self.levels[depth], self.prefix.steps(), depth + 2 == space.free_steps());
        let mut later = &level.viable[index + 1..];
        let pays_from = tuning.sieve_pays_from;
        if is_last
            && self.witnesses.0.is_none()
            && later.len() >= pays_from
            && (self.sieve.is_strong_for(self.bar.key) || pays_from == 0)
        {
            let survivors = self.sieve.survivors(prefix, later);
            fired.add(Shortcut::Sieve, later.len() - survivors.len());
            later = survivors;
        } else if level.affordable(self.tables, index, bar, &mut self.later) {
            fired.add(Shortcut::Losses, later.len() - self.later.len());
            later = &self.later;
        }
        self.rule.expect("a walk begins with two steps").partners(prefix[depth], later, kept);
        fired.add(Shortcut::LaterPair, later.len() - kept.len());
    }

    /// Tries each of `steps` as the last, after the viable step at `index`.
    #[inline]
    fn finish(&mut self, depth: usize, index: usize, mut bar: u64, steps: &mut Vec<u32>) {
        let (Tables { space, scale, fired, .. }, record, level) =
            (self.tables, self.record, &self.levels[depth]);
        // The walk meets the least set of the class itself, so the others can be dropped.
        let is_least = |set: &[u64]| !space.uses_symmetry() || space.least_of_class(set) == set;
        let offer = |key: u64, set: &[u64], bar: u64| {
            if is_least(set) && record.offer(space, scale.figures(key), set) { key } else { bar }
        };
        let Some(witnesses) = &mut self.witnesses.0 else {
            let caps = level.caps(index).map(|cap| cap.min(space.n as u32));
            self.last_step.caps.iter_mut().zip(caps).for_each(|(own, cap)| *own = cap);
            return self.last_step.try_each(
                &mut self.prefix,
                steps,
                level.bound(index),
                bar,
                |key, set| offer(key, set, bar),
            );
        };
        let (prefix, count) = (self.prefix.steps(), steps.len());
        let survivors = witnesses.survivors(prefix, steps);
        fired.add(Shortcut::Witness, count - survivors.len());
        for (step, key) in survivors.map(|(step, figures)| (step, scale.key_of(figures))) {
            if key <= bar {
                bar = offer(
                    key,
                    &prefix.iter().chain([&step]).map(|&step| step.into()).collect::<Vec<_>>(),
                    bar,
                );
            }
        }
    }

    fn bound_steps(&mut self, depth: usize) {
        let (tables, bar) = (self.tables, self.current_bar());
        let diameter = tables.scale.diameter(self.bar.key);
        if self.witnesses.1 != diameter {
            let pays = tables.space.n >= tables.tuning.witnesses_pay_from
                && witness::pays(&tables.space, diameter);
            self.witnesses = (pays.then(|| Witnesses::new(tables, diameter as u8)), diameter);
        }
        // The balls of the first two steps cost as much as the witnesses for the last.
        let is_needless = self.witnesses.0.is_some();
        self.levels[depth].bound_steps(
            tables,
            &mut self.prefix,
            if is_needless { 0 } else { tables.radii.for_prefixes },
            bar,
        );
    }

    #[inline]
    fn current_bar(&mut self) -> u64 {
        self.bar.refresh(&self.tables.space, self.record);
        self.bar.for_prefix(self.prefix.steps())
    }
}
