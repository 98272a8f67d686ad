//! Fills in a level of the walk, with the rules that the plan for the present bar calls for.

use super::Walker;
use crate::search::Ranking;
use crate::search::exact::many_steps::Tables;
use crate::search::exact::many_steps::bar::Goal;
use crate::search::exact::many_steps::level::Counting;
use crate::search::exact::many_steps::plan::{Plan, Questions};
use crate::search::exact::many_steps::witness::Witnesses;

impl Walker<'_> {
    /// Finds the viable ones among the steps of that level. If they are the last two of four or more,
    /// rule 8 tests all their pairs at once. The steps then stay viable only if there is a second question.
    pub(super) fn fill_level(&mut self, depth: usize) {
        let space = &self.tables.space;
        let bar = self.current_bar();
        if self.planned_for != self.bar.key {
            self.make_plan();
        }
        let has_last_two = depth + 2 == space.free_steps();
        let questions = self.plan.questions;
        let least_diameter = if has_last_two { questions.least_diameter() } else { 0 };
        let goal = Goal { bar, least_diameter };
        let counting = self.counting(has_last_two);
        let level = &mut self.levels[depth];
        level.bound_steps(self.tables, &mut self.prefix, counting, goal);
        if !has_last_two || space.free_steps() == 3 {
            return;
        }

        if let Some(radius) = questions.witness_radius() {
            let mut steps = std::mem::take(&mut self.later);
            if let Questions::Both { .. } = questions {
                // The viable steps assume the bar's diameter, so rule 8 starts from all steps.
                level.steps_that_may_cover(radius, space.n as u32, &mut steps);
            } else {
                // Rule 8 is the only question here, so nothing is left to walk.
                steps.clone_from(&level.viable);
                level.viable.clear();
            }
            self.test_pairs_for_witnesses(depth, &steps);
            self.later = steps;
        }
        self.fill_pair_sieve(depth, goal);
    }

    /// What is worth counting for a level, under the present plan.
    fn counting(&mut self, has_last_two: bool) -> Counting {
        let Tables { space, radii, .. } = self.tables;
        let has_three_steps = space.free_steps() == 3;
        let Plan { questions, radius } = self.plan;
        match questions {
            // The sieve sees a bad prefix of two steps for less than its balls cost to count.
            Questions::Bounds if has_three_steps && self.has_strong_sieve() => Counting::Nothing,
            Questions::Bounds => Counting::BallsAndOverlaps(radius),
            Questions::Both { .. } if has_last_two => Counting::BallsAndOverlaps(radius),
            // Counting the balls of such prefixes costs more than it saves the witnesses.
            _ if has_three_steps || space.is_directed() => Counting::Nothing,
            _ if has_last_two => Counting::Balls(radii.for_prefixes),
            _ => Counting::BallsAndOverlaps(radii.for_prefixes),
        }
    }

    /// Prepares rule 6 for the viable steps of that level, if their sum decides and the rule pays.
    fn fill_pair_sieve(&mut self, depth: usize, goal: Goal) {
        let Tables { space, scale, radii, tuning, .. } = self.tables;
        let level = &self.levels[depth];
        let bar = scale.figures(self.bar.key);
        let least_diameter = goal.least_diameter.max(radii.closing as u64);
        let sum_decides = space.search.ranking == Ranking::Mean || bar.diameter <= least_diameter;
        self.pair_sieve.clear();
        if sum_decides
            && level.viable.len() >= tuning.pair_sieve_pays_from
            && self.pair_sieve.aim_at(bar.distance_sum as u64) >= tuning.pair_sieve_least_relations
        {
            self.pair_sieve.fill(self.prefix.steps(), &level.viable);
        }
    }

    /// Whether rule 6 is worth its cost for the lists of a search of three steps.
    fn has_strong_sieve(&mut self) -> bool {
        if self.tables.tuning.sieve_pays_from > self.tables.space.max_step() as usize / 2 {
            return false;
        }
        self.sieve.refresh(self.bar.key);
        self.sieve.is_strong()
    }

    /// Makes the plan for a new incumbent.
    fn make_plan(&mut self) {
        let tables = self.tables;
        let plan = Plan::new(tables, tables.scale.figures(self.bar.key));
        let radius = plan.questions.witness_radius();
        if radius != self.plan.questions.witness_radius() {
            self.test_waiting();
            self.witnesses = radius.map(|radius| Witnesses::new(tables, radius));
        }
        self.plan = plan;
        self.planned_for = self.bar.key;
    }
}
