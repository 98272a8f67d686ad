//! When each rule is worth its cost. These choices decide speed, and never a result.

use super::Tables;
use super::brake::WORK_BETWEEN_LOOKS;
use super::losers::MAX_PREFIX;
use super::witness::{self, Test};
use crate::circulant::bounds::{ideal_ball_size, least_diameter};
use crate::search::figures::Figures;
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

/// The most bytes that one thread spends on the balls of rule 8.
const WITNESSES_MOST_BYTES: u64 = 32 << 20;

/// One witness is sought with up to this many steps, and with more rule 7 is the cheaper way to drop a
/// set. Directed steps are so many that witnesses stay ahead of rule 7 for one step more.
const ONE_WITNESS_MOST_STEPS: usize = OVERLAPS_LEAST_STEPS - 1;
const ONE_WITNESS_MOST_STEPS_IF_DIRECTED: usize = OVERLAPS_LEAST_STEPS;

/// With fewer than this many routes for each node, most networks miss some of the nodes.
const MOST_ROUTES_FOR_ONE_WITNESS: f64 = 3.3;

/// With fewer than this many routes for each node, they miss enough for a count to end early.
const MOST_ROUTES_FOR_A_COUNT: f64 = 1.9;

/// Counting witnesses pays if a typical set passes its allowance within so many nodes. It also keeps
/// every allowance below 128, as the kernel needs.
const MOST_COUNTED_NODES: f64 = 150.0;

/// Those nodes must also be less than this share of a ball, or rule 5 is as quick. The share is less
/// for a kernel that has no instructions to count with.
const MOST_COUNTED_SHARE: f64 = 0.3;
const MOST_COUNTED_SHARE_IF_SLOW: f64 = 0.1;

/// The thresholds of one search. The tests lower them, to make a rule fire at a small size.
pub(super) struct Tuning {
    /// The fewest candidates for a last step that are worth sieving. At 0 even a weak sieve runs.
    pub sieve_pays_from: usize,
    /// Overlaps are counted for lists of more steps than this. It is at least 1, the list of level 1.
    pub overlaps_pay_from: usize,
    /// The fewest nodes at which witnesses are worth their tables.
    pub witnesses_pay_from: u64,
    /// Witnesses are counted if a typical set shows enough of them within this share of the nodes.
    pub most_counted_share: f64,
    /// A thread reports once in about this many candidates times nodes.
    pub report_every: u64,
    /// Within one prefix, a thread looks for a stop once in this much of a [brake's](super::brake) work.
    pub work_between_looks: u64,
}

impl Tuning {
    /// The thresholds that suit this space and its kernel.
    pub fn new(space: &Space) -> Self {
        let overlaps_pay = space.free_steps() >= OVERLAPS_LEAST_STEPS
            && space.max_step() <= OVERLAPS_GREATEST_STEP;
        let most_counted_share = if space.search.kernel.counts_quickly() {
            MOST_COUNTED_SHARE
        } else {
            MOST_COUNTED_SHARE_IF_SLOW
        };
        Tuning {
            sieve_pays_from: sieve_pays_from(space),
            overlaps_pay_from: if overlaps_pay { OVERLAPS_SHORT_LIST } else { usize::MAX },
            witnesses_pay_from: WITNESSES_LEAST_NODES,
            most_counted_share,
            report_every: REPORT_EVERY,
            work_between_looks: WORK_BETWEEN_LOOKS,
        }
    }
}

/// The fewest candidates whose balls cost more to count than one prefix costs to sieve.
fn sieve_pays_from(space: &Space) -> usize {
    let prefix_steps = space.free_steps() - 1;
    if prefix_steps > MAX_PREFIX {
        return usize::MAX;
    }
    let directed = space.is_directed();
    let radius = least_diameter(space.n, space.free_steps(), directed);

    // Sieving marks each vector of the prefix that is short enough to be part of a losing relation.
    let longest_vector = if directed { radius } else { 3 * radius / 2 };
    let marks = ideal_ball_size(prefix_steps, false, longest_vector, u32::MAX.into());

    // Counting loads a whole ball for each rotation.
    let rotations = if directed { radius } else { 2 * radius };
    let loads = rotations * space.max_step().div_ceil(VECTOR_BITS);
    (marks / (loads + COUNT_OVERHEAD)).max(1) as usize
}

/// The radius at which rule 8 pays against this bar, if there is one. Floats choose only among the
/// tests that hold.
pub(super) fn witness_radius(tables: &Tables, bar: Figures) -> Option<usize> {
    let Tables { space, tuning, .. } = tables;
    let test = if Test::Count.holds(tables, bar) && a_count_pays(tables, bar) {
        Test::Count
    } else if Test::OneWitness.holds(tables, bar) && one_witness_pays(tables, bar) {
        Test::OneWitness
    } else {
        return None;
    };
    let radius = test.radius(tables, bar);
    let bytes = space.free_steps() as u64 * radius * space.n;
    if space.n < tuning.witnesses_pay_from || bytes >= WITNESSES_MOST_BYTES {
        return None;
    }
    Some(radius as usize)
}

/// Whether a typical set soon shows more witnesses at the closing radius than it is allowed.
fn a_count_pays(tables: &Tables, bar: Figures) -> bool {
    let Tables { space, radii, tuning, .. } = tables;
    let routes = routes_per_node(space, radii.closing as u64);
    let greatest_allowance = witness::allowance(tables, std::iter::empty(), bar);
    // Routes that end at random miss one node in e^routes.
    let counted_nodes = (greatest_allowance + 1) as f64 * routes.exp();
    let most_nodes = MOST_COUNTED_NODES.min(tuning.most_counted_share * space.max_step() as f64);
    routes < MOST_ROUTES_FOR_A_COUNT && counted_nodes < most_nodes
}

/// Whether most sets miss a node at the bar's diameter, and rule 7 is not the cheaper way to drop them.
fn one_witness_pays(tables: &Tables, bar: Figures) -> bool {
    let Tables { space, radii, .. } = tables;
    let most_steps = if space.is_directed() {
        ONE_WITNESS_MOST_STEPS_IF_DIRECTED
    } else {
        ONE_WITNESS_MOST_STEPS
    };
    // Rule 7 drops nothing if every sum meets the bar and no prefix is counted at its diameter.
    let any_sum_will_do = bar.distance_sum >= u128::from(space.n * bar.diameter);
    let overlaps_are_blind = any_sum_will_do && (radii.for_prefixes as u64) < bar.diameter;
    routes_per_node(space, bar.diameter) < MOST_ROUTES_FOR_ONE_WITNESS
        && (space.free_steps() <= most_steps || overlaps_are_blind)
}

/// The size of the ideal ball, in rings. It stops at 100, far above every threshold here.
fn routes_per_node(space: &Space, radius: u64) -> f64 {
    space.ideal_ball(radius, 100 * space.n) as f64 / space.n as f64
}
