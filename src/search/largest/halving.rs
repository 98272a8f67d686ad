//! Successive halving over symmetric sets, of sizes just above the best.
//!
//! An *attempt* takes one size and one [`Pattern`], and makes a local search: it draws one orbit of
//! its set anew, and keeps the change unless that leaves more [holes](super::holes). It gets only a
//! few draws at first, which is its first *stage*. If few earlier attempts ended that stage with
//! strictly fewer orbits of holes, it is *promoted* to the next, which has several times as many draws.

use std::ops::ControlFlow;

use super::goal::{Goal, Move, Proposal};
use super::holes::HoleCounter;
use crate::arithmetic::Random;
use crate::search::heuristic::Pattern;

/// A size is up to this share above the best. Sizes further up gain more, but succeed less often.
const MOST_SHARE_ABOVE: f64 = 0.15;

/// The draws of the first stage. More would judge a pattern better, but leave time for fewer patterns.
const FIRST_DRAWS: u64 = 12;

/// By the end of each stage, an attempt has had this many times the draws of the stage before.
const STAGE_GROWTH: u64 = 4;

/// The last of these stages ends after millions of draws, which is the most that one pattern may take.
const STAGES: usize = 10;

/// An attempt is promoted if less than this share of the remembered ones did strictly better. A
/// greater share would follow more patterns up, and leave time for fewer new ones. A tie counts for the
/// attempt, so where many results are equal, far more than this share are promoted.
const PROMOTED_SHARE: f64 = 0.15;

/// A stage remembers this many results. More would give a steadier bar, but one that is slower to
/// follow the sizes as they grow.
const REMEMBERED_RESULTS: usize = 64;

/// A stage promotes no attempt until it has this many results to compare with.
const LEAST_RESULTS: usize = 4;

/// An attempt ends after this many draws for each class of its pattern, since it has met most by then.
const DRAWS_PER_CLASS: u64 = 2;

/// An attempt is stuck after failing as often as it has changes to try, divided by the first number,
/// plus the second. More patience finds more of the rare improvements, and wastes more in a dead end.
const CHANGES_PER_FAILURE: u64 = 4;
const LEAST_PATIENCE: u64 = 8;

/// A stuck attempt takes a set with up to half as many holes again, and this many more orbits of
/// holes. That lets it move even when it has very few.
const SPARE_ORBITS_OF_HOLES: u64 = 2;

/// One thread's successive halving.
#[derive(Default)]
pub(super) struct SuccessiveHalving {
    /// What each stage remembers of the attempts that came to its end.
    stages: [StageResults; STAGES],
    attempt: Option<Attempt>,
}

impl SuccessiveHalving {
    /// Whether an attempt has begun and not ended.
    pub fn is_in_attempt(&self) -> bool {
        self.attempt.is_some()
    }

    /// Makes one move: it begins an attempt, makes one of its draws, or ends one of its stages.
    /// Breaks, with nothing changed but `random`, if a stop abandons a count.
    pub fn advance(
        &mut self,
        goal: &Goal<'_>,
        counter: &mut HoleCounter,
        random: &mut Random,
    ) -> ControlFlow<(), Move> {
        let Some(attempt) = &mut self.attempt else {
            self.attempt = Attempt::begin(goal, counter, random)?;
            return ControlFlow::Continue(Move::fruitless(Pattern::DRAW_EFFORT));
        };
        if attempt.holes == 0 {
            let proposal = Proposal { n: attempt.n, residues: attempt.set.clone() };
            self.attempt = None;
            return ControlFlow::Continue(Move { effort: 0, proposal: Some(proposal) });
        }
        if attempt.draws < attempt.draws_by_end_of_stage() {
            let effort = attempt.draw(goal, counter, random)?;
            return ControlFlow::Continue(Move::fruitless(effort));
        }

        // Another thread or method may have passed this size in the meantime.
        let is_still_of_use = attempt.draws < attempt.most_draws && attempt.n > goal.best_size();
        let mut is_promoted = false;
        if is_still_of_use {
            let results = &mut self.stages[attempt.stage];
            is_promoted = results.is_among_the_best(attempt.result());
            results.remember(attempt.result(), random);
        }
        if is_promoted && attempt.stage + 1 < STAGES {
            attempt.stage += 1;
        } else {
            self.attempt = None;
        }
        ControlFlow::Continue(Move::fruitless(0))
    }
}

