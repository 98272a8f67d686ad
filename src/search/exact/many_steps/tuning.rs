//! When each rule is worth its cost. These choices decide speed, and never a result.

use std::ops::Range;

use super::brake::WORK_BETWEEN_LOOKS;
use super::plan::can_ask_twice;
use super::radii::Radii;
use crate::circulant::bounds::{ideal_ball_size, least_diameter};
use crate::search::kernel::MAX_PAIR_RADIUS;
use crate::search::space::Space;

/// A thread reports once in about this many candidates times nodes. Less would stop a search and
/// share its work sooner, and spend more time on reports.
const REPORT_EVERY: u64 = 1 << 24;

/// Rule 6 is weighed against counting balls with vectors of this many bits, the widest.
const VECTOR_BITS: u64 = 512;

/// What counting one ball costs beyond its loads, as a number of loads.
const COUNT_OVERHEAD: u64 = 4;

/// Rule 7 needs this many steps. With fewer, too few of a ball's routes leave out one of the two.
const OVERLAPS_LEAST_STEPS: usize = 5;

/// Rule 7 stores a bit for each node and step, which takes too much memory beyond this step.
const OVERLAPS_GREATEST_STEP: u64 = 2048;

/// A list of up to this many steps has too few pairs for rule 7 to repay writing its gains.
const OVERLAPS_SHORT_LIST: usize = 4;

/// With fewer nodes, a whole ball is so quick to count that rule 8 does not repay its tables.
const WITNESSES_LEAST_NODES: u64 = 200;

/// The nodes in which witnesses are counted must be less than this share of a ball, or rule 5 is as
/// quick. The share is less for a kernel that has no instructions to count with.
const MOST_COUNTED_SHARE: f64 = 0.3;
const MOST_COUNTED_SHARE_IF_SLOW: f64 = 0.1;

/// From this many routes for each node at the bar's diameter, two questions are quicker than one. With
/// four steps they took 1.3 to 1.8 times as long at 1.7 routes, and a quarter of the time at 2.25.
const TWO_QUESTIONS_LEAST_ROUTES: f64 = 2.0;

/// Shifting a prefix's rows costs about as much as it saves on the counts of this many steps.
const SHIFTING_LEAST_STEPS: usize = 24;

/// Filling the sieve of four steps costs about as much as it saves on the pairs of this many steps.
const PAIR_SIEVE_LEAST_STEPS: usize = 60;

/// Each losing relation drops about one last step in `n`. The sieve of four steps pays if together they
/// drop one step in this many.
const PAIR_SIEVE_NODES_PER_RELATION: u64 = 5;

/// The balls of pairs are counted at these radii. A smaller ball has few routes that mix the two steps,
/// and a larger one so many that rule 5 is quicker.
const PAIR_COUNT_RADII: Range<usize> = 3..7;
const _: () = assert!(PAIR_COUNT_RADII.end <= MAX_PAIR_RADIUS + 1);

/// Directed balls are counted together where the ideal ball is from this share of the ring to that, in
/// hundredths. Smaller balls fall little short, and larger ones miss too few nodes to repay their loads.
const NESTED_LEAST_PERCENT: u64 = 40;
const NESTED_MOST_PERCENT: u64 = 170;

/// The thresholds of one search. The tests lower them, to make a rule fire at a small size.
pub(super) struct Tuning {
    /// The fewest steps that repay the shifted rows of a prefix's balls, if they are counted together.
    pub shifting_pays_from: usize,
    /// The radii at which the balls of a directed last step are counted in one pass.
    pub nested_radii: Range<usize>,
    /// The fewest candidates for the last of three steps that are worth sieving. At 0 even a weak
    /// sieve runs.
    pub sieve_pays_from: usize,
    /// The fewest candidates for the last two of four steps that are worth sieving.
    pub pair_sieve_pays_from: usize,
    /// The fewest losing relations with which that sieve runs.
    pub pair_sieve_least_relations: usize,
    /// Overlaps are counted for lists of more steps than this. It is at least 1, the list of level 1.
    pub overlaps_pay_from: usize,
    /// The radii at which the pairs that pass rule 7 get their ball counted.
    pub pair_count_radii: Range<usize>,
    /// The fewest nodes at which witnesses are worth their tables.
    pub witnesses_pay_from: u64,
    /// Witnesses are counted if a typical set shows enough of them within this share of the nodes.
    pub most_counted_share: f64,
    /// The fewest routes for each node, at the bar's diameter, from which two questions are asked.
    pub two_questions_pay_from: f64,
    /// A thread reports once in about this many candidates times nodes.
    pub report_every: u64,
    /// Within one prefix, a thread looks for a stop once in this much of a [brake's](super::brake) work.
    pub work_between_looks: u64,
}

impl Tuning {
    /// The thresholds that suit this space and its kernel.
    pub fn new(space: &Space, radii: &Radii) -> Self {
        let steps = space.free_steps();
        let overlaps_pay =
            steps >= OVERLAPS_LEAST_STEPS && space.max_step() <= OVERLAPS_GREATEST_STEP;
        let nested_radii = radii.covering(NESTED_LEAST_PERCENT, NESTED_MOST_PERCENT);
        // With four undirected steps, the sieve was up to 3.6 times as quick as a count of witnesses at
        // 25 sizes, and never slower. With five, the count was up to 3.3 times as quick as rule 7.
        let most_counted_share = if steps == 4 && !space.is_directed() {
            0.0
        } else if space.search.kernel.counts_quickly() {
            MOST_COUNTED_SHARE
        } else {
            MOST_COUNTED_SHARE_IF_SLOW
        };
        Tuning {
            shifting_pays_from: SHIFTING_LEAST_STEPS,
            nested_radii: if space.is_directed() { nested_radii } else { 0..0 },
            sieve_pays_from: if steps == 3 { sieve_pays_from(space) } else { usize::MAX },
            pair_sieve_pays_from: if steps == 4 { PAIR_SIEVE_LEAST_STEPS } else { usize::MAX },
            pair_sieve_least_relations: (space.n / PAIR_SIEVE_NODES_PER_RELATION) as usize,
            overlaps_pay_from: if overlaps_pay { OVERLAPS_SHORT_LIST } else { usize::MAX },
            pair_count_radii: PAIR_COUNT_RADII,
            witnesses_pay_from: WITNESSES_LEAST_NODES,
            most_counted_share,
            two_questions_pay_from: if sum_is_quick(space) {
                TWO_QUESTIONS_LEAST_ROUTES
            } else {
                f64::INFINITY
            },
            report_every: REPORT_EVERY,
            work_between_looks: WORK_BETWEEN_LOOKS,
        }
    }
}

/// Whether rules 6 and 7 answer a separate question about the sum quickly. They are too weak for
/// directed sums.
pub(super) fn sum_is_quick(space: &Space) -> bool {
    can_ask_twice(space) && !space.is_directed()
}

/// The fewest candidates for a third step whose balls cost more to count than one prefix costs to sieve.
fn sieve_pays_from(space: &Space) -> usize {
    let directed = space.is_directed();
    let radius = least_diameter(space.n, 3, directed);

    // Sieving marks each vector of the prefix that is short enough to be part of a losing relation.
    let longest_vector = if directed { radius } else { 3 * radius / 2 };
    let marks = ideal_ball_size(2, false, longest_vector, u32::MAX.into());

    // Counting loads a whole ball for each rotation.
    let rotations = if directed { radius } else { 2 * radius };
    let loads = rotations * space.max_step().div_ceil(VECTOR_BITS);
    (marks / (loads + COUNT_OVERHEAD)).max(1) as usize
}
