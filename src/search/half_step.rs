//! Degree 5: two steps and n/2, measured by their lattice.
//!
//! Joining each node with its opposite gives the two-step network of n/2 nodes, the *quotient*. A
//! vector of its lattice leads to node 0 or to node n/2, and is called *even* or *odd* for that.

use super::figures::Figures;
use crate::arithmetic::{gcd, least_passing};
use crate::circulant::two_step::{Cell, Lattice, sum_of_quadratic};

/// The room that is reserved for the squares near one radius. It only saves reallocations.
const USUAL_SQUARES: usize = 24;

/// The quotient of `C(n; a, b, n/2)`, if that is connected.
pub(super) fn quotient(n: u64, [a, b]: [u64; 2]) -> Option<Cell> {
    let half = n / 2;
    if gcd(gcd(a, b), half) != 1 {
        return None;
    }
    Some(Cell::new(&Lattice::new(half, a % half, b % half)))
}

/// Figures that the network cannot beat, if it is connected: a node is no nearer than its image.
pub(super) fn bound(n: u64, steps: [u64; 2]) -> Option<Figures> {
    let quotient = quotient(n, steps)?;
    Some(Figures { diameter: quotient.diameter(), distance_sum: 2 * quotient.distance_sum() })
}

/// The number of routes of at most `radius ≥ 1` hops, which is the ball's size if no two meet.
fn ideal_ball(radius: i128) -> i128 {
    4 * radius * radius + 2
}

/// Rule 13: figures that no network beats whose quotient's lattice holds `(i, j)`, for `i ≥ j`.
pub(super) fn bound_from_vector(n: u64, (i, j): (u64, u64)) -> Figures {
    let sum = i128::from(i + j);
    let difference = i128::from((i - j).max(1));
    // From this radius on, the vector makes routes meet.
    let onset = sum / 2 + 1;
    let largest_ball = |radius: i128| {
        if radius == 0 {
            1
        } else if radius < onset {
            ideal_ball(radius)
        } else {
            let lost_routes = (2 * radius - sum) * (2 * radius - difference) - 1;
            ideal_ball(radius) - lost_routes
        }
    };
    let outside = |radius: i128| i128::from(n) - largest_ball(radius);
    let diameter = least_passing(|radius| outside(radius.into()) <= 0);

    // The nodes outside are one quadratic in the radius before the onset, and another from there.
    let end = i128::from(diameter);
    let split = onset.min(end);
    let distance_sum = outside(0)
        + sum_of_quadratic(outside, 1, split - 1)
        + sum_of_quadratic(outside, split, end - split);
    Figures { diameter, distance_sum: distance_sum as u128 }
}

/// The exact figures of `C(n; a, b, n/2)`, given its quotient, unless `may_win` turns down a bound.
///
/// Each radius from half the shortest vector's length takes a count of its own, after which
/// `may_win` is asked. A good network has few of those.
pub(super) fn figures(
    n: u64,
    [a, b]: [u64; 2],
    quotient: &Cell,
    may_win: impl Fn(Figures) -> bool,
) -> Option<Figures> {
    let [short, long] = quotient.basis().map(|(i, j)| BasisVector {
        point: Point { u: (i + j) as i64, v: (i - j) as i64 },
        is_even: (i * i128::from(a) + j * i128::from(b)) % i128::from(n) == 0,
    });
    let quotient_diameter = quotient.diameter();

    // Below the onset no two routes meet.
    let onset = (short.point.hops() as u64).div_ceil(2);
    let outside_ideal = |radius: i128| i128::from(n) - ideal_ball(radius);
    let below_onset = sum_of_quadratic(outside_ideal, 1, i128::from(onset) - 1);
    let mut distance_sum = u128::from(n - 1) + below_onset as u128;

    let mut radius = onset;
    loop {
        // A ball has both nodes over each node of the quotient's smaller ball, and the fresh ones.
        let mut ball = 2 * quotient.ball_size(radius - 1);
        if radius <= quotient_diameter {
            ball += fresh_nodes(short, long, radius as i64);
        }
        if ball == n {
            return Some(Figures { diameter: radius, distance_sum });
        }
        distance_sum += u128::from(n - ball);
        radius += 1;
        if !may_win(Figures { diameter: quotient_diameter.max(radius), distance_sum }) {
            return None;
        }
    }
}

/// The route of `i` first steps and `j` second steps, as `u = i + j` and `v = i − j`. In these
/// coordinates the routes within a radius fill a square. The order is lexicographic.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Point {
    u: i64,
    v: i64,
}

impl Point {
    /// The route of no hops.
    const ORIGIN: Point = Point { u: 0, v: 0 };

    /// The length of the route, `|i| + |j|`.
    fn hops(self) -> i64 {
        self.u.abs().max(self.v.abs())
    }
}

/// A vector of the reduced basis of the quotient's lattice.
#[derive(Clone, Copy)]
struct BasisVector {
    point: Point,
    is_even: bool,
}

