//! The search for a *covering*: a set whose ball of a given radius is the whole ring. It goes through
//! symmetric sets, best first, and steers by their [`holes`].
//!
//! An [`attempt`] is a local search among the sets of one size and one [`Pattern`].
//! There are far too many patterns to search each well. So a new attempt gets only a short *stint*, and
//! then waits in a queue. The next stint always goes to the attempt that seems nearest to
//! having no hole: the one with few holes for the effort that it has had.

mod attempt;
mod holes;

use std::collections::{BTreeMap, HashSet};

use super::orbits::Pattern;
use crate::arithmetic::Random;
use crate::search::Search;
use crate::search::kernel::Flood;
use crate::search::space::Space;
use attempt::Attempt;
use holes::HoleCounter;

/// The fewest nodes whose holes can be counted.
pub(super) const LEAST_NODES: u64 = Flood::LEAST_NODES;

/// Up to about this many nodes, a symmetric set has few enough orbits of nodes to cover them all by luck.
/// The largest that has passed the skew lattices has 18,571, for degree 16 and diameter 6.
pub(super) const MOST_NODES: u64 = 45_000;

/// One new attempt in this many takes the size of one of the first so many in the queue. A size with
/// one good pattern has the factors for others, and among its thousands of patterns those are rare.
const LEADING_SIZE_ONE_IN: u64 = 5;
const LEADERS: usize = 64;

/// New attempts get one part in this many of the effort. More would meet a rare pattern sooner, but
/// leave less for searching it.
const NEW_ATTEMPTS_ONE_IN: u64 = 5;

/// A stint is half as long as all that its attempt has had, within these limits, which are in counts
/// of holes. The least already tells a hopeless pattern from a fair one, and the most takes about a
/// tenth of a second at a few thousand nodes.
const SHORTEST_STINT: u64 = 8;
const LONGEST_STINT: u64 = 100_000;

// The next three numbers rank the attempts, by effort · (1 + holes/√order)^3.5 · e^(3·visits), where
// the order is that of the pattern's group. They were chosen together, by short runs on the cells of
// diameters 3 to 5. Such runs vary widely, so nearby values may be as good.

/// An attempt with half the holes of another gets 2 to this power times its effort. More wastes time
/// on patterns that always leave a few holes, and less spreads the effort too thinly.
const TRUST_IN_HOLES: f64 = 3.5;

/// Holes are divided by the order of the group to this power. At 1 they would count as whole orbits,
/// which one lucky change fills at once. But the last holes often lie in short orbits that no set fills.
const CREDIT_FOR_SYMMETRY: f64 = 0.5;

/// The hope for a pattern falls by e to this power each time that its attempt has met as many sets as
/// it has classes. For sets drawn at random it would be 1, but a local search meets the good ones first.
const DOUBT_PER_VISIT: f64 = 3.0;

/// The queue keeps the best so many attempts, in about 8 MB.
const MOST_WAITING: usize = 1 << 14;

/// The patterns that were drawn are forgotten when there are so many, which take about as much.
const MOST_REMEMBERED: usize = 900_000;

/// Residues modulo `n` that a method has seen to meet the diameter. They count only once they have
/// been measured exactly.
pub(in crate::search) struct Proposal {
    pub n: u64,
    pub residues: Vec<u64>,
}

/// What has come of one move of a method.
pub(in crate::search) struct Move {
    /// The work that it took, counted by a formula. A unit is about a nanosecond.
    pub effort: u64,
    pub proposal: Option<Proposal>,
}

impl Move {
    /// A move that took this effort, and has nothing to propose.
    pub fn fruitless(effort: u64) -> Self {
        Move { effort, proposal: None }
    }
}

/// The numbers of nodes for which a covering is sought.
pub(in crate::search) trait Sizes {
    /// Whether a covering of `n` nodes is still of use.
    fn is_wanted(&self, n: u64) -> bool;

    /// Draws the size for a new attempt.
    fn draw(&self, random: &mut Random) -> u64;
}

impl Sizes for Space {
    fn is_wanted(&self, n: u64) -> bool {
        n == self.n
    }

    fn draw(&self, _: &mut Random) -> u64 {
        self.n
    }
}

/// An attempt's place in the queue, where the least comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    /// About how much effort it takes to succeed, up to a factor that all attempts share.
    effort_to_success: u64,
    /// This tells equal attempts apart.
    fingerprint: u64,
}

impl Rank {
    fn of(attempt: &Attempt) -> Self {
        let credit = (attempt.pattern().group_order() as f64).powf(CREDIT_FOR_SYMMETRY);
        let for_holes = (1.0 + attempt.fewest_holes() as f64 / credit).powf(TRUST_IN_HOLES);
        let for_visits = (DOUBT_PER_VISIT * attempt.visits_per_class()).exp();
        // For a hopeless attempt this saturates, and it ranks last.
        let effort_to_success = (attempt.effort() as f64 * for_holes * for_visits) as u64;
        Rank { effort_to_success, fingerprint: attempt.pattern().fingerprint() }
    }
}

