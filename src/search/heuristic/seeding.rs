//! Gives an exhaustive search a good incumbent to start from.
//!
//! What seeding finds depends on the kind of search and on `n` alone, as the result of a part must.
//! A stored part holds that network unless its own share has a better one. So every number that
//! decides the draws or the effort of a round can change a part's row: those here, those in the
//! methods, and the limits on the tables' radii, which short steps on a large ring reach. None of
//! them changes the sets that a part holds or the winners of a merge, so rows from builds that differ
//! in them can still be merged.

use std::ops::ControlFlow;

use rayon::prelude::*;

use super::poller::Poller;
use super::round::{HeuristicMethod, Round};
use super::trial::{MeasuredSet, Trial};
use crate::search::exact::many_steps::Tables;
use crate::search::incumbent::Incumbent;
use crate::search::signal::Monitor;
use crate::search::space::Space;

/// The last stage takes one part in this many of the search's rough time. More seeding lets the
/// search prune sooner, but is wasted once the optimum has been found.
const SEARCH_TIME_PER_EFFORT: u128 = 500;

/// Even the smallest search gets a few moves, and even the largest starts within a moment.
const LEAST_LAST_EFFORT: u128 = 10_000;
const MOST_LAST_EFFORT: u128 = 300_000_000;

/// Each stage has this many times the effort of the one before, so that all the early stages
/// together cost only a third of the last.
const STAGE_GROWTH: u64 = 4;

/// An early stage is left out if it would have less effort than this, which is too little to pay for
/// its start. With [`MOST_LAST_EFFORT`], that leaves at most six stages.
const LEAST_EARLY_EFFORT: u64 = 250_000;

/// A stage with less effort than this is a single round, since threads would cost more than they save.
const LEAST_SHARED_EFFORT: u64 = 1_000_000;

/// A larger stage has two rounds for each so much effort, up to a limit. More rounds try more
/// starting points and keep more threads busy, and fewer rounds each get further.
const EFFORT_PER_PAIR_OF_ROUNDS: u64 = 8_000_000;
const MOST_PAIRS_OF_ROUNDS: u64 = 12;

/// The methods of a stage's rounds, in turns. Local search comes first, since it suits every space.
const METHOD_CYCLE: [HeuristicMethod; 4] = [
    HeuristicMethod::Local,
    HeuristicMethod::Local,
    HeuristicMethod::Scaled,
    HeuristicMethod::Symmetric,
];

/// The seeding of one search. It comes in stages of growing effort, so that a search which ends far
/// sooner than its size suggests can do so between two of them.
pub(in crate::search) struct Seeding {
    /// The efforts of the stages that have not ended. The present stage is the last in the list.
    stage_efforts: Vec<u64>,
    /// The rounds of the present stage, or none if it has not begun.
    rounds: Vec<Round>,
}

impl Seeding {
    /// Plans the stages for a space, and does none of their work.
    pub fn new(space: &Space) -> Self {
        let size = space.search.size(space.n).expect("a space has a size that its search takes");
        let share = size.rough_time.as_nanos() / SEARCH_TIME_PER_EFFORT;
        let last_effort = share.clamp(LEAST_LAST_EFFORT, MOST_LAST_EFFORT) as u64;
        let mut stage_efforts = vec![last_effort];
        let mut effort = last_effort / STAGE_GROWTH;
        while effort >= LEAST_EARLY_EFFORT {
            stage_efforts.push(effort);
            effort /= STAGE_GROWTH;
        }
        Seeding { stage_efforts, rounds: Vec::new() }
    }

    /// Whether every stage has ended.
    pub fn is_done(&self) -> bool {
        self.stage_efforts.is_empty()
    }

    /// Goes on with the present stage, of which there must be one. Gives that stage's effort once it
    /// has ended, and `None` after a pause or a stop.
    pub fn run_stage(
        &mut self,
        tables: &Tables,
        incumbent: &Incumbent,
        monitor: Monitor<'_>,
    ) -> Option<u64> {
        let effort = *self.stage_efforts.last().expect("only unfinished seeding is run");
        if self.rounds.is_empty() {
            self.rounds = rounds_of_stage(tables, incumbent, effort);
        }
        // No round reads the incumbent, and it ends the same in whatever order it gets these offers.
        let offer = |found: &MeasuredSet| {
            incumbent.offer(&tables.space, found.figures, &found.set);
        };
        let run = |round: &mut Round| round.run(Some(tables), &mut Poller::new(monitor), &offer);
        let flow = match self.rounds.as_mut_slice() {
            [] => ControlFlow::Continue(()),
            [only] => run(only),
            rounds => rounds.par_iter_mut().try_for_each(run),
        };
        if flow.is_break() {
            return None;
        }
        self.rounds.clear();
        self.stage_efforts.pop()
    }
}

/// Starts the rounds that share the effort of a stage. There are none if the incumbent is ideal.
fn rounds_of_stage(tables: &Tables, incumbent: &Incumbent, effort: u64) -> Vec<Round> {
    let space = tables.space;
    let ideal = space.ideal();
    if incumbent.bar() == ideal {
        return Vec::new();
    }
    let count = if effort < LEAST_SHARED_EFFORT {
        1
    } else {
        2 * (effort / EFFORT_PER_PAIR_OF_ROUNDS).clamp(1, MOST_PAIRS_OF_ROUNDS)
    };
    let mut rounds = Vec::new();
    for index in 0..count {
        let mut method = METHOD_CYCLE[index as usize % METHOD_CYCLE.len()];
        if !method.suits(&space) {
            method = HeuristicMethod::Local;
        }
        // The stages differ in effort, so numbering from there gives each its own draws.
        let trial = Trial::new(space, effort + index, effort / count).ending_at(ideal);
        rounds.push(Round::new(method, trial, None, Some(tables)));
    }
    rounds
}
