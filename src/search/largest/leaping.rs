//! Leaps to larger sizes. Each *leap* picks one size above the best, and gives it one round of the
//! [heuristic](crate::search::heuristic) that a timed search uses. It leaps further after a success,
//! and less far after a failure.

use std::ops::ControlFlow;

use super::goal::Goal;
use crate::arithmetic::Random;
use crate::search::heuristic::covering::Move;
use crate::search::heuristic::{MeasuredSet, StandaloneRound};

/// A leap passes the best by up to its *reach*, as a share of the best. The first reach is bold,
/// since the first network is a plain one.
const FIRST_REACH: f64 = 0.2;

/// The reach stays between these. The least still leaves a choice of sizes, of which some are far
/// easier than others, and the most doubles the best.
const LEAST_REACH: f64 = 0.02;
const MOST_REACH: f64 = 1.0;

/// The reach is multiplied by these. It holds steady when about one leap in four succeeds: longer
/// leaps gain more, but fail more often.
const REACH_AFTER_SUCCESS: f64 = 2.0;
const REACH_AFTER_FAILURE: f64 = 0.8;

/// A leap gets one part in this many of the effort of all earlier ones, so the easy early gains come
/// quickly, and the hard late ones get long rounds.
const EARLIER_EFFORT_DIVISOR: u64 = 16;

/// That effort stays between these. Less would go to setting a round up, and more would leave too few
/// sizes tried.
const LEAST_EFFORT: u64 = 200_000;
const MOST_EFFORT: u64 = 100_000_000;

/// But a leap always gets this much for each node, which pays for about a dozen measurements.
const LEAST_EFFORT_PER_NODE: u64 = 30;

/// A leap that has begun.
struct Leap {
    round: StandaloneRound,
    /// The effort that the round was given.
    effort: u64,
}

/// One thread's leaps.
pub(super) struct Leaping {
    reach: f64,
    /// The effort of the leaps that have ended.
    earlier_effort: u64,
    leap: Option<Leap>,
}

impl Leaping {
    /// No leap has been made yet.
    pub fn new() -> Self {
        Leaping { reach: FIRST_REACH, earlier_effort: 0, leap: None }
    }

    /// The effort that an unfinished leap has spent, which no [`Move`] has reported yet.
    pub fn unreported_effort(&self) -> u64 {
        self.leap.as_ref().map_or(0, |leap| leap.effort - leap.round.effort_left())
    }

    /// Begins a leap, or goes on to the end of one. Its round offers what it finds to the goal at
    /// once, breaks between its own moves for a pause or a stop, and keeps its own place.
    pub fn advance(&mut self, goal: &Goal<'_>, random: &mut Random) -> ControlFlow<(), Move> {
        let Some(leap) = &mut self.leap else {
            self.leap = Some(self.begin_leap(goal, random));
            return ControlFlow::Continue(Move::fruitless(0));
        };
        let n = leap.round.space().n;
        leap.round.run(&|_| goal.signal(), &|found| goal.offer_found(n, found))?;

        let meets_diameter = |found: &MeasuredSet| found.figures.diameter <= goal.diameter;
        let has_succeeded = leap.round.best().is_some_and(meets_diameter);
        let factor = if has_succeeded { REACH_AFTER_SUCCESS } else { REACH_AFTER_FAILURE };
        self.reach = (self.reach * factor).clamp(LEAST_REACH, MOST_REACH);
        let effort = leap.effort;
        self.earlier_effort += effort;
        self.leap = None;
        ControlFlow::Continue(Move::fruitless(effort))
    }

    /// Draws a size within reach, and starts a round for it.
    fn begin_leap(&self, goal: &Goal<'_>, random: &mut Random) -> Leap {
        let space = goal.space_above(self.reach * random.fraction());
        let share = self.earlier_effort / EARLIER_EFFORT_DIVISOR;
        let effort = share.clamp(LEAST_EFFORT, MOST_EFFORT).max(LEAST_EFFORT_PER_NODE * space.n);
        let number = random.below(u64::MAX);
        Leap { round: StandaloneRound::new(space, number, effort), effort }
    }
}
