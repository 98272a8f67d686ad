//! One thread's hunt for larger networks.
//!
//! It has three methods: a [search over symmetric sets](CoveringSearch),
//! [annealing](super::annealing) over skew lattices, and [leaping](super::leaping) to single sizes.
//! Each works in small *moves*, whose *effort* is counted by a formula, in units of about a
//! nanosecond. The methods take *turns* of some moves each, and the next turn goes to the method that is
//! furthest behind its share of the effort.
//!
//! A hunter keeps its place, so after a pause or a stop it goes on as if there had been none.

use std::ops::ControlFlow;

use super::annealing::{Annealing, Find};
use super::goal::Goal;
use super::leaping::Leaping;
use super::skew::SkewMatrix;
use crate::arithmetic::Random;
use crate::search::heuristic::covering::{CoveringSearch, Proposal};
use crate::search::heuristic::random_for_round;

/// The least effort of a turn. With shorter turns even a brief hunt keeps to the shares, but it asks
/// the monitor more often, since it does so after each.
const TURN_EFFORT: u64 = 200_000;

/// Within a long turn, the monitor is asked once in this much effort.
const ASK_EVERY: u64 = 1 << 20;

/// Symmetric sets get most of the effort in the cells whose ideal ball has up to so many nodes. The
/// largest cell in which one has passed the skew lattices, degree 16 and diameter 6, has a ball of 40,081.
const MOST_NODES_FOR_SYMMETRY: u64 = 45_000;

/// Below this upper bound, the hunt still gives that luck a share.
const NO_SYMMETRY_FROM_NODES: u64 = 10 * MOST_NODES_FOR_SYMMETRY;

/// A way to hunt.
#[derive(Clone, Copy)]
enum HuntMethod {
    Symmetric,
    Annealing,
    Leaping,
}

/// A number for each method.
#[derive(Default)]
struct PerMethod {
    symmetric: u64,
    annealing: u64,
    leaping: u64,
}

impl PerMethod {
    /// The number of this method.
    fn of(&self, method: HuntMethod) -> u64 {
        match method {
            HuntMethod::Symmetric => self.symmetric,
            HuntMethod::Annealing => self.annealing,
            HuntMethod::Leaping => self.leaping,
        }
    }

    /// Adds to the number of this method.
    fn add(&mut self, method: HuntMethod, amount: u64) {
        match method {
            HuntMethod::Symmetric => self.symmetric += amount,
            HuntMethod::Annealing => self.annealing += amount,
            HuntMethod::Leaping => self.leaping += amount,
        }
    }
}

/// The methods' shares of the effort, in 32 parts. They are rules of thumb that follow the table of
/// methods in `docs/records.md`, and decide no proven result.
fn shares(goal: &Goal<'_>) -> PerMethod {
    let suits_symmetry = goal.upper_bound <= MOST_NODES_FOR_SYMMETRY;
    let allows_symmetry = goal.upper_bound < NO_SYMMETRY_FROM_NODES;
    if goal.search.direction.is_directed() {
        // Skew lattices are for undirected networks only.
        let symmetric = if suits_symmetry {
            16
        } else if allows_symmetry {
            4
        } else {
            0
        };
        PerMethod { symmetric, annealing: 0, leaping: 32 - symmetric }
    } else if SkewMatrix::of_pairs(goal.search, goal.diameter).is_none() {
        PerMethod { symmetric: 30, annealing: 0, leaping: 2 }
    } else if suits_symmetry {
        // Annealing has found its best here within a second, while symmetric sets gain for minutes.
        PerMethod { symmetric: 30, annealing: 1, leaping: 1 }
    } else if allows_symmetry {
        PerMethod { symmetric: 8, annealing: 24, leaping: 0 }
    } else {
        PerMethod { symmetric: 0, annealing: 32, leaping: 0 }
    }
}

/// One method's turn.
#[derive(Clone, Copy)]
struct MethodTurn {
    method: HuntMethod,
    /// The turn lasts until the method has spent this much effort in all.
    until_effort: u64,
}

/// One thread's hunt. Every call must be for the same degree, direction and diameter.
pub(super) struct Hunter {
    random: Random,
    symmetric: CoveringSearch,
    annealing: Annealing,
    leaping: Leaping,
    /// The effort of each method's moves so far.
    efforts: PerMethod,
    /// The turn that has begun and not ended.
    turn: Option<MethodTurn>,
    /// A proposal that is still to be measured.
    proposal: Option<Proposal>,
}

impl Hunter {
    /// A hunter whose random choices are seeded by the number `round`, and whose annealing begins with
    /// these matrices.
    pub fn new(goal: &Goal<'_>, round: u64, starts: &[Find]) -> Self {
        Hunter {
            random: random_for_round(round),
            symmetric: CoveringSearch::new(goal.search, goal.diameter),
            annealing: Annealing::new(starts),
            leaping: Leaping::new(),
            efforts: PerMethod::default(),
            turn: None,
            proposal: None,
        }
    }

    /// The best skew matrices that it has.
    pub fn finds(&self) -> impl Iterator<Item = Find> {
        self.annealing.finds()
    }

    /// The effort that it has spent since it began.
    pub fn effort_spent(&self) -> u64 {
        let PerMethod { symmetric, annealing, leaping } = self.efforts;
        symmetric + annealing + leaping + self.leaping.unreported_effort()
    }