/// An attempt that has the turn.
struct Stint {
    attempt: Attempt,
    /// The stint lasts until the attempt has had this much effort in all.
    until_effort: u64,
    is_first: bool,
}

/// One thread's search for a covering.
pub(in crate::search) struct CoveringSearch {
    search: Search,
    counter: HoleCounter,
    stint: Option<Stint>,
    waiting: BTreeMap<Rank, Attempt>,
    /// The fingerprints of the patterns that have had an attempt.
    drawn: HashSet<u64>,
    /// The effort of drawing patterns and of first stints, and that of all later stints.
    effort_on_new: u64,
    effort_on_old: u64,
}

impl CoveringSearch {
    /// For the sets of this search that meet this diameter.
    pub fn new(search: Search, diameter: u64) -> Self {
        CoveringSearch {
            search,
            counter: HoleCounter::new(search, diameter),
            stint: None,
            waiting: BTreeMap::new(),
            drawn: HashSet::new(),
            effort_on_new: 0,
            effort_on_old: 0,
        }
    }

    /// The diameter to meet.
    pub fn diameter(&self) -> u64 {
        self.counter.diameter
    }

    /// Makes one move: it begins a stint, makes one change in it, or ends it.
    pub fn advance(&mut self, sizes: &impl Sizes, random: &mut Random) -> Move {
        let Some(Stint { attempt, until_effort, is_first }) = &mut self.stint else {
            return Move::fruitless(self.begin_stint(sizes, random));
        };
        // Another thread or method may have passed this size in the meantime.
        let is_of_use = sizes.is_wanted(attempt.pattern().n());
        let proposal = attempt.proposal();
        let can_go_on = is_of_use && proposal.is_none();
        if can_go_on && attempt.effort() < *until_effort {
            let effort = attempt.change(&mut self.counter, random);
            if *is_first {
                self.effort_on_new += effort;
            } else {
                self.effort_on_old += effort;
            }
            return Move::fruitless(effort);
        }

        let Stint { attempt, .. } = self.stint.take().expect("a stint is running");
        if can_go_on {
            self.waiting.insert(Rank::of(&attempt), attempt);
            if self.waiting.len() > MOST_WAITING {
                self.waiting.pop_last();
            }
        }
        Move { effort: 0, proposal }
    }

    /// Takes the best attempt from the queue, or tries to draw a new one. Gives the effort of that.
    fn begin_stint(&mut self, sizes: &impl Sizes, random: &mut Random) -> u64 {
        let total_effort = self.effort_on_new + self.effort_on_old;
        let is_new_one_due = self.effort_on_new <= total_effort / NEW_ATTEMPTS_ONE_IN;
        if !is_new_one_due && let Some((_, attempt)) = self.waiting.pop_first() {
            self.stint = Some(self.stint_for(attempt));
            return 0;
        }
        if let Some(attempt) = self.draw_attempt(sizes, random) {
            self.stint = Some(self.stint_for(attempt));
        }
        self.effort_on_new += Pattern::DRAW_EFFORT;
        Pattern::DRAW_EFFORT
    }

    /// The next stint of an attempt.
    fn stint_for(&self, attempt: Attempt) -> Stint {
        let one_count = self.counter.effort(attempt.pattern().n());
        let so_far = attempt.effort();
        let length = (so_far / 2).clamp(SHORTEST_STINT * one_count, LONGEST_STINT * one_count);
        Stint { attempt, until_effort: so_far + length, is_first: so_far == 0 }
    }

    /// Draws the size for a new attempt.
    fn draw_space(&self, sizes: &impl Sizes, random: &mut Random) -> Space {
        if random.below(LEADING_SIZE_ONE_IN) == 0
            && let Some(leader) = self.waiting.values().nth(random.index(LEADERS))
            && sizes.is_wanted(leader.pattern().n())
        {
            return Space { n: leader.pattern().n(), search: self.search };
        }
        Space { n: sizes.draw(random), search: self.search }
    }

    /// Draws a size, a pattern and a first set. `None` if a draw fails, or the pattern is not new.
    fn draw_attempt(&mut self, sizes: &impl Sizes, random: &mut Random) -> Option<Attempt> {
        let space = self.draw_space(sizes, random);
        if space.n < LEAST_NODES {
            return None;
        }
        let pattern = Pattern::draw_by_factors(&space, random)?;
        let fingerprint = pattern.fingerprint();
        if self.drawn.contains(&fingerprint) {
            return None;
        }
        let attempt = Attempt::begin(pattern, random)?;
        if self.drawn.len() >= MOST_REMEMBERED {
            self.drawn.clear();
        }
        self.drawn.insert(fingerprint);
        Some(attempt)
    }
}
