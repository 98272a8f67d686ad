//! A best-first search over symmetric sets, of sizes just above the best.
//!
//! An *attempt* takes one size and one [`Pattern`], and makes a local search: it draws one orbit of
//! its set anew, and keeps the change by Metropolis's rule on the number of [holes](super::holes).
//! There are far too many patterns to search each well. So a new attempt gets only a few draws, and
//! then waits in a queue. The next *stint* of draws always goes to the attempt that seems nearest to
//! having no hole: the one with few holes for the draws that it has had.

use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;

use super::goal::{Goal, Move, Proposal};
use super::holes::HoleCounter;
use crate::arithmetic::Random;
use crate::search::heuristic::Pattern;

/// A size is up to this share above the best. Sizes further up gain more, but succeed less often.
const MOST_SHARE_ABOVE: f64 = 0.15;

/// New attempts get one part in this many of the effort. More would meet a rare pattern sooner, but
/// leave less for searching it.
const NEW_ATTEMPTS_ONE_IN: u64 = 5;

/// A stint has half as many draws as its attempt has had, within these limits. The least already
/// tells a hopeless pattern from a fair one, and the most takes about a tenth of a second.
const SHORTEST_STINT: u64 = 8;
const LONGEST_STINT: u64 = 100_000;

/// An attempt with half the holes of another gets 2 to this power times its draws. More trusts the
/// early counts, and wastes draws on patterns that always leave a few holes. Less spreads the draws
/// too thinly. From 2 to 3 the results were alike, and 1.4 was worse.
const TRUST_IN_HOLES: f64 = 2.5;

/// The temperature of Metropolis's rule, for the logarithm of the holes. At 0.1 and below, attempts
/// stuck in patterns that have a set with no hole, and from 0.2 to 0.4 they found it.
const TEMPERATURE: f64 = 0.3;

/// An attempt ends after this many draws for each class of its pattern, since it has met most by then.
const DRAWS_PER_CLASS: u64 = 4;

/// The queue keeps the best so many attempts, in about 8 MB.
const MOST_WAITING: usize = 1 << 14;

/// The patterns that were drawn are forgotten when there are so many, which take about as much.
const MOST_REMEMBERED: usize = 900_000;

/// An attempt's place in the queue, where the least comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// About how many draws it takes to succeed, up to a factor that all attempts share.
    draws_to_success: u64,
    /// This tells equal attempts apart.
    fingerprint: u64,
}

/// One thread's search over symmetric sets.
#[derive(Default)]
pub(super) struct SymmetricSets {
    /// The attempt that is in a stint.
    running: Option<Attempt>,
    waiting: BTreeMap<Rank, Attempt>,
    /// The fingerprints of the patterns that have had an attempt.
    drawn: HashSet<u64>,
    /// The effort of drawing patterns and of first stints, and that of all later stints.
    effort_on_new: u64,
    effort_on_old: u64,
}

impl SymmetricSets {
    /// Makes one move: it begins a stint, makes one of its draws, or ends it. Breaks, with nothing
    /// changed but `random`, if a stop abandons a count.
    pub fn advance(
        &mut self,
        goal: &Goal<'_>,
        counter: &mut HoleCounter,
        random: &mut Random,
    ) -> ControlFlow<(), Move> {
        let Some(attempt) = &mut self.running else {
            return ControlFlow::Continue(Move::fruitless(self.begin_stint(goal, random)));
        };
        // Another thread or method may have passed this size in the meantime.
        let is_of_use = attempt.pattern.n() > goal.best_size();
        if is_of_use && attempt.holes > 0 && attempt.draws < attempt.end_of_stint {
            let effort = attempt.draw(goal, counter, random)?;
            if attempt.draws <= SHORTEST_STINT {
                self.effort_on_new += effort;
            } else {
                self.effort_on_old += effort;
            }
            return ControlFlow::Continue(Move::fruitless(effort));
        }

        let attempt = self.running.take().expect("a stint is running");
        if attempt.holes == 0 {
            let proposal = Proposal { n: attempt.pattern.n(), residues: attempt.set };
            return ControlFlow::Continue(Move { effort: 0, proposal: Some(proposal) });
        }
        if is_of_use && attempt.draws / DRAWS_PER_CLASS < attempt.pattern.variety() {
            self.waiting.insert(attempt.rank(), attempt);
            if self.waiting.len() > MOST_WAITING {
                self.waiting.pop_last();
            }
        }
        ControlFlow::Continue(Move::fruitless(0))
    }

