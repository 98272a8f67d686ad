//! Simulated annealing over [skew lattices](super::skew).
//!
//! A matrix has the *score* `ln n − penalty · ln(1 + holes)`, so it gains by more nodes and loses by
//! more [holes](super::holes). A move changes the matrix at random, and keeps the change unless the
//! score falls by more than a random multiple of the temperature. That cools to 0 during a *run*.
//!
//! Where counts are slow, a run first anneals for a smaller radius. It then widens its best matrix to
//! the diameter, and *refines* that in a shorter and cooler second phase.

use std::ops::ControlFlow;

use super::goal::{Goal, Move};
use super::holes::HoleCounter;
use super::skew::SkewMatrix;
use crate::arithmetic::Random;

/// Above this upper bound, a count of holes is slow enough for a run to start at a smaller radius.
const SLOW_NODES: u64 = 1_000_000;

/// Then the radius shrinks again and again, and stops with a chance of one in this many each time. A
/// smaller radius is quicker, but its best shape may not be the best for the diameter.
const STOP_SHRINKING_ONE_IN: u64 = 8;

/// The first run has this many moves for each entry of the matrix, so that it gives an answer soon.
const MOVES_PER_ENTRY: u64 = 20;

/// The second run has twice as many, and so on up to this factor. Slower cooling finds better
/// matrices, but leaves fewer fresh starts.
const MOST_MOVES_FACTOR: u64 = 16;

/// A run's first temperature is from a half to one and a half times this. It is about the share of
/// its nodes that a move may give up: more escapes more dead ends, but wanders for longer.
const MEAN_TEMPERATURE: f64 = 0.04;

/// A run's penalty is from one to three times this. Less lets it cross matrices with many holes, and
/// more makes it likelier to end with none.
const LEAST_PENALTY: f64 = 0.3;

/// A move makes one more change with a chance of one in this many, again and again. Several changes
/// at once can pass a poor matrix, but succeed less often.
const ANOTHER_CHANGE_ONE_IN: u64 = 3;

/// Refining divides the temperature and the moves by these. A widened matrix is nearly right, so heat
/// would spoil it, and each of its counts is slow.
const REFINING_TEMPERATURE_DIVISOR: f64 = 8.0;
const REFINING_MOVES_DIVISOR: u64 = 4;

/// The effort of finding the network of a matrix, for each of its entries.
const EFFORT_PER_ENTRY: u64 = 20;

/// One thread's annealing: one run after another.
#[derive(Default)]
pub(super) struct Annealing {
    run: Option<Run>,
    ended_runs: u64,
}

impl Annealing {
    /// Makes one move: it begins a run, tries one change, or ends a phase. Breaks, with nothing
    /// changed but `random`, if a stop abandons a count.
    pub fn advance(
        &mut self,
        goal: &Goal<'_>,
        counter: &mut HoleCounter,
        random: &mut Random,
    ) -> ControlFlow<(), Move> {
        let Some(run) = &mut self.run else {
            self.run = Some(Run::new(goal, self.ended_runs, random));
            return ControlFlow::Continue(Move::fruitless(0));
        };
        if run.moves_left > 0 {
            let made = run.try_change(goal, counter, random)?;
            run.moves_left -= 1;
            return ControlFlow::Continue(made);
        }
        self.run = run.refinement(goal.diameter);
        if self.run.is_none() {
            self.ended_runs += 1;
        }
        ControlFlow::Continue(Move::fruitless(0))
    }
}

/// A matrix whose network has no hole at the run's radius, and the size of that network.
struct Solution {
    n: u64,
    matrix: SkewMatrix,
}

/// One run of annealing, in its first phase or its second.
struct Run {
    /// Holes are counted at this radius, which is at most the diameter.
    radius: u64,
    is_refining: bool,
    matrix: SkewMatrix,
    /// The score of the matrix, or `None` until one has given a ring.
    score: Option<f64>,
    /// The largest solution of this phase.
    best: Option<Solution>,
    first_temperature: f64,
    penalty: f64,
    /// The moves of this phase, in all and still to come.
    moves: u64,
    moves_left: u64,
}

