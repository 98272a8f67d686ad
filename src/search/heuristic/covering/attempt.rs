//! An *attempt*: a local search among the sets of one size and one [`Pattern`].
//!
//! It changes one orbit at a time, and keeps the change by Metropolis's rule on the number of
//! [holes](super::holes). A longer orbit is drawn anew. For an orbit of one step, many steps are tried
//! and the best counts, since they share the balls of all the other steps.
//!
//! If the last orbit is one step, the search moves only the other steps, which are the *base*. Each
//! base that it accepts is then given its best last step, or *finisher*. A set with no hole is far
//! easier to come near in that way: at degree 14 and diameter 3 it was met about ten times as often.

use super::Proposal;
use super::holes::HoleCounter;
use crate::arithmetic::Random;
use crate::search::heuristic::orbits::{FixedSteps, Pattern};

/// The temperature of Metropolis's rule for an orbit that is drawn anew, in units of the scatter of the
/// holes. At 0.3 and 0.5, attempts stuck more often in patterns that have a set with no hole.
const REDRAWING_TEMPERATURE: f64 = 0.9;

/// The same for the best of many steps. There is nearly always one that is not much worse, so the
/// search moves on even when it is cool.
const REPLACING_TEMPERATURE: f64 = 0.35;

/// A *blind* change is accepted whatever its holes. A local search meets its favourite bases again and
/// again, and a set with no hole often has a poor base. So the chance of a blind change is this many times
/// the attempt's [visits](Attempt::visits_per_class). Without such changes, 9,301 nodes at degree 18 were
/// missed in 180 s. With a factor of 0.3 and of 1 they were met within a second.
const BLIND_CHANGES_PER_VISIT: f64 = 0.6;

/// The chance stops here, so that some changes still steer.
const MOST_BLIND_CHANGES: f64 = 0.9;

/// At most so many steps are tried for one place. That is all of them in the small subgroups in which
/// good patterns have such steps, and wastes little on a pattern that has thousands.
const MOST_STEPS_TRIED: u64 = 256;

/// The effort of a change, apart from its counts, in rough nanoseconds.
const EFFORT_OF_A_CHANGE: u64 = 60;

/// A step, and the holes that it leaves together with the prepared ones.
struct Replacement {
    step: u64,
    holes: u64,
}

/// Where one local search stands.
pub(super) struct Attempt {
    pattern: Pattern,
    /// The steps to choose the last from, if it is an orbit of its own.
    finishers: Option<FixedSteps>,
    /// The steps that the search moves, which are all but a finisher.
    base: Vec<u64>,
    /// The holes of the base. Before the first count, every node is taken for a hole.
    holes: u64,
    /// The fewest holes that any whole set has had.
    fewest_holes: u64,
    /// A whole set with no hole.
    solution: Option<Vec<u64>>,
    /// How many bases and whole sets it has counted the holes of. Each last step that is tried on a base
    /// counts as one.
    counts: u64,
    effort: u64,
    /// Room for the base with one orbit changed.
    changed: Vec<u64>,
}

impl Attempt {
    /// Begins at a random set of the pattern, unless that draw fails.
    pub fn begin(pattern: Pattern, random: &mut Random) -> Option<Self> {
        let mut base = pattern.draw_set(random)?;
        let finishers = pattern.fixed_steps(pattern.orbit_count() - 1);
        if finishers.is_some() {
            base.pop();
        }
        Some(Attempt {
            finishers,
            holes: pattern.n(),
            fewest_holes: pattern.n(),
            solution: None,
            counts: 0,
            effort: 0,
            changed: base.clone(),
            base,
            pattern,
        })
    }

    /// The pattern of its sets.
    pub fn pattern(&self) -> &Pattern {
        &self.pattern
    }

    /// The effort of all its changes.
    pub fn effort(&self) -> u64 {
        self.effort
    }

    /// The fewest holes that any of its sets has had.
    pub fn fewest_holes(&self) -> u64 {
        self.fewest_holes
    }

    /// About how many times it has met each class of its pattern.
    pub fn visits_per_class(&self) -> f64 {
        self.counts as f64 / self.pattern.classes()
    }

    /// The set with no hole, if it has found one.
    pub fn proposal(&self) -> Option<Proposal> {
        Some(Proposal { n: self.pattern.n(), residues: self.solution.clone()? })
    }

