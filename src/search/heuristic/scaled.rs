//! Scaled lattices, for large n and few steps.
//!
//! The hop counts that lead back to node 0 form a lattice of determinant n, and its shape decides
//! the distances. So take the shape of a good small network, scale it, and round its basis at
//! random until the determinant is n. The same rounding of a network's own basis gives its
//! neighbours in shape. Floats only propose steps here, and use no operation that differs by machine.

use std::ops::ControlFlow;

use super::basis::{Basis, cofactors, reduced_basis};
use super::poller::Poller;
use super::round::{HeuristicMethod, StandaloneRound};
use super::tile;
use super::trial::{MeasuredSet, Trial};
use crate::arithmetic::{Random, gcd};
use crate::search::figures::Figures;
use crate::search::space::Space;
use crate::search::{Ranking, Search};

/// With more steps a basis has such small entries that rounding leaves nothing of its shape.
pub(super) const MAX_STEPS: usize = 7;

/// The smallest network has from 1 to [`SMALLEST_SPREAD`] times this many nodes, doubled for each
/// step. With more nodes its shape is finer, but local search is less likely to find a good one.
const SMALLEST_NODES: u64 = 60;
const SMALLEST_SPREAD: u64 = 4;

/// Up to this many times the least size, a shape comes straight from the smallest network.
const MOST_DIRECT_GROWTH: u64 = 40;

/// Beyond that, it comes from a network that is smaller by a factor between these two. A greater
/// factor needs fewer networks in between, but magnifies the flaws of each shape more.
const LEAST_GROWTH: u64 = 10;
const MOST_GROWTH: u64 = 20;

/// Newton's method falls slowly from far above a root. This many iterations reach any that is needed.
const NEWTON_ITERATIONS: usize = 200;

/// An entry moves by up to the *blur* before it is rounded. The blur is at least the first number,
/// and exceeds that by up to the second. Less keeps the shape better, and more gives more lattices.
const LEAST_BLUR: f64 = 0.5;
const MOST_EXTRA_BLUR: f64 = 2.0;

/// The effort of one rounding, for each entry of the basis.
const EFFORT_PER_ENTRY: u64 = 20;

/// The effort of a look at a network's [`tile`], and of each of its columns. They are rough times, in the
/// units of which a traversed node costs 2.
const EFFORT_PER_TILE: u64 = 5000;
const EFFORT_PER_COLUMN: u64 = 10;

/// Each entry of the free row may move by 1 to mend the determinant. With fewer steps than this it
/// may move by 2, since so few entries would seldom succeed.
const STEPS_FOR_SHORT_REACH: usize = 4;

/// A round's place in the search by scaled lattices.
pub(super) enum ScaledSearch {
    /// The first half of the effort goes to a round on a smaller network, for its shape.
    FindingShape(Box<StandaloneRound>),
    /// The rest goes to roundings of a shape.
    Rounding {
        /// A basis whose determinant is about the [`lattice_size`].
        shape: Basis,
        /// The best figures that a rounding has had, which the next must meet.
        bar: Figures,
    },
}

impl ScaledSearch {
    /// Begins with the shape of `start`, or else with the search for a shape.
    pub fn new(trial: &mut Trial, start: Option<&MeasuredSet>) -> Self {
        let Some(start) = start else {
            return ScaledSearch::FindingShape(Box::new(smaller_round(trial)));
        };
        let shape = reduced_basis(lattice_size(&trial.space), &start.set);
        ScaledSearch::Rounding { shape, bar: start.figures }
    }

    /// Makes one move: it tries one rounding. Before there is a shape, it goes on with the smaller
    /// round, which breaks between its own moves and keeps its own place.
    pub fn advance(&mut self, trial: &mut Trial, poller: &mut Poller<'_>) -> ControlFlow<()> {
        match self {
            ScaledSearch::FindingShape(smaller) => {
                smaller.run_within(poller)?;
                trial.spend(trial.effort_left() / 2);
                let shape = scaled_shape(smaller, lattice_size(&trial.space));
                *self = ScaledSearch::Rounding { shape, bar: Figures::WORST };
                ControlFlow::Continue(())
            }
            ScaledSearch::Rounding { shape, bar } => try_rounding(shape, bar, trial, poller),
        }
    }
}

/// The determinant of the lattice. The step n/2 of an odd degree joins opposite nodes, so then the
/// other steps make a network of half the size.
fn lattice_size(space: &Space) -> u64 {
    if space.search.half { space.n / 2 } else { space.n }
}

/// Starts the round whose best network gives the shape. The smallest network comes from a local
/// search, and each larger one from scaling the one before it.
fn smaller_round(trial: &mut Trial) -> StandaloneRound {
    let search = trial.space.search;
    let count = trial.space.free_steps();
    let size = lattice_size(&trial.space);

    let least = SMALLEST_NODES << count;
    let is_smallest = size <= MOST_DIRECT_GROWTH * least;
    let sizes = if is_smallest {
        least..=SMALLEST_SPREAD * least
    } else {
        size / MOST_GROWTH..=size / LEAST_GROWTH
    };
    let fewest_nodes_for_steps = 2 * count as u64 + 1;
    let n = trial.random.within(sizes).min(size).max(fewest_nodes_for_steps);

    // The diameter of a small network is too coarse to tell shapes apart.
    let ranking = if is_smallest { Ranking::Mean } else { search.ranking };
    let method = if is_smallest { HeuristicMethod::Local } else { HeuristicMethod::Scaled };
    let plain = Search::new(count, search.direction).expect("the larger search has as many steps");
    let space = Space { n, search: plain.ranking(ranking).kernel(search.kernel) };
    let number = trial.random.below(u64::MAX);
    StandaloneRound::of_method(method, Trial::new(space, number, trial.effort_left() / 2))
}

