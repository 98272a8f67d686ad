//! Simulated annealing over [skew matrices](super::skew).
//!
//! A *run* changes one matrix at random, keeps it unimodular across every cut, and lets its size fall
//! less and less often. The sizes are determinants, so no network is built while it runs. The largest
//! matrix that gives a ring is a *find*, and only the finds that lead are measured.
//!
//! An antisymmetric part is unimodular or not whatever its diagonal. So the finds for one degree and
//! diameter make good starts for another, and that is how the cells of a table help each other.

use std::cmp::Reverse;

use super::goal::Goal;
use super::skew::SkewMatrix;
use crate::arithmetic::Random;
use crate::search::heuristic::covering::{Move, Proposal};

/// The first run has this many moves for each entry of the matrix, so that it gives an answer soon.
const MOVES_PER_ENTRY: u64 = 40;

/// The second run has twice as many, and so on up to this factor. Slower cooling finds better
/// matrices, but leaves fewer fresh starts.
const MOST_MOVES_FACTOR: u64 = 8;

/// A run's first temperature is from one to three times this. It is about the share of its nodes
/// that a move may give up: more escapes more dead ends, but wanders for longer.
const LEAST_FIRST_TEMPERATURE: f64 = 0.01;

/// A run ends at this temperature, and not at 0. The largest matrices seldom give a ring, so it must
/// go on meeting their neighbours.
const LAST_TEMPERATURE: f64 = 0.003;

/// A move makes one more change with a chance of one in this many, again and again. Several changes
/// at once can pass a poor matrix, but succeed less often.
const ANOTHER_CHANGE_ONE_IN: u64 = 2;

/// So many of the best finds are kept as starts. More would keep more shapes, but poorer ones too.
const MOST_FINDS: usize = 16;

// Efforts are rough nanoseconds, by rule of thumb. They only share out the time among the methods.

/// The effort of a size and of a network, for each entry of the matrix, and that of a pivot.
const SIZE_EFFORT_PER_ENTRY: u64 = 5;
const NETWORK_EFFORT_PER_ENTRY: u64 = 80;
const PIVOT_EFFORT: u64 = 40;

/// The effort of measuring a network, for each of its nodes.
const MEASURING_EFFORT_PER_NODE: u64 = 8;

/// A matrix, and the size of its network.
#[derive(Clone, Copy)]
pub(super) struct Find {
    pub n: u64,
    pub matrix: SkewMatrix,
}

/// Leaves the best finds, the largest first and one of each size.
pub(super) fn keep_best_finds(finds: &mut Vec<Find>) {
    finds.sort_by_key(|find| Reverse(find.n));
    finds.dedup_by_key(|find| find.n);
    finds.truncate(MOST_FINDS);
}

/// One thread's annealing: one run after another.
pub(super) struct Annealing {
    run: Option<Run>,
    begun_runs: u64,
    /// The best finds of the runs that have ended, the largest first.
    finds: Vec<Find>,
    /// The largest network that passes the best and is not measured yet.
    unmeasured: Option<Proposal>,
    effort_since_measuring: u64,
}

impl Annealing {
    /// An annealing that takes these matrices as its first finds, whether they give a ring or not.
    pub fn new(starts: &[Find]) -> Self {
        Annealing {
            run: None,
            begun_runs: 0,
            finds: starts.to_vec(),
            unmeasured: None,
            effort_since_measuring: 0,
        }
    }

    /// The best finds so far, with that of the present run.
    pub fn finds(&self) -> impl Iterator<Item = Find> {
        self.finds.iter().copied().chain(self.run.as_ref().and_then(|run| run.best))
    }