    /// Tries to change one orbit, and gives the effort of that.
    pub fn change(&mut self, counter: &mut HoleCounter, random: &mut Random) -> u64 {
        let effort_before = self.effort;
        self.effort += EFFORT_OF_A_CHANGE;
        let mut orbits_in_base = self.pattern.orbit_count();
        if self.finishers.is_some() {
            orbits_in_base -= 1;
        }
        let orbit = random.index(orbits_in_base);
        let blind_chance =
            (BLIND_CHANGES_PER_VISIT * self.visits_per_class()).min(MOST_BLIND_CHANGES);
        let new_holes = if random.fraction() < blind_chance {
            self.redraw_orbit(orbit, self.pattern.n(), counter, random)
        } else if let Some(steps) = self.pattern.fixed_steps(orbit) {
            self.replace_step(&steps, counter, random)
        } else {
            let most_holes = self.draw_most_holes(REDRAWING_TEMPERATURE, random);
            self.redraw_orbit(orbit, most_holes, counter, random)
        };
        if let Some(holes) = new_holes {
            self.holes = holes;
            self.finish(counter, random);
        }
        self.effort - effort_before
    }

    /// Draws the most holes that Metropolis's rule accepts. Knowing that first lets a count end early.
    fn draw_most_holes(&self, temperature: f64, random: &mut Random) -> u64 {
        // Holes come and go in orbits, and the number of those scatters by about its square root.
        let one_orbit = self.pattern.group_order();
        let scatter = (((self.holes + one_orbit) * one_orbit) as f64).sqrt();
        let exponential = -(1.0 - random.fraction()).ln();
        self.holes + (temperature * scatter * exponential) as u64
    }

    /// Draws an orbit anew. If that leaves at most so many holes, it keeps the orbit and gives their number.
    fn redraw_orbit(
        &mut self,
        orbit: usize,
        most_holes: u64,
        counter: &mut HoleCounter,
        random: &mut Random,
    ) -> Option<u64> {
        self.changed.clone_from(&self.base);
        if !self.pattern.try_redraw(&mut self.changed, orbit, random) {
            return None;
        }
        let holes = counter.count(self.pattern.n(), &self.changed, most_holes);
        self.counts += 1;
        self.effort += counter.effort(self.pattern.n());
        if holes > most_holes {
            return None;
        }
        std::mem::swap(&mut self.base, &mut self.changed);
        Some(holes)
    }

    /// As [`redraw_orbit`](Self::redraw_orbit) for an orbit of one step, with the best of many.
    fn replace_step(
        &mut self,
        steps: &FixedSteps,
        counter: &mut HoleCounter,
        random: &mut Random,
    ) -> Option<u64> {
        self.changed.clone_from(&self.base);
        self.changed.swap_remove(steps.place);
        counter.prepare(self.pattern.n(), &self.changed);
        let most_holes = self.draw_most_holes(REPLACING_TEMPERATURE, random);
        let best = self.best_new_step(steps, most_holes, counter, random)?;
        self.base[steps.place] = best.step;
        Some(best.holes)
    }

    /// Makes a whole set of the base, with the best finisher if it needs one, and notes its holes.
    fn finish(&mut self, counter: &mut HoleCounter, random: &mut Random) {
        let mut holes = self.holes;
        let mut finisher = None;
        if let Some(steps) = self.finishers {
            counter.prepare(self.pattern.n(), &self.base);
            let Some(best) = self.best_new_step(&steps, self.fewest_holes, counter, random) else {
                return;
            };
            holes = best.holes;
            finisher = Some(best.step);
        }
        self.fewest_holes = self.fewest_holes.min(holes);
        if holes == 0 {
            self.solution = Some(self.base.iter().copied().chain(finisher).collect());
        }
    }

    /// Tries some steps that the base lacks, each with the prepared ones. Gives the best, if that
    /// leaves at most so many holes.
    fn best_new_step(
        &mut self,
        steps: &FixedSteps,
        mut most_holes: u64,
        counter: &mut HoleCounter,
        random: &mut Random,
    ) -> Option<Replacement> {
        let tried = steps.count.min(MOST_STEPS_TRIED);
        let first_index = random.below(steps.count);
        let mut best = None;
        for index in (first_index..steps.count).chain(0..first_index).take(tried as usize) {
            let step = steps.first + index * steps.stride;
            let holes = counter.count_with(step, most_holes);
            if holes <= most_holes && !self.base.contains(&step) {
                best = Some(Replacement { step, holes });
                most_holes = holes;
            }
        }
        let n = self.pattern.n();
        self.counts += tried;
        self.effort += counter.effort(n) + tried * counter.effort_with(n);
        best
    }
}