impl BasisVector {
    /// Whether that multiple of the vector leads to node n/2.
    fn is_odd_times(self, factor: i64) -> bool {
        !self.is_even && factor % 2 != 0
    }
}

/// The routes within `reach` hops of a lattice point.
struct Square {
    centre: Point,
    reach: i64,
}

/// Consecutive routes on one side of a square, by their numbers, with both ends.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Stretch {
    first: i64,
    last: i64,
}

/// The nodes that routes of exactly `radius` hops of the two steps reach, over nodes of the quotient
/// that fewer hops do not reach.
///
/// Those routes are every second point on the edge of the square round the origin. One is left out
/// if it lies in any of the [`covering_squares`].
fn fresh_nodes(short: BasisVector, long: BasisVector, radius: i64) -> u64 {
    let mut squares = covering_squares(short, long, radius);
    let mut covered = Vec::with_capacity(squares.len());
    let mut fresh = 0;
    for _side in 0..4 {
        // Route t of this side is the point (radius, 2t − radius), for t from 1 to radius.
        covered.clear();
        for &Square { centre, reach } in &squares {
            if (radius - centre.u).abs() <= reach {
                covered.push(Stretch {
                    first: (centre.v - reach + radius + 1).div_euclid(2),
                    last: (centre.v + reach + radius).div_euclid(2),
                });
            }
        }
        covered.sort_unstable();
        fresh += count_uncovered(&covered, radius);
        // A quarter turn brings the next side to the same place.
        for square in &mut squares {
            square.centre = Point { u: -square.centre.v, v: square.centre.u };
        }
    }
    fresh as u64
}

/// The squares round the other lattice points whose routes are not counted at this radius.
///
/// A route inside such a square leads over a node that fewer hops reach. One on the edge of an even
/// point's square shares its node with another of the same length, so it is left out if that point
/// comes after the origin.
fn covering_squares(short: BasisVector, long: BasisVector, radius: i64) -> Vec<Square> {
    let mut squares = Vec::with_capacity(USUAL_SQUARES);
    // The lattice lies on lines parallel to `short`, which are at least half of `long` apart.
    let last_line = 4 * radius / long.point.hops();
    for line in -last_line..=last_line {
        let farthest = if line == 0 {
            // On this line, the nearest even and odd points cover all that the others do.
            2
        } else {
            (2 * radius + line.abs() * long.point.hops()) / short.point.hops()
        };
        for along in -farthest..=farthest {
            let centre = Point {
                u: along * short.point.u + line * long.point.u,
                v: along * short.point.v + line * long.point.v,
            };
            if centre == Point::ORIGIN || centre.hops() > 2 * radius {
                continue;
            }
            let is_even = short.is_odd_times(along) == long.is_odd_times(line);
            let covers_its_edge = is_even && centre > Point::ORIGIN;
            let reach = if covers_its_edge { radius } else { radius - 1 };
            squares.push(Square { centre, reach });
        }
    }
    squares
}

/// How many of the numbers from 1 to `end` lie in none of these sorted stretches.
fn count_uncovered(stretches: &[Stretch], end: i64) -> i64 {
    let mut uncovered = 0;
    // The numbers before this one are dealt with.
    let mut next = 1;
    for &Stretch { first, last } in stretches {
        uncovered += (first.min(end + 1) - next).max(0);
        next = next.max(first).max(last + 1);
    }
    uncovered + (end + 1 - next).max(0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::oracle;

    /// Checks the figures of `C(2·half; a, b, half)`, and that no bound on them is too high.
    fn check(half: u64, a: u64, b: u64) {
        let n = 2 * half;
        let Some((diameter, distance_sum)) = oracle::figures(n, &[a, b, half], false) else {
            assert!(quotient(n, [a, b]).is_none(), "{n} {a} {b}");
            return;
        };
        let cell = quotient(n, [a, b]).unwrap();
        let found = figures(n, [a, b], &cell, |_| true);
        assert_eq!(found, Some(Figures { diameter, distance_sum }), "{n} {a} {b}");

        let mut bounds = vec![bound(n, [a, b]).unwrap()];
        for (i, j) in cell.basis() {
            let greater = i.abs().max(j.abs()) as u64;
            let lesser = i.abs().min(j.abs()) as u64;
            bounds.push(bound_from_vector(n, (greater, lesser)));
        }
        for bound in bounds {
            assert!(bound.diameter <= diameter, "{n} {a} {b}");
            assert!(bound.distance_sum <= distance_sum, "{n} {a} {b}");
        }
    }

    #[test]
    fn figures_and_bounds_of_every_small_network_match_a_queue() {
        for half in 3..40 {
            for a in 1..half {
                for b in a + 1..half {
                    check(half, a, b);
                }
            }
        }
    }

    #[test]
    fn figures_and_bounds_of_random_networks_match_a_queue() {
        let mut random = fastrand::Rng::with_seed(14);
        for _ in 0..3000 {
            let half = random.u64(40..3000);
            let a = random.u64(1..half);
            let b = random.u64(1..half);
            if a != b {
                check(half, a, b);
            }
        }
    }
}
