//! How the walk finds the sets that meet one bar. This decides speed, and never a result.
//!
//! Where the diameter ranks first, a set meets a bar of diameter D in one of two ways: it has a smaller
//! diameter, or it has D and a sum that is no greater. If few sets have a diameter of D, one test for
//! that drops the rest. If many have, that test is blunt, and two sharp questions take its place.
//!
//! The *waste* of a ball is the number of its routes less the number of its nodes. The *strength* of
//! rule 7 is the waste that it sees in a typical set, divided by the waste that the bar allows.

use super::Tables;
use super::radii::MOST_RINGS;
use super::tuning::sum_is_quick;
use super::witness::allowance;
use crate::circulant::bounds::ideal_ball_size;
use crate::search::Ranking;
use crate::search::figures::Figures;
use crate::search::space::Space;

/// The most bytes that one thread spends on the balls of rule 8. With its other balls, a thread then
/// stays near the memory that the manual states.
const WITNESSES_MOST_BYTES: u64 = 32 << 20;

/// With fewer than this many routes for each node, most networks miss some of the nodes. Routes that
/// end at random would miss one node in 27 there, so the first 64 nodes mostly hold a witness.
const MOST_ROUTES_FOR_WITNESSES: f64 = 3.3;

/// Rule 7 is quicker than rule 8 from this [strength](overlap_strength) on. At 1.0 it passed two pairs
/// in three, and at 1.5 one in thirty.
const LEAST_OVERLAP_STRENGTH: f64 = 1.25;

/// Counting witnesses is quicker than rules 6 and 7, unless the waste at the last open radius is this
/// many times the slack. It varies so much from set to set that a lesser strength passes too many.
const OPEN_STRENGTH_TO_BEAT_A_COUNT: f64 = 4.0;

/// With fewer than this many routes for each node, networks miss enough for a count to end early:
/// one node in 7, if the routes end at random.
const MOST_ROUTES_FOR_A_COUNT: f64 = 1.9;

/// Counting witnesses pays if a typical set passes its allowance within so many nodes. Those nodes are
/// at least e times the allowance, so this also keeps every allowance below 128, as the kernel needs.
const MOST_COUNTED_NODES: f64 = 150.0;

/// Which rules look for which sets.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Questions {
    /// Rules 5 to 7 look for all sets that meet the bar.
    Bounds,
    /// Rule 8 looks for the sets of at most this diameter, which is the bar's.
    Witnesses { diameter: u64 },
    /// Rule 8 looks for the sets that meet this bar, by counting their witnesses at the closing radius.
    Count { closing: usize, bar: Figures },
    /// Rule 8 looks for the sets that beat this diameter, which is the bar's. Rules 5 to 7 look for
    /// the others, as if no set had a smaller one.
    Both { diameter: u64 },
}

impl Questions {
    /// The radius at which rule 8 looks for witnesses, if it does.
    pub fn witness_radius(self) -> Option<usize> {
        match self {
            Questions::Bounds => None,
            Questions::Witnesses { diameter } => Some(diameter as usize),
            Questions::Count { closing, .. } => Some(closing),
            Questions::Both { diameter } => Some(diameter as usize - 1),
        }
    }

    /// The least diameter of the sets that rules 5 to 7 have to find.
    pub fn least_diameter(self) -> u64 {
        match self {
            Questions::Both { diameter } => diameter,
            _ => 0,
        }
    }
}

/// The quickest way to the sets that meet one bar. Any plan is exact, also once the bar has improved.
#[derive(Debug, Clone, Copy)]
pub(super) struct Plan {
    pub questions: Questions,
    /// The greatest radius at which the balls of the last two steps are counted.
    pub radius: usize,
}

impl Plan {
    /// The plan that suits any bar, if not always best.
    pub fn plain(tables: &Tables) -> Self {
        Plan { questions: Questions::Bounds, radius: tables.radii.for_prefixes }
    }

    /// The plan for this bar.
    pub fn new(tables: &Tables, bar: Figures) -> Self {
        let Tables { space, radii, .. } = tables;
        let strengths = Strengths::new(tables, bar);

        // A count of witnesses settles both figures at once, but the bounds are quicker if they are strong.
        let open_bounds_are_strong =
            sum_is_quick(space) && strengths.open_sum >= OPEN_STRENGTH_TO_BEAT_A_COUNT;
        let bounds_are_strong =
            strengths.closing_sum >= LEAST_OVERLAP_STRENGTH || open_bounds_are_strong;
        if !bounds_are_strong
            && witnesses_pay(tables, radii.closing as u64)
            && a_count_pays(tables, bar)
        {
            let questions = Questions::Count { closing: radii.closing, bar };
            return Plan { questions, ..Plan::plain(tables) };
        }
        match space.search.ranking {
            Ranking::Mean => Plan::for_the_sum(tables, &strengths),
            Ranking::Diameter => Plan::for_the_diameter(tables, &strengths, bar),
        }
    }

    /// The plan for the sets whose sum decides.
    fn for_the_sum(tables: &Tables, strengths: &Strengths) -> Self {
        let mut plan = Plan::plain(tables);
        let closing_is_weak =
            strengths.closing_sum < strengths.open_sum.min(LEAST_OVERLAP_STRENGTH);
        if has_overlaps(tables) && closing_is_weak {
            plan.radius = tables.radii.closing - 1;
        }
        plan
    }