impl Run {
    /// Begins at a diagonal matrix, after so many earlier runs.
    fn new(goal: &Goal<'_>, earlier_runs: u64, random: &mut Random) -> Self {
        let steps = goal.search.free_steps;
        let radius = first_radius(goal, random);
        let factor = (earlier_runs + 1).min(MOST_MOVES_FACTOR);
        let moves = MOVES_PER_ENTRY * (steps * steps) as u64 * factor;
        // No one temperature or penalty suits every degree and diameter, so each run draws its own.
        let first_temperature = MEAN_TEMPERATURE * (0.5 + random.fraction());
        let penalty = LEAST_PENALTY * (1.0 + 2.0 * random.fraction());
        Run {
            radius,
            is_refining: false,
            matrix: SkewMatrix::diagonal(steps, goal.search.half, radius),
            score: None,
            best: None,
            first_temperature,
            penalty,
            moves,
            moves_left: moves,
        }
    }

    /// Changes the matrix at random, and keeps the change if its score is good enough.
    fn try_change(
        &mut self,
        goal: &Goal<'_>,
        counter: &mut HoleCounter,
        random: &mut Random,
    ) -> ControlFlow<(), Move> {
        let mut matrix = self.matrix.clone();
        matrix.change(random);
        while random.below(ANOTHER_CHANGE_ONE_IN) == 0 {
            matrix.change(random);
        }
        let mut effort = EFFORT_PER_ENTRY * (goal.search.free_steps as u64).pow(2);

        // Metropolis's rule, with its random number drawn first. Then a size that is too small needs
        // no count, and a count can end as soon as there are too many holes.
        let temperature = self.first_temperature * (self.moves_left - 1) as f64 / self.moves as f64;
        let least_score = self.score.unwrap_or(0.0) + temperature * random.fraction().ln();
        let sizes = HoleCounter::LEAST_NODES..=goal.upper_bound;
        let is_of_use = |n: u64| sizes.contains(&n) && (n as f64).ln() >= least_score;
        let Some(network) = matrix.network(is_of_use, random) else {
            // A new run wanders until it meets a ring. A widened matrix is nearly right, and stays.
            if self.score.is_none() && !self.is_refining {
                self.matrix = matrix;
            }
            return ControlFlow::Continue(Move::fruitless(effort));
        };
        let n = network.n;
        let log_size = (n as f64).ln();
        let most_holes = (((log_size - least_score) / self.penalty).exp() - 1.0) as u64;
        let counted = counter.count(goal, n, &network.residues, self.radius, most_holes)?;
        effort += HoleCounter::effort(goal, n, self.radius);
        let Some(holes) = counted else { return ControlFlow::Continue(Move::fruitless(effort)) };

        let mut proposal = None;
        if holes == 0 && self.best.as_ref().is_none_or(|best| n > best.n) {
            self.best = Some(Solution { n, matrix: matrix.clone() });
            proposal = Some(network);
        }
        if holes <= most_holes {
            self.matrix = matrix;
            self.score = Some(log_size - self.penalty * (holes as f64).ln_1p());
        }
        ControlFlow::Continue(Move { effort, proposal })
    }

    /// The second phase, if this one was for a smaller radius and has found a solution.
    fn refinement(&self, diameter: u64) -> Option<Run> {
        if self.radius == diameter {
            return None;
        }
        let mut matrix = self.best.as_ref()?.matrix.clone();
        matrix.widen(diameter - self.radius);
        let moves = self.moves / REFINING_MOVES_DIVISOR;
        Some(Run {
            radius: diameter,
            is_refining: true,
            matrix,
            score: None,
            best: None,
            first_temperature: self.first_temperature / REFINING_TEMPERATURE_DIVISOR,
            penalty: self.penalty,
            moves,
            moves_left: moves,
        })
    }
}

/// Draws the radius of a run's first phase.
fn first_radius(goal: &Goal<'_>, random: &mut Random) -> u64 {
    let steps = goal.search.free_steps as u64;
    let mut radius = goal.diameter;
    if goal.upper_bound <= SLOW_NODES {
        return radius;
    }
    // The trace is about four times the radius. So this many hops add about 2 to each entry of the
    // diagonal, which keeps the shape of a matrix.
    let period = steps.div_ceil(2);
    // At this radius those entries are about 3. Smaller ones would not outweigh the others.
    let least_radius = (3 * steps).div_ceil(4);
    while radius >= least_radius + period && random.below(STOP_SHRINKING_ONE_IN) > 0 {
        radius -= period;
    }
    radius
}
