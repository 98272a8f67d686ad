//! What a relation costs under rule 6. A *relation* is a vector of hop counts that leads back to
//! node 0. Routes that differ by it reach the same node, so it caps every ball of any set that has it.
//! A route is a *repeat* if taking the relation away leaves another route of the same ball.

use super::bar::Scale;
use crate::arithmetic::least_passing;
use crate::circulant::bounds::ideal_ball_size;
use crate::search::space::Space;

/// All that a relation's bound depends on, apart from the count of the last step.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    /// The sizes of the prefix's counts, sorted. If directed, the hops forwards and the hops backwards.
    sizes: Vec<usize>,
    /// Whether the counts lead to node n/2, and need that step to come back.
    has_half_hop: bool,
}

/// Works out the key that a relation bounds.
pub(super) struct Bounds {
    n: u64,
    is_directed: bool,
    /// Whether every set also has the step n/2.
    has_half_step: bool,
    scale: Scale,
    /// The least radius at which the ideal ball covers the ring.
    pub ideal_diameter: usize,
    /// The ideal balls without the step n/2, up to one radius more. Larger balls rarely bound anything.
    ideal: Vec<u64>,
}

impl Bounds {
    /// The bounds for the sets of this space.
    pub fn new(space: &Space) -> Self {
        let is_directed = space.is_directed();
        let ideal_diameter = least_passing(|radius| space.ideal_ball(radius, space.n) == space.n);
        let ideal_ball =
            |radius| ideal_ball_size(space.free_steps(), is_directed, radius, u32::MAX.into());
        Bounds {
            n: space.n,
            is_directed,
            has_half_step: space.search.half,
            scale: Scale::new(space),
            ideal_diameter: ideal_diameter as usize,
            ideal: (0..=ideal_diameter + 1).map(ideal_ball).collect(),
        }
    }

    /// The shape of the relations in which hops of the last step undo these counts of the prefix.
    pub fn shape(&self, counts: &[i64], has_half_hop: bool) -> Shape {
        if self.is_directed {
            let forwards = counts.iter().map(|&count| count.max(0) as usize).sum();
            let backwards = counts.iter().map(|&count| (-count).max(0) as usize).sum();
            return Shape { sizes: vec![forwards, backwards], has_half_hop };
        }
        let mut sizes: Vec<usize> =
            counts.iter().map(|count| count.unsigned_abs() as usize).collect();
        sizes.sort_unstable();
        Shape { sizes, has_half_hop }
    }

    /// The bound for every set with a relation of this shape and so many hops of the last step.
    pub fn key(&self, shape: &Shape, last_hops: usize) -> u64 {
        let repeats = self.repeats(shape, last_hops);
        let mut key = 0;
        for radius in 0..self.ideal.len() {
            // A relation with a hop of n/2 pairs routes with and without that step, both ways.
            let lost = if shape.has_half_hop {
                2 * repeats[radius]
            } else {
                self.with_half_step(&repeats, radius)
            };
            let cap = self.with_half_step(&self.ideal, radius) - lost;
            key += self.scale.key_of_radius(self.n.saturating_sub(cap));
        }
        key
    }

    /// For each radius, the number of repeats among the routes without the step n/2.
    fn repeats(&self, shape: &Shape, last_hops: usize) -> Vec<u64> {
        let radii = self.ideal.len();
        if !self.is_directed {
            let vector = [shape.sizes.as_slice(), &[last_hops]].concat();
            let spare = if shape.has_half_hop { 1 } else { 0 };
            return undirected_repeats(&vector, radii, spare);
        }
        // Every route that holds the longer side of the relation has a counterpart with the other side.
        let forwards = shape.sizes[0];
        let backwards = shape.sizes[1] + last_hops;
        let longer_side = forwards.max(backwards);
        let repeats = |radius: usize| match radius.checked_sub(longer_side) {
            Some(hops_left) => self.ideal[hops_left],
            None => 0,
        };
        (0..radii).map(repeats).collect()
    }

