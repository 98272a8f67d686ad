//! One thread's walk over prefixes.
//!
//! The *depth* of a step is the number of steps before it. The level of that depth lists its
//! candidates, and the walk names a step by its depth and its index among the viable ones.
//! [`levels`] fills a level in as the plan says, and [`witnessing`] hands prefixes to rule 8.

mod levels;
mod witnessing;

use std::ops::ControlFlow;

use super::Tables;
use super::bar::{Bar, Goal};
use super::brake::Brake;
use super::family::LaterSteps;
use super::last_step::LastStep;
use super::level::Level;
use super::pace::Pace;
use super::pair_rule::PairRule;
use super::pair_sieve::PairSieve;
use super::plan::Plan;
use super::prefix::{Prefix, steps_in_common};
use super::shortcut::Shortcut;
use super::sieve::Sieve;
use super::witness::Witnesses;
use crate::search::Part;
use crate::search::exact::spans::AfterReport;
use crate::search::incumbent::Incumbent;

/// What came of adding one step to the prefix.
#[derive(Clone, Copy)]
pub(super) struct Descent {
    /// How many viable steps of the next level leave room for the rest of a set. They come first.
    pub children: usize,
    /// How many candidates were looked at.
    effort: usize,
}

impl Descent {
    /// A step below which nothing is left to walk.
    fn leaf(effort: usize) -> Self {
        Descent { children: 0, effort }
    }
}

/// All that one thread needs to search a task.
pub(super) struct Walker<'a> {
    tables: &'a Tables,
    incumbent: &'a Incumbent,
    part: Part,
    prefix: Prefix<'a>,
    /// Entry `d` holds the candidates after the first `d` steps of `entered`. Entry 0 is not used.
    /// Entry 1 bounds the second step alone, and lists the later steps after it as viable.
    levels: Vec<Level>,
    /// The prefix for which the levels are filled in. The next task may start with some of it.
    entered: Vec<u32>,
    /// Rules 2, 9 and 10, once the first two steps are known.
    pair_rule: Option<PairRule<'a>>,
    after_second: LaterSteps,
    bar: Bar,
    sieve: Sieve<'a>,
    pair_sieve: PairSieve,
    last_step: LastStep<'a>,
    plan: Plan,
    /// The incumbent's key when the plan was made.
    planned_for: u64,
    /// Rule 8, if the plan has it.
    witnesses: Option<Witnesses>,
    /// Room for a list of steps.
    later: Vec<u32>,
}

impl<'a> Walker<'a> {
    /// A walker that offers the part's good sets to this incumbent. Once `must_stop` has said yes,
    /// it takes no further task.
    pub fn new(
        tables: &'a Tables,
        incumbent: &'a Incumbent,
        part: Part,
        must_stop: &'a dyn Fn() -> bool,
    ) -> Self {
        let space = &tables.space;
        Walker {
            tables,
            incumbent,
            part,
            prefix: Prefix::new(tables, Brake::new(must_stop, tables.tuning.work_between_looks)),
            levels: (0..space.free_steps()).map(|_| Level::new(tables)).collect(),
            entered: Vec::new(),
            pair_rule: None,
            after_second: LaterSteps::default(),
            bar: Bar::default(),
            sieve: Sieve::new(space, &tables.losers),
            pair_sieve: PairSieve::new(space),
            last_step: LastStep::new(tables),
            plan: Plan::plain(tables),
            planned_for: 0,
            witnesses: None,
            later: Vec::new(),
        }
    }

    /// Searches the sets that start with the steps of `task`, or gives back those it has not reached.
    pub fn run_task(&mut self, task: &[u32], pace: &mut Pace<'_>) {
        pace.begin(task);
        let index = self.enter(task);
        let flow = if self.has_braked() {
            pace.schedule.give_back_prefix(task);
            ControlFlow::Break(())
        } else if let Some(index) = index {
            self.explore(task.len() - 1, index, task.len(), pace)
        } else {
            ControlFlow::Continue(())
        };
        pace.end(flow);
    }