    /// Takes the best attempt from the queue, or tries to draw a new one. Gives the effort of that.
    fn begin_stint(&mut self, goal: &Goal<'_>, random: &mut Random) -> u64 {
        let total_effort = self.effort_on_new + self.effort_on_old;
        let is_new_one_due = self.effort_on_new <= total_effort / NEW_ATTEMPTS_ONE_IN;
        if !is_new_one_due && let Some((_, mut attempt)) = self.waiting.pop_first() {
            attempt.end_of_stint += (attempt.draws / 2).clamp(SHORTEST_STINT, LONGEST_STINT);
            self.running = Some(attempt);
            return 0;
        }
        self.running = self.draw_attempt(goal, random);
        self.effort_on_new += Pattern::DRAW_EFFORT;
        Pattern::DRAW_EFFORT
    }

    /// Draws a size, a pattern and a first set. `None` if a draw fails, or the pattern is not new.
    fn draw_attempt(&mut self, goal: &Goal<'_>, random: &mut Random) -> Option<Attempt> {
        // A product of two fractions is mostly small, so most sizes are near the best.
        let space = goal.space_above(MOST_SHARE_ABOVE * random.fraction() * random.fraction());
        if space.n < HoleCounter::LEAST_NODES {
            return None;
        }
        let pattern = Pattern::draw_by_factors(&space, random)?;
        if self.drawn.len() >= MOST_REMEMBERED {
            self.drawn.clear();
        }
        if self.drawn.contains(&pattern.fingerprint()) {
            return None;
        }
        let set = pattern.draw_set(random)?;
        self.drawn.insert(pattern.fingerprint());
        Some(Attempt {
            pattern,
            changed: set.clone(),
            set,
            holes: space.n,
            fewest_holes: space.n,
            draws: 0,
            end_of_stint: SHORTEST_STINT,
        })
    }
}

/// A local search among the sets of one size and pattern.
struct Attempt {
    pattern: Pattern,
    set: Vec<u64>,
    /// The holes of that set, and the fewest of any set so far. Before the first count, every node
    /// is taken for a hole.
    holes: u64,
    fewest_holes: u64,
    /// The draws so far, and those that it has had when its latest stint ends.
    draws: u64,
    end_of_stint: u64,
    /// Room for the set with one orbit drawn anew.
    changed: Vec<u64>,
}

impl Attempt {
    /// Its place in the queue. The group maps holes to holes, and one lucky draw fills a whole orbit
    /// of them. So it is orbits of holes that count.
    fn rank(&self) -> Rank {
        let orbits_of_holes = self.fewest_holes as f64 / self.pattern.group_order() as f64;
        let draws_to_success = self.draws as f64 * (1.0 + orbits_of_holes).powf(TRUST_IN_HOLES);
        Rank { draws_to_success: draws_to_success as u64, fingerprint: self.pattern.fingerprint() }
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
            return ControlFlow::Continue(0);
        }
        // The rule's random number is drawn first, so that a count can end as soon as it is too high.
        // One more orbit of holes on both sides lets the set move even when it has very few.
        let one_orbit = self.pattern.group_order();
        let allowed_growth = random.fraction().powf(-TEMPERATURE);
        let most_holes = ((self.holes + one_orbit) as f64 * allowed_growth) as u64 - one_orbit;
        let n = self.pattern.n();
        let counted = counter.count(goal, n, &self.changed, goal.diameter, most_holes)?;

        self.draws += 1;
        if let Some(holes) = counted
            && holes <= most_holes
        {
            std::mem::swap(&mut self.set, &mut self.changed);
            self.holes = holes;
            self.fewest_holes = self.fewest_holes.min(holes);
        }
        ControlFlow::Continue(HoleCounter::effort(goal, n, goal.diameter))
    }
}
