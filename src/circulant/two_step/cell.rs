//! Undirected networks: ball sizes from a reduced basis, and closest lattice points.
//!
//! Routes of at most `r` hops form a diamond. Two of its points reach the same node when they
//! differ by a lattice vector, and three vectors are enough to count that exactly.

use super::{Lattice, Tile};
use crate::arithmetic::least_passing;

type Vector = (i128, i128);

/// A reduced basis of the lattice. Its coordinates are at most `n`, so products of two fit.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Cell {
    n: u64,
    /// The shortest vector.
    short: Vector,
    /// The shortest that is not parallel to it, signed so that `long − short` is the next.
    long: Vector,
}

/// The length of a vector in hops. Euclidean length breaks ties, as if the diamond's sides bulged a little.
fn length((i, j): Vector) -> (i128, i128) {
    (i.abs() + j.abs(), i * i + j * j)
}

/// `a − times·b`
fn minus(a: Vector, times: i128, b: Vector) -> Vector {
    (a.0 - times * b.0, a.1 - times * b.1)
}

fn cross(a: Vector, b: Vector) -> i128 {
    a.0 * b.1 - a.1 * b.0
}

/// The shortest of the vectors `point − t·direction`.
fn shortest_along(point: Vector, direction: Vector) -> Vector {
    // The best real t clears the coordinate that `direction` moves faster; on a diagonal it
    // projects. Length is convex in t, so the best integer is a neighbour.
    let (i, j) = direction;
    let below = match i.abs().cmp(&j.abs()) {
        std::cmp::Ordering::Greater => (point.0 * i.signum()).div_euclid(i.abs()),
        std::cmp::Ordering::Less => (point.1 * j.signum()).div_euclid(j.abs()),
        std::cmp::Ordering::Equal => {
            (point.0 * i.signum() + point.1 * j.signum()).div_euclid(2 * i.abs())
        }
    };
    let before = minus(point, below, direction);
    let after = minus(point, below + 1, direction);
    std::cmp::min_by_key(before, after, |&vector| length(vector))
}

/// The common part of equal diamonds around a few centres.
///
/// In the coordinates `(i + j, i − j)` diamonds are squares, so this is a rectangle, and the
/// points are those of its squares that have one colour on a chessboard.
#[derive(Clone, Copy)]
struct Overlap {
    /// How far apart the centres are in each of those coordinates.
    spread: (i128, i128),
    /// 1 if the rectangle's lowest corner is a point, else 0.
    corner: i128,
}

impl Overlap {
    /// The overlap of the diamonds around the origin and the given centres.
    fn new(centres: &[Vector]) -> Self {
        let extent = |sign: i128| {
            let values = centres.iter().map(|&(i, j)| i + sign * j);
            values.fold((0, 0), |(low, high), value| (value.min(low), value.max(high)))
        };
        let (least_sum, greatest_sum) = extent(1);
        let (least_difference, greatest_difference) = extent(-1);
        Overlap {
            spread: (greatest_sum - least_sum, greatest_difference - least_difference),
            corner: 1 - ((greatest_sum ^ greatest_difference) & 1),
        }
    }

    /// The least radius from which [`Self::points`] is one quadratic; below it there are none.
    fn onset(&self) -> i128 {
        (self.spread.0.max(self.spread.1) + 1) / 2
    }

    fn points(&self, radius: i128) -> i128 {
        let side = |spread: i128| (2 * radius + 1 - spread).max(0);
        (side(self.spread.0) * side(self.spread.1) + self.corner) / 2
    }
}

/// A diameter and a distance sum that no undirected network beats if `vector` is in its lattice.
///
/// Each route that is still in the diamond after adding `vector` repeats a node.
pub(crate) fn bound_from_vector(n: u64, vector: (u64, u64)) -> (u64, u128) {
    let diamond = Overlap::new(&[]);
    let repeats = Overlap::new(&[(vector.0.into(), vector.1.into())]);
    let outside = |radius: i128| i128::from(n) - diamond.points(radius) + repeats.points(radius);
    let diameter = least_passing(|radius| outside(radius.into()) <= 0);
    let onset = repeats.onset().min(diameter.into());
    let sum = sum_of_quadratic(outside, 0, onset)
        + sum_of_quadratic(outside, onset, i128::from(diameter) - onset);
    (diameter, sum as u128)
}