    /// The plan for a bar whose diameter ranks first.
    fn for_the_diameter(tables: &Tables, strengths: &Strengths, bar: Figures) -> Self {
        let Tables { space, radii, tuning, .. } = tables;
        let diameter = bar.diameter;
        let closing = radii.closing as u64;
        let plain = Plan::plain(tables);
        if !witnesses_pay(tables, diameter) {
            return plain;
        }

        // No set has a smaller diameter than the closing radius. With such a bar, a set must both cover
        // the ring there and meet the sum, and rule 7 needs no help if either demand is sharp.
        if diameter <= closing {
            if strengths.cover >= LEAST_OVERLAP_STRENGTH {
                return plain;
            }
            if has_overlaps(tables) && strengths.open_sum >= LEAST_OVERLAP_STRENGTH {
                return Plan { radius: radii.closing - 1, ..plain };
            }
        }
        // With a bar one wider, a set must either cover the ring at the closing radius or meet the sum.
        // Rule 7 may be sharp even for that.
        if diameter == closing + 1 && strengths.closing_sum >= LEAST_OVERLAP_STRENGTH {
            return plain;
        }

        // No set of diameter D has a sum above nD, so such a bar asks only for the diameter.
        let any_sum_will_do = bar.distance_sum >= u128::from(space.n * diameter);
        let routes = routes_per_node(space, diameter);
        if any_sum_will_do || !can_ask_twice(space) || routes < tuning.two_questions_pay_from {
            if routes < MOST_ROUTES_FOR_WITNESSES {
                return Plan { questions: Questions::Witnesses { diameter }, ..plain };
            }
            return plain;
        }
        // Many sets have the bar's diameter, so witnesses are sought one radius lower.
        if diameter > closing && routes_per_node(space, diameter - 1) < MOST_ROUTES_FOR_WITNESSES {
            let questions = Questions::Both { diameter };
            return Plan { questions, ..Plan::for_the_sum(tables, strengths) };
        }
        plain
    }
}

/// Whether the walk can ask two questions. With three steps it hands each prefix to rule 8 for good.
pub(super) fn can_ask_twice(space: &Space) -> bool {
    space.free_steps() > 3
}

/// Whether rule 8 at this radius repays its tables, and they fit.
fn witnesses_pay(tables: &Tables, radius: u64) -> bool {
    let Tables { space, tuning, .. } = tables;
    let bytes = (space.free_steps() as u64 * space.n).saturating_mul(radius);
    space.n >= tuning.witnesses_pay_from && bytes < WITNESSES_MOST_BYTES
}

/// Whether a count of witnesses holds for this bar, and a typical set soon shows more than it may.
fn a_count_pays(tables: &Tables, bar: Figures) -> bool {
    let Tables { space, radii, tuning, .. } = tables;
    let closing = radii.closing as u64;
    let ranks_by_mean = space.search.ranking == Ranking::Mean;
    if !radii.closing_is_stored() || !(ranks_by_mean || bar.diameter == closing + 1) {
        return false;
    }
    let routes = routes_per_node(space, closing);
    let greatest_allowance = allowance(tables, std::iter::empty(), bar);
    // Routes that end at random miss one node in e^routes.
    let counted_nodes = (greatest_allowance + 1) as f64 * routes.exp();
    let most_nodes = MOST_COUNTED_NODES.min(tuning.most_counted_share * space.max_step() as f64);
    routes < MOST_ROUTES_FOR_A_COUNT && counted_nodes < most_nodes
}

/// The [strength](overlap_strength) of rule 7 for each of its demands.
#[derive(Default)]
struct Strengths {
    /// For covering the ring at the closing radius.
    cover: f64,
    /// For the bar's sum, if gains are compared at the closing radius or at the one before.
    closing_sum: f64,
    open_sum: f64,
}

impl Strengths {
    fn new(tables: &Tables, bar: Figures) -> Self {
        let Tables { space, radii, .. } = tables;
        let mut strengths = Strengths::default();
        let closing = radii.closing as u64;
        let slack = bar.distance_sum.saturating_sub(space.ideal().distance_sum) as f64;
        strengths.open_sum = overlap_strength(space, closing - 1, slack);
        if has_overlaps(tables) && radii.closing_is_counted() {
            let surplus = (routes_per_node(space, closing) - 1.0) * space.n as f64;
            strengths.cover = overlap_strength(space, closing, surplus);
            strengths.closing_sum = overlap_strength(space, closing, surplus + slack);
        }
        strengths
    }
}

/// Whether rule 7 is used at all.
fn has_overlaps(tables: &Tables) -> bool {
    tables.tuning.overlaps_pay_from < usize::MAX
}

/// The waste that rule 7 sees in a typical set at this radius, as a multiple of the waste that is allowed.
fn overlap_strength(space: &Space, radius: u64, allowed: f64) -> f64 {
    let routes_of = |steps: usize| {
        let ball =
            |radius| ideal_ball_size(steps, space.is_directed(), radius, MOST_RINGS * space.n);
        let with_half_step = if space.search.half && radius > 0 { ball(radius - 1) } else { 0 };
        (ball(radius) + with_half_step) as f64
    };
    // It sees the routes that leave out one of the last two steps. If they end at random, they miss one
    // node in e^(routes/n).
    let n = space.n as f64;
    let routes = 2.0 * routes_of(space.free_steps() - 1) - routes_of(space.free_steps() - 2);
    let reached = n * (1.0 - (-routes / n).exp());
    (routes - reached) / (allowed + 1.0)
}

/// The size of the ideal ball, in rings.
fn routes_per_node(space: &Space, radius: u64) -> f64 {
    space.ideal_ball(radius, MOST_RINGS * space.n) as f64 / space.n as f64
}
