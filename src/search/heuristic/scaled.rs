//! Scaled lattices, for large n and few steps.
//!
//! The hop counts that lead back to node 0 form a lattice of determinant n, and its shape decides
//! the distances. So take the shape of a good small network, scale it, and round its basis at
//! random until the determinant is n. The same rounding of a network's own basis gives its
//! neighbours in shape. Floats only propose steps here, and use no operation that differs by machine.

use std::ops::ControlFlow;

use super::basis::{Basis, cofactors, reduced_basis};
use super::local;
use super::trial::{Found, Trial};
use crate::arithmetic::gcd;
use crate::search::exact::many_steps::Tables;
use crate::search::space::{Figures, Space};
use crate::search::{Ranking, Search};

/// With more steps a basis has such small entries that rounding leaves nothing of its shape.
pub(super) const MAX_STEPS: usize = 7;

pub(super) fn search(trial: &mut Trial<'_>, known: Option<&Found>) -> ControlFlow<()> {
    let space = trial.space;
    // The step n/2 joins opposite nodes, so the other steps make a network of half the size.
    let size = space.n >> u32::from(space.search.half);
    if space.free_steps() > MAX_STEPS {
        return trial.spend(0);
    }
    let mut current = known.map_or(Figures::WORST, |known| known.figures);
    let mut shape = match known {
        Some(known) => reduced_basis(size, &known.set),
        None => small_shape(trial, size)?,
    };
    loop {
        let Some(mut set) = rounded(trial, &shape, size)? else { continue };
        set.iter_mut().for_each(|step| *step += size * trial.random.below(space.n / size));
        if let Some(figures) = trial.try_set(&set, current)? {
            // A poor first rounding should not replace the shape that it came from.
            if current != Figures::WORST && trial.random.below(2) == 0 {
                shape = reduced_basis(size, &set);
            }
            current = figures;
        }
    }
}

/// The basis of a good smaller network, scaled to this size. Finding it takes half of the effort.
/// The smallest comes from a local search, and each larger one from the one before it.
fn small_shape(trial: &mut Trial<'_>, size: u64) -> ControlFlow<(), Basis> {
    let (count, least) = (trial.space.free_steps(), 60 << trial.space.free_steps());
    let is_smallest = size <= 40 * least;
    let sizes = if is_smallest { least..=4 * least } else { size / 20..=size / 10 };
    let small = trial.random.within(sizes).min(size).max(2 * count as u64 + 1);
    let kind =
        Search::new(count, trial.space.search.direction).expect("the search has as many steps");
    let ranking = if is_smallest { Ranking::Mean } else { trial.space.search.ranking };
    let space = Space { n: small, search: kind.ranking(ranking).kernel(trial.space.search.kernel) };
    let mut inner =
        Trial::new(&space, trial.random.below(u64::MAX), trial.effort_left / 2, trial.observer);
    let _ = if is_smallest {
        local::by_kernel(&mut inner, &Tables::new(space), None)
    } else {
        search(&mut inner, None)
    };
    trial.was_stopped |= inner.was_stopped;
    trial.spend(trial.effort_left / 2)?;
    let mut basis =
        reduced_basis(small, &inner.best.map_or_else(|| space.plain_set(), |best| best.set));
    // Newton's method for the root, from above.
    let ratio = size as f64 / small as f64;
    let step = |root: f64, _| {
        root + (ratio / (1..count).fold(1.0, |power, _| power * root) - root) / count as f64
    };
    let scale = (0..200).fold(ratio.max(1.0), step);
    basis.iter_mut().flatten().for_each(|entry| *entry *= scale);
    ControlFlow::Continue(basis)
}

/// Rounds all rows but one at random, and looks near that one for a row that makes the determinant
/// `size`. The cofactors of that row are then the steps.
fn rounded(trial: &mut Trial<'_>, shape: &Basis, size: u64) -> ControlFlow<(), Option<Vec<u64>>> {
    let (count, last) = (shape.len(), trial.random.index(shape.len()));
    let blur = 0.5 + 2.0 * trial.random.fraction() * trial.random.fraction();
    let mut rows = [[0.0; MAX_STEPS]; MAX_STEPS];
    for (row, own) in rows.iter_mut().zip((0..count).filter(|&index| index != last)) {
        for (entry, exact) in row.iter_mut().zip(&shape[own]) {
            *entry = (exact + blur * (trial.random.fraction() - trial.random.fraction())).round();
        }
    }
    trial.spend(20 * (count * count) as u64)?;
    let Some(cofactors) = cofactors(&mut rows[..count - 1]) else {
        return ControlFlow::Continue(None);
    };
    let cofactors = &cofactors[..count];
    let near = cofactors
        .iter()
        .zip(&shape[last])
        .map(|(cofactor, entry)| cofactor * entry.round() as i64)
        .sum::<i64>();
    let gap = size as i64 * near.signum() - near;
    let is_cyclic = || {
        cofactors.iter().fold(size, |common, cofactor| gcd(common, cofactor.unsigned_abs())) == 1
    };
    let steps =
        || cofactors.iter().map(|cofactor| cofactor.rem_euclid(size as i64) as u64).collect();
    ControlFlow::Continue(
        (closes(gap, cofactors, if count < 4 { 2 } else { 1 }) && is_cyclic()).then(steps),
    )
}

/// Whether the cofactors, each taken at most `reach` times either way, add up to the gap.
fn closes(gap: i64, cofactors: &[i64], reach: i64) -> bool {
    let Some((first, rest)) = cofactors.split_first() else { return gap == 0 };
    gap.abs() <= reach * cofactors.iter().map(|cofactor| cofactor.abs()).sum::<i64>()
        && (-reach..=reach).any(|times| closes(gap - times * first, rest, reach))
}