/// Ball sizes by inclusion and exclusion over the lattice's triangulation, which has one vertex,
/// three edges and two congruent triangles for each lattice point.
struct BallFormula([(i128, Overlap); 5]);

impl BallFormula {
    /// The least radius at which the diamonds around a triangle's corners overlap.
    fn triangle_onset(&self) -> i128 {
        let [.., (_, triangle)] = &self.0;
        triangle.onset()
    }

    fn size(&self, radius: i128) -> i128 {
        self.0.iter().map(|(weight, overlap)| weight * overlap.points(radius)).sum()
    }
}

impl Cell {
    /// Gauss's reduction, from the tile's basis, which is a few rounds from reduced.
    pub(crate) fn new(lattice: &Lattice) -> Self {
        let [mut short, mut long] = Tile::new(lattice).basis();
        loop {
            long = shortest_along(long, short);
            if length(long) >= length(short) {
                break;
            }
            (short, long) = (long, short);
        }
        if length(minus(long, -1, short)) < length(minus(long, 1, short)) {
            long = (-long.0, -long.1);
        }
        Cell { n: lattice.period * lattice.rows, short, long }
    }

    /// The shortest vector, and the shortest that is not parallel to it.
    pub(crate) fn basis(&self) -> [Vector; 2] {
        [self.short, self.long]
    }

    fn balls(&self) -> BallFormula {
        BallFormula([
            (1, Overlap::new(&[])),
            (-1, Overlap::new(&[self.short])),
            (-1, Overlap::new(&[self.long])),
            (-1, Overlap::new(&[minus(self.long, 1, self.short)])),
            (2, Overlap::new(&[self.short, self.long])),
        ])
    }

    pub(crate) fn ball_size(&self, radius: u64) -> u64 {
        self.balls().size(radius.into()) as u64
    }

    pub(crate) fn diameter(&self) -> u64 {
        // Balls stop growing once the triangles are covered, and at most two radii before that.
        let balls = self.balls();
        let mut diameter = balls.triangle_onset();
        while diameter > 0 && balls.size(diameter - 1) == self.n.into() {
            diameter -= 1;
        }
        diameter as u64
    }

    /// A node at distance `d` lies outside `d` balls, so this adds `n − ball size` over all radii.
    pub(crate) fn distance_sum(&self) -> u128 {
        let balls = self.balls();
        let mut onsets = balls.0.map(|(_, overlap)| overlap.onset());
        onsets.sort_unstable();
        let outside = |radius: i128| i128::from(self.n) - balls.size(radius);
        let piece = |ends: &[i128]| sum_of_quadratic(outside, ends[0], ends[1] - ends[0]);
        onsets.windows(2).map(piece).sum::<i128>() as u128
    }

    /// The signed counts of the two steps on a shortest route to `node`.
    pub(crate) fn route(&self, lattice: &Lattice, node: u64) -> (i64, i64) {
        let (i, j) = lattice.point_reaching(node);
        let point = (i.into(), j.into());
        // The closest lattice point is within two lines, parallel to `short`, of the point itself.
        let line = cross(self.short, point) / cross(self.short, self.long);
        let on_line = |line: i128| shortest_along(minus(point, line, self.long), self.short);
        let best = (line - 2..=line + 2).map(on_line).min_by_key(|&route| length(route));
        let (i, j) = best.expect("five lines are tried");
        (i as i64, j as i64)
    }
}

/// `f(first) + … + f(first + count − 1)` for an `f` that is quadratic there, by Newton's
/// differences. With values from 0 to `n`, no product below passes `12·count·n`.
pub(crate) fn sum_of_quadratic(f: impl Fn(i128) -> i128, first: i128, count: i128) -> i128 {
    if count < 3 {
        return (first..first + count).map(f).sum();
    }
    let a = f(first);
    let b = f(first + 1);
    let c = f(first + 2);
    count * a
        + (b - a) * count * (count - 1) / 2
        + (c - 2 * b + a) * count * (count - 1) * (count - 2) / 6
}