    /// Makes one move: it proposes a network, begins a run, tries one change, or ends a run. The goal
    /// must have a [matrix of pairs](SkewMatrix::of_pairs).
    pub fn advance(&mut self, goal: &Goal<'_>, random: &mut Random) -> Move {
        // Measuring a large network takes as long as millions of moves, which may well pass it. So a
        // network waits until the moves have taken as long as its measuring will. One that still waits
        // when the hunt ends does not count, but its matrix is handed on as a find.
        let measuring_effort = |network: &Proposal| MEASURING_EFFORT_PER_NODE * network.n;
        let is_due =
            |network: &mut Proposal| self.effort_since_measuring >= measuring_effort(network);
        if let Some(network) = self.unmeasured.take_if(is_due) {
            self.effort_since_measuring = 0;
            return Move { effort: measuring_effort(&network), proposal: Some(network) };
        }

        let Some(run) = &mut self.run else {
            self.begin_run(goal, random);
            return Move::fruitless(0);
        };
        if run.moves_left == 0 {
            self.finds.extend(run.best);
            keep_best_finds(&mut self.finds);
            self.run = None;
            return Move::fruitless(0);
        }
        let Move { effort, proposal } = run.try_change(goal, random);
        self.effort_since_measuring += effort;
        if let Some(network) = proposal {
            let unmeasured_size = self.unmeasured.as_ref().map_or(0, |network| network.n);
            if network.n > unmeasured_size.max(goal.best_size()) {
                self.unmeasured = Some(network);
            }
        }
        Move::fruitless(effort)
    }

    /// Begins every other run at one of the finds, and the rest afresh.
    fn begin_run(&mut self, goal: &Goal<'_>, random: &mut Random) {
        self.begun_runs += 1;
        let matrix = if self.begun_runs % 2 == 1 && !self.finds.is_empty() {
            // The first run takes the largest, and later ones choose among more and more.
            let choices = self.finds.len().min(self.begun_runs as usize);
            self.finds[random.index(choices)].matrix
        } else {
            SkewMatrix::of_pairs(goal.search, goal.diameter)
                .expect("the goal has a matrix of pairs")
        };
        let steps = goal.search.free_steps as u64;
        let moves = MOVES_PER_ENTRY * steps * steps * self.begun_runs.min(MOST_MOVES_FACTOR);
        self.run = Some(Run {
            n: matrix.size().expect("a start has a positive diagonal"),
            matrix,
            best: None,
            // No one temperature suits every degree and diameter, so each run draws its own.
            first_temperature: LEAST_FIRST_TEMPERATURE * (1.0 + 2.0 * random.fraction()),
            moves,
            moves_left: moves,
        });
    }
}

/// One run of annealing.
struct Run {
    matrix: SkewMatrix,
    /// The size of that matrix, which need not give a ring.
    n: u64,
    best: Option<Find>,
    first_temperature: f64,
    /// The moves in all, and those still to come.
    moves: u64,
    moves_left: u64,
}

impl Run {
    /// Changes the matrix at random, and keeps the change if it is good enough. Proposes the network
    /// if that is the best of this run.
    fn try_change(&mut self, goal: &Goal<'_>, random: &mut Random) -> Move {
        self.moves_left -= 1;
        let mut matrix = self.matrix;
        matrix.change(random);
        while random.below(ANOTHER_CHANGE_ONE_IN) == 0 {
            matrix.change(random);
        }
        let entries = (goal.search.free_steps as u64).pow(2);
        let mut effort = SIZE_EFFORT_PER_ENTRY * entries;

        // This is Metropolis's rule for the logarithm of the size.
        let least_size = self.n as f64 * random.fraction().powf(self.temperature());
        let Some(n) = matrix.size() else { return Move::fruitless(effort) };
        if (n as f64) < least_size || matrix == self.matrix {
            return Move::fruitless(effort);
        }
        let mut pivots = 0;
        let is_unimodular = matrix.is_still_unimodular(&self.matrix, &mut pivots);
        effort += PIVOT_EFFORT * pivots;
        if !is_unimodular {
            return Move::fruitless(effort);
        }
        self.matrix = matrix;
        self.n = n;
        if n > goal.upper_bound || self.best.is_some_and(|best| n <= best.n) {
            return Move::fruitless(effort);
        }

        let proposal = matrix.network(n, random);
        if proposal.is_some() {
            self.best = Some(Find { n, matrix });
        }
        Move { effort: effort + NETWORK_EFFORT_PER_ENTRY * entries, proposal }
    }

    /// The temperature, which falls evenly over the run.
    fn temperature(&self) -> f64 {
        let share_left = self.moves_left as f64 / self.moves as f64;
        LAST_TEMPERATURE + share_left * (self.first_temperature - LAST_TEMPERATURE)
    }
}