    /// Whether a stop has ended the latest descent halfway, so that its result means nothing.
    #[inline]
    pub fn has_braked(&self) -> bool {
        self.prefix.brake.is_on()
    }

    /// Fills in the levels down to the task's last step, and gives that step's index if it is viable.
    fn enter(&mut self, task: &[u32]) -> Option<usize> {
        let known = steps_in_common(task, &self.entered);
        if known < 2 && !self.begin(task[0], task[1]) {
            return None;
        }
        let mut index = 0;
        for depth in 2..task.len() {
            if depth <= known {
                self.prefix.set(depth - 1, task[depth - 1]);
            } else if self.descend(depth - 1, index).children == 0 {
                return None;
            }
            index = self.levels[depth].viable.binary_search(&task[depth]).ok()?;
        }
        Some(index)
    }

    /// Fills in level 1, and tells whether the second step is viable. If so, it has the index 0.
    pub fn begin(&mut self, first: u32, second: u32) -> bool {
        let Tables { space, fired, .. } = self.tables;
        let Some(family) = self.tables.families().get(first) else { return false };
        self.entered.clear();
        if Part::depth(space.free_steps()) == 2 && !self.part.holds(space.n, &[first, second]) {
            return false;
        }
        if !family.allows_second(second) {
            fired.add(Shortcut::FirstPair, 1);
            return false;
        }
        self.prefix.set(0, first);
        self.pair_rule = Some(family.pair_rule(space, second));
        self.levels[1].steps.clear();
        self.levels[1].steps.push(second);
        self.fill_level(1);
        let viable = &mut self.levels[1].viable;
        if viable.is_empty() {
            return false;
        }
        viable.extend_from_slice(family.later_steps(second, &mut self.after_second));
        true
    }

    /// Searches all sets below the viable step at `index`, within a task of `task_depth` steps.
    /// Breaks if it gave some of them back.
    fn explore(
        &mut self,
        depth: usize,
        index: usize,
        task_depth: usize,
        pace: &mut Pace<'_>,
    ) -> ControlFlow<()> {
        let Descent { children, effort } = self.descend(depth, index);
        if self.has_braked() {
            pace.schedule.give_back_prefix(self.prefix.steps());
            return ControlFlow::Break(());
        }
        pace.account(effort);
        for child in 0..children {
            let step = self.levels[depth + 1].viable[child];
            let prefix = &self.entered[..=depth];
            if pace.report_if_due(task_depth, prefix, step) == AfterReport::GiveBack {
                self.tables.fired.add(Shortcut::Split, 1);
                pace.schedule.give_back(prefix, step);
                return ControlFlow::Break(());
            }
            if self.explore(depth + 1, child, task_depth, pace).is_break() {
                // The child has given back the rest of its sets, and its later siblings follow.
                if child + 1 < children {
                    let sibling = self.levels[depth + 1].viable[child + 1];
                    pace.schedule.give_back(&self.entered[..=depth], sibling);
                }
                return ControlFlow::Break(());
            }
        }
        ControlFlow::Continue(())
    }

