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
use crate::search::Part;
use crate::search::incumbent::Incumbent;

pub(super) struct Walker<'a> {
    tables: &'a Tables,
    incumbent: &'a Incumbent,
    part: Part,
    prefix: Prefix<'a>,
    /// Entry `d` is for the first `d` steps of `entered`. Entry 1 has the second step and the later ones.
    levels: Vec<Level>,
    entered: Vec<u32>,
    rule: Option<PairRule<'a>>,
    bar: Bar,
    sieve: Sieve<'a>,
    last_step: LastStep<'a>,
    /// Rule 8 if it pays, and the bar that this was decided for.
    witnesses: Option<Witnesses>,
    witnessed_bar: u64,
    /// Room for a list of steps.
    later: Vec<u32>,
}

impl<'a> Walker<'a> {
    pub fn new(tables: &'a Tables, incumbent: &'a Incumbent, part: Part) -> Self {
        let space = &tables.space;
        Walker {
            tables,
            incumbent,
            part,
            prefix: Prefix::new(tables),
            levels: (0..space.free_steps()).map(|_| Level::new(tables)).collect(),
            entered: Vec::new(),
            rule: None,
            bar: Bar::default(),
            sieve: Sieve::new(space, &tables.losers),
            last_step: LastStep::new(tables),
            witnesses: None,
            witnessed_bar: 0,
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
        let (level, missing) = (&self.levels[depth], space.free_steps() - depth - 1);
        let (step, bound, effort) =
            (level.viable[index], level.bound(index), level.viable.len() - index);
        self.entered.truncate(depth);
        if level.overlaps.applies() {
            level.overlaps.partners(&level.viable, index, &mut self.later);
            fired.add(Shortcut::Overlap, effort - 1 - self.later.len());
            if self.later.len() < missing {
                return (0, effort);
            }
        }
        self.prefix.set(depth, step);
        let bar = self.current_bar();
        if bound > bar {
            fired.add(Shortcut::Tie, usize::from(bound == self.bar.key));
            return (0, 0);
        }
        if depth + 1 == Part::depth(space.free_steps())
            && !self.part.holds(space.n, self.prefix.steps())
        {
            return (0, 0);
        }
        if missing == 1 && self.witnesses.is_some() {
            self.wait_for_witnesses(depth, index);
            return (0, effort);
        }
        let mut steps = take(&mut self.levels[depth + 1].steps);
        self.choose_later(depth, index, &mut steps);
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
    fn choose_later(&mut self, depth: usize, index: usize, kept: &mut Vec<u32>) {
        let Tables { space, tuning, fired, .. } = self.tables;
        let (level, prefix, is_last) =
            (&self.levels[depth], self.prefix.steps(), depth + 2 == space.free_steps());
        let mut later = &level.viable[index + 1..];
        let pays_from = tuning.sieve_pays_from;
        if level.overlaps.applies() {
            later = &self.later;
        } else if is_last
            && later.len() >= pays_from
            && (self.sieve.is_strong_for(self.bar.key) || pays_from == 0)
        {
            let survivors = self.sieve.survivors(prefix, later);
            fired.add(Shortcut::Sieve, later.len() - survivors.len());
            later = survivors;
        }
        let rule = self.rule.expect("a walk begins with two steps");
        rule.partners(prefix[depth], later, kept);
        let count = kept.len();
        fired.add(Shortcut::LaterPair, later.len() - count);
        // For a last step these tests would cost more than its balls.
        if !is_last {
            rule.keep_in_translates(prefix, kept, &mut self.later);
            fired.add(Shortcut::Translate, count - kept.len());
        }
    }

    /// Tries each of `steps` as the last, after the viable step at `index`.
    #[inline]
    fn finish(&mut self, depth: usize, index: usize, bar: u64, steps: &mut [u32]) {
        let level = &self.levels[depth];
        self.last_step.cap(level.caps(index));
        self.last_step.offer_each(&mut self.prefix, steps, level.bound(index), bar, self.incumbent);
    }

    #[inline]
    fn wait_for_witnesses(&mut self, depth: usize, index: usize) {
        if self.witnesses.as_ref().is_some_and(|own| !own.has_room_for(self.prefix.steps())) {
            self.test_waiting();
        }
        if let Some(witnesses) = &mut self.witnesses {
            let (level, bar) = (&self.levels[depth], self.tables.scale.figures(self.witnessed_bar));
            witnesses.wait(
                self.tables,
                self.prefix.steps(),
                level.caps(index),
                &level.viable[index + 1..],
                bar,
            );
        }
    }

    /// Ends the sets of the prefixes that wait for witnesses.
    pub fn test_waiting(&mut self) {
        let Some(witnesses) = &mut self.witnesses else { return };
        let (tables, mut walked) = (self.tables, None);
        let dropped = witnesses.test(|prefix, steps| {
            walked.get_or_insert_with(|| self.prefix.steps().to_vec());
            self.prefix.set_all(prefix);
            self.bar.refresh(&tables.space, self.incumbent);
            let bound = self.last_step.cap_ideally();
            self.last_step.offer_each(
                &mut self.prefix,
                steps,
                bound,
                self.bar.for_prefix(prefix),
                self.incumbent,
            );
        });
        walked.inspect(|steps| self.prefix.set_all(steps));
        tables.fired.add(
            if witnesses.is_counting() { Shortcut::Witnesses } else { Shortcut::Witness },
            dropped,
        );
    }

    fn bound_steps(&mut self, depth: usize) {
        let (tables, space, bar) = (self.tables, &self.tables.space, self.current_bar());
        if self.witnessed_bar != self.bar.key {
            let radius = witness::radius_for(tables, tables.scale.figures(self.bar.key));
            if radius != self.witnesses.as_ref().map(|own| own.radius) {
                self.test_waiting();
                self.witnesses = radius.map(|radius| Witnesses::new(tables, radius));
            }
            self.witnessed_bar = self.bar.key;
        }
        // Counting the balls of such prefixes costs more than it saves the witnesses.
        let has_witnesses = self.witnesses.is_some();
        let is_needless = has_witnesses && (space.free_steps() == 3 || space.is_directed());
        let greatest = if is_needless { 0 } else { tables.radii.for_prefixes };
        let with_overlaps = !has_witnesses || depth + 2 < space.free_steps();
        self.levels[depth].bound_steps(tables, &mut self.prefix, greatest, with_overlaps, bar);
    }

    #[inline]
    fn current_bar(&mut self) -> u64 {
        self.bar.refresh(&self.tables.space, self.incumbent);
        self.bar.for_prefix(self.prefix.steps())
    }
}

/// Prefixes may wait from one task to the next, so a task is done only when its walker has ended.
impl Drop for Walker<'_> {
    fn drop(&mut self) {
        if !std::thread::panicking() {
            self.test_waiting();
        }
    }
}
