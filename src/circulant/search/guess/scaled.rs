//! Scaled lattices, for large n and few steps.
//!
//! The hop counts that lead back to node 0 form a lattice of determinant n, and its shape decides
//! the distances. So take the shape of a good small network, scale it, and round its basis at
//! random until the determinant is n. The same rounding of a network's own basis gives its
//! neighbours in shape. Floats only propose steps here, and use no operation that differs by machine.

use std::ops::ControlFlow;

use super::local;
use super::trial::{Found, Trial};
use crate::arithmetic::gcd;
use crate::circulant::search::many_steps::Tables;
use crate::circulant::search::space::{Figures, Space};
use crate::circulant::search::{Ranking, Search};

/// With more steps a basis has such small entries that rounding leaves nothing of its shape.
pub(super) const MAX_STEPS: usize = 7;

type Basis = Vec<Vec<f64>>;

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

/// A short basis of the hop counts that lead to node 0 modulo `n`.
fn reduced_basis(n: u64, steps: &[u64]) -> Basis {
    // Euclid's algorithm on the nodes that the rows reach, starting from single hops and a whole lap.
    let unit = |index: usize| {
        (0..steps.len()).map(|own| f64::from(u8::from(own == index))).collect::<Vec<_>>()
    };
    let (mut pivot, mut basis): ((i64, Vec<f64>), Basis) =
        ((n as i64, vec![0.0; steps.len()]), Vec::new());
    for (index, &step) in steps.iter().enumerate() {
        let mut row = ((step % n) as i64, unit(index));
        while row.0 != 0 {
            let times = pivot.0 / row.0;
            pivot.0 -= times * row.0;
            subtract(&mut pivot.1, times as f64, &row.1);
            std::mem::swap(&mut pivot, &mut row);
        }
        basis.push(row.1);
        reduce(&mut basis);
        basis.iter().rev().for_each(|own| shorten(&mut pivot.1, own));
    }
    basis
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn subtract(row: &mut [f64], times: f64, other: &[f64]) {
    row.iter_mut().zip(other).for_each(|(entry, other)| *entry -= times * other);
}

fn shorten(row: &mut [f64], other: &[f64]) {
    subtract(row, (dot(row, other) / dot(other, other)).round(), other);
}

/// The reduction of Lenstra, Lenstra and Lovász.
fn reduce(basis: &mut Basis) {
    let mut place = 1;
    // Rounding errors could keep it from ending, and any basis will do.
    for _ in 0..1000 {
        if place >= basis.len() {
            return;
        }
        let mut upright: Basis = Vec::new();
        for index in 0..=place {
            let mut row = basis[index].clone();
            for (own, axis) in basis.iter().zip(&upright).rev().filter(|_| index == place) {
                let times = (dot(&row, axis) / dot(axis, axis)).round();
                subtract(&mut row, times, own);
            }
            basis[index].clone_from(&row);
            // The last row keeps its part along the one before it, for the comparison below.
            for axis in upright.iter().take(if index == place { place - 1 } else { index }) {
                let times = dot(&row, axis) / dot(axis, axis);
                subtract(&mut row, times, axis);
            }
            upright.push(row);
        }
        if dot(&upright[place], &upright[place])
            < 0.99 * dot(&upright[place - 1], &upright[place - 1])
        {
            basis.swap(place - 1, place);
            place = (place - 1).max(1);
        } else {
            place += 1;
        }
    }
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

/// Up to their sign, the cofactors of one more row below these, by elimination.
fn cofactors(rows: &mut [[f64; MAX_STEPS]]) -> Option<[i64; MAX_STEPS]> {
    let (count, mut minor) = (rows.len(), 1.0);
    for column in 0..count {
        let pivot = (column..count)
            .max_by(|&a, &b| rows[a][column].abs().total_cmp(&rows[b][column].abs()))?;
        rows.swap(column, pivot);
        let own = rows[column];
        if own[column].abs() < 1e-6 {
            return None;
        }
        minor *= own[column];
        for index in (0..count).filter(|&index| index != column) {
            let times = rows[index][column] / own[column];
            subtract(&mut rows[index], times, &own);
        }
    }
    let mut cofactors = [0; MAX_STEPS];
    for index in 0..=count {
        let exact = rows.get(index).map_or(minor, |row| -minor * row[count] / row[index]);
        cofactors[index] = Some(exact.round()).filter(|cofactor| cofactor.abs() < 1e12)? as i64;
    }
    Some(cofactors)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reduced_basis_is_short_and_spans_the_lattice() {
        for (n, steps) in [
            (1_000_000, &[1, 4567, 345_679][..]),
            (5040, &[16, 315, 1001, 2222]),
            (99_991, &[3, 58, 1200, 7777, 40_001]),
        ] {
            let basis = reduced_basis(n, steps);
            let exact: Vec<f64> = steps.iter().map(|&step| step as f64).collect();
            assert!(basis.iter().all(|row| dot(row, &exact) % n as f64 == 0.0));
            assert!(basis.iter().map(|row| dot(row, row).sqrt()).product::<f64>() < 2.0 * n as f64);
            let mut rows: Vec<_> = basis[1..]
                .iter()
                .map(|row| std::array::from_fn(|at| row.get(at).copied().unwrap_or(0.0)))
                .collect();
            let determinant = cofactors(&mut rows)
                .map(|cofactors| dot(&cofactors.map(|own| own as f64), &basis[0]).abs());
            assert!(determinant.is_none_or(|determinant| determinant == n as f64));
        }
    }
}