/// The basis of the best network of a smaller round, scaled to the determinant `size`.
fn scaled_shape(smaller: &StandaloneRound, size: u64) -> Basis {
    let space = smaller.space();
    let mut basis = match smaller.best() {
        Some(best) => reduced_basis(space.n, &best.set),
        None => reduced_basis(space.n, &space.plain_set()),
    };
    let scale = nth_root(size as f64 / space.n as f64, space.free_steps());
    for entry in basis.iter_mut().flatten() {
        *entry *= scale;
    }
    basis
}

/// A root by Newton's method, from above. The last bits of `powf` differ by machine.
fn nth_root(value: f64, degree: usize) -> f64 {
    let mut root = value.max(1.0);
    for _ in 0..NEWTON_ITERATIONS {
        let mut power = 1.0;
        for _ in 1..degree {
            power *= root;
        }
        root += (value / power - root) / degree as f64;
    }
    root
}

/// Rounds the shape once, and measures the network if that gives one. A network that meets the bar
/// sets the new bar, and may lend its shape to the next roundings.
fn try_rounding(
    shape: &mut Basis,
    bar: &mut Figures,
    trial: &mut Trial,
    poller: &Poller<'_>,
) -> ControlFlow<()> {
    let size = lattice_size(&trial.space);
    let steps = rounded_steps(shape, size, &mut trial.random);
    trial.spend(EFFORT_PER_ENTRY * (shape.len() * shape.len()) as u64);
    if trial.is_over() {
        return ControlFlow::Continue(());
    }
    let Some(mut steps) = steps else { return ControlFlow::Continue(()) };
    // The lattice fixes each step only modulo its size, which leaves two choices for an odd degree.
    for step in &mut steps {
        *step += size * trial.random.below(trial.space.n / size);
    }
    if tile_shows_no_gain(&steps, *bar, trial) {
        return ControlFlow::Continue(());
    }
    let Some(figures) = trial.try_set(&steps, *bar, poller)? else {
        return ControlFlow::Continue(());
    };
    // The first network meets the bar however poor it is, so it must not replace the shape. A later
    // one does so half of the time, which lets the shape drift but not at every tie.
    let is_first = *bar == Figures::WORST;
    if !is_first && trial.random.below(2) == 0 {
        *shape = reduced_basis(size, &steps);
    }
    *bar = figures;
    ControlFlow::Continue(())
}

/// Whether the network's [`tile`] shows that it is no better than the bar, which spares its traversal.
/// A tie is dropped too, since it is nearly always the best lattice so far, rounded to itself again.
fn tile_shows_no_gain(steps: &[u64], bar: Figures, trial: &mut Trial) -> bool {
    let space = trial.space;
    if !tile::suits(&space) {
        return false;
    }
    let measurement = tile::measure(space.n, steps);
    trial.spend(EFFORT_PER_TILE + EFFORT_PER_COLUMN * measurement.columns);
    measurement.figures.is_some_and(|figures| space.rank(figures) >= space.rank(bar))
}

/// Rounds all rows at random but one, the *free row*, and looks near that one for a row that makes the
/// determinant `size`. The cofactors of that row are then the steps, if they connect the ring.
fn rounded_steps(shape: &Basis, size: u64, random: &mut Random) -> Option<Vec<u64>> {
    let count = shape.len();
    let free_row = random.index(count);
    // A product of two fractions is mostly small.
    let blur = LEAST_BLUR + MOST_EXTRA_BLUR * random.fraction() * random.fraction();
    let mut rows = [[0.0; MAX_STEPS]; MAX_STEPS];
    let other_rows = (0..count).filter(|&index| index != free_row);
    for (row, index) in rows.iter_mut().zip(other_rows) {
        for (entry, exact) in row.iter_mut().zip(&shape[index]) {
            *entry = (exact + blur * (random.fraction() - random.fraction())).round();
        }
    }
    let cofactors = cofactors(&mut rows[..count - 1])?;
    let cofactors = &cofactors[..count];

    let mut determinant = 0;
    for (cofactor, entry) in cofactors.iter().zip(&shape[free_row]) {
        determinant += cofactor * entry.round() as i64;
    }
    // Moving an entry of the free row by 1 changes the determinant by that entry's cofactor.
    let gap = size as i64 * determinant.signum() - determinant;
    let reach = if count < STEPS_FOR_SHORT_REACH { 2 } else { 1 };
    if !can_close(gap, cofactors, reach) {
        return None;
    }
    let steps: Vec<u64> =
        cofactors.iter().map(|cofactor| cofactor.rem_euclid(size as i64) as u64).collect();
    let common_divisor = steps.iter().fold(size, |common, &step| gcd(common, step));
    (common_divisor == 1).then_some(steps)
}

/// Whether the cofactors, each taken at most `reach` times either way, can add up to the gap.
fn can_close(gap: i64, cofactors: &[i64], reach: i64) -> bool {
    let Some((first, rest)) = cofactors.split_first() else { return gap == 0 };
    let total: i64 = cofactors.iter().map(|cofactor| cofactor.abs()).sum();
    if gap.abs() > reach * total {
        return false;
    }
    (-reach..=reach).any(|times| can_close(gap - times * first, rest, reach))
}