    /// A count of routes at one radius, from the counts without the step n/2. A route takes that
    /// step once or not at all.
    fn with_half_step(&self, routes: &[u64], radius: usize) -> u64 {
        if self.has_half_step && radius > 0 {
            routes[radius] + routes[radius - 1]
        } else {
            routes[radius]
        }
    }
}

/// For each radius `r` below `radii`, the number of routes of at most `r` hops that have at most
/// `r − spare` once `vector` is taken away.
///
/// A route goes `along` hops of the way towards the vector and `astray` hops off it. Its length is
/// then `along + astray`, and its distance from the vector `length − along + astray`.
fn undirected_repeats(vector: &[usize], radii: usize, spare: usize) -> Vec<u64> {
    let length: usize = vector.iter().sum();
    // No route is nearer to both ends than half the way, which leaves this much room to stray.
    let rows = radii.saturating_sub(length.div_ceil(2));
    let routes = routes_by_astray_and_along(vector, length, rows);

    // Each route is counted at the least radius at which it is a repeat, and then at all greater ones.
    let mut repeats = vec![0; radii];
    for (astray, row) in routes.chunks(length + 1).enumerate() {
        for (along, routes) in row.iter().enumerate() {
            let least_radius = astray + along.max(length - along + spare);
            if least_radius < radii {
                repeats[least_radius] += routes;
            }
        }
    }
    for radius in 1..radii {
        repeats[radius] += repeats[radius - 1];
    }
    repeats
}

/// A table of the number of routes, with a row for each `astray` below `rows` and a column for each
/// `along` up to the vector's `length`. It starts with the empty route, and takes in one step at a time.
fn routes_by_astray_and_along(vector: &[usize], length: usize, rows: usize) -> Vec<u64> {
    let mut routes = vec![0u64; rows * (length + 1)];
    if let Some(empty_route) = routes.first_mut() {
        *empty_route = 1;
    }
    // The present row as it was without this step, and the sum of the earlier rows as they were.
    let mut old_row = vec![0; length + 1];
    let mut less_astray = vec![0; length + 1];
    for &count in vector {
        less_astray.fill(0);
        for row in routes.chunks_mut(length + 1) {
            old_row.copy_from_slice(row);
            // A route's count of this step lies from 0 to the vector's, or strays past either end.
            let mut between = 0;
            for along in 0..=length {
                between += old_row[along];
                row[along] = between + less_astray[along];
                if along >= count {
                    row[along] += less_astray[along - count];
                    between -= old_row[along - count];
                }
            }
            for (sum, routes) in less_astray.iter_mut().zip(&old_row) {
                *sum += routes;
            }
        }
    }
    routes
}

#[cfg(test)]
mod tests {
    use super::*;

    /// All vectors of three counts from `least` to `greatest`.
    fn cube(least: i64, greatest: i64) -> Vec<[i64; 3]> {
        let mut vectors = Vec::new();
        for x in least..=greatest {
            for y in least..=greatest {
                for z in least..=greatest {
                    vectors.push([x, y, z]);
                }
            }
        }
        vectors
    }

    /// The hops between two vectors of counts.
    fn hops(from: [i64; 3], to: [i64; 3]) -> i64 {
        (0..3).map(|axis| (to[axis] - from[axis]).abs()).sum()
    }

    #[test]
    fn repeats_are_the_routes_near_both_ends() {
        let routes = cube(-6, 6);
        for vector in cube(0, 4) {
            for spare in [0, 1] {
                let mut expected = Vec::new();
                for radius in 0..=6 {
                    let is_repeat = |route: [i64; 3]| {
                        hops([0; 3], route) <= radius && hops(vector, route) + spare <= radius
                    };
                    expected.push(routes.iter().filter(|&&route| is_repeat(route)).count() as u64);
                }
                let sizes = vector.map(|count| count as usize);
                assert_eq!(undirected_repeats(&sizes, 7, spare as usize), expected);
            }
        }
    }
}