    /// Goes on to the end of the turn in which it has spent this much effort since it began. Breaks
    /// for a pause or a stop, but not before its first move, and when the goal is reached.
    pub fn hunt(&mut self, goal: &Goal<'_>, effort: u64) -> ControlFlow<()> {
        self.offer_proposal(goal)?;
        let mut effort_at_asking = self.effort_spent();
        while self.turn.is_some() || self.effort_spent() < effort {
            if goal.is_reached() {
                return ControlFlow::Break(());
            }
            let turn = self.turn.unwrap_or_else(|| self.next_turn(goal));
            self.turn = Some(turn);
            self.make_move(turn.method, goal)?;
            if self.efforts.of(turn.method) >= turn.until_effort {
                self.turn = None;
            }
            self.offer_proposal(goal)?;
            if self.turn.is_none() || self.effort_spent() >= effort_at_asking + ASK_EVERY {
                effort_at_asking = self.effort_spent();
                goal.signal().at_safe_point()?;
            }
        }
        ControlFlow::Continue(())
    }

    /// The turn of the method that will then have the least effort for each part of its share.
    fn next_turn(&self, goal: &Goal<'_>) -> MethodTurn {
        let shares = shares(goal);
        [HuntMethod::Symmetric, HuntMethod::Annealing, HuntMethod::Leaping]
            .into_iter()
            .filter(|&method| shares.of(method) > 0)
            .map(|method| MethodTurn {
                method,
                until_effort: self.efforts.of(method) + TURN_EFFORT,
            })
            .min_by_key(|turn| turn.until_effort / shares.of(turn.method))
            .expect("some method has a share")
    }

    /// Makes one move of a method. Only a leap can break, and it keeps its own place.
    fn make_move(&mut self, method: HuntMethod, goal: &Goal<'_>) -> ControlFlow<()> {
        let made = match method {
            HuntMethod::Symmetric => self.symmetric.advance(goal, &mut self.random),
            HuntMethod::Annealing => self.annealing.advance(goal, &mut self.random),
            HuntMethod::Leaping => self.leaping.advance(goal, &mut self.random)?,
        };
        self.efforts.add(method, made.effort);
        self.proposal = made.proposal;
        ControlFlow::Continue(())
    }

    /// Has the goal measure the proposal, if there is one. It is kept if a stop abandons that.
    fn offer_proposal(&mut self, goal: &Goal<'_>) -> ControlFlow<()> {
        if let Some(proposal) = &self.proposal {
            goal.offer_proposal(proposal)?;
            self.proposal = None;
        }
        ControlFlow::Continue(())
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicU64, Ordering};

    use super::*;
    use crate::circulant::Direction::{self, Directed, Undirected};
    use crate::search::Largest;
    use crate::search::signal::Signal;

    /// All that tells two hunts apart.
    #[derive(Debug, PartialEq)]
    struct Ending {
        n: u64,
        set: Vec<u64>,
        efforts: [u64; 3],
        random_state: u64,
    }

    /// A hunt that is called again after every break, until it has spent its effort.
    struct Hunt {
        ending: Ending,
        breaks: u64,
    }

    /// Hunts with one hunter from the first network, which it must pass.
    fn hunt(
        degree: usize,
        diameter: u64,
        direction: Direction,
        effort: u64,
        monitor: &(dyn Fn(u64) -> Signal + Sync),
    ) -> Hunt {
        let mut largest = Largest::new(degree, diameter, direction).unwrap();
        let first_size = largest.best.space.n;
        let upper_bound = largest.upper_bound();
        let goal = Goal::new(&mut largest.best, diameter, upper_bound, monitor);
        let mut hunter = Hunter::new(&goal, 1, &[]);
        let mut breaks = 0;
        while hunter.hunt(&goal, effort).is_break() {
            breaks += 1;
            assert!(breaks < 100_000, "the hunt gets nowhere");
        }
        assert!(hunter.effort_spent() >= effort && goal.best_size() > first_size);
        let PerMethod { symmetric, annealing, leaping } = hunter.efforts;
        let ending = Ending {
            n: largest.best.space.n,
            set: largest.best.set,
            efforts: [symmetric, annealing, leaping],
            random_state: hunter.random.0,
        };
        Hunt { ending, breaks }
    }

    #[test]
    fn a_hunt_that_is_paused_at_every_chance_ends_as_an_unbroken_one() {
        for (degree, diameter, direction) in [
            (16, 3, Undirected),
            (10, 5, Undirected),
            (13, 7, Undirected),
            (6, 6, Directed),
            (4, 30, Directed),
        ] {
            let unbroken = hunt(degree, diameter, direction, 30_000_000, &|_| Signal::GoOn);
            let paused = hunt(degree, diameter, direction, 30_000_000, &|_| Signal::Pause);
            assert_eq!(paused.ending, unbroken.ending, "{degree} {diameter}");
            assert!(unbroken.breaks == 0 && paused.breaks > 20, "{}", paused.breaks);
            if degree == 10 {
                assert!(!paused.ending.efforts.contains(&0), "every method must have had a turn");
            }
        }
    }

    #[test]
    fn a_hunt_that_is_stopped_within_its_traversals_ends_as_an_unbroken_one() {
        // The stops come further and further apart, so that every traversal ends at last.
        let questions = AtomicU64::new(0);
        let stop_at_squares = |_| {
            let count = questions.fetch_add(1, Ordering::Relaxed);
            if count.isqrt().pow(2) == count { Signal::Stop } else { Signal::GoOn }
        };
        let unbroken = hunt(8, 50, Undirected, 100_000_000, &|_| Signal::GoOn);
        let stopped = hunt(8, 50, Undirected, 100_000_000, &stop_at_squares);
        assert_eq!(stopped.ending, unbroken.ending);
        assert!(stopped.breaks > 5, "{}", stopped.breaks);
    }
}
