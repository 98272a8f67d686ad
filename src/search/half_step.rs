//! Degree 5: two steps and n/2, measured by their lattice.
//!
//! Joining each node with its opposite gives the two-step network of n/2 nodes, the *quotient*. A
//! vector of its lattice leads to node 0 or to node n/2, and is called *even* or *odd* for that.

use super::space::Figures;
use crate::arithmetic::{gcd, least_passing};
use crate::circulant::two_step::{Cell, Lattice, sum_of_quadratic};

pub(super) fn quotient(n: u64, [a, b]: [u64; 2]) -> Option<Cell> {
    let half = n / 2;
    (gcd(gcd(a, b), half) == 1).then(|| Cell::new(&Lattice::new(half, a % half, b % half)))
}

/// Figures that the network cannot beat, if it is connected: a node is no nearer than its image.
pub(super) fn bound(n: u64, steps: [u64; 2]) -> Option<Figures> {
    quotient(n, steps)
        .map(|cell| Figures { diameter: cell.diameter(), distance_sum: 2 * cell.distance_sum() })
}

/// Rule 12: figures that no network beats whose quotient's lattice holds `(i, j)`, for `i ≥ j`.
pub(super) fn bound_from_vector(n: u64, (i, j): (u64, u64)) -> Figures {
    let (long, short) = (i128::from(i + j), i128::from((i - j).max(1)));
    let onset = long / 2 + 1;
    let ball = |radius: i128| match radius {
        0 => 1,
        _ if radius < onset => 4 * radius * radius + 2,
        _ => 4 * radius * radius + 3 - (2 * radius - long) * (2 * radius - short),
    };
    let outside = |radius: i128| i128::from(n) - ball(radius);
    let diameter = least_passing(|radius| outside(radius.into()) <= 0);
    let (end, onset) = (i128::from(diameter), onset.min(diameter.into()));
    let sum = outside(0)
        + sum_of_quadratic(outside, 1, onset - 1)
        + sum_of_quadratic(outside, onset, end - onset);
    Figures { diameter, distance_sum: sum as u128 }
}

/// The exact figures of `C(n; a, b, n/2)`, given its quotient, unless `may_win` turns down a bound.
///
/// Each radius from half the shortest vector's length takes a count of its own. A good network has
/// few of those.
pub(super) fn figures(
    n: u64,
    [a, b]: [u64; 2],
    quotient: &Cell,
    may_win: impl Fn(Figures) -> bool,
) -> Option<Figures> {
    let is_even =
        |(i, j): (i128, i128)| (i * i128::from(a) + j * i128::from(b)) % i128::from(n) == 0;
    let ([short, long], farthest) = (quotient.basis(), quotient.diameter());
    let parities = [is_even(short), is_even(long)];
    let onset = ((short.0.abs() + short.1.abs()) as u64).div_ceil(2);
    // Below the onset no two routes meet.
    let ideal = |radius: i128| i128::from(n) - 4 * radius * radius - 2;
    let mut sum = u128::from(n - 1) + sum_of_quadratic(ideal, 1, i128::from(onset) - 1) as u128;
    let mut inner = quotient.ball_size(onset - 1);
    for radius in onset.. {
        // Both nodes over each node of the quotient's smaller ball, and those first reached now.
        let outside = n
            - 2 * inner
            - if radius > farthest { 0 } else { fresh_nodes([short, long], parities, radius) };
        if outside == 0 {
            return Some(Figures { diameter: radius, distance_sum: sum });
        }
        sum += u128::from(outside);
        if !may_win(Figures { diameter: farthest.max(radius + 1), distance_sum: sum }) {
            break;
        }
        inner = quotient.ball_size(radius);
    }
    None
}

/// The nodes that routes of exactly `radius` hops of the two steps reach, over nodes of the quotient
/// that fewer hops do not reach.
///
/// In the coordinates `(i + j, i − j)` those routes are every second point on the edge of a square.
/// One is left out if it lies inside the square round another lattice point, or on the edge of that
/// round an even one which comes later.
fn fresh_nodes(basis: [(i128, i128); 2], parities: [bool; 2], radius: u64) -> u64 {
    let [short, long] = basis.map(|(i, j)| ((i + j) as i64, (i - j) as i64));
    let (radius, size) = (radius as i64, |(u, v): (i64, i64)| u.abs().max(v.abs()));
    let mut squares = Vec::with_capacity(24);
    // Lines parallel to `short` are at least half of `long` apart.
    let lines = 4 * radius / size(long);
    for line in -lines..=lines {
        // Along the line through 0, the nearest even and odd points cover all that the others do.
        let reach =
            if line == 0 { 2 } else { (2 * radius + line.abs() * size(long)) / size(short) };
        for along in (-reach..=reach).filter(|&along| (along, line) != (0, 0)) {
            let centre = (along * short.0 + line * long.0, along * short.1 + line * long.1);
            let is_even = (parities[0] || along % 2 == 0) == (parities[1] || line % 2 == 0);
            if size(centre) <= 2 * radius {
                squares.push((centre, radius - i64::from(!is_even || centre < (0, 0))));
            }
        }
    }
    let (mut fresh, mut covered) = (0, Vec::with_capacity(squares.len()));
    for _ in 0..4 {
        // The side's points are (radius, 2t − radius) for t from 1 to radius.
        let near = squares.iter().filter(|&&((u, _), reach)| (radius - u).abs() <= reach);
        covered.clear();
        covered.extend(near.map(|&((_, v), reach)| {
            ((v - reach + radius + 1).div_euclid(2), (v + reach + radius).div_euclid(2))
        }));
        covered.sort_unstable();
        let mut next = 1;
        for &(first, last) in &covered {
            fresh += (first.min(radius + 1) - next).max(0);
            next = next.max(first).max(last + 1);
        }
        fresh += (radius + 1 - next).max(0);
        squares.iter_mut().for_each(|((u, v), _)| (*u, *v) = (-*v, *u));
    }
    fresh as u64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;

    #[test]
    fn figures_and_bounds_match_a_queue() {
        let mut random = fastrand::Rng::with_seed(14);
        let small = (3..40u64)
            .flat_map(|half| (1..half).flat_map(move |a| (a + 1..half).map(move |b| (half, a, b))));
        let large = std::iter::repeat_with(|| {
            let half = random.u64(40..3000);
            (half, random.u64(1..half), random.u64(1..half))
        });
        for (half, a, b) in small.chain(large.take(3000)).filter(|&(_, a, b)| a != b) {
            let (n, cell) = (2 * half, quotient(2 * half, [a, b]));
            let found = cell.and_then(|cell| figures(n, [a, b], &cell, |_| true));
            let pair = |figures: Figures| (figures.diameter, figures.distance_sum);
            assert_eq!(found.map(pair), oracle::figures(n, &[a, b, half], false), "{n} {a} {b}");
            let Some((cell, found)) = cell.zip(found) else { continue };
            let from_vector = |(i, j): (i128, i128)| {
                bound_from_vector(n, (i.abs().max(j.abs()) as u64, i.abs().min(j.abs()) as u64))
            };
            for least in cell.basis().map(from_vector).into_iter().chain(bound(n, [a, b])) {
                assert!(
                    least.diameter <= found.diameter && least.distance_sum <= found.distance_sum,
                    "{n} {a} {b}"
                );
            }
        }
    }
}
