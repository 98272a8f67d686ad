//! The rounds of a timed search that look for a smaller diameter than the incumbent's.
//!
//! The other methods steer by the distance sum. With many steps, the rare sets of a smaller diameter
//! do not have the least sums, so those methods pass them by. A [`covering`](super::covering) search
//! steers by the nodes that are too far away instead.

use std::ops::ControlFlow;

use super::covering::{self, CoveringSearch};
use super::poller::Poller;
use super::trial::{MeasuredSet, Trial};
use crate::search::Ranking;
use crate::search::figures::Figures;
use crate::search::signal::WATCHED_FROM_NODES;
use crate::search::space::Space;

/// With fewer steps the other methods find the least diameter themselves. For a greater diameter,
/// symmetric sets have never passed the lattices in the table of largest networks.
const LEAST_STEPS: usize = 5;
const GREATEST_DIAMETER: u64 = 6;

/// A diameter is sought only if its ideal ball is at least this share of the ring, in hundredths.
/// Within the limits on steps, nodes and diameter, the ball of each largest known network is
/// above that.
const LEAST_BALL_PERCENT: u64 = 115;

/// The diameter to look for while the incumbent has these figures, if one is worth the time.
pub(super) fn diameter_to_seek(space: &Space, incumbent: Figures) -> Option<u64> {
    // Few symmetric sets have a step that can be renumbered to 1, or short steps only.
    let allows_any_set = !space.search.ring && !space.is_limited();
    let suits = space.search.ranking == Ranking::Diameter
        && allows_any_set
        && space.free_steps() >= LEAST_STEPS
        && (covering::LEAST_NODES..=covering::MOST_NODES).contains(&space.n);
    let diameter = incumbent.diameter.checked_sub(1)?;
    if !suits || !(2..=GREATEST_DIAMETER).contains(&diameter) {
        return None;
    }
    let ideal_ball = space.ideal_ball(diameter, 2 * space.n);
    if 100 * ideal_ball < LEAST_BALL_PERCENT * space.n {
        return None;
    }
    Some(diameter)
}

/// One such round. Its search needs far more than a round's effort, so a later round goes on with it.
pub(super) struct SmallerDiameterRound {
    pub trial: Trial,
    pub search: CoveringSearch,
}

impl SmallerDiameterRound {
    /// Makes moves until the round is over, and shows each new best to `on_better`. Breaks for a pause
    /// or a stop.
    pub fn run(
        &mut self,
        poller: &mut Poller<'_>,
        on_better: &dyn Fn(&MeasuredSet),
    ) -> ControlFlow<()> {
        let search = &mut self.search;
        self.trial.make_moves(poller, on_better, |trial, poller| {
            let outcome = search.advance(&trial.space, &mut trial.random);
            trial.spend(outcome.effort);
            // The search has moved on, so this move could not be taken back. It never has to be: these
            // rings are too small for a stop to abandon a measurement, and have no longest step to meet.
            const { assert!(covering::MOST_NODES < WATCHED_FROM_NODES) };
            if let Some(proposal) = outcome.proposal
                && trial.try_set(&proposal.residues, Figures::WORST, poller)?.is_some()
            {
                trial.give_up();
            }
            ControlFlow::Continue(())
        })
    }
}