    /// Adds the viable step at `index` of that level to the prefix. Then it tries the last steps, or
    /// fills in the next level.
    #[inline]
    pub fn descend(&mut self, depth: usize, index: usize) -> Descent {
        let Tables { space, fired, .. } = self.tables;
        let level = &self.levels[depth];
        let step = level.viable[index];
        let bound = level.bound(index);
        let effort = level.viable.len() - index;
        let steps_to_come = space.free_steps() - depth - 1;
        self.entered.truncate(depth);

        // Rule 7 leaves its steps in `later`, where `choose_later` finds them.
        if level.overlaps.applies() {
            level.overlaps.partners(&level.viable, index, &mut self.later);
            if self.later.len() < steps_to_come {
                return Descent::leaf(effort);
            }
        }

        // The bar may have moved since the level was filled in, and rule 3 depends on the step.
        self.prefix.set(depth, step);
        let bar = self.current_bar();
        if bound > bar {
            if bound == self.bar.key {
                fired.add(Shortcut::Tie, 1);
            }
            return Descent::leaf(0);
        }
        let decides_part = depth + 1 == Part::depth(space.free_steps());
        if decides_part && !self.part.holds(space.n, self.prefix.steps()) {
            return Descent::leaf(0);
        }
        // With three steps, each task is one prefix for rule 8. So it waits for those of later tasks.
        if space.free_steps() == 3 && self.witnesses.is_some() {
            self.wait_for_witnesses(step);
            return Descent::leaf(effort);
        }

        // The next level lends its list, so that nothing is allocated here.
        let mut steps = std::mem::take(&mut self.levels[depth + 1].steps);
        self.choose_later(depth, index, &mut steps);
        let count = steps.len();
        if steps_to_come == 1 && count > 0 {
            self.try_last_steps(depth, index, bar, &mut steps);
        }
        self.levels[depth + 1].steps = steps;
        if steps_to_come == 1 || count < steps_to_come {
            return Descent::leaf(effort);
        }

        self.fill_level(depth + 1);
        self.entered.clear();
        self.entered.extend_from_slice(self.prefix.steps());
        let children = self.levels[depth + 1].viable.len().saturating_sub(steps_to_come - 1);
        // A level that is left with no child may have looked at all of its pairs.
        let pairs = if children == 0 { count * count / 2 } else { 0 };
        Descent { children, effort: effort + pairs }
    }

    /// Replaces `kept` by the steps after the one at `index` that rule 7 or 6 and the symmetries leave.
    #[inline]
    fn choose_later(&mut self, depth: usize, index: usize, kept: &mut Vec<u32>) {
        let Tables { space, tuning, fired, .. } = self.tables;
        let level = &self.levels[depth];
        let prefix = self.prefix.steps();
        let is_last = depth + 2 == space.free_steps();

        let mut later = &level.viable[index + 1..];
        if level.overlaps.applies() {
            later = &self.later;
        } else if is_last && self.pair_sieve.applies() {
            self.pair_sieve.partners(prefix[depth], &mut self.later);
            fired.add(Shortcut::PairSieve, later.len() - self.later.len());
            later = &self.later;
        } else if is_last && later.len() >= tuning.sieve_pays_from {
            self.sieve.refresh(self.bar.key);
            if self.sieve.is_strong() || tuning.sieve_pays_from == 0 {
                let survivors = self.sieve.survivors(prefix, later);
                fired.add(Shortcut::Sieve, later.len() - survivors.len());
                later = survivors;
            }
        }

        let pair_rule = self.pair_rule.expect("a walk begins with two steps");
        pair_rule.partners(prefix[depth], later, kept);
        let partners = kept.len();
        fired.add(Shortcut::LaterPair, later.len() - partners);
        pair_rule.keep_in_twin(prefix[depth], kept, &mut self.later);
        fired.add(Shortcut::Twin, partners - kept.len());
        // For a last step these tests would cost more than its balls.
        if !is_last {
            let before = kept.len();
            pair_rule.keep_in_translates(prefix, kept, &mut self.later);
            fired.add(Shortcut::Translate, before - kept.len());
        }
    }

    /// Tries each of `steps` as the last, after the viable step at `index`.
    #[inline]
    fn try_last_steps(&mut self, depth: usize, index: usize, bar: u64, steps: &mut [u32]) {
        let level = &self.levels[depth];
        let bound = if level.is_counted() {
            self.last_step.set_caps(level.caps(index));
            level.bound(index)
        } else {
            self.last_step.set_ideal_caps()
        };
        let goal = Goal { bar, least_diameter: self.plan.questions.least_diameter() };
        self.last_step.offer_each(&mut self.prefix, steps, bound, goal, self.incumbent);
    }

    /// The bar for the sets that start with the prefix, from the latest incumbent.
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
