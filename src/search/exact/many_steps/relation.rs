//! What a relation costs under rule 6. A *relation* is a vector of hop counts that leads back to
//! node 0. Routes that differ by it reach the same node, so it caps every ball of any set that has it.

use super::bar::Scale;
use crate::arithmetic::least_passing;
use crate::circulant::bounds::ideal_ball_size;
use crate::search::space::Space;

/// The key that a relation bounds.
pub(super) struct Bounds {
    n: u64,
    directed: bool,
    half: bool,
    scale: Scale,
    /// The ideal diameter. Larger balls rarely bound anything.
    pub radius: usize,
    /// The ideal balls without the step n/2.
    ideal: Vec<u64>,
}

impl Bounds {
    pub fn new(space: &Space) -> Self {
        let (steps, directed) = (space.free_steps(), space.is_directed());
        let radius = least_passing(|radius| space.ideal_ball(radius, space.n) == space.n);
        let ideal = (0..=radius + 1)
            .map(|radius| ideal_ball_size(steps, directed, radius, u32::MAX.into()))
            .collect();
        Bounds {
            n: space.n,
            directed,
            half: space.search.half,
            scale: Scale::new(space),
            radius: radius as usize,
            ideal,
        }
    }

    /// The shape of the relation in which the last step's hops undo these.
    pub fn sizes(&self, counts: &[i64]) -> Vec<usize> {
        if self.directed {
            let side = |sign: i64| counts.iter().map(|count| (sign * count).max(0) as usize).sum();
            return vec![side(1), side(-1)];
        }
        let mut sizes: Vec<usize> =
            counts.iter().map(|count| count.unsigned_abs() as usize).collect();
        sizes.sort_unstable();
        sizes
    }

    /// An `odd` relation leads to node n/2, and needs that step to come back.
    pub fn key(&self, sizes: &[usize], last_hops: usize, odd: bool) -> u64 {
        let repeats: Vec<u64> = if self.directed {
            // Every route that holds the longer side of the relation has a twin with the other.
            let side = sizes[0].max(sizes[1] + last_hops);
            (0..self.ideal.len())
                .map(|radius| radius.checked_sub(side).map_or(0, |rest| self.ideal[rest]))
                .collect()
        } else {
            overlaps(&[sizes, &[last_hops]].concat(), self.ideal.len(), odd.into())
        };
        // A route takes the step n/2 or does not. An odd relation pairs those of the two kinds.
        let with_half = |sizes: &[u64], radius: usize| {
            sizes[radius] + if self.half && radius > 0 { sizes[radius - 1] } else { 0 }
        };
        let lost =
            |radius: usize| if odd { 2 * repeats[radius] } else { with_half(&repeats, radius) };
        let outside = (0..self.ideal.len())
            .map(|radius| self.n.saturating_sub(with_half(&self.ideal, radius) - lost(radius)));
        outside.map(|nodes| self.scale.key(u64::from(nodes > 0), nodes)).sum()
    }
}

/// For each radius below `radii`, the routes that short which still are after taking away `vector`,
/// with `spare` hops to spare.
///
/// A route goes `along` hops of the way towards the vector and `astray` hops off it. Its length is
/// then `along + astray`, and its distance from the vector `length − along + astray`.
fn overlaps(vector: &[usize], radii: usize, spare: usize) -> Vec<u64> {
    let length: usize = vector.iter().sum();
    let mut within = vec![0; radii];
    // No route is nearer to both ends than half the way, which leaves this much room to stray.
    let rows = radii.saturating_sub(length.div_ceil(2));
    let mut routes = vec![0u64; rows * (length + 1)];
    if let Some(direct) = routes.first_mut() {
        *direct = 1;
    }
    let (mut before, mut less_astray) = (vec![0; length + 1], vec![0; length + 1]);
    for &count in vector {
        // This count lies between 0 and the vector's, or strays past either of those ends.
        less_astray.fill(0);
        for row in routes.chunks_mut(length + 1) {
            before.copy_from_slice(row);
            let mut between = 0;
            for along in 0..=length {
                between += before[along];
                let far_end = along.checked_sub(count);
                row[along] =
                    between + less_astray[along] + far_end.map_or(0, |end| less_astray[end]);
                between -= far_end.map_or(0, |end| before[end]);
            }
            less_astray.iter_mut().zip(&before).for_each(|(sum, routes)| *sum += routes);
        }
    }
    for (astray, row) in routes.chunks(length + 1).enumerate() {
        for (along, routes) in row.iter().enumerate() {
            if let Some(sum) = within.get_mut(astray + along.max(length - along + spare)) {
                *sum += routes;
            }
        }
    }
    (1..radii).for_each(|radius| within[radius] += within[radius - 1]);
    within
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn overlaps_count_the_routes_near_both_ends() {
        let cube = |side: i64| {
            (0..side.pow(3)).map(move |code| [code % side, code / side % side, code / side / side])
        };
        for (vector, spare) in cube(5).flat_map(|vector| [(vector, 0), (vector, 1)]) {
            let from = |end: [i64; 3], route: [i64; 3]| {
                (0..3).map(|axis| (route[axis] - 6 - end[axis]).abs()).sum::<i64>()
            };
            let count = |radius| {
                cube(13)
                    .filter(|&route| from([0; 3], route).max(from(vector, route) + spare) <= radius)
                    .count() as u64
            };
            assert_eq!(
                overlaps(&vector.map(|count| count as usize), 7, spare as usize),
                (0..7).map(count).collect::<Vec<_>>()
            );
        }
    }
}