/// A local search among the sets of one size and pattern.
struct Attempt {
    n: u64,
    pattern: Pattern,
    set: Vec<u64>,
    /// The holes of that set, and the fewest of any set so far.
    holes: u64,
    fewest_holes: u64,
    /// The present stage, from 0.
    stage: usize,
    /// The draws so far, and the most that the pattern is worth.
    draws: u64,
    most_draws: u64,
    /// The draws since the number of holes last changed, and the most before the attempt is stuck.
    failures: u64,
    patience: u64,
    /// Room for the set with one orbit drawn anew.
    changed: Vec<u64>,
}

impl Attempt {
    /// Draws a size, a pattern and a first set, and counts its holes. `None` if a draw or the count fails.
    fn begin(
        goal: &Goal<'_>,
        counter: &mut HoleCounter,
        random: &mut Random,
    ) -> ControlFlow<(), Option<Self>> {
        // A product of two fractions is mostly small, so most sizes are near the best.
        let space = goal.space_above(MOST_SHARE_ABOVE * random.fraction() * random.fraction());
        let n = space.n;
        let Some(pattern) = Pattern::draw(&space, random) else {
            return ControlFlow::Continue(None);
        };
        if n < HoleCounter::LEAST_NODES {
            return ControlFlow::Continue(None);
        }
        let Some(set) = pattern.draw_set(random) else { return ControlFlow::Continue(None) };
        let Some(holes) = counter.count(goal, n, &set, goal.diameter, n)? else {
            return ControlFlow::Continue(None);
        };
        // Each orbit of the set can change to about any orbit of nodes.
        let changes = n / pattern.group_order() * pattern.orbit_count() as u64;
        ControlFlow::Continue(Some(Attempt {
            n,
            holes,
            fewest_holes: holes,
            stage: 0,
            draws: 0,
            most_draws: pattern.variety().saturating_mul(DRAWS_PER_CLASS),
            failures: 0,
            patience: changes / CHANGES_PER_FAILURE + LEAST_PATIENCE,
            changed: set.clone(),
            set,
            pattern,
        }))
    }

    /// How many draws the attempt has had in all when its present stage ends.
    fn draws_by_end_of_stage(&self) -> u64 {
        (FIRST_DRAWS * STAGE_GROWTH.pow(self.stage as u32)).min(self.most_draws)
    }

    /// What attempts are compared by: the fewest orbits of holes. The group maps holes to holes, so
    /// one lucky draw fills a whole orbit of them.
    fn result(&self) -> f64 {
        self.fewest_holes as f64 / self.pattern.group_order() as f64
    }

    /// Draws one orbit anew, keeps the change if it is good enough, and gives the effort of that.
    fn draw(
        &mut self,
        goal: &Goal<'_>,
        counter: &mut HoleCounter,
        random: &mut Random,
    ) -> ControlFlow<(), u64> {
        self.changed.copy_from_slice(&self.set);
        let orbit = random.index(self.pattern.orbit_count());
        if !self.pattern.try_redraw(&mut self.changed, orbit, random) {
            self.draws += 1;
            self.failures += 1;
            return ControlFlow::Continue(0);
        }
        let is_stuck = self.failures >= self.patience;
        let mut most_holes = self.holes;
        if is_stuck {
            most_holes += self.holes / 2 + SPARE_ORBITS_OF_HOLES * self.pattern.group_order();
        }
        let counted = counter.count(goal, self.n, &self.changed, goal.diameter, most_holes)?;

        self.draws += 1;
        self.failures += 1;
        if let Some(holes) = counted
            && holes <= most_holes
        {
            // A tie is taken too, but is no progress unless it leads out of a dead end.
            if holes < self.holes || is_stuck {
                self.failures = 0;
            }
            std::mem::swap(&mut self.set, &mut self.changed);
            self.holes = holes;
            self.fewest_holes = self.fewest_holes.min(holes);
        }
        ControlFlow::Continue(HoleCounter::effort(goal, self.n, goal.diameter))
    }
}

/// A sample of the [results](Attempt::result) that attempts had at the end of one stage. It leans to
/// the recent ones.
#[derive(Default)]
struct StageResults {
    results: Vec<f64>,
}

impl StageResults {
    /// Whether a result is good enough for a promotion.
    fn is_among_the_best(&self, result: f64) -> bool {
        let count = self.results.len();
        let better = self.results.iter().filter(|&&other| other < result).count();
        count >= LEAST_RESULTS && (better as f64) < PROMOTED_SHARE * count as f64
    }

    /// Adds a result. In a full sample it takes the place of a random one.
    fn remember(&mut self, result: f64, random: &mut Random) {
        if self.results.len() < REMEMBERED_RESULTS {
            self.results.push(result);
        } else {
            self.results[random.index(REMEMBERED_RESULTS)] = result;
        }
    }
}
